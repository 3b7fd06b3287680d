"""How a book shows itself in a notebook. The card takes its colours from the page, so it suits a dark theme too."""

from collections.abc import Mapping, Sequence

import polars as pl

from inquit.core import views, wording
from inquit.core.flat import flatten
from inquit.export.markup import escape, wrap
from inquit.export.subject import Exportable

SHOWN = 10
ALIASES = 3
CELL = "padding:2px 14px 2px 0;text-align:{};background:none"


def book_html(book: Exportable) -> str:
    tables = book.tables
    counts = {"word": int(tables.derived(views.chapters)["words"].sum())}
    counts |= {thing: tables[f"{thing}s"].height for thing in ("chapter", "character", "quotation")}
    others = pl.col("aliases").list.head(ALIASES)
    cast = tables.derived(views.characters).select("name", others.alias("called"), "gender", "mentions", "quotations")
    return card(
        book.title, wording.byline(book.metadata), counts, cast, {"table": book.table_names, "chart": book.chart_names}
    )


def card(
    title: str, byline: str, counts: Mapping[str, int], rows: pl.DataFrame, offered: Mapping[str, Sequence[str]]
) -> str:
    """A title, counts of things, the first rows of a table, and the names that each method takes."""
    facts = [byline, *(wording.counted(count, thing) for thing, count in counts.items())]
    content = [
        wrap("div", escape(title), style="font:1.5em Georgia,serif"),
        wrap("div", escape(" · ".join(filter(None, facts))), style="opacity:.75;margin:.2em 0 .6em"),
        _table(flatten(rows.head(SHOWN))),
        wrap("div", f"and {rows.height - SHOWN:,} more", style="opacity:.75") if rows.height > SHOWN else "",
    ]
    for method, names in offered.items():
        summary = wrap("summary", f"{len(names)} names for <code>.{method}(name)</code>", style="cursor:pointer")
        content.append(wrap("details", summary + escape(", ".join(names)), style="margin-top:.4em"))
    return wrap("div", "".join(content), **{"class": "tex2jax_ignore", "style": "max-width:52em"})


def _table(frame: pl.DataFrame) -> str:
    styles = [CELL.format("right" if kind.is_numeric() else "left") for kind in frame.dtypes]

    def line(tag: str, values: Sequence[object]) -> str:
        cells = []
        for style, value in zip(styles, values, strict=True):
            cells.append(f'<{tag} style="{style}">{_shown(value)}</{tag}>')
        return wrap("tr", "".join(cells))

    lines = [line("th", frame.columns), *(line("td", row) for row in frame.iter_rows())]
    return wrap("table", "".join(lines), style="border-collapse:collapse;margin:0")


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else escape(str(value))
