"""Scoring speakers, addressees and mentions against the Project Dialogism Novel Corpus.

Every gold quotation with a known speaker counts: one that was not found, or was left unknown, is wrong.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from inquit import readers
from inquit.core.schemas import make
from inquit.core.spans import containing, lookup, parts, texts
from inquit.core.tables import Tables
from inquit.corrections.resolve import resolve
from inquit.english.plurals import THEY, WE
from inquit.english.pronouns import SECOND_PERSON
from inquit.errors import InputError, UsageError
from inquit.evaluate.pdnc_matching import match_mentions, match_people, match_quotations, overlaps
from inquit.measures.plurals import find_plurals
from inquit.pipeline import quoted, runner, speakers
from inquit.pipeline.stage import Context
from inquit.readers.pdnc import Novel, is_novel
from inquit.readers.sheets import read_sheet

GIVEN = ("text", "cast", "spans")  # each adds to the one before
_MARKS = "\"'“”‘’"


@dataclass(frozen=True)
class JudgedQuotations:
    """A row for each gold quotation and each gold mention of one person, with our answer and whether it is right.

    `plurals` has a row for each plural pronoun in the gold's mentions of several people.
    """

    quotations: pl.DataFrame
    mentions: pl.DataFrame
    plurals: pl.DataFrame


def find_novels(data: Path, split: str = "dev", names: Sequence[str] = ()) -> list[Path]:
    """The folders of the named novels, or of a split of `split.csv`. Without that file, all of them."""
    if is_novel(data):
        return [data]
    folders = {folder.name: folder for folder in sorted([*data.glob("*"), *data.glob("data/*")]) if is_novel(folder)}
    if not folders:
        raise InputError(f"There are no PDNC novels in {data}.", "Name the folder that holds `data`, or one novel's.")
    if not names and split != "all" and (data / "split.csv").exists():
        sheet = read_sheet(data / "split.csv", {"novel": (), "split": ()})
        names = sheet.frame.filter(split=split)["novel"].to_list()
    if missing := [name for name in names if name not in folders]:
        raise UsageError(f"{data} has no novel called {missing[0]}.", f"It has {', '.join(folders)}.")
    return [folders[name] for name in names or folders]


def prepare(novel: Novel, given: str, context: Context, earlier: Tables | None = None) -> Tables:
    """The novel as far as the cast stage. The tagging of an `earlier` run serves, unless the spans are given."""
    tables = readers.read_string(novel.text).tables
    if given != "text":
        tables = tables.replace(given_cast=novel.cast)
    for stage in runner.STAGES[: runner.STAGES.index(speakers.STAGE)]:
        if earlier and "tokens" in stage.makes and given != "spans":
            tables = tables.replace(tokens=earlier["tokens"])
            continue
        tables = tables.replace(**stage.run(tables, context))
        if given == "spans" and stage == quoted.STAGE:
            gold_spans = _with_gold_spans(tables, novel.quotations)
            tables = tables.replace(quoted=gold_spans, quotations=make("quotations"))  # so that none becomes a tale
    return tables


def analyse(prepared: Tables, context: Context) -> Tables:
    return resolve(prepared.replace(**speakers.STAGE.run(prepared, context)))


def _with_gold_spans(tables: Tables, gold: pl.DataFrame) -> pl.DataFrame:
    """The gold parts, cut at paragraphs, and whatever else the rules found that does not touch them."""
    spans, paragraphs, text = parts(gold.select("id", "depth", "parts")), tables["paragraphs"], tables.text
    spans = spans.filter(pl.col("start") >= pl.col("end").cum_max().shift(fill_value=0))
    pairs = overlaps(spans, paragraphs)
    ours, around = spans[pairs["gold"]], paragraphs[pairs["found"]]
    cut = ours.select(
        start=pl.max_horizontal("start", around["start"].alias("a")),
        end=pl.min_horizontal("end", around["end"].alias("a")),
        turn="id",
    )
    cut = cut.with_columns(turn=_speeches(tables["quoted"].filter(depth=0), cut, pairs["found"]))
    rows = cut.with_columns(
        outer_start=pl.Series([at - (at > 0 and text[at - 1] in _MARKS) for at in cut["start"]]),
        outer_end=pl.Series([at + (at < len(text) and text[at] in _MARKS) for at in cut["end"]]),
        depth=0,
        medium=pl.lit("speech"),
    )
    others = tables["quoted"].filter(depth=0).with_columns(pl.col("turn") + len(cut) + 1)
    touched = overlaps(others.select(start="outer_start", end="outer_end"), cut)["gold"]
    return pl.concat([make("quoted", rows), others.filter(~pl.int_range(pl.len()).is_in(touched.implode()))]).sort(
        "start"
    )


def _speeches(stretches: pl.DataFrame, parts: pl.DataFrame, paragraph: pl.Series) -> pl.Series:
    """A turn for each gold part. PDNC can list one long speech as many quotations, though no mark closes it."""
    middle = (parts["start"] + parts["end"]) // 2
    stretch, speech = pl.Series(containing(stretches, middle)).replace(-1, None), lookup(stretches, "turn", middle)
    unclosed = (stretch.diff() == 0) | ((speech.diff() == 0) & (paragraph.diff() > 0))
    return (~(unclosed | (parts["turn"].diff() == 0)).fill_null(False)).cum_sum()


def _with_tales(tables: Tables) -> pl.DataFrame:
    """PDNC counts a tale in quotation marks as its teller's speech, so it stands here as its narrator's quotation."""
    quotations, tales = tables["quotations"], tables["tales"]
    tellers = (
        lookup(tables["narrators"], column, tales["start"]) for column in ("character", "confidence", "addressee")
    )
    told = (
        tales.with_columns(*tellers)
        .group_by("turn", maintain_order=True)
        .agg(
            pl.col("start").min(),
            pl.col("end").max(),
            pl.col("confidence").first(),
            speaker=pl.col("character").first(),
            addressees=pl.col("addressee").drop_nulls().head(1),
            parts=pl.concat_list("start", "end"),
        )
        .with_columns(id=len(quotations) + 1 + pl.int_range(pl.len()), depth=0, type=pl.lit("implicit"))
    )
    inside = quotations.with_columns(pl.col("depth") + pl.Series(containing(tales, quotations["start"]) >= 0))
    return pl.concat([make("quotations", inside), make("quotations", told)]).sort("start", "depth")


def judge(novel: Novel, tables: Tables, given: str) -> JudgedQuotations:
    """From raw text people are matched one to one. With the cast given, a person is right only under their own name."""
    tables = tables.replace(quotations=_with_tales(tables))
    ours = tables["quotations"].select("confidence", match="id", found="speaker", heard="addressees", found_type="type")
    gold = novel.quotations.drop_nulls("speaker").select(
        "id", "start", "end", "depth", "parts", "type", "addressees", gold="speaker"
    )
    quotations = gold.join(match_quotations(gold, tables["quotations"]), on="id", how="left", maintain_order="left")
    quotations = quotations.join(ours, on="match", how="left", maintain_order="left")
    mentions = novel.mentions.filter(pl.col("characters").list.len() == 1)
    answers = tables["mentions"].select(
        pl.col("kind", "role", "character", "confidence").gather(match_mentions(mentions, tables["mentions"]))
    )
    mentions = mentions.select("start", "end", gold=pl.col("characters").list.first()).hstack(
        answers.rename({"character": "found"})
    )

    people = {name: name for name in novel.cast["name"]}
    if given == "text":
        people = match_people(pl.concat([frame.select("found", "gold") for frame in (quotations, mentions)]))

    def as_gold(names: pl.Expr) -> pl.Expr:
        return names.replace_strict(people, default=None, return_dtype=pl.String)

    right = (as_gold(pl.col("found")) == pl.col("gold")).fill_null(False)
    first_heard = as_gold(pl.col("heard").list.first()).is_in(pl.col("addressees")).fill_null(False)
    quotations = quotations.with_columns(
        right=right, heard_right=pl.when(pl.col("addressees").list.len() > 0).then(first_heard)
    )
    label = [pl.lit(novel.name).alias("novel"), pl.lit(given).alias("given")]
    return JudgedQuotations(
        quotations.select(*label, pl.exclude("parts", "depth"), texts(novel.text, quotations)),
        mentions.select(*label, pl.all(), texts(novel.text, mentions), right=right),
        _judge_plurals(novel, tables, people).select(*label, pl.all()),
    )


def _judge_plurals(novel: Novel, tables: Tables, people: dict[str, str]) -> pl.DataFrame:
    """Each one's `basis`, if we gave it members, whether they are all `right`, and whether none is lacking too."""
    gold = novel.mentions.filter(pl.col("characters").list.len() > 1)
    gold = gold.filter(texts(novel.text, gold).str.to_lowercase().is_in([*WE, *THEY, *SECOND_PERSON, "yourselves"]))
    members = pl.col("members").list.eval(pl.element().replace_strict(people, default=None, return_dtype=pl.String))
    found = gold.join(find_plurals(tables), on="start", how="left", maintain_order="left")
    right = members.list.set_difference("characters").list.len() == 0
    return found.select("basis", right=right, complete=right & (members.list.len() == pl.col("characters").list.len()))
