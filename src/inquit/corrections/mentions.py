"""The `mentions` table, corrected."""

from itertools import compress

import numpy as np
import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing, innermost
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections.cast import NOBODY, Cast
from inquit.corrections.links import CastLinks
from inquit.corrections.turns import Turns


def relinked(predictions: Tables, links: CastLinks, reassigned: dict[Span, int]) -> pl.DataFrame:
    """The predicted mentions, row for row, with everyone as the corrected cast has them.

    A further column, `fixed`, marks those that a user has `reassigned`.
    """
    mentions, cast = predictions["mentions"], links.cast
    people = links.mentioned(mentions, predictions.text)

    # A name goes with its row of `names`, unless the linker took it for somebody else and no user has said otherwise.
    name_rows = containing(cast.names, mentions["start"])
    named = np.flatnonzero(name_rows >= 0)
    name_rows = name_rows[named]
    agrees = mentions["character"].gather(named).eq_missing(links.used_owners.gather(name_rows)).to_numpy()
    follows = agrees | cast.chosen[name_rows]
    people[named[follows]] = cast.owners[name_rows[follows]]

    fixed = pl.repeat(False, mentions.height, eager=True)
    for row, person in zip(_rows_of(mentions, list(reassigned)).tolist(), reassigned.values(), strict=True):
        if row >= 0:
            people[row], fixed[row] = person, True
    return mentions.with_columns(
        cast.called(people),
        role=pl.when(~fixed).then("role"),
        confidence=pl.when(fixed).then(pl.lit(1, pl.Float32)).otherwise("confidence"),
        fixed=fixed,
    )


def _rows_of(mentions: pl.DataFrame, spans: list[Span] | np.ndarray) -> np.ndarray:
    """For each span, the first of the sorted mentions that overlaps it, or -1."""
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    rows = np.searchsorted(mentions["end"].to_numpy(), starts, "right")
    return np.where(np.append(mentions["start"].to_numpy(), np.inf)[rows] < ends, rows, -1)


def with_additions(mentions: pl.DataFrame, links: CastLinks, reassigned: dict[Span, int], text: str) -> pl.DataFrame:
    """With the mentions that people have marked, and the names that a new run was told to pass over."""
    cast = links.cast
    is_new = _rows_of(mentions, list(reassigned)) < 0
    marked = compress(reassigned.items(), is_new)
    rows = [_marked_mention(cast, text, span, person) for span, person in marked if cast.name(person)]

    was_unused = links.used_owners.is_null().to_numpy() & (cast.first_owners != NOBODY)
    names = cast.names_table().filter(was_unused | (cast.chosen & (cast.owners != NOBODY)))
    passed_over = names.filter(_rows_of(mentions, names.select("start", "end").to_numpy()) < 0)
    added = pl.concat([make("mentions", rows), make("mentions", passed_over)])
    if added.is_empty():
        return mentions
    return pl.concat([mentions, added.with_columns(confidence=pl.lit(1, pl.Float32))]).sort("start")


def _marked_mention(cast: Cast, text: str, span: Span, person: int) -> dict[str, object]:
    """Words that a user has marked are a name if they are one of the person's aliases."""
    start, end = span
    words = " ".join(text[start:end].split())
    row: dict[str, object] = {"start": start, "end": end, "character": cast.name(person)}
    if cast.now(person) in cast.bearers(words):
        return row | {"kind": "name", "alias": words}
    return row | {"kind": "noun"}


def with_tags(mentions: pl.DataFrame, tags: pl.DataFrame, quotations: pl.DataFrame) -> pl.DataFrame:
    """The "she" of "she said" is whoever a person, or a second opinion, has said is speaking."""
    said = quotations.filter(pl.col("source").is_in(["person", "llm"])).select("id", character="speaker")
    rows = tags.join(said, on="id").select("row", "character")
    free = mentions.with_row_index("row").filter(pl.col("kind").is_in(["pronoun", "noun"]), pl.col("role").is_null())
    free = free.filter(~pl.col("fixed")) if "fixed" in free.columns else free
    rows = rows.join(free, on="row", how="semi")
    return mentions.with_row_index("row").update(rows, on="row", include_nulls=True).drop("row")


def with_roles_moved(mentions: pl.DataFrame, quotations: pl.DataFrame, turns: Turns) -> pl.DataFrame:
    """Where speech has become narration "I" is the narrator, and where narration has become speech, the speaker."""
    before, after = (innermost(frame, mentions["start"]).is_not_null() for frame in (turns.predicted, quotations))
    role = pl.col("role")
    return mentions.with_columns(
        role=pl.when(~before & after & (role == "narrator"))
        .then(pl.lit("speaker"))
        .when(before & ~after & (role == "speaker"))
        .then(pl.lit("narrator"))
        .otherwise(role)
    )
