"""Finding which of one annotator's people are which of another's, before their answers are compared."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import product

from inquit.core.people import name_key

LEAST_SHARED = 3


@dataclass
class Usage:
    """How one annotator uses people.

    `answers` has the people given in answer to each question, and `marks` whatever identifies a person
    besides their name, such as the places where they are named.
    """

    answers: dict[Hashable, set[str]]
    marks: dict[str, set[Hashable]] = field(default_factory=dict)

    def people(self) -> list[str]:
        return sorted(set().union(*self.answers.values()))


def align(
    usages: Mapping[str, Usage], may_be_one: Callable[[str, str, str], bool] = lambda annotator, name, other: True
) -> dict[str, dict[str, str]]:
    """For each annotator, the common name of each person whom they use.

    People match if they have one name, or share most of their marks. Of those left, two match if they nearly
    always stand in each other's place and `may_be_one`.
    """
    common, found = Usage({}), {}
    for annotator, usage in usages.items():
        names = _matches(usage, common, partial(may_be_one, annotator))
        taken = set(common.people())
        for name in usage.people():
            names.setdefault(name, f"{name} ({annotator})" if name in taken else name)
            common.marks.setdefault(names[name], usage.marks.get(name, set()))
        for question, people in usage.answers.items():
            common.answers.setdefault(question, set()).update(names[name] for name in people)
        found[annotator] = names
    return found


def _matches(usage: Usage, common: Usage, may_be_one: Callable[[str, str], bool]) -> dict[str, str]:
    shared = [(people, common.answers[key]) for key, people in usage.answers.items() if key in common.answers]
    together = Counter(pair for ours, theirs in shared for pair in product(ours, theirs))
    own_uses, their_uses = (Counter(name for answers in shared for name in answers[side]) for side in (0, 1))
    ours, theirs = usage.people(), common.people()
    keys = {name: name_key(name) for name in (*ours, *theirs)}
    ranked = []
    for name, other in product(ours, theirs):
        marks, other_marks = usage.marks.get(name, set()), common.marks[other]
        namesake = keys[name] == keys[other]
        marked = 2 * len(marks & other_marks) > min(len(marks), len(other_marks))
        count = together[name, other]
        coincide = count >= max(LEAST_SHARED, 0.75 * max(own_uses[name], their_uses[other]))
        if namesake or marked or (coincide and may_be_one(name, other)):
            ranked.append((marked or namesake, marked and namesake, count, name, other))
    names: dict[str, str] = {}
    for *_, name, other in sorted(ranked, reverse=True):
        if name not in names and other not in names.values():
            names[name] = other
    return names
