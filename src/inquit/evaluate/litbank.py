"""Scoring pronouns against LitBank's coreference: does each go to the right named person?

The names and who bears them are given, so this measures the linker and not the cast.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from inquit.core.schemas import SPAN, make
from inquit.core.spans import containing, lookup, texts
from inquit.core.tables import Tables
from inquit.corrections.resolve import resolve
from inquit.english.pronouns import FIRST_PERSON, SECOND_PERSON, THIRD_PERSON
from inquit.errors import InputError
from inquit.evaluate.pdnc_matching import match_mentions
from inquit.pipeline import cast, speakers, tagging, tales
from inquit.pipeline.stage import Context
from inquit.readers.decoding import read_text

DEV_EVERY = 10
LONGEST_NAME = 32
_SCORED = (*THIRD_PERSON, *FIRST_PERSON, *SECOND_PERSON, "ye")
_CLINGS = re.compile(r"[,.;:!?)]|n['’]t$|['’](?:s|d|ll|m|re|ve)?$|--|—")
Places = dict[tuple[int, int], tuple[int, int]]


@dataclass(frozen=True)
class Excerpt:
    """`mentions` and `quotations` have an `entity`; `mentions` also a `category` (PER...) and a `form` (PROP...)."""

    name: str
    text: str
    tokens: pl.DataFrame
    mentions: pl.DataFrame
    quotations: pl.DataFrame


def find_excerpts(data: Path, split: str = "dev") -> list[Path]:
    """The annotation files of a split. Every tenth excerpt, in the order of their names, is dev."""
    files = sorted(data.glob("coref/tsv/*.ann"))
    if not files:
        raise InputError(f"{data} is not LitBank.", "Name the folder that holds `coref` and `quotations`.")
    return [file for at, file in enumerate(files) if split == "all" or (at % DEV_EVERY == 0) == (split == "dev")]


def read_excerpt(file: Path) -> Excerpt:
    text, places = _detokenised([line.split() for line in read_text(file.with_suffix(".txt")).split("\n")])
    spoken = file.parents[2] / "quotations" / "tsv" / file.name
    lines = [line.split("\t") for path in (file, spoken) if path.stat().st_size for line in read_text(path).split("\n")]
    entities = {line[1]: line[2].rsplit("-")[-1] for line in lines if line[0] in ("COREF", "ATTRIB")}

    def rows(kind: str) -> Iterator[tuple]:
        for line in (line for line in lines if line[0] == kind):
            first, last = (places[int(line[at]), int(line[at + 1])] for at in (2, 4))
            yield first[0], last[1], entities.get(line[1], line[1]), *line[7:9]

    named = SPAN | {"entity": pl.String}
    mentions = pl.DataFrame([*rows("MENTION")], named | {"category": pl.String, "form": pl.String}, orient="row")
    quotations = pl.DataFrame([row[:3] for row in rows("QUOTE")], named, orient="row")
    tokens = pl.DataFrame(list(places.values()), SPAN, orient="row")
    return Excerpt(file.stem, text, tokens, mentions.sort("start"), quotations.sort("start"))


def _detokenised(sentences: list[list[str]]) -> tuple[str, Places]:
    """LitBank keeps no spacing. A sentence that opens speech, or follows it, is taken to start a paragraph."""
    text, places, opened, tight = "", {}, False, True
    for row, words in enumerate(sentences):
        for column, word in enumerate(words):
            opens = word in ("“", "‘", "(") or (word == '"' and not opened)
            closes = word in ("”", "’") or (word == '"' and opened)
            opened ^= word == '"'
            if not (tight or closes or _CLINGS.match(word)):
                text += "\n\n" if column == 0 and (opens or text[-1] in "\"'”’") else " "
            places[row, column] = len(text), len(text) + len(word)
            text, tight = text + word, opens or word in ("--", "—")
    return text, places


def prepare(excerpt: Excerpt, context: Context) -> Tables:
    """The excerpt with its gold names, ready for the speakers stage. Genders are the cast stage's, not gold."""
    tables = tagging.tables_for_text(excerpt.text, [match.span() for match in re.finditer(r".+", excerpt.text)])
    for stage in (tagging.STAGE, tales.STAGE, cast.STAGE):
        tables = tables.replace(**stage.run(tables, context))
    people = excerpt.mentions.filter(category="PER").with_columns(length=pl.col("end") - pl.col("start"))
    names = people.filter(pl.col("length") < LONGEST_NAME, form="PROP").sort("end", "length")
    names = names.filter(pl.col("start") >= pl.col("end").shift(fill_value=0))
    names = names.with_columns(character="entity", alias=texts(excerpt.text, names), kind=pl.lit("name"))
    told = people.filter(
        texts(excerpt.text, people) == "I", containing(tables["quoted"].filter(depth=0), people["start"]) < 0
    )
    narrators = [
        {"start": 0, "end": len(excerpt.text), "character": who} for who, _ in Counter(told["entity"]).most_common(1)
    ]
    genders = dict(tables["characters"].select("name", "gender").iter_rows())
    taken_for = dict(zip(names["entity"], lookup(tables["names"], "character", names["end"] - 1), strict=True))
    characters = [
        {
            "name": entity,
            "aliases": [],
            "gender": genders.get(taken_for.get(entity), "unknown"),
            "kind": "person",
            "named": True,
        }
        for entity in dict.fromkeys([*names["entity"], *(row["character"] for row in narrators)])
    ]
    return tables.replace(
        characters=make("characters", characters), names=make("names", names), narrators=make("narrators", narrators)
    )


def judge(excerpt: Excerpt, prepared: Tables, context: Context) -> pl.DataFrame:
    """A row for each singular pronoun that means a named person, but for the narrator's own "I"."""
    found = resolve(prepared.replace(**speakers.STAGE.run(prepared, context)))["mentions"]
    gold = excerpt.mentions.with_columns(word=texts(excerpt.text, excerpt.mentions).str.to_lowercase())
    gold = gold.filter(pl.col("word").is_in(_SCORED), pl.col("entity").is_in(prepared["characters"]["name"].implode()))
    answers = found.select(pl.col("character", "role").gather(match_mentions(gold, found)))
    spoken = containing(prepared["quoted"].filter(depth=0), gold["start"]) >= 0
    judged = gold.hstack(answers).with_columns(spoken=spoken, right=pl.col("character").eq_missing(pl.col("entity")))
    return judged.filter(pl.col("role").ne_missing("narrator")).select("word", "spoken", "right")


def scores(judged: pl.DataFrame) -> pl.DataFrame:
    """The percentage right, over all the pronouns and for each sort."""
    third, spoken = pl.col("word").is_in(THIRD_PERSON), pl.col("spoken")
    sorts = {
        "all": pl.lit(True),
        "he or she in narration": third & ~spoken,
        "he or she in speech": third & spoken,
        "I or you": ~third,
    }
    return pl.concat(
        judged.filter(sort).select(pronouns=pl.lit(name), count=pl.len(), right=(100 * pl.col("right").mean()).round(1))
        for name, sort in sorts.items()
    )
