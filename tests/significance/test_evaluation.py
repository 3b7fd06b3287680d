import json

import polars as pl
import pytest
from builder import build

from inquit.errors import InputError
from inquit.evaluate.gold_names import match_names
from inquit.evaluate.significance import COUNTS, CountedNovel, read_counts, score

HEADER = "chapter,character,N,C,I,A,DC,DN\n"


def counts(*rows):
    return pl.DataFrame(list(rows), COUNTS, orient="row")


def test_scores_are_taken_within_a_chapter_and_then_averaged():
    gold = counts(
        (1, "Ann", 4, 0, 0, 0, 0, 0),
        (1, "Bob", 2, 0, 0, 0, 0, 0),
        (1, "Cy", 0, 0, 0, 0, 0, 0),
        (2, "Ann", 1, 0, 0, 0, 0, 0),
    )
    ours = counts((1, "Ann", 3, 0, 0, 0, 0, 0), (2, "Ann", 4, 0, 0, 0, 0, 0), (3, "Ann", 9, 0, 0, 0, 0, 0))
    scores = score(gold, ours)
    assert scores.filter(component="N").row(0) == pytest.approx(("N", (1.5 + 3) / 2, 1, (-0.5 + 3) / 2, 0))
    assert scores.filter(component="DN").row(0) == ("DN", 0, None, None, None)
    assert scores.filter(component="All")["mae"].item() == pytest.approx(2.25 / 6)
    assert score(gold, ours, "even").filter(component="N")["mae"].item() == 3


def test_gold_names_are_matched_one_to_one():
    book = build(
        "[Ruth Vane] [Miss Vane=Ruth Vane] [Miss Vane=Ruth Vane] [Miss Vane=Ann Vane] [Mrs. Orme] [Giles Orme] "
        "[Miss Scatterby] [Zoë] [The carter] [Mrs. Platt] [Tom]"
    )
    gold = ["Miss Vane", "Giles", "Miss Scotterby", "Zoe", "A carter", "Cook (Mrs. Platt)", "Tom's wife", "Mr. Orme"]
    assert match_names(gold, book.tables, [1]) == {
        "Ruth Vane": "Miss Vane",
        "Giles Orme": "Giles",
        "Miss Scatterby": "Miss Scotterby",
        "Zoë": "Zoe",
        "The carter": "A carter",
        "Mrs. Platt": "Cook (Mrs. Platt)",
    }


def test_only_people_on_the_gold_list_are_scored(tmp_path):
    novel = CountedNovel(tmp_path, counts((1, "Miss Vane", 1, 0, 0, 1, 0, 0)))
    assert novel.as_gold(build("[Miss Vane=Ruth] <met:A> [Giles].")).equals(novel.gold)
    assert novel.as_gold(build("Rain fell.")).is_empty()


def test_counts_are_read_as_a_spreadsheet_saves_them(tmp_path):
    path = tmp_path / "gold.csv"
    path.write_text("Chapter;Character;n;c;i;a;dc;dn\n\n1;Zoë;2,0;;0;0;0;1\n", encoding="cp1252")
    assert read_counts(path).rows() == [(1, "Zoë", 2, 0, 0, 0, 0, 1)]
    path.write_text(HEADER + "1,Ann,many,0,0,0,0,0\n", encoding="utf-8")
    with pytest.raises(InputError, match="row 2: 'N' is not a whole number"):
        read_counts(path)


def test_a_folder_without_gold_is_refused(run, tmp_path):
    result = run("evaluate", "significance", tmp_path)
    assert result.exit_code == 1 and "holds no gold.csv" in result.stderr


def test_the_command_analyses_scores_and_draws_a_novel(run, tmp_path):
    (tmp_path / "text.txt").write_text('Hester Vane shut the gate.\n\n"It is late," said Hester.', encoding="utf-8")
    (tmp_path / "gold.csv").write_text(HEADER + "1,Hester,2,1,0,1,0,0\n1,Giles,1,0,0,0,0,0\n", encoding="utf-8")
    result = run("evaluate", "significance", tmp_path, "--charts", tmp_path / "figures", "--format", "json")
    scores = pl.DataFrame(json.loads(result.stdout)).filter(chapters="all", component="All")
    assert dict(scores["system", "mae"].rows()) == pytest.approx({"inquit": 1 / 12, "zeros": 5 / 12})
    assert "scored as zeros: Giles." in result.stderr
    assert len(list((tmp_path / "figures").glob("*-inquit.svg"))) == 1


def test_the_command_reproduces_the_authors_rows(run, shared):
    result = run(
        "evaluate", "significance", shared("significance"), "--published", "--chapters", "all", "--format", "json"
    )
    scores = pl.DataFrame(json.loads(result.stdout)).with_columns(pl.selectors.float().round(2))
    assert scores.filter(component="All")["system", "mae", "r"].rows() == [
        ("booknlp", 2.90, 0.40),
        ("booknlp_corrected", 1.89, 0.90),
        ("spanllm", 3.26, 0.57),
        ("zeros", 4.89, None),
        ("booknlp", 1.70, 0.75),
        ("spanllm", 1.48, 0.80),
        ("zeros", 2.88, None),
    ]
    assert scores.filter(novel="pride_and_prejudice", system="booknlp")["component", "mae", "r", "bias"].rows() == [
        ("N", 0.83, 0.95, 0.06),
        ("C", 1.16, 0.74, 0.17),
        ("I", 1.95, 0.77, 0.30),
        ("A", 1.92, 0.73, 0.76),
        ("DC", 3.68, 0.64, -0.02),
        ("DN", 0.67, 0.44, 0.43),
        ("All", 1.70, 0.75, 0.03),
    ]
