"""Fitting the three logistic models."""

from collections.abc import Sequence

import polars as pl

from inquit.pipeline.stories.features import title_features
from inquit.pipeline.stories.guess import chosen_openings, collection_features
from training.logistic import fit_logistic
from training.stories.examples import Example, variants

PENALTY = 0.02  # on the squared weights, against a total weight of one for each book
# A title in a novel shows what one inside a story is like. All of a novel's count for this much of a collection's.
NOVEL_TITLES = 0.01
COLLECTION = 3.0  # collections are rare among the books at hand


def fit(examples: Sequence[Example]) -> dict[str, dict[str, float]]:
    usable = [example for example in examples if example.begins_story and not example.evidence.names.is_empty()]
    parting = _logistic(pl.concat(_title_rows(example) for example in usable if example.titled))
    titles = _logistic(pl.concat(_title_rows(example) for example in usable if example.is_collection))
    books = _logistic(pl.DataFrame([row for example in usable for row in _book_rows(example, parting)]))
    return {"parting": parting, "titles": titles, "books": books}


def _title_rows(example: Example) -> pl.DataFrame:
    evidence = example.evidence
    rows = pl.DataFrame(title_features(evidence.names, evidence.openings, evidence.end))
    weight = 1.0 if example.is_collection else NOVEL_TITLES
    return rows.with_columns(answer=pl.Series(example.begins_story), weight=weight * 10 / max(rows.height, 10))


def _book_rows(example: Example, parting: dict[str, float]) -> list[dict[str, float]]:
    """The model of books learns from the units that `parting` would give it."""
    rows = []
    made = [each for each in variants(example) if not each.evidence.names.is_empty()]
    for each in made:
        stories = chosen_openings(each.evidence, parting)
        if len(stories) > 1:
            is_whole = len(each.begins_story) == len(example.begins_story)
            weight = (0.5 if is_whole else 1 / len(made)) * (COLLECTION if each.is_collection else 1.0)
            rows.append(collection_features(each.evidence, stories) | {"answer": each.is_collection, "weight": weight})
    return rows


def _logistic(rows: pl.DataFrame) -> dict[str, float]:
    """`rows` has the features, the `answer` and its `weight`."""
    features = rows.drop("answer", "weight").with_columns(bias=1.0)
    values = features.to_numpy()  # rows x features
    answers, counts = rows["answer"].cast(pl.Float64).to_numpy(), rows["weight"].to_numpy()
    found = fit_logistic(values, answers, counts, PENALTY)
    return {name: round(float(weight), 3) for name, weight in zip(features.columns, found, strict=True)}
