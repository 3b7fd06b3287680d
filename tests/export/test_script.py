import json

import openpyxl
import pandas as pd
from builder import build
from hypothesis import given
from hypothesis import strategies as st

from inquit.export.script import segments


def lines(book):
    return segments(book.tables).select("kind", "speaker", "text").rows()


def test_an_interrupted_quotation():
    assert lines(build("# One\n\n{Giles: Sit,} said [Giles], {+: and eat.}\n\n{?: No.} Rain fell.\n")) == [
        ("heading", None, "# One\n\n"),
        ("speech", "Giles", "“Sit,” "),
        ("narration", None, "said Giles, "),
        ("speech", "Giles", "“and eat.”\n\n"),
        ("speech", None, "“No.” "),
        ("narration", None, "Rain fell.\n"),
    ]


def test_a_narrator_speaks_the_narration(other_book):
    assert lines(other_book)[1] == ("narration", "Nan", "I met Ruth.\n\n")


def test_speech_inside_a_tale_has_its_own_speaker():
    book = build("{Hester: He said, ‘Go,’ and left.} [Giles] nodded.")
    book = book.add_quotation([[book.text.index("Go"), book.text.index("’")]], "Giles")
    assert [line[1:] for line in lines(book)[:3]] == [
        ("Hester", "“He said, "),
        ("Giles", "‘Go,’ "),
        ("Hester", "and left.” "),
    ]


@given(st.lists(st.sampled_from(["{A: Yes.}", "{?: 𝔄}", "Rain.", " ", "\n\n", "\r\n", "\u00a0", "\n\n# Two\n\n"])))
def test_the_segments_join_to_the_exact_text(pieces):
    book = build("  It began. " + "".join(pieces))
    found = segments(book.tables)
    assert "".join(found["text"]) == book.text
    assert all(text.strip() for text in found["text"])


def test_the_suffix_chooses_the_kind_of_file(story, tmp_path):
    as_json = json.loads(story.export("script", tmp_path / "s.json").read_bytes())
    assert "".join(row["text"] for row in as_json) == story.text
    assert len(pd.read_json(story.export("script", tmp_path / "s.jsonl"), lines=True)) == len(as_json)
    assert "".join(pd.read_csv(story.export("script", tmp_path / "s.csv"))["text"]) == story.text
    assert openpyxl.load_workbook(story.export("script", tmp_path / "s.xlsx")).active.max_row == len(as_json) + 1
