"""Deciding which ways of calling somebody belong to one person.

English naming proposes the joins: a given name with a full name, a title and surname with its bearer.
The text vetoes them: two names that talk to each other, or keep standing side by side, are two people.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from inquit.english.names import (
    BEFORE_EITHER,
    BEFORE_GIVEN,
    ELDER,
    FEMALE,
    GIVEN,
    MALE,
    NOBLE,
    NOUN_GENDER,
    UNKNOWN,
    WEDDED,
)
from inquit.pipeline.cast.clues import Clues, between
from inquit.pipeline.cast.forms import Form, same_given

NEARBY = 4000  # characters within which two names are in the same scene
CLOSE = 1500  # characters within which a short name picks up a full one
MEETING = 800  # characters within which two names have the chance to be set apart
# How often a meeting sets two names apart, as the mean of a gamma distribution over pairs of names in
# PDNC's training novels: for one person's names, and for two people's.
APART_IF_ONE, APART_IF_TWO, APART_SHAPE = 0.035, 0.24, 1.6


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

    def __init__(self, clues: Clues) -> None:
        self.clues = clues
        self.people: list[Person] = []
        self.owner: dict[Form, Person] = {}
        self._as_given, self._as_surname = Counter[str](), Counter[str]()
        self._leads = Counter[str]()  # uses as the first word of a full name
        self._forms_with: defaultdict[str, list[Form]] = defaultdict(list)
        self._offsets: dict[frozenset[Form], np.ndarray] = {}
        self._bearers: defaultdict[str, list[Person]] = defaultdict(list)

    def count(self, person: Person) -> int:
        return self.clues.count(person.forms)

    def offsets(self, person: Person) -> np.ndarray:
        key = frozenset(person.forms)
        if key not in self._offsets:
            self._offsets[key] = np.sort([use.start for form in key for use in self.clues.uses.get(form, ())])
        return self._offsets[key]

    def gender(self, person: Person) -> str:
        if person.listed and person.listed["gender"] in (FEMALE, MALE):
            return person.listed["gender"]
        votes = Counter[str]()
        for form in person.forms:
            uses = max(self.clues.count([form]), 1)
            votes.update(self.clues.pronouns.get(form, {}))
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
            self._forms_with[form.words[-1]].append(form)
            weight = 1 + round(math.log2(1 + self.clues.count([form])))
            if form.is_full:
                self._leads[form.words[0]] += max(self.clues.count([form]), 1)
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
        bare, titled = self.clues.count([Form("", (word,))]), self.clues.count([form])
        if (
            not given
            and any(other.is_full for other in self.forms_with(word))
            and self.clues.count([Form("mr", (word,))]) > 2
        ):
            return True  # Mr. Giles, whose whole name is Tom Giles
        only_leads = self._leads[word] and not any(other.is_full for other in self.forms_with(word))
        if form.title and form.title not in BEFORE_EITHER:  # a surname, but for a servant's "Mr. Giles"
            if only_leads and (self._leads[word] >= 10 or bare > titled / 2):
                return False
            often_given = word in GIVEN and given >= surname / 2
            mostly_bare = (word in GIVEN or given > surname) and bare > 2 * titled
            return not (often_given or mostly_bare)
        if only_leads and word in GIVEN:
            return False
        if given or surname:
            return surname > given + 3 * (word in GIVEN)
        return bool(form.title) and form.title not in ELDER and word not in GIVEN and not bare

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

    def settle(self, person: Person, host: Person | None) -> None:
        """Join a person to the host who has been found for them, if any has."""
        if host is not None:
            self.join(host, person)

    def drop(self, person: Person) -> None:
        self.people.remove(person)
        for form in person.forms:
            del self.owner[form]

    def forms_with(self, surname: str) -> list[Form]:
        return self._forms_with.get(surname, [])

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

    def distinctness(self, one: Person, other: Person) -> float:
        """The log odds that the text gives for two people against one. Names that never meet give none."""
        alike = between(self.clues.alike, one.forms, other.forms)
        apart = between(self.clues.apart, one.forms, other.forms)
        if alike >= 0.6 * apart:  # one speaker who goes on under another name looks like a reply
            apart, alike = 0, alike - apart // 2
        else:
            alike = 0
        meetings = min(self.count(one), self.count(other)) * self.together(one, other, MEETING)
        odds = _log_likelihood(apart, meetings, APART_IF_TWO) - _log_likelihood(apart, meetings, APART_IF_ONE)
        answers, share = max(self.answered(one, other), self.answered(other, one))
        return odds - share * math.log1p(answers) - min(alike, 5) / 2

    def answered(self, called: Person, replier: Person) -> tuple[int, float]:
        """How often `replier` answers to the names of `called`, and what share of all answers that is."""
        total = sum(self.clues.answers[form].total() for form in called.forms if form in self.clues.answers)
        count = between(self.clues.answers, called.forms, replier.forms)
        return count, count / (total + 1)

    def nearness(self, one: Person, other: Person, reach: int = NEARBY) -> float:
        """The share of one's uses that are in the same scene as a use of the other."""
        here, there = self.offsets(one), self.offsets(other)
        if not len(here) or not len(there):
            return 0.0
        return float((np.searchsorted(there, here + reach) > np.searchsorted(there, here - reach)).mean())

    def together(self, one: Person, other: Person, reach: int = NEARBY) -> float:
        """The nearness of the rarer to the commoner."""
        rarer, commoner = sorted((one, other), key=self.count)
        return self.nearness(rarer, commoner, reach)

    def may_be_one(self, one: Person, other: Person, prior: float = 2.0) -> bool:
        """`prior` is the log odds that their names alone give for one person against two."""
        if one is other or (one.listed and other.listed):
            return False
        if {self.gender(one), self.gender(other)} == {FEMALE, MALE}:
            return False
        return self.distinctness(one, other) < prior

    def usual_titles(self, person: Person) -> set[str]:
        """The person's titles, less those used once in a way, in jest or in error."""
        uses = Counter[str]()
        for form in person.forms:
            uses[form.title] += self.clues.count([form])
        return {title for title, count in uses.items() if title and count >= uses.total() / 20}

    def is_noble(self, person: Person) -> bool:
        return bool(self.usual_titles(person) & NOBLE)

    def narrated(self, person: Person) -> int:
        return sum(len(self.clues.narrated.get(form, ())) for form in person.forms)

    def likeliest(
        self,
        person: Person,
        candidates: Iterable[Person],
        bonus: Callable[[Person], float] = lambda other: 0,
        prior: float = 2.0,
    ) -> Person | None:
        """The best of the candidates who may be this person. `bonus` adds what their names say for each."""

        def score(other: Person) -> float:
            answers = max(self.answered(person, other)[1], self.answered(other, person)[1])
            prominence = math.log1p(self.count(other)) / 2
            company = 2 * self.together(person, other) * self.count(other) / (self.count(other) + 4)
            return prominence + 4 * answers + company - self.distinctness(person, other) + bonus(other)

        return max((other for other in candidates if self.may_be_one(person, other, prior)), key=score, default=None)


def _log_likelihood(events: int, meetings: float, rate: float) -> float:
    """A negative binomial, less the terms that do not depend on the rate."""
    scale = rate / APART_SHAPE
    return events * math.log(scale) - (events + APART_SHAPE) * math.log1p(scale * meetings)


def is_wife(form: Form) -> bool:
    """Mrs. Giles Orme is not Giles Orme."""
    return form.title in WEDDED and GIVEN.get(form.words[0], MALE if form.title == "mrs" else "") == MALE
