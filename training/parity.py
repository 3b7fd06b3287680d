"""Holding the exported networks against torch."""

import logging
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import torch

from inquit.runtime import engine
from inquit.runtime.script import Script, inputs
from inquit.runtime.tagger import PieceBlock
from training.linker.network import Answers, Linker
from training.tagger.network import Tagger
from training.tagger.score import in_onnx, in_torch

LEAST_AGREEMENT = {"tagger.onnx": 0.97, "tagger-float.onnx": 0.985}
GREATEST_GAP = 0.005


def require(holds: bool, finding: str) -> None:
    """Log the finding, and stop unless the check holds."""
    logging.getLogger("training").info(finding)
    if not holds:
        raise click.ClickException("The export is too far from torch, so the models are left as they were.")


def tagger_agreement(network: Tagger, graph: Path, blocks: Sequence[PieceBlock]) -> float:
    """The share of labels and heads on which the two agree."""
    ours, theirs = (np.concatenate(list(map(label, blocks))) for label in (in_onnx(graph), in_torch(network)))
    return float((ours == theirs).mean())


@torch.no_grad()
def linker_gap(network: Linker, graph: Path, windows: Sequence[Script]) -> float:
    """The mean difference between the two's probabilities."""
    answers, gaps = Answers(network).cpu().eval(), []
    for arrays, _ in map(inputs, windows):
        expected = answers(*map(torch.from_numpy, arrays.values()))
        found = engine.session(graph).run(None, arrays)
        gaps += [np.abs(ours - theirs.numpy()).ravel() for ours, theirs in zip(found, expected, strict=True)]
    return float(np.concatenate(gaps).mean())
