"""Where each person of one family stands in its tree. Everything is in pixels, from left to right."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import fmean

from inquit.core.relations import PARENT, SPOUSE, Tie

GAP = 22  # between two boxes of a row
REACH = 3  # how many of its neighbours a block may pass in one move

Block = list[str]  # people who stand side by side, because they are married or have a child
Places = dict[str, float]
Line = tuple[tuple[str, ...], tuple[str, ...]]  # from the middle of one person or couple to that of another


def parents_of(ties: Sequence[Tie]) -> dict[str, tuple[str, ...]]:
    """Each child's parents."""
    found = defaultdict(list)
    for parent, relation, child in sorted(ties):
        if relation == PARENT:
            found[child].append(parent)
    return {child: tuple(parents) for child, parents in found.items()}


def arrange(rows: Sequence[Sequence[str]], ties: Sequence[Tie], widths: Mapping[str, float]) -> Places:
    """The middle of each person's box, with the leftmost edge at 0. `rows` are the generations, eldest first.

    Each row in turn, down the tree and up again, takes the order that is neatest beside the others.
    """
    tree = _Tree(ties, widths)
    blocks = [tree.blocks(row) for row in rows]
    places: Places = {}
    for row in blocks:
        places |= tree.packed(row, [0.0] * len(row))
    numbers = list(range(len(rows)))
    for number in [*numbers[1:], *numbers[::-1], *numbers[1:], *numbers[::-1]]:
        blocks[number], places = tree.neatest(blocks[number], places)
    left = min(x - widths[person] / 2 for person, x in places.items())
    return {person: x - left for person, x in places.items()}


class _Tree:
    def __init__(self, ties: Sequence[Tie], widths: Mapping[str, float]) -> None:
        self.widths = widths
        self.parents = parents_of(ties)
        couples = [(tie.character, tie.other) for tie in ties if tie.relation == SPOUSE]
        couples += [parents for parents in self.parents.values() if len(parents) == 2]
        self.partners: dict[str, list[str]] = defaultdict(list)
        for couple in couples:
            for one, other in (couple, couple[::-1]):
                if other not in self.partners[one]:
                    self.partners[one].append(other)
        self.lines: list[Line] = [(parents, (child,)) for child, parents in self.parents.items()]
        self.lines += [((tie.character,), (tie.other,)) for tie in ties if tie.relation not in (PARENT, SPOUSE)]
        self.ends: dict[str, list[Line]] = defaultdict(list)
        for line in self.lines:
            for near, far in (line, line[::-1]):
                for person in near:
                    self.ends[person].append((near, far))

    def blocks(self, row: Sequence[str]) -> list[Block]:
        """Somebody who marries twice stands between the two."""
        blocks: list[Block] = []
        left = sorted(row, key=lambda person: len(self.partners[person]))
        while left:
            block, waiting = [], [left[0]]
            while waiting:
                if (person := waiting.pop()) in left:
                    left.remove(person)
                    block.append(person)
                    waiting += sorted(self.partners[person], key=lambda partner: -len(self.partners[partner]))
            blocks.append(block)
        return blocks

    def neatest(self, row: list[Block], places: Places) -> tuple[list[Block], Places]:
        """A better order for one row, and everybody's places with it. Each block is tried turned round and moved."""
        wanted = {frozenset(block): self._wanted(block, places) for block in row}
        own = {person for block in row for person in block}
        lines = [line for line in self.lines if not own.isdisjoint(line[0] + line[1])]

        def placed(order: list[Block]) -> Places:
            return places | self.packed(order, [wanted[frozenset(block)] for block in order])

        def untidiness(order: list[Block]) -> float:
            return _untidiness(lines, placed(order))

        best = min(row, sorted(row, key=lambda block: wanted[frozenset(block)]), key=untidiness)
        for block in row:
            at = best.index(block)
            others = best[:at] + best[at + 1 :]
            turns = [block, block[::-1]] if len(block) > 1 else [block]
            near = range(max(at - REACH, 0), min(at + REACH, len(others)) + 1)
            best = min([best, *([*others[:to], each, *others[to:]] for to in near for each in turns)], key=untidiness)
        return best, placed(best)

    def _wanted(self, block: Block, places: Places) -> float:
        """Where a block's middle would be, if its lines were as short as they can be."""
        pulls = [_middle(far, places) - _middle(near, places) for person in block for near, far in self.ends[person]]
        left = places[block[0]] - self.widths[block[0]] / 2
        return left + self._width(block) / 2 + (fmean(pulls) if pulls else 0)

    def packed(self, row: list[Block], wanted: list[float]) -> Places:
        """The blocks set down in order, each as near as it can be to where its middle is wanted."""
        widths = [self._width(block) for block in row]
        taken = [0.0, *accumulate(width + GAP for width in widths)]
        runs: list[list[float]] = []  # of blocks that touch, with the shift that each would like
        for middle, width, before in zip(wanted, widths, taken, strict=False):
            runs.append([middle - width / 2 - before])
            while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
                runs[-2:] = [runs[-2] + runs[-1]]
        shifts = [shift for run in runs for shift in [fmean(run)] * len(run)]
        places = {}
        for block, shift, before in zip(row, shifts, taken, strict=False):
            left = shift + before
            for person in block:
                places[person] = left + self.widths[person] / 2
                left += self.widths[person] + GAP
        return places

    def _width(self, block: Block) -> float:
        return sum(self.widths[person] for person in block) + GAP * (len(block) - 1)


def _untidiness(lines: Sequence[Line], places: Places) -> float:
    """The lines' lengths, squared so that two short ones are better than one that crosses the page."""
    return sum((_middle(one, places) - _middle(other, places)) ** 2 for one, other in lines)


def _middle(people: Sequence[str], places: Places) -> float:
    """Of one person or two."""
    return (places[people[0]] + places[people[-1]]) / 2
