import threading

import pytest

from inquit import readers
from inquit.pipeline import runner, tagging
from inquit.pipeline.stage import Context
from inquit.pipeline.warm_up import meanwhile


def test_warm_ups_run_beside_the_block_and_are_over_when_it_ends():
    begun, done = threading.Event(), []
    with meanwhile([lambda: done.append(begun.wait(60)), lambda: 1 / 0, lambda: done.append("after a failure")]):
        begun.set()
    assert done == [True, "after a failure"]


def test_a_failure_in_the_block_is_not_lost():
    with pytest.raises(KeyboardInterrupt), meanwhile([lambda: None]):
        raise KeyboardInterrupt


@pytest.mark.parametrize(("threads", "times"), [(1, 0), (2, 1)])
def test_only_a_run_on_several_cores_warms_up(threads, times, monkeypatch):
    monkeypatch.setattr(runner, "STAGES", runner.STAGES[: runner.STAGES.index(tagging.STAGE) + 1])
    calls = []
    runner.run(
        readers.read_string("Hester shut the gate.").tables, Context(threads), warm_ups=[lambda: calls.append(1)]
    )
    assert len(calls) == times
