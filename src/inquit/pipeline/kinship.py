"""Relational mentions: "my father", "your aunt", "Papa".

The linker can only point at somebody who is named nearby, and families seldom use each other's names. So the whole
book votes on who is whose father or aunt, and the winner stands wherever the linker was in doubt.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from inquit.core.spans import innermost, lookup, texts
from inquit.core.tables import Tables
from inquit.english.kin import DETERMINED, ONE_ONLY, OWNING, PET_NAMES
from inquit.english.name_forms import parse
from inquit.english.names import KIN, UNKNOWN
from inquit.english.pronouns import POSSESSIVES

# Votes. The linker's own answer gets the square of its confidence, and only for a relative who is the only one.
NAMED, ADDRESSED, IMPLIED = 1.5, 1.0, 3.0
LEAST_VOTES = {True: 1.5, False: 3.0}  # by whether the relative is the only one
LEAST_SHARE = 0.6
SURE = 0.7  # the linker's confidence above which its answer stays

_APPOSED = re.compile(r",?\s+")

Tie = tuple[str, str]  # somebody, and what a relative is to them
Votes = dict[Tie, dict[str, float]]


@dataclass(frozen=True)
class KinNoun:
    """One kin noun. `named` is whose name follows it."""

    row: int
    tie: Tie
    linked: str | None
    confidence: float
    named: str | None
    is_vocative: bool
    addressee: str | None


def with_relatives(tables: Tables, mentions: pl.DataFrame, quotations: pl.DataFrame) -> pl.DataFrame:
    """`mentions` with a character for each kin noun whose meaning the book as a whole makes plain."""
    uses = list(_uses(tables, mentions, quotations))
    relatives = _elected(_votes(uses, tables["characters"]))
    found = {use.row: relatives[use.tie] for use in uses if use.tie in relatives and _is_open(use)}
    if not found:
        return mentions
    columns = zip(("character", "confidence"), zip(*found.values(), strict=True), strict=True)
    return mentions.with_columns(mentions[name].clone().scatter(list(found), values) for name, values in columns)


def _is_open(use: KinNoun) -> bool:
    doubted = use.linked in (None, use.tie[0]) or (use.tie[1] in ONE_ONLY and use.confidence < SURE)
    return doubted and not use.is_vocative and not use.named


def _uses(tables: Tables, mentions: pl.DataFrame, quotations: pl.DataFrame) -> Iterator[KinNoun]:
    people = quotations.select("speaker", quotation="id", addressee=pl.col("addressees").list.first())
    placed = mentions.with_columns(
        innermost(quotations, mentions["start"]),
        word=texts(tables.text, mentions).str.to_lowercase(),
        narrator=lookup(tables["narrators"], "character", mentions["start"]),
    ).join(people, on="quotation", how="left", maintain_order="left")
    roles = (pl.when(pl.col("role") == role).then(role) for role in ("speaker", "addressee", "narrator"))
    placed = placed.with_columns(means=pl.coalesce(*roles, "character")).with_row_index("row")
    neighbours = placed.with_columns(
        pl.col("end", "word", "kind", "means").shift().name.prefix("last_"),
        pl.col("start", "kind", "means").shift(-1).name.prefix("next_"),
    )
    for noun in neighbours.filter(pl.col("word").is_in(list(KIN))).iter_rows(named=True):
        if owner := _owner(tables.text, noun):
            apposed = noun["next_kind"] == "name" and _APPOSED.fullmatch(tables.text, noun["end"], noun["next_start"])
            yield KinNoun(
                noun["row"],
                (owner, PET_NAMES.get(noun["word"], noun["word"])),
                noun["character"],
                noun["confidence"] or 0.0,
                noun["next_means"] if apposed and noun["next_means"] not in (owner, noun["addressee"]) else None,
                noun["role"] == "addressee",
                noun["addressee"],
            )


def _owner(text: str, noun: dict) -> str | None:
    """Whose relative this is: the possessor's, or the speaker's for "Papa" and for a vocative."""
    between = noun["last_end"] is not None and OWNING.fullmatch(text, noun["last_end"], noun["start"])
    if between and (noun["last_word"] in POSSESSIVES or between[0][0] in "'’"):
        return noun["last_means"]
    is_bare = not DETERMINED.search(text, max(noun["start"] - 24, 0), noun["start"])
    return noun["speaker"] if noun["role"] == "addressee" or (noun["word"] in PET_NAMES and is_bare) else None


def _votes(uses: list[KinNoun], characters: pl.DataFrame) -> Votes:
    people = characters.filter(pl.col("kind") == "person")
    gender = dict(people.select("name", "gender").iter_rows())
    votes: Votes = defaultdict(lambda: defaultdict(float))

    def cast(tie: Tie, person: str | None, weight: float) -> None:
        if person and person != tie[0] and person in gender and KIN[tie[1]] in (UNKNOWN, gender[person]):
            votes[tie][person] += weight

    for use in uses:
        cast(use.tie, use.named, NAMED)
        cast(use.tie, use.addressee if use.is_vocative else None, ADDRESSED)
        cast(use.tie, use.linked if use.tie[1] in ONE_ONLY else None, use.confidence**2)
    for tie, person in _by_surname(people):
        cast(tie, person, IMPLIED)
    known = _elected(votes)
    for (child, relation), (parent, _) in known.items():
        other = {"father": ("wife", "mother"), "mother": ("husband", "father")}.get(relation)
        if other and (parent, other[0]) in known:
            cast((child, other[1]), known[parent, other[0]][0], IMPLIED)
    return votes


def _by_surname(people: pl.DataFrame) -> Iterator[tuple[Tie, str]]:
    """Mr. and Mrs. Vane are married, and are the parents of Miss Vane, where the book has just one such couple.

    With no wife in the cast, Mr. Vane may be Miss Vane's father or her brother, and only other votes can tell.
    """
    households: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for name, aliases in people.select("name", "aliases").iter_rows():
        for form in map(parse, [name, *(aliases or ())]):
            if form.words and not form.described and (form.title or form.is_full):
                households[form.words[-1]][form.title].add(name)
    for household in households.values():
        husbands, wives = household["mr"] | household["sir"], household["mrs"] | household["lady"]
        if len(husbands) == len(wives) == 1:
            (husband,), (wife,) = husbands, wives
            yield from (((wife, "husband"), husband), ((husband, "wife"), wife))
            for child in (household["miss"] | household["master"]) - {husband, wife}:
                yield from (((child, "father"), husband), ((child, "mother"), wife))


def _elected(votes: Votes) -> dict[Tie, tuple[str, float]]:
    """Each clear winner, with their share of the votes. Of two claims that cannot both hold, the stronger stays."""
    leaders = {tie: max(sorted(counts), key=counts.__getitem__) for tie, counts in votes.items()}
    elected, related, married = {}, set(), set()
    for tie, name in sorted(leaders.items(), key=lambda leader: -votes[leader[0]][leader[1]]):
        (owner, relation), count = tie, votes[tie][name]
        share, is_spouse = count / sum(votes[tie].values()), relation in ("husband", "wife")
        is_free = (owner, name) not in related and not (is_spouse and name in married)
        if is_free and count >= LEAST_VOTES[relation in ONE_ONLY] and share >= LEAST_SHARE:
            elected[tie] = (name, share)
            related.add((owner, name))
            married.update([name] * is_spouse)
    return elected
