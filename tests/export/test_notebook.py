"""The notebook's display, and the Python of the example notebook and of the recipes."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import altair as alt
import lxml.html
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def examples(story_file, tmp_path):
    (tmp_path / "examples").mkdir()
    shutil.copy(story_file, tmp_path / "examples")
    return tmp_path / "examples"


def test_a_book_shows_its_cast_as_text(book):
    card = lxml.html.fromstring(book.rename("Giles", "<img src=x>")._repr_html_())
    assert "The Old Mill" in card.text_content() and "Ann Example, 1853" in card.text_content()
    assert [cell.text for cell in card.iterfind(".//tr/td[1]")][:2] == ["Hester", "<img src=x>"]
    assert card.find(".//img") is None


def test_a_chart_shows_without_the_network(book):
    chart = book.chart("significance")
    bundle = chart._repr_mimebundle_(include=None, exclude=None)
    assert "Hester" in ElementTree.fromstring(bundle["image/svg+xml"]).itertext()
    assert "text/html" not in bundle
    with alt.renderers.enable("html"):
        assert "text/html" in chart._repr_mimebundle_(include=None, exclude=None)


def test_the_example_notebook_runs(examples, monkeypatch):
    cells = json.loads((ROOT / "examples" / "tour.ipynb").read_bytes())["cells"]
    monkeypatch.chdir(examples)
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), {})
    assert (examples / "the-weir.xlsx").is_file()


def test_the_recipes_run(examples, monkeypatch, capsys):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "recipes.md").read_text("utf-8"), re.S)
    monkeypatch.chdir(examples.parent)
    exec("\n".join(blocks), {})
    assert "Hester" in capsys.readouterr().out
    assert (examples.parent / "networks" / "discussion-by-chapter.gexf").is_file()
