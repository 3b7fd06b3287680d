"""Charts of domestic space."""

import altair as alt
import polars as pl

from inquit.charts import theme
from inquit.charts.chapters import TOOLTIP, Labels, axis, labelled

SETTING_COLOURS = {"domestic": theme.ORANGE, "ambiguous": theme.GREY, "other": theme.BLUE}
UNSCORED = "No passage has a score."
FEWEST_WORDS = 100  # less speech than this gives no share worth drawing
TREND_SPAN = 1 / 40  # of the book


def domesticity(
    found: pl.DataFrame, chapters: pl.DataFrame, labels: Labels, high: float, low: float
) -> alt.TopLevelMixin:
    """`found` holds the legible passages in order."""
    title = "Domesticity along the book"
    if found.is_empty():
        return theme.notice(title, UNSCORED)
    window = max(3, round(found.height * TREND_SPAN))
    if window % 2 == 0:  # so that it has a middle
        window += 1
    trend = pl.col("domestic").rolling_mean(window, center=True, min_samples=1)
    rows = found.select("chapter", "start", "end", "setting", pl.col("domestic").round(2), trend=trend.round(3))
    places = {start: labels[chapter] for start, chapter in chapters.select("start", "chapter").iter_rows()}
    along = alt.Scale(domain=[chapters["start"][0], chapters["end"][-1]], nice=False, zero=False)
    x = alt.X("start:Q", scale=along, axis=axis(places, theme.WIDTH, grid=False))
    y_axis = alt.Axis(title="Probability of a domestic setting", values=[0, low, high, 1], gridOpacity=0.5)
    y = alt.Y("domestic:Q", scale=alt.Scale(domain=[0, 1]), axis=y_axis)
    starts = alt.Chart(theme.data(chapters.select(opens="start"))).mark_rule(opacity=0.25)
    passages = alt.Chart(theme.data(labelled(rows, labels)))
    points = passages.mark_circle(size=16 if found.height > 300 else 50, opacity=0.6).encode(
        x,
        y,
        alt.Color("setting:N", scale=theme.colours(SETTING_COLOURS), title=None),
        tooltip=theme.tips(TOOLTIP, "setting:N", "domestic:Q"),
    )
    line = passages.mark_line(color=theme.INK, strokeWidth=1.5).encode(x, y=alt.Y("trend:Q"))
    layers = theme.layered(starts.encode(x=alt.X("opens:Q", scale=along)), points, line, width=theme.WIDTH, height=240)
    undecided = (found["setting"] == "ambiguous").sum() / found.height
    subtitle = f"A dot is a passage, and {undecided:.0%} are undecided. The line is the mean of the nearest {window}."
    return theme.styled(layers, title, subtitle)


def dialogue_space(table: pl.DataFrame, ratios: pl.DataFrame) -> alt.TopLevelMixin:
    """`table` and `ratios` are those of `measures.space.summary`, for a book or a corpus."""
    title = "Dialogue against space"
    if not table["total"].sum():
        return theme.notice(title, UNSCORED)
    kinds = {"dialogue": "with dialogue", "no_dialogue": "without dialogue"}
    rows = table.unpivot(list(kinds), index=["setting", "total"], variable_name="kind", value_name="passages")
    rows = rows.filter(pl.col("passages") > 0).with_columns(
        pl.col("kind").replace(kinds), dialogue=pl.col("kind") == "dialogue", share=pl.col("passages") / pl.col("total")
    )
    y = alt.Y("setting:N", scale=alt.Scale(domain=list(SETTING_COLOURS)), title=None)
    colours = theme.colours(dict(zip(kinds.values(), (theme.GREEN, theme.GREY), strict=True)))
    bars = alt.Chart(theme.data(rows)).mark_bar()
    bars = bars.encode(
        alt.X("passages:Q", title="Passages", axis=alt.Axis(format=",d", tickMinStep=1, grid=False)),
        y,
        alt.Color("kind:N", scale=colours, title=None),
        alt.Order("kind:O"),
        tooltip=theme.tips("setting:N", "kind:N", "passages:Q", alt.Tooltip("share:Q", format=".0%")),
    )
    notes = pl.format("{}% with dialogue", (100 * pl.col("dialogue_share")).round().cast(pl.Int32))
    totals = table.filter(pl.col("total") > 0).select("setting", "total", note=notes)
    text = (
        alt.Chart(theme.data(totals))
        .mark_text(align="left", dx=5)
        .encode(y, x=alt.X("total:Q"), text=alt.Text("note:N"))
    )
    return theme.styled(theme.layered(bars, text, width=theme.WIDTH - 110, height=130), title, _ratio_lines(ratios))


def _ratio_lines(ratios: pl.DataFrame) -> list[str]:
    sentences = (
        "A passage with dialogue is {:.2f} times as likely to be domestic as one without.",
        "A domestic passage is {:.2f} times as likely to have dialogue as one set elsewhere.",
    )
    return [line.format(ratio) for line, ratio in zip(sentences, ratios["ratio"], strict=True) if ratio is not None]


def at_home(people: pl.DataFrame, everyone: float | None, undecided: float | None = None) -> alt.TopLevelMixin:
    """`everyone` is the book's own share at home. Passages, unlike scenes, leave a share `undecided`."""
    title = "Who is at home"
    if people.is_empty():
        return theme.notice(title, "Nobody is present where there is a setting.")
    speech = pl.when(pl.col("words") >= FEWEST_WORDS).then("speech_at_home")
    rows = people.with_columns(presence="presence_at_home", speech=speech)
    order = rows.sort("presence", descending=True, maintain_order=True)["character"].to_list()
    rows = rows.unpivot(["presence", "speech"], index=["character", "gender"], variable_name="of", value_name="share")
    genders = {gender: colour for gender, colour in theme.GENDER_COLOURS.items() if gender in people["gender"]}
    dots = alt.Chart(theme.data(rows.drop_nulls("share"))).mark_point(size=80, filled=True, opacity=0.85)
    dots = dots.encode(
        alt.X("share:Q", title="Share that is at home", axis=alt.Axis(format=".0%", tickCount=6)),
        alt.Y("character:N", sort=order, title=None, axis=alt.Axis(grid=True)),
        alt.Color("gender:N", scale=theme.colours(genders), title=None),
        alt.Shape("of:N", scale=alt.Scale(domain=["presence", "speech"], range=["circle", "diamond"]), title=None),
        tooltip=theme.tips("character:N", "of:N", alt.Tooltip("share:Q", format=".0%")),
    )
    book = (
        alt.Chart(theme.data(pl.DataFrame({"share": [everyone]})))
        .mark_rule(strokeDash=[4, 3])
        .encode(x=alt.X("share:Q"))
    )
    layers = theme.layered(book, dots, width=theme.WIDTH - 140, height=alt.Step(20))
    subtitle = "The dashed line is the share of all the book's scenes, by length. Summary is left out."
    if undecided is not None:
        subtitle = f"The dashed line is the share of all the book's passages, of which {undecided:.0%} are undecided."
    return theme.styled(layers, title, subtitle)
