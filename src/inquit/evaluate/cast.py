"""Scoring a cast and its narrators against a sheet of a novel's principal people.

A person is right if most uses of each of their names go to one character, and that character is nobody else on the
sheet. A narrator is right if the "I" at that point of the book is that person's character.
"""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.evaluate.cast_sheet import NO_NARRATOR, Name, SheetNovel, find_names

LEAST_USES = 2  # a name that the text has less often is not scored
FIRST_DOUBTS = 10
FAULTS = {"novel": pl.String, "kind": pl.String, "person": pl.String, "detail": pl.String, "asked": pl.Boolean}


@dataclass(frozen=True)
class Found:
    """One person of the sheet: the character who has most uses of each of their names, and of the commonest."""

    characters: dict[Name, str | None]
    chief: str | None

    @property
    def label(self) -> str:
        return str(next(iter(self.characters)))


@dataclass(frozen=True)
class JudgedCast:
    """A row of `FAULTS` for each fault of one novel, and how many people and narrator points were scored."""

    title: str
    faults: pl.DataFrame
    people: int
    points: int


def judge(novel: SheetNovel, tables: Tables, doubts: pl.DataFrame) -> JudgedCast:
    """`tables` are a resolved book's, and `doubts` the first of its queue."""
    people = find_people(novel, tables)
    rows = [fault for person in people if (fault := _fault(person, people, doubts))]
    rows += [fault for share, who in novel.narrators if (fault := _narrator_fault(share, who, people, tables))]
    faults = pl.DataFrame([{"novel": novel.title} | row for row in rows], FAULTS)
    return JudgedCast(novel.title, faults, len(people), len(novel.narrators))


def find_people(novel: SheetNovel, tables: Tables) -> list[Found]:
    mentions = tables["mentions"].filter(pl.col("kind") != "pronoun").sort("start")
    votes = {}
    for name, offsets in find_names(tables.text, [name for person in novel.people for name in person]).items():
        places = pl.Series(offsets, dtype=pl.Int32)
        in_body = places.filter(containing(tables["paragraphs"], places) >= 0)
        votes[name] = Counter(lookup(mentions, "character", in_body).to_list())
    people = []
    for person in novel.people:
        taken = {name: votes[name].most_common(1)[0][0] for name in person if votes[name].total() >= LEAST_USES}
        if taken:
            people.append(Found(taken, taken[max(taken, key=lambda name: votes[name].total())]))
    return people


def _fault(person: Found, people: list[Found], doubts: pl.DataFrame) -> dict | None:
    characters = set(person.characters.values())
    shared = [other for other in people if other is not person and person.chief and other.chief == person.chief]
    if shared:
        asked = _would_part(person, shared[0], doubts)
        return {"kind": "merged", "person": person.label, "detail": f"with {shared[0].label}", "asked": asked}
    if characters == {None}:
        return {"kind": "missing", "person": person.label, "asked": False}
    if len(characters) > 1:
        detail = "; ".join(f"{name} -> {character}" for name, character in person.characters.items())
        return {"kind": "split", "person": person.label, "detail": detail, "asked": _would_join(characters, doubts)}
    return None


def _would_part(one: Found, other: Found, doubts: pl.DataFrame) -> bool:
    """Whether saying yes to a doubt takes away names of just one of two people who were merged."""
    for aliases in doubts.filter(kind="split", character=one.chief)["candidates"].to_list():
        losing = [person for person in (one, other) if any(name.spelling in aliases for name in person.characters)]
        if len(losing) == 1:
            return True
    return False


def _would_join(characters: set[str | None], doubts: pl.DataFrame) -> bool:
    """Whether saying yes to some of the doubts makes one of all these characters."""
    merges = [{name, others[0]} for name, others in doubts.filter(kind="merge")["character", "candidates"].rows()]
    joined = {min(characters, key=str)}
    for _ in characters:
        joined = joined.union(*(pair for pair in merges if pair & joined and pair <= characters))
    return joined == characters


def _narrator_fault(share: float, who: str, people: list[Found], tables: Tables) -> dict | None:
    teller = lookup(tables["narrators"], "character", [int(share * len(tables.text))])[0]
    named = (person for person in people if who in map(str, person.characters))
    wanted = next((set(person.characters.values()) - {None} for person in named), {None})
    if teller in wanted and (teller or who == NO_NARRATOR):
        return None
    return {"kind": "narrator", "person": who, "detail": f"{teller or NO_NARRATOR} tells the text at {share:g}"}


def scores(judged: list[JudgedCast]) -> pl.DataFrame:
    """A row for each novel and one for all, with percentages right.

    `faultless` counts the books with no fault of cast, and `asked` the faults that one of the first doubts mends.
    """
    rows = []
    for novel in judged:
        of_cast = novel.faults.filter(pl.col("kind") != "narrator")
        counts = {"people": novel.people, "faults": of_cast.height, "asked": of_cast["asked"].sum()}
        counts |= {"faultless": int(of_cast.is_empty()), "points": novel.points}
        rows.append({"novel": novel.title, **counts, "wrong_points": novel.faults.height - of_cast.height})
    each = pl.DataFrame(rows)
    table = pl.concat([each, each.sum().with_columns(novel=pl.lit("All"))], how="vertical_relaxed")

    def right(wrong: str, of: str) -> pl.Expr:
        return (100 * (1 - pl.col(wrong) / pl.col(of))).round(1).fill_nan(None)

    return table.select(
        "novel",
        "people",
        right("faults", "people").alias("people_right"),
        *("faults", "asked", "faultless"),
        narrator_points="points",
        narrators_right=right("wrong_points", "points"),
    )
