"""The domestic classifier: the cues, the tagger's setting head and the surroundings head, added together."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.measures.space.passages import window_sums
from inquit.measures.space.pooling import logistic, mean_divisor
from inquit.pipeline.space import mean_states
from inquit.pipeline.space.passages import encoded_batches
from inquit.pipeline.tagging import tables_for_text
from inquit.runtime import terms
from training.logistic import fit_logistic, fit_with_bias
from training.space import surroundings
from training.space.cues import Cues
from training.space.data import FOLDS
from training.space.linear import Vector

SAYS = np.array([1.0, 1.0, 0.5])  # of the cues, the setting head and the surroundings head, in standard deviations
SILENT_WEIGHT = 0.3  # of a passage's copy that has lost the sentences which name a room
LEAST_SENTENCES = 3  # in such a copy
SETTING_PENALTY = 3.0


@dataclass(frozen=True)
class StandIns:
    """From encoders that never saw the label: each agreed passage's log-odds and state, and the sample's states."""

    scores: Vector
    states: Vector
    sample: Vector


@dataclass(frozen=True)
class Judges:
    """The weights of the terms, with their bias; and two heads on the tagger's states, each ending in its bias."""

    cues: Vector
    bias: float
    setting: Vector
    surroundings: Vector


class Fitting:
    """The labelled passages, agreed and then disputed, and the judges that each fold's complement gives.

    `sample` is the text of `surroundings.sample`.
    """

    def __init__(self, words: Cues, agreed: pl.DataFrame, disputed: pl.DataFrame, sample: pl.Series) -> None:
        unsure = disputed.with_columns(fold=pl.int_range(pl.len()) % FOLDS)
        self.words, self.rows = words, _with_silent_copies(words, agreed, unsure)
        self.counts = words.counts(self.rows["text"])
        self.states = np.r_[pooled_states(agreed["text"]), pooled_states(disputed["text"])]  # [passages, width + 1]
        self.sampled = pooled_states(sample)[:, :-1]
        passages = self.rows.head(len(self.states))
        self.targets, self.folds = passages["domestic"].to_numpy(), passages["fold"].to_numpy()
        self.is_agreed = np.arange(passages.height) < agreed.height
        self.by_fold = [self._judges(self.rows["fold"].to_numpy() != fold) for fold in range(FOLDS)]

    def weights(self) -> tuple[Vector, Vector]:
        """The log-odds of each term, and the one head on the states, before calibration.

        The disputed passages, which the tagger never saw, set the scale of each judge.
        """
        scales, shift = _balance(self._held_out()[~self.is_agreed])
        judges = self._judges(np.full(self.rows.height, True))
        head = scales[1] * judges.setting + scales[2] * judges.surroundings
        head[-1] += judges.bias + shift
        return judges.cues, head

    def calibrate(self, fresh: StandIns) -> tuple[float, Vector]:
        """The inverse temperature, which moves no passage across 0.5, and a probability for each agreed passage.

        Those passages are scored with the stand-ins, as the tagger was trained on them.
        """
        parts = self._held_out()
        agreed, folds = parts[self.is_agreed], self.folds[self.is_agreed]
        agreed[:, 1] = fresh.scores
        centred = fresh.states - fresh.sample.mean(axis=0)
        for fold, judges in enumerate(self.by_fold):
            head = surroundings.fit(self.words.passages @ judges.cues + judges.bias, fresh.sample)
            agreed[folds == fold, 2] = centred[folds == fold] @ head
        scores = np.r_[_blended(agreed), _blended(parts[~self.is_agreed])]
        (inverse_temperature,) = fit_logistic(scores[:, None], self.targets, 1, penalty=0)
        return inverse_temperature, logistic(inverse_temperature * scores[self.is_agreed])

    def _held_out(self) -> Vector:
        """[passages, 3]: the score of each judge, as fitted without the passage's fold."""
        parts = np.zeros((len(self.states), 3))
        for fold, judges in enumerate(self.by_fold):
            own = np.flatnonzero(self.folds == fold)
            parts[own, 0] = self.counts[own] @ judges.cues + judges.bias
            parts[own, 1:] = self.states[own] @ np.c_[judges.setting, judges.surroundings]
        return parts

    def _judges(self, chosen: np.ndarray) -> Judges:
        """Fitted on the chosen `rows`."""
        rows = self.rows.filter(chosen)
        cues, bias = self.words.fit(self.counts[chosen], rows["domestic"].to_numpy(), rows["weight"].to_numpy())
        whole = chosen[: len(self.states)]
        around = surroundings.fit(self.words.passages @ cues + bias, self.sampled)
        centred = np.r_[around, -self.sampled.mean(axis=0) @ around]
        return Judges(cues, bias, _setting_head(self.states[whole, :-1], self.targets[whole]), centred)


def _setting_head(states: Vector, targets: Vector) -> Vector:
    """A logistic regression on the tagger's states: its weights, and then its bias."""
    centre, spread = states.mean(axis=0), np.sqrt(states.var(axis=0).sum())
    weights, bias = fit_with_bias((states - centre) / spread, targets, SETTING_PENALTY)
    return np.r_[weights / spread, bias - centre @ weights / spread]


def _balance(parts: Vector) -> tuple[Vector, float]:
    """What puts each part on the cues' scale; and a shift, as the surroundings head has no threshold of its own."""
    scales = SAYS * parts[:, 0].std() / parts.std(axis=0)
    return scales, SAYS[2] * parts[:, 0].mean() - scales[2] * parts[:, 2].mean()


def _blended(parts: Vector) -> Vector:
    scales, shift = _balance(parts)
    return parts @ scales + shift


def _with_silent_copies(words: Cues, agreed: pl.DataFrame, disputed: pl.DataFrame) -> pl.DataFrame:
    """Most labelled passages name a room, and most in a novel name none. The setting is the same."""
    split = [texts(text, tables_for_text(text, [(0, len(text))])["sentences"]) for text in agreed["text"]]
    sentences = agreed.with_columns(text=pl.Series(split)).explode("text").drop_nulls("text")
    names_a_room = pl.Series(words.counts(sentences["text"]) @ words.rooms > 0)
    silent = sentences.with_columns(named=names_a_room).filter(pl.col("named").any().over("key"), ~pl.col("named"))
    copies = silent.filter(pl.len().over("key") >= LEAST_SENTENCES).group_by(
        "key", "domestic", "fold", maintain_order=True
    )
    frames = [agreed, disputed, copies.agg(pl.col("text").str.join(" "), weight=SILENT_WEIGHT)]
    return pl.concat(frames, how="diagonal_relaxed").with_columns(pl.col("weight").fill_null(1))


def pooled_states(passages: pl.Series) -> Vector:
    """[passages, width + 1]: the tagger's states, and a 1 for the bias, pooled as the product pools them."""
    pooled = []
    for sentences, runs in encoded_batches(passages.to_list()):
        length = terms.lengths(terms.tokens(sentences["text"]), sentences.height)
        summed = window_sums(np.c_[mean_states(sentences), np.ones(len(length))] * length[:, None], runs)
        pooled.append(summed / mean_divisor(summed[:, -1:]))
    return np.vstack(pooled)
