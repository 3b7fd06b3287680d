"""Write the linker as ONNX. Its weights are stored in int8, and multiplied as floats."""

import copy
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from inquit.runtime.script import Script, inputs
from training.linker.network import Answers, Linker

LARGE = 4096  # smaller arrays stay as floats


class Table(nn.Module):
    """What `PieceEmbedding` gives for each piece, worked out once and kept in int8."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.register_buffer("scale", vectors.abs().amax(1, keepdim=True) / 127)
        self.register_buffer("rows", (vectors / self.scale).round().to(torch.int8))

    def forward(self, pieces: Tensor) -> Tensor:
        return self.rows.index_select(0, pieces).float() * self.scale.index_select(0, pieces)


@torch.no_grad()
def export(network: Linker, sample: Script, file: Path) -> None:
    """`sample` is any window with several items and people in it."""
    network = copy.deepcopy(network).cpu().eval()
    network.pieces = Table(network.pieces(torch.arange(len(network.pieces.common))))
    arrays, _ = inputs(sample)
    axes = {
        **{name: {0: "words"} for name in ("pieces", "words")},
        **{name: {0: "items", 1: "people"} for name in ("named", "options")},
        **{"traits": {0: "items"}, "places": {1: "items"}, "people": {0: "people"}},
        **{"related": {0: "people", 1: "people"}, "hints": {0: "words", 1: "people"}},
    }
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            Answers(network).eval(),
            tuple(map(torch.from_numpy, arrays.values())),
            file,
            input_names=list(arrays),
            output_names=["beliefs", "kinds"],
            dynamic_axes=axes,
            opset_version=20,
            dynamo=False,
        )
    onnx.save(_in_int8(onnx.load(file)), file)


def _in_int8(model: onnx.ModelProto) -> onnx.ModelProto:
    """Each large matrix becomes whole numbers and scales, which the runtime multiplies out as it loads."""
    graph, expansions = model.graph, []
    for tensor in list(graph.initializer):
        array, name = numpy_helper.to_array(tensor), tensor.name
        if array.dtype != np.float32 or array.size < LARGE or array.shape[-1] == 1:
            continue
        scale = np.abs(array).max(axis=tuple(range(1, array.ndim)), keepdims=True).clip(1e-9) / 127
        tensor.CopyFrom(numpy_helper.from_array(np.rint(array / scale).astype(np.int8), f"{name}.whole"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        expansions.append(helper.make_node("Cast", [f"{name}.whole"], [f"{name}.real"], to=TensorProto.FLOAT))
        expansions.append(helper.make_node("Mul", [f"{name}.real", f"{name}.scale"], [name]))
    for node in reversed(expansions):
        graph.node.insert(0, node)
    for node in graph.node:
        node.doc_string = ""
    return model
