"""Tales: stories that somebody tells inside quotation marks, for pages on end.

A tale is narration, not a quotation. Its own marks are taken out of `quoted`, and what stands inside them is paired
afresh, so that the later stages read it as they would in an edition that prints no marks round it.
"""

from dataclasses import dataclass

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing, with_chapter
from inquit.core.tables import Tables
from inquit.english.telling import PAST_TENSE, READS_ALOUD
from inquit.pipeline.quoted import quoted_in
from inquit.pipeline.stage import Context, Stage

# Lengths are in words.
LEAST_TALE, LEAST_CHIEF_TURN, LEAST_TURN = 1200, 700, 200
LEAST_CHAPTER = 25  # a tale that fills a chapter may be this short
FILLS = 0.9  # of a chapter's text
LEAST_PAST = 0.055  # the share of the words that are verbs in the past tense
LEAST_SPEECHES_IN_PAPER = 8  # with fewer, a letter or a paper that is read aloud stays a quotation
LEAD_IN, LONGEST_INTERRUPTION = 200, 1500  # characters


@dataclass(frozen=True)
class _LongTurn:
    turn: int
    start: int
    end: int
    words: int
    past_verbs: int
    is_written: bool
    fills_chapter: bool


def find_tales(tables: Tables, context: Context | None = None) -> dict[str, pl.DataFrame]:
    """`tales`, and `quoted` without them. The quotations that came with a file are left as they are."""
    if "quotations" in tables:
        return {"tales": make("tales"), "quoted": tables["quoted"]}
    quoted = _without_chapters_that_are_letters(tables)
    tables = tables.replace(quoted=quoted)
    told = [run for run in _runs(_long_turns(tables)) if _is_tale(run)]
    if not told:
        return {"tales": make("tales"), "quoted": quoted}
    tale_of_turn = {turn.turn: number for number, run in enumerate(told, 1) for turn in run}
    tales = quoted.filter(pl.col("turn").is_in(list(tale_of_turn)))
    written = [turn.turn for run in told for turn in run if turn.is_written]
    tales = tales.with_columns(tale=pl.col("turn").replace_strict(tale_of_turn), written=pl.col("turn").is_in(written))
    tales = make("tales", tales)
    return {"tales": tales, "quoted": _without_tales(tables, tales)}


def _without_chapters_that_are_letters(tables: Tables) -> pl.DataFrame:
    """`quoted`, but a letter with no marks that fills its chapter is narration, and what it quotes is outermost."""
    quoted = tables["quoted"]
    unmarked = quoted.filter(pl.col("start") == pl.col("outer_start"), depth=0, medium="letter")
    letters = unmarked.filter(pl.col("turn").is_in(_filling_chapters(tables, unmarked)))
    others = quoted.filter(~pl.col("turn").is_in(letters["turn"].implode()))
    return others.with_columns(pl.col("depth") - pl.Series(containing(letters, others["start"]) >= 0, dtype=pl.Int8))


def _long_turns(tables: Tables) -> list[_LongTurn]:
    """The turns that are long enough to be part of a tale."""
    quoted, text = tables["quoted"], tables.text
    outer = quoted.filter(pl.col("depth") == 0, pl.col("medium") != "term")
    turns = outer.group_by("turn", maintain_order=True).agg(
        pl.col("start").min(), pl.col("end").max(), pl.col("medium").first()
    )
    filling = _filling_chapters(tables, outer)
    inner = quoted.filter(depth=1, medium="speech").unique("turn", keep="first")["start"]
    found = []
    for turn, start, end, medium in turns.iter_rows():
        least = LEAST_CHAPTER if turn in filling else LEAST_TURN
        if end - start < least:
            continue
        said = text[start:end]
        words = len(said.split())
        if words < least:
            continue
        is_written = medium == "letter" or bool(READS_ALOUD.search(text, max(start - LEAD_IN, 0), start))
        if not is_written or inner.is_between(start, end).sum() >= LEAST_SPEECHES_IN_PAPER:
            found.append(_LongTurn(turn, start, end, words, len(PAST_TENSE.findall(said)), is_written, turn in filling))
    return found


def _filling_chapters(tables: Tables, stretches: pl.DataFrame) -> set[int]:
    """The turns of several paragraphs that take up nearly all of one of a book's chapters."""
    chapters, paragraphs = tables["chapters"], tables["paragraphs"]
    if len(chapters) < 2:
        return set()
    length = (pl.col("end") - pl.col("start")).sum()
    sizes = with_chapter(paragraphs, chapters).group_by("chapter").agg(size=length)
    placed = with_chapter(stretches, chapters)
    shares = placed.group_by("chapter", "turn").agg(length=length, parts=pl.len()).join(sizes, on="chapter")
    return set(shares.filter(pl.col("length") > FILLS * pl.col("size"), pl.col("parts") > 1)["turn"])


def _runs(turns: list[_LongTurn]) -> list[list[_LongTurn]]:
    """The turns, parted wherever more than a short interruption lies between two."""
    runs: list[list[_LongTurn]] = []
    for turn in turns:
        if not runs or turn.start - runs[-1][-1].end > LONGEST_INTERRUPTION:
            runs.append([])
        runs[-1].append(turn)
    return runs


def _is_tale(run: list[_LongTurn]) -> bool:
    lengths = [turn.words for turn in run]
    is_long = sum(lengths) >= LEAST_TALE and max(lengths) >= LEAST_CHIEF_TURN
    is_past = sum(turn.past_verbs for turn in run) >= LEAST_PAST * sum(lengths)
    return is_past and (is_long or any(turn.fills_chapter for turn in run))


def _without_tales(tables: Tables, tales: pl.DataFrame) -> pl.DataFrame:
    """`quoted`, with what is quoted inside the tales in their place. Its turns follow those of the tales."""
    quoted = tables["quoted"]
    outside = quoted.filter(containing(tales, quoted["start"]) < 0)
    inside = quoted_in(tables.text, tales.select("start", "end").rows())
    inside = inside.with_columns(pl.col("turn") + quoted["turn"].max() + 1)
    return make("quoted", pl.concat([outside, inside])).sort("start", "depth")


STAGE = Stage(
    name="tales",
    label="Finding tales told in quotation marks",
    version=2,
    needs=("paragraphs", "chapters", "quoted", "quotations"),
    makes=("tales", "quoted"),
    run=find_tales,
    cost=0.1,
)
