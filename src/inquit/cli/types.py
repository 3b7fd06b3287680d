"""Kinds of value that several commands take."""

import re
from typing import Any

import click

LARGEST = 1_000_000


class NumberList(click.ParamType):
    """Numbers and inclusive ranges: `1-18,25`."""

    name = "numbers"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> list[int]:
        if isinstance(value, list):
            return value
        numbers: list[int] = []
        for piece in str(value).split(","):
            match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", piece)
            if not match or not int(match[1]) <= int(match[2] or match[1]) <= LARGEST:
                self.fail(f"{value!r} is not a list of numbers such as 1-18,25.", param, ctx)
            numbers += range(int(match[1]), int(match[2] or match[1]) + 1)
        return numbers
