"""The `quotations` and `quoted` tables, corrected."""

from collections.abc import Sequence

import polars as pl

from inquit.core.marks import with_marks
from inquit.core.schemas import IS_THOUGHT, SCHEMAS, make
from inquit.core.spans import containing, parts
from inquit.corrections.cast import Cast
from inquit.corrections.links import CastLinks
from inquit.corrections.turns import Turns

# A quotation that a person has added, until they say more of it.
UNANSWERED = {
    "medium": "speech",
    "addressees": [],
    "type": "implicit",
    "confidence": 0.0,
    "alternatives": [],
    "source": "person",
}


def tag_mentions(quotations: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """For each quotation whose cue refers to its speaker, its `id` and the `row` of that mention."""
    cues = quotations.drop_nulls("cue_start").select("id", "speaker", start="cue_start", end="cue_end").sort("start")
    cue_rows = containing(cues, mentions["start"])
    is_in_cue = cue_rows >= 0
    candidates = mentions.select("character", "role").with_row_index("row").filter(is_in_cue)
    candidates = candidates.with_columns(cues.select("id", "speaker")[cue_rows[is_in_cue]])
    means_speaker = pl.col("role").is_null() & (pl.col("character") == pl.col("speaker"))
    is_unclaimed_i = (pl.col("role") == "narrator") & pl.col("speaker").is_null()
    tags = candidates.filter(means_speaker | is_unclaimed_i)
    return tags.unique("id", keep="first", maintain_order=True).select("id", "row", "role")


def relinked(quotations: pl.DataFrame, links: CastLinks, tagged: pl.DataFrame) -> pl.DataFrame:
    """With everyone as the corrected cast has them. `tagged` gives the `speaker` of the ids that have a tag.

    A quotation in which nobody has changed is left exactly as it was.
    """
    speakers = _followed(quotations.select("id", "start", "end", character="speaker"), links)
    speakers = speakers.select("id", speaker="character", speaker_was="was").update(tagged, on="id")

    def people_in(rows: pl.DataFrame) -> pl.DataFrame:
        return _followed(rows, links).join(speakers, on="id", maintain_order="left")

    was_speaker = pl.col("was").eq_missing(pl.col("speaker_was"))
    is_speaker = pl.col("character").eq_missing(pl.col("speaker"))
    mentioned = people_in(_members(quotations, "mentions"))
    addressees = people_in(_members(quotations, "addressees"))
    options = people_in(_options(quotations))
    options = options.with_columns(character=pl.when(was_speaker).then("speaker").otherwise("character"))

    # A speaker who has been merged with another candidate gains that one's probability.
    joined = options.filter(is_speaker, ~was_speaker).group_by("id").agg(gained=pl.col("probability").sum())
    gained = speakers.join(joined, on="id", how="left", maintain_order="left")["gained"].fill_null(0)
    is_removed = speakers["speaker"].is_null() & speakers["speaker_was"].is_not_null()
    confidence = pl.when(is_removed).then(0.0).otherwise(pl.col("confidence") + gained).clip(0, 1)

    updated = quotations.with_columns(
        speakers["speaker"],
        _lists(quotations, addressees.filter(~is_speaker | was_speaker), "addressees"),
        _lists(quotations, mentioned, "mentions"),
        _ranked(quotations, options),
        confidence=confidence.cast(pl.Float32),
    )
    everyone = [speakers.select("id", character="speaker", was="speaker_was"), mentioned, addressees, options]
    changed = pl.concat(rows.filter(pl.col("character").ne_missing(pl.col("was")))["id"] for rows in everyone)
    return _put(quotations, updated.filter(pl.col("id").is_in(changed.implode())))


def _followed(rows: pl.DataFrame, links: CastLinks) -> pl.DataFrame:
    """The rows with each `character` as the corrected cast has them, and who they were (`was`)."""
    return rows.with_columns(links.cast.called(links.present(rows)), was="character")


def _members(quotations: pl.DataFrame, column: str) -> pl.DataFrame:
    """A row for each `character` in a column of lists."""
    return quotations.select("id", "start", "end", character=column).explode("character").drop_nulls()


def _options(quotations: pl.DataFrame) -> pl.DataFrame:
    rows = quotations.select("id", "start", "end", "alternatives").explode("alternatives")
    return rows.drop_nulls("alternatives").unnest("alternatives")


def _lists(quotations: pl.DataFrame, rows: pl.DataFrame, column: str) -> pl.Series:
    """The rows' characters as a list for each quotation. A null list stays null."""
    distinct = rows.select("id", "character").drop_nulls().unique(maintain_order=True)
    found = quotations.select("id", column).join(
        distinct.group_by("id").agg("character"), on="id", how="left", maintain_order="left"
    )
    kept = pl.when(pl.col(column).is_not_null()).then(pl.col("character").fill_null([]))
    return found.select(kept.alias(column)).to_series()


def _ranked(quotations: pl.DataFrame, options: pl.DataFrame) -> pl.Series:
    """The options as a list for each quotation. They keep their order, unless two of them have become one."""
    summed = (
        options.drop_nulls("character")
        .group_by("id", "character", maintain_order=True)
        .agg(pl.col("probability").sum(), pl.len())
        .sort(pl.col("probability") * (pl.col("len").max().over("id") > 1), descending=True, maintain_order=True)
        .select("id", alternatives=pl.struct("character", "probability"))
    )
    found = quotations.select("id").join(
        summed.group_by("id").agg("alternatives"), on="id", how="left", maintain_order="left"
    )
    return found["alternatives"].fill_null([])


def reshaped(quotations: pl.DataFrame, turns: Turns) -> pl.DataFrame:
    """With quotations added, resized and removed. The others keep their ids."""
    shaped_rows = [
        UNANSWERED | {"id": number, "start": pieces[0][0], "end": pieces[-1][1], "parts": list(map(list, pieces))}
        for number, pieces in turns.shapes.items()
        if pieces
    ]
    shaped = make("quotations", shaped_rows)
    removed = [number for number, pieces in turns.shapes.items() if not pieces]
    kept = quotations.filter(~pl.col("id").is_in(removed)).update(shaped["id", "start", "end", "parts"], on="id")
    added = shaped.join(kept, on="id", how="anti")
    rows = pl.concat([kept, added]).sort("start", "id")
    return rows.with_columns(turns.depths(rows["start"]))


def answered(quotations: pl.DataFrame, turns: Turns, cast: Cast) -> pl.DataFrame:
    """With what people have said of each quotation in place of what the model said."""
    answers = turns.answers.items()
    speakers = [(number, cast.name(given["speaker"])) for number, given in answers if "speaker" in given]
    addressees = [(number, _names(cast, given["addressees"])) for number, given in answers if "addressees" in given]
    mentions = [(number, _names(cast, given["mentions"])) for number, given in answers if "mentions" in given]
    types = [(number, given["type"]) for number, given in answers if "type" in given]
    cues = [(number, *(given["cue"] or (None, None))) for number, given in answers if "cue" in given]

    quotations = _with_speakers(quotations, _by_id(speakers, "speaker"))
    quotations = _put(quotations, _by_id(addressees, "addressees"))
    quotations = _put(quotations, _by_id(mentions, "mentions"))
    quotations = _put(quotations, _by_id(types, "type"))
    quotations = _put(quotations, _by_id(cues, "cue_start", "cue_end"))
    quotations = _put(quotations, _by_id(list(turns.media.items()), "medium"))
    return _addressed_as_thought(quotations, [number for number, _ in addressees])


def _addressed_as_thought(quotations: pl.DataFrame, answered: list[int]) -> pl.DataFrame:
    """A thought has no addressee, unless a person has given it one."""
    unheard = IS_THOUGHT & ~pl.col("id").is_in(answered)
    return quotations.with_columns(
        addressees=pl.when(unheard).then(pl.col("addressees").list.head(0)).otherwise("addressees")
    )


def _names(cast: Cast, people: list[int]) -> list[str]:
    """Each name once, since two of the people may have been merged, and none for somebody who has been removed."""
    return list(dict.fromkeys(filter(None, map(cast.name, people))))


def _by_id(rows: Sequence[tuple], *columns: str) -> pl.DataFrame:
    """Rows that each hold a quotation's id, and its values for these columns."""
    schema = {column: SCHEMAS["quotations"][column] for column in ("id", *columns)}
    return pl.DataFrame(rows, schema, orient="row")


def _put(quotations: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    return quotations.update(rows, on="id", include_nulls=True) if rows.height else quotations


def _with_speakers(quotations: pl.DataFrame, speakers: pl.DataFrame) -> pl.DataFrame:
    """When the addressee turns out to be the speaker, the two change places."""
    if speakers.is_empty():
        return quotations
    rows = quotations.rename({"speaker": "was"}).join(speakers, on="id", maintain_order="left")
    listeners = rows.select("id", "was", "speaker", character="addressees").explode("character")
    swapped = pl.when(pl.col("character") == pl.col("speaker")).then("was").otherwise("character")
    chosen = speakers.select("id", character="speaker", probability=pl.lit(1, pl.Float32))
    others = _options(rows).select("id", "character", probability=pl.lit(0, pl.Float32))
    changed = rows.select(
        "id",
        "speaker",
        _lists(rows, listeners.with_columns(character=swapped), "addressees"),
        _ranked(rows, pl.concat([chosen, others])),
        confidence=pl.lit(1, pl.Float32),
        source=pl.lit("person"),
    )
    return _put(quotations, changed)


def unanswered(quotations: pl.DataFrame) -> pl.DataFrame:
    """The spans alone, for an annotator from whom the model's answers are hidden."""
    spans = make("quotations", quotations.select("id", "start", "end", "parts", "depth", "medium", "source"))
    kinds = SCHEMAS["quotations"]
    return spans.with_columns(
        pl.col(name).fill_null(pl.lit([], kinds[name])) for name in ("addressees", "mentions", "alternatives")
    )


def requoted(quoted: pl.DataFrame, quotations: pl.DataFrame, turns: Turns, text: str) -> pl.DataFrame:
    """`quoted`, with the stretches of the added, resized and removed quotations to match."""
    is_shaped = pl.col("id").is_in(list(turns.shapes))
    old, new = (parts(frame.filter(is_shaped)) for frame in (turns.predicted, quotations))
    first_turn = int(quoted["turn"].to_numpy().max(initial=0)) + 1
    rows = with_marks(text, new.select("start", "end", "medium", turn=pl.col("id") + first_turn))
    kept = quoted.filter(~pl.col("start").is_in([*old["start"], *new["start"]]))
    stretches = pl.concat([kept, make("quoted", rows)]).sort("start")
    return stretches.with_columns(turns.depths(stretches["start"]))
