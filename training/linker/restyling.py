"""Rewriting a training window in manners that the gold novels seldom have. Each changes the window in place."""

import numpy as np
from numpy.random import Generator

from inquit.pipeline.speakers.scripting import NAMED_TAG, UNTAGGED
from inquit.runtime import bundle
from inquit.runtime.linker import MOVES
from inquit.runtime.pieces import first_pieces
from inquit.runtime.script import AFTER_A_PART, BEFORE_A_PART, I_PIECE, NAME, PRONOUN, QUOTATION, UNNAMED, Script
from inquit.runtime.shapes import CAPITAL, LOWER, NEW_PARAGRAPH, case_of, gap_before, is_quoted, opens_paragraph, pack
from training.linker.examples import UNLABELLED

STOPS = first_pieces([".", "?", "!"])


def as_pronoun(window: Script, item: int, piece: int, kept: np.ndarray) -> None:
    """Put one word in the place of a mention, and of its possessive ending. `kept` marks the words that stay."""
    items, words, labels = window.items, window.words, bundle.labels()
    first, after = items["first"][item], items["last"][item] + 1
    owns = after < len(window) and labels["xpos"][words["xpos"][after]] == "POS"
    kept[first + 1 : after + owns] = False
    if items["kind"][item] == NAME:
        words["xpos"][first] = labels["xpos"].index("PRP$" if owns else "PRP")
        words["dep"][first] = labels["dep"].index("nmod:poss" if owns else "nsubj" if items["subject"][item] else "obj")
    words["piece"][first], items["last"][item] = piece, first
    for column in ("sense", "term", "echo"):
        words[column][first] = 0
    shape = words["shape"][first]
    case = CAPITAL if piece == I_PIECE and items["subject"][item] else LOWER
    words["shape"][first] = pack(case, gap_before(shape), is_quoted(shape))


def in_first_person(window: Script, kept: np.ndarray) -> None:
    """Make a narrator of somebody who is the only one of their gender in the narration, so that "he" is surely they."""
    items = window.items
    told = items["spoken"] == 0
    named = np.flatnonzero(told & (items["person"] >= 0))
    if not len(named) or (window.words["piece"][items["first"][named]] == I_PIECE).any():
        return
    for person in np.argsort(-np.bincount(items["person"][named]), kind="stable")[:2]:
        gender, own = window.people[person, :2], items["person"][named] == person
        alike = window.people[items["person"][named], :2] @ gender > 0
        if gender.any() and not window.people[person, UNNAMED] and own.sum() >= max(2, 0.9 * alike.sum()):
            pronouns = told & (items["kind"] == PRONOUN) & (items["gender"] == gender.argmax() + 1)
            _tell(window, person, np.r_[named[own], np.flatnonzero(pronouns)], kept)
            return


def _tell(window: Script, person: int, mentions: np.ndarray, kept: np.ndarray) -> None:
    items = window.items
    for item in mentions:
        as_pronoun(window, item, I_PIECE, kept)
    for column, value in {"kind": NAME, "person": person, "gender": 0, "who": UNLABELLED}.items():
        items[column][mentions] = value
    tagged = items["tags"][mentions]
    items["cue"][(items["kind"] == QUOTATION) & np.isin(items["turn"], tagged[tagged >= 0])] = NAMED_TAG
    if window.around is not None:
        window.around[:, person, 0] *= 3  # "I" stands for the pronouns as well as the name
        window.around[:, person, -1] = window.around[:, person, 0]


def in_short_paragraphs(window: Script, rng: Generator) -> None:
    """Set speech and the sentences between in paragraphs of their own, as many modern novels do."""
    items, shapes = window.items, window.words["shape"]
    after_stop = (
        np.r_[False, np.isin(window.words["piece"][:-1], STOPS)]
        & ~opens_paragraph(shapes)
        & (case_of(shapes) == CAPITAL)
    )
    tags = items["first"][items["tag"] > 0]
    for part in np.flatnonzero(items["kind"] == QUOTATION):
        first, after = items["first"][part], items["last"][part] + 1
        if after_stop[first] and rng.random() < 0.8:
            _break_paragraph(window, first)
            if items["part"][part] & AFTER_A_PART:
                _break_turn(window, part)
        if (
            after < len(window)
            and after_stop[after]
            and not ((tags >= after) & (tags < after + 4)).any()
            and rng.random() < 0.8
        ):
            _break_paragraph(window, after)
    speaks = np.isin(items["paragraph"], items["paragraph"][items["kind"] == QUOTATION])
    items["round"] = np.cumsum(speaks & (np.diff(items["paragraph"], prepend=-1) != 0))


def _break_paragraph(window: Script, word: int) -> None:
    shape = window.words["shape"][word]
    window.words["shape"][word] = pack(case_of(shape), NEW_PARAGRAPH, is_quoted(shape))
    window.items["paragraph"][window.items["first"] >= word] += 1


def _break_turn(window: Script, part: int) -> None:
    items = window.items
    old, new, later = items["turn"][part], items["turn"].max() + 1, np.arange(len(items["turn"])) >= part
    for column in ("turn", "tags"):
        items[column][later & (items[column] == old)] = new
    for turn in (old, new):
        parts = np.flatnonzero((items["kind"] == QUOTATION) & (items["turn"] == turn))
        items["part"][parts] = AFTER_A_PART * (parts > parts[:1]) + BEFORE_A_PART * (parts < parts[-1:])
        items["cue"][parts] = items["cue"][parts] if (items["tags"] == turn).any() else UNTAGGED
    if items["who"][part] >= 0:
        items["move"][part] = MOVES.index("go on")
