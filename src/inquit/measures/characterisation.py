"""What each character does, undergoes, is and has, and who says so."""

import polars as pl

from inquit.core.schemas import TRAIT
from inquit.core.spans import innermost, lookup, with_chapter
from inquit.core.tables import Tables
from inquit.measures.doubt import IS_DOUBTFUL
from inquit.measures.keyness import log_odds

# A word is counted only if the model is this sure whom its pronoun or noun means.
SURE_MENTION = 0.8
# A description asks for more, since it often brings in somebody new, whom the model takes for somebody known.
SURE_DESCRIBED = 0.99
SAYERS = ("narrator", "self", "others")
LEAST_USES = 2  # of a distinctive trait
KEY = ["start", "end", "character", "role"]
COLUMNS = ("chapter", "start", "end", "character", *TRAIT, "said_by", "speaker", "describes")
# A trait's word as people read it: "not smile".
WORDED = pl.when("negated").then(pl.format("not {}", "word")).otherwise("word")
_COUNT = pl.len().cast(pl.Int32)


def traits(tables: Tables) -> pl.DataFrame:
    """Every word that is said of a character, in the order of the text, with people's edits applied."""
    edits = tables["trait_edits"]
    found = _found(tables)
    descriptions = found.filter("describes").select(*KEY, "describes")
    given = edits.drop_nulls("word").join(descriptions, on=KEY, how="left")
    rows = pl.concat([found.drop("mention").join(edits, on=KEY, how="anti"), given], how="diagonal")
    rows = with_chapter(rows.sort("start", "character", "role"), tables["chapters"]).drop_nulls("chapter")
    return _with_sayers(tables, rows).with_columns(pl.col("describes").fill_null(False)).select(COLUMNS)


def traits_with_gender(tables: Tables) -> pl.DataFrame:
    """The `traits` of people, each with their `gender`."""
    people = tables["characters"].filter(kind="person").select("gender", character="name")
    return tables.derived(traits).join(people, on="character")


def sure_mentions(tables: Tables, least: float) -> pl.DataFrame:
    """The `character` of each `mention` of at `least` this confidence. "I" and "you" go by their speaker's."""
    mentions, quotations = tables["mentions"].drop_nulls("character"), tables["quotations"]
    in_doubtful_speech = innermost(quotations, mentions["start"]).is_in(quotations.filter(IS_DOUBTFUL)["id"].implode())
    follows_speech = pl.col("role").is_in(["speaker", "addressee"]).fill_null(False)
    is_likely = (pl.col("kind") == "name") | (pl.col("confidence") >= least).fill_null(True)
    is_sure = pl.when(follows_speech).then(~in_doubtful_speech.fill_null(False)).otherwise(is_likely)
    return mentions.filter(is_sure).select("character", mention="start")


def describable(tables: Tables) -> pl.DataFrame:
    """The mentions whose DN counts: the sure ones, unless a person has rejected every describing word.

    The DN of a book that was stored without `traits` does not rest on them, and stays as it was.
    """
    if "traits" not in tables:
        return tables["mentions"].select("character", mention="start")
    mentions = tables.derived(sure_mentions, SURE_DESCRIBED)
    rejected = tables["trait_edits"].filter(pl.col("word").is_null())
    if rejected.is_empty():
        return mentions
    describing = _found(tables).filter("describes")
    emptied = describing.join(describing.join(rejected, on=KEY, how="anti"), on="mention", how="anti")
    return mentions.join(emptied, on="mention", how="anti")


def _found(tables: Tables) -> pl.DataFrame:
    found = tables["traits" if "traits" in tables else "unstored_traits"]
    found = found.join(tables.derived(sure_mentions, SURE_MENTION), on="mention", maintain_order="left")
    is_described = pl.col("mention").is_in(tables.derived(sure_mentions, SURE_DESCRIBED)["mention"].implode())
    found = found.with_columns(pl.col("describes") & is_described)
    return found.unique(KEY, keep="first", maintain_order=True)


def _with_sayers(tables: Tables, rows: pl.DataFrame) -> pl.DataFrame:
    """`speaker` is whoever utters the word, a narrator too. Speech by nobody known has no `said_by`."""
    speakers = tables["quotations"].select(quotation="id", speaker=pl.when(~IS_DOUBTFUL).then("speaker"))
    rows = rows.with_columns(
        innermost(tables["quotations"], rows["start"]), teller=lookup(tables["narrators"], "character", rows["start"])
    )
    is_narrated, speaker = pl.col("quotation").is_null(), pl.col("speaker")
    said_by = (
        pl.when(is_narrated)
        .then(pl.lit("narrator"))
        .when(speaker == pl.col("character"))
        .then(pl.lit("self"))
        .when(speaker.is_not_null())
        .then(pl.lit("others"))
    )
    return rows.join(speakers, on="quotation", how="left", maintain_order="left").with_columns(
        said_by=said_by, speaker=pl.when(is_narrated).then("teller").otherwise(speaker)
    )


def said_by(sayer: str) -> pl.Expr:
    """Whether a trait is said by one of `SAYERS`, or by the character of this name."""
    return pl.col("said_by" if sayer in SAYERS else "speaker").eq_missing(sayer)


def characterisation(rows: pl.DataFrame) -> pl.DataFrame:
    """The counts of some `traits`: the most drawn character first, and each one's commonest word first."""
    by_sayer = {f"by_{sayer}": said_by(sayer).sum().cast(pl.Int32) for sayer in SAYERS}
    counts = rows.group_by("character", *TRAIT).agg(count=_COUNT, **by_sayer)
    size = pl.col("count").sum().over("character")
    ordered = counts.sort(-size, "character", -pl.col("count"), *TRAIT)
    return ordered.select("character", "role", "word", "count", "negated", *by_sayer)


def with_keyness(counts: pl.DataFrame, group: str) -> pl.DataFrame:
    """`log_odds` for counts that have a `role`: a word in one role is another item than in the next."""
    keyed = counts.with_columns(own_word="word", word=pl.format("{} {}", "role", "word"))
    return log_odds(keyed, group).with_columns(word="own_word").drop("own_word")


def distinctive_traits(rows: pl.DataFrame, top: int) -> pl.DataFrame:
    """The `top` traits that each `group` has more than the others do, the most drawn group first."""
    counts = rows.group_by("group", *TRAIT).agg(count=_COUNT)
    counts = counts.with_columns(lemma="word", word=WORDED, size=pl.col("count").sum().over("group"))
    marked = with_keyness(counts, "group").filter(pl.col("z") > 0, pl.col("count") >= LEAST_USES)
    best = marked.group_by("group", maintain_order=True).head(top)
    best = best.sort("size", "group", descending=[True, False], maintain_order=True)
    return best.select("group", "role", pl.col("lemma").alias("word"), "negated", "count", "elsewhere", "log_odds", "z")
