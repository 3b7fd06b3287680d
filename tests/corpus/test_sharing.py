import json
import re

import polars as pl
import pytest

from inquit.corpus.redacted import TABLES
from inquit.errors import UsageError

WORDS = re.compile(r"\b(?:quillwort|parlour|Hush|misery|Hester|Giles|Ruth|Judith|Seth|Tabitha)\b", re.IGNORECASE)


def test_an_export_has_the_findings_and_the_books_tables(corpus, tmp_path):
    tables = json.loads(corpus.where("year<1850").export("json", tmp_path / "all.json").read_bytes())
    assert {"inequality", "books", "quotations", "about"} <= tables.keys()
    assert {row["book"] for row in tables["quotations"]} == {"mill", "weir"}
    folder = corpus.export("csv", tmp_path / "one", tables="compare")
    assert sorted(path.name for path in folder.glob("*.csv")) == ["columns.csv", "compare.csv"]
    assert "bootstrap over authors" in (folder / "columns.csv").read_text(encoding="utf-8")


def test_a_bundle_holds_none_of_the_books_words(shelved, run, tmp_path):
    assert run("export", shelved, "--no-text", "-o", tmp_path / "bundle").exit_code == 0
    contents = {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "bundle").iterdir()}
    assert {"findings.html", "quotations.csv", "domestic_passages.csv", "character_arcs.csv"} <= contents.keys()
    assert [name for name, text in contents.items() if WORDS.search(text)] == []
    assert "Ford </script>" not in contents["findings.html"]
    assert '"refusal"' not in "".join(re.findall(r"data-name=.*", contents["findings.html"]))
    assert run("export", shelved, "--no-text", "-o", tmp_path / "bundle").exit_code == 2


def test_every_table_that_is_offered_is_free_of_words(corpus):
    mill = corpus.where(book="mill")
    bare = mill.without_text()
    assert [name for name in TABLES if WORDS.search(bare.table(name).write_json())] == []
    numbers = dict(zip(mill.table("characters")["name"], bare.table("characters")["name"], strict=True))
    assert bare.table("quotations")["speaker"].to_list() == [numbers[name] for name in ("Hester", "Ruth", "Giles")]
    assert set(bare.character_arcs()["character"]) == {numbers["Hester"], numbers["Giles"]}
    for name in ("sentences", "gender_words"):
        with pytest.raises(UsageError, match="without the text"):
            bare.table(name)


def test_names_are_kept_on_request_and_a_single_book_can_be_shared(shelved, run, tmp_path):
    mill = shelved / "books" / "mill.inquit"
    assert run("export", mill, "--no-text", "--keep-names", "--to", "json", "-o", tmp_path / "mill.json").exit_code == 0
    assert set(WORDS.findall((tmp_path / "mill.json").read_text(encoding="utf-8"))) == {"Hester", "Giles", "Ruth"}
    assert run("export", mill, "--no-text", "--to", "tei", "-o", tmp_path / "mill.xml").exit_code == 2
    assert not (tmp_path / "mill.xml").exists()
    assert "text" not in pl.DataFrame(json.loads((tmp_path / "mill.json").read_bytes())["quotations"]).columns
