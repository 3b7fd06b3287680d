import json
import re

import lxml.html
import polars as pl
import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st
from web.sample import HOSTILE, sample_book

from inquit.errors import UsageError
from inquit.report import document, scripts
from inquit.report.encoding import encode
from inquit.web.assets import STATIC

pytestmark = pytest.mark.filterwarnings("error:The report leaves out")


def parts(html):
    found = lxml.html.fromstring(html).findall(".//script[@data-name]")
    return {(part.get("data-name"), part.get("data-options")): json.loads(part.text) for part in found}


def test_saving_leaves_a_report_with_the_folders_corrections(tmp_path):
    folder = tmp_path / "mill.inquit"
    sample_book().rename("Giles", "Giles Orme").save(folder, report=False)
    assert not (folder / "report.html").exists()
    sample_book().save(folder)
    held = parts((folder / "report.html").read_bytes())
    assert "Giles Orme" in held["outline", "{}"]["cast"]["columns"]["name"]
    assert [name for name, content in held.items() if "refusal" in content] == []


def test_a_book_with_nobody_in_it_has_a_report(tmp_path):
    held = parts(build("It rained all day.").report(tmp_path / "rain.html").read_bytes())
    assert held["outline", "{}"]["cast"]["height"] == 0


def test_a_report_never_replaces_another_kind_of_file(tmp_path):
    with pytest.raises(UsageError, match=r"does not end in \.html"):
        sample_book().report(tmp_path / "novel.txt")


def test_no_text_can_leave_its_element():
    text = f"<!-- {HOSTILE}"
    answers = document.answered([("text", {"of": text})], lambda *_: text)
    html = document.standalone(text, scripts.STATIC / "report.js", answers, [text])
    page = lxml.html.fromstring(html)
    assert (page.findtext(".//title"), page.findall(".//img")) == (text, [])
    assert parts(html) == {("text", json.dumps({"of": text})): text}


def test_a_fault_in_one_chart_costs_only_that_chart():
    requests = [("chart/broken", {}), ("sound", {})]
    answers = document.answered(requests, lambda name, _: {"sound": 1}[name])
    with pytest.warns(RuntimeWarning, match="leaves out chart/broken"):
        html = document.standalone("", scripts.STATIC / "report.js", answers)
    assert list(parts(html).values()) == [{"refusal": "Inquit could not make this (KeyError)."}, 1]


@given(st.lists(st.tuples(st.sampled_from(["Zoë", '"', "", None]), st.text(max_size=3), st.integers(0, 9))))
def test_a_table_survives_its_encoding(rows):
    table = json.loads(encode(pl.DataFrame(rows, {"a": pl.String, "b": pl.String, "c": pl.Int32}, orient="row")))
    decoded = [
        [table["levels"][name][v] if name in table["levels"] and v is not None else v for v in values]
        for name, values in table["columns"].items()
    ]
    assert list(zip(*decoded, strict=True)) == rows


@pytest.mark.parametrize("module", [*scripts.STATIC.glob("*.js"), *STATIC.glob("*.js")], ids=lambda path: path.name)
def test_a_module_imports_only_what_exists_in_a_form_that_can_be_linked(module):
    source = module.read_text(encoding="utf-8")
    for names, path in scripts.IMPORT.findall(source):
        exported = {name for _, name in scripts.EXPORT.findall((module.parent / path).read_text(encoding="utf-8"))}
        imported = set(re.findall(r"\w+", names))
        assert imported <= exported
        assert [name for name in imported if len(re.findall(rf"\b{name}\b", source)) < 2] == []
    assert not re.search(r"^(import|export)\b|</script|<!--|innerHTML", scripts.link(module), re.MULTILINE)


def test_the_methods_paragraph_counts_the_corrections_that_stand():
    book = sample_book(year=1853)
    assert book.methods().startswith("The Old Mill (Ann Example, 1853) was analysed with Inquit")
    assert book.methods().endswith("No correction was made by hand.")
    book = book.merge("Miss Lorne", into="Hester").set_speaker(3, "Hester").not_a_person("Petrel").undo()
    assert "5 characters and 5 quotations" in book.methods()
    assert book.methods().endswith("Corrections made by hand: 1 to the cast and 1 to quotations.")
