"""Sided features that go through other people: those of one side's surname, and whoever has them as kin."""

import numpy as np
import scipy
from numpy.typing import NDArray

from inquit.pipeline.cast.clues.ties import MEETINGS
from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.pairs.arrays import both_ways, reversed_sides, rows_to_one, share


def through_others(groups: Groups, ones: Numbers, others: Numbers, daughter: NDArray) -> Features:
    """`daughter` says how far one side seems to be the daughter of the other."""
    traits = groups.traits
    meets = both_ways(groups.ties.matrix(*MEETINGS))
    weds = both_ways(groups.ties.matrix("wed"))
    family = (groups.likenesses.matrix("same_surname") > 0).astype(np.float64)
    men = family @ scipy.sparse.diags_array((traits["femininity"] < 0).astype(np.float64))
    found = {}
    through_kin = {"family_meets": family @ meets, "kinsman_meets": men @ meets, "kinsman_weds": men @ weds}
    through_kin["kinsmans_wife"] = men @ groups.ties.matrix("spouse")
    for name, matrix in through_kin.items():
        found[name] = matrix[ones, others]
        found[f"{name}_most"] = share(found[name], matrix.max(axis=1).toarray().ravel()[ones])
        found[f"{name}_of_company"] = share(found[name], meets.sum(axis=1)[others])
    found |= _by_household(groups, ones, others, family, men)
    found["as_wife"] *= reversed_sides(daughter) == 0  # a brother and a sister look like a couple
    is_kin = family[ones, others]
    for title in ("mr", "mrs", "miss", "noble"):
        holders = (traits[title] * traits["titled_surname"] > 0.01) * groups.counts
        found[f"family_{title}"] = (family @ holders)[ones] - is_kin * holders[others]
    for gender, sign in (("women", 1), ("men", -1)):
        members = (sign * traits["femininity"] > 0.2) & (groups.counts > 2)
        found[f"family_{gender}"] = (family @ members.astype(np.float64))[ones]
    owners = rows_to_one(groups.ties.matrix("owner"))
    of_owners = {"family": family, "meets": rows_to_one(meets), "calls": groups.ties.matrix("calls")}
    return found | {f"owner_{name}": (owners @ matrix)[ones, others] for name, matrix in of_owners.items()}


def _by_household(
    groups: Groups, ones: Numbers, others: Numbers, family: "scipy.sparse.csr_array", men: "scipy.sparse.csr_array"
) -> Features:
    """Whether the other side's husband, or their father or sister, bears the surname of this side."""
    traits = groups.traits
    of_couples = 2 * groups.ties.matrix("spouse") + groups.ties.matrix("courts", "wed", "conjoined")
    is_man = traits["femininity"] < 0
    couples = scipy.sparse.diags_array(is_man.astype(np.float64)) @ _affinities(of_couples)
    kindred = _affinities(groups.ties.matrix("kindred"))
    husbands = (groups.likenesses.matrix("husbands_name") > 0).astype(np.float64)
    through = {"couple": (men, couples), "named_couple": (husbands, couples), "kindred": (family, kindred)}
    found = {}
    for name, (bearers, affinities) in through.items():
        found[name] = (bearers @ affinities)[ones, others]
        found[f"{name}_of_all"] = found[name] / (affinities.sum(axis=0)[others] + 0.05)
    is_wedded = traits["wedded"][ones]
    return found | {
        "kin": kindred[ones, others],
        "as_wife": is_wedded * found["couple_of_all"],
        "as_child": (1 - is_wedded) * traits["titled_surname"][ones] * found["kindred_of_all"],
    }


def _affinities(counts: "scipy.sparse.csr_array") -> "scipy.sparse.csr_array":
    """From 0 to 1: how far two groups have these ties with each other rather than with anybody else."""
    counts = both_ways(counts)
    scale = scipy.sparse.diags_array(1 / np.sqrt(counts.sum(axis=1) + 3))
    return scale @ counts @ scale
