"""What the model weighs about each tie that might hold."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log1p, sqrt

from inquit.core.relations import CHILD, GENERATIONS, PARENT, SIBLING, SPOUSE, Tie, go_together
from inquit.core.tables import Tables
from inquit.english.kin import MEANINGS, ONE_ONLY
from inquit.english.names import FEMALE, MALE, UNKNOWN
from inquit.measures.kin.clues import LOOSE, PLAIN, Clue, clues
from inquit.measures.kin.hints import HINTS, NAMED_NEARBY, hints
from inquit.measures.kin.households import households
from inquit.measures.kin.manners import Manners
from inquit.measures.kin.mentions import Mentions
from inquit.measures.kin.nouns import kin_nouns

Features = dict[str, float]
SIDES = ("first", "second")
WEAK = frozenset([*LOOSE, *HINTS])
LEAST_HINTED = 1.2  # the strength from which hints alone make a tie worth weighing
OF_MARRIAGE = ("wedding", "match", "courtship", "talk of marriage")
ENDINGS = (0.8, 0.95)  # shares of the text after which talk of a marriage is likelier to be borne out
# These mean more, or less, between two who share a surname.
WITH_SURNAME = (
    "pairing",
    "any clue",
    "greater share of names nearby",
    "share of first's meetings",
    "share of second's meetings",
)
LAST_PAGES = 0.93  # the share of the mentions after which the book is ending
SCENE = 20_000  # characters; the linker's mistakes come together, so clues far apart count for more


class Evidence:
    """A book's clues, added up. `candidates` are the ties that a clue or a shared surname suggests."""

    def __init__(self, tables: Tables) -> None:
        self.people = tables.derived(households)
        self.clues: dict[Tie, list[Clue]] = defaultdict(list)
        self._manners = Manners(tables)
        self._length = len(tables.text)
        self._known: dict[Tie, Features] = {}

        # The strength of the clues about a pair, about anybody as Ruth's "sister", and about Ruth as anybody's.
        self._of_pair: dict[frozenset[str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._of_term: dict[tuple[str | None, str], float] = defaultdict(float)
        self._as_term: dict[tuple[str | None, str], float] = defaultdict(float)
        self._of_marriage: dict[str | None, float] = defaultdict(float)  # and of all clues to anybody's marriage
        self._near_term: dict[tuple[str | None, str], float] = defaultdict(float)  # and of names near her "sister"
        for clue in [*tables.derived(clues), *hints(tables)]:
            tie = clue.tie
            self.clues[tie].append(clue)
            if clue.kind in NAMED_NEARBY:
                self._near_term[clue.other, clue.term] += clue.strength
            if clue.kind in OF_MARRIAGE:
                self._of_marriage[clue.character] += clue.strength
                self._of_marriage[clue.other] += clue.strength
            if clue.kind not in WEAK:
                self._of_pair[tie.pair][tie.relation] += clue.strength
                self._of_term[clue.other, clue.term] += clue.strength
                self._as_term[clue.character, clue.term] += clue.strength

        # How often the text speaks of Ruth's "sister", and of her siblings, whoever they may be.
        nouns = [noun for noun in tables.derived(kin_nouns) if not noun.is_loose]
        self._uses: Counter[tuple[str | None, str]] = Counter((noun.owner, noun.term) for noun in nouns)
        self._has = Counter((noun.owner, MEANINGS[noun.term][0]) for noun in nouns)

        # How often one person is mentioned next to another. Two who meet often gather clues by mistake.
        people = list(filter(None, tables.derived(Mentions).people))
        self._meetings = Counter(map(frozenset, pairwise(people)))

        # The same for a woman and a man as the book ends, and each one's count with anybody of the other sex.
        ending = pairwise(people[int(len(people) * LAST_PAGES) :])
        couples = [pair for pair in ending if set(map(self.people.genders.get, pair)) == {FEMALE, MALE}]
        self._last_meetings = Counter(map(frozenset, couples))
        self._last_partners = Counter(person for pair in couples for person in pair)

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
            found = self._of_clues(tie) | self._of_names(*sides) | self._of_people(tie, sides)
            if "surname" in found:
                found |= {f"surname and {name}": found.get(name, 0) for name in WITH_SURNAME}
            self._known[tie] = found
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
        by_relation = self._of_pair[tie.pair].items()
        against = sum(strength for relation, strength in by_relation if not go_together(relation, tie.relation))
        found = {"clues to other relations": log1p(max(against - total, 0))}
        if not own:
            return found
        for kind in {clue.kind for clue in own}:
            found[kind] = log1p(sum(clue.strength for clue in own if clue.kind == kind))
        from_one_side = sum(clue.strength for clue in firm if clue.other == tie.other)
        found["clues"] = log1p(total)
        found["clues in a hundred meetings"] = log1p(100 * total / (self._meetings[tie.pair] + 50))
        found["any clue"] = min(total, 1)
        found["plain clue"] = max((clue.strength for clue in firm if clue.kind in PLAIN), default=0)
        found["clues from both sides"] = log1p(max(min(from_one_side, total - from_one_side), 0))
        found["scenes"] = log1p(len({clue.start // SCENE for clue in firm}))
        found["clue near the end"] = (max(clue.start for clue in own) / self._length) ** 4
        return found | self._against_rivals(firm) | self._of_nearness(own) | self._of_match(tie, own)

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
        found: Features = {}
        for (character, term, other), strength in _by_term(firm).items():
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

    def _of_nearness(self, own: Sequence[Clue]) -> Features:
        """Of the names that stand near Ruth's "father", how many are his? And is it so the other way round?"""
        shares: dict[str | None, float] = defaultdict(float)
        for (_, term, other), strength in _by_term(clue for clue in own if clue.kind in NAMED_NEARBY).items():
            shares[other] = max(shares[other], strength / (self._near_term[other, term] + 1))
        greater, lesser, *_ = sorted([*shares.values(), 0, 0], reverse=True)
        return {"greater share of names nearby": 2 * greater, "lesser share of names nearby": 2 * lesser}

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
        meetings = self._meetings[tie.pair]
        found: Features = {"bias": 1, "one gender": len(genders) == 1, "gender unknown": UNKNOWN in genders}
        found["meetings"] = log1p(meetings) / 2
        if tie.relation == SPOUSE:
            partners = max(self._last_partners[person] for person in sides)
            found["together at the end"] = 3 * self._last_meetings[tie.pair] / (partners + 10)
        for side, person, other in zip(SIDES, sides, reversed(sides), strict=True):
            found |= {f"{side} {name}": value for name, value in self._manners.features(person, other).items()}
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


def _by_term(found: Iterable[Clue]) -> dict[tuple[str | None, str, str | None], float]:
    """The strength of the clues that one person is the "sister" of another, for each such term."""
    strengths: dict[tuple[str | None, str, str | None], float] = defaultdict(float)
    for clue in found:
        strengths[clue.character, clue.term, clue.other] += clue.strength
    return strengths


def _suggest_a_tie(found: Sequence[Clue]) -> bool:
    """Any two people may be named together, or stand once beside a wedding."""
    return any(clue.kind not in HINTS for clue in found) or sum(clue.strength for clue in found) > LEAST_HINTED
