"""Hearsay: speech that a character reports within a speech or a letter, as in "Ruth says the mill is sold"."""

import polars as pl

from inquit.core.schemas import IS_THOUGHT
from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.english import reporting
from inquit.english.pronouns import FIRST_PERSON, FIRST_PERSON_PLURAL, SECOND_PERSON
from inquit.pipeline.reported.logistic import chance
from inquit.pipeline.reported.narration import (
    BARE,
    FINITE,
    INFINITIVE,
    KINDS,
    QUESTION,
    THAT,
    as_words,
    dep,
    in_clauses,
    is_passive,
    placed_tokens,
    row,
    upos,
    word,
    xpos,
)

FILE = "reported-hearsay.json"
HEARSAY_FROM = 0.5  # the chance from which a report is kept
SHORTEST = 2  # words
VERBS = reporting.REPORTING["saying"] | reporting.REPORTING["urging"]
WHERE = ("cue", "start", "end", "character", "mention", "character_confidence")  # the rest are features

is_cue = pl.col("kind").is_in([KINDS.index("saying"), KINDS.index("urging")]) & (upos == "VERB")


def find_hearsay(tables: Tables, weights: dict[str, float]) -> pl.DataFrame:
    """Rows of `reported` for the reports that are likely to be of something said. Each is its subject's."""
    likely = reports(tables).select(*WHERE, confidence=chance(weights)).filter(pl.col("confidence") >= HEARSAY_FROM)
    return likely.with_columns(mode=pl.lit("speech"), form=pl.lit("indirect"))


def reports(tables: Tables) -> pl.DataFrame:
    """A row for each verb of saying in a quotation that has a person for its subject and words to report."""
    words = _spoken_words(tables)
    cues = _cues(words, tables["mentions"])
    extents = _extents(_after_openings(words, cues)).filter(pl.col("words") >= SHORTEST)
    found = extents.join(cues, on="cue").with_columns(
        performs=pl.col("by_speaker") & ~pl.col("past"),  # "I assure you", "I must confess"
        only_object=pl.col("bare") & ~pl.col("has_verb"),  # "he said a word"
        urged_to=pl.col("urging") & pl.col("to_do"),
        constant=True,
    )
    return found.select(*WHERE, pl.exclude(WHERE).cast(pl.Float64).fill_null(0).log1p()).sort("start")


def _spoken_words(tables: Tables) -> pl.DataFrame:
    """The words of each uttered passage that has a verb of saying."""
    uttered = tables["quotations"].filter(~IS_THOUGHT)["id"].implode()
    tokens = placed_tokens(tables).filter(pl.col("quotation").is_in(uttered))
    verbs = tokens.filter(upos == "VERB")
    saying = verbs.filter(texts(tables.text, verbs).str.to_lowercase().is_in(VERBS))
    return in_clauses(as_words(tables, tokens.join(saying, on="passage", how="semi", maintain_order="left")))


def _cues(words: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """Each verb of saying with its subject, and the signs of whether anything was really said."""
    dependents = words.group_by(cue="head").agg(
        supposed=word.is_in(reporting.VOICE["condition"]).any(),
        denied=word.is_in(reporting.VOICE["denial"]).any(),
        modal=(xpos == "MD").any(),
        complement=dep.is_in(["ccomp", "xcomp"]).any(),
        compared=word.is_in(["as", "what"]).any(),
    )
    subjects = words.filter(dep == "nsubj", pl.col("mention").is_not_null()).unique("head", keep="last")
    subjects = subjects.select(
        "character",
        mention=mentions["start"].gather(subjects["mention"]),
        character_confidence=mentions["confidence"].gather(subjects["mention"]),
        subject_of="head",
        by_speaker=word.is_in([*FIRST_PERSON, *FIRST_PERSON_PLURAL]),
        by_hearer=word.is_in(SECOND_PERSON),
    )
    cues = words.filter(is_cue, ~is_passive).select(
        cue=row,
        subject_of=pl.when(dep == "conj", ~row.is_in(subjects["subject_of"].implode())).then("head").otherwise(row),
        past=xpos.is_in(["VBD", "VBN"]),
        infinitive=xpos == "VB",
        urging=pl.col("kind") == KINDS.index("urging"),
        plain=word.is_in(reporting.PLAINEST_VERBS),
    )
    return cues.join(subjects, on="subject_of").join(dependents, on="cue", how="left").drop("subject_of")


def _after_openings(words: pl.DataFrame, cues: pl.DataFrame) -> pl.DataFrame:
    """The words from each opening, up to the next report or to where the speaker goes on in their own voice."""
    opens = pl.col("opening").is_not_null() & pl.col("cue").is_in(cues["cue"].implode())
    goes_on = (word == "that") | (word.shift(-1) == "that")
    after_strong_mark = word.shift().str.contains(reporting.STRONG_MARKS) & (upos != "PUNCT")
    turns = (word.shift() == ",") & word.is_in(reporting.TURNING_WORDS)
    stops = pl.col("passage").is_first_distinct() | ((after_strong_mark | turns) & ~goes_on)
    report = pl.when(opens).then("cue").when(stops).then(-1).forward_fill()
    return words.with_columns(cue=report).filter(pl.col("cue") >= 0)


def _extents(inside: pl.DataFrame) -> pl.DataFrame:
    opening = pl.col("opening").first()
    inside = inside.with_columns(opening=opening.over("cue"), is_first=pl.col("cue").is_first_distinct())
    is_that = pl.col("is_first") & pl.col("opening").eq_missing(THAT)
    kept = inside.filter(~is_that, (upos != "PUNCT") | word.is_in([".", "?", "!"]))
    return kept.group_by("cue").agg(
        pl.col("start").first(),
        pl.col("end").last(),
        words=(upos != "PUNCT").sum(),
        has_verb=xpos.is_in(FINITE).any(),
        asks=word.last() == "?",
        distance=row.first() - pl.col("cue").first(),
        question=opening == QUESTION,
        to_do=opening == INFINITIVE,
        bare=opening == BARE,
    )
