"""Tags that name the person who is spoken to, and what follows from them."""

import polars as pl

from inquit.core.tables import Tables
from inquit.english.speech import SAID_TO, TELLING
from inquit.pipeline.cues import find_cues
from inquit.pipeline.speakers.profiles import GENDER_CODES
from inquit.runtime.script import PRONOUN, QUOTATION

TAG_OBJECT = 30  # characters from a tag to that person's name
# The chance that this person speaks next, if that turn's tag names nobody: 12 of 15 in PDNC's training novels.
ANSWERS = 0.8


def spoken_to(tables: Tables, names: pl.DataFrame) -> pl.DataFrame:
    """Each `turn` whose tag names the `person` who is spoken to: "she told Giles", "said Ruth to Giles"."""
    text, cues = tables.text, tables.derived(find_cues).select("turn", cue="start", after="end").sort("after")
    narrated = names.filter(~pl.col("spoken") & ~pl.col("tag")).select("person", "start", "end")
    following = cues.join_asof(narrated, left_on="after", right_on="start", strategy="forward", tolerance=TAG_OBJECT)
    following = following.drop_nulls("person")
    is_object = [
        _is_tag_object(text[cue:after], text[after:start], text[end : end + TAG_OBJECT])
        for cue, after, start, end in following.select("cue", "after", "start", "end").iter_rows()
    ]
    return following.filter(pl.Series(is_object, dtype=pl.Boolean)).select("turn", "person")


def _is_tag_object(tag: str, between: str, rest: str) -> bool:
    if rest.startswith(("'s", "’s")):
        return False
    return bool(SAID_TO.fullmatch(between)) or (between.isspace() and tag.split()[-1] in TELLING)


def with_answers(tables: Tables, believed: pl.DataFrame, addressed: pl.DataFrame, items: pl.DataFrame) -> pl.DataFrame:
    """The linker's votes, where whoever is `addressed` does not speak that turn, and probably speaks the next."""
    answers = _answers(tables, addressed, items)
    votes = believed.join(addressed, on=["turn", "person"], how="anti", maintain_order="left")
    is_answer = pl.col("turn").is_in(answers["turn"].implode())
    votes = votes.with_columns(pl.col("speaker") * pl.when(is_answer).then(1 - ANSWERS).otherwise(1))
    added = pl.concat([votes, answers.with_columns(speaker=ANSWERS)], how="diagonal_relaxed")
    return added.group_by("turn", "person", maintain_order=True).sum()


def _answers(tables: Tables, addressed: pl.DataFrame, items: pl.DataFrame) -> pl.DataFrame:
    """The `turn` in the paragraph after each `person` is addressed, unless its own tag means somebody else."""
    paragraph = pl.col("paragraph")
    parts = items.filter(kind=QUOTATION)
    turns = parts.group_by("turn", maintain_order=True).agg(opens=paragraph.min(), closes=paragraph.max())
    adjacent = turns.with_columns(answer=pl.col("turn").shift(-1))
    adjacent = adjacent.filter(pl.col("opens").shift(-1) == pl.col("closes") + 1)
    answers = addressed.join(adjacent, on="turn").select("person", turn="answer")
    answers = answers.join(addressed, on=["turn", "person"], how="anti")

    tags = items.filter("tag").select("kind", "gender", turn="tags")
    genders = tables["characters"]["gender"].replace_strict(GENDER_CODES, default=0, return_dtype=pl.Int32)
    answers = answers.with_columns(own_gender=genders.gather(answers["person"])).join(tags, on="turn", how="left")
    fits = (pl.col("kind") == PRONOUN) & (pl.col("gender") > 0)
    fits &= (pl.col("own_gender") == 0) | (pl.col("own_gender") == pl.col("gender"))
    return answers.filter(pl.col("kind").is_null() | fits).select("turn", "person")
