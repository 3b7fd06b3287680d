"""Training the tagger."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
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
        for name, texts in sources.items():
            for at in rng.integers(len(texts), size=int(BLOCKS_A_STEP[name] + rng.random())):
                yield _loss(network, texts[at], int(rng.integers(max(len(texts[at].pieces.ids) - LONGEST, 1))), device)

    return loop.train(network, [optimiser], losses, steps, checkpoint, seed)


def _loss(network: Tagger, text: Labelled, start: int, device: str) -> Tensor:
    def block(array: np.ndarray) -> Tensor:
        return torch.tensor(array[start : start + LONGEST], device=device)

    logits = network(block(text.pieces.ids), block(text.pieces.shapes))
    if "setting" in text.labels:
        setting = torch.tensor(text.labels["setting"], device=device)
        return SETTING_WEIGHT * F.cross_entropy(logits["setting"].mean(0)[None], setting, label_smoothing=0.05)
    targets = {name: block(labels) for name, labels in text.labels.items()}
    if "head" in targets:
        heads = targets["head"] - start
        targets["head"] = heads.where((heads >= 0) & (heads < len(heads)), IGNORED)
    return (
        sum(
            LOSS_WEIGHTS[name] * F.cross_entropy(logits[name], target, reduction="sum")
            for name, target in targets.items()
        )
        / 200
    )
