"""Scenes that a model labelled by reading, and what their labels mean in an analysis of the book.

A line of `train.jsonl`, `dev.jsonl` or `test.jsonl` is a scene: its `book`, `start` and `end`, a `check` of its
first words, and its `setting`. The rest are spans of words in the book, with null for the narrator:

- `places`: the room, building or spot where it is set. Any of them is a right answer.
- `homes`: people whose house or room it is set in. "Ruth's room" is then a right answer.
- `around`: named places that hold it, such as its town.
- `people`: those who are there. In summary, only those who speak or are spoken to.

`lead-ins.jsonl` has the scenes before those of `train.jsonl`, without their `people`.

A line of `runs-train.jsonl`, `runs-dev.jsonl` or `runs-test.jsonl` is a run of scenes in one place, from a book that
was skimmed from end to end. It has only a `setting`, which is null if it has several, and `around`, null if unknown.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from inquit.core.spans import lookup
from inquit.core.tables import Tables
from inquit.store.folder import digest

FOLDER = Path(__file__).parent
CHECKED = 40  # characters


@dataclass(frozen=True)
class Scene:
    """`people` has the characters who are there, if labelled. `missing` counts the named ones whom the cast lacks."""

    start: int
    end: int
    setting: str
    places: frozenset[str]
    homes: frozenset[str]
    around: frozenset[str]
    people: frozenset[str] | None
    missing: int
    has_place: bool

    def is_where(self, other: "Scene") -> bool:
        """Whether the labels allow that the two are in one place."""
        shares_place = bool(self.places & other.places or self.homes & other.homes)
        return self.setting == other.setting and (shares_place or not (self.has_place or other.has_place))


@dataclass(frozen=True)
class Run:
    start: int
    end: int
    setting: str | None
    around: frozenset[str] | None


def read_labels(split: str) -> dict[str, list[dict]]:
    books: dict[str, list[dict]] = {}
    for line in (FOLDER / f"{split}.jsonl").read_text().splitlines():
        label = json.loads(line)
        books.setdefault(label["book"], []).append(label)
    return books


def check(text: str, start: int) -> str:
    return digest(text[start : start + CHECKED].encode())[:8]


def place_key(words: str) -> str:
    """The same for "Drawing-room" and "the drawing room"."""
    plain = re.sub(r"[\s_-]+", " ", words.lower().replace("’", "'"))
    return plain.removeprefix("the ")


def scenes_of(labels: list[dict], tables: Tables) -> list[Scene]:
    """What the labels mean in a resolved analysis of their book."""
    return [_scene_of(label, tables) for label in labels]


def _scene_of(label: dict, tables: Tables) -> Scene:
    text, start = tables.text, label["start"]
    _check_text(label, text)

    def character(span: list[int] | None) -> str | None:
        if span is None:
            return lookup(tables["narrators"], "character", [(start + label["end"]) // 2]).item()
        return lookup(tables["mentions"], "character", [span[1] - 1]).item()

    people = [(span, character(span)) for span in label.get("people", [])]
    return Scene(
        start,
        label["end"],
        label["setting"],
        _keys(text, label["places"]),
        frozenset(filter(None, map(character, label["homes"]))),
        _keys(text, label["around"]),
        frozenset(name for _, name in people if name) if "people" in label else None,
        sum(name is None and (span is None or text[span[0]].isupper()) for span, name in people),
        bool(label["places"] or label["homes"]),
    )


def runs_of(labels: list[dict], text: str) -> list[Run]:
    runs = []
    for label in labels:
        _check_text(label, text)
        around = None if label["around"] is None else _keys(text, label["around"])
        runs.append(Run(label["start"], label["end"], label["setting"], around))
    return runs


def _check_text(label: dict, text: str) -> None:
    if check(text, label["start"]) != label["check"]:
        raise ValueError(f"The text of {label['book']} is not the one that was labelled.")


def _keys(text: str, spans: list[list[int]]) -> frozenset[str]:
    return frozenset(place_key(text[first:last]) for first, last in spans)


def spans_of(scenes: Sequence[Scene | Run]) -> pl.DataFrame:
    rows = [(scene.start, scene.end) for scene in scenes]
    return pl.DataFrame(rows, {"start": pl.Int32, "end": pl.Int32}, orient="row")


def most_overlapping(spans: pl.DataFrame, start: int, end: int) -> int:
    """The row of `spans` that shares most with this span."""
    shared = spans["end"].to_numpy().clip(max=end) - spans["start"].to_numpy().clip(min=start)
    return int(shared.argmax())
