"""How people speak to each other, and how old the book makes them. A child does not call its mother Hester."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log1p

import polars as pl

from inquit.core.tables import Tables
from inquit.english import kin
from inquit.measures.kin.households import BY_GIVEN_NAME, BY_SURNAME, BY_TITLE, households
from inquit.measures.kin.mentions import Mentions

Pair = tuple[str | None, str | None]  # a speaker, and the one who is spoken to or of


class Manners:
    """Counts of the ways in which each speaker calls each other person, and of the ages that nouns give them."""

    def __init__(self, tables: Tables) -> None:
        quotations = tables["quotations"].select("speaker", pl.col("addressees").list.first())
        self._turns: Counter[Pair] = Counter(quotations.iter_rows())
        self._calls: dict[Pair, Counter[str]] = defaultdict(Counter)
        for pair, manner in _calls(tables):
            self._calls[pair][manner] += 1
        self._ages: dict[str | None, Counter[str]] = defaultdict(Counter)
        for person, age in _ages(tables.derived(Mentions)):
            self._ages[person][age] += 1

    def features(self, person: str, other: str) -> dict[str, float]:
        """What one person's words show of how they stand to another, and how old they are."""
        calls, ages = self._calls[person, other], self._ages[person]
        names = calls[BY_GIVEN_NAME] + calls[BY_SURNAME] + calls[BY_TITLE]
        found = {"talks without naming": log1p(self._turns[person, other] / (names + 1)) / 3}
        found |= {f"calls the other {manner}": count / (calls.total() + 2) for manner, count in calls.items()}
        return found | {f"is {age}": count / (ages.total() + 2) for age, count in ages.items()}


def _calls(tables: Tables) -> Iterator[tuple[Pair, str]]:
    mentions, people = tables.derived(Mentions), tables.derived(households)
    aliases = tables["mentions"]["alias"]
    manners = {alias: people.manner(alias) for alias in aliases.drop_nulls().unique()}
    for speaker, person, alias in zip(mentions.speakers, mentions.people, aliases, strict=False):
        if speaker and alias:
            yield (speaker, person), manners[alias]
    for row in mentions.words.is_in(list(kin.MANNERS)).arg_true():
        yield (mentions.speakers[row], mentions.addressees[row]), kin.MANNERS[mentions.word(row)]
    for row in mentions.gaps.str.contains(kin.ENDEARMENT).arg_true():
        yield (mentions.speakers[row], mentions.addressees[row]), "fondly"


def _ages(mentions: Mentions) -> Iterator[tuple[str | None, str]]:
    for row in mentions.words.is_in(list(kin.AGE_OF_NOUN)).arg_true():
        adjective = mentions.preceding(row, kin.AGED)
        age = kin.AGE_OF_ADJECTIVE[adjective[1]] if adjective else kin.AGE_OF_NOUN[mentions.word(row)]
        yield mentions.people[row], age
