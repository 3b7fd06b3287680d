"""Joining forms into people, the surest pairs first, so that each round's groups are evidence for the next."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inquit.english.name_forms import Form
from inquit.pipeline.cast import pairs
from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.likenesses import AGREEMENTS
from inquit.pipeline.cast.pairs.proposing import proposed
from inquit.pipeline.cast.pairs.rivals import competition
from inquit.pipeline.cast.survey import Survey

# The least chance at which a pair is joined, round by round. The last holds until nothing more is joined.
LEAST_CHANCES = (0.9, 0.8, 0.65, 0.5, 0.35, 0.25)
LEAST_IF_ALIKE = 0.35
# The models are too ready to join names that are not alike, and a wrong alias is worse than a spare character. "The
# girl" needs most, since the linker can judge it use by use.
LEAST_IF_UNLIKE, LEAST_FOR_POINTER = 0.52, 0.75
LEAST_IF_EXPECTED = 0.4  # a stranger, or a name that is only called and is answered, is usually somebody else's
# A much used name that is part of another's fuller name needs least, and so does whoever is long "the stranger".
LEAST_IF_MUCH_USED, MUCH_USED, LONG_STRANGE = 0.25, 10, 20
LEAST_IF_RETITLED = 0.65  # Colonel Orme and Mr. Orme, both much used, are more often two men than one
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


Pair = tuple[int, int, float]  # the rarer group, the commoner, and the chance that they are one person
Model = Callable[[Features], NDArray[np.float64]]
Judge = Callable[[Groups], JudgedPairs]


def judged_by(first: Model, final: Model) -> Judge:
    """The `final` model knows what the `first` thinks of each pair and its rivals. Their mean is steadier than it."""

    def judge(groups: Groups) -> JudgedPairs:
        rarer, commoner = proposed(groups)
        if not len(rarer):
            return JudgedPairs(groups, rarer, commoner, np.empty(0))
        features = pairs.features(groups, rarer, commoner)
        opinion = first(features)
        verdict = final(features | competition(rarer, commoner, opinion))
        chances = np.clip([opinion, verdict], 1e-6, 1 - 1e-6)
        odds = np.sqrt((chances / (1 - chances)).prod(axis=0))  # their geometric mean
        return JudgedPairs(groups, rarer, commoner, odds / (1 + odds))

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
        for guest, host, chance in chosen:
            guest_leader, host_leader = groups.leaders[[guest, host]]
            joins.append(Join(np.flatnonzero(groups.of_form == guest), host_leader, chance))
            labels[labels == labels[guest_leader]] = labels[host_leader]
        judged = judge(Groups(survey, labels))
    return judged, joins


def _ranked(judged: JudgedPairs) -> list[Pair]:
    """The pairs that are likely enough to be joined in some round, the surest first."""
    if not len(judged.chances):
        return []
    order = np.argsort(-judged.chances, kind="stable")
    order = order[(judged.chances >= _least_chances(judged))[order]]
    columns = [column[order].tolist() for column in (judged.rarer, judged.commoner, judged.chances)]
    return list(zip(*columns, strict=True))


def _chosen(ranked: list[Pair], least: float, is_listed: NDArray[np.bool_]) -> list[Pair]:
    """The pairs to join in one round. `is_listed` has a value for each group.

    Several groups join at once only if every pair of them is likely. One whose best partner it cannot join yet waits.
    """
    likely = {frozenset((rarer, commoner)) for rarer, commoner, _ in ranked}
    members = [[group] for group in range(len(is_listed))]
    waiting: set[int] = set()
    chosen = []
    for rarer, commoner, chance in ranked:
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


def _least_chances(judged: JudgedPairs) -> NDArray[np.float64]:
    """What each pair needs in any round."""
    groups, rarer, commoner = judged.groups, judged.rarer, judged.commoner
    is_unlike = groups.likenesses.matrix(*AGREEMENTS)[rarer, commoner] == 0
    is_only_called = (groups.traits["called"] == 1) & (groups.answered_by_teller == 0)
    is_answered = is_only_called[rarer] & (groups.ties.matrix("answered_by")[rarer, commoner] > 0)
    is_stranger = groups.traits["stranger"][rarer] > 0.99
    is_part = groups.covers[groups.leaders[rarer], commoner] + groups.covers[groups.leaders[commoner], rarer] > 0
    is_plain_part = is_part & (groups.likenesses.matrix("plain_agreement")[rarer, commoner] > 0.3)
    needs = [
        (_have_other_titles(groups, rarer, commoner), LEAST_IF_RETITLED),
        (is_plain_part & (groups.counts[rarer] >= MUCH_USED), LEAST_IF_MUCH_USED),
        (is_stranger & (groups.counts[rarer] >= LONG_STRANGE), LEAST_IF_MUCH_USED),
        (groups.only_points[rarer], LEAST_FOR_POINTER),
        (is_answered | is_stranger, LEAST_IF_EXPECTED),
        (is_unlike | groups.is_description[rarer], LEAST_IF_UNLIKE),
    ]
    return np.select([sort for sort, _ in needs], [least for _, least in needs], LEAST_IF_ALIKE)


def _have_other_titles(groups: Groups, ones: Numbers, others: Numbers) -> NDArray[np.bool_]:
    """Whether two men are each much called by a title that the other lacks. A woman's changes when she marries."""
    is_titled_man = (groups.traits["titled"] * groups.counts >= MUCH_USED) & (groups.traits["femininity"] < 0)
    return is_titled_man[ones] & is_titled_man[others] & (groups.same_titles(ones, others) < 0.3)
