"""Reading an exported linker back into torch, so that its training can go on."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from training.linker.network import Linker


def load(graph: Path) -> Linker:
    """The network of a file that `export` wrote.

    The file has only the final vector of each word piece. These become the frozen vectors, and the layers that
    training adds to them start by changing nothing.
    """
    weights = {name: torch.from_numpy(array.copy()) for name, array in _weights(onnx.load(graph)).items()}
    vectors = weights.pop("pieces.rows") * weights.pop("pieces.scale")
    network = Linker(vectors, torch.zeros(len(vectors), dtype=torch.long))
    nn.init.eye_(network.pieces.project.weight)
    nn.init.zeros_(network.pieces.project.bias)
    nn.init.zeros_(network.pieces.own.weight)
    network.load_state_dict(network.pieces.state_dict(prefix="pieces.") | weights)
    return network


def _weights(model: onnx.ModelProto) -> dict[str, np.ndarray]:
    """Each array as floats, under its name in torch."""
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    for name in [name.removesuffix(".whole") for name in stored if name.endswith(".whole")]:
        stored[name] = stored.pop(f"{name}.whole") * stored.pop(f"{name}.scale")
    weights = {name.removeprefix("linker."): array for name, array in stored.items() if name.startswith("linker.")}
    for node in model.graph.node:
        # The exporter transposes some layers' matrices, and then only their nodes keep the layers' names.
        if node.op_type == "MatMul" and node.input[1].startswith("onnx::") and node.input[1] in stored:
            path = node.name.split("/")[2:-1]  # such as rounds.0, zff, zff.0
            own = [part for part, inner in zip(path, [*path[1:], ""], strict=True) if not inner.startswith(f"{part}.")]
            weights[".".join([*own, "weight"])] = stored[node.input[1]].T
    return weights
