"""Tables of contents, whose entries look like the headings that they list."""

from collections import Counter
from itertools import groupby, pairwise

from inquit.readers.draft import CONTENTS, DIVISION, FRONT, LETTER, NOTE, PROLOGUE
from inquit.readers.structure.headings import MAX_HEADING, NUMERAL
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
        doubled = after < len(series) and items[series[after]].number == items[series[run[-1]]].number
        bare = len(run) > 1 and any(sizes) and not any(sizes[n] for n in run if n != after)
        if doubled or bare or (repeated and len(run) > 2):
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


def label_lists(items: list[Item], series: list[int]) -> None:
    """Label what stands under a heading such as CONTENTS, up to the first prose or the first chapter."""
    chapters, reached = set(series), 0
    for start, item in enumerate(items):
        if start < reached or item.role != CONTENTS or start in chapters:
            continue
        stop = start + 1
        if item.style != "list":
            while stop < len(items) and stop not in chapters and not _is_paragraph(items[stop]):
                stop += 1
        reached = _before_headings(items, start + 1, stop)
        for entry in items[start:reached]:
            entry.block.kind = CONTENTS


def _before_headings(items: list[Item], start: int, stop: int) -> int:
    """Where a list ends, leaving out the headings of what comes next."""
    at = stop
    while at > max(start, stop - 6) and items[at - 1].block.kind != CONTENTS and items[at - 1].words.count("\n") < 4:
        at -= 1
        role, is_first = items[at].role, items[at].number == 1
        if role in (PROLOGUE, FRONT, NOTE) or (role in (DIVISION, LETTER) and is_first):
            stop = at
        elif role and not (role == NUMERAL and is_first):
            break
    return stop


def _is_paragraph(item: Item) -> bool:
    """Whether a block is running text, and not more of a list."""
    lines = item.words.split("\n")
    if len(lines) > 3:
        return item.is_prose and sum(line.lstrip()[:1].islower() for line in lines) > len(lines) / 3
    return item.is_prose and (len(item.words) > MAX_HEADING or item.words[-1] in ".!?\"'”’")
