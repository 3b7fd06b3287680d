"""Emotion arcs and their dynamics, as tables with rows for each voice."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from inquit.core.schemas import SPAN, Schema
from inquit.core.tables import Tables
from inquit.core.wording import counted
from inquit.errors import InquitError, UsageError
from inquit.measures import dynamics
from inquit.measures.dynamics import Floats, Steps
from inquit.measures.emotion import emotion_words
from inquit.measures.voices import Talk, by_voice, character_of
from inquit.readers.lexicon import Lexicon

WINDOW = 50  # emotion words: the window of the dynamics, and the least that an arc has by default
ARC_SHARE = 0.1  # of a voice's emotion words, in the default window of its arc
POINTS_IN_WINDOW = 20
WINDOWS_NEEDED = 2

_VOICE: Schema = {"voice": pl.String, "character": pl.String}
_KEY: Schema = _VOICE | {"dimension": pl.String}
_STRETCH: Schema = {"since": pl.Float64, "until": pl.Float64} | SPAN
_SIZE: Schema = {"emotion_words": pl.Int32, "window": pl.Int32}


def _floats(*names: str) -> Schema:
    return dict.fromkeys(names, pl.Float64)


def _runs(prefix: str = "") -> Schema:
    rates = ("peak_distance", "length", "rise_rate", "recovery_rate")
    return {f"{prefix}displacements": pl.Int32} | _floats(*(prefix + name for name in rates))


ARC = _KEY | _floats("position", "value") | _STRETCH | _floats("home_low", "home_high") | {"window": pl.Int32}
EXTREMES = _KEY | {"extreme": pl.String} | _floats("position", "value", "z") | _STRETCH | {"window": pl.Int32}
DISPLACEMENTS = _KEY | {"side": pl.String} | _floats("position", "peak_distance") | {"length": pl.Int32}
DISPLACEMENTS |= _floats("rise_rate", "recovery_rate") | _STRETCH
DYNAMICS = _KEY | _SIZE | _floats("word_mean", "mean", "variability", "home_low", "home_high", "at_home", "distance")
DYNAMICS |= _runs() | _runs("high_") | _runs("low_") | {"reason": pl.String}
HOME_BASES = _VOICE | _SIZE | _floats("valence", "arousal", "variability", "major", "minor", "angle", "area", "at_home")
HOME_BASES |= _runs() | {"reason": pl.String}


class TooLittleTextError(InquitError):
    """A voice has too few words for the measure that was asked for."""


@dataclass(frozen=True, eq=False)
class Track:
    """One voice's emotion words, in order, and how many of them make a state. `label` names it in messages."""

    voice: str
    label: str
    words: pl.DataFrame
    window: int

    def __post_init__(self) -> None:
        if self.window < 1:
            raise UsageError(f"A window cannot hold {self.window} words.", "Give 1 or more.")

    @property
    def reason(self) -> str | None:
        """Why there is no arc, if there is none."""
        count, needed = self.words.height, WINDOWS_NEEDED * self.window
        if count >= needed:
            return None
        found = counted(count, "emotion word")
        return f"No arc for {self.label}: {found}, and a window of {self.window:,} needs {needed:,}."

    def states(self, dimension: str) -> Floats:
        return dynamics.rolling_mean(self.words[dimension].to_numpy(), self.window)

    def key(self, **more: Any) -> dict[str, Any]:
        return {"voice": self.voice, "character": character_of(self.voice), "window": self.window} | more

    def position(self, steps: Steps) -> Floats:
        """Where in the book these states are: at the middle word of their windows."""
        at = self.words["position"].to_numpy()
        return (at[steps + (self.window - 1) // 2] + at[steps + self.window // 2]) / 2

    def stretch(self, first: Steps, last: Steps) -> dict[str, Any]:
        """The text of the windows from each `first` state to its `last`."""
        at, closing = self.words["position"].to_numpy(), last + self.window - 1
        start, end = self.words["start"].to_numpy(), self.words["end"].to_numpy()
        return {"since": at[first], "until": at[closing], "start": start[first], "end": end[closing]}


def tracks(tables: Tables, talk: Talk, window: int | None, lexicon: Lexicon, negation: bool) -> list[Track]:
    """A track for each voice of the talk. With no `window`, each has one that suits its length."""
    words = tables.derived(emotion_words, lexicon, negation)
    return [
        Track(
            voice, talk.describe(voice), own, max(WINDOW, round(own.height * ARC_SHARE)) if window is None else window
        )
        for voice, own in by_voice(tables, words, talk)
    ]


def _states(tracks: Iterable[Track], dimensions: Sequence[str]) -> Iterator[tuple[Track, str, Floats]]:
    return ((track, name, track.states(name)) for track in tracks if not track.reason for name in dimensions)


def _table(schema: Schema, blocks: Iterable[dict[str, Any]]) -> pl.DataFrame:
    """Stack blocks of rows. In a block, each column is an array or one value for all its rows."""
    listed = list(blocks)
    if not listed:
        return pl.DataFrame(schema=schema)
    owners = np.repeat(np.arange(len(listed)), [len(block["position"]) for block in listed])

    def column(name: str) -> pl.Series:
        values = [block[name] for block in listed]
        if isinstance(values[0], np.ndarray):
            return pl.Series(name, np.concatenate(values), nan_to_null=True).cast(schema[name])
        return pl.Series(name, values, schema[name]).gather(owners)

    return pl.DataFrame([column(name) for name in schema])


def arcs(tracks: Iterable[Track], dimensions: Sequence[str], step: int | None = None) -> pl.DataFrame:
    """Every `step`th state of each track, with its first, last, lowest and highest."""
    if step is not None and step < 1:
        raise UsageError(f"A step cannot be {step} words.", "Give 1 or more.")

    def points(track: Track, dimension: str, states: Floats) -> dict[str, Any]:
        stride = step or math.ceil(track.window / POINTS_IN_WINDOW)
        regular = np.arange(0, len(states), stride)
        landmarks = np.array([states.argmin(), states.argmax(), len(states) - 1])
        steps = np.union1d(regular, landmarks)
        home_low, home_high = dynamics.home_base(states)
        key = track.key(dimension=dimension, home_low=home_low, home_high=home_high)
        return key | _points(track, states, steps)

    return _table(ARC, (points(*each) for each in _states(tracks, dimensions)))


def _points(track: Track, states: Floats, steps: Any) -> dict[str, Any]:
    return track.stretch(steps, steps) | {"position": track.position(steps), "value": states[steps]}


def extremes(tracks: Iterable[Track], dimensions: Sequence[str]) -> pl.DataFrame:
    """The lowest and the highest window of each track. `z` counts standard deviations from its mean."""

    def ends(track: Track, dimension: str, states: Floats) -> dict[str, Any]:
        steps = np.array([states.argmin(), states.argmax()])
        deviation = max(float(states.std()), dynamics.ROUNDING)
        z = (states[steps] - states.mean()) / deviation
        key = track.key(dimension=dimension, extreme=np.array(["lowest", "highest"]))
        return key | _points(track, states, steps) | {"z": z}

    return _table(EXTREMES, (ends(*each) for each in _states(tracks, dimensions)))


def displacements(tracks: Iterable[Track], dimensions: Sequence[str]) -> pl.DataFrame:
    """Each time that a track leaves its home base. `position` is that of the peak."""

    def runs(track: Track, dimension: str, states: Floats) -> dict[str, Any]:
        found, high = dynamics.displacements(states)
        measures = {name: getattr(found, name) for name in ("peak_distance", "length", "rise_rate", "recovery_rate")}
        side = np.where(high, "high", "low")
        key = track.key(dimension=dimension, side=side, position=track.position(found.peak))
        return key | measures | track.stretch(found.first, found.after - 1)

    return _table(DISPLACEMENTS, (runs(*each) for each in _states(tracks, dimensions)))


def summaries(tracks: Iterable[Track], dimensions: Sequence[str]) -> pl.DataFrame:
    """The dynamics of each track, or the reason why it has none."""

    def row(track: Track, dimension: str) -> dict[str, Any]:
        key = track.key(dimension=dimension, emotion_words=track.words.height, reason=track.reason)
        measures = {} if track.reason else dynamics.summarise(track.states(dimension))
        return key | measures | {"word_mean": track.words[dimension].mean()}

    return pl.DataFrame([row(track, name) for track in tracks for name in dimensions], DYNAMICS)


def home_bases(tracks: Iterable[Track]) -> pl.DataFrame:
    """Each track's home base in the plane of valence and arousal, or the reason why it has none."""

    def row(track: Track) -> dict[str, Any]:
        key = track.key(emotion_words=track.words.height, reason=track.reason)
        if track.reason:
            return key
        return key | dynamics.summarise_plane(track.states("valence"), track.states("arousal"))

    return pl.DataFrame([row(track) for track in tracks], HOME_BASES)
