"""Finding noun phrases, and the subject of a verb, in a run of tokens whose parse may be wrong."""

from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.english.grammar import CLAUSE_OPENERS, COORDINATORS, POSSESSIVE_ENDINGS
from inquit.english.pronouns import SUBJECT_PRONOUNS
from inquit.english.speech import HEARING, ONE_OF_SEVERAL, SPEECH_VERBS

JOINS = POSSESSIVE_ENDINGS | {"-"}
NOMINAL = frozenset({"NOUN", "PROPN"})
MODIFIER = NOMINAL | {"DET", "ADJ", "NUM"}
LONGEST_NAME = 6  # tokens


class Phrase(NamedTuple):
    """The rows of a noun phrase's first token and of its head."""

    first: int
    head: int


@dataclass(frozen=True)
class Words:
    """The tokens as plain lists, which are quicker than a frame to walk by row."""

    word: list[str]
    upos: list[str]
    xpos: list[str]
    dep: list[str]
    head: list[int]
    person: list[bool]

    @classmethod
    def of(cls, tables: Tables) -> "Words":
        tokens = tables["tokens"]
        labels = tokens.select("upos", "xpos", "dep", "head", pl.col("entity").str.contains("PER"))
        return cls(texts(tables.text, tokens).to_list(), *(column.to_list() for column in labels))

    def phrase(self, at: int, stop: int) -> Phrase | None:
        """The noun phrase that begins at `at`."""
        if at < stop and self.word[at].lower() in SUBJECT_PRONOUNS:
            return Phrase(at, at)
        head = None
        for row in range(at, stop):
            word, joins = self.word[row], self.word[row] in JOINS or self.dep[row] == "nmod:poss"
            if head is not None and not joins and self.word[row - 1] not in JOINS:
                if self.upos[row] not in NOMINAL and not word[0].isupper():
                    break
                if self.word[head][0].isupper() and word[0].islower() and self.word[at][0].isupper():
                    break
            if word.lower() in SUBJECT_PRONOUNS or (word in SPEECH_VERBS and head is not None):
                break
            if self.upos[row] in NOMINAL or (word[0].isupper() and self.upos[row] not in ("DET", "PRON", "ADV")):
                head = row
            elif not (joins or self.upos[row] in MODIFIER or self.dep[row] == "amod"):
                break
        if head is None and at + 1 < stop and self.word[at].lower() == "the":
            head = at + 1  # the other, the latter
        if head is None and at < stop and self.word[at].lower() in ONE_OF_SEVERAL:
            head = at
        return None if head is None else Phrase(at, head)

    def subject(self, verb: int, first: int, stop: int) -> Phrase | None:
        """A verb's subject, between `first` and `stop`. Word order overrules the parse, which long clauses mislead."""
        parsed = self._parsed_subject(verb, first, stop) or self._sole_subject(first, verb)
        return (
            self.overheard(first, verb)
            or self._before_an_aside(first, verb)
            or self._of_a_later_clause(parsed.head if parsed else first - 1, verb)
            or parsed
        )

    def overheard(self, first: int, verb: int) -> Phrase | None:
        """The speaker in `Ruth heard Giles say`."""
        rows = range(verb - 2, max(first, verb - 1 - LONGEST_NAME) - 1, -1)
        found = next((self.phrase(row + 1, verb) for row in rows if self.word[row] in HEARING), None)
        return found if found and found.head + 1 == verb else None

    def _parsed_subject(self, verb: int, first: int, stop: int) -> Phrase | None:
        """The parser's subject of the verb, or of a verb that it depends on."""
        for _ in range(4):
            for row in range(verb - 1, first - 1, -1):
                if self.head[row] == verb and self.dep[row].startswith("nsubj"):
                    return self._phrase_round(self._antecedent(row, first), first, stop)
            if self.dep[verb] not in ("conj", "advcl", "xcomp", "parataxis") or not first <= self.head[verb] < verb:
                break
            verb = self.head[verb]
        return None

    def _sole_subject(self, first: int, verb: int) -> Phrase | None:
        """Where the parse fails: the one name or personal pronoun that is a subject before the verb."""
        rows = [
            row
            for row in range(first, verb)
            if self.dep[row].startswith("nsubj")
            and (self.upos[row] == "PROPN" or self.word[row].lower() in ("he", "she", "i"))
        ]
        return self._phrase_round(rows[0], first, verb) if len(rows) == 1 else None

    def _before_an_aside(self, first: int, verb: int) -> Phrase | None:
        """The subject in `Giles, who thought that she was asleep, softly said`."""
        comma = next((row for row in range(verb - 1, first, -1) if self.upos[row] not in ("ADV", "AUX")), first)
        if self.word[comma] != "," or self.xpos[verb] == "VBG":
            return None
        for row in range(comma - 1, first - 1, -1):
            if self.word[row] == "who" and self.word[row + 1] == ",":
                return self._phrase_round(self._antecedent(row, first), first, row)
            opens = row == first or self.word[row - 1].lower() in CLAUSE_OPENERS
            found = self._person_at(row, comma) if opens else None
            if found and self.word[found.head + 1] == "," and found.head + 1 < comma:
                return found
        return None

    def _of_a_later_clause(self, after: int, verb: int) -> Phrase | None:
        """The subject in `Ruth rose; but Giles shook his head and said`."""
        for row in range(verb - 2, after, -1):
            opens = self.word[row] == ";" or (self.word[row] in COORDINATORS and self.upos[row - 1] == "PUNCT")
            found = self._person_at(row + 1, verb) if opens else None
            if found and (self.word[found.head + 1] == "," or self.upos[found.head + 1] in ("VERB", "AUX", "ADV")):
                return found
        return None

    def _person_at(self, at: int, stop: int) -> Phrase | None:
        start = next((row for row in range(at, stop) if self.xpos[row] != "RB"), stop)
        found = self.phrase(start, stop)
        return found if found and self.person[found.head] else None

    def _antecedent(self, row: int, first: int) -> int:
        """Any word itself, but "who" gives way to what it follows."""
        if self.word[row].lower() == "who":
            row = next((at for at in (row - 1, row - 2) if at >= first and self.upos[at] in NOMINAL), row)
        return row

    def _phrase_round(self, row: int, first: int, stop: int) -> Phrase:
        left = row
        while left > first and self.head[left - 1] in range(left, row + 1) and self._modifies(left - 1):
            left -= 1
        return self.phrase(left, stop) or Phrase(row, row)

    def _modifies(self, row: int) -> bool:
        return self.dep[row] in ("det", "amod", "compound", "nmod:poss", "flat")
