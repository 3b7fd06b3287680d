"""Operations that change no result: dismissed doubts, samples, and the lines that say how to read the log."""

from collections.abc import Iterable
from contextlib import suppress

from inquit.core.options import several
from inquit.corrections import doubts
from inquit.corrections.anchors import Anchor, MisfitError, anchor
from inquit.corrections.answered import read_key
from inquit.corrections.asking import Doubt
from inquit.corrections.draft import Draft, Ids, Pair
from inquit.corrections.history import tidy_name
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.state import Sample, State
from inquit.errors import UsageError


class Dismiss(Operation, frozen=True, tag="dismiss"):
    """`doubt` is the question's key. A question about a quotation is anchored `at` it."""

    doubt: Text
    at: Anchor | None = None

    @staticmethod
    @request("dismiss")
    def dismiss(draft: Draft, doubt: str) -> "Dismiss":
        """Answer no to a row of `doubts`, so that it is not asked again.

        Args:
            doubt: The row's `doubt`.
        """
        row = _open_doubt(draft, doubt)
        for name in read_key(doubt, draft.cast.present).names:
            draft.subject(name)
        is_about_quotation = row["quotation"] is not None
        return Dismiss(doubt, anchor(draft.text, row["start"], row["end"]) if is_about_quotation else None)

    def summary(self, draft: Draft) -> str:
        return f"Dismissed: {_open_doubt(draft, self.doubt)['question']}"

    def apply(self, state: State) -> None:
        question = read_key(self.doubt, self.people or state.cast.present)
        people = [self.subject(state, name) for name in question.names]
        detail = question.detail
        if self.at:
            number = state.turns.find(*state.span(self.at))
            detail = str(state.turns.spans[number][0])
        state.answered.add(question.kind, people, detail)


class AddSample(Operation, frozen=True, tag="add_sample"):
    name: Text
    passages: list[Anchor]
    quotations: list[Anchor]

    @staticmethod
    def of(draft: Draft, name: str, passages: Iterable[Pair], quotations: Ids) -> "AddSample":
        """A sample belongs to the book itself, whoever draws it, so the annotators' view makes the request."""
        name, ids = tidy_name(name), several(quotations)
        if name.casefold() in map(str.casefold, draft.state.samples):
            raise UsageError(f"There is already a sample called {name}.", "Choose another name.")
        spans = dict.fromkeys(draft.span(pair) for pair in several(passages))
        if not spans and not ids:
            raise UsageError("The sample is empty.", "Ask for some passages or quotations.")
        return AddSample(name, [draft.place(span) for span in spans], draft.quotations(ids) if ids else [])

    def summary(self, draft: Draft) -> str:
        return f"Made the sample {self.name}, of {len(self.passages)} passages and {len(self.quotations)} quotations."

    def apply(self, state: State) -> None:
        passages = []
        for place in self.passages:
            with suppress(MisfitError):
                passages.append(state.span(place))
        quotations = list(state.quotations_at(self.quotations))
        state.samples[self.name] = Sample(passages=passages, quotations=quotations)
        if lost := len(self.passages) + len(self.quotations) - len(passages) - len(quotations):
            raise MisfitError(f"{lost} of its items are no longer in the book; the rest are kept.")


class Begin(Operation, frozen=True, tag="begin"):
    """An annotator's choice of whether to see the model's answers."""

    hide_model: bool

    def summary(self, draft: Draft) -> str:
        return f"Began with the model's answers {'hidden' if self.hide_model else 'shown'}."


class UseLayer(Operation, frozen=True, tag="use_layer"):
    """Lets an annotator's layer, or with none no layer, drive the analysis."""

    annotator: Text | None

    def summary(self, draft: Draft) -> str:
        if self.annotator is None:
            return "Stopped using a layer in the analysis."
        return f"Used the layer {self.annotator} in the analysis."


class Keep(Operation, frozen=True, tag="keep"):
    """A difference between annotators is settled as it stood."""


def _open_doubt(draft: Draft, key: str) -> Doubt:
    kind = tidy_name(key, "doubt").partition(":")[0]
    kinds = (kind,) if kind in doubts.KINDS else doubts.KINDS
    rows = doubts.unanswered(draft.tables, draft.state, kinds).filter(doubt=key)
    if rows.is_empty():
        raise UsageError(f"There is no doubt {key!r}.", "Give the `doubt` of a row of the `doubts` table.")
    return rows.row(0, named=True)
