"""Gathering, for each turn, the people who might speak or hear it and the evidence for each."""

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.english.speech import ONE_OF_SEVERAL
from inquit.pipeline.cues import find_cues
from inquit.pipeline.speakers import letters
from inquit.pipeline.speakers.choices import Choices
from inquit.pipeline.speakers.conversation import CHOICES, TurnEvidence
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.spoken_to import spoken_to, with_answers
from inquit.runtime.linker import Links
from inquit.runtime.script import AFTER_A_PART, BEFORE_A_PART, NAME, NOBODY, QUOTATION

_EVIDENCE = ("speaker", "addressee", "hears", "tagged", "called")
LATELY = 8000  # characters
MIDDLE = AFTER_A_PART | BEFORE_A_PART  # a `part` that neither opens nor closes its turn
SPOKEN_TO = 4.0  # "she told Giles" counts as calling him by name this many times
ONE_OF_A_CROWD = 4.0  # "said one" counts as this many tags that name nobody
GIVES_OWN_NAME = 4.0  # the answer to "What is your name?" counts as this many tags
SIGNATURE = 4.0  # a signature counts as this many tags, and a salutation as many calls: the linker has seen few letters


def gather(tables: Tables, level: Level, links: Links) -> tuple[pl.DataFrame, TurnEvidence]:
    """A frame with each `turn`, in order, and the probability that it is `speech`; and the same turns for decoding."""
    items = level.items.with_row_index("item").with_columns(pl.col("item").cast(pl.Int32), speech=links.speech)
    parts = items.filter(pl.col("kind") == QUOTATION)
    turns = parts.group_by("turn", maintain_order=True).agg(
        pl.col("item").first(),
        pl.col("speech").mean(),
        opens=pl.col("paragraph").min(),
        closes=pl.col("paragraph").max(),
    )
    names = items.filter(pl.col("kind") == NAME, pl.col("person") >= 0)
    addressed = spoken_to(tables, names).filter(pl.col("turn").is_in(turns["turn"].implode()))
    believed = _heard_by_those_present(_pooled(links.votes, parts), parts, names)
    believed = with_answers(tables, believed, addressed, items)
    evidence = [
        believed,
        names.filter("tag").select("person", turn="tags", tagged=1.0),
        names.filter("own_name", "spoken").select("person", "turn", tagged=GIVES_OWN_NAME),
        _one_of_several(tables, turns).with_columns(person=NOBODY, tagged=ONE_OF_A_CROWD),
        letters.signers(tables, parts, names).with_columns(tagged=SIGNATURE),
        letters.saluted(tables, parts).with_columns(called=SIGNATURE),
        names.filter("vocative").select("turn", "person", called=1.0).unique(),
        addressed.with_columns(addressee=1.0, called=SPOKEN_TO),
    ]
    table = pl.concat(evidence, how="diagonal_relaxed").group_by("turn", "person").sum()
    return turns.drop("opens", "closes"), _as_arrays(turns, table, links.moves[turns["item"]])


def _one_of_several(tables: Tables, turns: pl.DataFrame) -> pl.DataFrame:
    """Each `turn` whose tag is "said one" or "cried another". Whoever that is, the book does not say."""
    cues = tables.derived(find_cues).join(turns.select("turn"), on="turn")
    subjects = texts(tables.text, cues.select(start="subject_start", end="subject_end"))
    return cues.filter(subjects.str.to_lowercase().is_in(ONE_OF_SEVERAL)).select("turn")


def _pooled(votes: pl.DataFrame, parts: pl.DataFrame) -> pl.DataFrame:
    """A turn's votes from those of its parts. The middle of a long speech is far from every clue, and counts little."""
    sure = votes.filter(pl.col("person") != NOBODY).group_by("item").agg(sure=pl.col("who").max())
    weight = (pl.col("sure").fill_null(0) ** 2 + 0.01) * pl.when(pl.col("part") == MIDDLE).then(0.02).otherwise(1)
    shares = parts.join(sure, on="item", how="left").select("item", "turn", share=weight / weight.sum().over("turn"))
    weighted = votes.join(shares, on="item", maintain_order="left").group_by("turn", "person", maintain_order=True)
    return weighted.agg((pl.col("who", "addressee", "hears") * pl.col("share")).sum()).rename({"who": "speaker"})


def _heard_by_those_present(believed: pl.DataFrame, parts: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """Only somebody lately named can be a further addressee: the linker also looks ahead, into the next scene."""
    ends = believed.join(parts.group_by("turn").agg(pl.col("end").max()), on="turn", maintain_order="left")
    named = names.select(pl.col("person").cast(pl.Int32), named="start")
    found = ends.sort("end", maintain_order=True).join_asof(
        named, left_on="end", right_on="named", by="person", tolerance=LATELY, check_sortedness=False
    )
    return found.with_columns(pl.col("hears") * pl.col("named").is_not_null()).drop("end", "named")


def _as_arrays(turns: pl.DataFrame, table: pl.DataFrame, moves: np.ndarray) -> TurnEvidence:
    standing = (
        2 * pl.col("speaker") + pl.col("addressee") + pl.col("hears") / 4 + pl.col("tagged") + pl.col("called") / 4
    )
    candidates = table.join(turns.with_row_index("row").select("turn", "row"), on="turn")
    choices = Choices.best(candidates.with_columns(standing=standing), len(turns), CHOICES)
    evidence = {name: choices.total(candidates, name) for name in _EVIDENCE}
    gaps = (turns["opens"] - turns["closes"].shift(fill_value=-2)).cast(pl.Int64).to_numpy()
    return TurnEvidence(choices.people, moves.astype(np.float64), gaps, **evidence)
