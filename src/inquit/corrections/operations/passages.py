"""The operation that labels a passage's setting."""

from collections.abc import Sequence
from typing import Literal

from inquit.core.options import one_of, several
from inquit.corrections import tree
from inquit.corrections.anchors import Anchor
from inquit.corrections.draft import Draft
from inquit.corrections.operations.base import Operation, request
from inquit.corrections.state import State
from inquit.errors import UsageError

Field = Literal["label", "ended_at", "ground_truth"]
UNSURE_WORDS = dict.fromkeys(("idk", "?", "I don't know", "don't know"), "unsure")
REPLY_WORDS = {"true": "yes", "y": "yes", "false": "no", "n": "no"} | UNSURE_WORDS


class LabelPassage(Operation, frozen=True, tag="label_passage"):
    """A field that is absent from `answers` stays as it was, and one that is null is cleared."""

    answers: dict[Field, str | None]
    at: Anchor

    part = "passages"
    topic = "passages' labels"

    def __post_init__(self) -> None:
        for field, value in self.answers.items():
            if value is not None and value not in (tree.STEPS if field == "ended_at" else tree.LABELS):
                raise ValueError(f"`{field}` cannot be {value!r}")

    @staticmethod
    @request(command=None)
    def label_passage(
        draft: Draft,
        start: int,
        end: int,
        label: str | None = None,
        answers: Sequence[str | bool] | None = None,
        ground_truth: str | None = None,
    ) -> "LabelPassage":
        """Label a passage domestic, other, trash or unsure.

        Args:
            start: Where the passage begins.
            end: Where it ends.
            label: The label.
            answers: In place of a label, the answers down the decision tree: yes, no or unsure.
            ground_truth: A separate label, given after reading the context.
        """
        given: dict[Field, str | None] = {}
        if answers is not None:
            replies = [one_of("answer", reply, tree.REPLIES, REPLY_WORDS) for reply in several(answers)]
            given["label"], given["ended_at"] = tree.walk(replies)
            if label is not None and _label(label) != given["label"]:
                raise UsageError(f"Those answers lead to {given['label']}, not {label}.", "Give one or the other.")
        elif label is not None:
            given = {"label": _label(label), "ended_at": None}
        if ground_truth is not None:
            given["ground_truth"] = _label(ground_truth)
        if not given:
            raise UsageError("No label was given.", f"Choose from: {', '.join(tree.LABELS)}.")
        return LabelPassage(given, draft.place((start, end)))

    def summary(self, draft: Draft) -> str:
        said = "; ".join(f"{field.replace('_', ' ')} {value}" for field, value in self.answers.items() if value)
        return f"Set the passage {draft.words(self.at)}: {said}."

    def apply(self, state: State) -> None:
        span = state.span(self.at)
        answers = state.passages.pop(span, {}) | self.answers  # of two labels that overlap, the later must come last
        state.passages[span] = {field: value for field, value in answers.items() if value is not None}


def _label(given: str) -> str:
    return one_of("label", given, tree.LABELS, UNSURE_WORDS)
