"""How each voice talks, and about what. `words` is always a table from `voices.grouped`."""

from collections.abc import Iterable, Mapping

import polars as pl

from inquit.core.spans import containing, texts, with_chapter
from inquit.core.tables import Tables
from inquit.measures.keyness import log_odds
from inquit.measures.words import body_words, find_terms, without_possessive

RICHNESS_WINDOW = 100
LEAST_USES = 3  # of a distinctive word by its voice
CONTEXT = 60  # characters to either side in a concordance
_COUNT = pl.len().cast(pl.Int32)


def style(words: pl.DataFrame) -> pl.DataFrame:
    """The amount and the manner of each voice's talk, wordiest first."""
    sentences = words.group_by("voice", "turn", "sentence").agg(
        words=_COUNT,
        question=pl.col("gap").str.contains("?", literal=True).any(),
        exclamation=pl.col("gap").str.contains("!", literal=True).any(),
    )
    by_sentence = sentences.group_by("voice").agg(
        sentence_length=pl.col("words").mean(),
        questions=pl.col("question").mean(),
        exclamations=pl.col("exclamation").mean(),
    )
    turns = sentences.group_by("voice", "turn").agg(pl.col("words").sum())
    by_turn = turns.group_by("voice").agg(
        turns=_COUNT, turn_length=pl.col("words").mean(), median_turn=pl.col("words").median()
    )
    by_word = words.group_by("voice").agg(
        speakers=pl.col("character").drop_nulls().n_unique().cast(pl.Int32),
        words=_COUNT,
        share=pl.len() / words.height,
        word_length=pl.col("word").str.len_chars().mean(),
    )
    joined = by_word.join(by_turn, on="voice").join(by_sentence, on="voice").join(richness(words), on="voice")
    return joined.sort("words", "voice", descending=[True, False]).select(
        *("voice", "speakers", "words", "share", "turns", "turn_length", "median_turn", "sentence_length"),
        *("word_length", "richness", "questions", "exclamations"),
    )


def richness(words: pl.DataFrame, window: int = RICHNESS_WINDOW) -> pl.DataFrame:
    """The moving-average type-token ratio: the mean share of different words in each run of `window` words.

    A word adds a type to every window that holds it but not its previous use, so no window need be looked at.
    The ratio is null for a voice with fewer words than one window.
    """
    at, windows = pl.col("at"), pl.len().cast(pl.Int64) - window + 1
    uses = words.select("voice", "word", at=pl.int_range(pl.len()).over("voice"))
    uses = uses.with_columns(previous=at.shift().over("voice", "word").fill_null(-1))
    first = pl.max_horizontal(pl.col("previous") + 1, at - window + 1)
    last = pl.min_horizontal(at, windows - 1)
    types = (last - first + 1).clip(0).sum()
    return uses.group_by("voice").agg(richness=pl.when(windows > 0).then(types / windows / window))


def distinctive_words(words: pl.DataFrame, top: int, names: bool) -> pl.DataFrame:
    """The `top` words that each voice uses more than the others do, wordiest voice first."""
    counted = words if names else words.filter(~pl.col("name"))
    counts = counted.group_by("voice", "word").agg(count=_COUNT).with_columns(size=pl.col("count").sum().over("voice"))
    marked = log_odds(counts, "voice").filter(pl.col("z") > 0, pl.col("count") >= LEAST_USES)
    best = marked.group_by("voice", maintain_order=True).head(top)
    return best.sort("size", "voice", descending=[True, False], maintain_order=True).drop("size")


def _spelled_out(terms: Iterable[str], forms: pl.Series) -> pl.Series:
    """The terms, and the forms that match them. In a single word, `*` stands for any letters."""
    listed = pl.Series(list(terms), dtype=pl.String)
    patterns = listed.filter(listed.str.contains("*", literal=True)).str.escape_regex()
    if patterns.is_empty():
        return listed
    pattern = patterns.str.replace_all(r"\*", ".*", literal=True).str.join("|").item()
    return listed.extend(forms.filter(forms.str.contains(f"^(?:{pattern})$")))


def occurrences(tables: Tables, themes: Mapping[str, Iterable[str]]) -> pl.DataFrame:
    """The rows of `body_words` at which a term of each `theme` starts."""
    words = tables.derived(body_words)
    forms = words["word"].unique()
    lists = {theme: _spelled_out(terms, forms) for theme, terms in themes.items()}
    terms = pl.concat(lists.values())
    if not terms.str.contains(" ").any():  # only a phrase needs the words around it
        words = words.filter(
            without_possessive(pl.col("word")).is_in(terms.implode()) | pl.col("word").is_in(terms.implode())
        )
    return pl.concat(find_terms(words, listed).with_columns(theme=pl.lit(theme)) for theme, listed in lists.items())


def theme_words(tables: Tables, themes: Mapping[str, Iterable[str]]) -> pl.DataFrame:
    """Each use of a word of each `theme`. A character's name is never one."""
    found, named = occurrences(tables, themes), tables["mentions"].filter(kind="name").drop_nulls("character")
    return found.filter(containing(named, found["start"]) < 0)


def theme_rates(words: pl.DataFrame, uses: pl.DataFrame, themes: Iterable[str]) -> pl.DataFrame:
    """How often each voice uses each theme's words, with the `rate` in a thousand words and the `commonest` of them."""
    by_term = uses.join(words.select("index", "voice"), on="index").group_by("voice", "theme", "term").len()
    counts = by_term.sort("len", "term", descending=[True, False]).group_by("voice", "theme")
    sizes = words.group_by("voice").agg(words=_COUNT).sort("words", "voice", descending=[True, False])
    grid = sizes.join(pl.DataFrame({"theme": list(themes)}), how="cross", maintain_order="left_right")
    totals = counts.agg(count=pl.col("len").sum().cast(pl.Int32), commonest=pl.col("term").head(5))
    count = pl.col("count").fill_null(0)
    return grid.join(totals, on=["voice", "theme"], how="left", maintain_order="left").select(
        "voice",
        "theme",
        count,
        "words",
        (1000 * count / pl.col("words")).alias("rate"),
        pl.col("commonest").fill_null([]),
    )


def female_and_male(manner: pl.DataFrame, feeling: pl.DataFrame, themes: pl.DataFrame) -> pl.DataFrame:
    """A row for each measure in three tables by gender, with the `female` and `male` values side by side."""
    kinds = {
        "style": manner.unpivot(index="voice", variable_name="measure"),
        "emotion": feeling.unpivot(index="voice", variable_name="measure"),
        "theme": themes.select("voice", measure="theme", value="rate"),
    }
    value = pl.col("value").cast(pl.Float64)
    rows = pl.concat(frame.with_columns(value, kind=pl.lit(kind)) for kind, frame in kinds.items())
    sides = [value.filter(pl.col("voice") == gender).first().alias(gender) for gender in ("female", "male")]
    compared = rows.group_by("kind", "measure", maintain_order=True).agg(sides)
    return compared.with_columns(difference=pl.col("female") - pl.col("male"))


def in_context(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """Rows of `body_words` as the lines of a concordance."""
    start, end = pl.col("start"), pl.col("end")
    sides = {
        "before": found.select(start=(start - CONTEXT).clip(0), end=start),
        "text": found,
        "after": found.select(start=end, end=end + CONTEXT),
    }
    lines = {side: texts(tables.text, spans).str.replace_all(r"\s+", " ") for side, spans in sides.items()}
    located = with_chapter(found, tables["chapters"]).select("chapter", "character", "position", "start", "end")
    return located.with_columns(**lines)
