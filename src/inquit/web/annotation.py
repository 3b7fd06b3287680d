"""What the pages for annotating and comparing ask of a book."""

import re
from typing import Any

from inquit.agreement.consensus import Consensus
from inquit.agreement.guidelines import guidelines
from inquit.agreement.layers import Layer
from inquit.agreement.questions import CAST, COMPONENTS, PARTS, REPORTED, Question
from inquit.book import Book
from inquit.corrections import history, tree
from inquit.corrections.history import CONSENSUS


def team(book: Book) -> dict[str, Any]:
    """The annotators, their samples, and whose layer drives the analysis."""
    samples = book.samples.group_by("sample", "kind", maintain_order=True).len("items")
    return {"annotators": book.annotators, "samples": samples, "used": history.layer_in_use(book.log)}


def task(book: Book, kind: str, sample: str | None = None) -> dict[str, Any]:
    """An annotator's items, and their answers for the passages.

    The items are those of `sample`; with none named, of the first; with any other name, of the whole book.
    """
    samples = book.samples["sample"].unique(maintain_order=True).to_list()
    if sample is None and samples:
        sample = samples[0]
    chosen = sample if sample in samples else None
    return {
        "items": book.to_annotate(kind, chosen).drop("text"),
        "answers": book.answers().filter(kind="passage"),
        "samples": samples,
        "sample": chosen,
        "questions": tree.QUESTIONS,
    }


def guidance(book: Book, kind: str) -> list[list[tuple[int, str]]]:
    """The guidelines' paragraphs as runs of words, each with the number of asterisks around it."""
    _title, *blocks = re.split(r"\n\n|\n(?=- |\d\. )", guidelines(kind))
    paragraphs = []
    for block in blocks:
        line = " ".join(block.removeprefix("- ").split())
        runs = re.findall(r"(\**)([^*]+)\1", line)
        paragraphs.append([(len(stars), words) for stars, words in runs])
    return paragraphs


def differences(book: Book, annotators: list[str]) -> dict[str, Any]:
    """Each item that these annotators differ on, with all their answers for it and the consensus's."""
    consensus = book.state.consensus
    comparison = book.comparison(annotators)
    layers = [consensus.team.layers.get(name) for name in annotators]
    rows = book.disagreements(annotators)
    differing = set(rows.select("item", "field").iter_rows())
    places = rows.unique("item", keep="first", maintain_order=True).select("item", "kind", "chapter", "start", "end")
    items: dict[str, dict[str, Any]] = {place["item"]: place | {"fields": []} for place in places.to_dicts()}
    for question, values in comparison.values.items():
        item, field = question
        if item not in items:
            continue
        settled = consensus.is_settled(question)
        answers = [_answer(consensus, layer, question) if layer and layer.name in values else None for layer in layers]
        row = {
            "field": field,
            "differs": question in differing,
            "settled": settled,
            "reopened": not settled and question in consensus.decisions.lapsed,
            "answers": answers,
            "consensus": _answer(consensus, consensus.layer, question) if settled else None,
        }
        items[item]["fields"].append(row)
        if quotation := consensus.layer.quotations.get(item):
            items[item].update(quotation=quotation["id"], parts=quotation["parts"])
    return {"items": list(items.values()), "aligned": comparison.aligned, "questions": tree.QUESTIONS}


def _answer(consensus: Consensus, layer: Layer, question: Question) -> list[Any] | None:
    """A layer's answer as the page needs it to put it in the annotators' own words."""
    item, field = question
    if question == CAST:
        return [record["summary"] for record in layer.cast_records if record["operation"] != "keep"]
    if field == PARTS:
        return [layer.words(start, end) for start, end in layer.parts(item)]
    if field == COMPONENTS:
        marks = layer.marks(consensus.team.answers.components).get(item, [])
        return [(mark.character, mark.component, layer.words(mark.start, mark.end)) for mark in marks]
    if field == REPORTED:
        return layer.described(layer.reports.get(item, []))
    return layer.given.get(question)


def gold(book: Book) -> dict[str, Any]:
    """How many items of each kind the gold of this view's layer holds, and what the consensus leaves out."""
    layer = book.layer or CONSENSUS
    counts = {kind: book.gold(kind, layer).height for kind in ("quotation", "passage", "span")}
    left_out = book.state.consensus.left_out() if layer == CONSENSUS else []
    return {"counts": counts, "left_out": left_out}


RESOURCES = (team, task, guidance, differences, gold)
