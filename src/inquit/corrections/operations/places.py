"""Operations on places: which there are, what they are called, and who is said to be in them."""

import re
from typing import Literal, NotRequired, TypedDict, cast

from inquit.core.options import Names, one_of, several
from inquit.core.people import name_key
from inquit.core.places import find_place, place_key
from inquit.core.schemas import PLACE_KINDS, PLACE_RELATIONS
from inquit.core.spans import containing
from inquit.core.wording import in_words
from inquit.corrections.anchors import Anchor, MisfitError, anchor
from inquit.corrections.draft import Draft
from inquit.corrections.history import tidy_name
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.operations.cast import NotAPerson
from inquit.corrections.place_edits import Added, Described, Moved, Place, Statement
from inquit.corrections.state import State
from inquit.errors import UsageError

Kind = Literal["dwelling", "room", "building", "street", "town", "region", "outdoors", "vehicle"]
Relation = Literal["in", "near", "to", "from", "through"]


class PlaceReference(TypedDict):
    """A place by its name and, unless the text never mentions it, its first mention."""

    name: Text
    at: NotRequired[Anchor]


def refer(draft: Draft, typed: str) -> PlaceReference:
    name = find_place(draft.tables, typed)
    mentions = draft.tables["place_mentions"].filter(place=name)
    if mentions.is_empty():
        return PlaceReference(name=name)
    return PlaceReference(name=name, at=anchor(draft.text, *mentions.select("start", "end").row(0)))


def located(state: State, reference: PlaceReference) -> Place:
    """The place, provided that the book still has it."""
    name, predicted = reference["name"], state.predictions["place_mentions"]
    at = state.span(reference["at"])[1] - 1 if "at" in reference else None
    is_mentioned = at is not None and containing(predicted, [at])[0] >= 0
    if not (is_mentioned or name in predicted["place"] or state.places.has_made(name)):
        raise MisfitError(f"The book no longer has the place {name}.")
    return Place(name, at)


class AddPlace(Operation, frozen=True, tag="add_place"):
    """Each of the `aliases` mentions the place wherever the text has it."""

    name: Text
    kind: Kind
    aliases: list[Text]

    part = "places"
    topic = "places"

    @staticmethod
    @request("add-place")
    def add_place(draft: Draft, name: str, kind: str = "dwelling") -> list[Operation]:
        """Add a place that was missed, or that was taken for a person. Such a person leaves the cast.

        Args:
            name: A character, somebody who has been taken out of the cast, or any words.
            kind: dwelling, room, building, street, town, region, outdoors or vehicle.
        """
        name, key = tidy_name(name), name_key(tidy_name(name))
        for tables in (draft.tables, draft.state.predictions):
            for character, aliases in tables["characters"].select("name", "aliases").iter_rows():
                is_meant = key in map(name_key, (character, *(aliases or ())))
                if is_meant and (tables is draft.tables or not draft.knows(character)):
                    removals = NotAPerson.not_a_person(draft, character) if tables is draft.tables else []
                    return [*removals, AddPlace(character, _kind(kind), list(aliases or [character]))]
        return [AddPlace(_new_name(draft, name), _kind(kind), [name])]

    def summary(self, draft: Draft) -> str:
        return f"Added {self.name} to the places."

    def apply(self, state: State) -> None:
        longest_first = sorted(self.aliases, key=len, reverse=True)
        choices = "|".join(r"\s+".join(map(re.escape, alias.split())) for alias in longest_first)
        pattern = re.sub("['’]", "['’]", rf"(?<!\w)(?:{choices})(?!\w)")
        found = [match.span() for match in re.finditer(pattern, state.predictions.text)]
        in_body = containing(state.predictions["paragraphs"], [start for start, _ in found]) >= 0
        spans = [span for span, is_kept in zip(found, in_body, strict=True) if is_kept]
        state.places.changes.append(Added(self.name, self.kind, spans))


class MergePlaces(Operation, frozen=True, tag="merge_places"):
    places: list[PlaceReference]
    into: PlaceReference

    part = "places"
    topic = "places"

    @staticmethod
    @request("merge-places")
    def merge_places(draft: Draft, name: Names, into: str) -> "MergePlaces":
        """Make one place, or several, the same place as another.

        Args:
            name: The place to be merged.
            into: The place that it is. This name is kept.
        """
        kept = refer(draft, into)
        others = {place["name"]: place for place in (refer(draft, each) for each in several(name)) if place != kept}
        if not others:
            raise UsageError(f"That is {kept['name']} already.", "Name another place to merge into it.")
        return MergePlaces(list(others.values()), kept)

    def summary(self, draft: Draft) -> str:
        return f"Merged {in_words([place['name'] for place in self.places])} into {self.into['name']}."

    def apply(self, state: State) -> None:
        into = located(state, self.into)
        state.places.changes += [Moved(located(state, place), into) for place in self.places]


class RenamePlace(Operation, frozen=True, tag="rename_place"):
    place: PlaceReference
    to: Text

    part = "places"
    topic = "places"

    @staticmethod
    @request("rename-place")
    def rename_place(draft: Draft, name: str, to: str) -> "RenamePlace":
        """Change the name that a place goes by.

        Args:
            name: The place.
            to: The new name.
        """
        place = refer(draft, name)
        return RenamePlace(place, _new_name(draft, tidy_name(to), but_for=place["name"]))

    def summary(self, draft: Draft) -> str:
        return f"Renamed {self.place['name']} to {self.to}."

    def apply(self, state: State) -> None:
        state.places.changes.append(Moved(located(state, self.place), Place(self.to)))


class SetPlace(Operation, frozen=True, tag="set_place"):
    """A field that is null stays as it was."""

    place: PlaceReference
    kind: Kind | None
    home_of: list[Text] | None

    part = "places"
    topic = "places"

    @staticmethod
    @request("place")
    def set_place(draft: Draft, name: str, kind: str | None = None, home_of: Names | None = None) -> "SetPlace":
        """Say what kind of place it is, or whose home.

        Args:
            name: The place.
            kind: dwelling, room, building, street, town, region, outdoors or vehicle.
            home_of: Everybody who lives there.
        """
        if kind is None and home_of is None:
            raise UsageError("Nothing was given to change.", "Give the place's kind, or whose home it is.")
        people = None if home_of is None else draft.people(home_of)
        return SetPlace(refer(draft, name), None if kind is None else _kind(kind), people)

    def summary(self, draft: Draft) -> str:
        said = [f"kind {self.kind}"] if self.kind else []
        if self.home_of is not None:
            said.append(f"home of {in_words(self.home_of or ['nobody'])}")
        return f"Set {self.place['name']}: {'; '.join(said)}."

    def apply(self, state: State) -> None:
        people = None if self.home_of is None else [self.person(state, name) for name in self.home_of]
        state.places.changes.append(Described(located(state, self.place), self.kind, people))


class NotAPlace(Operation, frozen=True, tag="not_a_place"):
    place: PlaceReference

    part = "places"
    topic = "places"

    @staticmethod
    @request("not-a-place")
    def not_a_place(draft: Draft, name: Names) -> list[Operation]:
        """Take a stray word out of the places. Its scenes are left without a place.

        Args:
            name: The name to take out, or several.
        """
        places = {place["name"]: place for place in (refer(draft, each) for each in several(name))}
        if not places:
            raise UsageError("No name was given.")
        return [NotAPlace(place) for place in places.values()]

    def summary(self, draft: Draft) -> str:
        return f"Took {self.place['name']} out of the places."

    def apply(self, state: State) -> None:
        try:
            state.places.changes.append(Moved(located(state, self.place), None))
        except MisfitError:
            return  # a later analysis agrees


class SetWhereabouts(Operation, frozen=True, tag="set_whereabouts"):
    """The words `at` put somebody in this relation to a place. They replace any row that has the same span."""

    at: Anchor
    character: Text
    place: PlaceReference
    relation: Relation

    part = "places"
    topic = "whereabouts"

    @staticmethod
    @request("whereabouts")
    def set_whereabouts(
        draft: Draft,
        start: int,
        end: int,
        character: str | None = None,
        place: str | None = None,
        relation: str | None = None,
    ) -> "SetWhereabouts":
        """Correct a row of `whereabouts`, or add one.

        Args:
            start: Where its words begin.
            end: Where they end.
            character: Who it is.
            place: The place.
            relation: in, near, to, from or through.
        """
        at = draft.place((start, end))
        given = {"character": character, "place": place, "relation": relation}
        row = _row_at(draft, at) | {name: value for name, value in given.items() if value is not None}
        if not given.keys() <= row.keys():
            raise UsageError(
                "No row of `whereabouts` has that span.", "To add one, give its character, place and relation."
            )
        chosen = cast(Relation, one_of("relation", row["relation"], PLACE_RELATIONS))
        return SetWhereabouts(at, draft.person(row["character"]), refer(draft, row["place"]), chosen)

    def summary(self, draft: Draft) -> str:
        return f"Set {draft.words(self.at)}: {self.character} {self.relation} {self.place['name']}."

    def apply(self, state: State) -> None:
        span = state.span(self.at)
        person = self.person(state, self.character, span[0])
        state.places.whereabouts[span] = Statement(person, located(state, self.place), self.relation)


class RemoveWhereabouts(Operation, frozen=True, tag="remove_whereabouts"):
    at: Anchor

    part = "places"
    topic = "whereabouts"

    @staticmethod
    @request("remove-whereabouts")
    def remove_whereabouts(draft: Draft, start: int, end: int) -> "RemoveWhereabouts":
        """Take a row out of `whereabouts`.

        Args:
            start: Its start.
            end: Its end.
        """
        at = draft.place((start, end))
        if not _row_at(draft, at):
            raise UsageError("No row of `whereabouts` has that span.", "That table gives the start and end of each.")
        return RemoveWhereabouts(at)

    def summary(self, draft: Draft) -> str:
        return f"Took {draft.words(self.at)} out of the whereabouts."

    def apply(self, state: State) -> None:
        state.places.whereabouts[state.span(self.at)] = None


def _row_at(draft: Draft, at: Anchor) -> dict[str, str]:
    rows = draft.tables["whereabouts"].filter(start=at["start"], end=at["end"])
    return rows.row(0, named=True) if rows.height else {}


def _kind(given: str) -> Kind:
    return cast(Kind, one_of("kind of place", given, PLACE_KINDS))


def _new_name(draft: Draft, name: str, but_for: str | None = None) -> str:
    """A name that no place has, but for one that is giving it up."""
    taken = [
        other for other in draft.tables["places"]["name"] if place_key(other) == place_key(name) and other != but_for
    ]
    if taken:
        raise UsageError(f"There is already a place called {taken[0]}.", "Choose another name, or merge them.")
    return name
