"""Every use of a name or a description that may stand for a character."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from inquit.core.stories import is_collection, story_at
from inquit.english.name_forms import Form
from inquit.pipeline.cast.candidates.descriptions import by_episode, find_descriptions
from inquit.pipeline.cast.candidates.namesakes import part_namesakes
from inquit.pipeline.cast.candidates.relatives import find_relatives
from inquit.pipeline.cast.candidates.spotting import find_names
from inquit.pipeline.cast.genders import genders_of
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use


def find_uses(book: TaggedBook, listed: Collection[Form] = ()) -> list[Use]:
    """The uses in order. `listed` holds the names that the user has given."""
    names = find_names(book, listed)
    uses = _without_overlaps(names + find_descriptions(book, listed, names))
    uses = by_episode(book, _by_story(book, uses), listed)
    part_namesakes(book, uses, listed)
    relatives = find_relatives(book, uses, genders_of(book, uses), listed)
    return _without_overlaps(uses + _by_story(book, relatives))


def _by_story(book: TaggedBook, uses: list[Use]) -> list[Use]:
    """In a collection, each story has its own forms."""
    if is_collection(book.tables):
        for use, story in zip(uses, story_at(book.tables, [use.start for use in uses]), strict=True):
            use.form = replace(use.form, story=story - 1)
    return uses


def _without_overlaps(uses: list[Use]) -> list[Use]:
    """Where uses overlap, the one that reaches furthest stays, and then the longest: "the Invisible Man", not "Man"."""
    kept: list[Use] = []
    for use in sorted(uses, key=lambda use: (-use.end, use.start)):
        if not kept or use.end <= kept[-1].start:
            kept.append(use)
    return kept[::-1]


def plurals(book: TaggedBook, uses: list[Use]) -> set[Form]:
    """The forms that stand for several people: "the Ormes", "the Miss Vanes", and "the servants" if they speak."""
    formal = [use.form for use in uses if not use.form.described and (use.form.title or use.form.is_full)]
    surnames = Counter(form.words[-1] for form in formal)
    speakers = set(book.cues["subject_end"])
    tags = book.tokens["xpos"].gather(book.token_rows([use.end - 1 for use in uses]))
    found = set()
    for use, tag in zip(uses, tags, strict=True):
        last = use.form.words[-1]
        if not use.form.described or use.form.owner:
            continue
        if use.alias.islower():
            is_plural = tag == "NNS" and use.end in speakers
        else:
            is_plural = max(surnames[last.removesuffix(ending)] for ending in ("s", "es")) > surnames[last]
        if is_plural:
            found.add(use.form)
    return found
