"""The family tree. Positions are worked out here, in pixels."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import altair as alt
import polars as pl

from inquit.charts import theme
from inquit.charts.family_layout import GAP, arrange, parents_of
from inquit.charts.labels import LINE, shortened, text_width
from inquit.core.relations import CHILD, CLOSE, PARENT, SIBLING, SPOUSE, Generations, Tie

TITLE = "Family tree"
WIDTH = 720  # small families share a row up to this
BOX = 2 * LINE + 8  # the height of a name's box
ROW = BOX + 46  # from one generation to the next
RISE, STEP = 12, 7  # how far above its children the first bar is, and each further one
ASIDE = 12  # from the middle of a box, for a line that is not one of descent
APART = 36  # between two families
LETTERS = 11  # a longer name takes two lines
UNSURE = 0.75  # a line with less confidence is dashed, and wider kin are then left out

Point = tuple[float, float]
Path = tuple[Tie, list[Point]]


@dataclass
class Drawing:
    """One family, from its own top left corner. `places` has the middle of each box."""

    places: dict[str, Point]
    paths: list[Path]
    width: float
    height: float


def family_tree(
    relations: pl.DataFrame, cast: pl.DataFrame, top: int | None, chosen: Sequence[str] = ()
) -> alt.TopLevelMixin:
    """The families of the `chosen`, or all. `cast` has the most mentioned first, and only its `top` are drawn."""
    relations = relations.filter(pl.col("relation").is_in([*CLOSE, CHILD]) | (pl.col("confidence") >= UNSURE))
    surest_first = relations.sort("confidence", descending=True, maintain_order=True).select(Tie._fields)
    ties = list(dict.fromkeys(Tie(*row).standard for row in surest_first.iter_rows()))
    _, everybody = _drawn(ties)
    related = set(relations["character"])
    wanted = {person for name in chosen for person in everybody.line(name)} if chosen else related
    people = [name for name in cast["name"] if name in wanted & related]
    shown = set(people[:top]) | set(chosen)
    ties, generations = _drawn([tie for tie in ties if tie.pair <= shown])
    if not ties:
        return theme.notice(TITLE, "No relatives were found here.")

    tied = {person for tie in ties for person in tie.pair}
    families = dict.fromkeys(tuple(generations.line(name)) for name in people if name in tied)
    drawings = [_draw(family, [tie for tie in ties if tie.character in family], generations) for family in families]
    whole = _shelved(drawings)
    layers = [*_line_layers(whole.paths, relations), *_box_layers(whole.places, cast)]
    subtitle = [
        theme.how_many(len(tied), len(people)) + " with kin",
        "Thick lines are marriages, dashed lines are unsure, and green lines join wider kin.",
    ]
    return theme.styled(theme.layered(*layers, width=whole.width, height=whole.height), TITLE, subtitle)


def _drawn(ties: Sequence[Tie]) -> tuple[list[Tie], Generations]:
    """Marriages and parents, and those other ties that the tree would not show without a line of their own."""
    generations, kept = Generations(), []
    broods = Generations()  # each of its lines is a set of brothers and sisters
    for one, other in pairwise(sorted(tie for tie in ties if tie.relation == PARENT)):
        if one.character == other.character:
            broods.join(Tie(one.other, SIBLING, other.other))
    order = {PARENT: 0, SPOUSE: 0, SIBLING: 1}
    for tie in sorted(ties, key=lambda tie: order.get(tie.relation, 2)):
        shown_by = broods if tie.relation == SIBLING else generations
        if tie.relation in (PARENT, SPOUSE) or shown_by.agree(tie) is None:
            kept.append(tie)
            shown_by.join(tie)
            generations.join(tie)
    return kept, generations


def _label(name: str) -> list[str]:
    """A name on one line, or on two that are as even as can be."""
    name = shortened(name)
    widths = count(max(LETTERS, len(name) // 2))
    wrapped = (textwrap.wrap(name, width, break_long_words=False, break_on_hyphens=False) for width in widths)
    return next(lines for lines in wrapped if len(lines) <= 2)


def _box_width(name: str) -> float:
    return max(map(text_width, _label(name))) + 8


def _draw(family: Sequence[str], ties: Sequence[Tie], generations: Generations) -> Drawing:
    levels = sorted({generations.level[person] for person in family})
    rows = [[person for person in family if generations.level[person] == level] for level in levels]
    widths = {person: _box_width(person) for person in family}
    # Only a person's corrections can set a tie across the generations.
    regular = [tie for tie in ties if generations.agree(tie)]
    across = arrange(rows, regular, widths)
    places = {person: (across[person], number * ROW + BOX / 2) for number, row in enumerate(rows) for person in row}
    paths = list(_Lines(places, widths).paths(regular))
    paths += [(tie, [places[tie.character], places[tie.other]]) for tie in ties if tie not in regular]
    width = max(across[person] + widths[person] / 2 for person in family)
    return Drawing(places, paths, width, (len(rows) - 1) * ROW + BOX)


class _Lines:
    """Routes a family's lines. Bars that would run along each other are set at different heights."""

    def __init__(self, places: Mapping[str, Point], widths: Mapping[str, float]) -> None:
        self.places, self.widths = places, widths
        self._bars: dict[float, list[tuple[float, float]]] = defaultdict(list)

    def paths(self, ties: Sequence[Tie]) -> Iterator[Path]:
        broods = defaultdict(list)
        for child, parents in parents_of(ties).items():
            broods[parents].append(child)
        couples = {tie.pair for tie in ties if tie.relation == SPOUSE}
        for parents, children in broods.items():
            is_couple = frozenset(parents) in couples and self._are_neighbours(*parents)
            yield from self._descent(parents, children, is_couple)
        yield from self._siblings([tie for tie in ties if tie.relation == SIBLING])
        for tie in ties:
            if tie.relation == SPOUSE and self._are_neighbours(tie.character, tie.other):
                yield tie, [self.places[tie.character], self.places[tie.other]]
            elif tie.relation not in (PARENT, SIBLING):
                yield tie, self._aside(tie)

    def _descent(self, parents: Sequence[str], children: Sequence[str], is_couple: bool) -> Iterator[Path]:
        """From a couple's line, or from each parent, down to a bar, and from that to each child."""
        stems = [self._between(*parents) if is_couple else self.places[parent] for parent in parents]
        bar = self._bar([x for x, _ in stems + [self.places[child] for child in children]], children[0])
        for child in children:
            x, y = self.places[child]
            if abs(stems[0][0] - x) < self.widths[child] / 2 - ASIDE:
                x = stems[0][0]  # straight down
            for parent, stem in zip(parents, stems, strict=True):
                yield Tie(parent, PARENT, child), [stem, (stem[0], bar), (x, bar), (x, y)]

    def _siblings(self, ties: Sequence[Tie]) -> Iterator[Path]:
        """Brothers and sisters whose parents are not drawn hang from one bar."""
        broods = Generations()
        for tie in ties:
            broods.join(tie)
        for brood in dict.fromkeys(tuple(broods.line(tie.character)) for tie in ties):
            bar = self._bar([self.places[person][0] for person in brood], brood[0])
            for tie in (tie for tie in ties if tie.character in brood):
                (x, y), (other_x, _) = self.places[tie.character], self.places[tie.other]
                yield tie, [(x, y), (x, bar), (other_x, bar), (other_x, y)]

    def _aside(self, tie: Tie) -> list[Point]:
        """A line that leaves each box off its middle, so that it does not look like a line of descent."""
        (x, y), (other_x, other_y) = self.places[tie.character], self.places[tie.other]
        inward = ASIDE if x < other_x else -ASIDE
        if y < other_y:
            return [(x, y + BOX / 2), (other_x - inward, other_y - BOX / 2)]
        x, other_x = x + inward, other_x - inward
        bar = self._bar([x, other_x], tie.other)
        return [(x, y), (x, bar), (other_x, bar), (other_x, y)]

    def _bar(self, xs: Sequence[float], below: str) -> float:
        """The lowest free height above somebody's row."""
        left, right = min(xs) - 2, max(xs) + 2
        lowest = self.places[below][1] - BOX / 2 - RISE
        heights = [lowest - step * STEP for step in range((ROW - BOX - RISE) // STEP + 1)]
        height = min(heights, key=lambda y: sum(start < right and left < end for start, end in self._bars[y]))
        self._bars[height].append((left, right))
        return height

    def _are_neighbours(self, one: str, other: str) -> bool:
        reach = (self.widths[one] + self.widths[other]) / 2 + GAP
        return abs(self.places[one][0] - self.places[other][0]) < reach + 1

    def _between(self, one: str, other: str) -> Point:
        left = min(one, other, key=self.places.__getitem__)
        x, y = self.places[left]
        return x + (self.widths[left] + GAP) / 2, y


def _shelved(drawings: Sequence[Drawing]) -> Drawing:
    """The families in rows, like words on a page."""
    limit = max(WIDTH, *(drawing.width for drawing in drawings))
    whole = Drawing({}, [], 0, 0)
    left, top = 0.0, float(2 * RISE)
    for drawing in drawings:
        if left + drawing.width > limit:
            left, top = 0, whole.height + APART + STEP
        whole.places |= {person: (x + left, y + top) for person, (x, y) in drawing.places.items()}
        whole.paths += [(tie, [(x + left, y + top) for x, y in points]) for tie, points in drawing.paths]
        whole.width = max(whole.width, left + drawing.width)
        whole.height = max(whole.height, top + drawing.height)
        left += drawing.width + APART
    return whole


def _line_layers(paths: Sequence[Path], relations: pl.DataFrame) -> list[alt.Chart]:
    """Where two lines run together, the surer is on top."""
    pieces = [
        (*tie, *start, *end, number == len(points) // 2 - 1)
        for tie, points in paths
        for number, (start, end) in enumerate(pairwise(points))
    ]
    schema = dict.fromkeys(Tie._fields, pl.String) | dict.fromkeys(("x", "y", "x2", "y2"), pl.Float64)
    lines = pl.DataFrame(pieces, schema | {"is_middle": pl.Boolean}, orient="row")
    lines = lines.join(relations.select(*Tie._fields, "term", "confidence"), on=Tie._fields, maintain_order="left")
    lines = lines.sort("confidence", maintain_order=True).with_columns(
        pl.selectors.float().cast(pl.Float64).round(2),
        says=pl.format("{} is the {} of {}", "character", "term", "other"),
        width=pl.when(relation=SPOUSE).then(4).otherwise(1.3),
        colour=pl.when(pl.col("relation").is_in(CLOSE)).then(pl.lit(theme.GREY)).otherwise(pl.lit(theme.GREEN)),
        dashes=pl.when(pl.col("confidence") < UNSURE).then([4, 3]).otherwise([1, 0]),
    )
    tooltip = theme.tips(alt.Tooltip("says:N", title="relation"), "confidence:Q")
    rules = alt.Chart(theme.data(lines)).mark_rule()
    rules = rules.encode(
        **theme.in_pixels(),
        x2=alt.X2("x2:Q"),
        y2=alt.Y2("y2:Q"),
        color=alt.Color("colour:N", scale=None),
        strokeWidth=alt.StrokeWidth("width:Q", scale=None),
        strokeDash=alt.StrokeDash("dashes:N", scale=None),
        tooltip=tooltip,
    )
    wider = lines.filter("is_middle", ~pl.col("relation").is_in(CLOSE))
    wider = wider.with_columns(x=(pl.col("x") + pl.col("x2")) / 2, y=(pl.col("y") + pl.col("y2")) / 2)
    terms = alt.Chart(theme.data(wider)).encode(**theme.in_pixels(), text=alt.Text("term:N"), tooltip=tooltip)
    return [rules, *theme.over_halo(terms, fontStyle="italic")]


def _box_layers(places: Mapping[str, Point], cast: pl.DataFrame) -> list[alt.Chart]:
    genders, rows = dict(cast.select("name", "gender").iter_rows()), []
    for name, (x, y) in places.items():
        label, half = _label(name), _box_width(name) / 2
        box = {"left": x - half, "right": x + half, "top": y - BOX / 2, "bottom": y + BOX / 2}
        first_line = y - LINE * (len(label) - 1) / 2
        rows.append({"character": name, "gender": genders[name], "label": label, "x": x, "y": first_line} | box)
    boxes = pl.DataFrame(rows)
    colours = {gender: colour for gender, colour in theme.GENDER_COLOURS.items() if gender in boxes["gender"]}
    base = alt.Chart(theme.data(boxes.with_columns(pl.selectors.float().round(1))))
    frames = base.mark_rect(fill=theme.PAPER, strokeWidth=1.5, cornerRadius=4).encode(
        **theme.in_pixels("left", "top"),
        x2=alt.X2("right:Q"),
        y2=alt.Y2("bottom:Q"),
        stroke=alt.Stroke("gender:N", scale=theme.colours(colours), title=None),
        tooltip=theme.tips("character:N", "gender:N"),
    )
    return [frames, base.mark_text(lineHeight=LINE).encode(**theme.in_pixels(), text=alt.Text("label:N"))]
