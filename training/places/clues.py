"""Fitting the models of single sentences and mentions."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from inquit.core.sections import section_starts
from inquit.core.spans import containing
from inquit.pipeline.places.clues import PROBES, STEPS
from inquit.pipeline.places.linear import Linear
from training.places.examples import Example
from training.places.linear import Cases, fit_linear, fit_ridge

PENALTY = 10
PROBE_PENALTIES = {"opens": 0.3, "closes": 1.0, "homely": 0.5, "summarises": 0.5}
LONG_SENTENCE = 30  # words; a shorter one counts for less
LONG_SCENE = 30  # sentences; those of a longer one count for less
RUN_WEIGHT = 0.4  # of a case from a run, which was labelled less closely than a scene
UNREAD_WEIGHT = 0.5  # of a paragraph inside a run, which probably opens no scene


def cases(example: Example) -> dict[str, Cases]:
    """What each model learns from one book."""
    return {"there": _people(example), **_places(example), **_sentences(example)}


def fit(books: Sequence[dict[str, Cases]]) -> dict[str, Linear]:
    def joined(name: str) -> Cases:
        return Cases.joined([book[name] for book in books])

    probes = [fit_ridge(joined(name), PROBE_PENALTIES[name]) for name in PROBES]
    sentence = Linear(
        [probe.bias[0] for probe in probes],
        {name: [probe.weights[name][0] for probe in probes] for name in probes[0].weights},
    )
    return {"sentence": sentence} | {name: fit_linear(joined(name), PENALTY) for name in (*STEPS, "there")}


def _people(example: Example) -> Cases:
    """Each mention in the narration, and whether its person is there. Each of many in a scene counts for less."""
    people = example.reading.narrated_people
    people = people.with_columns(scene=example.scene_at(people["start"]))
    companies = [*(scene.people for scene in example.scenes), None]
    answers = [name in (companies[number] or ()) for name, number in people["character", "scene"].iter_rows()]
    is_labelled = pl.Series([company is not None for company in companies]).gather(people["scene"])
    weight = (is_labelled & pl.col("character").is_not_null()) / pl.len().over("scene", "character").sqrt()
    return Cases.of(example.reading.person_uses, answers, people.select(weight).to_series())


def _places(example: Example) -> dict[str, Cases]:
    """Each mention of a place, for each of `STEPS`. Runs speak only of names."""
    places, scenes, runs = example.reading.places, example.scenes, example.runs
    numbers, run_numbers = example.scene_at(places["start"]), containing(example.run_spans, places["start"])
    mentions = list(zip(*places["key", "specific", "named"], numbers, run_numbers, strict=True))

    def is_there(step: int, key: str, specific: bool, named: bool, scene: int, run: int) -> bool | None:
        if named and run >= 0:
            around = runs[run + step].around if 0 <= run + step < len(runs) else None
            return None if around is None else example.goes_by(key, around)
        if specific and scene >= 0 and 0 <= scene + step < len(scenes):
            return example.is_within(scenes[scene + step], key)
        return None

    found = {name: pl.Series([is_there(step, *each) for each in mentions], dtype=bool) for name, step in STEPS.items()}
    here = found["here"]
    answers = {name: (there & ~here).set(there.is_null() | here.is_null(), None) for name, there in found.items()}
    return {
        name: Cases.of(example.reading.place_uses, there.fill_null(False), there.is_not_null())
        for name, there in (answers | {"here": here}).items()
    }


def _sentences(example: Example) -> dict[str, Cases]:
    """Each sentence's vector, for each of `PROBES`. Outside the scenes, sections and runs show how scenes open."""
    reading = example.reading
    starts = reading.tables["sentences"]["start"]
    in_scene, setting = example.scene_at(starts) >= 0, example.settings_at(starts)
    openings = pl.concat([example.spans["start"], example.run_spans["start"], section_starts(reading.tables)[1:]])
    opens = np.isin(np.arange(len(starts)), starts.search_sorted(openings))
    opens_paragraph = np.diff(reading.counts["paragraph"], prepend=-1) != 0
    could_open = opens_paragraph * np.where(in_scene | opens, 1, UNREAD_WEIGHT * bool(example.runs))
    fullness = np.minimum(reading.counts["length"].to_numpy() / LONG_SENTENCE, 1)
    stretch = opens.cumsum()
    weights = (setting != "") * fullness * np.minimum(LONG_SCENE / np.bincount(stretch)[stretch], 1) ** 0.5
    weights *= np.where(in_scene, 1, RUN_WEIGHT)
    vectors = pl.DataFrame(reading.vectors, [str(at) for at in range(reading.vectors.shape[1])], orient="row")
    return {
        "opens": Cases.of(vectors, opens, could_open),
        "closes": Cases.of(vectors, np.roll(opens, -1), np.roll(could_open, -1)),
        "homely": Cases.of(vectors, setting == "domestic", weights * (setting != "summary")),
        "summarises": Cases.of(vectors, setting == "summary", weights),
    }
