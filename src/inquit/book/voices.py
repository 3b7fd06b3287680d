"""Each speaker's style and themes.

`by` is `character`, `gender`, the key of a label, or groups such as `{"Ormes": ["Giles", "Ruth"]}`.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.book.emotion import chosen_talk, rated_words, voice_named
from inquit.book.notes import doubtful_speech
from inquit.core.options import no_such, several, whole_number
from inquit.errors import UsageError
from inquit.measures import distinctness as distinctness_measures
from inquit.measures import emotion, voices
from inquit.measures import style as style_measures
from inquit.measures.vocabulary import THEMES
from inquit.measures.voices import Part
from inquit.readers.lexicon import LexiconSource
from inquit.readers.wordlists import WordSource, as_themes, typed_terms

if TYPE_CHECKING:
    import altair as alt

    from inquit.book import Book

Grouping = str | Mapping[str, Sequence[str]]


@table("style", doubtful_speech)
def style(book: "Book", by: Grouping = "character", part: Part = "speech") -> pl.DataFrame:
    """Each voice's words, turn length, richness of vocabulary, questions and exclamations."""
    return style_measures.style(_grouped(book, by, part))


@table("distinctive_words", doubtful_speech)
def distinctive_words(
    book: "Book",
    character: str | None = None,
    *,
    by: Grouping = "character",
    part: Part = "speech",
    top: int = 10,
    names: bool = False,
) -> pl.DataFrame:
    """The words that each voice uses more than the others do."""
    found = style_measures.distinctive_words(_grouped(book, by, part), whole_number("top", top, 1), names)
    if character is None:
        return found
    return found.filter(voice=voice_named(book, character) if by == "character" else character)


@table("themes", doubtful_speech)
def themes(
    book: "Book", words: WordSource | None = None, *, by: Grouping = "character", part: Part = "speech"
) -> pl.DataFrame:
    """How often each voice uses the words of each list, in a thousand words."""
    lists = THEMES if words is None else as_themes(words)
    return style_measures.theme_rates(_grouped(book, by, part), style_measures.theme_words(book.tables, lists), lists)


@table("distinctness", doubtful_speech)
def distinctness(
    book: "Book",
    *,
    by: Grouping = "character",
    part: Part = "speech",
    least: int = distinctness_measures.LEAST_WORDS,
    shuffles: int = 199,
    seed: int = 0,
) -> pl.DataFrame:
    """How far the voices differ in their common words, against turns dealt out at random."""
    return distinctness_measures.distinctness(_grouped(book, by, part), least, shuffles, seed)


@table("gender_voices", doubtful_speech)
def gender_voices(
    book: "Book", words: WordSource | None = None, *, lexicon: LexiconSource = None, negation: bool = True
) -> pl.DataFrame:
    """Female against male speakers: amount of speech, style, emotion and themes."""
    spoken = _grouped(book, "gender", "speech").select("index", "voice")
    feeling = emotion.means(rated_words(book, lexicon, negation).join(spoken, on="index"), "voice")
    return style_measures.female_and_male(book.style("gender"), feeling, book.themes(words, by="gender"))


@table("concordance")
def concordance(
    book: "Book",
    word: str | None = None,
    character: str | None = None,
    *,
    theme: str | None = None,
    words: WordSource | None = None,
    part: Part = "all",
    to: str | None = None,
    about: str | None = None,
    since: float = 0.0,
    until: float = 1.0,
) -> pl.DataFrame:
    """Each use of a word, or of a theme's words, in its context."""
    if theme is None and words is None:
        found = style_measures.occurrences(book.tables, {"word": typed_terms([word])})
    else:
        lists = THEMES if words is None else as_themes(words)
        if theme is not None and theme not in lists:
            raise no_such("theme", theme, lists)
        found = style_measures.theme_words(book.tables, lists if theme is None else {theme: lists[theme]})
    found = voices.within(book.tables, found, chosen_talk(book, character, part, to, about))
    return style_measures.in_context(
        book.tables, found.filter(voices.between(since, until)).unique("start").sort("start")
    )


@chart("distinctive_words", doubtful_speech)
def distinctive_words_chart(
    book: "Book", character: str | None = None, *, by: Grouping = "character", part: Part = "speech", top: int = 8
) -> "alt.TopLevelMixin":
    """The most distinctive words of the main speakers, or of one."""
    from inquit.charts import voices as charts

    return charts.distinctive_words(book.distinctive_words(character, by=by, part=part, top=top), by == "character")


@chart("themes", doubtful_speech)
def themes_chart(
    book: "Book", words: WordSource | None = None, *, by: Grouping = "character", part: Part = "speech"
) -> "alt.TopLevelMixin":
    """What the main speakers talk about."""
    from inquit.charts import voices as charts

    return charts.themes(book.themes(words, by=by, part=part), by == "character")


def _grouped(book: "Book", by: Grouping, part: Part) -> pl.DataFrame:
    if isinstance(by, str):
        return book.tables.derived(voices.grouped, part, by)
    return voices.grouped(book.tables, part, group_of_each(book, by))


def group_of_each(book: "Book", by: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Each character's group, from the members of each group."""
    groups: dict[str, str] = {}
    for group, members in by.items():
        for name in map(book.person, several(members)):
            if groups.setdefault(name, group) != group:
                raise UsageError(f"{name} is in both {groups[name]!r} and {group!r}.", "Put each in one group.")
    return groups
