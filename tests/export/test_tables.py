import json

import openpyxl
import pandas as pd
import pytest

from inquit.errors import InquitError, UsageError
from inquit.export import tables
from inquit.export.glossary import meaning
from inquit.export.subject import attempts


def test_csv_is_read_by_pandas(book, tmp_path):
    folder = book.export("csv", tmp_path / "A B" / "Romans é")
    quotations = pd.read_csv(folder / "quotations.csv")
    assert quotations["speaker"].fillna("?").tolist() == ["Hester", "Zoë", "Giles", "?"]
    assert quotations["addressees"][2] == "Hester; Zoë"
    assert quotations["text"][1] == "'=SUM(A1) is all Giles wrote."
    assert pd.read_csv(folder / "about.csv").to_dict("records") == [
        {"title": "The Old Mill", "author": "Ann Example", "year": 1853}
    ]
    assert {path.stem for path in folder.glob("*.csv")} == {*tables.USUAL, "about", "columns"}


def test_parquet_is_read_by_pyarrow_with_its_lists(book, tmp_path):
    quotations = pd.read_parquet(book.export("parquet", tmp_path / "[1]*") / "quotations.parquet", engine="pyarrow")
    assert list(quotations["addressees"][2]) == ["Hester", "Zoë"]
    assert book.text[slice(*quotations["parts"][0][0])] == "Sit,"


def test_json_holds_the_text_that_its_offsets_point_into(book, tmp_path):
    found = json.loads(book.export("json", tmp_path / "book.json").read_bytes())
    assert [found["text"][row["start"] : row["end"]] for row in found["mentions"]] == book.mentions["text"].to_list()
    assert found["quotations"][3]["speaker"] is None
    assert found["narrators"] == []


def test_the_workbook_is_readable_at_once(book, tmp_path):
    workbook = openpyxl.load_workbook(book.export("xlsx", tmp_path / "book.xlsx"))
    assert workbook.sheetnames == [*tables.SHORT, "about", "columns"]
    assert {sheet.freeze_panes for sheet in workbook} == {"A2"}
    assert [row[4] for row in workbook["quotations"].values] == ["speaker", "Hester", "Zoë", "Giles", None]
    assert "f" not in {cell.data_type for sheet in workbook for row in sheet for cell in row}
    explained = {(table, column) for table, column, words in workbook["columns"].values if words}
    assert {(sheet.title, cell.value) for sheet in workbook.worksheets[:-1] for cell in sheet[1]} <= explained


def test_corrections_are_applied(book, tmp_path):
    corrected = book.rename("Hester", "Miss Vane").set_speaker([4], "Giles")
    found = json.loads(corrected.export("json", tmp_path / "book.json", tables="quotations").read_bytes())
    assert [row["speaker"] for row in found["quotations"]] == ["Miss Vane", "Zoë", "Giles", "Giles"]


def test_tables_can_be_named(book, tmp_path):
    folder = book.export("parquet", tmp_path / "out", tables=["Edges, style", "edges"])
    assert {path.stem for path in folder.glob("*.parquet")} == {"edges", "style", "about"}
    with pytest.raises(UsageError, match=r"no table called 'people'.*characters"):
        book.export("csv", tmp_path / "other", tables="people")
    assert not (tmp_path / "other").exists()


def test_every_table_and_column_is_in_the_glossary(story):
    offered = dict(attempts(story.table_names, story.table, lambda reason: None))
    offered["edges"] = story.edges("discussion")
    assert set(tables.USUAL) <= set(offered)
    assert [name for name in story.table_names if not meaning(name)] == []
    assert [(name, c) for name, frame in offered.items() for c in frame.columns if not meaning(name, c)] == []


@pytest.mark.filterwarnings("ignore:.* is left out")
@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_every_table_can_be_flattened(story, tmp_path, form):
    path = story.export(form, tmp_path, tables="all")
    names = openpyxl.load_workbook(path).sheetnames if form == "xlsx" else [file.stem for file in path.iterdir()]
    assert {"networks", "themes", "corrections"} <= set(names)


def test_what_cannot_be_made_is_reported_unless_it_is_all_that_was_asked():
    def make(name):
        if name == "arc":
            raise InquitError("Too few words.")
        return 1

    reasons = []
    assert dict(attempts(["arc", "cast"], make, reasons.append)) == {"cast": 1}
    assert reasons == ["arc is left out. Too few words."]
    with pytest.raises(InquitError):
        list(attempts(["arc"], make, reasons.append))


def test_a_workbook_past_the_limit_is_refused(book, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "WORKBOOK_CELLS", 10)
    with pytest.raises(UsageError, match="csv or parquet"):
        book.export("xlsx", tmp_path / "book.xlsx")
    assert list(tmp_path.iterdir()) == []
