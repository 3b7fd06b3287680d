"""The words of a book's body, each with the voice that utters it."""

import numpy as np
import polars as pl

from inquit.core.schemas import IS_THOUGHT
from inquit.core.spans import containing, innermost, lookup
from inquit.core.tables import Tables
from inquit.core.views import WORD
from inquit.measures.doubt import HAS_DOUBTFUL_OWNER, IS_DOUBTFUL
from inquit.measures.vocabulary import FUNCTION_WORDS
from inquit.readers.wordlists import term_form

BARE_GAP = r"^[\s_*]*$"  # nothing between two words but space and marks of emphasis


def without_possessive(word: pl.Expr) -> pl.Expr:
    return word.str.strip_suffix("'s")


def body_words(tables: Tables) -> pl.DataFrame:
    """A row for each word of the body, in order.

    `index` counts the words and `position` runs from 0 to 1 over them. `gap` is the text up to the next word.
    `quotation` is the innermost one, and null in narration; `character` is its speaker, or the narrator. It is
    null where the speaker is `doubtful`. `turn` numbers the quotations, and the paragraphs of narration below zero.
    `name` marks the words of proper names. `thought` marks those of a thought, quoted or not. Where the narration
    reports somebody's speech or thought, the words are `reported`, and the `owner` is that person unless in doubt.
    """
    words = _split(tables.text)
    words = words.with_columns(paragraph=containing(tables["paragraphs"], words["start"]))
    words = words.filter(pl.col("paragraph") >= 0).with_row_index("index")
    starts, quotations = words["start"], tables["quotations"]
    speakers = quotations.select(
        pl.when(~IS_DOUBTFUL).then("speaker"), quotation="id", doubtful=IS_DOUBTFUL, thought=IS_THOUGHT
    )
    reported = tables["reported"].with_columns(pl.when(~HAS_DOUBTFUL_OWNER).then("character"))
    words = words.with_columns(
        innermost(quotations, starts),
        narrator=lookup(tables["narrators"], "character", starts),
        sentence=containing(tables["sentences"], starts),
        mode=lookup(reported, "mode", starts),
        owner=lookup(reported, "character", starts),
        word=term_form(pl.col("text")),
        before=pl.col("gap").shift(),
    ).join(speakers, on="quotation", how="left", maintain_order="left")
    return words.select(
        *("index", "start", "end", "word", "gap", "sentence", "quotation"),
        position=(pl.col("index") + 0.5) / pl.len(),
        turn=pl.coalesce("quotation", -1 - pl.col("paragraph")),
        character=pl.when(pl.col("quotation").is_null()).then("narrator").otherwise("speaker"),
        name=_in_names(tables, words),
        doubtful=pl.col("doubtful").fill_null(False),
        thought=pl.coalesce(pl.col("mode") == "thought", "thought", False),
        reported=pl.col("mode").is_not_null(),
        owner="owner",
    )


def _split(text: str) -> pl.DataFrame:
    """Cut the text into pieces of one word and the gap after it, whose lengths give the offsets."""
    pieces = pl.Series("piece", [text]).str.extract_all(WORD + r"[^\p{L}\p{N}]*").explode().drop_nulls()
    size, word = pl.col("piece").str.len_chars().cast(pl.Int32), pl.col("text")
    return (
        pieces.to_frame()
        .with_columns(
            text=pl.col("piece").str.replace(r"[^\p{L}\p{N}]+$", ""),
            start=(len(text) - size.cum_sum(reverse=True)).cast(pl.Int32),
        )
        .select(
            "start",
            "text",
            end=pl.col("start") + word.str.len_chars().cast(pl.Int32),
            gap=pl.col("piece").str.strip_prefix(word),
        )
    )


def _in_names(tables: Tables, words: pl.DataFrame) -> pl.Expr:
    """Words of a name's mention, and capitalised words that belong to an alias or to some other proper name.

    Without the tagger's tokens, a proper name is a word that is mostly capitalised in the middle of a sentence.
    """
    mentioned = containing(tables["mentions"].filter(kind="name"), words["start"]) >= 0
    aliases = tables["characters"].select(pl.concat_list("name", pl.col("aliases").fill_null([])).explode())
    parts = aliases.select(pl.col("name").str.extract_all(WORD).explode()).filter(_capitalised(pl.col("name")))
    in_alias = parts.select(without_possessive(term_form(pl.col("name")))).to_series()
    form, capital = without_possessive(pl.col("word")), _capitalised(pl.col("text"))
    if tables["tokens"].is_empty():
        mid_sentence = pl.col("before").str.contains(r"^[,;]?\s$")
        proper = capital.filter(mid_sentence).mean().over(form).fill_null(0) > 0.5
    else:
        proper = pl.lit(pl.Series(containing(tables["tokens"].filter(upos="PROPN"), words["start"]) >= 0))
    grammatical = form.str.replace("'.*", "").is_in(sorted(FUNCTION_WORDS))
    return pl.lit(pl.Series(mentioned)) | (capital & (form.is_in(in_alias.implode()) | proper) & ~grammatical)


def _capitalised(text: pl.Expr) -> pl.Expr:
    return text.str.contains(r"^\p{Lu}")


def find_terms(words: pl.DataFrame, terms: pl.Series) -> pl.DataFrame:
    """The places where `terms` occur in `body_words`: the first word's row, with `term` and the term's `end`.

    A term is a word or a phrase. Of two that overlap, the earlier wins, and then the longer. A word that is not
    a term is tried without its possessive ending.
    """
    sizes = terms.str.count_matches(" ", literal=True) + 1
    word, single = pl.col("word"), terms.filter(sizes == 1).implode()
    plain = without_possessive(word)
    listed_form = pl.when(word.is_in(single)).then(word).when(plain.is_in(single)).then(plain)
    term = words.select(listed_form).to_series()
    found = words.with_columns(term=term, size=pl.lit(1))
    openers = terms.filter(sizes > 1).str.replace(" .*", "")
    if openers.is_empty():
        return found.drop_nulls("term").drop("size")
    for size in sorted(set(sizes) - {1}):
        found = _with_phrases(found, terms.filter(sizes == size), size)
    last_word = pl.col("index") + pl.col("size") - 1
    found = found.with_columns(pl.col("end").gather(last_word)).drop_nulls("term")
    return found.filter(_clear_of_phrases(found)).drop("size")


def _with_phrases(words: pl.DataFrame, phrases: pl.Series, size: int) -> pl.DataFrame:
    phrase = pl.concat_str([pl.col("word").shift(-step) for step in range(size)], separator=" ")
    turn_goes_on = pl.col("turn") == pl.col("turn").shift(-1)
    joined = pl.col("gap").str.contains(BARE_GAP) & turn_goes_on
    is_unbroken = pl.all_horizontal(joined.shift(-step) for step in range(size - 1))
    hit = phrase.is_in(phrases.implode()) & is_unbroken
    return words.with_columns(
        term=pl.when(hit).then(phrase).otherwise("term"),
        size=pl.when(hit).then(size).otherwise("size"),
        name=pl.col("name")
        | (hit & pl.any_horizontal(pl.col("name").shift(-step) for step in range(size))).fill_null(False),
    )


def _clear_of_phrases(found: pl.DataFrame) -> pl.Series:
    """Whether each match starts outside every earlier phrase that is kept."""
    first, size = found["index"].to_numpy(), found["size"].to_numpy()
    kept = np.ones(len(first), bool)
    for row in np.flatnonzero(size > 1):
        if kept[row]:
            kept[row + 1 : np.searchsorted(first, first[row] + size[row])] = False
    return pl.Series(kept)
