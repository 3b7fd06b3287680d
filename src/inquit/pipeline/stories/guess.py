"""Guessing whether a book is a collection, and where its stories begin.

Three logistic models decide. `parting` picks the titles at which the people plainly change. `books` judges the units
that result: those of an episodic or a framed novel still share their people. If it finds a collection, `titles` adds
the stories that go on with the people of the last.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.english.headings import OF_STORIES
from inquit.pipeline.stories.features import book_features, title_features
from inquit.pipeline.stories.names import find_names
from inquit.pipeline.stories.titles import Opening
from inquit.readers.draft import FRONT

Weights = Mapping[str, float]
Models = Mapping[str, Weights]
SHORTEST_STORY = 100  # characters, on average: a line or two says nothing of who recurs
TITLE_PAGE = 300  # characters


@dataclass(frozen=True)
class StoryEvidence:
    """All that the guess goes by. `called_stories` is whether the title page speaks of stories or tales."""

    openings: Sequence[Opening]
    names: pl.DataFrame
    end: int
    called_stories: bool

    @classmethod
    def of(cls, tables: Tables, openings: Sequence[Opening]) -> "StoryEvidence":
        front = "\n".join(texts(tables.text, tables["structure"].filter(kind=FRONT).head(1)))
        called_stories = bool(OF_STORIES.search(front[:TITLE_PAGE]))
        return cls(openings, find_names(tables), tables["chapters"]["end"][-1], called_stories)


def collection_probability(evidence: StoryEvidence, models: Models) -> float:
    units = chosen_openings(evidence, models["parting"])
    too_short = evidence.end - units[0].start < SHORTEST_STORY * len(units)
    if len(units) < 2 or too_short or evidence.names.is_empty():
        return 0.0
    return float(probability(collection_features(evidence, units), models["books"]))


def story_openings(evidence: StoryEvidence, models: Models) -> list[Opening]:
    """Where the stories begin, supposing that the book is a collection."""
    chosen = {*chosen_openings(evidence, models["parting"]), *chosen_openings(evidence, models["titles"])}
    return [opening for opening in evidence.openings if opening in chosen]


def chosen_openings(evidence: StoryEvidence, weights: Weights) -> list[Opening]:
    """The start of the book, and the titles that this model takes for new stories."""
    first, *later = evidence.openings
    if not later:
        return [first]
    chances = probability(title_features(evidence.names, evidence.openings, evidence.end), weights)
    return [first, *(opening for opening, chance in zip(later, chances, strict=True) if chance > 0.5)]


def collection_features(evidence: StoryEvidence, units: Sequence[Opening]) -> dict[str, float]:
    return book_features(evidence.names, units, evidence.end, len(evidence.openings), evidence.called_stories)


def probability(features: Mapping[str, Any], weights: Weights) -> Any:
    score = weights["bias"] + sum(weights[name] * value for name, value in features.items())
    return 1 / (1 + np.exp(-score))
