"""The reported stage: speech and thought that are not given directly in quotation marks, and whose they are."""

from functools import cache

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.pipeline.reported import hearsay, in_marks, network, owners, wording
from inquit.pipeline.reported.features import clause_features
from inquit.pipeline.reported.minds import with_minds
from inquit.pipeline.reported.narration import narrated_words
from inquit.pipeline.reported.stretches import join_clauses, with_chance
from inquit.pipeline.stage import Context, Stage
from inquit.runtime import bundle
from inquit.runtime.classifier import Classifier

_load = cache(Classifier)


def find_reported(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    shifted = in_marks.shifted_speech(tables, bundle.read_json(in_marks.FILE))
    heard = hearsay.find_hearsay(tables, bundle.read_json(hearsay.FILE))
    found = [in_narration(tables), shifted, heard.filter(containing(shifted.sort("start"), heard["start"]) < 0)]
    rows = pl.concat([make("reported", part.with_columns(source=pl.lit("model"))) for part in found])
    return {"reported": rows.sort("start")}


def in_narration(tables: Tables) -> pl.DataFrame:
    """The stretches that stand outside quotation marks, with their owners."""
    words = narrated_words(tables)
    if words.is_empty():
        return make("reported")
    words = wording.with_wording(words, wording.fitted())
    clauses = clause_features(words)
    classed = clauses.hstack(network.class_chances(words, clauses, tables["encodings"]))
    stretches = join_clauses(words, with_chance(classed))
    return with_minds(tables, words, owners.with_owners(tables, words, stretches, _load(owners.FILE)))


STAGE = Stage(
    name="reported",
    label="Finding reported speech and thought",
    version=5,
    needs=(
        *("structure", "chapters", "paragraphs", "sentences", "italics", "tokens", "encodings"),
        *("characters", "narrators", "mentions", "quotations"),
    ),
    makes=("reported",),
    run=find_reported,
    models=(wording.FILE, network.FILE, owners.FILE, in_marks.FILE, hearsay.FILE),
    cost=1.5,
)
