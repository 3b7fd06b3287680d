"""A name that several people could bear goes, use by use, to whoever the fitted model finds likeliest there."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inquit.pipeline.cast.clues import Clues
from inquit.pipeline.cast.clues.ties import ANSWERS, NUMBERS
from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.joining import Model
from inquit.pipeline.cast.likenesses import LIKENESSES
from inquit.pipeline.cast.wording import is_wife

SHARING = ("given_of_full", "surname_of_full", "same_words", "same_name", "office")
WINDOWS = (600, 3000, 15_000, 60_000)  # characters on each side of a use
MOST_RIVALS = 4
# The ties that show somebody to be the one who is meant, or not to be. True where the use is their first end.
TIES = {
    "answers": [(kind, True) for kind in ANSWERS],
    "follows": [("called_before", True), ("called_after", True)],
    "says_it": [("likely_names", False)],
    "beside": [("same_sentence", True), ("same_sentence", False), ("replied_to_by", True), ("replied_to_by", False)],
}


@dataclass(frozen=True)
class Contest:
    """The uses of one form, the group that has it, and another that could bear it."""

    uses: Numbers
    usual: int
    rival: int


def assign(clues: Clues, groups: Groups, is_character: NDArray[np.bool_], model: Model) -> Numbers:
    """The group of each use."""
    assigned = groups.of_form[groups.survey.form_of_use]
    found = list(contests(groups, is_character))
    if found:
        chances = model(features(clues, assigned, found))
        uses = np.concatenate([contest.uses for contest in found])
        rivals = np.concatenate([np.full(len(contest.uses), contest.rival) for contest in found])
        for row in np.argsort(chances)[np.sort(chances) > 0.5]:  # the likeliest rival comes last, and stays
            assigned[uses[row]] = rivals[row]
    return assigned


def contests(groups: Groups, is_character: NDArray[np.bool_]) -> Iterator[Contest]:
    survey = groups.survey
    sharing = np.isin(survey.likenesses[:, 0], [LIKENESSES.index(kind) for kind in SHARING])
    rivals: dict[int, set[int]] = {}
    for form, other in survey.likenesses[sharing, 1:].tolist():
        usual, rival = groups.of_form[[form, other]]
        if usual != rival and is_character[usual] and is_character[rival] and _could_bear(groups, form, other):
            rivals.setdefault(form, set()).add(rival)
    for form, found in rivals.items():
        uses = np.flatnonzero(survey.form_of_use == form)
        for rival in sorted(found)[:MOST_RIVALS] if len(uses) else ():
            yield Contest(uses, groups.of_form[form], rival)


def _could_bear(groups: Groups, number: int, other_number: int) -> bool:
    """Whether somebody with the other form could go by this short one."""
    survey = groups.survey
    form, other = survey.forms[number], survey.forms[other_number]
    usual, rival = groups.of_form[[number, other_number]]
    traits = groups.traits
    if form.is_full or form.owner or form.succeeds or other.succeeds or other.described or not groups.counts[rival]:
        return False
    if traits["femininity"][usual] * traits["femininity"][rival] < 0:
        return False
    if is_wife(other) and not is_wife(form) and form.words[0] == other.words[0]:
        return False
    is_mrs, is_miss = (survey.in_wording[title][number] for title in ("mrs", "miss"))
    if is_mrs or is_miss:
        return bool(traits["mrs" if is_mrs else "miss"][rival] or not traits["miss" if is_mrs else "mrs"][rival])
    return form.described or form.title in ("", "master", other.title) or survey.in_wording["mr"][number]


def features(clues: Clues, group_of_use: Numbers, found: list[Contest]) -> Features:
    """A row for each use of each contest."""
    starts = np.array([use.start for use in clues.uses])
    ties = {name: _oriented(clues.ties, kinds) for name, kinds in TIES.items()}
    traits = {name: clues.traits[name].to_numpy() for name in ("spoken", "called", "speaks")}
    rows = []
    for contest in found:
        is_contested = np.zeros(len(starts), bool)
        is_contested[contest.uses] = True
        row = {name: values[contest.uses] for name, values in traits.items()}
        row["uses"] = np.full(len(contest.uses), len(contest.uses))
        for side, group in (("usual", contest.usual), ("rival", contest.rival)):
            is_theirs = (group_of_use == group) & ~is_contested
            seen = _presence(starts[contest.uses], starts[is_theirs]) | _tied(ties, contest.uses, is_theirs)
            row |= {f"{side}_{name}": values for name, values in seen.items()}
        for name in ("nearest", *(f"within_{window}" for window in WINDOWS)):
            row[f"lead_{name}"] = (row[f"rival_{name}"] + 1) / (row[f"usual_{name}"] + 1)
        rows.append(row)
    return {name: np.concatenate([row[name] for row in rows]) for name in rows[0]}


def _oriented(ties: Numbers, kinds: list[tuple[str, bool]]) -> Numbers:
    """[ties, 2]: the use that may be contested, and the use that it is tied to."""
    parts = []
    for kind, is_first in kinds:
        ends = ties[ties[:, 0] == NUMBERS[kind], 1:]
        parts.append(ends if is_first else ends[:, ::-1])
    return np.concatenate(parts)


def _presence(here: Numbers, theirs: Numbers) -> Features:
    """How near somebody's other names are to each use, to the uses around it, and to all of them."""
    bounded = np.r_[-1e7, theirs, 1e8]
    after = np.searchsorted(bounded, here)
    back, ahead = here - bounded[after - 1], bounded[after] - here
    nearest = np.minimum(back, ahead)
    found = {"back": back, "ahead": ahead, "nearest": nearest, "other_uses": np.full(len(here), len(theirs))}
    for window in WINDOWS:
        found[f"within_{window}"] = np.searchsorted(theirs, here + window) - np.searchsorted(theirs, here - window)
    is_near = nearest < WINDOWS[1]
    near_so_far = np.r_[0, np.cumsum(is_near)]
    first, stop = np.searchsorted(here, [here - WINDOWS[2], here + WINDOWS[2]])
    found["near_lately"] = (near_so_far[stop] - near_so_far[first]) / (stop - first + 1)
    found["near_always"] = np.full(len(here), is_near.mean())
    return found


def _tied(ties: dict[str, Numbers], uses: Numbers, is_theirs: NDArray[np.bool_]) -> Features:
    found: Features = {}
    for name, pairs in ties.items():
        counts = np.bincount(pairs[is_theirs[pairs[:, 1]], 0], minlength=len(is_theirs))[uses]
        found |= {name: counts, f"{name}_always": np.full(len(uses), counts.sum() / (len(uses) + 2))}
    return found
