"""Training the linker."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional as F

from inquit.runtime.script import Arrays
from training import loop
from training.linker.examples import Example
from training.linker.network import FAR, Linker, Output
from training.linker.sampling import Source, draw
from training.muon import Muon

COMMON_PIECES, VECTOR_WIDTH = 1500, 128
EARLIER_ROUND = 0.35  # a round's loss counts this much of the next one's
SOURCES = {
    "pdnc": Source(tags=(-0.3, 0.4), names=(-0.2, 0.15), one_gender=0.15, noise=0.25),
    "litbank": Source(tags=(-0.2, 0.3), names=(-0.2, 0.15), one_gender=0.25, noise=0.35),
    "lessons": Source(tags=(-0.3, 0.4), names=(-0.2, 0.15), one_gender=0.15, noise=0.25),
    "unlabelled": Source(tags=(0.1, 0.5), names=(-0.05, 0.25), one_gender=0.4, noise=0.1),
}


@dataclass(frozen=True)
class DataMix:
    """How many `windows` a step takes from each of SOURCES, the weight decay and the learning rate."""

    windows: Mapping[str, float]
    decay: float
    rate: float = 3e-3


USUAL = DataMix({"pdnc": 1.2, "litbank": 0.3, "lessons": 0.8, "unlabelled": 2.2}, decay=0.25)
# A long run would wear out the labelled sets.
LAST = DataMix({"pdnc": 0.6, "litbank": 0.2, "lessons": 0.4, "unlabelled": 3.3}, decay=0.1)
# For a finished linker.
FURTHER = DataMix({"pdnc": 1.0, "litbank": 0.15, "lessons": 2.1, "unlabelled": 0.75}, decay=0.1, rate=1e-3)


def fresh(embeddings: Tensor, examples: Sequence[Example]) -> Linker:
    """A new linker. Its word vectors are the principal components of the encoder's `embeddings`."""
    centred = embeddings - embeddings.mean(0)
    vectors = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -VECTOR_WIDTH:]
    books = sum(np.bincount(example.script.words["piece"], minlength=len(vectors)) ** 0.5 for example in examples)
    common = torch.zeros(len(vectors), dtype=torch.long)
    common[np.argsort(-books, kind="stable")[:COMMON_PIECES]] = torch.arange(1, COMMON_PIECES + 1)
    return Linker(vectors / vectors.std(), common)


def fit(
    network: Linker,
    sources: Mapping[str, Sequence[Example]],
    steps: int,
    checkpoint: Path,
    seed: int,
    device: str,
    data_mix: DataMix = USUAL,
) -> Linker:
    network.to(device)
    shares = {
        name: np.array([(e.script.items["who"] >= 0).sum() ** 0.6 for e in found]) for name, found in sources.items()
    }

    def losses(rng: Generator, done: float) -> Iterator[Tensor]:
        for name, examples in sources.items():
            count = int(data_mix.windows[name] + rng.random())
            for at in rng.choice(len(examples), count, p=shares[name] / shares[name].sum()):
                if drawn := draw(examples[at], rng, SOURCES[name]):
                    arrays, targets = (_tensors(part, device) for part in drawn)
                    yield _loss(network(**arrays), targets)

    return loop.train(network, _optimisers(network, data_mix), losses, steps, checkpoint, seed)


def _optimisers(network: Linker, data_mix: DataMix) -> list[torch.optim.Optimizer]:
    tables = {id(module.weight) for module in network.modules() if isinstance(module, torch.nn.Embedding)}
    matrices = {id(p): p for p in network.parameters() if p.ndim > 1 and min(p.shape[:2]) >= 24 and id(p) not in tables}
    others = [p for p in network.parameters() if id(p) not in matrices]
    return [
        Muon(matrices.values(), data_mix.rate, data_mix.decay),
        torch.optim.AdamW(others, data_mix.rate, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
    ]


def _tensors(arrays: Arrays, device: str) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}


def _loss(output: Output, targets: dict[str, Tensor]) -> Tensor:
    def mean(values: Tensor, weights: Tensor) -> Tensor:
        return (values * weights).sum() / (weights.sum() + 15)

    right, weight, quotation = targets["right"], targets["weight"], targets["quotation"]
    beliefs = torch.stack(output.beliefs)
    by_round = EARLIER_ROUND ** torch.arange(len(beliefs) - 1, -1, -1, device=beliefs.device)
    wrong = -(beliefs + FAR * ~right).logsumexp(2).clamp(min=-20)
    who, addressee = (wrong * by_round[:, None, None]).sum(0).unbind(-1)
    hears = F.binary_cross_entropy_with_logits(output.hears, targets["hears"], reduction="none").sum(1)
    speech = F.binary_cross_entropy_with_logits(output.speech, targets["speech"].clamp(min=0).float(), reduction="none")
    moves = F.cross_entropy(output.moves, targets["move"].clamp(min=0), reduction="none")
    return (
        mean(who, weight[:, 0] * quotation)
        + 0.9 * mean(who, weight[:, 0] * ~quotation)
        + mean(0.5 * addressee + 0.1 * hears, weight[:, 1])
        + 0.2 * mean(speech, targets["speech"] >= 0)
        + 0.4 * mean(moves, targets["move"] >= 0)
    )
