"""Deciding which ways of calling somebody belong to one person.

English naming proposes the joins: a given name with a full name, a title and surname with its bearer.
The text vetoes them: two names that talk to each other, or keep standing side by side, are two people.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from inquit.annotate.cast.evidence import Evidence, between
from inquit.annotate.cast.forms import Form, same_given
from inquit.annotate.cast.words import (
    BEFORE_EITHER,
    BEFORE_GIVEN,
    FEMALE,
    GIVEN,
    MALE,
    MARRIED,
    NOUN_GENDER,
    UNKNOWN,
)

NEARBY = 4000  # characters within which two names are in the same scene


@dataclass(eq=False)
class Person:
    """`listed` holds the row of a person whom the user has given."""

    forms: set[Form]
    givens: set[str] = field(default_factory=set)
    surnames: set[str] = field(default_factory=set)
    listed: dict | None = None

    @property
    def titles(self) -> set[str]:
        return {form.title for form in self.forms} - {""}

    @property
    def named(self) -> bool:
        return any(not form.described for form in self.forms)


class Cast:
    """The people of a book while they are being joined up."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.people: list[Person] = []
        self.owner: dict[Form, Person] = {}
        self._as_given, self._as_surname = Counter[str](), Counter[str]()
        self._bearers: defaultdict[str, list[Person]] = defaultdict(list)

    def count(self, person: Person) -> int:
        return self.evidence.count(person.forms)

    def offsets(self, person: Person) -> np.ndarray:
        return np.sort([use.start for form in person.forms for use in self.evidence.uses.get(form, ())])

    def gender(self, person: Person) -> str:
        if person.listed and person.listed["gender"] in (FEMALE, MALE):
            return person.listed["gender"]
        votes = Counter[str]()
        for form in person.forms:
            uses = max(self.evidence.count([form]), 1)
            votes.update(self.evidence.pronouns.get(form, {}))
            if form.described:
                votes[NOUN_GENDER.get(form.words[-1], UNKNOWN)] += 6 * uses
            elif form.title_gender != UNKNOWN:
                votes[form.title_gender] += 6 * uses
            elif form.is_full or not self.is_surname(form):
                votes[GIVEN.get(form.words[0], UNKNOWN)] += 5 + uses // 4
        female, male = votes[FEMALE], votes[MALE]
        return FEMALE if female >= 1.5 * male + 2 else MALE if male >= 1.5 * female + 2 else UNKNOWN

    def learn_words(self, forms: Iterable[Form]) -> None:
        """Note which words this book uses as given names, and which as surnames."""
        for form in forms:
            weight = 1 + round(math.log2(1 + self.evidence.count([form])))
            if form.is_full:
                self._as_given[form.words[0]] += weight
                self._as_surname[form.words[-1]] += weight
            elif form.title in BEFORE_GIVEN:
                self._as_given[form.words[0]] += weight
            elif form.title and form.title not in BEFORE_EITHER:
                self._as_surname[form.words[0]] += weight

    def is_surname(self, form: Form) -> bool:
        """Whether the one word of a name is a surname."""
        word = form.words[0]
        if form.title in BEFORE_GIVEN:
            return False
        given, surname = self._as_given[word], self._as_surname[word]
        if form.title and form.title not in BEFORE_EITHER:
            return (
                not (word in GIVEN and (given or self.evidence.count([Form("", (word,))]) > surname))
                and surname >= given / 2
            )
        if given or surname:
            return surname > given + 3 * (word in GIVEN)
        return bool(form.title) and word not in GIVEN and not self.evidence.count([Form("", (word,))])

    def add(self, forms: Iterable[Form], listed: dict | None = None) -> Person:
        person = Person(set(forms), listed=listed)
        for form in person.forms:
            self.owner.setdefault(form, person)
            if form.is_full:
                person.surnames.add(form.words[-1])
                if not is_wife(form):
                    person.givens.add(form.words[0])
            elif not form.described:
                (person.surnames if self.is_surname(form) else person.givens).add(form.words[0])
        self.people.append(person)
        self._index(person)
        return person

    def join(self, kept: Person, other: Person) -> None:
        kept.forms |= other.forms
        kept.givens |= other.givens
        kept.surnames |= other.surnames
        kept.listed = kept.listed or other.listed
        self.owner.update({form: kept for form in other.forms if self.owner[form] is other})
        self.people.remove(other)
        for word in other.givens | other.surnames:
            self._bearers[word].remove(other)
        self._index(kept)

    def bearers(self, word: str) -> list[Person]:
        return list(self._bearers.get(word, ()))

    def bearers_of_given(self, given: str) -> list[Person]:
        """Those whose given name is this one, or a longer or shorter form of it."""
        words = [word for word in self._bearers if same_given(given, word)]
        return list(dict.fromkeys(p for word in words for p in self._bearers[word] if word in p.givens))

    def _index(self, person: Person) -> None:
        for word in sorted(person.givens | person.surnames):
            if person not in self._bearers[word]:
                self._bearers[word].append(person)

    def clash(self, one: Person, other: Person) -> float:
        """How often the text sets the two apart, as a share of the rarer one's uses."""
        return between(self.evidence.apart, one.forms, other.forms) / (min(self.count(one), self.count(other)) + 8)

    def answered(self, called: Person, replier: Person) -> tuple[int, float]:
        """How often `replier` answers to the names of `called`, and what share of all answers that is."""
        total = sum(self.evidence.answers[form].total() for form in called.forms if form in self.evidence.answers)
        count = between(self.evidence.answers, called.forms, replier.forms)
        return count, count / (total + 1)

    def nearness(self, one: Person, other: Person) -> float:
        """The share of one's uses that are in the same scene as a use of the other."""
        here, there = self.offsets(one), self.offsets(other)
        if not len(here) or not len(there):
            return 0.0
        return float((np.searchsorted(there, here + NEARBY) > np.searchsorted(there, here - NEARBY)).mean())

    def may_be_one(self, one: Person, other: Person, tolerance: float = 0.13) -> bool:
        if one is other or (one.listed and other.listed):
            return False
        if {self.gender(one), self.gender(other)} == {FEMALE, MALE}:
            return False
        answers = max(self.answered(one, other), self.answered(other, one))
        return self.clash(one, other) < tolerance * (2 if answers[0] >= 3 and answers[1] >= 0.5 else 1)

    def likeliest(
        self, person: Person, candidates: Iterable[Person], bonus: Callable[[Person], float]
    ) -> Person | None:
        def score(other: Person) -> float:
            answers = max(self.answered(person, other)[1], self.answered(other, person)[1])
            prominence = math.log1p(self.count(other)) / 2
            return (
                prominence
                + 4 * answers
                + 2 * self.nearness(person, other)
                - 12 * self.clash(person, other)
                + bonus(other)
            )

        return max((other for other in candidates if self.may_be_one(person, other)), key=score, default=None)


def is_wife(form: Form) -> bool:
    """Mrs. Giles Orme is not Giles Orme."""
    return form.title in MARRIED | {"lady"} and GIVEN.get(form.words[0], MALE if form.title == "mrs" else "") == MALE
