"""Yes-or-no models, and the graphs in which `inquit.runtime.classifier` runs them.

A model is the mean, in log odds, of some members: boosted trees, and small networks, which make other mistakes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper
from scipy.special import expit

from inquit.store.files import write_file
from training.classifier.examples import rows_of
from training.classifier.network import Network
from training.classifier.trees import Trees


@dataclass(frozen=True)
class Fitted:
    """A model as it comes from fitting. It is called as a `Classifier` is."""

    names: list[str]
    members: list[Trees | Network]

    def __call__(self, features: Mapping[str, NDArray]) -> NDArray[np.float64]:
        rows = rows_of(features, self.names)
        return expit(np.mean([member.log_odds(rows) for member in self.members], axis=0)) if len(rows) else np.empty(0)

    def write(self, path: Path) -> None:
        """The graph lists the names of its features in its metadata."""
        results = [f"member{number}" for number in range(len(self.members))]
        nodes = [
            node for member, name in zip(self.members, results, strict=True) for node in member.nodes("rows", name)
        ]
        nodes += [helper.make_node("Mean", results, ["odds"]), helper.make_node("Sigmoid", ["odds"], ["chances"])]
        graph = helper.make_graph(
            nodes,
            path.stem,
            [helper.make_tensor_value_info("rows", TensorProto.FLOAT, [None, len(self.names)])],
            [helper.make_tensor_value_info("chances", TensorProto.FLOAT, [None, 1])],
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        helper.set_model_props(model, {"features": " ".join(self.names)})
        write_file(path, model.SerializeToString())
