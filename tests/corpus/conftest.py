import shutil

import pytest
from corpus.shelf import novel, shelve, story

import inquit
from inquit.batch import worker
from inquit.batch.executors import RunOptions
from inquit.batch.job import JobOutcome
from inquit.batch.pool import WorkerPool
from inquit.batch.request import CorpusRequest
from inquit.batch.run import Listeners
from inquit.corpus.analysis import run_corpus
from inquit.corpus.corpus import Corpus


@pytest.fixture(scope="package")
def shelved(tmp_path_factory):
    """Four books with their summaries. Tests that change them use `root`."""
    root = shelve(
        tmp_path_factory.mktemp("shelf") / "novels.inquit",
        mill=novel(
            "Hester", "Giles", 4, title="Mill", author="Ann Lee", author_gender="female", year=1811, form="tale"
        ),
        weir=novel(
            "Judith", "Amos", 2, title="Weir", author="Lee, Ann", author_gender="female", year=1819, form="Tale"
        ),
        moor=novel("Keziah", "Seth", 1, "Seth", title="Moor", author="Bo Dunn", author_gender="male", year=1853),
        ford=novel("Tabitha", "Noll", 1, title="Ford </script>", form="saga", words="12"),
    )
    inquit.load(root).snapshot()
    return root


@pytest.fixture
def corpus(shelved):
    return inquit.load(shelved)


@pytest.fixture
def root(shelved, tmp_path):
    return shutil.copytree(shelved, tmp_path / "A [B] é" / "novels.inquit")


@pytest.fixture
def no_report(monkeypatch):
    monkeypatch.setattr(Corpus, "report", lambda self: (self.root / "report.html").touch())


@pytest.fixture
def in_process(monkeypatch):
    """Jobs are done in this process, which spares starting a worker for each test."""

    def run(self, job, limits, progress=None):
        return JobOutcome(job.slug, 0, **worker.attempt(job, limits, lambda doing, share: None))

    monkeypatch.setattr(WorkerPool, "run", run)


class Project:
    """A folder of two stories, and the corpus that is made from it."""

    def __init__(self, top):
        self.novels, self.out, self.warnings = top / "Romans é", top / "out.inquit", []
        self.write("mill.txt", story())
        self.write("weir.txt", story("Judith", "Amos", "weir"))

    def write(self, name, text):
        (self.novels / name).parent.mkdir(parents=True, exist_ok=True)
        (self.novels / name).write_text(text, encoding="utf-8")
        return self.novels / name

    def run(self, *paths, **options):
        """The books that were analysed."""
        self.warnings.clear()
        asked = CorpusRequest.of(paths or self.novels, self.out, **options)
        self.last = run_corpus(asked, RunOptions(workers=1), Listeners(warn=self.warnings.append))
        return sorted(outcome.book for outcome in self.last.outcomes if not outcome.reason)

    @property
    def corpus(self):
        return inquit.load(self.out)

    def status(self):
        return {book: (status, reason) for book, status, reason in self.corpus.status()[:, :3].iter_rows()}

    def correct(self, slug):
        self.corpus[slug].rename("Hester", "Hetty").save(self.corpus.folder(slug), report=False)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
