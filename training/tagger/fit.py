"""Training the teacher, a tagger of MiniLM's full size, on the gold sets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from inquit.evaluate.space import gold
from inquit.runtime.tagger import LONGEST
from training import loop, splits
from training.tagger import corpora
from training.tagger.corpora import IGNORED, Labelled
from training.tagger.network import Tagger

BLOCKS_A_STEP = {"ewt": 1.5, "litbank": 1.0, "semcor": 0.75, "settings": 1.0, "trash": 0.2}
LOSS_WEIGHTS = {
    "entity": 1.5,
    "event": 0.7,
    "upos": 0.3,
    "dep": 0.6,
    "sent": 1.0,
    "head": 0.6,
    "xpos": 0.2,
    "sense": 0.6,
}
SETTING_WEIGHT = 0.08
USUAL_WORDS = 200  # a loss that is summed over a block's words is divided by this
DROPOUT = 0.1


@dataclass(frozen=True)
class Window:
    """A run of pieces from a gold text. A `head` is counted from its start."""

    ids: NDArray[np.int64]
    shapes: NDArray[np.int64]
    labels: dict[str, NDArray[np.int64]]


def semcor_files(data: Path, dev: bool) -> list[Path]:
    return [file for at, file in enumerate(sorted(data.glob("semcor/brown[12]/tagfiles/*"))) if (at % 10 == 0) == dev]


def read_sources(data: Path) -> dict[str, list[Labelled]]:
    settings, trash = (gold.read(data / "domestic", name) for name in ("training", "training trash"))
    return {
        "ewt": [corpora.ewt(data / "ewt" / "train.conllu")],
        "litbank": [corpora.litbank(file) for file in splits.training_excerpts(data)],
        "semcor": [corpora.semcor(file) for file in semcor_files(data, dev=False)],
        "settings": corpora.passages(settings.select("text", "label").iter_rows()),
        "trash": corpora.passages(
            trash.filter(label="trash").select("text", "label").unique(maintain_order=True).iter_rows()
        ),
    }


def fit(
    network: Tagger, sources: Mapping[str, Sequence[Labelled]], steps: int, checkpoint: Path, seed: int, device: str
) -> Tagger:
    network.to(device).enc.get_input_embeddings().requires_grad_(False)
    groups = [
        {"params": [p for p in network.enc.parameters() if p.requires_grad], "lr": 2e-4},
        {"params": [p for name, p in network.named_parameters() if not name.startswith("enc.")], "lr": 1.5e-3},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, betas=(0.9, 0.98), fused=True)

    def losses(rng: Generator, done: float) -> Iterator[Tensor]:
        for window in draw(sources, BLOCKS_A_STEP, LONGEST, rng):
            ids, shapes = torch.tensor(window.ids, device=device), torch.tensor(window.shapes, device=device)
            yield gold_loss(network.logits(F.dropout(network.encode([ids], [shapes])[0], DROPOUT)), window)

    return loop.train(network, [optimiser], losses, steps, checkpoint, seed)


def draw(
    sources: Mapping[str, Sequence[Labelled]], counts: Mapping[str, float], length: int, rng: Generator
) -> Iterator[Window]:
    """Random windows of `length` pieces: from each source, its count of them on average."""
    for name, texts in sources.items():
        for at in rng.integers(len(texts), size=int(counts[name] + rng.random())):
            text = texts[at]
            start = int(rng.integers(max(len(text.pieces.ids) - length, 1)))
            span = slice(start, start + length)
            labels = {kind: found if kind == "setting" else found[span] for kind, found in text.labels.items()}
            if "head" in labels:
                heads = labels["head"] - start
                labels["head"] = np.where((heads >= 0) & (heads < len(heads)), heads, IGNORED)
            yield Window(text.pieces.ids[span], text.pieces.shapes[span], labels)


def gold_loss(logits: Mapping[str, Tensor], window: Window) -> Tensor:
    targets = {name: torch.tensor(labels, device=logits[name].device) for name, labels in window.labels.items()}
    if "setting" in targets:
        passage = logits["setting"].mean(0)[None]
        return SETTING_WEIGHT * F.cross_entropy(passage, targets["setting"], label_smoothing=0.05)
    losses = [LOSS_WEIGHTS[name] * F.cross_entropy(logits[name], targets[name], reduction="sum") for name in targets]
    return torch.stack(losses).sum() / USUAL_WORDS
