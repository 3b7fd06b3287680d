"""A language model's answers on disk, one file each, named by a hash of the whole request."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inquit.store.files import write_file

FOLDER = "llm-cache"


@dataclass(frozen=True)
class ReplyCache:
    folder: Path

    def get(self, key: str) -> dict[str, Any] | None:
        """A missing or damaged answer is simply asked for again."""
        try:
            return json.loads(self._path(key).read_bytes())
        except (OSError, ValueError):
            return None

    def put(self, key: str, value: dict[str, Any]) -> None:
        write_file(self._path(key), json.dumps(value))

    def check(self) -> None:
        """Refuse a folder that cannot be written before any answer has been paid for."""
        write_file(self.folder / "CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n")

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.json"
