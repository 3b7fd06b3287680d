"""The books on which the decoder and the clues' weights are fitted."""

from typing import Any

import numpy as np
import polars as pl

from inquit.core.tables import Tables
from inquit.pipeline.speakers.scripting import write_script
from inquit.readers.pdnc import Novel
from inquit.runtime import linker
from training.linker import scenes
from training.linker.calibrate import Case
from training.linker.examples import UNLABELLED, from_pdnc


def of_pdnc(network: Any, novel: Novel, tables: Tables) -> Case:
    example, level = from_pdnc(novel, tables), write_script(tables)
    items, numbers = example.script.items, {name: at for at, name in enumerate(novel.cast["name"])}
    people = pl.col("characters")
    marked = novel.mentions.filter(people.list.len() == 1).with_columns(who=people.list.first().replace_strict(numbers))
    links = linker.link(network, level.script)
    return Case(tables, level, links, example.identity, items["who"][:, None], items["chief"], items["weight"], marked)


def of_scenes(network: Any, book: str, tables: Tables) -> Case:
    level = write_script(tables)
    who, identity = scenes.speakers(book, tables, level), np.arange(len(level.script.people))
    links = linker.link(network, level.script)
    return Case(tables, level, links, identity, who, np.full_like(who, UNLABELLED), np.ones(len(who)))
