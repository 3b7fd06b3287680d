"""All that the browser asks of a book, by name. The workbench answers as it is asked; a report holds the answers."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import polars as pl

from inquit.core import views
from inquit.core.people import UNSURE_NARRATOR
from inquit.core.spans import cut_to, with_chapter
from inquit.core.tables import Tables
from inquit.core.tellings import shares_told, tellings
from inquit.english.kin import TERMS
from inquit.errors import UsageError
from inquit.measures import doubt, kin, networks
from inquit.measures.characterisation import traits
from inquit.measures.evidence import evidence
from inquit.report import methods, pages, stories
from inquit.report.encoding import offered
from inquit.report.panels import Request
from inquit.report.protocols import BookLike
from inquit.store.folder import digest

# Of a mention. One that follows a role is as sure as its quotation's speaker.
IS_UNSURE = (
    pl.col("character").is_not_null() & pl.col("role").is_null() & (pl.col("confidence") < doubt.LIKELY)
).alias("unsure")


def _links(kind: str, book: BookLike) -> pl.DataFrame:
    return networks.links(book.tables, kind)


def _narrators(book: BookLike) -> pl.DataFrame:
    """Each telling in each chapter, from its first paragraph there, with the extent of the whole."""
    tables = book.tables
    told = tables.derived(tellings).with_columns(
        whole_start="start", whole_end="end", unsure=pl.col("confidence") < UNSURE_NARRATOR
    )
    pieces = with_chapter(cut_to(told, tables["paragraphs"]), tables["chapters"])
    return pieces.group_by("chapter", "whole_start", maintain_order=True).agg(
        pl.exclude("chapter", "whole_start", "end").first(), pl.col("end").last()
    )


def _reported(book: BookLike) -> pl.DataFrame:
    chances = pl.col("confidence", "character_confidence").round(2)
    doubtful = doubt.HAS_DOUBTFUL_OWNER.alias("doubtful")
    return _placed(book.tables, "reported", "character", "mode", "form", "source", chances, doubtful)


SPANS: dict[str, Callable[[BookLike], pl.DataFrame]] = {
    "quotations": lambda book: book.table("quotations").drop("text").with_columns(doubtful=doubt.IS_DOUBTFUL),
    "mentions": lambda book: _placed(book.tables, "mentions", "kind", "character", "role", IS_UNSURE),
    "narrators": _narrators,
    "reported": _reported,
    "names": lambda book: _placed(book.tables, "names", "alias", "character"),
    "evidence": lambda book: book.tables.derived(evidence),
    "traits": lambda book: book.tables.derived(traits).drop("describes"),
    "passages": lambda book: book.table("passages").drop("text", "words"),
    "kin": lambda book: book.tables.derived(kin.passages),
    "scenes": lambda book: book.table("scenes").drop("domestic", "passages", "opening"),
    "place_mentions": lambda book: book.table("place_mentions").drop("text", "kind"),
    "whereabouts": lambda book: book.table("whereabouts").drop("text", "confidence"),
    **{kind: partial(_links, kind) for kind in networks.KINDS},
}


def answer(book: BookLike, resource: str, options: dict[str, Any]) -> Any:
    """`spans/NAME` takes a `chapter`; `table/NAME` and `chart/NAME` take their own options. Each takes a `story`."""
    options = dict(options)
    if "story" in options:
        book = book.story(options.pop("story"))
    if resource in PARTS:
        return PARTS[resource](book)
    kind, _, name = resource.partition("/")
    if kind != "spans":
        return offered(book, resource, options)
    if name not in SPANS:
        raise UsageError(f"A book has no spans called {name!r}.")
    rows = SPANS[name](book)
    return rows.filter(chapter=options["chapter"]) if isinstance(options.get("chapter"), int) else rows


def requests(book: BookLike) -> Iterator[Request]:
    """What a report holds."""
    yield from ((name, {}) for name in (*PARTS, *(f"spans/{name}" for name in SPANS)))
    yield "table/domesticity", {}
    yield "table/distinctive_traits", {}
    for page in pages.pages(book.tables, stories.is_story(book)):
        yield from page.requests()
    yield from stories.requests(book)


def edition(book: BookLike) -> str:
    """Changes when the book is analysed again, and with it perhaps the offsets and the quotations' ids."""
    return digest(repr((len(book.tables.text), sorted(book.analysis.stages.items()))).encode())


def _weighty_questions(book: BookLike) -> list[str]:
    if doubt.has_older_cast(book.analysis):
        return []
    return doubt.weighty(book.tables, book.table("doubts", kind="cast", limit=None))["question"].to_list()


def _outline(book: BookLike) -> dict[str, Any]:
    cast, metadata = book.table("characters"), book.analysis.metadata
    return {
        "title": book.title,
        "author": metadata.get("author"),
        "year": metadata.get("year"),
        "edition": edition(book),
        "revision": len(book.log),
        "notices": [*book.warnings, *book.misfits, *doubt.warnings(book.tables)],
        "questions": _weighty_questions(book),
        "hasOlderCast": doubt.has_older_cast(book.analysis),
        "hasReported": "reported" in book.tables,
        "chapters": book.table("chapters"),
        "stories": stories.listed(book),
        "sections": book.table("sections").filter(pl.col("section") > 1).select("start", "title"),
        "cast": cast,
        "sharesTold": list(shares_told(book.tables).items()),
        "labels": [name for name in cast.columns if name not in views.CAST_COLUMNS],
        "quotations": book.tables["quotations"].height,
        "doubtful": book.tables["quotations"].filter(doubt.IS_DOUBTFUL)[
            "start", "end", "parts", "speaker", "confidence"
        ],
        "talk": pages.TALK,
        "kinTerms": {relation: [*terms, relation] for relation, terms in TERMS.items()},
        "pages": pages.pages(book.tables, stories.is_story(book)),
        "character_panels": pages.CHARACTER_PANELS,
    }


def _text(book: BookLike) -> dict[str, Any]:
    aside = book.tables.derived(views.structure).filter(~pl.col("kind").is_in(["heading", "separator"])).drop("text")
    return {"text": book.tables.text, "paragraphs": book.tables["paragraphs"], "aside": aside}


def _methods(book: BookLike) -> dict[str, Any]:
    made = book.table("corrections").filter(status="applied").select("time", "by", correction="summary")
    return {"paragraph": methods.paragraph(book), "corrections": made}


def _placed(tables: Tables, name: str, *columns: str | pl.Expr) -> pl.DataFrame:
    return with_chapter(tables[name].select("start", "end", *columns), tables["chapters"])


PARTS: dict[str, Callable[[BookLike], dict[str, Any]]] = {"text": _text, "outline": _outline, "methods": _methods}
