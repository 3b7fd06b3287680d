"""Where a scene begins: a paragraph that opens as scenes do, with another company, place or time after it."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.schemas import PERSISTENCE
from inquit.core.sections import section_starts
from inquit.measures.space.pooling import cue_divisor, mean_divisor
from inquit.pipeline.places.clues import Clues, Columns, Floats
from inquit.pipeline.places.linear import squashed

USUAL_CHANCE = 0.18  # above which a paragraph begins a scene, at the usual persistence
REACHES = {"near": 60, "mid": 200, "far": 600}  # words on each side of a paragraph's start that are compared
SHORTEST = 70  # words in a scene, unless its section is shorter
COMPANY_SLOTS = 64  # a larger cast shares them, which bounds memory
MOVES = ("narrated", "times", "motions", "new_place")
OPENING_CUES = (*MOVES, "opens", "length", "time_nouns", "laters", "arrivals", "names", "perfects", "events")
CLOSING_CUES = (*MOVES, "closes", "departures", "next")
PARAGRAPH_CUES = (*MOVES, "length", "arrivals", "departures", "next")


class Edges:
    """The paragraphs: each runs from row `first` of the sentences up to row `stop`, and has a `position` in words."""

    def __init__(self, clues: Clues) -> None:
        tables = clues.reading.tables
        self.first, self.stop = clues.reading.runs(tables["paragraphs"])
        self.passed = np.r_[0, clues.sentences["length"].to_numpy().cumsum()]  # words before each sentence
        self.position = self.passed[self.first]
        self.opens_section = np.isin(tables["paragraphs"]["start"], section_starts(tables))

    def before(self, words: int) -> NDArray[np.int64]:
        """For each paragraph, the sentence that begins about this many words earlier."""
        return (self.passed.searchsorted(self.position - words, "right") - 1).clip(0, self.first)

    def after(self, words: int) -> NDArray[np.int64]:
        return self.passed.searchsorted(self.position + words).clip(self.first, len(self.passed) - 1)


def features(clues: Clues, edges: Edges) -> pl.DataFrame:
    """A row for each paragraph."""
    first, stop = edges.first, edges.stop
    parts = {
        "opening": (clues.sums(first, np.minimum(first + 1, stop)), OPENING_CUES),
        "own": (clues.sums(first, stop), PARAGRAPH_CUES),
        "closing": (clues.sums((first - 1).clip(0), first), CLOSING_CUES),
        "last": (clues.sums(np.r_[0, first[:-1]], first), PARAGRAPH_CUES),
    }
    found = {f"{part}_{name}": sums[name] for part, (sums, names) in parts.items() for name in names}
    section_edges = np.r_[edges.position[edges.opens_section], edges.passed[-1]]
    section = edges.opens_section.cumsum() - 1
    found |= {
        "opens_section": edges.opens_section,
        "words_before": edges.position - section_edges[section],
        "words_after": section_edges[section + 1] - edges.position,
        "opens_more_than_last": np.diff(found["opening_opens"], prepend=0),
        "opens_more_than_next": -np.diff(found["opening_opens"], append=0),
    }
    company = _company(clues)
    for name, reach in REACHES.items():
        contrasts = _contrasts(clues, company, edges.before(reach), first, edges.after(reach))
        found |= {f"{name}_{key}": value for key, value in contrasts.items()}
    return squashed(pl.DataFrame(found))


def _contrasts(clues: Clues, company: Floats, first: NDArray, middle: NDArray, stop: NDArray) -> Columns:
    """How the sentences from `first` up to `middle` differ from those from there up to `stop`."""
    earlier, later = _manner(clues.sums(first, middle)), _manner(clues.sums(middle, stop))
    were, are = np.sqrt(company[middle] - company[first]), np.sqrt(company[stop] - company[middle])
    return {
        **{f"{name}_change": np.abs(later[name] - earlier[name]) for name in earlier},
        **{f"{name}_growth": later[name] - earlier[name] for name in ("speech", "summary")},
        **{f"{name}_throughout": np.minimum(later[name], earlier[name]) for name in ("speech", "summary")},
        "leavers": (were * (are == 0)).sum(axis=1),
        "comers": (are * (were == 0)).sum(axis=1),
        "stayers": np.minimum(were, are).sum(axis=1) / (np.maximum(were, are).sum(axis=1) + 0.5),
    }


def _manner(sums: Columns) -> Columns:
    """How much of each run is speech, how like summary and like a home it is, and whether it speaks of indoors."""
    length = sums["length"]
    return {
        "speech": 1 - sums["narrated"] / mean_divisor(length),
        "summary": sums["summarises"] / mean_divisor(length),
        "homely": sums["homely"] / mean_divisor(length),
        "cues": np.tanh(sums["cues"] / cue_divisor(length) / 2),
        "side": np.tanh(sums["indoors"] - sums["outdoors"] - sums["vehicle"]),
    }


def _company(clues: Clues) -> Floats:
    """[sentences + 1, COMPANY_SLOTS]: the weight of the signs of each person before each sentence."""
    signs = clues.signs.filter(pl.col("how") != "spoken_of")
    slots = signs.select(pl.col("start").min().over("character").rank("dense") % COMPANY_SLOTS).to_series()
    rows = clues.reading.sentence_at(signs["start"]) + 1
    company = np.zeros((clues.sentences.height + 1, COMPANY_SLOTS))
    np.add.at(company, (rows, slots.to_numpy()), signs["weight"].to_numpy() ** 2)
    return company.cumsum(axis=0)


def _peaks(chances: Floats, edges: Edges) -> NDArray[np.bool_]:
    """Whether each paragraph is the likeliest to begin a scene of all those that start near it."""
    position = edges.position
    ranked = np.where(edges.opens_section, np.inf, chances)
    firsts, stops = position.searchsorted(position - SHORTEST), position.searchsorted(position + SHORTEST, "right")
    best = [first + int(ranked[first:stop].argmax()) for first, stop in zip(firsts, stops, strict=True)]
    return (np.array(best) == np.arange(len(chances))) & ~edges.opens_section


def scored(clues: Clues) -> pl.DataFrame:
    """The paragraphs. One that may begin a scene inside a section has a `score`, on the scale of the persistence.

    `link` is the chance that the scene before goes on, as it may even where a paragraph `opens_section`.
    """
    edges = Edges(clues)
    chances = clues.models["cut"].chances(features(clues, edges))
    odds = chances * PERSISTENCE / USUAL_CHANCE
    scores = odds / (odds + (1 - chances) * (1 - PERSISTENCE) / (1 - USUAL_CHANCE))
    score = pl.when(pl.Series(_peaks(chances, edges) & (scores > 0.5))).then(pl.Series(scores))
    paragraphs = clues.reading.tables["paragraphs"]
    return paragraphs.with_columns(score=score, link=1 - chances, opens_section=edges.opens_section)


def scenes_from(paragraphs: pl.DataFrame, begins: pl.Expr | None = None) -> pl.DataFrame:
    """Each scene, up to the start of the next. They begin as is usual, or where `begins` holds of `paragraphs`."""
    begins = pl.col("score") > PERSISTENCE if begins is None else begins
    firsts = paragraphs.filter(pl.col("opens_section") | begins)
    return firsts.with_columns(end=pl.col("start").shift(-1, fill_value=paragraphs["end"][-1]))
