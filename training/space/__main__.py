"""Fit both classifiers, and write them into the model bundle."""

import json
from pathlib import Path

import click
import numpy as np
import polars as pl

from inquit.evaluate.space.passages import HELD_OUT
from inquit.measures.space.passages import SIZE
from inquit.pipeline.space import HEAD_FILE, TERMS_FILE
from inquit.runtime import bundle
from training.space import cues, data, domestic, novels, surroundings, trash

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", metavar="DOMESTIC", type=FOLDER)
@click.argument("unlabelled", type=FOLDER)
@click.option("--leave-out", type=click.Path(path_type=Path), required=True, help="A sheet with an `author` column.")
@click.option(
    "--fresh",
    type=click.Path(path_type=Path),
    help="Calibrate and cross-validate again, with fresh encoders whose results are kept in this .npz file.",
)
def main(folder: Path, unlabelled: Path, leave_out: Path, fresh: Path | None) -> None:
    """Fit on the package's tagger. DOMESTIC holds the data of Guhr et al., and UNLABELLED plain-text novels."""
    agreed, disputed = data.training(folder), data.leftovers(folder).filter(trash=0)
    sentences = novels.read(unlabelled)
    passages = novels.grouped(sentences, SIZE)
    sample = passages["text"].gather(surroundings.sample(passages.height))
    words = cues.prepare(passages, data.extremes(folder, leave_out))
    fitting = domestic.Fitting(words, agreed, disputed, sample)
    if fresh:
        scale, held_out = fitting.calibrate(stand_ins(fresh, agreed, sample))
        _write_json(HELD_OUT, dict(zip(agreed["key"], held_out.round(4).tolist(), strict=True)))
    else:
        scale = bundle.read_json(HEAD_FILE)["inverse_temperature"]
    cue_weights, head = (scale * weights for weights in fitting.weights())
    write_terms(pl.DataFrame({"term": words.vocabulary, "cues": cue_weights}), trash.fit(folder, sentences))
    stored = {"states": head[:-1].round(6).tolist(), "bias": head[-1], "inverse_temperature": scale}
    _write_json(bundle.FOLDER / HEAD_FILE, stored)


def stand_ins(file: Path, agreed: pl.DataFrame, sample: pl.Series) -> domestic.StandIns:
    """They take a quarter of an hour, so they are kept in `file`."""
    if not file.exists():
        from training.space import encoder

        states, sampled = (encoder.untuned_states(texts.to_list()) for texts in (agreed["text"], sample))
        with file.open("wb") as stream:
            np.savez(stream, scores=encoder.held_out(agreed), states=states, sample=sampled)
    with np.load(file) as stored:
        return domestic.StandIns(**{name: stored[name].astype(np.float64) for name in stored})


def write_terms(cue_weights: pl.DataFrame, trash_weights: pl.DataFrame) -> None:
    table = cue_weights.join(trash_weights, on="term", how="full", coalesce=True).sort("term")
    rounded = pl.col("cues", "trash").fill_null(0).round(3).cast(pl.Float32)
    table.with_columns(rounded, pl.col("english").fill_null(False)).write_parquet(
        bundle.FOLDER / TERMS_FILE, compression_level=19
    )


def _write_json(file: Path, content: dict[str, object]) -> None:
    file.write_text(json.dumps(content) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
