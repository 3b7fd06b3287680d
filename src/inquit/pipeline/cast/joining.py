"""The bolder joins, between people whose names have no word in common."""

from collections.abc import Iterable

import numpy as np

from inquit.english.names import (
    FEMALE,
    GIVEN,
    MARRIED,
    UNKNOWN,
    UNMARRIED,
    WEDDED,
)
from inquit.pipeline.cast.clues import between
from inquit.pipeline.cast.forms import Form, same_given
from inquit.pipeline.cast.people import CLOSE, Cast, Person


def _by_prominence(cast: Cast, people: Iterable[Person]) -> list[Person]:
    return sorted(people, key=lambda person: -cast.count(person))


def join_married_names(cast: Cast) -> None:
    """Miss Vane and Mrs. Orme are one woman if the second name begins as the first ends, and Ruth goes with both."""

    def called(person: Person, titles: frozenset[str]) -> list[int]:
        return [use.start for f in person.forms if f.title in titles for use in cast.clues.uses.get(f, ())]

    def marries(girl: Person, wife: Person) -> bool:
        before, after = called(girl, UNMARRIED), called(wife, WEDDED)
        if wife.givens & girl.givens and not after and cast.count(wife) <= 5:
            return cast.nearness(wife, girl, CLOSE) >= 0.6 and cast.may_be_one(girl, wife, 1)
        if wife.givens & girl.givens and not girl.surnames & wife.surnames and is_other_half(cast, girl, wife):
            return True  # she was married before the story began
        if girl.surnames & wife.surnames or not before or not after or (wife.givens and not wife.givens & girl.givens):
            return False
        if np.quantile(before, 0.8) > np.quantile(after, 0.15) or not cast.may_be_one(girl, wife, 1):
            return False
        if wife.givens:
            return True
        husbands = [cast.owner.get(Form(title, (word,))) for word in wife.surnames for title in ("mr", "")]
        courted = any(man and between(cast.clues.apart, man.forms, girl.forms) >= 5 for man in husbands)
        return courted and cast.nearness(wife, girl) >= 0.7 and cast.distinctness(girl, wife) < -1.2

    women = [p for p in cast.people if cast.gender(p) == FEMALE and not p.listed]
    for wife in _by_prominence(cast, (p for p in women if p.surnames and not p.titles & UNMARRIED)):
        single = (p for p in cast.people if p is not wife and p.titles & UNMARRIED and p.givens)
        girls = [girl for girl in single if marries(girl, wife)]
        cast.settle(wife, cast.likeliest(wife, girls))


def _names_agree(one: Person, other: Person, female: bool) -> bool:
    """Whether two people's names leave room for them to be one: Charles and Mr. Orme, or Miss Vane and Mrs. Orme."""
    givens = not one.givens or not other.givens or any(same_given(a, b) for a in one.givens for b in other.givens)
    if one.surnames & other.surnames:
        return givens and not (female and bool(one.titles & MARRIED) != bool(other.titles & MARRIED))
    wed = female and bool((one.titles | other.titles) & WEDDED)
    return givens and (not one.surnames or not other.surnames or wed)


def join_by_answers(cast: Cast) -> None:
    """Somebody who keeps answering to a name that the narration hardly uses is its bearer."""
    clues = cast.clues
    for called in _by_prominence(cast, cast.people)[::-1]:
        repliers = {cast.owner.get(f) for form in called.forms for f in clues.answers.get(form, ())}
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


def first_names_only(cast: Cast) -> list[Person]:
    found = (p for p in cast.people if p.givens and not p.surnames and not p.listed and cast.count(p) >= 15)
    return _by_prominence(cast, found)


def is_other_half(cast: Cast, given: Person, surname: Person) -> bool:
    """Whether a given name and a surname go everywhere together, yet never meet."""
    together = cast.together(given, surname)
    if together < 0.4 or not cast.gender(given) == cast.gender(surname) != UNKNOWN:
        return False
    mutual = min(cast.nearness(given, surname), cast.nearness(surname, given)) >= 0.4  # not so a servant and a master
    return cast.may_be_one(given, surname, -1.5 if mutual else together - 2.5)


def join_halves(cast: Cast) -> None:
    for given in first_names_only(cast):
        halves = [p for p in cast.people if p.surnames and not p.givens and cast.count(p) >= 15]
        cast.settle(given, cast.likeliest(given, (p for p in halves if is_other_half(cast, given, p))))
