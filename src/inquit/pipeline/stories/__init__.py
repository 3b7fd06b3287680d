"""The stories stage: whether a book is a collection, and where each of its stories begins.

`titles` finds where one could begin, `names` and `features` see whether the people change there, and `guess` decides.
"""

import polars as pl

from inquit.core.schemas import make
from inquit.core.stories import stories_table
from inquit.core.tables import Tables
from inquit.pipeline.stage import Context, Stage
from inquit.pipeline.stories.guess import StoryEvidence, collection_probability, story_openings
from inquit.pipeline.stories.titles import Opening, find_openings
from inquit.runtime import bundle

FILE = "stories.json"


def find_stories(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    chapters = tables["chapters"]
    if chapters.is_empty():
        return {"stories": make("stories")}
    openings = _openings(tables, is_collection=tables["given_stories"]["collection"].first())
    titles = {opening.start: opening.title for opening in openings}
    return {"stories": stories_table(titles, chapters["end"][-1])}


def _openings(tables: Tables, is_collection: object) -> list[Opening]:
    """`is_collection` is what the user says, or `None`. In a collection with no titles, each chapter is a story."""
    stories = find_openings(tables)
    if len(stories) > 1 and is_collection is not False:
        evidence, models = StoryEvidence.of(tables, stories), bundle.read_json(FILE)
        is_collection = is_collection or collection_probability(evidence, models) > 0.5
        stories = story_openings(evidence, models)
    if not is_collection:
        return [Opening(tables["chapters"]["start"][0], None)]
    if len(stories) > 1:
        return stories
    return [Opening(start, title) for start, title in tables["chapters"].select("start", "title").iter_rows()]


STAGE = Stage(
    name="stories",
    label="Looking for separate stories",
    version=2,
    needs=("structure", "paragraphs", "chapters", "given_stories"),
    makes=("stories",),
    run=find_stories,
    models=(FILE,),
    cost=0.2,
)
