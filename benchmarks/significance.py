"""The six components, the networks, their measures and their charts."""

from functools import partial
from pathlib import Path

import inquit
from benchmarks.harness import Cases, command
from inquit.charts import theme
from inquit.measures.networks import KINDS

TABLES = ("significance", "prominence", "concentration", "networks", "gender_representation", "gender_attention")
CHARTS = ("significance", "character", "prominence", "discussion_network", "poincare")


def all_measures(book: inquit.Book) -> None:
    for name in TABLES:
        book.table(name)
    for kind in KINDS:
        book.centrality(kind)


def correct_and_count(book: inquit.Book) -> None:
    first, second = book.tables["characters"]["name"][:2]
    book.merge(second, into=first).significance()


def cases(source: Path, folder: Path, scratch: Path) -> Cases:
    book = inquit.load(folder)
    yield "python", "significance by chapter", book.significance
    yield "python", "the evidence table", book.evidence
    yield "python", "a merge, and significance again", partial(correct_and_count, book)
    yield "python", "every significance and network measure", partial(all_measures, inquit.load(folder))
    for kind in KINDS:
        yield "python", f"Poincaré embedding, {kind}", partial(book.poincare, kind)
    for name in CHARTS:
        yield "python", f"{name} chart", lambda name=name: theme.spec(book.chart(name))
    yield "command", "show significance", command("show", folder, "significance")
    yield "command", "show networks", command("show", folder, "networks")
