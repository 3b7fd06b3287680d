"""A piece of work on one book, which can be sent to another process or machine."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path

from inquit.core.types import Progress

TIMEOUT_SECONDS = 900


@dataclass(frozen=True)
class Limits:
    """What a job may use. It is stopped after `timeout` seconds without progress, or never if that is None."""

    threads: int = 1
    device: str = "auto"
    timeout: float | None = TIMEOUT_SECONDS


@dataclass(frozen=True)
class Job(ABC):
    """Work on the stored book in `target`. A job is pickled to its worker, so it holds only plain data."""

    target: Path

    memory_advice = "run again with fewer --workers"

    @property
    def slug(self) -> str:
        return self.target.stem

    @property
    def size(self) -> int:
        """How much work it is beside other jobs, roughly in bytes of text."""
        return 1

    @abstractmethod
    def run(self, limits: Limits, progress: Progress) -> list[str]:
        """Do the work, in the worker's process. Returns what the user should be told of it."""


@dataclass(frozen=True)
class JobOutcome:
    """How a job ended. `reason` is None if it succeeded."""

    book: str
    seconds: float
    reason: str | None = None
    warnings: list[str] = field(default_factory=list)
