"""The steps from a draft to a document, in order."""

import re
from typing import Any

import polars as pl

from inquit.core.document import Document
from inquit.core.schemas import SPAN, make
from inquit.core.sections import has_sections_as_chapters, sections_as_chapters
from inquit.core.spans import cut_to, merged
from inquit.core.tables import Tables
from inquit.errors import InputError, UsageError
from inquit.readers import metadata
from inquit.readers.draft import BODY, CHAPTER, DIVISION, EPILOGUE, FRONT, HEADING, LICENCE, SECTION, Block, TextDraft
from inquit.readers.language import other_language
from inquit.readers.limits import check_length
from inquit.readers.repair import is_garbled
from inquit.readers.structure.boilerplate import set_aside
from inquit.readers.structure.breaks import with_breaks
from inquit.readers.structure.contents import drop_entries, label_lists
from inquit.readers.structure.items import Item, matches, read_items
from inquit.readers.structure.matter import mark_matter
from inquit.readers.structure.paratext import without_paratext
from inquit.readers.structure.series import find_series
from inquit.readers.structure.units import mark_subheadings, open_units

UNBROKEN = 20_000  # characters in the average paragraph, beyond which there are no real paragraphs
SAMPLES, SAMPLE_LENGTH = 60, 1000

_TYPED_ITALICS = re.compile(
    r"_(?<!\w_)(?=\S)((?:[^_\n]|\n(?!\n)){1,2000}+)(?<=\S)_(?!\w)"
    r"|\*(?<![\w*]\*)(?=\S)((?:[^*\n]|\n(?!\n)){1,2000}+)(?<=\S)\*(?![\w*])"
)


def arrange(draft: TextDraft, name: str, chapter_pattern: str | None = None) -> Document:
    """`name` stands for the text in messages. `chapter_pattern` is a regular expression for the chapter headings."""
    text, pattern = draft.text, _compile(chapter_pattern)
    check_length(text, name)
    facts = draft.metadata | metadata.from_header(text)
    blocks, items = read_items(text, set_aside(text, draft.blocks), pattern)
    items = without_paratext(items)
    is_signposted = any(block.kind in (LICENCE, FRONT) for block in blocks)
    _check_story(text, [item.block for item in items], name)
    series = _matching(items, pattern, name) if pattern else find_series(items)
    label_lists(items, series)
    open_units(items, series)
    mark_matter(items, facts.get("title", ""), is_signposted)
    mark_subheadings(items)
    body = [block for block in blocks if block.kind == BODY]
    _check_story(text, body, name)
    units = _chapters(items, body[-1].end)
    paragraphs = make("paragraphs", {"start": [block.start for block in body], "end": [block.end for block in body]})
    structure = _structure(with_breaks(text, blocks, set(units["start"])))
    tables = Tables(text, {"structure": structure, "paragraphs": paragraphs, "chapters": units})
    if not series and has_sections_as_chapters(tables):
        tables = tables.replace(chapters=sections_as_chapters(tables))
    front = [draft.words(block) for block in blocks if block.kind == FRONT and block.start < body[0].start]
    warnings = tuple(_warnings(text, body, series, tables["chapters"]))
    return Document(
        tables.replace(italics=_italics(draft, paragraphs)), metadata.from_title_page(front) | facts, warnings
    )


def _compile(chapter_pattern: str | None) -> re.Pattern[str] | None:
    try:
        return re.compile(chapter_pattern) if chapter_pattern else None
    except (re.error, OverflowError, RecursionError) as error:
        raise UsageError(
            f"The chapter pattern {chapter_pattern!r} is not a regular expression ({error}).",
            r"Try one like '^Letter \d+'.",
        ) from None


def _matching(items: list[Item], pattern: re.Pattern[str], name: str) -> list[int]:
    series = drop_entries(items, [at for at, item in enumerate(items) if matches(pattern, item.words)])
    if not series:
        raise InputError(
            f"No heading in {name} matches the chapter pattern '{pattern.pattern}'.",
            "Check its spelling and letter case, or leave it out.",
        )
    return series


def _check_story(text: str, body: list[Block], name: str) -> None:
    chosen = body[:: len(body) // SAMPLES + 1]
    reach = SAMPLES * SAMPLE_LENGTH // max(len(chosen), 1)
    sample = " ".join(text[block.start : min(block.end, block.start + reach)] for block in chosen)
    if not any(letter.isalpha() for letter in sample):
        raise InputError(f"{name} has no story in it.", "Check that it is the whole book, and the right file.")
    if language := other_language(sample):
        raise InputError(f"{name} is not in English (it seems to be in {language}).", "Use an English translation.")


def _structure(blocks: list[Block]) -> pl.DataFrame:
    """Neighbouring blocks of one kind make one row, except headings."""
    rows: list[dict[str, Any]] = []
    above = BODY
    for block in blocks:
        if block.kind == above and block.kind not in (BODY, HEADING):
            rows[-1]["end"] = block.end
        elif block.kind != BODY:
            rows.append({"start": block.start, "end": block.end, "kind": block.kind})
        above = block.kind
    return make("structure", rows)


def _italics(draft: TextDraft, paragraphs: pl.DataFrame) -> pl.DataFrame:
    """Those that markup shows and those that are typed, in the story."""
    typed = [found.span(found.lastindex or 0) for found in _TYPED_ITALICS.finditer(draft.text)]
    spans = pl.DataFrame(sorted(draft.italics + typed), schema=SPAN, orient="row")
    return make("italics", cut_to(merged(spans), paragraphs))


def _chapters(items: list[Item], end: int) -> pl.DataFrame:
    """A row for each unit with some story in it. Each runs up to the next."""
    rows: list[dict[str, Any]] = []
    divisions: dict[str, str] = {}
    waiting: dict[str, Any] | None = {"kind": CHAPTER, "title": None, "division": None}
    for item in items:
        if item.title and (item.opens == DIVISION or (item.opens == SECTION and item.role == DIVISION)):
            _enter(divisions, item.style, item.title)
        elif item.opens == EPILOGUE:
            divisions.clear()
        if item.opens and item.opens != DIVISION:
            division = ", ".join(divisions.values()) or None
            waiting = {"kind": item.opens, "title": item.title or None, "division": division, "start": item.block.start}
        if waiting and item.block.kind == BODY:
            rows.append({"chapter": len(rows) + 1, "start": item.block.start} | waiting)
            waiting = None
    ends = [*(row["start"] for row in rows[1:]), end]
    return make("chapters", [row | {"end": stop} for row, stop in zip(rows, ends, strict=True)])


def _enter(divisions: dict[str, str], style: str, title: str) -> None:
    """A new volume ends the books inside the last one."""
    while style in divisions and style != "volume":
        divisions.popitem()
    divisions[style] = title


def _warnings(text: str, body: list[Block], series: list[int], chapters: pl.DataFrame) -> list[str]:
    warnings = []
    if not series:
        result = "the text is one chapter" if chapters.height == 1 else f"its {chapters.height} sections stand for them"
        warnings.append(
            f"No chapter headings were found, so {result}. If it has headings, describe them with --chapters REGEX."
        )
    if sum(map(len, body)) > UNBROKEN * len(body):
        warnings.append(
            "No paragraphs were found, so speakers will be less accurate. Use a copy that keeps its line breaks."
        )
    if is_garbled(text):
        warnings.append("An earlier program has garbled the punctuation, so speech will be missed. Use a clean copy.")
    return warnings
