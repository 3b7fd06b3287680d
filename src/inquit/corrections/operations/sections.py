"""The operation on the breaks that divide a chapter into sections."""

from inquit.core.sections import SECTION, break_above, has_sections_as_chapters, section_starts
from inquit.corrections.anchors import Anchor
from inquit.corrections.draft import Draft
from inquit.corrections.operations.base import Operation, request
from inquit.corrections.state import Chapter, State
from inquit.errors import UsageError


class SetSectionBreak(Operation, frozen=True, tag="set_section_break"):
    """`at` is the opening of a paragraph, and `present` whether there is a break above it."""

    at: Anchor
    present: bool

    part = "sections"
    topic = "section breaks"

    @staticmethod
    @request("add-section")
    def add_section(draft: Draft, start: int) -> "SetSectionBreak":
        """Begin a new section at the paragraph that holds an offset.

        Args:
            start: The offset.
        """
        paragraph = _paragraph_at(draft, start)
        if paragraph in section_starts(draft.tables):
            raise UsageError("A section already begins there.")
        return SetSectionBreak(draft.opening(paragraph), True)

    @staticmethod
    @request("remove-section")
    def remove_section(draft: Draft, start: int) -> "SetSectionBreak":
        """Take away the break above the paragraph that holds an offset, and so join two sections.

        Args:
            start: The offset, such as a `start` of the `sections` table.
        """
        paragraph = _paragraph_at(draft, start)
        if not break_above(draft.tables, paragraph):
            remedy = "A section that begins at a heading cannot be joined. To join two chapters, use remove-chapter."
            raise UsageError("There is no break above that paragraph.", remedy)
        return SetSectionBreak(draft.opening(paragraph), False)

    def summary(self, draft: Draft) -> str:
        if self.present:
            return f"Began a section at {draft.words(self.at)}."
        return f"Took away the section break before {draft.words(self.at)}."

    def apply(self, state: State) -> None:
        """In a book with no chapters, whose units are its sections, the units change too."""
        start = state.boundary(self.at)
        state.section_breaks[start] = self.present
        first = min(state.chapters, default=start)
        if not has_sections_as_chapters(state.predictions) or start <= first:
            return
        if self.present:
            state.chapters[first]["kind"] = SECTION
            state.chapters.setdefault(start, Chapter(kind=SECTION, title=None, division=None))
        else:
            state.chapters.pop(start, None)


def _paragraph_at(draft: Draft, offset: int) -> int:
    """The start of the paragraph that holds an offset, or else of the next."""
    paragraphs = draft.tables["paragraphs"]
    row = paragraphs["end"].search_sorted(draft.offset(offset), "right")
    if row == paragraphs.height:
        raise UsageError(f"The story has ended by offset {offset}.", "A section must begin before its last words.")
    return int(paragraphs["start"][row])
