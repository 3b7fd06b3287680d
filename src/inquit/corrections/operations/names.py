"""Operations that pass some of a character's names, or one mention, to somebody else."""

import numpy as np
import polars as pl

from inquit.core.options import Names, several
from inquit.core.people import name_key
from inquit.core.wording import in_words
from inquit.corrections import references
from inquit.corrections.anchors import Anchor, MisfitError
from inquit.corrections.cast import NOBODY, Cast, Mask
from inquit.corrections.draft import Draft
from inquit.corrections.history import tidy_name
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.operations.cast import Gender, as_gender
from inquit.corrections.state import State
from inquit.errors import UsageError
from inquit.measures.selection import Chapters


class Split(Operation, frozen=True, tag="split"):
    name: Text
    aliases: list[Text]
    new_name: Text
    gender: Gender
    within: list[Anchor] | None = None

    part = "cast"
    topic = "the cast"

    @staticmethod
    @request("split", flags={"new_name": "--name"})
    def split(
        draft: Draft, name: str, aliases: Names, new_name: str | None = None, chapters: Chapters = None
    ) -> "Split":
        """Make a new character of some of a character's aliases.

        Args:
            name: The character who is really two people.
            aliases: The names that mean the other one.
            new_name: The new character's name, if it is not the first of the aliases.
            chapters: Only in these chapters.
        """
        name = draft.person(name)
        aliases, within = draft.aliases(name, aliases), draft.stretches(chapters)
        going = _uses_to_move(draft, name, aliases, within)
        if draft.cast.is_absent(draft.cast.present[name], without=going):
            raise UsageError(f"That would leave nothing of {name}.", "To change the name, rename the character.")
        name = draft.subject(name, without=going)
        gives_up_name = name in aliases and not within
        new_name = draft.new_name(new_name or aliases[0], but_for=name if gives_up_name else None)
        gender = draft.gender_of_name(new_name) or draft.cast.people[draft.cast.present[name]].gender
        return Split(name, aliases, new_name, as_gender(gender), within)

    def summary(self, draft: Draft) -> str:
        return f"Split {in_words(self.aliases)}{draft.where(self.within)} from {self.name}, as {self.new_name}."

    def apply(self, state: State) -> None:
        cast, reference = state.cast, self.people.get(self.name, {})
        uses = cast.uses(self.aliases, state.spans(self.within))
        person = references.find(cast, self.name, reference, without=uses)
        other = references.parted_from(cast, person, reference, uses)
        if other is None and cast.name(person) != self.new_name:
            other = cast.present.get(self.new_name)
        _check_called(cast, self.aliases, person, other)
        going = uses & (cast.owners == person)
        if other is None and cast.is_absent(person, without=going):
            raise MisfitError(f"Nothing of {self.name} would be left.")
        if cast.name(person) == self.new_name:
            cast.rename(person, _other_name(cast, person, going))
        if other is not None and self.new_name not in cast.present:
            cast.rename(other, self.new_name)
        other = cast.introduce(self.new_name, self.gender, cast.people[person].kind, known_as=other)
        cast.give(np.flatnonzero(going), person, other, self.aliases)
        state.answered.different_people(person, other)


class MoveAlias(Operation, frozen=True, tag="move_alias"):
    name: Text
    aliases: list[Text]
    to: Text
    within: list[Anchor] | None = None

    part = "cast"
    topic = "the cast"

    @staticmethod
    @request("move", flags={"owner": "--from"})
    def move_alias(
        draft: Draft, alias: Names, to: str, owner: str | None = None, chapters: Chapters = None
    ) -> "MoveAlias":
        """Give an alias to another character.

        Args:
            alias: The alias, or several.
            to: Who is to have it.
            owner: Who has it now, if several do.
            chapters: Only in these chapters.
        """
        given = [tidy_name(each) for each in several(alias)]
        to = draft.subject(to)
        name = draft.person(_only_owner(draft, given, to) if owner is None else owner)
        if name == to:
            raise UsageError(f"{to} already has that alias.")
        aliases, within = draft.aliases(name, given), draft.stretches(chapters)
        going = _uses_to_move(draft, name, aliases, within)
        return MoveAlias(draft.subject(name, without=going), aliases, to, within)

    def summary(self, draft: Draft) -> str:
        return f"Moved {in_words(self.aliases)}{draft.where(self.within)} from {self.name} to {self.to}."

    def apply(self, state: State) -> None:
        cast = state.cast
        uses = cast.uses(self.aliases, state.spans(self.within))
        person = references.find(cast, self.name, self.people.get(self.name, {}), without=uses)
        to = self.subject(state, self.to)
        _check_called(cast, self.aliases, person, to)
        cast.give(np.flatnonzero(uses & (cast.owners == person)), person, to, self.aliases)
        state.answered.different_people(person, to)


class ReassignMention(Operation, frozen=True, tag="reassign_mention"):
    at: Anchor
    to: Text | None

    part = "cast"
    topic = "mentions"

    @staticmethod
    @request("mention")
    def reassign_mention(draft: Draft, start: int, to: str | None, end: int | None = None) -> "ReassignMention":
        """Say whom a name or a pronoun means.

        Args:
            start: The offset of the words.
            to: Whom they mean. `None` is nobody.
            end: Where the words end, if they are not a mention yet.
        """
        span = (draft.offset(start), start + 1) if end is None else draft.span((start, end))
        found = draft.tables["mentions"].filter(pl.col("start") < span[1], pl.col("end") > span[0])
        if found.height > 1:
            raise UsageError(f"Those words hold {found.height} mentions.", "Choose one of them.")
        if found.height == 1:
            span = found["start"][0], found["end"][0]
        elif end is None or to is None:
            raise UsageError(f"There is no mention at {start}.", "To mark a new one, give its end and a character.")
        return ReassignMention(draft.place(span), draft.anybody(to))

    def summary(self, draft: Draft) -> str:
        return f"Assigned {draft.words(self.at)} at {self.at['start']} to {self.to or 'nobody'}."

    def apply(self, state: State) -> None:
        span = state.span(self.at)
        to = self.person(state, self.to, near=span[0])
        row = state.cast.name_at(*span)
        if row is None:
            state.mentions.pop(span, None)  # of two answers that overlap, the later must come last
            state.mentions[span] = to
        else:
            state.cast.give(np.array([row]), int(state.cast.owners[row]), to)


def _only_owner(draft: Draft, aliases: list[str], apart_from: str) -> str:
    if not aliases:
        raise UsageError("No alias was given.")
    bearers = [draft.cast.people[person].name for person in draft.cast.bearers(aliases[0])]
    owners = [name for name in bearers if name != apart_from]
    if not owners:
        raise UsageError(f"Nobody apart from {apart_from} is called {in_words(aliases)}.")
    if len(owners) > 1:
        raise UsageError(f"{in_words(owners)} are each called {in_words(aliases)}.", "Say whose alias is to move.")
    return owners[0]


def _uses_to_move(draft: Draft, name: str, aliases: list[str], within: list[Anchor] | None) -> Mask:
    cast = draft.cast
    going = cast.uses(aliases, draft.state.spans(within)) & (cast.owners == cast.present[name])
    if within and not going.any():
        raise UsageError(f"{name} is not called {' or '.join(aliases)} in those chapters.")
    return going


def _check_called(cast: Cast, aliases: list[str], giver: int, taker: int | None) -> None:
    """A later analysis may already have given the aliases to the taker, but one of the two must have them."""
    people = [cast.people[person] for person in (giver, taker) if person is not None and person != NOBODY]
    known = {name_key(alias) for person in people for alias in (person.name, *person.aliases)}
    if known.isdisjoint(map(name_key, aliases)):
        raise MisfitError(f"{people[0].name} is not called {' or '.join(aliases)}.")


def _other_name(cast: Cast, person: int, going: Mask) -> str:
    """The alias that a person will be called by most, once they have given up their name."""
    staying = cast.names["alias"].filter((cast.owners == person) & ~going).drop_nulls()
    free = staying.filter(~staying.is_in(list(cast.present)))
    if free.is_empty():
        raise MisfitError(f"{cast.name(person)} has no other name to go by.")
    return free.mode().sort()[0]
