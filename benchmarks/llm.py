"""What the language-model engines cost on this side of the wire. Nothing is sent: the answers are made up here."""

import re
from pathlib import Path

import inquit
from benchmarks.harness import Cases
from inquit.book import Book
from inquit.llm.batch import Outcome
from inquit.pipeline.llm.plan import Plan, Scope

ENDPOINT = inquit.Endpoint("http://localhost:8080/v1", "none")


def read_spans(book: Book) -> object:
    """Read an answer that labels the first words of every fifth sentence, for each question."""
    plan, name = Plan.of(book.tables, "spans", Scope()), book.characters["name"][0]
    openings = (
        re.findall(r"\[(\d*[05])\] (\S+ \S+)", question.passage.text(numbered=True)) for question in plan.questions
    )
    answers = ([{"sentence": int(n), "text": text, "character": name} for n, text in found] for found in openings)
    return plan.stored(book.tables, [Outcome({"spans": spans}) for spans in answers], ENDPOINT.model)


def cases(source: Path, folder: Path, scratch: Path) -> Cases:
    book = inquit.load(folder)
    for task in ("spans", "speakers", "all-counts"):
        yield "Python", f"LLM estimate: {task}", lambda task=task: book.llm_estimate(ENDPOINT, task, cache=scratch)
    yield "Python", "LLM spans: plan, and read the answers", lambda: read_spans(book)
