"""Fill the manual with the recorded figures: `python -m benchmarks.figures`.

docs/methods/figures.md describes the marks that a page uses to ask for one.
"""

import re
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from inquit.core import figures
from inquit.core.figures import Row

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# A block of code is matched too, so that an example of a mark inside one is passed over.
MARK = re.compile(
    r"^```.*?^```|(?P<opening><!-- (?P<kind>figure|table): (?P<request>[^>]*?) -->).*?<!-- end -->",
    re.DOTALL | re.MULTILINE,
)
SMALL_WORDS = {"a", "and", "at", "in", "of", "the", "to", "with"}


@dataclass(frozen=True)
class Request:
    """What a mark asks for."""

    rows: list[Row]
    columns: list[str]
    across: str | None
    digits: dict[str, int]

    @classmethod
    def parse(cls, words: str) -> "Request":
        """Read a request such as `litbank; show=right; pronouns=all`."""
        name, *parts = words.split("; ")
        settings = dict(part.split("=", 1) for part in parts)
        columns = settings.pop("show").split(",")
        across = settings.pop("across", None)
        places = map(int, settings.pop("digits", "1").split(","))
        digits = dict(zip(columns, cycle(places)))
        rows = figures.measurements()[name]["rows"]
        for column, values in settings.items():
            rows = [row for row in rows if str(row[column]) in values.split("|")]
        if not rows:
            raise LookupError(f"No recorded row fits: {words}")
        return cls(rows, columns, across, digits)

    def cell(self, row: Row, column: str) -> str:
        value = row[column]
        if value is None:
            return ""
        if column == "novel":
            return title(value)
        if isinstance(value, str):
            return value
        digits = self.digits[column]
        if column == "value" and row.get("low") is not None:
            return f"{number(value, digits)} ({number(row['low'], digits)} to {number(row['high'], digits)})"
        return number(value, digits)


def number(value: float, digits: int) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.{digits}f}"


def title(folder: str) -> str:
    """`Daisy Miller`, for the folder `DaisyMiller` or `daisy_miller`."""
    first, *rest = re.sub(r"_|(?<=\w)(?=[A-Z])", " ", folder).lower().split()
    return " ".join([first.title(), *(word if word in SMALL_WORDS else word.title() for word in rest)])


def heading(column: str) -> str:
    return column[0].upper() + column[1:].replace("_mib", " MiB").replace("_", " ")


def figure(request: Request) -> str:
    if len(request.rows) > 1:
        raise LookupError(f"A figure needs one row, and these all fit: {request.rows}")
    return request.cell(request.rows[0], request.columns[0])


def table(request: Request) -> str:
    header, *body = crossed_rows(request, request.across) if request.across else plain_rows(request)
    first, *rest = [f"| {' | '.join(cells)} |" for cells in (map(heading, header), *body)]
    rule = "|" + "---|" * len(header)
    return "\n".join(["", "", first, rule, *rest, "", ""])


def plain_rows(request: Request) -> list[list[str]]:
    body = [[request.cell(row, column) for column in request.columns] for row in request.rows]
    return [request.columns, *body]


def crossed_rows(request: Request, across: str) -> list[list[str]]:
    """A line for each value of the first column, and a column for each value of `across`."""
    down, *shown = request.columns
    lines: dict[str, dict[str, str]] = {}
    for row in request.rows:
        cells = [request.cell(row, column) for column in shown]
        line = lines.setdefault(request.cell(row, down), {})
        line[request.cell(row, across)] = " / ".join(filter(None, cells))
    names = list(dict.fromkeys(request.cell(row, across) for row in request.rows))
    body = [[label, *(line.get(name, "") for name in names)] for label, line in lines.items()]
    return [[down, *names], *body]


def filled(page: str) -> str:
    """The text of a page, with what each of its marks asks for."""

    def fill(mark: re.Match[str]) -> str:
        if not mark["opening"]:
            return mark[0]
        write = table if mark["kind"] == "table" else figure
        return f"{mark['opening']}{write(Request.parse(mark['request']))}<!-- end -->"

    return MARK.sub(fill, page)


def main() -> None:
    for page in PAGES:
        before = page.read_text(encoding="utf-8")
        after = filled(before)
        if after != before:
            page.write_text(after, encoding="utf-8", newline="\n")
            print(f"Updated {page.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
