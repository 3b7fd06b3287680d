"""Operations on the boundaries of chapters."""

from inquit.corrections.anchors import Anchor, MisfitError
from inquit.corrections.draft import Draft
from inquit.corrections.history import tidy_name
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.state import Chapter, State
from inquit.errors import UsageError


class AddChapter(Operation, frozen=True, tag="add_chapter"):
    at: Anchor
    title: Text | None

    part = "chapters"
    topic = "chapter boundaries"

    @staticmethod
    @request("add-chapter")
    def add_chapter(draft: Draft, start: int, title: str | None = None) -> "AddChapter":
        """Begin a new chapter at the paragraph that holds an offset.

        Args:
            start: The offset.
            title: The chapter's title.
        """
        at = draft.boundary(start)
        if at["start"] in draft.tables["chapters"]["start"]:
            raise UsageError("A chapter already begins there.")
        return AddChapter(at, None if title is None else tidy_name(title, "title"))

    def summary(self, draft: Draft) -> str:
        return f"Began a chapter at {draft.words(self.at)}."

    def apply(self, state: State) -> None:
        start = state.boundary(self.at)
        if start in state.chapters:  # a later analysis agrees
            state.chapters[start]["title"] = self.title or state.chapters[start]["title"]
            return
        earlier = [other for other in state.chapters if other < start]
        division = state.chapters[max(earlier)]["division"] if earlier else None
        state.chapters[start] = Chapter(kind="chapter", title=self.title, division=division)


class MoveChapter(Operation, frozen=True, tag="move_chapter"):
    at: Anchor
    to: Anchor

    part = "chapters"
    topic = "chapter boundaries"

    @staticmethod
    @request("move-chapter")
    def move_chapter(draft: Draft, chapter: int | str, start: int) -> "MoveChapter":
        """Make a chapter begin at the paragraph that holds an offset.

        Args:
            chapter: The chapter's number, or its label, such as IV.
            start: The offset.
        """
        chapter = draft.chapter(chapter)
        at, to = draft.chapter_opening(chapter), draft.boundary(start)
        remedy = "A chapter's start can move within it, or within the chapter before."
        if chapter == 1:
            raise UsageError("The first chapter begins with the story.", remedy)
        _check_no_story_begins(draft, at)
        starts = [*draft.tables["chapters"]["start"], len(draft.text)]
        previous, following = starts[chapter - 2], starts[chapter]
        if not previous < to["start"] < following:
            raise UsageError("That is past the next boundary.", remedy)
        return MoveChapter(at, to)

    def summary(self, draft: Draft) -> str:
        return f"Began {draft.chapter_label_at(self.at['start'])} at {draft.words(self.to)}."

    def apply(self, state: State) -> None:
        old, new = state.boundary(self.at), state.boundary(self.to)
        if old in state.chapters:
            state.chapters[new] = state.chapters.pop(old)
        elif new not in state.chapters:
            raise MisfitError("No chapter begins there any more.")


class RemoveChapter(Operation, frozen=True, tag="remove_chapter"):
    at: Anchor

    part = "chapters"
    topic = "chapter boundaries"

    @staticmethod
    @request("remove-chapter")
    def remove_chapter(draft: Draft, chapter: int | str) -> "RemoveChapter":
        """Join a chapter to the one before it.

        Args:
            chapter: The chapter's number, or its label, such as IV.
        """
        chapter = draft.chapter(chapter)
        at = draft.chapter_opening(chapter)
        if chapter == 1:
            raise UsageError("The first chapter has none before it.", "To join it to the second, remove chapter 2.")
        _check_no_story_begins(draft, at)
        return RemoveChapter(at)

    def summary(self, draft: Draft) -> str:
        return f"Joined {draft.chapter_label_at(self.at['start'])} to the one before."

    def apply(self, state: State) -> None:
        start = state.boundary(self.at)
        if start != min(state.chapters, default=start):
            state.chapters.pop(start, None)


def _check_no_story_begins(draft: Draft, at: Anchor) -> None:
    if at["start"] in draft.tables["stories"]["start"]:
        raise UsageError("A separate story begins with that chapter.", "First join the story to the one before it.")
