"""Features that are the same from both sides of a pair."""

import numpy as np
from numpy.typing import NDArray

from inquit.pipeline.cast.clues.ties import ANSWERS, APART, MEETINGS
from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.pairs.arrays import both_ways, cosines, sides


def of_both_sides(sided: Features) -> Features:
    """Sums, leasts and mosts of the sided features."""

    def both(*names: str) -> NDArray:
        return np.sum([sides(sided[name]).sum(axis=0) for name in names], axis=0)

    def least(name: str) -> NDArray:
        return sides(sided[name]).min(axis=0)

    def most(name: str) -> NDArray:
        return sides(sided[name]).max(axis=0)

    meetings = least("meetings")
    apart = both(*(f"tie_{kind}" for kind in APART))
    alike = both("answers", "tie_resumed_by", "tie_apposed", "tie_called_again")
    expected_apart = meetings / 5
    return {
        "apart": apart,
        "apart_in_meetings": (apart + 0.3) / (meetings + 3),
        "evidence_apart": (apart - expected_apart) / np.sqrt(expected_apart + 1),
        "conjoined_in_meetings": both("tie_conjoined") / (meetings + 3),
        "alike_against_apart": (alike + 1) / (apart + 1),
        "answers": both("answers"),
        "least_agreement": least("agreement"),
        "most_agreement": most("agreement"),
        "least_plain_agreement": least("like_plain_agreement"),
        "most_plain_agreement": most("like_plain_agreement"),
        "most_names_matched": most("names_matched"),
        "most_covered": most("covered"),
        "most_share_of_cover": most("share_of_cover"),
        "fewest_rivals": least("rivals"),
        "least_against_rivals": least("uses_against_rivals"),
    }


def in_common(groups: Groups, rarer: Numbers, commoner: Numbers) -> Features:
    """How alike two groups are in gender, titles, time and company."""
    femininity = groups.traits["femininity"]
    spread = np.sqrt(groups.periods / groups.counts.clip(1)[:, None])
    initials = np.array([groups.survey.forms[leader].words[0][0] for leader in groups.leaders])
    profiles = {
        "company": both_ways(groups.ties.matrix(*MEETINGS)),
        "callers": groups.ties.matrix("calls", "speaks_of", "likely_names").T.tocsr(),
        "answerers": groups.ties.matrix(*ANSWERS),
        "owners": groups.ties.matrix("owner"),
    }
    return {
        "same_gender": femininity[rarer] * femininity[commoner],
        "same_periods": (spread[rarer] * spread[commoner]).sum(axis=1),
        "same_titles": groups.same_titles(rarer, commoner),
        "same_initial": initials[rarer] == initials[commoner],
        **{f"same_{name}": cosines(profile, rarer, commoner) for name, profile in profiles.items()},
        "both_the_teller": np.minimum(groups.answered_by_teller[rarer], groups.answered_by_teller[commoner]),
        "halves": _halves(groups, rarer, commoner),
        "ratio_of_uses": (groups.counts[rarer] + 1) / (groups.counts[commoner] + 1),
        "length": np.full(len(rarer), groups.survey.story_length),
    }


def _halves(groups: Groups, ones: Numbers, others: Numbers) -> NDArray[np.int64]:
    """For the given name and for the surname: 1 if only one side has it, and -1 if both have."""
    halves = np.zeros(len(ones), np.int64)
    for part in ("given", "surname"):
        has = groups.traits[part] > 0.02
        halves += np.where(has[ones] & has[others], -1, has[ones] | has[others])
    return halves
