"""Writing down who a person is, and finding them again in a cast that may have changed.

A later analysis, an undo or a colleague's log can give a person another name, join them to somebody, or part them in
two. A correction must then reach the same person or nobody, so where the evidence conflicts this refuses.
"""

from collections import Counter
from contextlib import suppress
from typing import Annotated, TypedDict

import numpy as np
from msgspec import Meta

from inquit.core.people import name_words
from inquit.core.wording import in_words
from inquit.corrections.anchors import EXCERPT, Anchor, MisfitError, anchor, locate
from inquit.corrections.cast import NOBODY, Cast, Mask

# How many times as often a person may now be named, and still be the one that a correction was about:
MOST_GROWTH = 1.25  # under another name,
MOST_GROWTH_OF_NAMESAKE = 2  # and under a fuller form of the name. Under the very same name, only if they would go.
MOST_OF = 0.75  # the share of their anchors, or of their names, that a person keeps unless they have been parted
NEIGHBOURS = 6  # how many names around an answer must agree on which of two people it means


class Reference(TypedDict, total=False):
    """What identifies a person, whatever they are called."""

    alias: str  # what the text usually calls them
    names: Annotated[int, Meta(ge=0)]  # how often they are named
    at: list[Anchor]  # some uses of the usual alias
    narrates: Anchor  # for somebody who is never named, where they begin to narrate
    introduced_as: str | None  # for somebody whom a correction brought into the cast, the name that it gave them


class NotInCastError(MisfitError):
    """Nobody in the cast is, or is part of, the person whom a correction names."""


def refer_to(cast: Cast, name: str, places: int, without: Mask | None = None) -> Reference:
    """A reference with this many anchors. `without` marks names that are about to be given to somebody else."""
    person, text = cast.present[name], cast.predictions.text
    reference = Reference(introduced_as=cast.people[person].introduced_as)
    own = cast.owners == person
    if not own.any():
        told = [(start, end) for start, end, teller in cast.narrators if teller == person]
        for start, end in told[:1]:
            reference["narrates"] = anchor(text, start, min(end, start + EXCERPT))
        return reference
    # The best names are those that are theirs whatever is undone, and that they are going to keep.
    kept = own if without is None else own & ~without
    rows = next(np.flatnonzero(mask) for mask in (kept & (cast.first_owners == person), kept, own) if mask.any())
    aliases = cast.names["alias"].gather(rows).fill_null("")
    usual = aliases.mode().sort()[0]
    rows = rows[(aliases == usual).to_numpy()]
    middles = [share[len(share) // 2] for share in np.array_split(rows, min(places, len(rows)))]
    reference["alias"] = usual
    reference["names"] = int(own.sum())
    reference["at"] = [anchor(text, int(cast.starts[row]), int(cast.ends[row])) for row in middles]
    return reference


def find(cast: Cast, name: str, reference: Reference, near: int | None = None, without: Mask | None = None) -> int:
    """The person whom a correction calls `name`, whatever this cast calls them.

    `near` is the offset that the correction says something about. `without` marks names that it gives away.
    """
    if introduced_as := reference.get("introduced_as"):
        return _introduced(cast, name, introduced_as)
    if "narrates" in reference:
        return _narrator(cast, name, reference["narrates"], near)
    namesake = cast.present.get(name)
    if namesake is not None and _is_unchanged(cast, namesake, reference):
        return namesake
    votes = _owners_of_anchors(cast, reference, without)
    if not votes:
        return _by_name(cast, name, reference)
    heirs = _heirs(cast, reference, votes, without)
    if len(heirs) > 1:
        return _nearest(cast, name, reference, heirs, near)
    (heir,) = heirs
    bearers = cast.bearers(name)
    gives_name_away = without is not None and namesake is not None and without[cast.owners == namesake].any()
    if bearers and heir not in bearers and not gives_name_away:
        raise _ambiguous(cast, name, [heir, *bearers])
    # A user's merge is sure. An analysis may have joined two people wrongly, so the name must bear it out.
    if near is not None and not cast.was_merged(name) and not _is_named_after(cast, heir, name, reference):
        check_whole(cast, heir, name, reference)
    return heir


def check_whole(cast: Cast, person: int, name: str, reference: Reference, removing: bool = False) -> None:
    """Refuse to change a person in the place of somebody who has become a part of them."""
    found = cast.people[person].name
    if introduced_as := reference.get("introduced_as"):
        is_whole = cast.introduced[introduced_as] == person
    elif found != name:
        growth = MOST_GROWTH_OF_NAMESAKE if _is_named_after(cast, person, name, reference) else MOST_GROWTH
        is_whole = not cast.was_merged(name) and cast.count(person) <= growth * reference.get("names", 0)
    elif removing and "names" in reference:
        is_whole = cast.count(person) <= MOST_GROWTH_OF_NAMESAKE * reference["names"]
    else:
        is_whole = True
    if not is_whole:
        raise MisfitError(f"{name} is now part of {found if found != name else 'a larger character'}.")


def parted_from(cast: Cast, person: int, reference: Reference, uses: Mask) -> int | None:
    """Whoever this cast has already made of some `uses` of a person's aliases, if it has parted the two."""
    holders = Counter(cast.owners[uses & (cast.owners != NOBODY)].tolist())
    if not holders:
        return None
    other, held = holders.most_common(1)[0]
    lost = reference.get("names", 0) - cast.count(person)
    is_made_of_them = 2 * min(held, lost) >= cast.count(other)
    return other if other != person and is_made_of_them else None


def _introduced(cast: Cast, name: str, introduced_as: str) -> int:
    if introduced_as not in cast.introduced:
        raise MisfitError(f"The correction that brought {name} into the cast is not applied.")
    person = cast.now(cast.introduced[introduced_as])
    if person == NOBODY:
        raise NotInCastError(f"{name} is not in the cast.")
    return person


def _narrator(cast: Cast, name: str, narrates: Anchor, near: int | None) -> int:
    """Whoever now tells a nameless narrator's stretch."""
    teller = cast.narrator_at(locate(cast.predictions, narrates)[1] - 1)
    if teller == NOBODY:
        return _by_name(cast, name, {})
    teller_there = NOBODY if near is None else cast.narrator_at(near)
    if cast.name(teller) != name and teller_there not in (teller, NOBODY):
        raise _ambiguous(cast, name, [teller, teller_there])
    return teller


def _is_named_after(cast: Cast, person: int, name: str, reference: Reference) -> bool:
    """Whether a person's name holds an earlier name, or its usual alias, as "Ruth Vane" holds "Ruth"."""
    words = name_words(cast.people[person].name)
    return name_words(name) <= words or name_words(reference.get("alias") or name) <= words


def _is_unchanged(cast: Cast, person: int, reference: Reference) -> bool:
    """Whether a person is named as often as the reference says, and holds every one of its anchors."""
    if cast.count(person) != reference.get("names"):
        return False
    return _owners_of_anchors(cast, reference).keys() == {person}


def _owners_of_anchors(cast: Cast, reference: Reference, without: Mask | None = None) -> Counter[int]:
    votes: Counter[int] = Counter()
    for place in reference.get("at", ()):
        with suppress(MisfitError):
            row = cast.name_at(*locate(cast.predictions, place))
            if row is not None and cast.owners[row] != NOBODY and (without is None or not without[row]):
                votes[int(cast.owners[row])] += 1
    return votes


def _heirs(cast: Cast, reference: Reference, votes: Counter[int], without: Mask | None) -> list[int]:
    """Those who now have a person's names: more than one, if the person has been parted."""
    likeliest, agreeing = votes.most_common(1)[0]
    if agreeing < MOST_OF * votes.total():
        return list(votes)
    named = reference.get("names", 0)
    lost = named - cast.count(likeliest)
    if lost <= (1 - MOST_OF) * named:
        return [likeliest]
    usual = cast.uses([reference.get("alias", "")])
    sharers = Counter(cast.owners[usual if without is None else usual & ~without].tolist())
    others = [other for other, uses in sharers.items() if other not in (likeliest, NOBODY) and 2 * uses >= lost]
    return [likeliest, *others]


def _nearest(cast: Cast, name: str, reference: Reference, heirs: list[int], near: int | None) -> int:
    """The one of several heirs who alone is named around an offset, if they have kept the name."""
    if near is not None:
        rows = np.flatnonzero(np.isin(cast.owners, heirs))
        closest = rows[np.argsort(np.abs(cast.starts[rows] - near))[:NEIGHBOURS]]
        heir, *others = set(cast.owners[closest].tolist())
        if not others and _is_named_after(cast, heir, name, reference):
            return heir
    raise _ambiguous(cast, name, heirs)


def _by_name(cast: Cast, name: str, reference: Reference) -> int:
    """For a person whose anchors lead to nobody. A description, such as "the man", may by now mean anyone."""
    if name in cast.present:
        bearers = [cast.present[name]]
    else:
        bearers = cast.bearers(name) or cast.bearers(reference.get("alias", name))
    if "at" in reference:
        called_so = cast.owners[cast.uses([reference.get("alias", name)])]
        bearers = [person for person in bearers if person in called_so and cast.people[person].named]
    if not bearers:
        raise NotInCastError(f"{name} is not in the cast.")
    if len(bearers) > 1:
        raise _ambiguous(cast, name, bearers)
    return bearers[0]


def _ambiguous(cast: Cast, name: str, people: list[int]) -> MisfitError:
    names = [cast.people[person].name for person in people]
    return MisfitError(f"The cast has changed, and {name} could now be any of {in_words(names)}.")
