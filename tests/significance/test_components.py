import polars as pl
import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st

from inquit.book import Book
from inquit.core.schemas import COMPONENTS, make
from inquit.errors import UsageError
from inquit.store.folder import Analysis

STORY = """# One

[Hester] <shut the gate:A> and <feared the dark:I>. [Ruth] <was pale:DN> and <thin:DN>.

{Hester>Giles: [Ruth] is gone. [She=Ruth] took [your] mare,} said [Hester], {+: and [her=Ruth] own. [I] am glad.}

{Giles>Hester: [Your] [sister=Ruth] is a thief.}

# Two

Rain fell.

# Three

[Miss Vane=Ruth] <came back:A>.

{?: Where is [Giles]?}"""


@pytest.fixture(scope="module")
def book():
    return build(STORY)


def counts(book, name, **options):
    return book.significance("book", **options).filter(character=name).select(COMPONENTS).row(0, named=True)


def changed(book, **tables):
    return Book(Analysis(book.analysis.tables.replace(**tables)))


def edited(book, *edits):
    rows = [
        {
            "start": (at := book.text.index(words)),
            "end": at + len(words),
            "character": who,
            "component": old,
            "relabel": new,
        }
        for words, who, old, new in edits
    ]
    return changed(book, evidence_edits=make("evidence_edits", rows))


def test_the_six_components_are_counted(book):
    assert counts(book, "Hester") == {"N": 2, "C": 1, "I": 1, "A": 1, "DC": 1, "DN": 0}
    assert counts(book, "Ruth") == {"N": 3, "C": 0, "I": 0, "A": 1, "DC": 3, "DN": 1}
    assert book.significance().columns[:8] == ["chapter", "character", *COMPONENTS]


def test_every_count_has_its_rows_of_evidence(book):
    for row in book.significance().iter_rows(named=True):
        for component in COMPONENTS:
            assert book.evidence(row["character"], component, row["chapter"]).height == row[component]
    assert all(book.text[start:end] == text for start, end, text in book.evidence()["start", "end", "text"].rows())


def test_discussion_is_counted_in_sentences_even_across_a_speech_tag(book):
    assert book.evidence("Miss Vane", "DC")["text", "counterpart", "address"].rows() == [
        ("Ruth is gone.", "Hester", False),
        ("She took your mare,” said Hester, “and her own.", "Hester", False),
        ("Your sister is a thief.", "Giles", False),
    ]


def test_address_counts_as_discussion_and_an_unknown_speaker_is_null(book):
    assert book.evidence("Giles", "DC")["counterpart", "address"].rows() == [("Hester", True), (None, False)]


def test_nobody_discusses_themselves():
    assert build("{Giles: [I] am [Giles].}").evidence(component="DC").is_empty()


@pytest.mark.parametrize(("unit", "amount"), [("turns", 1), ("sentences", 3), ("Words", 13)])
def test_communication_has_three_units(book, unit, amount):
    assert counts(book, "Hester", unit=unit) == counts(book, "Hester") | {"C": amount}


def test_a_narrator_is_credited_with_what_i_does():
    book = build("[I] <ran:A>. {Giles>Ruth: [I] see [you].}", narrator="Ruth")
    assert counts(book, "Ruth") == {"N": 0, "C": 0, "I": 0, "A": 1, "DC": 1, "DN": 0}


def test_listed_mentions_overrule_the_found_ones(book):
    lists = pl.Series("mentions", [["Giles"], ["Giles", "Ruth"], []])
    listed = changed(book, quotations=book.tables["quotations"].with_columns(lists))
    assert listed.evidence(component="DC")["character", "counterpart"].rows() == [
        ("Giles", "Hester"),
        ("Ruth", "Giles"),
    ]
    unmentioned = changed(book, quotations=book.tables["quotations"].with_columns(mentions=pl.lit(["Hester"])))
    assert unmentioned.evidence("Hester", "DC", 3)["text"].to_list() == ["Where is Giles?"]


def test_evidence_is_relabelled_rejected_and_added(book):
    after = edited(
        book,
        ("shut the gate", "Hester", "A", "I"),
        ("feared the dark", "Hester", "I", None),
        ("Rain fell.", "Hester", None, "C"),
        ("is a thief", "Hester", None, "DC"),  # its sentence counts already
        ("Where is", "Hester", None, "DC"),
    )
    assert counts(after, "Hester") == {"N": 2, "C": 2, "I": 1, "A": 0, "DC": 2, "DN": 0}
    assert counts(after, "Hester", unit="words")["C"] == 15
    assert after.evidence("Hester", "DC")["counterpart"].to_list() == ["Giles", None]


def test_a_stale_or_repeated_edit_changes_nothing(book):
    after = edited(book, ("Rain fell.", "Hester", "A", "I"), ("shut the gate", "Hester", None, "A"))
    assert after.significance().equals(book.significance())


def test_groups_and_animals_are_marked(book):
    cast = book.tables["characters"].with_columns(
        kind=pl.col("name").replace_strict({"Ruth": "animal"}, default="person")
    )
    assert changed(book, characters=cast).significance("book").filter(kind="animal")["character"].to_list() == ["Ruth"]


def test_prominence_includes_absences(book):
    rows = book.prominence("Ruth")["chapter", "score", "rank", "cumulative"].rows()
    assert rows == [(1, 6, 1, 6), (2, 0, None, 6), (3, 2, 1, 8)]
    assert book.prominence("Ruth")["share"].to_list() == [pytest.approx(6 / 14), None, 0.5]


@pytest.mark.parametrize("chapters", [3, [3], range(2, 40), "2-3", " 2, 3"])
def test_chapters_are_chosen_in_several_ways(book, chapters):
    assert book.significance(chapters=chapters)["chapter"].unique().to_list() == [3]


def test_concentration(book):
    row = book.concentration().filter(measure="DC").row(0, named=True)
    assert row == pytest.approx(
        {"measure": "DC", "characters": 3, "top": "Ruth", "gini": 2 / 9, "top1_share": 0.5, "top1_vs_top2": 1.5}
    )
    assert book.concentration().filter(measure="I")["top1_vs_top2"].item() is None


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("significance", {"by": "page"}, "chapter, book"),
        ("significance", {"unit": "lines"}, "turns, sentences, words"),
        ("significance", {"chapters": 9}, "from 1 to 3"),
        ("significance", {"chapters": "soon"}, "such as 1-18"),
        ("significance", {"chapters": [1.5]}, "such as 1-18"),
        ("significance", {"within": [(0, 9)]}, "table of spans"),
        ("evidence", {"component": "X"}, "N, C, I, A, DC, DN"),
        ("evidence", {"character": "Hestr"}, "Hester"),
    ],
)
def test_a_bad_option_names_the_good_ones(book, table, options, message):
    with pytest.raises(UsageError, match=message):
        book.table(table, **options)


def test_a_component_is_known_by_its_name(book):
    assert book.evidence(component="Interiority").equals(book.evidence(component="i"))


NAME = st.sampled_from(["Hester", "Giles", "Ruth"])
LINE = st.builds("[{}] <ran:A>.".format, NAME) | st.builds("{{{}>{}: [You] saw [{}]. Go.}}".format, NAME, NAME, NAME)


@given(st.lists(LINE | st.just("# Next"), min_size=1, max_size=8))
def test_chapters_sum_to_the_book_and_discussion_to_its_network(lines):
    book = build("\n\n".join(lines))
    whole = book.significance("book")
    summed = book.significance().group_by("character").agg(pl.col(*COMPONENTS, "total").sum())
    assert sorted(summed.rows()) == sorted(whole.select(summed.columns).rows())
    assert book.edges("discussion")["weight"].sum() == whole["DC"].sum()
