"""The six files that BookNLP writes, so that scripts written for it read ours."""

import json
from collections.abc import Iterator

import polars as pl

from inquit.export.booknlp import spans
from inquit.export.booknlp.characters import characters
from inquit.export.booknlp.page import page
from inquit.export.booknlp.tokens import tokens
from inquit.export.formats import Options
from inquit.export.subject import Exportable, stem

RANGE = {"start_token": "first", "end_token": "last"}
TOKENS: dict[str, str | pl.Expr] = {
    "paragraph_ID": "paragraph",
    "sentence_ID": "sentence",
    "token_ID_within_sentence": pl.int_range(pl.len()).over("sentence"),
    "token_ID_within_document": pl.int_range(pl.len()),
    "word": "word",
    "lemma": "lemma",
    "byte_onset": "start",
    "byte_offset": "end",
    "POS_tag": "upos",
    "fine_POS_tag": "xpos",
    "dependency_relation": "dep",
    "syntactic_head_ID": "head",
    "event": pl.when("event").then(pl.lit("EVENT")).otherwise(pl.lit("O")),
}
ENTITIES = {"COREF": "id", **RANGE, "prop": "prop", "cat": "cat", "text": "text"}
SUPERSENSES = {**RANGE, "supersense_category": "label", "text": "text"}
QUOTES = {
    "quote_start": "first",
    "quote_end": "last",
    "mention_start": "mention_first",
    "mention_end": "mention_last",
    "mention_phrase": "phrase",
    "char_id": "id",
    "quote": "text",
}


def files(book: Exportable, options: Options) -> Iterator[tuple[str, bytes]]:
    tables, name = book.tables, stem(book)
    words, ids = tokens(tables), spans.character_ids(tables)
    entities = spans.entities(tables, words, ids)
    quotes = spans.quotes(tables, words, entities, ids)
    yield f"{name}.tokens", _tabbed(words.select(**TOKENS))
    yield f"{name}.entities", _tabbed(entities.select(**ENTITIES))
    yield f"{name}.quotes", _tabbed(quotes.select(**QUOTES))
    yield f"{name}.supersense", _tabbed(spans.supersenses(words).select(**SUPERSENSES))
    yield f"{name}.book", json.dumps({"characters": characters(tables, words, entities, ids)}).encode()
    yield f"{name}.book.html", page(book.title, tables.text, words, entities, quotes, ids).encode()


def _tabbed(frame: pl.DataFrame) -> bytes:
    return frame.write_csv(separator="\t", quote_style="never", null_value="None").encode()
