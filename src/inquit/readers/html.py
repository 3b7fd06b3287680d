"""HTML, which is also what EPUB holds and what Markdown becomes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from lxml import etree

from inquit.english.paratext import ORNAMENT_PICTURE
from inquit.readers import draft as kinds
from inquit.readers import metadata
from inquit.readers.compose import SHORT_TEXT, Composer, Font
from inquit.readers.draft import Block, TextDraft
from inquit.readers.markup import Element, first_words, parse_html, words_of
from inquit.readers.structure.headings import parse_heading
from inquit.readers.styles import Look, looks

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
    NOTE="footnote footnotes endnote endnotes sidenote transnote tnote author-note authors-note end-notes",
    CAPTION="caption figcenter figleft figright",
    EPIGRAPH="epigraph",
    PAGE_NUMBER="pagenum pageno pagenumber page-number x-ebookmaker-pageno",
)
TAGS = _meanings(CONTENTS="nav", CAPTION="figure figcaption")
# The Archive of Our Own puts a story in <div class="userstuff">, and its author's notes in these.
ARCHIVE_NOTES = etree.XPath(
    "//blockquote[contains(@class, 'userstuff')] | //div[starts-with(@id, 'endnotes')]"
    " | //div[contains(@class, 'module')][contains(@class, 'notes') or contains(@class, 'summary')]"
    " | //div[contains(@class, 'userstuff')]/*[contains(@class, 'landmark')]"
)
_BREAK_CLASS = re.compile(r"\b(?:(?:scene|section|space|text|thought)[-_]?break|tb|asterism|dinkus|transition)\b")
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


def write(
    root: Element, composer: Composer, listed: Mapping[str, str] | None = None, sheets: Iterable[str] = ()
) -> None:
    """Add a page to the text.

    `listed` has the label of each id that the table of contents points at. `sheets` holds the linked style sheets.
    """
    _PageWriter(root, composer, listed or {}, sheets).walk()


class _PageWriter:
    def __init__(self, root: Element, composer: Composer, listed: Mapping[str, str], sheets: Iterable[str]) -> None:
        self.root = root
        self.composer = composer
        self.listed = listed
        self.looks = looks(root, sheets)
        self.hidden = _hidden(root, self.looks)
        self.notes = set(ARCHIVE_NOTES(root))  # type: ignore[arg-type]

    def walk(self) -> None:
        composer = self.composer
        outer: list[tuple[Block, Font, bool]] = []
        walk = etree.iterwalk(self.root, ("start", "end"))
        for event, node in walk:
            if event == "end":
                composer.style, composer.font, is_text = outer.pop()
                if is_text:
                    self._leave(node)
                composer.write(node.tail)
                continue
            style, font = composer.style, composer.font
            anchor = node.get("id") or node.get("name")
            if anchor and anchor in self.listed:
                composer.upcoming |= {"listed": True, "label": self.listed[anchor]}
            is_text = self._enter(node)
            outer.append((style, font, is_text))
            if is_text:
                composer.write(node.text)
            else:
                walk.skip_subtree()

    def _enter(self, node: Element) -> bool:
        """Take an element's opening into account, and say whether its content is part of the running text."""
        composer, tag = self.composer, str(node.tag)
        roles = _roles(node)
        kind = kinds.NOTE if node in self.notes else _kind(node, roles)
        if tag in UNSEEN or "noteref" in roles or _is_note_sign(node):
            return False
        if kind in (kinds.PAGE_NUMBER, kinds.NOTE) and tag not in BLOCKS and tag not in ("a", "q"):
            composer.aside(kind, words_of(node))
            return False
        if node in self.hidden and composer.style.kind == kinds.BODY:
            if _level(tag):
                self._label(words_of(node))
            return False
        if tag in BLOCKS:
            _boundary(node, composer)
            _restyle(tag, kind, roles, composer)
            _mark_break(node, composer)
        if look := self.looks.get(node):
            _apply(look, tag, composer)
        return tag in BLOCKS or self._enter_inline(tag, node)

    def _enter_inline(self, tag: str, node: Element) -> bool:
        composer = self.composer
        if tag == "pre":
            composer.write_plain("".join(map(str, node.itertext())))
        elif tag == "q":
            composer.open_quotation(first_words(node))
        elif tag == "br":
            self._line_break(node)
        elif tag in ("td", "th"):
            composer.space()
        elif tag == "img":
            self._picture(node.get("alt", "").strip())
        return tag != "pre"

    def _line_break(self, node: Element) -> None:
        above = node.getprevious()
        follows_break = above is not None and above.tag == "br" and not (above.tail or "").strip()
        if follows_break and self.composer.is_between_blocks:
            self.composer.blank_lines()
        self.composer.line_break()

    def _picture(self, description: str) -> None:
        """A picture may be a drop capital, a heading or a row of asterisks."""
        if len(description) <= 2 and description[-1:].isupper():
            self.composer.write(description)
        elif self.composer.style.level or parse_heading(description):
            self._label(description)
        elif ORNAMENT_PICTURE.fullmatch(description):
            self.composer.upcoming["ruled"] = True

    def _label(self, words: str) -> None:
        if words and self.composer.is_between_blocks:
            self.composer.upcoming.setdefault("label", words)

    def _leave(self, node: Element) -> None:
        if node.tag == "q":
            self.composer.close_quotation()
        elif node.tag in BLOCKS:
            _boundary(node, self.composer)
        if node in self.looks and self.looks[node].page_after:
            self.composer.upcoming["new_page"] = True


def _hidden(root: Element, found: Mapping[Element, Look]) -> set[Element]:
    """The elements that nobody sees. A page that hides most of a long text shows it by a script, so none count."""
    hidden = {node for node, look in found.items() if look.hidden}
    if not hidden:
        return hidden
    hidden_length = 0
    walk = etree.iterwalk(root, ("start",))
    for _, node in walk:
        if node in hidden:
            hidden_length += len(words_of(node))
            walk.skip_subtree()
    is_story = hidden_length > max(SHORT_TEXT, len(words_of(root)) / 2)
    return set() if is_story else hidden


def _apply(look: Look, tag: str, composer: Composer) -> None:
    bold, italic = composer.font
    composer.font = Font(bold if look.bold is None else look.bold, italic if look.italic is None else look.italic)
    if look.page_before:
        composer.upcoming["new_page"] = True
    if tag in BLOCKS and look.centred not in (None, composer.style.centred):
        composer.style = replace(composer.style, centred=bool(look.centred))
    if tag == "p" and look.space_above:
        composer.blank_lines(look.space_above)


def _mark_break(node: Element, composer: Composer) -> None:
    """A rule, an element that is named as a break, or an empty paragraph."""
    is_empty_heading = _level(str(node.tag)) and not len(node) and not node.text  # Markdown's for a lone "#"
    if node.tag == "hr" or is_empty_heading or _BREAK_CLASS.search(node.get("class", "").lower()):
        composer.upcoming["ruled"] = True
    elif node.tag == "p" and not first_words(node) and all(child.tag in ("br", "span") for child in node):
        composer.blank_lines()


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
    named += [TAGS.get(str(node.tag)), kinds.CONTENTS if _is_line_of_links(node) else None]
    return next(filter(None, named), None)


def _is_line_of_links(node: Element) -> bool:
    """Whether a block holds nothing but links to other places, such as the last chapter and the next."""
    if node.tag not in ("p", "div", "center") or len(node) < 2:
        return False
    links = [child for child in node if child.tag == "a" and child.get("href")]
    if len(links) < 2 or any(child.tag in BLOCKS for child in node):
        return False
    unlinked = [node.text, *(child.tail for child in node), *(words_of(child) for child in node if child.tag != "a")]
    return not any(map(str.isalnum, "".join(filter(None, unlinked))))


def _level(tag: str) -> int:
    return int(tag[1]) if tag in ("h1", "h2", "h3", "h4", "h5", "h6") else 0


def _restyle(tag: str, kind: str | None, roles: list[str], composer: Composer) -> None:
    style = composer.style
    if unit := next((UNITS[role] for role in roles if role in UNITS), None):
        composer.upcoming["opens"], kind = unit, kinds.BODY
    level = _level(tag) or style.level
    if kind or level != style.level or tag == "blockquote":
        indented = style.indented or tag == "blockquote"
        composer.style = replace(style, kind=kind or style.kind, level=level, indented=indented)


def _is_note_sign(node: Element) -> bool:
    if node.tag != "a" or "#" not in node.get("href", "") or not (sign := words_of(node)):
        return False
    parent = node.getparent()
    raised = node.find("sup") is not None or (parent is not None and parent.tag == "sup")
    return len(sign) <= SHORT_NOTE_SIGN and (raised or bool(_NOTE_SIGN.fullmatch(sign)))
