"""Reading a dependency parse: whose verb is this, and how far does its phrase reach?"""

from collections import defaultdict

import numpy as np
import polars as pl

from inquit.core.spans import containing, merged, parts, texts
from inquit.core.tables import Tables

SUBJECTS = ("nsubj", "nsubj:pass")
RELATIVES = frozenset({"who", "that", "which"})
BEFORE_VERB = frozenset({"aux", "aux:pass", "cop", "advmod", "det", "amod", "compound", "case", "nummod", "nmod:poss"})
NEW_CLAUSE = frozenset({"advcl", "parataxis", "acl:relcl", "cc", "conj", "nsubj", "nsubj:pass", "vocative"})
NEGATIONS = ("not", "n't", "n’t", "never", "neither")
TAG_REACH = 7  # tokens between a quotation and the verb that says it
LONGEST_PHRASE = 14  # tokens after the verb
LONGEST_CHAIN = 12  # verbs through which a subject is handed on; a parse may also hold a cycle


class Parse:
    """The tokens as plain lists, which are quicker than a frame to walk by row."""

    def __init__(self, tables: Tables) -> None:
        tokens, mentions = tables["tokens"], tables["mentions"]
        self.word: list[str] = texts(tables.text, tokens).str.to_lowercase().to_list()
        self.upos, self.xpos, self.dep = (_shared(tokens[name]) for name in ("upos", "xpos", "dep"))
        self.sense = _shared(tokens["sense"].str.slice(2))
        self.head: list[int] = tokens["head"].to_list()
        self.event: list[bool] = tokens["event"].to_list()
        self.mention: list[int] = containing(mentions, tokens["start"]).tolist()
        speech = parts(tables["quotations"].filter(pl.col("depth") == 0).select("depth", "parts"))
        self.quoted: list[bool] = (containing(speech, tokens["start"]) >= 0).tolist()
        cues = merged(tables["quotations"].select(start="cue_start", end="cue_end").drop_nulls())
        self.in_cue: list[bool] = (containing(cues, tokens["start"]) >= 0).tolist()
        self.role: list[str | None] = mentions["role"].to_list()
        self.sentence: list[int] = containing(tables["sentences"], tokens["start"]).tolist()
        self._children: dict[int, list[int]] = defaultdict(list)
        for row in np.flatnonzero((tokens["dep"] != "punct").fill_null(False).to_numpy()).tolist():
            if self.head[row] != row:
                self._children[self.head[row]].append(row)

    def children(self, row: int, *deps: str) -> list[int]:
        return [child for child in self._children.get(row, ()) if self.dep[child] in deps]

    def joined(self, rows: list[int]) -> list[int]:
        """These nouns, and those that "and" joins to them."""
        return [*rows, *(other for row in rows for other in self.children(row, "conj") if not self.is_clause(other))]

    def is_clause(self, row: int) -> bool:
        return self.upos[row] in ("VERB", "AUX") or bool(self.children(row, "cop", *SUBJECTS))

    def has(self, row: int, dep: str, *words: str) -> bool:
        return any(self.word[child] in words for child in self.children(row, dep))

    def is_predicate(self, row: int) -> bool:
        is_verb = self.upos[row] == "VERB" and self.dep[row] not in ("amod", "case", "fixed", "compound")
        return is_verb or self.is_attribute(row)

    def is_attribute(self, row: int) -> bool:
        """Whether the word is what somebody is said to be: "was pale and thin", "was good-looking"."""
        if self.upos[row] == "VERB":
            return self.word[row - 1] == "-" and bool(self.children(row, "cop", "aux", "aux:pass"))
        shares_copula = self.upos[row] == "ADJ" and self.dep[row] == "conj" and self.children(self.head[row], "cop")
        return bool(shares_copula or self.children(row, "cop"))

    def is_passive(self, verb: int) -> bool:
        if self.xpos[verb] != "VBN" or self.children(verb, "obj"):
            return False
        if self.children(verb, "aux:pass", "nsubj:pass"):
            return True
        if self.children(verb, "aux", "nsubj"):
            return False
        return self.dep[verb] in ("acl", "advcl") or bool(self.children(self._first_conjunct(verb), "aux:pass"))

    def is_infinitive(self, row: int) -> bool:
        """Whether the word only completes another, or gives a purpose: "wished to go", "went to see"."""
        first = self._first_conjunct(row)
        if self.children(row, *SUBJECTS) or self.xpos[row] == "VBD":
            return False
        return self.dep[first] == "xcomp" or self.has(first, "mark", "to")

    def is_supposed(self, row: int) -> bool:
        """Whether the clause says what might, would or will be."""
        lead = row if self.children(row, "aux", *SUBJECTS) or self.xpos[row] == "VBD" else self._first_conjunct(row)
        modal = any(self.xpos[aux] == "MD" for aux in self.children(lead, "aux"))
        return modal or self.has(lead, "mark", "if", "unless", "lest", "whether", "without")

    def is_asserted(self, row: int) -> bool:
        return not self.is_supposed(row) and not self.has(row, "advmod", *NEGATIONS)

    def is_indefinite(self, noun: int) -> bool:
        return self.has(noun, "det", "a", "an")

    def is_beside_speech(self, row: int) -> bool:
        nearby = range(max(row - TAG_REACH, 0), min(row + TAG_REACH + 1, len(self.word)))
        return any(self.quoted[other] and self.sentence[other] == self.sentence[row] for other in nearby)

    def subjects(self, verb: int) -> list[int]:
        """A verb with no subject of its own shares that of the verb or belongs to the noun that it hangs from."""
        for _ in range(LONGEST_CHAIN):
            head, dep = self.head[verb], self.dep[verb]
            if own := self.children(verb, *SUBJECTS):
                nearest = max((row for row in own if row < verb), default=own[0])
                if self.word[nearest] in RELATIVES and dep == "acl:relcl":
                    return [head]
                if self.word[nearest] == "who":
                    return self._before(nearest)
                return self.joined([nearest])
            if dep == "acl" and self.xpos[verb] != "VB":
                return [head]
            if dep not in ("conj", "advcl", "xcomp", "parataxis"):
                break
            if dep == "xcomp" and (objects := self.children(head, "obj", "iobj")):
                return objects[:1]
            verb = head
        return []

    def people(self, nouns: list[int]) -> list[int]:
        """The rows of the mentions that these nouns are, or that stand in apposition to them."""
        found = []
        for noun in nouns:
            beside = self.children(noun, "appos", "flat") if self.upos[noun] in ("NOUN", "PROPN") else []
            named = [row for row in beside if self.upos[row] == "PROPN"]
            found += [self.mention[row] for row in (*named, noun) if self.mention[row] >= 0][:1]
        return found

    def owners(self, nouns: list[int]) -> list[int]:
        """The rows of the mentions of those whose nouns these are: "her face", "the miller's face"."""
        return self.people([owner for noun in nouns for owner in self.children(noun, "nmod:poss")])

    def phrase(self, row: int) -> tuple[int, int]:
        """The first and last token of the phrase that a predicate heads, up to the next mark or clause."""
        first = last = row
        while first and self._leads_into(first - 1, row):
            first -= 1
        for after in range(row + 1, min(row + LONGEST_PHRASE, len(self.word))):
            if self.sentence[after] != self.sentence[row] or self.quoted[after] != self.quoted[row]:
                break
            if self.word[after] != "-" and (self.upos[after] == "PUNCT" or not self._continues(after, row)):
                break
            if self.upos[after] not in ("DET", "CCONJ", "SCONJ", "PUNCT") and self.dep[after] not in ("case", "mark"):
                last = after
        return first, last

    def _leads_into(self, row: int, top: int) -> bool:
        if self.sentence[row] != self.sentence[top] or self.quoted[row] != self.quoted[top]:
            return False
        hyphenated = "-" in (self.word[row], self.word[row + 1]) and row > 0
        belongs = self.dep[row] in BEFORE_VERB and row < self.head[row] <= top
        return (
            hyphenated
            or belongs
            or (self.word[row] == "," and self.dep[row - 1] == "amod" and self.head[row - 1] == top)
        )

    def _continues(self, row: int, top: int) -> bool:
        for _ in range(LONGEST_CHAIN):
            if self.head[row] == top:
                return self.dep[row] not in NEW_CLAUSE
            if self.dep[row] in ("advcl", "acl:relcl", "parataxis"):
                break
            row = self.head[row]
        return False

    def _first_conjunct(self, row: int) -> int:
        return self.head[row] if self.dep[row] == "conj" else row

    def _before(self, who: int) -> list[int]:
        row = who - 1 - (self.word[who - 1] == ",")
        return [row] if row >= 0 and self.mention[row] >= 0 else []


def _shared(labels: pl.Series) -> list[str]:
    """A list in which each label is one object, however often it comes."""
    labels = labels.fill_null("")
    names = labels.unique().sort()
    return np.array(names.to_list(), object)[names.search_sorted(labels).to_numpy()].tolist()
