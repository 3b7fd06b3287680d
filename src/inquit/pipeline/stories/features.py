"""What tells a new story from a new chapter, and a collection from a novel."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from inquit.pipeline.stories.titles import Opening

Floats = NDArray[np.float64]

NEARBY = 12_000  # characters on each side of a title, at least, whose names are compared
RECURS = 0.5  # a name recurs if it is in more than this share of the units, and in more than two
COMMON_NAME = 0.5  # what it counts for when two units share a common given name: many a story has its Mary
MANY = 12  # stories, beyond which one more says nothing
LONG_STORY = 60_000  # characters
SMOOTHING = 0.2


class NameCounts:
    """How often each name is used in any stretch of a book."""

    def __init__(self, names: pl.DataFrame) -> None:
        self.starts = names["start"].to_numpy()
        self.numbers = (names["name"].rank("dense") - 1).to_numpy()
        self.worth = np.ones(names["name"].n_unique())
        self.worth[self.numbers[names["common"].to_numpy()]] = COMMON_NAME

    def within(self, starts: ArrayLike, ends: ArrayLike) -> Floats:
        """[stretches, names]."""
        firsts, lasts = np.searchsorted(self.starts, starts), np.searchsorted(self.starts, ends)
        used = [self.numbers[first:last] for first, last in zip(firsts, lasts, strict=True)]
        return np.array([np.bincount(numbers, minlength=len(self.worth)) for numbers in used], float)

    def overlap(self, ones: Floats, others: Floats) -> Floats:
        """For each pair of rows, the share of one's names that the other has, taken both ways."""
        return (self._share(ones, others) + self._share(others, ones)) / 2

    def _share(self, ones: Floats, others: Floats) -> Floats:
        """The root keeps a hero from drowning everybody else. With no names to go by, the share is a half."""
        shared = (np.sqrt(ones) * (others > 0)) @ self.worth
        unshared = (np.sqrt(ones) * (others == 0)).sum(axis=1)
        return (shared + SMOOTHING / 2) / (shared + unshared + SMOOTHING)


def title_features(names: pl.DataFrame, openings: Sequence[Opening], end: int) -> dict[str, Floats]:
    """For each opening but the first, the evidence that a new story begins there."""
    counts = NameCounts(names)
    edges = np.array([*(opening.start for opening in openings), end])
    starts, lengths = edges[1:-1], np.diff(edges)
    before = counts.within(np.minimum(edges[:-2], starts - NEARBY), starts)
    after = counts.within(starts, np.maximum(edges[2:], starts + NEARBY))
    is_own = ~_recurring(counts.within(edges[:-1], edges[1:]))
    shortness = np.log(np.median(lengths) / lengths.clip(1)).clip(0, 3)
    later = openings[1:]
    return {
        "shared_names": counts.overlap(before, after),
        "shared_own_names": counts.overlap(before * is_own, after * is_own),
        "short_before": shortness[:-1],
        "short_after": shortness[1:],
        "restarts": np.array([opening.restarts for opening in later], float),
        "inside_count": np.array([opening.inside_count for opening in later], float),
    }


def book_features(
    names: pl.DataFrame, stories: Sequence[Opening], end: int, titles: int, called_stories: bool
) -> dict[str, float]:
    """The evidence that these units, chosen from so many `titles`, are separate stories."""
    counts = NameCounts(names)
    edges = np.array([*(story.start for story in stories), end])
    lengths = np.diff(edges)
    used = counts.within(edges[:-1], edges[1:])
    own = used * ~_recurring(used)
    later = stories[1:]
    return {
        "shared_with_next": float(np.sqrt(counts.overlap(used[:-1], used[1:])).mean()),
        "own_shared_with_next": float(np.sqrt(counts.overlap(own[:-1], own[1:])).mean()),
        "names_confined": _confinement(used),
        "own_names_confined": _confinement(own),
        "count": float(np.log(min(len(stories), MANY) / 2)),
        "long": float(np.log(max(lengths.mean() / LONG_STORY, 1))),
        "titles_passed_over": 1 - len(stories) / titles,
        "longest_beyond_its_share": float(lengths.max() / lengths.sum() - 1 / len(stories)),
        "labelled": float(np.mean([story.labelled for story in later])),
        "first_untitled": float(stories[0].title is None),
        "called_stories": float(called_stories),
    }


def _confinement(used: Floats) -> float:
    """How far each name keeps to one unit: 1 if wholly, and 0 if it is spread evenly."""
    at_home = used.max(axis=0).sum() / max(used.sum(), 1)
    by_chance = 1 / len(used)
    return float(max(at_home - by_chance, 0) / (1 - by_chance))


def _recurring(used: Floats) -> NDArray[np.bool_]:
    units = (used > 0).sum(axis=0)
    return units > max(RECURS * len(used), 2)
