"""The one look of every chart, and turning a chart into a file.

Text and rules take the colour of the page around them and the background is clear, so one chart serves a light
page and a dark one. The hues are Okabe and Ito's, which colour-blind readers can tell apart.
"""

import copy
import json
import textwrap
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any

import altair as alt
import polars as pl

from inquit.core.captions import Caption
from inquit.core.options import several
from inquit.core.types import Location
from inquit.core.wording import counted
from inquit.errors import UsageError
from inquit.store.outputs import write_output

INK = "currentColor"
PAPER = "white"  # a page puts its own colour in place of this
GREY = "#8a8a8a"
BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#d9c832",
)
PALETTE = (BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW, GREY)
COMPONENT_COLOURS = {"N": "#b8b8b8", "C": BLUE, "I": PINK, "A": ORANGE, "DC": SKY, "DN": GREEN}
GENDER_COLOURS = {"female": ORANGE, "male": BLUE, "unknown": GREY}

FONT = "Helvetica Neue, Helvetica, Arial, Liberation Sans, sans-serif"
TITLE_FONT = "Georgia, Liberation Serif, serif"
FONT_SIZE = 11
WIDTH = 640
FORMATS = ("svg", "pdf", "png")
PNG_DPI = 216
SUBTITLE_LETTERS = 110  # in a line

_GUIDE = {"labelColor": INK, "labelOpacity": 0.8, "labelFontSize": FONT_SIZE, "labelLimit": 220}
_GUIDE_TITLE = {"titleColor": INK, "titleOpacity": 0.8, "titleFontSize": FONT_SIZE, "titleFontWeight": "normal"}
CONFIG: dict[str, Any] = {
    "background": "transparent",
    "font": FONT,
    "padding": 10,
    "view": {"stroke": None, "continuousWidth": WIDTH, "continuousHeight": 280},
    "title": {
        "anchor": "start",
        "color": INK,
        "font": TITLE_FONT,
        "fontSize": 17,
        "fontWeight": "normal",
        "offset": 14,
        "subtitleColor": INK,
        "subtitleFont": TITLE_FONT,
        "subtitleFontSize": 12,
        "subtitleFontStyle": "italic",
        "subtitlePadding": 6,
    },
    "axis": _GUIDE
    | _GUIDE_TITLE
    | {"domainColor": GREY, "tickColor": GREY, "gridColor": GREY, "gridOpacity": 0.18, "titlePadding": 8},
    "axisBand": {"ticks": False, "domain": False, "labelPadding": 6},
    "legend": _GUIDE | _GUIDE_TITLE | {"orient": "top", "symbolBaseFillColor": GREY, "symbolBaseStrokeColor": GREY},
    "header": {"labelColor": INK, "labelFontSize": 12, "titleColor": INK},
    "mark": {"color": BLUE},
    "text": {"color": INK, "fontSize": FONT_SIZE},
    "rule": {"color": GREY},
    "range": {"category": list(PALETTE), "ramp": {"scheme": "viridis"}, "heatmap": {"scheme": "viridis"}},
}


def data(frame: pl.DataFrame) -> alt.InlineData:
    """A frame as a chart's data, with no limit on rows. Encodings must state their types, as in `words:Q`."""
    return alt.InlineData(values=frame.write_json(), format={"type": "json"})  # as text, which Altair does not walk


def colours(mapping: dict[str, str]) -> alt.Scale:
    """A scale that gives each value the same colour in every chart."""
    return alt.Scale(domain=list(mapping), range=list(mapping.values()))


def tips(*fields: str | alt.Tooltip) -> list[alt.Tooltip]:
    """A tooltip's lines. Altair searches its whole schema for each channel that is given as a bare string."""
    return [alt.Tooltip(field) if isinstance(field, str) else field for field in fields]


def in_pixels(x: str = "x", y: str = "y") -> dict[str, Any]:
    """The encoding of positions that have been worked out already."""
    return {"x": alt.X(f"{x}:Q", scale=None, axis=None), "y": alt.Y(f"{y}:Q", scale=None, axis=None)}


def over_halo(labels: alt.Chart, **style: Any) -> list[alt.Chart]:
    """Each label over a halo, which keeps it legible where lines cross it."""
    halo = labels.mark_text(stroke=PAPER, strokeWidth=3, strokeJoin="round", aria=False, **style)
    return [halo, labels.mark_text(**style)]


class _Layers(alt.LayerChart):
    """Altair looks for parameters in two deep copies of each layer, whenever a layered chart is copied or written."""

    def __init__(self, layer: Sequence[Any] = (), **properties: Any) -> None:
        if any(each["params"] is not alt.Undefined for each in layer):  # a user has added some
            super().__init__(layer=layer, **properties)
        else:
            super().__init__(**properties)
            self.layer = list(layer)


def layered(*charts: alt.Chart, **properties: Any) -> alt.LayerChart:
    """As `alt.layer`, but quicker. No layer may have a size of its own."""
    return _Layers(charts, **properties)


def side_by_side(charts: Sequence[Any], headings: Sequence[str], legends: Any = "shared") -> Any:
    """Two charts under their headings, or one as it is. Each mark's row says in `side` which it belongs to."""
    if len(charts) == 1:
        return charts[0]
    for chart, heading in zip(charts, headings, strict=True):
        chart.title = alt.TitleParams(heading, fontSize=13, anchor="middle", offset=6)
    return alt.hconcat(*charts, spacing=30).resolve_scale(color=legends, shape=legends)


def styled(chart: Any, title: str, subtitle: str | list[str] = "") -> alt.TopLevelMixin:
    """Finish the chart, in place: call this last, on the outermost chart."""
    chart.title = alt.TitleParams(title, subtitle=subtitle or alt.Undefined)
    chart.description = title
    chart.config = copy.deepcopy(CONFIG)  # `properties` would check it all against the schema
    vars(chart)["_repr_mimebundle_"] = partial(_in_notebook, chart)
    return chart


def with_caption(chart: Any, caption: Caption) -> alt.TopLevelMixin:
    """End the subtitle with the caption. The page reads `usermeta`, to name the file and to spare the title."""
    earlier = {} if chart.usermeta is alt.Undefined else chart.usermeta
    own = [] if chart.title.subtitle is alt.Undefined else several(chart.title.subtitle)
    own = earlier.get("subtitle", own)
    added = [line for text in (caption.note, caption.source) for line in textwrap.wrap(text, SUBTITLE_LETTERS)]
    chart.title.subtitle = [*own, *added]
    chart.usermeta = {"subtitle": own, "note": caption.note, "file": caption.file_stem}
    return chart


def _in_notebook(chart: Any, **options: Any) -> Any:
    """Altair's default display fetches its scripts from the internet, so ours is a picture unless another is chosen."""
    if alt.renderers.active != "default":
        return type(chart)._repr_mimebundle_(chart, **options)
    return {"image/svg+xml": render(chart).decode()}


def how_many(shown: int, found: int, chosen: Sequence[str] = ()) -> str:
    """The start of a subtitle, which must say when a chart leaves people out."""
    if chosen:
        return f"{shown:,} chosen of {counted(found, 'character')}"
    if shown < found:
        return f"The leading {shown:,} of {found:,} characters"
    return counted(found, "character")


def notice(title: str, reason: str) -> alt.TopLevelMixin:
    """What stands in for a chart that has nothing to draw."""
    words = alt.Chart(data(pl.DataFrame({"reason": [reason]}))).mark_text(align="left", x=0, fontSize=13, opacity=0.7)
    return styled(words.encode(text=alt.Text("reason:N")).properties(width=WIDTH, height=40), title)


def unchecked() -> AbstractContextManager[None]:
    """Inside this, Altair does not check each part of a chart against its schema as it is made, which is slow."""
    return alt.utils.schemapi.debug_mode(False)


def spec(chart: alt.TopLevelMixin) -> dict[str, Any]:
    """The chart as Vega-Lite JSON, without Altair's slow check against the schema."""
    found = chart.to_dict(validate=False)
    sets = found.get("datasets", {})
    sets.update({name: json.loads(rows) for name, rows in sets.items() if isinstance(rows, str)})
    return found


def render(chart: alt.TopLevelMixin, form: str = "svg") -> bytes:
    """The chart on white, fit to print, as SVG, PDF or PNG. Nothing is fetched from the network."""
    if form not in FORMATS:
        raise UsageError(f"A chart cannot be saved as {form!r}.", f"Choose from: {', '.join(FORMATS)}.")
    import vl_convert

    svg = vl_convert.vegalite_to_svg(spec(chart) | {"background": "white"}, allowed_base_urls=[])
    svg = svg.replace(f'="{INK}"', '="#1a1a1a"')
    if form == "svg":
        return svg.encode()
    return vl_convert.svg_to_pdf(svg) if form == "pdf" else vl_convert.svg_to_png(svg, ppi=PNG_DPI)


def save(chart: alt.TopLevelMixin, path: Location, *, overwrite: bool = False) -> Path:
    """Write the chart in the format that the file's ending names. Only `overwrite` replaces a user's own file."""
    target = Path(path)
    form = target.suffix.removeprefix(".").lower()
    write_output(target, render(chart, form), overwrite)
    return target
