"""A pretrained encoder that learns the labels, and then classes the narration that nobody labelled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from inquit.pipeline.reported.network import CLASSES
from inquit.runtime.pieces import tokenizer
from training import loop
from training.reported.examples import UNREAD, LabelledBook
from training.tagger.network import BASE_MODEL

BATCH, WINDOW = 6, 128  # windows, and pieces in each
MARGIN = 16  # pieces at each end of a window, which are only context when it is classed
FROZEN_LAYERS = 1
LEARNING_RATE, HEAD_LEARNING_RATE = 1.5e-4, 1e-3
SEED = 0


@dataclass(frozen=True)
class Pieces:
    """Some narration in word pieces. A pilcrow opens each paragraph, and a pair of marks stands for a quotation."""

    ids: NDArray[np.int64]  # [pieces]
    word: NDArray[np.int64]  # [pieces] the row of the word that each belongs to

    @classmethod
    def of(cls, words: pl.DataFrame) -> "Pieces":
        quotation = pl.when(pl.col("passage").diff() > 1).then(pl.lit('" " '))
        pilcrow = pl.when(pl.col("paragraph").diff() != 0).then(pl.lit("¶ "))
        spelt = words.select(pl.concat_str(quotation, pilcrow, "word", ignore_nulls=True)).to_series()
        encoded = [each.ids for each in tokenizer().encode_batch(spelt.to_list(), add_special_tokens=False)]
        return cls(np.concatenate(encoded).astype(np.int64), np.arange(words.height).repeat(list(map(len, encoded))))


class Teacher(nn.Module):
    def __init__(self) -> None:
        from transformers import BertModel

        super().__init__()
        undropped = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}  # it sees each label about once
        self.encoder = BertModel.from_pretrained(BASE_MODEL, add_pooling_layer=False, **undropped)
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.classes = nn.Linear(self.encoder.config.hidden_size, 1 + len(CLASSES))

    def forward(self, ids: Tensor) -> Tensor:
        """[batch, pieces, classes] The log odds of each class."""
        return self.classes(self.encoder(ids).last_hidden_state)


def fit_teacher(books: Sequence[LabelledBook], steps: int, checkpoint: Path) -> Teacher:
    pieces = [Pieces.of(book.words) for book in books]
    ids = np.concatenate([each.ids for each in pieces])
    classes = np.concatenate([book.word_classes()[each.word] for book, each in zip(books, pieces, strict=True)])
    torch.manual_seed(SEED)
    teacher = Teacher()
    learnt = [weight for weight in teacher.encoder.parameters() if weight.requires_grad]
    groups = [{"params": learnt}, {"params": teacher.classes.parameters(), "lr": HEAD_LEARNING_RATE}]
    optimiser = torch.optim.AdamW(groups, LEARNING_RATE, fused=True)
    batches = _batches(classes != UNREAD, steps)

    def losses(_: Generator, done: float) -> Iterator[Tensor]:
        places = batches[round(done * steps) - 1]
        odds = teacher(torch.from_numpy(ids[places])).flatten(end_dim=1)
        yield functional.cross_entropy(odds, torch.from_numpy(classes[places]).flatten(), ignore_index=UNREAD)

    return loop.train(teacher, [optimiser], losses, steps, checkpoint, SEED)


def _batches(is_labelled: NDArray[np.bool_], steps: int) -> NDArray[np.int64]:
    """[steps, BATCH, WINDOW] The places of the pieces to read. Each pass cuts the text anew, and reads it once."""
    rng, firsts = np.random.default_rng(SEED), np.empty(0, np.int64)
    while len(firsts) < steps * BATCH:
        cuts = np.arange(rng.integers(WINDOW), len(is_labelled) - WINDOW, WINDOW)
        useful = cuts[is_labelled[cuts[:, None] + np.arange(WINDOW)].mean(axis=1) > 0.5]
        firsts = np.concatenate([firsts, rng.permutation(useful)])
    return firsts[: steps * BATCH].reshape(steps, BATCH, 1) + np.arange(WINDOW)


@torch.no_grad()
def clause_chances(teacher: Teacher, words: pl.DataFrame) -> NDArray[np.float64]:
    """[clauses, classes] The mean of the chances of each clause's pieces."""
    pieces, stride = Pieces.of(words), WINDOW - 2 * MARGIN
    ids = np.pad(pieces.ids, (MARGIN, WINDOW))
    windows = torch.from_numpy(ids[np.arange(0, len(pieces.ids), stride)[:, None] + np.arange(WINDOW)])
    odds = torch.cat([teacher(batch)[:, MARGIN:-MARGIN] for batch in windows.split(BATCH)])
    chances = odds.softmax(dim=2).flatten(end_dim=1)[: len(pieces.ids)].numpy()
    clauses = words["clause"].to_numpy()[pieces.word]
    sums = np.zeros((clauses[-1] + 1, chances.shape[1]))
    np.add.at(sums, clauses, chances)
    return sums / sums.sum(axis=1, keepdims=True).clip(min=1e-9)
