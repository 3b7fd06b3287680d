"""Annotation that comes in spreadsheets: a row for each item, annotator and label."""

import math
import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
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
    default = "nominal" if book is None else "person"
    answers = _chosen([answer for path in paths for answer in _read(path, paths, kind, default)], annotators)
    comparison = Comparison({answer.question[1]: LEVELS.get(answer.kind, answer.kind) for answer in answers})
    people = _aligned([answer for answer in answers if answer.kind in LEVELS], book, comparison)
    for answer in answers:
        if answer.kind in LEVELS:
            value: Hashable = frozenset(people.get((answer.annotator, name)) for name in answer.given)
        else:
            value = frozenset(map(_category, answer.given)) if answer.kind in ("nominal", "set") else _number(answer)
        comparison.add(answer.question, answer.annotator, value, answer.given)
    if not any(len(values) > 1 for values in comparison.values.values()):
        raise InputError("No item has labels from two annotators.", "Give each annotator's label a row of its own.")
    return comparison


def _read(path: Path, paths: Sequence[Path], kind: str | None, default: str) -> Iterator[_Answer]:
    if len(paths) == 1:
        sheet = read_sheet(path, REQUIRED | ANNOTATOR, OPTIONAL)
    else:
        sheet = read_sheet(path, REQUIRED, ANNOTATOR | OPTIONAL)
    owner = path.stem if [other.stem for other in paths].count(path.stem) == 1 else str(path)
    header = header_key(sheet.headers["label"])
    rows = sheet.frame.select(
        pl.coalesce(pl.format("{}: {}", "book", "item"), "item").alias("item"),
        pl.col("annotator") if "annotator" in sheet.headers else pl.lit(owner),
        "label",
        pl.col("field").str.to_lowercase().fill_null(header if header in KIND_OF_FIELD else "label"),
    )
    for index, item, annotator, label, field in rows.with_row_index().drop_nulls("label").iter_rows():
        if item is None or annotator is None:
            lacking = "item" if item is None else "annotator"
            raise InputError(f"{sheet.where(index)} has a label but no {lacking}.", "Fill it in on every row.")
        own = kind or KIND_OF_FIELD.get(field, default if field == "label" else "nominal")
        given = _members(label) if own in ("set", "people") else [label]
        yield _Answer((item, field), annotator, own, given, sheet.where(index))


def _chosen(answers: list[_Answer], annotators: Sequence[str]) -> list[_Answer]:
    """The answers of these annotators, or of all, with each annotator's name spelt one way."""
    spelt = {answer.annotator.casefold(): answer.annotator for answer in reversed(answers)}
    if strange := [name for name in annotators if name.casefold() not in spelt]:
        raise UsageError(f"No annotator is called {strange[0]}.", f"Choose from: {', '.join(sorted(spelt.values()))}.")
    spelt |= {MODEL: MODEL} if MODEL in spelt else {}
    wanted = set(map(str.casefold, annotators or spelt))
    kept = (answer for answer in answers if answer.annotator.casefold() in wanted)
    return [_Answer(a.question, spelt[a.annotator.casefold()], a.kind, a.given, a.where) for a in kept]


def _aligned(answers: list[_Answer], book: Tables | None, comparison: Comparison) -> dict[tuple[str, str], str]:
    """The common name for each annotator and name."""
    meant = {name: _character(name, book) for name in dict.fromkeys(n for answer in answers for n in answer.given)}
    spelt = {name_key(character): character for character in reversed(meant.values())}
    meant = {name: spelt[name_key(character)] for name, character in meant.items()}
    usages: dict[str, Usage] = {}
    for answer in answers:
        people = {meant[name] for name in answer.given}
        usages.setdefault(answer.annotator, Usage({})).answers.setdefault(answer.question, people)
    names = align(usages)
    comparison.note_alignment(names)
    return {(who, name): own[person] for who, own in names.items() for name, person in meant.items() if person in own}


def _character(name: str, book: Tables | None) -> str:
    with suppress(UsageError):
        return name if book is None else find_person(book["characters"], name, book["names"])
    return name


def _members(label: str) -> list[str]:
    """`Giles; Ruth`, `{Giles, Ruth}` or `['Giles', 'Ruth']`. A dash or empty brackets say that there are none."""
    members = (member.strip(" '\"") for member in re.split(r"[;|]" if ";" in label else r"[,|]", label.strip("{}[]")))
    return [member for member in members if member not in ("", "-")]


def _category(label: str) -> Hashable:
    with suppress(ValueError):
        if math.isfinite(number := float(label)):
            return number
    return label_key(label)


def _number(answer: _Answer) -> float:
    number = _category(answer.given[0])
    if not isinstance(number, float) or (answer.kind == "ratio" and number < 0):
        remedy = f"Give a number such as 2.5{', and none below 0' * (answer.kind == 'ratio')}."
        raise InputError(f"{answer.where} has the label {answer.given[0]!r:.40}, which is not {answer.kind}.", remedy)
    return number
