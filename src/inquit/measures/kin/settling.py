"""Whom "her father" means, once it is known who her father is."""

from collections.abc import Iterator

from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.english.kin import MEANINGS, ONE_ONLY
from inquit.measures.kin.clues import SURE, fits, naming
from inquit.measures.kin.mentions import Mentions
from inquit.measures.kin.model import find_family
from inquit.measures.kin.nouns import KinNoun, kin_nouns


def by_model(tables: Tables) -> dict[int, str]:
    """The relative for each row of `mentions` on which the linker was in doubt, if only one can be meant.

    The linker can only point at somebody who is named nearby, and families seldom use each other's names.
    """
    mentions, found = tables.derived(Mentions), {}
    for noun, relatives in _unexplained(tables):
        linked = mentions.people[noun.row]
        is_doubted = noun.term in ONE_ONLY and mentions.confidences[noun.row] < SURE
        if len(relatives) == 1 and (linked in (None, noun.owner) or is_doubted):
            found[noun.row] = relatives[0]
    return found


def by_people(tables: Tables) -> dict[Span, str | None]:
    """Whom each noun means that a relation which people have set, or denied, bears on. They overrule the linker."""
    mentions, decided, found = tables.derived(Mentions), tables.derived(find_family).decided, {}
    for noun, relatives in _unexplained(tables):
        span = (mentions.starts[noun.row], mentions.ends[noun.row])
        only = relatives[0] if len(relatives) == 1 else None
        if any(frozenset((noun.owner, person)) in decided for person in (only, mentions.people[noun.row])):
            found[span] = only
    return found


def _unexplained(tables: Tables) -> Iterator[tuple[KinNoun, list[str]]]:
    """Each noun that is linked to none of the relatives whom it could mean, with those relatives.

    One that is said to somebody's face, or has a name beside it, needs no settling.
    """
    mentions, family = tables.derived(Mentions), tables.derived(find_family)
    for noun in tables.derived(kin_nouns):
        if noun.is_definite and not noun.is_loose and mentions.roles[noun.row] is None and not naming(mentions, noun):
            kin = family.relatives(noun.owner, MEANINGS[noun.term][0])
            relatives = [person for person in kin if fits(noun.term, family.genders[person])]
            if mentions.people[noun.row] not in relatives:
                yield noun, relatives
