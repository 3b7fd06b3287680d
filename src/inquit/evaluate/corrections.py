"""What a few answers buy: a reader who knows a PDNC novel's gold works down the queue of doubts."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from inquit.book import Book
from inquit.core.people import name_key
from inquit.evaluate.pdnc import judge
from inquit.evaluate.pdnc_matching import match_people
from inquit.readers.pdnc import Novel

DRAWS = 20


def simulate(novel: Novel, book: Book, budgets: Sequence[int], draws: int = DRAWS) -> pl.DataFrame:
    """Speaker accuracy after so many answers: from the queue, from its speaker doubts alone, and at random.

    Every question costs an answer, even one that the gold cannot answer. Random is a mean over the `draws`.
    """
    budgets = sorted({0, *budgets})
    reader, ids = Reader(novel, book), book.tables["quotations"]["id"].to_numpy()
    orders = (np.random.default_rng(seed).permutation(ids).tolist() for seed in range(draws))
    doubted = book.doubts("speaker", budgets[-1] or 1)["quotation"].to_list()
    scores = {
        "queue": list(_down_the_queue(novel, book, budgets)),
        "speakers_only": list(reader.in_order(doubted, budgets)),
        "random": np.mean([list(reader.in_order(order, budgets)) for order in orders], axis=0),
    }
    return pl.DataFrame({"novel": novel.name, "answers": budgets} | scores)


def with_mean(scores: Sequence[pl.DataFrame]) -> pl.DataFrame:
    novels = pl.concat(scores)
    mean = novels.group_by("answers", maintain_order=True).agg(pl.col(pl.Float64).mean(), novel=pl.lit("mean"))
    return pl.concat([novels, mean], how="diagonal").with_columns(pl.col(pl.Float64).round(1))


def _down_the_queue(novel: Novel, book: Book, budgets: Sequence[int]) -> Iterator[float]:
    for answers in range(budgets[-1] + 1):
        reader = Reader(novel, book)
        if answers in budgets:
            yield reader.accuracy
        for doubt in book.doubts(limit=1).iter_rows(named=True):
            book = reader.answer(doubt)


class Reader:
    """Answers questions about one state of the book, from the gold."""

    def __init__(self, novel: Novel, book: Book) -> None:
        self.novel, self.book, judged = novel, book, judge(novel, book.tables, "text")
        self.accuracy = _accuracy(judged.quotations)
        self.speakers = dict(judged.quotations.select("match", "gold").iter_rows())
        self.pairs = pl.concat([frame.select("found", "gold") for frame in (judged.quotations, judged.mentions)])
        self.ours = {gold: found for found, gold in match_people(self.pairs).items()}
        people = novel.cast.select("name", "aliases").iter_rows()
        self.bearers = {name_key(alias): name for name, aliases in people for alias in (*aliases, name)}

    def in_order(self, ids: Sequence[int], budgets: Sequence[int]) -> Iterator[float]:
        for budget in budgets:
            yield _accuracy(judge(self.novel, self._with_speakers(ids[:budget]).tables, "text").quotations)

    def answer(self, doubt: dict[str, Any]) -> Book:
        book, name, others = self.book, doubt["character"], doubt["candidates"]
        if doubt["kind"] == "speaker":
            if doubt["quotation"] in self.speakers:
                return self._with_speakers([doubt["quotation"]])
        elif doubt["kind"] == "split":
            if self.bearers.get(name_key(others[0])) not in (None, self.identity(name)):
                return book.correct("split", **json.loads(doubt["arguments"]))
        elif (who := self.identity(name)) and (same := [other for other in others if self.identity(other) == who]):
            return book.merge(name, into=same[0])
        return book.dismiss(doubt["doubt"])

    def identity(self, name: str) -> str | None:
        """Who a character is: by the gold's aliases, or else by most of their quotations and mentions."""
        aliases = self.book.tables["names"].filter(character=name)["alias"]
        votes = Counter(filter(None, (self.bearers.get(name_key(alias)) for alias in aliases)))
        votes = votes or Counter(self.pairs.filter(found=name)["gold"])
        return max(sorted(votes), key=votes.__getitem__, default=None)

    def _with_speakers(self, ids: Sequence[int]) -> Book:
        book, spoken = self.book, dict[str, list[int]]()
        for number in ids:
            if number in self.speakers:
                spoken.setdefault(self.speakers[number], []).append(number)
        for gold, numbers in spoken.items():
            name = self.ours.get(gold, f"{gold} (added)")
            book = book if name in book.resolution.state.cast.present else book.add_character(name)
            book = book.set_speaker(numbers, name)
        return book


def _accuracy(quotations: pl.DataFrame) -> float:
    return 100 * float(quotations["right"].to_numpy().mean())
