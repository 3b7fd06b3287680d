"""A second opinion on the speaker and addressees of the least certain quotations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from inquit.core.llm_tables import anchored
from inquit.core.people import name_key
from inquit.core.schemas import SPAN, make
from inquit.core.spans import with_chapter
from inquit.core.tables import Tables
from inquit.llm import prompts
from inquit.pipeline.llm.passages import Passage
from inquit.pipeline.llm.questions import KEPT, OTHERWISE, Answers, PassageQuestion, Sieve

BEFORE, AFTER, INSIDE = 2400, 800, 1600  # the most characters sent from before, after and within a quotation
FOUND = SPAN | {"role": pl.String, "character": pl.String}


def questions(tables: Tables, chapters: Sequence[Passage]) -> Iterator[PassageQuestion]:
    """The least certain quotation first. One that a person or a gold set has settled is not asked about."""
    by_number = {chapter.chapter: chapter for chapter in chapters}
    open_ones = with_chapter(tables["quotations"].filter(source="model"), tables["chapters"])
    doubtful = open_ones.filter(pl.col("chapter").is_in(list(by_number))).sort("confidence", "start")
    for number, start, end in doubtful.select("chapter", "start", "end").iter_rows():
        chapter = by_number[number]
        around = replace(
            chapter, sentences=[s for s in chapter.sentences if s.end > start - BEFORE and s.start < end + AFTER]
        )
        request = prompts.speaker(around.cast, around.narrator, _marked(around, start, end))
        yield PassageQuestion(request, around, quotation=(start, end))


def _marked(passage: Passage, start: int, end: int) -> str:
    text = passage.tables.text
    said = (
        text[start:end]
        if end - start <= INSIDE
        else f"{text[start : start + INSIDE // 2]} … {text[end - INSIDE // 2 : end]}"
    )
    before, after = text[max(passage.start, start - 2 * BEFORE) : start], text[end : min(passage.end, end + 2 * AFTER)]
    return f"{before}<quotation>{said}</quotation>{after}"


def stored(tables: Tables, answers: Answers, sieve: Sieve) -> dict[str, pl.DataFrame]:
    """The book's second opinions, with these in place of any earlier ones on the same quotations."""
    rows = [
        (*question.quotation, role, character)
        for question, answer in answers
        if question.quotation
        for role, character in _people(question, answer["speaker"], answer["addressees"], sieve)
    ]
    asked = [question.quotation[0] for question, _ in answers if question.quotation]
    new = make("llm_quotations", anchored(pl.DataFrame(rows, FOUND, orient="row"), tables))
    earlier = tables["llm_quotations"].filter(~pl.col("start").is_in(asked))
    return {"llm_quotations": pl.concat([earlier, new]).sort("start", maintain_order=True)}


def _people(question: PassageQuestion, speaker: str, addressees: list[str], sieve: Sieve) -> list[tuple[str, str]]:
    """An answer with no speaker from the cast leaves the first opinion standing."""
    if name_key(speaker) in (prompts.UNKNOWN, ""):
        sieve.count(question, OTHERWISE)
    elif character := sieve.person(question, speaker):
        sieve.count(question, KEPT)
        hearers = dict.fromkeys(
            sieve.person(question, name) for name in addressees if name_key(name) != prompts.UNKNOWN
        )
        return [("speaker", character), *(("addressee", name) for name in hearers if name and name != character)]
    return []
