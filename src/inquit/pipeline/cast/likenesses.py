"""The ways in which the words of two names are alike."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import permutations, product

from inquit.english import names
from inquit.english.given_names import GIVEN, SHORT_FOR
from inquit.english.name_forms import Form, same_given, stem
from inquit.english.names import FEMALE, MALE, SAME_TITLE, TITLE_OF_OFFICE, UNKNOWN, UNMARRIED, WEDDED
from inquit.pipeline.cast.candidates.relatives import relation
from inquit.pipeline.cast.genders import stated_gender
from inquit.pipeline.cast.wording import Naming, is_wife

# Ways in which two names suggest one person,
AGREEMENTS = (
    "same_name",  # in another part of the book, or with "old" or "young"
    "same_words",  # under another title, or with "the"
    "given_of_full",
    "surname_of_full",
    "same_ends",  # full names with the same first and last word
    "short_given_same_surname",
    "short_given",
    "barrel",  # Orme and Vane-Orme
    "office",  # the colonel and Colonel Orme
    "within_description",  # the Fox and the Red Fox
)
# ways in which one may be a pet form or another spelling of the other,
SPELLINGS = ("respelt", "pet_form", "initial")
# and the other ways in which they are alike.
LIKENESSES = (
    *AGREEMENTS,
    "plain_agreement",  # one of the above, and no title against it
    "names_agree",  # one of the above, and neither is a description
    "same_given",
    "listed_short_form",
    "dead_namesake",
    "other_word",
    "initial_of_given",  # Giles and G. Orme
    "same_surname",
    "same_title_and_word",
    "other_title",
    "miss_and_mrs",
    "husbands_name",
    "other_husband",
    "younger_wife",
    "other_given",
    "other_surname",
    "same_noun",
    "three_letters",
    "five_letters",
    "within_word",
    *SPELLINGS,
)
LEAST_LIKENESS = 0.8  # of two spellings of one name
MOST_BEARERS = 40  # of one word, the commonest, with whom its other bearers are compared


def likenesses(naming: Naming, one: Form, other: Form) -> set[str]:
    """The `LIKENESSES` of two forms, which are the same both ways round."""
    found = set(_found(naming, one, other))
    if {_gender(naming, one), _gender(naming, other)} == {FEMALE, MALE}:
        found.difference_update(AGREEMENTS)
    if not found.isdisjoint(AGREEMENTS) and found.isdisjoint(("other_title", "miss_and_mrs", "husbands_name")):
        found.add("plain_agreement")
    if not found.isdisjoint(AGREEMENTS) and not one.described and not other.described:
        found.add("names_agree")
    if naming.given(one) and naming.given(other) and same_given(naming.given(one), naming.given(other)):
        found.add("same_given")
    return found


def _gender(naming: Naming, form: Form) -> str:
    stated = stated_gender(form)
    return GIVEN.get(naming.given(form), UNKNOWN) if stated == UNKNOWN else stated


def _found(naming: Naming, one: Form, other: Form) -> Iterator[str]:
    if _solid(one) == _solid(other):
        yield "same_name" if (one.title, one.described) == (other.title, other.described) else "same_words"
    if one.described or other.described:
        yield from _of_descriptions(one, other)
        return
    if any(form.is_bare_title and titled.title in _titles_of(form) for form, titled in permutations((one, other))):
        yield "office"
    if any(form.words[-1] in long.words[-1].split("-")[1:] for form, long in permutations((one, other))):
        yield "barrel"
    child, elder = (one, other) if one.succeeds else (other, one)
    if child.succeeds and not elder.succeeds and child.words[0] in elder.words:
        yield "dead_namesake"
    if set(one.words).isdisjoint(other.words):
        yield from _of_spellings(one, other)
    else:
        yield from _of_titles(one, other)
    if naming.surname(one) and naming.surname(one) == naming.surname(other):
        yield "same_surname"
    if one.words != other.words:
        shorter, longer = sorted((one, other), key=lambda form: len(form.words))
        # Colonel Grant is not Grant Orme, nor is Giles Mrs. Giles Orme.
        is_no_given = (shorter.title and naming.surname(shorter)) or is_wife(shorter) != is_wife(longer)
        for kind in _of_words(shorter, longer):
            yield "other_word" if is_no_given and kind in ("given_of_full", "short_given") else kind


def _solid(form: Form) -> str:
    """Without spaces or hyphens, which a book may not keep to."""
    return "".join(form.words).replace("-", "")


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
    elif is_wife(one) and is_wife(other) and not same_given(one.words[0], other.words[0]):
        yield "other_husband"
    elif is_wife(one) != is_wife(other) and one.title == other.title:
        yield "younger_wife"  # Mrs. Giles Orme, who is so called to tell her from Mrs. Orme


def _of_words(shorter: Form, longer: Form) -> Iterator[str]:
    first, last = shorter.words[0], shorter.words[-1]
    if longer.words[0] in names.NOT_PEOPLE and not longer.is_full:
        return
    same_first, same_last = first == longer.words[0], last == longer.words[-1]
    is_initial = first == longer.words[0][0] or first[0] == longer.words[0]
    is_short = not same_first and first not in names.NOT_PEOPLE and same_given(first, longer.words[0])
    if (first, longer.words[0]) in SHORT_FOR or (longer.words[0], first) in SHORT_FOR:
        yield "listed_short_form"
    if not shorter.is_full:
        if same_first or same_last:
            yield "surname_of_full" if same_last else "given_of_full"
        elif is_short:
            yield "short_given"
        elif longer.is_full and longer.words[0] == first[0] and not shorter.title:
            yield "initial_of_given"
    elif len(shorter.words) < len(longer.words) and longer.words[: len(shorter.words)] == shorter.words:
        yield "given_of_full"  # Mary Ann, or a given name and a patronymic
    elif len(shorter.words) < len(longer.words) and longer.words[-len(shorter.words) :] == shorter.words:
        yield "surname_of_full"
    elif same_last:
        yield "same_ends" if same_first else "short_given_same_surname" if is_short or is_initial else "other_given"
    elif same_first or is_short:
        yield "other_surname"
    shares_middle = not set(shorter.words).isdisjoint(longer.words[1:-1])
    is_crossed = shorter.is_full and first == longer.words[-1]
    if shares_middle or is_crossed:
        yield "other_word"


def _of_spellings(one: Form, other: Form) -> Iterator[str]:
    for word, another in product(one.words, other.words):
        short, long = sorted((word, another), key=len)
        if short == long[0] and not one.is_full and one.title == other.title:
            yield "initial"
        if len(short) < 3:
            continue
        if len(short) >= 4 and _are_spelt_alike(short, long):
            yield "respelt"
        if _is_pet_form(word, another) or _is_pet_form(another, word):
            yield "pet_form"
        if word[:3] == another[:3]:
            yield "five_letters" if word[:5] == another[:5] else "three_letters"
        elif word.endswith(another) or another.endswith(word):
            yield "within_word"


def _are_spelt_alike(short: str, long: str) -> bool:
    """Counting the letters that they share is quick, and rules out nearly every pair."""
    shared = sum(letter in long for letter in short)
    could_be = 2 * shared / (len(short) + len(long)) >= LEAST_LIKENESS
    return could_be and SequenceMatcher(None, short, long).ratio() >= LEAST_LIKENESS


def _is_pet_form(pet: str, name: str) -> bool:
    """Whether a short name, less its ending, is a part of a longer one: Ossie of Oswald, or Tony of Antony."""
    root = stem(pet).removesuffix("e")
    return len(root) + 2 <= len(name) and (name.startswith(root) or (len(root) >= 3 and root in name))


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
        return {*form.words, _solid(form), relation(form), *(f"{title}." for title in offices)} - names.EPITHETS
    first = form.words[0]
    keys = {*form.words, _solid(form), form.words[-1].split("-")[-1], *_full_forms(first)}
    keys |= {f"{word[:3]}-" for word in form.words}
    if form.is_bare_title:
        keys |= {f"{title}." for title in _titles_of(form)}
    if len(first) == 1:
        keys.add(f" {first}.")
    if form.title and form.title not in ("mr", "mrs", "miss"):
        keys.add(f"{form.title}.")
    if not form.is_full or first in GIVEN:
        keys |= {f"-{first[-4:]}", f"{first[:2]}-", *(f"{first[at : at + 3]}-" for at in range(1, len(first) - 2))}
    if not form.is_full:
        keys.add(f"{form.title} {first[0]}.")
    return keys


@lru_cache(maxsize=10_000)
def _full_forms(short: str) -> list[str]:
    return [full for listed, full in SHORT_FOR if listed == short]
