"""Operations on whole characters: who is in the cast, and what they are called."""

from typing import Literal, cast

from inquit.core.options import Names, one_of, several
from inquit.core.schemas import GENDERS
from inquit.core.views import CAST_COLUMNS
from inquit.core.wording import in_words
from inquit.corrections.cast import NOBODY
from inquit.corrections.draft import Draft
from inquit.corrections.history import tidy_name
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.references import NotInCastError
from inquit.corrections.state import State
from inquit.errors import UsageError

Gender = Literal["female", "male", "unknown"]
GENDER_WORDS = {"f": "female", "woman": "female", "m": "male", "man": "male"}
# Columns that a label would collide with.
TAKEN_KEYS = ("character", *CAST_COLUMNS)


class Merge(Operation, frozen=True, tag="merge"):
    names: list[Text]
    into: Text

    part = "cast"
    topic = "the cast"

    @staticmethod
    @request("merge")
    def merge(draft: Draft, name: Names, into: str) -> "Merge":
        """Make one character, or several, the same person as another.

        Args:
            name: Who is to be merged.
            into: Who they are. This name is kept.
        """
        names = dict.fromkeys(draft.subject(each) for each in several(name))
        into = draft.subject(into)
        others = [other for other in names if other != into]
        if not others:
            raise UsageError(f"{in_words(several(name))} and {into} are already one person.")
        return Merge(others, into)

    def summary(self, draft: Draft) -> str:
        return f"Merged {in_words(self.names)} into {self.into}."

    def apply(self, state: State) -> None:
        into = self.person(state, self.into)
        apart = [name for name in self.names if self.person(state, name) != into]
        if apart:
            self.subject(state, self.into)
        people = [self.subject(state, name, removing=True) for name in apart]
        for person in dict.fromkeys(people):
            state.answered.same_person(into, state.cast.people[person].aliases)
            state.cast.merge(person, into)


class Rename(Operation, frozen=True, tag="rename"):
    name: Text
    to: Text

    part = "cast"
    topic = "the cast"

    @staticmethod
    @request("rename")
    def rename(draft: Draft, name: str, to: str) -> "Rename":
        """Change the name that a character goes by. The old one stays as an alias.

        Args:
            name: The character.
            to: The new name.
        """
        name = draft.subject(name)
        return Rename(name, draft.new_name(to, but_for=name))

    def summary(self, draft: Draft) -> str:
        return f"Renamed {self.name} to {self.to}."

    def apply(self, state: State) -> None:
        if state.cast.name(self.person(state, self.name)) != self.to:
            state.cast.rename(self.subject(state, self.name), self.to)


class AddCharacter(Operation, frozen=True, tag="add_character"):
    name: Text
    gender: Gender

    part = "cast"
    topic = "the cast"

    @staticmethod
    @request("add-character")
    def add_character(draft: Draft, name: str, gender: str = "unknown") -> "AddCharacter":
        """Add somebody whom the analysis missed, so that they can be given quotations and mentions.

        Args:
            name: A name that no character has.
            gender: female, male or unknown.
        """
        return AddCharacter(draft.new_name(name), as_gender(gender))

    def summary(self, draft: Draft) -> str:
        return f"Added {self.name} to the cast."

    def apply(self, state: State) -> None:
        state.cast.introduce(self.name, self.gender)


class SetGender(Operation, frozen=True, tag="set_gender"):
    name: Text
    gender: Gender

    part = "cast"
    topic = "the cast"

    @staticmethod
    @request("gender")
    def set_gender(draft: Draft, name: str, gender: str) -> "SetGender":
        """Set a character's gender: female, male or unknown.

        Args:
            name: The character.
            gender: female, male or unknown.
        """
        return SetGender(draft.subject(name), as_gender(gender))

    def summary(self, draft: Draft) -> str:
        return f"Set the gender of {self.name} to {self.gender}."

    def apply(self, state: State) -> None:
        state.cast.people[self.subject(state, self.name)].gender = self.gender


class LabelCharacter(Operation, frozen=True, tag="label_character"):
    name: Text
    key: Text
    value: Text | None

    part = "labels"
    topic = "the cast"

    @staticmethod
    @request(command=None)
    def label_character(draft: Draft, name: str, key: str, value: str | float | None) -> "LabelCharacter":
        """Give a character any label to group by, such as class=gentry.

        Args:
            name: The character.
            key: What the label says about them. It becomes a column of `characters`.
            value: The label itself. `None` removes it.
        """
        key = tidy_name(key, "label")
        if key.casefold() in TAKEN_KEYS:
            raise UsageError(f"The cast already has a column called {key}.", "Choose another word for the label.")
        spellings = {known.casefold(): known for known in draft.tables["character_labels"]["key"]}
        key = spellings.get(key.casefold(), key)
        if isinstance(value, int | float):
            value = str(value)
        return LabelCharacter(draft.subject(name), key, None if value is None else tidy_name(value, "label"))

    def summary(self, draft: Draft) -> str:
        if self.value is None:
            return f"Removed the label {self.key} from {self.name}."
        return f"Labelled {self.name} {self.key}: {self.value}."

    def apply(self, state: State) -> None:
        labels = state.cast.people[self.subject(state, self.name)].labels
        if self.value is None:
            labels.pop(self.key, None)
        else:
            labels[self.key] = self.value


class NotAPerson(Operation, frozen=True, tag="not_a_person"):
    name: Text

    part = "cast"
    topic = "the cast"

    @staticmethod
    @request("not-a-person")
    def not_a_person(draft: Draft, name: Names) -> list[Operation]:
        """Take a place, a ship or a stray word out of the cast. Its quotations are left without a speaker.

        Args:
            name: The name to take out, or several.
        """
        names = dict.fromkeys(draft.subject(each, removing=True) for each in several(name))
        if not names:
            raise UsageError("No name was given.")
        return [NotAPerson(each, people={each: draft.references[each]}) for each in names]

    def summary(self, draft: Draft) -> str:
        return f"Took {self.name} out of the cast."

    def apply(self, state: State) -> None:
        try:
            person = self.subject(state, self.name, removing=True)
        except NotInCastError:
            return  # a later analysis agrees
        state.cast.merge(person, NOBODY)


def as_gender(given: str) -> Gender:
    return cast(Gender, one_of("gender", given, GENDERS, GENDER_WORDS))
