"""Examples that are made by rule, from quotations whose speakers are known."""

import numpy as np
import polars as pl

from inquit.core.schemas import IS_THOUGHT, make
from inquit.core.spans import containing, cut_to, merged, parts
from inquit.core.tables import Tables
from inquit.pipeline.reported.narration import dep, narrated_words, upos, word, xpos
from inquit.pipeline.thoughts import with_thoughts
from training.reported.labels import STRETCH, Labels

SENTENCES = 1200  # of speech, and of narration, from each book
SHORTEST = 5  # tokens
THOUGHTS = 8  # from each book


def speech_and_narration(tables: Tables) -> pl.DataFrame:
    """The words of some whole sentences of each kind. Those that are `spoken` are shifted back in time.

    With the shift of person and present tense that every term gets, that makes them free indirect discourse.
    """
    words = narrated_words(tables.replace(quotations=make("quotations")))
    speech = merged(parts(tables["quotations"].filter(medium="speech").select("depth", "parts")))
    words = words.with_columns(spoken=containing(speech, words["start"]) >= 0)
    sentences = words.group_by("sentence", maintain_order=True).agg(pl.col("spoken").mean(), pl.len())
    whole = sentences.filter(pl.col("spoken").is_in([0.0, 1.0]), pl.col("len") >= SHORTEST).sample(
        fraction=1, shuffle=True, seed=0
    )
    each = min(SENTENCES, *(whole.filter(spoken=share).height for share in (0, 1)))
    chosen = whole.group_by("spoken").head(each)
    words = words.join(chosen, on="sentence", how="semi", maintain_order="left").filter(dep != "vocative")
    return _in_pluperfect(words.select("passage", "spoken", word, upos, xpos))


def _in_pluperfect(words: pl.DataFrame) -> pl.DataFrame:
    """In speech, "went" becomes "had gone" and "was" becomes "had been"."""
    is_past = pl.col("spoken") & (xpos == "VBD") & ((upos == "VERB") | word.is_in(["was", "were"]))
    words = words.with_row_index("place").with_columns(is_past=is_past)
    added = words.filter("is_past").with_columns(word=pl.lit("had"), upos=pl.lit("AUX"))
    participles = words.with_columns(
        word=pl.when("is_past").then(pl.lit("been")).otherwise(word),
        xpos=pl.when("is_past").then(pl.lit("VBN")).otherwise(xpos),
    )
    return pl.concat([added, participles]).sort("place", maintain_order=True).drop("place", "is_past")


def unquoted_thoughts(tables: Tables) -> tuple[Tables, Labels]:
    """The book as if some of its quoted thoughts had no marks, and those thoughts as labels. Every other is italic."""
    quotations = with_thoughts(tables, tables["quotations"])
    thoughts = quotations.filter(IS_THOUGHT, depth=0).drop_nulls("speaker").head(THOUGHTS)
    pieces = parts(thoughts.select("id", "depth", "parts", owner_at=pl.col("cue_start")))
    mentions = tables["mentions"]
    was_quoted = pl.Series(containing(pieces, mentions["start"]) >= 0) & mentions["role"].is_not_null()
    changed = tables.replace(
        quotations=quotations.join(thoughts, on="id", how="anti"),
        mentions=mentions.with_columns(role=pl.when(was_quoted).then(pl.lit("narrator")).otherwise("role")),
        encodings=_with_other_states(tables, pieces),
        italics=make("italics", pieces.filter(pl.col("id") % 2 == 0)),
    )
    stretches = pieces.with_columns(mode=pl.lit("thought"), form=pl.lit("free")).select(*STRETCH)
    return changed, Labels(pieces.select("start", "end"), stretches)


def _with_other_states(tables: Tables, pieces: pl.DataFrame) -> pl.DataFrame:
    """The tagger saw the marks, so its states would give these sentences away. Each takes those of some narration."""
    encodings = tables["encodings"]
    middles = (encodings["start"] + encodings["end"]) // 2
    narrated = np.flatnonzero(containing(merged(tables["quoted"].select("start", "end")), middles) < 0)
    changed = np.unique(containing(encodings, cut_to(pieces, encodings)["start"]))
    rows = np.arange(encodings.height)
    rows[changed] = np.random.default_rng(0).choice(narrated, len(changed))
    return encodings[rows].with_columns(encodings.select("start", "end"))
