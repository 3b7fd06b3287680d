import polars as pl
import pytest
from builder import build

from inquit.book import Book
from inquit.book.catalogue import offered
from inquit.errors import UsageError
from inquit.measures.networks import RANKED
from inquit.store.folder import Analysis

STORY = f"""# One

[Hester] met [Giles], and [he=Giles] bowed to [her=Hester].

{{Hester>Giles: [Ruth] is gone. [You] knew.}}

{{Giles>Hester: [She=Ruth] is.}}

{{Hester>Giles,Tom: Go.}}

{"Rain fell. " * 60}

{{Tom>Hester: No.}}

# Two

{{Ruth>Giles: Back.}}

{{?: Who?}}

{{Giles>Ruth: So.}}

[Ann] slept."""


@pytest.fixture(scope="module")
def book():
    return build(STORY, female=["Hester", "Ruth"], male=["Giles"])


def weights(book, *arguments, **options):
    return {(a, b): weight for a, b, weight in book.edges(*arguments, **options)["source", "target", "weight"].rows()}


def test_cooccurrence_counts_a_paragraph_once_and_keeps_the_lonely(book):
    assert weights(book, "Co-occurrence") == {("Giles", "Hester"): 2, ("Giles", "Ruth"): 2, ("Hester", "Ruth"): 1}
    assert book.network("cooccurrence").degree("Ann") == 0


def test_dialogue_stops_at_long_narration_a_chapter_or_an_unknown_speaker(book):
    assert weights(book, "dialogue") == {("Giles", "Hester"): 2}


def test_a_letter_is_addressed_but_is_no_turn_of_dialogue(book):
    letters = book.tables["quotations"].with_columns(medium=pl.lit("letter"))
    written = Book(Analysis(book.analysis.tables.replace(quotations=letters)))
    assert weights(written, "dialogue") == {}
    assert weights(written, "address") == weights(book, "address")


def test_discussion_tells_address_from_talk_of_a_third_party(book):
    graph = book.network("discussion")
    assert graph.is_directed()
    assert graph.edges["Hester", "Giles"] == {"weight": 1, "address": 1, "third_party": 0}
    assert weights(book, "discussion", talk="third party") == {("Giles", "Ruth"): 1, ("Hester", "Ruth"): 1}
    assert weights(book, "discussion", talk="address") == {("Hester", "Giles"): 1}


def test_address_runs_to_every_addressee(book):
    assert weights(book, "address", 1) == {
        ("Hester", "Giles"): 2,
        ("Giles", "Hester"): 1,
        ("Hester", "Tom"): 1,
        ("Tom", "Hester"): 1,
    }


@pytest.mark.parametrize("kind", RANKED)  # the network of scenes has its own tests
def test_an_edge_opens_one_passage_for_each_unit_of_weight(book, kind):
    graph = book.network(kind)
    assert graph.number_of_edges()
    for source, target, weight in graph.edges(data="weight"):
        assert book.edge_passages(kind, source, target).height == weight
        back = graph.get_edge_data(target, source, {"weight": 0})["weight"]
        assert book.edge_passages(kind, target, source).height == back
    assert book.edge_passages(kind).height == graph.size("weight")


def test_overlapping_spans_restrict_a_network(book):
    at = book.text.index("Ruth is gone")
    spans = pl.DataFrame({"start": [at + 2, at], "end": [at + 6, at + 13]})
    assert weights(book, "cooccurrence", within=spans) == {("Hester", "Ruth"): 1}
    assert weights(book, "discussion", within=spans.clear()) == {}


def test_nodes_carry_the_counts_of_the_chosen_chapters(book):
    node = book.network("address", chapters=[2]).nodes["Ruth"]
    assert (node["gender"], node["kind"], node["C"], node["N"], node["total"]) == ("female", "person", 1, 0, 1)


def test_gender_attention_leaves_out_the_unknown(book):
    assert book.gender_attention("address")["source", "target", "weight", "share", "ratio"].rows() == [
        ("female", "female", 0, 0.0, None),
        ("female", "male", 3, pytest.approx(0.6), 1.5),
        ("male", "female", 2, 0.4, pytest.approx(2 / 3)),
        ("male", "male", 0, 0.0, None),
    ]


def test_gender_representation_shares_a_tied_place(book):
    rows = book.gender_representation(top=2).filter(measure="out_strength")
    assert rows["ratio"].to_list() == pytest.approx([0.5 / (2 / 3), 0.5 / (1 / 3)])
    tied = build("{Ann: [Bob].} {Bob: [Ann].}", female=["Ann"], male=["Bob"]).gender_representation(top=1)
    assert tied["in_top", "ratio"].unique().rows() == [(0.5, 1.0)]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("edges", {"kind": "kinship"}, "cooccurrence, dialogue"),
        ("edges", {"kind": "dialogue", "talk": "address"}, "discussion network"),
        ("gender_attention", {"kind": "dialogue"}, "discussion, address"),
        ("gender_representation", {"top": 0}, "1 or more"),
        ("poincare", {"seed": -1}, "0 or more"),
    ],
)
def test_a_bad_option_names_the_good_ones(book, table, options, message):
    with pytest.raises(UsageError, match=message):
        book.table(table, **options)


@pytest.mark.parametrize("markup", ["Rain fell.", "[Hester] woke.", "{Hester>Giles: [You] woke.}"])
def test_every_table_of_a_tiny_book_keeps_its_columns_and_holds_no_nan(book, markup):
    tiny = build(markup)
    for name, method in offered(Book, "table").items():
        if method.__module__.endswith((".networks", ".significance")):
            table = tiny.table(name)
            assert table.schema == book.table(name).schema, name
            assert not any(column.is_nan().any() for column in table if column.dtype.is_float()), name
