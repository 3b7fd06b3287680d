"""Span labelling: the model copies out the evidence of one component at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from inquit.core.llm_tables import anchored, in_labelled
from inquit.core.schemas import SPAN, make
from inquit.core.spans import containing, innermost, lookup
from inquit.core.tables import Tables
from inquit.llm import prompts
from inquit.pipeline.llm.passages import Passage
from inquit.pipeline.llm.questions import KEPT, NOT_IN_TEXT, OTHERWISE, Answers, PassageQuestion, Sieve

FOUND = SPAN | {"question": pl.Int32, "component": pl.String, "character": pl.String}


def questions(chapters: Sequence[Passage], components: Sequence[str]) -> Iterator[PassageQuestion]:
    for chunk in (chunk for chapter in chapters for chunk in chapter.chunks()):
        text, narrator = chunk.text(numbered=True), chunk.narrator
        for component in components:
            request = prompts.spans(component, chunk.cast, narrator, text, len(chunk.sentences))
            yield PassageQuestion(request, chunk, component)


def stored(tables: Tables, answers: Answers, sieve: Sieve) -> dict[str, pl.DataFrame]:
    """The book's span tables, with these answers in place of any earlier ones on the same text."""
    rows = [
        span | {"question": number}
        for number, (question, answer) in enumerate(answers)
        for span in _located(question, answer["spans"], sieve)
    ]
    found = pl.DataFrame(rows, FOUND)
    kept = _as_counted(tables, found.with_row_index("item"))
    chosen = set(kept["item"])
    for item, number in enumerate(found["question"]):
        sieve.count(answers[number][0], KEPT if item in chosen else OTHERWISE)
    labelled = _labelled(answers, set(kept["question"]))
    earlier = tables["llm_spans"]
    spans = pl.concat([earlier.filter(~in_labelled(earlier, labelled)), make("llm_spans", anchored(kept, tables))])
    return {
        "llm_spans": spans.sort("start", "end", "component", maintain_order=True),
        "llm_labelled": pl.concat([tables["llm_labelled"], labelled]).unique().sort("start", "end", "component"),
    }


def _labelled(answers: Answers, fruitful: set[int]) -> pl.DataFrame:
    """The passages that were asked about, but for a chapter's component whose spans were all dropped.

    Such answers do not say that there is no evidence, so the pipeline's stands.
    """
    units = [(question.passage.chapter, question.component) for question, _ in answers]
    offered = {unit for unit, (_, answer) in zip(units, answers, strict=True) if answer["spans"]}
    void = offered - {units[number] for number in fruitful}
    asked = (question for unit, (question, _) in zip(units, answers, strict=True) if unit not in void)
    return make(
        "llm_labelled", ({"start": q.passage.start, "end": q.passage.end, "component": q.component} for q in asked)
    )


def _located(question: PassageQuestion, items: list[dict[str, Any]], sieve: Sieve) -> Iterator[dict[str, Any]]:
    """Words that are given twice for one sentence are its next occurrence of them."""
    taken = set()
    for item in items:
        places = question.passage.find(item["text"], item["sentence"])
        if not places:
            sieve.count(question, NOT_IN_TEXT)
        elif character := sieve.person(question, item["character"]):
            owner = None if question.component == "N" else character
            start, end = next((place for place in places if (place, owner) not in taken), places[-1])
            taken.add(((start, end), owner))
            yield {"start": start, "end": end, "component": question.component, "character": character}


def _as_counted(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """The spans in the pipeline's units, each once: C as a whole turn, and DC and DN as a sentence.

    Discussion must lie in a quotation. Communication that lies in none is kept as it was copied.
    """
    component, edges = pl.col("component"), ("start", "end")
    turns = tables["quotations"].select(quotation="id", turn_start="start", turn_end="end")
    placed = found.with_columns(
        innermost(tables["quotations"], found["start"]),
        sentence=containing(tables["sentences"], found["start"]),
        **{f"sentence_{edge}": lookup(tables["sentences"], edge, found["start"]) for edge in edges},
    ).join(turns, on="quotation", how="left", maintain_order="left")
    spoken = pl.col("quotation").is_not_null()
    widened = placed.filter(spoken | (component != "DC")).with_columns(
        pl.when(spoken & (component == "C"))
        .then(f"turn_{edge}")
        .when(component == "DC")
        .then(inner(f"turn_{edge}", f"sentence_{edge}"))
        .otherwise(edge)
        .alias(edge)
        for edge, inner in zip(edges, (pl.max_horizontal, pl.min_horizontal), strict=True)
    )
    place = pl.when(component == "DN").then("sentence").otherwise("start")
    owner = pl.when(~component.is_in(["N", "C"])).then("character")
    first = pl.struct(component, place.alias("place"), owner.alias("owner")).is_first_distinct()
    return widened.filter(first).select(found.columns)
