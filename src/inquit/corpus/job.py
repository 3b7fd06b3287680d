"""The analysis of one book of a corpus, as data that can be sent to another process or machine."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inquit.corpus.sources import Stamp


@dataclass(frozen=True)
class Job:
    """With no `sources`, the book in `target` is analysed again from its stored text.

    `inputs` is a fingerprint of the sources and the options, and `labels` the sheet's metadata.
    """

    target: str
    sources: list[str] = field(default_factory=list)
    stamps: list[Stamp] = field(default_factory=list)
    inputs: str = ""
    labels: dict[str, Any] = field(default_factory=dict)
    annotated_by: str | None = None
    chapters: str | None = None
    cast: str | None = None
    summary_only: bool = False

    @property
    def slug(self) -> str:
        return Path(self.target).stem


@dataclass(frozen=True)
class Limits:
    """What a job may use. It is stopped after `timeout` seconds without progress."""

    threads: int = 1
    device: str = "auto"
    timeout: float = 900


@dataclass(frozen=True)
class Outcome:
    """How a job ended. `reason` is None if it succeeded."""

    book: str
    seconds: float
    reason: str | None = None
    warnings: list[str] = field(default_factory=list)
