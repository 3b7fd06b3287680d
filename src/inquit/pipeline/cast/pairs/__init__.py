"""The pairs of groups that may be one person, and the features by which the fitted models judge them.

The numbers in these features only shape them. What each counts for is fitted.
"""

import numpy as np

from inquit.pipeline.cast.groups import Features, Groups, Numbers
from inquit.pipeline.cast.pairs import households, mutual, sided
from inquit.pipeline.cast.pairs.arrays import by_side, sides
from inquit.pipeline.cast.pairs.rivals import against_rivals

# The traits of each side that bear on whether two groups are one.
TRAITS = """uses share_of_uses speeches femininity periods arrival spoken called speaks introduced being_named
indefinite lower_case tagged_person at_place subject after_old after_young name_just_before
answered_by_teller named_by_teller called_with_teller replies_to_teller full given surname bare_given
bare_surname titled_given titled_surname known_given leads_names ends_names pet_ending patronymic wife mr
mrs miss master noble elder rank titled old young namesake described generic office_noun stranger relative
tellers_relative parent spouse no_person place_noun plural_surname bare_title seat famous broken""".split()


def features(groups: Groups, rarer: Numbers, commoner: Numbers) -> Features:
    """Most features look from one side of the pair to the other, and are given for both: `rarer_` and `commoner_`."""
    ones, others = np.r_[rarer, commoner], np.r_[commoner, rarer]
    found = {name: groups.traits[name][ones] for name in TRAITS}
    found |= sided.in_wording(groups, ones, others)
    found |= sided.in_place(groups, ones, others)
    found |= sided.in_time(groups, ones, others)
    ties = groups.ties.between(ones, others)
    found |= sided.in_ties(groups, ones, ties, found["meetings"])
    found |= households.through_others(groups, ones, others, found["daughter"])
    encounters = sided.in_encounters(ties)
    found |= against_rivals(groups, ones, others, found | encounters)
    alike_from_both = {name: sides(values)[0] for name, values in encounters.items()}
    return by_side(found) | alike_from_both | mutual.of_both_sides(found) | mutual.in_common(groups, rarer, commoner)
