"""What the models of scenes read of a book, worked out once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.schemas import ENCODING_WIDTH
from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.english import places as english
from inquit.pipeline.places.linear import RELATIONS_FILE, shipped
from inquit.pipeline.places.relations import statements
from inquit.pipeline.places.spotting import place_mentions
from inquit.pipeline.places.words import people_in, word_table
from inquit.pipeline.space import mean_states

WORD, SENSE = pl.col("word"), pl.col("sense")
# What is counted in the narration of each sentence.
NARRATED = {
    "narrated": pl.lit(True),
    "events": pl.col("event"),
    "perfects": pl.col("perfect") & (pl.col("upos") == "VERB"),
    "supposings": pl.col("supposed") & (pl.col("upos") == "VERB"),
    "presents": pl.col("xpos").is_in(["VBZ", "VBP"]),
    "habits": WORD.is_in(english.HABITUAL),
    "times": WORD.is_in(english.TIMES),
    "time_nouns": SENSE == "B-noun.time",
    "laters": WORD.is_in(english.LATER),
    "arrivals": WORD.is_in(english.ARRIVING),
    "departures": WORD.is_in(english.LEAVING),
    "motions": SENSE == "B-verb.motion",
    "contacts": SENSE.is_in(["B-verb.contact", "B-verb.perception", "B-noun.body"]),
    "things": SENSE.is_in(["B-noun.artifact", "B-noun.object"]),
    "abstractions": SENSE.is_in(["B-noun.cognition", "B-noun.attribute", "B-noun.state", "B-noun.act"]),
    "names": pl.col("entity") == "B-PER-PROP",
    "places": pl.col("entity").str.contains("^B-(FAC|LOC|GPE|VEH)"),
}


@dataclass(frozen=True)
class Reading:
    tables: Tables

    @cached_property
    def words(self) -> pl.DataFrame:
        return word_table(self.tables)

    @cached_property
    def people(self) -> pl.DataFrame:
        return people_in(self.words, self.tables)

    @cached_property
    def places(self) -> pl.DataFrame:
        return place_mentions(self.tables, self.words)

    @cached_property
    def statements(self) -> pl.DataFrame:
        return statements(self.words, self.people, self.places, shipped(RELATIONS_FILE)["relation"])

    @cached_property
    def counts(self) -> pl.DataFrame:
        """For each sentence: its `length` in words, each of `NARRATED`, its `statements`, and its signs of a home."""
        space, narration = self.tables["space"], self.words.filter(~pl.col("quoted"), pl.col("sentence") >= 0)
        sentences = narration["sentence"].to_numpy()
        tests = narration.with_columns(**NARRATED).select(list(NARRATED))
        counts = {test.name: np.bincount(sentences, test.to_numpy(), space.height) for test in tests}
        stated = self.statements.filter(~pl.col("earlier"), ~pl.col("quoted"))
        counts["statements"] = np.bincount(self.sentence_at(stated["start"]).clip(0), minlength=space.height)
        counted = space.select(pl.col("length", "cues", "states").cast(pl.Float64)).with_columns(**counts)
        narrated_share = (pl.col("narrated") / pl.col("length").clip(1)).clip(upper_bound=1)
        return counted.with_columns((pl.col("cues", "states") * narrated_share).name.prefix("narrated_"))

    @cached_property
    def vectors(self) -> NDArray[np.float32]:
        """[sentences, ENCODING_WIDTH]"""
        encodings, count = self.tables["encodings"], self.tables["sentences"].height
        return mean_states(encodings) if encodings.height == count else np.zeros((count, ENCODING_WIDTH), np.float32)

    def runs(self, spans: pl.DataFrame) -> pl.DataFrame:
        """The sentences that start in each span: from row `first` up to row `stop`."""
        starts = self.tables["sentences"]["start"].to_numpy()
        return pl.DataFrame({"first": starts.searchsorted(spans["start"]), "stop": starts.searchsorted(spans["end"])})

    def sentence_at(self, offsets: pl.Series) -> NDArray[np.int64]:
        return containing(self.tables["sentences"], offsets)
