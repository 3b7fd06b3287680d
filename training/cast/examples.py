"""The examples for each of the cast's models, taken as the product meets them while it joins a book's names."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inquit.english.name_forms import Form
from inquit.pipeline.cast import bearers, encounters, joining, pairs, sifting
from inquit.pipeline.cast.groups import Features, Groups
from inquit.pipeline.cast.joining import Judge, JudgedPairs, Model
from inquit.pipeline.cast.pairs.opinions import Opinions
from inquit.pipeline.cast.pairs.proposing import proposed
from inquit.pipeline.cast.survey import Survey
from training.cast.labels import NOT_A_PERSON, SEVERAL, UNLABELLED, Labelled
from training.cast.sharing import bearer_examples
from training.classifier.examples import Examples

MAJORITY = 0.6  # of a group's labelled uses, for the group to count as one person's
PUT_OFF = 0.45  # the chance that a name waits for one more round
DRAWN = 2  # how many of its rounds, on average, are kept of each pair
MISTAKES, STRAY = 0.1, 3  # the share of the model's wrong joins that are made, of names with more uses than this
HOPELESS = 0.15  # a true pair with a chance below this is left apart, as the product will leave it
EASY, EASY_KEPT = 0.01, 0.03  # a true no with a chance below the first is kept at the rate of the second
APART_KEPT = 0.35  # the share of the encounters of two people that are kept
SURE, SURE_KEPT = 0.97, 0.25  # the same for a true yes with a chance above the first


@dataclass
class Lessons:
    """Examples for the model that sifts, and for the one that chooses among bearers."""

    sifting: list[Examples] = field(default_factory=list)
    bearers: list[Examples] = field(default_factory=list)


def meanings(book: Labelled, groups: Groups, unused: dict[Form, int]) -> NDArray[np.int64]:
    """Whom each group means. `unused` has the people of listed forms."""
    survey, shift = groups.survey, -SEVERAL
    votes = np.zeros((groups.size, max([book.people.max(), *unused.values(), 0]) + 1 + shift))
    np.add.at(votes, (groups.of_form[survey.form_of_use], book.people + shift), 1)
    for form, person in unused.items():
        votes[groups.of_form[survey.numbers[form]], person + shift] += 0.5
    votes[:, UNLABELLED + shift] = 0
    is_clear = votes.max(axis=1) > MAJORITY * votes.sum(axis=1)
    return np.where(is_clear, votes.argmax(axis=1) - shift, UNLABELLED)


class Teacher:
    """Judges the pairs of one book as the product would, and keeps them with their right answers.

    It lets few wrong joins through, and puts off right ones at random. So the model meets true pairs at every stage,
    and cannot learn that whatever is left late must be false. With no `model` yet, names that agree are joined first.
    """

    def __init__(self, book: Labelled, model: Model | None, unused: dict[Form, int], random: Generator) -> None:
        self.book, self.model, self.unused, self.random = book, model, unused, random
        self._rounds: list[tuple[Features, NDArray, NDArray, NDArray]] = []  # features, answers, weights and pairs
        self._opinions = Opinions()
        self._waits: NDArray[np.int64] | None = None

    def __call__(self, groups: Groups) -> JudgedPairs:
        rarer, commoner = proposed(groups)
        if not len(rarer):
            return JudgedPairs(groups, rarer, commoner, np.empty(0))
        features = pairs.features(groups, rarer, commoner)
        meant = meanings(self.book, groups, self.unused)
        same = (meant[rarer] == meant[commoner]) & (meant[rarer] >= 0)
        chances = self.model(features) if self.model else 0.05 + 0.9 * features["most_agreement"]
        if self.model:
            features |= self._opinions.features(groups, rarer, commoner, chances)
        is_vague = (meant == UNLABELLED) | ((meant == SEVERAL) & (groups.traits["described"] < 1))
        is_known = ~is_vague[rarer] & ~is_vague[commoner] & (np.maximum(meant[rarer], meant[commoner]) >= 0)
        is_easy = ~same & (chances < (EASY if self.model else 0.1))
        kept = np.select([is_easy, same & (chances > SURE)], [EASY_KEPT, SURE_KEPT], 1)
        sampled = (self.random.random(len(rarer)) < kept) / kept
        leaders = np.sort(groups.leaders[[rarer, commoner]], axis=0)
        # A pair is a new question once a name that links its two sides has joined one of them.
        pair = 2 * (leaders[0] * len(groups.of_form) + leaders[1]) + (features["most_agreement"] > 0.5)
        self._rounds.append((features, same, is_known * sampled * _importance(groups.counts[rarer]), pair))
        is_checked = is_known & (groups.counts[rarer] > STRAY)
        return JudgedPairs(groups, rarer, commoner, self._steered(chances, same, is_checked, groups.leaders[rarer]))

    def examples(self) -> list[Examples]:
        """A pair counts once in all, however many rounds it lasts: a false one lasts longer than a true one."""
        rounds = Counter(pair for *_, of_round in self._rounds for pair in of_round.tolist())
        found = []
        for features, same, weights, of_round in self._rounds:
            lasts = np.array([rounds[pair] for pair in of_round.tolist()])
            is_drawn = self.random.random(len(lasts)) < DRAWN / lasts
            found.append(Examples.of(features, same, weights * is_drawn / np.minimum(lasts, DRAWN)))
        return found

    def _steered(self, chances: NDArray, same: NDArray, is_checked: NDArray, leaders: NDArray) -> NDArray[np.float64]:
        if self._waits is None:
            self._waits = self.random.geometric(1 - PUT_OFF, len(self.book.clues.uses) + len(self.unused)) - 1
        is_due = self._waits[leaders] < len(self._rounds)
        is_refused = is_checked & ~same & (self.random.random(len(same)) > MISTAKES)
        return np.where(same & (chances > HOPELESS), 0.9 + chances / 10, chances) * (is_due & ~is_refused)


def _importance(uses: NDArray) -> NDArray[np.float64]:
    return 0.5 + 0.25 * np.log2(1 + uses)


def encounter_examples(book: Labelled, random: Generator) -> Examples:
    """Most encounters are of two people, so only some of those are kept."""
    ones, others = encounters.find(book.clues)
    same = book.people[ones] == book.people[others]
    is_known = np.minimum(book.people[ones], book.people[others]) >= 0
    weights = np.where(same, 1, (random.random(len(same)) < APART_KEPT) / APART_KEPT)
    return Examples.of(encounters.features(book.clues, ones, others), same, is_known * weights)


def joining_examples(book: Labelled, model: Model | None, listed: dict[Form, int], random: Generator) -> list[Examples]:
    """`listed` holds the forms of a cast that the user might give, and their people."""
    teacher = Teacher(book, model, listed, random)
    joining.join(Survey(book.clues, listed), teacher, [[form] for form in listed])
    return teacher.examples()


def later_examples(book: Labelled, judge: Judge, to: Lessons) -> None:
    """The examples for sifting and for bearers, from the groups that this judge makes."""
    judged, _ = joining.join(Survey(book.clues), judge)
    groups = judged.groups
    meant = meanings(book, groups, {})
    is_character = _are_characters(groups, meant)
    weights = (meant != UNLABELLED) * (groups.counts > 0) * _importance(groups.counts)
    to.sifting.append(Examples.of(sifting.features(judged), is_character, weights))
    contests = [c for c in bearers.contests(groups, is_character) if 0 <= meant[c.usual] != meant[c.rival] >= 0]
    if contests:
        to.bearers.append(bearer_examples(book, groups.of_form[groups.survey.form_of_use], contests, meant))


def _are_characters(groups: Groups, meant: NDArray[np.int64]) -> NDArray[np.bool_]:
    """A description that only stands for somebody with a name is better left to the linker, as a pronoun is."""
    is_passing = groups.is_description
    has_name = np.isin(meant, meant[~is_passing]) | (meant == SEVERAL)
    return (meant != NOT_A_PERSON) & ~(is_passing & has_name)
