"""All that can still be read of a stored book, so that mending one file loses nothing else."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from inquit.core.tables import Source, Tables
from inquit.errors import StoreError
from inquit.store import folder as store
from inquit.store.folder import Analysis, Manifest


@dataclass(frozen=True)
class Salvage:
    """`lost` names the tables that are missing or damaged."""

    analysis: Analysis
    lost: frozenset[str] = frozenset()


def salvage(folder: Path, text: str) -> Salvage | None:
    """What a folder holds, if it holds a book. `text` stands in for the stored one, if it is known to be the same."""
    if manifest := store.readable_manifest(folder):
        with suppress(StoreError), store.reading(folder / store.MANIFEST):
            tables, lost = _intact_tables(folder, manifest["tables"])
            stored_text = _text_by_manifest(folder, manifest, text)
            return Salvage(store.analysis_of(folder, manifest, Tables(stored_text, tables)), lost)
    stored_text = _text_as_it_is(folder, text)
    if not stored_text:
        return None
    tables, lost = _intact_tables(folder, _codes_in_file_names(folder))
    return Salvage(Analysis(Tables(stored_text, tables)), lost)


def _intact_tables(folder: Path, codes: dict[str, str]) -> tuple[dict[str, Source], frozenset[str]]:
    tables = {}
    for name, code in codes.items():
        with suppress(StoreError):
            tables[name] = store.read_table(folder, name, code)
    return tables, frozenset(codes.keys() - tables.keys())


def _codes_in_file_names(folder: Path) -> dict[str, str]:
    names = (path.stem.rpartition("-") for path in (folder / store.TABLES).glob(store.TABLE_FILES))
    return {name: code for name, _, code in names}


def _text_by_manifest(folder: Path, manifest: Manifest, text: str) -> str:
    if store.digest(text.encode()) == manifest["text_hash"]:
        return text
    try:
        return store.read_text(folder, manifest["text_hash"])
    except StoreError:
        return _text_as_it_is(folder, text)


def _text_as_it_is(folder: Path, text: str) -> str:
    """Unchecked, and empty if there is none."""
    try:
        content = (folder / store.TEXT).read_bytes()
    except OSError:
        return ""
    return text if text.encode() in store.with_each_line_end(content) else content.decode(errors="replace")
