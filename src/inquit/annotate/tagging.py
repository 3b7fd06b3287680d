"""The tagging stage: words with their syntax, entities and senses, and a vector for each sentence."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.annotate.quoted import find_quoted
from inquit.annotate.sentences import find_sentences
from inquit.annotate.stage import Context, Stage
from inquit.core.schemas import ENCODING_WIDTH, SPAN, make
from inquit.core.tables import Tables
from inquit.runtime import bundle, engine, syntax, tagger
from inquit.runtime.pieces import Pieces, split, stretches
from inquit.runtime.plain import plain
from inquit.runtime.words import negations, words


def tag(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    network = tagger.load(context.device)
    body = tables["sentences"]
    tokens, encodings, rows = [make("tokens")], [make("encodings")], 0

    def reached(offset: int) -> None:
        context.progress((offset - body["start"][0]) / (body["end"][-1] - body["start"][0]))

    for stretch in stretches(body, tables["chapters"]):
        found, vectors = _tag_stretch(tables, stretch, network, engine.workers(network, context.threads), reached)
        tokens.append(found.with_columns(pl.col("head") + rows))
        encodings.append(vectors)
        rows += len(found)
    return {"tokens": pl.concat(tokens), "encodings": pl.concat(encodings)}


def loose(text: str, paragraphs: Sequence[tuple[int, int]]) -> Tables:
    """A text that is no book, with the tables that tagging needs."""
    chapter = {"chapter": 1, "kind": "chapter", "start": 0, "end": len(text)}
    tables = Tables(
        text, {"paragraphs": pl.DataFrame(paragraphs, SPAN, orient="row"), "chapters": make("chapters", [chapter])}
    )
    return tables.replace(**find_quoted(tables, Context()), **find_sentences(tables, Context()))


def encode_passages(passages: Sequence[str], context: Context | None = None) -> list[pl.DataFrame]:
    """For each passage, the `encodings` that its sentences would have as a book of one paragraph."""
    context = context or Context()

    def encode(passage: str) -> pl.DataFrame:
        start, end = len(passage) - len(passage.lstrip()), len(passage.rstrip())
        return tag(loose(passage, [(start, end)] * (start < end)), Context(device=context.device))["encodings"]

    encoded = []
    for frame in engine.in_parallel(encode, passages, engine.workers(tagger.load(context.device), context.threads)):
        encoded.append(frame)
        context.progress(len(encoded) / len(passages))
    return encoded


def _tag_stretch(
    tables: Tables, sentences: pl.DataFrame, network: Any, threads: int, reached: Callable[[int], None]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    text = plain(tables.text, sentences, tables["quoted"])
    pieces = split(text, tables["paragraphs"], tables["quoted"])
    starts, ends = words(text, sentences["start"].to_numpy())
    negation = negations(text, starts)
    run_starts = pieces.at[np.searchsorted(pieces.at, starts[~negation], "right") - 1]
    first = np.searchsorted(pieces.at, run_starts)
    sentence = np.searchsorted(sentences["start"].to_numpy(), pieces.offset, "right") - 1
    labels, heads, states = _run(network, pieces, sentence, first, len(sentences), threads, reached)
    parse = syntax.with_titled_names(syntax.Parse(labels, heads), sentence[first])
    parse = syntax.with_negations(syntax.without_cycles(parse), negation)
    names = bundle.labels()
    columns = {name: pl.Series(names[name]).gather(parse.labels[:, at]) for at, name in enumerate(tagger.COLUMNS)}
    spans = {"start": text.origin[starts], "end": text.origin[ends - 1] + 1, "head": parse.heads}
    tokens = pl.DataFrame(spans | columns).with_columns(pl.col("event") == "EVENT")
    return make("tokens", tokens), _encodings(sentences, states, np.bincount(sentence, minlength=len(sentences)))


def _run(
    network: Any,
    pieces: Pieces,
    sentence: NDArray[np.int64],
    first: NDArray[np.int64],
    sentence_count: int,
    threads: int,
    reached: Callable[[int], None],
) -> tuple[NDArray[np.uint8], NDArray[np.int64], NDArray[np.float32]]:
    """Each word's labels and head, and the sum of each sentence's states."""
    cuts = tagger.pack(sentence, pieces.shapes % 6 >= 4, first)
    bounds = list(zip(pairwise(cuts), pairwise(np.searchsorted(first, cuts).tolist()), strict=True))
    blocks = [
        tagger.Block(pieces.ids[a:b], pieces.shapes[a:b], sentence[a:b] - sentence[a], first[low:high] - a)
        for (a, b), (low, high) in bounds
    ]
    labels, heads = np.zeros((len(first), len(tagger.COLUMNS)), np.uint8), np.zeros(len(first), np.int64)
    states = np.zeros((sentence_count, ENCODING_WIDTH), np.float32)
    results = engine.in_parallel(partial(tagger.tag_block, network), blocks, threads)
    for ((a, b), (low, high)), tagged in zip(bounds, results, strict=True):
        labels[low:high], heads[low:high] = tagged.labels, tagged.heads.astype(np.int64) + low
        states[sentence[a] : sentence[b - 1] + 1] += tagged.states
        reached(int(pieces.offset[b - 1]))
    return labels, heads, states


def _encodings(sentences: pl.DataFrame, states: NDArray[np.float32], counts: NDArray[np.int64]) -> pl.DataFrame:
    means = states / np.maximum(counts, 1)[:, None]
    scale = np.abs(means).max(axis=1) / 127
    vector = np.rint(means / np.maximum(scale, 1e-9)[:, None]).astype(np.int8)
    return make("encodings", sentences.with_columns(pieces=counts, scale=scale, vector=pl.Series(vector)))


STAGE = Stage(
    name="tagging",
    label="Reading the words",
    version=2,
    needs=("chapters", "paragraphs", "sentences", "quoted"),
    makes=("tokens", "encodings"),
    run=tag,
    models=tagger.FILES,
    cost=70.0,
)
