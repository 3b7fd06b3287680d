"""Damage that an earlier program has done to a text: garbled punctuation, and HTML's entities left in."""

import re
from html import unescape

RARE = 5000  # characters; a fault that is met less often than this is a slip, and is left as it is

_GARBLED = re.compile(r"â[€\x80]|‚Ä")
_MAC_MARKS = re.compile(r"Ò[A-Z]|[.,!?][ÓÕ]|[a-z]Õ[st]\b")  # the quotation marks of an old Mac, as Windows shows them
_UNREADABLE = re.compile(rf"{_GARBLED.pattern}|\ufffd")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{2,6}|#[xX][0-9a-fA-F]{2,5}|[a-zA-Z]{2,8});")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]{2,}")
_UPPER_BYTES = bytes(range(128, 256))
_ALSO_WESTERN = "\ufffd" + _UPPER_BYTES.decode("mac_roman") + _UPPER_BYTES.decode("cp1252", "ignore")
_FROM_MAC = {
    ord(shown): meant
    for encoding in ("latin_1", "cp1252")
    for shown, meant in zip(_UPPER_BYTES.decode(encoding, "replace"), _UPPER_BYTES.decode("mac_roman"), strict=True)
}


def repaired(text: str) -> str:
    """The text of a book, mended if it is damaged throughout."""
    if _is_common(_GARBLED, text):
        text = ungarbled(text)
    elif _is_common(_MAC_MARKS, text):
        text = text.translate(_FROM_MAC)
    return text


def without_entities(text: str) -> str:
    """A plain text with `"` for `&quot;`, and so on, if it was taken from a web page without that being done."""
    if not _is_common(_ENTITY, text):
        return text
    return _ENTITY.sub(lambda entity: unescape(f"&{entity[1]};"), text)


def is_garbled(text: str) -> bool:
    return _is_common(_UNREADABLE, text)


def _is_common(fault: re.Pattern[str], text: str) -> bool:
    return len(fault.findall(text)) > len(text) / RARE + 1


def ungarbled(text: str) -> str:
    """With `’` for `â€™`, and so on."""
    return _BEYOND_ASCII.sub(lambda run: _redecoded(run[0]), text)


def _redecoded(run: str) -> str:
    """Undo the reading of UTF-8 as Mac Roman, Windows-1252 or Latin-1, however many times it was done."""
    for encoding in ("mac_roman", "cp1252", "latin_1"):
        try:
            undone = run.encode(encoding).decode()
        except UnicodeError:
            continue
        if all(map(_is_western, undone)):
            return _redecoded(undone) if len(undone) > 1 else undone
    return run


def _is_western(character: str) -> bool:
    """Right text can decode by chance, as `”—` does from Mac Roman, but then gives letters of another script."""
    code = ord(character)
    return code < 0x100 or 0x2000 <= code < 0x2700 or character in _ALSO_WESTERN
