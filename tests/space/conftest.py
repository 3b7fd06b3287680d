import math
from dataclasses import replace

import polars as pl
import pytest
from builder import build

from inquit.book import Book
from inquit.core.schemas import make
from inquit.measures.space.pooling import BLANK, TRASH_PRIOR

LENGTH = 10**8  # so long that a sentence's probability is not drawn towards the prior


@pytest.fixture(scope="session")
def scored():
    """`scored(markup, domestic, trash=(), labels=())` is a Book whose sentences have these probabilities.

    `trash` lists rows of sentences, and `labels` has `(first row, last row, label)`.
    """

    def book(markup, domestic, trash=(), labels=(), **cast):
        built = build(markup, **cast)
        sentences = built.tables["sentences"]
        weight = LENGTH + BLANK
        states = [weight * math.log(p / (1 - p)) for p in domestic]
        rubbish = [weight * (-2 * TRASH_PRIOR if row in trash else 0.0) for row in range(sentences.height)]
        space = sentences.with_columns(length=LENGTH, cues=0, states=pl.Series(states), trash=pl.Series(rubbish))
        result = Book(replace(built.analysis, tables=built.analysis.tables.replace(space=make("space", space))))
        for first, last, label in labels:
            result = result.label_passage(sentences["start"][first], sentences["end"][last], label=label)
        return result

    return book
