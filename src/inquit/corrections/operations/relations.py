"""The operation on who is whose kin."""

from typing import Annotated

import msgspec

from inquit.core.options import one_of
from inquit.core.relations import CONVERSE, PARENT, Tie
from inquit.corrections.draft import Draft
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.state import State
from inquit.english.kin import MEANINGS, SAME_TERM, term_for
from inquit.errors import UsageError
from inquit.measures.kin.clues import fits
from inquit.measures.kin.family import decided_family
from inquit.measures.kin.households import households

Relation = Annotated[str, msgspec.Meta(pattern=rf"^({'|'.join(CONVERSE)})\Z")]
# The command line takes a plain `str | None` for a character or nobody.
TypedRelation = Annotated[str | None, "relation"]
NO_RELATION = ("none", "no relation", "-")


class SetRelation(Operation, frozen=True, tag="set_relation"):
    """`name` is the `relation` of `other`. With no `relation`, the two are not related."""

    name: Text
    relation: Relation | None
    other: Text

    part = "relations"
    topic = "kin and marriage"

    @staticmethod
    @request("relation")
    def set_relation(draft: Draft, name: str, relation: TypedRelation, other: str) -> "SetRelation":
        """Say that one character is another's father, wife or other relative. "Her father" then means him.

        Args:
            name: The relative.
            relation: What they are to the other, such as parent, father, spouse or niece. `none` is no relation.
            other: Whose relative they are.
        """
        name, other = draft.subject(name), draft.subject(other)
        genders = draft.tables.derived(households).genders
        if name == other:
            raise UsageError(f"{name} is named twice.", "Give two different characters.")
        if groups := [person for person in (name, other) if person not in genders]:
            raise UsageError(f"{groups[0]} is a group, and has no relatives.", "Choose one person.")
        if relation is None or str(relation).strip().casefold() in NO_RELATION:
            return SetRelation(name, None, other)

        term = _term(relation)
        if not fits(term, genders[name]):
            remedy = "The relative comes first. If the gender is wrong, correct that."
            raise UsageError(f"{name} is {genders[name]}, and so is not the {term} of {other}.", remedy)
        tie = Tie(name, MEANINGS[term][0], other)
        _check_descent(draft, tie.standard)
        return SetRelation(*tie)

    def summary(self, draft: Draft) -> str:
        if self.relation is None:
            return f"Said that {self.name} and {self.other} are not related."
        gender = draft.tables.derived(households).genders[self.name]
        return f"Made {self.name} the {term_for(self.relation, gender)} of {self.other}."

    def apply(self, state: State) -> None:
        state.relations.append((self.subject(state, self.name), self.relation, self.subject(state, self.other)))


def _term(typed: str) -> str:
    return one_of("relation", typed, list(CONVERSE), {term: term for term in MEANINGS} | SAME_TERM)


def _check_descent(draft: Draft, tie: Tie) -> None:
    """A new relation replaces what was said of the same two people, but not a chain through others."""
    if tie.relation != PARENT:
        return
    family = decided_family(draft.tables, draft.tables.derived(households).genders)
    elders = family.relatives(tie.character, PARENT).keys() - {tie.other}
    if any(family.descends(elder, tie.other) for elder in elders):
        cause = f"By earlier corrections, {tie.character} descends from {tie.other}."
        raise UsageError(cause, "Change one of those first.")
