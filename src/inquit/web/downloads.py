"""What the Download page lists, in a reader's words, and a table as a file that says what it is of."""

from collections.abc import Iterator
from typing import Any

import polars as pl
from starlette.responses import Response

from inquit.book import Book
from inquit.book.catalogue import caption_of, method_offered, options_of
from inquit.core.captions import KINDS, TALK
from inquit.export.formats import FORMATS
from inquit.export.glossary import meaning
from inquit.measures import networks
from inquit.web import replies

NEED_OPTIONS = ("concordance",)
ABOUT_OTHERS = ("agreement", "disagreements", "annotators")
FROM_LANGUAGE_MODEL = ("llm_counts", "llm_runs")
# The tables whose names are not plain words.
TITLES = {
    "dialogue_ratios": "Dialogue and home, as ratios",
    "dialogue_space": "Dialogue and home",
    "edge_passages": "Passages behind the ties",
    "edges": "Ties",
    "emotion": "Emotion arcs",
    "gender_attention": "Ties by gender",
    "gender_representation": "Gender at the top",
    "gender_voices": "Voices by gender",
    "layout": "Positions in the drawing",
    "llm_counts": "A language model’s counts",
    "llm_runs": "A language model’s runs",
    "networks": "Shapes of the networks",
    "relation_passages": "Passages behind the relations",
    "relations": "Kin and marriage",
    "poincare": "Positions in the Poincaré disk",
}


def downloads(book: Book) -> dict[str, Any]:
    """The formats, and each table with its `variants`: a label and the options for each network that it may be of."""
    hidden = [*NEED_OPTIONS]
    if book.layer:
        hidden += ABOUT_OTHERS
    hidden += [name for name in FROM_LANGUAGE_MODEL if book.tables[name].is_empty()]
    if "stories" not in book.tables:
        hidden.append("stories")
    tables = [
        {"name": name, "title": _title(name), "meaning": meaning(name), "variants": list(_variants(book, name))}
        for name in sorted(book.table_names, key=_title)
        if name not in hidden
    ]
    return {"formats": [(name, form.summary) for name, form in FORMATS.items()], "tables": tables}


def _title(name: str) -> str:
    return TITLES.get(name) or name.replace("_", " ").capitalize()


def _variants(book: Book, name: str) -> Iterator[tuple[str, dict[str, str]]]:
    if name == "networks" or not {"kind", "talk"} <= set(options_of(method_offered(book, "table", name))):
        return
    for kind in networks.DIRECTED if name.startswith("gender") else networks.KINDS:
        yield KINDS.get(kind, kind).capitalize(), {"kind": kind}
        if kind == "discussion":
            yield f"Discussion {TALK['third-party']}", {"kind": kind, "talk": "third-party"}


def table_file(subject: Any, name: str, options: dict[str, Any], form: str) -> Response:
    """A table of a book or a corpus. Its range and filters are in the file's name, and in a workbook's last sheet."""
    frame = subject.table(name, **options)
    caption = caption_of(subject, "table", name, options)
    lines = [line for line in (meaning(name), caption.source, caption.note) if line]
    return replies.sheet(caption.file_stem, form, {name: frame, "about": pl.DataFrame({"about": lines})})
