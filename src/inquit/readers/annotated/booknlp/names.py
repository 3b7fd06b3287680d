"""Names from BookNLP's spans, which take in what its tokeniser could not part from them: `Mr. Vane.--It`."""

import re
from collections import Counter

import polars as pl

from inquit.core.spans import texts
from inquit.core.types import Span
from inquit.english.names import BEFORE_A_NAME, NOT_PEOPLE, PARTICLES, TITLES

MINOR_SHARE = 0.25  # of a name's uses; a cluster that has fewer is a stray part of the one that has most

_BREAK = re.compile(r"--|—|[;:!?“”\"()]|\n\s*\n")
_WORD = re.compile(r"[^\W\d_](?:[^\W_]|-(?=\w)|['’](?!s\b)(?=\w))*\.?")


def with_clean_names(text: str, entities: pl.DataFrame) -> pl.DataFrame:
    """The people among `entities`, with each name cut down to itself, and without the names that are nobody's.

    `damaged` says that the span ran over punctuation.
    """
    is_name = pl.col("prop") == "PROP"
    names = entities.filter(is_name)
    whole = [_name_in(text, *span) for span in names["start", "end"].iter_rows() if not _BREAK.search(text, *span)]
    known = Counter(text[slice(*span)] for span in whole if span)
    spans = [_best_name(text, start, end, known) for start, end in names["start", "end"].iter_rows()]
    damaged = [bool(_BREAK.search(text, *span)) for span in names["start", "end"].iter_rows()]
    cleaned = pl.DataFrame([span or (None, None) for span in spans], {"start": pl.Int32, "end": pl.Int32}, orient="row")
    names = names.with_columns(*cleaned, damaged=pl.Series(damaged, dtype=pl.Boolean)).drop_nulls("start")
    found = pl.concat([names, entities.filter(~is_name)], how="diagonal").sort("start", maintain_order=True)
    found = found.with_columns(texts(text, found).str.replace_all(r"[\s_]+", " "))
    is_person = pl.col("cat") == "PER"
    mostly_a_person = is_person.mean().over("prop", "text") >= 0.5
    is_word = pl.col("text").is_in(_common_words(text, set(found.filter(is_name)["text"])))
    return found.filter(is_person, ~is_name | (mostly_a_person & ~is_word))


def _best_name(text: str, start: int, end: int, known: Counter[str]) -> Span | None:
    """Of the names between the breaks in a span, the one that the book uses most."""
    edges = [start, *(edge for found in _BREAK.finditer(text, start, end) for edge in found.span()), end]
    names = [name for piece in zip(edges[::2], edges[1::2], strict=True) if (name := _name_in(text, *piece))]
    if len(edges) > 2:
        names = [name for name in names if known[text[slice(*name)]] or " " in text[slice(*name)]]
    return max(names, key=lambda name: known[text[slice(*name)]], default=None)


def _name_in(text: str, start: int, end: int) -> Span | None:
    """The last run of words with capitals, without "Poor" or "A" before it. A title alone is no name."""
    run: list[re.Match[str]] = []
    for word in reversed(list(_WORD.finditer(text, start, end))):
        belongs = word[0][0].isupper() or (bool(run) and word[0] in PARTICLES)
        if belongs and _bare(word) not in BEFORE_A_NAME:
            run.insert(0, word)
        elif run:
            is_family = _bare(word) == "the" and run[-1][0].rstrip(".").endswith("s")
            run = [word] * is_family + run
            break
    if all(_bare(word) in TITLES for word in run):
        return None
    ends_sentence = run[-1][0].endswith(".") and len(run[-1][0]) > 2
    return run[0].start(), run[-1].end() - ends_sentence


def _bare(word: re.Match[str]) -> str:
    return word[0].lower().rstrip(".")


def _common_words(text: str, names: set[str]) -> list[str]:
    """The names of one word that are no person's, or that the book more often writes with no capital."""
    counts = Counter(re.findall(r"[^\W\d_]+", text))
    return [name for name in names if counts[name.lower()] > counts[name] or name.lower() in NOT_PEOPLE]


def stray_clusters(people: pl.DataFrame) -> dict[int, int]:
    """For each cluster that only repeats the name of a larger one, the id of that one."""
    names = (
        people.filter(prop="PROP").group_by("id", "text", maintain_order=True).agg(pl.len(), pl.col("damaged").all())
    )
    names = names.sort("len", descending=True, maintain_order=True)
    names = names.with_columns(owner=pl.col("id").first().over("text"), most=pl.col("len").max().over("text"))
    names = names.with_columns(has_no_other=(pl.col("owner").n_unique() == 1).over("id"))
    chief = names.unique("id", keep="first").filter(pl.col("id") != pl.col("owner"))
    strays = chief.filter(pl.col("damaged") | pl.col("has_no_other") | (pl.col("len") < MINOR_SHARE * pl.col("most")))
    owners = dict(strays["id", "owner"].iter_rows())
    return {stray: owner for stray, owner in owners.items() if owner not in owners}
