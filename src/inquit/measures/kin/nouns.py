"""Nouns of kinship, and whose relative each one is: "my father", "the daughter of Mr. Vane", "Papa"."""

from dataclasses import dataclass

from inquit.core.tables import Tables
from inquit.english import kin
from inquit.english.names import ELDER
from inquit.english.pronouns import POSSESSIVES
from inquit.measures.kin.mentions import Mentions

TERM_OF = {term: term for term in kin.MEANINGS} | kin.SAME_TERM | kin.LOOSE_TERMS


@dataclass(frozen=True)
class KinNoun:
    """The mention in `row` is the `term` of `owner`, as surely as `confidence` says.

    The whole phrase runs from `start` to `end`, and from the mention `first` to the mention `last`.
    "Her boy" is loose, since he may be no kin. "She had a son" and "a father to Ruth" are not definite.
    """

    row: int
    term: str
    owner: str
    confidence: float
    first: int
    last: int
    start: int
    end: int
    is_loose: bool
    is_definite: bool


def kin_nouns(tables: Tables) -> list[KinNoun]:
    """Each noun of kinship that has an owner in the cast."""
    mentions = tables.derived(Mentions)
    rows = mentions.words.is_in(list(TERM_OF)).arg_true()
    return [noun for row in rows if (noun := _read(mentions, row))]


def _read(mentions: Mentions, row: int) -> KinNoun | None:
    start, end = _whole_word(mentions, row)
    word = mentions.text[start:end].lower()
    if word not in TERM_OF:
        return None
    first = last = row
    is_had = bool(kin.HAVING.fullmatch(mentions.text, mentions.ends[row - 1], start))
    if is_had or is_owned(mentions, row, start):
        first = row - 1
        owner, confidence, start = mentions.people[first], mentions.confidences[first], mentions.starts[first]
    elif kin.OWNED_BY.fullmatch(mentions.text, end, mentions.starts[row + 1]) and _can_own(mentions, row + 1):
        last = row + 1
        owner, confidence, end = mentions.people[last], mentions.confidences[last], mentions.ends[last]
    elif mentions.roles[row] == "addressee" or _stands_as_name(mentions, row, word):
        owner, confidence = mentions.speakers[row], mentions.speaker_confidences[row]
    else:
        return None
    if owner is None:
        return None
    is_loose, is_definite = word in kin.LOOSE_TERMS, last == row and not is_had
    return KinNoun(row, TERM_OF[word], owner, confidence, first, last, start, end, is_loose, is_definite)


def _whole_word(mentions: Mentions, row: int) -> tuple[int, int]:
    """The span of "step-mother" or "mother-in-law", where the mention is only "mother"."""
    start, end = mentions.starts[row], mentions.ends[row]
    if mentions.text[start - 1 : start] == "-" and (prefix := mentions.preceding(row, kin.PREFIX)):
        start = prefix.start()
    suffix = kin.SUFFIX.match(mentions.text, end)
    return start, suffix.end() if suffix else end


def is_owned(mentions: Mentions, row: int, start: int) -> bool:
    """Whether the words at `start` belong to the mention before `row`, as in "her poor father" and "Ruth's father"."""
    between = kin.OWNING.fullmatch(mentions.text, mentions.ends[row - 1], start)
    return between is not None and (between[0][0] in "'’" or mentions.word(row - 1) in POSSESSIVES)


def _can_own(mentions: Mentions, row: int) -> bool:
    """ "The son of her friend" is not her son."""
    return mentions.kinds[row] != "pronoun" and not mentions.is_possessor(row)


def _stands_as_name(mentions: Mentions, row: int, word: str) -> bool:
    """ "Where is papa?" means the speaker's own."""
    start = mentions.starts[row]
    is_name = word in kin.PET_NAMES or (word in ELDER and mentions.text[start].isupper())
    return is_name and not mentions.preceding(row, kin.DETERMINED)
