"""The evidence table: one row for each span that counts towards a character's six components."""

import polars as pl

from inquit.core.schemas import EVIDENCE_KEY, IS_THOUGHT, SPAN
from inquit.core.spans import containing, cut_to, innermost, lookup, parts, with_chapter
from inquit.core.tables import Tables
from inquit.measures import llm
from inquit.measures.characterisation import describable

# `counterpart` is the first addressee of a C row, and the speaker of a DC row. `address` is set on DC rows alone,
# and is true when the character is spoken to as well as spoken of.
FOUND = {"character": pl.String, "component": pl.String, **SPAN, "counterpart": pl.String, "address": pl.Boolean}
COLUMNS = ("character", "component", "start", "end", "chapter", "counterpart", "address")


def evidence(tables: Tables) -> pl.DataFrame:
    """Every piece of evidence in order of the text, with people's edits applied."""
    found = found_spans(tables)
    return assemble(tables, _with_llm_spans(tables, found) if "llm_labelled" in tables else found)


def found_spans(tables: Tables) -> pl.DataFrame:
    """The evidence that the analysis gives, before any edit."""
    said = _outside_thought(tables, _predicates(tables))
    sources = (_names(tables), _communication(tables), said, _free_thought(tables, said), _discussion(tables))
    return pl.concat([pl.DataFrame(schema=FOUND), *sources], how="diagonal_relaxed").cast(pl.Schema(FOUND))


def assemble(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """The evidence table from spans that have the columns of `FOUND`, whichever engine found them."""
    rows = _edited(tables, found.select(list(FOUND)).drop_nulls("character"))
    placed = with_chapter(rows, tables["chapters"]).drop_nulls("chapter")
    return placed.sort("start", "end", "component", "character").select(COLUMNS)


def with_counterparts(tables: Tables, spans: pl.DataFrame) -> pl.DataFrame:
    """`spans` with the `counterpart` and `address` that the quotation around each one implies."""
    quotations = tables["quotations"]
    people = quotations.select("speaker", pl.col("addressees").fill_null([]), quotation="id")
    discussed, speaking = pl.col("component") == "DC", pl.col("component") == "C"
    return (
        spans.with_columns(innermost(quotations, spans["start"]))
        .join(people, on="quotation", how="left", maintain_order="left")
        .with_columns(
            counterpart=pl.when(discussed).then("speaker").when(speaking).then(pl.col("addressees").list.first()),
            address=pl.when(discussed).then(pl.col("addressees").list.contains(pl.col("character")).fill_null(False)),
        )
        .select(list(FOUND))
    )


def _with_llm_spans(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """A language model's spans take the place of the pipeline's, except those that a person has edited."""
    spans = tables.derived(llm.labelled_spans)
    labelled = with_counterparts(llm.with_labelled_speakers(tables, spans), spans)
    others = labelled.filter(pl.col("character").ne_missing(pl.col("counterpart")))
    edited = found.join(tables["evidence_edits"], on=EVIDENCE_KEY, how="semi")
    return pl.concat([found.filter(~llm.decided(tables, found)), others, edited]).unique(EVIDENCE_KEY, keep="first")


def _names(tables: Tables) -> pl.DataFrame:
    names = tables["mentions"].filter(pl.col("kind") == "name")
    return names.select("character", "start", "end", component=pl.lit("N"))


def _communication(tables: Tables) -> pl.DataFrame:
    """A quotation is communication, unless it is only thought."""
    component = pl.when(IS_THOUGHT).then(pl.lit("I")).otherwise(pl.lit("C"))
    return tables["quotations"].select(
        "start", "end", character="speaker", component=component, counterpart=pl.col("addressees").list.first()
    )


def _predicates(tables: Tables) -> pl.DataFrame:
    """Descriptions are counted in sentences, so a character has at most one in each."""
    subjects = tables["mentions"].select("character", mention="start")
    said = tables["predicates"].join(subjects, on="mention").drop("mention")
    described = tables["predicates"].filter(component="DN").join(describable(tables), on="mention")
    sentences = (
        described.with_columns(sentence=containing(tables["sentences"], described["start"]))
        .group_by("character", "component", "sentence")
        .agg(pl.col("start").min(), pl.col("end").max())
    )
    return pl.concat([said.filter(pl.col("component") != "DN"), sentences.select(said.columns)])


def _outside_thought(tables: Tables, said: pl.DataFrame) -> pl.DataFrame:
    """What one person supposes another to feel is no interiority, and a quoted thought has been counted whole."""
    owner = pl.lit(lookup(tables["reported"], "character", said["start"]))
    thoughts = tables["quotations"].filter(IS_THOUGHT)
    is_counted = pl.lit(innermost(thoughts, said["start"])).is_not_null()
    is_supposed = (owner != pl.col("character")).fill_null(False)
    return said.filter((pl.col("component") != "I") | ~(is_counted | is_supposed))


def _free_thought(tables: Tables, said: pl.DataFrame) -> pl.DataFrame:
    """Each sentence of free thought is interiority, unless a verb of thought or feeling already counts for it."""
    sentences = tables["sentences"]

    def by_sentence(spans: pl.DataFrame) -> pl.DataFrame:
        return spans.select("character", "start", "end", sentence=containing(sentences, spans["start"]))

    free = by_sentence(cut_to(tables["reported"].filter(mode="thought", form="free"), sentences))
    uncounted = free.join(by_sentence(said.filter(component="I")), on=["character", "sentence"], how="anti")
    whole = uncounted.group_by("character", "sentence").agg(pl.col("start").min(), pl.col("end").max())
    return whole.select("character", "start", "end", component=pl.lit("I"))


def _discussion(tables: Tables) -> pl.DataFrame:
    """A row for each sentence that is uttered and each person, other than the speaker, whom it refers to."""
    quotations, mentions = tables["quotations"], tables["mentions"].drop_nulls("character")
    spoken = mentions.select("character", innermost(quotations, mentions["start"]).alias("id"), "start", "end")
    spoken = _as_listed(_spoken_sentence(tables, spoken.drop_nulls("id")), quotations)
    return (
        spoken.join(quotations.filter(~IS_THOUGHT).select("id", "addressees", counterpart="speaker"), on="id")
        .filter(pl.col("character").ne_missing(pl.col("counterpart")))
        .select(
            *("character", "start", "end", "counterpart"),
            component=pl.lit("DC"),
            address=pl.col("addressees").list.contains(pl.col("character")).fill_null(False),
        )
    )


def _spoken_sentence(tables: Tables, mentions: pl.DataFrame) -> pl.DataFrame:
    """Each mention widened to its sentence, short of any narration before or after the quotation's words."""
    sentences = tables["sentences"]
    pieces = parts(tables["quotations"].select("id", "depth", "parts")).select("id", opens="start", closes="end")
    widened = mentions.with_columns(
        lookup(sentences, edge, mentions["start"]).fill_null(mentions[edge]) for edge in ("start", "end")
    ).unique()
    first = widened.sort("start").join_asof(
        pieces.select("id", "opens", at=pl.col("closes") - 1).sort("at"),
        left_on="start",
        right_on="at",
        by="id",
        strategy="forward",
        check_sortedness=False,
    )
    both = first.sort("end").join_asof(
        pieces.select("id", "closes", at=pl.col("opens") + 1).sort("at"),
        left_on="end",
        right_on="at",
        by="id",
        check_sortedness=False,
    )
    return both.select(
        "character", "id", start=pl.max_horizontal("start", "opens"), end=pl.min_horizontal("end", "closes")
    )


def _as_listed(spoken: pl.DataFrame, quotations: pl.DataFrame) -> pl.DataFrame:
    """Where somebody has listed whom a quotation mentions, the list rules. A name with no mention counts once."""
    settled = quotations.drop_nulls("mentions")
    if settled.is_empty():
        return spoken
    listed = settled.filter(pl.col("mentions").list.len() > 0).explode("mentions")
    listed = listed.select(pl.col("mentions").alias("character"), "id", "start", "end").unique()
    return pl.concat(
        [
            spoken.join(settled, on="id", how="anti"),
            spoken.join(listed, on=["id", "character"], how="semi"),
            listed.join(spoken, on=["id", "character"], how="anti"),
        ]
    )


def _edited(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """An edit of evidence that is no longer there does nothing, and no edit makes a span count twice."""
    edits = tables["evidence_edits"]
    if edits.is_empty():
        return found
    edits = _fitted_to_descriptions(tables, edits, found)
    kept = found.join(edits, on=EVIDENCE_KEY, how="anti")
    fitting = pl.concat([edits.filter(pl.col("component").is_null()), edits.join(found, on=EVIDENCE_KEY, how="semi")])
    new = (
        fitting.with_columns(component="relabel")
        .select(EVIDENCE_KEY)
        .drop_nulls()
        .unique()
        .join(kept, on=EVIDENCE_KEY, how="anti")
    )
    # A speech, a name or a sentence about somebody counts once, however it was selected.
    countable = pl.col("component").is_in(["N", "C", "DC"])
    new = new.join(_overlapping(new.filter(countable), kept), on=EVIDENCE_KEY, how="anti")
    # Of the other components, the words that a person chose replace those that were found there.
    kept = kept.join(_overlapping(kept, new.filter(~countable)), on=EVIDENCE_KEY, how="anti")
    return pl.concat([kept, with_counterparts(tables, new)])


def _fitted_to_descriptions(tables: Tables, edits: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """An edit of a description holds for its sentence, though a later analysis marks other words there."""

    def with_sentence(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.with_columns(sentence=containing(tables["sentences"], rows["start"]))

    key = ["character", "component", "sentence"]
    described = with_sentence(found.filter(component="DN").select(EVIDENCE_KEY))
    described = described.unique(key, keep="none")  # a language model may have marked several
    return with_sentence(edits).update(described, on=key).drop("sentence")


def _overlapping(spans: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    """The `spans` that share words with one of the `others` for the same character and component."""
    group = ["character", "component"]
    reaches = others.sort("start").select(*group, begins="start", reach=pl.col("end").cum_max().over(group))
    last_begun = (
        spans.select(EVIDENCE_KEY)
        .with_columns(last=pl.col("end") - 1)
        .sort("last")
        .join_asof(reaches, left_on="last", right_on="begins", by=group, check_sortedness=False)
    )
    return last_begun.filter(pl.col("reach") > pl.col("start"))
