"""What the text shows about each way of calling somebody, and about each pair of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
import polars as pl

from inquit.core.spans import containing, lookup, texts
from inquit.core.tables import Tables
from inquit.english.address import is_vocative
from inquit.english.names import ANIMALS, NOUN_GENDER, PRONOUN_GENDER
from inquit.pipeline.cast.forms import Form
from inquit.pipeline.cast.uses import INTRODUCED, Use

NARRATOR = Form("", ("i",), described=True)  # stands for the "I" of a speech tag
PAUSE = 400  # characters of narration that end a conversation
Pairs = defaultdict[Form, Counter[Form]]

_JOINED = re.compile(r",?\s+(?:and|or|nor|to|with|than)\s+")
_OLD = re.compile(r"\b(?:old|elder)\s+\Z", re.IGNORECASE)
_ANIMAL = "|".join(sorted(ANIMALS))
_ANIMAL_BEFORE = re.compile(rf"\b(?:{_ANIMAL})(?:,?\s+(?:named|called)|,)?\s+\Z")
_ANIMAL_AFTER = re.compile(
    rf",\s+(?:the|his|her|my|our|their)\s+(?:\w+\s+){{0,2}}(?:{_ANIMAL})\b[,.;]"
    r"|\s+(?:barked|wagged|neighed|purred|mewed|whinnied)\b"
)


def _pairs() -> Pairs:
    return defaultdict(Counter)


@dataclass
class Turn:
    """A turn of speech: who its tag names, and the names used in it as an address."""

    start: int
    end: int
    conversation: int
    paragraph: int
    speaker: Form | None = None
    called: list[Use] = field(default_factory=list)


@dataclass
class Clues:
    """All that is read from the text before any two forms are joined."""

    uses: defaultdict[Form, list[Use]] = field(default_factory=lambda: defaultdict(list))
    turns: list[Turn] = field(default_factory=list)
    narrated: defaultdict[Form, list[int]] = field(default_factory=lambda: defaultdict(list))  # offsets outside speech
    introduced: list[Use] = field(default_factory=list)  # "my name is ..."
    old: Counter[Form] = field(default_factory=Counter)  # "old Mr. Orme"
    speeches: Counter[Form] = field(default_factory=Counter)
    animal: Counter[Form] = field(default_factory=Counter)
    pronouns: defaultdict[Form, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    answers: Pairs = field(default_factory=_pairs)  # called by the first, the second replies
    alike: Pairs = field(default_factory=_pairs)  # they hold one side of a conversation, or stand in apposition
    apart: Pairs = field(default_factory=_pairs)  # joined by "and", in one sentence, or talking to or of each other

    def beside(self, at: int) -> list[Turn]:
        """A turn, with those just before and after it in its conversation."""
        return [
            turn for turn in self.turns[max(at - 1, 0) : at + 2] if turn.conversation == self.turns[at].conversation
        ]

    def count(self, forms: Iterable[Form]) -> int:
        return sum(len(self.uses.get(form, ())) for form in forms)


def between(pairs: Pairs, ones: Iterable[Form], others: set[Form]) -> int:
    """The weight of the pairs that have a form on each side."""
    return sum(count for one in ones if one in pairs for other, count in pairs[one].items() if other in others)


def _note(pairs: Pairs, one: Form, other: Form, weight: int = 1) -> None:
    if one != other:
        pairs[one][other] += weight
        pairs[other][one] += weight


def gather(tables: Tables, uses: list[Use], cues: pl.DataFrame) -> Clues:
    clues = Clues()
    starts = [use.start for use in uses]
    spoken = tables["quoted"].filter(pl.col("depth") == 0, pl.col("medium") != "term")
    turn_of = lookup(spoken, "turn", starts).to_list()
    turns = _turns(tables, spoken, cues, uses)
    for use, turn in zip(uses, turn_of, strict=True):
        clues.uses[use.form].append(use)
        _read_context(clues, tables.text, use, turns.get(turn))
    clues.turns = list(turns.values())
    _read_conversations(clues)
    _read_sentences(clues, tables, uses, turn_of)
    called = {use.start for turn in clues.turns for use in turn.called}  # "Giles, she is here" says nothing of Giles
    _read_pronouns(clues, tables, [use for use in uses if use.start not in called], set(cues["subject_end"]))
    return clues


def _turns(tables: Tables, spoken: pl.DataFrame, cues: pl.DataFrame, uses: list[Use]) -> dict[int, Turn]:
    ending = {use.end: use for use in uses}
    extents = spoken.group_by("turn", maintain_order=True).agg(pl.col("start").min(), pl.col("end").max())
    turns, conversation, last = {}, 0, 0
    paragraphs = containing(tables["paragraphs"], extents["start"]).tolist()
    for (number, start, end), paragraph in zip(extents.iter_rows(), paragraphs, strict=True):
        conversation += start - last > PAUSE
        turns[number], last = Turn(start, end, conversation, paragraph), end
    for number, start, end in cues.select("turn", "subject_start", "subject_end").iter_rows():
        if number in turns and tables.text[start:end] == "I":
            turns[number].speaker = NARRATOR
        elif number in turns:
            turns[number].speaker = ending[end].form if end in ending else None
    return turns


def _read_context(clues: Clues, text: str, use: Use, turn: Turn | None) -> None:
    before = max(use.start - 30, 0)
    if _ANIMAL_BEFORE.search(text, before, use.start) or _ANIMAL_AFTER.match(text, use.end):
        clues.animal[use.form] += 1
    clues.old[use.form] += bool(_OLD.search(text, before, use.start))
    introduced = INTRODUCED.search(text, before, use.start) and text[use.end : use.end + 1] not in "'’"
    if introduced:
        clues.introduced.append(use)
    if turn is None:
        if not introduced:
            clues.narrated[use.form].append(use.start)
    elif introduced:
        if turn.speaker:
            _note(clues.alike, use.form, turn.speaker, 2)
    else:
        if not use.form.described and is_vocative(text, use.start, use.end):
            turn.called.append(use)
        if turn.speaker:
            _note(clues.apart, use.form, turn.speaker)


def _read_conversations(clues: Clues) -> None:
    turns = clues.turns
    for at, turn in enumerate(turns):
        near = {
            step: turns[at + step]
            for step in (-3, -1, 1, 2, 3, 4)
            if 0 <= at + step < len(turns) and turns[at + step].conversation == turn.conversation
        }
        partners = [near[step].speaker for step in (1, -1, 3, -3) if step in near and _alternate(turns, at, step)]
        partners = [partner for partner in partners if partner != turn.speaker]
        if partner := next(filter(None, partners), None):
            for form in {use.form for use in turn.called}:
                clues.answers[form][partner] += 1
        if turn.speaker is None:
            continue
        clues.speeches[turn.speaker] += 1
        if 1 in near and (replier := near[1].speaker) and near[1].paragraph > turn.paragraph:
            _note(clues.apart, turn.speaker, replier, 2)
        again = next(filter(None, (near[step].speaker for step in (2, 4) if step in near)), None)
        if again and again != turn.speaker and _is_duologue(turns, at, {turn.speaker, again}):
            _note(clues.alike, turn.speaker, again)


def _is_duologue(turns: list[Turn], at: int, side: set[Form]) -> bool:
    """Whether the tags around a turn name at most one person besides these."""
    around = (turn for turn in turns[max(at - 4, 0) : at + 8] if turn.conversation == turns[at].conversation)
    return len({turn.speaker for turn in around if turn.speaker} - side) <= 1


def _alternate(turns: list[Turn], at: int, step: int) -> bool:
    """Whether a turn an odd number of steps away is the other side's: a paragraph each, and no tag in between."""
    first, last = sorted((at, at + step))
    if abs(step) == 1:
        return turns[first].paragraph != turns[last].paragraph
    return turns[last].paragraph - turns[first].paragraph == abs(step) and turns[at + step // abs(step)].speaker is None


def _read_sentences(clues: Clues, tables: Tables, uses: list[Use], turn_of: list[int | None]) -> None:
    together = defaultdict(list)
    sentences = containing(tables["sentences"], [use.start for use in uses])
    for use, sentence, turn in zip(uses, sentences.tolist(), turn_of, strict=True):
        together[sentence, turn].append(use)
    for found in together.values():
        for one, other in combinations(found[:12], 2):
            gap = tables.text[one.end : other.start] if other.start - one.end < 20 else "..."
            closed = tables.text[other.end : other.end + 1] in ",.;" and tables.text[one.start - 2 : one.start] != ", "
            if (gap.isspace() or (gap.strip() == "," and closed)) and one.form.described != other.form.described:
                _note(clues.alike, one.form, other.form, 2)
            elif other.start - one.end < 150:
                _note(clues.apart, one.form, other.form, 3 if _JOINED.fullmatch(gap) else 1)


def _read_pronouns(clues: Clues, tables: Tables, uses: list[Use], speakers: set[int]) -> None:
    """Count the gender of the pronoun that follows each use, most of all where the use is a subject."""
    tokens = tables["tokens"].with_columns(owns=pl.col("upos").shift(-1).is_in(["NOUN", "ADJ"]))
    tokens = tokens.filter(pl.col("upos").is_in(["PRON", "NOUN"]))
    words = texts(tables.text, tokens).str.to_lowercase()
    marked = tokens.with_columns(word=words).filter(words.is_in([*PRONOUN_GENDER, *NOUN_GENDER]))
    if marked.is_empty() or not uses:
        return
    ends = np.array([use.end for use in uses])
    following = marked[np.searchsorted(marked["start"].to_numpy(), ends).clip(max=marked.height - 1)]
    limits = np.minimum(ends + 90, [use.start for use in uses[1:]] + [len(tables.text)])
    roles = (
        lookup(tables["tokens"], "dep", ends - 1).fill_null(""),
        lookup(tables["tokens"], "dep", [u.start for u in uses]),
    )
    rows = zip(uses, following["start"], following["word"], following["owns"], limits.tolist(), *roles, strict=True)
    for use, at, word, owns, limit, *role in rows:
        gap = tables.text[use.end : at] if use.end <= at < limit else "\n\n"
        if word in PRONOUN_GENDER and not re.search(r'\n\s*\n|["“”]', gap):
            is_object = word == "him" or (word == "her" and not owns)
            weight = (0 if is_object else 3) if "nsubj" in role or use.end in speakers else 1
            clues.pronouns[use.form][PRONOUN_GENDER[word]] += weight
