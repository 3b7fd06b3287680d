"""Forms gathered into groups, each of which is taken for one person, and what is known of each group."""

from functools import cached_property

import numpy as np
import scipy
from numpy.typing import NDArray

from inquit.pipeline.cast.clues.ties import KINDS
from inquit.pipeline.cast.genders import DOUBT
from inquit.pipeline.cast.likenesses import LIKENESSES
from inquit.pipeline.cast.survey import Survey

Features = dict[str, NDArray]
Numbers = NDArray[np.int64]


class Counts:
    """Counts of several kinds from one group to another. `places` is [rows, 3]: a kind and two groups."""

    def __init__(self, kinds: tuple[str, ...], size: int, places: Numbers, counts: NDArray) -> None:
        kind, one, other = places.T
        self.kinds, self.size = kinds, size
        self._stacked = scipy.sparse.csr_array((counts, (kind * size + one, other)), shape=(len(kinds) * size, size))
        self._stacked.sum_duplicates()
        self.totals = dict(zip(kinds, self._stacked.sum(axis=1).reshape(len(kinds), size), strict=True))

    def between(self, ones: Numbers, others: Numbers) -> Features:
        """For each kind, the count from each of `ones` to its partner in `others`."""
        rows = np.arange(len(self.kinds))[:, None] * self.size + ones
        found = self._stacked[rows.ravel(), np.tile(others, len(self.kinds))]
        return dict(zip(self.kinds, found.reshape(len(self.kinds), -1), strict=True))

    def matrix(self, *kinds: str) -> "scipy.sparse.csr_array":
        """[groups, groups]: the sum of these kinds, without the counts from a group to itself."""
        found = self._stacked.tocoo()
        kind, one = np.divmod(found.row, self.size)
        wanted = np.isin(kind, [self.kinds.index(name) for name in kinds]) & (one != found.col)
        places = (one[wanted], found.col[wanted])
        return scipy.sparse.csr_array((found.data[wanted], places), shape=(self.size, self.size))


class Groups:
    """`labels` has the same number for the forms of one group. The groups are numbered anew, the most used first."""

    def __init__(self, survey: Survey, labels: Numbers) -> None:
        self.survey = survey
        _, leaders, labels = np.unique(labels, return_index=True, return_inverse=True)
        order = np.lexsort((leaders, -np.bincount(labels, survey.counts)))
        self.of_form = np.argsort(order)[labels]  # [forms]
        self.leaders = leaders[order]  # [groups]: the commonest form of each
        self.size = len(order)
        self.counts = self.summed(survey.counts)
        self.stories = survey.stories[self.leaders]
        # What each form counts for in its group. One that the user has listed may have no use.
        self.weights = (survey.counts + 0.5) / self.summed(survey.counts + 0.5)[self.of_form]

    @cached_property
    def _members(self) -> "scipy.sparse.csr_array":
        forms = len(self.of_form)
        return scipy.sparse.csr_array((np.ones(forms), (self.of_form, np.arange(forms))), shape=(self.size, forms))

    @cached_property
    def shares(self) -> "scipy.sparse.csr_array":
        """[groups, forms]: what each form counts for in its group."""
        return self._members @ scipy.sparse.diags_array(self.weights)

    def summed(self, of_forms: NDArray) -> NDArray[np.float64]:
        """From an array with a row for each form to one with a row for each group."""
        return self._members @ of_forms

    @cached_property
    def traits(self) -> Features:
        """For each group, the share of its uses that have each trait, and how much it is used."""
        survey = self.survey
        in_text = self.summed(survey.in_text.to_numpy()) / self.counts.clip(1)[:, None]
        in_wording = self.summed(survey.in_wording.to_numpy() * self.weights[:, None])
        found = dict(zip(survey.in_text.columns, in_text.T, strict=True))
        found |= dict(zip(survey.in_wording.columns, in_wording.T, strict=True))
        female, male = self.gender_votes.T
        all_uses = np.bincount(self.stories, self.counts)[self.stories]
        return found | {
            "uses": self.counts,
            "share_of_uses": self.counts / all_uses.clip(1),
            "forms": np.bincount(self.of_form),
            "speeches": found["speaks"] * self.counts,
            "femininity": (female - male) / (female + male + DOUBT),
            "periods": (self.periods > 0).sum(axis=1),
            "arrival": (self.periods > 0).argmax(axis=1),
        }

    @cached_property
    def is_description(self) -> NDArray[np.bool_]:
        """Whether a group has no name, nor a description with capitals or a "my father" that serves as one."""
        traits = self.traits
        return (traits["described"] > 0.99) & (traits["lower_case"] > 0.5) & (traits["tellers_relative"] < 0.5)

    @cached_property
    def only_points(self) -> NDArray[np.bool_]:
        """Whether a group is no more than "the girl" or "her aunt", which mostly point at somebody with a name."""
        return self.is_description & (self.traits["generic"] > 0.99)

    @cached_property
    def answered_by_teller(self) -> NDArray[np.float64]:
        """The share of the answers to each group's names that "I" gives."""
        by_teller = self.traits["answered_by_teller"] * self.counts
        return by_teller / (by_teller + self.ties.totals["likely_answered_by"] + 2)

    @cached_property
    def gender_votes(self) -> NDArray[np.float64]:
        return self.summed(self.survey.gender_votes)

    @cached_property
    def periods(self) -> NDArray[np.float64]:
        return self.summed(self.survey.periods)

    @cached_property
    def extents(self) -> NDArray[np.float64]:
        """[groups, 2]: where the first and the last use are."""
        group_of_use = self.of_form[self.survey.form_of_use]
        first, last = np.full((2, self.size), np.nan)
        first[group_of_use[::-1]] = self.survey.starts[::-1]
        last[group_of_use] = self.survey.starts
        return np.column_stack([first, last])

    @cached_property
    def titles(self) -> NDArray[np.float64]:
        """[groups, titles]: the root of each title's share of a group's titled uses; missing where it has none."""
        uses = self.summed(self.survey.titles * self.weights[:, None])
        total = uses.sum(axis=1, keepdims=True)
        return np.sqrt(uses / np.where(total > 0, total, np.nan))

    def same_titles(self, ones: Numbers, others: Numbers) -> NDArray[np.float64]:
        """How alike the titles of two groups are, from 0 to 1; missing where either has none."""
        return (self.titles[ones] * self.titles[others]).sum(axis=1)

    @cached_property
    def ties(self) -> Counts:
        kind, one, other = self.survey.ties.T
        places = np.column_stack([kind, self.of_form[one], self.of_form[other]])
        return Counts(tuple(KINDS), self.size, places, self.survey.tie_counts.astype(np.float64))

    @cached_property
    def likenesses(self) -> Counts:
        """The share of one group's uses whose form is like some form of another group."""
        kind, one, other = self.survey.likenesses.T
        shape = (len(LIKENESSES), len(self.of_form), self.size)
        distinct = np.unique(np.ravel_multi_index((kind, one, self.of_form[other]), shape))
        kind, form, group = np.unravel_index(distinct, shape)
        return Counts(LIKENESSES, self.size, np.column_stack([kind, self.of_form[form], group]), self.weights[form])

    @cached_property
    def covers(self) -> "scipy.sparse.csr_array":
        """[forms, groups]: 1 where every word of a name is in some name of the group."""
        words = self.survey.words
        hits = (words @ (self._members @ words > 0).T.astype(np.float64)).tocoo()
        is_whole = hits.data == words.sum(axis=1)[hits.row]
        places = (hits.row[is_whole], hits.col[is_whole])
        return scipy.sparse.csr_array((np.ones(is_whole.sum()), places), shape=hits.shape)

    @cached_property
    def covered(self) -> "scipy.sparse.csr_array":
        """[groups, groups]: the share of one group's uses that another `covers`."""
        return self.shares @ self.covers

    @cached_property
    def cells(self) -> dict[str, NDArray[np.uint64]]:
        order = np.argsort(self.of_form, kind="stable")
        firsts = np.searchsorted(self.of_form[order], np.arange(self.size))
        return {name: np.bitwise_or.reduceat(bits[order], firsts) for name, bits in self.survey.cells.items()}

    @cached_property
    def cell_counts(self) -> Features:
        return {name: np.bitwise_count(bits).sum(axis=1, dtype=np.float64) for name, bits in self.cells.items()}

    def cells_shared(self, ones: Numbers, of_one: str, others: Numbers, of_other: str) -> NDArray[np.float64]:
        """How many of one group's cells, of some sort, are among the other's."""
        return np.bitwise_count(self.cells[of_one][ones] & self.cells[of_other][others]).sum(axis=1, dtype=np.float64)
