"""Kinds of value that several commands take."""

import glob
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from inquit.core.ranges import parse_ranges
from inquit.core.types import Span

LARGEST = 1_000_000


class NumberList(click.ParamType):
    """Numbers and inclusive ranges: `1-18,25`."""

    name = "numbers"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> list[int]:
        if isinstance(value, list):
            return value
        with suppress(ValueError):
            ranges = parse_ranges(str(value))
            if ranges and all(numbers[-1] <= LARGEST for numbers in ranges):
                return [number for numbers in ranges for number in numbers]
        self.fail(f"{value!r} is not a list of numbers such as 1-18,25.", param, ctx)


class ChapterList(NumberList):
    """Numbers, or else a book's own labels, which only the book can look up: `Prologue,I-IV`."""

    name = "chapters"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        has_labels = isinstance(value, str) and re.search(r"[^\W\d]|\d\.\d", value)
        return value if has_labels else super().convert(value, param, ctx)


class SpanType(click.ParamType):
    """Two offsets: `1200-1260`."""

    name = "start-end"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Span:
        match = re.fullmatch(r"\s*(\d{1,10})\s*[-–:,]\s*(\d{1,10});?\s*", str(value))
        if not match:
            self.fail(f"{value!r} is not a span such as 1200-1260.", param, ctx)
        return int(match[1]), int(match[2])


def paths_argument(metavar: str) -> Callable[..., Any]:
    """The argument `paths`: files and folders, or patterns such as `*.txt`, which Windows' shells do not expand."""
    return click.argument("paths", metavar=metavar, nargs=-1, required=True, callback=_expand_patterns)


def _expand_patterns(context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> tuple[Path, ...]:
    names: list[str] = []
    for name in given:
        matches = [] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True))  # noqa: PTH207
        names += matches or [name]
    return tuple(map(Path, names))
