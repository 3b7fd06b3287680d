import csv
import io

import openpyxl
import polars as pl
import pytest

from inquit.errors import UsageError
from inquit.export import sheets

FORMULAS = ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "{=1}", "http://example.org", "<r>&</r>"]


def workbook(tables):
    return openpyxl.load_workbook(io.BytesIO(sheets.workbook_bytes(tables)))


def test_csv_has_the_mark_that_excel_needs_and_no_formula():
    content = sheets.csv_bytes(pl.DataFrame({"=name": [*FORMULAS, "Zoë"], "n": -1}))
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert content.startswith(b"\xef\xbb\xbf")
    assert not [name for name, _ in rows if name.lstrip()[0] in "=+-@"]
    assert rows[-1] == ["Zoë", "-1"]


def test_text_in_a_workbook_stays_text():
    cells = [cell for (cell,) in workbook({"t": pl.DataFrame({"=name": FORMULAS})}).active]
    assert [cell.value for cell in cells] == ["=name", *FORMULAS]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}


def test_numbers_and_lists_are_readable():
    frame = pl.DataFrame({"p": pl.Series([0.9, float("nan"), float("inf")], dtype=pl.Float32), "who": [["A", "B"]] * 3})
    assert list(workbook({"t": frame}).active.values)[1:] == [(0.9, "A; B"), (None, "A; B"), (None, "A; B")]


@pytest.mark.parametrize("letter", ["x", "𝔄"])
def test_text_too_long_for_a_cell_says_that_it_is_cut(letter):
    cell = workbook({"t": pl.DataFrame({"text": [letter * 40_000]})}).active["A2"].value
    assert cell.endswith(sheets.CUT)
    assert len(cell.encode("utf-16-le")) <= 2 * 32_767


def test_a_long_table_runs_on_to_more_sheets(monkeypatch):
    monkeypatch.setattr(sheets, "SHEET_ROWS", 2)
    found = workbook({"a/b": pl.DataFrame({"n": [1, 2, 3]})})
    assert {sheet.title: list(sheet.values) for sheet in found} == {
        "a_b": [("n",), (1,), (2,)],
        "a_b 2": [("n",), (3,)],
    }


def test_the_suffix_chooses_the_kind_of_table(tmp_path):
    frame = pl.DataFrame({"n": [1]})
    sheets.write_table(frame, tmp_path / "t.XLSX")
    sheets.write_table(frame, tmp_path / "t.csv")
    assert openpyxl.load_workbook(tmp_path / "t.XLSX").active["A2"].value == 1
    assert (tmp_path / "t.csv").read_text("utf-8-sig") == "n\n1\n"
    with pytest.raises(UsageError, match="xlsx"):
        sheets.write_table(frame, tmp_path / "t.doc")
