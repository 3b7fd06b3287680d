"""The two models: trees for the roles, and a logistic model of cues for the descriptions."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from inquit.pipeline.predicates.descriptions import description_chances
from training.classifier import Fitted
from training.classifier.examples import Examples
from training.classifier.trees import fit_trees
from training.logistic import fit_logistic

TREES = 120
PENALTY = 1.5
LEAST_WEIGHT = 0.05  # a cue with less is left out of the file


def fit_roles(rows: pl.DataFrame) -> Fitted:
    examples = Examples.of(_columns(rows), rows["answer"].to_numpy(), np.ones(rows.height))
    trees = fit_trees(
        examples, TREES, num_leaves=6, min_data_in_leaf=8, learning_rate=0.1, lambda_l2=3.0, num_threads=1
    )
    return Fitted(examples.names, [trees])


def judge_roles(taught: pl.DataFrame, rows: pl.DataFrame) -> NDArray[np.float64]:
    """The chance of each of the `rows`, by a model that was fitted on the `taught`."""
    return fit_roles(taught)(_columns(rows))


def _columns(rows: pl.DataFrame) -> dict[str, NDArray]:
    return {column.name: column.to_numpy() for column in rows.drop("book", "key", "answer")}


def fit_descriptions(rows: pl.DataFrame) -> dict[str, float]:
    """The weight of each cue."""
    cells = rows.with_row_index().explode("cue", "value")
    cues = cells["cue"].unique().sort()
    places = cells["index"].to_numpy(), cues.search_sorted(cells["cue"]).to_numpy()
    values = sparse.csr_array((cells["value"].to_numpy(), places))  # [rows, cues]
    weights = fit_logistic(values, rows["answer"].to_numpy(), 1, PENALTY).round(2).tolist()
    return {cue: weight for cue, weight in zip(cues, weights, strict=True) if abs(weight) >= LEAST_WEIGHT}


def judge_descriptions(taught: pl.DataFrame, rows: pl.DataFrame) -> NDArray[np.float64]:
    """As `judge_roles`."""
    cues = rows.with_row_index("head").with_columns(person=0).explode("cue", "value")
    return description_chances(cues, fit_descriptions(taught)).sort("head")["chance"].to_numpy()
