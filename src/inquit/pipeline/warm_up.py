"""Loading what will be needed later while the tagger runs, since it leaves the interpreter free."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from inquit.pipeline.stage import Stage
from inquit.runtime import bundle, engine

WarmUp = Callable[[], object]


def load_networks(stages: Iterable[Stage]) -> None:
    """Load the networks that these stages will run on the CPU."""
    for stage in stages:
        for name in stage.models:
            if name.endswith(".onnx"):
                engine.session(bundle.path(name))


@contextmanager
def meanwhile(warm_ups: Iterable[WarmUp]) -> Iterator[None]:
    """Run these in a second thread, and wait for them at the end of the block.

    They may only fill caches. A failure is dropped here, and comes again where the thing is really needed.
    """
    pool = ThreadPoolExecutor(1)
    try:
        for warm_up in warm_ups:
            pool.submit(warm_up)
        yield
        pool.shutdown()
    finally:
        pool.shutdown(cancel_futures=True)
