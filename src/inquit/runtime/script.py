"""What the linker reads: a book as words, items and people, and the inputs for one window of it.

An item is a part of a quotation or a mention. The linker points each item at one of the window's people.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inquit.runtime.associations import VIEWS, Associations
from inquit.runtime.shapes import SHAPES

Arrays = dict[str, NDArray[Any]]

QUOTATION, NAME, PRONOUN, NOUN = range(4)
NOBODY = -1
BEFORE_A_PART, AFTER_A_PART = 1, 2  # the bits of `part`: the turn has more parts after this one, or before it
BLANK = 1  # the piece that stands for any name, so that no cast can be learnt by heart
WORD_TRAITS = {"shape": SHAPES, "dep": 37, "xpos": 49, "sense": 83, "echo": 8}
ITEM_TRAITS = {
    "kind": 4,
    "spoken": 2,
    "gender": 3,
    "vocative": 2,
    "subject": 2,
    "tag": 2,
    "cue": 4,
    "part": 4,
    "letter": 2,
    "altered": 4,  # only in training, which marks the evidence that it has taken away
}
ITEM_PLACES = ("first", "last", "governor", "sentence", "paragraph", "round", "turn", "tags")
STYLES, SURNAMES = 7, 2
TRAITS, COUNTS = 4 + STYLES, 5
UNNAMED = 2  # among the traits
I_PIECE = 1045  # the piece "i"
PERSON_FEATURES = TRAITS + 5 * COUNTS + 2
NEARBY = 3000  # words on each side of a window that say who is about
LEADING, RELATIVES = 3, 2  # people offered in a window that does not name them
MOST_PEOPLE = 20


@dataclass(frozen=True)
class Script:
    """Columns of whole numbers.

    `words` has `piece`, WORD_TRAITS, and what `Associations` needs. `items`, sorted by `first`, has ITEM_TRAITS and:

    - `first`, `last`, `governor`: rows of `words`
    - `sentence`, `paragraph`, `round`: running numbers; a round is a paragraph with speech in it
    - `turn`: the turn that the item is or lies in; `tags`: the turn whose speech tag it is the subject of
    - `person`: whom a name names; `options` [items, k]: whom an ambiguous name may name

    Any of the last four may be -1. `people` is [people, TRAITS]: female, male, unnamed, a group, and how far they
    go by each style of name. `surnames` is [people, SURNAMES].
    In a window, `around` is [3, people, COUNTS]: the `counts` before it, after it, and in all the rest; and
    `elsewhere` is what the rest says of its words.
    """

    words: Arrays
    items: Arrays
    people: NDArray[np.float32]
    surnames: NDArray[np.int32]
    around: NDArray[np.float32] | None = None
    elsewhere: Associations | None = None

    def __len__(self) -> int:
        return len(self.words["piece"])

    @cached_property
    def _reach(self) -> NDArray[Any]:
        return np.maximum.accumulate(self.items["last"])

    @cached_property
    def _evidence(self) -> NDArray[np.bool_]:
        items = self.items
        told = items["spoken"] == 0
        teller = self.words["piece"][items["first"]] == I_PIECE
        return np.stack([told, ~told, items["vocative"] > 0, items["tag"] > 0, teller], axis=1)

    @cached_property
    def _totals(self) -> NDArray[np.float32]:
        return self.counts(0, len(self))

    @cached_property
    def _associations(self) -> Associations:
        return Associations.of(self.words, len(self.people))

    def counts(self, start: int, end: int) -> NDArray[np.float32]:
        """How often each person is named in narration, in speech, in address, in a tag, and as "I"."""
        rows = slice(*np.searchsorted(self.items["first"], [start, end]))
        item, column = np.nonzero(self._evidence[rows] & (self.items["person"][rows] >= 0)[:, None])
        cells = self.items["person"][rows][item] * COUNTS + column
        return np.bincount(cells, minlength=len(self.people) * COUNTS).reshape(-1, COUNTS).astype(np.float32)

    def window(self, start: int, end: int) -> "Script":
        """These words, and the items that touch them."""
        end = min(end, len(self))
        rows = np.arange(np.searchsorted(self._reach, start), np.searchsorted(self.items["first"], end))
        rows = rows[self.items["last"][rows] >= start]
        items = {name: column[rows] for name, column in self.items.items()} | {"row": rows}
        items |= {name: items[name].clip(start, end - 1) - start for name in ("first", "last", "governor")}
        around = (
            self.counts(start - NEARBY, start),
            self.counts(end, end + NEARBY),
            self._totals - self.counts(start, end),
        )
        words = {name: column[start:end].copy() for name, column in self.words.items()}
        elsewhere, words["term"] = self._associations.without(words)
        return replace(self, words=words, items=items, around=np.stack(around), elsewhere=elsewhere)


def inputs(window: Script) -> tuple[Arrays, NDArray[np.int64]]:
    """The network's inputs, and the people whom its columns 1, 2... stand for."""
    items, here = window.items, window.counts(0, len(window))
    around = np.zeros((3, *here.shape), np.float32) if window.around is None else window.around
    offered = _offered(window, here, around)
    named = items["person"][:, None] == offered
    options = (items["options"][:, :, None] == offered).any(axis=1)
    at_hand = options & named.any(axis=0)  # of those who bear an ambiguous name, prefer the ones named here
    surnames, silent = window.surnames[offered], np.zeros((len(window), len(offered), len(VIEWS)))
    by_person = {
        "named": named,
        "options": np.where(at_hand.any(axis=1, keepdims=True), at_hand, options),
        "people": np.c_[
            window.people[offered], _prominence(here, around, offered), named.any(0), np.ones(len(offered))
        ],
        "related": _related(surnames, surnames) & (offered[:, None] != offered),
        "hints": window.elsewhere.scores(window.words["term"], offered) if window.elsewhere else silent,
    }
    arrays = {
        "pieces": window.words["piece"].astype(np.int64),
        "words": _numbered(window.words, WORD_TRAITS),
        "traits": _numbered(items, ITEM_TRAITS),
        "places": np.stack([items[name] for name in ITEM_PLACES]).astype(np.int64),
    }
    return arrays | {name: _with_a_column(array) for name, array in by_person.items()}, offered


def _with_a_column(array: NDArray[Any]) -> NDArray[np.float32]:
    """With nobody to offer, the graph still needs a person. It gets zeros, which mark them as absent."""
    return (array if array.size else np.zeros(np.maximum(array.shape, 1))).astype(np.float32)


def _prominence(here: NDArray[Any], around: NDArray[Any], offered: NDArray[np.int64]) -> NDArray[Any]:
    """[offered, 5 * COUNTS]: the counts here, before, after and in all, and the last as a share of the greatest."""
    whole = here + around[2]
    counts = [np.log1p(each[offered]) / 2 for each in (here, *around[:2])] + [np.log1p(whole[offered]) / 5]
    return np.hstack([*counts, np.sqrt(whole[offered] / (whole.max(axis=0, initial=0) + 1))])


def _offered(window: Script, here: NDArray[Any], around: NDArray[Any]) -> NDArray[np.int64]:
    """Those whom the window names or may name, the few others who are most about, and kin of the chief three."""
    (before, after, rest), surnames = around, window.surnames
    weights = np.array([1, 0.3, 2, 4, 0], np.float32)
    present = here.any(axis=1) | np.isin(np.arange(len(here)), window.items["options"])
    standing = (4 * here + before + after / 2 + 10 * rest / (rest.sum() + 1)) @ weights
    order = np.argsort(-standing, kind="stable")
    absent = order[~present[order] & (standing[order] > 0)]
    further = absent[LEADING:]
    kin = further[_related(surnames[further], surnames[order[:3]]).any(axis=1)]
    others = np.r_[absent[:LEADING], kin[:RELATIVES]]
    return np.r_[order[present[order]][: MOST_PEOPLE - len(others)], others]


def _related(ones: NDArray[Any], others: NDArray[Any]) -> NDArray[np.bool_]:
    """[ones, others]: whether they share a surname."""
    return ((ones[:, None, :, None] == others[:, None]) & (others[:, None] >= 0)).any(axis=(2, 3))


def _numbered(columns: Arrays, sizes: dict[str, int]) -> NDArray[np.int64]:
    """The columns side by side, as rows of one embedding table."""
    starts = np.cumsum([0, *sizes.values()])[:-1]
    return np.stack([columns[name] for name in sizes], axis=1).astype(np.int64) + starts
