"""Saying what analysing a book again has changed."""

import polars as pl

from inquit.book import Book
from inquit.core.wording import counted, first_few

SPAN = ["start", "end"]


def what_changed(before: Book, after: Book) -> list[str]:
    """A sentence for each kind of change. Both books should have the same corrections."""
    lines = [*_quotations(before, after), *_cast(before, after), *_others(before, after)]
    return lines or ["No speaker, addressee or character has changed."]


def _quotations(before: Book, after: Book) -> list[str]:
    old, new = (book.tables["quotations"].select(*SPAN, "speaker", "addressees") for book in (before, after))
    both = old.join(new, on=SPAN, suffix="_now")
    moved = both.filter(pl.col("speaker").ne_missing(pl.col("speaker_now")))
    readdressed = both.filter(pl.col("addressees").list.sort().ne_missing(pl.col("addressees_now").list.sort()))
    lines = []
    if moved.height:
        lines.append(f"Another speaker for {counted(moved.height, 'quotation')} of {new.height:,}: {_moves(moved)}.")
    if readdressed.height:
        lines.append(f"Other addressees for {counted(readdressed.height, 'quotation')}.")
    if new.height > both.height:
        lines.append(f"{counted(new.height - both.height, 'quotation')} newly found.")
    if old.height > both.height:
        lines.append(f"{counted(old.height - both.height, 'quotation')} no longer found.")
    return lines


def _moves(moved: pl.DataFrame) -> str:
    """`3 from Giles to Hester`, the commonest first."""
    named = moved.select(pl.col("speaker", "speaker_now").fill_null("unknown"))
    counts = (
        named.group_by("speaker", "speaker_now").len().sort(-pl.col("len").cast(pl.Int64), "speaker", "speaker_now")
    )
    return first_few(f"{number:,} from {was} to {now}" for was, now, number in counts.iter_rows())


def _cast(before: Book, after: Book) -> list[str]:
    old, new = (book.characters["name"].to_list() for book in (before, after))
    changes = {"New in the cast": _not_in(new, old), "No longer in the cast": _not_in(old, new)}
    return [f"{what}: {first_few(names)}." for what, names in changes.items() if names]


def _not_in(names: list[str], others: list[str]) -> list[str]:
    known = set(others)
    return [name for name in names if name not in known]


def _others(before: Book, after: Book) -> list[str]:
    old, new = (book.tables["mentions"].select(*SPAN, "character") for book in (before, after))
    both = old.join(new, on=SPAN, suffix="_now")
    moved = both.filter(pl.col("character").ne_missing(pl.col("character_now")))
    lines = [f"Another character for {counted(moved.height, 'mention')}."] if moved.height else []
    return [*lines, *_not_in(after.misfits, before.misfits)]
