"""Tiny books and strange names go through every table, chart and export, alone and as a corpus."""

import json
from contextlib import suppress

import pytest

import inquit
from inquit.charts import theme
from inquit.export.formats import FORMATS

TEXTS = {
    "one-word": "Rain.",
    "no-speech": "Giles shut the gate. Hester watched him.",
    "no-names": '"Who is there?"\n\n"Only me."',
    "one-person": '"Alone again," said Giles.',
    "strange-names": '"Sit, Giles," said Hester. She loved Ruth.\n\n"Ruth is gone, Hester," said Giles.',
}
NAMES = {"Giles": '=1+"<b>O\'Neil</b>"', "Hester": "𝔄😀 a.b[0]\\", "Ruth": "^con/:*?$"}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    for name, text in TEXTS.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
        book = inquit.analyze(folder / f"{name}.txt")
        for old, new in NAMES.items() if name == "strange-names" else ():
            book = book.rename(old, new)
        book.save(folder / "corpus" / "books" / f"{name}.inquit", report=False)
    return folder / "corpus"


def answered(subject):
    """The tables and charts that a book or corpus gives. It may refuse one, but only with a message."""
    found = set()
    for name in subject.table_names:
        with suppress(inquit.InquitError):
            json.loads(subject.table(name).write_json())
            found.add(name)
    for name in subject.chart_names:
        with suppress(inquit.InquitError):
            theme.spec(subject.chart(name))
            found.add(name)
    return found


@pytest.mark.parametrize("name", TEXTS)
def test_a_book(shelf, tmp_path, name):
    book = inquit.load(shelf / "books" / f"{name}.inquit")
    assert answered(book) == {*book.table_names, *book.chart_names}
    for form in FORMATS.keys() - {"figures"}:
        assert book.export(form, tmp_path / (form + FORMATS[form].suffix)).exists()
    assert "<b>O'Neil" not in book.report(tmp_path).read_text(encoding="utf-8")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("chosen", ["one-word", "|".join(TEXTS)])
def test_a_corpus(shelf, tmp_path, chosen):
    corpus = inquit.load(shelf).where(f"book={chosen}")
    assert answered(corpus) >= {"books", "compare", "quotations", "inequality"}
    assert corpus.report(tmp_path).exists()
    assert corpus.without_text().export("csv", tmp_path / "results").exists()
