import csv
import json
from dataclasses import replace

import polars as pl
import pytest

from inquit.core import figures
from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.errors import InputError
from inquit.evaluate import pdnc, pdnc_tables
from inquit.pipeline.stage import Context
from inquit.readers.pdnc import read_novel

LINES = [
    ("Is it late, Giles?", "asked Ruth", "Miss Vane", ["Giles"]),
    ("It is nearly ten,", "said Giles", "Giles", ["Ruth Vane"]),
    ("Then bolt the door,", "said Ruth", "Ruth Vane", ["Giles"]),
    ("Good night,", "said Ruth", "Mr. Nobody", []),
]
TEXT = "\n\n".join(f'"{words}" {cue}.' for words, cue, *_ in LINES)


@pytest.fixture
def folder(tmp_path):
    novel = tmp_path / "data" / "TheMill"
    novel.mkdir(parents=True)
    (novel / "novel_text.txt").write_text(TEXT, encoding="utf-8")
    cast = "Main Name,Aliases,Gender\nRuth Vane,\"{'Ruth', 'Miss Vane'}\",F\nGiles,['Giles'],M\n"
    (novel / "character_info.csv").write_text(cast, encoding="utf-8")
    with (novel / "quotation_info.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(
            [
                "quoteByteSpans",
                "speaker",
                "addressees",
                "quoteType",
                "referringExpression",
                "mentionSpansList",
                "mentionEntitiesList",
            ]
        )
        for words, cue, speaker, addressees in LINES:
            mentions = ([[[13, 18]]], [[["Giles"]]]) if "Giles" in words else ([[]], [[]])
            rows.writerow(
                [[[TEXT.index(words), TEXT.index(words) + len(words)]], speaker, addressees, "Explicit", cue, *mentions]
            )
        rows.writerow(["[[900, 910]]", "Giles", "[]", "Implicit", "nan", "[[]]", "[[]]"])
    return novel


def test_aliases_resolve_and_faults_are_reported_by_row(folder):
    novel = read_novel(folder)
    assert novel.text == TEXT
    assert novel.quotations["speaker"].to_list() == ["Ruth Vane", "Giles", "Ruth Vane", None]
    assert [TEXT[start:end] for start, end in novel.quotations.select("cue_start", "cue_end").rows()] == [
        line[1] for line in LINES
    ]
    assert novel.mentions.rows() == [(13, 18, 1, ["Giles"])]
    assert [problem.split(":")[0] for problem in novel.problems] == [
        "quotation_info.csv, row 5",
        "quotation_info.csv, row 6",
    ]
    assert "Mr. Nobody" in novel.problems[0]


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no PDNC novels"):
        pdnc.find_novels(tmp_path)


@pytest.mark.parametrize(
    ("speakers", "given", "right"),
    [
        (["A", "B", "A"], "text", 3),
        (["A", "B", "C"], "text", 2),  # a split person is right under one name only
        (["A", "A", "A"], "text", 2),  # and two merged are right for one of them
        (["A", None], "text", 1),  # unknown, and not found
        (["Giles", "Ruth Vane", "Giles"], "cast", 0),
    ],
)
def test_people_are_matched_one_to_one(folder, speakers, given, right):
    novel = read_novel(folder)
    found = novel.quotations.head(len(speakers)).with_columns(speaker=pl.Series(speakers))
    judged = pdnc.judge(novel, Tables(TEXT, {"quotations": make("quotations", found)}), given)
    assert (len(judged.quotations), judged.quotations["right"].sum()) == (3, right)
    assert len(pdnc_tables.errors([judged])) == 3 - right


def test_given_spans_inside_one_unclosed_speech_are_one_turn(folder):
    text = 'Giles began. "I went out.\n\n"It rained."\n\n"Did it?"'
    spans = [(text.index(words), text.index(words) + len(words)) for words in ("I went out.", "It rained.", "Did it?")]
    gold = make("quotations", [{"id": at, "depth": 0, "parts": [span]} for at, span in enumerate(spans, 1)])
    turns = pdnc.prepare(replace(read_novel(folder), text=text, quotations=gold), "spans", Context())["quoted"]["turn"]
    assert turns[0] == turns[1] != turns[2]


def test_the_command_scores_each_setting(folder, run):
    rows = json.loads(run("evaluate", "pdnc", folder.parent.parent, "--format", "json").stdout)
    means = [(row["given"], row["found"], row["speaker"], row["addressee"]) for row in rows if row["novel"] == "mean"]
    assert means == [(given, 100, 100, 100) for given in pdnc.GIVEN]
    for table in pdnc_tables.TABLES:
        assert run("evaluate", "pdnc", folder, "--given", "cast", "--table", table).stdout.startswith("given")


def test_the_command_records_its_figures_only_when_asked(folder, run, tmp_path, monkeypatch):
    monkeypatch.setattr(figures, "FILE", tmp_path / "figures.json")
    figures.FILE.write_text("{}", encoding="utf-8")
    run("evaluate", "pdnc", folder, "--given", "text")
    assert figures.measurements() == {}
    run("evaluate", "pdnc", folder, "--given", "text", "--record", "trial")
    assert list(figures.measurements()) == [
        f"trial-{name}" for name in ("calibration", "coverage", "mentions", "plurals", "scores")
    ]
    assert figures.row("trial-scores", given="text", novel="mean")["speaker"] == 100


def test_accuracy_on_the_shortest_dev_novel_does_not_fall(shared):
    novel = min(map(read_novel, pdnc.find_novels(shared("pdnc"))), key=lambda novel: len(novel.text))
    judged, prepared = [], None
    for given in ("text", "cast"):
        prepared = pdnc.prepare(novel, given, Context(2), prepared)
        judged.append(pdnc.judge(novel, pdnc.analyse(prepared, Context(2)), given))
    raw, with_cast = pdnc_tables.scores(judged).filter(novel="mean").to_dicts()
    assert raw["found"] >= 98
    assert raw["speaker"] >= 85  # its hero goes by several descriptions, of which one is not joined to him
    assert with_cast["speaker"] >= 88
    assert with_cast["addressee"] >= 84
