"""Word documents: their paragraphs, headings, text boxes and notes, with tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from inquit.readers import metadata
from inquit.readers.archive import Archive
from inquit.readers.compose import Composer, Font
from inquit.readers.docx.numbering import Numbering
from inquit.readers.docx.styles import Properties, Styles, has
from inquit.readers.docx.xml import JOINS_NEXT, accept_changes, attribute
from inquit.readers.draft import CHAPTER, DIVISION, NOTE, TextDraft
from inquit.readers.markup import Element, local_name, words_of
from inquit.readers.structure.headings import is_title, parse_heading

PROPERTIES = "docProps/core.xml"
STYLES = "word/styles.xml"
NUMBERING = "word/numbering.xml"
NOTES = ("word/footnotes.xml", "word/endnotes.xml")
LINE_BREAK, PAGE_BREAK = "\n", "\f"
SIGNS = {"tab": " ", "ptab": " ", "br": LINE_BREAK, "cr": LINE_BREAK, "noBreakHyphen": "-"}


@dataclass
class _WordParagraph:
    """`pieces` holds its words, and each break as a piece of its own."""

    properties: Properties
    pieces: list[tuple[str, Font]]
    in_box: bool

    @property
    def words(self) -> str:
        return "".join(words for words, _ in self.pieces).strip()


def main_part(archive: Archive) -> str | None:
    return next((member for member in archive if re.fullmatch(r"word/document\d*\.xml", member)), None)


def read(archive: Archive, member: str) -> TextDraft:
    styles = Styles(_part(archive, STYLES))
    numbering = Numbering(_part(archive, NUMBERING))
    composer = Composer()
    for paragraph in _paragraphs(accept_changes(archive.xml(member)), styles):
        _write(paragraph, styles, numbering.next_number(paragraph.properties), composer)
    for notes in (accept_changes(archive.xml(part)) for part in NOTES if part in archive):
        for paragraph in _paragraphs(notes, styles):
            composer.aside(NOTE, paragraph.words)
    return composer.draft(_metadata(archive))


def _part(archive: Archive, member: str) -> Element | None:
    return accept_changes(archive.xml(member)) if member in archive else None


def _paragraphs(root: Element, styles: Styles) -> Iterator[_WordParagraph]:
    """The paragraphs as a reader sees them. Those of a text box follow the paragraph that it is anchored in."""
    runs: dict[Element | None, list[Element]] = {}
    for run in root.iter("{*}r"):
        runs.setdefault(next(run.iterancestors("{*}p"), None), []).append(run)
    carried: list[tuple[str, Font]] = []
    for node in root.iter("{*}p"):
        properties = styles.of_paragraph(node)
        carried += [piece for run in runs.get(node, ()) for piece in _pieces(run, styles.of_run(run, properties))]
        is_drop_capital = attribute(properties.get("framePr"), "dropCap") in ("drop", "margin")
        is_hidden = not carried and "rPr" in properties and properties["rPr"].find("{*}vanish") is not None
        if not (node.get(JOINS_NEXT) or is_drop_capital or is_hidden):
            in_box = next(node.iterancestors("{*}txbxContent"), None) is not None
            yield _WordParagraph(properties, carried, in_box)
            carried = []
    if carried:
        yield _WordParagraph({}, carried, in_box=False)


def _pieces(run: Element, properties: Properties) -> Iterator[tuple[str, Font]]:
    if has(properties, "vanish"):
        return
    font = Font(has(properties, "b"), has(properties, "i"))
    for node in run:
        name = local_name(node)
        if name == "br" and attribute(node, "type") == "page":
            yield PAGE_BREAK, font
        elif words := node.text if name == "t" else SIGNS.get(name):
            yield words, font


def _write(paragraph: _WordParagraph, styles: Styles, number: str, composer: Composer) -> None:
    properties = paragraph.properties
    style = styles.block(properties)
    composer.style = replace(style, indented=True) if paragraph.in_box else style
    composer.new_block()
    if has(properties, "pageBreakBefore"):
        composer.upcoming["new_page"] = True
    if number and (style.level or _is_chapter_number(number, paragraph.words)):
        composer.upcoming["number"] = number
    for words, composer.font in paragraph.pieces:
        if words == PAGE_BREAK:
            composer.new_block()
            composer.upcoming["new_page"] = True
        elif words == LINE_BREAK:
            composer.line_break()
        else:
            composer.write(words)
    if not paragraph.words:
        composer.blank_lines()
    if "sectPr" in properties:
        composer.upcoming["new_page"] = True
    if _has_rule_below(properties):
        composer.upcoming["ruled"] = True


def _is_chapter_number(number: str, words: str) -> bool:
    """Whether a numbered paragraph that has no heading style is a heading, and not an item of a list."""
    heading = parse_heading(number)
    if heading is None:
        return False
    return heading.role in (CHAPTER, DIVISION) or not words or is_title(words)


def _has_rule_below(properties: Properties) -> bool:
    """Word turns a typed row of asterisks or hyphens into a border under the paragraph above."""
    borders = properties.get("pBdr", ())
    return [local_name(side) for side in borders if attribute(side) not in ("nil", "none")] == ["bottom"]


def _metadata(archive: Archive) -> dict[str, Any]:
    """The file's "creator" is whoever saved it, so only the title is believed."""
    return metadata.from_title(words_of(archive.xml(PROPERTIES).find("{*}title"))) if PROPERTIES in archive else {}
