"""How much space each character takes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.book.choosing import chosen_labels, chosen_people, chosen_ranges
from inquit.book.notes import direct_address
from inquit.core.options import Names, at_least_one, one_of
from inquit.core.schemas import COMPONENTS
from inquit.core.spans import texts
from inquit.measures import components, inequality, llm, networks
from inquit.measures.components import COMPONENT_NAMES, SCORES, UNITS
from inquit.measures.evidence import evidence as all_evidence
from inquit.measures.selection import Chapters, Within, select

if TYPE_CHECKING:
    import altair as alt

    from inquit.book import Book


def _score(name: str, choices: Sequence[str] = SCORES) -> str:
    """A component is known by its letters or by its name."""
    return one_of("component", name, choices, {meaning: code for code, meaning in COMPONENT_NAMES.items()})


@table("significance")
def significance(
    book: "Book", by: str = "chapter", unit: str = "turns", chapters: Chapters = None, within: Within = None
) -> pl.DataFrame:
    """Each character's six components, by chapter or by book. `unit` counts C in turns, sentences or words."""
    by, unit = one_of("grouping", by, ("chapter", "book")), one_of("unit", unit, UNITS)
    return components.significance(book.tables, by, unit, select(book.tables, chapters, within))


@table("evidence")
def evidence(
    book: "Book",
    character: str | None = None,
    component: str | None = None,
    chapters: Chapters = None,
    within: Within = None,
) -> pl.DataFrame:
    """The passages behind the components: one row for each count."""
    rows = select(book.tables, chapters, within).keep(book.tables.derived(all_evidence))
    if character is not None:
        rows = rows.filter(pl.col("character") == book.person(character))
    if component is not None:
        rows = rows.filter(pl.col("component") == _score(component, COMPONENTS))
    return llm.sources(book.tables, rows.with_columns(texts(book.text, rows)))


@table("prominence")
def prominence(
    book: "Book", character: str | None = None, component: str = "total", unit: str = "turns", chapters: Chapters = None
) -> pl.DataFrame:
    """Each character's score, share and rank in every chapter, those from which they are absent included."""
    part = select(book.tables, chapters)
    rows = components.prominence(book.tables, _score(component), one_of("unit", unit, UNITS), part)
    return rows if character is None else rows.filter(pl.col("character") == book.person(character))


@table("concentration", direct_address)
def concentration(book: "Book", unit: str = "turns", chapters: Chapters = None, talk: str = "all") -> pl.DataFrame:
    """How far each component, and PageRank in each network, is held by one character.

    `talk` limits the discussion network to `address` or to `third-party` talk.
    """
    scores = dict.fromkeys(SCORES, book.significance("book", unit, chapters))
    for kind in networks.RANKED:
        ranks = book.centrality(kind, chapters, talk=talk if kind == "discussion" else "all", all_pairs=False)
        scores[f"pagerank_{kind}"] = ranks.rename({"pagerank": f"pagerank_{kind}"})
    return inequality.concentration(scores)


@chart("significance")
def significance_chart(
    book: "Book",
    top: int | None = 25,
    unit: str = "turns",
    chapters: Chapters = None,
    *,
    characters: Names | None = None,
    against: Chapters = None,
) -> "alt.TopLevelMixin":
    """The six components, stacked for each character.

    `characters` are drawn in place of the `top` ones. The chapters `against` are drawn beside, on the same scale.
    """
    from inquit.charts import significance as charts

    ranges = chosen_ranges(book, chapters, against)
    counts = {heading: book.significance("book", unit, part) for heading, part in ranges.items()}
    return charts.components(counts, at_least_one("top", top), unit, chosen_people(book, characters))


@chart("character")
def character_chart(
    book: "Book", character: str | None = None, unit: str = "turns", chapters: Chapters = None
) -> "alt.TopLevelMixin":
    """One character's components through the chapters; by default, the character with the highest total."""
    from inquit.charts import significance as charts

    totals = book.significance("book", unit, chapters)
    if character is None and totals.is_empty():
        return charts.components({"": totals}, None, unit)
    name = totals["character"][0] if character is None else book.person(character)
    return charts.through_chapters(
        book.significance("chapter", unit, chapters), name, chosen_labels(book, chapters), unit
    )


@chart("prominence")
def prominence_chart(
    book: "Book",
    top: int | None = 30,
    component: str = "total",
    unit: str = "turns",
    chapters: Chapters = None,
    *,
    characters: Names | None = None,
) -> "alt.TopLevelMixin":
    """A heat map of each character's share of each chapter. `characters` are drawn in place of the `top` ones."""
    from inquit.charts import significance as charts

    kinds = book.tables["characters"].select("kind", character="name")
    rows = book.prominence(None, component, unit, chapters).join(kinds, "character", "left", maintain_order="left")
    return charts.heat_map(
        rows,
        chosen_labels(book, chapters),
        at_least_one("top", top),
        _score(component),
        chosen_people(book, characters),
    )
