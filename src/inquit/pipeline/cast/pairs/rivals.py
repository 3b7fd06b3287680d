"""Features that set a pair against the other pairs of its two groups."""

import numpy as np

from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.pairs.arrays import best_other, reversed_sides

STRAY = 0.03  # a share of a group's uses
OF_CALLS = ("answers", "share_called_before", "there_when_called", "called_when_on_stage")


def against_rivals(groups: Groups, ones: Numbers, others: Numbers, sided: Features) -> Features:
    """The best that anybody else offers to one side: of those whose names agree with it, and of all."""
    femininity = groups.traits["femininity"]
    # Somebody who keeps naming a person, or being named beside them, is no rival for their name.
    fits = (femininity[ones] * femininity[others] > -0.3) & (sided["rate_apart"] <= 0.5)
    fits &= np.maximum(sided["daughter"], reversed_sides(sided["daughter"])) < 0.5
    agrees = (sided["agreement"] > 0.3) & fits
    uses = groups.counts[others]
    rival_uses = np.bincount(ones, agrees * uses, groups.size)[ones] - agrees * uses
    found = {
        "rivals": np.bincount(ones, agrees, groups.size)[ones] - agrees,
        "uses_against_rivals": (uses + 1) / (uses + rival_uses + 1),
    }
    covers = (sided["chief_covered"] > 0) & fits
    covering_uses = np.bincount(ones, covers * uses, groups.size)[ones]
    found["share_of_cover"] = covers * uses / covering_uses.clip(1)
    # The likeliest given name of somebody who is only Mr. Orme is that of the most used Orme who has one.
    lacks_given = groups.traits["given"][ones] < STRAY
    found["lacked_name"] = lacks_given * found["share_of_cover"] * groups.traits["given"][others]
    for name in ("in_beside", "in_scene", "in_episode", "answers", "blending"):
        found[f"{name}_over_rivals"] = sided[name] - best_other(ones, sided[name] * agrees)
    for name in ("in_scene", *OF_CALLS, "kinsman_meets", "kinsmans_wife", "couple", "kindred", "blending"):
        values = np.nan_to_num(sided[name]) * fits
        best = best_other(ones, values)
        found[f"{name}_over_all"] = (values - best) / (values + best + 0.1)
    return found
