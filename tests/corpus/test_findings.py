import json

import polars as pl
import pytest
from builder import build
from corpus.shelf import shelve
from scipy import stats

import inquit
from inquit.book.catalogue import offered
from inquit.charts import theme
from inquit.corpus import summary
from inquit.corpus.corpus import Corpus
from inquit.corpus.measuring import MEASURES
from inquit.errors import StoreError, UsageError
from inquit.export.glossary import corpus_meanings, meaning


def row(frame, **keys):
    return frame.filter(**keys).row(0, named=True)


def test_books_carry_their_metadata(corpus):
    assert corpus.books.select("book", "year", "first_person", "protagonist", "words (sheet)").rows() == [
        ("ford", None, False, "Tabitha", 12),
        ("mill", 1811, False, "Giles", None),
        ("moor", 1853, True, "Keziah", None),
        ("weir", 1819, False, "Amos", None),
    ]
    assert "Ford &lt;/script&gt;" in corpus._repr_html_()


def test_the_ratio_of_discussion_and_its_tests(corpus):
    ratios, table = [1, 4, 1, 2], corpus.gender_discussion()
    assert corpus.measures()["talk_ratio"].to_list() == ratios
    plain, geometric = row(table, measure="ratio"), row(table, measure="geometric ratio")
    assert (plain["mean"], plain["p"], plain["authors"]) == pytest.approx((2, stats.ttest_1samp(ratios, 1).pvalue, 3))
    assert geometric["mean"] == pytest.approx(stats.gmean(ratios))
    assert table["mean"].head(4).sum() == pytest.approx(1)


def test_the_papers_tables_are_means_of_the_books_own(corpus):
    gini = corpus.table("concentration").filter(measure="N")["gini"]
    assert row(corpus.inequality(), score="N", statistic="gini")["mean"] == pytest.approx(gini.mean())
    edges = corpus.table("networks", kind="dialogue")["edges"]
    assert row(corpus.network_averages(), network="dialogue", statistic="edges")["mean"] == edges.mean()
    scores = corpus["mill"].significance("book").join(corpus["mill"].centrality(), on="character")
    assert row(corpus.measures(), book="mill")["rho_N_PRco"] == pytest.approx(
        stats.spearmanr(scores["N"], scores["pagerank"])[0]
    )
    counts = corpus.table("dialogue_space").group_by("setting", maintain_order=True).agg(pl.sum("dialogue", "total"))
    assert corpus.domestic_dialogue()["setting", "dialogue", "total"].equals(counts)


def test_a_books_tables_go_by_their_usual_names(corpus):
    assert corpus.quotations.equals(corpus.table("quotations"))
    assert corpus.significance("book", unit="words").equals(corpus.table("significance", by="book", unit="words"))
    assert not hasattr(corpus, "merge")


def test_comparing_by_a_column(corpus):
    assert corpus.compare(by="Decade").equals(corpus.compare(by="year"))
    groups = corpus.compare("Talk Ratio", by="FORM").select("group", "mean", "books", "authors", "low")
    assert set(groups.rows()) == {("saga", 1, 1, 1, None), ("tale", 3, 2, 1, None), ("(unknown)", 1, 1, 1, None)}
    assert corpus.compare("talk_ratio", "year")["group", "mean"].rows() == [
        ("1810s", 3),
        ("1850s", 1),
        ("(unknown)", 1),
    ]
    assert corpus.slope("talk_ratio")["missing", "books"].row(0) == (1, 3)
    with pytest.raises(UsageError, match="no column called 'genre'"):
        corpus.compare(by="genre")


@pytest.mark.parametrize(
    ("condition", "slugs"),
    [
        ("first_person=no", ["ford", "mill", "weir"]),
        ("Year < 1819", ["mill"]),
        ("form=TALE|saga", ["ford", "mill", "weir"]),
        ("author_gender!=female", ["ford", "moor"]),
        ("year=", ["ford"]),
    ],
)
def test_choosing_books(corpus, condition, slugs):
    assert corpus.where(condition).slugs == slugs
    assert corpus.table("dialogism", where=condition)["book"].to_list() == slugs


@pytest.mark.parametrize("condition", ["year", "year<soon", "title>3", "genre=tale", "year=1700"])
def test_a_condition_that_cannot_work_is_refused(corpus, condition):
    with pytest.raises(UsageError):
        corpus.table("books", where=condition)


def test_voices(corpus):
    assert corpus.character_arcs().filter(trough_rank=1)["gender"].unique().to_list() == ["female"]
    assert row(corpus.dynamics_by_group(), measure="mean", group="male")["difference"] > 0
    assert set(corpus.gender_divergence()["author_gender"]) == {"female", "male", "(unknown)"}
    themes = corpus.gender_themes().filter(theme="money", author_gender="female")
    assert [mean > 0 for mean in themes["mean"]] == [False, True]
    own = corpus.gender_themes({"money": ["money"]}).filter(author_gender="female")
    assert own["mean"].to_list() == themes["mean"].to_list()
    assert "grief" in corpus.gender_words().filter(gender="female")["word"]
    assert theme.spec(corpus.chart("arcs", character="seth"))["title"]["text"] == "Seth (Moor) against all"


def test_corrections_show_at_once_and_only_their_book_is_summarised_again(root, monkeypatch):
    corpus, made, make = inquit.load(root), [], summary.make
    monkeypatch.setattr(summary, "make", lambda book: made.append(book.slug) or make(book))
    assert row(corpus.measures(), book="mill")["talk_ratio"] == 4
    book = corpus["Mill"].set_gender("Hester", "male").set_gender("Giles", "female")
    book.label_character("Hester", "depth", "round").save(corpus.folder("mill"), report=False)
    assert row(corpus.measures(), book="mill")["talk_ratio"] == 0.25
    assert corpus.dynamics_by_group("depth").filter(measure="mean")["group", "n"].rows() == [
        ("round", 1),
        ("(unknown)", 7),
    ]
    assert made == ["mill"]


def test_a_damaged_summary_is_made_again_and_a_damaged_book_is_named(root, corpus):
    for file in root.glob("summary/*.parquet"):
        file.write_bytes(b"torn")
    (root / "books" / "ford.inquit" / "text.txt").write_bytes(b"changed")
    with pytest.warns(UserWarning, match="ford is left out"):
        assert inquit.load(root).dialogism().equals(corpus.dialogism().filter(pl.col("book") != "ford"))


def test_a_corpus_that_cannot_be_written_still_has_findings(root, corpus, monkeypatch):
    def refuse(file, made):
        raise StoreError("Cannot write.")

    next(root.glob("summary/*.parquet")).unlink()
    monkeypatch.setattr(summary, "keep", refuse)
    assert inquit.load(root).measures().equals(corpus.measures())


@pytest.mark.parametrize("bare", [False, True])
def test_every_table_and_chart_can_be_made_and_is_explained(corpus, tmp_path, bare):
    corpus = inquit.load(shelve(tmp_path / "bare.inquit", rain=build("Rain fell."))) if bare else corpus
    for name in offered(Corpus, "table"):
        frame, known = corpus.table(name), corpus_meanings(name, MEASURES)
        assert not any(column.is_nan().any() for column in frame.select(pl.selectors.float())), name
        assert {column for column in frame.columns if not known.get(column) and not meaning(name, column)} <= {
            "form",
            "words (sheet)",
        }
    for name in offered(Corpus, "chart"):
        assert corpus.chart(name).to_dict()["title"]["text"]


def test_show_prints_the_corpus_tables_and_the_books(shelved, run):
    def shown(*words):
        return json.loads(run("show", shelved, *words, "--format", "json").stdout)

    assert [each["book"] for each in shown("chapters", "--no-first-person", "--where", "year>1800")] == ["mill"] * 2 + [
        "weir"
    ] * 2
    assert shown("compare", "--measure", "talk_ratio", "--by", "first_person")[0]["mean"] == pytest.approx(7 / 3)
    assert {each["book"] for each in shown("evidence", "--character", "Hester")} == {"mill"}
    assert run("show", shelved, "evidence", "--character", "Nobody").exit_code == 2
    assert {"inequality", "quotations"} <= set(run("show", shelved).stdout.split())
