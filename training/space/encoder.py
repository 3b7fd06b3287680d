"""Held-out scores from fresh encoders, one for each fold.

The shipped tagger was fitted on every training passage, so it cannot be cross-validated. Each fold fine-tunes the
model that the tagger started from, on the setting labels of the other folds alone.
"""

import copy
from collections.abc import Sequence

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoModel

from inquit.runtime.pieces import tokenizer
from inquit.runtime.tagger import LONGEST
from training.tagger.network import BASE_MODEL, CLS, SEP

FROZEN_LAYERS = 3
EPOCHS = 2
BATCH = 4
RATES = (1.2e-4, 2e-3)  # the layers, the head
SMOOTHING = 0.03


class Top(nn.Module):
    """The layers that are tuned, and a head that is linear in their mean state, as the tagger's is."""

    def __init__(self, layers: nn.ModuleList, width: int) -> None:
        super().__init__()
        self.layers, self.head = copy.deepcopy(layers), nn.Linear(width, 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, blocks: Sequence[Tensor]) -> Tensor:
        states = torch.cat([_through(self.layers, block)[0, 1:-1] for block in blocks])
        return self.head(states.mean(0))[0]


def held_out(passages: pl.DataFrame) -> NDArray[np.float64]:
    """For each passage, the log-odds from the encoder that was tuned without its fold."""
    torch.manual_seed(0)
    base = AutoModel.from_pretrained(BASE_MODEL).eval()
    inputs = [_frozen_states(base, text) for text in passages["text"]]
    folds, targets = passages["fold"].to_numpy(), passages["domestic"].to_list()
    scores = np.zeros(len(inputs))
    for fold in np.unique(folds):
        top = Top(base.encoder.layer[FROZEN_LAYERS:], base.config.hidden_size).eval()
        _tune(top, [(inputs[row], targets[row]) for row in np.flatnonzero(folds != fold)])
        with torch.no_grad():
            scores[folds == fold] = [float(top(inputs[row])) for row in np.flatnonzero(folds == fold)]
        right = (scores > 0) == np.array(targets)
        print(f"fold {fold}: the fresh encoder alone is {right[folds == fold].mean():.1%} right", flush=True)
    return scores


@torch.no_grad()
def untuned_states(passages: Sequence[str]) -> NDArray[np.float32]:
    """Each passage's mean state in the encoder that the tagger started from."""
    base = AutoModel.from_pretrained(BASE_MODEL).eval()
    top = base.encoder.layer[FROZEN_LAYERS:]
    states = (torch.cat([_through(top, block)[0, 1:-1] for block in _frozen_states(base, text)]) for text in passages)
    return np.stack([rows.mean(0).numpy() for rows in states])


def _through(layers: nn.ModuleList, states: Tensor) -> Tensor:
    for layer in layers:
        states = layer(states)
    return states


@torch.no_grad()
def _frozen_states(base: nn.Module, text: str) -> list[Tensor]:
    ids = tokenizer().encode(text, add_special_tokens=False).ids
    blocks = [torch.tensor([[CLS, *block, SEP]]) for block in np.array_split(ids, -(-len(ids) // LONGEST))]
    return [_through(base.encoder.layer[:FROZEN_LAYERS], base.embeddings(block)) for block in blocks]


def _tune(top: Top, examples: list[tuple[list[Tensor], float]]) -> None:
    groups = [{"params": part.parameters(), "lr": lr} for part, lr in zip((top.layers, top.head), RATES, strict=True)]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(examples)).split(BATCH)]
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda at: min((at + 1) / 30, (steps - at) / steps / 0.9))
    for batch in batches:
        optimiser.zero_grad()
        for blocks, target in (examples[row] for row in batch):
            smoothed = torch.tensor(abs(target - SMOOTHING))
            (nn.functional.binary_cross_entropy_with_logits(top(blocks), smoothed) / BATCH).backward()
        nn.utils.clip_grad_norm_(top.parameters(), 2.0)
        optimiser.step()
        schedule.step()
