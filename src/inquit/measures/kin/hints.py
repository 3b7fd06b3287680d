"""The passages that only hint at a tie. One means little, but true relatives gather many."""

from collections.abc import Iterator, Mapping

from inquit.core.relations import SIBLING, SPOUSE
from inquit.core.tables import Tables
from inquit.english import kin
from inquit.english.names import FEMALE, MALE
from inquit.measures.kin.clues import Clue, between, fits, naming, possible
from inquit.measures.kin.households import households
from inquit.measures.kin.mentions import Mentions
from inquit.measures.kin.nouns import kin_nouns

HINTS = {
    "introduction": "her father had gone out. Mr. Vane, who has not been named before, was a miller",
    "named nearby": "her father had gone out. Mr. Vane was never at home",
    "our parent": "our father, as one says it to another",
    "talk of marriage": "she was married that spring, and he was glad",
    "pairing": "Ruth and Hester",
}
NAMED_NEARBY = ("introduction", "named nearby")
AROUND = 4  # mentions on each side of a word such as "wedding"
NAMED_WITHIN = 300  # characters between a noun of kinship and a name
HALVING = 80  # the distance, in characters, at which a name counts half


def hints(tables: Tables) -> list[Clue]:
    mentions, genders = tables.derived(Mentions), tables.derived(households).genders
    found = [*_named_nearby(tables), *_our_parents(mentions), *_pairings(mentions)]
    found += _talk_of_marriage(mentions, genders)
    return possible(tables, found)


def _named_nearby(tables: Tables) -> Iterator[Clue]:
    """Whoever is named near "her father" or "her sisters", and could be so called."""
    mentions, genders = tables.derived(Mentions), tables.derived(households).genders
    for owner, term, start, end in _unnamed_relatives(tables):
        rows = mentions.names_within(start - NAMED_WITHIN, end + NAMED_WITHIN)
        distances = {row: max(start - mentions.ends[row], mentions.starts[row] - end, 0) for row in rows}
        nearest = {mentions.people[row]: row for row in sorted(rows, key=lambda row: -distances[row])}
        for person, row in nearest.items():
            if person != owner and person in genders and fits(term, genders[person]):
                is_new = mentions.first_named[person] in distances
                span = min(start, mentions.starts[row]), max(end, mentions.ends[row])
                strength = HALVING / (HALVING + distances[row])
                yield Clue(person, term, owner, "introduction" if is_new else "named nearby", *span, strength)


def _unnamed_relatives(tables: Tables) -> Iterator[tuple[str | None, str, int, int]]:
    """The owner, term and span of each "her father" or "her sisters" that has no name beside it."""
    mentions = tables.derived(Mentions)
    for noun in tables.derived(kin_nouns):
        if not noun.is_loose and not naming(mentions, noun):
            yield noun.owner, noun.term, noun.start, noun.end
    for row in mentions.gaps.str.contains_any(list(kin.PLURALS)).arg_true():
        plural = kin.OWNED_PLURAL.match(mentions.text, mentions.ends[row])
        if plural and mentions.owns(row):
            yield mentions.people[row], kin.PLURALS[plural[1]], mentions.starts[row], plural.end()


def _our_parents(mentions: Mentions) -> Iterator[Clue]:
    for row in mentions.words.is_in(["father", "mother"]).arg_true():
        if ours := mentions.preceding(row, kin.OURS):
            speaker, addressee, end = mentions.speakers[row], mentions.addressees[row], mentions.ends[row]
            yield Clue(addressee, SIBLING, speaker, "our parent", ours.start(), end, mentions.speaker_confidences[row])


def _pairings(mentions: Mentions) -> Iterator[Clue]:
    for row in mentions.gaps.str.contains(r"^\s+and\s+$").arg_true():
        if mentions.is_name(row) and mentions.is_name(row + 1):
            yield from (between(mentions, row, relation, row + 1, "pairing") for relation in (SIBLING, SPOUSE))


def _talk_of_marriage(mentions: Mentions, genders: Mapping[str, str]) -> Iterator[Clue]:
    """The woman and the man who are mentioned nearest to a word such as "wedding"."""
    for before in mentions.gaps.str.contains(kin.OF_A_WEDDING).arg_true():
        rows = range(max(before + 1 - AROUND, 0), min(before + 1 + AROUND, len(mentions.people)))
        nearest_last = sorted(rows, key=lambda row: -abs(row - before - 0.5))
        nearest = {genders.get(mentions.people[row] or ""): row for row in nearest_last}
        if FEMALE in nearest and MALE in nearest:
            clue = between(mentions, nearest[FEMALE], SPOUSE, nearest[MALE], "talk of marriage")
            with_word = min(clue.start, mentions.ends[before]), max(clue.end, mentions.starts[before + 1])
            yield clue._replace(start=with_word[0], end=with_word[1])
