"""Word documents: their paragraphs, heading styles and notes, with tracked changes accepted."""

import re
from typing import Any

from lxml import etree

from inquit.readers import metadata, plain
from inquit.readers.archive import Archive
from inquit.readers.compose import Composer
from inquit.readers.draft import BODY, CAPTION, CONTENTS, EPIGRAPH, FRONT, NOTE, Block, TextDraft
from inquit.readers.markup import Element, local_name, words_of

PROPERTIES, STYLES, NOTES = "docProps/core.xml", "word/styles.xml", ("word/footnotes.xml", "word/endnotes.xml")
KINDS = {"subtitle": FRONT, "author": FRONT, "date": FRONT, "toc": CONTENTS, "caption": CAPTION, "epigraph": EPIGRAPH}
SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def main_part(archive: Archive) -> str | None:
    return next((member for member in archive if re.fullmatch(r"word/document\d*\.xml", member)), None)


def read(archive: Archive, member: str) -> TextDraft:
    root, styles, composer = archive.xml(member), _styles(archive), Composer()
    etree.strip_elements(root, "{*}del", "{*}moveFrom", "{*}txbxContent", "{*}tabs", with_tail=False)
    paragraphs = [(_text(node), _style(node, styles)) for node in root.iter("{*}p")]
    if plain.is_wrapped([words for words, _ in paragraphs if words.strip()]):  # a text file, pasted in
        composer.write_plain("\n".join(words for words, _ in paragraphs))
    else:
        _write(paragraphs, composer)
    for notes in (archive.xml(part) for part in NOTES if part in archive):
        for node in notes.iter("{*}p"):
            composer.aside(NOTE, _text(node))
    return composer.draft(_metadata(archive))


def _write(paragraphs: list[tuple[str, Block]], composer: Composer) -> None:
    empty = 0
    for words, style in paragraphs:
        style.gap, empty = empty + 1, 0 if words.strip() else empty + 1
        composer.style = style
        composer.new_block()
        for line in words.split("\n"):
            composer.write(line)
            composer.line_break()


def _text(paragraph: Element) -> str:
    nodes = paragraph.iter("{*}t", *(f"{{*}}{sign}" for sign in SIGNS))
    return "".join(node.text or SIGNS.get(local_name(node), "") for node in nodes)


def _attribute(node: Element | None, name: str) -> str:
    values = () if node is None else node.items()
    return next((str(value) for key, value in values if str(key).endswith("}" + name)), "")


def _styles(archive: Archive) -> dict[str, str]:
    """Each style's built-in name, which is English whatever the language of its id."""
    styles = archive.xml(STYLES).iter("{*}style") if STYLES in archive else ()
    return {_attribute(style, "styleId"): _attribute(style.find("{*}name"), "val") for style in styles}


def _style(paragraph: Element, styles: dict[str, str]) -> Block:
    key = _attribute(next(paragraph.iter("{*}pStyle"), None), "val")
    name = styles.get(key, key).lower().replace(" ", "")
    if heading := re.fullmatch(r"heading([1-9])|title", name):
        return Block(0, 0, level=int(heading[1] or 0) + 1)
    return Block(0, 0, KINDS.get(name.rstrip("0123456789"), BODY), indented="quot" in name)


def _metadata(archive: Archive) -> dict[str, Any]:
    """The file's "creator" is whoever saved it, so only the title is believed."""
    return metadata.from_title(words_of(archive.xml(PROPERTIES).find("{*}title"))) if PROPERTIES in archive else {}
