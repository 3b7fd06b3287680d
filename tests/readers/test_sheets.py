import pytest
import xlsxwriter

from inquit.errors import InputError
from inquit.readers.sheets import read_sheet

REQUIRED, OPTIONAL = {"name": ["main name", "character"]}, {"born": ["year"], "gender": []}
PEOPLE = [("Zoë", "1853", None), ("NA", None, None)]


def people(path, **options):
    return read_sheet(path, REQUIRED, OPTIONAL, **options).frame.select("name", "born", "gender").rows()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "name,born\nZoë,1853\nNA,\n",
        "YEAR; Main_Name \r\n1853; Zoë\r\n;NA",
        "```csv\nname,born\nZoë,1853\nNA,\n```\n",
        "sep=|\nname|born\nZoë|1853\nNA",
        'The cast, so far\n\nCharacter\tBorn\t\n\n"Zoë"\t1853\t\n\t\t\nNA\t\t\n',
        "Name\n,,\n,name,born\n,Zoë,1853\n,name,born\n,NA,",
    ],
)
def test_however_it_is_saved(saved, text, encoding):
    assert people(saved("cast.csv", text.encode(encoding))) == PEOPLE


def test_a_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cast.xlsx") as workbook:
        workbook.add_worksheet().write(0, 0, "Read me")
        sheet = workbook.add_worksheet()
        for row, cells in {1: ["The cast"], 3: ["Name", "Born"], 4: ["Zoë", 1853], 6: ["NA"]}.items():
            sheet.write_row(row, 1, cells)
    assert people(tmp_path / "cast.xlsx") == PEOPLE
    assert read_sheet(tmp_path / "cast.xlsx", REQUIRED).rows == [5, 7]


def test_other_columns_and_rows_are_kept(saved):
    sheet = read_sheet(saved("cast.csv", 'Title\n\nCharacter,Note,Note\nZoë,"a,\nb",c\n\nGiles,,d'), REQUIRED)
    assert sheet.frame.columns == ["name", "Note", "Note (2)"]
    assert sheet.original.rows(named=True)[0] == {"Character": "Zoë", "Note": "a,\nb", "Note (2)": "c"}
    assert (sheet.headers, sheet.where(1)) == ({"name": "Character"}, "cast.csv, row 6")


def test_no_header(saved):
    assert people(saved("cast.txt", "Zoë\t1853\nNA\n"), headerless=("name", "born")) == PEOPLE


def test_one_column_may_hold_commas(saved):
    assert read_sheet(saved("a.csv", "name\nOrme, Giles\nZoë"), REQUIRED).frame["name"].to_list() == [
        "Orme, Giles",
        "Zoë",
    ]


def test_marks_in_tab_separated_text_are_text(saved):
    sheet = read_sheet(saved("a.tsv", 'name\tline\nZoë\t"Sit," she said.\nGiles\t"No.'), REQUIRED)
    assert sheet.frame["line"].to_list() == ['"Sit," she said.', '"No.']


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "who,born\nZoë,1853", "no column 'name' .*who, born"),
        ("a.csv", "name,born\nZoë,1853\nOrme, Giles,1850", "row 3 has more cells"),
        ("a.csv", 'name,born\n"Zoë,1853\nGiles,1850', "row 2 .*quotation mark"),
        ("a.csv", "\n\n", "no rows"),
        ("a.xlsx", "name\nZoë", "not a workbook"),
    ],
)
def test_errors_name_the_cause(saved, name, content, cause):
    with pytest.raises(InputError, match=cause):
        people(saved(name, content))


def test_a_header_that_lacks_the_required_column_is_not_a_row(tmp_path):
    (tmp_path / "cast.csv").write_text("born,gender\n1853,F\n", encoding="utf-8")
    with pytest.raises(InputError, match="has no column 'name'"):
        people(tmp_path / "cast.csv", headerless=("name", "born"))


def test_too_many_columns_are_refused_but_empty_ones_do_not_count(tmp_path):
    (tmp_path / "cast.csv").write_text("name" + "," * 20_000 + "\nZoë\n" * 5000, encoding="utf-8")
    assert len(people(tmp_path / "cast.csv")) == 5000
    (tmp_path / "cast.csv").write_text("name" + ",x" * 20_000 + "\nZoë\n", encoding="utf-8")
    with pytest.raises(InputError, match="20,001 columns"):
        people(tmp_path / "cast.csv")


@pytest.mark.parametrize("name", ["Renée", "Zoë", "François", "O’Brien", "Müller"])
def test_mac_roman_is_refused_and_not_misspelt(tmp_path, name):
    path = tmp_path / "cast.csv"
    for encoding in ("utf-8", "cp1252", "utf-16"):
        path.write_text(f"name\n{name}\n", encoding)
        assert read_sheet(path, {"name": ()}).frame["name"].to_list() == [name]
    path.write_text(f"name\n{name}\n", "mac_roman")
    with pytest.raises(InputError, match=f"Mac Roman.*{name}"):
        read_sheet(path, {"name": ()})
