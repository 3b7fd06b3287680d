"""What the engines share: a question with its place in the book, and checking an answer's people."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from inquit.core.people import find_person
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.errors import UsageError
from inquit.llm.request import ChatRequest
from inquit.pipeline.llm.passages import Passage

KEPT, NOT_IN_TEXT, NOT_IN_CAST, OTHERWISE = "kept", "not_in_text", "not_in_cast", "dropped_otherwise"
FATES = (KEPT, NOT_IN_TEXT, NOT_IN_CAST, OTHERWISE)


@dataclass(frozen=True)
class PassageQuestion:
    """A request about a passage, and whichever of these it is narrowed to. `quotation` is a span."""

    request: ChatRequest
    passage: Passage
    component: str | None = None
    character: str | None = None
    quotation: Span | None = None

    @property
    def unit(self) -> object:
        """The answers of one unit are stored all together, or not at all."""
        return self.quotation or self.passage.chapter


Answers = Sequence[tuple[PassageQuestion, dict[str, Any]]]


class Sieve:
    """Counts what becomes of each item of the answers, by chapter."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.fates: Counter[tuple[int, str]] = Counter()

    def count(self, question: PassageQuestion, fate: str) -> None:
        self.fates[question.passage.chapter, fate] += 1

    def person(self, question: PassageQuestion, name: str) -> str | None:
        """The character who is meant. A name that is not in the cast is counted."""
        found = self.tables.derived(_person, name) or self.tables.derived(_person, re.sub(r"\(also .*", "", name))
        if found is None:
            self.count(question, NOT_IN_CAST)
        return found


def _person(tables: Tables, name: str) -> str | None:
    try:
        return find_person(tables["characters"], name, tables["mentions"])
    except UsageError:
        return None
