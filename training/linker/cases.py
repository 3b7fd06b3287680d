"""Labelled books as the linker has read them. The decoder and the scorers are fitted on these."""

import hashlib
import pickle
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.tables import Tables
from inquit.pipeline.speakers.choices import Floats
from inquit.pipeline.speakers.scripting import Level, write_script
from inquit.pipeline.speakers.talk import Turns, read_turns
from inquit.readers.pdnc import Novel
from inquit.runtime import engine, linker
from inquit.runtime.linker import Links
from inquit.runtime.script import Script
from inquit.store.files import write_file
from training.linker import scenes
from training.linker.examples import UNLABELLED, from_pdnc
from training.linker.sampling import right_columns


@dataclass(frozen=True)
class Case:
    """A book with the answers for its items, as in an `Example`.

    `who` and `chief` are [items, k]. `marked` has the `start` and `end` of the gold mentions of one person, `who`.
    """

    tables: Tables
    level: Level
    links: Links
    identity: NDArray[np.int64]
    who: NDArray[np.int64]
    chief: NDArray[np.int64]
    weight: Floats
    marked: pl.DataFrame | None = None

    @cached_property
    def turns(self) -> Turns:
        return read_turns(self.tables, self.level, self.links)

    def right(self, answers: NDArray[np.int64], people: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Which of each row's choices are among its answers. A row with no label has none."""
        offered = np.append(self.identity, UNLABELLED)[people[:, None, 1:]]
        return right_columns(answers, offered) & (answers[:, :1] != UNLABELLED)

    def right_for(self, role: str) -> NDArray[np.bool_]:
        """The same for each turn's speaker or addressee."""
        answers = self.who if role == "speaker" else self.chief
        return self.right(answers[self.turns.table["item"]], self.turns.choices.people)


def of_pdnc(novel: Novel, tables: Tables, graph: Path, folder: Path) -> Case:
    example, level = from_pdnc(novel, tables), write_script(tables)
    items, numbers = example.script.items, {name: at for at, name in enumerate(novel.cast["name"])}
    people = pl.col("characters")
    marked = novel.mentions.filter(people.list.len() == 1).with_columns(who=people.list.first().replace_strict(numbers))
    links = _kept_links(level.script, graph, folder)
    return Case(tables, level, links, example.identity, items["who"][:, None], items["chief"], items["weight"], marked)


def of_scenes(labels: Path, tables: Tables, graph: Path, folder: Path) -> Case:
    level = write_script(tables)
    answers, identity = scenes.answers(labels, tables, level), np.arange(len(level.script.people))
    links = _kept_links(level.script, graph, folder)
    return Case(tables, level, links, identity, answers.who, answers.to, np.ones(len(answers.who)))


def _kept_links(script: Script, graph: Path, folder: Path) -> Links:
    """What the linker in `graph` makes of a script. It is kept in the folder, under a hash of the two."""
    digest = hashlib.sha256(graph.read_bytes())
    for array in (*script.words.values(), *script.items.values(), script.people, script.surnames):
        digest.update(array.tobytes())
    kept = folder / f"links-{digest.hexdigest()[:16]}.pickle"
    if not kept.exists():
        write_file(kept, pickle.dumps(linker.link(engine.session(graph), script)))
    return pickle.loads(kept.read_bytes())
