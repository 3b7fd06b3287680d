"""Each place where two names follow each other, and how much it reads as if they were one person.

"Hester looked at Miss Lorne" tells of two people, and "Hester rose. Miss Lorne was tired" of one. A fitted model
judges each encounter without seeing the names. Its verdicts become ties, one kind for each grade.
"""

from dataclasses import replace

import numpy as np

from inquit.english.name_forms import Form
from inquit.pipeline.cast.clues import Clues
from inquit.pipeline.cast.clues.places import COUNTED
from inquit.pipeline.cast.clues.ties import GRADES, NUMBERS
from inquit.pipeline.cast.groups import Features, Numbers
from inquit.pipeline.cast.joining import Model

MOST_STEPS, FARTHEST = 8, 2000  # uses and characters from one name to the other
AROUND = 6  # uses on each side in which the two names may come again
TRAITS = "spoken called speaks introduced lower_case subject acts owns after_of after_to after_adjective she he".split()
TIES = """answered_by likely_answered_by called_among called_before called_after calls speaks_of likely_names
replied_to_by resumed_by conjoined apposed same_sentence next_sentence next_paragraph""".split()
PLACES = "into_sentence rest_of_sentence into_paragraph rest_of_paragraph has_talk is_tagged has_speaker".split()


def with_encounters(clues: Clues, model: Model) -> Clues:
    """The clues with a tie for each encounter."""
    ones, others = find(clues)
    if not len(ones):
        return clues
    chances = model(features(clues, ones, others))
    grades = np.searchsorted(list(GRADES.values()), chances).clip(max=len(GRADES) - 1)
    kinds = np.array([NUMBERS[name] for name in GRADES])[grades]
    return replace(clues, ties=np.vstack([clues.ties, np.column_stack([kinds, ones, others])]))


def find(clues: Clues) -> tuple[Numbers, Numbers]:
    """The earlier and the later use of each encounter: of two forms, with neither used between, and not he and she."""
    forms, places = _form_numbers(clues), clues.places
    ones = np.repeat(np.arange(len(forms)), MOST_STEPS)
    others = ones + np.tile(np.arange(1, MOST_STEPS + 1), len(forms))
    ones, others = ones[others < len(forms)], others[others < len(forms)]
    before, after = _neighbours(forms)
    starts, genders = places["start"].to_numpy(), places["gender"].to_numpy()
    is_direct = (after[ones] > others) & (before[others] < ones)
    kept = is_direct & (starts[others] - starts[ones] < FARTHEST) & (genders[ones] * genders[others] >= 0)
    return ones[kept], others[kept]


def features(clues: Clues, ones: Numbers, others: Numbers) -> Features:
    """A row for each encounter."""
    forms = _form_numbers(clues)
    own = {name: clues.traits[name].to_numpy() for name in TRAITS}
    own |= {name: clues.places[name].to_numpy() for name in PLACES}
    own["described"] = np.array([use.form.described for use in clues.uses])
    found = {f"one_{name}": values[ones] for name, values in own.items()}
    found |= {f"other_{name}": values[others] for name, values in own.items()}
    found |= _between(clues, ones, others)
    found |= _in_company(clues, forms, ones, others)
    return found | _tied(clues, forms, ones, others)


def _form_numbers(clues: Clues) -> Numbers:
    numbers: dict[Form, int] = {}
    return np.array([numbers.setdefault(use.form, len(numbers)) for use in clues.uses], np.int64)


def _neighbours(forms: Numbers) -> tuple[Numbers, Numbers]:
    """For each use, the previous and the next use of its form. Where there is none, it is far out of range."""
    order = np.argsort(forms, kind="stable")
    goes_on = forms[order[1:]] == forms[order[:-1]]
    earlier, later = order[:-1][goes_on], order[1:][goes_on]
    before, after = np.full(len(forms), -FARTHEST), np.full(len(forms), len(forms) + FARTHEST)
    before[later], after[earlier] = earlier, later
    return before, after


def _between(clues: Clues, ones: Numbers, others: Numbers) -> Features:
    """What lies between the two uses, and how the grammar links them."""
    one, other = clues.places[ones], clues.places[others]
    counted = ("start", "sentence", "paragraph", "turns", "conversation", *COUNTED)
    found = {f"{name}_between": other[name] - one[name] for name in counted}
    found |= {
        "words_between": other["first_token"] - one["last_token"],
        "governs_clause": one["governor"] == other["governors_head"],
        "governs": other["governor"].is_between(one["first_token"], one["last_token"]),
    }
    arrays = {name: values.to_numpy() for name, values in found.items()}
    is_female = (one["gender"] + other["gender"]).to_numpy() > 0
    female, male = arrays.pop("female_between"), arrays.pop("male_between")
    return arrays | {
        "own_pronouns_between": np.where(is_female, female, male),
        "other_pronouns_between": np.where(is_female, male, female),
    }


def _in_company(clues: Clues, forms: Numbers, ones: Numbers, others: Numbers) -> Features:
    """Who else is named between and around the two uses, and whether the two names keep taking turns."""
    genders, is_narrated = clues.places["gender"].to_numpy(), ~clues.traits["spoken"].to_numpy()
    gender = np.sign(genders[ones] + genders[others])[:, None]
    inner = ones[:, None] + np.arange(1, MOST_STEPS)  # [encounters, uses]
    earlier, later = ones[:, None] - np.arange(1, AROUND + 1), others[:, None] + np.arange(1, AROUND + 1)
    stretches = {
        "between": (inner, inner < others[:, None]),
        "before": (earlier, earlier >= 0),
        "after": (later, later < len(forms)),
    }
    found = {}
    for name, (uses, exists) in stretches.items():
        uses = uses.clip(0, len(forms) - 1)
        is_one, is_other = forms[uses] == forms[ones, None], forms[uses] == forms[others, None]
        is_third, is_alike = ~is_one & ~is_other, genders[uses] * gender >= 0
        sorts = {"rivals": is_third & is_alike, "bystanders": is_third & ~is_alike}
        sorts |= {} if name == "between" else {"one": is_one, "other": is_other}
        for sort, is_sort in sorts.items():
            found[f"{sort}_{name}"] = (exists & is_sort).sum(axis=1)
            found[f"{sort}_narrated_{name}"] = (exists & is_sort & is_narrated[uses]).sum(axis=1)
    return found


def _tied(clues: Clues, forms: Numbers, ones: Numbers, others: Numbers) -> Features:
    """Whether each use has each of the `TIES`, in either direction, to the other's form."""
    kind, first, second = clues.ties.T
    size = len(forms)
    found = {}
    for name in TIES:
        is_kind = kind == NUMBERS[name]
        for direction, use, partner in (("to", first, second), ("from", second, first)):
            held = use[is_kind] * size + forms[partner[is_kind]]
            found[f"one_{name}_{direction}"] = np.isin(ones * size + forms[others], held)
            found[f"other_{name}_{direction}"] = np.isin(others * size + forms[ones], held)
    return found
