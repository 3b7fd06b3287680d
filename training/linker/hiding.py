"""Taking evidence out of a training window while its answers stay. Each function changes the window in place.

A speech tag, a name or a difference of gender makes an answer all but certain, even in a novel that nobody has
labelled. Without it, the linker has to learn what else points to that answer. Authors give such evidence where it is
most needed, so what is altered is marked, and the linker can keep those odds apart from the usual ones.
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from inquit.english.names import FEMALE, MALE, NOUN_GENDER
from inquit.pipeline.speakers.scripting import PRONOUN_TAG, UNTAGGED
from inquit.runtime import bundle
from inquit.runtime.pieces import UNKNOWN, first_pieces, tokenizer
from inquit.runtime.script import (
    AFTER_A_PART,
    BEFORE_A_PART,
    I_PIECE,
    NAME,
    NOBODY,
    PRONOUN,
    QUOTATION,
    UNNAMED,
    Script,
)
from inquit.runtime.shapes import NEW_PARAGRAPH, SPACE, case_of, is_quoted, opens_paragraph, pack
from training.linker.restyling import as_pronoun

COMMA, STOP, HER, HIS = first_pieces([",", ".", "her", "his"])
PRONOUNS = first_pieces(["she", "her", "her"]), first_pieces(["he", "him", "his"])  # subject, object, possessive
LONGEST_TAG = 7  # words
HIDDEN, ONE_GENDER = 1, 2  # the bits of an item's `altered`
_PAIRS = """she he, her him, hers his, herself himself, mrs mr, miss mr, lady lord, madame monsieur, madam sir,
woman man, lady gentleman, girl boy, girl fellow, girl lad, mother father, mama papa, sister brother, daughter son,
wife husband, aunt uncle, niece nephew, grandmother grandfather, mistress master, queen king, princess prince,
countess count, duchess duke, maid servant, hostess host"""


@dataclass(frozen=True)
class Cuts:
    """Which of a window's words and items stay."""

    words: np.ndarray
    items: np.ndarray

    @classmethod
    def none(cls, window: Script) -> "Cuts":
        return cls(np.ones(len(window), bool), np.ones(len(window.items["row"]), bool))

    def applied(self, window: Script) -> Script:
        place = (self.words.cumsum() - 1).clip(0)
        items = window.items | {name: place[window.items[name]] for name in ("first", "last", "governor")}
        return replace(
            window,
            words={name: column[self.words] for name, column in window.words.items()},
            items={name: column[self.items] for name, column in items.items()},
        )


def hide_tags(window: Script, identity: np.ndarray, cuts: Cuts, rng: Generator, rate: float) -> None:
    """Remove speech tags, or make their names pronouns."""
    items = window.items
    for subject in np.flatnonzero(items["tag"]):
        chance, turn = rng.random(), (items["turn"] == items["tags"][subject]) & (items["kind"] == QUOTATION)
        if chance < rate and _remove_tag(window, subject, turn, cuts.items, cuts.words):
            items["cue"][turn] = UNTAGGED
        elif chance < 1.6 * rate and make_pronoun(window, subject, identity, cuts.words):
            items["cue"][turn] = PRONOUN_TAG
        else:
            continue
        items["altered"][turn] |= HIDDEN


def hide_names(window: Script, identity: np.ndarray, cuts: Cuts, rng: Generator, rate: float) -> None:
    """Remove names used in address, and make other names pronouns."""
    items, words = window.items, window.words
    names = (items["kind"] == NAME) & (items["tag"] == 0) & cuts.items
    for name in np.flatnonzero(names & (rng.random(len(names)) < rate * (1 + 2 * items["vocative"]))):
        comma = items["first"][name] - 1
        if not items["vocative"][name]:
            make_pronoun(window, name, identity, cuts.words)
        elif comma >= 0 and words["piece"][comma] == COMMA and is_quoted(words["shape"][comma]):
            remove_address(window, name, cuts)
            items["altered"][(items["turn"] == items["turn"][name]) & (items["kind"] == QUOTATION)] |= HIDDEN


def as_newcomer(window: Script, identity: np.ndarray, rng: Generator) -> None:
    """Forget the rest of the book's mentions of somebody who speaks here, so that fame cannot find them."""
    person = _a_speaker(window, identity, rng)
    if person is not None and window.around is not None and (window.items["person"] == person).any():
        window.around[:, person] *= rng.uniform(0, 0.1)


def _a_speaker(window: Script, identity: np.ndarray, rng: Generator) -> int | None:
    """One of the people who speak in the window, unless the cast has split them."""
    speakers = window.items["who"][(window.items["kind"] == QUOTATION) & (window.items["who"] >= 0)]
    people = np.flatnonzero(identity == rng.choice(np.unique(speakers))) if len(speakers) else ()
    return int(people[0]) if len(people) == 1 else None


def remove_address(window: Script, name: int, cuts: Cuts) -> None:
    """Remove a name used in address, and the comma before or after it."""
    pieces, first, last = window.words["piece"], window.items["first"][name], window.items["last"][name]
    if first and pieces[first - 1] == COMMA:
        first -= 1
    elif last + 1 < len(pieces) and pieces[last + 1] == COMMA:
        last += 1
    if opens_paragraph(window.words["shape"][first]) and last + 1 < len(pieces):
        shape = window.words["shape"][last + 1]
        window.words["shape"][last + 1] = pack(case_of(shape), NEW_PARAGRAPH, is_quoted(shape))
    cuts.words[first : last + 1] = cuts.items[name] = False


def in_one_gender(window: Script, gender: int) -> Script:
    """Everybody is a woman (0), or everybody a man (1)."""
    items, words = window.items, window.words
    changed = _counterparts(gender)[words["piece"]]
    if gender:
        changed[(words["piece"] == HER) & (words["xpos"] == bundle.labels()["xpos"].index("PRP$"))] = HIS
    words["term"][(changed != words["piece"]) | (_counterparts(1 - gender)[changed] != changed)] = 0
    words["piece"] = changed
    items["gender"][items["gender"] > 0] = gender + 1
    items["altered"] |= ONE_GENDER
    people = window.people.copy()
    people[:, gender], people[:, 1 - gender] = people[:, :2].sum(axis=1), 0
    return replace(window, people=people)


@cache
def _counterparts(gender: int) -> np.ndarray:
    """For each piece, the one that stands for it when everybody has this gender."""
    table = np.arange(tokenizer().get_vocab_size())
    other = [word for word, its in NOUN_GENDER.items() if its == (MALE, FEMALE)[gender]]
    table[[piece for piece in map(tokenizer().token_to_id, other) if piece]] = UNKNOWN
    for pair in _PAIRS.split(","):
        pieces = first_pieces(pair.split())
        table[pieces[1 - gender]] = pieces[gender]
    table[HIS] = HIS if gender else HER
    return table


def _remove_tag(window: Script, subject: int, turn: np.ndarray, live: np.ndarray, kept: np.ndarray) -> bool:
    """Remove a short tag that runs from a quotation to the paragraph's end, or to the rest of the quotation."""
    items, shapes = window.items, window.words["shape"]
    earlier = np.flatnonzero(turn[:subject] & live[:subject])
    if not len(earlier):
        return False
    part, start = earlier[-1], items["last"][earlier[-1]] + 1
    following = shapes[start : start + LONGEST_TAG + 1]
    boundaries = np.flatnonzero(is_quoted(following) | opens_paragraph(following))
    if not len(boundaries) or start + boundaries[0] <= items["last"][subject]:
        return False
    end = start + boundaries[0]
    kept[start:end] = False
    live[(items["first"] >= start) & (items["first"] < end)] = False
    rest = np.flatnonzero(turn & (items["first"] == end))
    if len(rest) and not opens_paragraph(shapes[end]):
        live[rest[0]] = False
        items["last"][part] = items["last"][rest[0]]
        items["part"][part] = (items["part"][part] & AFTER_A_PART) | (items["part"][rest[0]] & BEFORE_A_PART)
        shapes[end] = pack(case_of(shapes[end]), SPACE, is_quoted(shapes[end]))
    if window.words["piece"][start - 1] == COMMA and window.words["piece"][end - 1] == STOP:
        for column in ("piece", "xpos"):
            window.words[column][start - 1] = window.words[column][end - 1]
    return True


def make_pronoun(window: Script, item: int, identity: np.ndarray, kept: np.ndarray) -> bool:
    """Put "she" or "he" in the place of a name, if it is of somebody whose gender is known."""
    items, words = window.items, window.words
    first, person = items["first"][item], items["person"][item]
    if items["kind"][item] != NAME or person < 0 or words["piece"][first] == I_PIECE:
        return False
    female, male = window.people[person, :2]
    if not (female or male) or identity[person] < 0 or window.people[person, UNNAMED]:
        return False
    forms = PRONOUNS[int(male)]
    as_pronoun(window, item, forms[0 if items["subject"][item] else 1], kept)
    if bundle.labels()["xpos"][words["xpos"][first]] == "PRP$":
        words["piece"][first] = forms[2]
    changed = {"kind": PRONOUN, "person": NOBODY, "gender": 1 + male, "who": identity[person], "altered": HIDDEN}
    for column, value in changed.items():
        items[column][item] = value
    return True
