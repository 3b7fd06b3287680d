"""The features by which the fitted model judges whether two groups of names are one person."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.survey import REACHES
from inquit.pipeline.cast.ties import ANSWERS
from inquit.pipeline.cast.wording import AGREEMENTS

MEETINGS = ("same_sentence", "replied_to_by", "calls", "speaks_of")
APART = (*MEETINGS, "conjoined")
# The traits of each side that bear on whether two groups are one.
TRAITS = """uses share_of_uses forms speeches femininity periods arrival spoken called speaks introduced being_named
indefinite lower_case tagged_person at_place subject after_old after_young name_just_before
answered_by_teller named_by_teller called_with_teller replies_to_teller full given surname bare_given
bare_surname titled_given titled_surname known_given leads_names ends_names pet_ending patronymic wife mr
mrs miss master noble elder titled old young namesake described generic office_noun stranger relative
tellers_relative parent spouse no_person place_noun plural_surname""".split()


def features(groups: Groups, rarer: Numbers, commoner: Numbers) -> Features:
    """Most features look from one side of the pair to the other, and are given for both: `rarer_` and `commoner_`."""
    ones, others = np.r_[rarer, commoner], np.r_[commoner, rarer]
    sided = {name: groups.traits[name][ones] for name in TRAITS}
    sided |= _in_wording(groups, ones, others)
    sided |= _in_place(groups, ones, others)
    sided |= _in_ties(groups, ones, others, sided["meetings"])
    sided |= _through_others(groups, ones, others)
    sided |= _against_rivals(groups, ones, others, sided)
    found = {f"rarer_{name}": values[: len(rarer)] for name, values in sided.items()}
    found |= {f"commoner_{name}": values[len(rarer) :] for name, values in sided.items()}
    return found | _mutual(groups, rarer, commoner, sided)


def _in_wording(groups: Groups, ones: Numbers, others: Numbers) -> Features:
    shares = groups.likenesses.between(ones, others)
    agreement = np.sum([shares[kind] for kind in AGREEMENTS], axis=0).clip(max=1)
    found = {f"like_{kind}": share for kind, share in shares.items()}
    return found | {"agreement": agreement, "agreeing_uses": agreement * groups.counts[ones]}


def _in_place(groups: Groups, ones: Numbers, others: Numbers) -> Features:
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
        found[f"{sort}_when_on_stage"] = _share(shared, groups.cell_counts[sort][ones])
    so_far = groups.periods.cumsum(axis=1) / groups.counts.clip(1)[:, None]
    arrival, departure = (so_far > 0.03).argmax(axis=1), (so_far > 0.97).argmax(axis=1)
    found["before_arrival"] = np.where(arrival[others] > 0, so_far[ones, arrival[others] - 1], 0)
    found["after_departure"] = 1 - so_far[ones, departure[others]]
    found["arrival_after_departure"] = arrival[ones] - departure[others]
    as_miss = groups.summed(groups.survey.periods * groups.survey.in_wording["miss"].to_numpy()[:, None]).cumsum(axis=1)
    found["miss_until_arrival"] = _share(as_miss[ones, arrival[others]], as_miss[ones, -1])
    return found


def _in_ties(groups: Groups, ones: Numbers, others: Numbers, meetings: NDArray) -> Features:
    counts, totals = groups.ties.between(ones, others), groups.ties.totals
    found = {f"tie_{kind}": count for kind, count in counts.items()}
    for kind in (*ANSWERS, "called_before", "called_after", "called_again", "resumed_by", "next_sentence"):
        found[f"share_{kind}"] = _share(counts[kind], totals[kind][ones])
    for kind in ("likely_names", "same_sentence", "next_sentence", "next_paragraph", "replied_to_by"):
        found[f"rate_{kind}"] = _share(counts[kind], meetings)
    apart = np.sum([counts[kind] for kind in APART], axis=0)
    found["rate_apart"] = (apart + np.roll(apart, len(apart) // 2)) / (meetings + 5)
    found["there_when_called"] = _share(counts["called_among"], (groups.traits["called"] * groups.counts)[ones])
    found["answers"] = np.sum([counts[kind] for kind in ANSWERS], axis=0)
    everyone = np.arange(groups.size)
    own = groups.ties.between(everyone, everyone)
    found["answers_itself"] = _share(own["likely_answered_by"], totals["likely_answered_by"])[ones]
    return found


def _through_others(groups: Groups, ones: Numbers, others: Numbers) -> Features:
    """How one side's family, and whoever owns them as a father or an aunt, stand to the other side."""
    femininity = groups.traits["femininity"]
    meets = _both_ways(groups.ties.matrix(*MEETINGS))
    weds = _both_ways(groups.ties.matrix("wed"))
    family = (groups.likenesses.matrix("same_surname") > 0).astype(np.float64)
    men = family @ sparse.diags_array((femininity < 0).astype(np.float64))
    owners = _rows_to_one(groups.ties.matrix("owner"))
    found, is_kin = {}, family[ones, others]
    for name, matrix in (
        ("family_meets", family @ meets),
        ("kinsman_meets", men @ meets),
        ("kinsman_weds", men @ weds),
    ):
        count = matrix[ones, others]
        found[name] = count
        found[f"{name}_most"] = _share(count, matrix.max(axis=1).toarray().ravel()[ones])
        found[f"{name}_of_company"] = _share(count, meets.sum(axis=1)[others])
    for title in ("mr", "mrs", "miss", "noble"):
        holders = (groups.traits[title] * groups.traits["titled_surname"] > 0.01) * groups.counts
        found[f"family_{title}"] = (family @ holders)[ones] - is_kin * holders[others]
    for gender, is_one in (("women", femininity > 0.2), ("men", femininity < -0.2)):
        found[f"family_{gender}"] = (family @ (is_one * (groups.counts > 2)).astype(np.float64))[ones]
    for name, matrix in (("family", family), ("meets", _rows_to_one(meets)), ("calls", groups.ties.matrix("calls"))):
        found[f"owner_{name}"] = (owners @ matrix)[ones, others]
    return found


def _against_rivals(groups: Groups, ones: Numbers, others: Numbers, sided: Features) -> Features:
    """The best that anybody else offers to one side: of those whose names agree with it, and of all."""
    femininity = groups.traits["femininity"]
    # Somebody who keeps naming a person, or being named beside them, is no rival for their name.
    fits = (femininity[ones] * femininity[others] > -0.3) & ~(sided["rate_apart"] > 0.5)
    agrees = (sided["agreement"] > 0.3) & fits
    uses = groups.counts[others]
    rival_uses = np.bincount(ones, agrees * uses, groups.size)[ones] - agrees * uses
    found = {
        "rivals": np.bincount(ones, agrees, groups.size)[ones] - agrees,
        "uses_against_rivals": (uses + 1) / (uses + rival_uses + 1),
    }
    for name in ("in_beside", "in_scene", "in_episode", "answers"):
        found[f"{name}_over_rivals"] = sided[name] - _best_other(ones, sided[name] * agrees)
    for name in (
        "in_scene",
        "answers",
        "share_called_before",
        "there_when_called",
        "called_when_on_stage",
        "kinsman_meets",
    ):
        values = np.nan_to_num(sided[name]) * fits
        best = _best_other(ones, values)
        found[f"{name}_over_all"] = (values - best) / (values + best + 0.1)
    return found


def _mutual(groups: Groups, rarer: Numbers, commoner: Numbers, sided: Features) -> Features:
    def both(*names: str) -> NDArray:
        return np.sum([sided[name].reshape(2, -1).sum(axis=0) for name in names], axis=0)

    femininity, meetings = groups.traits["femininity"], sided["meetings"].reshape(2, -1).min(axis=0)
    apart = both(*(f"tie_{kind}" for kind in APART))
    alike = both("answers", "tie_resumed_by", "tie_apposed", "tie_called_again")
    spread = np.sqrt(groups.periods / groups.counts.clip(1)[:, None])
    initials = np.array([groups.survey.forms[leader].words[0][0] for leader in groups.leaders])
    profiles = {
        "company": _both_ways(groups.ties.matrix(*MEETINGS)),
        "callers": groups.ties.matrix("calls", "speaks_of", "likely_names").T.tocsr(),
        "answerers": groups.ties.matrix(*ANSWERS),
        "owners": groups.ties.matrix("owner"),
    }
    return {
        "same_gender": femininity[rarer] * femininity[commoner],
        "ratio_of_uses": (groups.counts[rarer] + 1) / (groups.counts[commoner] + 1),
        "length": np.full(len(rarer), groups.survey.cell_count) / len(np.unique(groups.stories)),
        "apart": apart,
        "apart_in_meetings": (apart + 0.3) / (meetings + 3),
        "conjoined_in_meetings": both("tie_conjoined") / (meetings + 3),
        "alike_against_apart": (alike + 1) / (apart + 1),
        "same_periods": (spread[rarer] * spread[commoner]).sum(axis=1),
        "both_the_teller": np.minimum(*groups.answered_by_teller[[rarer, commoner]]),
        "least_agreement": sided["agreement"].reshape(2, -1).min(axis=0),
        "most_agreement": sided["agreement"].reshape(2, -1).max(axis=0),
        "least_plain_agreement": sided["like_plain_agreement"].reshape(2, -1).min(axis=0),
        "most_plain_agreement": sided["like_plain_agreement"].reshape(2, -1).max(axis=0),
        "fewest_rivals": sided["rivals"].reshape(2, -1).min(axis=0),
        "least_against_rivals": sided["uses_against_rivals"].reshape(2, -1).min(axis=0),
        "answers": both("answers"),
        "evidence_apart": _evidence_apart(apart, meetings),
        "halves": _are_halves(groups, rarer, commoner),
        "same_initial": initials[rarer] == initials[commoner],
        **{f"same_{name}": _cosines(profile, rarer, commoner) for name, profile in profiles.items()},
    }


def _evidence_apart(apart: NDArray, meetings: NDArray) -> NDArray[np.float64]:
    """By how many standard deviations two names are set apart more often than at one meeting in five."""
    expected = meetings / 5
    return (apart - expected) / np.sqrt(expected + 1)


def _are_halves(groups: Groups, ones: Numbers, others: Numbers) -> NDArray[np.int64]:
    """1 where one side lacks a given name or a surname that the other has, 2 where both hold, and less for a clash."""
    halves = np.zeros(len(ones), np.int64)
    for part in ("given", "surname"):
        has = groups.traits[part] > 0.02
        halves += np.where(has[ones] & has[others], -1, has[ones] | has[others])
    return halves


def _share(part: NDArray, whole: NDArray) -> NDArray[np.float64]:
    """Drawn towards 0 where there is little to go on, and missing where there is nothing."""
    return np.where(whole > 0, part / (whole + 1), np.nan)


def _best_other(rows: Numbers, values: NDArray) -> NDArray[np.float64]:
    """For each value, the greatest of the others in its row, or 0."""
    order = np.lexsort((-values, rows))
    is_best = np.zeros(len(rows), bool)
    is_best[order[np.r_[True, np.diff(rows[order]) > 0]]] = True
    best, second = np.zeros((2, rows.max() + 1))
    best[rows[is_best]] = values[is_best]
    np.maximum.at(second, rows[~is_best], values[~is_best])
    return np.where(is_best, second[rows], best[rows])


def _both_ways(matrix: sparse.csr_array) -> sparse.csr_array:
    return matrix + matrix.T


def _rows_to_one(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / matrix.sum(axis=1).clip(1)) @ matrix


def _cosines(profiles: sparse.csr_array, ones: Numbers, others: Numbers) -> NDArray[np.float64]:
    roots = _rows_to_one(profiles).sqrt()
    return roots[ones].multiply(roots[others]).sum(axis=1)
