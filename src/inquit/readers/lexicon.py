"""Emotion lexicons: the one that Inquit ships, and users' own."""

import math
import tempfile
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath

import polars as pl

from inquit.core.types import Location
from inquit.errors import InputError
from inquit.readers.decoding import check_file
from inquit.readers.limits import MAX_TEXT_BYTES, check_bytes
from inquit.readers.sheets import Sheet, read_sheet
from inquit.readers.wordlists import term_form

DIMENSIONS = ("valence", "arousal", "dominance")
SHIPPED = Path(__file__).with_name("lexicon.tsv")
# A file is taken to be on the first of these scales that holds all its values.
SCALES = ((0, 1), (-1, 1), (1, 5), (1, 7), (1, 9), (-3, 3), (-4, 4), (-5, 5), (0, 10), (0, 100))
ROWS_FOR_A_SCALE = 20
NRC_FILES = "NRC-VAD-Lexicon*.txt"

_REQUIRED = {"term": ("word", "words", "lemma", "token"), "valence": ("v", "v.mean.sum", "valence mean", "score")}
_OPTIONAL = {"arousal": ("a", "a.mean.sum", "arousal mean"), "dominance": ("d", "d.mean.sum", "dominance mean")}

Scale = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`entries` has a unique `term`, and a value from 0 to 1 for each dimension. `scale` is that of the file."""

    name: str
    entries: pl.DataFrame
    scale: Scale = (0, 1)

    @property
    def dimensions(self) -> tuple[str, ...]:
        return tuple(self.entries.columns[1:])


LexiconSource = Lexicon | Location | None


@cache
def shipped_lexicon() -> Lexicon:
    """Model-estimated values, fitted to the Glasgow Norms by `training/lexicon`."""
    return Lexicon("The model-estimated lexicon", pl.read_csv(SHIPPED.read_bytes(), separator="\t", quote_char=None))


def as_lexicon(source: LexiconSource) -> Lexicon:
    """The lexicon that an option names. A file is read again only when it has changed."""
    if source is None or isinstance(source, Lexicon):
        return source or shipped_lexicon()
    path = _in_folder(Path(source))
    check_file(path)
    status = path.stat()
    return _remembered(path.resolve(), status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4)
def _remembered(path: Path, modified: int, size: int) -> Lexicon:
    return read_lexicon(path)


def read_lexicon(path: Location, scale: Scale | None = None) -> Lexicon:
    """Read a table of words and ratings, or NRC VAD's zip file or folder.

    The ratings are mapped from `scale` to 0-1. A word that is listed twice has the mean of its rows.
    """
    path = _in_folder(Path(path))
    sheet = _unzipped(path) if path.suffix.lower() == ".zip" else _sheet(path)
    ratings = _without_total(_ratings(sheet))
    low, high = scale = _scale(ratings, scale, sheet.name)
    entries = ratings.group_by("term", maintain_order=True).agg((pl.all().mean() - low) / (high - low))
    return Lexicon(sheet.name, entries, scale)


def _sheet(path: Path) -> Sheet:
    return read_sheet(path, _REQUIRED, _OPTIONAL, headerless=("term", *DIMENSIONS))


def _main_file(names: list[str], source: Path) -> str:
    """NRC VAD's own table among the files of its download: the one nearest the top, and not the translations."""
    found = [name for name in names if PurePosixPath(name).match(NRC_FILES) and "Languages" not in name]
    if not found:
        raise InputError(f"{source.name} holds no file named like {NRC_FILES}.", "Name the lexicon's own file.")
    return min(found, key=lambda name: (name.count("/"), len(name)))


def _in_folder(path: Path) -> Path:
    if not path.is_dir():
        return path
    files = [file for pattern in (NRC_FILES, f"*/{NRC_FILES}") for file in path.glob(pattern)]
    return path / _main_file([file.relative_to(path).as_posix() for file in files], path)


def _unzipped(path: Path) -> Sheet:
    check_file(path)
    try:
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
            member = archive.getinfo(_main_file(archive.namelist(), path))
            check_bytes(member.file_size, MAX_TEXT_BYTES, member.filename)
            return _sheet(Path(archive.extract(member, folder)))
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        raise InputError(f"{path.name} is damaged or has a password.", "Download it again.") from None


def _ratings(sheet: Sheet) -> pl.DataFrame:
    """The rows that have ratings, as numbers. A sense in brackets, as in `bow (ship)`, is dropped from the term."""
    rated = [name for name in DIMENSIONS if sheet.frame[name].is_not_null().any()]
    if "valence" not in rated:
        raise InputError(f"{sheet.name} has no valence ratings.", "Give each word a number in the next column.")
    cells = sheet.frame.select("term", *rated).with_row_index("row")
    cells = cells.filter(pl.any_horizontal(pl.col(rated).is_not_null()))
    numbers = cells.with_columns(
        term_form(pl.col("term").str.replace(r"\s+\(.*\)$", "")),
        pl.col(rated).str.replace_many({",": ".", "−": "-"}).cast(pl.Float64, strict=False),
    )
    for name in rated:
        faulty = cells.filter(~numbers[name].is_finite().fill_null(False))
        if not faulty.is_empty():
            found = "is empty" if faulty[name][0] is None else f"is {faulty[name][0]!r}, not a number"
            remedy = "The columns should be word, valence, arousal and dominance, with a number in each."
            raise InputError(f"{sheet.where(faulty['row'][0])}: the {name} {found}.", remedy)
    terms = numbers.drop("row").filter(pl.col("term").str.contains(r"\p{L}"))
    if terms.is_empty():
        raise InputError(f"{sheet.name} has no words.", "Head the column of words 'word'.")
    return terms


def _without_total(ratings: pl.DataFrame) -> pl.DataFrame:
    """Drop a last row that a spreadsheet has added up."""
    term, valence = ratings.select("term", "valence").row(-1)
    is_total = ("total" in term or term == "sum") and math.isclose(2 * valence, ratings["valence"].sum(), abs_tol=0.01)
    return ratings.head(-1) if is_total and ratings.height > 1 else ratings


def _scale(ratings: pl.DataFrame, given: Scale | None, name: str) -> Scale:
    """The first scale that holds every rating. A single row must not decide it: that is a slip of the hand."""
    values = ratings.drop("term").to_numpy()
    least, most = values.min(axis=1), values.max(axis=1)
    for low, high in (given,) if given else SCALES:
        strays = ratings["term"].filter((least < low) | (most > high))
        if strays.is_empty() and low < high:
            return low, high
        if len(strays) == 1 and ratings.height >= ROWS_FOR_A_SCALE:
            cause = f"In {name}, {strays[0]!r} is rated outside the others' scale of {low:g} to {high:g}."
            raise InputError(cause, "Mend that row.")
    which = f"outside {given[0]:g} to {given[1]:g}" if given else "which is no usual scale"
    raise InputError(
        f"The ratings in {name} run from {least.min():g} to {most.max():g}, {which}.", "Rescale them to 0-1."
    )
