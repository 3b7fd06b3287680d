"""The places stage: a book's places, who is said to be where, where scenes begin, and where they are set."""

from functools import cache, partial

import polars as pl

from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.pipeline.places import company, cuts, locating, settings
from inquit.pipeline.places.clues import Clues
from inquit.pipeline.places.linear import RELATIONS_FILE, SCENES_FILE, shipped
from inquit.pipeline.places.reading import Reading
from inquit.pipeline.places.relations import statements
from inquit.pipeline.stage import Context, Stage

MAKES = ("place_mentions", "whereabouts", "presence", "scene_cuts", "settings")


def find_places(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    if tables["tokens"].is_empty() or tables["space"].is_empty():
        return {name: make(name) for name in MAKES}
    models = shipped(SCENES_FILE)
    return tables_of(Clues(Reading(tables, models["name"]), models))


def tables_of(clues: Clues) -> dict[str, pl.DataFrame]:
    reading = clues.reading
    paragraphs = cuts.scored(clues)
    scenes = settings.with_settings(clues, cuts.scenes_from(paragraphs))
    people = company.with_chances(clues, scenes)
    is_summary = pl.col("setting") == "summary"
    more_summary = scenes.filter(is_summary & is_summary.shift())  # it has no place or company that could change
    stated = statements(reading.words, reading.people, reading.places, shipped(RELATIONS_FILE)["relation"])
    found = {
        "place_mentions": reading.places.drop("home_of"),
        "whereabouts": stated.sort("start", "end"),
        "presence": company.presence(clues, scenes, people),
        "scene_cuts": paragraphs.drop_nulls("score").join(more_summary, on="start", how="anti", maintain_order="left"),
        "settings": locating.with_places(clues, scenes, people),
    }
    return {name: make(name, rows) for name, rows in found.items()}


def completed(tables: Tables) -> Tables:
    """A book that was stored without this stage's tables gets them when one is first read. No network has to run."""
    made = cache(lambda: find_places(tables, Context()))

    def table(name: str) -> pl.DataFrame:
        return made()[name]

    return tables.replace(**{name: partial(table, name) for name in MAKES if name not in tables})


STAGE = Stage(
    name="places",
    label="Finding scenes and places",
    version=4,
    needs=(
        *("chapters", "structure", "paragraphs", "sentences", "stories", "quoted", "tokens", "encodings"),
        *("names", "narrators", "mentions", "quotations", "space"),
    ),
    makes=MAKES,
    run=find_places,
    models=(SCENES_FILE, RELATIONS_FILE),
    cost=1,
)
