"""What each sentence and each mention says of its scene. The models of whole scenes weigh these clues together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import lookup
from inquit.english import places as english
from inquit.pipeline.places.linear import Models
from inquit.pipeline.places.reading import Reading

Floats = NDArray[np.float64]
Columns = dict[str, NDArray]

PROBES = ("opens", "closes", "homely", "summarises")  # the outcomes of the model of a sentence's vector
# A mention of a place may show that its own scene is there, or else that the next or the last scene is.
STEPS = {"here": 0, "next": 1, "last": -1}
SIDES = {
    "indoors": ["room", "dwelling"],
    "outdoors": ["street", "outdoors"],
    "public": ["building"],
    "vehicle": ["vehicle"],
}
FORGOTTEN = 4_000  # characters after which a place that is mentioned again is new
# How much a sentence counts, in each of three views of where a scene is set: its narration, its events and its places.
_TOLD = (pl.col("narrated") / pl.col("length").clip(1)).clip(upper_bound=1)
VIEWS = {
    "told": _TOLD,
    "eventful": _TOLD * pl.col("events").clip(upper_bound=2) / 2,
    "placed": pl.sum_horizontal(*SIDES).clip(upper_bound=1),
}


@dataclass(frozen=True)
class Clues:
    reading: Reading
    models: Models

    @cached_property
    def places(self) -> pl.DataFrame:
        """The mentions of places, each with a chance for each of `STEPS`."""
        chances = {name: self.models[name].chances(self.reading.place_uses) for name in STEPS}
        return self.reading.places.with_columns(**chances)

    @cached_property
    def sentences(self) -> pl.DataFrame:
        """The reading's `counts`, each of `PROBES`, the weight of the places, and the signs of a home in each view."""
        probe = self.models["sentence"]
        scores = self.reading.vectors @ np.array(list(probe.weights.values()), np.float32) + probe.bias
        probed = dict(zip(PROBES, scores.T, strict=True))
        found = self.reading.counts.drop("paragraph").with_columns(**probed, **self._place_weights())
        found = found.with_columns(pl.col("homely", "summarises") * pl.col("length"))
        signs = pl.col("length", "cues", "states", "homely")
        return found.with_columns((signs * weight).name.prefix(f"{view}_") for view, weight in VIEWS.items())

    def _place_weights(self) -> Columns:
        """For each sentence, the sum of the chances of its places of each sort."""
        here = pl.col("here")
        is_new = (pl.col("start").diff().over("key") > FORGOTTEN).fill_null(True)
        weights = self.places.select(
            "next",
            **{side: here * pl.col("kind").is_in(kinds) for side, kinds in SIDES.items()},
            new_place=here * is_new,
            inns=here * pl.col("word").is_in(english.INNS),
            homes=here * pl.col("home_of").is_not_null(),
        )
        rows = self.reading.sentence_at(self.places["start"]).clip(0)
        return {column.name: np.bincount(rows, column.to_numpy(), self.reading.counts.height) for column in weights}

    @cached_property
    def _totals(self) -> Floats:
        """[sentences + 1, columns of `sentences`]: the sum of all before each sentence."""
        return np.vstack([np.zeros(self.sentences.width), self.sentences.to_numpy().cumsum(axis=0)])

    def sums(self, first: NDArray, stop: NDArray) -> Columns:
        """Each column of `sentences`, added up from each row of `first` up to that of `stop`."""
        return dict(zip(self.sentences.columns, (self._totals[stop] - self._totals[first]).T, strict=True))

    @cached_property
    def signs(self) -> pl.DataFrame:
        """Each sign that a `character` is there, with `how` it shows and its `weight`.

        They are `named` or otherwise `meant` in the narration; a `tagged` speaker, or one who `speaks` with no tag;
        somebody who `hears` a speech, or is `called` in it. To be only `spoken_of` is a sign of being away.
        """
        reading = self.reading
        narrated = reading.narrated_people.with_columns(weight=self.models["there"].chances(reading.person_uses))
        speech = reading.tables["quotations"].filter(medium="speech", depth=0)
        speech = speech.select("id", "start", "end", "type", "addressees", character="speaker", weight="confidence")
        heard = speech.with_columns(character="addressees").explode("character")
        spoken = reading.people.filter("quoted", kind="name")
        spoken = spoken.with_columns(lookup(speech, "id", spoken["start"]), weight=1)
        is_tagged = pl.col("type").eq_missing("explicit")
        signs = {
            "named": narrated.filter(kind="name"),
            "meant": narrated.filter(pl.col("kind") != "name"),
            "tagged": speech.filter(is_tagged),
            "speaks": speech.filter(~is_tagged),
            "hears": heard,
            "called": spoken.join(heard, on=["id", "character"], how="semi"),
            "spoken_of": spoken.join(heard, on=["id", "character"], how="anti"),
        }
        weight = pl.col("weight").cast(pl.Float64).fill_null(1)
        rows = [found.select("start", "end", "character", weight, how=pl.lit(how)) for how, found in signs.items()]
        return pl.concat(rows).drop_nulls("character").sort("start", "character", "how")
