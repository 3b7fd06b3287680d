"""What the log has said of places, scenes and whereabouts. `places.py` works it into the tables."""

from dataclasses import dataclass, field, replace

from inquit.core.types import Span


@dataclass(frozen=True)
class Place:
    """A place as a correction knew it. Should its name have gone, it is whichever place is now mentioned `at`."""

    name: str
    at: int | None = None


@dataclass(frozen=True)
class Added:
    """A new place, and the `spans` that mention it."""

    name: str
    kind: str
    spans: list[Span]


@dataclass(frozen=True)
class Moved:
    """A place becomes another, under that one's name, or with `into` of None is no place."""

    place: Place
    into: Place | None


@dataclass(frozen=True)
class Described:
    """`home_of` has people's numbers in the cast. None leaves a field as it was."""

    place: Place
    kind: str | None
    home_of: list[int] | None


@dataclass(frozen=True)
class SceneEdit:
    """`place` is a list of one, or empty for a scene that has none. None leaves a field as it was."""

    setting: str | None = None
    place: list[Place] | None = None
    people: list[int] | None = None

    def under(self, later: "SceneEdit") -> "SceneEdit":
        return replace(self, **{name: value for name, value in vars(later).items() if value is not None})


@dataclass(frozen=True)
class Statement:
    person: int
    place: Place
    relation: str


@dataclass
class PlaceEdits:
    """A row of whereabouts that is None has been taken away."""

    changes: list[Added | Moved | Described] = field(default_factory=list)
    scene_breaks: dict[int, bool] = field(default_factory=dict)  # whether a scene begins at this offset
    scenes: list[tuple[int, int, SceneEdit]] = field(default_factory=list)
    holders: list[tuple[int, int, Place | None]] = field(default_factory=list)  # stretches put in a place, oldest first
    whereabouts: dict[Span, Statement | None] = field(default_factory=dict)

    def has_made(self, name: str) -> bool:
        """Whether a correction has given a place this name."""
        made = (change if isinstance(change, Added) else getattr(change, "into", None) for change in self.changes)
        return any(place is not None and place.name == name for place in made)
