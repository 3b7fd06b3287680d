"""Who signs each quoted letter, and whom its salutation addresses."""

import re
from collections.abc import Iterator

import polars as pl

from inquit.core.tables import Tables
from inquit.english.letters import BEFORE_SIGNATURE, INITIALS, addressee_of, greets, is_signature, signature_of
from inquit.pipeline.bearers import Bearers
from inquit.pipeline.speakers.profiles import person_numbers

OPENING_PARTS, CLOSING_PARTS = 3, 4  # an address and a date may stand before the salutation, and postscripts follow
MOST_BEARERS = 2  # initials that fit more people than this say nothing
LOOK_BACK = 120  # characters
_NO_MORE_WORDS = re.compile(r"[\W_]*\Z")
_FOUND = {"turn": pl.Int32, "person": pl.Int32}


def signers(tables: Tables, parts: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """The `turn` and `person` of each signature. `parts` and `names` are those items of a script."""
    signed = []
    for turn, words in _last_words(tables.text, parts.filter("letter")):
        initials = INITIALS.search(words[-LOOK_BACK:])
        signature = words if is_signature(words) else signature_of(words) or (initials[0] if initials else "")
        signed.append((turn, tables.derived(_bearers).of(signature)))
    closing = _closing_names(tables.text, parts, names).select(list(_FOUND)).cast(pl.Schema(_FOUND))
    return pl.concat([_people(tables, signed), closing]).unique(maintain_order=True)


def saluted(tables: Tables, parts: pl.DataFrame) -> pl.DataFrame:
    """The `turn` and `person` of each salutation."""
    openings = parts.filter("letter").group_by("turn", maintain_order=True).head(OPENING_PARTS)
    greeted = []
    for turn, start, end in openings.select("turn", "start", "end").iter_rows():
        words = tables.text[start : min(end, start + LOOK_BACK)]
        if greets(words):
            greeted.append((turn, tables.derived(_bearers).ending(addressee_of(words))))
    return _people(tables, greeted).unique(maintain_order=True)


def _bearers(tables: Tables) -> Bearers:
    return Bearers(tables["characters"])


def _people(tables: Tables, named: list[tuple[int, list[str]]]) -> pl.DataFrame:
    numbers = person_numbers(tables)
    rows = [(turn, numbers[name]) for turn, names in named if len(names) <= MOST_BEARERS for name in names]
    return pl.DataFrame(rows, _FOUND, orient="row")


def _last_words(text: str, parts: pl.DataFrame) -> Iterator[tuple[int, str]]:
    """The closing parts of each letter. A line before its first paragraph of prose names the addressee instead."""
    in_prose = pl.col("end") - pl.col("start") > LOOK_BACK
    body = parts.filter(in_prose.cum_max().over("turn") | pl.col("turn").is_last_distinct())
    endings = body.group_by("turn", maintain_order=True).tail(CLOSING_PARTS)
    for turn, start, end in endings.select("turn", "start", "end").iter_rows():
        yield turn, text[start:end]


def _closing_names(text: str, parts: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """The names that the cast has found at the very end of a letter, after a line break or a leave-taking."""
    endings = parts.filter("letter").group_by("turn").agg(closes=pl.col("end").max())
    last = names.join(endings, on="turn", maintain_order="left")
    signs = []
    for start, end, closes in last.select("start", "end", "closes").iter_rows():
        is_last = _NO_MORE_WORDS.match(text, end, closes)
        signs.append(bool(is_last and BEFORE_SIGNATURE.search(text, max(start - LOOK_BACK, 0), start)))
    return last.filter(pl.Series(signs, dtype=pl.Boolean))
