"""A book with model-labelled scenes, as the linker learns from it."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inquit.core.tables import Tables
from inquit.pipeline.speakers.scripting import write_script
from inquit.runtime.script import QUOTATION, Arrays
from training.linker import scenes
from training.linker.examples import MOST_ADDRESSEES, UNLABELLED, Example, finished, label_tags

NEAR = 300  # words from a labelled turn


def from_lesson(labels: Path, tables: Tables, taught: Example) -> Example:
    """The scenes' labels. The mentions in them that have none keep the answers that the linker gave in `taught`."""
    level = write_script(tables)
    items, given = level.script.items, scenes.answers(labels, tables, level)
    who, is_labelled = given.who[:, 0].copy(), given.who[:, 0] != UNLABELLED
    is_lent = ~is_labelled & (items["kind"] != QUOTATION) & _near(items, is_labelled) & (items["tag"] == 0)
    who[is_lent] = taught.script.items["who"][is_lent]
    label_tags(items, who)
    identity = _identities(given.who, len(level.script.people))
    listeners = np.c_[given.to[:, :1], given.also][:, :MOST_ADDRESSEES]
    people = {"who": who, "chief": given.to, "addressees": listeners}
    answers = {name: np.where(found >= 0, identity[found.clip(0)], found) for name, found in people.items()}
    answers["weight"] = np.where(is_lent, taught.script.items["weight"], 1).astype(np.float32)
    answers["speech"] = np.full(len(who), UNLABELLED)
    return finished(level, answers, identity)


def _near(items: Arrays, is_labelled: NDArray[np.bool_]) -> NDArray[np.bool_]:
    places, labelled = items["first"], items["first"][is_labelled]
    return np.searchsorted(labelled, places - NEAR) < np.searchsorted(labelled, places + NEAR)


def _identities(who: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """Where the cast has parted somebody, the bearers of their other names are one with the bearer of the first."""
    identity = np.arange(count)
    for first, *others in np.unique(who, axis=0):
        identity[[other for other in others if other >= 0 and other not in who[:, 0]]] = first
    return identity
