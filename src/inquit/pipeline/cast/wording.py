"""What the words of a name say by themselves: what kind of name it is, and how it is like another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

from inquit.english import names
from inquit.english.names import FEMALE, GIVEN, MALE, SAME_TITLE, SHORT_FOR, TITLE_OF_OFFICE, UNKNOWN, UNMARRIED, WEDDED
from inquit.pipeline.cast.candidates.relatives import relation
from inquit.pipeline.cast.forms import TELLER, Form, same_given
from inquit.pipeline.cast.genders import stated_gender

# Ways in which two names suggest one person,
AGREEMENTS = (
    "same_name",  # in another part of the book, or with "old" or "young"
    "same_words",  # under another title, or with "the"
    "given_of_full",
    "surname_of_full",
    "same_ends",  # full names with the same first and last word
    "short_given_same_surname",
    "short_given",
    "office",  # the colonel and Colonel Orme
    "within_description",  # the Fox and the Red Fox
)
# and the other ways in which they are alike.
LIKENESSES = (
    *AGREEMENTS,
    "plain_agreement",  # one of the above, and no title against it
    "names_agree",  # one of the above, and neither is a description
    "same_given",
    "listed_short_form",
    "dead_namesake",
    "other_word",
    "same_surname",
    "same_title_and_word",
    "other_title",
    "miss_and_mrs",
    "husbands_name",
    "other_given",
    "other_surname",
    "same_noun",
    "three_letters",
    "five_letters",
    "within_word",
)
NOT_ONLY_BEFORE_SURNAMES = names.BEFORE_GIVEN | names.BEFORE_EITHER | {""}
EVERYDAY_TITLES = names.MISTER | names.MARRIED | UNMARRIED | names.ELDER | {"master", "cousin", "friend"}
MOST_BEARERS = 40  # of one word, the commonest, with whom its other bearers are compared


class Naming:
    """Which words a book uses as given names, and which as surnames. `counts` holds the uses of each form."""

    def __init__(self, counts: Mapping[Form, int]) -> None:
        self.as_given, self.as_surname = Counter[str](), Counter[str]()  # in forms, not uses
        self.bare, self.titled = Counter[str](), Counter[str]()
        for form, count in counts.items():
            first, last = form.words[0], form.words[-1]
            if form.is_full:
                self.as_given[first] += 1
                self.as_surname[last] += not is_patronymic(form)
            elif not form.described:
                (self.titled if form.title else self.bare)[first] += count
                self.as_given[first] += form.title in names.BEFORE_GIVEN
                self.as_surname[first] += (
                    bool(form.title) and form.title not in names.BEFORE_GIVEN | names.BEFORE_EITHER
                )

    def is_surname(self, form: Form) -> bool:
        """Whether the one word of a name is a surname."""
        word = form.words[0]
        if form.title in names.BEFORE_GIVEN:
            return False
        given, surname = self.as_given[word] + (word in GIVEN), self.as_surname[word]
        if given != surname:
            return surname > given
        return word not in GIVEN and self.titled[word] > self.bare[word] and form.title not in names.ELDER

    def given(self, form: Form) -> str:
        if form.described or is_wife(form):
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
            "miss": title in UNMARRIED,
            "master": title == "master",
            "noble": title in names.NOBLE | names.RANKED_WIFE,
            "elder": title in names.ELDER,
            "rank": bool(title) and title not in EVERYDAY_TITLES,
            "titled": bool(title),
            "old": form.age == "old",
            "young": form.age in ("young", "little"),
            "namesake": bool(form.part) and not form.described,
            "described": form.described,
            "modified": form.described and len(form.words) > 1,
            "generic": form.described and is_generic(form),
            "office_noun": last in names.TITLES or last in TITLE_OF_OFFICE,
            "occupation": form.described and last in names.OCCUPATIONS,
            "stranger": last in names.STRANGERS,
            "relative": bool(form.owner),
            "tellers_relative": form.owner == TELLER,
            "parent": bool(form.owner) and relation(form) in ("father", "mother"),
            "spouse": bool(form.owner) and relation(form) in ("husband", "wife"),
            "no_person": first in names.NOT_PEOPLE or last in names.NOT_PEOPLE,
            "place_noun": last in names.PLACE_NOUNS,
            "saint": first.startswith(("st ", "saint")),
            "plural_surname": last.endswith("s") and self.as_surname[last[:-1]] > 0,
        }

    def likenesses(self, one: Form, other: Form) -> Iterator[str]:
        """The `LIKENESSES` of two forms, which are the same both ways round."""
        found = set(self._likenesses(one, other))
        if {self._gender(one), self._gender(other)} == {FEMALE, MALE}:
            found.difference_update(AGREEMENTS)
        if not found.isdisjoint(AGREEMENTS) and found.isdisjoint(("other_title", "miss_and_mrs", "husbands_name")):
            found.add("plain_agreement")
        if not found.isdisjoint(AGREEMENTS) and not one.described and not other.described:
            found.add("names_agree")
        if self.given(one) and self.given(other) and same_given(self.given(one), self.given(other)):
            found.add("same_given")
        return iter(found)

    def _gender(self, form: Form) -> str:
        stated = stated_gender(form)
        return GIVEN.get(self.given(form), UNKNOWN) if stated == UNKNOWN else stated

    def _likenesses(self, one: Form, other: Form) -> Iterator[str]:
        if one.words == other.words:
            yield "same_name" if (one.title, one.described) == (other.title, other.described) else "same_words"
        if one.described or other.described:
            yield from _of_descriptions(one, other)
            return
        child, elder = (one, other) if one.succeeds else (other, one)
        if child.succeeds and not elder.succeeds and child.words[0] in elder.words:
            yield "dead_namesake"
        if set(one.words).isdisjoint(other.words):
            yield from _of_spellings(one, other)
        else:
            yield from _of_titles(one, other)
        if self.surname(one) and self.surname(one) == self.surname(other):
            yield "same_surname"
        if one.words != other.words:
            shorter, longer = sorted((one, other), key=lambda form: len(form.words))
            # Colonel Grant is not Grant Orme, nor is Giles Mrs. Giles Orme.
            is_no_given = (shorter.title and self.surname(shorter)) or is_wife(shorter) != is_wife(longer)
            for kind in _of_words(shorter, longer):
                yield "other_word" if is_no_given and kind in ("given_of_full", "short_given") else kind


def is_wife(form: Form) -> bool:
    """Mrs. Giles Orme is not Giles Orme."""
    unlisted = MALE if form.title == "mrs" and form.is_full else ""
    return form.title in WEDDED and GIVEN.get(form.words[0], unlisted) == MALE


def is_generic(description: Form) -> bool:
    """Whether it tells no more than age, sex or kinship. "The poor creature" is anybody, but "the creature" is not."""
    *modifiers, noun = description.words
    return noun in names.GENERIC and (bool(modifiers) or noun not in names.BEINGS)


def is_patronymic(form: Form) -> bool:
    return len(form.words) == 2 and form.words[1].endswith(names.PATRONYMIC_ENDINGS)


def _titles_of(description: Form) -> set[str]:
    noun = description.words[-1]
    return {SAME_TITLE.get(noun, noun), TITLE_OF_OFFICE.get(noun, noun), relation(description)}


def _of_descriptions(one: Form, other: Form) -> Iterator[str]:
    described, named = (one, other) if one.described else (other, one)
    if named.title in _titles_of(described) - {"lady", "master", "friend"}:
        yield "office"
    elif named.described and relation(named) == relation(described):
        yield "same_noun"
    if set(one.words) < set(other.words) or set(other.words) < set(one.words):
        yield "within_description"
    elif not named.described and one.words != other.words and set(one.words) & set(other.words):
        yield "other_word"


def _of_titles(one: Form, other: Form) -> Iterator[str]:
    titles = {one.title, other.title}
    if one.title and len(titles) == 1:
        yield "same_title_and_word"
    elif one.title and other.title:
        yield "miss_and_mrs" if titles & UNMARRIED and titles & WEDDED else "other_title"
    if is_wife(one) != is_wife(other) and one.words[0] == other.words[0]:
        yield "husbands_name"


def _of_words(shorter: Form, longer: Form) -> Iterator[str]:
    first, last = shorter.words[0], shorter.words[-1]
    if longer.words[0] in names.NOT_PEOPLE and not longer.is_full:
        return
    same_first, same_last = first == longer.words[0], last == longer.words[-1]
    is_initial = first[0] == longer.words[0][0] and min(len(first), len(longer.words[0])) == 1
    is_short = not same_first and first not in names.NOT_PEOPLE and same_given(first, longer.words[0])
    if (first, longer.words[0]) in SHORT_FOR or (longer.words[0], first) in SHORT_FOR:
        yield "listed_short_form"
    if not shorter.is_full:
        if same_first or same_last:
            yield "surname_of_full" if same_last else "given_of_full"
        elif is_short:
            yield "short_given"
    elif same_last:
        yield "same_ends" if same_first else "short_given_same_surname" if is_short or is_initial else "other_given"
    elif same_first or is_short:
        yield "other_surname"
    if set(shorter.words) & set(longer.words[1:-1]) or (shorter.is_full and first == longer.words[-1]):
        yield "other_word"


def _of_spellings(one: Form, other: Form) -> Iterator[str]:
    for word, another in product(one.words, other.words):
        if min(len(word), len(another)) < 3:
            continue
        if word[:3] == another[:3]:
            yield "five_letters" if word[:5] == another[:5] else "three_letters"
        elif word.endswith(another) or another.endswith(word):
            yield "within_word"


_FULL_FORMS = defaultdict(list)
for _short, _full in sorted(SHORT_FOR):
    _FULL_FORMS[_short].append(_full)


def comparable(forms: list[Form]) -> set[tuple[int, int]]:
    """The pairs of forms, by number, that could be alike. The forms come commonest first."""
    bearers = defaultdict(list)
    for number, form in enumerate(forms):
        for key in _keys(form):
            bearers[form.story, key].append(number)
    return {
        (commoner, rarer)
        for numbers in bearers.values()
        for at, rarer in enumerate(numbers)
        for commoner in numbers[: min(at, MOST_BEARERS)]
    }


def _keys(form: Form) -> set[str]:
    """Two forms that are alike have a key in common."""
    if form.described:
        offices = _titles_of(form) & names.TITLES.keys()
        return {*form.words, relation(form), *(f"{title}." for title in offices)} - names.EPITHETS
    first = form.words[0]
    keys = {*form.words, *_FULL_FORMS.get(first, ()), *(f"{word[:3]}-" for word in form.words)}
    if form.title and form.title not in names.MISTER | names.MARRIED | UNMARRIED:
        keys.add(f"{form.title}.")
    if not form.is_full or first in GIVEN:
        keys.add(f"-{first[-4:]}")
    return keys
