"""Two people under one name, where the text says that a child was given the name of somebody in the story."""

from collections.abc import Collection
from dataclasses import replace

from inquit.english import name_patterns as patterns
from inquit.english.name_forms import Form, same_given
from inquit.english.names import UNMARRIED
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

CHILDS_TITLES = UNMARRIED | {"", "master"}
BIRTH_REACH = 1200  # characters on each side of a christening within which the child is spoken of
MOURNING = 25_000  # characters on each side of it within which the earlier bearer's death is told


def part_namesakes(book: TaggedBook, uses: list[Use], listed: Collection[Form]) -> None:
    """From a christening on, the name gets another form. The model then judges whether it has another bearer."""
    speakers = set(book.cues["subject_end"])
    for christening in (use for use in uses if _is_christening(book.text, use)):
        if christening.form.part:
            continue
        word, story = christening.form.words[0], christening.form.story
        bearing = [use for use in uses if use.form.story == story and _bears(use.form, word)]
        before = [use for use in bearing if use.start < christening.start]
        earlier = {use.form for use in before}
        later = (use for use in bearing if use.start >= christening.start and replace(use.form, story=0) not in listed)
        after = [use for use in later if _suits_a_child(use.form, word, earlier)]
        speeches_before, speeches_after = (sum(use.end in speakers for use in side) for side in (before, after))
        if min(speeches_before, speeches_after) > 0:
            # Somebody who has only just come on may be having their own birth told.
            is_established = speeches_before >= speeches_after / 4
            is_dead = is_established and _has_died(book.text, _same_person(bearing, after), christening.start)
            for use in after:
                use.form = replace(use.form, part=1, succeeds=is_dead)


def _is_christening(text: str, use: Use) -> bool:
    if use.alias.islower() or use.form.owner or use.form.title:
        return False
    if not patterns.AFTER_CHRISTENING.search(text, max(use.start - 30, 0), use.start):
        return False
    return bool(patterns.OF_BIRTH.search(text, max(use.start - BIRTH_REACH, 0), use.end + BIRTH_REACH))


def _has_died(text: str, bearing: list[Use], at: int) -> bool:
    """Whether, about the time of a christening, a bearer of the name is said to die, or a mother in childbirth."""
    if any(patterns.DIED.match(text, use.end) for use in bearing if abs(use.start - at) < MOURNING):
        return True
    deaths = patterns.DIED_IN_CHILDBIRTH.finditer(text, max(at - MOURNING, 0), at + BIRTH_REACH)
    return any(abs(use.start - death.start()) < BIRTH_REACH / 4 for death in deaths for use in bearing)


def _same_person(bearing: list[Use], childs: list[Use]) -> list[Use]:
    """Mrs. Orme's death does not free the name Orme, which is her husband's."""
    forms = {use.form for use in childs}
    return [use for use in bearing if use.form in forms or not use.form.title]


def _bears(form: Form, word: str) -> bool:
    return not form.described and (word in form.words or same_given(word, form.words[0]))


def _suits_a_child(form: Form, word: str, earlier: Collection[Form]) -> bool:
    """A grown person's title stays with its bearer, and so does a full name that is not new."""
    is_new_full_name = form.words[0] == word and form not in earlier
    return form.title in CHILDS_TITLES and (is_new_full_name or not form.is_full)
