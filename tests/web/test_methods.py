"""The methods paragraph is true of its own book."""

import json
from dataclasses import replace
from importlib.metadata import version

import pytest
from web.sample import sample_book

import inquit
from inquit.book import Book
from inquit.core import training_texts
from inquit.runtime import engine


def with_settings(book, **settings):
    return Book(replace(book.analysis, settings=settings))


def test_imported_speakers_are_not_given_our_accuracy():
    assert "named the right speaker" in sample_book().methods()
    imported = with_settings(sample_book(), given=["quotations", "mentions"], **{"from": "booknlp"}).methods()
    assert "BookNLP's predictions" in imported
    assert not any(
        claim in imported for claim in ("named the right speaker", "singular pronouns", "Inquit's predictions")
    )


def test_it_gives_this_books_doubt_and_undecided_share(story):
    quotations, passages = story.quotations, story.passages()
    doubtful = (quotations.drop_nulls("speaker")["confidence"] < 0.5).sum()
    undecided = (passages.filter(passages["setting"] != "trash")["setting"] == "ambiguous").mean()
    assert f"for {doubtful} of the quotations ({doubtful / quotations.height:.0%})" in story.methods()
    assert f"leaves {undecided:.0%} of this book's passages undecided" in story.methods()


def test_a_training_text_is_known_in_another_edition(story, monkeypatch, tmp_path):
    assert "was not found among those" in story.methods()
    other_edition = story.text.upper().replace(",", ";").replace("\n", "\r\n")
    hashes = sorted(training_texts.sentence_hashes(other_edition))[:8]
    monkeypatch.setattr(training_texts, "FILE", tmp_path / "texts.json")
    training_texts.FILE.write_text(json.dumps([{"use": "trained", "needed": 4, "hashes": " ".join(hashes)}]))
    assert "was trained on this novel's labels" in story.methods()
    assert "was not found among those" in sample_book().methods()


@pytest.mark.parametrize(
    ("novel", "use"), [("Persuasion", "trained"), ("TheSunAlsoRises", "development"), ("HowardsEnd", "places")]
)
def test_the_shipped_list_knows_the_gold_novels(shared, novel, use):
    [file] = shared("pdnc").rglob(f"{novel}/novel_text.txt")
    assert use in training_texts.uses_of(file.read_text(encoding="utf-8"))


def test_the_runtime_that_made_the_results_is_recorded(story, tmp_path, monkeypatch):
    made_with = f"ONNX Runtime {version('onnxruntime')}"
    assert made_with in story.methods()
    story.save(tmp_path / "story.inquit", report=False)
    monkeypatch.setattr(engine.onnxruntime(), "__version__", "99.0")
    again = inquit.analyze(tmp_path / "story.inquit").methods()
    assert made_with in again
    assert "99.0" not in again
