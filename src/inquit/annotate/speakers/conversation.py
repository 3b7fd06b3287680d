"""Deciding a conversation as a whole: who speaks each turn, and to whom, given the turns on both sides.

It is a chain in which a turn's state is a pair, speaker and addressee. The linker scores each person for each role,
and each way in which one pair can follow from the last; forward-backward then gives every turn its probabilities.
"""

import json
from dataclasses import dataclass, fields
from functools import cache

import numpy as np
from numpy.typing import NDArray

from inquit.runtime import bundle
from inquit.runtime.script import NOBODY

FILE = "conversation.json"
CHOICES = 6  # people considered for each turn, of whom the first is nobody
CHUNK = 500  # turns whose transitions are held at once
FLOOR = 1e-3
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Turns:
    """`people` is [turns, CHOICES], with NOBODY in column 0 and as padding; `moves` is [turns, linker.MOVES].

    The rest are [turns, CHOICES]: the linker's three probabilities; whether the turn's tag or signature names
    the person; whether it calls them by name; and how like their other speech its words are.
    """

    people: NDArray[np.int64]
    moves: Floats
    speaker: Floats
    addressee: Floats
    hears: Floats
    tagged: Floats
    called: Floats
    style: Floats

    def __len__(self) -> int:
        return len(self.people)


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
    to_oneself: float = -4.0
    sharpness: float = 1.0


@cache
def fitted() -> Weights:
    stored = json.loads(bundle.path(FILE).read_text(encoding="utf-8"))
    return Weights(**{field.name: stored[field.name] for field in fields(Weights)})


def move(
    speaker: np.ndarray, addressee: np.ndarray, next_speaker: np.ndarray, next_addressee: np.ndarray
) -> np.ndarray:
    """The number, in `linker.MOVES`, of the way in which the second pair follows from the first."""
    replies, goes_on = next_speaker == addressee, next_speaker == speaker
    answers, same_hearer = next_addressee == speaker, next_addressee == addressee
    cases = [goes_on & same_hearer, goes_on, replies & answers, replies, answers, same_hearer]
    return np.select(cases, [1, 2, 0, 3, 4, 5], 6)


def decode(turns: Turns, weights: Weights) -> Floats:
    """[turns, speaker, addressee]: the probability of each pair of choices."""
    alone = np.exp(_pair_scores(turns, weights)).reshape(len(turns), CHOICES**2)
    ahead, behind = alone / alone.sum(axis=1, keepdims=True), np.ones_like(alone)
    chunks = [range(start, min(start + CHUNK, len(turns))) for start in range(1, len(turns), CHUNK)]
    for chunk in chunks:
        for turn, step in zip(chunk, _steps(turns, chunk, weights), strict=True):
            reached = ahead[turn - 1] @ step * alone[turn]
            ahead[turn] = reached / reached.sum()
    for chunk in reversed(chunks):
        for turn, step in zip(chunk[::-1], _steps(turns, chunk, weights)[::-1], strict=True):
            reached = step @ (behind[turn] * alone[turn])
            behind[turn - 1] = reached / reached.sum()
    pairs = (ahead * behind) ** weights.sharpness
    return (pairs / pairs.sum(axis=1, keepdims=True)).reshape(-1, CHOICES, CHOICES)


def _pair_scores(turns: Turns, weights: Weights) -> Floats:
    is_nobody = np.arange(CHOICES) == 0
    padding = np.where((turns.people == NOBODY) & ~is_nobody, -np.inf, 0)
    speaks = weights.speaker * np.log(turns.speaker + FLOOR) + weights.nobody_speaks * is_nobody + padding
    speaks += weights.tagged * turns.tagged + weights.style * turns.style
    hears = weights.addressee * np.log(turns.addressee + FLOOR) + weights.nobody_hears * is_nobody + padding
    hears += weights.called * turns.called
    return speaks[:, :, None] + hears[:, None, :] + weights.to_oneself * np.diag(~is_nobody)


def _steps(turns: Turns, chunk: range, weights: Weights) -> Floats:
    """[chunk, pair, next pair]: how well each pair follows from each pair of the turn before."""
    before, now = turns.people[chunk.start - 1 : chunk.stop - 1], turns.people[chunk.start : chunk.stop]
    moves = move(
        before[:, :, None, None, None],
        before[:, None, :, None, None],
        now[:, None, None, :, None],
        now[:, None, None, None, :],
    )
    scores = (turns.moves[chunk.start : chunk.stop] + FLOOR) ** weights.move
    return np.take_along_axis(scores, moves.reshape(len(chunk), -1), axis=1).reshape(-1, CHOICES**2, CHOICES**2)
