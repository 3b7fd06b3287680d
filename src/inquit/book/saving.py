"""Storing a book in a folder that may already hold something: an older or a newer analysis, or another work."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from inquit.book import stored_answers
from inquit.book.kept_options import given_metadata
from inquit.core.llm_tables import LLM_STAGE
from inquit.core.reading import KEPT_OPTIONS
from inquit.core.same_work import is_found_in
from inquit.core.types import Location
from inquit.errors import StoreError
from inquit.store import folder, log
from inquit.store.folder import Analysis
from inquit.store.report_notice import marking_if_changed
from inquit.store.salvage import Salvage, salvage

if TYPE_CHECKING:
    from inquit.book import Book


def save(book: "Book", path: Location, *, report: bool = True, overwrite: bool = False) -> "Book":
    """Store the book in the folder `path`, with its report unless `report` is false.

    Corrections, metadata and a language model's answers that are already there are kept. If the folder has been
    analysed again since this book was opened, that newer analysis stays too, and gains this book's corrections.
    With `overwrite`, this book's analysis replaces whatever is there, but for another work that has been corrected.
    """
    target = Path(path)
    reconcile = _replacing if overwrite else _keeping
    _store(book, target, partial(reconcile, book.analysis, target), report)
    return book


def store_new_analysis(book: "Book", target: Path, *, report: bool = True) -> None:
    """Store what was analysed for this folder, and so has its kept options already."""
    _store(book, target, partial(_replacing, book.analysis, target), report)


def _store(book: "Book", target: Path, reconcile: Callable[[], Analysis | None], report: bool) -> None:
    with marking_if_changed(target):
        folder.write(target, book.analysis, reconcile)
        book.analysis.unsaved_answers.clear()
        log.append(target, book.log)
    if report:
        book.main.refreshed(target).report(target)


def holds_same_work(stored: Salvage, text: str) -> bool:
    return is_found_in(stored.analysis.tables, text)


def check_replaceable(target: Path, stored: Salvage, source: Path | None, overwrite: bool) -> None:
    """Another work may take a stored book's place only when asked to, or when it is now in that book's own file."""
    if log.log_files(target):
        raise StoreError(f"{target} holds corrections to a different text.", "Name another output folder.")
    if stored_answers.has_answers(stored.analysis):
        cause = f"{target} holds a language model's answers about a different text."
        raise StoreError(cause, "Name another output folder, or take them out with `inquit llm remove`.")
    if overwrite or (source is not None and source == stored.analysis.files.get("source")):
        return
    title = stored.analysis.metadata.get("title")
    cause = f"{target} holds a different book{f' ({title})' if title else ''}."
    raise StoreError(cause, "Name another output folder, or pass --overwrite (in Python, overwrite=True).")


def _replacing(analysis: Analysis, target: Path) -> Analysis:
    """What to store when this analysis is to replace the stored one."""
    stored = salvage(target, analysis.tables.text)
    if stored and not holds_same_work(stored, analysis.tables.text):
        check_replaceable(target, stored, None, overwrite=True)
    return stored_answers.carried_over(stored, analysis)


def _keeping(analysis: Analysis, target: Path) -> Analysis | None:
    """What to store so that nothing in the folder is lost. None leaves its analysis as it is."""
    stored = salvage(target, analysis.tables.text)
    if stored is None:
        return analysis
    place = target.resolve()
    last_seen, now = analysis.seen.get(place), stored.analysis.seen.get(place)
    if last_seen and now and last_seen != now:
        return _keeping_newer(analysis, target)
    if not holds_same_work(stored, analysis.tables.text):
        check_replaceable(target, stored, analysis.files.get("source"), overwrite=False)
        return analysis
    _check_options_kept(analysis, stored.analysis, target)
    revised = stored_answers.carried_over(stored, _with_stored_metadata(analysis, stored.analysis))
    for warning in revised.warnings[len(analysis.warnings) :]:
        warnings.warn(warning, stacklevel=2)
    return revised


def _keeping_newer(older: Analysis, target: Path) -> Analysis | None:
    """The folder has changed since `older` was read from it, so only changes to the answers are stored."""
    newer = folder.read(target)
    if not is_found_in(older.tables, newer.tables.text):
        raise StoreError(f"{target} now holds a different book.", "Name another folder.")
    if older.unsaved_answers and older.tables.text != newer.tables.text:
        cause = f"The text in {target} has changed since this book was opened, so its answers do not fit there."
        raise StoreError(cause, "Open it again with inquit.load, and ask again: unchanged chapters are cached.")
    if _results(older) != _results(newer):
        warnings.warn(
            f"{target} has been analysed again since this book was opened. That newer analysis is kept, with this "
            "book's corrections: open it with inquit.load.",
            stacklevel=2,
        )
    return stored_answers.brought_up_to_date(newer, older) if older.unsaved_answers else None


def _results(analysis: Analysis) -> tuple[object, ...]:
    stages = {name: code for name, code in analysis.stages.items() if name != LLM_STAGE}
    return analysis.tables.text, stages, analysis.metadata


def _check_options_kept(analysis: Analysis, stored: Analysis, target: Path) -> None:
    """A cast or a pattern cannot be added to a finished analysis. `from` only tells what kind of file was read."""
    options = [name for name in KEPT_OPTIONS if name != "from"]
    lacking = [f"--{name}" for name in options if stored.settings.get(name) and not analysis.settings.get(name)]
    if lacking:
        raise StoreError(
            f"{target} was analysed with {' and '.join(lacking)}, which saving this book there would undo.",
            "To keep that, name the folder as `out` in inquit.analyze. To replace it, pass overwrite=True.",
        )


def _with_stored_metadata(analysis: Analysis, stored: Analysis) -> Analysis:
    """What a user said of the stored book stays, unless this one was told otherwise."""
    told_earlier = given_metadata(stored, analysis.metadata)
    told_now = given_metadata(analysis, {})
    return replace(analysis, metadata=analysis.metadata | told_earlier | told_now)
