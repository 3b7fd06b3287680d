"""Turning somebody who speaks in a training window into a stranger: "the porter", "a woman", or only "he".

The novels that the linker labels for itself have no such answers, for it gives their turns to whoever has a name.
None of this is marked as altered, since a book gives no sign of who is missing from its cast.
"""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from inquit.english.names import FEMALE, MALE, OCCUPATIONS
from inquit.pipeline.speakers.profiles import OFFICE
from inquit.pipeline.speakers.scripting import NOUN_TAG, PRONOUN_TAG
from inquit.runtime import bundle
from inquit.runtime.associations import KNOWN
from inquit.runtime.pieces import first_pieces
from inquit.runtime.script import BLANK, I_PIECE, NOBODY, NOUN, QUOTATION, STYLES, UNNAMED, Script
from inquit.runtime.shapes import CAPITAL, LOWER, SPACE, gap_before, pack
from training.linker.hiding import Cuts, make_pronoun, remove_address
from training.linker.restyling import STOPS

THE, A = first_pieces(["the", "a"])
_EITHER = "driver clerk guard officer doctor stranger servant conductor cook manager detective farmer teacher".split()
# By the column of their gender in `people`.
TRADES = [
    first_pieces([*(word for word, its in OCCUPATIONS.items() if its == gender), *_EITHER]) for gender in (FEMALE, MALE)
]
PLAIN_NOUNS = first_pieces(["woman", "girl", "lady"]), first_pieces(["man", "man", "boy", "gentleman", "fellow"])
IN_THE_CAST = 0.5  # the share of strangers whom the cast has under their description
BY_TRADE, NEW = 0.65, 0.5  # the shares that are "the porter" and not "the man", and that are first "a porter"


def with_stranger(window: Script, identity: np.ndarray, rng: Generator) -> Script:
    """The window, in which one of the speakers has lost their name, if any can."""
    person = _a_minor_speaker(window, identity, rng)
    if person is None:
        return window
    own = window.items["person"] == person
    narrated = np.flatnonzero(own & (window.items["spoken"] == 0))
    is_kept = rng.random(len(narrated)) < rng.uniform(0.1, 0.9)
    described = narrated[is_kept | (narrated == narrated[0])]
    window = _with_room_for_articles(window, described)
    cuts = Cuts.none(window)
    for name in np.setdiff1d(np.flatnonzero(own), described):
        if window.items["vocative"][name]:
            remove_address(window, name, cuts)
        elif make_pronoun(window, name, identity, cuts.words):
            window.items["altered"][name] = 0
            _set_cue(window, name, PRONOUN_TAG)
    window.items["who"][described] = identity[person]
    _describe(window, described, cuts, rng)
    return _forgotten(cuts.applied(window), person, rng)


def _a_minor_speaker(window: Script, identity: np.ndarray, rng: Generator) -> int | None:
    """Somebody with a name and a gender whom the narration mentions before their second turn. Few turns are best."""
    items = window.items
    if window.around is None:
        return None
    is_turn = (items["kind"] == QUOTATION) & (items["who"] >= 0)
    chances = {}
    for speaker in np.unique(items["who"][is_turn]):
        person, *others = np.flatnonzero(identity == speaker).tolist() or [NOBODY]
        if person == NOBODY or others or window.people[person, UNNAMED] or not window.people[person, :2].any():
            continue
        turns = items["first"][is_turn & (items["who"] == speaker)]
        narrated = items["first"][(items["person"] == person) & (items["spoken"] == 0)]
        is_teller = (window.words["piece"][narrated] == I_PIECE).any()
        comes_in = len(narrated) and (turns < narrated[0]).sum() <= 1
        if comes_in and not is_teller and not (items["options"] == person).any():
            chances[person] = len(turns) ** -0.5
    weights = np.array(list(chances.values()))
    return int(rng.choice(list(chances), p=weights / weights.sum())) if chances else None


def _with_room_for_articles(window: Script, names: np.ndarray) -> Script:
    """The first word of each of these names comes twice, and the name begins at the first of the two."""
    copies = np.ones(len(window), int)
    copies[window.items["first"][names]] = 2
    last_copy = copies.cumsum() - 1
    items = window.items | {column: last_copy[window.items[column]] for column in ("first", "last", "governor")}
    items["first"][names] -= 1
    return replace(window, words={name: column.repeat(copies) for name, column in window.words.items()}, items=items)


def _describe(window: Script, names: np.ndarray, cuts: Cuts, rng: Generator) -> None:
    """Put an article and a noun in the place of each name. The cast has them, or else they are mere nouns."""
    items = window.items
    gender = int(window.people[items["person"][names[0]], 1])
    by_trade, in_the_cast, is_new = rng.random(3) < (BY_TRADE, IN_THE_CAST, NEW)
    noun = BLANK if in_the_cast else rng.choice((TRADES if by_trade else PLAIN_NOUNS)[gender])
    for name in names:
        first = items["first"][name]
        cuts.words[first + 2 : items["last"][name] + 1] = False
        items["last"][name] = first + 1
        _write_phrase(window, first, A if name == names[0] and (is_new or not by_trade) else THE, noun)
    if not in_the_cast:
        items["first"][names] += 1
        items["kind"][names], items["person"][names] = NOUN, NOBODY
        items["gender"][names] = 0 if by_trade and rng.random() < 0.5 else gender + 1
        for name in names:
            _set_cue(window, name, NOUN_TAG)


def _write_phrase(window: Script, first: int, article: int, noun: int) -> None:
    words, labels, both = window.words, bundle.labels(), slice(first, first + 2)
    gap = gap_before(words["shape"][first])
    opens_sentence = gap != SPACE or words["piece"][first - 1] in STOPS
    words["piece"][both] = article, noun
    words["shape"][both] = pack(CAPITAL if opens_sentence else LOWER, gap, False), pack(LOWER, SPACE, False)
    words["xpos"][both] = labels["xpos"].index("DT"), labels["xpos"].index("NN")
    words["sense"][both] = labels["sense"].index("O"), labels["sense"].index("B-noun.person")
    words["dep"][first] = labels["dep"].index("det")
    words["term"][both] = words["echo"][both] = 0


def _set_cue(window: Script, subject: int, cue: int) -> None:
    items = window.items
    if items["tag"][subject]:
        items["cue"][(items["kind"] == QUOTATION) & (items["turn"] == items["tags"][subject])] = cue


def _forgotten(window: Script, person: int, rng: Generator) -> Script:
    """The rest of the book knows nothing of them, and neither does the cast, unless it has their description."""
    assert window.around is not None and window.elsewhere is not None
    window.around[:, person] = 0
    people, surnames, column = window.people.copy(), window.surnames.copy(), window.elsewhere.column.copy()
    people[person, :2] *= rng.random() < 0.7  # the cast is often unsure of a stranger's gender
    people[person, UNNAMED], people[person, -STYLES:] = 1, np.arange(STYLES) == rng.choice([OFFICE, STYLES - 1])
    surnames[person], column[person] = NOBODY, KNOWN
    return replace(window, people=people, surnames=surnames, elsewhere=replace(window.elsewhere, column=column))
