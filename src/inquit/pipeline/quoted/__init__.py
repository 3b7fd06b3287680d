"""Stretches set off as speech or writing, grouped into turns."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby, pairwise

import polars as pl

from inquit.core.schemas import SCHEMAS
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.pipeline.quoted.dashes import dash_speech
from inquit.pipeline.quoted.letters import UNMARKED, mark_letters, unmarked_letters
from inquit.pipeline.quoted.messages import italic_messages, named_messages
from inquit.pipeline.quoted.pairing import pair_marks
from inquit.pipeline.quoted.stretch import Stretch
from inquit.pipeline.quoted.turns import group, mark_terms
from inquit.pipeline.stage import Context, Stage


def find_quoted(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    text, spans = tables.text, tables["paragraphs"].rows()
    return {"quoted": quoted_in(text, spans, _sections(tables), tables["italics"].rows())}


def quoted_in(
    text: str, spans: list[Span], sections: Sequence[range] = (), italics: Sequence[Span] = ()
) -> pl.DataFrame:
    """The rows of `quoted` for some paragraphs. Letters without marks are looked for in the `sections` of them."""
    stretches = _enclose(dash_speech(text, spans), pair_marks(text, spans))
    stretches = _with_letters(text, spans, stretches, sections)
    stretches = _with_messages(text, spans, stretches, italics)
    turns = 0
    for depth in (0, 1):
        level = [stretch for stretch in stretches if stretch.depth == depth]
        mark_terms(text, level, spans)
        turns = group(text, level, turns)
        mark_letters(text, level, spans)
    in_order: dict[int, int] = {}
    for stretch in stretches:
        stretch.turn = in_order.setdefault(stretch.turn, len(in_order))
    columns = {name: [getattr(stretch, name) for stretch in stretches] for name in SCHEMAS["quoted"]}
    return pl.DataFrame(columns, SCHEMAS["quoted"]).sort("start", "depth")


def _sections(tables: Tables) -> list[range]:
    """The runs of paragraphs between headings."""
    headings = tables["structure"].filter(pl.col("kind") == "heading")["start"]
    starts = tables["paragraphs"]["start"].to_list()
    cuts = {bisect_left(starts, offset) for offset in (*headings, *tables["chapters"]["start"])}
    bounds = sorted({0, *cuts, len(starts)})
    return [range(*pair) for pair in pairwise(bounds)]


def _enclose(outer: list[Stretch], stretches: list[Stretch]) -> list[Stretch]:
    """Put the stretches in the paragraphs of `outer` one level down, dropping those that do not fit inside."""
    around = {number: list(found) for number, found in groupby(outer, lambda stretch: stretch.paragraph)}
    kept = []
    for stretch in stretches:
        hosts = around.get(stretch.paragraph)
        if hosts and not any(host.start <= stretch.outer_start and stretch.outer_end <= host.end for host in hosts):
            continue
        stretch.depth += bool(hosts)
        if stretch.depth <= 1:
            kept.append(stretch)
    return sorted(outer + kept, key=lambda stretch: (stretch.outer_start, stretch.depth))


def _with_letters(text: str, spans: list[Span], stretches: list[Stretch], sections: Sequence[range]) -> list[Stretch]:
    numbers = [stretch.paragraph for stretch in stretches]
    parts = []
    for section in sections:
        inside = stretches[bisect_left(numbers, section.start) : bisect_left(numbers, section.stop)]
        for letter in unmarked_letters(text, spans, section, inside):
            for number in letter:
                start, end = spans[number]
                continues = number > letter.start
                parts.append(Stretch(number, UNMARKED, start, start, end, end, continues=continues, medium="letter"))
    return _enclose(parts, stretches)


def _with_messages(text: str, spans: list[Span], stretches: list[Stretch], italics: Sequence[Span]) -> list[Stretch]:
    stretches = _enclose(named_messages(text, spans, stretches), stretches)
    stretches += italic_messages(text, spans, italics, stretches)
    return sorted(stretches, key=lambda stretch: (stretch.outer_start, stretch.depth))


STAGE = Stage(
    name="quoted",
    label="Finding quotations",
    version=4,
    needs=("paragraphs", "structure", "chapters", "italics"),
    makes=("quoted",),
    run=find_quoted,
    cost=0.2,
)
