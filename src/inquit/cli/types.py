"""Kinds of value that several commands take."""

import re
from contextlib import suppress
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


class SpanType(click.ParamType):
    """Two offsets: `1200-1260`."""

    name = "start-end"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Span:
        match = re.fullmatch(r"\s*(\d{1,10})\s*[-–:,]\s*(\d{1,10});?\s*", str(value))
        if not match:
            self.fail(f"{value!r} is not a span such as 1200-1260.", param, ctx)
        return int(match[1]), int(match[2])
