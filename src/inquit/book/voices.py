"""Each speaker's style and themes."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import polars as pl

from inquit.book.base import chart, table
from inquit.book.emotion import EmotionViews
from inquit.core.options import no_such, several, whole_number
from inquit.errors import UsageError
from inquit.measures import distinctness, emotion, style, voices
from inquit.measures.vocabulary import THEMES
from inquit.measures.voices import Part
from inquit.readers.lexicon import LexiconSource
from inquit.readers.wordlists import WordSource, as_themes, typed_terms

if TYPE_CHECKING:
    import altair as alt

Grouping = str | Mapping[str, Sequence[str]]


class VoiceViews(EmotionViews):
    """`by` is `character`, `gender`, the key of a label, or groups such as `{"Ormes": ["Giles", "Ruth"]}`."""

    @table("style")
    def style(self, by: Grouping = "character", part: Part = "speech") -> pl.DataFrame:
        """Each voice's words, turn length, richness of vocabulary, questions and exclamations."""
        return style.style(self._grouped(by, part))

    @table("distinctive_words")
    def distinctive_words(
        self,
        character: str | None = None,
        *,
        by: Grouping = "character",
        part: Part = "speech",
        top: int = 10,
        names: bool = False,
    ) -> pl.DataFrame:
        """The words that each voice uses more than the others do."""
        found = style.distinctive_words(self._grouped(by, part), whole_number("top", top, 1), names)
        if character is None:
            return found
        return found.filter(voice=self._voice(character) if by == "character" else character)

    @table("themes")
    def themes(
        self, words: WordSource | None = None, *, by: Grouping = "character", part: Part = "speech"
    ) -> pl.DataFrame:
        """How often each voice uses the words of each list, in a thousand words."""
        lists = THEMES if words is None else as_themes(words)
        return style.theme_rates(self._grouped(by, part), style.theme_words(self.tables, lists), lists)

    @table("distinctness")
    def distinctness(
        self,
        *,
        by: Grouping = "character",
        part: Part = "speech",
        least: int = distinctness.LEAST_WORDS,
        shuffles: int = 199,
        seed: int = 0,
    ) -> pl.DataFrame:
        """How far the voices differ in their common words, against turns dealt out at random."""
        return distinctness.distinctness(self._grouped(by, part), least, shuffles, seed)

    @table("gender_voices")
    def gender_voices(
        self, words: WordSource | None = None, *, lexicon: LexiconSource = None, negation: bool = True
    ) -> pl.DataFrame:
        """Female against male speakers: amount of speech, style, emotion and themes."""
        spoken = self._grouped("gender", "speech").select("index", "voice")
        feeling = emotion.means(self._emotion_words(lexicon, negation).join(spoken, on="index"), "voice")
        return style.female_and_male(self.style("gender"), feeling, self.themes(words, by="gender"))

    @table("concordance")
    def concordance(
        self,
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
            found = style.occurrences(self.tables, {"word": typed_terms([word])})
        else:
            lists = THEMES if words is None else as_themes(words)
            if theme is not None and theme not in lists:
                raise no_such("theme", theme, lists)
            found = style.theme_words(self.tables, lists if theme is None else {theme: lists[theme]})
        found = voices.within(self.tables, found, self._talk(character, part, to, about))
        return style.in_context(self.tables, found.filter(voices.between(since, until)).unique("start").sort("start"))

    @chart("distinctive_words")
    def distinctive_words_chart(
        self, character: str | None = None, *, by: Grouping = "character", top: int = 8
    ) -> "alt.TopLevelMixin":
        """The most distinctive words of the main speakers, or of one."""
        from inquit.charts import voices as charts

        return charts.distinctive_words(self.distinctive_words(character, by=by, top=top), by == "character")

    @chart("themes")
    def themes_chart(self, words: WordSource | None = None, *, by: Grouping = "character") -> "alt.TopLevelMixin":
        """What the main speakers talk about."""
        from inquit.charts import voices as charts

        return charts.themes(self.themes(words, by=by), by == "character")

    def _grouped(self, by: Grouping, part: Part) -> pl.DataFrame:
        if isinstance(by, str):
            return self.tables.derived(voices.grouped, part, by)
        groups: dict[str, str] = {}
        for group, members in by.items():
            for name in map(self.person, several(members)):
                if groups.setdefault(name, group) != group:
                    raise UsageError(f"{name} is in both {groups[name]!r} and {group!r}.", "Put each in one group.")
        return voices.grouped(self.tables, part, groups)
