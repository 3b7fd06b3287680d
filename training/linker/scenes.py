"""Scenes from later and livelier books, with the speaker of each turn. The labels are model-labelled.

The linker is trained on those in `lessons/`. It never sees the books of `scenes/`, on which the decoder is fitted. Each
file is named after a book of the `shelf` data set. A line `= Ruth|Miss Orme` gives several names of one person. A line
`@ words` gives the words at which a scene begins. Each further line is one turn: its first words, ` = `, and a name of
its speaker as the book has it. It may go on with the addressee, other listeners, and whom every "he" or "she" means:

    Is the mare = Ruth; to: Giles; also: Tom; she: Hester

Names between bars are all right, `I` is the narrator, and `-` is somebody who has no name. A doubtful turn has no line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.people import name_key
from inquit.core.spans import lookup
from inquit.core.tables import Tables
from inquit.english.names import PRONOUN_GENDER
from inquit.pipeline.speakers.profiles import GENDER_CODES, person_numbers
from inquit.pipeline.speakers.scripting import Level
from inquit.runtime.script import NOBODY, PRONOUN, QUOTATION
from training import splits
from training.linker.examples import MOST_ADDRESSEES, UNLABELLED

SCENES, LESSONS = Path(__file__).parent / "scenes", Path(__file__).parent / "lessons"
SKIPPED = 12  # parts of quotations that may lie between one labelled turn and the next


@dataclass(frozen=True)
class Answers:
    """Arrays of [items, k]: `who` speaks or is meant, whom a turn is said `to`, and who `also` listens.

    All that has no label is UNLABELLED.
    """

    who: NDArray[np.int64]
    to: NDArray[np.int64]
    also: NDArray[np.int64]


def labelled_books(data: Path, folder: Path) -> dict[Path, Path]:
    """The file of each book, and that of its labels."""
    files = sorted(folder.glob("*.txt"))
    return dict(zip(splits.shelf_books(data, [file.stem for file in files]), files, strict=True))


def answers(file: Path, tables: Tables, level: Level) -> Answers:
    items = level.script.items
    is_part = items["kind"] == QUOTATION
    parts = level.items.filter(is_part)
    who, to, also = np.full((3, len(level.items), MOST_ADDRESSEES), UNLABELLED)
    targets = {"speaker": (who, is_part), "to": (to, is_part), "also": (also, is_part)}
    for pronoun in ("he", "she"):
        is_alike = items["gender"] == GENDER_CODES[PRONOUN_GENDER[pronoun]]
        targets[pronoun] = (who, (items["kind"] == PRONOUN) & is_alike)
    all_names = {names[0]: names for names in _people(file)}
    for start, labels in _lines(file, tables.text, parts["start"].to_numpy()):
        in_turn = items["turn"] == parts.filter(start=start)["turn"][0]
        for role, label in labels.items():
            names = [name for first in label.split("|") for name in all_names.get(first, [first])]
            people = _bearers(tables, names, start)[:MOST_ADDRESSEES] or [NOBODY]
            array, is_target = targets[role]
            array[in_turn & is_target, : len(people)] = people
    return Answers(who, to, also)


def _people(file: Path) -> list[list[str]]:
    """The names of each person who has several."""
    return [line[2:].split("|") for line in file.read_text(encoding="utf-8").splitlines() if line.startswith("= ")]


def _lines(file: Path, text: str, starts: np.ndarray) -> Iterator[tuple[int, dict[str, str]]]:
    """The start of the part that each line labels, and its names by role. A line that matches no part is left out."""
    at = 0
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("@ "):
            opening = _pattern(line[2:]).search(text)
            assert opening, f"{file.name}: the text does not have {line[2:]!r}"
            at = opening.start()
        elif not line.startswith("= "):
            words, labels = line.rsplit(" = ", 1)
            ahead = starts[starts >= at][:SKIPPED].tolist()
            if found := next((start for start in ahead if _pattern(words).match(text, start)), None):
                yield found, dict(label.split(": ") for label in f"speaker: {labels}".split("; "))
                at = found + 1


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, words.split())))


def _bearers(tables: Tables, names: list[str], start: int) -> list[int]:
    """The numbers of those in the cast who go by the names at this place."""
    characters = dict.fromkeys(_bearer(tables, name, start) for name in names)
    return [tables.derived(person_numbers)[character] for character in characters if character]


def _bearer(tables: Tables, name: str, start: int) -> str | None:
    if name == "I":
        return lookup(tables["narrators"], "character", [start])[0]
    uses = tables.derived(_keyed_names).filter(key=name_key(name))
    return uses["character"][(uses["start"] - start).abs().arg_min()] if len(uses) else None


def _keyed_names(tables: Tables) -> pl.DataFrame:
    names = tables["names"].drop_nulls("character")
    return names.with_columns(key=pl.Series(map(name_key, names["alias"]), dtype=pl.String))
