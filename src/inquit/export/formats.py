"""The formats of an export, and the options that they take. Light enough for the command line's help."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from inquit.core.options import Names, comma_separated, no_such, one_of
from inquit.errors import UsageError

if TYPE_CHECKING:
    import polars as pl

IMAGES = ("svg", "pdf", "png")
ALL = "all"


@dataclass(frozen=True)
class Format:
    """`suffixes` are the endings of a format that is one file, the usual one first. A folder has none."""

    summary: str
    suffixes: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    @property
    def suffix(self) -> str:
        return self.suffixes[0] if self.suffixes else ""


FORMATS = {
    "xlsx": Format("One workbook, with a sheet that explains the columns", (".xlsx",), ("tables",)),
    "csv": Format("A folder of tables, for Excel, R or pandas", options=("tables",)),
    "parquet": Format("A folder of tables that keep their types and lists", options=("tables",)),
    "json": Format("One file with the text and the tables", (".json",), ("tables",)),
    "graphml": Format("A folder of networks, for Cytoscape, Gephi or igraph", options=("networks",)),
    "gexf": Format("A folder of networks, whole and by chapter, for Gephi", options=("networks",)),
    "tei": Format("The text in TEI, with its cast, speakers and mentions", (".xml", ".tei")),
    "pdnc": Format("The three files of a Project Dialogism novel"),
    "booknlp": Format("The six files that BookNLP writes"),
    "script": Format("Narration and speech in order, each with its speaker", (".json", ".jsonl", ".csv", ".xlsx")),
    "figures": Format("A folder of charts, as SVG, PDF or PNG", options=("charts", "image")),
}


@dataclass(frozen=True)
class Options:
    """What to export; an empty choice means the format's usual one. `warn` is told what had to be left out."""

    tables: Names = ()
    networks: Names = ()
    charts: Names = ()
    image: Names = ()
    overwrite: bool = False
    warn: Callable[[str], None] = warnings.warn
    findings: Mapping[str, "pl.DataFrame"] = field(default_factory=dict)  # a corpus's own tables
    meanings: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # and what their columns mean

    def about(self, slug: str | None) -> "Options":
        """The same options, with warnings that say which book of a corpus they are about."""
        return replace(self, warn=lambda message: self.warn(f"{slug}: {message}")) if slug else self


def find_format(name: str, options: Options) -> Format:
    """The format of this name, if it takes the options that were given."""
    if name not in FORMATS:
        raise no_such("export format", name, FORMATS)
    for option in ("tables", "networks", "charts", "image"):
        if getattr(options, option) and option not in FORMATS[name].options:
            takers = ", ".join(other for other, form in FORMATS.items() if option in form.options)
            raise UsageError(f"The {name} format has no choice of {option}.", f"That is an option of: {takers}.")
    return FORMATS[name]


def choose(kind: str, named: Names, offered: Sequence[str], usual: Sequence[str]) -> list[str]:
    """The `named` things (`all` is every one), or else the usual ones. Names may be joined by commas."""
    names = [one_of(kind, name, (*offered, ALL)) for name in comma_separated(named)]
    if ALL in names:
        return list(dict.fromkeys(offered))
    chosen = names or [name for name in usual if name in offered]
    return list(dict.fromkeys(chosen))
