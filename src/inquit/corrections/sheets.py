"""Annotation that comes in a spreadsheet: a row for each item, annotator and label."""

import math
import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path

import polars as pl

from inquit.core.people import name_key
from inquit.corrections.alignment import Usage, align
from inquit.corrections.comparison import Comparison
from inquit.errors import InputError
from inquit.readers.sheets import Sheet, header_key, read_sheet

KINDS = ("nominal", "ordinal", "interval", "ratio", "set", "person", "people")
KIND_OF_FIELD = {"speaker": "person", "addressee": "people", "addressees": "people", "mentions": "people"}
REQUIRED = {
    "item": ("unit", "passage", "passages", "quotation", "quote", "text", "segment", "sentence", "id"),
    "annotator": ("tagger", "coder", "rater", "labeller", "labeler", "judge", "by"),
    "label": ("tag", "value", "answer", "category", "class", "code", "rating", "score", "annotation", *KIND_OF_FIELD),
}


def compare_sheet(path: Path, kind: str | None = None, person: Callable[[str], str] = str) -> Comparison:
    """`kind` says what the labels are. `person` gives the character whom a name means, where a cast is known.

    Without a `kind`, labels are categories, unless their column or their `field` is speaker, addressees or mentions.
    """
    sheet = read_sheet(path, REQUIRED, {"field": ()})
    header = header_key(sheet.headers["label"])
    field = pl.col("field").str.to_lowercase().fill_null(header if header in KIND_OF_FIELD else "label")
    rows = sheet.frame.select("item", "annotator", "label", field).with_row_index().drop_nulls("label")
    for column in ("item", "annotator"):
        if blank := rows.filter(pl.col(column).is_null())["index"].to_list():
            raise InputError(f"{sheet.where(blank[0])} has a label but no {column}.", "Fill it in on every row.")
    rows = rows.with_columns(pl.col("annotator").first().over(pl.col("annotator").str.to_lowercase()))
    kinds = {name: kind or KIND_OF_FIELD.get(name, "nominal") for name in rows["field"].unique(maintain_order=True)}
    levels = {name: {"person": "nominal", "people": "set"}.get(own, own) for name, own in kinds.items()}
    answers = [
        (index, (item, name), who, _members(label) if levels[name] == "set" else [label])
        for index, item, who, label, name in rows.iter_rows()
    ]
    people = [(key, who, given) for _, key, who, given in answers if kinds[key[1]] in ("person", "people")]
    meant = {name: person(name) for name in dict.fromkeys(name for *_, given in people for name in given)}
    spelling = {name_key(name): name for name in reversed(meant.values())}
    meant = {name: spelling[name_key(character)] for name, character in meant.items()}
    usages: dict[str, Usage] = {}
    for key, who, given in people:
        usages.setdefault(who, Usage({})).answers.setdefault(key, {meant[name] for name in given})
    names = align(usages)
    comparison = Comparison(levels)
    comparison.note_alignment(names)
    for index, key, who, given in answers:
        if kinds[key[1]] in ("person", "people"):
            value: Hashable = frozenset(names[who].get(meant[name]) for name in given)
        elif levels[key[1]] in ("nominal", "set"):
            value = frozenset(map(_category, given))
        else:
            value = _number(given[0], sheet, index, levels[key[1]])
        comparison.add(key, who, value, given)
    if not any(len(values) > 1 for values in comparison.values.values()):
        raise InputError(f"No item in {sheet.name} has labels from two annotators.", "Give each their own row.")
    return comparison


def _members(label: str) -> list[str]:
    """`Giles; Ruth`, `{Giles, Ruth}` or `['Giles', 'Ruth']`. A dash or empty brackets say that there are none."""
    members = (member.strip(" '\"") for member in re.split(r"[;|]" if ";" in label else r"[,|]", label.strip("{}[]")))
    return [member for member in members if member not in ("", "-")]


def _category(label: str) -> Hashable:
    with suppress(ValueError):
        if math.isfinite(number := float(label)):
            return number
    return " ".join(label.casefold().split())


def _number(label: str, sheet: Sheet, index: int, level: str) -> float:
    number = _category(label)
    if not isinstance(number, float) or (level == "ratio" and number < 0):
        wanted = "a number, 0 or more" if level == "ratio" else "a number such as 2.5"
        raise InputError(f"{sheet.where(index)} has the label {label!r:.40}.", f"An {level} label must be {wanted}.")
    return number
