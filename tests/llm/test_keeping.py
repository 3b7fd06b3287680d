"""Answers cost money, so nothing but removing them, or a new text, takes them out of a stored book."""

import pytest
from builder import build

import inquit
from inquit.errors import StoreError

TALE = 'CHAPTER I\n\nHester shut the gate.\n\n"Come in, Giles," said Hester.\n\nCHAPTER II\n\nHester left the mill.\n'
ANSWER = {"spans": [{"sentence": 1, "text": "Hester", "character": "Hester"}]}


@pytest.fixture
def ask(stub):
    stub.answer = lambda question, instructions: ANSWER
    return lambda book, chapter: book.ask_llm(stub.endpoint(), chapters=chapter, components="N")


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(inquit.Book, "report", lambda self, path: None)
    (tmp_path / "tale.txt").write_bytes(TALE.encode())
    return tmp_path / "tale.txt"


def answered_chapters(folder):
    return sorted(set(inquit.load(folder).evidence().filter(source="llm")["chapter"]))


def test_a_new_analysis_saved_over_them_keeps_them(source, ask, tmp_path):
    out = tmp_path / "tale.inquit"
    ask(inquit.analyze(source), 1).save(out)
    inquit.analyze(source).save(out)
    assert answered_chapters(out) == [1]
    ask(inquit.analyze(source), 2).save(out)
    assert answered_chapters(out) == [1, 2]
    assert inquit.load(out).llm_runs()["requests"].item() == 2


@pytest.mark.parametrize("pattern", ["tables/mentions-*", "tables/chapters-*", "text.txt", "manifest.json"])
def test_mending_another_file_keeps_them(source, ask, tmp_path, pattern):
    out = tmp_path / "tale.inquit"
    book = ask(inquit.analyze(source), 1).save(out)
    next(out.glob(pattern)).write_bytes(b"torn")
    assert inquit.analyze(source, out).mentions.equals(book.mentions)
    assert answered_chapters(out) == [1]


def test_damaged_answers_go_whole_and_with_a_warning(source, ask, tmp_path):
    out = tmp_path / "tale.inquit"
    ask(inquit.analyze(source), 1).save(out)
    next(out.glob("tables/llm_spans-*")).unlink()
    book = inquit.analyze(source, out)
    assert "spans were damaged" in book.warnings[-1]
    assert book.evidence().equals(inquit.analyze(source).evidence())


def test_a_stale_book_neither_drops_nor_brings_back_answers(folder, ask):
    before = inquit.load(folder)
    answered = ask(inquit.load(folder), 1).save(folder, report=False)
    before.rename("Giles", "Mr. Orme").save(folder, report=False)
    assert answered_chapters(folder) == [1]
    plain = inquit.load(folder).without_llm().save(folder, report=False)
    answered.save(folder, report=False)
    assert answered_chapters(folder) == []
    ask(before, 1).save(folder, report=False)
    plain.save(folder, report=False)
    assert answered_chapters(folder) == [1]


def test_another_work_never_replaces_them(folder, ask):
    ask(inquit.load(folder), 1).save(folder, report=False)
    with pytest.raises(StoreError, match="answers about a different text"):
        build("[Tom] <sold:A> eggs in the market all that day.").save(folder, overwrite=True)
