"""An evaluation records its figures, and the manual and the methods paragraph follow them."""

import shutil

import polars as pl
import pytest
from builder import build

from benchmarks.figures import PAGES, ROOT, filled
from inquit.cli.evaluate import command as evaluate
from inquit.core import figures
from inquit.evaluate.recording import record

SCORES = pl.DataFrame(
    {"novel": ["TheWeir", "TheWeir", "the_mill"], "task": ["who", "whom", "who"], "right": [91.26, float("nan"), 70.0]}
)


@pytest.fixture
def recorded(tmp_path, monkeypatch):
    monkeypatch.setattr(figures, "FILE", tmp_path / "figures.json")
    shutil.copy(ROOT / "src/inquit/core/figures.json", figures.FILE)
    record("trial", SCORES, source="a test")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_manual_has_the_recorded_figures(page):
    text = page.read_text(encoding="utf-8")
    assert text == filled(text), "Run: python -m benchmarks.figures"
    assert "\n<!-- figure:" not in text, "Markdown does not format a line that begins with a comment"


@pytest.mark.parametrize("name", evaluate.list_commands(None))
def test_every_evaluation_can_record(run, name):
    assert "--record NAME" in run("evaluate", name, "--help").stdout


def test_recording_replaces_one_measurement_and_the_methods_follow(recorded):
    before = figures.measurements()
    record("litbank", pl.DataFrame({"pronouns": ["all"], "right": [12.3]}), source="a test")
    assert "links 12% of" in build("Rain fell.").methods()
    assert figures.measurements() | {"litbank": before["litbank"]} == before


def test_a_figure_is_filled_in_but_not_in_code(recorded):
    mark = "<!-- figure: trial; show=right; novel=TheWeir; task=who -->{}<!-- end -->"
    example = f"```\n{mark.format(0)}\n```\n"
    assert filled(example + mark.format(0)) == example + mark.format(91.3)


@pytest.mark.parametrize(
    ("asked", "lines"),
    [
        ("show=novel,right; task=who; digits=0", ["Novel | Right", "The Weir | 91", "The Mill | 70"]),
        ("show=task,right; across=novel", ["Task | The Weir | The Mill", "who | 91.3 | 70.0", "whom |  | "]),
    ],
)
def test_a_table_is_filled_in(recorded, asked, lines):
    page = filled(f"<!-- table: trial; {asked} --><!-- end -->")
    assert [line[2:-2] for line in page.splitlines() if line.startswith("| ") and "---" not in line] == lines


@pytest.mark.parametrize("wanted", ["task=who", "task=why"])
def test_a_figure_that_is_ambiguous_or_missing_is_refused(recorded, wanted):
    with pytest.raises(LookupError):
        filled(f"<!-- figure: trial; show=right; {wanted} --><!-- end -->")
