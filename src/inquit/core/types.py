"""Names for the kinds of value that many modules pass around."""

from collections.abc import Callable
from os import PathLike

Location = str | PathLike[str]
Span = tuple[int, int]
Progress = Callable[[str, float], None]  # hears what is going on, and the finished share from 0 to 1


def no_progress(doing: str, share: float) -> None:
    """The `Progress` of a caller who does not want to hear."""
