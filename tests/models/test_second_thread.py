import threading

import polars as pl
import pytest

from inquit import readers
from inquit.core.tables import Tables
from inquit.pipeline import runner, tagging
from inquit.pipeline.second_thread import SecondThread
from inquit.pipeline.stage import Context, Stage


def test_warm_ups_run_beside_the_block_and_are_over_when_it_ends():
    begun, done = threading.Event(), []
    warm_ups = [lambda: done.append(begun.wait(60)), lambda: 1 / 0, lambda: done.append("after a failure")]
    with SecondThread() as thread:
        with thread.warming_up(warm_ups):
            begun.set()
        assert done == [True, "after a failure"]


def test_a_failure_in_the_block_is_not_lost():
    with pytest.raises(KeyboardInterrupt), SecondThread() as thread, thread.warming_up([lambda: None]):
        raise KeyboardInterrupt


@pytest.mark.parametrize(("threads", "times"), [(1, 0), (2, 1)])
def test_only_a_run_on_several_cores_warms_up(threads, times, monkeypatch):
    monkeypatch.setattr(runner, "STAGES", runner.STAGES[: runner.STAGES.index(tagging.STAGE) + 1])
    calls = []
    runner.run(
        readers.read_string("Hester shut the gate.").tables, Context(threads), warm_ups=[lambda: calls.append(1)]
    )
    assert len(calls) == times


def stage(name, value, needs=(), **flags):
    """It makes a table of its own name, with the one cell `value(tables)`."""

    def run(tables, context):
        return {name: pl.DataFrame({"value": [value(tables)]})}

    return Stage(name, name, 1, needs, (name,), run, **flags)


def test_a_stage_aside_runs_beside_the_next_and_one_that_reads_its_table_waits(monkeypatch):
    next_has_run = threading.Event()
    stages = (
        stage("aside", lambda tables: next_has_run.wait(60), runs_aside=True),
        stage("next", lambda tables: next_has_run.set()),
        stage("reader", lambda tables: tables["aside"].item(), needs=("aside",)),
    )
    monkeypatch.setattr(runner, "STAGES", stages)
    tables, _ = runner.run(Tables(""), Context(2))
    assert tables["aside"].item() is tables["reader"].item() is True


def test_the_failure_of_a_stage_aside_ends_the_run_though_nothing_reads_its_table(monkeypatch):
    monkeypatch.setattr(runner, "STAGES", (stage("aside", lambda tables: 1 / 0, runs_aside=True),))
    with pytest.raises(ZeroDivisionError):
        runner.run(Tables(""), Context(2))


@pytest.mark.parametrize(("length", "in_this_thread"), [(runner.LONG_TEXT, False), (runner.LONG_TEXT + 1, True)])
def test_a_long_text_runs_one_stage_at_a_time(length, in_this_thread, monkeypatch):
    this_thread = threading.get_ident()
    aside = stage("aside", lambda tables: threading.get_ident() == this_thread, runs_aside=True)
    monkeypatch.setattr(runner, "STAGES", (aside,))
    tables, _ = runner.run(Tables("a" * length), Context(2))
    assert tables["aside"].item() is in_this_thread
