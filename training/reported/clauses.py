"""Training the network that classes clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import polars as pl
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from inquit.pipeline.reported.features import PLACE
from inquit.pipeline.reported.network import TAGS, Reading, Vocabulary, padded, reading, term
from inquit.runtime import bundle
from inquit.runtime.pieces import tokenizer
from training import loop
from training.reported.examples import UNREAD, LabelledBook
from training.reported.network import ClauseNetwork

TERMS, LEAST_USES, TERM_WIDTH = 6000, 2, 96
MARGIN = 6  # clauses on each side of the labelled ones, which are read as their context
BATCH, WINDOW = 12, 288  # windows, and words in each
LEARNING_RATE, WEIGHT_DECAY = 5e-3, 0.2
LENGTH_POWER = 0.7  # a clause counts as its number of words to this power
WORD_LOSS = 0.3
SEED = 0


@dataclass(frozen=True)
class Course:
    """All the labelled narration, end to end."""

    read: Reading
    word_classes: NDArray[np.int64]  # [words]
    clause_weights: NDArray[np.float32]  # [clauses, classes]


def vocabulary_of(books: Sequence[LabelledBook]) -> Vocabulary:
    """The terms come commonest first."""
    words = pl.concat([book.words.select(pl.col(TAGS).cast(pl.String), term=term) for book in books])
    uses = words["term"].drop_nulls().value_counts().sort("count", "term", descending=[True, False])
    return Vocabulary(
        terms=uses.filter(pl.col("count") >= LEAST_USES)["term"].head(TERMS).to_list(),
        tags={tag: words[tag].drop_nulls().unique().sort().to_list() for tag in TAGS},
        features=books[0].clauses.drop(PLACE).columns,
    )


def term_vectors(terms: list[str]) -> Tensor:
    """[1 + terms, TERM_WIDTH] The principal components of the tagger's vectors for the terms' pieces."""
    graph = onnx.load(bundle.path("tagger.onnx")).graph
    stored = {
        each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer if each.name.startswith("words.")
    }
    pieces = stored["words.weight"] * stored["words.scale"]
    encoded = tokenizer().encode_batch(terms, add_special_tokens=False)
    vectors = np.array([pieces[each.ids or [0]].mean(axis=0) for each in encoded])
    vectors -= vectors.mean(axis=0)
    components = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:TERM_WIDTH].T
    return functional.pad(torch.from_numpy(components / components.std()), (0, 0, 1, 0))


def course_of(books: Sequence[LabelledBook], vocabulary: Vocabulary) -> Course:
    parts = [_labelled_part(book, vocabulary) for book in books]
    joined = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    word_classes, clause_weights = joined.pop("word_classes"), joined.pop("clause_weights")
    edges = np.concatenate([[0], joined.pop("lengths").cumsum()])
    return Course(Reading(**joined, edges=edges), word_classes, clause_weights)


def _labelled_part(book: LabelledBook, vocabulary: Vocabulary) -> dict[str, NDArray]:
    read = reading(book.words, book.clauses, book.tables["encodings"], vocabulary)
    counts = book.class_counts()
    counts[book.clauses["in_tag"].to_numpy()] = 0  # a tag is never reported, so it teaches nothing
    sizes = counts.sum(axis=1, keepdims=True)
    is_labelled = pl.Series(sizes[:, 0])
    kept = (is_labelled.rolling_max(2 * MARGIN + 1, min_samples=1, center=True) > 0).to_numpy()
    lengths = np.diff(read.edges)
    kept_words = kept.repeat(lengths)
    weights = book.weight * counts * sizes.clip(min=1) ** (LENGTH_POWER - 1)
    return {
        **{name: getattr(read, name)[kept_words] for name in ("terms", "tags", "signs")},
        **{name: getattr(read, name)[kept] for name in ("features", "states")},
        "lengths": lengths[kept],
        "word_classes": book.word_classes()[kept_words],
        "clause_weights": weights[kept].astype(np.float32),
    }


def fit_network(course: Course, vectors: Tensor, steps: int, checkpoint: Path) -> ClauseNetwork:
    torch.manual_seed(SEED)
    network = ClauseNetwork(vectors, course.read)
    learnt = [weight for weight in network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(learnt, LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)

    def losses(rng: Generator, _: float) -> Iterator[Tensor]:
        yield _loss(network, course, rng)

    return loop.train(network, [optimiser], losses, steps, checkpoint, SEED)


def _loss(network: ClauseNetwork, course: Course, rng: Generator) -> Tensor:
    """On a batch of windows, drawn at random."""
    edges = course.read.edges
    firsts = np.searchsorted(edges, rng.integers(0, edges[-1] - 2 * WINDOW, BATCH))
    lasts = np.maximum(np.searchsorted(edges, edges[firsts] + WINDOW, "right") - 1, firsts + 1)
    windows = list(zip(firsts, lasts, strict=True))
    of_clauses, of_words = network(*map(torch.from_numpy, course.read.batch(windows).values()))

    weights = torch.from_numpy(padded([course.clause_weights[first:last] for first, last in windows]))
    clause_loss = -(of_clauses.log_softmax(dim=2) * weights).sum() / weights.sum()
    classes = padded([course.word_classes[edges[first] : edges[last]] - UNREAD for first, last in windows]) + UNREAD
    word_loss = functional.cross_entropy(
        of_words.flatten(end_dim=1), torch.tensor(classes).flatten(), ignore_index=UNREAD
    )
    return clause_loss + WORD_LOSS * word_loss
