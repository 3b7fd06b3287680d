"""How a page of charts and tables is described. `static/panels.js` draws it, in a report and in the workbench."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Literal

Request = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class Column:
    """`format` is percent, words, or plain for a number such as a year. `shown` gives other words for some values."""

    name: str
    label: str | None = None
    hint: str | None = None
    format: str | None = None
    shown: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Panel:
    """The chart or table `name`, with fixed `options` and the values of the controls that it `uses`.

    A chart brings its own title. `opens` names the function in the browser that opens a mark or a cell. A panel
    that is not `in_report` is only in the workbench; a `slow` one is also not worked out until it is asked for.
    `sideways` sets a table of one row as a list of figures.
    """

    kind: Literal["chart", "table"]
    name: str
    title: str = ""
    caption: str = ""
    opens: str | None = None
    uses: tuple[str, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    columns: tuple[Column, ...] = ()
    size: int = 10
    in_report: bool = True
    slow: bool = False
    sideways: bool = False


@dataclass(frozen=True)
class Control:
    """A menu of `(value, label)` pairs that sets an option. A report offers the first `in_report`, or all."""

    name: str
    label: str
    choices: Sequence[tuple[Any, str]]
    in_report: int | None = None


@dataclass(frozen=True)
class Page:
    """With `by_chapters`, the workbench adds a control called `chapters`. `{name}` in a panel's name is a control."""

    slug: str
    title: str
    intro: str
    panels: tuple[Panel, ...]
    controls: tuple[Control, ...] = ()
    by_chapters: bool = False

    def requests(self) -> Iterator[Request]:
        """Every resource that a report must hold to show this page."""
        values = {
            control.name: [value for value, _ in control.choices[: control.in_report]] for control in self.controls
        }
        for panel in self.panels:
            if panel.in_report and not panel.slow:
                named = [name for name in values if f"{{{name}}}" in panel.name]
                used = [name for name in values if name in panel.uses or name in named]
                for chosen in product(*(values[name] for name in used)):
                    given = dict(zip(used, chosen, strict=True))
                    options = {name: value for name, value in given.items() if name in panel.uses and value is not None}
                    yield f"{panel.kind}/{panel.name.format(**given)}", {**panel.options, **options}
