"""Keeping a book's relations consistent, and what some of them imply."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from inquit.core import relations
from inquit.core.relations import (
    AUNT,
    CHILD,
    CLOSE,
    COUSIN,
    GRANDPARENT,
    PARENT,
    PARENT_IN_LAW,
    SIBLING,
    SIBLING_IN_LAW,
    SPOUSE,
    STEP_PARENT,
    Generations,
    Tie,
)
from inquit.core.tables import Tables
from inquit.english.names import UNKNOWN

# If A is the first of B, and B is the second of C, then A is likely to be the third of C.
RULES = (
    (PARENT, CHILD, SPOUSE),
    (SPOUSE, PARENT, PARENT),
    (PARENT, SIBLING, PARENT),
    (CHILD, PARENT, SIBLING),
    (SIBLING, SIBLING, SIBLING),
    (PARENT, PARENT, GRANDPARENT),
    (GRANDPARENT, SIBLING, GRANDPARENT),
    (SIBLING, PARENT, AUNT),
    (SPOUSE, AUNT, AUNT),
    (AUNT, SIBLING, AUNT),
    (CHILD, AUNT, COUSIN),
    (SIBLING, COUSIN, COUSIN),
    (PARENT, SPOUSE, PARENT_IN_LAW),
    (SIBLING, SPOUSE, SIBLING_IN_LAW),
    (SPOUSE, PARENT, STEP_PARENT),
    (AUNT, CHILD, SIBLING),
    (AUNT, COUSIN, PARENT),
    (PARENT, COUSIN, AUNT),
    (GRANDPARENT, CHILD, PARENT),
)


class Route(NamedTuple):
    """Two `links` that lead `through` somebody by a `rule`, such as "parent of sibling", and the `chance` of both."""

    chance: float
    rule: str
    through: str
    links: tuple[Tie, Tie]


class Family:
    """The ties that have been accepted so far, each in its standard form and with its confidence.

    `decided` are the pairs about whom a person has spoken, and so the model may not. But it may still find that
    two are cousins if they were said to be `only_married`.
    """

    def __init__(self, genders: Mapping[str, str]) -> None:
        self.genders = genders
        self.ties: dict[Tie, float] = {}
        self.decided: set[frozenset[str]] = set()
        self.only_married: set[frozenset[str]] = set()
        self.generations = Generations()
        self._between: dict[frozenset[str], list[Tie]] = defaultdict(list)
        self._relatives: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)

    def relatives(self, person: str, relation: str) -> dict[str, float]:
        """Those who are this relation of a person."""
        return self._relatives.get((person, relation), {})

    def between(self, pair: frozenset[str]) -> list[Tie]:
        return self._between.get(pair, [])

    def source(self, tie: Tie) -> str:
        return "person" if self._is_decided(tie) else "model"

    def is_possible(self, tie: Tie) -> bool:
        """Whether a tie can hold as well as all those that have been accepted."""
        if not all(relations.go_together(tie.relation, held.relation) for held in self.between(tie.pair)):
            return False
        if tie.relation != PARENT:
            return True
        return self._has_room_for(tie.character, tie.other) and not self.descends(tie.character, tie.other)

    def admits(self, tie: Tie) -> bool:
        """Whether the model may add a tie."""
        return not self._is_decided(tie) and self.is_possible(tie) and self._is_usual(tie)

    def _is_decided(self, tie: Tie) -> bool:
        return tie.pair in self.decided and not (tie.relation == COUSIN and tie.pair in self.only_married)

    def _is_usual(self, tie: Tie) -> bool:
        """Whether a tie keeps everybody in one generation, marries nobody to their sister, and parts no siblings."""
        if self._parts_siblings(tie):
            return False
        parents = [self.relatives(person, PARENT).keys() for person in tie.pair]
        weds_sibling = tie.relation == SPOUSE and not parents[0].isdisjoint(parents[1])
        weds_children = tie.relation == PARENT and self._is_parent_of_spouse(tie.character, tie.other)
        return self.generations.agree(tie) is not False and not weds_sibling and not weds_children

    def add(self, tie: Tie, confidence: float) -> None:
        self.ties[tie] = confidence
        self._between[tie.pair].append(tie)
        for each in (tie, tie.converse):
            self._relatives[each.other, each.relation][each.character] = confidence
        if tie.relation in CLOSE:
            self.generations.join(tie)

    def descends(self, person: str, ancestor: str) -> bool:
        elders = {person}
        while elders and ancestor not in elders:
            elders = {parent for each in elders for parent in self.relatives(each, PARENT)}
        return bool(elders)

    def _has_room_for(self, parent: str, child: str) -> bool:
        """Nobody has two fathers, two mothers or three parents."""
        genders = [self.genders[each] for each in self.relatives(child, PARENT)]
        return len(genders) < 2 and (self.genders[parent] == UNKNOWN or self.genders[parent] not in genders)

    def _parts_siblings(self, tie: Tie) -> bool:
        """Whether two siblings would have different fathers or different mothers, and no parent in common."""
        parents = set(self.relatives(tie.other, PARENT))
        if tie.relation == PARENT:
            parents.add(tie.character)
            siblings = list(self.relatives(tie.other, SIBLING))
        else:
            siblings = [tie.character] if tie.relation == SIBLING else []
        others = (self.relatives(sibling, PARENT) for sibling in siblings)
        apart = {parent for theirs in others if parents.isdisjoint(theirs) for parent in theirs}
        return any(self.genders[one] == self.genders[other] != UNKNOWN for one in parents for other in apart)

    def _is_parent_of_spouse(self, parent: str, person: str) -> bool:
        return any(parent in self.relatives(spouse, PARENT) for spouse in self.relatives(person, SPOUSE))


def decided_family(tables: Tables, genders: Mapping[str, str]) -> Family:
    """The ties that people have set. Of two that cannot both hold, the later stands."""
    family = Family(genders)
    said: dict[frozenset[str], set[str | None]] = defaultdict(set)  # None denies whatever was said earlier
    for character, relation, other in tables["set_relations"].reverse().iter_rows():
        pair = frozenset((character, other))
        if len(pair & genders.keys()) < 2:
            continue
        said[pair].add(relation)
        if None not in said[pair] and family.is_possible(tie := Tie(character, relation, other).standard):
            family.add(tie, 1.0)
    family.decided = set(said)
    family.only_married = {pair for pair in said if said[pair] == {SPOUSE}}
    return family


def implied(ties: Mapping[Tie, float]) -> dict[Tie, list[Route]]:
    """Each tie that two of these lead to, with every route by which they do."""
    outcomes = defaultdict(list)
    for first, second, third in RULES:
        outcomes[first, second].append(third)
    found = defaultdict(list)
    for one, other in relations.steps(ties):
        for relation in outcomes.get((one.relation, other.relation), ()):
            rule = f"{one.relation} of {other.relation}"
            route = Route(ties[one.standard] * ties[other.standard], rule, one.other, (one.standard, other.standard))
            found[Tie(one.character, relation, other.other).standard].append(route)
    return found
