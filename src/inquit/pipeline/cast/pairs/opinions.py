"""Features made of a first opinion of each pair: of its rivals now, and of its names before any was joined."""

import numpy as np
import scipy
from numpy.typing import NDArray

from inquit.pipeline.cast.clues.ties import APART
from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.pairs.arrays import best_other, both_ways, by_side

LIKELY = 0.1  # a chance


class Opinions:
    """Takes the first opinions of one book's pairs, round after round, and remembers those of the first round.

    "Mr. Orme" may mean both Giles and his father. Once it is joined to "Orme", its meetings with Giles count against
    the whole group, which the opinion of "Orme" and Giles by themselves can outweigh.
    """

    def __init__(self) -> None:
        self._of_forms: scipy.sparse.csr_array | None = None  # [forms, forms]

    def features(self, groups: Groups, rarer: Numbers, commoner: Numbers, chances: NDArray[np.float64]) -> Features:
        if self._of_forms is None:
            places, forms = (groups.leaders[rarer], groups.leaders[commoner]), len(groups.of_form)
            self._of_forms = both_ways(scipy.sparse.csr_array((chances, places), shape=(forms, forms)))
        remembered = {
            "opinion_of_chief_names": self._of_forms[groups.leaders[rarer], groups.leaders[commoner]],
            "opinion_of_names": (groups.shares @ self._of_forms @ groups.shares.T)[rarer, commoner],
        }
        return _competition(groups, rarer, commoner, chances) | remembered


def _competition(groups: Groups, rarer: Numbers, commoner: Numbers, chances: NDArray[np.float64]) -> Features:
    """How each pair stands among its rivals by a first opinion of their chances.

    Whoever else one side is likely to be counts for the pair if the other side is likely to be them too, and against it
    if the other side keeps meeting them.
    """
    odds = chances.clip(1e-6, 1 - 1e-6) / (1 - chances).clip(1e-6)
    ones, others, own = np.r_[rarer, commoner], np.r_[commoner, rarer], np.tile(odds, 2)
    best = best_other(ones, own)
    is_likely = np.tile(chances > LIKELY, 2)
    places = (ones[is_likely], others[is_likely])
    likely = scipy.sparse.csr_array((np.tile(chances, 2)[is_likely], places), shape=(groups.size, groups.size))
    meetings = both_ways(groups.ties.matrix(*APART)).log1p()
    sided = {
        "best_other_opinion": np.log(best + 1e-4),
        "lead_in_opinion": np.log((own + 1e-4) / (best + 1e-4)),
        "share_of_opinion": own / np.bincount(ones, own)[ones],
        "conflict": (likely @ meetings)[ones, others],
    }
    for part in ("given", "surname"):
        sided[f"rival_{part}"] = _other_names(groups, likely, part, ones, others)
    return by_side(sided) | {"opinion": np.log(odds), "support": (likely @ likely)[rarer, commoner]}


def _other_names(
    groups: Groups, likely: "scipy.sparse.csr_array", part: str, ones: Numbers, others: Numbers
) -> NDArray:
    """How strong a claim on one side is made by groups with another given name, or surname, than the other side's."""
    uses = groups.traits[part] * groups.counts
    claims = likely @ scipy.sparse.diags_array(np.log1p(uses))
    is_same = (groups.likenesses.matrix(f"same_{part}") > 0) + scipy.sparse.eye_array(groups.size, format="csr")
    rivalry = claims.sum(axis=1)[ones] - (claims @ is_same)[ones, others]
    return np.where(uses[others] > 0, rivalry / (np.log1p(uses[others]) + 1), np.nan)
