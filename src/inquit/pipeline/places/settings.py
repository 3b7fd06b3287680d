"""Whether a scene is set at home or elsewhere, or is summary with no setting."""

import numpy as np
import polars as pl

from inquit.core.spans import containing
from inquit.english import places as english
from inquit.measures.space.passages import window_sums
from inquit.measures.space.pooling import cue_divisor, mean_divisor
from inquit.pipeline.places.cuts import probe, sums
from inquit.pipeline.places.linear import Models
from inquit.pipeline.places.reading import Reading

OPENING = 5  # sentences, in which a scene usually says where it is
STAY = 6_000  # characters before a scene in which people may have come to an inn
MANNERS = ("events", "perfects", "supposings", "presents", "habits", "time_nouns", "motions", "contacts", "things")
SIDES = {"room": "indoors", "dwelling": "dwelling", "building": "public", "vehicle": "vehicle"}
SIDES |= dict.fromkeys(("street", "outdoors"), "outdoors")


def summary_features(reading: Reading, scenes: pl.DataFrame, models: Models) -> pl.DataFrame:
    """A row for each scene: how it is told."""
    runs = reading.runs(scenes)
    counts = sums(reading.counts, runs)
    length, narrated = counts["length"].to_numpy(), counts["narrated"].to_numpy()
    summarises = probe(reading, models, "summarising") * reading.counts["length"].to_numpy()
    return pl.DataFrame(
        {
            "length": np.log1p(length),
            "speech": np.sqrt((1 - narrated / np.maximum(length, 1)).clip(0)),
            "summarises": window_sums(summarises, runs) / mean_divisor(length),
            **{name: np.sqrt(counts[name].to_numpy() / mean_divisor(narrated)) for name in MANNERS},
        }
    )


def home_features(reading: Reading, scenes: pl.DataFrame) -> pl.DataFrame:
    """A row for each scene: the evidence of its sentences, and the kinds of place that its narration mentions."""
    runs = reading.runs(scenes)
    opening = runs.with_columns(stop=pl.min_horizontal("stop", pl.col("first") + OPENING))
    before = runs.select(first=(pl.col("first") - OPENING).clip(0), stop="first")
    features = {}
    for name, part in (("all", runs), ("opening", opening), ("before", before)):
        counts = sums(reading.counts, part)
        narrated = counts["narrated"].to_numpy()
        features[f"{name}_cues"] = counts["narrated_cues"].to_numpy() / cue_divisor(narrated)
        features[f"{name}_states"] = counts["narrated_states"].to_numpy() / mean_divisor(narrated)
    counts = sums(reading.counts, runs)
    length = counts["length"].to_numpy()
    features["cues"] = counts["cues"].to_numpy() / cue_divisor(length)
    features["states"] = counts["states"].to_numpy() / mean_divisor(length)
    features["speech"] = 1 - counts["narrated"].to_numpy() / mean_divisor(length)
    return pl.DataFrame(features | _places_mentioned(reading, scenes))


def _places_mentioned(reading: Reading, scenes: pl.DataFrame) -> dict[str, np.ndarray]:
    places = reading.places
    place = reading.words[places["row"]]
    verb = reading.words[place["verb"]]
    scene = containing(scenes, places["start"])
    is_told = (~place["quoted"] & ~verb["perfect"] & ~verb["supposed"]).to_numpy() & (scene >= 0)
    is_entered = place["preposition"].fill_null(verb["word"]).is_in([*english.INSIDE, *english.INWARDS]).to_numpy()
    sides = places["kind"].replace_strict(SIDES, default="", return_dtype=pl.String).to_numpy()
    inns = places.filter(place["word"].is_in(english.INNS), ~place["quoted"])["start"].to_numpy()
    recent = inns.searchsorted(scenes["end"]) - inns.searchsorted(scenes["start"] - STAY)
    features = {"inns": np.log1p(recent)}  # a room at an inn reads like one at home
    for side in sorted(set(SIDES.values())):
        chosen = is_told & (sides == side)
        features[side] = np.log1p(np.bincount(scene[chosen], minlength=scenes.height))
        features[f"in_{side}"] = np.log1p(np.bincount(scene[chosen & is_entered], minlength=scenes.height))
    return features


def with_settings(reading: Reading, scenes: pl.DataFrame, models: Models) -> pl.DataFrame:
    """The scenes, each with its `setting` and the chance that it is `domestic` if it has one."""
    is_summary = models["summary"].chances(summary_features(reading, scenes, models)) > 0.5
    domestic = models["home"].chances(home_features(reading, scenes))
    setting = np.select([is_summary, domestic > 0.5], ["summary", "domestic"], "other")
    return scenes.with_columns(domestic=domestic, setting=setting)
