"""How domestic a book or a chapter is, and how dialogue goes with space."""

import math

import polars as pl

from inquit.measures.space.passages import SETTINGS, legible

Z_95 = 1.959964


def domesticity(found: pl.DataFrame, groups: pl.DataFrame | None = None) -> pl.DataFrame:
    """One row, or one for each row of `groups`, whose columns the passages share. Trash is counted and left out."""
    setting, score = pl.col("setting"), pl.when(pl.col("setting").is_in(SETTINGS)).then("domestic")
    counts = {"passages": score.count()} | {name: (setting == name).sum() for name in (*SETTINGS, "trash")}
    columns = {
        "share": (counts["domestic"] / counts["passages"]).fill_nan(None),
        "undecided": (counts["ambiguous"] / counts["passages"]).fill_nan(None),
        "mean": score.mean(),
        **counts,
    }
    for name, best in (("most", score.max()), ("least", score.min())):
        for column, suffix in (("domestic", "score"), ("start", "start"), ("end", "end"), ("text", "text")):
            columns[f"{name}_{suffix}"] = pl.col(column).filter(score == best).first()
    if groups is None:
        summary = found.select(**columns)
    else:
        grouped = found.group_by(groups.columns).agg(**columns)
        summary = groups.join(grouped, on=groups.columns, how="left", maintain_order="left")
    return summary.with_columns(pl.col(*counts).fill_null(0).cast(pl.Int32))


def scene_shares(scenes: pl.DataFrame, groups: pl.DataFrame | None = None) -> pl.DataFrame:
    """As `domesticity`: the share of words `at_home` in scenes that have a setting, and the share in `summary`."""
    home, other, summary = (pl.col("words").filter(setting=name).sum() for name in ("domestic", "other", "summary"))
    shares = {"at_home": home / (home + other), "summary": summary / (home + other + summary)}
    if groups is None:
        return scenes.select(**shares).fill_nan(None)
    grouped = scenes.group_by(groups.columns).agg(**shares).fill_nan(None)
    return groups.join(grouped, on=groups.columns, how="left", maintain_order="left").select(list(shares))


def dialogue_table(found: pl.DataFrame) -> pl.DataFrame:
    """Passages with and without dialogue in each setting."""
    counts = legible(found).group_by("setting").agg(dialogue=pl.col("dialogue").sum(), total=pl.len())
    table = pl.DataFrame({"setting": SETTINGS}).join(counts, on="setting", how="left", maintain_order="left")
    dialogue, total = (pl.col(name).fill_null(0).cast(pl.Int64) for name in ("dialogue", "total"))
    share = (dialogue / total).fill_nan(None)
    return table.select("setting", dialogue, no_dialogue=total - dialogue, total=total, dialogue_share=share)


def dialogue_ratios(table: pl.DataFrame) -> pl.DataFrame:
    """How much likelier dialogue makes a domestic setting, and the reverse. `table` may stack several books' tables."""
    counts = table.select("setting", "dialogue", "no_dialogue", total=pl.col("dialogue") + pl.col("no_dialogue"))
    home, other, everywhere = (
        rows.drop("setting").sum().row(0, named=True)
        for rows in (counts.filter(setting="domestic"), counts.filter(setting="other"), counts)
    )
    at_home = _ratio(home["dialogue"], everywhere["dialogue"], home["no_dialogue"], everywhere["no_dialogue"])
    talking = _ratio(home["dialogue"], home["total"], other["dialogue"], other["total"])
    comparisons = [
        ("domestic", "with dialogue", "without dialogue", *at_home),
        ("dialogue", "domestic", "other", *talking),
    ]
    names = dict.fromkeys(("outcome", "among", "against"), pl.String)
    figures = dict.fromkeys(("share", "against_share", "ratio", "low", "high"), pl.Float64)
    return pl.DataFrame(comparisons, names | figures, orient="row")


def _ratio(hits: int, total: int, other_hits: int, other_total: int) -> tuple[float | None, ...]:
    """Two shares, their ratio, and its 95% interval by Katz's logarithmic method."""
    share, other = (hits / total if total else None), (other_hits / other_total if other_total else None)
    if share is None or not other:
        return share, other, None, None, None
    if not hits:
        return share, other, 0.0, None, None
    log_variance = 1 / hits - 1 / total + 1 / other_hits - 1 / other_total
    spread = math.exp(Z_95 * math.sqrt(max(0, log_variance)))
    return share, other, share / other, share / other / spread, share / other * spread
