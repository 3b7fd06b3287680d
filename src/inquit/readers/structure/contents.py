"""Tables of contents, whose entries look like the headings that they list."""

from collections import Counter
from itertools import groupby, pairwise

from inquit.readers.draft import BODY, CONTENTS, DIVISION
from inquit.readers.structure.headings import MAX_HEADING
from inquit.readers.structure.items import Item, prose_length

MAX_ENTRY = 1200  # characters of summary under one entry


def drop_entries(items: list[Item], series: list[int]) -> list[int]:
    """Label the runs of headings that have next to nothing under them, and return the others."""
    bounds = list(pairwise([*series, len(items)]))
    sizes = [prose_length(items[start + 1 : stop]) for start, stop in bounds]
    typical = sum(size * size for size in sizes) / max(sum(sizes), 1)
    limit = min(MAX_ENTRY, typical / 15) if typical > MAX_ENTRY else 0
    full = Counter(items[at].number for at, size in zip(series, sizes, strict=True) if size > limit)
    entries: set[int] = set()
    for small, group in groupby(range(len(series)), lambda n: sizes[n] <= limit):
        run = list(group)
        if not small:
            continue
        after = run[-1] + 1
        if _ends_list(items, series, after):
            run.append(after)
        repeated = sum(full[items[series[n]].number] > (n == after) for n in run) > len(run) / 2
        if len(run) > 1 and (not any(sizes[n] for n in run if n != after) or (repeated and len(run) > 2)):
            entries.update(series[n] for n in run)
            _label(items, series[run[0]], series[run[-1]])
    return [at for at in series if at not in entries]


def _ends_list(items: list[Item], series: list[int], at: int) -> bool:
    """The last entry has the preface under it, but carries on the list's count, which then starts again."""
    if at + 1 >= len(series):
        return False
    before, number, after = (items[series[n]].number for n in (at - 1, at, at + 1))
    return number > before and after <= number


def _label(items: list[Item], first: int, last: int) -> None:
    while first and items[first - 1].role == DIVISION:
        first -= 1
    for item in items[first : last + 1]:
        item.block.kind = CONTENTS


def label_lists(items: list[Item]) -> None:
    """Label what stands under a heading such as CONTENTS, up to the first prose or the first unit."""
    listing = False
    for item in items:
        if item.opens or (listing and _is_paragraph(item)):
            listing = False
        elif (item.role == CONTENTS and item.block.kind in (BODY, CONTENTS)) or (
            item.role == CONTENTS and item.block.level
        ):
            item.block.kind, listing = CONTENTS, bool(item.heading and item.heading.style != "list") or listing
        elif listing:
            item.block.kind = CONTENTS


def _is_paragraph(item: Item) -> bool:
    """Whether a block is running text, or a heading of it, and not more of a list."""
    lines = item.words.split("\n")
    if item.block.kind == CONTENTS:
        return False
    if item.heading and not item.number and item.role != CONTENTS and len(lines) == 1:
        return True
    if len(lines) > 3:
        return sum(line[:1].islower() for line in lines) > len(lines) / 3 and item.is_prose
    return item.is_prose and (len(item.words) > MAX_HEADING or item.words[-1] in ".!?\"'”’")
