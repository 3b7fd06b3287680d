"""The model-labelled families, and which of a book's characters each of their people is."""

import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path

from inquit.core import relations
from inquit.core.people import name_key
from inquit.core.relations import AUNT, CHILD, COUSIN, GRANDPARENT, PARENT, SIBLING, SPOUSE, Tie
from inquit.core.tables import Tables
from inquit.evaluate.cast_sheet import SheetNovel, read_novels
from training.cast.labels import SHEETS

FILE = Path(__file__).parent / "labels.toml"
MAJORITY = 0.6  # of a character's names, for the character to be one person of the sheet
# If A is the first of B, and B is the second of C, then A is the third of C. Each is applied once, in this order.
WIDER_KIN = (
    (PARENT, PARENT, GRANDPARENT),
    (SIBLING, PARENT, AUNT),
    (CHILD, AUNT, COUSIN),
    (SPOUSE, AUNT, AUNT),
    (PARENT, SPOUSE, relations.PARENT_IN_LAW),
    (SIBLING, SPOUSE, relations.SIBLING_IN_LAW),
    (SPOUSE, relations.SIBLING_IN_LAW, relations.SIBLING_IN_LAW),
    (SPOUSE, PARENT, relations.STEP_PARENT),
)


@dataclass(frozen=True)
class Families:
    """The true ties of one novel. Its people go by their first name on the sheet."""

    novel: SheetNovel
    ties: frozenset[Tie]
    unscored: frozenset[frozenset[str]]


@dataclass(frozen=True)
class Labelled:
    """A book's tables, its families, and the person whom each character is, where that is clear."""

    tables: Tables
    families: Families
    people: dict[str, str]

    def among_people(self, tie: Tie) -> Tie | None:
        """A tie of two characters as one of two people, if it is to be scored."""
        if tie.character not in self.people or tie.other not in self.people:
            return None
        found = Tie(self.people[tie.character], tie.relation, self.people[tie.other]).standard
        return None if found.pair in self.families.unscored else found

    def holds(self, tie: Tie) -> bool | None:
        found = self.among_people(tie)
        return None if found is None else found in self.families.ties

    def findable(self) -> list[Tie]:
        """The true ties whose two people are in the cast."""
        present = set(self.people.values())
        return [tie for tie in self.families.ties if tie.pair <= present and tie.pair not in self.families.unscored]


def read_families() -> list[Families]:
    entries = tomllib.loads(FILE.read_text(encoding="utf-8"))
    return [_families(read_novels(SHEETS / f"{sheet}.txt")[0], lines) for sheet, lines in entries.items()]


def _families(novel: SheetNovel, lines: str) -> Families:
    people = {names[0].spelling: str(names[0]) for names in reversed(novel.people)}
    people |= {str(names[0]): str(names[0]) for names in novel.people}

    def listed(names: str, separator: str) -> list[str]:
        typed = [name.strip() for name in names.split(separator) if name.strip()]
        return [name if name.startswith("?") else people[name] for name in typed]

    ties, unscored = set(), set()
    for line in lines.splitlines():
        if "~" in line:
            unscored.add(frozenset(listed(line, "~")))
        elif ":" in line:
            one, relation, other = map(str.strip, line.split(":"))
            ties.add(Tie(people[one], relation, people[other]))
        else:
            elders, _, younger = line.partition(">")
            parents, children = listed(elders.replace("&", "+"), "+"), listed(younger, ",")
            ties |= {Tie(one, SPOUSE, other) for one, other in combinations(parents, 2) if "+" in elders}
            ties |= {Tie(parent, PARENT, child) for parent, child in product(parents, children)}
    return Families(novel, _with_wider_kin({tie.standard for tie in ties}), frozenset(unscored))


def _with_wider_kin(ties: set[Tie]) -> frozenset[Tie]:
    for first, second, third in ((CHILD, PARENT, SIBLING), *WIDER_KIN):
        close = {tie.pair for tie in ties if tie.relation in (PARENT, SIBLING)}
        for one, other in list(relations.steps(ties)):
            tie = Tie(one.character, third, other.other).standard
            if (one.relation, other.relation) == (first, second) and tie.pair not in close:
                ties.add(tie)
    return frozenset(ties)


def label(tables: Tables, families: Families) -> Labelled:
    """Each character is the person whom most uses of their names mean, by the sheet."""
    meanings = defaultdict(list)
    for names in families.novel.people:
        for name in names:
            meanings[name_key(name.spelling)].append((name, str(names[0])))
    votes: dict[str, Counter[str | None]] = defaultdict(Counter)
    for start, alias, character in tables["names"].select("start", "alias", "character").drop_nulls().iter_rows():
        entries = [entry for entry in meanings[name_key(alias)] if entry[0].holds_at(start / len(tables.text))]
        narrowest = min(entries, key=lambda entry: entry[0].last - entry[0].first, default=(None, None))
        votes[character][narrowest[1]] += 1
    people = {}
    for character, counts in votes.items():
        person, count = counts.most_common(1)[0]
        if person and count > MAJORITY * counts.total():
            people[character] = person
    return Labelled(tables, families, people)
