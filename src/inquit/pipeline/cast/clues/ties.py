"""How the text ties one use to another: one answers when the other is called, or they stand joined by "and"."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise, product

import polars as pl

from inquit.core.spans import containing
from inquit.english import name_patterns as patterns
from inquit.english.name_forms import Form
from inquit.english.names import MARRIAGE
from inquit.pipeline.cast.clues.families import of_families
from inquit.pipeline.cast.clues.turns import Turn
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

Tie = tuple[str, int, int]  # its kind, and the numbers of two uses
# The grades of `encounters`, each with the highest chance that its two uses mean one person.
GRADES = {"clash": 0.005, "contrast": 0.02, "differ": 0.06, "meet": 0.15, "suit": 0.35, "match": 0.6, "blend": 1.0}
# Each reads from the first use to the second.
KINDS = {
    "answered_by": "is called, and the tag of the next turn names",
    "answers_to": "is called, and the tag of the turn before names",
    "likely_answered_by": "is called, and the other side of the talk seems to be",
    "called_among": "is called, and one of the others who speak about then seems to be",
    "called_before": "is called, and narration then turns to",
    "called_after": "is called just after narration names",
    "called_with": "is called in the same turn as",
    "called_again": "is called, and two turns later so is",
    "called_back": "is called, and the reply calls",
    "calls": "speaks, and calls",
    "speaks_of": "speaks, and names",
    "likely_names": "seems to speak, and calls or names",
    "introduces": "seems to speak, and says 'I am'",
    "replied_to_by": "speaks, and the tag of the next turn names",
    "resumed_by": "speaks, and the tag two turns later names",
    "conjoined": "is joined by 'and' or 'with' to",
    "apposed": "stands in apposition to",
    "renamed": "is followed by 'alias' or 'known as', and",
    "styled": "is followed by 'of', and",
    "equated": "is followed by 'is' or 'was', and",
    "named_near": "is being given as a name, just after",
    "same_sentence": "is followed in its sentence by",
    "wed": "shares a sentence about marriage with",
    "next_sentence": "is followed, in a later sentence of its paragraph, by",
    "next_paragraph": "is followed, in the next paragraph, by",
    "owner": "is the father or aunt of",
    "spouse": "is the man named nearest to a 'his wife' or 'her husband', and the nearest woman is",
    "courts": "is the man named nearest to a word of love or marriage, and the nearest woman is",
    "kindred": "is the last who could own a 'his mother' or 'her son', and the nearest who could be that is",
    **dict.fromkeys(GRADES, "is soon followed by"),
}
NUMBERS = {kind: number for number, kind in enumerate(KINDS)}
ANSWERS = ("answered_by", "answers_to", "likely_answered_by")
MEETINGS = ("same_sentence", "replied_to_by", "calls", "speaks_of")
SAYINGS = ("apposed", "renamed", "styled")  # by which the text seems to say that two names are one
APART = (*MEETINGS, "conjoined")  # what sets two names apart
BESIDE = 40  # characters between two names within which the words between are read
NEARBY, SCENE = 300, 1500  # characters
MOST = 6  # names of one sentence or turn that are tied to any one


def read_ties(book: TaggedBook, uses: list[Use], contexts: pl.DataFrame, turns: list[Turn]) -> Iterator[Tie]:
    """Every tie. In those of speech, `turns.TELLER` and `turns.NOBODY` can stand in place of a use."""
    yield from _in_conversations(turns, uses)
    yield from _among_speakers(turns, uses)
    yield from _around_calls(turns, contexts)
    yield from _of_namings(turns, contexts)
    neighbours = list(_between_neighbours(book.text, uses, contexts))
    yield from neighbours
    yield from _in_sentences(book, contexts, {one for kind, one, _ in neighbours if kind in SAYINGS})
    yield from of_families(book, uses, contexts)
    numbers = {use: number for number, use in enumerate(uses)}
    yield from (("owner", numbers[use], numbers[use.owner]) for use in uses if use.owner in numbers)


def _in_conversations(turns: list[Turn], uses: list[Use]) -> Iterator[Tie]:
    for turn in turns:
        yield from (("calls", turn.tagged, use) for use in turn.called)
        yield from (("speaks_of", turn.tagged, use) for use in turn.named)
        yield from (("likely_names", turn.guessed, use) for use in turn.called + turn.named)
        yield from (("called_with", *pair) for pair in pairwise(turn.called))
    for turn, reply in pairwise(turns):
        if reply.follows(turn):
            yield "replied_to_by", turn.tagged, reply.tagged
            yield from (("called_back", *pair) for pair in product(turn.called[:MOST], reply.called[:MOST]))
        if reply.follows(turn) and _speaker(turn, uses) != _speaker(reply, uses):
            yield from (("answered_by", use, reply.tagged) for use in turn.called)
            yield from (("answers_to", use, turn.tagged) for use in reply.called)
            yield from (("likely_answered_by", use, reply.guessed) for use in turn.called)
            yield from (("likely_answered_by", use, turn.guessed) for use in reply.called)
    for turn, reply, again in zip(turns, turns[1:], turns[2:], strict=False):
        if reply.follows(turn) and again.follows(reply):
            yield "resumed_by", turn.tagged, again.tagged
            yield from (("called_again", *pair) for pair in product(turn.called[:MOST], again.called[:MOST]))


def _speaker(turn: Turn, uses: list[Use]) -> Form | int:
    return uses[turn.guessed].form if turn.guessed >= 0 else turn.guessed


def _among_speakers(turns: list[Turn], uses: list[Use]) -> Iterator[Tie]:
    for at, turn in enumerate(turns):
        if turn.called:
            around = turns[max(at - MOST, 0) : at + MOST + 1]
            near = [other for other in around if other.end > turn.start - SCENE and other.start < turn.end + SCENE]
            speakers = {_speaker(other, uses): other.guessed for other in near}
            speakers.pop(_speaker(turn, uses))
            yield from (("called_among", *pair) for pair in product(turn.called[:MOST], speakers.values()))


def _around_calls(turns: list[Turn], contexts: pl.DataFrame) -> Iterator[Tie]:
    """Whoever is called is often the next person, other than the speaker, whom narration names."""
    narrated = contexts.with_row_index("use").filter(~pl.col("spoken"))
    numbers, starts = narrated["use"].to_list(), narrated["start"].to_list()
    for turn in turns:
        if not turn.called:
            continue
        first, middle, stop = (bisect_left(starts, at) for at in (turn.start - NEARBY, turn.start, turn.end + NEARBY))
        before = [use for use in numbers[first:middle] if use != turn.guessed]
        after = [use for use in numbers[middle:stop] if use != turn.guessed]
        yield from (("called_after", use, other) for use in turn.called for other in before[-1:])
        yield from (("called_before", use, other) for use in turn.called for other in after[:1])


def _of_namings(turns: list[Turn], contexts: pl.DataFrame) -> Iterator[Tie]:
    starts, turn_starts = contexts["start"].to_list(), [turn.start for turn in turns]
    for use in contexts["being_named"].arg_true():
        earlier = range(max(bisect_left(starts, starts[use] - NEARBY), use - MOST), use)
        yield from (("named_near", use, other) for other in earlier)
    for use in (contexts["introduced"] & contexts["spoken"]).arg_true():
        yield "introduces", turns[bisect_left(turn_starts, starts[use] + 1) - 1].guessed, use


def _in_sentences(book: TaggedBook, contexts: pl.DataFrame, said_of_next: set[int]) -> Iterator[Tie]:
    """Two names do not count as meeting where one is said of the other."""
    marriages = book.tokens.filter(pl.col("word").is_in(list(MARRIAGE)))["start"]
    of_marriage = set(containing(book.tables["sentences"], marriages).tolist())
    places = contexts.select("sentence", "turn").rows()
    for use, place in enumerate(places):
        for other in range(use + 1 + (use in said_of_next), min(use + MOST, len(places))):
            if places[other] == place:
                yield "same_sentence", use, other
                if place[0] in of_marriage:
                    yield "wed", use, other


def _between_neighbours(text: str, uses: list[Use], contexts: pl.DataFrame) -> Iterator[Tie]:
    for number, (use, following) in enumerate(pairwise(uses)):
        if following.start - use.end < BESIDE and (kind := _joined_by(text, use, following)):
            yield kind, number, number + 1
    narrated = contexts.with_row_index("use").filter(~pl.col("spoken")).select("use", "start", "sentence", "paragraph")
    for (use, start, sentence, paragraph), (other, later, *place) in pairwise(narrated.iter_rows()):
        if later - start < 2 * NEARBY and place[0] != sentence:
            yield "next_sentence" if place[1] == paragraph else "next_paragraph", use, other


def _joined_by(text: str, use: Use, following: Use) -> str | None:
    gap = text[use.end : following.start]
    is_closed = text[following.end : following.end + 1] in (",", ".", ";", ")", "-", "—")
    is_among_others = text[use.start - 2 : use.start] == ", " or bool(patterns.LIST_GOES_ON.match(text, following.end))
    is_list = is_among_others and use.form.described == following.form.described
    if gap == " " or (gap.strip() in (",", "--", "—") and is_closed and not is_list):
        return "apposed"
    if gap.split() == ["of"]:
        return "styled"
    if patterns.MAY_RENAME.fullmatch(gap) and patterns.CLOSES_RENAMING.match(text, following.end):
        return "renamed"
    for kind, pattern in (("renamed", patterns.RENAMING), ("equated", patterns.EQUATING)):
        if pattern.fullmatch(gap):
            return kind
    return "conjoined" if patterns.CONJOINING.fullmatch(gap) else None
