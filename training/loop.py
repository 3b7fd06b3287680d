"""The loop that both networks are trained by: seeded by step, so that a resumed run is the same run."""

import copy
import logging
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

WARM_UP = 60
DECAY_SHARE = 0.6
AVERAGED_STEPS = 400
SAVE_EVERY = 100
log = logging.getLogger("training")


def train(
    network: nn.Module,
    optimisers: Sequence[torch.optim.Optimizer],
    losses: Callable[[Generator, float], Iterable[Tensor]],
    steps: int,
    checkpoint: Path,
    seed: int,
) -> nn.Module:
    """A running average of the network's weights. `losses` gives one step's, from its generator and the share done."""
    average = copy.deepcopy(network).requires_grad_(False)
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    rates, parts, done = [group["lr"] for group in groups], [network, average, *optimisers], 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint, map_location="cpu")
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
        groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    network.train()
    total = 0.0
    for step in range(done + 1, steps + 1):
        rng = np.random.default_rng([seed, step])
        torch.manual_seed(int(rng.integers(2**31)))
        for group, rate in zip(groups, rates, strict=True):
            group["lr"] = rate * min(step / WARM_UP, (steps + 1 - step) / (DECAY_SHARE * steps), 1)
        network.zero_grad(set_to_none=False)
        for loss in losses(rng, step / steps):
            loss.backward()
            total += loss.item()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        for optimiser in optimisers:
            optimiser.step()
        with torch.no_grad():
            for mean, weight in zip(average.parameters(), network.parameters(), strict=True):
                mean.lerp_(weight, max(1 / AVERAGED_STEPS, 9 / (step + 8)))
        if step % SAVE_EVERY == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save([step, *(part.state_dict() for part in parts)], partial)
            partial.replace(checkpoint)
            log.info(
                "%s: step %d of %d, loss %.3f, %.0f s of CPU",
                checkpoint.stem,
                step,
                steps,
                total / SAVE_EVERY,
                time.process_time(),
            )
            total = 0.0
    return average.eval()
