import pytest

from inquit.errors import InputError
from inquit.readers.cast import read_cast

EXPECTED = [("Zoë Vane", ["Zoë Vane", "Miss Vane", "Zoë"], "female"), ("Giles", ["Giles"], "male")]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("name,aliases,gender\nZoë Vane,Miss Vane; Zoë,female\nGiles,,male\n", "utf-8"),
        (
            'The cast;;\r\n;;\r\nCHARACTER;Other names;Sex\r\nZoë Vane;"Miss Vane, Zoë";F\r\n;;\r\nGiles;;m\r\n',
            "cp1252",
        ),
        ("name\talias\tgender\nZoë Vane\tMiss Vane\tWoman\nZoë Vane\tZoë\t\nGiles\t\tman\n", "utf-16"),
        ("Name,Alias 1,Alias 2,Gender\nZoë Vane,Miss Vane,Zoë,f\nGiles,,,M\n", "utf-8-sig"),
        (
            "Main Name,Aliases,Gender\nZoë Vane,\"{'Zoë', 'Miss Vane'}\",F\nGiles,['Giles'],M\n_group,['_group'],X\n",
            "utf-8",
        ),
    ],
)
def test_a_cast_reads_the_same_however_it_was_saved(tmp_path, content, encoding):
    (tmp_path / "cast.csv").write_bytes(content.encode(encoding))
    assert read_cast(tmp_path / "cast.csv").select("name", "aliases", "gender").rows() == EXPECTED


def test_a_plain_list_of_names(tmp_path):
    (tmp_path / "cast.txt").write_text("Ruth Vane\nGiles Orme\n", encoding="utf-8")
    assert read_cast(tmp_path / "cast.txt")["name"].to_list() == ["Ruth Vane", "Giles Orme"]


@pytest.mark.parametrize(
    ("content", "message"),
    [("name,aliases\nRuth,Miss Vane\n,Giles\n", "row 3 has aliases but no name"), ("name,aliases\n", "lists nobody")],
)
def test_a_bad_cast_names_its_fault(tmp_path, content, message):
    (tmp_path / "cast.csv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_cast(tmp_path / "cast.csv")
