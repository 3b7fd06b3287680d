"""How much input is read. Each limit lies well above real use, and is checked before the work that it guards."""

from inquit.errors import InputError

MEGABYTE = 1_000_000
MAX_WORDS = 5_000_000
MAX_CHARACTERS = 8 * MAX_WORDS
MAX_FILE_BYTES = 500 * MEGABYTE
MAX_TEXT_BYTES = 200 * MEGABYTE  # one file of text or markup, or all that is unzipped from an archive
MAX_NESTING = 2048  # the XML library enforces this one
MAX_PAGES = 20_000
MAX_COLUMNS = 1000  # of a table, not counting empty ones


def check_bytes(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(
            f"{what} is {size / MEGABYTE:,.0f} MB, and the limit is {limit // MEGABYTE} MB.",
            "Split it into smaller files.",
        )


def check_length(text: str, name: str) -> None:
    if len(text) > MAX_CHARACTERS or (len(text) > 2 * MAX_WORDS and _words(text) > MAX_WORDS):
        raise InputError(
            f"{name} is longer than the limit of {MAX_WORDS:,} words or {MAX_CHARACTERS:,} characters.",
            "Split it into one file a book.",
        )


def _words(text: str) -> int:
    return sum(len(text[at : at + MEGABYTE].split()) for at in range(0, len(text), MEGABYTE))
