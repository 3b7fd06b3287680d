"""Bytes to text."""

import re
from pathlib import Path

from inquit.errors import InputError
from inquit.readers.limits import MAX_TEXT_BYTES, check_bytes

# A wrong guess destroys the quotation marks, so the choice is among the encodings that English text is saved in.
ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "mac_roman"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def check_file(path: Path, limit: int = MAX_TEXT_BYTES) -> None:
    """Refuse what is not a readable file with something in it."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder.", "Name a file in it.")
        size = path.stat().st_size
        path.open("rb").close()
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.", "Check the spelling and the folder.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be opened ({error.strerror}).", "Close it in other programs, and check its permissions."
        ) from None
    if size == 0:
        raise InputError(f"{path.name} is empty.", "Save or download it again.")
    check_bytes(size, limit, path.name)


def read_text(path: Path | str) -> str:
    """The text of a file in any usual encoding, with `\\n` for its line ends and no byte order mark."""
    path = Path(path)
    check_file(path)
    return decode(path.read_bytes(), path.name)


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    text = "" if match is None else str(match)
    sample = text[:20_000]
    if match is None or len(_CONTROL.findall(sample)) > len(sample) / 100:
        raise InputError(f"{name} is binary, not text.", "Open it in the program that made it, and save it as UTF-8.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
