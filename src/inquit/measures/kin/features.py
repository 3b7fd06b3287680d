"""What the model weighs about each tie that might hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log1p, sqrt

from inquit.core.relations import CHILD, GENERATIONS, PARENT, SIBLING, SPOUSE, Tie
from inquit.core.tables import Tables
from inquit.english.kin import MEANINGS, ONE_ONLY
from inquit.english.names import FEMALE, MALE, UNKNOWN
from inquit.measures.kin.clues import WEAK, Clue, clues
from inquit.measures.kin.family import Family, Route
from inquit.measures.kin.households import households
from inquit.measures.kin.mentions import Mentions
from inquit.measures.kin.nouns import kin_nouns

Features = dict[str, float]
SIDES = ("first", "second")
OF_MARRIAGE = ("wedding", "courtship", "talk of marriage")
ENDINGS = (0.8, 0.95)  # shares of the text after which talk of a marriage is likelier to be borne out
SCENE = 20_000  # characters; the linker's mistakes come together, so clues far apart count for more


class Evidence:
    """A book's clues, added up. `candidates` are the ties that a clue or a shared surname suggests."""

    def __init__(self, tables: Tables) -> None:
        self.people = tables.derived(households)
        self.clues: dict[Tie, list[Clue]] = defaultdict(list)
        self._length = len(tables.text)
        self._known: dict[Tie, Features] = {}

        # The strength of the clues about a pair, about anybody as Ruth's "sister", and about Ruth as anybody's.
        self._of_pair: dict[frozenset[str], float] = defaultdict(float)
        self._of_term: dict[tuple[str | None, str], float] = defaultdict(float)
        self._as_term: dict[tuple[str | None, str], float] = defaultdict(float)
        self._of_marriage: dict[str | None, float] = defaultdict(float)  # and of all clues to anybody's marriage
        for clue in tables.derived(clues):
            tie = clue.tie
            self.clues[tie].append(clue)
            if clue.kind in OF_MARRIAGE:
                self._of_marriage[clue.character] += clue.strength
                self._of_marriage[clue.other] += clue.strength
            if clue.kind not in WEAK:
                self._of_pair[tie.pair] += clue.strength
                self._of_term[clue.other, clue.term] += clue.strength
                self._as_term[clue.character, clue.term] += clue.strength

        # How often the text speaks of Ruth's "sister", and of her siblings, whoever they may be.
        nouns = [noun for noun in tables.derived(kin_nouns) if not noun.is_loose]
        self._uses: Counter[tuple[str | None, str]] = Counter((noun.owner, noun.term) for noun in nouns)
        self._has = Counter((noun.owner, MEANINGS[noun.term][0]) for noun in nouns)

        # How often one person is mentioned just before another.
        self._meetings = Counter(pairwise(filter(None, tables.derived(Mentions).people)))

        by_name = [
            Tie(one, relation, other).standard
            for one, other in self.people.namesakes()
            for relation in (SPOUSE, PARENT, CHILD, SIBLING)
        ]
        by_clue = [tie for tie, own in self.clues.items() if _suggest_a_tie(own)]
        self.candidates = list(dict.fromkeys([*by_clue, *by_name]))

    def features(self, tie: Tie) -> Features:
        """What the text says of a tie, whatever other ties hold."""
        if tie not in self._known:
            sides = self._sides(tie)
            self._known[tie] = self._of_clues(tie) | self._of_names(*sides) | self._of_people(tie, sides)
        return self._known[tie]

    def _sides(self, tie: Tie) -> Sequence[str]:
        """The elder first. Of two in one generation, the man, or else the more mentioned."""
        both = (tie.character, tie.other)
        if GENERATIONS[tie.relation]:
            return both
        return sorted(both, key=lambda person: (self.people.genders[person] != MALE, -self.people.mentions[person]))

    def _of_clues(self, tie: Tie) -> Features:
        own = self.clues.get(tie, [])
        firm = [clue for clue in own if clue.kind not in WEAK]
        total = sum(clue.strength for clue in firm)
        found = {"clues to other relations": log1p(max(self._of_pair.get(tie.pair, 0) - total, 0))}
        if not own:
            return found
        for kind in {clue.kind for clue in own}:
            found[kind] = log1p(sum(clue.strength for clue in own if clue.kind == kind))
        from_one_side = sum(clue.strength for clue in firm if clue.other == tie.other)
        found["clues"] = log1p(total)
        found["any clue"] = min(total, 1)
        found["clues from both sides"] = log1p(max(min(from_one_side, total - from_one_side), 0))
        found["scenes"] = log1p(len({clue.start // SCENE for clue in firm}))
        found["clue near the end"] = (max(clue.start for clue in own) / self._length) ** 4
        return found | self._against_rivals(firm) | self._of_match(tie, own)

    def _of_match(self, tie: Tie, own: Sequence[Clue]) -> Features:
        """When the book speaks of marrying either of them, is it to the other, and is it still so at the end?"""
        talk = [clue for clue in own if clue.kind in OF_MARRIAGE]
        shares = [sum(clue.strength for clue in talk) / (self._of_marriage[person] + 2) for person in tie.pair]
        found = {"lesser share of marriage talk": 2 * min(shares), "greater share of marriage talk": 2 * max(shares)}
        for ending in ENDINGS:
            late = sum(clue.strength for clue in talk if clue.start > ending * self._length)
            found[f"marriage talk after {ending}"] = log1p(late)
        return found

    def _against_rivals(self, firm: Sequence[Clue]) -> Features:
        """Is nobody else taken for Ruth's father, and he for nobody else's? Each is the most of any term."""
        strengths: dict[tuple[str | None, str, str | None], float] = defaultdict(float)
        for clue in firm:
            strengths[clue.character, clue.term, clue.other] += clue.strength
        found: Features = {}
        for (character, term, other), strength in strengths.items():
            of_term, as_term = self._of_term[other, term], self._as_term[character, term]
            kind = "the only one" if term in ONE_ONLY else "one of several"
            share_of_words = min(strength / (self._uses[other, term] + 2), 1)
            values = {
                "many clues, and most of the words": log1p(strength) * share_of_words,
                f"share of the clues to {kind}": strength / (of_term + 1),
                f"share of the words for {kind}": share_of_words,
                f"rivals as {kind}": log1p(max(of_term - strength, 0)) / 2,
                "share of being called so": strength / (as_term + 1),
                "called so by others": log1p(max(as_term - strength, 0)) / 2,
            }
            found |= {name: max(value, found.get(name, 0)) for name, value in values.items()}
        return found

    def _of_names(self, first: str, second: str) -> Features:
        people = self.people
        borne = [people.names[person].surnames for person in (first, second)]
        found: Features = {"named after": people.is_named_after(second, first)}
        surname = people.shared_surname(first, second)
        if surname is None:
            return found | {"different surnames": all(borne)}
        household = people.bearers[surname]
        found |= {"surname": 1, "surname is rare": 1 / (len(household) - 1)}
        for side, surnames in zip(SIDES, borne, strict=True):
            found |= {f"{side} bears it as {style}": 1 for style in surnames[surname]}
            found[f"{side} has another surname"] = len(surnames) > 1
        if "mrs" in borne[1][surname] and people.genders[first] == MALE:
            men = sum(people.genders[person] == MALE for person in household)
            wives = sum("mrs" in people.names[person].surnames[surname] for person in household)
            found["only man and only mrs"] = 1 / (men * wives)
            found["mr and mrs"] = "mr" in borne[0][surname]
        return found

    def _of_people(self, tie: Tie, sides: Sequence[str]) -> Features:
        people = self.people
        genders = {people.genders[person] for person in sides}
        meetings = self._meetings[tie.character, tie.other] + self._meetings[tie.other, tie.character]
        found: Features = {"bias": 1, "one gender": len(genders) == 1, "gender unknown": UNKNOWN in genders}
        found["meetings"] = log1p(meetings) / 2
        for side, person in zip(SIDES, sides, strict=True):
            styles, mentions = people.names[person].styles, people.mentions[person]
            uses = styles.total()
            found |= {f"{side} is called {style}": count / uses for style, count in styles.items()}
            found[f"{side} is female"] = people.genders[person] == FEMALE
            found[f"{side}'s mentions"] = log1p(mentions) / 4
            found[f"share of {side}'s meetings"] = sqrt(meetings / (mentions + 5))
            seen_from_them = tie if tie.other == person else tie.converse
            found[f"{side} has such kin"] = log1p(self._has[person, seen_from_them.relation]) / 2
            for relation in (SPOUSE, PARENT, CHILD):
                per_hundred = 100 * self._has[person, relation] / (mentions + 20)
                found[f"{side} has a {relation}"] = log1p(per_hundred) / 2
        return found


def _suggest_a_tie(found: Sequence[Clue]) -> bool:
    """Any two people may be named together, or stand once beside a wedding."""
    kinds = [clue.kind for clue in found if clue.kind != "pairing"]
    return kinds not in ([], ["talk of marriage"])


def in_family(tie: Tie, family: Family, routes: Sequence[Route]) -> Features:
    """What the ties that were accepted before say of this one. `routes` are the ways in which they imply it."""
    found = {route.rule: route.chance for route in sorted(routes)}  # the surest of each rule
    found["implied"] = max(found.values(), default=0)
    found["routes"] = log1p(sum(route.chance for route in routes))
    found["has one already"] = max(_rivals(tie, family), default=0)
    others = [family.ties[held] for held in family.between(tie.pair) if held != tie]
    found["otherwise related"] = max(others, default=0)
    found["wrong generation"] = tie not in family.ties and family.generations.agree(tie) is False
    return found


def _rivals(tie: Tie, family: Family) -> Iterator[float]:
    """The confidence of each other father, mother, husband or wife."""
    for character, relation, other in (tie, tie.converse):
        for rival, confidence in family.relatives(other, relation).items() if relation in (SPOUSE, PARENT) else ():
            if rival != character and family.genders[rival] == family.genders[character]:
                yield confidence
