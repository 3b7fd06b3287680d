"""Books that released versions stored. Never regenerate one: a later release must open it as it is."""

import shutil
from pathlib import Path

import pytest

import inquit
from inquit.book import Book
from inquit.book.catalogue import offered

FIXTURES = Path(__file__).parent.parent / "fixtures"
NEED_A_NEW_ANALYSIS = ("stories", "reported", "point_of_view", "viewpoint_passages")


@pytest.fixture
def format_1(tmp_path):
    return shutil.copytree(FIXTURES / "format-1.inquit", tmp_path / "weir.inquit")


def assert_keeps_its_labour(book):
    assert book.person("the stranger") == "the surveyor"
    assert book.characters.filter(name="Ruth Vane")["type"].item() == "flat"
    assert book.quotations.filter(source="person").select("id", "speaker").rows() == [(25, "Mrs. Orme")]
    assert book.annotator("first").quotations.filter(id=3)["speaker"].item() == "Giles Lorne"
    assert not book.misfits


def test_format_1_opens_whole(format_1):
    book = inquit.load(format_1)
    assert_keeps_its_labour(book)
    assert (book.chapters.height, book.characters.height, book.quotations.height) == (3, 6, 31)
    assert book.passages()["domestic"].null_count() == 0
    assert all(book.table(name).width for name in offered(Book, "table") if name not in NEED_A_NEW_ANALYSIS)
    for name in NEED_A_NEW_ANALYSIS:
        with pytest.raises(inquit.InquitError, match="did not look for"):
            book.table(name)


def test_format_1_can_be_analysed_again(format_1):
    assert_keeps_its_labour(inquit.analyze(format_1, format_1))
