"""Drawing training windows, and making them harder: speech tags are removed, or their names made pronouns."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from inquit.annotate.speakers.scripting import PRONOUN_TAG, UNTAGGED
from inquit.runtime.linker import WINDOW
from inquit.runtime.pieces import UNKNOWN, first_pieces
from inquit.runtime.script import I_PIECE, NAME, NOBODY, PRONOUN, QUOTATION, UNNAMED, Arrays, Script, inputs
from training.linker.examples import UNLABELLED, Example
from training.linker.restyling import as_pronoun, in_first_person, in_short_paragraphs

SHE, HE, COMMA, STOP = first_pieces(["she", "he", ",", "."])
LONGEST_TAG = 7  # words
RARE = 2100  # the pieces after this one are the less common words
SHORT_TEXTS = 0.2  # the share of windows that are short, and have no book round them
IN_FIRST_PERSON, IN_SHORT_PARAGRAPHS = 0.4, 0.15  # few windows allow the first, so it is tried often


def draw(example: Example, rng: Generator, harder: float, noise: float) -> tuple[Arrays, Arrays] | None:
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
    window = _restyled(replace(window, around=None) if short else window, example, rng, harder)
    pieces = window.words["piece"]
    pieces[(pieces > RARE) & (rng.random(len(pieces)) < noise)] = UNKNOWN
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


def _restyled(window: Script, example: Example, rng: Generator, rate: float) -> Script:
    items, words = window.items, window.words
    live, kept = np.ones(len(items["row"]), bool), np.ones(len(window), bool)
    if rng.random() < IN_SHORT_PARAGRAPHS:
        in_short_paragraphs(window, rng)
    if rng.random() < IN_FIRST_PERSON:
        in_first_person(window, kept)
    for subject in np.flatnonzero(items["tag"]):
        chance, turn = rng.random(), (items["turn"] == items["tags"][subject]) & (items["kind"] == QUOTATION)
        if chance < rate and _remove_tag(window, subject, turn, live, kept):
            items["cue"][turn] = UNTAGGED
        elif chance < 1.6 * rate and _make_pronoun(window, subject, example, kept):
            items["cue"][turn] = PRONOUN_TAG
    place = (kept.cumsum() - 1).clip(0)
    items = items | {name: place[items[name]] for name in ("first", "last", "governor")}
    return replace(
        window,
        words={name: column[kept] for name, column in words.items()},
        items={name: column[live] for name, column in items.items()},
    )


def _remove_tag(window: Script, subject: int, turn: np.ndarray, live: np.ndarray, kept: np.ndarray) -> bool:
    """Remove a short tag that runs from a quotation to the paragraph's end, or to the rest of the quotation."""
    items, shapes = window.items, window.words["shape"]
    earlier = np.flatnonzero(turn[:subject] & live[:subject])
    if not len(earlier):
        return False
    part, start = earlier[-1], items["last"][earlier[-1]] + 1
    boundaries = np.flatnonzero(np.isin(shapes[start : start + LONGEST_TAG + 1] % 6, (1, 3, 4, 5)))
    if not len(boundaries) or start + boundaries[0] <= items["last"][subject]:
        return False
    end = start + boundaries[0]
    kept[start:end] = False
    live[(items["first"] >= start) & (items["first"] < end)] = False
    rest = np.flatnonzero(turn & (items["first"] == end))
    if len(rest) and shapes[end] % 6 < 4:
        live[rest[0]] = False
        items["last"][part], items["part"][part] = (
            items["last"][rest[0]],
            items["part"][part] & 2 | items["part"][rest[0]] & 1,
        )
        shapes[end] |= 2
    if window.words["piece"][start - 1] == COMMA and window.words["piece"][end - 1] == STOP:
        for column in ("piece", "xpos"):
            window.words[column][start - 1] = window.words[column][end - 1]
    return True


def _make_pronoun(window: Script, item: int, example: Example, kept: np.ndarray) -> bool:
    items, words = window.items, window.words
    first, person = items["first"][item], items["person"][item]
    if items["kind"][item] != NAME or person < 0 or words["piece"][first] == I_PIECE:
        return False
    female, male = window.people[person, :2]
    if not (female or male) or example.identity[person] < 0:
        return False
    as_pronoun(window, item, SHE if female else HE, kept)
    changed = {
        "kind": PRONOUN,
        "person": NOBODY,
        "gender": 1 if female else 2,
        "who": example.identity[person],
    }
    for column, value in changed.items():
        items[column][item] = value
    return True
