"""Users' lists of words, each of which makes a theme."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

import polars as pl

from inquit.core.people import name_key
from inquit.core.types import Location
from inquit.errors import InputError, UsageError
from inquit.readers.decoding import read_text
from inquit.readers.sheets import SHEET_SUFFIXES, WORKBOOKS, read_sheet

WordSource = Location | Iterable[str] | Mapping[str, Iterable[str]]
Themes = dict[str, list[str]]

WORD_HEADERS = ("word", "words", "term", "terms", "keyword", "keywords")
THEME_HEADERS = ("themes", "category", "topic", "list", "group")
_BETWEEN = r"[,;\t|\n]"


def term_form(text: pl.Expr) -> pl.Expr:
    """The spelling under which a word or a phrase is counted and looked up."""
    return text.str.to_lowercase().str.replace_all("’", "'", literal=True)


def typed_terms(cells: Iterable[str | None]) -> list[str]:
    """The terms in cells as people type them: in any case, with stray spaces, and perhaps several to a cell."""
    terms = (" ".join(term.split()).strip('"“”') for cell in cells for term in re.split(_BETWEEN, cell or ""))
    forms = pl.select(term_form(pl.lit(pl.Series([term for term in terms if term], dtype=pl.String))))
    return forms.to_series().unique(maintain_order=True).to_list()


def as_themes(source: WordSource) -> Themes:
    """Themes from a file, from words typed with commas between them, from a list, or from lists by name."""
    if isinstance(source, PathLike) or (isinstance(source, str) and _names_a_file(source)):
        return read_themes(Path(source))
    lists = source if isinstance(source, Mapping) else {"words": source}
    themes = {str(name): typed_terms([words] if isinstance(words, str) else words) for name, words in lists.items()}
    if not themes or not all(themes.values()):
        raise UsageError("A word list is empty.", "Give at least one word.")
    return themes


def _names_a_file(typed: str) -> bool:
    return bool(re.search(r"[/\\]|\.\w+$", typed)) or ("," not in typed and len(typed) < 100 and Path(typed).is_file())


def read_themes(path: Path) -> Themes:
    """Read one list, named after its file; or a table with the columns `theme` and `word`; or a column a theme."""
    text = None if path.suffix.lower() in WORKBOOKS else read_text(path)
    separators = r"\S *[,;\t|]" if path.suffix.lower() in SHEET_SUFFIXES else r"\S *\t"
    if text is None or (re.search(separators, text) and "\n" in text.strip()):
        themes = _from_table(path)
    else:
        themes = {path.stem: _without_header(text)}
    if not any(themes.values()):
        raise InputError(f"{path.name} lists no words.", "Put one word on each line.")
    return {name: terms for name, terms in themes.items() if terms}


def _without_header(text: str) -> list[str]:
    """The terms of a plain list, but for # comments, and a header such as `word` with any title above it."""
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
    first = next((at for at, line in enumerate(lines) if " " not in line), None)
    return typed_terms(lines[first + 1 :] if first is not None and lines[first].lower() in WORD_HEADERS else lines)


def _from_table(path: Path) -> Themes:
    sheet = read_sheet(path, optional={"word": WORD_HEADERS, "theme": THEME_HEADERS})
    if "word" in sheet.headers:
        lists: dict[str, tuple[str, list[str | None]]] = {}
        for theme, cell in sheet.frame.select(pl.col("theme").forward_fill().fill_null(path.stem), "word").iter_rows():
            lists.setdefault(name_key(theme), (theme, []))[1].append(cell)
        return {theme: typed_terms(cells) for theme, cells in lists.values()}
    if sheet.original.width == 1 or sheet.original.is_empty():
        return {path.stem: typed_terms([*sheet.original.columns, *sheet.original.to_series()])}
    return {column.name: typed_terms(column) for column in sheet.original}
