"""Sections and chapters' labels through a whole book: its tables, corrections, commands and exports."""

import polars as pl
import pytest
from click.testing import CliRunner
from lxml import etree
from readers.books import headed

import inquit
from inquit.cli.main import cli
from inquit.errors import UsageError
from inquit.measures import networks


def analysed(folder, headings):
    (folder / "book.txt").write_text(headed(headings), encoding="utf-8")
    return inquit.analyze(folder / "book.txt", folder / "book.inquit", threads=1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sections")


@pytest.fixture(scope="module")
def book(folder):
    return analysed(folder, ["PROLOGUE\n\n", "CHAPTER I\n\n", "* * *\n\n"])


def openings(book, table="sections"):
    return [book.text[start:].split()[0] for start in book.table(table)["start"]]


def test_the_table(book):
    assert book.sections["chapter", "section"].rows() == [(1, 1), (2, 1), (2, 2)]
    assert book.sections["words"].sum() == book.chapters["words"].sum()


def test_a_break_ends_a_conversation(book):
    start = book.sections["start"][2]

    def exchanges_across(book):
        return networks.links(book.tables, "dialogue").filter(pl.col("start") < start, pl.col("end") > start).height

    assert exchanges_across(book) == 0
    assert exchanges_across(book.remove_section(start)) == 1


def test_adding_and_removing(book):
    added = book.add_section(book.text.index("Only me"))
    assert openings(added) == ["Hester", "Giles", "“Only", "In"]
    assert openings(added.remove_section(book.text.index("Only me"))) == openings(book)
    joined = book.remove_section(book.sections["start"][2])
    assert openings(joined) == ["Hester", "Giles"]
    assert joined.paragraphs.equals(book.paragraphs)
    assert openings(joined.add_section(book.sections["start"][2])) == openings(book)
    assert added.chapters.equals(book.chapters)


def test_refusals(book):
    with pytest.raises(UsageError, match="already"):
        book.add_section(book.sections["start"][2])
    with pytest.raises(UsageError, match="no break"):
        book.remove_section(book.sections["start"][1])


def test_the_units_of_a_book_with_no_chapters_follow(tmp_path):
    book = analysed(tmp_path, ["", "", "\n"])
    assert book.chapters["label"].to_list() == ["Section 1", "Section 2"]
    assert openings(book.add_section(book.text.index("Giles came")), "chapters") == ["Hester", "Giles", "In"]
    assert book.remove_section(book.sections["start"][1]).chapters.height == 1


def test_tei_has_the_sections(book, tmp_path):
    added = book.add_section(book.text.index("Only me"))
    added.export("tei", tmp_path / "book.xml")
    milestones = etree.parse(tmp_path / "book.xml").iterfind(".//{*}milestone[@unit='section']")
    assert [milestone.get("n") for milestone in milestones] == ["2", "3"]
    assert inquit.analyze(tmp_path / "book.xml", threads=1).sections.equals(added.sections)


def test_labels_in_commands_and_charts(book, folder):
    shown = CliRunner().invoke(cli, ["show", str(folder / "book.inquit"), "quotations", "--chapters", "I"]).output
    assert "Chapter I" in shown and "Only me" in shown and "Is he late" not in shown
    assert book.remove_chapter("I").chapters["label"].to_list() == ["Prologue"]
    chart = book.chart("prominence", chapters=2).to_dict()
    assert "chapter I." in str(chart["title"])
    assert chart["encoding"]["x"]["axis"]["labelExpr"] == '{"2": "I"}[datum.value]'
