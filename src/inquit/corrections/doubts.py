"""The questions whose answers would change a book's results most.

A doubt's `impact` is the chance that the analysis is wrong, times what would then change. A quotation counts 1,
and a mention `MENTION`. For a speaker the chance is the model's own; for the cast it is a rule of thumb.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import combinations
from typing import Any

import polars as pl

from inquit.core import views
from inquit.core.people import name_key
from inquit.core.schemas import NAMES, SPAN
from inquit.core.spans import containing, innermost, lookup, texts, with_chapter
from inquit.core.tables import Tables

KINDS = ("speaker", "merge", "split", "narrator")
MENTION = 0.2
LEAST_CHANCE = 0.02
COLUMNS = (
    dict.fromkeys(("doubt", "kind", "question"), pl.String)
    | {"impact": pl.Float64, **SPAN, "quotation": pl.Int32, "character": pl.String, "candidates": NAMES}
    | dict.fromkeys(("operation", "arguments"), pl.String)
)

Doubt = dict[str, Any]
# From a name to its title, its other words, and the gender that it suggests.
NameReader = Callable[[str], tuple[str | None, tuple[str, ...], str | None]]


def doubts(tables: Tables, kinds: tuple[str, ...], read_name: NameReader) -> pl.DataFrame:
    """Every doubt of these kinds, the greatest first. `operation` and `arguments` make the likeliest correction."""
    cast = _Cast(tables, read_name)
    finders = {"merge": cast.merges, "split": cast.splits, "narrator": cast.narrators}
    found = [pl.DataFrame([row for kind in kinds if kind in finders for row in finders[kind]()], COLUMNS)]
    found += [_speakers(tables)] if "speaker" in kinds else []
    return pl.concat(found, how="diagonal_relaxed").sort("impact", "start", "doubt", descending=[True, False, False])


def with_passages(tables: Tables, rows: pl.DataFrame) -> pl.DataFrame:
    placed = with_chapter(rows, tables["chapters"]).with_columns(texts(tables.text, rows))
    first = ("kind", "question", "impact", "chapter", "start", "end", "text")
    return placed.select(*first, pl.exclude(*first, "doubt"), "doubt").cast({"start": pl.Int32, "end": pl.Int32})


def _speakers(tables: Tables) -> pl.DataFrame:
    open_ = tables.derived(views.quotations).filter(~pl.col("source").is_in(["person", "gold"]).fill_null(False))
    chance = pl.when(pl.col("speaker").is_null()).then(1.0).otherwise(1 - pl.col("confidence").fill_null(0))
    ranked = pl.col("alternatives").list.eval(pl.element().struct.field("character")).fill_null([])
    likeliest = pl.coalesce("speaker", ranked.list.first())
    return open_.filter(chance >= LEAST_CHANCE).select(
        "start",
        "end",
        doubt=pl.format("speaker:{}", "start"),
        kind=pl.lit("speaker"),
        question=pl.coalesce(pl.format("Is it {} who says this?", likeliest), pl.lit("Who says this?")),
        impact=(chance * (1 + MENTION * pl.col("mentions").list.len())).cast(pl.Float64),
        quotation="id",
        character="speaker",
        candidates=ranked,
        operation=pl.lit("set_speaker"),
        arguments=pl.struct(ids="id", speaker=likeliest).struct.json_encode(),
    )


class _Cast:
    def __init__(self, tables: Tables, read_name: NameReader) -> None:
        self.tables, self.read_name = tables, read_name
        self.people = {row["name"]: row for row in tables.derived(views.characters).iter_rows(named=True)}
        names = tables["names"].drop_nulls(["character", "alias"])
        self.names = names.with_columns(
            innermost(tables["quotations"], names["start"]), sentence=containing(tables["sentences"], names["start"])
        )

    @cached_property
    def aliases(self) -> dict[str, dict[str, dict[str, Any]]]:
        """For each character, each alias from the most used down, with its `count` and its first `start`."""
        uses = self.names.group_by("character", "alias").agg(pl.col("start").min(), count=pl.len())
        found: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
        for row in uses.sort("count", "start", descending=[True, False]).iter_rows(named=True):
            found[row["character"]][row["alias"]] = row
        return dict(found)

    def weight(self, name: str) -> float:
        return self.people[name]["quotations"] + MENTION * self.people[name]["mentions"]

    def doubt(self, kind: str, question: str, impact: float, at: int, name: str | None, **details: Any) -> Doubt:
        sentences = self.tables["sentences"]
        start, end = (lookup(sentences, edge, [at])[0] or at for edge in ("start", "end"))
        row = {"kind": kind, "question": question, "impact": impact, "start": start, "end": end, "character": name}
        return row | details | {"arguments": json.dumps(details["arguments"], ensure_ascii=False)}

    def _named_together(self, column: str) -> Counter[tuple[str, str]]:
        """How many sentences hold each pair of characters, or of one character's aliases."""
        keys = ["sentence"] if column == "character" else ["sentence", "character"]
        named = self.names.filter(pl.col("sentence") >= 0).select(*keys, name=column).unique()
        pairs = named.join(named, on=keys).filter(pl.col("name") != pl.col("name_right"))
        return Counter({(a, b): count for a, b, count in pairs.group_by("name", "name_right").len().iter_rows()})

    def merges(self) -> Iterator[Doubt]:
        """People who share a word of their names, and are seldom named together or heard to talk to each other."""
        bearers: dict[str, set[str]] = defaultdict(set)
        for name, aliases in self.aliases.items():
            for word in {word for alias in aliases for word in self.read_name(alias)[1]}:
                bearers[word] |= {name} if name in self.people and self.people[name]["named"] else set()
        ranked = (sorted(names, key=lambda name: (self.weight(name), name)) for names in bearers.values())
        pairs = sorted({pair for names in ranked for pair in combinations(names, 2)})
        apart = self._named_together("character")
        apart.update(self.tables["quotations"].select("speaker", "addressees").explode("addressees").iter_rows())
        chances: dict[str, dict[str, float]] = defaultdict(dict)
        for name, other in pairs:
            uses = sum(alias["count"] for alias in self.aliases[name].values())
            meetings = apart[name, other] + apart[other, name]
            chances[name][other] = self._likeness(name, other) / (1 + 10 * meetings / uses) ** 2
        for name, options in chances.items():
            total = sum(chance * self.weight(other) for other, chance in options.items()) or 1
            for other, chance in options.items():
                if (shared := chance * chance * self.weight(other) / total) >= LEAST_CHANCE:
                    yield self.doubt(
                        *("merge", f"Is {name} the same person as {other}?", shared * self.weight(name)),
                        *(next(iter(self.aliases[name].values()))["start"], name),
                        doubt=f"merge:{'|'.join(sorted((name, other)))}",
                        candidates=[other],
                        operation="merge",
                        arguments={"name": name, "into": other},
                    )

    def _likeness(self, name: str, other: str) -> float:
        one, two = self.people[name], self.people[other]
        if {one["gender"], two["gender"]} == {"female", "male"} or one["kind"] != two["kind"]:
            return 0
        ours, theirs = ([self.read_name(alias) for alias in self.aliases[each]] for each in (name, other))
        own_words, their_words = ({word for _, words, _ in forms for word in words} for forms in (ours, theirs))
        own_titles, their_titles = ({title for title, _, _ in forms if title} for forms in (ours, theirs))
        chance = 0.5 if own_words <= their_words or their_words <= own_words else 0.05
        return chance * (0.2 if own_titles and their_titles and not own_titles & their_titles else 1)

    def splits(self) -> Iterator[Doubt]:
        """An alias of the other gender, or one that shares sentences with the character's usual name."""
        together = self._named_together("alias")
        for name, aliases in self.aliases.items():
            usual, *others = aliases
            uses = sum(row["count"] for row in aliases.values())
            for alias in others if name in self.people else ():
                count = aliases[alias]["count"]
                differs = {self.read_name(alias)[2], self.people[name]["gender"]} == {"female", "male"}
                chance = 0.6 if differs else min(0.3, (together[alias, usual] - 1) / (count + 5))
                if chance >= LEAST_CHANCE and name_key(alias) != name_key(name):
                    yield self.doubt(
                        *("split", f"Is {alias} somebody other than {name}?"),
                        *(chance * self.weight(name) * count / uses, aliases[alias]["start"], name),
                        doubt=f"split:{name}|{alias}",
                        candidates=[alias],
                        operation="split",
                        arguments={"name": name, "aliases": [alias]},
                    )

    def narrators(self) -> Iterator[Doubt]:
        """A nameless "I". A narrator is named in other people's speech, and hardly ever in the narration."""
        stretches, mentions = self.tables["narrators"], self.tables["mentions"]
        teller = lookup(stretches, "character", self.names["start"])
        for name, person in self.people.items():
            if person["narrator"] and not person["named"]:
                spoken = pl.col("quotation").is_not_null()
                scores = self.names.filter(teller == name).group_by("character")
                ranked = scores.agg(score=spoken.sum() * spoken.mean() ** 4).filter(pl.col("score") > 0)
                candidates = ranked.sort("score", "character", descending=True)["character"].head(5).to_list()
                own = mentions.filter(character=name, role="narrator")["start"]
                at = own[0] if len(own) else stretches.filter(character=name)["start"][0]
                yield self.doubt(
                    *("narrator", f"Is the narrator {candidates[0]}?" if candidates else "Who is the narrator?"),
                    *((0.5 if candidates else 0.1) * self.weight(name), at, name),
                    doubt=f"narrator:{name}",
                    candidates=candidates,
                    operation="merge" if candidates else "rename",
                    arguments={"name": name, "into": candidates[0]} if candidates else {"name": name, "to": name},
                )
