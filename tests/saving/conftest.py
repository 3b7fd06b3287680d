import pytest
from saving.tales import FERRY, write

import inquit
from inquit.batch import worker
from inquit.batch.job import JobOutcome
from inquit.batch.pool import WorkerPool


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """No report is drawn, and a corpus's jobs are done in this process."""

    def run(self, job, limits, progress=None):
        return JobOutcome(job.slug, 0, **worker.attempt(job, limits, lambda doing, share: None))

    monkeypatch.setattr(WorkerPool, "run", run)
    monkeypatch.setattr(inquit.Book, "report", lambda self, path: None)
    monkeypatch.setattr(inquit.Corpus, "report", lambda self: (self.root / "report.html").touch())


@pytest.fixture
def ferry(tmp_path):
    return write(tmp_path / "work" / "novels" / "ferry.txt", FERRY)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "work" / "out.inquit"


@pytest.fixture
def cast(tmp_path):
    return write(tmp_path / "work" / "cast.csv", "name,aliases\nThe Ferryman,the stranger\n")


@pytest.fixture
def sheet(tmp_path):
    return write(tmp_path / "work" / "meta.csv", "file,title,author,year\nferry.txt,The Ferry,Ann Lee,1871\n")
