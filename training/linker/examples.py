"""Books as the linker learns from them: the product's own scripts, with the answers as more columns of their items."""

from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.people import name_key
from inquit.core.spans import containing, lookup, parts, texts
from inquit.core.tables import Tables
from inquit.english.pronouns import SECOND_PERSON
from inquit.evaluate.litbank import Excerpt
from inquit.evaluate.pdnc_matching import overlaps
from inquit.pipeline.speakers.conversation import move
from inquit.pipeline.speakers.profiles import person_numbers
from inquit.pipeline.speakers.scripting import Level, write_script
from inquit.readers.pdnc import Novel
from inquit.runtime.script import NAME, NOBODY, NOUN, PRONOUN, QUOTATION, Arrays, Script
from inquit.store.files import replacing

UNLABELLED = -2
MOST_ADDRESSEES = 4
# PDNC marks only mentions of its cast, and misses some: an unmarked one probably means nobody.
UNMARKED_WEIGHT = {PRONOUN: 0.2, NOUN: 0.5}


@dataclass(frozen=True)
class Example:
    """The script's items also have `who` with its `weight`, `addressees` and `chief` [items, k], `speech` and `move`.

    The answers are gold people. `identity` gives the gold person for each of the script's, since the cast stage
    may split one in two, and either half is then right.
    """

    script: Script
    identity: NDArray[np.int64]

    def save(self, file: Path) -> None:
        columns = {
            f"{part}.{name}": column
            for part in ("words", "items")
            for name, column in getattr(self.script, part).items()
        }
        with replacing(file) as partial, partial.open("wb") as stream:
            np.savez(
                stream, people=self.script.people, surnames=self.script.surnames, identity=self.identity, **columns
            )

    @classmethod
    def load(cls, file: Path) -> "Example":
        with np.load(file) as stored:
            words, items = (
                {key[6:]: stored[key] for key in stored if key.startswith(part)} for part in ("words.", "items.")
            )
            return cls(Script(words, items, stored["people"], stored["surnames"]), stored["identity"])


def from_pdnc(novel: Novel, tables: Tables) -> Example:
    level, number = write_script(tables), {name: at for at, name in enumerate(novel.cast["name"])}
    gold = novel.quotations.with_columns(
        who=pl.col("speaker").replace_strict(number, default=NOBODY, return_dtype=pl.Int64),
        addressees=pl.col("addressees").list.eval(pl.element().replace_strict(number, return_dtype=pl.Int64)),
    )
    answers = quotation_answers(level, gold)
    marked = novel.mentions.select(
        at=pl.col("end") - 1,
        who=pl.when(pl.col("characters").list.len() == 1)
        .then(pl.col("characters").list.first().replace_strict(number, default=NOBODY, return_dtype=pl.Int64))
        .otherwise(UNLABELLED),
    )
    items, who, weight = level.script.items, answers["who"], answers["weight"]
    annotated = np.isin(items["turn"], items["turn"][answers["speech"] == 1])
    for kind, share in UNMARKED_WEIGHT.items():
        unmarked = annotated & (items["kind"] == kind)
        who[unmarked], weight[unmarked] = NOBODY, share
    rows = mention_rows(level, marked["at"])
    who[rows[rows >= 0]], weight[rows[rows >= 0]] = marked["who"].to_numpy()[rows >= 0], 1
    answers["chief"] = _chief_addressees(novel, level, answers["addressees"], marked)
    return finished(level, answers, _identities(novel, tables, level, who))


def _chief_addressees(novel: Novel, level: Level, addressees: np.ndarray, marked: pl.DataFrame) -> np.ndarray:
    """Of a turn's several addressees, the one whom its "you" means, where there is one."""
    spoken = level.items.filter(pl.col("kind") == QUOTATION)
    you = marked.filter(texts(novel.text, novel.mentions).str.to_lowercase().is_in(SECOND_PERSON), pl.col("who") >= 0)
    meant = you.select("who", lookup(spoken, "turn", you["at"])).drop_nulls().unique().unique("turn", keep="none")
    chief = level.items["turn"].replace_strict(meant["turn"], meant["who"], default=UNLABELLED).to_numpy()[:, None]
    return np.where((chief >= 0) & (addressees == chief).any(axis=1, keepdims=True), chief, addressees)


def from_litbank(excerpt: Excerpt, tables: Tables) -> Example:
    level, number = write_script(tables), person_numbers(tables)
    entity = pl.col("entity").replace_strict(number, default=NOBODY, return_dtype=pl.Int64)
    gold = excerpt.quotations.with_row_index("id").with_columns(
        who=entity, depth=0, parts=pl.concat_list(pl.concat_list("start", "end").implode().over("id")), addressees=None
    )
    answers = quotation_answers(level, gold.cast({"addressees": pl.List(pl.Int64)}))
    answers["speech"][:] = UNLABELLED
    common = np.isin(level.script.items["kind"], [PRONOUN, NOUN])
    answers["who"][common] = NOBODY
    people = excerpt.mentions.filter(pl.col("form") != "PROP", category="PER").with_columns(who=entity)
    starts, kinds = level.items["start"].to_numpy(), level.script.items["kind"]
    for start, end, form, who in (
        people.sort(pl.col("start") - pl.col("end")).select("start", "end", "form", "who").iter_rows()
    ):
        inside = (starts >= start) & (starts < end) & (kinds == (PRONOUN if form == "PRON" else NOUN))
        answers["who"][np.flatnonzero(inside)[:1] if form == "PRON" or end - start > 40 else inside] = who
    return finished(level, answers, np.arange(len(number)))


def mention_rows(level: Level, offsets: pl.Series) -> NDArray[np.int64]:
    """For each offset, the item of the mention that holds it, or -1."""
    mentions = level.items.with_row_index().filter(pl.col("kind") != QUOTATION)
    return np.append(mentions["index"].to_numpy().astype(np.int64), -1)[containing(mentions, offsets)]


def quotation_answers(level: Level, gold: pl.DataFrame) -> dict[str, np.ndarray]:
    """The answers for the quotations, and for the subjects of their tags. `gold` has numbers for its people."""
    items, count = level.script.items, len(level.items)
    ours = level.items.with_row_index().filter(pl.col("kind") == QUOTATION)
    theirs = parts(gold.select("id", "depth", "parts", "who", "addressees"))
    pairs = overlaps(theirs, ours)
    pairs = pairs.with_columns(size=(ours["end"] - ours["start"]).gather(pairs["found"]))
    pairs = (
        pairs.filter(2 * pl.col("common").sum().over("found") > pl.col("size"))
        .sort("common")
        .unique("found", keep="last")
    )
    rows, matched = ours["index"].gather(pairs["found"]).to_numpy(), theirs[pairs["gold"]]

    who, addressees = np.full(count, UNLABELLED), np.full((count, MOST_ADDRESSEES), UNLABELLED)
    who[rows] = matched["who"]
    for row, people in zip(rows, matched["addressees"].to_list(), strict=True):
        if people is not None:
            people = people[:MOST_ADDRESSEES] or [NOBODY]
            addressees[row, : len(people)] = people
    speech = np.where(items["kind"] == QUOTATION, np.isin(np.arange(count), rows), UNLABELLED)
    label_tags(items, who)
    return {"who": who, "weight": np.ones(count, np.float32), "addressees": addressees, "speech": speech}


def label_tags(items: Arrays, who: NDArray[np.int64]) -> None:
    """Give the subject of each speech tag the answer that `who` has for its turn."""
    rows = np.flatnonzero((items["kind"] == QUOTATION) & (who != UNLABELLED))
    speakers = dict(zip(items["turn"][rows].tolist(), who[rows].tolist(), strict=True))
    subjects = np.flatnonzero(items["tag"])
    who[subjects] = [speakers.get(turn, UNLABELLED) for turn in items["tags"][subjects].tolist()]


def finished(level: Level, answers: dict[str, np.ndarray], identity: NDArray[np.int64]) -> Example:
    items, who, chief = level.script.items, answers["who"], answers.setdefault("chief", answers["addressees"])
    named = (items["kind"] == NAME) & (items["person"] >= 0)
    described = np.flatnonzero(level.items["described"].fill_null(False))
    meant = np.where(who[described] == UNLABELLED, identity[items["person"][described]], who[described])
    who[named], who[described] = UNLABELLED, meant
    opening = np.flatnonzero((items["kind"] == QUOTATION) & (items["part"] < 2))
    moves = np.full(len(who), UNLABELLED)
    for before, now in pairwise(opening):
        moves[now] = _move(who[before], chief[before], who[now], chief[now])
    return Example(replace(level.script, items=items | answers | {"move": moves}), identity)


def _move(speaker: int, addressees: np.ndarray, next_speaker: int, next_addressees: np.ndarray) -> int:
    """Of several addressees, the chief one is taken to be the other party to the exchange."""
    if min(speaker, next_speaker) < 0 or UNLABELLED in (addressees[0], next_addressees[0]):
        return UNLABELLED
    addressee = next_speaker if next_speaker in addressees else addressees[0]
    next_addressee = next((who for who in (speaker, addressee) if who in next_addressees), next_addressees[0])
    return int(move(*map(np.array, (speaker, addressee, next_speaker, next_addressee))))


def _identities(novel: Novel, tables: Tables, level: Level, who: np.ndarray) -> NDArray[np.int64]:
    """Each of our people is the gold one whom their tags and marked mentions mostly mean, or whose alias they bear."""
    items = level.script.items
    votes = np.zeros((len(tables["characters"]), len(novel.cast)))
    known = (items["person"] >= 0) & (who >= 0)
    np.add.at(votes, (items["person"][known], who[known]), 1)
    owners = {name_key(alias): at for at, aliases in enumerate(novel.cast["aliases"]) for alias in aliases}
    for person, name in enumerate(tables["characters"]["name"]):
        if name_key(name) in owners:
            votes[person, owners[name_key(name)]] += 1.5
    return np.where(votes.any(axis=1), votes.argmax(axis=1), UNLABELLED)
