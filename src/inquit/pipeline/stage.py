"""What every stage of the analysis declares, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from inquit.core.tables import Tables

WarmUp = Callable[[], object]


@dataclass(frozen=True)
class Context:
    """How to run, as opposed to what to find.

    `progress` takes the finished share of the stage, 0 to 1. A run that `keeps_networks` leaves them loaded for the
    next book, and any other frees each when it has finished with it.
    """

    threads: int = 1
    device: str = "auto"
    progress: Callable[[float], None] = lambda share: None
    keeps_networks: bool = True


@dataclass(frozen=True)
class Stage:
    """A step from the tables that it `needs` to the tables that it `makes`.

    Raise `version` when the stage's results change. `models` names the files of the model bundle that it
    reads. `cost` is its rough share of an analysis, for the progress bar. A stage that fills gaps in a table
    that came with the file has `completes`, which says whether the given tables have any.

    The rest say how a stage shares several cores. `load` loads its networks, and is called ahead of time. A stage that
    `fills_cores` runs a network on them all, and the slow `libraries` of later stages are imported beside it. One that
    `runs_aside` goes on in a second thread, beside the stages after it.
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
    load: WarmUp = lambda: None
    libraries: tuple[str, ...] = ()
    fills_cores: bool = False
    runs_aside: bool = False

    def is_needed(self, given: Tables) -> bool:
        if self.completes:
            return self.completes(given)
        return not all(name in given for name in self.makes)


def share_of(progress: Callable[[float], None], before: float, size: float) -> Callable[[float], None]:
    """The progress of a part of some work, which begins at the share `before` and takes the share `size`."""
    return lambda share: progress(before + size * share)
