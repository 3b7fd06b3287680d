"""A pretrained encoder that learns the labels, and then classes the narration that nobody labelled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

import numpy as np
import polars as pl
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from inquit.core.spans import texts
from inquit.pipeline.reported.network import CLASSES
from training import loop
from training.reported.examples import UNREAD, LabelledBook

BASE_MODEL = "distilbert/distilroberta-base"
BATCH, WINDOW = 5, 192  # windows, and pieces in each
MARGIN = 16  # pieces at each end of a window, which are only context when it is classed
READ_AT_ONCE = 16  # windows
FROZEN_LAYERS = 1
LEARNING_RATE, HEAD_LEARNING_RATE = 7e-5, 1e-3
SEED = 0


@dataclass(frozen=True)
class Pieces:
    """Some narration in word pieces. A line break opens each paragraph, and an ellipsis stands for a quotation."""

    ids: NDArray[np.int64]  # [pieces]
    word: NDArray[np.int64]  # [pieces] the row of the word that each belongs to

    @classmethod
    def of(cls, book: LabelledBook) -> "Pieces":
        line_break = pl.when(pl.col("paragraph").diff() != 0).then(pl.lit("\n"))
        quotation = pl.when(pl.col("passage").diff() > 1).then(pl.lit(' "..."'))
        space = pl.when(pl.col("start") > pl.col("end").shift()).then(pl.lit(" "))
        written = pl.lit(texts(book.tables.text, book.words).str.replace("’", "'", literal=True))
        spelt = book.words.select(pl.concat_str(line_break, quotation, space, written, ignore_nulls=True)).to_series()
        encoded = [each.ids for each in _tokenizer().encode_batch(spelt.to_list(), add_special_tokens=False)]
        return cls(np.concatenate(encoded).astype(np.int64), np.arange(len(spelt)).repeat(list(map(len, encoded))))


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer.from_pretrained(BASE_MODEL)


class Teacher(nn.Module):
    def __init__(self) -> None:
        from transformers import RobertaModel

        super().__init__()
        undropped = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}  # it sees a label once or twice
        self.encoder = RobertaModel.from_pretrained(BASE_MODEL, add_pooling_layer=False, **undropped)
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.classes = nn.Linear(self.encoder.config.hidden_size, 1 + len(CLASSES))

    def forward(self, ids: Tensor) -> Tensor:
        """[batch, pieces, classes] The log odds of each class."""
        opened = functional.pad(ids, (1, 0), value=self.encoder.config.bos_token_id)
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(opened).last_hidden_state
        return self.classes(states[:, 1:].float())


def fit_teacher(books: Sequence[LabelledBook], steps: int, checkpoint: Path) -> Teacher:
    pieces = [Pieces.of(book) for book in books]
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

    return cast(Teacher, loop.train(teacher, [optimiser], losses, steps, checkpoint, SEED))


def _batches(is_labelled: NDArray[np.bool_], steps: int) -> NDArray[np.int64]:
    """[steps, BATCH, WINDOW] The places of the pieces to read. Each pass cuts the text anew, and reads it once."""
    rng, firsts = np.random.default_rng(SEED), np.empty(0, np.int64)
    while len(firsts) < steps * BATCH:
        cuts = np.arange(rng.integers(WINDOW), len(is_labelled) - WINDOW, WINDOW)
        useful = cuts[is_labelled[cuts[:, None] + np.arange(WINDOW)].mean(axis=1) > 0.5]
        firsts = np.concatenate([firsts, rng.permutation(useful)])
    return firsts[: steps * BATCH].reshape(steps, BATCH, 1) + np.arange(WINDOW)


@torch.no_grad()
def clause_chances(teacher: Teacher, book: LabelledBook) -> NDArray[np.float64]:
    """[clauses, classes] The mean of the chances of each clause's pieces."""
    pieces, stride = Pieces.of(book), WINDOW - 2 * MARGIN
    ids = np.pad(pieces.ids, (MARGIN, WINDOW))
    windows = torch.from_numpy(ids[np.arange(0, len(pieces.ids), stride)[:, None] + np.arange(WINDOW)])
    odds = torch.cat([teacher(batch)[:, MARGIN:-MARGIN] for batch in windows.split(READ_AT_ONCE)])
    chances = odds.softmax(dim=2).flatten(end_dim=1)[: len(pieces.ids)].numpy()
    clauses = book.words["clause"].to_numpy()[pieces.word]
    sums = np.zeros((clauses[-1] + 1, chances.shape[1]))
    np.add.at(sums, clauses, chances)
    return sums / sums.sum(axis=1, keepdims=True).clip(min=1e-9)
