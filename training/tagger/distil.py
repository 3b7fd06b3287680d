"""Training the student, which ships: it copies the teacher on fiction, and learns from the gold sets too."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional as F

from inquit.runtime import engine
from inquit.runtime.tagger import COLUMNS, PACKED, PieceBlock
from training import loop
from training.muon import Muon
from training.tagger import export, fit, prune
from training.tagger.corpora import Labelled
from training.tagger.network import Tagger

FICTION_A_STEP = 12  # blocks
GOLD_A_STEP = {"ewt": 3.0, "litbank": 1.4, "semcor": 1.6, "settings": 0.5, "trash": 0.1}
PRUNING_SAMPLE = 120  # blocks
STATE_VARIANCE = 0.3  # about that of the teacher's states
STATE_WEIGHT = 1.0
SENTENCE_WEIGHT = 3.0  # sentence vectors stay near the teacher's, so that a head fitted on either reads both


def distil(
    teacher: Tagger,
    fiction: Sequence[PieceBlock],
    sources: Mapping[str, Sequence[Labelled]],
    steps: int,
    checkpoint: Path,
    seed: int,
    device: str,
) -> Tagger:
    """The teacher reads the fiction in int8 on the CPU, which takes half the time of torch."""
    shuffled = [fiction[at] for at in np.random.default_rng(seed).permutation(len(fiction))]
    sample = shuffled[-PRUNING_SAMPLE:]
    torch.manual_seed(seed)
    student = prune.pruned(teacher, sample).to(device)
    encoder = engine.session(export.export_encoder(teacher, sample, checkpoint.parent / "teacher"))
    teacher.to(device)

    def losses(rng: Generator, done: float) -> Iterator[Tensor]:
        first = round(done * steps) * FICTION_A_STEP
        blocks = [shuffled[at % len(shuffled)] for at in range(first, first + FICTION_A_STEP)]
        windows = list(fit.draw(sources, GOLD_A_STEP, PACKED, rng))
        ids = [torch.tensor(each.ids, device=device) for each in (*blocks, *windows)]
        shapes = [torch.tensor(each.shapes, device=device) for each in (*blocks, *windows)]
        states = student.encode(ids, shapes)
        terms = []
        for block, ours in zip(blocks, states, strict=False):
            theirs = torch.tensor(encoder.run(None, {"ids": block.ids, "shapes": block.shapes})[0], device=device)
            terms.append(_label_gap(block, student.logits(ours), teacher.logits(theirs)))
            terms.append(_state_gap(block, ours, theirs))
        for window, ours in zip(windows, states[len(blocks) :], strict=True):
            terms.append(fit.gold_loss(student.logits(ours), window))
        yield torch.stack(terms).sum() / 4

    teacher.requires_grad_(False)
    return loop.train(student, _optimisers(student), losses, steps, checkpoint, seed)


def _optimisers(student: Tagger) -> list[torch.optim.Optimizer]:
    matrices = {weight for weight in student.enc.encoder.parameters() if weight.ndim == 2}
    rest = [weight for weight in student.parameters() if weight not in matrices]
    return [
        Muon([weight for weight in student.parameters() if weight in matrices], lr=8e-4, weight_decay=0.02),
        torch.optim.AdamW(rest, lr=4e-4, weight_decay=0.0, betas=(0.9, 0.98), fused=True),
    ]


def _label_gap(block: PieceBlock, ours: Mapping[str, Tensor], theirs: Mapping[str, Tensor]) -> Tensor:
    """How far the student's odds are from the teacher's. As in the product, a head is a word of the same sentence."""
    sentence = block.sentence[block.words]
    apart = torch.tensor(sentence != sentence[:, None], device=ours["head"].device)

    def log_odds(logits: Mapping[str, Tensor], name: str) -> Tensor:
        scores = logits[name][block.words]
        return (scores[:, block.words].masked_fill(apart, -1e4) if name == "head" else scores).log_softmax(1)

    gaps = [
        fit.LOSS_WEIGHTS[name]
        * F.kl_div(log_odds(ours, name), log_odds(theirs, name), reduction="sum", log_target=True)
        for name in (*COLUMNS, "head")
    ]
    return torch.stack(gaps).sum() / fit.USUAL_WORDS


def _state_gap(block: PieceBlock, ours: Tensor, theirs: Tensor) -> Tensor:
    """The squared error of each piece's state, and of its sentence's mean state."""
    error = ours - theirs
    together = torch.tensor(block.sentence == block.sentence[:, None], dtype=error.dtype, device=error.device)
    sentence_error = together @ error / together.sum(1, keepdim=True)
    gaps = STATE_WEIGHT * error.square() + SENTENCE_WEIGHT * sentence_error.square()
    return gaps.mean(1).sum() / STATE_VARIANCE / fit.USUAL_WORDS
