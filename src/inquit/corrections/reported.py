"""The `reported` table, corrected."""

from collections.abc import Sequence

import polars as pl

from inquit.core.marks import has_words, trimmed
from inquit.core.schemas import SPAN, make
from inquit.core.spans import containing, cut_to, lookup, merged, parts
from inquit.core.tables import Tables
from inquit.corrections.cast import Cast
from inquit.corrections.links import CastLinks
from inquit.corrections.state import Report


def with_owners(reported: pl.DataFrame, mentions: pl.DataFrame, links: CastLinks | None) -> pl.DataFrame:
    """Each stretch goes to whomever its mention now means. One that has no mention follows the `links` to the cast."""
    meant = lookup(mentions, "character", reported["mention"].fill_null(-1))
    named = reported["character"] if links is None else links.cast.called(links.present(reported))
    return reported.with_columns(character=pl.when(pl.col("mention").is_null()).then(named).otherwise(meant))


def with_quotations(
    reported: pl.DataFrame, predictions: Tables, corrected: pl.DataFrame, is_reshaped: bool
) -> pl.DataFrame:
    """Indirect speech in quotation marks follows its quotation. Stretches of narration give way to a new quotation.

    Hearsay begins in the midst of a quotation, and stays its owner's whoever the speaker is.
    """
    pieces = cut_to(
        parts(predictions["quotations"].filter(depth=0).select("depth", "parts")), predictions["paragraphs"]
    )
    was_quoted = pl.Series(containing(pieces, reported["start"]) >= 0) & (reported["source"] == "model")
    is_hearsay = was_quoted & ~reported["start"].is_in(pieces["start"].implode())
    narrated, spoken = reported.filter(~was_quoted), _spoken(corrected)
    if is_reshaped:
        narrated = without(narrated, parts(corrected.select("depth", "parts")), predictions.text)
    quoted = cut_to(reported.filter(was_quoted & ~is_hearsay), spoken)
    quoted = quoted.with_columns(
        character=lookup(spoken, "speaker", quoted["start"]),
        character_confidence=lookup(spoken, "confidence", quoted["start"]),
    )
    return pl.concat([narrated, quoted, reported.filter(is_hearsay)]).sort("start")


def _spoken(quotations: pl.DataFrame) -> pl.DataFrame:
    return parts(quotations.filter(depth=0, medium="speech").select("depth", "parts", "speaker", "confidence"))


def without(reported: pl.DataFrame, spans: pl.DataFrame, text: str) -> pl.DataFrame:
    """What is left of the stretches outside these spans."""
    taken = merged(spans.select("start", "end"))
    gaps = pl.DataFrame({"start": [0, *taken["end"]], "end": [*taken["start"], len(text)]}, SPAN)
    return _with_words(cut_to(reported, gaps), text)


def with_marks(
    reported: pl.DataFrame, reports: Sequence[tuple[int, int, Report | None]], cast: Cast, text: str
) -> pl.DataFrame:
    """With what people have said of some words in place of what the model said of them."""
    sure = {"confidence": 1.0, "character_confidence": 1.0, "source": "person"}
    marked = [
        {"start": start, "end": end, "character": cast.name(report.person), "mode": report.mode, "form": report.form}
        | sure
        for start, end, report in reports
        if report
    ]
    answered = pl.DataFrame([(start, end) for start, end, _ in reports], SPAN, orient="row")
    return pl.concat([without(reported, answered, text), _with_words(make("reported", marked), text)]).sort("start")


def _with_words(pieces: pl.DataFrame, text: str) -> pl.DataFrame:
    """Cutting may leave a piece with space at its ends, or with nothing but a comma."""
    spans = [trimmed(text, start, end) for start, end in pieces.select("start", "end").iter_rows()]
    is_kept = pl.Series([has_words(text, *span) for span in spans], dtype=pl.Boolean)
    return pieces.with_columns(pl.DataFrame(spans, SPAN, orient="row")).filter(is_kept)
