"""Fit the lexicon to the Glasgow Norms, write it, and print how well it does on ratings that it has not seen."""

import argparse
from pathlib import Path

import numpy as np
import polars as pl

from inquit.cli.output import print_table
from inquit.evaluate.recording import record
from inquit.readers.lexicon import DIMENSIONS, SHIPPED, Lexicon, read_lexicon
from inquit.store.files import write_file
from training.lexicon.check import emobank_correlations
from training.lexicon.fit import Matrix, Regression, features, held_out
from training.lexicon.forms import carries_meaning, common_forms

RARE = 0.25  # the share of the rated words, least familiar first, that is also scored apart


def word_vectors(forms: list[str], cache: Path) -> tuple[Matrix, Matrix]:
    """The slow step, which is done again only if the forms have changed."""
    if not cache.exists() or np.load(cache)["forms"].tolist() != forms:
        from training.lexicon.vectors import encoder_vectors, static_vectors

        cache.parent.mkdir(parents=True, exist_ok=True)
        np.savez(cache, forms=forms, encoder=encoder_vectors(forms), static=static_vectors(forms))
    with np.load(cache) as stored:
        return stored["encoder"], stored["static"]


def least_familiar(norms: Path, words: pl.Series) -> pl.Series:
    rated = pl.read_csv(norms, columns=["Word", "Familiarity"])
    rare = rated.filter(pl.col("Familiarity") <= pl.col("Familiarity").quantile(RARE))
    return words.is_in(rare["Word"].to_list())


def correlations(estimates: Matrix, ratings: Matrix) -> dict[str, float]:
    scores = {name: np.corrcoef(estimates[:, at], ratings[:, at])[0, 1] for at, name in enumerate(DIMENSIONS)}
    return scores | {"cases": len(ratings)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds lexicons/, british/ and unlabelled/")
    parser.add_argument("--cache", type=Path, default=Path("build/lexicon-vectors.npz"))
    parser.add_argument("--out", type=Path, default=SHIPPED)
    parser.add_argument("--record", metavar="NAME", help="store the figures in the package under this name")
    options = parser.parse_args()

    norms = options.data / "lexicons" / "glasgow_norms.csv"
    rated = read_lexicon(norms, scale=(1, 9)).entries
    words, ratings = rated["term"].to_list(), rated.drop("term").to_numpy().astype(np.float32)
    forms = sorted({*words, *filter(carries_meaning, common_forms(options.data))})
    vectors = features(forms, *word_vectors(forms, options.cache))
    examples = vectors[np.searchsorted(forms, words)]

    estimates, rare = held_out(words, examples, ratings), least_familiar(norms, rated["term"]).to_numpy()
    scores = {
        "Glasgow words, held out": correlations(estimates, ratings),
        "The least familiar quarter of them": correlations(estimates[rare], ratings[rare]),
    }

    values = Regression.fit(examples, ratings).predict(vectors).astype(np.float64)
    entries = pl.DataFrame({"term": forms}).hstack(pl.DataFrame(values, DIMENSIONS))
    entries = entries.filter(pl.Series(map(carries_meaning, forms)))
    write_file(options.out, entries.write_csv(separator="\t", float_precision=3))
    print(f"Wrote {entries.height:,} forms to {options.out}")
    for data, negation in (("EmoBank sentences", True), ("The same, without negation", False)):
        scores[data] = emobank_correlations(options.data, Lexicon("new", entries), negation)
        scores[data]["cases"] = scores[data].pop("sentences")
    table = pl.DataFrame([{"data": data} | row for data, row in scores.items()])
    print_table(table)
    if options.record:
        record(options.record, table, source="python -m training.lexicon")


if __name__ == "__main__":
    main()
