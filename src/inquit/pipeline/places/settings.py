"""Whether a scene is set at home or elsewhere, or is summary with no setting."""

import numpy as np
import polars as pl

from inquit.measures.space.pooling import cue_divisor, mean_divisor
from inquit.pipeline.places.clues import SIDES, VIEWS, Clues, Columns

OPENING = 5  # sentences, in which a scene usually says where it is
STAY = 150  # sentences before a scene in which people may have come to an inn, whose rooms read like a home's
MANNERS = ("events", "perfects", "supposings", "presents", "plurals", "habits", "time_nouns", "motions", "contacts")


def summary_features(clues: Clues, scenes: pl.DataFrame) -> pl.DataFrame:
    """A row for each scene: how it is told."""
    sums = clues.sums(*clues.reading.runs(scenes))
    length, narrated = sums["length"], sums["narrated"]
    spoken = (length - narrated).clip(0)
    summarises = sums["summarises"] / mean_divisor(length)
    return pl.DataFrame(
        {
            "length": np.log1p(length),
            "spoken": np.log1p(spoken),
            "speech": np.sqrt(spoken / np.maximum(length, 1)),
            "summarises": summarises,
            "placed": np.sqrt(sums["placed_length"].clip(0) / mean_divisor(length)),
            "opens_section": scenes["opens_section"],
            **{name: np.sqrt(sums[name] / mean_divisor(narrated)) for name in MANNERS},
            **_carried({"summarises": summarises}, scenes),
        }
    )


def home_features(clues: Clues, scenes: pl.DataFrame) -> pl.DataFrame:
    """A row for each scene: the signs of a home in it, in its opening, and in what it may carry on."""
    first, stop = clues.reading.runs(scenes)
    parts = {
        "own": _signs(clues.sums(first, stop)),
        "opening": _signs(clues.sums(first, np.minimum(first + OPENING, stop))),
        "earlier": _signs(clues.sums((first - STAY).clip(0), first)),
    }
    found = {f"{part}_{name}": value for part, signs in parts.items() for name, value in signs.items()}
    return pl.DataFrame(found | _carried(parts["own"], scenes))


def _signs(sums: Columns) -> Columns:
    signs = {name: np.log1p(2 * sums[name].clip(0)) for name in (*SIDES, "inns", "homes")}
    signs["speech"] = 1 - sums["narrated"] / mean_divisor(sums["length"])
    signs["homely"] = sums["homely"] / mean_divisor(sums["length"])
    for view in VIEWS:
        length = sums[f"{view}_length"]
        signs[f"{view}_cues"] = sums[f"{view}_cues"] / cue_divisor(length)
        signs[f"{view}_states"] = sums[f"{view}_states"] / mean_divisor(length)
        signs[f"{view}_homely"] = sums[f"{view}_homely"] / mean_divisor(length)
    return signs


def _carried(columns: Columns, scenes: pl.DataFrame) -> Columns:
    """The values of the scenes on each side, as far as each is likely to be one with this scene."""
    link = scenes["link"].to_numpy()
    last = {f"last_{name}": np.r_[0, values[:-1]] * link for name, values in columns.items()}
    return last | {f"next_{name}": np.r_[(values * link)[1:], 0] for name, values in columns.items()}


def with_settings(clues: Clues, scenes: pl.DataFrame) -> pl.DataFrame:
    """The scenes, each with its `setting`, the chance that it is `summary`, and else that it is `domestic`."""
    summary = clues.models["summary"].chances(summary_features(clues, scenes))
    domestic = clues.models["home"].chances(home_features(clues, scenes))
    chances = [summary, (1 - summary) * domestic, (1 - summary) * (1 - domestic)]
    setting = pl.Series(["summary", "domestic", "other"]).gather(np.argmax(chances, axis=0))
    return scenes.with_columns(summary=summary, domestic=domestic, setting=setting)
