"""What is known of marriages beyond the weights: few people marry twice, and most parents are married."""

from collections.abc import Iterator, Mapping

from inquit.core.relations import PARENT, SPOUSE, Tie
from inquit.english.names import FEMALE, MALE
from inquit.measures.kin.family import Family
from inquit.measures.kin.features import Features

SURE_REMARRIAGE = 0.9  # a second marriage needs this chance, unless one of these clues tells of it
TELLING = ("wedding", "statement")
SURE_WEDDING = 0.9  # the strength of a clue that leaves little doubt who is meant


def is_unfounded(family: Family, tie: Tie, chance: float, weighed: Mapping[Tie, Features]) -> bool:
    """Whether a marriage is doubtful for a reason that its `chance` leaves out.

    The linker often gives "her husband" to a lover, and two men may share a surname.
    """
    if tie.relation != SPOUSE:
        return False
    if not weighed[tie].get("any clue") and not _are_woman_and_man(family, tie):
        return True
    earlier = [held for held in _marriages(family, tie) if held not in weighed or "clues" in weighed[held]]
    return bool(earlier) and chance < SURE_REMARRIAGE and weighed[tie].keys().isdisjoint(TELLING)


def presumed(family: Family, weighed: Mapping[Tie, Features]) -> Iterator[Tie]:
    """A woman and a man who have no spouse so far, but have a child, or a wedding that is plainly told."""
    wedded = [tie for tie, found in weighed.items() if "wedding" in found and found["plain clue"] >= SURE_WEDDING]
    parents = [family.relatives(child, PARENT) for child in family.genders]
    with_child = [Tie(min(both), SPOUSE, max(both)) for both in parents if len(both) == 2]
    for tie in sorted({*wedded, *with_child}):
        if _are_woman_and_man(family, tie) and not _marriages(family, tie):
            yield tie


def _marriages(family: Family, tie: Tie) -> list[Tie]:
    """Those that either of the two is in already."""
    return [Tie(spouse, SPOUSE, person).standard for person in tie.pair for spouse in family.relatives(person, SPOUSE)]


def _are_woman_and_man(family: Family, tie: Tie) -> bool:
    return {family.genders[person] for person in tie.pair} == {FEMALE, MALE}
