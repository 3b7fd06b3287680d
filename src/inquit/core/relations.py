"""The relations of kin and marriage, and which of them cannot hold together."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

SPOUSE, PARENT, CHILD, SIBLING, COUSIN = "spouse", "parent", "child", "sibling", "cousin"
GRANDPARENT, AUNT, STEP_PARENT = "grandparent", "aunt or uncle", "step-parent"
PARENT_IN_LAW, SIBLING_IN_LAW = "parent-in-law", "sibling-in-law"
CLOSE = (SPOUSE, PARENT, SIBLING)

# Each relation as it is read from the elder's side, and how many generations lie between the two.
GENERATIONS = {
    **{SPOUSE: 0, PARENT: 1, SIBLING: 0, GRANDPARENT: 2, AUNT: 1, COUSIN: 0},
    **{PARENT_IN_LAW: 1, SIBLING_IN_LAW: 0, STEP_PARENT: 1},
}
_FROM_BELOW = {
    PARENT: CHILD,
    GRANDPARENT: "grandchild",
    AUNT: "niece or nephew",
    PARENT_IN_LAW: "child-in-law",
    STEP_PARENT: "stepchild",
}
CONVERSE = {relation: relation for relation in GENERATIONS} | _FROM_BELOW
CONVERSE |= {younger: elder for elder, younger in _FROM_BELOW.items()}


class Tie(NamedTuple):
    """`character` is the `relation` of `other`."""

    character: str
    relation: str
    other: str

    @property
    def converse(self) -> "Tie":
        return Tie(self.other, CONVERSE[self.relation], self.character)

    @property
    def standard(self) -> "Tie":
        """One form for both ways of saying it: from the elder's side, or else in the order of the names."""
        if self.relation not in GENERATIONS:
            return self.converse
        is_level = GENERATIONS[self.relation] == 0
        return self.converse if is_level and self.other < self.character else self

    @property
    def pair(self) -> frozenset[str]:
        return frozenset((self.character, self.other))


def go_together(one: str, other: str) -> bool:
    """Whether the same two people can have both relations. Cousins marry, and nothing else is twofold."""
    return {one, other} == {SPOUSE, COUSIN}


def steps(ties: Collection[Tie]) -> Iterator[tuple[Tie, Tie]]:
    """Every two ties, read either way, that lead from one person through a second to a third."""
    starting: dict[str, list[Tie]] = defaultdict(list)
    both_ways = [each for tie in ties for each in (tie, tie.converse)]
    for tie in both_ways:
        starting[tie.character].append(tie)
    for first in both_ways:
        yield from ((first, second) for second in starting[first.other] if second.other != first.character)


class Generations:
    """People whom ties join into lines. Within a line, each has a `level`, which is one more for a child."""

    def __init__(self) -> None:
        self.level: dict[str, int] = defaultdict(int)
        self._lines: dict[str, list[str]] = {}

    def line(self, person: str) -> list[str]:
        return self._lines.setdefault(person, [person])

    def agree(self, tie: Tie) -> bool | None:
        """Whether the two are as many generations apart as a standard tie needs. `None` if they are in two lines."""
        if self.line(tie.character) is not self.line(tie.other):
            return None
        return self.level[tie.other] - self.level[tie.character] == GENERATIONS[tie.relation]

    def join(self, tie: Tie) -> None:
        """Make one line of the lines of a standard tie's two people."""
        line, other_line = self.line(tie.character), self.line(tie.other)
        if line is other_line:
            return
        shift = self.level[tie.character] + GENERATIONS[tie.relation] - self.level[tie.other]
        for person in other_line:
            self.level[person] += shift
            self._lines[person] = line
        line += other_line
