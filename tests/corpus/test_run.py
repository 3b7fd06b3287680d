import os
import shutil

import pytest
from corpus.shelf import story

import inquit
from inquit.batch import layout, plan
from inquit.batch.request import makes_corpus
from inquit.book import preparing
from inquit.errors import InputError, StoreError

pytestmark = pytest.mark.usefixtures("in_process")
VOLUMES = "file,title,volume\nmill.txt,The Mill,1\nweir.txt,The Mill,2\n"


def test_only_what_is_stale_is_redone(project, monkeypatch):
    assert project.run() == ["mill", "weir"]
    assert not list(project.out.glob("books/*/report.html"))
    os.utime(project.novels / "mill.txt", (0, 0))
    assert project.run() == []
    project.write("weir.txt", story("Judith", "Noll", "weir"))
    project.write("ford.txt", story("Keziah", "Seth", "ford"))
    assert {book: state for book, (state, _) in project.status().items()} == {
        "mill": "done",
        "weir": "stale",
        "ford": "waiting",
    }
    assert project.run(project.out) == ["ford", "weir"]
    assert len(list(project.out.glob("runs/*/books.jsonl"))) >= 1
    monkeypatch.setattr(plan, "recipe", lambda: "newer")
    assert set(project.status().values()) == {("stale", plan.OUTDATED)}


def test_metadata_changes_without_a_new_analysis(project):
    project.write("README.md", "These are my novels.")
    project.write("notes.doc", "?")
    sheet = project.write("list.txt", "file\ttitle\tyear\tgenre\nmill\tThe Mill\t1853\ttale\nlost\tLost\t\t\n")
    assert project.run(metadata=sheet) == ["mill", "weir"]
    assert project.warnings == [
        "Passed over 1 file of no known book format: notes.doc.",
        "1 row of the sheet with no file: lost (row 3).",
        "1 file with no row in the sheet: weir.txt.",
    ]
    project.write("list.txt", "file\tyear\nmill\tc. 1860\n")
    assert project.run() == []
    assert project.corpus["mill"].metadata == {"title": "mill", "year": 1860}
    sheet.unlink()
    assert project.run() == []
    assert project.corpus.books["year"].to_list() == [1860, None]


def test_corrections_outlive_a_renamed_a_moved_and_a_deleted_source(project):
    project.run()
    project.correct("mill")
    assert project.run() == ["mill"]  # the later stages see the corrected cast, once
    (project.novels / "mill.txt").rename(project.novels / "renamed.txt")
    project.novels = project.novels.rename(project.novels.with_name("moved"))
    assert (project.run(), project.corpus.slugs, project.warnings) == ([], ["mill", "weir"], [])
    (project.novels / "renamed.txt").unlink()
    assert project.run() == []
    assert "source has gone: mill" in project.warnings[0]
    assert project.status()["mill"][0] == "suspect"
    assert "Hetty" in project.corpus["mill"].characters["name"]


def test_another_work_never_replaces_a_corrected_book(project):
    project.run(project.novels / "mill.txt")
    project.correct("mill")
    project.write("mill.txt", "Rain fell on the town all night, and nobody came to the door of the inn.\n")
    assert project.run(project.novels / "mill.txt") == []
    assert "corrections to a different text" in project.status()["mill"][1]
    assert "Hetty" in project.corpus["mill"].characters["name"]


def test_volumes_replace_their_separate_books_and_survive_losing_one(project):
    project.run()
    project.correct("mill")
    assert project.run(metadata=project.write("novels.csv", VOLUMES)) == ["the-mill"]
    assert project.corpus.slugs == ["the-mill"]
    assert "Hetty" in inquit.load(project.out / "retired" / "mill.inquit").characters["name"]
    (project.novels / "weir.txt").unlink()
    assert project.run() == []
    assert project.corpus["The Mill"].chapters.height == 4


def test_a_bad_book_fails_alone_until_it_is_mended(project, monkeypatch):
    project.write("empty.txt", "")
    read = preparing.read_document
    monkeypatch.setattr(
        preparing, "read_document", lambda path, *more: 1 / 0 if path.stem == "weir" else read(path, *more)
    )
    assert project.run() == ["mill"]
    assert project.status()["empty"] == ("failed", "empty.txt is empty. Save or download it again.")
    assert "ZeroDivisionError" in project.status()["weir"][1]
    monkeypatch.setattr(preparing, "read_document", read)
    (project.novels / "empty.txt").unlink()
    assert project.run() == ["weir"]
    assert project.status() == dict.fromkeys(("mill", "weir"), ("done", None))


def test_damage_is_noticed_and_mended(project):
    project.run()
    next(project.corpus.folder("mill").glob("tables/mentions-*")).write_bytes(b"torn")
    (project.corpus.folder("weir") / "manifest.json").write_text("{", encoding="utf-8")
    assert project.run() == ["mill", "weir"]
    assert project.corpus.table("chapters").height == 4


@pytest.mark.filterwarnings("ignore:mill-2 is left out")
def test_suspect_books(project):
    project.write("weir.txt", "Hester shut the gate, and went up to bed. " * 3)
    project.write("again/mill.txt", story().replace("\n\n", "\n\n\n"))
    project.run()
    assert project.status() == {
        "mill": ("done", None),
        "mill-2": ("suspect", "A duplicate of mill, so it is left out of the findings."),
        "weir": ("suspect", "One paragraph. No speech. No chapters."),
    }


def test_a_project_can_be_copied_whole(project, tmp_path_factory):
    project.run()
    top = shutil.copytree(project.out.parent, tmp_path_factory.mktemp("copy") / "top")
    project.out = top / project.out.name
    assert (project.run(project.out), project.warnings) == ([], [])


def test_refusals_leave_nothing_behind(project, tmp_path):
    (tmp_path / "none").mkdir()
    for path, message in ((tmp_path / "none", "no book in"), (tmp_path / "typo", "no file or folder")):
        with pytest.raises(InputError, match=message):
            project.run(path)
    assert not project.out.exists()
    with pytest.raises(StoreError, match="already holds other files"):
        inquit.analyze_corpus(project.novels, project.novels)


def test_a_second_run_is_refused(project):
    project.run(project.novels / "mill.txt")
    with layout.running(project.out), pytest.raises(StoreError, match="Another run"):
        project.run()


@pytest.mark.usefixtures("no_report")
def test_the_command_line(project, run):
    project.write("empty.txt", "")
    sheet = project.write("novels.csv", "file,year\nmill,1853\nweir,\nempty,\n")
    result = run("analyze", project.novels, "-o", project.out, "--metadata", sheet, "--workers", 1)
    assert (result.exit_code, result.stdout) == (3, "")
    assert "1 book with no year, left out of trends: weir." in result.stderr
    assert "2 analysed, 1 failed" in result.stderr
    assert run("status", project.out).stdout.split()[:4] == ["failed", "empty", "empty.txt", "is"]
    (project.novels / "empty.txt").unlink()
    result = run("analyze", project.out)
    assert (result.exit_code, "2 up to date" in result.stderr) == (0, True)


def test_one_file_with_a_sheet_is_a_book(project, run, monkeypatch):
    monkeypatch.setattr(inquit.Book, "report", lambda self, path: None)
    sheet = project.write("novels.csv", "file,title,year\nweir,Weir,1819\nmill,The Mill,1871-72\n")
    assert run("analyze", project.novels / "mill.txt", "-o", project.out, "--metadata", sheet).exit_code == 0
    assert inquit.load(project.out).metadata == {"title": "The Mill", "year": 1871}
    assert run("status", project.out).stdout.split() == ["done", "out"]


@pytest.mark.usefixtures("no_report")
@pytest.mark.parametrize("kind", ["pdnc", "booknlp"])
def test_a_parent_of_annotated_folders_is_a_corpus(project, run, tmp_path, kind):
    project.run()
    project.corpus.export(kind, tmp_path / "given")
    assert not makes_corpus([tmp_path / "given" / "mill"], None, kind)
    assert run("analyze", tmp_path / "given", "--from", kind, "-o", tmp_path / "back.inquit").exit_code == 0
    back = inquit.load(tmp_path / "back.inquit").table("quotations")
    assert back["book", "text"].equals(project.corpus.table("quotations")["book", "text"])
