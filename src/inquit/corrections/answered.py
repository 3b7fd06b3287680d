"""The doubts that a user has answered, and that are not to be asked again under any name.

A doubt's key is its kind, a colon, and then the people and any other detail that it is about, with bars between them:
`merge:Hester|Miss Vane`, `split:Giles|Mrs. Orme`, `narrator:Narrator`, `speaker:1204`.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from inquit.corrections.cast import Cast


class Question(NamedTuple):
    """What a doubt is about. `detail` is the alias of a split, or the offset of a quotation."""

    kind: str
    names: list[str]
    detail: str | None = None

    @property
    def key(self) -> str:
        details = [] if self.detail is None else [self.detail]
        return f"{self.kind}:{'|'.join([*sorted(self.names), *details])}"


def read_key(key: str, people: Collection[str]) -> Question:
    """The question that has this key. A name may have a bar in it, so this needs the names of the `people`."""
    kind, _, rest = key.partition(":")
    if kind == "speaker":
        return Question(kind, [], rest)
    if rest in people:
        return Question(kind, [rest])
    leading = [name for name in people if rest.startswith(f"{name}|")]
    if not leading:
        return Question(kind, [], rest)
    first = max(leading, key=len)
    second = rest.removeprefix(f"{first}|")
    return Question(kind, [first, second]) if kind == "merge" else Question(kind, [first], second)


class Answered:
    """Holds each question by its people's numbers, which stay the same through new names and merges."""

    def __init__(self) -> None:
        self._questions: list[tuple[str, Sequence[int], str | None]] = []

    def add(self, kind: str, people: Sequence[int], detail: str | None = None) -> None:
        self._questions.append((kind, people, detail))

    def different_people(self, person: int, other: int) -> None:
        """Two whom the user has parted are not proposed as one."""
        self.add("merge", [person, other])

    def same_person(self, person: int, aliases: Iterable[str]) -> None:
        """The aliases that the user has given to a person are not proposed as somebody else."""
        for alias in aliases:
            self.add("split", [person], alias)

    def keys(self, cast: Cast) -> list[str]:
        """The key of each question, with the names that its people now have."""
        keys = []
        for kind, people, detail in self._questions:
            names = [cast.name(person) or "" for person in people]
            keys.append(Question(kind, names, detail).key)
        return keys
