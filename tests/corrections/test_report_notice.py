"""A correction does not wait for the report, and nobody reads an old report unknowingly."""

import subprocess

import pytest

import inquit
from inquit.cli import report_writer
from inquit.store.report_notice import is_out_of_date


@pytest.fixture
def reported(folder, monkeypatch):
    """A stored book with a report that is quick to write: the names of the cast."""

    def page(book):
        return f"<head></head><body>{', '.join(book.characters['name'])}</body>"

    monkeypatch.setattr("inquit.report.book.report", page)
    inquit.load(folder).report(folder)
    return folder


def shown(folder):
    return (folder / "report.html").read_text(encoding="utf-8")


def rename(book):
    return book.rename("Giles", "Giles of the Weir")


def test_the_command_marks_the_report_and_another_process_writes_it(run, reported, monkeypatch):
    writers, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *words, **options: writers.append((words, options)))
    result = run("correct", reported, "rename", "Giles", "Giles of the Weir")
    assert result.stderr.startswith("Renamed Giles to Giles of the Weir.\n")
    assert "This report is out of date" in shown(reported)

    ((words, options),) = writers
    assert popen(*words, **options).wait() == 0
    assert "Giles of the Weir" in shown(reported)
    assert not is_out_of_date(reported)


def test_the_notice_is_put_there_once_and_the_report_command_clears_it(run, book, reported):
    book.update(reported, rename).update(reported, lambda current: current.set_speaker(1, "Ruth"))
    assert shown(reported).count("This report is out of date") == 1
    assert run("correct", reported, "report").exit_code == 0
    assert "Giles of the Weir" in shown(reported)
    assert not is_out_of_date(reported)


def test_saving_without_the_report_marks_it_only_if_something_is_new(book, reported):
    book.save(reported, report=False)
    assert not is_out_of_date(reported)
    rename(book).save(reported, report=False)
    assert is_out_of_date(reported)


def test_an_annotators_answer_leaves_the_report_alone(book, reported):
    book.annotator("Ann").update(reported, lambda view: view.set_speaker(1, "Ruth"))
    assert not is_out_of_date(reported)


def test_a_report_that_a_correction_overtook_says_so_until_it_is_written_again(book, reported):
    book.update(reported, rename)
    book.report(reported)
    assert is_out_of_date(reported)
    report_writer.write_until_current(reported)
    assert not is_out_of_date(reported)


def test_only_one_writer_works_at_a_time(book, reported, monkeypatch):
    book.update(reported, rename)
    monkeypatch.setattr(subprocess, "Popen", lambda *words, **options: pytest.fail("A second writer was started."))
    with report_writer._writer_lock(reported):
        report_writer.start(reported)
        report_writer.write_until_current(reported)
    assert is_out_of_date(reported)
