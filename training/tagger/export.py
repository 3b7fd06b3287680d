"""Write the tagger as ONNX, node by node, so that every fused operator is there by design.

Two graphs share one file of int8 weights: one multiplies in int8 (for CPUs), the other in floats (for GPUs).
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from inquit.runtime.tagger import COLUMNS, PieceBlock
from training.tagger.network import BAND, CLS, HEAD_WIDTH, LAYERS, SEP, SIZES, WIDTH, Tagger

WEIGHTS_FILE = "tagger.weights"
WEIGHT_LIMIT = 63  # seven bits: with eight, x86 processors without VNNI overflow their 16-bit sums
FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "BiasGelu"}
Arrays = dict[str, NDArray[Any]]
Ports = Mapping[str, tuple[int, Sequence[str | int]]]  # the type and shape of each input or output
WHOLE, REAL = TensorProto.INT64, TensorProto.FLOAT
INPUTS: Ports = {
    "ids": (WHOLE, ["pieces"]),
    "shapes": (WHOLE, ["pieces"]),
    "sentence": (WHOLE, ["pieces"]),
    "words": (WHOLE, ["words"]),
    "pool": (REAL, ["sentences", "pieces"]),
}
OUTPUTS: Ports = {
    "labels": (WHOLE, ["words", len(COLUMNS)]),
    "heads": (WHOLE, ["words"]),
    "states": (REAL, ["sentences", WIDTH]),
}


class Graph:
    """A list of nodes under construction. `stored` holds the arrays that go to the weights file."""

    def __init__(self, weights: Arrays, peaks: Arrays, integer: bool) -> None:
        self.weights, self.peaks, self.integer = weights, peaks, integer
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.stored: Arrays = {}

    def op(self, kind: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = output or f"{kind}{len(self.nodes)}"
        domain = "com.microsoft" if kind in FUSED else ""
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def constant(self, value: Any) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32 if array.dtype.kind == "f" else np.int64)
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def store(self, name: str, array: NDArray[Any]) -> str:
        self.stored[name] = np.ascontiguousarray(array)
        return name

    def parameter(self, name: str) -> str:
        return self.store(name, self.weights[name])

    def linear(self, x: str, layer: str, bias: bool = True) -> str:
        """`x @ weight.T + bias`, with a scale for each output channel."""
        weight = self.weights[f"{layer}.weight"].T
        if layer in self.peaks:  # shift the range of a few very large inputs into the weights (SmoothQuant)
            shift = np.sqrt(self.peaks[layer] / np.abs(weight).max(axis=1))
            x, weight = self.op("Mul", x, self.store(f"{layer}.shift", 1 / shift)), weight * shift[:, None]
        scale = np.abs(weight).max(axis=0) / WEIGHT_LIMIT
        whole = self.store(f"{layer}.weight", np.rint(weight / scale).astype(np.int8))
        scales = self.store(f"{layer}.scale", scale)
        offset = [self.parameter(f"{layer}.bias")] if bias else []
        if self.integer:
            return self.op("DynamicQuantizeMatMul", x, whole, scales, *([""] if bias else []), *offset)
        product = self.op("MatMul", x, self.op("Mul", self.op("Cast", whole, to=TensorProto.FLOAT), scales))
        return self.op("Add", product, *offset) if bias else product

    def norm(self, x: str, skip: str, layer: str) -> str:
        scale, bias = self.parameter(f"{layer}.weight"), self.parameter(f"{layer}.bias")
        flat = self.op("Squeeze", self.op("Add", x, skip), [0])  # hides the pair from a fusion that is slower
        return self.op("Unsqueeze", self.op("LayerNormalization", flat, scale, bias, epsilon=1e-12), [0])

    def slice(self, x: str, start: Any, end: Any, axis: int) -> str:
        return self.op("Slice", x, [start], end if isinstance(end, str) else [end], [axis])


def export(network: Tagger, sample: Iterable[PieceBlock], folder: Path) -> None:
    """Write both graphs and their weights. `sample` is text on which to measure the activations' ranges."""
    weights, peaks = _weights(network), _peaks(network, sample)
    for name, integer in (("tagger.onnx", True), ("tagger-float.onnx", False)):
        graph = Graph(weights, peaks, integer)
        _heads(graph, _encoder(graph))
        _save(graph, INPUTS, OUTPUTS, folder / name)


def export_encoder(network: Tagger, sample: Iterable[PieceBlock], folder: Path) -> Path:
    """Write an int8 graph that gives the state of every piece, and return its path."""
    graph = Graph(_weights(network), _peaks(network, sample), integer=True)
    graph.op("Identity", _encoder(graph), output="states")
    folder.mkdir(exist_ok=True)
    inputs = {name: INPUTS[name] for name in ("ids", "shapes")}
    _save(graph, inputs, {"states": (REAL, ["pieces", WIDTH])}, folder / "encoder.onnx")
    return folder / "encoder.onnx"


def _weights(network: Tagger) -> Arrays:
    """The network's arrays, with each layer's query, key and value also joined into one."""
    weights = {name: value.detach().float().cpu().numpy() for name, value in network.state_dict().items()}
    for layer in range(LAYERS):
        for part in ("weight", "bias"):
            stem = f"enc.encoder.layer.{layer}.attention.self"
            weights[f"{stem}.{part}"] = np.concatenate(
                [weights[f"{stem}.{x}.{part}"] for x in ("query", "key", "value")]
            )
    return weights


@torch.no_grad()
def _peaks(network: Tagger, sample: Iterable[PieceBlock]) -> Arrays:
    """The largest size of each input channel, for the layers that follow a normalisation."""
    peaks: Arrays = {}

    def watch(name: str, module: torch.nn.Module) -> Any:
        def record(_: Any, inputs: tuple[torch.Tensor]) -> None:
            peaks[name] = np.maximum(peaks.get(name, 1e-3), inputs[0].abs().amax(0).cpu().numpy())

        return module.register_forward_pre_hook(record)

    watched = ("attention.self.query", "intermediate.dense", "tag.0", "arc")
    hooks = [watch(name.removesuffix(".query"), m) for name, m in network.named_modules() if name.endswith(watched)]
    for block in sample:
        network.eval()(torch.tensor(block.ids), torch.tensor(block.shapes))
    for hook in hooks:
        hook.remove()
    return peaks


def _embeddings(g: Graph) -> str:
    table = g.weights["enc.embeddings.word_embeddings.weight"]
    scale = np.abs(table).max(axis=1, keepdims=True).clip(1e-9) / 127
    ids = g.op("Concat", [CLS], "ids", [SEP], axis=0)
    rows = g.op("Gather", g.store("words.weight", np.rint(table / scale).astype(np.int8)), ids)
    words = g.op("Mul", g.op("Cast", rows, to=TensorProto.FLOAT), g.op("Gather", g.store("words.scale", scale), ids))
    shapes = g.op("Pad", g.op("Gather", g.parameter("feat.weight"), "shapes"), [1, 0, 1, 0])
    places = g.weights["enc.embeddings.position_embeddings.weight"][:256]
    places = g.store("places", places + g.weights["enc.embeddings.token_type_embeddings.weight"][0])
    extra = g.op("Add", shapes, g.slice(places, 0, g.op("Shape", ids), 0))
    return g.norm(g.op("Unsqueeze", words, [0]), g.op("Unsqueeze", extra, [0]), "enc.embeddings.LayerNorm")


def _encoder(g: Graph) -> str:
    """The states of the block's pieces, [pieces, WIDTH]."""
    x = _embeddings(g)
    for layer in (f"enc.encoder.layer.{number}" for number in range(LAYERS)):
        joined = g.linear(x, f"{layer}.attention.self")
        width = len(g.weights[f"{layer}.attention.self.query.bias"])
        query, key, value = (g.slice(joined, at * width, (at + 1) * width, 2) for at in range(3))
        heard = g.op("MultiHeadAttention", query, key, value, num_heads=width // HEAD_WIDTH)
        x = g.norm(g.linear(heard, f"{layer}.attention.output.dense"), x, f"{layer}.attention.output.LayerNorm")
        wide = g.linear(x, f"{layer}.intermediate.dense", bias=False)
        wide = g.op("BiasGelu", wide, g.parameter(f"{layer}.intermediate.dense.bias"))
        x = g.norm(g.linear(wide, f"{layer}.output.dense"), x, f"{layer}.output.LayerNorm")
    return g.slice(g.op("Squeeze", x, [0]), 1, -1, 0)


def _heads(g: Graph, states: str) -> None:
    g.op("MatMul", "pool", states, output="states")
    words = g.op("Gather", states, "words")
    logits = g.linear(g.op("Gelu", g.linear(words, "tag.0")), "tag.2")
    ends = dict(zip(SIZES, np.cumsum(list(SIZES.values())).tolist(), strict=True))
    best = [g.op("ArgMax", g.slice(logits, ends[name] - SIZES[name], ends[name], 1), axis=1) for name in COLUMNS]
    g.op("Concat", *best, axis=1, output="labels")

    arcs = g.linear(words, "arc")
    scores = g.op("MatMul", g.op("Div", g.slice(arcs, 0, 128, 1), 8.0), g.op("Transpose", g.slice(arcs, 128, 256, 1)))
    distance = g.op("Clip", g.op("Sub", "words", g.op("Unsqueeze", "words", [1])), -BAND, BAND)
    scores = g.op("Add", scores, g.op("Gather", g.parameter("arc_bias"), g.op("Add", distance, BAND)))
    sentence = g.op("Gather", "sentence", "words")
    together = g.op("Equal", sentence, g.op("Unsqueeze", sentence, [1]))
    g.op("ArgMax", g.op("Where", together, scores, -1e9), axis=1, keepdims=0, output="heads")


def _write_weights(arrays: Arrays, folder: Path) -> list[TensorProto]:
    tensors = []
    with (folder / WEIGHTS_FILE).open("wb") as file:
        for name, array in arrays.items():
            file.write(bytes(-file.tell() % 64))
            tensor = numpy_helper.from_array(array, name)
            onnx.external_data_helper.set_external_data(tensor, WEIGHTS_FILE, file.tell(), array.nbytes)
            file.write(tensor.raw_data)
            tensor.ClearField("raw_data")
            tensors.append(tensor)
    return tensors


def _save(g: Graph, inputs: Ports, outputs: Ports, file: Path) -> None:
    ports = ([helper.make_tensor_value_info(name, *side[name]) for name in side] for side in (inputs, outputs))
    graph = helper.make_graph(g.nodes, "tagger", *ports, g.constants + _write_weights(g.stored, file.parent))
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=9), file)
