"""Fit both classifiers, and write them into the model bundle."""

import json
from pathlib import Path

import click
import numpy as np
import polars as pl
from safetensors.numpy import load_file

from inquit.evaluate.space.passages import HELD_OUT
from inquit.measures.space.passages import SIZE
from inquit.pipeline.space import HEAD_FILE, TERMS_FILE
from inquit.runtime import bundle
from training.space import cues, data, domestic, novels, surroundings, trash
from training.space.linear import Vector

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", metavar="DOMESTIC", type=FOLDER)
@click.argument("unlabelled", type=FOLDER)
@click.argument("tagger", type=click.Path(exists=True, dir_okay=False))
@click.option(
    "--fresh",
    type=click.Path(path_type=Path),
    required=True,
    help="An .npz file that keeps the fresh encoders' results.",
)
@click.option("--leave-out", type=click.Path(path_type=Path), required=True, help="A sheet with an `author` column.")
def main(folder: Path, unlabelled: Path, tagger: str, fresh: Path, leave_out: Path) -> None:
    """DOMESTIC holds the data of Guhr et al., UNLABELLED plain-text novels, and TAGGER is the tagger's safetensors."""
    agreed, disputed = data.training(folder), data.leftovers(folder).filter(trash=0)
    sentences = novels.read(unlabelled)
    passages = novels.grouped(sentences, SIZE)
    sample = passages["text"].gather(surroundings.sample(passages.height))
    words = cues.prepare(passages, data.extremes(folder, leave_out))
    fitted = domestic.fit(words, agreed, disputed, sample, setting_head(tagger), stand_ins(fresh, agreed, sample))
    write(
        pl.DataFrame({"term": words.vocabulary, "cues": fitted.cues}),
        trash.fit(folder, sentences),
        {"states": fitted.head[:-1].round(6).tolist(), "bias": fitted.head[-1]},
        dict(zip(agreed["key"], fitted.held_out.round(4).tolist(), strict=True)),
    )


def setting_head(tagger: str) -> Vector:
    """The tagger's own log-odds of domestic against other, which are linear in its states: weights, then the bias."""
    stored = load_file(tagger)
    other, home, _ = np.c_[stored["setting.weight"], stored["setting.bias"]].astype(np.float64)
    return home - other


def stand_ins(file: Path, agreed: pl.DataFrame, sample: pl.Series) -> domestic.StandIns:
    """They take a quarter of an hour, so they are kept in `file`."""
    if not file.exists():
        from training.space import encoder

        states, sampled = (encoder.untuned_states(texts.to_list()) for texts in (agreed["text"], sample))
        with file.open("wb") as stream:
            np.savez(stream, scores=encoder.held_out(agreed), states=states, sample=sampled)
    with np.load(file) as stored:
        return domestic.StandIns(**{name: stored[name].astype(np.float64) for name in stored})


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
