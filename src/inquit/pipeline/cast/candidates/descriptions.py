"""People who may be known by a description: "the stranger", "the old gentleman", "a man"."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.english import name_patterns as patterns
from inquit.english.name_forms import Form, parse
from inquit.english.names import GENERIC, NOUN_GENDER, POINTERS, SAME_TITLE
from inquit.english.patterns import any_of
from inquit.pipeline.cast.candidates.marks import with_marks
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use, by_form, episodes

EPISODE_GAP = 30_000  # characters after which "the doctor" may be another doctor
PASSING_GAP = 10_000  # the same for "the man"
RECURS = 6  # times that "the man", if he never speaks, must be the subject of a verb in narration
TAGGED_AS_BEING = pl.col("entity").str.contains("PER") | pl.col("sense").str.contains("person|animal")


def find_descriptions(book: TaggedBook, listed: Collection[Form], names: list[Use]) -> list[Use]:
    """The uses of each description that speaks, that acts again and again, or that the user has listed."""
    wanted = _wanted(book, names) | {" ".join(form.words) for form in listed if form.described and not form.owner}
    if not wanted:
        return []
    phrases = any_of(wanted).replace(r"\ ", r"\s+")
    pattern = re.compile(rf"\b{patterns.ARTICLE}\s+({phrases})(?![\w-]\w)\b", re.IGNORECASE)
    paragraphs = book.tables["paragraphs"].select("start", "end").iter_rows()
    matches = [match for start, end in paragraphs for match in pattern.finditer(book.text, start, end)]
    roles = book.tokens["dep"].gather(book.token_rows([match.end() - 1 for match in matches]))
    in_speech = book.in_speech([match.start() for match in matches])
    speakers = set(book.cues["subject_start"])
    uses = []
    for match, role, is_spoken in zip(matches, roles, in_speech, strict=True):
        alias = "the " + " ".join(match[1].split())
        is_definite = not is_indefinite(book.text, match.start()) and role not in ("compound", "amod")
        introduces = patterns.INTRODUCED.search(book.text, max(match.start() - 12, 0), match.start())
        if match.start() in speakers or introduces or (is_definite and not (is_spoken and alias.islower())):
            uses.append(Use(*match.span(), alias, parse(alias)))
    return with_marks(book, uses)


def is_indefinite(text: str, start: int) -> bool:
    """Whether the description at this offset begins with "a", "an" or "another"."""
    return bool(patterns.INDEFINITE.match(text, start))


def by_episode(book: TaggedBook, uses: list[Use], listed: Collection[Form]) -> list[Use]:
    """Give each episode of a description a form of its own, and keep those in which it speaks or recurs.

    With capitals, it is a name throughout. "Said a man" begins an episode, as he is somebody new, and
    "the captain" begins one where Captain Orme is first named.
    """
    speakers = set(book.cues["subject_end"])
    grouped = by_form(uses)
    holders: dict[str, list[int]] = {}
    for form, same in grouped.items():
        if form.title and form.title not in GENERIC and not form.is_full and len(same) >= RECURS:
            holders.setdefault(form.title, []).append(same[0].start)
    kept = []
    for form, same in grouped.items():
        has_capitals = sum(not use.alias.islower() for use in same) > len(same) / 2
        if not form.described or form.owner or has_capitals or replace(form, story=0) in listed:
            kept += same
            continue
        is_passing = form.words[-1] in GENERIC
        stretches = episodes(same, PASSING_GAP if is_passing else EPISODE_GAP)
        arrivals = holders.get(SAME_TITLE.get(form.words[-1], form.words[-1]), [])
        pieces = [piece for stretch in stretches for piece in _from_each_newcomer(book.text, stretch, arrivals)]
        for number, episode in enumerate(pieces, 1):
            recurs = len(episode) >= _enough(form.words[-1])
            if recurs or any(use.end in speakers for use in episode):
                kept += [replace(use, form=replace(form, part=number)) for use in episode]
    return sorted(kept, key=lambda use: use.start)


def _enough(noun: str) -> float:
    """How often a description must come to be weighed at all, if it has no speech tag. "The porter" needs less."""
    return RECURS if noun in GENERIC else RECURS / 2


def _from_each_newcomer(text: str, uses: list[Use], arrivals: list[int]) -> list[list[Use]]:
    pieces = [uses[:1]]
    for previous, use in pairwise(uses):
        if is_indefinite(text, use.start) or any(previous.start < at < use.start for at in arrivals):
            pieces.append([])
        pieces[-1].append(use)
    return pieces


def _wanted(book: TaggedBook, names: list[Use]) -> set[str]:
    """The descriptions to look for, in lower case and without their article."""
    acting = Counter(filter(None, map(_description, _acting(book))))
    wanted = set(filter(None, map(_description, _speaking(book))))
    wanted |= {words for words, count in acting.items() if count >= _enough(words[-1])}
    named = {use.alias for use in names if not use.form.described}

    def is_name(words: tuple[str, ...]) -> bool:
        """As "the patient Giles" and "the Reverend Orme" are."""
        return (words[-1] in named and words[0].islower()) or not parse(f"the {' '.join(words)}").described

    return {" ".join(words).lower() for words in wanted if words[-1] not in POINTERS and not is_name(words)}


def _description(phrase: str) -> tuple[str, ...] | None:
    match = patterns.DESCRIPTION.fullmatch(phrase)
    return tuple(match[1].split()) if match else None


def _speaking(book: TaggedBook) -> pl.Series:
    """The subjects of speech tags that are beings."""
    heads = book.tokens[book.token_rows(book.cues["subject_head"].to_numpy())]
    written = pl.col("written")
    has_capital = written.str.contains(r"^\p{Lu}")
    is_agent = written.str.contains(patterns.AGENT_ENDING) & ~written.str.contains(patterns.NO_AGENT)
    is_being = TAGGED_AS_BEING | written.is_in(list(NOUN_GENDER)) | is_agent
    is_noun = pl.col("upos").is_in(["NOUN", "PROPN"])
    is_thing = written.is_in(_things(book, heads["written"]).implode())
    speaks = heads.select((has_capital | (is_being & is_noun)) & ~is_thing).to_series()
    return texts(book.text, book.cues.filter(speaks).select(start="subject_start", end="subject_end"))


def _things(book: TaggedBook, speakers: pl.Series) -> pl.Series:
    """Of the nouns that seem to speak, those that the book nearly always uses of no being: "called the door"."""
    nouns = book.tokens.filter(pl.col("upos").is_in(["NOUN", "PROPN"]), ~pl.col("word").is_in(list(NOUN_GENDER)))
    uses = nouns.group_by("written").agg(uses=pl.len(), as_being=TAGGED_AS_BEING.sum())
    counts = uses.join(speakers.value_counts(name="speeches"), on="written")
    return counts.filter(pl.col("as_being") + pl.col("speeches") < pl.col("uses") / 8)["written"]


def _acting(book: TaggedBook) -> list[str]:
    """The definite noun phrases for one person that are the subject of an event in narration."""
    heads = book.tokens.filter(
        pl.col("dep") == "nsubj",
        pl.col("xpos").is_in(["NN", "NNP"]),
        pl.col("entity").str.starts_with("I-PER"),
        pl.col("event").gather(pl.col("head")),
    )
    heads = heads.filter(~book.in_speech(heads["start"]))
    beginnings = book.tokens.filter(pl.col("entity").str.starts_with("B-"))["start"].to_numpy()
    if not len(beginnings):
        return []
    rows = np.searchsorted(beginnings, heads["start"].to_numpy(), "right") - 1
    phrases = texts(book.text, heads.with_columns(start=beginnings[rows.clip(0)]))
    return [phrase for phrase in phrases if phrase[:4].lower() == "the "]
