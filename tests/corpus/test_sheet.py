from pathlib import Path

import pytest
import xlsxwriter

from inquit.batch.works import gather
from inquit.errors import InputError
from inquit.readers import read_string
from inquit.readers.metadata_sheet import read_metadata
from inquit.readers.volumes import join_volumes


@pytest.fixture
def sheet(tmp_path):
    def read(text):
        (tmp_path / "novels.csv").write_text(text, encoding="utf-8")
        return read_metadata(tmp_path / "novels.csv")

    return read


def works(sheet, *names):
    files = [Path("/novels", name) for name in names]
    found, problems = gather(files, *sheet.match(files)[:2])
    return [[file.name for file in work.files] for work in found], found, problems


def test_years_as_people_write_them(sheet):
    found = sheet("file,year\na,1853\nb,c. 1860\nc,1871-72\nd,\ne,unknown\n")
    assert [entry.values["year"] for entry in found.entries] == [1853, 1860, 1871, None, None]
    assert found.problems == ["novels.csv, row 6: 'unknown' holds no year."]


def test_a_workbook_with_a_title_and_its_own_headers(tmp_path):
    rows = [
        ["My novels"],
        [],
        ["File Name", "TITLE", "Author's Gender", "Date", "Genre"],
        [158, "Mill", "F", 1811, "tale"],
    ]
    with xlsxwriter.Workbook(tmp_path / "novels.xlsx") as workbook:
        page = workbook.add_worksheet()
        for at, row in enumerate(rows):
            page.write_row(at, 0, row)
    (entry,) = read_metadata(tmp_path / "novels.xlsx").match([Path("158.txt")])[0].values()
    assert entry.values == {"title": "Mill", "author_gender": "female", "year": 1811, "Genre": "tale"}


def test_a_gender_that_is_neither_stays_visible(sheet):
    found = sheet("file,gender\na,Woman\nb,m\nc,Mixed\nd,?\ne,Unknown\n")
    assert [entry.values["author_gender"] for entry in found.entries] == ["female", "male", "mixed", None, None]


@pytest.mark.parametrize("cell", ["Zoë.txt", "zoe\u0308.TXT", "Zoë", "Zoë.epub", r"C:\old\b\Zoë.txt", "b/Zoë.txt"])
def test_a_file_is_found_however_it_is_named(sheet, cell):
    assert list(sheet(f"file,title\n{cell},Mill\n").match([Path("/n/b/Zoë.txt"), Path("/n/x.txt")])[0]) == [
        Path("/n/b/Zoë.txt")
    ]


def test_doubtful_rows_are_reported_and_not_guessed(sheet):
    found = sheet("file,title\nb/x.txt,One\nx.txt,Two\nb/x,Three\ngone.txt,Four\n,Five\n")
    matched, unmatched, problems = found.match([Path("/a/x.txt"), Path("/b/x.txt")])
    assert {file: entry.values["title"] for file, entry in matched.items()} == {Path("/b/x.txt"): "One"}
    assert [entry.file for entry in unmatched] == ["gone.txt"]
    assert [line.split(" is not")[0][-1] for line in [*problems, *found.problems]] == ["3", "4", "6"]


def test_a_volume_that_cannot_be_joined_is_reported(sheet):
    assert sheet("file,title,volume\na,Mill,1E+00\nb,,2\n").problems == [
        "novels.csv, row 2 is not joined to other volumes: '1E+00' is not a volume's number.",
        "novels.csv, row 3 is not joined to other volumes: it has no title.",
    ]


def test_a_sheet_needs_a_file_column(sheet):
    with pytest.raises(InputError, match="no column 'file'"):
        sheet("title,author\nMill,Ann\n")


@pytest.mark.parametrize(
    "rows",
    [
        "file,title,volume\na,Mill,10\nb,Mill,2",
        "file,title,vol\na,Mill,II\nb,mill,i",
        "file,title,volume\na,Mill,Vol. 2 of 2\nb,Mill,one",
        "file,title,volume\na,Mill,2.0\nb,Mill,1.0",
        'file,title\na,"Mill, Vol. II"\nb,Mill (Volume 1 of 2)',
        "file,title,author,volume\nb,Mill,Ann,1\na,,,2",
    ],
)
def test_volumes_are_joined_in_order(sheet, rows):
    groups, (work,), _ = works(sheet(rows), "a.txt", "b.txt")
    assert (groups, work.labels["title"].lower()) == ([["b.txt", "a.txt"]], "mill")


@pytest.mark.parametrize(
    ("rows", "reported"),
    [
        ("a,Mill,Ann,\nb,Mill,Ann,", False),
        ("a,Mill,Ann,1\nb,Mill,Bo,2", False),
        ("a,Mill,Ann,1\nb,Weir,Ann,2", False),
        ("a,Mill,Ann,1\nb,Mill,Ann,1", True),
    ],
)
def test_other_files_stay_apart(sheet, rows, reported):
    groups, _, problems = works(sheet("file,title,author,volume\n" + rows), "a.txt", "b.txt")
    assert (groups, bool(problems)) == ([["a.txt"], ["b.txt"]], reported)


def test_joined_volumes_keep_their_spans_and_number_their_chapters_through():
    texts = [f"CHAPTER I\n\n{who} woke.\n\nCHAPTER II\n\n{who} left." for who in ("Hester", "Zoë")]
    tables = join_volumes([(f"{n}.txt", read_string(text)) for n, text in enumerate(texts)]).tables
    body = [tables.text[start:end] for start, end in tables["paragraphs"].iter_rows()]
    assert body == ["Hester woke.", "Hester left.", "Zoë woke.", "Zoë left."]
    assert tables["chapters"]["chapter", "division"].rows() == [(n + 1, f"Volume {n // 2 + 1}") for n in range(4)]
