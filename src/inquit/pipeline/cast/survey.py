"""The clues, summed for each form, so that the sums for any group of forms are quick to get."""

from collections import Counter
from collections.abc import Collection

import numpy as np
import polars as pl
import scipy
from numpy.typing import NDArray

from inquit.english.name_forms import Form
from inquit.pipeline.cast.clues import Clues
from inquit.pipeline.cast.genders import name_votes, stated_gender
from inquit.pipeline.cast.likenesses import LIKENESSES, comparable, likenesses
from inquit.pipeline.cast.wording import Naming, is_wife

CELL, MOST_CELLS = 400, 8192  # the book is cut into cells of so many characters, or longer ones if need be
REACHES = {"beside": 1, "scene": 5, "episode": 20, "part": 80}  # in cells
PERIODS = 32


class Survey:
    """A book's forms, commonest first, each with what is known of it. `listed` forms need not occur in the text."""

    def __init__(self, clues: Clues, listed: Collection[Form] = ()) -> None:
        counts = Counter(use.form for use in clues.uses)
        counts.update(dict.fromkeys(listed, 0))
        self.forms = sorted(counts, key=lambda form: (-counts[form], form))
        self.numbers = {form: number for number, form in enumerate(self.forms)}
        self.counts = np.array([counts[form] for form in self.forms], np.int64)  # [forms]
        self.stories = np.array([form.story for form in self.forms], np.int64)
        self.form_of_use = np.array([self.numbers[use.form] for use in clues.uses], np.int64)
        self.starts = np.array([use.start for use in clues.uses], np.int64)
        naming = Naming(counts)
        self.in_text = self._summed(clues.traits)  # how many uses have each trait
        self.in_wording = pl.DataFrame([naming.traits(form) | _gender_traits(form) for form in self.forms])
        self.gender_votes = np.array([name_votes(form, counts[form]) for form in self.forms])  # [forms, 2]
        self.gender_votes += self.in_text.select("she", "he").to_numpy().astype(np.int64)
        titles = np.array([form.title for form in self.forms])
        self.titles = (titles[:, None] == np.unique(titles)) & (titles != "")[:, None]  # [forms, titles]
        self.ties, self.tie_counts = self._ties(clues)  # [rows, 3]: a kind and two forms
        self.likenesses = self._likenesses(naming)  # [rows, 3]: the same, both ways round
        self.words = self._words(naming)  # [forms, words]: 1 for each word of a name
        self.cells = self._cells(clues.traits)
        self.story_length = self.cell_count / len(np.unique(self.stories))  # in cells, on average
        self.periods = self._periods()  # [forms, PERIODS]: uses in each

    def _summed(self, traits: pl.DataFrame) -> pl.DataFrame:
        sums = {name: np.bincount(self.form_of_use, traits[name], len(self.forms)) for name in traits.columns}
        return pl.DataFrame(sums)

    def _ties(self, clues: Clues) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        shape = (clues.ties[:, 0].max(initial=0) + 1, len(self.forms), len(self.forms))
        places = (clues.ties[:, 0], *self.form_of_use[clues.ties[:, 1:]].T)
        distinct, counts = np.unique(np.ravel_multi_index(places, shape), return_counts=True)
        return np.column_stack(np.unravel_index(distinct, shape)), counts

    def _likenesses(self, naming: Naming) -> NDArray[np.int64]:
        kinds = {kind: number for number, kind in enumerate(LIKENESSES)}
        found = {
            (kinds[kind], one, other)
            for one, other in comparable(self.forms)
            for kind in likenesses(naming, self.forms[one], self.forms[other])
        }
        rows = np.array(sorted(found), np.int64).reshape(-1, 3)
        return np.vstack([rows, rows[:, [0, 2, 1]]])

    def _words(self, naming: Naming) -> "scipy.sparse.csr_array":
        """The Giles of Mrs. Giles Orme is not the Giles of her husband, nor is that of another story."""
        numbers: dict[tuple[int, str, bool], int] = {}
        places = {
            (row, numbers.setdefault((form.story, word, is_wife(form) and word != naming.surname(form)), len(numbers)))
            for row, form in enumerate(self.forms)
            for word in (() if form.described else form.words)
        }
        rows, columns = np.array(sorted(places), np.int64).reshape(-1, 2).T
        return scipy.sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(self.forms), len(numbers) + 1))

    def _cells(self, traits: pl.DataFrame) -> dict[str, NDArray[np.uint64]]:
        """[forms, words] of bits, a bit a cell: where each form is used, and the cells within each reach of those."""
        offsets = self.starts - (self.starts[0] if len(self.starts) else 0)
        cell = offsets // max(CELL, offsets.max(initial=0) // MOST_CELLS)
        self.cell_count = int(cell.max(initial=0)) + 1

        def bits(chosen: NDArray[np.bool_], reach: int = 0) -> NDArray[np.uint64]:
            masks, window = [0] * len(self.forms), (1 << 2 * reach + 1) - 1
            for form, at in set(zip(self.form_of_use[chosen].tolist(), cell[chosen].tolist(), strict=True)):
                masks[form] |= window << at >> reach
            size, inside = 8 * (self.cell_count // 64 + 1), (1 << self.cell_count) - 1
            packed = b"".join((mask & inside).to_bytes(size, "little") for mask in masks)
            return np.frombuffer(packed, np.uint64).reshape(len(self.forms), size // 8)

        every, narrated = np.ones(len(cell), bool), ~traits["spoken"].to_numpy()
        return {
            "used": bits(every),
            "called": bits(traits["called"].to_numpy()),
            "narrated": bits(narrated),
            "on_stage": bits(narrated, REACHES["scene"] // 2),
            **{name: bits(every, reach) for name, reach in REACHES.items()},
        }

    def _periods(self) -> NDArray[np.float64]:
        """Each story has its own periods."""
        story = self.stories[self.form_of_use]
        first = self.starts[np.searchsorted(story, story, "left")]
        last = self.starts[np.searchsorted(story, story, "right") - 1]
        period = (self.starts - first) * PERIODS // (last - first + 1)
        counts = np.bincount(self.form_of_use * PERIODS + period, minlength=len(self.forms) * PERIODS)
        return counts.reshape(-1, PERIODS).astype(np.float64)


def _gender_traits(form: Form) -> dict[str, bool]:
    return {f"stated_{gender}": stated_gender(form) == gender for gender in ("female", "male")}
