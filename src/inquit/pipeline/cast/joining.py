"""Joining forms into people, the surest and most used first, so that each round's groups are evidence for the next."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from inquit.english.name_forms import Form
from inquit.pipeline.cast import pairs
from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.pairs.opinions import Opinions
from inquit.pipeline.cast.pairs.proposing import proposed
from inquit.pipeline.cast.survey import Survey

# The least chance at which a pair is joined, round by round. The last holds until nothing more is joined.
LEAST_CHANCES = (0.85, 0.65, 0.4)
LEAST_FOR_POINTER = 0.75  # "the girl" need not be joined, since the linker can judge it use by use
SPEAKER = 3  # speech tags that make a name somebody's who keeps speaking
LEAST_FOR_SPEAKER = 0.5  # a wrong join of such a name spoils two people
# A stray name that is wrongly joined can keep two real ones apart, so the more a name is used, the sooner its turn.
HEAD_START, MUCH_USED = 0.5, 30  # log odds, for the logarithm of its uses up to so many
MOST_ROUNDS = 10


@dataclass(frozen=True)
class JudgedPairs:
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


class Pair(NamedTuple):
    """Two groups, the `chance` that they are one person, and that chance with the rarer's head start."""

    rarer: int
    commoner: int
    chance: float
    claim: float


Model = Callable[[Features], NDArray[np.float64]]
Judge = Callable[[Groups], JudgedPairs]


def judged_by(first: Model, final: Model) -> Judge:
    """A judge for one book. The `final` model knows what the `first` thinks of each pair and its rivals."""
    opinions = Opinions()

    def judge(groups: Groups) -> JudgedPairs:
        rarer, commoner = proposed(groups)
        if not len(rarer):
            return JudgedPairs(groups, rarer, commoner, np.empty(0))
        features = pairs.features(groups, rarer, commoner)
        chances = final(features | opinions.features(groups, rarer, commoner, first(features)))
        return JudgedPairs(groups, rarer, commoner, chances)

    return judge


def join(survey: Survey, judge: Judge, listed: Iterable[Collection[Form]] = ()) -> tuple[JudgedPairs, list[Join]]:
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
        ranked, listed_groups = _ranked(judged), groups.summed(is_listed) > 0
        attempts = (_chosen(ranked, least, listed_groups) for least in thresholds)
        if not (chosen := next(filter(None, attempts), None)):
            break
        labels = groups.of_form.copy()
        for guest, host, chance, _ in chosen:
            guest_leader, host_leader = groups.leaders[[guest, host]]
            joins.append(Join(np.flatnonzero(groups.of_form == guest), host_leader, chance))
            labels[labels == labels[guest_leader]] = labels[host_leader]
        judged = judge(Groups(survey, labels))
    return judged, joins


def _ranked(judged: JudgedPairs) -> list[Pair]:
    """The pairs that are likely enough to be joined in some round, in the order of their turns."""
    groups, rarer, chances = judged.groups, judged.rarer, judged.chances
    is_description = groups.is_description[rarer]
    speaks = (groups.traits["speeches"][rarer] >= SPEAKER) & ~is_description
    least = np.select([groups.only_points[rarer], speaks], [LEAST_FOR_POINTER, LEAST_FOR_SPEAKER], LEAST_CHANCES[-1])
    head_starts = HEAD_START * np.log(groups.counts[rarer].clip(1, MUCH_USED)) * ~is_description
    claims = np.maximum(chances, scipy.special.expit(scipy.special.logit(chances) + head_starts))
    order = np.argsort(-claims, kind="stable")
    order = order[(chances >= least)[order]]
    columns = [column[order].tolist() for column in (rarer, judged.commoner, chances, claims)]
    return list(map(Pair, *columns))


def _chosen(ranked: list[Pair], least: float, is_listed: NDArray[np.bool_]) -> list[Pair]:
    """The pairs to join in one round. `is_listed` has a value for each group.

    Several groups join at once only if every pair of them is likely. One whose best partner it cannot join yet waits.
    """
    likely = {frozenset((pair.rarer, pair.commoner)) for pair in ranked}
    members = [[group] for group in range(len(is_listed))]
    waiting: set[int] = set()
    chosen = []
    for pair in ranked:
        guests, hosts = members[pair.rarer], members[pair.commoner]
        if pair.claim < least or guests is hosts or (is_listed[guests].any() and is_listed[hosts].any()):
            continue
        all_likely = all(frozenset((guest, host)) in likely for guest in guests for host in hosts)
        if not all_likely or not waiting.isdisjoint((pair.rarer, pair.commoner)):
            waiting.update(group for group in (pair.rarer, pair.commoner) if len(members[group]) == 1)
            continue
        hosts += guests
        for guest in guests:
            members[guest] = hosts
        chosen.append(pair)
    return chosen
