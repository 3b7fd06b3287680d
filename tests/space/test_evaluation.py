import json

import numpy as np
import polars as pl
import pytest

from inquit.evaluate.space import figures, gold, passages
from inquit.evaluate.space.novels import beside_published
from inquit.measures.space import metrics
from inquit.pipeline.stage import Context


def test_macro_f1_is_the_mean_over_both_classes():
    true, called = np.array([1, 1, 1, 0, 0], bool), np.array([1, 1, 0, 1, 0], bool)
    assert metrics.macro_f1(true, called) == pytest.approx((2 / 3 + 1 / 2) / 2)


def test_wilsons_interval():
    assert metrics.wilson(np.arange(10) < 8) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert metrics.wilson(np.ones(16, bool)) == pytest.approx((1, 0.8064, 1), abs=1e-4)


def test_calibration_error():
    assert metrics.calibration_error(np.arange(10) < 7, np.full(10, 0.9)) == pytest.approx(0.2)


def test_novels_are_matched_by_author_and_main_title():
    listed = [
        ("The Old Mill. A Tale.", "Vané, Ruth", 0.2),
        ("Old Mill; or, The Weir", "Vane, Ruth", 0.4),
        ('The Town. By the Author of "The Old Mill"', "Vane, Ruth", 0.9),
        ("The Old Mill", "Orme, Giles", 0.8),
        ("The History of Mr. Lorne", "Orme, Giles", 0.1),
    ]
    ours = [
        ("The Old Mill, Vol. 1", "Ruth Vane", 1, 10),
        ("The Old Mill, Vol. 2", "Ruth Vane", 5, 20),
        ("Mr. Lorne", "Giles Orme", 1, 2),
        ("The Moor", "Giles Orme", 1, 2),
    ]
    paired = beside_published(
        pl.DataFrame(ours, ["title", "author", "domestic", "passages"], orient="row"),
        pl.DataFrame(listed, ["title", "author", "published"], orient="row"),
    )
    assert paired.select("share", "published").to_numpy() == pytest.approx(np.array([[0.2, 0.3], [0.5, 0.1]]))


def test_the_wrong_folder_is_named(run, tmp_path):
    result = run("evaluate", "space", tmp_path)
    assert result.exit_code == 1 and "has no DataForClassifier" in result.stderr


def test_held_out_scores_cover_the_training_passages_and_no_test_passage(shared):
    folder, held_out = shared("domestic"), set(json.loads(passages.HELD_OUT.read_bytes()))
    assert held_out == set(gold.read(folder, "training")["key"])
    assert not held_out & {key for name in ("validation trash", "withheld") for key in gold.read(folder, name)["key"]}


def test_accuracy_on_unseen_passages_does_not_fall(shared):
    table = figures.table(passages.figures(shared("domestic"), Context()))
    accuracy = table.filter(data="validation", measure="accuracy")
    recall = table.filter(classifier="trash", measure="recall")
    assert (accuracy["cases"].item(), recall["cases"].item()) == (115, 16)
    assert accuracy["value"].item() >= 0.735  # 0.748 as shipped; int8 results vary a little with the processor
    assert recall["value"].item() >= 0.75
