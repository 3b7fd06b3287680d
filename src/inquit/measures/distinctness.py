"""How far a book's voices differ in their common words, beyond what chance would give."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.errors import UsageError
from inquit.measures.voices import BOOK

COMMON_WORDS = 100
LEAST_WORDS = 500
BAND = 10  # turns of like length, among which speakers are shuffled; more where there are many voices
SCHEMA = {"voice": pl.String, "words": pl.Int32} | dict.fromkeys(
    ("divergence", "baseline", "ratio", "z", "p"), pl.Float64
)
SCHEMA |= {"reason": pl.String}


def distinctness(words: pl.DataFrame, least: int, shuffles: int, seed: int) -> pl.DataFrame:
    """The Jensen-Shannon divergence of each voice from the others, beside that of shuffled voices.

    `words` is a table from `voices.grouped`. The first row, for the book, is the mean over its voices, weighted
    by their words. Whole turns are shuffled, among turns of like length, so that each shuffled voice has as
    many turns and about as many words as the real one.
    """
    if shuffles < 2 or seed < 0:
        raise UsageError(f"Cannot make {shuffles} shuffles with the seed {seed}.", "Give 2 or more, and a seed from 0.")
    words = words.filter(~pl.col("name")).filter(pl.len().over("voice") >= least)
    sizes = words.group_by("voice").len("words").sort("words", "voice", descending=[True, False])
    if sizes.height < 2:
        reason = f"A comparison needs two voices of {least:,} words, and there {('are none', 'is one')[sizes.height]}."
        return pl.DataFrame([{"voice": BOOK, "words": words.height, "reason": reason}], SCHEMA)
    counts, owners = _turns(words, sizes["voice"])
    band = np.arange(len(owners)) // max(BAND, 2 * sizes.height)
    random = np.random.default_rng(seed)
    shuffled = (owners[np.argsort(band + random.random(len(band)))] for _ in range(shuffles))
    real, chance = _divergences(counts, owners), np.array([_divergences(counts, each) for each in shuffled])
    baseline = chance.mean(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        measures = {"ratio": real / baseline, "z": (real - baseline) / chance.std(axis=0, ddof=1)}
    columns = {
        "voice": [BOOK, *sizes["voice"]],
        "words": [words.height, *sizes["words"]],
        "divergence": real,
        "baseline": baseline,
        **{name: np.where(np.isfinite(values), values, np.nan) for name, values in measures.items()},
        "p": (1 + (chance >= real - 1e-12).sum(axis=0)) / (1 + shuffles),
        "reason": [None] * len(real),
    }
    return pl.DataFrame(columns, SCHEMA, nan_to_null=True)


def _turns(words: pl.DataFrame, voices: pl.Series) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
    """The counts [turn, common word or any other], longest turn first, and the number of each turn's voice."""
    common = words["word"].value_counts().sort("count", "word", descending=[True, False])["word"].head(COMMON_WORDS)
    turns = words.group_by("turn", "voice").len().sort("len", "turn", "voice", descending=True).with_row_index("row")
    column = pl.col("word").replace_strict(common, range(len(common)), default=len(common), return_dtype=pl.Int32)
    cells = words.join(turns, on=["turn", "voice"]).group_by("row", column).len()
    counts = np.zeros((turns.height, len(common) + 1), np.float32)
    counts[cells["row"].to_numpy(), cells["word"].to_numpy()] = cells["len"].to_numpy()
    return counts, turns["voice"].replace_strict(voices, range(len(voices))).to_numpy().astype(np.intp)


def _divergences(counts: NDArray[np.float32], owners: NDArray[np.intp]) -> NDArray[np.float64]:
    """In bits: the weighted mean, and then each voice against the rest."""
    membership = np.zeros((owners.max() + 1, len(owners)), np.float32)
    membership[owners, np.arange(len(owners))] = 1
    own = (membership @ counts).astype(np.float64)
    rest, sizes = own.sum(axis=0) - own, own.sum(axis=1)
    p, q = own / sizes[:, None], rest / rest.sum(axis=1, keepdims=True)
    each = _entropy((p + q) / 2) - (_entropy(p) + _entropy(q)) / 2
    return np.concatenate(([np.average(each, weights=sizes)], each)).clip(0)


def _entropy(shares: NDArray[np.float64]) -> NDArray[np.float64]:
    return -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=1)
