"""How near the tagger comes to the processor's int8 matrix rate, and what the linker costs beside it, on one core.

The matrix rate is that of ONNX Runtime's own kernel on one large product with nothing else to do. Needs the
`train` extra.
"""

import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import click
import numpy as np
import polars as pl
from onnx import TensorProto, helper, numpy_helper

from inquit import readers
from inquit.cli.output import print_table
from inquit.core.schemas import ENCODING_WIDTH
from inquit.pipeline import cast, quoted, sentences, speakers, tagging
from inquit.pipeline.stage import Context
from inquit.runtime import engine, tagger
from training.tagger.network import HEAD_WIDTH, LAYERS, STUDENT

# The layers' int8 products. Attention, which is in floats, and the heads are not counted.
PRODUCTS_A_PIECE = LAYERS * ENCODING_WIDTH * (4 * STUDENT.heads * HEAD_WIDTH + 2 * STUDENT.units)
SIDE, REPEATS = 1024, 30


def cpu_seconds(function: Callable[[], object]) -> float:
    started = time.process_time()
    function()
    return time.process_time() - started


def matrix_rate() -> float:
    """Multiplications and additions a second."""
    rng, value = np.random.default_rng(0), helper.make_tensor_value_info
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "w"], ["y"])],
        "product",
        [value("x", TensorProto.UINT8, [SIDE, SIDE])],
        [value("y", TensorProto.INT32, [SIDE, SIDE])],
        [numpy_helper.from_array(rng.integers(-63, 64, (SIDE, SIDE), np.int8), "w")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    options = engine.onnxruntime().SessionOptions()
    options.intra_op_num_threads = 1
    product = engine.onnxruntime().InferenceSession(model.SerializeToString(), options)
    inputs = {"x": rng.integers(0, 256, (SIDE, SIDE), np.uint8)}
    return SIDE**3 / float(np.median([cpu_seconds(lambda: product.run(None, inputs)) for _ in range(REPEATS)]))


@click.command(help=__doc__)
@click.argument("novel", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(novel: Path) -> None:
    tables, seconds = readers.read(novel).tables, {}
    with patch.object(tagger, "tag_block", wraps=tagger.tag_block) as watched:
        for stage in (module.STAGE for module in (sentences, quoted, tagging, cast, speakers)):
            started = time.process_time()
            tables = tables.replace(**stage.run(tables, Context(device="cpu")))
            seconds[stage.name] = time.process_time() - started
    pieces, words = sum(len(call.args[1].ids) + 2 for call in watched.call_args_list), len(tables.text.split())
    reached, peak = pieces * PRODUCTS_A_PIECE / seconds["tagging"], matrix_rate()
    figures = {
        "tagging, words a core-second": words / seconds["tagging"],
        "speakers, words a core-second": words / seconds["speakers"],
        "speakers as a share of tagging": seconds["speakers"] / seconds["tagging"],
        "int8 matrix rate, GMAC/s": peak / 1e9,
        "the whole tagging stage, GMAC/s": reached / 1e9,
        "share of the matrix rate": reached / peak,
    }
    print_table(pl.DataFrame({"figure": list(figures), "value": list(figures.values())}))


if __name__ == "__main__":
    main()
