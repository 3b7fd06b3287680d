"""The pairs of groups that are worth the fitted model's judgement."""

import numpy as np
from numpy.typing import NDArray

from inquit.pipeline.cast.clues.ties import ANSWERS
from inquit.pipeline.cast.groups import Groups, Numbers
from inquit.pipeline.cast.likenesses import AGREEMENTS, SPELLINGS

TELLING_LIKENESSES = (*AGREEMENTS, *SPELLINGS, *"other_word other_surname five_letters same_noun within_word".split())
TELLING_TIES = (*ANSWERS, *"called_with introduces resumed_by apposed renamed styled equated named_near blend".split())
LEADING, COMPANIONS = 50, 6  # each group is also compared with those of its story's leading groups that it is most with
HANDOVER = 8000  # characters


def proposed(groups: Groups) -> tuple[Numbers, Numbers]:
    """The rarer and the commoner group of each pair: those with like names, a tie, or the same scenes."""
    tied = (groups.likenesses.matrix(*TELLING_LIKENESSES) + groups.ties.matrix(*TELLING_TIES)).tocoo()
    tellers = np.flatnonzero(groups.answered_by_teller > 0.25)[:LEADING]
    found = [np.array([tied.row, tied.col], np.int64), _each_with_each(tellers, tellers), _successors(groups)]
    found += [_companions(groups, story) for story in np.unique(groups.stories)]
    commoner, rarer = np.sort(np.hstack(found), axis=0)
    rarer, commoner = np.divmod(np.unique(rarer * groups.size + commoner), groups.size)
    possible = (rarer != commoner) & (groups.stories[rarer] == groups.stories[commoner])
    possible &= ~_genders_clash(groups, rarer, commoner)
    if possible.any():
        possible &= groups.likenesses.matrix("dead_namesake")[rarer, commoner] == 0
    return rarer[possible], commoner[possible]


def _each_with_each(ones: Numbers, others: Numbers) -> Numbers:
    """[2, pairs]."""
    return np.array([np.repeat(ones, len(others)), np.tile(others, len(ones))])


def _genders_clash(groups: Groups, ones: Numbers, others: Numbers) -> NDArray[np.bool_]:
    """Whether titles, or a great many pronouns, make one a woman and the other a man."""
    stated = groups.traits["stated_female"] - groups.traits["stated_male"]
    femininity = groups.traits["femininity"]
    is_clear = stated * femininity > 0.05
    by_titles = is_clear[ones] & is_clear[others] & (stated[ones] * stated[others] < 0)
    return by_titles | (femininity[ones] * femininity[others] < -0.5)


def _companions(groups: Groups, story: int) -> Numbers:
    """[2, pairs]: each group that recurs or speaks, with the leading groups whose scenes it most keeps to."""
    matters = (groups.counts > 2) | (groups.traits["speeches"] > 0)
    members = np.flatnonzero(matters & (groups.stories == story))
    leading = members[:LEADING]
    guest, host = pairs = _each_with_each(members, leading)
    shared = np.sum([groups.cells_shared(guest, "used", host, reach) for reach in ("scene", "episode")], axis=0)
    femininity = groups.traits["femininity"]
    could_be = (guest > host) & (femininity[guest] * femininity[host] > -0.3)
    # Somebody who is in every scene is near everybody.
    closeness = could_be * shared / groups.cell_counts["episode"][host].clip(1) ** 0.25
    order = np.argsort(-closeness.reshape(len(members), len(leading)), axis=1, kind="stable")
    ranks = np.argsort(order, axis=1).ravel()
    wanted = np.where(groups.counts[guest] >= 10, 2 * COMPANIONS, COMPANIONS)
    return pairs[:, (ranks < wanted) & (closeness > 0)]


def _successors(groups: Groups) -> Numbers:
    """[2, pairs]: each description that speaks, with the leading groups who are first named as it is last used."""
    described = np.flatnonzero((groups.traits["described"] > 0.99) & (groups.traits["speeches"] > 0))
    going, coming = pairs = _each_with_each(described, np.arange(min(groups.size, LEADING)))
    first, last = groups.extents.T
    return pairs[:, (first[going] < first[coming]) & (first[coming] < last[going] + HANDOVER)]
