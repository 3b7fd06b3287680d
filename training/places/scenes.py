"""Fitting the models of scenes. Each is fitted on what the ones before it give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy import optimize, special

from inquit.core.schemas import PERSISTENCE
from inquit.core.sections import section_spans
from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.pipeline.places import cuts, locating, presence, scene_spans, settings
from inquit.pipeline.places.linear import Linear, Models
from inquit.pipeline.places.reading import Reading
from inquit.pipeline.space import mean_states
from training.places.labels import Scene, most_overlapping, place_key, spans_of
from training.places.linear import Design, fit_logistic, fit_probe

# The chances above which a scene is cut, and is given a place. They are folded into the models' biases.
CUT_ABOVE, PLACE_ABOVE, NAMED_PLACE_ABOVE = 0.14, 0.15, 0.5
OTHER_PARAGRAPHS = 3  # drawn for each that opens a section
FOLDS = 3


@dataclass(frozen=True)
class Example:
    """A book, and the labelled scenes of one stretch of it."""

    reading: Reading
    scenes: list[Scene]

    @cached_property
    def spans(self) -> pl.DataFrame:
        return spans_of(self.scenes)

    def as_cut(self, models: Models) -> tuple[pl.DataFrame, list[Scene]]:
        """The scenes that the models cut, each with the labels of the labelled scene that it is most in."""
        found = scene_spans(self.reading.tables, cuts.scene_cuts(self.reading, models))
        found = found.filter(pl.col("start").is_between(self.scenes[0].start, self.scenes[-1].end))
        return found, [self.scenes[most_overlapping(self.spans, *span)] for span in found.iter_rows()]


def fit_edges(books: Iterable[Tables]) -> Models:
    """How a scene opens and closes is learnt with no labels, from the first and last sentences of chapters."""
    draws = np.random.default_rng(0)
    vectors: dict[str, list] = {"opening": [], "closing": []}
    answers = []
    for tables in books:
        starts = tables["sentences"]["start"].to_numpy()
        opening = starts.searchsorted(section_spans(tables)["start"].to_numpy()[1:])
        others = np.setdiff1d(starts.searchsorted(tables["paragraphs"]["start"].to_numpy()[1:]), opening)
        drawn = draws.permutation(others)[: OTHER_PARAGRAPHS * len(opening)]
        rows = np.r_[opening, drawn].clip(1, len(starts) - 1)
        vectors["opening"].append(mean_states(tables["encodings"][rows]))
        vectors["closing"].append(mean_states(tables["encodings"][rows - 1]))
        answers.append(np.arange(len(rows)) < len(opening))
    return {name: fit_probe(np.vstack(parts), np.concatenate(answers), 300) for name, parts in vectors.items()}


def fit(examples: Sequence[Example], edges: Models) -> Models:
    models = {**edges, "cut": _fit_cut(examples, edges), "presence": _fit_presence(examples)}
    views = [(each, *view) for each in examples for view in ((each.spans, each.scenes), each.as_cut(models))]
    models |= _fit_summary(examples, views) | {"home": _fit_home(views)}
    return models | _fit_places(views, models)


View = tuple[Example, pl.DataFrame, list[Scene]]  # some scenes of a book, and the labels of each


def _deciding_at(model: Linear, chance: float, score: float = 0.5) -> Linear:
    """The model with its bias moved, so that what had this chance now has this score."""
    return replace(model, bias=[round(float(model.bias[0] + special.logit(score) - special.logit(chance)), 4)])


def _fit_cut(examples: Sequence[Example], models: Models) -> Linear:
    features, answers = [], []
    for example in examples:
        edges, starts = cuts.Edges(example.reading), example.reading.tables["paragraphs"]["start"]
        is_labelled = starts.is_between(example.scenes[0].start, example.scenes[-1].end).to_numpy()
        kept = is_labelled & ~edges.opens_section
        features.append(cuts.cut_features(example.reading, edges, models).filter(kept))
        answers.append(np.isin(starts, example.spans["start"])[kept])
    return _deciding_at(fit_logistic(pl.concat(features), np.concatenate(answers), 8), CUT_ABOVE, PERSISTENCE)


def _fit_summary(examples: Sequence[Example], views: Sequence[View]) -> Models:
    """The scene's model learns from what the sentences' model says of books that it has not seen."""
    features, answers = [], []
    for fold in range(FOLDS):
        held_out = examples[fold::FOLDS]
        probe = _fit_summarising([each for at, each in enumerate(examples) if at % FOLDS != fold])
        for example, spans, scenes in views:
            if any(example is each for each in held_out):
                features.append(settings.summary_features(example.reading, spans, {"summarising": probe}))
                answers += [scene.setting == "summary" for scene in scenes]
    summary = fit_logistic(pl.concat(features), np.array(answers), 2)
    return {"summarising": _fit_summarising(examples), "summary": summary}


def _fit_summarising(examples: Sequence[Example]) -> Linear:
    vectors, answers = [], []
    for example in examples:
        scene = containing(example.spans, example.reading.tables["sentences"]["start"])
        vectors.append(example.reading.vectors[scene >= 0])
        answers.append(np.array([each.setting == "summary" for each in example.scenes])[scene[scene >= 0]])
    return fit_probe(np.vstack(vectors), np.concatenate(answers), 2000)


def _fit_home(views: Sequence[View]) -> Linear:
    features = pl.concat(settings.home_features(example.reading, spans) for example, spans, _ in views)
    labels = np.array([scene.setting for _, _, scenes in views for scene in scenes])
    return fit_logistic(features.filter(labels != "summary"), labels[labels != "summary"] == "domestic", 3)


def _fit_places(views: Sequence[View], models: Models) -> Models:
    judged = []
    for example, spans, scenes in views:
        reading = example.reading
        found = locating.candidates(reading, settings.with_settings(reading, spans, models))
        aliases = dict(reading.places.group_by("place").agg(pl.col("alias").unique()).iter_rows())
        rows = []
        for number, place, owner in found.select(locating.KEY).iter_rows():
            scene, keys = scenes[number], {place_key(alias) for alias in (place, *aliases[place])}
            is_right = bool(keys & scene.places) or owner in scene.homes
            rows.append((scene.setting != "summary", is_right, is_right or bool(keys & scene.around)))
        answers = pl.DataFrame(rows, dict.fromkeys(("has_setting", "is_right", "holds"), pl.Boolean), orient="row")
        judged.append(locating.candidate_features(found).hstack(answers).filter("has_setting").drop("has_setting"))
    every = pl.concat(judged)
    named = every.filter("named")
    place = fit_logistic(every.drop("is_right", "holds"), every["is_right"].to_numpy(), 20)
    named_place = fit_logistic(named.drop("is_right", "holds"), named["holds"].to_numpy(), 20)
    return {"place": _deciding_at(place, PLACE_ABOVE), "named_place": _deciding_at(named_place, NAMED_PLACE_ABOVE)}


def _fit_presence(examples: Sequence[Example], penalty: float = 1.0) -> Linear:
    """Labels say who is in a scene, not which mention shows it. Somebody is there if any of their mentions does."""
    features, groups, answers = [], [], []
    for example in examples:
        words = example.reading.words
        signs = presence.narrated(words, example.reading.people).drop_nulls("character")
        signs = signs.with_columns(scene=containing(example.spans, signs["start"])).filter(pl.col("scene") >= 0)
        signs = signs.filter(pl.Series([example.scenes[number].setting != "summary" for number in signs["scene"]]))
        features.append(presence.sign_features(words, signs))
        numbers: dict[tuple[int, str], int] = {}
        for number, name in signs.select("scene", "character").iter_rows():
            groups.append(numbers.setdefault((number, name), len(answers) + len(numbers)))
        answers += [name in example.scenes[number].people for number, name in numbers]
    design, group, is_there = Design.of(pl.concat(features)), np.array(groups), np.array(answers)

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        weights, bias = parameters[:-1], parameters[-1]
        scores = design.matrix @ weights + bias
        against_absence = np.bincount(group, np.logaddexp(0, scores)) + 1e-9  # minus the log of the chance of absence
        there = -np.expm1(-against_absence)
        losses = np.where(is_there, -np.log(there), against_absence)
        slopes = np.where(is_there, (there - 1) / there, 1)[group] * special.expit(scores)
        slope = np.r_[design.matrix.T @ slopes + penalty * weights, slopes.sum()]
        return losses.sum() + penalty / 2 * weights @ weights, slope

    best = optimize.minimize(loss, np.zeros(len(design.names) + 1), jac=True, method="L-BFGS-B").x
    return design.model(best[:-1, None], best[-1:])
