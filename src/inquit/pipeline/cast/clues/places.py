"""Where each use stands: in its clause, its sentence, its paragraph and its conversation."""

import numpy as np
import polars as pl

from inquit.english.names import FEMALE, MALE
from inquit.english.pronouns import FIRST_PERSON, PRONOUNS, SECOND_PERSON
from inquit.pipeline.cast.clues.turns import NOBODY, Turn
from inquit.pipeline.cast.tagged_book import TaggedBook

# The words that are counted from the start of the book, so that a subtraction tells how many lie between two uses.
COUNTED = {
    "female": pl.col("word").is_in(PRONOUNS[FEMALE]),
    "male": pl.col("word").is_in(PRONOUNS[MALE]),
    "i": pl.col("word").is_in(FIRST_PERSON),
    "you": pl.col("word").is_in(SECOND_PERSON),
    "they": pl.col("word").is_in(["they", "them", "their", "both", "we"]),
    "verbs": pl.col("upos") == "VERB",
    "commas": pl.col("word") == ",",
    "stops": pl.col("word").is_in([";", ":", "—", "--"]),
    "questions": pl.col("word") == "?",
    "contrasts": pl.col("word").is_in(["but", "while", "whilst", "meanwhile", "too", "also", "however"]),
}


def read_places(book: TaggedBook, contexts: pl.DataFrame, turns: list[Turn]) -> pl.DataFrame:
    """A row of whole numbers for each use."""
    starts, ends = contexts["start"].to_numpy(), contexts["end"].to_numpy()
    first, last = book.token_rows(starts), book.token_rows(ends - 1)
    heads = book.tokens["head"].to_numpy()
    governor = last
    for _ in range(3):  # out of the name itself
        governor = np.where((first <= governor) & (governor <= last), heads[governor], governor)
    sentences = book.tables["sentences"][contexts["sentence"].clip(0)]
    paragraphs = book.tables["paragraphs"][contexts["paragraph"].clip(0)]
    columns = {
        "first_token": first,
        "last_token": last,
        "governor": governor,
        "governors_head": heads[governor],
        "into_sentence": starts - sentences["start"].to_numpy(),
        "rest_of_sentence": sentences["end"].to_numpy() - ends,
        "into_paragraph": starts - paragraphs["start"].to_numpy(),
        "rest_of_paragraph": paragraphs["end"].to_numpy() - ends,
        "gender": contexts["gender"].replace_strict({FEMALE: 1, MALE: -1}, default=0, return_dtype=pl.Int64),
    }
    counts = book.tokens.select(is_one.cum_sum().cast(pl.Int64).alias(name) for name, is_one in COUNTED.items())
    found = pl.DataFrame(columns).hstack(counts[first]).hstack(contexts.select("start", "sentence", "paragraph"))
    return found.hstack(_in_talk(contexts, turns))


def _in_talk(contexts: pl.DataFrame, turns: list[Turn]) -> pl.DataFrame:
    """How many turns have begun, and what is known of the turn that shares the use's paragraph."""
    blank = Turn(start=-1, end=-1, conversation=0, first_paragraph=-1, last_paragraph=-1)
    rows = [
        (turn.start, turn.conversation, turn.first_paragraph, turn.last_paragraph, turn.tagged, turn.guessed)
        for turn in (blank, *turns)
    ]
    starts, conversation, first_paragraph, last_paragraph, tagged, guessed = np.array(rows).T
    paragraph = contexts["paragraph"].to_numpy()
    begun = np.searchsorted(starts, contexts["start"].to_numpy(), "right") - 1
    following = (begun + 1).clip(max=len(turns))
    turn = np.where(last_paragraph[begun] >= paragraph, begun, following)
    has_talk = (first_paragraph[turn] <= paragraph) & (paragraph <= last_paragraph[turn])
    return pl.DataFrame(
        {
            "turns": begun,
            "conversation": conversation[turn],
            "has_talk": has_talk,
            "is_tagged": has_talk & (tagged[turn] != NOBODY),
            "has_speaker": has_talk & (guessed[turn] != NOBODY),
        }
    )
