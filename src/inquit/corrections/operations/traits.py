"""The operation on the words of characterisation."""

from typing import Any, Literal, cast

from inquit.core.options import one_of
from inquit.core.schemas import TRAIT_ROLES
from inquit.corrections.anchors import Anchor, anchor
from inquit.corrections.draft import Draft
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.state import State, TraitEdit
from inquit.english.lemmas import lemma
from inquit.errors import UsageError
from inquit.measures.characterisation import traits

Role = Literal["agent", "patient", "attribute", "possession", "body"]
LONGEST = 60  # characters of a trait
# The inflected part of speech that a word in each role is taken for.
TAGS = {"agent": "VBD", "patient": "VBD", "attribute": "JJ", "possession": "NNS", "body": "NNS"}


class SetTrait(Operation, frozen=True, tag="set_trait"):
    """Some words count as `word` for a character, in a role. With no `word`, they do not."""

    name: Text
    role: Role
    word: Text | None
    negated: bool
    at: Anchor

    part = "traits"
    topic = "characterisation"

    @staticmethod
    @request(command="add-trait")
    def add_trait(
        draft: Draft, start: int, end: int, character: str, role: str, word: str | None = None, negated: bool = False
    ) -> "SetTrait":
        """Count a word towards a character's characterisation.

        Args:
            start: Where the word begins.
            end: Where it ends.
            character: Whom it is said of.
            role: One of agent, patient, attribute, possession and body.
            word: What to count it as, if not its own dictionary form.
            negated: Whether it is denied.
        """
        draft.in_paragraphs([(start, end)])
        (first, last), known_role = draft.span((start, end)), _role(role)
        counted_as = _word(word) if word is not None else lemma(_word(draft.text[first:last]), TAGS[known_role])
        return SetTrait(draft.person(character), known_role, counted_as, _truth(negated), draft.place((first, last)))

    @staticmethod
    @request(command="reject-trait")
    def reject_trait(draft: Draft, start: int, character: str, role: str) -> "SetTrait":
        """Stop counting a row of `traits`.

        Args:
            start: The row's start.
            character: The row's character.
            role: The row's role.
        """
        row = _row(draft, start, character, role)
        return SetTrait(row["character"], row["role"], None, False, anchor(draft.text, row["start"], row["end"]))

    @staticmethod
    @request(command="change-trait")
    def change_trait(
        draft: Draft,
        start: int,
        character: str,
        role: str,
        to: str | None = None,
        to_role: str | None = None,
        word: str | None = None,
        negated: bool | None = None,
    ) -> list[Operation]:
        """Give a row of `traits` another character, role, word or negation.

        Args:
            start: The row's start.
            character: The row's character.
            role: The row's role.
            to: Whom it is really said of.
            to_role: The role that it really has.
            word: What to count it as.
            negated: Whether it is denied.
        """
        row = _row(draft, start, character, role)
        changed = SetTrait(
            row["character"] if to is None else draft.person(to),
            row["role"] if to_role is None else _role(to_role),
            row["word"] if word is None else _word(word),
            row["negated"] if negated is None else _truth(negated),
            anchor(draft.text, row["start"], row["end"]),
        )
        if (changed.name, changed.role) != (row["character"], row["role"]):
            return [SetTrait.reject_trait(draft, start, character, role), changed]
        if (changed.word, changed.negated) == (row["word"], row["negated"]):
            raise UsageError("That would change nothing.", "Give another character, role, word or negation.")
        return [changed]

    def summary(self, draft: Draft) -> str:
        words = draft.words(self.at)
        if self.word is None:
            return f"Rejected {words} for {self.name} ({self.role})."
        return f"Counted {words} for {self.name} ({self.role}: {'not ' * self.negated}{self.word})."

    def apply(self, state: State) -> None:
        start, end = state.span(self.at)
        person = self.person(state, self.name, near=start)
        edit = TraitEdit(start=start, end=end, person=person, role=self.role, word=self.word, negated=self.negated)
        state.traits.append(edit)


def _role(given: str) -> Role:
    return cast(Role, one_of("role", given, TRAIT_ROLES))


def _word(given: str) -> str:
    word = " ".join(str(given).lower().split())
    if not 0 < len(word) <= LONGEST:
        raise UsageError(f"{word!r:.40} is not a word or a short phrase.", f"Give 1 to {LONGEST} characters.")
    return word


def _truth(negated: Any) -> bool:
    if not isinstance(negated, bool):
        raise UsageError(f"`negated` cannot be {negated!r:.40}.", "Give true or false.")
    return negated


def _row(draft: Draft, start: int, character: str, role: str) -> dict[str, Any]:
    name, role, start = draft.person(character), _role(role), draft.offset(start)
    rows = draft.tables.derived(traits).filter(start=start, character=name, role=role)
    if rows.is_empty():
        raise UsageError(f"{name} has no trait in the role {role} at {start}.", "The `traits` table gives the places.")
    return rows.row(0, named=True)
