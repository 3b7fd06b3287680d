"""Both classifiers on the labelled passages, as in section 4 of the paper."""

import json
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from inquit.core.views import word_count
from inquit.evaluate.space import gold
from inquit.evaluate.space.figures import Figure
from inquit.measures.space import metrics
from inquit.measures.space.passages import TRASH_THRESHOLD
from inquit.pipeline.space.passages import score_passages
from inquit.pipeline.stage import Context

# What training gave each of its passages while that passage's fold was held out of every part of the model.
HELD_OUT = Path(__file__).with_name("held-out.json")
# Loose passages begin and end in mid-speech, so dialogue is found as the paper finds it: by its marks.
QUOTATION_MARK = r"[\"“”]|(?:^|\s)['‘]\s?[A-Z]|[,.!?]['’](?:\s|$)"

_confidence, _words = (pl.col("domestic") - 0.5).abs(), word_count(pl.col("text"))
_dialogue = pl.col("text").str.contains(QUOTATION_MARK)
SUBSETS = {
    "above 0.7 or below 0.3": _confidence > 0.2,
    "0.3 to 0.4 or 0.6 to 0.7": _confidence.is_between(0.1, 0.2, "right"),
    "0.4 to 0.6": _confidence <= 0.1,
    "under 120 words": _words < 120,
    "120 to 220 words": _words.is_between(120, 220),
    "over 220 words": _words > 220,
    "with dialogue": _dialogue,
    "without dialogue": ~_dialogue,
}


def figures(folder: Path, context: Context) -> Iterator[Figure]:
    """No passage is scored by a model that was fitted on it."""
    sets = {
        name: gold.read(folder, name)
        for name in ("training", "validation", "withheld", "in context", "validation trash")
    }
    scores = _scores(pl.concat(sets.values()), context)
    sets = {name: rows.join(scores, on="key", maintain_order="left") for name, rows in sets.items()}
    decided = {name: rows.filter(pl.col("label").is_in(["domestic", "other"])) for name, rows in sets.items()}
    for name, rows in (("training, held out", decided["training"]), ("validation", decided["validation"])):
        yield from _overall("domestic", name, rows, 0.5)
        for subset, test in SUBSETS.items():
            yield _accuracy(name, f"accuracy, {subset}", rows.filter(test))
    for words, given in (("in context", True), ("from the passage alone", False)):
        yield _accuracy("validation", f"accuracy, labelled {words}", decided["validation"].filter(in_context=given))
    yield from _overall("domestic", "withheld", decided["withheld"], 0.5)
    yield _accuracy("ground truth", "accuracy, labelled in context", decided["in context"])
    yield from _overall(
        "trash", "validation and withheld", pl.concat([sets["validation trash"], sets["withheld"]]), TRASH_THRESHOLD
    )


def _scores(rows: pl.DataFrame, context: Context) -> pl.DataFrame:
    held_out = json.loads(HELD_OUT.read_bytes())
    unseen = rows.unique("key", maintain_order=True).filter(~pl.col("key").is_in(list(held_out)))
    scored = unseen.select("key").hstack(score_passages(unseen["text"].to_list(), context))
    return pl.concat(
        [scored, pl.DataFrame({"key": list(held_out), "domestic": list(held_out.values())})], how="diagonal"
    )


def _overall(classifier: str, data: str, rows: pl.DataFrame, threshold: float) -> Iterator[Figure]:
    true, probability = (rows["label"] == classifier).to_numpy(), rows[classifier].to_numpy()
    called = probability > threshold
    for measure, hits in (("accuracy", true == called), ("precision", true[called]), ("recall", called[true])):
        yield Figure(classifier, data, measure, len(hits), *metrics.wilson(hits))
    yield Figure(classifier, data, "macro F1", len(true), *metrics.bootstrap(metrics.macro_f1, true, called))
    yield Figure(classifier, data, "calibration error", len(true), metrics.calibration_error(true, probability))


def _accuracy(data: str, measure: str, rows: pl.DataFrame) -> Figure:
    hits = (rows["label"] == "domestic") == (rows["domestic"] > 0.5)
    return Figure("domestic", data, measure, len(hits), *metrics.wilson(hits.to_numpy()))
