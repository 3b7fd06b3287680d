"""The analysis of one book of a corpus."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from inquit.batch import layout
from inquit.batch.job import Job, Limits
from inquit.batch.sources import Stamp, total_bytes
from inquit.batch.stored import ORIGIN
from inquit.book.analysis import analyze_prepared
from inquit.book.kept_options import FILE_METADATA, BookOptions
from inquit.book.preparing import prepare
from inquit.book.saving import store_new_analysis
from inquit.core.types import Progress
from inquit.pipeline.stage import Context
from inquit.store import folder


@dataclass(frozen=True)
class AnalysisJob(Job):
    """With no `sources`, the book in `target` is analysed again from its stored text.

    `inputs` is a fingerprint of the sources and the options, and `labels` the sheet's metadata.
    """

    sources: list[Path] = field(default_factory=list)
    stamps: list[Stamp] = field(default_factory=list)
    inputs: str = ""
    labels: dict[str, Any] = field(default_factory=dict)
    options: BookOptions = field(default_factory=BookOptions)

    @property
    def size(self) -> int:
        return total_bytes(self.stamps) or 1

    def run(self, limits: Limits, progress: Progress) -> list[str]:
        """Analyse the book and store it. The stages that are up to date are not run again."""
        sources = self.sources or [self.target]
        is_new_copy = folder.is_book(sources[0]) and not self.target.exists()
        log_stamp = layout.log_stamp(sources[0] if is_new_copy else self.target)
        notes: list[str] = []
        progress("Reading", 0)
        # The plan has given this folder to these files, so another work there is one that they used to hold.
        prepared = prepare(sources, self.target, self.options, overwrite=True, warn=notes.append)
        unlabelled = self._without_labels(prepared.document.metadata, prepared.settings)
        origin = {"sources": self.stamps, "inputs": self.inputs, "metadata": unlabelled, "log": log_stamp}
        prepared = replace(
            prepared,
            document=replace(prepared.document, metadata=unlabelled | self.labels),
            settings=prepared.settings | {ORIGIN: origin},
        )
        book = analyze_prepared(prepared, Context(limits.threads, limits.device), progress)
        progress("Saving", 1)
        store_new_analysis(book, self.target, report=(self.target / folder.REPORT).exists())
        return [*notes, *book.warnings, *book.misfits]

    def _without_labels(self, metadata: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
        """What the book's metadata goes back to if its row is taken out of the sheet."""
        if not self.sources:
            return settings.get(ORIGIN, {}).get("metadata", metadata)
        if folder.is_book(self.sources[0]):
            return metadata
        return settings[FILE_METADATA] | {key: value for key, value in metadata.items() if key not in self.labels}
