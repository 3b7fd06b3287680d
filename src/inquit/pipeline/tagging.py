"""The tagging stage: words with their syntax, entities and senses, and a vector for each sentence."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise, tee

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.schemas import ENCODING_WIDTH, SPAN, make
from inquit.core.tables import Tables
from inquit.pipeline.quoted import find_quoted
from inquit.pipeline.sentences import find_sentences
from inquit.pipeline.stage import Context, Stage
from inquit.pipeline.tales import find_tales
from inquit.runtime import bundle, engine, syntax, tagger
from inquit.runtime.pieces import split, stretches, tokenizer
from inquit.runtime.plain import plain
from inquit.runtime.shapes import opens_paragraph
from inquit.runtime.words import negations, words


def tag(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    """All the blocks go through one queue, so that no core waits while a stretch is cut up or put together."""
    tables = tables.replace(**find_tales(tables))  # the tagger reads a tale as narration
    network, body = tagger.load(context.device), tables["sentences"]
    ahead, behind = tee(_SentenceRun(tables, sentences) for sentences in stretches(body, tables["chapters"]))
    blocks = (block for stretch in ahead for block in stretch.blocks())
    results = engine.in_parallel(partial(tagger.tag_block, network), blocks, engine.workers(network, context.threads))
    tokens, encodings, rows = [make("tokens")], [make("encodings")], 0
    starts, ends = body["start"].to_numpy(), body["end"].to_numpy()

    def reached(offset: int) -> None:
        context.progress(float((offset - starts[0]) / (ends[-1] - starts[0])))

    with closing(results):
        for stretch in behind:
            found, vectors = stretch.tables(results, reached)
            tokens.append(found.with_columns(pl.col("head") + rows))
            encodings.append(vectors)
            rows += len(found)
    return {"tokens": pl.concat(tokens, rechunk=True), "encodings": pl.concat(encodings, rechunk=True)}


def load(device: str) -> None:
    """Load the network and its word pieces ahead of time."""
    tagger.load(device)
    tokenizer()


def tables_for_text(text: str, paragraphs: Sequence[tuple[int, int]]) -> Tables:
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
        paragraphs = [(start, end)] if start < end else []
        return tag(tables_for_text(passage, paragraphs), Context(device=context.device))["encodings"]

    encoded = []
    for frame in engine.in_parallel(encode, passages, engine.workers(tagger.load(context.device), context.threads)):
        encoded.append(frame)
        context.progress(len(encoded) / len(passages))
    return encoded


class _SentenceRun:
    """A run of sentences, cut into words, pieces and blocks."""

    def __init__(self, tables: Tables, sentences: pl.DataFrame) -> None:
        text = plain(tables.text, sentences, tables["quoted"], tables["tales"])
        self.sentences, self.pieces = sentences, split(text, tables["paragraphs"], tables["quoted"])
        starts, ends = words(text, sentences["start"].to_numpy())
        self.spans = {"start": text.origin[starts], "end": text.origin[ends - 1] + 1}
        self.negation, at = negations(text, starts), self.pieces.at
        self.is_i = ((ends - starts == 1) & (text.codes[starts] == ord("I")))[~self.negation]
        self.first = np.searchsorted(at, at[np.searchsorted(at, starts[~self.negation], "right") - 1])  # by word
        self.sentence = np.searchsorted(sentences["start"].to_numpy(), self.pieces.offset, "right") - 1  # by piece
        cuts = tagger.pack(self.sentence, opens_paragraph(self.pieces.shapes), self.first)
        self.bounds = list(zip(pairwise(cuts), pairwise(np.searchsorted(self.first, cuts).tolist()), strict=True))

    def blocks(self) -> Iterator[tagger.PieceBlock]:
        ids, shapes, sentence = self.pieces.ids, self.pieces.shapes, self.sentence
        for (a, b), (low, high) in self.bounds:
            yield tagger.PieceBlock(ids[a:b], shapes[a:b], sentence[a:b] - sentence[a], self.first[low:high] - a)

    def tables(
        self, results: Iterator[tagger.Tagged], reached: Callable[[int], None]
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Its `tokens` and `encodings`, from as many of the results as it has blocks."""
        sentence, count = self.sentence, len(self.first)
        labels, heads = np.zeros((count, len(tagger.COLUMNS)), np.uint8), np.zeros(count, np.int64)
        states = np.zeros((len(self.sentences), ENCODING_WIDTH), np.float32)
        for ((a, b), (low, high)), tagged in zip(self.bounds, results, strict=False):
            labels[low:high], heads[low:high] = tagged.labels, tagged.heads.astype(np.int64) + low
            states[sentence[a] : sentence[b - 1] + 1] += tagged.states
            reached(int(self.pieces.offset[b - 1]))
        sizes = np.bincount(sentence, minlength=len(states))
        return self._tokens(syntax.Trees(labels, heads)), _encodings(self.sentences, states, sizes)

    def _tokens(self, parse: syntax.Trees) -> pl.DataFrame:
        parse = syntax.with_opening_i(parse, self.sentence[self.first], self.is_i)
        parse = syntax.with_titled_names(parse, self.sentence[self.first])
        parse = syntax.with_negations(syntax.without_cycles(parse), self.negation)
        names = bundle.labels()
        columns = {name: pl.Series(names[name]).gather(parse.labels[:, at]) for at, name in enumerate(tagger.COLUMNS)}
        tokens = pl.DataFrame(self.spans | columns | {"head": parse.heads})
        return make("tokens", tokens.with_columns(pl.col("event") == "EVENT"))


def _encodings(sentences: pl.DataFrame, states: NDArray[np.float32], counts: NDArray[np.int64]) -> pl.DataFrame:
    means = states / np.maximum(counts, 1)[:, None]
    scale = np.abs(means).max(axis=1) / 127
    vector = np.rint(means / np.maximum(scale, 1e-9)[:, None]).astype(np.int8)
    return make("encodings", sentences.with_columns(pieces=counts, scale=scale, vector=pl.Series(vector)))


STAGE = Stage(
    name="tagging",
    label="Reading the words",
    version=4,
    needs=("chapters", "paragraphs", "sentences", "quoted"),
    makes=("tokens", "encodings"),
    run=tag,
    models=tagger.FILES,
    cost=35.0,
    fills_cores=True,
)
