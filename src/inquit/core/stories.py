"""The separate stories of a collection, and whose people are whose. A novel is one story."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from inquit.core.schemas import make
from inquit.core.spans import cut_to, starting_in
from inquit.core.tables import Tables


def is_collection(tables: Tables) -> bool:
    return tables["stories"].height > 1


def story_at(tables: Tables, offsets: ArrayLike | pl.Series) -> pl.Series:
    """For each offset, the number of its story. What comes before the second story is in the first."""
    later_starts = tables["stories"]["start"].slice(1).to_numpy()
    passed = np.searchsorted(later_starts, np.asarray(offsets, np.int64), "right")
    return pl.Series("story", passed + 1, pl.Int32)


def stories_table(titles: Mapping[int, str | None], end: int) -> pl.DataFrame:
    """The table, from each story's title by its start. A book's only story goes by the book's own title."""
    starts = sorted(titles)
    columns = {
        "story": range(1, len(starts) + 1),
        "title": [titles[start] if len(starts) > 1 else None for start in starts],
        "start": starts,
        "end": [*starts[1:], end],
    }
    return make("stories", columns)


def appearances(tables: Tables) -> pl.DataFrame:
    """Each `character`, with each `story` in which they are named or narrate."""
    told = tables["narrators"].select("start", "end", "character")
    if is_collection(tables):
        told = cut_to(told, tables["stories"])
    places = pl.concat([tables["names"].select("start", "end", "character"), told], how="vertical_relaxed")
    found = places.select("character", story_at(tables, places["start"]))
    return found.drop_nulls().unique(maintain_order=True)


def home_stories(tables: Tables) -> pl.Series:
    """For each row of `characters`, the one story that has them. It is null for somebody who recurs."""
    names = tables["characters"].select(character="name")
    if not is_collection(tables):
        return pl.repeat(tables["stories"]["story"].first() or 1, names.height, dtype=pl.Int32, eager=True).alias(
            "story"
        )
    homes = appearances(tables).unique("character", keep="none")
    return names.join(homes, on="character", how="left", maintain_order="left")["story"]


def chapters_with_stories(tables: Tables) -> pl.DataFrame:
    """The chapters, cut so that each story begins one.

    Where only some stories have numbered sections, those are taken for the chapters, and the titles are not.
    """
    chapters, stories = tables["chapters"], tables["stories"]
    if stories.height < 2:
        return chapters
    paragraph_starts = tables["paragraphs"]["start"]
    # Each is known by its first paragraph, so a title and the "I" under it open one chapter.
    rows = {paragraph_starts.search_sorted(row["start"]): row for row in chapters.iter_rows(named=True)}
    for title, start in stories.select("title", "start").iter_rows():
        row = rows.setdefault(paragraph_starts.search_sorted(start), {"kind": "chapter", "start": start})
        row["start"] = start
        if row["kind"] != "chapter" and title:
            row["kind"] = "chapter"
        row["title"] = row.get("title") or title
    cut = make("chapters", rows.values()).sort("start")
    story = story_at(tables, cut["start"])
    has_several = story.is_duplicated()
    return cut.with_columns(
        chapter=pl.int_range(1, pl.len() + 1, dtype=pl.Int32),
        division=pl.when(has_several).then(stories["title"].gather(story - 1)),
        end=pl.col("start").shift(-1).fill_null(chapters["end"][-1]),
    )


def story_tables(tables: Tables, story: int) -> Tables:
    """One story as a book of its own, with its own cast. Offsets, ids and the numbers of chapters stay the same."""
    span = tables["stories"].filter(story=story)

    def inside(name: str) -> pl.DataFrame:
        return starting_in(tables[name], span)

    def tokens() -> pl.DataFrame:
        left_out = tables["tokens"]["start"].search_sorted(span["start"].item())
        return inside("tokens").with_columns(pl.col("head") - left_out)

    def narrators() -> pl.DataFrame:
        return cut_to(tables["narrators"], span)

    def characters() -> pl.DataFrame:
        quotations = part["quotations"]
        present = [part[name]["character"] for name in ("names", "narrators", "mentions")]
        present += [quotations["speaker"], quotations["addressees"].explode()]
        names = pl.concat(present).drop_nulls()
        return tables["characters"].filter(pl.col("name").is_in(names.implode()))

    sources = {name: partial(inside, name) for name in tables}
    special = {"tokens": tokens, "narrators": narrators, "characters": characters}
    part = Tables(tables.text, sources | {name: source for name, source in special.items() if name in tables})
    return part
