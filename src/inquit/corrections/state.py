"""A book while its corrections are applied, one after another."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, TypedDict

from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections.anchors import Anchor, MisfitError, locate
from inquit.corrections.answered import Answered
from inquit.corrections.cast import Cast
from inquit.corrections.place_edits import PlaceEdits
from inquit.corrections.turns import Turns


class Chapter(TypedDict):
    kind: str
    title: str | None
    division: str | None


class EvidenceEdit(TypedDict):
    """A row of `evidence_edits`, and the id of the `record` that made it."""

    person: int
    component: str | None
    relabel: str | None
    record: str


class Report(NamedTuple):
    """Whose speech or thought some words of the narration are."""

    person: int
    mode: str
    form: str


class TraitEdit(TypedDict):
    """A row of `trait_edits`."""

    start: int
    end: int
    person: int
    role: str
    word: str | None
    negated: bool


class Sample(TypedDict):
    passages: list[Span]
    quotations: list[int]


class State:
    """All that the records have changed. `misfits` says why, for each record that could not be applied."""

    def __init__(self, predictions: Tables) -> None:
        self.predictions = predictions
        self.misfits: dict[str, str] = {}
        self.mentions: dict[Span, int] = {}  # whom the words mean, where they are not a name
        self.evidence: dict[Span, list[EvidenceEdit]] = {}
        self.reports: list[tuple[int, int, Report | None]] = []  # in order; with None, the words are the narrator's
        self.traits: list[TraitEdit] = []
        self.passages: dict[Span, dict[str, str]] = {}
        self.relations: list[tuple[int, str | None, int]] = []  # the first person is that to the second
        self.section_breaks: dict[int, bool] = {}  # whether there is one above the paragraph that starts here
        self.places = PlaceEdits()
        self.samples: dict[str, Sample] = {}
        self.answered = Answered()

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.predictions)

    @cached_property
    def turns(self) -> Turns:
        return Turns(self.predictions["quotations"])

    @cached_property
    def chapters(self) -> dict[int, Chapter]:
        """The chapters by their starts."""
        rows = self.predictions["chapters"].select("start", "kind", "title", "division").iter_rows()
        return {start: Chapter(kind=kind, title=title, division=division) for start, kind, title, division in rows}

    @cached_property
    def stories(self) -> dict[int, str | None]:
        """The stories' titles by their starts. A book that was stored without them is one story."""
        first = self.predictions["chapters"].head(1).select("start", "title")
        found = self.predictions["stories"].select("start", "title")
        return dict((found if found.height > 1 else first).iter_rows())

    def story_start(self, place: Anchor) -> int:
        """As `boundary`, but the start of any story that opens with the same paragraph."""
        start, paragraph_starts = self.boundary(place), self.predictions["paragraphs"]["start"]
        paragraph = paragraph_starts.search_sorted(start)
        return next((other for other in self.stories if paragraph_starts.search_sorted(other) == paragraph), start)

    def span(self, place: Anchor) -> Span:
        return locate(self.predictions, place)

    def spans(self, places: Sequence[Anchor] | None) -> list[Span] | None:
        return None if places is None else [self.span(place) for place in places]

    def quotations_at(self, places: Sequence[Anchor]) -> dict[int, int]:
        """The id and the start of each of these quotations that the book still has."""
        found = {}
        for place in places:
            with suppress(MisfitError):
                start, end = self.span(place)
                found[self.turns.find(start, end)] = start
        return found

    def boundary(self, place: Anchor) -> int:
        """The start of the paragraph, heading or chapter in which a place begins."""
        offset = self.span(place)[0]
        latest = 0
        for table in ("paragraphs", "structure", "chapters"):
            starts = self.predictions[table]["start"].to_numpy()
            latest = int(starts[starts <= offset].max(initial=latest))
        return latest
