"""Fitting the models of single sentences and mentions."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from inquit.core.sections import section_starts
from inquit.pipeline.places.clues import PROBES
from inquit.pipeline.places.linear import Linear
from training.places.examples import Example
from training.places.linear import Cases, fit_linear, fit_ridge

PENALTY = 10
PROBE_PENALTIES = {"opens": 0.3, "closes": 1.0, "homely": 0.5, "summarises": 0.5}
LONG_SENTENCE = 30  # words; a shorter one counts for less
LONG_SCENE = 30  # sentences; those of a longer one count for less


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
    return {"sentence": sentence} | {name: fit_linear(joined(name), PENALTY) for name in ("here", "next", "there")}


def _people(example: Example) -> Cases:
    """Each mention in the narration, and whether its person is there. Each of many in a scene counts for less."""
    people = example.reading.narrated_people
    people = people.with_columns(scene=example.scene_at(people["start"]))
    answers = [name in example.scenes[number].people for name, number in people["character", "scene"].iter_rows()]
    is_labelled = (pl.col("scene") >= 0) & pl.col("character").is_not_null()
    weights = people.select(is_labelled / pl.len().over("scene", "character").sqrt()).to_series()
    return Cases.of(example.reading.person_uses, answers, weights)


def _places(example: Example) -> dict[str, Cases]:
    """Each mention of a place, and whether its scene is there, or else the next scene is."""
    places, scenes = example.reading.places, example.scenes
    numbers = example.scene_at(places["start"])
    following = (numbers + 1).clip(max=len(scenes) - 1)

    def are_within(chosen: np.ndarray) -> np.ndarray:
        return np.array(
            [example.is_within(scenes[at], key) for at, key in zip(chosen, places["key"], strict=True)], bool
        )

    here, is_labelled = are_within(numbers), (numbers >= 0) & places["specific"].to_numpy()
    return {
        "here": Cases.of(example.reading.place_uses, here, is_labelled),
        "next": Cases.of(
            example.reading.place_uses, are_within(following) & ~here, is_labelled & (following > numbers)
        ),
    }


def _sentences(example: Example) -> dict[str, Cases]:
    """Each sentence's vector, for each of `PROBES`. A section outside the labelled stretch also opens a scene."""
    reading = example.reading
    starts = reading.tables["sentences"]["start"]
    numbers = example.scene_at(starts)
    setting = np.array([scene.setting for scene in example.scenes])[numbers]
    opens = np.zeros(len(starts) + 1, bool)
    opens[starts.search_sorted(pl.concat([example.spans["start"], section_starts(reading.tables)[1:]]))] = True
    opens = opens[:-1]
    opens_paragraph = np.diff(reading.counts["paragraph"], prepend=-1) != 0
    could_open = opens_paragraph & ((numbers >= 0) | opens)
    fullness = np.minimum(reading.counts["length"].to_numpy() / LONG_SENTENCE, 1)
    scene_length = np.bincount(numbers + 1)[numbers + 1]
    weights = (numbers >= 0) * fullness * np.minimum(LONG_SCENE / scene_length, 1) ** 0.5
    vectors = pl.DataFrame(reading.vectors, [str(at) for at in range(reading.vectors.shape[1])], orient="row")
    return {
        "opens": Cases.of(vectors, opens, could_open),
        "closes": Cases.of(vectors, np.roll(opens, -1), np.roll(could_open, -1)),
        "homely": Cases.of(vectors, setting == "domestic", weights * (setting != "summary")),
        "summarises": Cases.of(vectors, setting == "summary", weights),
    }
