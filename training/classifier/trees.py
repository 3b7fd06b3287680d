"""Boosted trees."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, helper

from training.classifier.examples import Examples


@dataclass(frozen=True)
class Trees:
    booster: lightgbm.Booster

    def log_odds(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        return np.asarray(self.booster.predict(rows, raw_score=True, num_threads=1))

    def nodes(self, source: str, result: str) -> list[NodeProto]:
        """The same trees in ONNX."""
        lists: dict[str, list] = defaultdict(list)
        for tree, dumped in enumerate(self.booster.dump_model()["tree_info"]):
            nodes = list(_nodes(dumped["tree_structure"]))
            numbers = {id(node): number for number, node in enumerate(nodes)}
            for node in nodes:
                for name, value in _attributes(tree, node, numbers).items():
                    lists[name].append(value)
        return [
            helper.make_node("TreeEnsembleRegressor", [source], [result], domain="ai.onnx.ml", n_targets=1, **lists)
        ]


def fit_trees(examples: Examples, trees: int, directions: Mapping[str, int] | None = None, **settings: Any) -> Trees:
    """`directions` has 1 for each feature that may only raise the chance, and -1 for each that may only lower it."""
    parameters = {
        "objective": "binary",
        "learning_rate": 0.06,
        "num_leaves": 31,
        "min_data_in_leaf": 30,
        "feature_fraction": 0.3,
        "lambda_l2": 10.0,
        "max_bin": 63,
        "monotone_constraints": [(directions or {}).get(name, 0) for name in examples.names],
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(examples.rows, examples.answers, weight=examples.weights, feature_name=examples.names)
    return Trees(lightgbm.train(parameters | settings, data, trees))


def _nodes(node: dict) -> Iterator[dict]:
    yield node
    if "split_feature" in node:
        yield from _nodes(node["left_child"])
        yield from _nodes(node["right_child"])


def _attributes(tree: int, node: dict, numbers: dict[int, int]) -> dict[str, Any]:
    """What one node adds to each list of the ONNX operator."""
    is_leaf = "split_feature" not in node
    found = {
        "nodes_treeids": tree,
        "nodes_nodeids": numbers[id(node)],
        "nodes_modes": "LEAF" if is_leaf else "BRANCH_LEQ",
        "nodes_featureids": 0 if is_leaf else node["split_feature"],
        "nodes_values": 0.0 if is_leaf else _rounded_down(node["threshold"]),
        "nodes_truenodeids": 0 if is_leaf else numbers[id(node["left_child"])],
        "nodes_falsenodeids": 0 if is_leaf else numbers[id(node["right_child"])],
        "nodes_missing_value_tracks_true": int(not is_leaf and _missing_goes_left(node)),
    }
    if is_leaf:
        leaf = {"treeids": tree, "nodeids": numbers[id(node)], "ids": 0, "weights": float(node["leaf_value"])}
        found |= {f"target_{name}": value for name, value in leaf.items()}
    return found


def _missing_goes_left(node: dict) -> bool:
    """A feature that was never missing in training counts as 0 where it is."""
    return node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] >= 0


def _rounded_down(threshold: float) -> float:
    """The 32-bit threshold that sends every 32-bit value the same way as this one does."""
    rounded = np.float32(min(threshold, float(np.finfo(np.float32).max)))
    return float(rounded if float(rounded) <= threshold else np.nextafter(rounded, np.float32(-np.inf)))
