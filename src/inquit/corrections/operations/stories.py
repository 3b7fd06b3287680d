"""The operation on the boundaries of a collection's stories."""

import msgspec
import polars as pl

from inquit.core.ranges import HOW
from inquit.core.wording import counted
from inquit.corrections.anchors import Anchor
from inquit.corrections.draft import Draft
from inquit.corrections.history import tidy_name
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.state import State
from inquit.errors import UsageError
from inquit.measures.selection import Chapters, Story, select, story_number
from inquit.readers.structure.headings import plain_words


class StoryStart(msgspec.Struct, frozen=True):
    at: Anchor
    title: Text | None


class SetStories(Operation, frozen=True, tag="set_stories"):
    """Stories begin at `begun`, and no longer at `joined`. With `only`, they begin nowhere else."""

    begun: list[StoryStart]
    joined: list[Anchor]
    only: bool

    part = "stories"
    topic = "story boundaries"

    @staticmethod
    @request("set-stories")
    def set_stories(draft: Draft, chapters: Chapters) -> "SetStories":
        """Say at which chapters the separate stories begin. Analyse the book again to give each its own cast.

        Args:
            chapters: The first chapter of each story, such as 1-4, 7. Chapter 1 alone makes the book one story.
        """
        chosen = select(draft.tables, chapters)
        if not chosen.chapters:
            raise UsageError("No chapter was given.", HOW)
        known = dict(draft.tables["stories"].select("start", "title").iter_rows())
        rows = draft.tables["chapters"].select("chapter", "start", "title").iter_rows()
        begun = [
            StoryStart(draft.opening(start), known.get(start) or title)
            for number, start, title in rows
            if number == 1 or number in chosen.chapters
        ]
        return SetStories(begun, [], only=True)

    @staticmethod
    @request("add-story")
    def add_story(draft: Draft, start: int, title: str | None = None) -> "SetStories":
        """Begin a separate story at the heading or paragraph that holds an offset, or retitle one that begins there.

        Args:
            start: The offset.
            title: The story's title. By default it is the heading there.
        """
        start = _top_of_headings(draft, draft.boundary(start)["start"])
        begins_already = start in draft.tables["stories"]["start"] or start <= draft.tables["paragraphs"]["start"][0]
        if begins_already and title is None:
            raise UsageError("A story already begins there.", "To change its title, give one.")
        title = _heading_at(draft, start) if title is None else tidy_name(title, "title")
        return SetStories([StoryStart(draft.opening(start), title)], [], only=False)

    @staticmethod
    @request("remove-story")
    def remove_story(draft: Draft, story: Story) -> "SetStories":
        """Join a story to the one before it.

        Args:
            story: The story's number or title.
        """
        number = story_number(draft.tables, story)
        if number == 1:
            raise UsageError("The first story has none before it.", "To join it to the second, remove story 2.")
        return SetStories([], [draft.opening(draft.tables["stories"]["start"][number - 1])], only=False)

    def summary(self, draft: Draft) -> str:
        if self.joined:
            return f"Joined the story at {draft.words(self.joined[0])} to the one before."
        if self.only:
            return f"Made the book {counted(len(self.begun), 'story', 'stories')}."
        first = self.begun[0]
        return f"Began the story {first.title}." if first.title else f"Began a story at {draft.words(first.at)}."

    def apply(self, state: State) -> None:
        begun = {state.story_start(each.at): each.title for each in self.begun}
        joined = [state.story_start(place) for place in self.joined]
        first = min(state.stories)
        for start in list(state.stories) if self.only else joined:
            if start != first:
                state.stories.pop(start, None)
        state.stories.update(begun)


def _top_of_headings(draft: Draft, start: int) -> int:
    """A story takes in the headings, and the start of any chapter, that stand directly above its first paragraph."""
    above = draft.tables["paragraphs"]["end"].filter(draft.tables["paragraphs"]["end"] <= start).last() or 0
    starts = pl.concat([draft.tables["structure"].filter(kind="heading")["start"], draft.tables["chapters"]["start"]])
    return min(starts.filter(starts.is_between(above, start)), default=start)


def _heading_at(draft: Draft, start: int) -> str | None:
    ends = draft.tables["structure"].filter(kind="heading", start=start)["end"]
    return plain_words(draft.text[start : ends[0]]) if len(ends) else None
