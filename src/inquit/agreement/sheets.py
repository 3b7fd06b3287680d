"""Annotation that comes in spreadsheets: a row for each item, annotator and label."""

import math
import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from inquit.agreement.alignment import Usage, align
from inquit.agreement.comparison import Comparison
from inquit.agreement.questions import Question
from inquit.core.people import find_person, name_key
from inquit.core.tables import Tables
from inquit.corrections.history import MODEL
from inquit.errors import InputError, UsageError
from inquit.readers.sheets import header_key, label_key, read_sheet

LEVELS = {"person": "nominal", "people": "set"}
KIND_OF_FIELD = {"speaker": "person", "addressee": "people", "addressees": "people", "mentions": "people"}
ANNOTATOR = {"annotator": ("tagger", "coder", "rater", "labeller", "labeler", "judge", "by")}
OPTIONAL = {"field": (), "book": ("novel",)}
REQUIRED = {
    "item": ("unit", "passage", "quotation", "quote", "text", "segment", "sentence", "item id", "id"),
    "label": ("tag", "value", "answer", "category", "class", "code", "rating", "score", "annotation", *KIND_OF_FIELD),
}


@dataclass(frozen=True)
class _Answer:
    question: Question
    annotator: str
    kind: str
    given: list[str]
    where: str


def compare_sheets(
    paths: Sequence[Path], kind: str | None = None, book: Tables | None = None, annotators: Sequence[str] = ()
) -> Comparison:
    """`kind` is a level of measurement, "person" or "people". With a `book`, any alias names a character.

    Without a `kind`, labels are categories, unless their column or their `field` is speaker, addressees or mentions.
    Among several sheets, one without an annotator column is the work of whoever it is named after.
    """
    usual_kind = "nominal" if book is None else "person"
    answers = [answer for path in paths for answer in _read(path, paths, kind, usual_kind)]
    answers = _chosen(answers, annotators)
    levels = {answer.question[1]: LEVELS.get(answer.kind, answer.kind) for answer in answers}
    comparison = Comparison(levels)
    people = _aligned([answer for answer in answers if answer.kind in LEVELS], book, comparison)
    for answer in answers:
        comparison.add(answer.question, answer.annotator, _comparable(answer, people), answer.given)
    if not any(len(values) > 1 for values in comparison.values.values()):
        raise InputError("No item has labels from two annotators.", "Give each annotator's label a row of its own.")
    return comparison


def _comparable(answer: _Answer, people: dict[tuple[str, str], str]) -> Hashable:
    if answer.kind in LEVELS:
        return frozenset(people.get((answer.annotator, name)) for name in answer.given)
    if answer.kind in ("nominal", "set"):
        return frozenset(map(_category, answer.given))
    return _number(answer)


def _read(path: Path, paths: Sequence[Path], kind: str | None, usual_kind: str) -> Iterator[_Answer]:
    """The answers in one of the `paths`. A plain label is of the `usual_kind`, unless the user gave a `kind`."""
    if len(paths) == 1:
        sheet = read_sheet(path, REQUIRED | ANNOTATOR, OPTIONAL)
    else:
        sheet = read_sheet(path, REQUIRED, ANNOTATOR | OPTIONAL)
    stems = [other.stem for other in paths]
    owner = path.stem if stems.count(path.stem) == 1 else str(path)
    header = header_key(sheet.headers["label"])
    usual_field = header if header in KIND_OF_FIELD else "label"
    rows = sheet.frame.select(
        item=pl.coalesce(pl.format("{}: {}", "book", "item"), "item"),
        annotator=pl.col("annotator") if "annotator" in sheet.headers else pl.lit(owner),
        label="label",
        field=pl.col("field").str.to_lowercase().fill_null(usual_field),
    )
    kinds = KIND_OF_FIELD | {"label": usual_kind}
    for index, item, annotator, label, field in rows.with_row_index().drop_nulls("label").iter_rows():
        if item is None or annotator is None:
            lacking = "item" if item is None else "annotator"
            raise InputError(f"{sheet.where(index)} has a label but no {lacking}.", "Fill it in on every row.")
        own_kind = kind or kinds.get(field, "nominal")
        given = _members(label) if own_kind in ("set", "people") else [label]
        yield _Answer((item, field), annotator, own_kind, given, sheet.where(index))


def _chosen(answers: list[_Answer], annotators: Sequence[str]) -> list[_Answer]:
    """The answers of these annotators, or of all, with each annotator's name spelt as it first was."""
    spellings: dict[str, str] = {}
    for answer in answers:
        key = answer.annotator.casefold()
        spellings.setdefault(key, MODEL if key == MODEL else answer.annotator)
    for name in annotators:
        if name.casefold() not in spellings:
            known = ", ".join(sorted(spellings.values()))
            raise UsageError(f"No annotator is called {name}.", f"Choose from: {known}.")
    wanted = {name.casefold() for name in annotators or spellings}
    kept = (answer for answer in answers if answer.annotator.casefold() in wanted)
    return [replace(answer, annotator=spellings[answer.annotator.casefold()]) for answer in kept]


def _aligned(answers: list[_Answer], book: Tables | None, comparison: Comparison) -> dict[tuple[str, str], str]:
    """The common name for each annotator and name."""
    spellings: dict[str, str] = {}
    meant = {}
    for name in dict.fromkeys(name for answer in answers for name in answer.given):
        character = _character(name, book)
        meant[name] = spellings.setdefault(name_key(character), character)
    usages: dict[str, Usage] = {}
    for answer in answers:
        usage = usages.setdefault(answer.annotator, Usage())
        usage.answers.setdefault(answer.question, {meant[name] for name in answer.given})
    names = align(usages)
    comparison.note_alignment(names)
    common = {}
    for annotator, own in names.items():
        common.update({(annotator, name): own[person] for name, person in meant.items() if person in own})
    return common


def _character(name: str, book: Tables | None) -> str:
    with suppress(UsageError):
        return name if book is None else find_person(book["characters"], name, book["names"])
    return name


def _members(label: str) -> list[str]:
    """`Giles; Ruth`, `{Giles, Ruth}` or `['Giles', 'Ruth']`. A dash or empty brackets say that there are none."""
    separator = r"[;|]" if ";" in label else r"[,|]"
    members = (member.strip(" '\"") for member in re.split(separator, label.strip("{}[]")))
    return [member for member in members if member not in ("", "-")]


def _category(label: str) -> Hashable:
    with suppress(ValueError):
        if math.isfinite(number := float(label)):
            return number
    return label_key(label)


def _number(answer: _Answer) -> float:
    number = _category(answer.given[0])
    if not isinstance(number, float) or (answer.kind == "ratio" and number < 0):
        remedy = (
            "Give a number such as 2.5, and none below 0." if answer.kind == "ratio" else "Give a number such as 2.5."
        )
        raise InputError(f"{answer.where} has the label {answer.given[0]!r:.40}, which is not {answer.kind}.", remedy)
    return number
