"""Muon (Jordan and others, 2024): momentum whose update to each matrix is made orthogonal.

It is written here because torch's own works in bfloat16, which most CPUs emulate slowly.
"""

from collections.abc import Iterable
from itertools import groupby

import torch
from torch import Tensor


class Muon(torch.optim.Optimizer):
    """Updates are scaled to the size of AdamW's, so that the two can share a learning rate."""

    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float, momentum: float = 0.9) -> None:
        ordered = sorted(matrices, key=lambda matrix: matrix.shape)
        groups = [{"params": list(same)} for _, same in groupby(ordered, lambda matrix: matrix.shape)]
        super().__init__(groups, {"lr": lr, "weight_decay": weight_decay, "momentum": momentum})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            gradients = torch.stack([matrix.grad.flatten(1) for matrix in group["params"]])
            average = self.state[group["params"][0]].setdefault("average", torch.zeros_like(gradients))
            average.lerp_(gradients, 1 - group["momentum"])
            updates = _orthogonal(gradients.lerp(average, group["momentum"])) * 0.2 * max(gradients.shape[1:]) ** 0.5
            for matrix, update in zip(group["params"], updates, strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"]).sub_(
                    update.reshape(matrix.shape), alpha=group["lr"]
                )


def _orthogonal(matrices: Tensor) -> Tensor:
    """Newton-Schulz steps, which bring every singular value near to 1."""
    tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if tall else matrices
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(4):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315), x, beta=3.4445)
    return x.mT if tall else x
