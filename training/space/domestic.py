"""The domestic classifier: the cues, the tagger's setting head and the surroundings head, added together."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.measures.space.metrics import macro_f1
from inquit.measures.space.passages import window_sums
from inquit.measures.space.pooling import logistic, mean_divisor
from inquit.pipeline.space import mean_states
from inquit.pipeline.space.passages import encoded_batches
from inquit.pipeline.tagging import tables_for_text
from inquit.runtime import terms
from training.space import linear, surroundings
from training.space.cues import Cues
from training.space.data import FOLDS
from training.space.linear import Vector

SAYS = np.array([1.0, 1.0, 0.5])  # of the cues, the setting head and the surroundings head, in standard deviations
SILENT_WEIGHT = 0.3  # of a passage's copy that has lost the sentences which name a room
LEAST_SENTENCES = 3  # in such a copy


@dataclass(frozen=True)
class StandIns:
    """From encoders that never saw the label: each agreed passage's log-odds and state, and the sample's states."""

    scores: Vector
    states: Vector
    sample: Vector


@dataclass(frozen=True)
class DomesticHeads:
    """`head` is on the states, and then a bias. `held_out` is a probability for each agreed passage."""

    cues: Vector
    head: Vector
    held_out: Vector


def fit(
    words: Cues, agreed: pl.DataFrame, disputed: pl.DataFrame, sample: pl.Series, setting: Vector, fresh: StandIns
) -> DomesticHeads:
    """`sample` is the text of `surroundings.sample`, and `setting` the tagger's own head.

    The agreed passages are scored with the stand-ins, as the tagger was fitted on them. The disputed ones, which it
    never saw, set the scale of each part that is shipped. One temperature, which moves no passage across 0.5,
    calibrates both.
    """
    unsure = disputed.with_columns(fold=pl.int_range(pl.len()) % FOLDS)
    rows = _with_silent_copies(words, agreed, unsure)
    counts, targets = words.counts(rows["text"]), rows["domestic"].to_numpy()
    states, sampled = pooled_states(disputed["text"]), pooled_states(sample)[:, :-1]
    folds, first, both = rows["fold"].to_numpy(), agreed.height, agreed.height + disputed.height

    def cues(chosen: np.ndarray) -> tuple[Vector, float]:
        return words.fit(counts[chosen], targets[chosen], rows["weight"].to_numpy()[chosen])

    def around(weights: Vector, bias: float, states: Vector) -> Vector:
        return surroundings.fit(words.passages @ weights + bias, states)

    parts = np.c_[np.zeros(both), np.r_[fresh.scores, states @ setting], np.zeros(both)]
    for fold in range(FOLDS):
        weights, bias = cues(folds != fold)
        stood_in = (fresh.states - fresh.sample.mean(axis=0)) @ around(weights, bias, fresh.sample)
        own = (states[:, :-1] - sampled.mean(axis=0)) @ around(weights, bias, sampled)
        test = folds[:both] == fold
        parts[test, 0], parts[test, 2] = (counts[:both] @ weights + bias)[test], np.r_[stood_in, own][test]
    held_out, (scales, shift) = _blended(parts[:first]), _balance(parts[first:])
    for name, scores in {"cues": parts[:first, 0], "fresh encoders": fresh.scores, "all three": held_out}.items():
        print(f"held-out macro F1, {name}: {macro_f1(targets[:first] > 0.5, scores > 0):.3f}")
    inverse_temperature = linear.fit(np.r_[held_out, _blended(parts[first:])][:, None], targets[:both], penalty=0)[0]

    weights, bias = cues(folds >= 0)
    surroundings_head = around(weights, bias, sampled)
    head = scales[1] * setting + scales[2] * np.r_[surroundings_head, -sampled.mean(axis=0) @ surroundings_head]
    head[-1] += bias + shift
    return DomesticHeads(
        inverse_temperature * weights, inverse_temperature * head, logistic(inverse_temperature * held_out)
    )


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
