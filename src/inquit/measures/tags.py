"""The verbs of speech tags. In "cried Anne", nobody weeps."""

import polars as pl

from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.english.speech import TAG_VERBS
from inquit.measures.words import body_words

REACH = 8  # words from the speech, within which a tag has its verb


def tag_verbs(tables: Tables) -> pl.Series:
    """Whether each of `body_words` is the verb of a tag.

    A quotation records only the tag that names its speaker, so the others are found by their place beside speech.
    """
    words = tables.derived(body_words)
    cues = tables["quotations"].select(start="cue_start", end="cue_end").drop_nulls().sort("start")
    in_cue = pl.Series(containing(cues, words["start"]) >= 0)
    is_verb = pl.Series(containing(tables["tokens"].filter(upos="VERB"), words["start"]) >= 0)
    return (in_cue & (is_verb | words["word"].is_in(sorted(TAG_VERBS)))) | _beside_speech(tables, words)


def _beside_speech(tables: Tables, words: pl.DataFrame) -> pl.Series:
    """The first verb of speech after a quotation and the last before one, in the same sentence."""
    depths = tables["quotations"].select("depth", quotation="id")
    words = words.select("index", "word", "sentence", "quotation")
    words = words.join(depths, on="quotation", how="left", maintain_order="left")
    depth, sentence = pl.col("depth").fill_null(-1), pl.col("sentence")
    words = words.with_columns(
        run=sentence.rle_id() + pl.col("quotation").rle_id(),
        is_saying=pl.col("word").is_in(sorted(TAG_VERBS)),
        after_speech=(depth.shift() > depth) & (sentence.shift() == sentence),
        before_speech=(depth.shift(-1) > depth) & (sentence.shift(-1) == sentence),
    )
    index = pl.col("index").cast(pl.Int64)
    runs = (
        words.with_columns(verb=pl.when("is_saying").then(index))
        .group_by("run")
        .agg(
            pl.col("after_speech", "before_speech").any(),
            start=index.min(),
            end=index.max(),
            first=pl.col("verb").min(),
            last=pl.col("verb").max(),
        )
    )
    after = runs.filter("after_speech", pl.col("first") - pl.col("start") < REACH)["first"]
    before = runs.filter("before_speech", pl.col("end") - pl.col("last") < REACH)["last"]
    return words["index"].cast(pl.Int64).is_in(pl.concat([after, before]).implode())
