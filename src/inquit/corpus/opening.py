"""Opening whatever `inquit analyze` wrote."""

from pathlib import Path
from typing import Any

from inquit.batch.layout import is_corpus
from inquit.book import load_book
from inquit.core.types import Location


def load(path: Location) -> Any:
    """Open a stored book as a `Book`, or a stored corpus as a `Corpus`, with corrections. No model is loaded."""
    if not is_corpus(Path(path)):
        return load_book(path)
    from inquit.corpus.corpus import Corpus

    return Corpus(Path(path))
