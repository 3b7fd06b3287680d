"""People who are known by a description: "the stranger", "the old gentleman", "the Doctor"."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import polars as pl

from inquit.core.spans import containing, lookup, texts
from inquit.core.tables import Tables
from inquit.english.names import GENERIC, NOT_PEOPLE, NOUN_GENDER, UNKNOWN
from inquit.pipeline.cast.forms import Form, parse
from inquit.pipeline.cast.uses import INTRODUCED, Use, episodes

PLAIN_MODIFIERS = frozenset("old young little poor other good elder younger same unhappy wretched".split())
EPISODE_GAP = 30_000  # characters
RECURS = 6  # times that somebody who never speaks must be the subject of a verb in narration
_AGENT = r"(?:er|or|ist|man)$"
_WRITING = r"(?:letter|paper|answer|chapter|poster|whisper|murmur|list|rumor|mirror)$"
_TAGGED_AS_BEING = pl.col("entity").str.contains("PER") | pl.col("sense").str.contains("person|animal")
_PHRASE = re.compile(r"(?:the|an?)\s+((?:[^\W\d_]+[\s-]+){0,3}[^\W\d_]+)", re.IGNORECASE)


def find_descriptions(tables: Tables, cues: pl.DataFrame, listed: Collection[Form], names: list[Use]) -> list[Use]:
    """The uses of each description that speaks, that acts again and again, or that the user has listed."""
    heads = tables["tokens"][containing(tables["tokens"], cues["subject_head"])]
    words = texts(tables.text, heads)
    is_being = (
        heads.select(_TAGGED_AS_BEING).to_series()
        | words.is_in(list(NOUN_GENDER))
        | words.str.contains("^[A-Z]")
        | (words.str.contains(_AGENT) & ~words.str.contains(_WRITING))
    )
    is_being &= heads["upos"].is_in(["NOUN", "PROPN"]) | words.str.contains("^[A-Z]")
    is_being &= ~words.is_in(_things(tables, words).implode())
    subjects = texts(tables.text, cues.filter(is_being).select(start="subject_start", end="subject_end"))
    speaking = Counter(filter(None, map(_description, subjects)))
    acting = Counter(filter(None, map(_description, _acting(tables))))
    wanted = {words for words, count in speaking.items() if _is_distinct(words, count)}
    wanted |= {words for words, count in acting.items() if count >= RECURS and _is_distinct(words, 0)}
    called = Counter(use.alias for use in names)
    wanted = {words for words in wanted if called[words[-1]] < 3 or words[0][0].isupper()}  # "the patient Giles"
    keys = {" ".join(words).lower() for words in wanted} | {" ".join(f.words) for f in listed if f.described}
    if not keys:
        return []
    options = "|".join(re.escape(key).replace(r"\ ", r"\s+") for key in sorted(keys, key=lambda key: (-len(key), key)))
    pattern = re.compile(rf"\b(?:the|an?)\s+({options})(?![\w-]\w)\b", re.IGNORECASE)
    matches = [m for span in tables["paragraphs"].iter_rows() for m in pattern.finditer(tables.text, *span)]
    speakers = set(cues["subject_start"])
    roles = lookup(tables["tokens"], "dep", [match.end() - 1 for match in matches])
    in_speech = containing(tables["quoted"].filter(depth=0), [match.start() for match in matches]) >= 0
    uses = defaultdict(list)
    for match, role, quoted in zip(matches, roles, in_speech, strict=True):
        alias = "the " + " ".join(match[1].split())
        definite = match[0][0] in "Tt" and role not in ("compound", "amod")
        if (
            match.start() in speakers
            or INTRODUCED.search(tables.text, max(match.start() - 12, 0), match.start())
            or (definite and (not quoted or alias != alias.lower()))
        ):
            uses[parse(alias)].append(Use(*match.span(), alias, parse(alias), "PER"))
    return [use for form, found in uses.items() for use in (found if form in listed else _by_episode(found, speakers))]


def _things(tables: Tables, speakers: pl.Series) -> pl.Series:
    """Of the nouns that seem to speak, those that the book nearly always uses of no being: "called the door"."""
    tokens = tables["tokens"].filter(pl.col("upos").is_in(["NOUN", "PROPN"]))
    uses = tokens.select(word=texts(tables.text, tokens), is_being=_TAGGED_AS_BEING).group_by("word")
    counts = uses.agg(pl.len(), pl.col("is_being").sum()).join(speakers.alias("word").value_counts(), on="word")
    is_thing = pl.col("is_being") + pl.col("count") < pl.col("len") / 8
    return counts.filter(is_thing, ~pl.col("word").str.to_lowercase().is_in(list(NOUN_GENDER)))["word"]


def plurals(tables: Tables, uses: list[Use]) -> set[Form]:
    """The descriptions of several people, such as "the servants"."""
    votes = Counter[Form]()
    for use, tag in zip(uses, lookup(tables["tokens"], "xpos", [use.end - 1 for use in uses]), strict=True):
        votes[use.form] += 1 if tag == "NNS" and use.alias.islower() else -1
    return set(+votes)


def _by_episode(uses: list[Use], speakers: set[int]) -> list[Use]:
    """Keep the episodes in which the description speaks or recurs. With capitals, it is a name throughout."""
    if sum(not use.alias.islower() for use in uses) > len(uses) / 2:
        return uses
    return [
        replace(use, form=replace(use.form, episode=number))
        for number, episode in enumerate(episodes(uses, EPISODE_GAP))
        if len(episode) >= RECURS / 2 or any(use.start in speakers for use in episode)
        for use in episode
    ]


def _description(phrase: str) -> tuple[str, ...] | None:
    match = _PHRASE.fullmatch(phrase)
    return tuple(match[1].split()) if match else None


def _acting(tables: Tables) -> list[str]:
    """The definite noun phrases for one person that are the subject of an event in narration."""
    tokens = tables["tokens"].with_row_index("row")
    heads = tokens.filter(
        pl.col("dep") == "nsubj",
        pl.col("xpos").is_in(["NN", "NNP"]),
        pl.col("entity").str.starts_with("I-PER"),
        pl.col("event").gather(pl.col("head")),
    )
    heads = heads.filter(containing(tables["quoted"].filter(depth=0), heads["start"]) < 0)
    begins = tokens.filter(pl.col("entity").str.starts_with("B-"))["start"].to_numpy()
    if not len(begins):
        return []
    first = begins[(np.searchsorted(begins, heads["start"].to_numpy(), "right") - 1).clip(0)]
    phrases = texts(tables.text, heads.with_columns(start=first))
    return [phrase for phrase in phrases if phrase[:4].lower() == "the "]


def _is_distinct(words: tuple[str, ...], speeches: int) -> bool:
    """Whether a description could pick out somebody, where "the other" or "the daughter" only points back."""
    head = words[-1].lower()
    if words[-1][0].isupper() and (len(words) > 1 or head not in NOT_PEOPLE or speeches):
        return len(words) == 1 or not parse(" ".join(words)).title or speeches > 1
    if head not in GENERIC:
        return True
    return speeches >= 2 and (head == "child" or GENERIC[head] != UNKNOWN)


def is_generic(alias: str) -> bool:
    """Whether a description gives no more than age, sex or kinship."""
    *modifiers, head = alias.split()[1:]
    return head in GENERIC and PLAIN_MODIFIERS.issuperset(modifiers)
