"""BookNLP's stretches in quotation marks, as quotations with tags and addressees."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from inquit.core.marks import CLOSING_MARKS, without_marks
from inquit.core.schemas import UNATTRIBUTED
from inquit.core.spans import containing
from inquit.english.pronouns import SECOND_PERSON

CUE_REACH = 6  # tokens between a quotation and the mention in its tag


class SpeechTags:
    """Tells whether the mention that BookNLP gave a quotation to is the subject of a speech tag."""

    def __init__(self, tokens: pl.DataFrame, entities: pl.DataFrame, quotes: pl.DataFrame) -> None:
        narrated = entities.filter(containing(quotes, entities["start"]) < 0)
        self.mentions = {(row["first"], row["id"]): row for row in narrated.iter_rows(named=True)}
        self.tokens, self.heads = tokens, tokens["head"].to_list()
        self.is_subject = (tokens["dependency_relation"] == "nsubj").to_list()

    def of(self, quote: dict[str, Any]) -> dict[str, Any]:
        mention = self.mentions.get((quote["mention"], quote["id"]))
        if not mention or mention["paragraph"] != quote["paragraph"]:
            return {}
        if max(mention["first"] - quote["last"], quote["first"] - mention["last"]) > CUE_REACH:
            return {}
        span = range(mention["first"], mention["last"] + 1)
        near = range(max(span.start - CUE_REACH, 0), min(span.stop + CUE_REACH, len(self.heads)))
        verb = next((self.heads[at] for at in span if self.is_subject[at] and self.heads[at] not in span), -1)
        if verb not in near:
            return {}
        return {
            "type": "explicit" if mention["prop"] == "PROP" else "pronominal",
            "cue_start": min(mention["start"], self.tokens["start"][verb]),
            "cue_end": max(mention["end"], self.tokens["end"][verb]),
        }


def quotation_rows(
    text: str, quotes: pl.DataFrame, tags: SpeechTags, mentions: pl.DataFrame, names: dict[int, str]
) -> Iterator[dict[str, Any]]:
    """One speaker's quotes in a paragraph, or left open into the next, are one quotation. Its "you" is addressed."""
    you = mentions.filter(pl.col("text").str.to_lowercase().is_in(SECOND_PERSON)).drop_nulls("character")
    heard = dict(you.group_by("quote").agg("character").iter_rows())
    left_open = pl.lit(pl.Series([text[end - 1] not in CLOSING_MARKS for end in quotes["end"]], dtype=pl.Boolean))
    near = pl.col("paragraph").diff() <= left_open.shift().cast(pl.Int32)
    goes_on = (near & (pl.col("id") == pl.col("id").shift())).fill_null(False)
    for turn in quotes.with_columns(turn=goes_on.not_().cum_sum()).rows_by_key("turn", named=True).values():
        spans = [without_marks(text, quote["start"], quote["end"]) for quote in turn]
        speaker = names.get(turn[0]["id"])
        addressed = [name for quote in turn for name in heard.get(quote["first"], ()) if name != speaker]
        yield next(filter(None, map(tags.of, turn)), {}) | {
            "parts": [[start, end] for start, end in spans if start < end],
            "speaker": speaker,
            "source": None if speaker else UNATTRIBUTED,
            "addressees": list(dict.fromkeys(addressed)),
        }
