"""The places stage: a book's places, who is said to be where, where scenes begin, and where they are set."""

from functools import cache, partial

import polars as pl

from inquit.core.schemas import PERSISTENCE, make
from inquit.core.sections import section_starts
from inquit.core.tables import Tables
from inquit.pipeline.places import cuts, locating, presence, settings
from inquit.pipeline.places.linear import RELATIONS_FILE, SCENES_FILE, Models, shipped
from inquit.pipeline.places.reading import Reading
from inquit.pipeline.places.residents import residents
from inquit.pipeline.stage import Context, Stage

MAKES = ("place_mentions", "whereabouts", "presence", "scene_cuts", "settings")


def find_places(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    if tables["tokens"].is_empty() or tables["space"].is_empty():
        return {name: make(name) for name in MAKES}
    return tables_of(Reading(tables), shipped(SCENES_FILE))


def tables_of(reading: Reading, models: Models) -> dict[str, pl.DataFrame]:
    """The stage's tables, by these models of scenes."""
    words, people, places = reading.words, reading.people, reading.places
    signs = presence.narrated(words, people)
    scene_cuts = cuts.scene_cuts(reading, models)
    scenes = settings.with_settings(reading, scene_spans(reading.tables, scene_cuts), models)
    is_summary = pl.col("setting") == "summary"
    more_summary = scenes.filter(is_summary & is_summary.shift())  # it has no place or company that could change
    found = {
        "place_mentions": places.with_columns(residents(words, people, places)),
        "whereabouts": reading.statements.sort("start", "end"),
        "presence": signs.with_columns(chance=models["presence"].chances(presence.sign_features(words, signs))),
        "scene_cuts": scene_cuts.join(more_summary, on="start", how="anti", maintain_order="left"),
        "settings": locating.with_places(reading, scenes, models),
    }
    return {name: make(name, rows) for name, rows in found.items()}


def scene_spans(tables: Tables, scene_cuts: pl.DataFrame) -> pl.DataFrame:
    """The scenes at the usual persistence, each up to the start of the next."""
    starts = pl.concat([section_starts(tables), scene_cuts.filter(pl.col("score") > PERSISTENCE)["start"]]).sort()
    return pl.DataFrame({"start": starts, "end": starts.shift(-1, fill_value=tables["paragraphs"]["end"][-1])})


def completed(tables: Tables) -> Tables:
    """A book that was stored without this stage's tables gets them when one is first read. No network has to run."""
    made = cache(lambda: find_places(tables, Context()))

    def table(name: str) -> pl.DataFrame:
        return made()[name]

    return tables.replace(**{name: partial(table, name) for name in MAKES if name not in tables})


STAGE = Stage(
    name="places",
    label="Finding scenes and places",
    version=2,
    needs=(
        *("chapters", "structure", "paragraphs", "sentences", "stories", "quoted", "tokens", "encodings"),
        *("names", "narrators", "mentions", "quotations", "space"),
    ),
    makes=MAKES,
    run=find_places,
    models=(SCENES_FILE, RELATIONS_FILE),
    cost=1,
)
