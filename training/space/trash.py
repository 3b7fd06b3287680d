"""The weight of each term as evidence of trash.

The published trash is short and nearly all adverts, and its clean passages are long. So both sides are filled out
at every length: with novels' own sentences, and with invented adverts, notices, languages and misreadings.
"""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from inquit.evaluate.space import gold
from inquit.measures.space.pooling import TRASH_PRIOR, mean_divisor
from inquit.runtime import terms
from training.logistic import fit_logistic
from training.space import data, linear, novels
from training.space.invented import Inventor

CLEAN_PASSAGES = {1: 8_000, 2: 4_000, 3: 4_000, 6: 16_000, 12: 1_000}  # by size in sentences
INVENTED = 500  # of each kind
LEAST_BOOKS, LEAST_USES = 2, 8
PENALTY = 0.4
OCR_WEIGHT = 6.0  # the published clean passages are the only real OCR


def fit(folder: Path, sentences: pl.DataFrame) -> pl.DataFrame:
    """`term`, its weight for `trash`, and whether it is an `english` word."""
    english = _english(sentences)
    examples = pl.concat([_published(folder), _made(sentences)])
    tokens = terms.tokens(examples["text"])
    listed = terms.trash_terms(tokens, english)
    vocabulary = listed["term"].value_counts().filter(pl.col("count") >= LEAST_USES)["term"].sort()
    counts = terms.count_matrix(listed, vocabulary, examples.height)
    features = linear.divided(counts, mean_divisor(terms.lengths(tokens, examples.height)))
    scale = (features.power(2).mean(axis=0) + 1e-5) ** -0.25  # evens out common and rare terms, for the optimiser
    targets, weights = examples["trash"].to_numpy(), examples["weight"].to_numpy()
    fitted = scale * fit_logistic(features.multiply(scale).tocsr(), targets, weights, PENALTY, TRASH_PRIOR)
    table = pl.DataFrame({"term": vocabulary, "trash": fitted})
    return table.join(english.to_frame("term").with_columns(english=True), on="term", how="full", coalesce=True)


def _english(body: pl.DataFrame) -> pl.Series:
    words = pl.concat(terms.tokens(book["text"])["word"].unique() for book in body.partition_by("book"))
    return words.value_counts().filter(pl.col("count") >= LEAST_BOOKS, pl.col("word").str.contains("^[a-z]+$"))["word"]


def _published(folder: Path) -> pl.DataFrame:
    rows = gold.read(folder, "training trash").unique("key", maintain_order=True)
    labelled = rows.filter(~pl.col("key").is_in(data.test_keys(folder)) | (pl.col("label") != "trash"))
    agreed = labelled.select("text", trash=(pl.col("label") == "trash").cast(pl.Float64))
    sampled = data.leftovers(folder).select("text", "trash", weight=OCR_WEIGHT)
    return pl.concat([agreed.with_columns(weight=OCR_WEIGHT - (OCR_WEIGHT - 1) * pl.col("trash")), sampled])


def _made(sentences: pl.DataFrame) -> pl.DataFrame:
    clean = pl.concat(novels.grouped(sentences, size)["text"].sample(n, seed=0) for size, n in CLEAN_PASSAGES.items())
    prose = clean.shuffle(seed=0).to_list()
    rows = [(text, 0.0) for text in prose] + list(_invented(Inventor(prose)))
    return pl.DataFrame(rows, ["text", "trash"], orient="row").with_columns(weight=1.0)


def _invented(inventor: Inventor) -> Iterator[tuple[str, float]]:
    draw = inventor.random
    long = [text for text in inventor.prose if len(text) > 200]
    for _ in range(INVENTED):
        scanned = draw.choice((0, 0.03, 0.1))
        yield inventor.misread(inventor.foreign(draw.randint(15, 220)), scanned), 1.0
        yield inventor.misread(inventor.foreign(draw.randint(80, 200)) + " " + draw.choice(long)[:90], scanned), 1.0
        yield inventor.misread(inventor.contents(draw.randint(3, 18)), scanned), 1.0
        yield inventor.misread(inventor.advert(draw.randint(1, 6)), scanned), 1.0
        yield inventor.misread(inventor.notice(draw.randint(2, 6)), scanned), 1.0
        yield inventor.misread(draw.choice(long), draw.uniform(0.3, 0.9)), 1.0
        yield inventor.misread(draw.choice(long), draw.uniform(0.01, 0.12)), 0.0
        yield inventor.misread(draw.choice(inventor.prose), draw.uniform(0.01, 0.08)), 0.0
        host = draw.choice(long)
        yield f"{host} {inventor.foreign(draw.randint(1, len(host) // 25))}", 0.0
