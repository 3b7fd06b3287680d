"""What the words of a name say by themselves: its given name, its surname, and what kind of name it is."""

from collections import Counter
from collections.abc import Mapping

from inquit.english import names
from inquit.english.given_names import GIVEN
from inquit.english.name_forms import TELLER, Form
from inquit.english.names import MALE, TITLE_OF_OFFICE, UNMARRIED, WEDDED
from inquit.pipeline.cast.candidates.relatives import relation

NOT_ONLY_BEFORE_SURNAMES = names.BEFORE_GIVEN | names.BEFORE_EITHER | {""}
EVERYDAY_TITLES = names.MISTER | names.MARRIED | UNMARRIED | names.ELDER | {"master", "cousin", "friend"}


class Naming:
    """Which words a book uses as given names, and which as surnames. `counts` holds the uses of each form."""

    def __init__(self, counts: Mapping[Form, int]) -> None:
        self.as_given, self.as_surname = Counter[str](), Counter[str]()  # in forms, not uses
        self.bare, self.titled = Counter[str](), Counter[str]()
        for form, count in counts.items():
            first, last = form.words[0], form.words[-1]
            if form.seat:
                self.as_surname[last] += 1
            elif form.is_full:
                self.as_given[first] += 1
                self.as_surname[last] += not is_patronymic(form)
            elif not form.described:
                (self.titled if form.title else self.bare)[first] += count
                self.as_given[first] += form.title in names.BEFORE_GIVEN
                self.as_surname[first] += form.title not in NOT_ONLY_BEFORE_SURNAMES

    def is_surname(self, form: Form) -> bool:
        """Whether the one word of a name is a surname."""
        word = form.words[0]
        if form.seat or form.title in names.BEFORE_GIVEN:
            return form.seat
        given, surname = self.as_given[word] + (word in GIVEN), self.as_surname[word]
        if given != surname:
            return surname > given
        return word not in GIVEN and self.titled[word] > self.bare[word] and form.title not in names.ELDER

    def given(self, form: Form) -> str:
        if form.described or form.seat or form.is_bare_title or is_wife(form):
            return ""
        return form.words[0] if form.is_full or not self.is_surname(form) else ""

    def surname(self, form: Form) -> str:
        if form.described or is_patronymic(form):
            return ""
        return form.words[-1] if form.is_full or self.is_surname(form) else ""

    def traits(self, form: Form) -> dict[str, bool]:
        first, last, title = form.words[0], form.words[-1], form.title
        given, surname = self.given(form), self.surname(form)
        is_single = not form.is_full and not form.described
        return {
            "full": form.is_full,
            "given": bool(given),
            "surname": bool(surname),
            "bare_given": is_single and not title and bool(given),
            "bare_surname": is_single and not title and bool(surname),
            "titled_given": is_single and bool(title) and bool(given),
            "titled_surname": is_single and bool(title) and bool(surname),
            "known_given": first in GIVEN and not form.described,
            "leads_names": is_single and self.as_given[first] > 0,
            "ends_names": is_single and self.as_surname[first] > 0,
            "pet_ending": is_single and first.endswith(names.PET_ENDINGS),
            "patronymic": is_patronymic(form),
            "wife": is_wife(form),
            "mr": title in names.MISTER,
            "mrs": title in names.MARRIED,
            "wedded": title in WEDDED,
            "miss": title in UNMARRIED,
            "master": title == "master",
            "noble": title in names.NOBLE | names.RANKED_WIFE,
            "elder": title in names.ELDER,
            "rank": bool(title) and title not in EVERYDAY_TITLES,
            "titled": bool(title),
            "bare_title": form.is_bare_title and not surname,
            "seat": form.seat,
            "old": form.age == "old",
            "young": form.age in ("young", "little"),
            "namesake": bool(form.part) and not form.described,
            "described": form.described,
            "modified": form.described and len(form.words) > 1,
            "generic": form.described and is_generic(form),
            "pointer": form.described and last in names.POINTERS,
            "office_noun": last in names.TITLES or last in TITLE_OF_OFFICE,
            "occupation": form.described and last in names.OCCUPATIONS,
            "stranger": last in names.STRANGERS,
            "relative": bool(form.owner),
            "tellers_relative": form.owner == TELLER,
            "parent": bool(form.owner) and relation(form) in ("father", "mother"),
            "spouse": bool(form.owner) and relation(form) in ("husband", "wife"),
            "no_person": first in names.NOT_PEOPLE or last in names.NOT_PEOPLE,
            "famous": last in names.FAMOUS,
            "place_noun": last in names.PLACE_NOUNS,
            "saint": first.startswith(("st ", "saint")),
            "plural_surname": last.endswith("s") and self.as_surname[last[:-1]] > 0,
        }


def is_wife(form: Form) -> bool:
    """Mrs. Giles Orme is not Giles Orme."""
    unlisted = MALE if form.title == "mrs" and form.is_full else ""
    return form.title in WEDDED and not form.seat and GIVEN.get(form.words[0], unlisted) == MALE


def is_generic(description: Form) -> bool:
    """Whether it tells no more than age, sex or kinship. "The poor creature" is anybody, but "the creature" is not."""
    *modifiers, noun = description.words
    return noun in names.GENERIC and (bool(modifiers) or noun not in names.BEINGS)


def is_patronymic(form: Form) -> bool:
    return len(form.words) == 2 and form.words[1].endswith(names.PATRONYMIC_ENDINGS)
