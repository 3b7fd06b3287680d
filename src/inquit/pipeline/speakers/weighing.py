"""The small fitted networks that turn the clues to each choice into its probability."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import scipy
from numpy.typing import NDArray

from inquit.pipeline.speakers.choices import Choices, Clues, Floats
from inquit.runtime import bundle

FILE = "clues.json"
BLOCK = 2000  # rows at a time, which bounds memory


@dataclass(frozen=True)
class Scorer:
    """A choice's score is a weighted sum of its clues, plus what one hidden layer makes of them."""

    clues: list[str]
    direct: NDArray[np.float32]  # [clues]
    hidden: NDArray[np.float32]  # [clues, units]
    bias: NDArray[np.float32]  # [units]
    output: NDArray[np.float32]  # [units]

    def chances(self, choices: Choices, clues: Clues) -> Floats:
        """[rows, choices]: the probability of each."""
        scores = np.where(choices.offered, 0, -np.inf)
        for start in range(0, len(scores), BLOCK):
            rows = slice(start, start + BLOCK)
            offered = choices.offered[rows]
            values = np.array([np.broadcast_to(clues[name][rows], offered.shape) for name in self.clues], np.float32)
            values = values[:, offered].T  # [offered, clues]
            scores[rows][offered] = values @ self.direct + (values @ self.hidden + self.bias).clip(0) @ self.output
        return scipy.special.softmax(scores, axis=1)


@cache
def fitted() -> dict[str, dict]:
    return bundle.read_json(FILE)


def scorer(question: str) -> Scorer:
    """The network that `python -m training.linker` fitted for one question."""
    stored = fitted()[question]
    arrays = {name: np.array(values, np.float32) for name, values in stored.items() if name != "clues"}
    return Scorer(stored["clues"], **arrays)
