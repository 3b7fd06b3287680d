"""The joins that English naming proposes, from the safest to the boldest."""

import math
from collections.abc import Iterable

import numpy as np
import polars as pl

from inquit.annotate.cast.evidence import Evidence, between
from inquit.annotate.cast.forms import Form, parse, same_given
from inquit.annotate.cast.people import NEARBY, Cast, Person, is_wife
from inquit.annotate.cast.words import ELDER, FEMALE, GIVEN, MALE, MARRIED, NOBLE, RANKED_WIFE, UNKNOWN, UNMARRIED

WEDDED = MARRIED | RANKED_WIFE
CLOSE = 1500  # characters within which a short name picks up a full one


def listed_forms(row: dict) -> list[Form]:
    names = [row["name"], *(row["aliases"] or ())]
    return [form for form in map(parse, names) if form.words]


def assemble(evidence: Evidence, given_cast: pl.DataFrame) -> Cast:
    cast = Cast(evidence)
    rows = given_cast.to_dicts()
    cast.learn_words(
        {form for form in (*evidence.uses, *(f for r in rows for f in listed_forms(r))) if not form.described}
    )
    for row in rows:
        cast.add(listed_forms(row), row)
    forms = sorted(evidence.uses.keys() - cast.owner.keys(), key=lambda form: (-evidence.count([form]), form))
    single = [form for form in forms if not form.is_full and not form.described]
    givens = [form for form in single if not cast.is_surname(form)]
    surnames = [form for form in single if cast.is_surname(form)]
    for form in sorted((form for form in forms if form.is_full), key=lambda form: len(form.words)):
        _place_full_name(cast, form)
    for form in givens:
        _place_given_name(cast, form)
    for form in sorted(surnames, key=lambda form: (not form.title, form.title in ELDER, form.title in WEDDED)):
        _place_surname(cast, form)
    _join_married_names(cast)
    _join_by_answers(cast)
    _join_halves(cast)
    return cast


def _settle(cast: Cast, person: Person, other: Person | None) -> None:
    if other is not None:
        cast.join(other, person)


def _titles_agree(cast: Cast, form: Form, other: Person) -> bool:
    """Nobody is both Miss and Mrs. Orme, and Lady Orme's son is not Sir Giles and plain Mr. Orme at once."""
    surname = form.words[-1]
    held = {f.title for f in other.forms if f.words[-1] == surname and not (f.is_full and cast.evidence.count([f]) < 2)}
    if form.title in WEDDED and held & UNMARRIED and not form.is_full:
        return False
    if form.title in UNMARRIED and held & WEDDED:
        return False
    if form.title == "mr" and cast.is_noble(other) and "mr" not in other.titles:
        return False
    return not (form.title in NOBLE and not form.is_full and other.titles and not other.titles & NOBLE)


def _place_full_name(cast: Cast, form: Form) -> None:
    person = cast.add([form])
    given, surname = form.words[0], form.words[-1]

    def fits(other: Person) -> bool:
        full = [f for f in other.forms if f.is_full and f.words[-1] == surname and is_wife(f) == is_wife(form)]
        if any(f.words[0] == given or given in f.words[1:-1] or f.words[0] in form.words[1:-1] for f in full):
            return True
        if cast.is_noble(other) != (form.title in NOBLE):
            return False
        if other.listed and not is_wife(form) and (given in other.givens or not other.givens):
            return given in other.givens or (GIVEN.get(given) == cast.gender(other) and not other.titles & WEDDED)
        return any(same_given(given, f.words[0]) or given == f.words[0][0] for f in full)

    candidates = [other for other in cast.bearers(surname) if other is not person and fits(other)]
    same = [other for other in candidates if any(f.words == form.words for f in other.forms)]
    candidates = same or candidates
    if len(form.words) > 2 and not same:  # a double surname, or a name taken on: Giles Orme Vane
        candidates += [other for other in cast.bearers(form.words[-2]) if given in other.givens]
    _settle(
        cast, person, cast.likeliest(person, candidates, lambda other: 2.0 * (given in other.givens), 8 if same else 2)
    )


def _place_given_name(cast: Cast, form: Form) -> None:
    person, given = cast.add([form]), form.words[0]

    def kin(other: Person) -> Person:
        """Everyone else's uses of the other's surname."""
        return Person({f for word in other.surnames for f in cast.forms_with(word) if given not in f.words})

    def family(other: Person) -> float:
        """How much the name keeps company with the other's surname, whoever bears it."""
        return cast.nearness(person, kin(other), 3 * NEARBY) * math.log1p(cast.count(kin(other))) / 2

    def retitled(other: Person) -> bool:
        return any(f.words == form.words for f in other.forms)

    def fits(other: Person) -> bool:
        if form.title in MARRIED and cast.gender(other) != FEMALE:
            return False
        if cast.is_noble(other) != (form.title in NOBLE):  # narration that says Lady Ruth does not lapse into Ruth
            stray = not form.title and cast.count(other) / 5 > cast.narrated(person) > cast.count(person) / 3
            return given in other.givens and cast.together(person, other) >= 0.6 and not stray
        if given not in other.givens:
            return cast.together(person, other) >= 0.6
        if other.listed or retitled(other) or cast.count(person) < 8 or cast.count(kin(other)) >= 8:
            return True
        return cast.together(person, other, CLOSE) >= 0.25

    def bonus(other: Person) -> float:
        shared_title = bool(form.title) and form.title in other.titles
        needs_title = not form.title and cast.is_noble(other)
        named = 1.5 * (given in other.givens) + 3.0 * shared_title - 1.5 * needs_title
        return named + 0.7 * family(other) + 3 * cast.nearness(person, other)

    candidates = [other for other in cast.bearers_of_given(given) if other is not person and fits(other)]
    only_bearer = sum(given in other.givens for other in candidates) == 1
    plain = [other for other in candidates if retitled(other) or (only_bearer and given in other.givens)]
    plain = [other for other in plain if not cast.is_noble(other) and form.title not in NOBLE]
    _settle(cast, person, cast.likeliest(person, candidates, bonus) or cast.likeliest(person, plain, bonus, 8))


def _place_surname(cast: Cast, form: Form) -> None:
    person, surname = cast.add([form]), form.words[0]

    def juniority(other: Person) -> float:
        """A younger brother is Mr. John Orme, and a younger sister Miss Ruth: from 0 to 1, as that is commoner."""
        uses = cast.evidence.count(
            f
            for f in other.forms
            if f.title == form.title and f.words != form.words and (f.is_full or f.title == "miss")
        )
        return min(1.0, 8 * (uses - 2) / (cast.count(person) + 8)) if form.title and uses > 2 else 0.0

    def prior(other: Person) -> float:
        """Narration seldom has one man as both Mr. Orme and Giles. Mrs. John Orme's husband is not the Mr. Orme."""
        wives = (Form("mrs", (given, surname)) for given in other.givens)
        if form.title == "mr" and juniority(other) > 0.4 and cast.evidence.count(wives) >= 2:
            return -3
        by_given = Person({f for f in other.forms if f.words[0] in other.givens and not f.is_full})
        both = form.title == "mr" and min(cast.narrated(person), cast.narrated(by_given)) >= 12
        held = cast.usual_titles(other) - ELDER - {"master", "reverend", "cousin", "monsieur"}
        retitled = form.title_gender == MALE and held and form.title not in held and cast.count(person) > 3
        return -0.5 if retitled else max(-1, 2 - 2 * both - 1.85 * juniority(other))

    def fits(other: Person) -> bool:
        if other is person or surname not in other.surnames or not _titles_agree(cast, form, other):
            return False
        if form.title and not cast.may_be_one(person, other, prior(other)):
            return False
        if form.title in ELDER:
            return any(f.title and f.words == form.words for f in other.forms)
        if form.title in WEDDED and form.title not in other.titles:
            return _may_be_wife(cast, person, other, surname)
        if form.title_gender == FEMALE:
            return cast.gender(other) == FEMALE or bool(other.givens)
        if not form.title and cast.gender(person) == UNKNOWN and len(cast.bearers(surname)) == 2:
            return not cast.is_noble(other)  # a housekeeper is Mrs. Orme or plain Orme
        return cast.gender(other) != FEMALE or cast.gender(person) == FEMALE

    def bonus(other: Person) -> float:
        if form.title in ELDER:
            return 4.0 * bool(other.titles & WEDDED)
        if not form.title or cast.gender(other) == UNKNOWN:
            return 2.0 * (cast.gender(other) == MALE) - 3.0 * bool(form.title)
        return juniority(other) * (-4 if form.title in ("mr", "miss") else 2) + 2.0 * (
            form.title in other.titles - {"mr", "miss"}
        )

    candidates = list(filter(fits, cast.bearers(surname)))
    if form.title in ("mr", "miss") and cast.count(person) >= 15:  # the book may never give her full name
        candidates += [other for other in _first_names_only(cast) if _is_other_half(cast, other, person)]
    only_bearer = not form.title and len(candidates) == 1
    _settle(cast, person, cast.likeliest(person, candidates, bonus, 6 if only_bearer else 2))


def _may_be_wife(cast: Cast, wife: Person, woman: Person, surname: str) -> bool:
    """Whether Mrs. Orme is Ruth Orme, and not her mother."""
    if cast.gender(woman) != FEMALE:
        return False
    if not woman.givens or cast.answered(wife, woman)[0] + cast.answered(woman, wife)[0] > 1:
        return True
    daughters = Form("miss", (surname,)) in cast.owner or bool(woman.titles & UNMARRIED)
    settled = bool(woman.titles & WEDDED) or (not daughters and cast.count(woman) >= 3)
    return settled and cast.may_be_one(wife, woman, 0.1) and cast.together(wife, woman) >= 0.2


def _by_prominence(cast: Cast, people: Iterable[Person]) -> list[Person]:
    return sorted(people, key=lambda person: -cast.count(person))


def _join_married_names(cast: Cast) -> None:
    """Miss Vane and Mrs. Orme are one woman if the second name begins as the first ends, and Ruth goes with both."""

    def called(person: Person, titles: frozenset[str]) -> list[int]:
        return [use.start for f in person.forms if f.title in titles for use in cast.evidence.uses.get(f, ())]

    def marries(girl: Person, wife: Person) -> bool:
        before, after = called(girl, UNMARRIED), called(wife, WEDDED)
        if wife.givens & girl.givens and not after and cast.count(wife) <= 5:
            return cast.nearness(wife, girl, CLOSE) >= 0.6 and cast.may_be_one(girl, wife, 1)
        if girl.surnames & wife.surnames or not before or not after or not cast.may_be_one(girl, wife, 1):
            return False
        if np.quantile(before, 0.8) > np.quantile(after, 0.15):
            return False
        if wife.givens:
            return bool(wife.givens & girl.givens)
        husbands = [cast.owner.get(Form(title, (word,))) for word in wife.surnames for title in ("mr", "")]
        courted = any(man and between(cast.evidence.apart, man.forms, girl.forms) >= 5 for man in husbands)
        return courted and cast.nearness(wife, girl) >= 0.7 and cast.distinctness(girl, wife) < -1.2

    women = [p for p in cast.people if cast.gender(p) == FEMALE and not p.listed]
    for wife in _by_prominence(cast, (p for p in women if p.surnames and not p.titles & UNMARRIED)):
        single = (p for p in cast.people if p is not wife and p.titles & UNMARRIED and p.givens)
        girls = [girl for girl in single if marries(girl, wife)]
        _settle(cast, wife, cast.likeliest(wife, girls, lambda girl: 0))


def _names_agree(one: Person, other: Person, female: bool) -> bool:
    """Whether two people's names leave room for them to be one: Charles and Mr. Orme, or Miss Vane and Mrs. Orme."""
    givens = not one.givens or not other.givens or any(same_given(a, b) for a in one.givens for b in other.givens)
    if one.surnames & other.surnames:
        return givens and not (female and bool(one.titles & MARRIED) != bool(other.titles & MARRIED))
    wed = female and bool((one.titles | other.titles) & WEDDED)
    return givens and (not one.surnames or not other.surnames or wed)


def _join_by_answers(cast: Cast) -> None:
    """Somebody who keeps answering to a name that the narration hardly uses is its bearer."""
    evidence = cast.evidence
    for called in _by_prominence(cast, cast.people)[::-1]:
        repliers = {cast.owner.get(f) for form in called.forms for f in evidence.answers.get(form, ())}
        ranked = sorted(filter(None, repliers), key=lambda other: (cast.answered(called, other), min(other.forms)))
        if not ranked or (replier := ranked[-1]) is called:
            continue
        count, share = cast.answered(called, replier)
        narrated = cast.narrated(called) / max(cast.count(called), 1)
        agree = _names_agree(called, replier, FEMALE in (cast.gender(called), cast.gender(replier)))
        pet_name = not called.surnames and not called.titles and narrated < 0.15
        completes = called.givens <= GIVEN.keys() and not called.surnames and not replier.givens
        only_so = completes and count == cast.count(called) and cast.count(replier) < 30
        least = 1 if only_so and cast.gender(called) == cast.gender(replier) else 2 if completes else 3
        enough = count >= least and share >= 0.5 if agree else pet_name and count >= 4 and share >= 0.6
        if enough and cast.may_be_one(called, replier, 0):
            cast.join(replier, called)


def _first_names_only(cast: Cast) -> list[Person]:
    found = (p for p in cast.people if p.givens and not p.surnames and not p.listed and cast.count(p) >= 15)
    return _by_prominence(cast, found)


def _is_other_half(cast: Cast, given: Person, surname: Person) -> bool:
    """Whether a given name and a surname go everywhere together, yet never meet."""
    together = cast.together(given, surname)
    alike = cast.gender(given) == cast.gender(surname) != UNKNOWN
    return alike and together >= 0.4 and cast.may_be_one(given, surname, together - 2.5)


def _join_halves(cast: Cast) -> None:
    for given in _first_names_only(cast):
        halves = [p for p in cast.people if p.surnames and not p.givens and cast.count(p) >= 15]
        _settle(cast, given, cast.likeliest(given, (p for p in halves if _is_other_half(cast, given, p)), lambda p: 0))
