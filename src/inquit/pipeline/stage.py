"""What every stage of the analysis declares, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from inquit.core.tables import Tables

WarmUp = Callable[[], object]


@dataclass(frozen=True)
class Context:
    """How to run, as opposed to what to find. `progress` takes the finished share of the stage, 0 to 1."""

    threads: int = 1
    device: str = "auto"
    progress: Callable[[float], None] = lambda share: None


@dataclass(frozen=True)
class Stage:
    """A step from the tables that it `needs` to the tables that it `makes`.

    Raise `version` when the stage's results change. `models` names the files of the model bundle that it
    reads. `cost` is its rough share of an analysis, for the progress bar. A stage that fills gaps in a table
    that came with the file has `completes`, which says whether the given tables have any. `warm_up` loads
    anything slow besides its networks, and may be called ahead of time.
    """

    name: str
    label: str
    version: int
    needs: tuple[str, ...]
    makes: tuple[str, ...]
    run: Callable[[Tables, Context], dict[str, pl.DataFrame]]
    models: tuple[str, ...] = ()
    cost: float = 1.0
    completes: Callable[[Tables], bool] | None = None
    warm_up: WarmUp = lambda: None

    def is_needed(self, given: Tables) -> bool:
        if self.completes:
            return self.completes(given)
        return not all(name in given for name in self.makes)


def share_of(progress: Callable[[float], None], before: float, size: float) -> Callable[[float], None]:
    """The progress of a part of some work, which begins at the share `before` and takes the share `size`."""
    return lambda share: progress(before + size * share)
