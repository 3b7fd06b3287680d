"""Parsing XML and HTML, without ever loading an entity or a DTD."""

import re
from collections import Counter
from html import escape, unescape
from html.entities import html5

from lxml import etree

from inquit.errors import InputError
from inquit.readers.limits import MAX_NESTING, MAX_TEXT_BYTES, check_bytes

Element = etree._Element

_SELF_CLOSED = re.compile(r"<((?!br\b)[A-Za-z][\w:]*+)([^<>]*+)(?<=/)>", re.IGNORECASE)
_NAMED_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)([\w.-]{1,32};)")
_DOCTYPE = re.compile(r"<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>", re.DOTALL)
_ENTITY_TEXT = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(["'])((?:(?!\2)[^<&]|&#\w+;){0,200})\2""")


def parse_xml(text: str, name: str) -> Element:
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(_without_dtd(text, name).lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        _check_depth(parser, name)
        raise InputError(
            f"{name} is not well-formed XML ({error.msg}).", "Mend it there, or get a fresh copy."
        ) from None


def _without_dtd(text: str, name: str) -> str:
    """The parser never sees a DOCTYPE or a named entity, so it has nothing to fetch or to expand.

    HTML's entities are understood, and so are those that the file defines as plain text. Others are left out.
    """
    entities = {}
    if doctype := _DOCTYPE.match(text, max(text.find("<!DOCTYPE"), 0)):
        entities = {f"{found[1]};": unescape(found[3]) for found in _ENTITY_TEXT.finditer(doctype.group())}
        text = text[: doctype.start()] + "\n" * doctype.group().count("\n") + text[doctype.end() :]
    used = Counter(_NAMED_ENTITY.findall(text))
    values = {key: escape(entities.get(key) or html5.get(key, "")) for key in used}
    check_bytes(sum(len(values[key]) * count for key, count in used.items()), MAX_TEXT_BYTES, f"{name}, expanded,")
    return _NAMED_ENTITY.sub(lambda found: values[found[1]], text).replace("<!DOCTYPE", "&lt;!DOCTYPE")


def parse_html(text: str, name: str) -> Element:
    """XHTML is read as HTML too, since much of it is not well-formed."""
    text = _SELF_CLOSED.sub(lambda found: f"<{found[1]}{found[2][:-1]}></{found[1]}>", text)
    text = re.sub(r"(?i)</(?:body|html)\s*>", "", text)  # The parser would drop whatever follows these.
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode() or b" ", parser)
    _check_depth(parser, name)
    return etree.Element("html") if root is None else root


def _check_depth(parser: etree.XMLParser | etree.HTMLParser, name: str) -> None:
    if any("depth" in entry.message.lower() for entry in parser.error_log):
        raise InputError(
            f"{name} has elements nested deeper than the limit of {MAX_NESTING:,}.", "Save it as plain text."
        )


def local_name(node: Element) -> str:
    return str(node.tag).rpartition("}")[2]


def words_of(node: Element | None) -> str:
    return "" if node is None else " ".join("".join(map(str, node.itertext())).split())


def first_words(node: Element) -> str:
    """The first piece of text in an element, found without reading the rest."""
    return next((str(words) for words in node.itertext() if words.strip()), "")
