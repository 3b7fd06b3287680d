"""Fitting the weights of the conversation decoder, on novels that the linker has not seen."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from inquit.annotate.speakers.conversation import Turns, Weights, decode
from inquit.annotate.speakers.scripting import write_script
from inquit.annotate.speakers.turns import gather
from inquit.core.tables import Tables
from inquit.readers.pdnc import Novel
from inquit.runtime import linker
from training.linker.examples import UNLABELLED, from_pdnc
from training.linker.sampling import right_columns

PULL = 0.002  # towards the default weights, since a few novels hold little evidence on the rarer clues


@dataclass(frozen=True)
class Case:
    """A novel's turns, and for each role which of their choices are right. A turn with no label has none."""

    turns: Turns
    speaker: NDArray[np.bool_]
    addressee: NDArray[np.bool_]


def case(network: Any, novel: Novel, tables: Tables) -> Case:
    example, level = from_pdnc(novel, tables), write_script(tables)
    frame, turns = gather(tables, level, linker.link(network, level.script))
    offered = np.append(example.identity, UNLABELLED)[turns.people[:, None, 1:]]
    answers = (example.script.items[name][frame["item"]].reshape(len(turns), -1) for name in ("who", "chief"))
    return Case(turns, *(right_columns(found, offered) & (found[:, :1] != UNLABELLED) for found in answers))


def surprise(cases: Sequence[Case], weights: Weights) -> float:
    """The mean over novels of the log loss of speakers, with that of addressees counting half."""
    total = 0.0
    for one in cases:
        pairs = decode(one.turns, weights)
        for share, right, believed in ((1, one.speaker, pairs.sum(2)), (0.5, one.addressee, pairs.sum(1))):
            total -= share * np.log((believed * right).sum(1)[right.any(1)] + 1e-3).mean()
    return total / len(cases)


def calibrate(cases: Sequence[Case]) -> Weights:
    start = np.array(astuple(Weights()))

    def objective(values: NDArray[np.float64]) -> float:
        return surprise(cases, Weights(*values)) + PULL * ((values - start) ** 2).sum()

    best = minimize(objective, start, method="L-BFGS-B", options={"maxiter": 15, "eps": 1e-5})
    return Weights(*best.x.round(3).tolist())
