"""Fitting the conversation decoder and the confidence of pronouns, on novels that the linker has not seen."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from inquit.core.tables import Tables
from inquit.pipeline.speakers.conversation import TurnEvidence, Weights, decode
from inquit.pipeline.speakers.referents import logit
from inquit.pipeline.speakers.scripting import write_script
from inquit.pipeline.speakers.turns import gather
from inquit.readers.pdnc import Novel
from inquit.runtime import linker
from inquit.runtime.script import NOBODY, PRONOUN
from training.linker.examples import UNLABELLED, Example, from_pdnc
from training.linker.sampling import right_columns

PULL = 0.002  # towards the default weights, since a few novels hold little evidence on the rarer clues


@dataclass(frozen=True)
class Case:
    """A novel's turns, and for each role which of their choices are right. A turn with no label has none.

    `pronouns` has the `probability` of the likeliest person for each marked one in speech, and if they are `right`.
    """

    turns: TurnEvidence
    speaker: NDArray[np.bool_]
    addressee: NDArray[np.bool_]
    pronouns: pl.DataFrame


def case(network: Any, novel: Novel, tables: Tables) -> Case:
    example, level = from_pdnc(novel, tables), write_script(tables)
    links = linker.link(network, level.script)
    frame, turns = gather(tables, level, links)
    offered = np.append(example.identity, UNLABELLED)[turns.people[:, None, 1:]]
    answers = (example.script.items[name][frame["item"]].reshape(len(turns), -1) for name in ("who", "chief"))
    speaker, addressee = (right_columns(found, offered) & (found[:, :1] != UNLABELLED) for found in answers)
    return Case(turns, speaker, addressee, _pronouns(example, links.votes))


def _pronouns(example: Example, votes: pl.DataFrame) -> pl.DataFrame:
    items = example.script.items
    marked = (items["kind"] == PRONOUN) & (items["spoken"] == 1) & (items["who"] >= 0)
    best = votes.filter(pl.col("person") != NOBODY).sort("who", "person").unique("item", keep="last").sort("item")
    best = best.filter(marked[best["item"]])
    return best.select(probability="who", right=example.identity[best["person"]] == items["who"][best["item"]])


def pronoun_confidence(cases: Sequence[Case]) -> dict[str, float]:
    pronouns = pl.concat(one.pronouns for one in cases)
    model = LogisticRegression().fit(pronouns.select(logit(pl.col("probability"))).to_numpy(), pronouns["right"])
    return {"slope": round(model.coef_.item(), 3), "bias": round(model.intercept_.item(), 3)}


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
