"""The `.book.html` file: the cast, the commonest entities, and the text marked up."""

from collections.abc import Iterator

import polars as pl

from inquit.export.markup import Element, escape, marked_up, wrap

CATEGORIES = ("FAC", "GPE", "LOC", "PER", "ORG", "VEH")
SHOWN = 10
STYLE = """body { font: 17px/1.7 Georgia, serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
.quote { color: #44518f } .entity { border-bottom: 1px solid #ccc } sub { font: 10px sans-serif; color: #9a4b00 }"""


def page(
    title: str, text: str, tokens: pl.DataFrame, entities: pl.DataFrame, quotes: pl.DataFrame, ids: dict[str, int]
) -> str:
    labels = {number: escape(f"{number}-{name}") for name, number in ids.items()}
    paragraphs = tokens.group_by("paragraph", maintain_order=True).agg(pl.col("start").min(), pl.col("end").max())
    marks = [Element(0, tokens["start"][0], "<div hidden>", "</div>")]
    marks += [Element(start, end, "<p>", "</p>") for _, start, end in paragraphs.iter_rows()]
    for start, end, number in _spans(quotes, tokens):
        marks.append(Element(start, end, '<span class="quote">', f"</span><sub>[{labels.get(number)}]</sub>"))
    for start, end, number in _spans(entities, tokens):
        marks.append(Element(start, end, '<span class="entity">', f"</span><sub>{labels.get(number, number)}</sub>"))
    body = [
        "<h2>Named characters</h2>",
        *_listed(entities.filter(pl.col("id").is_in(list(labels))), labels),
        "<h2>Major entities (proper, common)</h2>",
        *_major(entities),
        "<h2>Text</h2>",
        marked_up(text[: tokens["end"][-1]], marks),
    ]
    head = f'<meta charset="UTF-8"><title>{escape(title)}</title><style>{STYLE}</style>'
    return "<!DOCTYPE html>\n" + wrap("html", wrap("head", head) + wrap("body", "\n".join(body)), lang="en")


def _spans(ranges: pl.DataFrame, tokens: pl.DataFrame) -> Iterator[tuple[int, int, int]]:
    return ranges.select(tokens["start"][ranges["first"]], tokens["end"][ranges["last"]], "id").iter_rows()


def _major(entities: pl.DataFrame) -> Iterator[str]:
    for category in CATEGORIES:
        yield f"<h3>{category}</h3>"
        for prop in ("PROP", "NOM"):
            found = entities.filter(cat=category, prop=prop).with_columns(id=pl.col("text").str.to_lowercase())
            yield from _listed(found, {})[:SHOWN]


def _listed(entities: pl.DataFrame, labels: dict[int, str]) -> list[str]:
    """A line for each id, commonest first, with what it is called."""
    forms = entities.group_by("id", "prop", "text").len().sort("len", "text", descending=[True, False])
    called = pl.format("{} ({})", "text", "len").filter(pl.col("prop") != "PRON").head(SHOWN).str.join(" / ")
    counted = forms.group_by("id").agg(pl.col("len").sum(), called=called).sort("len", "id", descending=[True, False])
    return [
        f"{count} {f'<b>{labels[number]}</b> ' if number in labels else ''}{escape(names)}<br>"
        for number, count, names in counted.iter_rows()
    ]
