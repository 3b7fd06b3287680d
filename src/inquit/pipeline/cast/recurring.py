"""In a collection, the people who come back from story to story, such as a detective and his friend."""

from collections import defaultdict
from dataclasses import replace

from inquit.english.given_names import GIVEN
from inquit.english.name_forms import Form, same_given
from inquit.english.names import ELDER, FEMALE, MALE, TITLES
from inquit.pipeline.cast.genders import elected
from inquit.pipeline.cast.people import CastMember
from inquit.pipeline.cast.wording import Naming

OFTEN = 3  # stories in which a mere given name or description must come back


def join_recurring(people: list[CastMember], naming: Naming) -> list[CastMember]:
    """People of different stories are one if they share a telling name, and no other name of theirs disagrees."""
    bearers: dict[Form, list[CastMember]] = defaultdict(list)
    for person in people:
        for form in _without_stories(person):
            bearers[form].append(person)
    story_count = len({form.story for person in people for form in person.forms})
    hosts = {person: person for person in people}

    def host_of(person: CastMember) -> CastMember:
        while hosts[person] is not person:
            person = hosts[person]
        return person

    for form in sorted(bearers, key=lambda form: (not form.is_full, -len(bearers[form]), form)):
        if _is_telling(form, bearers[form], story_count):
            first, *others = bearers[form]
            for other in others:
                host, guest = host_of(first), host_of(other)
                if host is not guest and _may_be_one(host, guest, naming):
                    host.take_in(guest)
                    hosts[guest] = host
    return [person for person in people if hosts[person] is person]


def _without_stories(person: CastMember) -> list[Form]:
    return sorted({replace(form, story=0) for form in person.forms if not form.part and not form.owner})


def _is_telling(form: Form, bearers: list[CastMember], story_count: int) -> bool:
    """Two stories can each have a Mary or a Colonel by chance, but hardly most of the stories."""
    stories = len({min(person.forms).story for person in bearers})
    if form.described:
        return stories >= max(OFTEN + 1, story_count * 2 / 3)
    if not form.is_full and (form.words[0] in GIVEN or form.words[0] in TITLES):
        return stories >= max(OFTEN, story_count / 2) or form.title in ELDER
    return True


def _may_be_one(one: CastMember, other: CastMember, naming: Naming) -> bool:
    if (one.listed and other.listed) or {elected(*one.gender_votes), elected(*other.gender_votes)} == {FEMALE, MALE}:
        return False
    if set(_without_stories(one)) & {form for form in _without_stories(other) if form.is_full}:
        return True
    givens, other_givens = ({naming.given(form) for form in person.forms} - {""} for person in (one, other))
    surnames, other_surnames = ({naming.surname(form) for form in person.forms} - {""} for person in (one, other))
    givens_agree = not givens or not other_givens or any(same_given(a, b) for a in givens for b in other_givens)
    return givens_agree and (not surnames or not other_surnames or bool(surnames & other_surnames))
