"""A PDNC novel as a document whose gold annotations win over the model's."""

from pathlib import Path

import polars as pl

from inquit import readers
from inquit.core.document import Document
from inquit.core.schemas import make
from inquit.readers import pdnc
from inquit.readers.annotated.speech import speech_tables
from inquit.readers.sheets import read_sheet

SHOWN_PROBLEMS = 20


def read(path: Path, chapter_pattern: str | None = None) -> Document:
    """`path` is the novel's folder, or one of its three files."""
    folder = (path.parent if path.is_file() else path).resolve()
    novel = pdnc.read_novel(folder)
    document = readers.read_string(novel.text, chapter_pattern)
    first = pl.col("characters").list.first()
    tables = document.tables.replace(
        given_cast=novel.cast,
        given_mentions=make("given_mentions", _meant(novel).with_columns(character=first).drop_nulls("character")),
        character_labels=_categories(folder, novel.cast),
        **speech_tables(novel.text, document.tables["paragraphs"], novel.quotations.to_dicts()),
    )
    problems = novel.problems[:SHOWN_PROBLEMS]
    if more := len(novel.problems) - len(problems):
        problems += (f"{pdnc.QUOTATIONS} has {more:,} more such problems.",)
    return Document(
        tables, {"title": folder.name} | document.metadata | _metadata(folder), document.warnings + problems
    )


def _meant(novel: pdnc.Novel) -> pl.DataFrame:
    """The mentions of people other than the speaker."""
    spoken = novel.mentions.join(
        novel.quotations.select("speaker", quotation="id"), on="quotation", maintain_order="left"
    )
    return spoken.with_columns(pl.col("characters").list.set_difference(pl.concat_list("speaker")))


def _categories(folder: Path, cast: pl.DataFrame) -> pl.DataFrame:
    """Major, intermediate or minor, as a label of each character."""
    sheet = read_sheet(folder / pdnc.CHARACTERS, {"character": ("main name", "name")}, {"value": ("category",)})
    labels = sheet.frame.select("character", "value", key=pl.lit("category")).drop_nulls()
    known = labels.filter(pl.col("character").is_in(cast["name"].implode()))
    return make("character_labels", known.unique("character", keep="first", maintain_order=True))


def _metadata(folder: Path) -> dict[str, object]:
    """The title, author and year from the corpus's two indexes, where the novel still lies beside them."""
    novels, authors = (folder.parent.parent / f"PDNC-{kind}-Index.csv" for kind in ("Novel", "Author"))
    if not (novels.is_file() and authors.is_file()):
        return {}
    code = {"code": ("Author Code",)}
    works = {"folder": ("Folder Name",), "title": ("Novel Title",), "year": ("Year of First Publication",)}
    people = {"given": ("Given Name(s)",), "surname": ("Surname(s)",)}
    found = read_sheet(novels, code | works).frame.filter(folder=folder.name)
    known = found.join(read_sheet(authors, code | people).frame, on="code", how="left").select(
        "title",
        author=pl.concat_str("given", "surname", separator=" "),
        year=pl.col("year").str.extract(r"(\d{4})").cast(pl.Int32),
    )
    return {key: value for row in known.to_dicts() for key, value in row.items() if value}
