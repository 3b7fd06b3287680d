"""From the clues to the people of a book, by fitted models: who is one person, who is anybody, who is meant."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from inquit.english.name_forms import Form, parse
from inquit.pipeline.cast import bearers, joining, sifting
from inquit.pipeline.cast.clues import Clues
from inquit.pipeline.cast.encounters import with_encounters
from inquit.pipeline.cast.groups import Groups
from inquit.pipeline.cast.joining import SPEAKER, Join, JudgedPairs, Model
from inquit.pipeline.cast.survey import Survey
from inquit.pipeline.cast.uses import Use
from inquit.runtime.classifier import Classifier

CALLED, HERO = 3, 10  # calls that are answered; uses
# The least chance of being a character. A spare row does less harm than a missing person, above all one who speaks.
LEAST_CHANCE, LEAST_FOR_SPEAKER, LEAST_FOR_GENERIC = 0.35, 0.12, 0.5
FILES = tuple(f"cast-{name}.onnx" for name in ("encounters", "first-opinion", "joining", "sifting", "bearers"))


@dataclass(frozen=True)
class Models:
    encounters: Model
    first_opinion: Model
    joining: Model
    sifting: Model
    bearers: Model

    @classmethod
    def shipped(cls) -> "Models":
        return cls(*map(Classifier, FILES))


@dataclass(eq=False)
class CastMember:
    """Somebody's own `forms`, and the `uses` that mean them. `listed` holds the row that the user gave for them."""

    forms: set[Form]
    uses: list[Use] = field(default_factory=list)
    listed: dict | None = None
    gender_votes: NDArray = field(default_factory=lambda: np.zeros(2))  # for female and for male
    speeches: float = 0
    signs_of_animal: float = 0
    chance: float = 1.0  # of being a character at all
    is_group: bool = False

    def take_in(self, other: "CastMember") -> None:
        self.forms |= other.forms
        self.uses = sorted(self.uses + other.uses, key=lambda use: use.start)
        self.listed = self.listed or other.listed
        self.gender_votes = self.gender_votes + other.gender_votes
        self.speeches += other.speeches
        self.signs_of_animal += other.signs_of_animal
        self.chance = max(self.chance, other.chance)


@dataclass(frozen=True)
class Decision:
    """The person of each group that is a character, by the group's number, and how the groups came about."""

    people: dict[int, CastMember]
    judged: JudgedPairs
    joins: list[Join]


def listed_forms(row: dict) -> list[Form]:
    """The forms of a row of the user's cast."""
    names = [row["name"], *(row["aliases"] or ())]
    return [form for form in map(parse, names) if form.words]


def decide(clues: Clues, listed: list[dict], models: Models) -> Decision:
    """`listed` holds the rows of the user's cast, who are all kept and never joined to each other."""
    clues = with_encounters(clues, models.encounters)
    claims = _claims(listed, {use.form for use in clues.uses})
    survey = Survey(clues, [form for forms in claims for form in forms])
    judged, joins = joining.join(survey, joining.judged_by(models.first_opinion, models.joining), claims)
    groups = judged.groups
    rows = {groups.of_form[survey.numbers[forms[0]]]: row for row, forms in zip(listed, claims, strict=True) if forms}
    chances = models.sifting(sifting.features(judged))
    chances[_are_certain(groups)] = 1
    chances[list(rows)] = 1
    sorts = [groups.only_points, groups.is_description & (groups.traits["speeches"] > 0)]
    is_character = chances > np.select(sorts, [LEAST_FOR_GENERIC, LEAST_FOR_SPEAKER], LEAST_CHANCE)
    kept = np.flatnonzero(is_character).tolist()
    people = {group: _person(groups, group, chances[group], rows.get(group)) for group in kept}
    for form, group in zip(survey.forms, groups.of_form, strict=True):
        if group in people:
            people[group].forms.add(form)
    for use, group in zip(clues.uses, bearers.assign(clues, groups, is_character, models.bearers), strict=True):
        if group in people and not use.only_evidence:
            people[group].uses.append(use)
    return Decision(people, judged, joins)


def _claims(listed: list[dict], used: Collection[Form]) -> list[list[Form]]:
    """Each row's forms, in every story that has them. A form that two rows share starts with the first."""
    variants: dict[Form, list[Form]] = {}
    for form in sorted(used):
        variants.setdefault(replace(form, story=0), []).append(form)
    owners = {parse(row["name"]): number for number, row in reversed(list(enumerate(listed)))}
    for number, row in enumerate(listed):
        for form in listed_forms(row):
            owners.setdefault(form, number)
    claims: list[list[Form]] = [[] for _ in listed]
    for form, number in owners.items():
        claims[number] += variants.get(form, [form] if form.words else [])
    return claims


def _are_certain(groups: Groups) -> NDArray[np.bool_]:
    """Whoever is brought in by "said a man" is somebody, and so is whoever keeps speaking or gives their own name.

    So is a name that keeps being called and answered, and "the man" of a story that speaks of him more than of all
    its names together.
    """
    traits = groups.traits
    is_newcomer = (traits["indefinite"] > 0) & (traits["speeches"] > 0)
    keeps_speaking = (traits["speeches"] >= SPEAKER) & (traits["generic"] < 0.5)
    gives_name = (traits["introduced"] > 0) & (traits["described"] == 0) & (traits["tagged_person"] > 0.5)
    is_answered = (groups.ties.totals["likely_answered_by"] >= CALLED) & (traits["called"] >= 0.2)
    is_addressed = is_answered & (traits["described"] + traits["no_person"] + traits["office_noun"] == 0)
    is_hero = groups.only_points & (groups.counts >= HERO) & (traits["share_of_uses"] > 0.5)
    return is_newcomer | keeps_speaking | gives_name | is_addressed | is_hero


def _person(groups: Groups, group: int, chance: float, listed: dict | None) -> CastMember:
    return CastMember(
        set(),
        listed=listed,
        gender_votes=groups.gender_votes[group],
        speeches=groups.traits["speeches"][group],
        signs_of_animal=groups.traits["animal"][group] * groups.counts[group],
        chance=chance,
    )
