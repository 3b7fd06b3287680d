"""The analysis of one book of a corpus."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from inquit.batch import layout
from inquit.batch.job import Job, Limits
from inquit.batch.sources import Stamp, total_bytes
from inquit.batch.stored import ORIGIN, stored_book
from inquit.book.analysis import analyze_document, read_document
from inquit.core.document import Document
from inquit.core.reading import USUAL_READING, ReadingOptions
from inquit.core.types import Progress
from inquit.pipeline.stage import Context
from inquit.readers.cast import read_cast
from inquit.readers.decoding import readable
from inquit.readers.volumes import join_volumes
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
    reading: ReadingOptions = USUAL_READING
    cast: Path | None = None

    @property
    def size(self) -> int:
        return total_bytes(self.stamps) or 1

    def run(self, limits: Limits, progress: Progress) -> list[str]:
        """Analyse the book and store it. The stages that are up to date are not run again."""
        sources = self.sources or [self.target]
        is_stored = folder.is_book(sources[0])
        progress("Reading", 0)
        document = self._read(sources)
        folder.check_target(self.target, document.tables.text)
        earlier = sources[0] if is_stored and not self.target.exists() else self.target
        settings = self._settings(sources)
        own = document.metadata if self.sources else settings.get(ORIGIN, {}).get("metadata", document.metadata)
        log = layout.log_stamp(earlier)
        settings[ORIGIN] = {"sources": self.stamps, "inputs": self.inputs, "metadata": own, "log": log}
        document = replace(document, metadata=own | self.labels)
        book = analyze_document(document, earlier, settings, Context(limits.threads, limits.device), progress)
        progress("Saving", 1)
        if is_stored and sources[0] != earlier and layout.log_stamp(sources[0]):
            book = book.read_log(sources[0])
        book.save(self.target, report=(self.target / folder.REPORT).exists())
        return [*book.warnings, *book.misfits]

    def _read(self, sources: list[Path]) -> Document:
        volumes = [(readable(path.name), read_document(path, self.reading)) for path in sources]
        document = volumes[0][1] if len(volumes) == 1 else join_volumes(volumes)
        if self.cast is None:
            return document
        return replace(document, tables=document.tables.replace(given_cast=read_cast(self.cast)))

    def _settings(self, sources: list[Path]) -> dict[str, Any]:
        if folder.is_book(sources[0]):
            return dict(stored_book(sources[0]).settings)
        return {
            "source": ", ".join(readable(source.name) for source in sources),
            "cast": self.cast and readable(self.cast.name),
            **self.reading.as_settings(),
        }
