"""Deciding a conversation as a whole: who speaks each turn, and to whom, given the turns on both sides.

It is a chain in which a turn's state is a pair, speaker and addressee. The linker and the clues of the text each score
every person for each role, and the linker scores each way in which one pair can follow from the last. Forward-backward
then gives every turn its probabilities.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from inquit.pipeline.speakers.choices import FLOOR, Floats
from inquit.runtime import bundle
from inquit.runtime.script import NOBODY

FILE = "conversation.json"
CHOICES = 6  # people considered for each turn, of whom the first is nobody
TRUSTED = 0.4  # added to the linker's probability for somebody who is tagged or called, so that it cannot veto them
# The move, by whether the next speaker (row) and addressee (column) were the speaker, the addressee or neither.
_MOVES = np.array([[2, 1, 2], [0, 3, 3], [4, 5, 6]], np.uint8)


@dataclass(frozen=True)
class TurnEvidence:
    """`people` is [turns, CHOICES], with NOBODY in column 0 and as padding; `moves` is [turns, linker.MOVES];
    `gaps` is, by turn, how many paragraphs after the end of the last one it begins.

    The rest are [turns, CHOICES]: the linker's three probabilities; whether the turn's tag or signature names
    the person; and whether it calls them by name.
    """

    people: NDArray[np.int64]
    moves: Floats
    gaps: NDArray[np.int64]
    speaker: Floats
    addressee: Floats
    hears: Floats
    tagged: Floats
    called: Floats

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

    speaker: float = 0.3
    addressee: float = 0.2
    text_speaker: float = 0.5
    text_addressee: float = 0.4
    move: float = 0.3
    goes_on_below: float = -0.5  # the same speaker again, in the very next paragraph
    goes_on_beside: float = 0.5  # or in the same one
    nobody_speaks: float = 0.0
    nobody_hears: float = 0.0
    tagged: float = 1.5
    called: float = 0.5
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


def decode(turns: TurnEvidence, text: Floats, weights: Weights) -> Floats:
    """[turns, speaker, addressee]: the probability of each pair of choices.

    `text` is [2, turns, CHOICES]: the probabilities of the speaker and of the addressee by the clues of the text.
    """
    alone = np.exp(_pair_scores(turns, text, weights)).reshape(len(turns), CHOICES**2)
    ahead, behind = alone / alone.sum(axis=1, keepdims=True), np.ones_like(alone)
    scores, steps = _move_scores(turns, weights), turns.steps
    for turn in range(1, len(turns)):
        reached = ahead[turn - 1] @ scores[turn].take(steps[turn - 1]) * alone[turn]
        ahead[turn] = reached / reached.sum()
    for turn in range(len(turns) - 1, 0, -1):
        reached = scores[turn].take(steps[turn - 1]) @ (behind[turn] * alone[turn])
        behind[turn - 1] = reached / reached.sum()
    pairs = (ahead * behind) ** weights.sharpness
    return (pairs / pairs.sum(axis=1, keepdims=True)).reshape(-1, CHOICES, CHOICES)


def _move_scores(turns: TurnEvidence, weights: Weights) -> Floats:
    """[turns, linker.MOVES]."""
    by_layout = weights.goes_on_below * (turns.gaps == 1) + weights.goes_on_beside * (turns.gaps == 0)
    goes_on = np.isin(np.arange(turns.moves.shape[1]), _MOVES[0])
    return (turns.moves + FLOOR) ** weights.move * np.exp(np.outer(by_layout, goes_on))


def _pair_scores(turns: TurnEvidence, text: Floats, weights: Weights) -> Floats:
    is_nobody = np.arange(CHOICES) == 0
    padding = np.where((turns.people == NOBODY) & ~is_nobody, -np.inf, 0)
    speaks = (
        weights.speaker * np.log(turns.speaker + FLOOR + TRUSTED * turns.tagged)
        + weights.text_speaker * np.log(text[0] + FLOOR)
        + weights.tagged * turns.tagged
        + weights.nobody_speaks * is_nobody
        + padding
    )
    hears = (
        weights.addressee * np.log(turns.addressee + FLOOR + TRUSTED * turns.called)
        + weights.text_addressee * np.log(text[1] + FLOOR)
        + weights.called * turns.called
        + weights.nobody_hears * is_nobody
        + padding
    )
    return speaks[:, :, None] + hears[:, None, :] + weights.to_oneself * np.diag(~is_nobody)
