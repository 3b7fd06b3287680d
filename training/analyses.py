"""Whole analyses of labelled novels, which several commands can share."""

from pathlib import Path

from inquit.book import load_book
from inquit.cli.analyses import analysed
from inquit.core.tables import Tables
from inquit.store.folder import SUFFIX, is_book


def kept_analysis(source: Path, work: Path) -> Tables:
    """The analysis of a file that the folder `work` has, as it is. It is made only if it is not there."""
    stored = work / (source.stem + SUFFIX)
    book = load_book(stored) if is_book(stored) else analysed(source, work, source.stem)
    return book.tables
