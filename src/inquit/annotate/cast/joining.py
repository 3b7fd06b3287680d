"""The joins that English naming proposes, from the safest to the boldest."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from inquit.annotate.cast.evidence import Evidence, between
from inquit.annotate.cast.forms import Form, parse, same_given
from inquit.annotate.cast.people import Cast, Person, is_wife
from inquit.annotate.cast.words import FEMALE, GENERIC, MARRIED, NOBLE, SAME_TITLE, UNMARRIED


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
    for form in sorted(surnames, key=lambda form: (bool(form.title), form.title in MARRIED)):
        _place_surname(cast, form)
    for form in forms:
        if form.described:
            cast.add([form])
    _join_married_names(cast)
    _join_by_answers(cast)
    _join_descriptions(cast)
    return cast


def _settle(cast: Cast, person: Person, other: Person | None) -> None:
    if other is not None:
        cast.join(other, person)


def _titles_agree(cast: Cast, form: Form, other: Person) -> bool:
    """Nobody is both Miss and Mrs. Orme, and Lady Orme's son is not Sir Giles and plain Mr. Orme at once."""
    surname = form.words[-1]
    held = {f.title for f in other.forms if f.words[-1] == surname and not (f.is_full and cast.evidence.count([f]) < 2)}
    if form.title in MARRIED | {"lady"} and held & UNMARRIED and not form.is_full:
        return False
    if form.title in UNMARRIED and held & MARRIED:
        return False
    if form.title == "mr" and other.titles & NOBLE and "mr" not in other.titles:
        return False
    return not (form.title in NOBLE and not form.is_full and other.titles and not other.titles & NOBLE)


def _place_full_name(cast: Cast, form: Form) -> None:
    person = cast.add([form])
    given, surname = form.words[0], form.words[-1]

    def fits(other: Person) -> bool:
        full = [f for f in other.forms if f.is_full and f.words[-1] == surname and is_wife(f) == is_wife(form)]
        if any(f.words[0] == given or given in f.words[1:-1] or f.words[0] in form.words[1:-1] for f in full):
            return True
        if bool(other.titles & NOBLE) != (form.title in NOBLE):
            return False
        return any(same_given(given, f.words[0]) or given == f.words[0][0] for f in full)

    candidates = [other for other in cast.bearers(surname) if fits(other)]
    if len(form.words) > 2:  # a double surname, or a name taken on: Giles Orme Vane
        candidates += [other for other in cast.bearers(form.words[-2]) if given in other.givens]
    _settle(cast, person, cast.likeliest(person, candidates, lambda other: 2.0 * (given in other.givens)))


def _place_given_name(cast: Cast, form: Form) -> None:
    person, given = cast.add([form]), form.words[0]

    def fits(other: Person) -> bool:
        if form.title in MARRIED and cast.gender(other) != FEMALE:
            return False
        if given in other.givens:
            return True
        noble = bool(other.titles & NOBLE) != (form.title in NOBLE)
        return not noble and max(cast.nearness(person, other), cast.nearness(other, person)) >= 0.5

    def bonus(other: Person) -> float:
        shared_title = bool(form.title) and form.title in other.titles
        needs_title = not form.title and bool(other.titles & NOBLE)
        return 1.5 * (given in other.givens) + 3.0 * shared_title - 1.5 * needs_title

    _settle(cast, person, cast.likeliest(person, filter(fits, cast.bearers_of_given(given)), bonus))


def _place_surname(cast: Cast, form: Form) -> None:
    person, surname = cast.add([form]), form.words[0]

    def fits(other: Person) -> bool:
        if surname not in other.surnames or not _titles_agree(cast, form, other):
            return False
        gender = cast.gender(other)
        if form.title in other.titles and any(map(is_wife, other.forms)):
            return cast.count(other) <= cast.count(person) / 5  # or else she needs his name to tell her from another
        if form.title in MARRIED | {"lady"} and form.title not in other.titles:
            alone = other.forms == {Form("", (surname,))}
            return gender == FEMALE and (alone or cast.answered(person, other)[0] + cast.answered(other, person)[0] > 1)
        if form.title_gender == FEMALE:
            return gender == FEMALE or bool(other.givens)
        return gender != FEMALE or cast.gender(person) == FEMALE

    def bonus(other: Person) -> float:
        """A younger brother is Mr. John Orme, and a younger sister Miss Ruth."""
        younger = cast.evidence.count(f for f in other.forms if f.title == form.title and f.words != form.words)
        rank = -1.0 if form.title in ("mr", "miss") else 1.0
        return rank * min(younger, 12) / 6 if form.title else 0.0

    candidates = list(filter(fits, cast.bearers(surname)))
    _settle(cast, person, cast.likeliest(person, candidates, bonus))


def _by_prominence(cast: Cast, people: Iterable[Person]) -> list[Person]:
    return sorted(people, key=lambda person: -cast.count(person))


def _join_married_names(cast: Cast) -> None:
    """Ruth Vane and Ruth Orme are one woman if the second name begins where the first is ending."""
    for wife in _by_prominence(cast, cast.people):
        if wife not in cast.people or cast.gender(wife) != FEMALE or not wife.titles & (MARRIED | {"lady"}):
            continue
        for girl in (p for given in sorted(wife.givens) for p in cast.bearers(given) if given in p.givens):
            if girl.surnames & wife.surnames or not girl.titles & UNMARRIED or not cast.may_be_one(girl, wife, 0.08):
                continue
            before, after = (
                [use.start for form in p.forms if form.title in titles for use in cast.evidence.uses.get(form, ())]
                for p, titles in ((girl, UNMARRIED), (wife, MARRIED | {"lady"}))
            )
            if before and after and np.quantile(before, 0.8) < np.quantile(after, 0.2):
                cast.join(girl, wife)
                break


def _names_agree(one: Person, other: Person, female: bool) -> bool:
    """Whether two people's names leave room for them to be one: Charles and Mr. Orme, or Miss Vane and Mrs. Orme."""
    givens = not one.givens or not other.givens or any(same_given(a, b) for a in one.givens for b in other.givens)
    if one.surnames & other.surnames:
        return givens and not (female and bool(one.titles & MARRIED) != bool(other.titles & MARRIED))
    wed = female and bool((one.titles | other.titles) & (MARRIED | {"lady"}))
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
        narrated = sum(len(evidence.narrated.get(form, ())) for form in called.forms) / max(cast.count(called), 1)
        agree = _names_agree(called, replier, FEMALE in (cast.gender(called), cast.gender(replier)))
        pet_name = not called.surnames and not called.titles and narrated < 0.15
        enough = count >= 2 and share >= 0.5 if agree else pet_name and count >= 4 and share >= 0.6
        if enough and cast.may_be_one(called, replier, 0.06):
            cast.join(replier, called)


def _join_descriptions(cast: Cast) -> None:
    """A description is another name for whoever has its title, or keeps taking its place in conversation."""
    evidence = cast.evidence
    for person in _by_prominence(cast, (p for p in cast.people if not p.named and not p.listed))[::-1]:
        if person not in cast.people:
            continue
        head = min(person.forms).words[-1]
        title = SAME_TITLE.get(head, head)
        titled = [
            p for p in cast.people if title not in GENERIC and (title in p.titles or head in p.givens | p.surnames)
        ]
        titled = [other for other in titled if cast.nearness(person, other) >= 0.5]
        linked = {cast.owner.get(f) for form in person.forms for f in evidence.alike.get(form, ())} - {None}

        def support(other: Person, person: Person = person) -> float:
            alike = between(evidence.alike, person.forms, other.forms)
            return alike - between(evidence.apart, person.forms, other.forms) / 2

        best = max(sorted(filter(None, linked), key=lambda p: min(p.forms)), key=support, default=None)
        found = cast.likeliest(person, titled, support)
        if found is None and best and support(best) >= 2 and cast.may_be_one(person, best, 0.08):
            found = best
        _settle(cast, person, found)
