"""Who in the cast bears a name that stands in a heading, a signature or a salutation."""

import re
from collections import defaultdict

import polars as pl

from inquit.core.people import name_key
from inquit.english.given_names import GIVEN
from inquit.english.name_forms import Form, parse, same_given
from inquit.english.names import SAME_TITLE, UNKNOWN

LONGEST_NAME = 6  # words
LONGEST_INITIAL = 3  # letters, as in "McV."


class Bearers:
    """The people of a `characters` table, by every name that they go by."""

    def __init__(self, characters: pl.DataFrame) -> None:
        self.exact: dict[str, list[str]] = defaultdict(list)
        self.forms: dict[str, list[Form]] = {}
        self.genders: dict[str, str] = {}
        people = characters.filter(pl.col("kind").ne_missing("group"))
        for name, aliases, gender in people.select("name", "aliases", "gender").iter_rows():
            keys = dict.fromkeys(name_key(alias) for alias in (name, *(aliases or ())))
            for key in keys:
                self.exact[key].append(name)
            self.forms[name] = [form for form in map(parse, keys) if form.words and not form.described]
            self.genders[name] = gender or UNKNOWN

    def of(self, written: str) -> list[str]:
        """Whoever may be meant by a name as it is written: "MISS VANE", "Ruth A. Vane", "R. V." or "the Doctor"."""
        key = _key(written)
        form = parse(key)
        if initialled := self._by_initials(form):
            return initialled
        if key in self.exact:
            return self.exact[key]
        if not form.words or len(form.words) > LONGEST_NAME:
            return []
        if form.described:
            title = SAME_TITLE.get(form.words[-1], form.words[-1])
            return [name for name, forms in self.forms.items() if any(own.title == title for own in forms)]
        fitting = [name for name in self.forms if self._fits_gender(name, form)]
        if not form.is_full:
            return [name for name in fitting if self._goes_by(name, form.words[0])]
        in_full = [name for name in fitting if any(_same_full_name(form, own) for own in self._full_names(name))]
        return in_full or [name for name in fitting if self._has_half_of(name, form)] or self._by_given_name(form)

    def ending(self, words: str) -> list[str]:
        """Whoever is named by the last of some words, as in "Extract from Ruth Vane" or "My dear Ruth"."""
        parts = words.split()[-LONGEST_NAME:]
        return next(filter(None, (self.of(" ".join(parts[skip:])) for skip in range(len(parts)))), [])

    def beginning(self, words: str) -> list[str]:
        """Whoever is named by the first of some words, as in "Mr. Orme Aldwick, May 5"."""
        parts = words.split()[:LONGEST_NAME]
        return next(filter(None, (self.of(" ".join(parts[:kept])) for kept in range(len(parts), 0, -1))), [])

    def learn(self, written: str) -> None:
        """Keep a full name that can mean only one person, so that its initials can be read too."""
        form, bearers = parse(_key(written)), self.of(written)
        if form.is_full and len(form.words[0]) > 1 and len(bearers) == 1 and form not in self.forms[bearers[0]]:
            self.forms[bearers[0]].append(form)

    def has_full_name(self, name: str) -> bool:
        return any(form.is_full for form in self.forms[name])

    def _by_initials(self, form: Form) -> list[str]:
        """Those whose full name is cut short as "R. V." or "R. Vane", though the cast may hold that too as a person."""
        if not form.is_full or len(form.words[0]) > 1:
            return []
        return [
            name
            for name in self.forms
            if any(len(own.words[0]) > 1 and _same_full_name(form, own) for own in self._full_names(name))
        ]

    def _full_names(self, name: str) -> list[Form]:
        """Those that the book writes out, and those that follow from "Ruth" and "Mrs. Giles Orme"."""
        forms = self.forms[name]
        givens = [own.words[0] for own in forms if own.words[0] in GIVEN and not own.title and not own.is_full]
        surnames = [own.words[-1] for own in forms if own.title and own.words[-1] not in GIVEN]
        implied = [Form("", (given, surname)) for given in givens for surname in surnames]
        return [own for own in forms if own.is_full] + implied

    def _by_given_name(self, form: Form) -> list[str]:
        """The one bearer of the given name, where nobody in the cast has the surname."""
        given, surname = form.words[0], form.words[-1]
        found = [name for name, forms in self.forms.items() if any(own.words[0] == given for own in forms)]
        is_new_surname = not any(self._goes_by(name, surname) for name in self.forms)
        return found if len(found) == 1 and given in GIVEN and is_new_surname else []

    def _goes_by(self, name: str, word: str) -> bool:
        return any(word in (own.words[0], own.words[-1]) for own in self.forms[name])

    def _fits_gender(self, name: str, form: Form) -> bool:
        genders = {form.title_gender, self.genders[name]}
        return len(genders - {UNKNOWN}) < 2

    def _has_half_of(self, name: str, form: Form) -> bool:
        """Whether somebody who has no full name goes by the given name or the surname of this one."""
        halves = {word for word in (form.words[0], form.words[-1]) if len(word) > 1}
        return not self.has_full_name(name) and any(own.words[0] in halves for own in self.forms[name])


def _key(written: str) -> str:
    return name_key(re.sub(r"^\W+|[\W_]+$", "", written.replace("*", "")))


def _same_full_name(written: Form, own: Form) -> bool:
    given, surname = written.words[0], written.words[-1]
    same_surname = own.words[-1] == surname or (len(surname) <= LONGEST_INITIAL and own.words[-1].startswith(surname))
    return same_surname and (own.words[0][0] == given or same_given(own.words[0], given))
