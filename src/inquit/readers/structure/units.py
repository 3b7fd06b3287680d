"""The units around the chapters (volumes, prologues, frame letters), and the titles and epigraphs of them all."""

import re
from collections import defaultdict
from itertools import pairwise

from inquit.english.headings import FROM_TO, NAMES_WRITER, POINT_OF_VIEW, WRITING
from inquit.readers.draft import (
    BODY,
    CHAPTER,
    CONTENTS,
    DIVISION,
    EPIGRAPH,
    EPILOGUE,
    FRONT,
    HEADING,
    INTERLUDE,
    LETTER,
    PROLOGUE,
)
from inquit.readers.plain import ends_sentence
from inquit.readers.structure.headings import DECIMAL, END, MAX_HEADING, NUMERAL, is_title, plain_words
from inquit.readers.structure.items import Item, has_speech, prose_length
from inquit.readers.structure.series import SHORT_CHAPTER, is_display_line

MAX_TITLE = 120  # characters, for a title that is not in capitals and has no others like it
MAX_EPIGRAPH = 2500
CLOSING_NOTE = 25  # blocks from the end, within which a NOTE is the last word of the story
LONGEST_NAME = 30  # characters

_NAME_IN_PROSE = re.compile(r"(?<=[a-z,”\"] )[A-Z][a-z]+")
_BARE_NAME = re.compile(r"[A-Z][^\W\d]+(?:[ '’-][A-Z][^\W\d]+)?")


def open_units(items: list[Item], series: list[int]) -> None:
    """Decide what each heading opens, given the chapters."""
    if not series:
        return
    for at in series:
        items[at].opens = CHAPTER
    _take_titles(items, series)
    first, last = series[0], series[-1]
    extras = _set_like_chapters(items, series)
    for at, item in enumerate(items):
        if item.opens or item.block.kind not in (BODY, HEADING) or item.title:
            continue
        item.opens = item.block.opens or _opens(items, at, first, last) or (INTERLUDE if at in extras else "")
        if item.opens:
            _take_titles(items, [at])
    _mark_epigraphs(items, series)


def _set_like_chapters(items: list[Item], series: list[int]) -> set[int]:
    """The headings between the chapters that have no number, but the chapters' own level in the markup."""
    levels = {items[at].block.level for at in series}
    if len(levels) > 1 or not any(levels):
        return set()
    between = range(series[0] + 1, series[-1])
    alike = {at for at in between if items[at].block.level in levels and not items[at].heading and not items[at].title}
    extras = {at for at in alike if items[at - 1].is_prose and items[at + 1].is_prose and _is_own_title(items[at])}
    return extras if len(extras) <= len(series) / 3 else set()


def _is_own_title(item: Item) -> bool:
    """Whether a heading names a piece of its own, and is no notice, continuation or document."""
    words = item.words
    return words[0].isalpha() and words[-1].isalnum() and not words.isupper() and not _is_subheading(item)


def _opens(items: list[Item], at: int, first: int, last: int) -> str:
    item = items[at]
    if item.role == DIVISION:
        return DIVISION if _divides(items, at) else ""
    if item.role == INTERLUDE:
        is_subtitle = items[at - 1].block.kind == HEADING
        is_sentence = item.words.endswith(".") and not (item.words.isupper() or item.block.level)
        return INTERLUDE if at > first and is_display_line(item) and not (is_subtitle or is_sentence) else ""
    if item.role == DECIMAL:
        is_like_chapters = item.block.level == items[first].block.level and items[first].role == NUMERAL
        return INTERLUDE if at > first and is_like_chapters and item.numeral.endswith(".5") else ""
    if item.role == LETTER:
        return LETTER if at < first else ""
    if item.role == PROLOGUE:
        return PROLOGUE if at < first or not items[at - 1].is_prose else ""
    if item.role == EPILOGUE and at > first:
        in_letter = item.style == "postscript" and not item.words.isupper()
        return EPILOGUE if "epilogue" in item.words.lower() or (at > last and not in_letter) else ""
    if at > max(last, len(items) - CLOSING_NOTE) and plain_words(item.words).rstrip(".") == "NOTE":
        has_ended = any(other.role == END for other in items[last:at])
        return EPILOGUE if not has_ended and prose_length(items[at:]) < MAX_EPIGRAPH else ""
    return ""


def _divides(items: list[Item], at: int) -> bool:
    """A volume or book begins just above a chapter, or else has a heading that stands well apart."""
    item = items[at]
    below = items[at + 1 : at + 12]
    chapter = next((n for n, other in enumerate(below) if other.opens == CHAPTER), None)
    if chapter is not None and prose_length(below[:chapter]) < MAX_EPIGRAPH:
        return True
    return bool(item.block.level or item.words.isupper() or (item.block.gap > 1 and is_title(item.words)))


def _take_titles(items: list[Item], heads: list[int]) -> None:
    """Give each heading the title that stands under it. A title set like a sentence needs others like it."""
    below = [items[at + 1] for at in heads if at + 2 < len(items) and _wants_title(items[at])]
    short = sum(len(item.words) < MAX_HEADING * 0.6 and item.words[0] not in "\"“‘'" for item in below)
    flush = sum(not item.block.indented or "\n" not in item.words for item in below)
    in_capitals = sum(item.words.isupper() for item in below)
    customary = len(below) > 3 and min(short, flush) > 0.8 * len(below) and in_capitals < len(below) / 2
    for at, stop in pairwise([*heads, len(items)]):
        item = items[at]
        if (item.block.opens or item.block.listed) and item.is_prose and not is_display_line(item):
            continue
        parts = [item]
        if at + 2 < stop and _wants_title(item) and _is_subtitle(items, at + 1, stop, customary):
            parts.append(items[at + 1])
        for part in parts:
            part.block.kind = HEADING
        lines = [line for part in parts for line in _title_lines(part)]
        stopped = [f"{line}." if line[-1].isalnum() else line for line in lines[:-1]]
        item.title = parts[-1].title = " ".join(stopped + lines[-1:])


def _wants_title(item: Item) -> bool:
    return bool(item.heading and not item.rest)


def _title_lines(item: Item) -> list[str]:
    label, _, rest = item.words.partition("\n")
    lines = [label, rest] if item.heading and len(label) < 30 else [item.words]
    return [words for line in lines if (words := plain_words(line))]


def _is_subtitle(items: list[Item], at: int, stop: int, customary: bool) -> bool:
    item = items[at]
    if item.opens or item.block.opens or item.block.kind == CONTENTS or len(item.words) > MAX_HEADING * 1.5:
        return False
    is_imprint = item.words.partition("\n")[0].endswith(":")
    if items[at - 1].role == DIVISION and (item.role in (PROLOGUE, FRONT, LETTER) or is_imprint):
        return False
    if item.role in (DIVISION, NUMERAL) and not item.rest and not customary:
        return False
    if item.block.level or (customary and sum(len(other.words) for other in items[at:stop]) > SHORT_CHAPTER):
        return True
    words = plain_words(item.words)
    if words[-1:] in (",", "") or (words[0] in "\"“‘'—-" and not (words.isupper() and words[-2:-1] not in "!?,")):
        return False
    if items[at - 1].role == DIVISION and NAMES_WRITER.search(items[at - 1].words):
        return len(words) < 2 * MAX_TITLE
    return words.isupper() or (len(words) < MAX_TITLE and is_title(words) and words[-1] not in "!")


def _mark_epigraphs(items: list[Item], series: list[int]) -> None:
    """Indented lines at the head of a chapter are a motto where most chapters have one."""
    if sum(item.block.indented for item in items) > len(items) / 3:
        return
    mottoes = []
    for at, stop in pairwise([*series, len(items)]):
        rest = [item for item in items[at:stop][:14] if item.block.kind == BODY]
        count = next((n for n, item in enumerate(rest) if not item.block.indented), 0)
        if count and count + 1 < len(rest) and rest[count].words.startswith(("--", "—")):
            count += len(rest[count].words) < MAX_TITLE
        if count and sum(len(item.words) for item in rest[:count]) < MAX_EPIGRAPH:
            mottoes.append(rest[:count])
    if len(mottoes) > max(2, len(series) / 2):
        for item in (item for motto in mottoes for item in motto):
            item.block.kind = EPIGRAPH


def mark_subheadings(items: list[Item]) -> None:
    """Headings inside a chapter: section numbers, and lines that say whose diary, letter or point of view follows."""
    names = _names_as_labels(items)
    for at, item in enumerate(items) if len(items) > 1 else ():
        is_short_heading = len(item.words) < MAX_TITLE and (at in names or _is_subheading(item))
        if item.block.kind == BODY and (item.block.level or is_short_heading):
            item.block.kind = HEADING


def _names_as_labels(items: list[Item]) -> set[int]:
    """Names that stand alone, again and again, each above several paragraphs. A signature follows a comma."""
    found = defaultdict(list)
    for at, item in enumerate(items[:-1]):
        if len(item.words) < LONGEST_NAME and _BARE_NAME.fullmatch(name := plain_words(item.words)):
            above = items[at - 1]
            is_free = at == 0 or above.block.kind == HEADING or (above.is_prose and ends_sentence(above.words))
            heads_passage = all(other.is_prose for other in items[at + 1 : at + 4])
            if is_free and heads_passage and not item.block.indented:
                found[name].append(at)
    if sum(len(places) > 1 for places in found.values()) < 2:
        return set()
    in_prose = {word.upper() for item in items for word in _NAME_IN_PROSE.findall(item.words)}
    names = [places for name, places in found.items() if len(places) > 1 and in_prose.issuperset(name.upper().split())]
    return {at for places in names for at in places} if len(names) > 1 else set()


def _is_subheading(item: Item) -> bool:
    words = plain_words(item.words)
    if POINT_OF_VIEW.search(words) and is_title(POINT_OF_VIEW.sub("POV", words)) and not has_speech(item):
        return True
    if item.role in (NUMERAL, DECIMAL, DIVISION, LETTER, CHAPTER):
        return item.style != "words" and (not item.rest or words.isupper())
    if not words[:1].isalpha() or words[-1] in ',:;!?"”':
        return False
    if FROM_TO.match(words) and is_title(words):
        return True
    return bool(NAMES_WRITER.search(words)) and (is_title(words) or bool(WRITING.match(item.words)))
