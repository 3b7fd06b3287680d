"""Charts of emotion: arcs, the words behind them, and home bases."""

import math
from collections.abc import Sequence
from functools import lru_cache

import altair as alt
import polars as pl

from inquit.charts import theme
from inquit.charts.chapters import TOOLTIP, Labels, labelled
from inquit.core.spans import with_chapter
from inquit.measures import arcs as measures
from inquit.measures.arcs import Track
from inquit.measures.emotion import words_behind
from inquit.measures.voices import WHOLES, character_of

OTHER_VOICES = 7
PLANE_VOICES = 6
ELLIPSE_POINTS = 60
POINTS = 240  # of the highlighted arc; the others have a third as many


@lru_cache(maxsize=32)  # a report draws the same grey arcs behind each voice
def _points(track: Track, dimension: str, most: int) -> pl.DataFrame:
    points = measures.arcs([track], [dimension], step=math.ceil(track.words.height / most))
    return points.with_columns(pl.selectors.float().round(4))


def arcs(
    chosen: Track, tracks: Sequence[Track], dimension: str, chapters: pl.DataFrame, labels: Labels
) -> alt.TopLevelMixin:
    """One voice's arc and home base, before the arcs of the other main speakers."""
    title = f"{dimension.capitalize()}: {chosen.label}"
    if chosen.reason:
        return theme.notice(title, chosen.reason)
    own = with_chapter(_points(chosen, dimension, POINTS), chapters)
    others = [track for track in tracks if not track.reason and track.voice not in (chosen.voice, *WHOLES)]
    behind = pl.concat(
        [own.drop("chapter").clear(), *(_points(t, dimension, POINTS // 3) for t in others[:OTHER_VOICES])]
    )
    x = alt.X("position:Q", title="Position in the book", axis={"format": "%", "grid": False}, scale={"domain": [0, 1]})
    y = alt.Y("value:Q", title=dimension.capitalize(), scale={"zero": False})
    tips = theme.tips("voice:N", TOOLTIP, alt.Tooltip("value:Q", format=".3f"))
    home = alt.Chart(theme.data(own.head(1).select(value="home_low", high="home_high")))
    grey = alt.Chart(theme.data(behind.select("voice", "character", "position", "value", "start", "end")))
    line = alt.Chart(
        theme.data(labelled(own.select("voice", "character", "position", "value", "start", "end", "chapter"), labels))
    )
    layers = theme.layered(
        home.mark_rect(color=theme.BLUE, opacity=0.12).encode(y=y, y2=alt.Y2("high:Q")),
        grey.mark_line(color=theme.GREY, opacity=0.4, strokeWidth=1).encode(
            x, y, detail=alt.Detail("voice:N"), tooltip=alt.Tooltip("voice:N")
        ),
        line.mark_line(color=theme.BLUE, strokeWidth=2.2, strokeJoin="round").encode(x, y),
        line.mark_circle(size=120, opacity=0).encode(x, y, tooltip=tips),
    )
    subtitle = [f"Mean of {chosen.window:,} emotion words at a time. The band is the home base."]
    if others:
        unlike = any(track.window != chosen.window for track in others)
        caution = " Those who say less have shorter windows, and swing more." if unlike else ""
        subtitle.append(f"Other speakers are grey.{caution}")
    return theme.styled(layers, title, subtitle)


def trough_words(track: Track, dimension: str, top: int) -> alt.TopLevelMixin:
    """The words that make an arc's lowest stretch low."""
    title = f"The words of the lowest {dimension}: {track.label}"
    if track.reason:
        return theme.notice(title, track.reason)
    since, until = measures.extremes([track], [dimension]).select("since", "until").row(0)
    words = words_behind(track.words, dimension, since, until).filter(pl.col("pull") < 0)
    return _word_bars(words.head(top), track, dimension, title, (since, until))


def stretch_words(track: Track, dimension: str, since: float, until: float, top: int) -> alt.TopLevelMixin:
    """The words that move any stretch of an arc most, up or down."""
    words = words_behind(track.words, dimension, since, until).head(top)
    return _word_bars(words, track, dimension, f"The words behind the {dimension}: {track.label}", (since, until))


def _word_bars(
    words: pl.DataFrame, track: Track, dimension: str, title: str, stretch: tuple[float, float]
) -> alt.TopLevelMixin:
    if words.is_empty():
        return theme.notice(title, "No emotion word moves the arc in this stretch.")
    rows = words.sort("pull").select(
        *("word", "count", "value", "pull"),
        label=pl.when("negated").then("not … " + pl.col("word")).otherwise("word"),
        uses="×" + pl.col("count").cast(pl.String),
        lowers=pl.col("pull") < 0,
        size=pl.col("pull").abs(),
        character=pl.lit(character_of(track.voice), pl.String),
        start=pl.col("spans").list.first().list.first(),
        end=pl.col("spans").list.last().list.last(),
    )
    base = alt.Chart(theme.data(rows), height=alt.Step(17)).encode(
        alt.X("size:Q", title=f"Pull on the {dimension}", axis={"tickCount": 5}),
        alt.Y("label:N", title=None, sort=None),
        tooltip=theme.tips("word:N", "count:Q", alt.Tooltip("value:Q", format=".2f")),
    )
    colour = alt.Color("lowers:N", legend=None, scale={"domain": [True, False], "range": [theme.RED, theme.BLUE]})
    layers = base.mark_bar().encode(colour) + base.mark_text(align="left", dx=4, opacity=0.8).encode(
        text=alt.Text("uses:N")
    )
    key = "" if rows["lowers"].all() else " Red words lower it and blue words raise it."
    return theme.styled(layers, title, f"From {stretch[0]:.0%} to {stretch[1]:.0%} of the book, with counts.{key}")


def home_bases(bases: pl.DataFrame, chosen: Track) -> alt.TopLevelMixin:
    """The ellipse of one voice's home base, filled, among those of the other main speakers."""
    title = f"Home base: {chosen.label}"
    if chosen.reason:
        return theme.notice(title, chosen.reason)
    others = bases.filter(pl.col("reason").is_null(), pl.col("voice") != chosen.voice).drop_nulls("character")
    shown = pl.concat([measures.home_bases([chosen]), others.head(PLANE_VOICES - 1)])
    x = alt.X("valence:Q", title="Valence", scale={"zero": False}, axis={"tickCount": 8})
    y = alt.Y("arousal:Q", title="Arousal", scale={"zero": False}, axis={"tickCount": 6})
    colour = alt.Color("voice:N", title=None, scale={"domain": shown["voice"].to_list()}, legend={"orient": "right"})
    ellipse = {"x": x, "y": y, "order": alt.Order("order:Q"), "tooltip": alt.Tooltip("voice:N")}
    own, all_of_them = (alt.Chart(theme.data(_ellipses(rows))) for rows in (shown.head(1), shown))
    centres = alt.Chart(theme.data(shown.select("voice", "character", "valence", "arousal")), width=520, height=380)
    layers = alt.layer(
        own.mark_line(interpolate="linear-closed", fill=theme.BLUE, fillOpacity=0.12, strokeWidth=2.4).encode(
            **ellipse
        ),
        all_of_them.mark_line(interpolate="linear-closed", strokeWidth=1).encode(colour, **ellipse),
        centres.mark_circle(size=70, opacity=1).encode(x, y, colour, tooltip=alt.Tooltip("voice:N")),
    )
    return theme.styled(layers, title, "Each ellipse holds about two thirds of a voice’s states. The dot is its mean.")


def _ellipses(bases: pl.DataFrame) -> pl.DataFrame:
    points = bases.join(pl.DataFrame({"order": range(ELLIPSE_POINTS)}), how="cross")
    turn, angle = pl.col("order") * math.tau / ELLIPSE_POINTS, pl.col("angle").radians()
    along, across = pl.col("major") * turn.cos(), pl.col("minor") * turn.sin()
    return points.select(
        "voice",
        "order",
        (pl.col("valence") + along * angle.cos() - across * angle.sin()).round(5),
        (pl.col("arousal") + along * angle.sin() + across * angle.cos()).round(5),
    )
