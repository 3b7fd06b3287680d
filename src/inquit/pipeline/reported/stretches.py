"""From clauses that are judged to be reported, to stretches with a form and a mode."""

import polars as pl

from inquit.english.speech import HEARING
from inquit.pipeline.reported.narration import THAT, is_passive, is_spoken, row, upos, word
from inquit.pipeline.reported.network import CLASSES

REPORTED_FROM = 0.38  # the chance from which a clause is reported
SHORTEST_REPORT = 2  # words after a reporting word
SHORTEST_FRAGMENT = 5  # words of a free stretch that has no tag and stops in mid-sentence
TAGGED = 0.8  # the least chance of a clause that a tag of thinking follows
ENDINGS = (".", "?", "!")

chance = pl.col("chance")


def with_chance(clauses: pl.DataFrame) -> pl.DataFrame:
    """Each clause's `chance` of being reported. It is that of all the `CLASSES`, unless a tag shows direct thought."""
    clauses = clauses.with_columns(_evened()).with_columns(chance=pl.sum_horizontal(CLASSES).clip(upper_bound=1))
    return clauses.with_columns(chance=_tagged()).with_columns(chance=_still_thinking())


def _evened() -> pl.Expr:
    """Free speech or thought seldom stops at a comma, so its chances are alike up to a semicolon, a dash or a tag."""
    length, tags = pl.col("length"), pl.col("in_tag").rle_id()
    return ((pl.col("^free .*$") * length).sum() / length.sum()).over("passage", "limb", tags)


def _tagged() -> pl.Expr:
    """In "I will go, she thought", the tag leaves little doubt of what comes before it."""
    is_tagged = pl.col("thinking_tag").shift(-1) & (pl.col("passage").shift(-1) == pl.col("passage"))
    return pl.max_horizontal(chance, pl.when(is_tagged, ~pl.col("sentence_beside_speech")).then(TAGGED))


def _still_thinking() -> pl.Expr:
    """More of the first person and the present tense, after "I will go, she thought", goes on with that thought."""
    says_i = pl.col("sentence_first_person") > 0
    tagged_by_other = (pl.col("in_tag") & (pl.col("first_person") == 0)).any().over("passage")
    direct_chance = pl.when(says_i, tagged_by_other, ~pl.col("in_tag")).then(chance).when(~says_i).then(0.0)
    carried = pl.when(pl.col("sentence_present") > 0).then(direct_chance.forward_fill().over("paragraph"))
    return pl.max_horizontal(chance, carried)


def join_clauses(words: pl.DataFrame, clauses: pl.DataFrame) -> pl.DataFrame:
    """The stretches of reported `clauses`, which have their `chance` and that of each of the `CLASSES`.

    A stretch lies in one paragraph, and takes in no tag and no quotation. `cue` is the row of the reporting word that
    opens it, or of the verb of a tag beside it.
    """
    kept = _numbered(clauses).select("clause", "stretch", "chance", "form", "mode", "own_cue")
    inside = words.join(kept, on="clause", maintain_order="left")
    is_first = pl.col("stretch").is_first_distinct()
    inside = inside.filter(~(is_first & pl.col("opening").eq_missing(THAT)), (upos != "PUNCT") | word.is_in(ENDINGS))
    stretches = inside.group_by("stretch", maintain_order=True).agg(
        pl.col("start", "form", "mode", "paragraph").first(),
        end=pl.col("end").last(),
        cue=pl.col("own_cue").drop_nulls().first(),
        confidence=chance.mean(),
        ends_sentence=word.last().is_in(ENDINGS),
        words=(upos != "PUNCT").sum(),
    )
    is_whole = (pl.col("form") == "free") & (pl.col("ends_sentence") | pl.col("cue").is_not_null())
    least = pl.when(is_whole).then(1).when(pl.col("form") == "free").then(SHORTEST_FRAGMENT).otherwise(SHORTEST_REPORT)
    long_enough = stretches.filter(pl.col("words") >= least).drop("stretch", "words", "ends_sentence")
    return long_enough.join(_cues(words), on="cue", how="left", maintain_order="left")


def _numbered(clauses: pl.DataFrame) -> pl.DataFrame:
    """The reported clauses, each with its `stretch`, `form`, `mode` and `own_cue`.

    Reported clauses that follow one another have one mode within a sentence, and one form up to a semicolon or a dash.
    """
    is_reported = (chance >= REPORTED_FROM) & ~pl.col("in_tag")
    # A passage that follows a quotation is numbered at least two higher than the one before it.
    runs_on = (pl.col("paragraph").diff() == 0) & (pl.col("passage").diff() <= 1) & is_reported.shift()
    tag = pl.when("in_tag").then("tag_verb").max().over("passage")
    kept = clauses.with_columns(run=(~runs_on).fill_null(True).cum_sum(), tag=tag).filter(is_reported)
    is_indirect = _lead("^indirect .*$", "^free .*$").over("run", "limb") > 0
    is_speech = _lead("^.* speech$", "^.* thought$").over("run", "sentence") > 0
    kept = kept.with_columns(
        form=pl.when(is_indirect).then(pl.lit("indirect")).otherwise(pl.lit("free")),
        mode=pl.when(is_speech).then(pl.lit("speech")).otherwise(pl.lit("thought")),
        own_cue=pl.coalesce(pl.when(is_indirect).then("cue"), "tag"),
    )
    return kept.with_columns(stretch=pl.struct("run", "form", "mode").rle_id())


def _lead(ours: str, theirs: str) -> pl.Expr:
    """By how many words the classes that match one pattern are expected to outweigh those that match the other."""
    return ((pl.sum_horizontal(ours) - pl.sum_horizontal(theirs)) * pl.col("length")).sum()


def _cues(words: pl.DataFrame) -> pl.DataFrame:
    """A row for each reporting word. What `is_heard`, as in "she heard" or "she was told", is somebody else's."""
    is_heard = word.is_in(HEARING) | (is_spoken & is_passive)
    cues = words.select("kind", cue=row, cue_passive=is_passive, is_heard=is_heard, cue_spoken=is_spoken)
    return cues.drop_nulls("kind").drop("kind")
