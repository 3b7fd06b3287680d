"""What the words around each use show of it: whether it speaks, acts, owns things, or is a place to be at."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing, lookup
from inquit.english import name_patterns as patterns
from inquit.english.address import is_vocative
from inquit.english.name_forms import Form
from inquit.english.names import ANIMAL_SOUNDS, ANIMALS, BEFORE_OATHS, BEFORE_PLACES, FEMALE, MALE, UNKNOWN
from inquit.pipeline.cast.candidates.descriptions import is_indefinite
from inquit.pipeline.cast.genders import pronoun_votes
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

PLACES = ("start", "end", "turn", "sentence", "paragraph", "gender")  # the columns that are not traits
JUST_BEFORE, LATELY = 400, 2000  # characters


def read_contexts(book: TaggedBook, uses: list[Use], genders: Mapping[Form, str]) -> pl.DataFrame:
    """A row for each use: its `PLACES`, and a column for each trait that it can have."""
    starts = np.array([use.start for use in uses], np.int64)
    ends = np.array([use.end for use in uses], np.int64)
    turn = lookup(book.speech, "turn", starts)
    is_spoken = turn.is_not_null().to_numpy()
    female, male = pronoun_votes(book, uses).T
    columns = {
        "start": starts,
        "end": ends,
        "turn": turn,
        "sentence": containing(book.tables["sentences"], starts),
        "paragraph": containing(book.tables["paragraphs"], starts),
        "gender": pl.Series([genders[use.form] for use in uses], dtype=pl.String),
        "spoken": is_spoken,
        "speaks": np.isin(ends, book.cues["subject_end"]),
        "she": female,
        "he": male,
    }
    columns |= _in_text(book.text, uses, is_spoken)
    columns |= _after_namesakes(uses, starts, is_spoken, genders)
    return pl.DataFrame(columns).hstack(_in_grammar(book, book.token_rows(starts), book.token_rows(ends - 1)))


def _in_text(text: str, uses: list[Use], is_spoken: NDArray[np.bool_]) -> dict[str, NDArray[np.bool_]]:
    def is_introduced(use: Use) -> bool:
        owns = text[use.end : use.end + 1] in ("'", "’")
        return not owns and bool(patterns.INTRODUCED.search(text, max(use.start - 14, 0), use.start))

    called = [spoken and is_vocative(text, use.start, use.end) for use, spoken in zip(uses, is_spoken, strict=True)]
    found = {
        "called": called,
        "introduced": [is_introduced(use) for use in uses],
        "being_named": [bool(patterns.AFTER_NAMING.search(text, max(use.start - 22, 0), use.start)) for use in uses],
        "indefinite": [use.form.described and is_indefinite(text, use.start) for use in uses],
        "lower_case": [text[use.start : use.end].split()[-1].islower() for use in uses],
        "set_off": [text[use.end : use.end + 1] in ("_", "*") for use in uses],
    }
    return {name: np.array(values, bool) for name, values in found.items()}


def _in_grammar(book: TaggedBook, first: NDArray[np.int64], last: NDArray[np.int64]) -> pl.DataFrame:
    """From the tagger's labels of each use's first and last token, and the words on each side."""
    tokens = book.tokens

    def near(column: str, rows: NDArray[np.int64]) -> pl.Series:
        return tokens[column].gather(rows.clip(0, tokens.height - 1))

    is_inner = near("dep", last).is_in(["flat", "compound"]).to_numpy()
    heads = near("head", last).to_numpy()
    head = np.where(is_inner & (first <= heads) & (heads <= last), heads, last)
    phrases = (~tokens["entity"].str.starts_with("I-")).fill_null(True).cum_sum()
    around = pl.DataFrame(
        {
            "broken": phrases.gather(first) != phrases.gather(last),
            "entity": near("entity", last),
            "sense": near("sense", last),
            "xpos": near("xpos", last),
            "dep": near("dep", head),
            "governs_event": near("event", near("head", head).to_numpy()),
            "before_upos": near("upos", first - 1),
            "after_upos": near("upos", last + 1),
            "two_after_upos": near("upos", last + 2),
            "before": near("word", first - 1),
            "two_before": near("word", first - 2),
            "after": near("word", last + 1),
            **{f"after_{step}": near("word", last + step) for step in (2, 3, 4)},
        }
    )
    before, after, dep = pl.col("before"), pl.col("after"), pl.col("dep")
    owns = after.is_in(["'s", "'"])
    animals = list(ANIMALS)
    is_animal_before = before.is_in(animals) | (pl.col("two_before").is_in(animals) & before.is_in([",", "named"]))
    is_animal_after = (after == ",") & pl.any_horizontal(pl.col("after_3", "after_4").is_in(animals))
    return around.select(
        "broken",  # the tagger does not take the words for one name: "in Aldwick Giles had a house"
        tagged_person=pl.col("entity").str.contains("PER"),
        tagged_place=pl.col("entity").str.contains("GPE|FAC|LOC"),
        tagged_thing=pl.col("entity").str.contains("ORG|VEH"),
        person_sense=pl.col("sense").str.ends_with("person"),
        plural=pl.col("xpos").is_in(["NNS", "NNPS"]),
        proper=pl.col("xpos") == "NNP",
        subject=dep.str.starts_with("nsubj"),
        acts=(dep == "nsubj") & pl.col("governs_event"),
        object=dep.is_in(["obj", "iobj"]),
        modifier=dep.is_in(["compound", "amod"]),
        owns=owns,
        at_place=before.is_in(BEFORE_PLACES) & ~owns,
        at_owned_place=before.is_in([*BEFORE_PLACES, "to", "of"]) & owns & (pl.col("two_after_upos") == "PUNCT"),
        after_of=before == "of",
        after_to=before == "to",
        after_article=before.is_in(["a", "an", "the"]),
        after_adjective=pl.col("before_upos") == "ADJ",
        after_old=before.is_in(["old", "elder", "late"]),
        after_young=before.is_in(["young", "younger", "little"]),
        sworn_by=before.is_in(BEFORE_OATHS),
        exclaimed=after == "!",
        qualified=after.is_in(["who", "with", "in", "of"]),
        before_noun=pl.col("after_upos").is_in(["NOUN", "PROPN"]),
        animal=is_animal_before | is_animal_after | after.is_in(ANIMAL_SOUNDS),
    )


def _after_namesakes(
    uses: list[Use], starts: NDArray[np.int64], is_spoken: NDArray[np.bool_], genders: Mapping[Form, str]
) -> dict[str, NDArray[np.bool_]]:
    """Whether narration has lately named somebody of the same gender, to whom "the girl" could point back."""
    gender = np.array([genders[use.form] for use in uses], str)
    is_name = np.array([not use.form.described for use in uses], bool) & ~is_spoken
    back, ahead = np.full(len(uses), np.inf), np.full(len(uses), np.inf)
    for wanted in (FEMALE, MALE, UNKNOWN):
        could_mean = gender != UNKNOWN if wanted == UNKNOWN else gender == wanted
        named = np.r_[-np.inf, starts[is_name & could_mean], np.inf]
        here = starts[gender == wanted]
        back[gender == wanted] = here - named[np.searchsorted(named, here, "left") - 1]
        ahead[gender == wanted] = named[np.searchsorted(named, here, "right")] - here
    return {
        "name_just_before": back < JUST_BEFORE,
        "name_lately": back < LATELY,
        "name_just_after": ahead < JUST_BEFORE,
    }
