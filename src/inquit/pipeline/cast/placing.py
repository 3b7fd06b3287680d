"""Giving each name to the person that English naming proposes: full names, then given names, then surnames."""

import math

import polars as pl

from inquit.english.names import (
    ELDER,
    FEMALE,
    GIVEN,
    MALE,
    MARRIED,
    NOBLE,
    UNKNOWN,
    UNMARRIED,
    WEDDED,
)
from inquit.pipeline.cast.clues import Clues
from inquit.pipeline.cast.forms import Form, parse, same_given
from inquit.pipeline.cast.joining import (
    first_names_only,
    is_other_half,
    join_by_answers,
    join_halves,
    join_married_names,
)
from inquit.pipeline.cast.people import CLOSE, NEARBY, Cast, Person, is_wife


def listed_forms(row: dict) -> list[Form]:
    names = [row["name"], *(row["aliases"] or ())]
    return [form for form in map(parse, names) if form.words]


def assemble(clues: Clues, given_cast: pl.DataFrame) -> Cast:
    cast = Cast(clues)
    rows = given_cast.to_dicts()
    listed = (form for row in rows for form in listed_forms(row))
    cast.learn_words({form for form in (*clues.uses, *listed) if not form.described})
    for row in rows:
        cast.add(listed_forms(row), row)
    forms = sorted(clues.uses.keys() - cast.owner.keys(), key=lambda form: (-clues.count([form]), form))
    single = [form for form in forms if not form.is_full and not form.described]
    givens = [form for form in single if not cast.is_surname(form)]
    surnames = [form for form in single if cast.is_surname(form)]
    for form in sorted((form for form in forms if form.is_full), key=lambda form: len(form.words)):
        _place_full_name(cast, form)
    for form in givens:
        _place_given_name(cast, form)
    for form in sorted(surnames, key=lambda form: (not form.title, form.title in ELDER, form.title in WEDDED)):
        _place_surname(cast, form)
    _join_wives(cast)
    join_married_names(cast)
    join_by_answers(cast)
    join_halves(cast)
    return cast


def _titles_agree(cast: Cast, form: Form, other: Person) -> bool:
    """Nobody is both Miss and Mrs. Orme, and Lady Orme's son is not Sir Giles and plain Mr. Orme at once."""
    surname = form.words[-1]
    held = {f.title for f in other.forms if f.words[-1] == surname and not (f.is_full and cast.clues.count([f]) < 2)}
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
    cast.settle(
        person, cast.likeliest(person, candidates, lambda other: 2.0 * (given in other.givens), 8 if same else 2)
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
            return cast.together(person, other) >= (0.6 if cast.narrated(person) else 0.4)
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
    cast.settle(person, cast.likeliest(person, candidates, bonus, 3) or cast.likeliest(person, plain, bonus, 8))


def _place_surname(cast: Cast, form: Form) -> None:
    person, surname = cast.add([form]), form.words[0]

    def fits(other: Person) -> bool:
        if other is person or surname not in other.surnames or not _titles_agree(cast, form, other):
            return False
        if form.title and not cast.may_be_one(person, other, _surname_prior(cast, person, form, other)):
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
        shares_title = form.title in other.titles - {"mr", "miss"}
        return _juniority(cast, form, other) * (-4 if form.title in ("mr", "miss") else 2) + 2.0 * shares_title

    candidates = list(filter(fits, cast.bearers(surname)))
    if form.title in ("mr", "miss") and cast.count(person) >= 15:  # the book may never give her full name
        candidates += [other for other in first_names_only(cast) if is_other_half(cast, other, person)]
    if not candidates and form.title == "mr" and (bare := cast.owner.get(Form("", form.words))):  # a surname like Giles
        candidates += [bare] * (len(bare.forms) == 1 and cast.together(person, bare) >= 0.6)
    only_bearer = not form.title and len(candidates) == 1
    cast.settle(person, cast.likeliest(person, candidates, bonus, 6 if only_bearer else 2))


def _juniority(cast: Cast, form: Form, other: Person) -> float:
    """A younger brother is Mr. John Orme, and a younger sister Miss Ruth: from 0 to 1, as that is commoner."""
    uses = cast.clues.count(
        f for f in other.forms if f.title == form.title and f.words != form.words and (f.is_full or f.title == "miss")
    )
    return min(1.0, 8 * (uses - 2) / (cast.clues.count([form]) + 8)) if form.title and uses > 2 else 0.0


def _surname_prior(cast: Cast, person: Person, form: Form, other: Person) -> float:
    """Narration seldom has one man as both Mr. Orme and Giles. Mrs. John Orme's husband is not the Mr. Orme."""
    wives = (Form("mrs", (given, form.words[0])) for given in other.givens)
    if form.title == "mr" and _juniority(cast, form, other) > 0.4 and cast.clues.count(wives) >= 2:
        return -3
    by_given = Person({f for f in other.forms if f.words[0] in other.givens and not f.is_full})
    both = form.title == "mr" and min(cast.narrated(person), cast.narrated(by_given)) >= 12
    father = both and cast.clues.old[form] >= 2 and cast.narrated(by_given) > cast.narrated(person)
    if father or _is_younger_wife(cast, other):
        return -5
    held = cast.usual_titles(other) - ELDER - {"master", "reverend", "cousin", "monsieur"}
    retitled = form.title_gender == MALE and held and form.title not in held and cast.count(person) > 3
    return -0.5 if retitled else max(-1, 2 - 2 * both - 1.85 * _juniority(cast, form, other))


def _is_younger_wife(cast: Cast, woman: Person) -> bool:
    """Whether narration keeps to Mrs. John Orme, and to John Orme for her husband."""
    if not all(form.is_full and is_wife(form) for form in woman.forms):
        return False
    husband = Person({Form(title, form.words) for form in woman.forms for title in ("", "mr")})
    return min(cast.narrated(woman), cast.narrated(husband)) >= 8


def _may_be_wife(cast: Cast, wife: Person, woman: Person, surname: str) -> bool:
    """Whether Mrs. Orme is Ruth Orme, and not her mother."""
    if cast.gender(woman) != FEMALE:
        return False
    if not woman.givens or cast.answered(wife, woman)[0] + cast.answered(woman, wife)[0] > 1:
        return True
    daughters = Form("miss", (surname,)) in cast.owner or bool(woman.titles & UNMARRIED)
    settled = bool(woman.titles & WEDDED) or (not daughters and cast.count(woman) >= 3)
    return settled and cast.may_be_one(wife, woman, 0.1) and cast.together(wife, woman) >= 0.2


def _join_wives(cast: Cast) -> None:
    """Mrs. Giles Orme may be Ruth Orme, as Mrs. Orme may."""
    for wife in [
        p for p in cast.people if not p.givens and not p.listed and any(f.is_full and is_wife(f) for f in p.forms)
    ]:
        women = (
            woman
            for surname in sorted(wife.surnames)
            for woman in cast.bearers(surname)
            if woman.givens and not woman.titles and _may_be_wife(cast, wife, woman, surname)
        )
        cast.settle(wife, cast.likeliest(wife, women, prior=-0.5))
