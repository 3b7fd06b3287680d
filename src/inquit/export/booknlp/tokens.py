"""The tokens as BookNLP has them: with the headings among them, with lemmas, and in spaCy's trees."""

import re

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.english.lemmas import with_lemmas
from inquit.errors import InquitError
from inquit.export.booknlp.dependencies import to_spacy

_HEADING_WORD = re.compile(r"\w+(?:['’]\w+)*|\S")


def tokens(tables: Tables) -> pl.DataFrame:
    """The `tokens` table with `word`, `lemma`, `paragraph` and `sentence`. Heads count the headings' words too."""
    if tables["tokens"].is_empty():
        raise InquitError("The book has no tokens.", "Run `inquit analyze` on it again.")
    body = to_spacy(tables["tokens"].with_columns(texts(tables.text, tables["tokens"]).alias("word")))
    headings = tables["structure"].filter(pl.col("kind") == "heading").select("start", "end")
    words = pl.concat(
        [body.with_columns(head=body["start"].gather(body["head"])), _heading_words(tables.text, headings)],
        how="diagonal_relaxed",
    ).sort("start")
    return words.with_columns(
        pl.col("word").str.replace_all(" ", "S").str.replace_all(r"[\n\r]", "N").str.replace_all("\t", "T"),
        head=words["start"].search_sorted(words["head"]).cast(pl.Int32),
        paragraph=_numbered(words, tables["paragraphs"], headings),
        sentence=_numbered(words, tables["sentences"], headings),
    ).pipe(with_lemmas)


def _heading_words(text: str, headings: pl.DataFrame) -> pl.DataFrame:
    """The tagger does not read headings, but scripts look for chapters among the tokens."""
    rows = [
        (*word.span(), word[0], first.start(), "ROOT" if word is first else "dep")
        for start, end in headings.iter_rows()
        for words in [list(_HEADING_WORD.finditer(text, start, end))]
        for first in words[:1]
        for word in words
    ]
    schema = {"start": pl.Int32, "end": pl.Int32, "word": pl.String, "head": pl.Int32, "dep": pl.String}
    untagged = {"upos": "X", "xpos": "XX", "entity": "O", "sense": "O", "event": False}
    return pl.DataFrame(rows, schema, orient="row").with_columns(**{key: pl.lit(v) for key, v in untagged.items()})


def _numbered(words: pl.DataFrame, *spans: pl.DataFrame) -> pl.Series:
    starts = np.sort(np.concatenate([frame["start"] for frame in spans]))
    return pl.Series(np.searchsorted(starts, words["start"], "right")).rle_id()
