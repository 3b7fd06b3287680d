"""Loading what will be needed later while the tagger runs, since it leaves the interpreter free."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from inquit.pipeline.stage import Stage, WarmUp
from inquit.runtime import bundle, engine


def get_ready(stage: Stage) -> None:
    """Load the networks that a stage will run on the CPU, and whatever else it asks for."""
    for name in stage.models:
        if name.endswith(".onnx"):
            engine.session(bundle.path(name))
    stage.warm_up()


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
