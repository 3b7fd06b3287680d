"""Choosing the headings that are a book's chapters."""

from collections import Counter
from itertools import pairwise
from statistics import median

from inquit.english.headings import NAMES_WRITER
from inquit.readers.draft import CHAPTER, CONTENTS, DIVISION, LETTER
from inquit.readers.structure.contents import drop_entries
from inquit.readers.structure.headings import DECIMAL, NUMERAL, is_title, plain_words
from inquit.readers.structure.items import Item, prose_length

SHORT_TEXT = 20_000  # characters; chapters of any length are believed in a text shorter than this
SHORT_CHAPTER = 1500
LONGEST_TITLE = 80
_STEPS = ((1, 1.0), (2, 0.3), (3, 0.1))  # from one number to the next, and what that adds to a chain


def find_series(items: list[Item]) -> list[int]:
    """The items that open chapters: the first kind of heading, in order of trust, that runs through the book."""
    numbered = (_labelled, _letters, _decimals, _numerals, _divisions)
    finders = (_marked_up, *numbered, _by_level, _listed, _by_look, _unnumbered)
    fallback: list[int] = []
    for finder in finders:
        series = finder(items)
        if len(series) > 1 and (finder is _marked_up or _runs_through(items, series)):
            return series
        if finder in (_marked_up, _labelled):
            fallback = fallback or series
    return fallback


def _runs_through(items: list[Item], series: list[int]) -> bool:
    """Whether the headings divide the whole book, and not one inset story or a numbered list."""
    edges = [items[0].block.start, *(items[at].block.start for at in series), items[-1].block.end]
    sizes, whole = [end - start for start, end in pairwise(edges)], edges[-1] - edges[0]
    if whole < SHORT_TEXT:
        return prose_length(items[: series[0]]) <= prose_length(items[series[0] :])
    return (
        sizes[0] < whole / 2 and (max(sizes[1:]) < 0.6 * whole or len(series) < 4) and max(sizes[1:-1], default=0) > 500
    )


def _with_role(items: list[Item], role: str) -> list[int]:
    return [at for at, item in enumerate(items) if item.role == role and item.block.kind != CONTENTS]


def _marked_up(items: list[Item]) -> list[int]:
    chapters = [at for at, item in enumerate(items) if item.block.opens == CHAPTER]
    letters = [at for at, item in enumerate(items) if item.block.opens == LETTER]
    return chapters or (letters if len(letters) > 1 and _runs_through(items, letters) else [])


def _labelled(items: list[Item]) -> list[int]:
    series = drop_entries(items, _with_role(items, CHAPTER))
    return _with_missing(items, series) if series else series


def _with_missing(items: list[Item], series: list[int]) -> list[int]:
    """Add the bare numerals that fill a gap in the count, where a label was left out."""
    filled = []
    for at, stop in pairwise([*series, len(items)]):
        filled.append(at)
        counted = [item.number for item in items[at + 1 : stop] if item.role == NUMERAL]
        if counted[:1] == [1]:
            continue
        for between, item in enumerate(items[at + 1 : stop], at + 1):
            fits = item.rest.isupper() if stop == len(items) else item.number < items[stop].number
            if item.role == NUMERAL and item.number == items[filled[-1]].number + 1 and fits:
                filled.append(between)
    return filled


def _letters(items: list[Item]) -> list[int]:
    return drop_entries(items, _with_role(items, LETTER))


def _decimals(items: list[Item]) -> list[int]:
    """1.1, 1.2, 2.1: the chapters of a serial, unless they are the sections of chapters that have numbers too."""
    series = drop_entries(items, _with_role(items, DECIMAL))
    numbers = [items[at].number for at in series]
    counts_up = sum(0 <= later - earlier <= 1 for earlier, later in pairwise(numbers)) > 0.8 * (len(series) - 1)
    is_finer = len(series) > len(_with_role(items, NUMERAL))
    return series if counts_up and is_finer and series and _roomy(items, series) else []


def _numerals(items: list[Item]) -> list[int]:
    """Bare numbers, with titles or without, that count up and start again only at one."""
    styles: dict[tuple[str, bool], list[int]] = {}
    for at in _with_role(items, NUMERAL):
        styles.setdefault((items[at].style, False), []).append(at)
        if items[at].rest:
            styles.setdefault((items[at].style, True), []).append(at)
    found = [_counting(items, drop_entries(items, _counting(items, series))) for series in styles.values()]
    found = [series for series in found if len(series) > 3 or (len(series) > 1 and items[series[0]].number == 1)]
    found = [series for series in found if _runs_through(items, series) and _roomy(items, series)]
    return min(found, key=lambda series: (_restarts(items, series), -len(series)), default=[])


def _restarts(items: list[Item], series: list[int]) -> int:
    """How often the count starts again with no volume or book to account for it, as sections of chapters do."""
    return sum(
        items[at].number == 1 and not any(item.role == DIVISION for item in items[before:at])
        for before, at in pairwise(series)
    )


def _counting(items: list[Item], candidates: list[int]) -> list[int]:
    """The best chain through the candidates. A number may be skipped, at a cost."""
    best: dict[int, tuple[float, int]] = {}  # for each number, the score and the last link of the best chain to it
    links: dict[int, int] = {}
    top = (0.0, -1)
    for at in candidates:
        number = items[at].number
        options = [
            (best[number - step][0] + gain, best[number - step][1]) for step, gain in _STEPS if number - step in best
        ]
        options.append((top[0] + 0.4, top[1]) if number == 1 else (0.0, -1))
        score, links[at] = max(options)
        if score >= best.get(number, (0.0, -1))[0]:
            best[number] = score, at
        if number > 1 or any(item.role == DIVISION for item in items[max(at - 3, 0) : at]):
            top = max(top, (score, at))
    chain = [top[1]]
    while chain[-1] >= 0:
        chain.append(links[chain[-1]])
    return chain[-2::-1] if len(chain) > 1 else []


def _roomy(items: list[Item], series: list[int]) -> bool:
    sizes = [prose_length(items[start + 1 : stop]) for start, stop in pairwise([*series, len(items)])]
    return median(sizes) > (SHORT_CHAPTER / 3 if sum(sizes) > SHORT_TEXT else 0)


def _divisions(items: list[Item]) -> list[int]:
    """Parts or books, where nothing divides them further."""
    divisions = [at for at, item in enumerate(items) if DIVISION in (item.role, item.block.opens)]
    styles = [items[at].style for at in divisions]
    commonest = Counter(styles).most_common(1)
    series = [at for at, style in zip(divisions, styles, strict=True) if style == commonest[0][0]]
    series = drop_entries(items, [at for at in series if items[at].block.kind != CONTENTS])
    finer = _by_level(items)
    return [] if len(finer) > 2 * len(series) else series


def _over_prose(items: list[Item], series: list[int]) -> list[int]:
    return [at for at, stop in pairwise([*series, len(items)]) if prose_length(items[at:stop])]


def _by_level(items: list[Item]) -> list[int]:
    """Marked-up headings of the highest level that has several, leaving out volumes and named matter."""
    for level in sorted({item.block.level for item in items} - {0}):
        series = [at for at, item in enumerate(items) if item.block.level == level and item.role in ("", NUMERAL)]
        series = _over_prose(items, series)
        if len(series) > 1 and _runs_through(items, series):
            return series
    return []


def _listed(items: list[Item]) -> list[int]:
    return _over_prose(items, [at for at, item in enumerate(items) if item.block.listed and item.role in ("", NUMERAL)])


def _by_look(items: list[Item]) -> list[int]:
    """Short lines that are set as headings are: at the top of a page, in the middle of the line, or in bold."""
    lines = [at for at, item in enumerate(items) if item.role in ("", NUMERAL) and is_display_line(item)]
    on_new_page = [at for at in lines if items[at].block.new_page]
    centred = [at for at in lines if items[at].block.centred]
    bold = [at for at in lines if _is_bold(items[at])]
    both = [at for at in centred if _is_bold(items[at])]
    return _first_that_divides(items, [_over_prose(items, series) for series in (on_new_page, both, centred, bold)])


def is_display_line(item: Item) -> bool:
    """Whether a block is short, and does not end as a sentence or a speech does."""
    words = plain_words(item.words)
    if not 0 < len(words) <= LONGEST_TITLE or item.block.kind == CONTENTS or words.lower().startswith("by "):
        return False
    return words[-1] not in ',;:-—"”' and (words[-1] not in ".!?" or is_title(words))


def _is_bold(item: Item) -> bool:
    """In markup, or typed as Markdown in a plain text."""
    return item.block.bold or item.words.startswith("# ") or item.words[:2] == item.words[-2:] == "**"


def _first_that_divides(items: list[Item], choices: list[list[int]]) -> list[int]:
    for series in choices:
        from_start = len(series) > 1 and prose_length(items[: series[0]]) <= prose_length(items) / 5
        if from_start and _roomy(items, series) and _runs_through(items, series):
            return series
    return []


def _unnumbered(items: list[Item]) -> list[int]:
    """Titles with no number, as in a book of stories."""
    usual_gap = median(item.block.gap for item in items)
    titles = [
        at
        for at, (item, below) in enumerate(pairwise(items))
        if _stands_alone(item) and below.is_prose and not (at and items[at - 1].words[-1] in ",:-—")
    ]
    spaced = [at for at in titles if items[at].block.gap > usual_gap or not prose_length(items[max(at - 3, 0) : at])]
    named = [at for at in titles if NAMES_WRITER.search(items[at].words)]
    capitals = [at for at in titles if items[at].words.isupper() and items[at].words[-1].isalpha()]
    bare = [at for at in titles if plain_words(items[at].words)[-1].isalpha()]
    opens_book = bool(bare) and not prose_length(items[: bare[0]])
    return _first_that_divides(items, [spaced, named, capitals, bare if opens_book else []])


def _stands_alone(item: Item) -> bool:
    words = item.words
    if len(words) > LONGEST_TITLE or item.heading or item.block.kind == CONTENTS or words.lower().startswith("by "):
        return False
    return words.lstrip("_*")[:1].isalpha() and words[-1] not in ',;:-—"”' and is_title(words)
