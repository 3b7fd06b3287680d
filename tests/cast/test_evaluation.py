"""Scoring a cast against a sheet, and speakers against an edition."""

import json

import polars as pl
import pytest
from builder import build

from inquit.errors import InputError
from inquit.evaluate import cast, editions
from inquit.evaluate.cast_sheet import read_novels

NO_DOUBTS = pl.DataFrame(schema={"kind": pl.String, "character": pl.String, "candidates": pl.List(pl.String)})
SCENE = "[Ruth] met [Giles]. [Miss Vane] smiled, and [Ann] left with Tib.\n\n"


def novel(tmp_path, lines):
    (tmp_path / "people.txt").write_text(f"# Mill = mill.txt\n{lines}", encoding="utf-8")
    return read_novels(tmp_path / "people.txt")[0]


def test_a_name_is_the_same_however_it_is_typed(tmp_path):
    assert novel(tmp_path, "Miss\xa0Vane | Zoe\u0308  Vane") == novel(tmp_path, "Miss Vane | Zoë Vane")


def test_each_kind_of_fault_is_told(tmp_path):
    sheet = novel(tmp_path, "Ruth | Miss Vane\nGiles\nAnn@0-0.5\nAnn@0.5-1\nTib\nAbsent\nI 0.5 = Ruth\nI 0.6 = nobody")
    judged = cast.judge(sheet, build(SCENE * 6).tables, NO_DOUBTS)
    assert judged.faults["kind"].to_list() == ["split", "merged", "merged", "missing", "narrator"]
    total = cast.scores([judged]).row(-1, named=True)
    assert (total["people"], total["people_right"], total["narrators_right"], total["faultless"]) == (5, 20, 50, 0)


@pytest.mark.parametrize(("other", "asked"), [("Ruth", True), ("Ann", False)])
def test_a_fault_is_asked_about_if_a_doubt_would_mend_it(tmp_path, other, asked):
    doubts = pl.DataFrame([{"kind": "merge", "character": "Miss Vane", "candidates": [other]}])
    judged = cast.judge(novel(tmp_path, "Ruth | Miss Vane"), build(SCENE * 3).tables, doubts)
    assert judged.faults["asked"].to_list() == [asked]


@pytest.mark.parametrize("lines", ["Ruth | Miss Vane", "# Mill\nRuth", "# Mill = mill.txt\nRuth = Miss Vane"])
def test_a_line_that_cannot_be_read_is_named(tmp_path, lines):
    (tmp_path / "people.txt").write_text(lines, encoding="utf-8")
    with pytest.raises(InputError, match=r"Line \d of people.txt"):
        read_novels(tmp_path / "people.txt")


def test_the_command_scores_the_example_story(run, tmp_path, story_file):
    sheet = f"# The Weir = {story_file.name}\nHester | Hester Lorne\nGiles | Mr. Orme\nI 0.5 = nobody\n"
    (tmp_path / "people.txt").write_text(sheet, encoding="utf-8")
    result = run("evaluate", "cast", tmp_path, "--books", story_file.parent, "--format", "json")
    total = json.loads(result.stdout)[-1]
    assert (total["people"], total["people_right"], total["narrators_right"]) == (2, 50, 100)


def test_an_editions_speakers_are_matched_one_to_one(story):
    spoken = story.quotations.filter(pl.col("speaker") == "Hester Lorne").head(3)
    speech = spoken.select("start", "end", gold=pl.Series(["h", "h", "other"]))
    unmarked = pl.DataFrame({"start": [0], "end": [3], "gold": ["h"]}, speech.schema)
    judged = editions.judge(pl.concat([unmarked, speech]), story.tables)
    assert judged.select("found", "right").rows() == [(False, False), (True, True), (True, True), (True, False)]
    assert editions.scores({"weir": judged})["speaker"].to_list() == [50, 50]
