"""What every operation has in common: its definition, its line in the log, and its place in the history."""

import inspect
from typing import get_args

import pytest
from corrections.mill import contents, span, speakers

from inquit.book import Book
from inquit.core.schemas import COMPONENTS, GENDERS, QUOTATION_TYPES
from inquit.corrections.cast import Cast
from inquit.corrections.operations import OPERATIONS, REQUESTS
from inquit.corrections.operations.cast import Gender
from inquit.corrections.operations.evidence import Component
from inquit.corrections.operations.quotations import QuotationType


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_is_a_method_with_every_parameter_documented(book, name):
    method = getattr(book, name)
    for parameter in inspect.signature(method).parameters:
        assert f"    {parameter}: " in inspect.getdoc(method)


def test_whatever_changes_a_result_is_counted_in_the_methods_paragraph(book):
    assert all(bool(operation.topic) == (operation.part != "notes") for operation in OPERATIONS.values())
    corrected = book.set_gender("Ruth", "female").merge("Miss Vane", "Hester").confirm_quotation([1, 2, 3])
    assert "Corrections made by hand: 3 to quotations and 2 to the cast." in corrected.methods()


def test_the_log_takes_every_value_that_the_tables_do():
    assert tuple(map(get_args, (Gender, Component, QuotationType))) == (GENDERS, COMPONENTS, QUOTATION_TYPES)


@pytest.mark.parametrize(
    ("damage", "field"),
    [
        ({"answers": {"speaker": 3}}, "answers.speaker"),
        ({"answers": {"type": "shouted"}}, "answers.type"),
        ({"quotations": [{"start": 1}]}, "quotations[0]"),
        ({"people": {"Ruth": {"at": "here"}}}, "people"),
    ],
)
def test_a_damaged_line_is_reported_with_its_field(book, damage, field):
    (record,) = book.set_speaker(1, "Ruth").log
    (line,) = Book(book.analysis, [record | damage]).misfits
    assert "changed or damaged" in line
    assert field in line


def test_our_own_error_is_not_taken_for_damage(book, monkeypatch):
    records = book.rename("Ruth", "Ann").log
    monkeypatch.setattr(Cast, "rename", lambda *arguments: {}["a bug"])
    with pytest.raises(KeyError, match="a bug"):
        assert Book(book.analysis, records).misfits


@pytest.mark.parametrize(
    "act", [lambda book: book.confirm_quotation([1, 2, 3, 4, 5]), lambda book: book.not_a_person(["Ruth", "Millbrook"])]
)
def test_an_action_of_several_records_is_listed_undone_and_redone_as_one(book, act):
    before = book.set_gender("Giles", "female")
    after = act(before)
    assert len(after.log) > after.corrections.height == 2
    assert contents(after.undo()) == contents(after.undo(2)) == contents(before)
    assert after.undo().corrections["status"].to_list() == ["applied", "undone"]
    assert contents(after.undo().redo()) == contents(after)
    assert contents(after.undo().undo()) == contents(book)


@pytest.mark.parametrize(
    "act",
    [
        lambda book: book.set_speaker([1, 2], "Ruth"),
        lambda book: book.confirm_quotation([1, 2]),
        lambda book: book.set_gender("Ruth", "female"),
        lambda book: book.reassign_mention(span(book, "Miss Vane")[0], "Ruth"),
        lambda book: book.label_passage(*span(book, "Nobody stirred."), "other"),
        lambda book: book.annotator("Ann").set_speaker(1, "Ruth"),
    ],
)
def test_an_action_that_is_sent_twice_is_stored_once(book, act):
    once = act(book)
    assert act(once).log == once.log
    assert act(once.undo()).corrections["status"].to_list() == ["undone", "applied"]


def test_the_same_answer_after_another_is_a_new_action(book):
    again = book.set_speaker(1, "Ruth").set_speaker(1, "Giles").set_speaker(1, "Ruth")
    assert (speakers(again)[0], again.corrections.height) == ("Ruth", 3)


def test_book_declares_every_request_for_type_checkers():
    assert set(Book.__annotations__) == set(REQUESTS)
