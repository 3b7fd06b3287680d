"""Whose speech or thought a stretch may be, and what is known of each candidate."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.english.pronouns import NOMINATIVE, OBJECTIVE
from inquit.pipeline.reported.narration import dep, is_spoken, row, upos, word, xpos
from inquit.pipeline.reported.timeline import FAR, Timeline

# These say who a candidate is. All the other columns of `candidates` are features.
WHO = ("stretch", "character", "mention")
MENTIONS_BEFORE, MENTIONS_AFTER = 15, 4  # whoever they mean is a candidate
MOST_MENTIONS = 120  # before a stretch, with those in other stretches
MIND_SENSES = ("verb.cognition", "verb.emotion", "verb.perception", "noun.cognition", "noun.feeling")
NEAR = 600  # characters of text
SHARES_SUBJECT = ("conj", "advcl", "xcomp", "acl", "obj", "obl")
FEW_MINDS = 20  # mentions of thinking or feeling, below which a share of them says little
MOST_HEADS = 4  # that are searched for the subject of a cue

Features = Iterator[tuple[str, NDArray[np.int64]]]


def candidates(tables: Tables, words: pl.DataFrame, stretches: pl.DataFrame) -> pl.DataFrame:
    """A row for each `stretch` (its row) and each `character` whom the narration around it mentions.

    `mention` is the start of the mention that ties them to it: the subject of its cue, or else the nearest one.
    """
    people = tables["characters"].select("gender", character="name", person=pl.int_range(pl.len(), dtype=pl.Int64))
    references = _references(words, stretches).join(people, on="character", maintain_order="left")
    references = references.with_columns(
        sureness=tables["mentions"]["confidence"].gather(references["mention"]),
        of_minds=pl.col("minds").sum().over("person") / (pl.col("minds").sum() + FEW_MINDS),
    )
    stretches = _with_subjects(stretches.with_row_index("stretch"), references, tables["tokens"])
    pairs = _pairs(stretches, references, tables)
    events = _events(references, stretches, tables["quotations"], people)
    timelines = {name: Timeline(rows, pairs["person"].to_numpy()) for name, rows in events.items()}
    features = [*_around_stretch(timelines, pairs), *_around_cue(timelines, pairs, tables, words)]
    features += _of_gender(pairs, words)
    pairs = pairs.hstack([pl.Series(name, values) for name, values in features])
    return _with_rivals(pairs).drop("start", "end", "cue", "person", "gender")


def _references(words: pl.DataFrame, stretches: pl.DataFrame) -> pl.DataFrame:
    """Each mention in the narration, and what the word that it depends on says of the person."""
    is_mental = pl.col("sense").is_in(MIND_SENSES) | (pl.col("kind").is_not_null() & ~is_spoken)
    heads = words.select(head=row, head_spoken=is_spoken, head_mental=is_mental, head_mention="mention")
    tokens = _with_roles(words).join(heads, on="head", how="left", maintain_order="left")
    is_attached = pl.col("head_mention").ne_missing(pl.col("mention"))
    has_it = dep.is_in(["nsubj", "nsubj:pass", "nmod:poss", "obl:agent"]) & is_attached
    tokens = tokens.with_columns(
        is_name=upos != "PRON",
        is_subject=dep.is_in(["nsubj", "nsubj:pass"]),
        minds=has_it & pl.col("head_mental"),
        says=has_it & pl.col("head_spoken"),
        owns=pl.when(has_it).then("head"),
    )
    references = tokens.group_by("mention", maintain_order=True).agg(
        pl.col("start", "character", "is_object").first(),
        pl.col("is_possessor").last(),
        pl.col("is_name", "is_subject", "minds", "says").any(),
        pl.col("owns").max(),
    )
    return references.with_columns(reported=containing(stretches, references["start"]) >= 0)


def _with_roles(words: pl.DataFrame) -> pl.DataFrame:
    """The words that mean a character. The parser often mistakes their role, so the words beside them tell it too."""
    is_governed = (upos.shift() == "ADP") | ((upos.shift() == "VERB") & ~pl.col("in_tag"))
    is_possessor = (xpos == "PRP$") | (xpos.shift(-1) == "POS")
    is_object = (is_governed & ~word.is_in(NOMINATIVE)) | (word.is_in(OBJECTIVE) & ~is_possessor) | (dep == "iobj")
    roles = words.with_columns(is_object=is_object.fill_null(False), is_possessor=is_possessor.fill_null(False))
    is_tag_subject = pl.col("in_tag") & ~pl.col("is_object")
    return roles.drop_nulls("character").with_columns(
        head=pl.coalesce("tag_verb", "head"), dep=pl.when(is_tag_subject).then(pl.lit("nsubj")).otherwise(dep)
    )


def _with_subjects(stretches: pl.DataFrame, references: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """The mention that the parser makes the subject or the owner of each cue, or of a word that the cue hangs from."""
    owners = references.drop_nulls("owns").unique("owns", keep="last")
    shares = tokens.select(pl.when(dep.is_in(SHARES_SUBJECT)).then("head")).to_series()
    cue, found = stretches["cue"], []
    for _ in range(MOST_HEADS):
        found.append(cue.replace_strict(owners["owns"], owners["start"], default=None, return_dtype=pl.Int32))
        cue = shares.gather(cue)
    known = references.select(
        subject="start", subject_gender="gender", subject_is_name="is_name", subject_sureness="sureness"
    )
    stretches = stretches.with_columns(subject=pl.coalesce(found), cue_start=tokens["start"].gather(stretches["cue"]))
    return stretches.join(known, on="subject", how="left", maintain_order="left")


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
    own = ("character", "person", "gender", "is_subject", "is_name", "sureness", "of_minds")
    pairs = pairs.hstack(references[pairs["reference"]].select(*own, mention="start"))
    mention, start = pl.col("mention"), pl.col("start")
    is_cue_subject = mention.eq_missing(pl.col("subject"))
    remoteness = pl.when(is_cue_subject).then(0).otherwise((mention - start).abs() + NEAR * ~pl.col("is_subject"))
    best = pairs.sort("stretch", remoteness, maintain_order=True).unique(
        ["stretch", "person"], keep="first", maintain_order=True
    )
    return best.filter(~(is_cue_subject & pl.col("is_heard")).fill_null(False)).select(
        *(*WHO, "person", "start", "end", "cue_spoken", "cue_passive", "is_heard"),
        *("gender", "is_name", "sureness", "of_minds", "subject_is_name", "subject_sureness"),
        like_subject=pl.col("gender") == pl.col("subject_gender"),
        cue=pl.coalesce("cue_start", start),
        is_cue_subject=pl.when(pl.col("subject").is_not_null()).then(is_cue_subject),
        from_cue=start - pl.col("cue_start"),
        is_free=pl.col("form") == "free",
        is_speech=pl.col("mode") == "speech",
        length=pl.col("end") - start,
    )


def _events(
    references: pl.DataFrame, stretches: pl.DataFrame, quotations: pl.DataFrame, people: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    """The `person` and the `start` of each kind of event that shows who is at hand."""
    outside, inside = references.filter(~pl.col("reported")), references.filter("reported")
    thinkers = stretches.filter(mode="thought").select(start="subject")
    hearers = quotations.select("start", character=pl.col("addressees").list.first())
    return {
        "mentioned": outside,
        "subject": outside.filter("is_subject"),
        "agent": outside.filter(~pl.col("is_object"), ~pl.col("is_possessor")),
        "object": outside.filter("is_object"),
        "minds": outside.filter("minds"),
        "says": outside.filter("says"),
        "acts": outside.filter("is_name", "is_subject"),
        "thinks": references.join(thinkers, on="start"),
        "tells": references.join(stretches.filter(mode="speech").select(start="subject"), on="start"),
        "speaks": quotations.select("start", character="speaker").join(people, on="character"),
        "listens": hearers.join(people, on="character"),
        # Within their own speech or thought, people are "he" or "she", and it is the others who have names.
        "named": inside.filter("is_name"),
        "pronoun": inside.filter(~pl.col("is_name")),
    }


def _around_stretch(timelines: Mapping[str, Timeline], pairs: pl.DataFrame) -> Features:
    starts, ends = pairs["start"].to_numpy(), pairs["end"].to_numpy()
    in_narration = ("mentioned", "subject", "agent", "minds", "says", "acts")
    for name in (*in_narration, "thinks", "tells", "speaks", "listens", "named"):
        yield f"{name}_since", timelines[name].since(starts)
        yield f"{name}_until", timelines[name].until(ends)
        yield f"{name}_far", timelines[name].count(starts - FAR, ends + FAR)
    for name in ("mentioned", "subject", "agent", "minds", "acts", "named", "pronoun"):
        yield f"{name}_near", timelines[name].count(starts - NEAR, ends + NEAR // 2)
    for name in ("named", "pronoun"):
        yield f"{name}_inside", timelines[name].count(starts, ends)


def _around_cue(
    timelines: Mapping[str, Timeline], pairs: pl.DataFrame, tables: Tables, words: pl.DataFrame
) -> Features:
    """Who comes before and after the reporting word, and who opens its sentence and its paragraph."""
    cues, agents = pairs["cue"].to_numpy(), timelines["agent"]
    for name in ("mentioned", "subject", "agent"):
        yield f"cue_{name}_since", timelines[name].since(cues)
    yield "cue_object_until", timelines["object"].until(cues)
    yield "cue_agent_until", agents.until(cues)
    for unit in ("sentences", "paragraphs"):
        openings = lookup(tables[unit], "start", cues).to_numpy()
        yield f"into_{unit}", cues - openings
        yield f"{unit}_agent_until", agents.until(openings)
        yield f"{unit}_agent_inside", agents.count(openings, cues)
    # In "the footman told her", the subject is nearer than any candidate, and is none of them.
    is_somebody = (pl.col("sense") == "noun.person") | word.is_in(NOMINATIVE)
    strangers = words.filter(is_somebody, dep == "nsubj", pl.col("character").is_null()).select("start", person=0)
    yield "stranger_lead", agents.since(cues) - Timeline(strangers, np.zeros(pairs.height, np.int64)).since(cues)


def _of_gender(pairs: pl.DataFrame, words: pl.DataFrame) -> Features:
    """Where "he" or "she" stands, whichever fits the candidate. This holds even if the pronoun was linked wrongly."""
    numbers = {"male": 1, "female": 2}
    pronouns = words.select("start", person=word.replace_strict({"he": 1, "she": 2}, default=None)).drop_nulls()
    fitting = Timeline(pronouns, pairs["gender"].replace_strict(numbers, default=0).to_numpy())
    starts, ends = pairs["start"].to_numpy(), pairs["end"].to_numpy()
    yield "fitting_inside", fitting.count(starts, ends)
    yield "fitting_since", fitting.since(starts)
    yield "fitting_until", fitting.until(starts)
    yield "cue_fitting_since", fitting.since(pairs["cue"].to_numpy())


def _with_rivals(pairs: pl.DataFrame) -> pl.DataFrame:
    """How each candidate compares with the others for the same stretch."""
    distances, counts = pl.col("^.*_(since|until)$"), pl.col("^.*_(inside|near|far)$")
    return pairs.with_columns(
        (distances - distances.min().over("stretch")).name.suffix("_behind"),
        (counts / (counts.sum().over("stretch") + 1)).name.suffix("_share"),
    )
