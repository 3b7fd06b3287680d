"""The speakers stage: who speaks each quotation, to whom, and whom each pronoun and person noun means."""

from dataclasses import replace
from typing import Any

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing, parts
from inquit.core.stories import is_collection, story_tables
from inquit.core.tables import Tables
from inquit.pipeline import kinship
from inquit.pipeline.speakers import conversation, referents, weighing
from inquit.pipeline.speakers.quotations import answers, assemble
from inquit.pipeline.speakers.scripting import Level, spoken, write_script
from inquit.pipeline.speakers.talk import Talk, follow_talk
from inquit.pipeline.stage import Context, Stage, share_of
from inquit.pipeline.thoughts import with_thoughts
from inquit.runtime import linker


def find_speakers(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    """Each story of a collection is read alone, so that only its own people can speak, listen or be meant in it."""
    stories = (
        [story_tables(tables, number) for number in tables["stories"]["story"]] if is_collection(tables) else [tables]
    )
    network = linker.load()
    mentions, quotations = [make("mentions")], [make("quotations")]
    done, total = 0, tables["tokens"].height
    for story in stories:
        if size := story["tokens"].height:
            progress = share_of(context.progress, done / total, size / total)
            story_mentions, story_quotations = _read_story(story, network, replace(context, progress=progress))
            mentions.append(story_mentions)
            quotations.append(story_quotations)
            done += size
    numbered = pl.concat(quotations).with_columns(id=pl.int_range(1, pl.len() + 1, dtype=pl.Int32))
    return {"mentions": pl.concat(mentions), "quotations": with_thoughts(tables, numbered)}


def _read_story(tables: Tables, network: Any, context: Context) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Its mentions and its quotations."""
    book = write_script(tables)
    links = linker.link(network, book.script, context.threads, context.progress)
    talk = follow_talk(tables, book, links)
    levels = [quotations_of(tables, book, talk, 0)]
    while len(tellers := _tellers(levels[-1], spoken(tables, len(levels)))):
        levels.append(_read_spans(tables, tellers, len(levels), network, context.threads))
    quotations = pl.concat(levels).sort("start", "depth").with_row_index("id", 1).cast({"id": pl.Int32})
    return referents.resolve_mentions(tables, book, talk, quotations), make("quotations", quotations)


def likely_speakers(tables: Tables, read: pl.DataFrame) -> pl.DataFrame:
    """Each `turn` in some spans, with the `character` and `probability` of each who may speak it.

    `read` has the spans, and the `character` who says "I" in each.
    """
    quotations = _read_spans(tables, read, 0, linker.load(), 1)
    return quotations.select("turn", "alternatives").explode("alternatives").unnest("alternatives").drop_nulls()


def _read_spans(tables: Tables, tellers: pl.DataFrame, depth: int, network: Any, threads: int) -> pl.DataFrame:
    """The quotations of one depth in the spans of some `tellers`."""
    level = write_script(tables, depth, tellers)
    links = linker.link(network, level.script, threads)
    return quotations_of(tables, level, follow_talk(tables, level, links), depth)


def quotations_of(tables: Tables, level: Level, talk: Talk, depth: int) -> pl.DataFrame:
    return assemble(tables, level, talk.turns.table.hstack(answers(tables, talk)), depth)


def _tellers(quotations: pl.DataFrame, nested: pl.DataFrame) -> pl.DataFrame:
    """The parts of the quotations that have speech inside them, each with its speaker."""
    spans = parts(quotations.select("turn", "depth", "parts", character="speaker"))
    holders = containing(spans, nested["start"])
    return spans.filter(pl.col("turn").is_in(spans["turn"].gather(holders[holders >= 0]).implode()))


STAGE = Stage(
    name="speakers",
    label="Finding who speaks",
    version=15,
    needs=(
        *("stories", "chapters", "structure", "paragraphs", "sentences", "quoted", "tales", "tokens"),
        *("characters", "names", "narrators"),
    ),
    makes=("mentions", "quotations"),
    run=find_speakers,
    models=(*linker.FILES, conversation.FILE, weighing.FILE, kinship.WEIGHTS),
    cost=15.0,
    load=linker.load,
    fills_cores=True,
)
