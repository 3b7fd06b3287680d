"""Emotion dynamics (Hipson and Mohammad 2021): a voice's home base, and how it leaves and regains it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Steps = NDArray[np.intp]
Summary = dict[str, float | None]

HOME_SHARE = 0.6827  # of a normal distribution, within one standard deviation of its mean
ROUNDING = 1e-9  # a smaller distance from home is rounding error


def rolling_mean(values: Floats, window: int) -> Floats:
    """The states of a voice: the mean of each run of `window` values."""
    sums = np.concatenate(([0.0], np.cumsum(values - values[0])))
    return values[0] + (sums[window:] - sums[:-window]) / window


def home_base(states: Floats) -> tuple[float, float]:
    """One population standard deviation to either side of the mean."""
    mean, deviation = float(states.mean()), float(states.std())
    return mean - deviation, mean + deviation


@dataclass(frozen=True)
class Displacements:
    """The longest runs of states outside the home base: for each, its first step, its peak and the step after it."""

    first: Steps
    peak: Steps
    after: Steps
    peak_distance: Floats

    @classmethod
    def of(cls, distance: Floats) -> "Displacements":
        """From each state's distance to the home base, which is 0 inside it."""
        away = distance > ROUNDING
        edges = np.flatnonzero(np.diff(away, prepend=False, append=False))
        first, after = edges[::2], edges[1::2]
        steps = np.flatnonzero(away)
        farthest = np.maximum.reduceat(distance, first) if len(first) else np.zeros(0)
        peaks = steps[distance[steps] == np.repeat(farthest, after - first)]
        return cls(first, peaks[np.searchsorted(peaks, first)], after, farthest)

    def only(self, kept: NDArray[np.bool_]) -> "Displacements":
        return Displacements(self.first[kept], self.peak[kept], self.after[kept], self.peak_distance[kept])

    @cached_property
    def length(self) -> Steps:
        return self.after - self.first

    @property
    def rise_rate(self) -> Floats:
        """Peak distance over the steps before the peak; NaN where there are none."""
        return self._rate(self.peak - self.first)

    @property
    def recovery_rate(self) -> Floats:
        """Peak distance over the steps after the peak; NaN where there are none."""
        return self._rate(self.after - 1 - self.peak)

    def _rate(self, steps: Steps) -> Floats:
        return self.peak_distance / np.where(steps > 0, steps, np.nan)

    def summary(self, steps: int, prefix: str = "") -> Summary:
        """Means by time step: peak distance over all `steps`, and the others over the steps that they describe."""
        measures = {
            "displacements": len(self.first),
            "peak_distance": float(self.peak_distance @ self.length) / steps,
            "length": _weighted_mean(self.length, self.length),
            "rise_rate": _weighted_mean(self.rise_rate, self.peak - self.first),
            "recovery_rate": _weighted_mean(self.recovery_rate, self.after - 1 - self.peak),
        }
        return {prefix + name: value for name, value in measures.items()}


def _weighted_mean(values: Floats | Steps, weights: Steps) -> float | None:
    return float(np.nansum(values * weights) / weights.sum()) if weights.any() else None


def distance_from_home(states: Floats) -> Floats:
    """How far each state lies above the home base, or below it if negative."""
    return states - states.clip(*home_base(states))


def displacements(states: Floats) -> tuple[Displacements, NDArray[np.bool_]]:
    """The displacements, and whether each one leaves home on the high side."""
    distance = distance_from_home(states)
    found = Displacements.of(np.abs(distance))
    return found, distance[found.first] > 0


def summarise(states: Floats) -> Summary:
    """The dynamics of one dimension, with the high and the low displacements also apart."""
    (found, high), (home_low, home_high), steps = displacements(states), home_base(states), len(states)
    return {
        "mean": float(states.mean()),
        "variability": float(states.std(ddof=1)),
        "home_low": home_low,
        "home_high": home_high,
        "at_home": 1 - int(found.length.sum()) / steps,
        "distance": float(np.abs(distance_from_home(states)).mean()),
        **found.summary(steps),
        **found.only(high).summary(steps, "high_"),
        **found.only(~high).summary(steps, "low_"),
    }


def summarise_plane(valence: Floats, arousal: Floats) -> Summary:
    """The home base in two dimensions: the ellipse that holds `HOME_SHARE` of a normal distribution of the states.

    `major` and `minor` are its semi-axes, and `angle` turns from the valence axis to the major one, in degrees.
    A state's distance from it is measured along the line to its centre.
    """
    states = np.column_stack((valence, arousal))
    offsets = states - states.mean(axis=0)
    variances, axes = np.linalg.eigh(offsets.T @ offsets / len(states))
    minor, major = radii = np.sqrt(variances.clip(0) * -2 * math.log(1 - HOME_SHARE))
    reach = np.hypot(*(offsets @ axes / np.maximum(radii, ROUNDING)).T)  # 1 on the ellipse
    found = Displacements.of(np.hypot(*offsets.T) * (1 - 1 / np.maximum(reach, 1)))
    return {
        "valence": float(valence.mean()),
        "arousal": float(arousal.mean()),
        "variability": float(states.std(axis=0, ddof=1).mean()),
        "major": float(major),
        "minor": float(minor),
        "angle": math.degrees(math.atan2(axes[1, 1], axes[0, 1])) % 180,
        "area": float(math.pi * major * minor),
        "at_home": 1 - int(found.length.sum()) / len(states),
        **found.summary(len(states)),
    }
