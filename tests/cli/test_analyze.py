import json
import os
import re
import subprocess
import sys
from dataclasses import replace

import polars as pl
import pytest
from narrators.texts import TALE

import inquit
from inquit.pipeline import runner

KEYS = {
    "chapters": "chapter kind title start end words",
    "sentences": "chapter start end text",
    "characters": "name aliases gender narrator",
    "quotations": "id chapter parts text speaker addressees mentions type cue confidence",
    "significance": "chapter character N C I A DC DN",
    "passages": "chapter start end text trash domestic",
    "emotion": "character dimension position value",
}


@pytest.mark.parametrize("table", KEYS)
def test_show_prints_the_promised_keys(run, stored_story, table):
    rows = json.loads(run("show", stored_story, table, "--format", "json").stdout)
    assert rows[0].keys() >= set(KEYS[table].split())


def test_show_takes_a_tables_options(run, stored_story):
    result = run("show", stored_story, "evidence", "--character", "Ruth", "--chapters", "2-3", "--format", "json")
    assert {(row["character"], row["chapter"]) for row in json.loads(result.stdout)} == {
        ("Ruth Vane", 2),
        ("Ruth Vane", 3),
    }
    assert "--character" in run("show", stored_story).stdout


@pytest.mark.parametrize("words", [["nothing"], ["characters", "--colour", "red"], ["evidence", "--character", "Zed"]])
def test_misuse_exits_2(run, stored_story, words):
    result = run("show", stored_story, *words)
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02" * 99, None])
def test_a_bad_file_gets_one_line_and_leaves_nothing(run, tmp_path, content):
    if content is not None:
        (tmp_path / "book.txt").write_bytes(content)
    result = run("analyze", tmp_path / "book.txt", "-o", tmp_path / "out")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert not (tmp_path / "out").exists()


def test_a_new_process_in_an_ascii_locale(tmp_path):
    source = tmp_path / "A B" / "Romans é" / "zoë.txt"
    source.parent.mkdir(parents=True)
    source.write_bytes("“Come in, Zoë,” said Hester.".encode("cp1252"))
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    correct = ["correct", "out", "gender", "Zoë", "female"]
    for words in (["analyze", source, "-o", "out"], correct, ["show", "out", "quotations", "--format", "json"]):
        done = subprocess.run([sys.executable, "-m", "inquit", *words], cwd=tmp_path, env=env, capture_output=True)
        assert done.returncode == 0, done.stderr
    assert [(row["speaker"], row["addressees"]) for row in json.loads(done.stdout)] == [("Hester", ["Zoë"])]
    assert (tmp_path / "out" / "report.html").is_file()


def test_a_second_run_redoes_only_what_is_stale(story_file, stored_story, tmp_path, monkeypatch):
    ran = []

    def watched(stage):
        return replace(stage, run=lambda *arguments: ran.append(stage.name) or stage.run(*arguments))

    monkeypatch.setattr(runner, "STAGES", tuple(map(watched, runner.STAGES)))
    inquit.analyze(story_file, stored_story)
    assert ran == []
    (tmp_path / "cast.csv").write_text("name,aliases\nThe Surveyor,the stranger\n", encoding="utf-8")
    book = inquit.analyze(stored_story, cast=tmp_path / "cast.csv")
    assert ran[:3] == ["cast", "narrators", "speakers"]
    assert "The Surveyor" in book.quotations["speaker"]


def test_help_and_loading_import_nothing_heavy(stored_story):
    code = (
        "import sys, inquit; from inquit.cli.main import cli; cli(['--help'], standalone_mode=False);"
        "assert 'polars' not in sys.modules; inquit.load(sys.argv[1]).significance();"
        "assert not {'onnxruntime', 'altair', 'tokenizers'} & sys.modules.keys()"
    )
    done = subprocess.run([sys.executable, "-c", code, stored_story], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_a_chapter_pattern_is_not_ignored_for_a_stored_book(run, stored_story, tmp_path):
    result = run("analyze", stored_story, "--chapters", "^Part", "-o", tmp_path / "out")
    assert (result.exit_code, "already been found" in result.stderr) == (2, True)
    assert not (tmp_path / "out").exists()


def test_show_writes_a_table_with_its_options(run, stored_story, tmp_path):
    result = run("show", stored_story, "evidence", "--character", "Ruth", "-o", tmp_path / "ruth.csv")
    assert (result.exit_code, result.stdout) == (0, "")
    assert pl.read_csv(tmp_path / "ruth.csv")["character"].unique().to_list() == ["Ruth Vane"]


def test_chart_draws_a_chart_with_its_options(run, stored_story, tmp_path):
    assert run("chart", stored_story, "significance", "--chapters", "1", "-o", tmp_path / "one.svg").exit_code == 0
    drawn = (tmp_path / "one.svg").read_text(encoding="utf-8")
    assert "Hester Lorne" in drawn and "Ruth Vane" not in drawn
    assert "--chapters" in run("chart", stored_story).stdout
    for words in (["significance"], ["nothing", "-o", "a.svg"], ["significance", "-o", tmp_path / "one.docx"]):
        assert run("chart", stored_story, *words).exit_code == 2


def test_the_promised_python_names(story_file, tmp_path):
    inquit.analyze(str(story_file)).save(str(tmp_path / "weir.inquit"))
    book = inquit.load(str(tmp_path / "weir.inquit"))
    assert book.text == story_file.read_text(encoding="utf-8")
    assert [frame.height for frame in (book.chapters, book.characters, book.quotations)] == [3, 6, 31]
    counts = book.significance(by="chapter").filter(character="Hester Lorne")
    assert book.evidence("Miss Lorne", "I").height == counts["I"].sum() > 0
    assert book.network("discussion", chapters=range(1, 19)).has_edge("Giles Lorne", "Mr. Orme")
    assert book.emotion_arc("Hester", window=5)["position"].is_between(0, 1).all()
    assert 0 < book.domesticity(threshold=0.7)["share"].item() < 1
    merged = book.merge("the stranger", into="Mr. Orme")
    assert (merged.characters.height, book.characters.height) == (5, 6)


def test_what_has_no_words_is_not_listed_as_set_aside(run, tmp_path):
    (tmp_path / "book.txt").write_text("Chapter 1\n\nHester rose.\n\n* * *\n\nGiles slept on.\n", encoding="utf-8")
    result = run("analyze", tmp_path / "book.txt", "-o", tmp_path / "out")
    assert "separator" in inquit.load(tmp_path / "out").structure["kind"]
    assert "Set aside" not in result.stderr


def test_a_short_tale_does_not_pass_for_the_books_narration(run, tmp_path):
    frame = "Hester walked to the mill, and she waited by the weir. Abel sat in his boat.\n\n" * 40
    (tmp_path / "book.txt").write_text(f"CHAPTER I\n\n{frame}CHAPTER II. ABEL'S DIARY\n\n{' '.join(TALE[:2])}\n")
    result = run("analyze", tmp_path / "book.txt", "-o", tmp_path / "out")
    assert re.search(r"Told by: +no character \(9\d%\), Abel \(\d%\)", result.stderr)
