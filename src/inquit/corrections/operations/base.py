"""What every operation is made of.

An operation is one class:

- Its `tag` and its fields are the keys of its line in the log. A line is checked against their types when it is read.
- Each `@request` checks what a user asks for, and makes the operation. It becomes a method of `Book`, a command of
  `inquit correct`, and an operation that the workbench can send. `Book` declares its name for type checkers.
- `summary` puts it into words for the history, and `topic` for the methods paragraph.
- `apply` makes the change.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, TypeVar

import msgspec

from inquit.corrections import references
from inquit.corrections.cast import NOBODY
from inquit.corrections.draft import Draft
from inquit.corrections.references import Reference
from inquit.corrections.state import State
from inquit.store.log import Record

# Each part of a book has tables that `Resolution` works out again only if an operation has changed that part.
Part = Literal[
    "cast",
    "labels",
    "quotations",
    "reported",
    "evidence",
    "traits",
    "relations",
    "passages",
    "places",
    "chapters",
    "sections",
    "stories",
    "notes",
]
Text = Annotated[str, msgspec.Meta(pattern=r"\S")]

REQUESTS: dict[str, "Request"] = {}


class Operation(msgspec.Struct, frozen=True, kw_only=True, tag_field="operation"):
    """One line of the log. `people` says, for each name in the line, how to find that person in any cast."""

    id: str = ""
    people: dict[Text, Reference] = {}

    part: ClassVar[Part] = "notes"
    # The methods paragraph counts "3 corrections to <topic>". An operation that changes no result has none.
    topic: ClassVar[str | None] = None

    def summary(self, draft: Draft) -> str:
        """One sentence that says what was done. `draft` has the book as it was before."""
        raise NotImplementedError

    def apply(self, state: State) -> None:
        """Make the change, or raise `MisfitError`. Look up all that is needed before changing anything."""

    def entry(self, draft: Draft) -> Record:
        """The operation as the log holds it, but for who made it and when."""
        fields = msgspec.to_builtins(self)
        del fields["id"], fields["people"]
        entry = {"operation": fields.pop("operation"), "summary": self.summary(draft), **fields}
        people = self.people or draft.references
        return entry | {"people": people} if people else entry

    def person(self, state: State, name: str | None, near: int | None = None) -> int:
        """Whoever the operation calls `name`. `near` is the offset that it says something about, if there is one."""
        if name is None:
            return NOBODY
        return references.find(state.cast, name, self.people.get(name, {}), near)

    def subject(self, state: State, name: str, removing: bool = False) -> int:
        """The person whom the operation changes, provided that they have not become part of somebody else."""
        person = self.person(state, name)
        references.check_whole(state.cast, person, name, self.people.get(name, {}), removing)
        return person


Maker = Callable[..., Operation | list[Operation]]
M = TypeVar("M", bound=Maker)


@dataclass(frozen=True)
class Request:
    """A way to ask for an operation. `make` takes a `Draft`, and then the user's arguments."""

    make: Maker
    command: str | None
    flags: Mapping[str, str]

    @property
    def parameters(self) -> list[inspect.Parameter]:
        """What the user gives."""
        return list(inspect.signature(self.make).parameters.values())[1:]


def request(command: str | None, flags: Mapping[str, str] | None = None) -> Callable[[M], M]:
    """Offer a function as the method of `Book` that has its name. Its arguments are values that JSON can hold.

    Args:
        command: The name under `inquit correct`, or `None` if `cli/correct.py` spells the command out itself.
        flags: The command's option for each parameter that is not to be called by its own name.
    """

    def register(make: M) -> M:
        REQUESTS[make.__name__] = Request(make, command, flags or {})
        return make

    return register
