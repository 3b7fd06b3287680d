"""Deciding a conversation as a whole: who speaks each turn, and to whom, given the turns on both sides.

It is a chain in which a turn's state is a pair, speaker and addressee. The linker scores each person for each role,
and each way in which one pair can follow from the last; forward-backward then gives every turn its probabilities.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from inquit.pipeline.speakers.choices import CHOICES, FLOOR, Floats
from inquit.runtime import bundle
from inquit.runtime.script import NOBODY

FILE = "conversation.json"
TRUSTED = 0.4  # added to the linker's probability for somebody who is tagged or called, so that it cannot veto them
# The move, by whether the next speaker (row) and addressee (column) were the speaker, the addressee or neither.
_MOVES = np.array([[2, 1, 2], [0, 3, 3], [4, 5, 6]], np.uint8)


@dataclass(frozen=True)
class TurnEvidence:
    """`people` is [turns, CHOICES], with NOBODY in column 0 and as padding; `moves` is [turns, linker.MOVES].

    The rest are [turns, CHOICES]: the linker's three probabilities; whether the turn's tag or signature names
    the person; whether it calls them by name; and the three scores of `speaker_style`.
    """

    people: NDArray[np.int64]
    moves: Floats
    speaker: Floats
    addressee: Floats
    hears: Floats
    tagged: Floats
    called: Floats
    style: Floats
    calls_so: Floats
    called_so: Floats

    def __len__(self) -> int:
        return len(self.people)

    @cached_property
    def steps(self) -> NDArray[np.uint8]:
        """[turns - 1, pair, next pair]: the move from each pair of choices to each of the next turn's."""
        before, after = self.people[:-1, :, None, None], self.people[1:, None, None, :]
        moves = move(before[..., None], before[:, None], after[..., None], after[:, None])
        return moves.reshape(-1, CHOICES**2, CHOICES**2)


@dataclass(frozen=True)
class Weights:
    """How much each kind of evidence counts. They are fitted on novels that the linker has not seen."""

    speaker: float = 1.0
    addressee: float = 0.5
    move: float = 0.3
    nobody_speaks: float = 0.0
    nobody_hears: float = 0.0
    tagged: float = 2.0
    called: float = 1.0
    style: float = 0.0
    calls_so: float = 0.0
    called_so: float = 0.0
    to_oneself: float = -4.0
    sharpness: float = 1.0


@cache
def fitted() -> Weights:
    return Weights(**bundle.read_json(FILE))


def move(
    speaker: np.ndarray, addressee: np.ndarray, next_speaker: np.ndarray, next_addressee: np.ndarray
) -> np.ndarray:
    """The number, in `linker.MOVES`, of the way in which the second pair follows from the first."""

    def was(person: np.ndarray) -> np.ndarray:
        return np.where(person == speaker, np.uint8(0), np.where(person == addressee, np.uint8(1), np.uint8(2)))

    return _MOVES[was(next_speaker), was(next_addressee)]


def decode(turns: TurnEvidence, weights: Weights) -> Floats:
    """[turns, speaker, addressee]: the probability of each pair of choices."""
    alone = np.exp(_pair_scores(turns, weights)).reshape(len(turns), CHOICES**2)
    ahead, behind = alone / alone.sum(axis=1, keepdims=True), np.ones_like(alone)
    scores, steps = (turns.moves + FLOOR) ** weights.move, turns.steps
    for turn in range(1, len(turns)):
        reached = ahead[turn - 1] @ scores[turn].take(steps[turn - 1]) * alone[turn]
        ahead[turn] = reached / reached.sum()
    for turn in range(len(turns) - 1, 0, -1):
        reached = scores[turn].take(steps[turn - 1]) @ (behind[turn] * alone[turn])
        behind[turn - 1] = reached / reached.sum()
    pairs = (ahead * behind) ** weights.sharpness
    return (pairs / pairs.sum(axis=1, keepdims=True)).reshape(-1, CHOICES, CHOICES)


def _pair_scores(turns: TurnEvidence, weights: Weights) -> Floats:
    is_nobody = np.arange(CHOICES) == 0
    padding = np.where((turns.people == NOBODY) & ~is_nobody, -np.inf, 0)
    speaks = (
        weights.speaker * np.log(turns.speaker + FLOOR + TRUSTED * turns.tagged)
        + weights.nobody_speaks * is_nobody
        + padding
    )
    speaks += weights.tagged * turns.tagged + weights.style * turns.style + weights.calls_so * turns.calls_so
    hears = (
        weights.addressee * np.log(turns.addressee + FLOOR + TRUSTED * turns.called)
        + weights.nobody_hears * is_nobody
        + padding
    )
    hears += weights.called * turns.called + weights.called_so * turns.called_so
    return speaks[:, :, None] + hears[:, None, :] + weights.to_oneself * np.diag(~is_nobody)
