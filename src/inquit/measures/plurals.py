"""Whom "we", a plural "you" and "they" stand for inside speech, where the words make it plain.

They are worked out from the corrected mentions and quotations, so they follow every correction.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.core.schemas import NAMES, SPAN
from inquit.core.spans import innermost, parts, texts, with_chapter
from inquit.core.tables import Tables
from inquit.english.kin import OWNING
from inquit.english.plurals import AND, COMMA, INVITES, PLURAL_PRONOUN, THEY, WE
from inquit.english.pronouns import POSSESSIVES

REACH = 300  # characters from people who are named together to a pronoun for them
NAMED_TOGETHER, IN_THE_TALK = "named together", "in the talk"
_FOUND = pl.Schema({**SPAN, "members": NAMES, "basis": pl.String})


@dataclass(frozen=True)
class Party:
    """People who are named together: "Ruth and I". `members` is empty if one of them is unknown."""

    end: int
    members: tuple[str, ...]


def find_plurals(tables: Tables) -> pl.DataFrame:
    """A row for each plural pronoun in a quotation whose `members` are known, with the `basis` for them."""
    quotations, parties = tables["quotations"], list(_parties(tables))
    ends = np.array([party.end for party in parties], np.int64)
    pronouns = _pronouns(tables).join(
        quotations.select("speaker", "addressees", quotation="id", opens="start"), on="quotation", maintain_order="left"
    )
    rows = []
    for pronoun in pronouns.iter_rows(named=True):
        latest = np.searchsorted(ends, pronoun["start"], "right") - 1
        party = parties[latest] if latest >= 0 and pronoun["start"] - ends[latest] <= REACH else None
        members, basis = _named_together(pronoun, party), NAMED_TOGETHER
        if not members:
            members, basis = _in_the_talk(tables.text, pronoun), IN_THE_TALK
        if len(members) > 1:
            rows.append((pronoun["start"], pronoun["end"], list(members), basis))
    found = pl.DataFrame(rows, _FOUND, orient="row")
    found = found.with_columns(texts(tables.text, found), innermost(quotations, found["start"]))
    return with_chapter(found, tables["chapters"]).select("chapter", *SPAN, "text", "members", "basis", "quotation")


def _pronouns(tables: Tables) -> pl.DataFrame:
    """Each one's span, `word` and `quotation`, and where the last `plural_noun` before it ends."""
    outermost = parts(tables["quotations"].filter(depth=0).select("id", "depth", "parts"))
    spans = [
        found.span("word")
        for start, end in outermost.select("start", "end").iter_rows()
        for found in PLURAL_PRONOUN.finditer(tables.text, start, end)
    ]
    pronouns = pl.DataFrame(spans, SPAN, orient="row").sort("start")
    nouns = tables["tokens"].filter(pl.col("xpos").is_in(["NNS", "NNPS"])).select(plural_noun="end")
    return pronouns.with_columns(
        innermost(tables["quotations"], pronouns["start"]), word=texts(tables.text, pronouns).str.to_lowercase()
    ).join_asof(nouns, left_on="start", right_on="plural_noun")


def _parties(tables: Tables) -> Iterator[Party]:
    """Each list of people in a quotation, in order."""
    text, mentions = tables.text, tables["mentions"]
    spoken = mentions.filter(innermost(tables["quotations"], mentions["start"]).is_not_null())
    groups = set(tables["characters"].filter(kind="group")["name"])
    listed: list[str | None] = []
    last_end = 0
    for start, end, character in _without_owners(text, spoken.select("start", "end", "character").rows()):
        closes = AND.fullmatch(text, last_end, start) if listed else None
        goes_on = closes or (listed and COMMA.fullmatch(text, last_end, start))
        listed = [*listed, character] if goes_on else [character]
        if closes and (len(listed) > 2 or not closes["comma"]):  # after a comma, "and" may begin a clause
            members = tuple(name for name in dict.fromkeys(listed) if name and name not in groups)
            yield Party(end, members if len(members) == len(listed) else ())
        last_end = end


def _without_owners(text: str, mentions: list[tuple]) -> Iterator[tuple[int, int, str | None]]:
    """The mentions, with "your sister" as one, which means the sister. Any other owner means nobody here."""
    opens = None
    for at, (start, end, character) in enumerate(mentions):
        is_owner = text[start:end].lower() in POSSESSIVES or text[end : end + 2] in ("'s", "’s")
        opens = start if opens is None else opens
        if is_owner and at + 1 < len(mentions) and OWNING.fullmatch(text, end, mentions[at + 1][0]):
            continue
        yield opens, end, None if is_owner else character
        opens = None


def _named_together(pronoun: dict, party: Party | None) -> tuple[str, ...]:
    """The members of the last party, if the pronoun's person fits them."""
    if party is None:
        return ()
    has_speaker = pronoun["speaker"] in party.members
    has_addressee = any(name in party.members for name in pronoun["addressees"] or ())
    if pronoun["word"] in WE:
        fits = has_speaker and party.end > pronoun["opens"]
    elif pronoun["word"] in THEY:
        fits = not has_speaker and not has_addressee and (pronoun["plural_noun"] or 0) <= party.end
    else:
        fits = has_addressee and not has_speaker
    return party.members if fits else ()


def _in_the_talk(text: str, pronoun: dict) -> tuple[str, ...]:
    """The addressees for a plural "you", and with them the speaker for a "we" that invites them in."""
    addressees = tuple(pronoun["addressees"] or ())
    if pronoun["word"] not in WE:
        return () if pronoun["word"] in THEY else addressees
    invites = pronoun["speaker"] and INVITES.search(text, pronoun["opens"], pronoun["end"] + len(" had better"))
    return (pronoun["speaker"], *addressees) if invites else ()
