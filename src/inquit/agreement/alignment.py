"""Finding which of one annotator's people are which of another's, before their answers are compared."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import product

from inquit.core.people import name_key
from inquit.corrections.history import MODEL

# Two people stand in each other's place if they do so in this many answers, and this share of the uses of each.
LEAST_SHARED_ANSWERS = 3
LEAST_SHARE = 0.75


@dataclass
class Usage:
    """How one annotator uses people.

    `answers` has the people given in answer to each question, and `places` whatever identifies a person
    besides their name, such as the places where they are named.
    """

    answers: dict[Hashable, set[str]] = field(default_factory=dict)
    places: dict[str, set[Hashable]] = field(default_factory=dict)

    def people(self) -> list[str]:
        return sorted(set().union(*self.answers.values()))


def align(
    usages: Mapping[str, Usage], may_be_one: Callable[[str, str, str], bool] = lambda annotator, name, other: True
) -> dict[str, dict[str, str]]:
    """For each annotator, the common name of each person whom they use.

    People match if they have one name, or share most of their places. Of those left, two match if they nearly
    always stand in each other's place and `may_be_one`. Annotators are taken in the order of their names, and the
    model last, so that the order of `usages` does not matter.
    """
    common = Usage()
    aligned = {}
    for annotator in sorted(usages, key=annotators_first):
        usage = usages[annotator]
        names = _matches(usage, common, partial(may_be_one, annotator))
        taken = set(common.people())
        for name in usage.people():
            if name not in names:
                names[name] = namesake_of(name, annotator) if name in taken else name
            common.places.setdefault(names[name], usage.places.get(name, set()))
        for question, people in usage.answers.items():
            common.answers.setdefault(question, set()).update(names[name] for name in people)
        aligned[annotator] = names
    return aligned


def annotators_first(name: str) -> tuple[bool, str]:
    """A key to sort annotators by."""
    return name == MODEL, name.casefold()


def namesake_of(name: str, annotator: str) -> str:
    """The common name for an annotator's person, when their own is taken by somebody else."""
    return f"{name} ({annotator})"


def _matches(usage: Usage, common: Usage, may_be_one: Callable[[str, str], bool]) -> dict[str, str]:
    """The common name of each of the annotator's people who has one, the surest matches first and one to one."""
    together: Counter[tuple[str, str]] = Counter()
    own_uses: Counter[str] = Counter()
    common_uses: Counter[str] = Counter()
    for question in usage.answers.keys() & common.answers.keys():
        together.update(product(usage.answers[question], common.answers[question]))
        own_uses.update(usage.answers[question])
        common_uses.update(common.answers[question])

    own_people, common_people = usage.people(), common.people()
    keys = {name: name_key(name) for name in (*own_people, *common_people)}
    candidates = []
    for name, other in product(own_people, common_people):
        same_name = keys[name] == keys[other]
        same_places = _mostly_shared(usage.places.get(name, set()), common.places[other])
        shared = together[name, other]
        uses = max(own_uses[name], common_uses[other])
        interchanged = shared >= max(LEAST_SHARED_ANSWERS, LEAST_SHARE * uses)
        if same_name or same_places or (interchanged and may_be_one(name, other)):
            candidates.append((same_name + same_places, shared, name, other))

    names: dict[str, str] = {}
    for _, _, name, other in sorted(candidates, reverse=True):
        if name not in names and other not in names.values():
            names[name] = other
    return names


def _mostly_shared(places: set[Hashable], others: set[Hashable]) -> bool:
    return len(places & others) > min(len(places), len(others)) / 2
