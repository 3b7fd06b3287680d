"""The options that a corpus remembers for each path that it was given.

A path has the options of the folders above it, but for those that it was given itself. In the register, an option
that has never been given is null, and one that has been forgotten is the empty string.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from inquit.batch.layout import Register
from inquit.book.kept_options import BookOptions
from inquit.book.preparing import could_be_annotated
from inquit.core.reading import ReadingOptions
from inquit.store.paths import absolute, relative

FORGOTTEN = ""
REGISTER_KEYS = {"from": "annotated_by"}  # where they are not the flags' names
FLAG_NAMES = {key: flag for flag, key in REGISTER_KEYS.items()}

Values = dict[str, Any]


def remember(register: Register, root: Path, paths: Sequence[Path], given: BookOptions) -> dict[Path, BookOptions]:
    """Put a run's options into the register. Returns those of the paths, and of the remembered paths below them.

    A path comes after the folders above it.
    """
    remembered = {absolute(path, root): _by_flag(stored) for path, stored in register.inputs.items()}
    named = set(paths)
    below = [path for path in remembered if not named.isdisjoint(path.parents) and path.exists()]
    affected = sorted(dict.fromkeys([*paths, *below]), key=lambda path: len(path.parts))
    changes = _as_values(given, root)
    for path in affected:
        remembered[path] = remembered.get(path, {}) | changes
        register.inputs[relative(path, root)] = _by_register_key(remembered[path])
    return {path: _options_of(path, remembered, root) for path in affected}


def _options_of(path: Path, remembered: Mapping[Path, Values], root: Path) -> BookOptions:
    values: Values = {}
    for place in (*reversed(path.parents), path):
        values |= remembered.get(place, {})
    reading = ReadingOptions.from_settings(values)
    if not could_be_annotated(path):
        reading = replace(reading, annotated_by=remembered[path].get("from") or None)
    return BookOptions(
        reading=reading,
        cast=absolute(values["cast"], root) if values.get("cast") else None,
        forget=frozenset(flag for flag, value in values.items() if value == FORGOTTEN),
    )


def _as_values(options: BookOptions, root: Path) -> Values:
    values: Values = dict.fromkeys(options.forget - {"metadata"}, FORGOTTEN)
    if options.cast:
        values["cast"] = relative(options.cast, root)
    return values | options.reading.given()


def _by_flag(stored: Mapping[str, Any]) -> Values:
    return {FLAG_NAMES.get(key, key): value for key, value in stored.items() if value is not None}


def _by_register_key(values: Values) -> Values:
    return {REGISTER_KEYS.get(flag, flag): value for flag, value in values.items()}
