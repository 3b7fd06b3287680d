"""Where a scene begins: a paragraph that opens as chapters do, with another company, place or time after it."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.sections import section_spans
from inquit.core.spans import containing
from inquit.measures.space.passages import window_sums
from inquit.measures.space.pooling import cue_divisor, mean_divisor
from inquit.pipeline.places.linear import Models
from inquit.pipeline.places.reading import Reading
from inquit.pipeline.places.words import SUBJECTS

Floats = NDArray[np.float64]

NEAR, FAR = 120, 400  # words on each side of a paragraph's start that are compared
COMPANY_SLOTS = 64  # a larger cast shares them, which bounds memory
OPENING_CUES = ("times", "time_nouns", "laters", "arrivals", "motions", "names", "statements", "events", "perfects")
OWN_CUES = ("times", "arrivals", "motions", "places", "statements")
CLOSING_CUES = ("departures", "motions", "places", "times", "statements")


class Edges:
    """The start of each paragraph, as a row of `sentences`, and the runs of sentences around it in its section."""

    def __init__(self, reading: Reading) -> None:
        paragraphs, sections = reading.tables["paragraphs"], section_spans(reading.tables)
        self.own = reading.runs(paragraphs)
        self.section = reading.runs(sections)[containing(sections, paragraphs["start"])]
        self.at = self.own["first"].to_numpy()
        self.passed = np.r_[0, reading.counts["length"].to_numpy().cumsum()]  # words before each sentence

    @property
    def opens_section(self) -> NDArray[np.bool_]:
        return self.at == self.section["first"].to_numpy()

    def before(self, words: int) -> pl.DataFrame:
        first = self.passed.searchsorted(self.passed[self.at] - words, "right") - 1
        return pl.DataFrame({"first": first.clip(self.section["first"].to_numpy(), self.at), "stop": self.at})

    def after(self, words: int) -> pl.DataFrame:
        stop = self.passed.searchsorted(self.passed[self.at] + words)
        return pl.DataFrame({"first": self.at, "stop": stop.clip(max=self.section["stop"].to_numpy())})

    def length(self, runs: pl.DataFrame) -> Floats:
        return self.passed[runs["stop"].to_numpy()] - self.passed[runs["first"].to_numpy()]


def sums(counts: pl.DataFrame, runs: pl.DataFrame) -> pl.DataFrame:
    """Each column of `counts`, added up over each run."""
    return pl.DataFrame(window_sums(counts.to_numpy(), runs), counts.columns, orient="row")


def probe(reading: Reading, models: Models, name: str) -> Floats:
    """Each sentence's score under a model of its vector."""
    model = models[name]
    weights = np.array([weight for (weight,) in model.weights.values()], np.float32)
    return (reading.vectors @ weights).astype(np.float64) + model.bias[0]


def cut_features(reading: Reading, edges: Edges, models: Models) -> pl.DataFrame:
    """A row for each paragraph."""
    counts, last = reading.counts, reading.counts.height - 1
    opening, closing = edges.at.clip(max=last), (edges.at - 1).clip(0)
    first_sentence, last_sentence, own = counts[opening], counts[closing], sums(counts, edges.own)
    opens, closes = probe(reading, models, "opening"), probe(reading, models, "closing")
    features = {
        "opens": opens[opening],
        "closes": closes[closing],
        "opens_in_narration": first_sentence["narrated"] / first_sentence["length"].clip(1),
        "closed_in_narration": last_sentence["narrated"] / last_sentence["length"].clip(1),
        "narrated": own["narrated"].log1p(),
        "narrated_before": own["narrated"].shift(fill_value=0).log1p(),
        "words_before": np.log1p(edges.length(edges.before(FAR))),
        "words_after": np.log1p(edges.length(edges.after(FAR))),
        "time_moves": (first_sentence["times"] > 0) & (first_sentence["laters"] > 0),
        "goes_somewhere": (first_sentence["places"] > 0) & (first_sentence["motions"] + first_sentence["arrivals"] > 0),
        **{f"opening_{name}": first_sentence[name].log1p() for name in OPENING_CUES},
        **{f"own_{name}": own[name].log1p() for name in OWN_CUES},
        **{f"closing_{name}": last_sentence[name].log1p() for name in CLOSING_CUES},
    }
    company = _company(reading)
    for name, reach in (("near", NEAR), ("far", FAR)):
        contrasts = _contrasts(reading, company, edges.before(reach), edges.after(reach))
        features |= {f"{name}_{key}": value for key, value in contrasts.items()}
    return pl.DataFrame(features)


def _contrasts(reading: Reading, company: Floats, before: pl.DataFrame, after: pl.DataFrame) -> dict[str, Floats]:
    earlier, later = _manner(sums(reading.counts, before)), _manner(sums(reading.counts, after))
    were, are = np.sqrt(window_sums(company, before)), np.sqrt(window_sums(company, after))
    return {
        **{f"{name}_change": np.abs(later[name] - earlier[name]) for name in earlier},
        "speech_grows": later["speech"] - earlier["speech"],
        "leavers": np.log1p((were * (are == 0)).sum(axis=1)),
        "comers": np.log1p((are * (were == 0)).sum(axis=1)),
        "stayers": np.log1p(np.minimum(were, are).sum(axis=1)),
    }


def _manner(counts: pl.DataFrame) -> dict[str, Floats]:
    """How much of each run is speech, how eventful its narration is, and its log-odds of a home."""
    length, narrated, events, cues, states = (
        counts.select("length", "narrated", "events", "cues", "states").to_numpy().T
    )
    return {
        "speech": 1 - narrated / mean_divisor(length),
        "events": 10 * events / mean_divisor(narrated),
        "home": np.tanh((cues / cue_divisor(length) + states / mean_divisor(length)) / 2),
    }


def _company(reading: Reading) -> Floats:
    """[sentences, COMPANY_SLOTS]: how often each person speaks, is spoken to, or is the subject of an event."""
    people, words = reading.people, reading.words
    person = words[people["row"]]
    acts = person["dep"].is_in(SUBJECTS) & ~person["quoted"] & words["event"].gather(person["verb"])
    speech = reading.tables["quotations"].filter(medium="speech")
    signs = [
        people.filter(acts).select("start", "character"),
        speech.select("start", character="speaker"),
        speech.select("start", character="addressees").explode("character"),
    ]
    found = pl.concat(signs).drop_nulls().sort("start", "character")
    slots = found.select(pl.col("start").min().over("character").rank("dense") % COMPANY_SLOTS).to_series()
    company = np.zeros((reading.counts.height, COMPANY_SLOTS))
    np.add.at(company, (reading.sentence_at(found["start"]), slots.to_numpy()), 1)
    return company


def peaks(chances: Floats, edges: Edges) -> NDArray[np.bool_]:
    """Whether each paragraph is the likeliest to begin a scene of all those that start near it."""
    position = edges.passed[edges.at]
    ranked = np.where(edges.opens_section, np.inf, chances)
    firsts, stops = position.searchsorted(position - NEAR), position.searchsorted(position + NEAR, "right")
    best = [first + int(ranked[first:stop].argmax()) for first, stop in zip(firsts, stops, strict=True)]
    return (np.array(best) == np.arange(len(chances))) & ~edges.opens_section


def scene_cuts(reading: Reading, models: Models) -> pl.DataFrame:
    """The paragraphs inside a section that may begin a scene, with the `score` of each."""
    edges = Edges(reading)
    scores = models["cut"].chances(cut_features(reading, edges, models))
    return reading.tables["paragraphs"].with_columns(score=scores).filter(peaks(scores, edges) & (scores > 0.5))
