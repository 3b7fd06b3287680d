"""The passages that say that one character is another's relative."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from inquit.core.relations import SIBLING, SPOUSE, Tie
from inquit.core.tables import Tables
from inquit.english import kin
from inquit.english.name_forms import parse
from inquit.english.names import UNKNOWN, WEDDED
from inquit.measures.kin.households import households
from inquit.measures.kin.mentions import Mentions
from inquit.measures.kin.nouns import KinNoun, is_owned, kin_nouns

# The plainest first.
KINDS = {
    "statement": "Giles was her son",
    "apposition": "her son Giles",
    "aside": "Giles, her son,",
    "list": "her sons, Giles and Hugh",
    "wedding": "Ruth married Giles",
    "couple": "Mr. and Mrs. Vane",
    "title": "Aunt Hester",
    "address": "Yes, papa",
    "description": "said her father, where the cast knows him by those words",
    "reference": "her father, as the linker takes it",
    "same parent": "Papa, as one says it of him to another",
    "fondness": "her boy; as if he were her son",
    "match": "her marriage with Giles, which may never take place",
    "courtship": "Ruth would marry Giles",
}
PLAIN = ("statement", "apposition", "aside", "list", "wedding", "couple")
LOOSE = ("same parent", "fondness", "match", "courtship")
SURE = 0.75  # a noun that is linked with more confidence than this is a clue; one with less may be settled


class Clue(NamedTuple):
    """`term` is the word for `character`, who is `other`'s relative. `strength` is how surely the two are meant."""

    character: str | None
    term: str
    other: str | None
    kind: str
    start: int
    end: int
    strength: float

    @property
    def tie(self) -> Tie:
        return Tie(str(self.character), kin.MEANINGS[self.term][0], str(self.other)).standard


def clues(tables: Tables) -> list[Clue]:
    """Every passage whose words tie two people."""
    mentions = tables.derived(Mentions)
    found = [clue for noun in tables.derived(kin_nouns) for clue in _of_noun(mentions, noun)]
    found += [*_titles(mentions), *_lists(mentions), *_weddings(mentions), *_couples(tables, mentions)]
    return possible(tables, found)


def possible(tables: Tables, found: Iterable[Clue]) -> list[Clue]:
    """The clues about two different people, but for those that would make a man somebody's mother."""
    genders = tables.derived(households).genders

    def is_possible(clue: Clue) -> bool:
        are_two = clue.character in genders and clue.other in genders and clue.character != clue.other
        return are_two and fits(clue.term, genders[str(clue.character)])

    return list(filter(is_possible, found))


def fits(term: str, gender: str) -> bool:
    """Whether somebody of this gender can be called so."""
    return gender == UNKNOWN or kin.MEANINGS[term][1] in (gender, UNKNOWN)


def _of_noun(mentions: Mentions, noun: KinNoun) -> Iterator[Clue]:
    row, kind = _meant(mentions, noun)
    start, end = min(noun.start, mentions.starts[row]), max(noun.end, mentions.ends[row])
    strength = noun.confidence * mentions.confidences[row]
    if kind:
        is_pretended = kind == "statement" and mentions.preceding(min(row, noun.first), kin.PRETENDING)
        if is_pretended or (noun.is_loose and kind in ("address", "reference")):
            kind = "fondness"
        yield Clue(mentions.people[row], noun.term, noun.owner, kind, start, end, strength)
    is_shared = noun.first == noun.last and mentions.roles[row] is None and noun.term in ("mother", "father")
    if is_shared and mentions.speakers[row] == noun.owner:
        yield Clue(mentions.addressees[row], SIBLING, noun.owner, "same parent", start, end, noun.confidence)


def _meant(mentions: Mentions, noun: KinNoun) -> tuple[int, str | None]:
    """The mention that shows best who the relative is, and the kind of clue that it makes."""
    if mentions.roles[noun.row] == "addressee":
        return noun.row, "address"
    if named := naming(mentions, noun):
        return named
    if mentions.kinds[noun.row] != "noun":
        return noun.row, "description"
    return noun.row, "reference" if mentions.confidences[noun.row] > SURE else None


def naming(mentions: Mentions, noun: KinNoun) -> tuple[int, str] | None:
    """The mention beside a noun that says who the relative is, if there is one, and the kind of that clue."""
    text, before, after = mentions.text, noun.first - 1, noun.last + 1
    if kin.IS_NAMED.fullmatch(text, noun.end, mentions.starts[after]) and mentions.is_name(after):
        return after, "statement"
    if kin.POSSESSING.match(text, noun.end):
        return None
    if noun.last == noun.row and mentions.is_name(after):
        between = text[noun.end : mentions.starts[after]]
        if between.isspace() and "\n\n" not in between:
            return after, "apposition"
        if kin.APPOSING.fullmatch(between) and _is_set_off(mentions, after):
            return after, "aside"
        if kin.STATING.fullmatch(between) and not mentions.is_possessor(after):
            return after, "statement"
    between = text[mentions.ends[before] : noun.start]
    if kin.STATING.fullmatch(between) and between.strip() not in ("'s", "’s") and mentions.people[before]:
        return before, "statement"
    is_closed = noun.last != noun.row or kin.CLOSING.match(text, noun.end)
    if kin.APPOSING.fullmatch(between) and _is_set_off(mentions, before) and is_closed:
        return before, "aside"
    return None


def _is_set_off(mentions: Mentions, row: int) -> bool:
    """Whether a name stands between commas, and is not that of whoever is spoken to."""
    is_called = mentions.people[row] == mentions.addressees[row]
    return mentions.is_name(row) and not is_called and mentions.is_followed_by(row, kin.CLOSING)


def _titles(mentions: Mentions) -> Iterator[Clue]:
    """ "Aunt Hester" is the aunt of whoever says so, or tells the story."""
    for row in mentions.words.str.contains(kin.TITLED).arg_true():
        title, start = mentions.word(row).split()[0], mentions.starts[row]
        if is_owned(mentions, row, start):
            owner, confidence = mentions.people[row - 1], mentions.confidences[row - 1]
            kind, start = "apposition", mentions.starts[row - 1]
        else:
            owner, confidence, kind = mentions.speakers[row], mentions.speaker_confidences[row], "title"
        term = kin.SAME_TERM.get(title, title)
        yield Clue(mentions.people[row], term, owner, kind, start, mentions.ends[row], confidence)


def _lists(mentions: Mentions) -> Iterator[Clue]:
    for owner in mentions.gaps.str.contains_any(list(kin.PLURALS)).arg_true():
        listing = kin.LISTING.fullmatch(mentions.gaps[owner])
        row = owner + 1
        while listing and mentions.is_name(row) and not mentions.is_possessor(row):
            yield between(mentions, row, kin.PLURALS[listing[1]], owner, "list")
            if not mentions.are_joined(row, kin.AND):
                break
            row += 1


def _weddings(mentions: Mentions) -> Iterator[Clue]:
    """ "If Ruth married Giles" is only a courtship."""
    for row in mentions.gaps.str.contains(kin.OF_MARRIAGE).arg_true():
        kind = "courtship" if mentions.preceding(row, kin.SUPPOSING) else "wedding"
        if mentions.is_followed_by(row, kin.WERE_WED) and mentions.are_joined(row - 1, kin.AND):
            yield between(mentions, row - 1, SPOUSE, row, kind)
        elif (partner := _head(mentions, row + 1)) is None:
            continue
        elif mentions.are_joined(row, kin.MATCH):
            yield between(mentions, row, SPOUSE, partner, "match")
        elif mentions.are_joined(row, kin.WEDDING) and not mentions.owns(row):  # not "his married daughter"
            yield between(mentions, row, SPOUSE, partner, kind)
        elif mentions.are_joined(row, kin.COURTING):
            yield between(mentions, row, SPOUSE, partner, "courtship")


def _head(mentions: Mentions, row: int) -> int | None:
    """The mention that a phrase is about: whoever marries "her cousin" does not marry her."""
    while row + 2 < len(mentions.starts) and is_owned(mentions, row + 1, mentions.starts[row + 1]):
        row += 1
    return None if mentions.is_possessor(row) else row


def _couples(tables: Tables, mentions: Mentions) -> Iterator[Clue]:
    """In "Mr. and Mrs. Vane", only the wife has a mention."""
    named = tables.derived(households)
    for before in mentions.gaps.str.contains(r"\sand\s+$").arg_true():
        row = before + 1
        form = parse(mentions.word(row))
        if form.title not in WEDDED or not form.words:
            continue
        if title := mentions.preceding(row, kin.HUSBAND_AND):
            husbands = named.called(parse(f"{title[0].split()[0]} {' '.join(form.words)}"))
            for husband, share in husbands.items():
                yield Clue(husband, "husband", mentions.people[row], "couple", title.start(), mentions.ends[row], share)


def between(mentions: Mentions, row: int, term: str, other: int, kind: str) -> Clue:
    """The clue that one mention is the `term` of another."""
    start, end = mentions.starts[min(row, other)], mentions.ends[max(row, other)]
    strength = mentions.confidences[row] * mentions.confidences[other]
    return Clue(mentions.people[row], term, mentions.people[other], kind, start, end, strength)
