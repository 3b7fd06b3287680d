"""Which quotations are thought and not spoken."""

import re

import polars as pl

from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.english.thought import ALOUD, MUSING_TAG, THOUGHT_TAG

TAG_REACH = 40  # characters after a tag's subject and verb in which "to herself" or "aloud" may come
CLAUSE_END = re.compile(r"[.;:!?\"“”‘]|\Z")
CLOSED_SENTENCE = re.compile(r"(?<!\.)\.[\"'”’]\s+\Z")


def with_thoughts(tables: Tables, quotations: pl.DataFrame) -> pl.DataFrame:
    """The quotations, with the `medium` thought and no addressee where the tag says that nothing was spoken."""
    cues = quotations.select("cue_start", "cue_end", _in_talk(tables, quotations)).iter_rows()
    verdicts = [start is not None and _is_thought(tables.text, start, end, in_talk) for start, end, in_talk in cues]
    is_thought = pl.lit(pl.Series(verdicts, dtype=pl.Boolean)) & (pl.col("medium") != "letter")
    return quotations.with_columns(
        medium=pl.when(is_thought).then(pl.lit("thought")).otherwise("medium"),
        addressees=pl.when(is_thought).then(pl.col("addressees").list.head(0)).otherwise("addressees"),
    )


def _is_thought(text: str, start: int, end: int, in_talk: bool) -> bool:
    """Whether the tag with this span marks a thought."""
    clause_end = CLAUSE_END.search(text, end, end + TAG_REACH)
    stop = clause_end.start() if clause_end else end
    is_own_sentence = CLOSED_SENTENCE.search(text, max(start - 8, 0), start) and text[end : end + 1] not in ",:"
    if is_own_sentence or ALOUD.search(text, start, stop):
        return False
    marked = THOUGHT_TAG.search(text, start, stop)
    if marked and marked.start() < end:
        return True
    return not in_talk and bool(MUSING_TAG.search(text, start, end))


def _in_talk(tables: Tables, quotations: pl.DataFrame) -> pl.Series:
    """For each quotation, whether somebody else speaks in its paragraph or in the next one on either side."""
    paragraphs = tables["paragraphs"]
    turns = quotations.select(
        "speaker", first=containing(paragraphs, quotations["start"]), last=containing(paragraphs, quotations["end"] - 1)
    )
    speaker, first, last = pl.col("speaker"), pl.col("first"), pl.col("last")
    answers = (first - last.shift(1) <= 1) & speaker.ne_missing(speaker.shift(1))
    is_answered = (first.shift(-1) - last <= 1) & speaker.ne_missing(speaker.shift(-1))
    return turns.select(in_talk=(answers | is_answered).fill_null(False)).to_series()
