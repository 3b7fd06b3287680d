"""Work that goes on beside the stages. The networks and Polars leave the interpreter free while they run."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial

import polars as pl

from inquit.core.tables import Source, Tables
from inquit.pipeline.stage import Context, Stage, WarmUp

Running = Future[dict[str, pl.DataFrame]]


class SecondThread:
    """Use it in a `with` block, which ends when all its stages have, and fails if one of them does."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1)
        self._stages: list[Running] = []

    def __enter__(self) -> "SecondThread":
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        self._pool.shutdown(cancel_futures=failure is not None)
        if failure is None:
            for stage in self._stages:
                stage.result()

    def start(self, stage: Stage, tables: Tables, context: Context) -> dict[str, Source]:
        """The tables that the stage is making. Whoever reads one waits for it."""
        running = self._pool.submit(stage.run, tables, context)
        self._stages.append(running)
        return {name: partial(_when_made, running, name) for name in stage.makes}

    def warm_up(self, warm_ups: Iterable[WarmUp]) -> list[Future[object]]:
        """Begin these, which may only fill caches. A failure is dropped, and comes again where the thing is needed."""
        return [self._pool.submit(warm_up) for warm_up in warm_ups]

    @contextmanager
    def warming_up(self, warm_ups: Iterable[WarmUp]) -> Iterator[None]:
        """Run these beside the block, and wait for them at its end. Two threads cannot safely share their imports."""
        begun = self.warm_up(warm_ups)
        yield
        wait(begun)


def _when_made(running: Running, name: str) -> pl.DataFrame:
    return running.result()[name]
