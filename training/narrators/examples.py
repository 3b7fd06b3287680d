"""From `labels.toml` and analysed books to the examples that the weights are fitted on."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from inquit.core.people import name_key
from inquit.core.tables import Tables
from inquit.pipeline.narrators import find_frames
from inquit.pipeline.narrators.candidates import NOBODY, UNNAMED, Candidates
from inquit.pipeline.narrators.chain import Chain
from inquit.pipeline.narrators.inner import tale_chain
from inquit.pipeline.narrators.outer import outer_chain
from training.narrators.fit import Example

LABELS = Path(__file__).with_name("labels.toml")
MOST_ACTS = 0.25  # times in a span
NOT_NAMES = {"nobody": NOBODY, "unnamed": UNNAMED}


@dataclass(frozen=True)
class Label:
    """Somebody who goes by one of the `names` tells from `start` to `end`, which are shares of the text."""

    names: list[str]
    start: float
    end: float
    is_tale: bool


def read_labels() -> dict[str, list[Label]]:
    """By each book's path in the data folder."""
    books = tomllib.loads(LABELS.read_text(encoding="utf-8"))
    return {
        file: [
            Label(names.split(" | "), *map(float, span.split("-")), is_tale=part == "tales")
            for part, tellers in parts.items()
            for names, spans in tellers.items()
            for span in spans.split()
        ]
        for file, parts in books.items()
    }


def examples(book: str, tables: Tables, labels: list[Label], weights: Mapping[str, float]) -> Iterator[Example]:
    """The book's segments, and its tales if it has any. `weights` decide which of a narrator's names are joined."""
    frames = find_frames(tables, weights)
    evidence = frames.evidence
    yield _example(book, frames.tables, evidence.extents, *outer_chain(evidence), [x for x in labels if not x.is_tale])
    if len(evidence.tales) and (tales := [label for label in labels if label.is_tale]):
        yield _example(book, frames.tables, evidence.tales, *tale_chain(evidence, frames.tables), tales)


def bearing(tables: Tables, names: list[str]) -> list[str]:
    """The characters who go by any of the names."""
    keys = set(map(name_key, names))
    people = tables["characters"].select("name", "aliases").iter_rows()
    return [name for name, aliases in people if keys & set(map(name_key, [name, *(aliases or ())]))]


def _example(
    book: str, tables: Tables, spans: pl.DataFrame, people: Candidates, chain: Chain, labels: list[Label]
) -> Example:
    """A span takes the label that holds its middle. A teller who is no candidate can only be left unnamed.

    A label is left out if its teller often acts there, for the cast has then joined them to somebody else.
    """
    middles = ((spans["start"] + spans["end"]) / 2 / len(tables.text)).to_numpy()
    right = chain.allowed.copy()
    for label in labels:
        states = [people.state_of[name] for name in bearing(tables, label.names) if name in people.state_of]
        states += [NOT_NAMES[name] for name in label.names if name in NOT_NAMES]
        rows = (label.start <= middles) & (middles < label.end)
        acts = np.expm1(chain.telling["acts"][rows]).sum(axis=0)
        if not states or acts[states].min() <= MOST_ACTS * rows.sum() + 1:
            right[rows] = np.isin(people.states, states or [UNNAMED])
    return Example(book, chain, right)
