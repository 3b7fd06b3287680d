"""Each speaker's emotion arcs and dynamics.

The options that these views share:

- `character`: any alias, or `(narration)`, `(speech)` or `(book)`. By default, each voice in turn.
- `part`: `speech`, `narration` or `all`, which for a first-person narrator is both.
- `to`, `about`: keep only the talk to, or about, this character.
- `window`: how many emotion words make one state.
- `lexicon`: a file of ratings, in place of the model-estimated ones.
- `negation`: False counts every word at face value, as the published method does.
"""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.book.notes import doubtful_speech
from inquit.core.options import whole_number
from inquit.core.people import name_key
from inquit.core.spans import lookup, with_chapter
from inquit.measures import arcs, emotion, voices
from inquit.measures.chapter_labels import chapter_labels
from inquit.measures.voices import Part, Talk
from inquit.readers.lexicon import LexiconSource, as_lexicon

if TYPE_CHECKING:
    import altair as alt

    from inquit.book import Book


def _dimensions(lexicon: LexiconSource, wanted: str | None) -> tuple[str, ...]:
    return emotion.dimensions(as_lexicon(lexicon), wanted)


@table("emotion", doubtful_speech)
def emotion_arc(
    book: "Book",
    character: str | None = None,
    dimension: str | None = None,
    *,
    part: Part = "all",
    to: str | None = None,
    about: str | None = None,
    window: int | None = None,
    step: int | None = None,
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> pl.DataFrame:
    """Valence, arousal and dominance through the book, for each voice that has enough text.

    The default window is a tenth of the voice's emotion words, and at least 50.
    """
    tracks = _tracks(book, chosen_talk(book, character, part, to, about), window, lexicon, negation, strict=True)
    return _located(book, arcs.arcs(tracks, _dimensions(lexicon, dimension), step))


@table("emotion_extremes", doubtful_speech)
def emotion_extremes(
    book: "Book",
    character: str | None = None,
    dimension: str | None = None,
    *,
    part: Part = "all",
    to: str | None = None,
    about: str | None = None,
    window: int | None = None,
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> pl.DataFrame:
    """The stretches in which each arc is lowest and highest."""
    tracks = _tracks(book, chosen_talk(book, character, part, to, about), window, lexicon, negation, strict=True)
    return _located(book, arcs.extremes(tracks, _dimensions(lexicon, dimension)))


@table("emotion_dynamics", doubtful_speech)
def emotion_dynamics(
    book: "Book",
    character: str | None = None,
    dimension: str | None = None,
    *,
    part: Part = "all",
    to: str | None = None,
    about: str | None = None,
    window: int = arcs.WINDOW,
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> pl.DataFrame:
    """Each voice's mean, home base, variability, displacements, and rise and recovery rates."""
    tracks = _tracks(book, chosen_talk(book, character, part, to, about), window, lexicon, negation)
    return arcs.summaries(tracks, _dimensions(lexicon, dimension))


@table("emotion_displacements", doubtful_speech)
def emotion_displacements(
    book: "Book",
    character: str | None = None,
    dimension: str | None = None,
    *,
    part: Part = "all",
    to: str | None = None,
    about: str | None = None,
    window: int = arcs.WINDOW,
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> pl.DataFrame:
    """Each time that a voice leaves its home base."""
    tracks = _tracks(book, chosen_talk(book, character, part, to, about), window, lexicon, negation, strict=True)
    return _located(book, arcs.displacements(tracks, _dimensions(lexicon, dimension)))


@table("home_bases", doubtful_speech)
def home_bases(
    book: "Book",
    character: str | None = None,
    *,
    part: Part = "all",
    to: str | None = None,
    about: str | None = None,
    window: int = arcs.WINDOW,
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> pl.DataFrame:
    """Each voice's home base in two dimensions: an ellipse of valence and arousal."""
    _dimensions(lexicon, "arousal")
    return arcs.home_bases(_tracks(book, chosen_talk(book, character, part, to, about), window, lexicon, negation))


@table("emotion_words", doubtful_speech)
def emotion_words(
    book: "Book",
    character: str | None = None,
    dimension: str = "valence",
    *,
    since: float = 0.0,
    until: float = 1.0,
    top: int = 100,
    part: Part = "all",
    to: str | None = None,
    about: str | None = None,
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> pl.DataFrame:
    """The words behind a stretch of one voice's arc (by default the book's), with their counts and spans."""
    talk = chosen_talk(book, character, part, to, about)
    words = voices.within(book.tables, rated_words(book, lexicon, negation), talk)
    (name,) = _dimensions(lexicon, dimension)
    return emotion.words_behind(words, name, since, until).head(whole_number("top", top, 1))


@table("emotion_pairs", doubtful_speech)
def emotion_pairs(
    book: "Book",
    character: str | None = None,
    *,
    part: Part = "all",
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> pl.DataFrame:
    """The mean emotion of each character's talk to, and about, each other character."""
    words = voices.within(book.tables, rated_words(book, lexicon, negation), chosen_talk(book, character, part))
    return emotion.pairs(book.tables, words)


@chart("emotion", doubtful_speech)
def emotion_chart(
    book: "Book",
    character: str | None = None,
    dimension: str = "valence",
    *,
    part: Part = "all",
    to: str | None = None,
    about: str | None = None,
    window: int | None = None,
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> "alt.TopLevelMixin":
    """The main speakers' arcs, with one voice highlighted and its home base shaded."""
    from inquit.charts import emotion as charts

    tracks = _tracks(book, chosen_talk(book, None, part, to, about), window, lexicon, negation)
    chosen = _chosen(book, chosen_talk(book, character, part, to, about), window, lexicon, negation)
    (name,) = _dimensions(lexicon, dimension)
    return charts.arcs(chosen, tracks, name, book.tables["chapters"], book.tables.derived(chapter_labels))


@chart("emotion_words", doubtful_speech)
def emotion_words_chart(
    book: "Book",
    character: str | None = None,
    dimension: str = "valence",
    *,
    since: float | None = None,
    until: float | None = None,
    top: int = 20,
    part: Part = "all",
    to: str | None = None,
    about: str | None = None,
    window: int | None = None,
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> "alt.TopLevelMixin":
    """The words behind a stretch of an arc: by default, its lowest."""
    from inquit.charts import emotion as charts

    chosen = _chosen(book, chosen_talk(book, character, part, to, about), window, lexicon, negation)
    (name,) = _dimensions(lexicon, dimension)
    if since is None and until is None:
        return charts.trough_words(chosen, name, whole_number("top", top, 1))
    return charts.stretch_words(
        chosen, name, since or 0.0, 1.0 if until is None else until, whole_number("top", top, 1)
    )


@chart("home_bases", doubtful_speech)
def home_bases_chart(
    book: "Book",
    character: str | None = None,
    *,
    part: Part = "all",
    window: int = arcs.WINDOW,
    lexicon: LexiconSource = None,
    negation: bool = True,
) -> "alt.TopLevelMixin":
    """The main speakers in the plane of valence and arousal, with one voice's home base."""
    from inquit.charts import emotion as charts

    chosen = _chosen(book, chosen_talk(book, character, part), window, lexicon, negation)
    return charts.home_bases(book.home_bases(part=part, window=window, lexicon=lexicon, negation=negation), chosen)


def voice_named(book: "Book", name: str) -> str:
    """A character's name, or one of the wholes, which may be typed without its brackets."""
    whole = f"({name_key(name).strip('()')})"
    return whole if whole in voices.WHOLES and name not in book.tables["characters"]["name"] else book.person(name)


def chosen_talk(
    book: "Book", character: str | None, part: Part = "all", to: str | None = None, about: str | None = None
) -> Talk:
    to, about = (None if name is None else book.person(name) for name in (to, about))
    return Talk(None if character is None else voice_named(book, character), part, to, about)


def rated_words(book: "Book", lexicon: LexiconSource, negation: bool) -> pl.DataFrame:
    return book.tables.derived(emotion.emotion_words, as_lexicon(lexicon), negation)


def _tracks(
    book: "Book", talk: Talk, window: int | None, lexicon: LexiconSource, negation: bool, strict: bool = False
) -> list[arcs.Track]:
    """With `strict`, a voice that was asked for by name must have enough text."""
    tracks = book.tables.derived(arcs.tracks, talk, window, as_lexicon(lexicon), negation)
    if strict and talk.voice is not None and tracks[0].reason:
        raise arcs.TooLittleTextError(tracks[0].reason, "Choose a smaller window, or a voice with more text.")
    return tracks


def _chosen(book: "Book", talk: Talk, window: int | None, lexicon: LexiconSource, negation: bool) -> arcs.Track:
    """The voice that a chart is about: the one named, or the wordiest character with an arc, or the whole."""
    tracks = _tracks(book, talk, window, lexicon, negation)
    return next((track for track in tracks if not track.reason), tracks[-1])


def _located(book: "Book", frame: pl.DataFrame) -> pl.DataFrame:
    """A window may run over several chapters: from `chapter` to `last_chapter`."""
    chapters = book.tables["chapters"]
    return with_chapter(frame, chapters).with_columns(last_chapter=lookup(chapters, "chapter", frame["end"] - 1))
