"""The linker: runs over a script in overlapping windows, and pools what they say of each item."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.runtime import bundle, engine
from inquit.runtime.script import NOBODY, Script, inputs

FILES = ("linker.onnx", "tokenizer.json", "labels.json")
WINDOW, STRIDE = 1280, 800
# How a turn's speaker and addressee follow from those of the turn before.
MOVES = ("reply", "go on", "turn to another", "answer another", "join in", "speak to the same", "new talk")
FAINT = 0.002
_VOTES = {"item": pl.Int32, "person": pl.Int32} | dict.fromkeys(("who", "addressee", "hears"), pl.Float32)


@dataclass(frozen=True)
class Links:
    """What the linker believes.

    `votes` has a row for each item and likely person (or NOBODY), with three probabilities: `who` (they speak
    the quotation, or are meant by the mention), `addressee` (they are its chief addressee), and `hears` (they are
    one of its addressees). `speech` is, by item, the probability that a quotation is speech at all, and `moves`
    is [items, MOVES].
    """

    votes: pl.DataFrame
    speech: NDArray[np.float32]
    moves: NDArray[np.float32]


def load() -> Any:
    """The network. It is too small to gain from a GPU."""
    return engine.session(bundle.path("linker.onnx"))


def link(network: Any, script: Script, threads: int = 1, progress: Callable[[float], None] = lambda _: None) -> Links:
    count = len(script.items["first"])
    starts = range(0, max(len(script) - WINDOW + STRIDE, 1), STRIDE)
    total, sums = np.zeros(count, np.float32), np.zeros((count, 1 + len(MOVES)), np.float32)
    votes = [pl.DataFrame(schema=_VOTES)]
    for done, result in enumerate(engine.in_parallel(partial(_read, network, script), starts, threads), 1):
        if result:
            rows, weight, found, kinds = result
            total[rows] += weight
            sums[rows] += kinds * weight[:, None]
            votes.append(found)
        progress(done / len(starts))
    pooled = pl.concat(votes).group_by("item", "person").sum().sort("item", "person")
    pooled = pooled.with_columns(pl.col("who", "addressee", "hears") / pl.Series(total).gather(pooled["item"]))
    means = (sums / np.maximum(total, 1e-9)[:, None]).astype(np.float32)
    return Links(pooled, means[:, 0], means[:, 1:])


def _read(
    network: Any, script: Script, start: int
) -> tuple[NDArray[Any], NDArray[Any], pl.DataFrame, NDArray[Any]] | None:
    """One window's items, how far each is to be trusted, their weighted votes, and their other outputs."""
    window = script.window(start, start + WINDOW)
    rows = window.items["row"]
    if not len(rows):
        return None
    arrays, people = inputs(window)
    beliefs, kinds = network.run(None, arrays)
    place = (window.items["first"] + window.items["last"]) / (2 * WINDOW)
    weight = (0.002 + place**2 * (1 - place)).astype(np.float32)  # what comes before an item tells most
    item, column = np.nonzero(beliefs[:, : len(people) + 1].max(axis=2) > FAINT)
    weighted = beliefs[item, column] * weight[item, None]
    return (
        rows,
        weight,
        pl.DataFrame([rows[item], np.r_[NOBODY, people][column], *weighted.T], _VOTES, orient="col"),
        kinds,
    )
