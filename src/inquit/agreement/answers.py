"""Which questions some annotators have been asked, and what each of them says to one."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from inquit.agreement.layers import Layer, sentence_items
from inquit.agreement.questions import (
    CAST,
    COMPONENTS,
    PARTS,
    QUOTATION_FIELDS,
    REPORTED,
    Question,
    in_text_order,
    offsets_of,
)
from inquit.core.spans import lookup
from inquit.corrections.history import MODEL

# Names, speech and discussion follow from the cast and the quotations, so annotators have them without marking them.
PREDICATE_COMPONENTS = frozenset({"A", "I", "DN"})


class TeamAnswers:
    """The answers of the annotators in `layers`. `model` has the book as it was before they changed it."""

    def __init__(self, layers: Sequence[Layer], model: Layer) -> None:
        self.layers = layers
        self.model = model

    @cached_property
    def components(self) -> frozenset[str]:
        """The components that anybody has marked."""
        return frozenset(mark.component for layer in self.layers for mark in layer.edited_marks)

    @cached_property
    def questions(self) -> list[Question]:
        """Every question that anybody has answered, in the order of the text."""
        asked: set[Question] = set()
        for layer in self.layers:
            asked.update(layer.given)
            asked.update((item, PARTS) for item in self._reshaped(layer))
            asked.update((item, COMPONENTS) for item in self._marked_sentences(layer))
            judged = sentence_items(layer.predictions, layer.judged_for_reports["start"].to_list())
            asked.update((item, REPORTED) for item in judged if item)
            if layer.cast_records:
                asked.add(CAST)
        return sorted(asked, key=in_text_order)

    def of(self, layer: Layer, question: Question) -> Sequence[Any] | None:
        """A layer's answer, or `None` if it gives none: names or other words, a quotation's parts, or marks."""
        item, field = question
        if question == CAST:
            return layer.cast_grouping if layer.records else None
        if field == PARTS:
            return layer.parts(item) if self._has_dealt_with(layer, item) else None
        if field == COMPONENTS:
            has_read = layer.name == MODEL or self.chapter_of(item) in layer.marked_chapters
            return layer.marks(self.components).get(item, []) if has_read else None
        if field == REPORTED:
            has_read = layer.name == MODEL or self.chapter_of(item) in layer.reported_chapters
            return layer.reports.get(item, []) if has_read else None
        return layer.given.get(question)

    def chapter_of(self, sentence: str) -> int | None:
        return self._sentence_chapters.get(offsets_of(sentence)[0])

    @cached_property
    def _sentence_chapters(self) -> dict[int, int]:
        predictions = self.model.predictions
        starts = predictions["sentences"]["start"]
        chapters = lookup(predictions["chapters"], "chapter", starts)
        return dict(zip(starts, chapters, strict=True))

    def _reshaped(self, layer: Layer) -> set[str]:
        """The quotations that an annotator has added, resized or removed."""
        if not layer.resolution.state.turns.shapes:
            return set()
        items = layer.quotations.keys() | self.model.quotations.keys()
        return {item for item in items if layer.parts(item) != self.model.parts(item)}

    def _has_dealt_with(self, layer: Layer, item: str) -> bool:
        """Everyone who has begun has a say on a quotation that another added; on others, those who worked on it."""
        if not layer.records:
            return False
        if item not in self.model.quotations or layer.parts(item) != self.model.parts(item):
            return True
        return any((item, field) in layer.given for field in QUOTATION_FIELDS)

    def _marked_sentences(self, layer: Layer) -> set[str]:
        """Those that an annotator has edited, and those where they saw the model's spans and let them stand."""
        edited = sentence_items(layer.predictions, [mark.start for mark in layer.edited_marks])
        sentences = {item for item in edited if item}
        if sentences:
            standing = layer.marks(self.components & PREDICATE_COMPONENTS)
            sentences.update(item for item in standing if self.chapter_of(item) in layer.marked_chapters)
        return sentences


def plain(words: str) -> str:
    """Without case, space or punctuation, as answers in words are compared."""
    return "".join(filter(str.isalnum, words.casefold()))
