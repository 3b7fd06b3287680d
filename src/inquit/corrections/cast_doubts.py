"""The questions about who is who. The cast stage stores what its models were unsure of, and these put it in words."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from inquit.core.spans import lookup
from inquit.core.tables import Tables
from inquit.corrections.answered import Question
from inquit.corrections.asking import Doubt, cast_doubt, weights

LEAST_CHANCE = 0.02
LEADING = 0.3  # how far the weightier side counts, as a fault in a leading character's figures matters most
DESCRIBED = 0.4  # the speakers stage already gives many uses of "the girl" to somebody with a name


def merges(tables: Tables) -> Iterator[Doubt]:
    """The lighter of two people may be the weightier."""
    weight, asked = tables.derived(weights), set()
    described = set(tables["characters"].filter(~pl.col("named"))["name"])
    for row in _stored(tables, "merge"):
        if row["other_character"] in (None, row["character"]):
            continue
        sides = [(row["character"], row["start"]), (row["other_character"], row["other"])]
        (name, start), (other, _) = sorted(sides, key=lambda side: weight[side[0]])
        if (key := Question("merge", [name, other]).key) not in asked:
            asked.add(key)
            yield cast_doubt(
                tables,
                key,
                f"Is {name} the same person as {other}?",
                row["chance"] * _stake(weight[name], weight[other], name in described),
                start,
                character=name,
                candidates=[other],
                operation="merge",
                arguments={"name": name, "into": other},
            )


def splits(tables: Tables) -> Iterator[Doubt]:
    """Names that were joined to a person's with little to spare may be somebody else's.

    A name that two characters share, as sisters do "Miss Lorne", was judged use by use. It would make no new person.
    """
    uses = tables["names"].group_by("character", "alias").len()
    shared = set(uses.filter(pl.col("alias").is_duplicated(), pl.col("alias").str.contains(r"^\p{Lu}"))["alias"])
    held: dict[str, dict[str, int]] = {}
    for character, alias, count in uses.iter_rows():
        held.setdefault(character, {})[alias] = count
    asked = set()
    for row in _stored(tables, "split"):
        name, counts = row["character"], held[row["character"]]
        aliases = [alias for alias in row["aliases"] if alias in counts]
        if row["other_character"] != name or len(aliases) in (0, len(counts)) or aliases[0] in shared:
            continue
        share = sum(counts[alias] for alias in aliases) / sum(counts.values())
        lighter, weightier = sorted(part * tables.derived(weights)[name] for part in (share, 1 - share))
        stake = _stake(lighter, weightier, all(alias.islower() for alias in aliases))
        # Where the doubtful names take in the character's own, it is the others that may go.
        if name in aliases:
            aliases = sorted(counts.keys() - set(aliases), key=lambda alias: (-counts[alias], alias))
        if (key := Question("split", [name], aliases[0]).key) not in asked:
            asked.add(key)
            yield cast_doubt(
                tables,
                key,
                f"Is {_with_others(aliases)} somebody other than {name}?",
                row["chance"] * stake,
                row["start"],
                character=name,
                candidates=aliases,
                operation="split",
                arguments={"name": name, "aliases": aliases},
            )


def _stake(lighter: float, weightier: float, is_described: bool) -> float:
    """What hangs on whether two sets of names, of these weights, are one person's."""
    return lighter ** (1 - LEADING) * weightier**LEADING * (DESCRIBED if is_described else 1)


def _with_others(aliases: list[str]) -> str:
    """A yes moves every one of the names, so the question gives them all."""
    first, *others = aliases
    return f"{first} (also called {', '.join(others)})" if others else first


def nobodies(tables: Tables) -> Iterator[Doubt]:
    """A name may be a place's, a ship's or a quoted author's. Once joined to other names, it is not asked about."""
    aliases = tables["names"].group_by("character").agg(pl.col("alias").unique())
    present = dict(aliases.iter_rows())
    narrators = set(tables["narrators"]["character"])
    for row in _stored(tables, "person"):
        name = row["character"]
        if name not in narrators and set(present[name]) <= set(row["aliases"]):
            yield cast_doubt(
                tables,
                Question("person", [name]).key,
                f"Is {name} only a name, and no character in the story?",
                row["chance"] * tables.derived(weights)[name],
                row["start"],
                character=name,
                candidates=[],
                operation="not_a_person",
                arguments={"name": name},
            )


def _stored(tables: Tables, kind: str) -> list[dict[str, Any]]:
    """The stored doubts of one kind, the likeliest first, with the characters that their names now mean."""
    rows = tables["cast_doubts"].filter(pl.col("kind") == kind, pl.col("chance") >= LEAST_CHANCE)
    named = rows.with_columns(
        character=lookup(tables["names"], "character", rows["start"]),
        other_character=lookup(tables["names"], "character", rows["other"].fill_null(-1)),
    )
    return named.drop_nulls("character").sort("chance", descending=True, maintain_order=True).to_dicts()
