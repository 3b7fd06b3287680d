"""A row of the `quoted` table while it is being worked out."""

from dataclasses import dataclass

from inquit.core.marks import trimmed


@dataclass(slots=True)
class Stretch:
    """`mark` is the family of its marks. `continues` says that it carries on from an earlier paragraph."""

    paragraph: int
    mark: str
    outer_start: int
    start: int
    end: int = -1
    outer_end: int = -1
    depth: int = 0
    closed: bool = False
    continues: bool = False
    medium: str = "speech"
    turn: int = -1

    def close(self, end: int, outer_end: int) -> None:
        self.end, self.outer_end, self.closed = end, outer_end, True

    def trim(self, text: str) -> None:
        """Leave out the spaces just inside the marks."""
        self.start, end = trimmed(text, self.start, self.end)
        self.end, self.outer_end = end, end if self.outer_end == self.end else self.outer_end
