"""Operations on scenes: where they begin, where they are set, and who is there."""

from typing import Any, Literal, cast

from inquit.core.options import Names, one_of
from inquit.core.spans import containing
from inquit.core.stretches import cover
from inquit.core.wording import in_words
from inquit.corrections.anchors import Anchor
from inquit.corrections.draft import Draft
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.operations.places import PlaceReference, located, refer
from inquit.corrections.place_edits import SceneEdit
from inquit.corrections.state import State
from inquit.errors import UsageError
from inquit.measures.selection import Chapters
from inquit.measures.space import scenes

Setting = Literal["domestic", "other", "summary", "trash"]
NOWHERE = ("", "-")


class SetSceneBreak(Operation, frozen=True, tag="set_scene_break"):
    """`at` is the opening of a sentence, and `begins` whether a scene begins with it."""

    at: Anchor
    begins: bool

    part = "places"
    topic = "scenes"

    @staticmethod
    @request("add-scene")
    def add_scene(draft: Draft, start: int) -> "SetSceneBreak":
        """Begin a new scene at the sentence that holds an offset.

        Args:
            start: The offset.
        """
        row = _sentence_at(draft, start)
        if scenes.beginnings(draft.tables)[row]:
            raise UsageError("A scene already begins there.")
        return SetSceneBreak(draft.opening(draft.tables["sentences"]["start"][row]), True)

    @staticmethod
    @request("remove-scene")
    def remove_scene(draft: Draft, start: int) -> "SetSceneBreak":
        """Join the scene that holds an offset to the one before it.

        Args:
            start: The offset, such as a `start` of the `scenes` table.
        """
        scene = _scene_at(draft, start)
        if scene["start"] == scenes.usual(draft.tables).filter(chapter=scene["chapter"])["start"][0]:
            raise UsageError("That scene begins its chapter.", "To join two chapters, use remove-chapter.")
        if not scenes.beginnings(draft.tables)[_sentence_at(draft, scene["start"])]:
            raise UsageError("That scene is set apart by a passage's label, or by trash.", "Label the passage again.")
        return SetSceneBreak(draft.opening(scene["start"]), False)

    def summary(self, draft: Draft) -> str:
        if self.begins:
            return f"Began a scene at {draft.words(self.at)}."
        return f"Joined the scene at {draft.words(self.at)} to the one before."

    def apply(self, state: State) -> None:
        state.places.scene_breaks[state.span(self.at)[0]] = self.begins


class SetScene(Operation, frozen=True, tag="set_scene"):
    """`at` is the whole scene. A field that is null stays as it was. `place` is a list of one, or empty for none."""

    at: Anchor
    setting: Setting | None
    place: list[PlaceReference] | None
    characters: list[Text] | None

    part = "places"
    topic = "scenes"

    @staticmethod
    @request("scene", {"characters": "--character"})
    def set_scene(
        draft: Draft, start: int, setting: str | None = None, place: str | None = None, characters: Names | None = None
    ) -> "SetScene":
        """Set the setting of the scene that holds an offset, its place, or who is there.

        Args:
            start: The offset, such as a `start` of the `scenes` table.
            setting: domestic, other, summary or trash.
            place: One of the places, or - for none.
            characters: Everybody who is there.
        """
        if setting is None and place is None and characters is None:
            raise UsageError("Nothing was given to change.", "Give the scene's setting, its place or its characters.")
        scene = _scene_at(draft, start)
        chosen = None if setting is None else cast(Setting, one_of("setting", setting, scenes.SETTINGS))
        places = None if place is None else [] if str(place).strip() in NOWHERE else [refer(draft, place)]
        if places and (chosen or scene["setting"]) not in scenes.PLACED:
            raise UsageError(
                f"A scene of {chosen or scene['setting']} has no place.", "Make its setting domestic or other."
            )
        people = None if characters is None else draft.people(characters)
        return SetScene(draft.place((scene["start"], scene["end"])), chosen, places, people)

    def summary(self, draft: Draft) -> str:
        said = [f"setting {self.setting}"] if self.setting else []
        if self.place is not None:
            said.append(f"place {self.place[0]['name']}" if self.place else "no place")
        if self.characters is not None:
            said.append(f"with {in_words(self.characters or ['nobody'])}")
        return f"Set the scene {draft.words(self.at)}: {'; '.join(said)}."

    def apply(self, state: State) -> None:
        start, end = state.span(self.at)
        places = None if self.place is None else [located(state, place) for place in self.place]
        people = None if self.characters is None else [self.person(state, name, start) for name in self.characters]
        edit = SceneEdit()
        for earlier in reversed(cover(state.places.scenes, start, end, edit)):
            edit = edit.under(earlier)
        cover(state.places.scenes, start, end, edit.under(SceneEdit(self.setting, places, people)))
        if places is not None:
            state.places.holders.append((start, end, next(iter(places), None)))


class LocateScenes(Operation, frozen=True, tag="locate_scenes"):
    """The scenes of these `stretches` are in a named `place`, or with null in none."""

    stretches: list[Anchor]
    place: PlaceReference | None

    part = "places"
    topic = "scenes"

    @staticmethod
    @request("scenes-in")
    def locate_scenes(
        draft: Draft, place: str, chapters: Chapters = None, start: int | None = None, end: int | None = None
    ) -> "LocateScenes":
        """Say which named place holds a run of scenes. They keep their rooms, their settings and their people.

        Args:
            place: A place that has a name, or - for none.
            chapters: Every scene of these chapters.
            start: An offset in the first scene, such as a `start` of the `scenes` table.
            end: An offset in the last scene, if there are several.
        """
        if (chapters is None) == (start is None) or (start is None and end is not None):
            raise UsageError("Which scenes are there?", "Give either chapters, or a start and any end.")
        chosen = None if str(place).strip() in NOWHERE else refer(draft, place)
        if chosen and not draft.tables["places"].filter(name=chosen["name"])["named"].item():
            raise UsageError(f"{chosen['name']!r} is not a named place.", "Rename it first, or choose another.")
        if start is None:
            return LocateScenes(draft.stretches(chapters) or [], chosen)
        first, last = _scene_at(draft, start), _scene_at(draft, start if end is None else end)
        if last["start"] < first["start"]:
            raise UsageError("The last scene comes before the first.", "Give a start, and then a later end.")
        return LocateScenes([draft.place((first["start"], last["end"]))], chosen)

    def summary(self, draft: Draft) -> str:
        return (
            f"Put the scenes{draft.where(self.stretches)} in {self.place['name'] if self.place else 'no named place'}."
        )

    def apply(self, state: State) -> None:
        place = None if self.place is None else located(state, self.place)
        state.places.holders.extend([(*state.span(stretch), place) for stretch in self.stretches])


def _sentence_at(draft: Draft, offset: int) -> int:
    """The row of the sentence that holds an offset, or else of the next."""
    sentences = draft.tables["sentences"]
    row = sentences["end"].search_sorted(draft.offset(offset), "right")
    if row == sentences.height:
        raise UsageError(f"The story has ended by offset {offset}.", "The `scenes` table gives the start of each.")
    return int(row)


def _scene_at(draft: Draft, offset: int) -> dict[str, Any]:
    found = scenes.usual(draft.tables)
    (row,) = containing(found, [draft.tables["sentences"]["start"][_sentence_at(draft, offset)]])
    if row < 0:
        raise UsageError(f"There is no scene at offset {offset}.", "The `scenes` table gives the start of each.")
    return found.row(int(row), named=True)
