"""Features that look from one side of a pair, `ones`, to the other, `others`."""

import numpy as np
import scipy
from numpy.typing import NDArray

from inquit.pipeline.cast.clues.ties import ANSWERS, APART, GRADES
from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.likenesses import AGREEMENTS
from inquit.pipeline.cast.pairs.arrays import reversed_sides, share, sides
from inquit.pipeline.cast.survey import REACHES

USUAL_CHANCE = 0.15  # that the two names of an encounter mean one person


def in_wording(groups: Groups, ones: Numbers, others: Numbers) -> Features:
    """How much of one side's uses are of names like the other's."""
    shares = groups.likenesses.between(ones, others)
    agreement = np.sum([shares[kind] for kind in AGREEMENTS], axis=0).clip(max=1)
    found = {f"like_{kind}": values for kind, values in shares.items()}
    found |= {"agreement": agreement, "agreeing_uses": agreement * groups.counts[ones]}
    found["covered"] = groups.covered[ones, others] / (1 - groups.traits["described"][ones]).clip(1e-6)
    found["chief_covered"] = groups.covers[groups.leaders[ones], others]
    # Where both are much used, "Mrs. Giles Orme" is there to tell her from Mrs. Orme.
    as_younger_wife = shares["younger_wife"] * groups.counts[ones]
    found["two_wives"] = np.minimum(as_younger_wife, reversed_sides(as_younger_wife))
    # A description says nothing against a pair, but two given names or two surnames that find no match do.
    parts = {
        "names": (1 - groups.traits["described"], shares["names_agree"]),
        "given": (groups.traits["given"], shares["same_given"]),
        "surname": (groups.traits["surname"], shares["same_surname"]),
    }
    could_have_married = _could_have_married(groups, ones, others)
    for part, (having, matched) in parts.items():
        uses = np.round(having * groups.counts, 1)
        both_have = np.minimum(uses[ones], uses[others])
        if part == "surname":
            both_have = both_have * ~((matched == 0) & could_have_married)
        found[f"{part}_matched"] = np.where(both_have > 0, matched / having[ones].clip(1e-6), np.nan)
        if part != "names":
            found[f"{part}_clashing"] = both_have * (matched == 0)
    # Miss Ruth Orme, who has no other surname, is the daughter of Mrs. Orme.
    traits = groups.traits
    is_born_so = (traits["miss"][ones] > 0) & (traits["wedded"][ones] == 0) & (found["surname_matched"] > 0.99)
    return found | {
        "daughter": is_born_so * traits["wedded"][others],
        "could_have_married": could_have_married,
    }


def _could_have_married(groups: Groups, ones: Numbers, others: Numbers) -> NDArray[np.bool_]:
    """Whether one side is only Mrs. Orme, and the other no man and no Mrs., whose surname may be her maiden name."""
    traits = groups.traits
    is_married_name = (traits["wedded"] > 0.5) & (traits["given"] == 0)
    is_single = (traits["wedded"] == 0) & (traits["femininity"] >= 0)
    return (is_married_name[ones] & is_single[others]) | (is_married_name[others] & is_single[ones])


def in_place(groups: Groups, ones: Numbers, others: Numbers) -> Features:
    """How much of one side's uses lie near the other's, and how that compares with chance."""
    found, used = {}, groups.cell_counts["used"][ones]
    for reach in REACHES:
        shared = groups.cells_shared(ones, "used", others, reach)
        expected = used * groups.cell_counts[reach][others] / groups.survey.cell_count
        found[f"in_{reach}"] = shared / used.clip(1)
        found[f"lift_in_{reach}"] = (shared + 1) / (expected + 1)
    found["meetings"] = found["in_beside"] * used
    for sort in ("called", "narrated"):
        shared = groups.cells_shared(ones, sort, others, "on_stage")
        found[f"{sort}_when_on_stage"] = share(shared, groups.cell_counts[sort][ones])
    return found


def in_time(groups: Groups, ones: Numbers, others: Numbers) -> Features:
    """Whether one side gives way to the other, as a stranger does to his name and a maiden name to a married one."""
    so_far = groups.periods.cumsum(axis=1) / groups.counts.clip(1)[:, None]
    arrival = (so_far > 0.03).argmax(axis=1)
    departure = (so_far > 0.97).argmax(axis=1)
    first, last = groups.extents.T
    is_miss = groups.survey.in_wording["miss"].to_numpy()
    as_miss = groups.summed(groups.survey.periods * is_miss[:, None]).cumsum(axis=1)
    return {
        "before_arrival": np.where(arrival[others] > 0, so_far[ones, arrival[others] - 1], 0),
        "after_departure": 1 - so_far[ones, departure[others]],
        "arrival_after_departure": arrival[ones] - departure[others],
        "from_last_to_first": (first[others] - last[ones]) / 1000,
        "from_first_to_first": (first[others] - first[ones]) / 1000,
        "first_during": (first[others] - first[ones]) / (last[ones] - first[ones] + 1000),
        "miss_until_arrival": share(as_miss[ones, arrival[others]], as_miss[ones, -1]),
    }


def in_ties(groups: Groups, ones: Numbers, counts: Features, meetings: NDArray) -> Features:
    """The `counts` of each kind of tie: as they are, as a share of the side's ties, or as a rate at `meetings`."""
    totals = groups.ties.totals
    found = {f"tie_{kind}": count for kind, count in counts.items() if kind not in GRADES}
    for kind in (*ANSWERS, "called_before", "called_after", "called_again", "resumed_by", "next_sentence"):
        found[f"share_{kind}"] = share(counts[kind], totals[kind][ones])
    for kind in ("likely_names", "same_sentence", "next_sentence", "next_paragraph", "replied_to_by"):
        found[f"rate_{kind}"] = share(counts[kind], meetings)
    apart = sides(np.sum([counts[kind] for kind in APART], axis=0)).sum(axis=0)
    calls = groups.traits["called"] * groups.counts
    everyone = np.arange(groups.size)
    own_answers = groups.ties.between(everyone, everyone)["likely_answered_by"]
    return found | {
        "rate_apart": np.tile(apart, 2) / (meetings + 5),
        "there_when_called": share(counts["called_among"], calls[ones]),
        "answers": np.sum([counts[kind] for kind in ANSWERS], axis=0),
        "answers_itself": share(own_answers, totals["likely_answered_by"])[ones],
    }


def in_encounters(counts: Features) -> Features:
    """How far the places where the two names follow each other read as if they were one person."""
    graded = np.array([np.tile(sides(counts[grade]).sum(axis=0), 2) for grade in GRADES])  # [grades, pairs]
    limits = np.array([0, *GRADES.values()])
    evidence = scipy.special.logit((limits[:-1] + limits[1:]) / 2) - scipy.special.logit(USUAL_CHANCE)
    total, encounters = evidence @ graded, graded.sum(axis=0)
    return {
        "encounters": encounters,
        "mean_encounter": total / (encounters + 2),
        "all_encounters": total / np.sqrt(encounters + 1),
        "share_clashing": (graded[:2].sum(axis=0) + 0.1) / (encounters + 3),
        "share_blending": (graded[-2:].sum(axis=0) + 0.1) / (encounters + 3),
        "clashing": graded[:2].sum(axis=0),
        "blending": graded[-2:].sum(axis=0),
    }
