"""The operation on the evidence behind the components of significance."""

from typing import Literal, cast

from inquit.core.marks import without_marks
from inquit.core.options import one_of
from inquit.core.schemas import COMPONENTS
from inquit.corrections.anchors import Anchor, anchor
from inquit.corrections.draft import Draft
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.state import State
from inquit.errors import UsageError
from inquit.measures.evidence import evidence

Component = Literal["N", "C", "I", "A", "DC", "DN"]


class EditEvidence(Operation, frozen=True, tag="edit_evidence"):
    """Evidence of `component` becomes evidence of `to`. With no `component` it is added, and with no `to` rejected."""

    name: Text
    component: Component | None
    to: Component | None
    at: Anchor

    part = "evidence"
    topic = "the components' evidence"

    @staticmethod
    @request(command=None)
    def relabel_evidence(draft: Draft, start: int, end: int, character: str, component: str, to: str) -> "EditEvidence":
        """Count a row of `evidence` towards another component.

        Args:
            start: The row's start.
            end: The row's end.
            character: The row's character.
            component: The row's component.
            to: The component that it is to count towards.
        """
        name, old = draft.person(character), _component(component)
        return EditEvidence(name, old, _component(to), _row(draft, start, end, name, old))

    @staticmethod
    @request(command=None)
    def reject_evidence(draft: Draft, start: int, end: int, character: str, component: str) -> "EditEvidence":
        """Stop counting a row of `evidence`.

        Args:
            start: The row's start.
            end: The row's end.
            character: The row's character.
            component: The row's component.
        """
        name, old = draft.person(character), _component(component)
        return EditEvidence(name, old, None, _row(draft, start, end, name, old))

    @staticmethod
    @request(command=None)
    def add_evidence(draft: Draft, start: int, end: int, character: str, component: str) -> "EditEvidence":
        """Count some words towards one of a character's components.

        Args:
            start: Where the words begin.
            end: Where they end.
            character: Whom they count for.
            component: The component that they count towards.
        """
        draft.in_paragraphs([(start, end)])
        code, span = _component(component), draft.span((start, end))
        if code == "C":
            span = without_marks(draft.text, *span)
        return EditEvidence(draft.person(character), None, code, draft.place(span))

    def summary(self, draft: Draft) -> str:
        words = draft.words(self.at)
        if self.component is None:
            return f"Counted {words} as {self.to} for {self.name}."
        if self.to is None:
            return f"Rejected {self.name}'s {self.component} {words}."
        return f"Relabelled {self.name}'s {self.component} {words} as {self.to}."

    def apply(self, state: State) -> None:
        span = state.span(self.at)
        person = self.person(state, self.name, near=span[0])
        edits = state.evidence.setdefault(span, [])
        for earlier in edits:
            if state.cast.now(earlier["person"]) == person and earlier["relabel"] == (self.component or self.to):
                earlier["relabel"] = self.to
                return
        edits.append({"person": person, "component": self.component, "relabel": self.to, "record": self.id})


def _component(given: str) -> Component:
    return cast(Component, one_of("component", given, COMPONENTS))


def _row(draft: Draft, start: int, end: int, name: str, component: str) -> Anchor:
    """The place of a row of `evidence`, if there is such a row."""
    start, end = draft.offset(start), draft.offset(end)
    if draft.tables.derived(evidence).filter(start=start, end=end, character=name, component=component).is_empty():
        cause = f"{name} has no {component} evidence from {start} to {end}."
        raise UsageError(cause, "The `evidence` table gives the spans.")
    return anchor(draft.text, start, end)
