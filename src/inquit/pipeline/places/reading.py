"""What the models of scenes read of a book, worked out once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.schemas import ENCODING_WIDTH
from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.english import places as english
from inquit.pipeline.places import uses
from inquit.pipeline.places.linear import Linear
from inquit.pipeline.places.residents import residents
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
    "plurals": pl.col("xpos") == "NNS",
    "habits": WORD.is_in(english.HABITUAL),
    "times": WORD.is_in(english.TIMES),
    "time_nouns": SENSE == "B-noun.time",
    "laters": WORD.is_in(english.LATER),
    "arrivals": WORD.is_in(english.ARRIVING),
    "departures": WORD.is_in(english.LEAVING),
    "motions": SENSE == "B-verb.motion",
    "contacts": SENSE.is_in(["B-verb.contact", "B-verb.perception", "B-noun.body"]),
    "names": pl.col("entity") == "B-PER-PROP",
}


@dataclass(frozen=True)
class Reading:
    tables: Tables
    name_model: Linear

    @cached_property
    def words(self) -> pl.DataFrame:
        return word_table(self.tables)

    @cached_property
    def people(self) -> pl.DataFrame:
        return people_in(self.words, self.tables)

    @cached_property
    def narrated_people(self) -> pl.DataFrame:
        return self.people.filter(~pl.col("quoted"))

    @cached_property
    def places(self) -> pl.DataFrame:
        """The mentions. Those of one place share a `key`. "The room" is not `specific`, but "Ruth's room" is."""
        found = place_mentions(self.tables, self.words, self.name_model)
        found = found.hstack(self.words.select("quoted", "word")[found["row"]])
        found = found.with_columns(residents(self.words, self.people, found))
        found = found.with_columns(
            owned_by=lookup(self.people, "character", found["owner"].fill_null(-1)),
            home_of=lookup(self.people, "character", found["resident"].fill_null(-1)),
        )
        noun = pl.col("place").replace(english.HOME, english.HOUSE)
        return found.with_columns(
            key=pl.concat_str("owned_by", noun, separator="'s ", ignore_nulls=True),
            specific=pl.col("owned_by").is_not_null() | ~pl.col("place").is_in(english.UNSPECIFIC),
        )

    @cached_property
    def person_uses(self) -> pl.DataFrame:
        return uses.of_people(self.words, self.narrated_people, self.counts)

    @cached_property
    def place_uses(self) -> pl.DataFrame:
        return uses.of_places(self.words, self.places, self.counts)

    @cached_property
    def counts(self) -> pl.DataFrame:
        """For each sentence: its `paragraph`, its `length` in words, each of `NARRATED`, and its signs of a home."""
        space, narration = self.tables["space"], self.words.filter(~pl.col("quoted"), pl.col("sentence") >= 0)
        sentences = narration["sentence"].to_numpy()
        tests = narration.with_columns(**NARRATED).select(list(NARRATED))
        counts = {test.name: np.bincount(sentences[test.to_numpy()], minlength=space.height) for test in tests}
        counted = space.select("length", "cues", "states").with_columns(**counts).cast(pl.Float64)
        return counted.with_columns(paragraph=containing(self.tables["paragraphs"], space["start"]))

    @cached_property
    def vectors(self) -> NDArray[np.float32]:
        """[sentences, ENCODING_WIDTH]"""
        encodings, count = self.tables["encodings"], self.tables["sentences"].height
        return mean_states(encodings) if encodings.height == count else np.zeros((count, ENCODING_WIDTH), np.float32)

    def runs(self, spans: pl.DataFrame) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The row of the first sentence that starts in each span, and of the first that starts after it."""
        starts = self.tables["sentences"]["start"].to_numpy()
        return starts.searchsorted(spans["start"]), starts.searchsorted(spans["end"])

    def sentence_at(self, offsets: pl.Series) -> NDArray[np.int64]:
        return containing(self.tables["sentences"], offsets)
