"""Scoring the relation of a person to a place on the excerpts of Soni et al. (2023)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from inquit.errors import InputError
from inquit.measures.space.metrics import macro_f1, wilson
from inquit.pipeline.places.linear import RELATIONS_FILE, shipped
from inquit.pipeline.places.relations import OUTCOMES, pair_features
from inquit.pipeline.places.words import phrase_heads, rows_of, word_table
from inquit.pipeline.stage import Context
from inquit.pipeline.tagging import tables_for_text, tag
from inquit.readers.sheets import read_sheet
from inquit.runtime import engine, tagger

LABELS_SUFFIX = ".labels.tsv"
RELATIONS = {"IN": "in", "NEAR": "near", "TO": "to", "FROM": "from", "THRU": "through", "NO REL": "none"}
MARKS = ("<char>", "</char>", "<place>", "</place>")
MARK = re.compile(f"({'|'.join(MARKS)})")
JOINS_LAST = re.compile(r"[.,;:!?)\]”-]+|n['’]t|['’](?:s|d|ll|m|re|ve)?|—", re.IGNORECASE)
JOINS_NEXT = re.compile(r"[(\[“‘—]|-+")


@dataclass(frozen=True)
class Excerpt:
    """A text, the spans of the person and of the place in it, and the annotators' relation."""

    text: str
    spans: pl.DataFrame
    relation: str


def find_splits(folder: Path, split: str | None = None) -> list[str]:
    """Each X for which the folder has `X.tsv` and `X.labels.tsv`, or the one that is asked for."""
    named = (path.name.removesuffix(LABELS_SUFFIX) for path in folder.glob(f"*{LABELS_SUFFIX}"))
    found = sorted(name for name in named if (folder / f"{name}.tsv").is_file())
    if not found:
        remedy = "Give a folder with a pair of files such as dev.tsv and dev.labels.tsv."
        raise InputError(f"{folder} has no excerpts with labels.", remedy)
    if split is not None and split not in found:
        raise InputError(f"{folder} has no {split}.tsv with a {split}{LABELS_SUFFIX}.", f"It has: {', '.join(found)}.")
    return found if split is None else [split]


def read_excerpts(folder: Path, split: str) -> list[Excerpt]:
    """The pairs that the annotators found valid, and gave a relation."""
    contexts = {"context": ("context_50", "context_100", "context_10")}
    texts = dict(read_sheet(folder / f"{split}.tsv", {"id": ()} | contexts).frame["id", "context"].iter_rows())
    labels_file = folder / f"{split}{LABELS_SUFFIX}"
    labels = read_sheet(labels_file, {"id": (), "valid_relation": (), "spatial_relation": ()}).frame
    answers = labels.select("id", pl.col("valid_relation", "spatial_relation").str.strip_chars().str.to_uppercase())
    excerpts = []
    for key, _, relation in answers.filter(valid_relation="VALID").drop_nulls().iter_rows():
        if relation not in RELATIONS:
            raise InputError(
                f"{labels_file.name} gives {key} the relation {relation!r}.", f"Use {', '.join(RELATIONS)}."
            )
        if not all(mark in (texts.get(key) or "") for mark in MARKS):
            raise InputError(f"{split}.tsv has no marked context for {key}.", f"Each needs {', '.join(MARKS)}.")
        excerpts.append(Excerpt(*_as_prose(texts[key]), RELATIONS[relation]))
    if not excerpts:
        raise InputError(f"{labels_file.name} has no valid pair.", "Only rows marked VALID are scored.")
    return excerpts


def _as_prose(context: str) -> tuple[str, pl.DataFrame]:
    """A context of spaced tokens as a book would print it, and the spans that it marks."""
    text, edges, is_joined = "", {}, True
    for token in _with_curled_marks(MARK.sub(r" \1 ", context).split()):
        if token in MARKS:
            edges[token] = len(text)
            continue
        text += token if is_joined or JOINS_LAST.fullmatch(token) else f" {token}"
        is_joined = bool(JOINS_NEXT.fullmatch(token))
    spans = {"start": [edges["<char>"], edges["<place>"]], "end": [edges["</char>"], edges["</place>"]]}
    return text, pl.DataFrame(spans)


def _with_curled_marks(tokens: list[str]) -> list[str]:
    """Straight quotation marks open and close in turn. One that follows a comma, or meets a small letter, closes."""
    marks = [at for at, token in enumerate(tokens) if token == '"']
    closing = {at for at in marks if tokens[at - 1] in ",!?" or "".join(tokens[at + 1 : at + 2]).islower()}
    opens, closes = sorted((marks[::2], marks[1::2]), key=lambda turn: len(closing.intersection(turn)))
    curled = dict.fromkeys(opens, "“") | dict.fromkeys(closes, "”")
    return [curled.get(at, token) for at, token in enumerate(tokens)]


def features(excerpts: Sequence[Excerpt], context: Context) -> pl.DataFrame:
    """A row for each excerpt, which is tagged alone."""

    def read(excerpt: Excerpt) -> pl.DataFrame:
        tables = tables_for_text(excerpt.text, [(0, len(excerpt.text))])
        words = word_table(tables.replace(**tag(tables, Context(device=context.device))))
        heads = phrase_heads(words, *rows_of(words, excerpt.spans))
        return pair_features(words, heads[:1], heads[1:])

    rows = []
    for row in engine.in_parallel(read, excerpts, engine.workers(tagger.load(context.device), context.threads)):
        rows.append(row)
        context.progress(len(rows) / len(excerpts))
    return pl.concat(rows)


def scores(split: str, excerpts: Sequence[Excerpt], context: Context) -> dict[str, str | float]:
    """Percentages: the accuracy with its 95% interval, macro F1, and the accuracy of always answering "in"."""
    true = np.array([OUTCOMES.index(excerpt.relation) for excerpt in excerpts])
    predicted = shipped(RELATIONS_FILE)["relation"].scores(features(excerpts, context)).argmax(axis=1)
    shares = dict(zip(("accuracy", "low", "high"), wilson(true == predicted), strict=True))
    shares |= {"macro_f1": macro_f1(true, predicted), "always_in": float(np.mean(true == OUTCOMES.index("in")))}
    return {"split": split, "pairs": len(excerpts), **{name: 100 * share for name, share in shares.items()}}
