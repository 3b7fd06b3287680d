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

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
SAMPLE_LENGTH = 20_000  # characters that are searched for signs of a binary file

_LINE_END = re.compile(r"\r\r?\n|\r")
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
    """The text of some bytes, which are called `name` in messages."""
    from charset_normalizer import from_bytes

    # The first encoding that fits every byte is wanted. On a larger sample, the library also judges how tidy the
    # result looks, and takes UTF-8 with many soft hyphens or emoji for cp1252. What a file declares is often wrong.
    match = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    text = str(match or "")
    if _is_binary(text):
        raise InputError(f"{name} is binary, not text.", "Open it in the program that made it, and save it as UTF-8.")
    return _LINE_END.sub("\n", text.lstrip("\ufeff"))


def _is_binary(text: str) -> bool:
    sample = text[:SAMPLE_LENGTH]
    return len(_CONTROL.findall(sample)) > len(sample) / 100 + 1


def tidy(text: str) -> str:
    """With accents composed, ligatures spelt out and invisible characters removed, so that a name has one spelling."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    return _UNTIDY.sub(lambda found: _TIDY.get(found.group(), ""), text)


def readable(file_name: str) -> str:
    """A file's name as text that can be stored, whatever the locale made of its bytes."""
    return os.fsencode(file_name).decode(errors="replace")
