"""Drawing training windows, and their targets."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from inquit.runtime.linker import WINDOW
from inquit.runtime.pieces import UNKNOWN
from inquit.runtime.script import QUOTATION, UNNAMED, Arrays, Script, inputs
from training.linker.examples import UNLABELLED, Example
from training.linker.hiding import Cuts, as_newcomer, hide_names, hide_tags, in_one_gender
from training.linker.restyling import in_first_person, in_short_paragraphs
from training.linker.strangers import with_stranger

RARE = 2100  # the pieces after this one are the less common words
SHORT_TEXTS = 0.2  # the share of windows that are short, and have no book round them
IN_FIRST_PERSON, IN_SHORT_PARAGRAPHS = 0.4, 0.15  # few windows allow the first, so it is tried often
WITH_STRANGER, AS_NEWCOMER = 0.22, 0.2


@dataclass(frozen=True)
class Source:
    """How much is hidden in the windows of a set of books.

    The share of a window's `tags` and `names` is drawn from a range, and is none if that gives less than 0.
    `one_gender` is a share of windows, and `noise` of the rarer words.
    """

    tags: tuple[float, float]
    names: tuple[float, float]
    one_gender: float
    noise: float


def draw(example: Example, rng: Generator, source: Source) -> tuple[Arrays, Arrays] | None:
    """The inputs and the targets of a window round a labelled item, or None if it has nothing to learn from."""
    items = example.script.items
    labelled = items["who"] != UNLABELLED
    anchors = np.flatnonzero(labelled & ((items["kind"] == QUOTATION) | (rng.random() < 0.15)))
    if not len(anchors):
        return None
    short = rng.random() < SHORT_TEXTS
    size = int(rng.integers(30, 500) if short else WINDOW)
    start = int(
        np.clip(items["first"][rng.choice(anchors)] - rng.integers(size), 0, max(len(example.script) - size, 0))
    )
    window = example.script.window(start, start + size)
    if len(window.items["row"]) < 2:
        return None
    window = _restyled(replace(window, around=None, elsewhere=None) if short else window, example.identity, rng, source)
    pieces = window.words["piece"]
    pieces[(pieces > RARE) & (rng.random(len(pieces)) < source.noise)] = UNKNOWN
    arrays, offered = inputs(window)
    return arrays, _targets(
        window.items, _preferring_names(example.identity[offered], window.people[offered, UNNAMED] > 0)
    )


def _preferring_names(identity: np.ndarray, unnamed: np.ndarray) -> np.ndarray:
    """Where somebody is offered under a name and under a description, only the name is right."""
    return np.where(unnamed & np.isin(identity, identity[~unnamed]), UNLABELLED, identity)


def right_columns(answers: np.ndarray, offered: np.ndarray) -> np.ndarray:
    """Which of nobody and the `offered` gold people are among each row's `answers`. Nobody is right if no other is."""
    right = ((answers[:, :, None] == offered) & (offered >= 0)).any(axis=1)
    return np.c_[~right.any(axis=1), right]


def _targets(items: Arrays, offered: np.ndarray) -> Arrays:
    offered = offered if len(offered) else np.array([UNLABELLED])
    kept = {name: items[name] for name in ("speech", "move")}
    return kept | {
        "right": np.stack(
            [right_columns(found, offered) for found in (items["who"][:, None], items["chief"])], axis=-1
        ),
        "weight": np.c_[items["weight"] * (items["who"] != UNLABELLED), items["addressees"][:, 0] != UNLABELLED].astype(
            np.float32
        ),
        "hears": right_columns(items["addressees"], offered)[:, 1:].astype(np.float32),
        "quotation": items["kind"] == QUOTATION,
    }


def _restyled(window: Script, identity: np.ndarray, rng: Generator, source: Source) -> Script:
    if rng.random() < WITH_STRANGER:
        window = with_stranger(window, identity, rng)
    cuts = Cuts.none(window)
    if rng.random() < IN_SHORT_PARAGRAPHS:
        in_short_paragraphs(window, rng)
    if rng.random() < IN_FIRST_PERSON:
        in_first_person(window, cuts.words)
    if rng.random() < AS_NEWCOMER:
        as_newcomer(window, identity, rng)
    hide_tags(window, identity, cuts, rng, rng.uniform(*source.tags))
    hide_names(window, identity, cuts, rng, rng.uniform(*source.names))
    window = cuts.applied(window)
    return in_one_gender(window, int(rng.integers(2))) if rng.random() < source.one_gender else window
