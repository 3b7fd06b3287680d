"""Fitting the small networks that weigh the clues."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional as F

from inquit.pipeline.speakers.choices import Choices, Clues, Floats
from inquit.pipeline.speakers.weighing import Scorer

BATCH = 256
BARRED = -1e4
NOISE = 0.002  # added to the right answer's probability, so that a wrong label has little pull


@dataclass(frozen=True)
class Questions:
    """Rows to choose in: their `choices` and `clues`, which choices are `right`, and each row's `weight`."""

    choices: Choices
    clues: Clues
    right: NDArray[np.bool_]
    weight: Floats

    def only(self, rows: NDArray[np.bool_]) -> "Questions":
        clues = {name: clue[rows].astype(np.float32) for name, clue in self.clues.items()}
        return Questions(Choices(self.choices.people[rows]), clues, self.right[rows], self.weight[rows])


@dataclass(frozen=True)
class Recipe:
    """A scorer is the mean of some `members`. Each starts from its `chief` clue alone, which is a log-probability."""

    chief: str | None = None
    members: int = 3
    units: int = 8
    epochs: int = 8
    rate: float = 0.01
    decay: float = 1.0
    dropout: float = 0.2


def fit_scorer(books: Sequence[Questions], recipe: Recipe) -> Scorer:
    """The scorer with the least log loss on the rows that have a right choice."""
    books = [book.only(book.right.any(axis=1)) for book in books]
    names = list(books[0].clues)
    clues = np.concatenate([np.stack(np.broadcast_arrays(*map(book.clues.get, names)), axis=-1) for book in books])
    offered = np.concatenate([book.choices.offered for book in books])
    mean, spread = clues[offered].mean(axis=0), clues[offered].std(axis=0) + 0.1
    start = np.array([name == recipe.chief for name in names], np.float32)
    arrays = (
        (clues - mean) / spread,  # [rows, choices, clues]
        np.where(offered, clues @ start, BARRED),
        np.concatenate([book.right for book in books]),
        np.concatenate([book.weight for book in books]),
    )
    direct, hidden, bias, output = _descend(*(torch.from_numpy(array).float() for array in arrays), recipe)
    hidden = hidden / spread[:, None]  # the standardising is folded into the weights
    return Scorer(names, start + direct / spread, hidden, bias - mean @ hidden, output)


def _descend(
    clues: torch.Tensor, start: torch.Tensor, right: torch.Tensor, weight: torch.Tensor, recipe: Recipe
) -> list[NDArray[np.float32]]:
    """The members learn side by side, and are then joined into one wider network."""
    generator, count = torch.manual_seed(0), clues.shape[2]
    direct = torch.zeros(count, recipe.members)
    hidden = torch.randn(count, recipe.members * recipe.units) / count**0.5
    bias, output = torch.zeros(hidden.shape[1]), torch.randn(recipe.members, recipe.units) / 20
    weights = [each.requires_grad_() for each in (direct, hidden, bias, output)]
    batches = [
        rows for _ in range(recipe.epochs) for rows in torch.randperm(len(clues), generator=generator).split(BATCH)
    ]
    optimiser = torch.optim.AdamW(weights, recipe.rate, weight_decay=recipe.decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, total_steps=len(batches))
    for rows in batches:
        seen = clues[rows] * F.dropout(torch.ones(len(rows), 1, count), recipe.dropout)
        units = (seen @ hidden + bias).relu().unflatten(2, output.shape)
        scores = start[rows, :, None] + seen @ direct + (units * output).sum(3)  # [rows, choices, members]
        hit = (scores.softmax(1) * right[rows, :, None]).sum(1)
        optimiser.zero_grad()
        (-weight[rows, None] * (hit + NOISE).log()).mean().backward()
        optimiser.step()
        schedule.step()
    return [each.detach().numpy() for each in (direct.mean(1), hidden, bias, output.flatten() / recipe.members)]
