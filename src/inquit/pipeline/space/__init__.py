"""The space stage: each sentence's evidence that it is trash, and that it is set at home."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.schemas import make
from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.pipeline.stage import Context, Stage
from inquit.runtime import bundle, terms

TERMS_FILE, HEAD_FILE = "space-terms.parquet", "space-head.json"
BATCH = 5_000  # sentences at a time, which bounds memory


@dataclass(frozen=True)
class Heads:
    """`terms` has a `term`, its weights as `cues` and for `trash`, and whether it is an `english` word."""

    terms: pl.DataFrame
    states: NDArray[np.float32]
    bias: float


@cache
def heads() -> Heads:
    head = bundle.read_json(HEAD_FILE)
    return Heads(
        pl.read_parquet(bundle.path(TERMS_FILE).read_bytes()), np.array(head["states"], np.float32), head["bias"]
    )


def mean_states(encodings: pl.DataFrame) -> NDArray[np.float32]:
    """[sentences, width]"""
    return encodings["vector"].to_numpy() * encodings["scale"].to_numpy()[:, None]


def evidence(sentences: pl.Series, encodings: pl.DataFrame) -> pl.DataFrame:
    """Rows of the `space` table, for the texts of some sentences and their rows of `encodings`."""
    model, found, count = heads(), terms.tokens(sentences), len(sentences)

    def weighed(listed: pl.DataFrame, column: str) -> NDArray[np.float64]:
        known = listed.join(model.terms.select("term", column), on="term", maintain_order="left")
        return np.bincount(known["row"].to_numpy(), known[column].to_numpy(), count).astype(np.float64)

    length = terms.lengths(found, count)
    columns = {
        "length": length,
        "trash": weighed(terms.trash_terms(found, model.terms.filter("english")["term"]), "trash"),
        "cues": weighed(terms.setting_terms(found), "cues"),
        "states": length * (mean_states(encodings) @ model.states + model.bias),
    }
    return make("space", encodings.select("start", "end").with_columns(**columns))


def weigh_sentences(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    batches = (evidence(texts(tables.text, rows), rows) for rows in tables["encodings"].iter_slices(BATCH))
    return {"space": pl.concat([make("space"), *batches])}


STAGE = Stage(
    name="space",
    label="Finding what is set at home",
    version=1,
    needs=("encodings",),
    makes=("space",),
    run=weigh_sentences,
    models=(TERMS_FILE, HEAD_FILE),
    cost=0.5,
    runs_aside=True,
)
