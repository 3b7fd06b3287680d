"""A language model's stored answers, read under the cast and chapters as they now are."""

import polars as pl

from inquit.core.llm_tables import followed, in_labelled
from inquit.core.schemas import COMPONENTS, EVIDENCE_KEY, make
from inquit.core.spans import containing, innermost, with_chapter
from inquit.core.tables import Tables


def decided(tables: Tables, spans: pl.DataFrame) -> pl.Series:
    """Whether each span is for the language model to decide: in a labelled passage, and not settled by a person.

    A person who has named a quotation's speaker has settled its C; one who has listed its mentions, its DC; and one
    who has given a name to somebody else, that N.
    """
    quotations = tables["quotations"]
    inside = innermost(quotations, spans["start"])
    settled = {
        "C": inside.is_in(quotations.filter(source="person")["id"].implode()),
        "DC": inside.is_in(quotations.drop_nulls("mentions")["id"].implode()),
        "N": pl.Series(containing(tables["moved_names"], spans["start"]) >= 0),
    }
    open_ones = in_labelled(spans, tables["llm_labelled"])
    for component, closed in settled.items():
        open_ones &= ~((spans["component"] == component) & closed.fill_null(False))
    return open_ones


def labelled_spans(tables: Tables) -> pl.DataFrame:
    """The spans in force, each with its `character`."""
    stored = tables["llm_spans"]
    if stored.is_empty():
        return make("evidence_edits").select(EVIDENCE_KEY)
    spans = stored.with_columns(followed(stored["person"], tables)).drop("person")
    spans = spans.filter(decided(tables, spans)).drop_nulls("character").unique(maintain_order=True)
    return spans.join(_overruled(spans, tables["evidence_edits"]), on=EVIDENCE_KEY, how="anti", maintain_order="left")


def _overruled(spans: pl.DataFrame, edits: pl.DataFrame) -> pl.DataFrame:
    """The spans that say again, with other bounds, what a person has rejected, relabelled or added."""
    ruled = edits.select("character", component=pl.concat_list("component", "relabel"), opens="start", closes="end")
    pairs = spans.join(ruled.explode("component"), on=["character", "component"])
    overlapping = pairs.filter(pl.col("start") < pl.col("closes"), pl.col("opens") < pl.col("end"))
    return overlapping.join(edits, on=EVIDENCE_KEY, how="anti")


def sources(tables: Tables, evidence: pl.DataFrame) -> pl.DataFrame:
    """Rows of evidence with their `source`: model, llm or person."""
    edits = tables["evidence_edits"].with_columns(component="relabel")
    rows = evidence.with_columns(source=pl.lit("model"))
    for source, spans in (("llm", tables.derived(labelled_spans)), ("person", edits)):
        if not spans.is_empty():
            rows = rows.update(spans.select(EVIDENCE_KEY).unique().with_columns(source=pl.lit(source)), on=EVIDENCE_KEY)
    return rows


def with_labelled_speakers(tables: Tables, spans: pl.DataFrame) -> Tables:
    """The tables with the speakers that the C spans give, who are the counterparts of the DC spans."""
    said = spans.filter(component="C").select("start", "end", speaker="character").unique(["start", "end"])
    quotations = tables["quotations"].update(said, on=["start", "end"])
    return tables.replace(
        quotations=quotations.with_columns(pl.col("addressees").list.set_difference(pl.concat_list("speaker")))
    )


def counts(tables: Tables) -> pl.DataFrame:
    """The counts for each chapter that still has the bounds that it had when they were asked for."""
    stored = tables["llm_counts"]
    rows = stored.with_columns(followed(stored["person"], tables)).drop_nulls("character")
    summed = (
        rows.join(tables["chapters"], on=["start", "end"])
        .group_by("task", "chapter", "character")
        .agg(pl.col(COMPONENTS).sum())
    )
    totals = summed.with_columns(total=pl.sum_horizontal(COMPONENTS), evidence=pl.lit(False))
    return totals.sort("task", "chapter", "total", "character", descending=[False, False, True, False])


def runs(tables: Tables) -> pl.DataFrame:
    """For each task and model, what was kept and dropped, the cost, and the ratios of Mian and others (2026).

    Each ratio is to the chapter's own tokens, and is averaged over the chapters. The time is in hundredths of a second.
    """
    rows, size = with_chapter(tables["llm_runs"], tables["chapters"]), pl.col("text_tokens")
    return (
        rows.sort("start")
        .group_by("task", "model", maintain_order=True)
        .agg(
            pl.col("chapter").alias("chapters"),
            pl.col("requests", "kept", "not_in_text", "not_in_cast", "dropped_otherwise").sum(),
            pl.col("input_tokens", "output_tokens", "seconds").sum(),
            input_ratio=(pl.col("input_tokens") / size).mean(),
            output_ratio=(pl.col("output_tokens") / size).mean(),
            time_ratio=(100 * pl.col("seconds") / size).mean(),
        )
    )
