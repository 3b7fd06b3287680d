"""Charts of what sets the voices apart."""

import altair as alt
import polars as pl

from inquit.charts import theme

PANELS = 8
THEME_VOICES = 12
STEADY_WORDS = 300  # the rates of a voice with fewer are mostly chance


def _main(rows: pl.DataFrame, most: int, characters: bool) -> pl.DataFrame:
    """The rows of the first voices, with a `character` for a click to open."""
    kept = rows.filter(pl.col("voice").rle_id() < most)
    return kept.with_columns(character=pl.col("voice") if characters else pl.lit(None, pl.String))


def distinctive_words(words: pl.DataFrame, characters: bool) -> alt.TopLevelMixin:
    """A panel of bars for each of the main voices."""
    title = "Distinctive words"
    if words.is_empty():
        return theme.notice(title, "There is too little speech to set one voice against the others.")
    rows = _main(words, PANELS, characters)
    bars = alt.Chart(theme.data(rows), width=95 if rows["voice"].n_unique() > 2 else 240, height=alt.Step(16))
    panels = bars.mark_bar().encode(
        alt.X("z:Q", title=None, axis={"tickCount": 3}),
        alt.Y("word:N", title=None, sort=None, axis={"minExtent": 62, "labelLimit": 90}),
        alt.Facet("voice:N", title=None, columns=4, sort=rows["voice"].unique(maintain_order=True).to_list()),
        tooltip=theme.tips("word:N", "count:Q", "elsewhere:Q"),
    )
    subtitle = "The z-score of each word’s log-odds, against the speech of everyone else."
    return theme.styled(panels.resolve_scale(y="independent"), title, subtitle)


def themes(rates: pl.DataFrame, characters: bool) -> alt.TopLevelMixin:
    """A grid of voices and themes, with a dot for each rate."""
    title = "Themes by voice"
    if not rates["count"].sum():
        return theme.notice(title, "No speaker uses a word of the lists.")
    steady = rates.filter(pl.col("words") >= STEADY_WORDS)
    rows = _main((steady if steady["count"].sum() else rates).drop("commonest"), THEME_VOICES, characters)
    grid = alt.Chart(theme.data(rows), width=alt.Step(54), height=alt.Step(26)).mark_circle(opacity=0.85)
    dots = grid.encode(
        alt.X(
            "theme:N", title=None, sort=None, axis={"orient": "top", "labelAngle": -30, "domain": False, "ticks": False}
        ),
        alt.Y("voice:N", title=None, sort=None, axis={"grid": True, "domain": False, "ticks": False}),
        alt.Size("rate:Q", title="Uses in 1,000 words", scale={"range": [0, 600]}, legend={"orient": "bottom"}),
        tooltip=theme.tips("theme:N", "count:Q", alt.Tooltip("rate:Q", format=".1f")),
    )
    return theme.styled(dots, title, "How often each voice uses the words of each list.")
