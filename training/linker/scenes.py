"""Hard scenes from later and livelier books, with the speaker of each turn. The labels are model-labelled.

Each file in `scenes/` is named after a book of the `shelf` data set. A line `@ words` gives the words at which a scene
begins. Each further line is one turn: its first words, ` = `, and a name of its speaker as the book has it. Names
between bars are all right, `I` is the narrator, and `-` is somebody who has no name. A doubtful turn has no line.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from inquit.core.people import name_key
from inquit.core.spans import lookup
from inquit.core.tables import Tables
from inquit.pipeline.speakers.profiles import person_numbers
from inquit.pipeline.speakers.scripting import Level
from inquit.runtime.script import NOBODY, QUOTATION
from training import splits
from training.linker.examples import MOST_ADDRESSEES, UNLABELLED

FOLDER = Path(__file__).parent / "scenes"
SKIPPED = 12  # parts of quotations that may lie between one labelled turn and the next


def labelled_books(data: Path) -> list[Path]:
    return splits.shelf_books(data, [file.stem for file in sorted(FOLDER.glob("*.txt"))])


def speakers(book: str, tables: Tables, level: Level) -> np.ndarray:
    """[items, k]: for each part of a labelled turn, the people who are right. All else is UNLABELLED."""
    parts = level.items.with_row_index("item").filter(kind=QUOTATION)
    right = np.full((len(level.items), MOST_ADDRESSEES), UNLABELLED)
    for start, names in _lines(FOLDER / f"{book}.txt", tables.text, parts["start"].to_numpy()):
        turn = parts.filter(start=start)["turn"][0]
        people = [person for name in names for person in _bearers(tables, name, start)] or [NOBODY]
        right[parts.filter(turn=turn)["item"], : len(people)] = people
    return right


def _lines(file: Path, text: str, starts: np.ndarray) -> Iterator[tuple[int, list[str]]]:
    """The start of the part that each line labels, and its names. A line that matches no part is passed over."""
    at = 0
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("@ "):
            opening = _pattern(line[2:]).search(text, at)
            assert opening, f"{file.name}: the text does not have {line[2:]!r}"
            at = opening.start()
            continue
        words, names = line.rsplit(" = ", 1)
        ahead = starts[starts >= at][:SKIPPED].tolist()
        if found := next((start for start in ahead if _pattern(words).match(text, start)), None):
            yield found, names.split("|")
            at = found + 1


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, words.split())))


def _bearers(tables: Tables, name: str, start: int) -> list[int]:
    """The number of whoever goes by the name at this place, if the cast has them."""
    if name == "I":
        character = lookup(tables["narrators"], "character", [start])[0]
    else:
        uses = tables.derived(_keyed_names).filter(key=name_key(name))
        character = uses["character"][(uses["start"] - start).abs().arg_min()] if len(uses) else None
    return [] if character is None else [person_numbers(tables)[character]]


def _keyed_names(tables: Tables) -> pl.DataFrame:
    names = tables["names"].drop_nulls("character")
    return names.with_columns(key=pl.Series(map(name_key, names["alias"]), dtype=pl.String))
