"""What people's names show of their families: surnames, titles, and who goes by a given name."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

import polars as pl

from inquit.core.stories import home_stories
from inquit.core.tables import Tables
from inquit.english.given_names import GIVEN
from inquit.english.name_forms import Form, parse
from inquit.english.names import BEFORE_GIVEN, ELDER, MALE, PATRONYMIC_ENDINGS, UNKNOWN, UNMARRIED, WEDDED

BY_GIVEN_NAME, BY_SURNAME, BY_TITLE = "by given name", "by surname", "by title"
LARGEST_HOUSEHOLD = 16  # of all who bear one surname, only the most mentioned are paired


@dataclass
class Names:
    """One person's names. `surnames` has the styles in which each is borne, and `first_use` the span of its first."""

    forms: Counter[Form] = field(default_factory=Counter)
    first_use: dict[Form, tuple[int, int]] = field(default_factory=dict)
    surnames: dict[str, set[str]] = field(default_factory=dict)
    styles: Counter[str] = field(default_factory=Counter)


class Households:
    """Everybody who can have relatives, which a group cannot, and who bears each surname."""

    def __init__(self, tables: Tables) -> None:
        cast = tables["characters"].with_columns(home_stories(tables)).filter(pl.col("kind").ne_missing("group"))
        self.genders: dict[str, str] = dict(cast.select("name", pl.col("gender").fill_null(UNKNOWN)).iter_rows())
        self.stories: dict[str, int | None] = dict(cast.select("name", "story").iter_rows())
        self.mentions = Counter(dict(tables["mentions"]["character"].value_counts().iter_rows()))
        self.names = {name: Names() for name in self.genders}
        self._bearers_of_form: dict[Form, Counter[str]] = defaultdict(Counter)
        for person, alias, count, start, end in _aliases(tables).iter_rows():
            form = parse(alias)
            if person in self.names and form.words and not form.described:
                self.names[person].forms[form] += count
                self.names[person].first_use.setdefault(form, (start, end))
                self._bearers_of_form[form][person] += count

        as_first, as_last = Counter[str](), Counter[str]()
        for form, bearers in self._bearers_of_form.items():
            if form.is_full:
                as_first[form.words[0]] += bearers.total()
                as_last[form.words[-1]] += bearers.total()
        self._given_names = set(as_first - as_last) | (GIVEN.keys() - as_last.keys())
        self._surnames = as_last.keys() - self._given_names
        self.bearers: dict[str, list[str]] = defaultdict(list)
        for person in sorted(self.names, key=lambda name: -self.mentions[name]):
            self._read_names(person)

    def _read_names(self, person: str) -> None:
        names = self.names[person]
        for form, count in names.forms.items():
            is_surname = self._ends_in_surname(form)
            style = _style(form, is_surname)
            names.styles[style] += count
            if is_surname:
                names.surnames.setdefault(form.words[-1], set()).add(style)
        for surname in names.surnames:
            self.bearers[surname].append(person)

    def _ends_in_surname(self, form: Form) -> bool:
        word = form.words[-1]
        if word in self._given_names or word.endswith(PATRONYMIC_ENDINGS):
            return False
        return form.is_full or (form.title not in BEFORE_GIVEN if form.title else word in self._surnames)

    def manner(self, alias: str) -> str:
        """How it sounds to call somebody by this name."""
        form = parse(alias)
        if form.described or not form.words or form.title in ELDER:
            return "otherwise"
        if form.title:
            return BY_TITLE
        return BY_SURNAME if self._ends_in_surname(form) else BY_GIVEN_NAME

    def called(self, form: Form) -> dict[str, float]:
        """Whoever is called so, with their share of its uses."""
        uses = self._bearers_of_form.get(form, Counter())
        return {person: count / uses.total() for person, count in uses.items()}

    def namesakes(self) -> Iterator[tuple[str, str]]:
        """Every two people of one story who share a surname."""
        for people in self.bearers.values():
            for one, other in combinations(people[:LARGEST_HOUSEHOLD], 2):
                if len({self.stories[one], self.stories[other]} - {None}) < 2:
                    yield one, other

    def shared_surname(self, one: str, other: str) -> str | None:
        """Of several, the one that fewest people bear."""
        shared = self.names[one].surnames.keys() & self.names[other].surnames.keys()
        return min(sorted(shared), key=lambda surname: len(self.bearers[surname]), default=None)

    def uses_of_surname(self, one: str, other: str) -> list[tuple[int, int]]:
        """Where each of two people is first called by the surname that they share."""
        surname = self.shared_surname(one, other)
        uses = [self.names[person].first_use.items() for person in (one, other) if surname]
        return [min(span for form, span in own if form.words[-1] == surname) for own in uses]

    def is_named_after(self, wife: str, husband: str) -> bool:
        """Mrs. Giles Vane is named after Giles Vane, and so is Mrs. Giles."""
        his = {form.words for form in self.names[husband].forms if form.is_full}
        his |= {words[:1] for words in his}
        hers = (form.words for form in self.names[wife].forms if form.title in WEDDED)
        return self.genders[husband] == MALE and not his.isdisjoint(hers)


def households(tables: Tables) -> Households:
    return Households(tables)


def _aliases(tables: Tables) -> pl.DataFrame:
    """Each person's aliases, with the number of their uses and the span of the first."""
    names = tables["mentions"].filter(kind="name").drop_nulls(["character", "alias"])
    return names.group_by("character", "alias", maintain_order=True).agg(pl.len(), pl.col("start", "end").first())


def _style(form: Form, is_surname: bool) -> str:
    """What kind of name it is. Every title that is not a woman's or a boy's counts as "mr"."""
    if form.age == "old" or form.title in ELDER:
        return "elder"
    if form.age:
        return "little"
    if form.title in WEDDED:
        return "mrs"
    if form.title in UNMARRIED:
        return "miss"
    if form.title:
        return "master" if form.title == "master" else "mr"
    return "surname" if is_surname and not form.is_full else "given"
