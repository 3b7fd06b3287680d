"""HTML, which is also what EPUB holds and what Markdown becomes."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from lxml import etree

from inquit.readers import draft as kinds
from inquit.readers import metadata
from inquit.readers.compose import Composer
from inquit.readers.draft import Block, TextDraft
from inquit.readers.markup import Element, first_words, parse_html, words_of

SHORT_NOTE_SIGN = 6  # characters in a link to a note


def _meanings(**names: str) -> dict[str, str]:
    return {name: getattr(kinds, kind) for kind, listed in names.items() for name in listed.split()}


_BLOCK_NAMES = """address article aside blockquote body caption center dd div dl dt figcaption figure footer h1 h2 h3 h4
h5 h6 header hgroup hr li main nav ol p section table tr ul"""
BLOCKS = frozenset(_BLOCK_NAMES.split())
UNSEEN = frozenset(
    {"head", "script", "style", "svg", "math", "template", "noscript", "button", "select", "rt", "title"}
)
# By `epub:type` or `role`.
KINDS = _meanings(
    FRONT="frontmatter cover titlepage title-page halftitlepage imprint dedication preface foreword acknowledgments",
    BACK="backmatter colophon appendix glossary bibliography afterword index",
    LICENCE="copyright-page",
    CONTENTS="toc loi landmarks",
    NOTE="footnote footnotes endnote endnotes rearnote rearnotes",
    EPIGRAPH="epigraph bridgehead",
    PAGE_NUMBER="pagebreak",
)
UNITS = _meanings(CHAPTER="chapter", PROLOGUE="prologue", EPILOGUE="epilogue", DIVISION="part volume division")
# By class, in lower case.
CLASSES = _meanings(
    LICENCE="pg-boilerplate pgheader pgfooter",
    CONTENTS="toc",
    NOTE="footnote footnotes endnote endnotes sidenote transnote tnote",
    CAPTION="caption figcenter figleft figright",
    EPIGRAPH="epigraph",
    PAGE_NUMBER="pagenum pageno pagenumber page-number x-ebookmaker-pageno",
)
TAGS = _meanings(CONTENTS="nav", CAPTION="figure figcaption")
_NOTE_SIGN = re.compile(r"[\[({]\w{1,3}[\])}]|[*†‡]+")


def read(text: str, name: str) -> TextDraft:
    root, composer = parse_html(text, name), Composer()
    write(root, composer)
    return composer.draft(_metadata(root))


def _metadata(root: Element) -> dict[str, Any]:
    fields = {node.get("name", "").lower(): node.get("content") for node in root.iter("meta")}
    author = metadata.natural_order(fields.get("dc.creator") or fields.get("author") or "")
    return metadata.from_title(words_of(root.find("head/title"))) | metadata.known(
        title=fields.get("dc.title"), author=author
    )


def write(root: Element, composer: Composer, listed: Collection[str] = ()) -> None:
    """Add a page to the text. `listed` holds the ids that the table of contents points at."""
    outer: list[Block] = []
    walk = etree.iterwalk(root, ("start", "end"))
    for event, node in walk:
        if event == "start":
            outer.append(composer.style)
            composer.listed |= bool(listed) and node.get("id", node.get("name")) in listed
            if _enter(node, composer):
                composer.write(node.text)
            else:
                walk.skip_subtree()
            continue
        composer.style = outer.pop()
        if node.tag == "q":
            composer.close_quotation()
        elif node.tag in BLOCKS:
            _boundary(node, composer)
        composer.write(node.tail)


def _enter(node: Element, composer: Composer) -> bool:
    """Take an element's opening into account, and say whether its content is part of the running text."""
    tag = str(node.tag)
    if tag == "q":
        composer.open_quotation(first_words(node))
        return True
    roles = _roles(node)
    if tag in UNSEEN or "noteref" in roles or _is_note_sign(node):
        return False
    kind = _kind(node, roles)
    if tag in BLOCKS:
        _boundary(node, composer)
        _restyle(tag, kind, roles, composer)
    elif kind in (kinds.PAGE_NUMBER, kinds.NOTE) and tag != "a":
        composer.aside(kind, words_of(node))
        return False
    elif tag == "pre":
        composer.write_plain("".join(map(str, node.itertext())))
        return False
    elif tag == "br":
        composer.line_break()
    elif tag in ("td", "th"):
        composer.space()
    elif tag == "img" and len(letter := node.get("alt", "").strip()) <= 2 and letter[-1:].isupper():
        composer.write(letter)  # a drop capital
    return True


def _boundary(node: Element, composer: Composer) -> None:
    """The parts of a heading, and the lines of a stanza, stay in one block."""
    parent = node.getparent()
    in_stanza = parent is not None and "stanza" in parent.get("class", "")
    if in_stanza or (parent is not None and parent.tag == "hgroup"):
        composer.new_line()
    else:
        composer.new_block()


def _roles(node: Element) -> list[str]:
    names = f"{node.get('epub:type', '')} {node.get('role', '')}".split()
    return [name.removeprefix("doc-") for name in names]


def _kind(node: Element, roles: list[str]) -> str | None:
    named = [KINDS.get(role) for role in reversed(roles)]
    named += [CLASSES.get(name) for name in node.get("class", "").lower().split()]
    return next(filter(None, named), TAGS.get(str(node.tag)))


def _restyle(tag: str, kind: str | None, roles: list[str], composer: Composer) -> None:
    style = composer.style
    if unit := next((UNITS[role] for role in roles if role in UNITS), None):
        composer.opens, kind = unit, kinds.BODY
    level = int(tag[1]) if tag[0] == "h" and tag[1:].isdigit() else style.level
    if kind or level != style.level or tag == "blockquote":
        indented = style.indented or tag == "blockquote"
        composer.style = replace(style, kind=kind or style.kind, level=level, indented=indented)


def _is_note_sign(node: Element) -> bool:
    if node.tag != "a" or "#" not in node.get("href", "") or not (sign := words_of(node)):
        return False
    parent = node.getparent()
    raised = node.find("sup") is not None or (parent is not None and parent.tag == "sup")
    return len(sign) <= SHORT_NOTE_SIGN and (raised or bool(_NOTE_SIGN.fullmatch(sign)))
