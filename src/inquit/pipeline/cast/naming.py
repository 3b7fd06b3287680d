"""Giving each person a name that the book uses and that a reader would know."""

from collections import Counter

from inquit.english.given_names import GIVEN
from inquit.english.name_forms import Form
from inquit.english.names import TITLES
from inquit.pipeline.cast.candidates.descriptions import is_indefinite
from inquit.pipeline.cast.people import CastMember
from inquit.pipeline.cast.uses import Use
from inquit.pipeline.cast.wording import Naming, is_patronymic, is_wife

FEW = 20  # uses, among which no full name counts as a stray
PLAIN_TITLES = ("mr", "miss", "master")  # which a full name can do without


def aliases_of(uses: list[Use]) -> list[str]:
    """The ways in which somebody is called, commonest first."""
    return [alias for alias, _ in Counter(use.alias for use in uses).most_common()]


def choose_name(text: str, person: CastMember, naming: Naming) -> str:
    """The full name where the book has one, unless it nearly always uses a title: Emma Vane, but Mr. Orme."""
    if person.listed:
        return person.listed["name"]
    uses = _naming_uses(person)
    if all(use.form.described and is_indefinite(text, use.start) for use in uses):
        article, *words = text[uses[0].start : uses[0].end].split()
        return " ".join([article.lower(), *words])
    counts = Counter(use.form for use in uses)
    best = _best_form(counts, naming)
    spelling = aliases_of([use for use in uses if use.form == best])[0]
    if best.is_full and best.title in PLAIN_TITLES and not best.age:
        return spelling.split(maxsplit=1)[1]
    return spelling


def _naming_uses(person: CastMember) -> list[Use]:
    """The uses of their own proper names, unless these are next to none."""
    own = [use for use in person.uses if use.form in person.forms] or person.uses
    named = [use for use in own if not use.form.described and use.form.words[-1] not in TITLES]
    return named if len(named) > len(own) / 12 else own


def _best_form(counts: Counter[Form], naming: Naming) -> Form:
    commonest = counts.most_common(1)[0][0]
    if commonest.described or commonest.is_full:
        return commonest
    full = [form for form in _full_names(counts) if commonest.words[0] in form.words]
    if commonest.title:
        with_title = [form for form in full if form.title == commonest.title and form.words[0] == commonest.words[0]]
        if with_title and commonest.title not in PLAIN_TITLES:
            return with_title[0]  # Sir Giles Orme
        by_given_name = sum(count for form, count in counts.items() if naming.given(form))
        if by_given_name < counts.total() / 4:
            return commonest
    same_words = [form for form in full if form.words == full[0].words]
    return min(same_words, key=lambda form: (bool(form.age), bool(form.title)), default=commonest)


def _full_names(counts: Counter[Form]) -> list[Form]:
    """The full names that could stand for a person, commonest first: no initial, no husband's name, no stray."""
    used = Counter(word for form in counts.elements() for word in set(form.words))

    def is_usual(form: Form) -> bool:
        given, surname = form.words[0], form.words[-1]
        is_used_given = used[given] > (1 if given in GIVEN else 2 + counts.total() / 40)
        return counts.total() < FEW or (used[surname] > 1 and is_used_given)

    full = [form for form, _ in counts.most_common() if form.is_full and not is_wife(form)]
    spelt_out = [form for form in full if len(form.words[0]) > 1]
    return sorted(filter(is_usual, spelt_out), key=is_patronymic)
