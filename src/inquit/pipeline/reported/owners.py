"""Whose speech or thought a stretch may be, and what is known of each candidate."""

from collections.abc import Callable, Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.english.reporting import REFLEXIVES, SPOKEN_KINDS
from inquit.pipeline.reported.narration import KINDS, dep, row, upos, word

Model = Callable[[Mapping[str, NDArray]], NDArray[np.float64]]

FILE = "reported-owners.onnx"
UNKNOWN_BELOW = 0.15  # with no candidate as likely as this, the stretch is nobody's
LEANING = {"free": 0.5, "indirect": 0.2}
# These say who a candidate is. All the other columns of `candidates` are features.
WHO = ("stretch", "character", "mention")
MENTIONS_BEFORE, MENTIONS_AFTER = 15, 4  # whoever they mean is a candidate
MOST_MENTIONS = 120  # before a stretch, with those in other stretches
MIND_SENSES = ("verb.cognition", "verb.emotion", "verb.perception", "noun.cognition", "noun.feeling")
NEAR, FAR = 600, 6_000  # characters of text
SHARES_SUBJECT = ("conj", "advcl", "xcomp", "acl", "obj", "obl")
STRIDE = 1 << 32  # keeps each person's offsets apart from the next one's


class Timeline:
    """The places where each person does some one thing. It answers for many pairs of a person and a place at once."""

    def __init__(self, events: pl.DataFrame, people: NDArray[np.int64]) -> None:
        keys = events["person"].to_numpy().astype(np.int64) * STRIDE + events["start"].to_numpy()
        self._keys = np.concatenate([[-STRIDE], np.sort(keys), [np.iinfo(np.int64).max // 2]])
        self._base = people * STRIDE

    def count(self, starts: NDArray, ends: NDArray) -> NDArray[np.int64]:
        return self._index(ends) - self._index(starts)

    def since(self, places: NDArray) -> NDArray[np.int64]:
        """How long ago, or `FAR`."""
        return np.minimum(self._base + places - self._keys[self._index(places) - 1], FAR)

    def until(self, places: NDArray) -> NDArray[np.int64]:
        return np.minimum(self._keys[self._index(places)] - self._base - places, FAR)

    def _index(self, places: NDArray) -> NDArray[np.int64]:
        return np.searchsorted(self._keys, self._base + places)


def with_owners(tables: Tables, words: pl.DataFrame, stretches: pl.DataFrame, model: Model) -> pl.DataFrame:
    """The stretches, each with its likeliest `character`, their `mention`, and the `character_confidence`."""
    pairs = candidates(tables, words, stretches)
    scored = pairs.select(*WHO, chance=model(as_arrays(pairs)))
    numbered, chance = stretches.with_row_index("stretch"), pl.col("character_confidence")
    best = _along_paragraph(scored, numbered).filter(chance >= UNKNOWN_BELOW)
    best = best.sort(chance, maintain_order=True).unique("stretch", keep="last")
    return numbered.join(best, on="stretch", how="left", maintain_order="left")


def _along_paragraph(scored: pl.DataFrame, stretches: pl.DataFrame) -> pl.DataFrame:
    """A paragraph's thought is mostly one person's, and so is its speech, so each chance leans towards their mean."""
    size = (pl.col("end") - pl.col("start")).sqrt()
    lean = pl.col("form").replace_strict(LEANING, return_dtype=pl.Float64)
    weights = stretches.select(
        "stretch", "paragraph", "mode", lean=lean, weight=size / size.sum().over("paragraph", "mode")
    )
    own = pl.col("chance") / pl.col("chance").sum().over("stretch").clip(lower_bound=1)
    scored = scored.with_columns(chance=own).join(weights, on="stretch", maintain_order="left")
    mean = (pl.col("chance") * pl.col("weight")).sum().over("paragraph", "mode", "character")
    return scored.select(*WHO, character_confidence=pl.col("chance") + pl.col("lean") * (mean - pl.col("chance")))


def as_arrays(features: pl.DataFrame) -> dict[str, NDArray[np.float32]]:
    """The columns that are numbers or truth values. What is missing is NaN."""
    numbers = features.select(pl.exclude(pl.String).cast(pl.Float32))
    return {column.name: column.to_numpy() for column in numbers}


def candidates(tables: Tables, words: pl.DataFrame, stretches: pl.DataFrame) -> pl.DataFrame:
    """A row for each `stretch` (its row) and each `character` whom the narration around it mentions.

    `mention` is the start of the mention that ties them to it: the subject of its cue, or else the last one before it.
    """
    people = tables["characters"].select(character="name", person=pl.int_range(pl.len(), dtype=pl.Int64))
    references = _references(words, stretches).join(people, on="character", maintain_order="left")
    stretches = _with_subjects(stretches.with_row_index("stretch"), references, tables["tokens"])
    pairs = _pairs(stretches, references, tables)
    speech = tables["quotations"].select("start", character="speaker").join(people, on="character")
    outside, inside = references.filter(~pl.col("reported")), references.filter("reported")
    introduced = references.join(stretches.select("mode", start="subject"), on="start")
    events = {
        "mentioned": outside,
        "subject": outside.filter("is_subject"),
        "minds": outside.filter("minds"),
        "says": outside.filter("says"),
        "acts": outside.filter("is_name", "is_subject"),
        "thinks": introduced.filter(mode="thought"),
        "tells": introduced.filter(mode="speech"),
        # Within their own speech or thought, people are "he" or "she", and it is the others who have names.
        "named": inside.filter("is_name"),
        "pronoun": inside.filter(~pl.col("is_name")),
        "inward": inside.filter(~pl.col("is_name"), pl.col("minds") | pl.col("is_reflexive")),
        "speaks": speech,
    }
    timelines = {name: Timeline(rows, pairs["person"].to_numpy()) for name, rows in events.items()}
    features = [column for name, timeline in timelines.items() for column in _around(name, timeline, pairs)]
    is_narrator = lookup(tables["narrators"], "character", pairs["start"]) == pairs["character"]
    pairs = pairs.hstack(features).with_columns(is_narrator=is_narrator.fill_null(False))
    return _with_rivals(pairs).drop("start", "end", "person")


def _references(words: pl.DataFrame, stretches: pl.DataFrame) -> pl.DataFrame:
    """Each mention in the narration, and what the word that it depends on says of the person."""
    is_spoken = pl.col("kind").is_in([KINDS.index(kind) for kind in SPOKEN_KINDS]).fill_null(False)
    is_mental = pl.col("sense").is_in(MIND_SENSES) | (pl.col("kind").is_not_null() & ~is_spoken)
    heads = words.select(head=row, head_spoken=is_spoken, head_mental=is_mental, head_mention="mention")
    tokens = words.drop_nulls("character").with_columns(
        head=pl.coalesce("tag_verb", "head"), dep=pl.when("in_tag").then(pl.lit("nsubj")).otherwise(dep)
    )  # whoever is in a tag is its subject, whatever the parser says
    tokens = tokens.join(heads, on="head", how="left", maintain_order="left")
    is_attached = pl.col("head_mention").ne_missing(pl.col("mention"))
    has_it = dep.is_in(["nsubj", "nsubj:pass", "nmod:poss", "obl:agent"]) & is_attached
    tokens = tokens.with_columns(
        is_name=upos != "PRON",
        is_subject=dep.is_in(["nsubj", "nsubj:pass"]),
        is_reflexive=word.is_in(REFLEXIVES),
        minds=has_it & pl.col("head_mental"),
        says=has_it & pl.col("head_spoken"),
        owns=pl.when(has_it).then("head"),
    )
    references = tokens.group_by("mention", maintain_order=True).agg(
        pl.col("start", "character", "row").first(),
        pl.col("is_name", "is_subject", "is_reflexive", "minds", "says").any(),
        pl.col("owns").max(),
    )
    return references.with_columns(reported=containing(stretches, references["start"]) >= 0)


def _with_subjects(stretches: pl.DataFrame, references: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """The mention that the parser makes the subject or the owner of each cue, or of a word that the cue hangs from."""
    owners = references.drop_nulls("owns").unique("owns", keep="last")
    shares = tokens.select(pl.when(dep.is_in(SHARES_SUBJECT)).then("head")).to_series()
    cue, found = stretches["cue"], []
    for _ in range(4):
        found.append(cue.replace_strict(owners["owns"], owners["start"], default=None, return_dtype=pl.Int32))
        cue = shares.gather(cue)
    return stretches.with_columns(
        subject=pl.coalesce(found),
        has_own_subject=found[0].is_not_null(),
        cue_start=tokens["start"].gather(stretches["cue"]),
    )


def _pairs(stretches: pl.DataFrame, references: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """Each stretch with each person who is mentioned around it in its chapter."""
    starts = references["start"]
    chapters = tables["chapters"][containing(tables["chapters"], stretches["start"]).clip(0)]
    # In a long reverie the thinker may go unmentioned, so only the narrator's own mentions count towards the limit.
    narrated = (~references["reported"]).cum_sum().cast(pl.Int64)
    passed = pl.concat([pl.Series([0]), narrated]).gather(starts.search_sorted(stretches["start"]))
    first = pl.max_horizontal(
        narrated.search_sorted(passed - MENTIONS_BEFORE).cast(pl.Int64),
        (starts.search_sorted(stretches["start"]).cast(pl.Int64) - MOST_MENTIONS).alias("limit"),
        starts.search_sorted(chapters["start"]).cast(pl.Int64).alias("opening"),
    )
    last = pl.min_horizontal(
        starts.search_sorted(stretches["end"]).cast(pl.Int64) + MENTIONS_AFTER,
        starts.search_sorted(chapters["end"]).cast(pl.Int64).alias("closing"),
    )
    pairs = stretches.with_columns(reference=pl.int_ranges(first, last)).explode("reference").drop_nulls("reference")
    pairs = pairs.hstack(references[pairs["reference"]].select("character", "person", "is_subject", mention="start"))
    mention, start = pl.col("mention"), pl.col("start")
    is_cue_subject = mention.eq_missing(pl.col("subject"))
    remoteness = pl.when(is_cue_subject).then(0).otherwise((mention - start).abs() + NEAR * ~pl.col("is_subject"))
    best = pairs.sort("stretch", remoteness, maintain_order=True).unique(
        ["stretch", "person"], keep="first", maintain_order=True
    )
    return best.filter(~(is_cue_subject & pl.col("is_heard")).fill_null(False)).select(
        *(*WHO, "person", "start", "end", "has_own_subject", "cue_passive", "is_heard"),
        is_cue_subject=pl.when(pl.col("subject").is_not_null()).then(is_cue_subject),
        from_cue=start - pl.col("cue_start"),
        is_free=pl.col("form") == "free",
        is_speech=pl.col("mode") == "speech",
        length=pl.col("end") - start,
    )


def _around(name: str, timeline: Timeline, pairs: pl.DataFrame) -> list[pl.Series]:
    starts, ends = pairs["start"].to_numpy().astype(np.int64), pairs["end"].to_numpy().astype(np.int64)
    columns = {
        "since": timeline.since(starts),
        "until": timeline.until(ends),
        "inside": timeline.count(starts, ends),
        "near": timeline.count(starts - NEAR, ends + NEAR // 2),
        "far": timeline.count(starts - FAR, ends + FAR),
    }
    return [pl.Series(f"{name}_{measure}", values) for measure, values in columns.items()]


def _with_rivals(pairs: pl.DataFrame) -> pl.DataFrame:
    """How each candidate compares with the others for the same stretch."""
    distances, counts = pl.col("^.*_(since|until)$"), pl.col("^.*_(inside|near|far)$")
    return pairs.with_columns(
        (distances - distances.min().over("stretch")).name.suffix("_behind"),
        (counts / (counts.sum().over("stretch") + 1)).name.suffix("_share"),
        subject_after_cue=pl.col("from_cue") - pl.col("subject_since"),
        mention_after_cue=pl.col("from_cue") - pl.col("mentioned_since"),
    )
