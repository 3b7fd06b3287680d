import zipfile

import polars as pl
import pytest
from builder import build
from pytest import approx

from inquit.errors import InputError, UsageError
from inquit.measures.vocabulary import FUNCTION_WORDS
from inquit.readers.lexicon import as_lexicon, read_lexicon, shipped_lexicon
from inquit.readers.wordlists import as_themes

NRC_1 = "glad\t1.000\t0.500\t0.750\nnull\t0.250\t0.000\t0.500\nsad\t0.000\t0.250\t0.250\n"
NRC_2 = "term\tvalence\tarousal\tdominance\nglad\t1\t0\t0.5\nnull\t-0.5\t-1\t0\nsad\t-1\t-0.5\t-0.5\n"
ENTRIES = [("glad", 1, 0.5, 0.75), ("null", 0.25, 0, 0.5), ("sad", 0, 0.25, 0.25)]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        NRC_1,
        NRC_2,
        "Word\tValence\tArousal\tDominance\r\n" + NRC_1.replace("\n", "\r\n"),
        "My ratings\n\n" + NRC_1,
        NRC_1 + "Total\t1.25\t0.75\t1.5\n",
        "Ratings\n\nDominance;WORD;Valence;Arousal\n0,75;Glad;1;0,5\n;;;\n0,5;null;0,25;0\n0,25;sad ;0;0,25\n",
        ",Word,V.Mean.Sum,A.Mean.Sum,D.Mean.Sum\n1,glad,9,5,7\n2,null,3,1,5\n3,sad (a),1,2,3\n4,sad (b),1,4,3\n",
    ],
)
def test_every_layout_and_scale_gives_the_same_lexicon(saved, text):
    assert read_lexicon(saved(text)).entries.rows() == ENTRIES


@pytest.mark.parametrize(("name", "text"), [("NRC-VAD-Lexicon", NRC_1), ("NRC-VAD-Lexicon-v2.1", NRC_2)])
def test_nrc_vad_is_read_as_downloaded_and_as_unpacked(tmp_path, name, text):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        for other in ("README.txt", f"BipolarScale/{name}.txt", f"{name}-ForVariousLanguages.txt"):
            archive.writestr(f"{name}/{other}", "other\t0\t0\t0\n")
        archive.writestr(f"{name}/{name}.txt", text)
        archive.extractall(tmp_path / "unpacked")
    for path in ("download.zip", "unpacked", f"unpacked/{name}"):
        assert as_lexicon(tmp_path / path).entries.rows() == ENTRIES


def test_a_scale_may_be_given(saved):
    path = saved("word,valence\nglad,5\nsad,1\n")
    assert read_lexicon(path).entries["valence"].to_list() == [1, 0]
    assert read_lexicon(path, scale=(1, 9)).entries["valence"].to_list() == [0.5, 0]


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("word,valence\nglad,high\n", "a.csv", "row 2: the valence is 'high', not a number"),
        ("word,valence\nglad,nan\n", "a.csv", "not a number"),
        ("word,valence,arousal\nglad,1,1\nsad,0,\n", "a.csv", "row 3: the arousal is empty"),
        ("word,valence\nglad,900\nsad,-3\n", "a.csv", "from -3 to 900"),
        ("glad,0.9\n" * 30 + "sad,12\n", "a.csv", "'sad' is rated outside the others' scale of 0 to 1"),
        ("word,valence\n", "a.csv", "no valence ratings"),
        ("1,2\n3,4\n", "a.csv", "no words"),
        ("glad\nsad\n", "a.txt", "no column"),
        ("not a zip", "a.zip", "damaged"),
    ],
)
def test_a_faulty_lexicon_is_refused_with_the_cause(saved, text, name, message):
    with pytest.raises(InputError, match=message):
        read_lexicon(saved(text, name))


def test_a_changed_file_is_read_again(saved):
    book = build("She was glad.")
    for value in ("0.9", "0.75"):
        assert book.emotion_words(lexicon=saved(f"glad\t{value}\n"))["value"].item() == approx(float(value))


def test_the_shipped_lexicon_has_period_forms_and_no_function_words():
    entries = shipped_lexicon().entries
    assert entries["term"].n_unique() == entries.height >= 20_000
    assert not (FUNCTION_WORDS | {"said", "mrs", "sir", "don't"}) & set(entries["term"])
    assert entries.select(pl.all_horizontal(pl.exclude("term").is_between(0, 1)).all()).item()
    valence = dict(entries["term", "valence"].rows())
    assert all(valence[word] < 0.4 for word in ("wretchedness", "vexed", "wept", "mortified", "ill-natured"))
    assert all(valence[word] > 0.6 for word in ("felicity", "rejoiced", "amiable", "happiest", "good-humoured"))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Bonnet\r\n\r\n  letter \r\nword\r\ndrawing  room\r\n", "mine.txt"),
        ("# My words\nbonnet, letter,\nword; drawing room", "mine.txt"),
        ("My own list\nWord\nbonnet\nletter\nword\ndrawing room\n", "mine.csv"),
        ("bonnet,letter,word,drawing room\n", "mine.csv"),
        ("term;note\nbonnet;a hat\nletter;\nword;\ndrawing room;\n", "mine.csv"),
    ],
)
def test_a_word_list_is_read_as_people_save_it(saved, text, name):
    assert as_themes(str(saved(text, name, "utf-16"))) == {"mine": ["bonnet", "letter", "word", "drawing room"]}


@pytest.mark.parametrize(
    "text",
    [
        "Theme,Word\nDress,hat\ndress,gown*\nMoney,debt\n",
        "Dress,Money\nhat,debt\ngown*,\n",
        'theme,words\nDress,"hat, gown*"\nMoney,debt\n',
    ],
)
def test_a_table_holds_several_themes(saved, text):
    assert as_themes(saved(text, "themes.csv")) == {"Dress": ["hat", "gown*"], "Money": ["debt"]}


def test_a_missing_or_empty_word_list_is_refused():
    with pytest.raises(InputError, match="no file"):
        as_themes("absent.txt")
    with pytest.raises(UsageError, match="empty"):
        as_themes([])
