"""Writing XML and HTML around a text without changing the text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Element(NamedTuple):
    """Tags to put around a span. Of elements with the same span, the one listed first is the outer."""

    start: int
    end: int
    opening: str
    closing: str


def legal(text: str) -> str:
    """The text with a space for each character that XML cannot hold, such as a form feed."""
    return _FORBIDDEN.sub(" ", text)


def escape(text: str) -> str:
    return _escaped(legal(text))


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def opening(name: str, /, **attributes: object) -> str:
    """A start tag without its null or empty attributes. `xml_id` stands for `xml:id`."""
    written = (
        f' {key.replace("_", ":")}="{escape(str(value)).replace(chr(34), "&quot;")}"'
        for key, value in attributes.items()
        if value not in (None, "")
    )
    return f"<{name}{''.join(written)}>"


def element(start: int, end: int, name: str, /, **attributes: object) -> Element:
    return Element(start, end, opening(name, **attributes), f"</{name}>")


def wrap(name: str, content: str = "", /, **attributes: object) -> str:
    """An element around content that is already markup."""
    tag = opening(name, **attributes)
    return f"{tag}{content}</{name}>" if content else f"{tag[:-1]}/>"


def lines(elements: Iterable[str]) -> str:
    """Elements as the content of another, one to a line."""
    return "\n".join(["", *elements, ""])


def xml_file(root: str) -> bytes:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n'.encode()


def marked_up(text: str, elements: Iterable[Element]) -> str:
    """The escaped text with the elements in it. One that would cross the end of another is cut short there."""
    pieces: list[str] = []
    stack: list[tuple[int, str]] = []
    text, at = legal(text), 0
    last = Element(len(text), len(text), "", "")
    for start, end, first_tag, last_tag in (*sorted(elements, key=lambda e: (e.start, -e.end)), last):
        while stack and stack[-1][0] <= start:
            stop, tag = stack.pop()
            pieces += (_escaped(text[at:stop]), tag)
            at = stop
        pieces += (_escaped(text[at:start]), first_tag)
        at = start
        stack.append((min(end, stack[-1][0]) if stack else end, last_tag))
    return "".join(pieces) + "".join(tag for _, tag in reversed(stack))
