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
    `sideways` sets a table of one row as a list of figures. `only_with` maps a control to the name and value of
    another, without which it does not apply. The workbench has controls of its own for `chapters`, `against` and
    `characters`. `{kind}` in a name stands for the value of that control. `editor` names the workbench's controls
    for correcting a table's rows.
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
    editor: str | None = None
    only_with: Mapping[str, tuple[str, Any]] = field(default_factory=dict)

    def request(self, values: Mapping[str, Any]) -> Request:
        """What to ask for, with the controls at these values."""
        options = dict(self.options)
        for control in self.uses:
            other, needed = self.only_with.get(control, (None, None))
            if values.get(control) is not None and (other is None or values[other] == needed):
                options[control] = values[control]
        return f"{self.kind}/{self.name.format(**values)}", options


@dataclass(frozen=True)
class Control:
    """A menu of `(value, label)` pairs that sets an option. A report offers the first `in_report`, or all."""

    name: str
    label: str
    choices: Sequence[tuple[Any, str]]
    in_report: int | None = None


@dataclass(frozen=True)
class Page:
    """A view of panels under their controls. `slug` is its name in an address."""

    slug: str
    title: str
    intro: str
    panels: tuple[Panel, ...]
    controls: tuple[Control, ...] = ()

    def requests(self) -> Iterator[Request]:
        """Every resource that a report must hold to show this page, some of them more than once."""
        names = [control.name for control in self.controls]
        choices = [[value for value, _ in control.choices[: control.in_report]] for control in self.controls]
        for chosen in product(*choices):
            values = dict(zip(names, chosen, strict=True))
            yield from (panel.request(values) for panel in self.panels if panel.in_report and not panel.slow)
