"""Fitting the models of scenes. Each is fitted on what the ones before it give.

They must learn how far to trust the clues of a new book. So a book's clues come from models that have not seen it.
"""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.pipeline.places import company, cuts, locating, settings, tracking
from inquit.pipeline.places.clues import Clues
from inquit.pipeline.places.linear import Linear, Models
from training.places import clues as clue_models
from training.places.examples import Example
from training.places.labels import Scene
from training.places.linear import Cases, fit_linear

FOLDS = 4
PENALTIES = {"cut": 12, "summary": 5, "home": 25, "company": 8, "place": 8, **dict.fromkeys(tracking.ROUNDS, 8)}
USUAL_SCENE, LONG_SCENE = 2_500, 8_000  # characters; a longer scene teaches more of named places, up to a point


@dataclass(frozen=True)
class Division:
    """A book cut into `scenes`, with the `labels` of each. It `is_own` if the model cut it."""

    example: Example
    clues: Clues
    scenes: pl.DataFrame
    labels: list[Scene | None]
    is_own: bool

    @cached_property
    def company(self) -> pl.DataFrame:
        return company.with_chances(self.clues, self.scenes)


def fit(examples: Sequence[Example]) -> Models:
    cases = [clue_models.cases(example) for example in examples]
    folds = [clue_models.fit([each for at, each in enumerate(cases) if at % FOLDS != fold]) for fold in range(FOLDS)]
    fitted: dict[str, Linear] = {}  # every book's clues see each model as it is added here
    clues = [Clues(example.reading, ChainMap(fitted, folds[at % FOLDS])) for at, example in enumerate(examples)]

    def add(books: list[dict[str, Cases]]) -> None:
        for name in books[0]:
            fitted[name] = fit_linear(Cases.joined([book[name] for book in books]), PENALTIES[name])

    add([_cuts(*book) for book in zip(examples, clues, strict=True) if book[0].scenes])
    divisions = [division for book in zip(examples, clues, strict=True) for division in _divisions(*book)]
    add([_settings(each) for each in divisions if each.example.scenes])
    divisions = [replace(each, scenes=settings.with_settings(each.clues, each.scenes)) for each in divisions]
    labelled = [each for each in divisions if each.example.scenes]
    add(list(map(_company, labelled)))
    tracked = [_tracked(each) for each in divisions if each.is_own]
    tracked = [each for each in tracked if each is not None]
    first, second = tracking.ROUNDS
    add([{first: Cases.of(tracker.first_features, *answers)} for tracker, answers in tracked])
    again = (
        Cases.of(tracker.second_features(fitted[first].chances(tracker.first_features)), *answers)
        for tracker, answers in tracked
    )
    add([{second: each} for each in again])
    add(list(map(_places, labelled)))
    return {**clue_models.fit(cases), **fitted}


def _cuts(example: Example, clues: Clues) -> dict[str, Cases]:
    """Each paragraph, and whether it begins a scene. A section does not, if it carries on in the same place."""
    edges, starts = cuts.Edges(clues), example.reading.tables["paragraphs"]["start"]
    unmoved = [scene.start for last, scene in pairwise(example.scenes) if scene.is_where(last)]
    begins = np.isin(starts, example.spans["start"]) & ~(edges.opens_section & np.isin(starts, unmoved))
    is_labelled = (example.scene_at(starts) >= 0) & (starts > example.scenes[0].start).to_numpy()
    return {"cut": Cases.of(cuts.features(clues, edges), begins, is_labelled)}


def _divisions(example: Example, clues: Clues) -> list[Division]:
    """The book as the model cuts it, and as the labels do."""
    paragraphs = cuts.scored(clues)
    found = cuts.scenes_from(paragraphs)
    own = Division(example, clues, found, example.labels_of(found), is_own=True)
    if not example.scenes:
        return [own]
    outside = found["start"].filter(example.scene_at(found["start"]) < 0)
    labelled = cuts.scenes_from(paragraphs, pl.col("start").is_in([*outside, *example.spans["start"]]))
    return [own, Division(example, clues, labelled, example.labels_of(labelled), is_own=False)]


def _settings(division: Division) -> dict[str, Cases]:
    clues, scenes = division.clues, division.scenes
    setting = np.array([label.setting if label else "" for label in division.labels])
    is_placed = np.isin(setting, ["domestic", "other"])
    return {
        "summary": Cases.of(settings.summary_features(clues, scenes), setting == "summary", setting != ""),
        "home": Cases.of(settings.home_features(clues, scenes), setting == "domestic", is_placed),
    }


def _company(division: Division) -> dict[str, Cases]:
    """The labels leave out most people who have no name, so those count only where they are labelled."""
    tables = division.example.reading.tables
    counted = {*tables["characters"].filter("named")["name"], *tables["narrators"]["character"]}
    found = company.candidates(division.clues, division.scenes)
    has_people = pl.Series([label is not None and label.people is not None for label in division.labels])
    found = found.filter(has_people.gather(found["scene"]))
    answers = [name in division.labels[scene].people for scene, name in found[company.KEY].iter_rows()]
    is_counted = np.logical_or(answers, [name in counted for name in found["character"]])
    return {"company": Cases.of(company.features(found), answers, is_counted)}


def _tracked(division: Division) -> tuple[tracking.Tracker, tuple[list[bool], NDArray]] | None:
    """The book's tracker, with the answer and the weight of each of its candidates, if the book names a place."""
    example, scenes = division.example, division.scenes
    tracker = tracking.Tracker(division.clues, scenes, division.company)
    if tracker.places.is_empty():
        return None
    around, keys = example.around((scenes["start"] + scenes["end"]) // 2), tracker.places["key"].to_list()
    rows, columns = tracker.candidates
    answers = [example.goes_by(keys[at], around[row] or frozenset()) for row, at in zip(rows, columns, strict=True)]
    weights = np.sqrt((scenes["end"] - scenes["start"]).to_numpy().clip(max=LONG_SCENE) / USUAL_SCENE)
    weights *= np.where(scenes["setting"] == "summary", 0.5, 1) * [words is not None for words in around]
    return tracker, (answers, weights[rows])


def _places(division: Division) -> dict[str, Cases]:
    example, clues, scenes, labels = division.example, division.clues, division.scenes, division.labels
    found = locating.candidates(clues, scenes, division.company, tracking.holders(clues, scenes, division.company))
    is_placed = pl.Series([label is not None and label.setting != "summary" for label in labels])
    found = found.filter(is_placed.gather(found["scene"]))
    is_right = [example.is_set_in(labels[scene], key) for scene, key in found[locating.KEY].iter_rows()]
    return {"place": Cases.of(locating.features(found), is_right)}
