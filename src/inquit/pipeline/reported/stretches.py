"""From clauses that are judged to be reported, to stretches with a form and a mode."""

import polars as pl

from inquit.english import reporting
from inquit.english.grammar import BE
from inquit.english.speech import HEARING
from inquit.pipeline.reported.narration import KINDS, THAT, row, upos, word, xpos

SHORTEST_REPORT = 2  # words after a reporting word
SHORTEST_FRAGMENT = 5  # words of a free stretch that has no tag and stops in mid-sentence
TAGGED = 0.8  # the least chance of a clause that a tag of thinking follows
ENDINGS = (".", "?", "!")

chance = pl.col("chance")


def smoothed(clauses: pl.DataFrame) -> pl.Series:
    """Each clause's `chance`, in the light of its neighbours'."""
    return clauses.with_columns(_over_limb()).with_columns(_tagged()).select(_carried_on()).to_series()


def _over_limb() -> pl.Expr:
    """A voice seldom changes at a mere comma, so the clauses that have no reporting word share their mean."""
    is_ungoverned = pl.col("cue").is_null() & ~pl.col("in_tag") & (pl.col("openings_after") == 0)
    weight = pl.col("length") * is_ungoverned
    mean = (chance * weight).sum().over("limb") / weight.sum().over("limb")
    return pl.when(is_ungoverned).then(mean).otherwise(chance).alias("chance")


def _tagged() -> pl.Expr:
    """In "I will go, she thought", the tag leaves little doubt of what comes before it."""
    is_tagged = pl.col("thinking_tag").shift(-1) & (pl.col("passage").shift(-1) == pl.col("passage"))
    return pl.max_horizontal(chance, pl.when(is_tagged, ~pl.col("sentence_beside_speech")).then(TAGGED)).alias("chance")


def _carried_on() -> pl.Expr:
    """A clause has at least the chance of a report that it plainly continues.

    That is a second "that" after one reporting word, or more of the first person after "I will go, she thought".
    """
    opening_chance = pl.when(pl.col("clauses_since") == 0).then(chance).forward_fill()
    renewed = pl.when("renews", pl.col("opened_by") == THAT, pl.col("cue").is_not_null()).then(opening_chance)

    says_i = pl.col("sentence_first_person") > 0
    tagged_by_other = (pl.col("in_tag") & (pl.col("first_person") == 0)).any().over("passage")
    direct_chance = pl.when(says_i, tagged_by_other, ~pl.col("in_tag")).then(chance).when(~says_i).then(0.0)
    still_thinking = pl.when(pl.col("sentence_present") > 0).then(direct_chance.forward_fill().over("paragraph"))
    return pl.max_horizontal(chance, renewed, still_thinking).alias("chance")


def join_clauses(words: pl.DataFrame, clauses: pl.DataFrame) -> pl.DataFrame:
    """The stretches of `clauses` that are `reported`, each with the `chance` that it is.

    A stretch lies in one paragraph, and takes in no tag and no quotation. It is indirect as far as the end of the
    sentence in which a reporting word opens it. `cue` is the row of that word, or of the verb of a tag beside it.
    """
    kept = _numbered(clauses)
    inside = words.join(
        kept.select("clause", "stretch", "chance", "form", "own_cue"), on="clause", maintain_order="left"
    )
    is_first = pl.col("stretch").is_first_distinct()
    inside = inside.filter(~(is_first & pl.col("opening").eq_missing(THAT)), (upos != "PUNCT") | word.is_in(ENDINGS))
    stretches = inside.group_by("stretch", maintain_order=True).agg(
        pl.col("start", "form", "paragraph").first(),
        end=pl.col("end").last(),
        first_row=row.first(),
        last_row=row.last(),
        cue=pl.col("own_cue").drop_nulls().first(),
        confidence=chance.mean(),
        ends_sentence=word.last().is_in(ENDINGS),
        words=(upos != "PUNCT").sum(),
    )
    is_whole = (pl.col("form") == "free") & (pl.col("ends_sentence") | pl.col("cue").is_not_null())
    least = pl.when(is_whole).then(1).when(pl.col("form") == "free").then(SHORTEST_FRAGMENT).otherwise(SHORTEST_REPORT)
    return _with_modes(stretches.filter(pl.col("words") >= least), words).drop("stretch", "words", "ends_sentence")


def _numbered(clauses: pl.DataFrame) -> pl.DataFrame:
    """The reported clauses, each with its `stretch`, its `form` and its `own_cue`."""
    is_reported = pl.col("reported") & ~pl.col("in_tag")
    # A passage that follows a quotation is numbered at least two higher than the one before it.
    runs_on = (pl.col("paragraph").diff() == 0) & (pl.col("passage").diff() <= 1) & is_reported.shift()
    tag = pl.when("in_tag").then("tag_verb").max().over("passage")
    kept = clauses.with_columns(run=(~runs_on).fill_null(True).cum_sum(), tag=tag).filter(is_reported)
    is_governed = pl.col("cue").is_not_null() & ((pl.col("clauses_since") == 0) | (pl.col("strong_marks_since") == 0))
    is_indirect = is_governed.first().over("run") & (pl.col("passage") == pl.col("passage").first().over("run"))
    return kept.with_columns(
        form=pl.when(is_indirect).then(pl.lit("indirect")).otherwise(pl.lit("free")),
        own_cue=pl.when(is_indirect).then("cue").otherwise("tag"),
        stretch=pl.col("run") * 2 + ~is_indirect,
    )


def _with_modes(stretches: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """A stretch with no cue goes on as the one before it did, if it follows at once. Otherwise it is thought.

    What `is_heard` follows "she heard" or "she was told", and so is somebody else's speech.
    """
    to_self = pl.any_horizontal(word.shift(-step).is_in(reporting.REFLEXIVES) for step in (1, 2, 3))
    is_spoken = pl.col("kind").is_in([KINDS.index(kind) for kind in reporting.SPOKEN_KINDS]) & ~to_self.fill_null(False)
    is_passive = (xpos == "VBN") & pl.any_horizontal(word.shift(step).is_in(BE) for step in (1, 2))
    is_heard = word.is_in(HEARING) | (is_spoken & is_passive)
    cues = words.select(cue=row, spoken=is_spoken | is_heard, cue_passive=is_passive, is_heard=is_heard).filter(
        pl.col("cue").is_in(stretches["cue"].implode())
    )
    stretches = stretches.join(cues, on="cue", how="left", maintain_order="left")
    follows = (pl.col("paragraph").diff() == 0) & (pl.col("first_row") - pl.col("last_row").shift() <= 2)
    spoken = pl.coalesce("spoken", pl.when(follows).then(pl.col("spoken").shift()))
    return stretches.with_columns(mode=pl.when(spoken).then(pl.lit("speech")).otherwise(pl.lit("thought"))).drop(
        "spoken"
    )
