"""Speech tags ("said Hester", "she answered")."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.core.spans import containing, texts
from inquit.core.tables import Tables
from inquit.english.grammar import COORDINATORS, VERB_PARTICLES
from inquit.english.messages import SENDER, SENDING_VERBS
from inquit.english.pronouns import SUBJECT_PRONOUNS
from inquit.english.speech import HEARING, ONE_OF_SEVERAL, SPEAKING, SPEECH_VERBS, UTTERANCES

LEAD_INS = frozenset({",", ":", ";", "-", "--", "—", "–"})
JOINS = frozenset({"-", "'s", "’s", "s"})  # the last has lost its apostrophe
NOMINAL = frozenset({"NOUN", "PROPN"})
MODIFIER = NOMINAL | {"DET", "ADJ", "NUM"}
REACH = 14  # tokens between a quotation and the verb of its tag
LEADING_VERBS = SPEAKING | SENDING_VERBS
CUES = dict.fromkeys(("turn", "start", "end", "subject_start", "subject_end", "subject_head"), pl.Int32)


@dataclass(frozen=True)
class _Words:
    """The tokens as plain lists, which are quicker than a frame to walk by row."""

    word: list[str]
    upos: list[str]
    dep: list[str]
    head: list[int]
    person: list[bool]

    def phrase(self, at: int, stop: int) -> tuple[int, int] | None:
        """The first and the head token of the noun phrase that begins at `at`."""
        if at < stop and self.word[at].lower() in SUBJECT_PRONOUNS:
            return at, at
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
        return None if head is None else (at, head)

    def subject(self, verb: int, first: int, stop: int) -> tuple[int, int] | None:
        """The parser's subject of a verb, or of a verb that it depends on. "Who" gives way to what it follows."""
        for _ in range(4):
            for row in range(verb - 1, first - 1, -1):
                if self.head[row] == verb and self.dep[row].startswith("nsubj"):
                    return self._phrase_round(self._antecedent(row, first), first, stop)
            if self.dep[verb] not in ("conj", "advcl", "xcomp", "parataxis") or not first <= self.head[verb] < verb:
                break
            verb = self.head[verb]
        return None

    def _antecedent(self, row: int, first: int) -> int:
        if self.word[row].lower() == "who":
            row = next((at for at in (row - 1, row - 2) if at >= first and self.upos[at] in NOMINAL), row)
        return row

    def _phrase_round(self, row: int, first: int, stop: int) -> tuple[int, int]:
        left = row
        while left > first and self.head[left - 1] in range(left, row + 1) and self._modifies(left - 1):
            left -= 1
        return self.phrase(left, stop) or (row, row)

    def _sole_subject(self, first: int, verb: int) -> tuple[int, int] | None:
        """Where the parse fails: the one name or personal pronoun that is a subject before the verb."""
        rows = [
            row
            for row in range(first, verb)
            if self.dep[row].startswith("nsubj")
            and (self.upos[row] == "PROPN" or self.word[row].lower() in ("he", "she", "i"))
        ]
        return self._phrase_round(rows[0], first, verb) if len(rows) == 1 else None

    def _later_subject(self, first: int, verb: int) -> tuple[int, int] | None:
        """The parser can lose a subject that a phrase parts from its verb: `Ruth rose; but Giles, frowning, said`."""
        for row in range(verb - 2, first, -1):
            opens = self.word[row] == ";" or (self.word[row] in COORDINATORS and self.word[row - 1] in LEAD_INS)
            start = next((at for at in range(row + 1, verb) if self.upos[at] != "ADV"), verb)
            found = self.phrase(start, verb) if opens else None
            if found and self.person[found[1]] and (self.word[found[1] + 1] == "," or found[1] + 1 == verb):
                return found
        return None

    def _overheard(self, first: int, verb: int) -> tuple[int, int] | None:
        """The speaker in `Ruth heard Giles say`."""
        hears = (row for row in range(verb - 2, max(first, verb - 7) - 1, -1) if self.word[row] in HEARING)
        found = next((self.phrase(row + 1, verb) for row in hears), None)
        return found if found and found[1] + 1 == verb and self.person[found[1]] else None

    def _owned_utterance(self, first: int, stop: int) -> tuple[int, int, int] | None:
        """The noun and its owner, in a tag such as "was Hester's reply"."""
        if first >= stop or self.word[first] not in ("was", "came"):
            return None
        noun = next((row for row in range(first, min(stop, first + 8)) if self.word[row] in UTTERANCES), first)
        for row in range(first + 1, noun):
            if self.word[row] in ("his", "her", "my"):
                return noun, row, row
            if self.word[row] in ("'s", "’s", "'", "’") and row > first + 1:
                return noun, first + 1, row - 1
        return None

    def _modifies(self, row: int) -> bool:
        return self.dep[row] in ("det", "amod", "compound", "nmod:poss", "flat")

    def tag_after(self, first: int, stop: int, same_sentence: bool) -> tuple[int, int, int] | None:
        """The verb, and the subject's first and head token, of a tag that follows a quotation."""
        while first < stop and self.upos[first] == "PUNCT":
            first += 1
        if owned := self._owned_utterance(first, stop):
            return owned
        for verb in range(first, min(stop, first + REACH)):
            known = self.word[verb].lower() in SPEECH_VERBS
            if not known and not (same_sentence and self.upos[verb] == "VERB" and self.dep[verb] != "amod"):
                continue
            if all(self.upos[row] == "ADV" for row in range(first, verb)):
                after = verb + 1
                while after < stop and (self.word[after] in VERB_PARTICLES or self.upos[after] == "ADV"):
                    after += 1
                found = self.phrase(after, stop)
            elif (found := self.phrase(first, verb)) is None and known:
                found = self.subject(verb, first, stop)
            if not same_sentence and (found is None or verb > found[1] + 2):
                return None
            return found and (verb, *found)
        return None

    def tag_before(self, first: int, stop: int) -> tuple[int, int, int] | None:
        """The same for a tag that leads into a quotation: `Giles turned and said, "..."`."""
        if first >= stop or (self.word[stop - 1] not in LEAD_INS and self.upos[stop - 1] == "PUNCT"):
            return None
        reach = 2 * REACH if self.word[stop - 1] in LEAD_INS else REACH // 2
        for verb in range(stop - 1, max(first, stop - reach) - 1, -1):
            word = self.word[verb].lower()
            if word in SPEECH_VERBS or (word in LEADING_VERBS and self.upos[verb] == "VERB"):
                if verb == first and word in SPEECH_VERBS:
                    found = self.phrase(verb + 1, stop)
                else:
                    parsed = self.subject(verb, first, stop) or self._sole_subject(first, verb)
                    found = (
                        self._overheard(first, verb)
                        or self._later_subject(parsed[1] if parsed else first, verb)
                        or parsed
                    )
                if found or word in SPEECH_VERBS:
                    return found and (verb, *found)
        return None


def find_cues(tables: Tables) -> pl.DataFrame:
    """For each turn that has a speech tag, the span of the tag and of its subject, and where the subject's head is."""
    tokens, sentences = tables["tokens"], tables["sentences"]
    words = _Words(
        texts(tables.text, tokens).to_list(),
        *(column.to_list() for column in tokens.select("upos", "dep", "head", pl.col("entity").str.contains("PER"))),
    )
    starts, ends = tokens["start"].to_numpy(), tokens["end"].to_numpy()
    found = _senders(tables, starts)
    for level in tables["quoted"].filter(pl.col("medium").is_in(["speech", "message"])).partition_by("depth"):
        for turn, before, opening, closing, after, joined in _surroundings(tables, level, sentences, starts):
            if turn in found:
                continue
            if tag := words.tag_after(closing, after, bool(joined)) or words.tag_before(before, opening):
                verb, first, head = tag
                cue = starts[min(verb, first)], ends[max(verb, head)]
                found[turn] = (turn, *map(int, (*cue, starts[first], ends[head], starts[head])))
    return pl.DataFrame(list(found.values()), CUES, orient="row").sort("start")


def _senders(tables: Tables, starts: np.ndarray) -> dict[int, tuple[int, ...]]:
    """The cue of each message that follows its sender's name, which is both its tag and the tag's subject."""
    found: dict[int, tuple[int, ...]] = {}
    for turn, start in tables["quoted"].filter(medium="message").select("turn", "start").iter_rows():
        line = tables.text.rfind("\n", 0, start) + 1
        label = SENDER.match(tables.text, line, start + 1)
        if label and label.end() == start:
            name = label.span("name")
            head = int(starts[np.searchsorted(starts, name[1]) - 1])
            found[turn] = (turn, *name, *name, head)
    return found


def _surroundings(tables: Tables, level: pl.DataFrame, sentences: pl.DataFrame, starts: np.ndarray) -> list[list[int]]:
    """For each stretch: its turn, the token rows around the narration on each side, and if its sentence runs on."""
    opening, closing = level["outer_start"].to_numpy(), level["outer_end"].to_numpy()
    begins, ends = sentences["start"].to_numpy(), sentences["end"].to_numpy()
    paragraphs = tables["paragraphs"][containing(tables["paragraphs"], level["start"]).clip(0)]
    previous = begins[(np.searchsorted(begins, opening) - 1).clip(0)]
    following = ends[np.searchsorted(ends, closing, "right").clip(max=len(ends) - 1)]
    before = np.maximum(previous, np.r_[0, closing[:-1]])  # a lead-in may end the paragraph before
    after = np.minimum.reduce([following, paragraphs["end"].to_numpy(), np.r_[opening[1:], len(tables.text)]])
    rows = np.searchsorted(starts, [before, opening, closing, after])
    return np.vstack([level["turn"].to_numpy(), rows, ~np.isin(closing, ends)]).T.tolist()
