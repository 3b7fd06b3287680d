"""The files of the trained models, which ship inside the package."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from inquit.errors import InquitError

FOLDER = Path(__file__).parent / "models"


def path(filename: str) -> Path:
    """Where one of the bundle's files is."""
    file = FOLDER / filename
    if not file.is_file():
        raise InquitError(f"The model file {filename} is missing from {FOLDER}.", "Install Inquit again.")
    return file


def read_json(filename: str) -> Any:
    return json.loads(path(filename).read_bytes())


@cache
def labels() -> dict[str, list[str]]:
    """The tagger's labels for each column of `tokens`, in the order of its outputs."""
    return read_json("labels.json")
