"""Hard scenes from later and livelier books, with the speaker of each turn. The labels are model-labelled.

Each file in `scenes/` is named after a book of the `shelf` data set. A line `@ words` gives the words at which a scene
begins. Each further line is one turn: its first words, ` = `, and a name of its speaker as the book has it. It may go
on with the addressee, and with whom every "he" or "she" in the turn means:

    Is the mare = Ruth; to: Giles; she: Hester

Names between bars are all right, `I` is the narrator, and `-` is somebody who has no name. A doubtful turn has no line.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from inquit.core.people import name_key
from inquit.core.spans import lookup
from inquit.core.tables import Tables
from inquit.english.names import PRONOUN_GENDER
from inquit.pipeline.speakers.profiles import GENDER_CODES, person_numbers
from inquit.pipeline.speakers.scripting import Level
from inquit.runtime.script import NOBODY, PRONOUN, QUOTATION
from training import splits
from training.linker.examples import MOST_ADDRESSEES, UNLABELLED

FOLDER = Path(__file__).parent / "scenes"
SKIPPED = 12  # parts of quotations that may lie between one labelled turn and the next


def labelled_books(data: Path) -> list[Path]:
    return splits.shelf_books(data, [file.stem for file in sorted(FOLDER.glob("*.txt"))])


def answers(book: str, tables: Tables, level: Level) -> tuple[np.ndarray, np.ndarray]:
    """Two arrays of [items, k]: who speaks or is meant, and who is addressed. All that has no label is UNLABELLED."""
    items = level.script.items
    is_part = items["kind"] == QUOTATION
    parts = level.items.filter(is_part)
    who, addressed = np.full((2, len(level.items), MOST_ADDRESSEES), UNLABELLED)
    targets = {"speaker": (who, is_part), "to": (addressed, is_part)}
    for pronoun in ("he", "she"):
        is_alike = items["gender"] == GENDER_CODES[PRONOUN_GENDER[pronoun]]
        targets[pronoun] = (who, (items["kind"] == PRONOUN) & is_alike)
    for start, labels in _lines(FOLDER / f"{book}.txt", tables.text, parts["start"].to_numpy()):
        in_turn = items["turn"] == parts.filter(start=start)["turn"][0]
        for role, names in labels.items():
            people = [person for name in names.split("|") for person in _bearers(tables, name, start)] or [NOBODY]
            array, is_target = targets[role]
            array[in_turn & is_target, : len(people)] = people
    return who, addressed


def _lines(file: Path, text: str, starts: np.ndarray) -> Iterator[tuple[int, dict[str, str]]]:
    """The start of the part that each line labels, and its names by role. A line that matches no part is left out."""
    at = 0
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("@ "):
            opening = _pattern(line[2:]).search(text)
            assert opening, f"{file.name}: the text does not have {line[2:]!r}"
            at = opening.start()
            continue
        words, labels = line.rsplit(" = ", 1)
        ahead = starts[starts >= at][:SKIPPED].tolist()
        if found := next((start for start in ahead if _pattern(words).match(text, start)), None):
            yield found, dict(label.split(": ") for label in f"speaker: {labels}".split("; "))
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
