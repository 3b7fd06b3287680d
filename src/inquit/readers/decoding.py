"""Bytes to text."""

import math
import os
import re
import stat
import unicodedata
from pathlib import Path

from inquit.core.types import Location
from inquit.errors import InputError
from inquit.readers.limits import MAX_TEXT_BYTES, check_bytes

# Quotation marks, dashes and small accented letters.
_MAC_SIGNS = re.compile(rb"[\xd0-\xd5]|[\x87-\x91](?<=[a-z].)")
_WINDOWS_SIGNS = re.compile(rb"[\x92-\x94\x96\x97\xe0-\xfc]|\x91(?<![a-z].)")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_TIDY = {sign: unicodedata.normalize("NFKC", sign) for sign in "ﬀﬁﬂﬃﬄﬅﬆſ"} | {"\u2028": "\n", "\u2029": "\n\n"}
_TIDY |= {chr(code): bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}  # once read as Latin-1
_UNTIDY = re.compile(rf"[{''.join(_TIDY)}\x00-\x08\x0e-\x1f\xad\u200b\u2060\ufeff\ufffe\uffff]")


def check_file(path: Path, limit: int = MAX_TEXT_BYTES) -> None:
    """Refuse what is not a readable file with something in it, and not too much."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"{path} is {'a folder' if path.is_dir() else 'not a file'}.", "Name a saved file.")
        with path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.", "Check the spelling and the folder.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be opened ({error.strerror}).", "Close it in other programs, and check its permissions."
        ) from None
    if size == 0:
        raise InputError(f"{path.name} is empty.", "Save or download it again.")
    check_bytes(size, limit, path.name)


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    check_file(path, limit)
    return path.read_bytes()


def read_text(path: Location) -> str:
    """The text of a file in any usual encoding, with `\\n` for its line ends and no byte order mark."""
    return decode(read_bytes(Path(path)), Path(path).name)


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    encodings = _plausible(data)
    if encodings == ["utf_8"]:
        data = data.decode("utf-8", "replace").encode()
    match = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False).best()
    text = "" if match is None else str(match)
    sample = text[:20_000]
    if match is None or len(_CONTROL.findall(sample)) > len(sample) / 100 + 1:
        raise InputError(f"{name} is binary, not text.", "Open it in the program that made it, and save it as UTF-8.")
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _plausible(data: bytes) -> list[str]:
    """The encodings to choose from. Left to itself, the library takes about one Windows text in twelve, and the odd
    UTF-8 one, for Mac Roman, which destroys the quotation marks."""
    if data[:1000].count(0) > len(data[:1000]) / 10:
        return ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
    valid = data.decode("utf-8", "ignore")
    size = len(valid.encode())
    if size - len(valid) >= len(data) - size:
        return ["utf_8"]
    sample = data[:2_000_000]
    return ["mac_roman" if len(_MAC_SIGNS.findall(sample)) > len(_WINDOWS_SIGNS.findall(sample)) else _windows(data)]


def _windows(data: bytes) -> str:
    """Five bytes mean nothing in cp1252. With those, `tidy` recovers its punctuation from Latin-1."""
    return "latin_1" if re.search(rb"[\x81\x8d\x8f\x90\x9d]", data) else "cp1252"


def tidy(text: str) -> str:
    """With accents composed, ligatures spelt out and invisible characters removed, so that a name has one spelling."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    return _UNTIDY.sub(lambda found: _TIDY.get(found.group(), ""), text)


def readable(file_name: str) -> str:
    """A file's name as text that can be stored, whatever the locale made of its bytes."""
    return os.fsencode(file_name).decode(errors="replace")
