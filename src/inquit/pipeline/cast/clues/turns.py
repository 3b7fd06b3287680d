"""The turns of speech, with who speaks and who is called in each, as far as that shows before there is a cast."""

from dataclasses import dataclass, field

import polars as pl

from inquit.core.spans import containing
from inquit.english.names import PRONOUN_GENDER
from inquit.pipeline.cast.tagged_book import TaggedBook

PAUSE = 400  # characters of narration that end a conversation
TELLER, NOBODY = -2, -1  # in place of a use: the "I" of a speech tag, and no speaker that is known
RECALL = 3000  # characters within which "she said" can point back to a name
ALTERNATIONS = 3  # how many times a speaker is carried over the other side's turn


@dataclass
class Turn:
    """A turn of speech. Its people are the numbers of uses: `tagged` by its speech tag, `guessed` by that or less."""

    start: int
    end: int
    conversation: int
    first_paragraph: int
    last_paragraph: int
    tagged: int = NOBODY
    guessed: int = NOBODY
    called: list[int] = field(default_factory=list)
    named: list[int] = field(default_factory=list)

    def follows(self, earlier: "Turn") -> bool:
        """Whether this turn could be the reply to an earlier one."""
        return self.conversation == earlier.conversation and self.first_paragraph > earlier.last_paragraph


def read_turns(book: TaggedBook, uses: pl.DataFrame) -> list[Turn]:
    """`uses` holds the contexts of the uses."""
    turns = _extents(book)
    ending = {end: use for use, end in enumerate(uses["end"])}
    for number, start, end in book.cues.select("turn", "subject_start", "subject_end").iter_rows():
        if number in turns:
            turns[number].tagged = TELLER if book.text[start:end] == "I" else ending.get(end, NOBODY)
    spoken = uses.with_row_index("use").filter(pl.col("turn").is_not_null(), ~pl.col("introduced"))
    for use, number, is_called in spoken.select("use", "turn", "called").iter_rows():
        (turns[number].called if is_called else turns[number].named).append(use)
    by_pronoun, actors = _pronoun_speakers(book, uses), _sole_actors(book, uses)
    for number, turn in turns.items():
        untagged = by_pronoun.get(number, actors.get(turn.first_paragraph, NOBODY))
        turn.guessed = untagged if turn.tagged == NOBODY else turn.tagged
    ordered = list(turns.values())
    _carry_speakers(ordered)
    return ordered


def _extents(book: TaggedBook) -> dict[int, Turn]:
    extents = book.speech.group_by("turn", maintain_order=True).agg(pl.col("start").min(), pl.col("end").max())
    firsts = containing(book.tables["paragraphs"], extents["start"]).tolist()
    lasts = containing(book.tables["paragraphs"], extents["end"] - 1).tolist()
    turns, conversation, previous_end = {}, 0, 0
    for (number, start, end), first, last in zip(extents.iter_rows(), firsts, lasts, strict=True):
        conversation += start - previous_end > PAUSE
        turns[number] = Turn(start, end, conversation, first, last)
        previous_end = end
    return turns


def _pronoun_speakers(book: TaggedBook, uses: pl.DataFrame) -> dict[int, int]:
    """For each turn tagged "he said" or "she said", the last subject of that gender in the narration nearby."""
    subjects = uses.with_row_index("use").filter(pl.col("turn").is_null(), pl.col("subject") | pl.col("speaks"))
    pronoun = book.tokens["word"].gather(book.token_rows(book.cues["subject_head"].to_numpy()))
    gender = pronoun.replace_strict(PRONOUN_GENDER, default=None, return_dtype=pl.String)
    tags = book.cues.select("turn", pl.col("start").cast(pl.Int64), gender=gender).drop_nulls()
    found = tags.join_asof(
        subjects.select("start", "gender", "use"), on="start", by="gender", tolerance=RECALL, check_sortedness=False
    )
    return dict(found.select("turn", pl.col("use").cast(pl.Int64).fill_null(NOBODY)).iter_rows())


def _sole_actors(book: TaggedBook, uses: pl.DataFrame) -> dict[int, int]:
    """For each paragraph whose narration has just one person as a subject, that person's use."""
    numbered = uses.with_columns(use=pl.int_range(pl.len()))
    named = numbered.filter(pl.col("turn").is_null(), pl.col("subject")).select("paragraph", "use")
    first_person = book.tokens.filter(word="i")["start"]
    told = containing(book.tables["paragraphs"], first_person.filter(~book.in_speech(first_person)))
    teller = pl.DataFrame({"paragraph": told}).unique().with_columns(use=pl.lit(TELLER, pl.Int64))
    actors = pl.concat([named, teller])
    return dict(actors.filter(pl.col("paragraph").is_unique()).iter_rows())


def _carry_speakers(turns: list[Turn]) -> None:
    """A turn with no clue of its own goes to its side of the talk."""
    sides = [
        (first, third)
        for first, second, third in zip(turns, turns[1:], turns[2:], strict=False)
        if second.follows(first) and third.follows(second)
    ]
    for _ in range(ALTERNATIONS):
        forward = [(third, first.guessed) for first, third in sides if third.guessed == NOBODY]
        backward = [(first, third.guessed) for first, third in sides if first.guessed == NOBODY]
        for turn, speaker in forward + backward:
            if turn.guessed == NOBODY:
                turn.guessed = speaker
