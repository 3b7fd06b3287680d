"""The pieces of a book that are sent, each with the people who are in its chapter."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import polars as pl

from inquit.core.spans import containing, lookup, with_chapter
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.llm.prompts import Cast
from inquit.llm.request import CHARACTERS_IN_TOKEN

CHUNK_TOKENS = 1000
ALIASES = 6


class Sentence(NamedTuple):
    start: int
    end: int
    paragraph: int


@dataclass(frozen=True)
class Passage:
    """Consecutive sentences of one chapter."""

    tables: Tables
    chapter: int
    sentences: Sequence[Sentence]
    cast: Cast

    @property
    def start(self) -> int:
        return self.sentences[0].start

    @property
    def end(self) -> int:
        return self.sentences[-1].end

    @property
    def narrator(self) -> str | None:
        return lookup(self.tables["narrators"], "character", [(self.start + self.end) // 2]).item()

    def text(self, numbered: bool = False) -> str:
        """The sentences in their paragraphs, without line breaks or anything that is not body."""
        paragraphs = groupby(enumerate(self.sentences, 1), key=lambda pair: pair[1].paragraph)
        return "\n\n".join(
            " ".join(f"[{n}] " * numbered + " ".join(self.tables.text[s.start : s.end].split()) for n, s in sentences)
            for _, sentences in paragraphs
        )

    def chunks(self) -> Iterator["Passage"]:
        """Runs of about `CHUNK_TOKENS` at most. Only a paragraph that is longer than that is divided."""
        size = CHUNK_TOKENS * CHARACTERS_IN_TOKEN
        held: list[Sentence] = []
        for _, group in groupby(self.sentences, key=lambda sentence: sentence.paragraph):
            paragraph = list(group)
            fits = paragraph[-1].end - paragraph[0].start <= size
            for piece in [paragraph] if fits else ([sentence] for sentence in paragraph):
                if held and piece[-1].end - held[0].start > size:
                    yield replace(self, sentences=held)
                    held = []
                held += piece
        yield replace(self, sentences=held)

    def find(self, words: str, sentence: int) -> list[Span]:
        """Where the words stand, whatever their case and punctuation: in the numbered sentence, or else their
        only place in the passage."""
        plain = re.findall(r"[^\W_]+", re.sub(r"\[\d+\]", " ", words))
        if not plain:
            return []
        pattern = re.compile(r"(?<![^\W_])" + r"[\W_]+".join(plain) + r"(?![^\W_])", re.I)
        found = [match.span() for match in pattern.finditer(self.tables.text, self.start, self.end)]
        named = self.sentences[sentence - 1 : sentence]
        inside = [span for span in found for each in named if each.start <= span[0] < each.end]
        return inside or (found if len(found) == 1 else [])


def whole_chapters(tables: Tables, numbers: Sequence[int] | None) -> list[Passage]:
    """Those of the chapters that have anybody in them."""
    sentences = with_chapter(tables["sentences"], tables["chapters"])
    sentences = sentences.with_columns(paragraph=containing(tables["paragraphs"], sentences["start"]))
    casts = _casts(tables)
    return [
        Passage(tables, chapter, [Sentence(*row) for row in rows.select(Sentence._fields).iter_rows()], casts[chapter])
        for (chapter,), rows in sentences.partition_by("chapter", as_dict=True).items()
        if chapter in casts and (numbers is None or chapter in numbers)
    ]


def _casts(tables: Tables) -> dict[int, Cast]:
    """For each chapter, everyone who is mentioned, speaks or is spoken to in it, or tells it."""
    sentences = tables["sentences"]
    present = [
        tables["mentions"].select("start", "character"),
        tables["quotations"].select("start", character=pl.concat_list("speaker", "addressees")).explode("character"),
        sentences.select("start", lookup(tables["narrators"], "character", sentences["start"])),
    ]
    pairs = with_chapter(pl.concat(present), tables["chapters"]).select("chapter", name="character").unique()
    listed = tables["characters"].join(pairs, on="name", maintain_order="left")
    casts: dict[int, dict[str, list[str]]] = {}
    for chapter, name, aliases in listed.select("chapter", "name", "aliases").iter_rows():
        casts.setdefault(chapter, {})[name] = [alias for alias in aliases or () if alias != name][:ALIASES]
    return dict(casts)
