"""Indirect speech that stands in quotation marks, as older novels have it: "She was much obliged, but must go"."""

import polars as pl

from inquit.core.spans import containing, cut_to, parts, texts
from inquit.core.tables import Tables
from inquit.english import reporting
from inquit.english.pronouns import FIRST_PERSON, FIRST_PERSON_PLURAL, SECOND_PERSON
from inquit.pipeline.reported.logistic import chance

FILE = "reported-in-marks.json"
SHIFTED_FROM = 0.85  # the chance from which a quotation is taken for indirect speech
SHORTEST = 4  # words
DIRECT_PERSONS = rf"(?i)\b(?:{'|'.join((*FIRST_PERSON, *FIRST_PERSON_PLURAL, *SECOND_PERSON))})\b"
OPENING = 4  # characters of marks and space before the first word of a paragraph

word, xpos = pl.col("word"), pl.col("xpos")


def shifted_speech(tables: Tables, weights: dict[str, float]) -> pl.DataFrame:
    """Rows of `reported` for the quotations that are shifted in person and tense. Each is its speaker's."""
    judged = quotation_features(tables).select("id", "begins_that", confidence=chance(weights))
    likely = judged.filter(pl.col("confidence") >= SHIFTED_FROM)
    spoken = tables["quotations"].select("id", "depth", "parts", character="speaker", character_confidence="confidence")
    pieces = cut_to(parts(spoken.join(likely, on="id")), tables["paragraphs"])
    form = pl.when(pl.col("begins_that") > 0).then(pl.lit("indirect")).otherwise(pl.lit("free"))
    return pieces.with_columns(mode=pl.lit("speech"), form=form)


def quotation_features(tables: Tables) -> pl.DataFrame:
    """The `id` and the features of each speech that has no "I" or "you", and has a past or a modal verb."""
    speeches = tables["quotations"].filter(depth=0, medium="speech")
    pieces = parts(speeches.select("id", "depth", "parts"))
    pieces = pieces.with_columns(is_direct=texts(tables.text, pieces).str.contains(DIRECT_PERSONS))
    words = _words_of(tables, pieces.filter(~pl.col("is_direct").any().over("id")))
    counted = words.group_by("id").agg(
        words=pl.len(),
        begins_that=word.first() == "that",
        begins_small=word.first().str.contains(r"^\p{Ll}"),
        present=xpos.is_in(["VBZ", "VBP"]).sum(),
        past=(xpos == "VBD").sum(),
        modals=word.str.to_lowercase().is_in(reporting.PAST_MODALS).sum(),
        pluperfects=(word == "had").sum(),
        persons=word.str.to_lowercase().is_in(reporting.VOICE["third_person"]).sum(),
        shortened=word.str.contains(r"^\w?['’][a-z]+$").sum(),
    )
    possible = counted.filter(pl.col("words") >= SHORTEST, pl.col("past") + pl.col("modals") > 0)
    return possible.join(_settings(tables, speeches), on="id").select("id", pl.exclude("id").cast(pl.Float64).log1p())


def _words_of(tables: Tables, pieces: pl.DataFrame) -> pl.DataFrame:
    tokens = tables["tokens"].select("start", "end", "upos", "xpos")
    tokens = tokens.with_columns(piece=containing(pieces, tokens["start"]))
    tokens = tokens.filter(pl.col("piece") >= 0, pl.col("upos") != "PUNCT")
    return tokens.with_columns(id=pieces["id"].gather(tokens["piece"]), word=texts(tables.text, tokens))


def _settings(tables: Tables, speeches: pl.DataFrame) -> pl.DataFrame:
    """Shifted speech runs on from the narration, where direct speech has a tag or a paragraph of its own."""
    paragraphs = tables["paragraphs"]
    opening = paragraphs["start"].gather(containing(paragraphs, speeches["start"]).clip(0))
    return speeches.select(
        "id",
        constant=True,
        opens_paragraph=pl.col("start") - opening <= OPENING,
        tag_follows=(pl.col("cue_start") > pl.col("start")).fill_null(False),
    )
