"""The tagger: packs whole sentences into blocks of word pieces, and labels each block."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inquit.runtime import bundle, engine

FILES = ("tagger.onnx", "tagger-float.onnx", "tagger.weights", "tokenizer.json", "labels.json")
COLUMNS = ("entity", "event", "upos", "dep", "xpos", "sense")
# Names the space of the sentence vectors, which a student shares with its teacher. A new teacher needs a new name.
ENCODER = "7a00dc2a1e6abb3c"
LONGEST = 254  # pieces in a training block; a longer sentence is cut
PACKED = 160  # attention costs the square of a block's length, so sentences are packed only to this
FRESH = 96  # a paragraph this long starts a block, so that an edit moves few blocks


@dataclass(frozen=True)
class PieceBlock:
    """`ids`, `shapes` and `sentence` (from 0) are by piece; `words` holds the first piece of each word."""

    ids: NDArray[np.int64]
    shapes: NDArray[np.int64]
    sentence: NDArray[np.int64]
    words: NDArray[np.int64]


@dataclass(frozen=True)
class Tagged:
    """`labels` is [words, COLUMNS], `heads` a word of the block for each word, `states` a sum for each sentence."""

    labels: NDArray[np.uint8]
    heads: NDArray[np.int16]
    states: NDArray[np.float16]


def load(device: str = "cpu") -> Any:
    """The network. A CPU multiplies in int8; a GPU takes the same weights as floats."""
    return engine.session(bundle.path("tagger.onnx"), bundle.path("tagger-float.onnx"), device)


def pack(sentence: NDArray[np.int64], opens_paragraph: NDArray[np.bool_], words: NDArray[np.int64]) -> list[int]:
    """The first piece of each block, and then the number of pieces."""
    count = len(sentence)
    paragraphs = np.flatnonzero(opens_paragraph)
    fresh = set(paragraphs[np.diff(paragraphs, append=count) >= FRESH].tolist())
    bounds = [*np.flatnonzero(np.diff(sentence, prepend=-1)).tolist(), count]
    cuts: list[int] = []
    for start, end in pairwise(bounds):
        if not cuts or start in fresh or end - cuts[-1] > PACKED:
            cuts.append(start)
        while (left := end - cuts[-1]) > LONGEST:
            blocks_needed = ceil(left / LONGEST)
            ideal = cuts[-1] + left // blocks_needed
            word = int(words[np.searchsorted(words, ideal, "right") - 1]) if len(words) else 0
            cuts.append(word if cuts[-1] < word <= ideal else ideal)
    return [*cuts, count]


def tag_block(network: Any, block: PieceBlock) -> Tagged:
    """Run one block alone: int8 ranges are set by what is run together, so batching would change the results."""
    members = block.sentence == np.arange(block.sentence[-1] + 1)[:, None]
    inputs = {
        "ids": block.ids,
        "shapes": block.shapes,
        "words": block.words if len(block.words) else np.zeros(1, np.int64),
    }
    labels, heads, states = network.run(None, inputs | {"sentence": block.sentence, "pool": members.astype(np.float32)})
    count = len(block.words)
    return Tagged(labels[:count].astype(np.uint8), heads[:count].astype(np.int16), states.astype(np.float16))
