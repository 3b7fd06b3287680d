"""Wherever a writer is killed, the folder holds the old book or the new one, and the same command finishes it."""

import pytest
from saving.tales import FERRY, QUARRY, states_before_each_rename, write

import inquit

LONGER = FERRY + '\n"Let us go home," said Hester.\n'


@pytest.fixture
def killed(out, tmp_path, monkeypatch):
    return lambda: states_before_each_rename(out.parent, tmp_path / "states", monkeypatch)


def test_a_new_book_is_there_whole_or_not_at_all(ferry, out, killed):
    book = inquit.analyze(ferry)
    with killed() as states:
        book.save(out)
    assert len(states) > 10
    for state in states:
        assert not (state / out.name).exists()
    assert inquit.analyze(ferry, states[-1] / out.name).text == FERRY


def test_a_changed_text_leaves_the_old_book_or_the_new(ferry, out, killed):
    inquit.analyze(ferry).rename("Hester", "Hetty").save(out)
    write(ferry, LONGER)
    with killed() as states:
        inquit.analyze(ferry, out)
    books = [inquit.load(state / out.name) for state in states]
    assert {(book.text, book.quotations.height) for book in books} == {(FERRY, 3), (LONGER, 4)}
    assert {book.person("Hester") for book in books} == {"Hetty"}
    for state in states[-3:]:
        inquit.analyze(ferry, state / out.name)
        assert (state / out.name / "text.txt").read_bytes() == LONGER.encode()
        assert not list(state.glob("*/tables/*.txt"))


def test_a_second_kill_straight_after_the_first_loses_nothing(ferry, out, killed, tmp_path, monkeypatch):
    inquit.analyze(ferry, out)
    with killed() as states:
        inquit.analyze(write(ferry, LONGER), out)
    half_saved, third = states[-1], LONGER + "\nIt rained.\n"
    with states_before_each_rename(half_saved, tmp_path / "again", monkeypatch) as later:
        inquit.analyze(write(ferry, third), half_saved / out.name)
    assert {inquit.load(state / out.name).text for state in later} == {LONGER, third}


def test_a_corpus_is_finished_by_the_same_command(ferry, out, sheet, killed):
    inquit.analyze_corpus(ferry.parent, out)
    write(ferry, LONGER)
    write(ferry.with_name("quarry.txt"), QUARRY)
    write(sheet, "file,year\nferry,1871\nquarry,1850\n")
    with killed() as states:
        inquit.analyze_corpus(ferry.parent, out, metadata=sheet, workers=1)
    resumed = set()
    for state in states:
        texts = tuple(inquit.load(path).text for path in sorted(state.glob("*/books/*.inquit")))
        assert texts[0] in (FERRY, LONGER)
        visible = [path for path in state.glob("*/books/*/text.txt") if not path.parent.name.startswith(".")]
        kind = (texts, tuple(path.read_bytes() for path in visible))
        if kind in resumed:
            continue
        resumed.add(kind)
        corpus = inquit.analyze_corpus(state / "novels", state / out.name, metadata=state / sheet.name, workers=1)
        assert corpus.books["book", "year"].rows() == [("ferry", 1871), ("quarry", 1850)]
        assert set(corpus.status()["status"]) <= {"done", "suspect"}
        assert (corpus.folder("ferry") / "text.txt").read_bytes() == LONGER.encode()
    assert len(resumed) >= 4
