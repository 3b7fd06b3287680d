"""Joining forms into people, the surest pairs first, so that each round's groups are evidence for the next."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inquit.pipeline.cast import pairs
from inquit.pipeline.cast.forms import Form
from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.proposing import proposed
from inquit.pipeline.cast.survey import Survey

# The least chance at which a pair is joined, round by round. The last holds until nothing more is joined.
LEAST_CHANCES = (0.9, 0.8, 0.65, 0.5, 0.4)
MOST_ROUNDS = 10


@dataclass(frozen=True)
class Judged:
    """Groups, and the chance that each proposed pair of them is one person."""

    groups: Groups
    rarer: Numbers
    commoner: Numbers
    chances: NDArray[np.float64]


@dataclass(frozen=True)
class Join:
    """The forms, by number, of a group that was joined to a commoner one, and the chance that this was right."""

    guest: Numbers
    host: int
    chance: float


Model = Callable[[Features], NDArray[np.float64]]
Judge = Callable[[Groups], Judged]


def judged_by(model: Model) -> Judge:
    def judge(groups: Groups) -> Judged:
        rarer, commoner = proposed(groups)
        chances = model(pairs.features(groups, rarer, commoner)) if len(rarer) else np.empty(0)
        return Judged(groups, rarer, commoner, chances)

    return judge


def join(survey: Survey, judge: Judge, listed: Iterable[Collection[Form]] = ()) -> tuple[Judged, list[Join]]:
    """The people, with the chances of the pairs that were left apart; and the joins that made them.

    Each collection in `listed` is one person's forms, and no two of these people are joined.
    """
    labels, is_listed = np.arange(len(survey.forms)), np.zeros(len(survey.forms), bool)
    for forms in filter(None, listed):
        numbers = [survey.numbers[form] for form in forms]
        labels[numbers], is_listed[numbers] = numbers[0], True
    judged, joins = judge(Groups(survey, labels)), []
    for round_ in range(MOST_ROUNDS):
        groups = judged.groups
        thresholds = LEAST_CHANCES[min(round_, len(LEAST_CHANCES) - 1) :]
        attempts = (_chosen(judged, least, groups.summed(is_listed) > 0) for least in thresholds)
        if not (chosen := next(filter(None, attempts), None)):
            break
        labels = groups.of_form.copy()
        for guest, host, chance in chosen:
            guest_leader, host_leader = groups.leaders[[guest, host]]
            joins.append(Join(np.flatnonzero(groups.of_form == guest), host_leader, chance))
            labels[labels == labels[guest_leader]] = labels[host_leader]
        judged = judge(Groups(survey, labels))
    return judged, joins


def _chosen(judged: Judged, least: float, is_listed: NDArray[np.bool_]) -> list[tuple[int, int, float]]:
    """The pairs to join in one round, each with its chance.

    Several groups join at once only if every pair of them is likely. One whose best partner it cannot join yet waits.
    """
    order = np.argsort(-judged.chances, kind="stable")[: np.count_nonzero(judged.chances >= min(LEAST_CHANCES))]
    rows = list(
        zip(*(column[order].tolist() for column in (judged.rarer, judged.commoner, judged.chances)), strict=True)
    )
    likely = {frozenset((rarer, commoner)) for rarer, commoner, _ in rows}
    members = [[group] for group in range(judged.groups.size)]
    waiting: set[int] = set()
    chosen = []
    for rarer, commoner, chance in rows:
        guests, hosts = members[rarer], members[commoner]
        if chance < least or guests is hosts or (is_listed[guests].any() and is_listed[hosts].any()):
            continue
        all_likely = all(frozenset((guest, host)) in likely for guest in guests for host in hosts)
        if not all_likely or not waiting.isdisjoint((rarer, commoner)):
            waiting.update(group for group in (rarer, commoner) if len(members[group]) == 1)
            continue
        hosts += guests
        for guest in guests:
            members[guest] = hosts
        chosen.append((rarer, commoner, chance))
    return chosen
