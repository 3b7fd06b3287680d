"""Real processes: workers that crash or hang, a run that is killed, and a Dask cluster on loopback."""

import json
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from pretend_jobs import PretendJob, let_workers_import

import inquit
from inquit.batch import executors
from inquit.batch.job import Limits

PATIENCE = 300

pytestmark = pytest.mark.usefixtures("no_report")


def wait_for(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def start():
    """Starts a Python module in a process that ends with the test."""
    with ExitStack() as stack:

        def started(*words):
            process = subprocess.Popen([sys.executable, "-m", *map(str, words)], stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return psutil.Process(process.pid)

        yield started


def test_a_crash_and_a_hang_fail_alone(monkeypatch):
    let_workers_import(monkeypatch)
    jobs = [PretendJob(Path(name)) for name in ("first", "crash", "hang", "last")]
    outcomes = executors.on_this_machine(jobs, Limits(timeout=3), 1, lambda job, doing, share: None)
    reasons = {outcome.book: outcome.reason for outcome in outcomes}
    assert (reasons["first"], reasons["last"]) == (None, None)
    assert "ended unexpectedly (status 9)" in reasons["crash"]
    assert "3 s without progress" in reasons["hang"]


def test_a_killed_run_leaves_no_worker_and_resumes(project, start, in_process):
    run = start("inquit", "analyze", project.novels, "-o", project.out, "--workers", 1)
    wait_for(lambda: list(project.out.glob("books/*.inquit")))
    workers = run.children()
    run.kill()
    wait_for(lambda: all(map(has_ended, workers)))
    stored = project.corpus.slugs
    assert sorted(stored + project.run()) == ["mill", "weir"]
    assert project.status() == dict.fromkeys(("mill", "weir"), ("done", None))


def test_a_dask_worker_is_killed_in_mid_book(project, start, tmp_path):
    pytest.importorskip("distributed")
    contact = tmp_path / "scheduler.json"
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", contact)
    start("distributed.cli.dask_scheduler", "--port", 0, *local)
    wait_for(lambda: contact.exists() and contact.read_bytes().rstrip().endswith(b"}"))
    worker = ("distributed.cli.dask_worker", "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path, *local)
    doomed, killed_at = start(*worker), []

    def kill_and_replace():
        children = wait_for(doomed.children)  # it has taken a book
        doomed.kill()
        killed_at.append((list(project.out.glob("books/*.inquit")), children))
        start(*worker)

    killer = threading.Thread(target=kill_and_replace)
    killer.start()
    project.write("empty.txt", "")
    with pytest.warns(UserWarning, match="empty failed"):
        corpus = inquit.analyze_corpus(project.novels, project.out, dask=json.loads(contact.read_bytes())["address"])
    killer.join()
    ((stored, children),) = killed_at
    assert stored == []
    assert wait_for(lambda: all(map(has_ended, children)))
    assert dict(corpus.status()["book", "status"].rows()) == {"empty": "failed", "mill": "done", "weir": "done"}
