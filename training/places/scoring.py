"""Scoring a book's `scenes` against labelled ones. Each is set beside the scene that it overlaps most."""

import numpy as np
import polars as pl

from inquit.core.sections import section_starts
from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.measures.space import presence, scenes
from training.places.labels import Run, Scene, most_overlapping, place_key, spans_of

NEARBY = 400  # characters within which a cut counts as found


def judge(tables: Tables, labelled: list[Scene]) -> pl.DataFrame:
    """A row for each labelled scene of one resolved book."""
    found = scenes.usual(tables)
    within_own_span = presence.characters(tables, spans_of(labelled).with_columns(setting=_settings(found, labelled)))
    inner_cuts = np.setdiff1d(found["start"], section_starts(tables))
    rows = []
    for scene, in_span in zip(labelled, within_own_span.to_list(), strict=True):
        row = found.row(most_overlapping(found, scene.start, scene.end), named=True)
        is_inner = scene.start not in section_starts(tables)
        cuts_inside = inner_cuts[(inner_cuts >= scene.start) & (inner_cuts < scene.end)]
        rows.append(
            {
                "start": scene.start,
                "label": scene.setting,
                "setting": row["setting"],
                "place": row["place"],
                "has_place": scene.has_place,
                "place_right": _is_right(tables, row["place"], scene.places, scene.homes),
                "named_place": row["named_place"],
                "named_right": _is_right(tables, row["named_place"], scene.places | scene.around, scene.homes),
                **_people(tables, scene, row["characters"], "scene"),
                **_people(tables, scene, in_span, "span"),
                "is_inner": is_inner,
                "cut_found": is_inner and bool((np.abs(inner_cuts - scene.start) <= NEARBY).any()),
                "cuts": len(cuts_inside),
            }
        )
    return pl.DataFrame(rows, schema_overrides={"place": pl.String, "named_place": pl.String})


def _settings(found: pl.DataFrame, labelled: list[Scene]) -> pl.Series:
    return found["setting"].gather([most_overlapping(found, scene.start, scene.end) for scene in labelled])


def _is_right(tables: Tables, place: str | None, words: frozenset[str], homes: frozenset[str]) -> bool:
    """Whether the place goes by any of the words, or is the home of any of the people."""
    mentions = tables["place_mentions"].filter(pl.col("place") == pl.lit(place, pl.String))
    return bool(words & set(map(place_key, mentions["alias"])) or homes & set(mentions["home_of"]))


def _people(tables: Tables, scene: Scene, found: list[str], prefix: str) -> dict[str, int]:
    """The labels leave out most people who have no name, so those count only where they are labelled."""
    counted = {*tables["characters"].filter("named")["name"], *tables["narrators"]["character"], *scene.people}
    chosen = counted.intersection(found)
    counts = {"right": len(chosen & scene.people), "found": len(chosen), "there": len(scene.people) + scene.missing}
    return {f"{prefix}_{name}": count for name, count in counts.items()}


def figures(judged: pl.DataFrame) -> pl.DataFrame:
    """Each measure's `value`, and the number of its `cases`."""
    total = judged.select(pl.selectors.numeric().sum(), pl.selectors.boolean().sum()).row(0, named=True)
    placed, named = judged.drop_nulls("place"), judged.drop_nulls("named_place")
    counts = {
        "setting": ((judged["label"] == judged["setting"]).sum(), judged.height),
        "place, of scenes that have one": (total["place_right"], total["has_place"]),
        "place, of those given": (placed["place_right"].sum(), placed.height),
        "named place, of those given": (named["named_right"].sum(), named.height),
        "presence precision": (total["scene_right"], total["scene_found"]),
        "presence recall": (total["scene_right"], total["scene_there"]),
        "presence F1": (2 * total["scene_right"], total["scene_found"] + total["scene_there"]),
        "presence F1, given the cuts": (2 * total["span_right"], total["span_found"] + total["span_there"]),
        "cuts inside a section: precision": (total["cut_found"], total["cuts"]),
        "cuts inside a section: recall": (total["cut_found"], total["is_inner"]),
    }
    rows = [
        (name, right / max(cases, 1), total["scene_there"] if "F1" in name else cases)
        for name, (right, cases) in counts.items()
    ]
    return pl.DataFrame(rows, ["measure", "value", "cases"], orient="row")


def run_figures(tables: Tables, runs: list[Run]) -> dict[str, float]:
    """How often `named_place` is right, over the sentences of scenes in those runs whose named places are known."""
    found, starts = scenes.placed(scenes.usual(tables)), tables["sentences"]["start"]
    rows = pl.DataFrame({"scene": containing(found, starts), "run": containing(spans_of(runs), starts)})
    rows = rows.filter(pl.min_horizontal("scene", "run") >= 0).group_by("scene", "run", maintain_order=True).len()
    has_place = given = right = 0
    for scene, run, sentences in rows.iter_rows():
        place, around = found["named_place"][scene], runs[run].around
        if around is not None:
            has_place += sentences * bool(around)
            given += sentences * (place is not None)
            right += sentences * _is_right(tables, place, around, frozenset())
    return {"sentences": has_place, "recall": right / max(has_place, 1), "precision": right / max(given, 1)}
