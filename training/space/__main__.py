"""Fit both classifiers, and write them into the model bundle."""

import json
from pathlib import Path

import click
import numpy as np
import polars as pl
from safetensors.numpy import load_file
from scipy import sparse

from inquit.annotate.space import HEAD_FILE, TERMS_FILE, mean_states
from inquit.annotate.space.loose import encoded_batches
from inquit.evaluate.space.passages import HELD_OUT
from inquit.measures.space.metrics import macro_f1
from inquit.measures.space.passages import SIZE, window_sums
from inquit.measures.space.pooling import logistic, mean_divisor
from inquit.runtime import bundle, terms
from training.space import cues, data, linear, novels, trash
from training.space.linear import Vector

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("domestic", type=FOLDER)
@click.argument("unlabelled", type=FOLDER)
@click.argument("tagger", type=click.Path(exists=True, dir_okay=False))
@click.option(
    "--fresh",
    type=click.Path(path_type=Path),
    required=True,
    help="An .npy file that keeps the fresh encoders' scores.",
)
@click.option("--leave-out", type=click.Path(path_type=Path), required=True, help="A sheet with an `author` column.")
def main(domestic: Path, unlabelled: Path, tagger: str, fresh: Path, leave_out: Path) -> None:
    """DOMESTIC holds the data of Guhr et al., UNLABELLED plain-text novels, and TAGGER is the tagger's safetensors."""
    agreed, disputed = data.training(domestic), data.leftovers(domestic).filter(trash=0)
    if not fresh.exists():
        from training.space import encoder

        np.save(fresh, encoder.held_out(agreed))
    sentences = novels.read(unlabelled)
    words = cues.prepare(novels.grouped(sentences, SIZE), data.extremes(domestic, leave_out))
    weights, head, held_out = fit_domestic(words, agreed, disputed, np.load(fresh), setting_head(tagger))
    write(pl.DataFrame({"term": words.vocabulary, "cues": weights}), trash.fit(domestic, sentences), head, held_out)


def setting_head(tagger: str) -> tuple[Vector, float]:
    """The tagger's own log-odds of domestic against other, which are linear in its states."""
    stored = load_file(tagger)
    weight, bias = (stored[f"setting.{name}"].astype(np.float64) for name in ("weight", "bias"))
    return weight[1] - weight[0], bias[1] - bias[0]


def fit_domestic(
    words: cues.Cues, agreed: pl.DataFrame, disputed: pl.DataFrame, fresh: Vector, head: tuple[Vector, float]
) -> tuple[Vector, dict[str, object], dict[str, float]]:
    """The cues' weights, the head on the states, and each agreed passage's held-out probability.

    The cues and the encoder have an equal say: the encoder's log-odds are scaled to the spread of the cues' on
    passages that neither saw. One temperature, which moves no passage across 0.5, calibrates their sum.
    """
    counts, targets, folds = words.counts(agreed["text"]), agreed["domestic"].to_numpy(), agreed["fold"].to_numpy()
    from_cues, blended = cross_validate(words, counts, targets, folds, fresh)
    plainer = cross_validate(words.without("extremes"), counts, targets, folds, fresh)[1]
    parts = {"cues": from_cues, "fresh encoders": fresh, "both": blended, "both, without the extremes": plainer}
    for name, scores in parts.items():
        print(f"held-out macro F1, {name}: {macro_f1(targets > 0.5, scores > 0):.3f}")

    weights, bias = words.fit(counts, targets)
    unseen_cues, unseen_states = words.counts(disputed["text"]) @ weights + bias, tagger_scores(disputed["text"], *head)
    balance = unseen_cues.std() / unseen_states.std()
    unseen = np.r_[blended, unseen_cues + balance * unseen_states]
    heat = linear.fit(unseen[:, None], np.r_[targets, disputed["domestic"]], penalty=0)[0]
    states = {"states": (heat * balance * head[0]).round(6).tolist(), "bias": heat * (balance * head[1] + bias)}
    return heat * weights, states, dict(zip(agreed["key"], logistic(heat * blended).round(4).tolist(), strict=True))


def cross_validate(
    words: cues.Cues, counts: sparse.csr_array, targets: Vector, folds: Vector, fresh: Vector
) -> tuple[Vector, Vector]:
    """Held-out log-odds from the cues, and from the cues with the fresh encoders."""
    from_cues, blended = np.zeros(len(targets)), np.zeros(len(targets))
    for test in (folds == fold for fold in np.unique(folds)):
        weights, bias = words.fit(counts[~test], targets[~test])
        from_cues[test] = counts[test] @ weights + bias
        blended[test] = from_cues[test] + fresh[test] * from_cues[test].std() / fresh[test].std()
    return from_cues, blended


def tagger_scores(passages: pl.Series, weight: Vector, bias: float) -> Vector:
    scores = []
    for sentences, runs in encoded_batches(passages.to_list()):
        length = terms.lengths(terms.tokens(sentences["text"]), sentences.height)
        summed = window_sums(length * (mean_states(sentences) @ weight + bias), runs)
        scores.append(summed / mean_divisor(window_sums(length, runs)))
    return np.concatenate(scores)


def write(
    cue_weights: pl.DataFrame, trash_weights: pl.DataFrame, head: dict[str, object], held_out: dict[str, float]
) -> None:
    table = cue_weights.join(trash_weights, on="term", how="full", coalesce=True).sort("term")
    rounded = pl.col("cues", "trash").fill_null(0).round(3).cast(pl.Float32)
    table.with_columns(rounded, pl.col("english").fill_null(False)).write_parquet(
        bundle.FOLDER / TERMS_FILE, compression_level=19
    )
    for file, content in ((bundle.FOLDER / HEAD_FILE, head), (HELD_OUT, held_out)):
        file.write_text(json.dumps(content) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
