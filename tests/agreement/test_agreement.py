import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inquit.agreement.comparison import with_plain_answers
from inquit.agreement.sheets import compare_sheets
from inquit.errors import InputError
from inquit.measures.agreement import agreement

# Krippendorff's worked examples: a row for each observer.
BINARY = ("0100000010", "1110010000")
NOMINAL = ("aabbdcccedda", "babbbccceddd")
INCOMPLETE = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")


def units(observers, read=str):
    return [[read(value) for value in unit if value != "."] for unit in zip(*observers, strict=True)]


def compared(tmp_path, text, **options):
    (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
    return compare_sheets([tmp_path / "sheet.csv"], **options)


@pytest.mark.parametrize(
    ("items", "level", "alpha"),
    [
        (units(BINARY), "nominal", 0.095),
        (units(NOMINAL), "nominal", 0.692),
        (units(INCOMPLETE), "nominal", 0.743),
        (units(INCOMPLETE, int), "ordinal", 0.815),
        (units(INCOMPLETE, int), "interval", 0.849),
        (units(INCOMPLETE, int), "ratio", 0.797),
    ],
)
def test_published_examples(items, level, alpha):
    scored = agreement(items, level)
    assert round(scored.alpha, 3) == alpha
    assert scored.low < scored.alpha < scored.high <= 1


def masi(one, other):
    if one == other:
        return 0
    return 1 - len(one & other) / len(one | other) * (2 / 3 if one <= other or other <= one else 1 / 3)


@given(st.lists(st.lists(st.frozensets(st.sampled_from("abcd")), min_size=2, max_size=3), min_size=1, max_size=6))
def test_sets_match_the_definition(items):
    values = [value for item in items for value in item]
    observed = sum(sum(masi(a, b) for a in item for b in item) / (len(item) - 1) for item in items)
    expected = sum(masi(a, b) for a in values for b in values) / (len(values) - 1)
    assert agreement(items, "set").alpha == (pytest.approx(1 - observed / expected, abs=1e-9) if expected else None)


def test_the_interval_narrows_with_more_items():
    few, many = (agreement(units(NOMINAL) * copies) for copies in (2, 200))
    assert (many.high - many.low) * 5 < few.high - few.low


def test_the_domestic_space_taggers(shared):
    (sheet,) = shared("domestic").rglob("AllPassages_ByTagger_anonymized.xlsx")
    overall = compare_sheets([sheet]).agreement().row(0, named=True)
    assert (overall["items"], round(overall["alpha"], 4)) == (1100, 0.7287)


def test_a_sheet_as_typed(tmp_path):
    text = (
        "Our tags\n\nTagger;Passage;Tag\nAnn;one;Domestic\nben;one;ｄomestic. \nANN;two;other\nBen;two;trash\nCy;two;\n"
    )
    comparison = compared(tmp_path, text + "Ann;one;other\n")
    assert comparison.agreement().select("between", "items", "agreed").row(1) == ("Ann and ben", 2, 0.5)
    assert with_plain_answers(comparison.disagreements()).rows() == [("two", "label", "Ann: other | ben: trash")]


def test_items_of_different_books_are_kept_apart(tmp_path):
    comparison = compared(tmp_path, "book,item,coder,code\nmill,1,Ann,a\nmill,1,Ben,a\nweir,1,Ann,b\nweir,1,Ben,c\n")
    assert (comparison.disagreements()["item"].to_list(), comparison.repeats) == (["weir: 1"], 0)


def test_names_in_a_sheet_are_aligned_but_categories_are_not(tmp_path):
    rows = "".join(f"{item},Ann,Hester\n{item},Ben,Miss Vane\n" for item in range(5)) + "5,Ann,Giles\n5,Ben,giles\n"
    people = compared(tmp_path, "item,annotator,speaker\n" + rows)
    assert people.disagreements().is_empty()
    assert people.aligned == [("Ben", "Miss Vane", "Hester")]
    assert compared(tmp_path, "item,annotator,label\n" + rows).disagreements().height == 5


def test_a_books_aliases_align_a_sheet(book, tmp_path):
    comparison = compared(tmp_path, "item,annotator,label\n1,Ann,Giles\n1,Ben,Mrs. Orme\n", book=book.tables)
    assert comparison.agreement()["agreed"][0] == 1


def test_sets_in_a_sheet(tmp_path):
    rows = '1,Ann,"{Giles, Ruth}"\n1,Ben,Ruth; Giles\n2,Ann,"Giles, Ruth"\n2,Ben,Giles\n3,Ann,-\n3,Ben,[]\n'
    comparison = compared(tmp_path, "item,annotator,addressees\n" + rows)
    assert with_plain_answers(comparison.disagreements()).rows() == [
        ("2", "addressees", "Ann: Giles, Ruth | Ben: Giles")
    ]


def test_a_sheet_for_each_annotator(tmp_path):
    for name, last in (("ann", "other"), ("ben", "trash")):
        (tmp_path / f"{name}.csv").write_text(f"book,text,label\nx,One.,domestic\nx,Two.,{last}\n", encoding="utf-8")
    scores = compare_sheets(sorted(tmp_path.iterdir())).agreement()
    assert scores.select("between", "agreed").row(1) == ("ann and ben", 0.5)


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("item,label\n1,a\n", None, "no column 'annotator'"),
        ("item,annotator,label\n1,Ann,a\n,Ben,b\n", None, "row 3 has a label but no item"),
        ("item,annotator,label\n1,Ann,a\n2,Ben,b\n", None, "two annotators"),
        ("item,annotator,label\n1,Ann,2\n1,Ben,high\n", "interval", "row 3 has the label 'high'"),
    ],
)
def test_bad_sheets(tmp_path, text, kind, message):
    with pytest.raises(InputError, match=message):
        compared(tmp_path, text, kind=kind)


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_a_sheets_rows_does_not_matter(tmp_path, seed):
    chance = random.Random(seed)
    casts = {"Ann": ["Hester", "Giles"], "Ben": ["Miss Vane", "Giles"], "Cy": ["Hetty", "Mr Orme"]}
    rows = []
    for item in range(30):
        usual = chance.randrange(2)
        rows += [f"{item},{who},{cast[usual if chance.random() < 0.9 else 1 - usual]}\n" for who, cast in casts.items()]
    scores = []
    for _ in range(2):
        chance.shuffle(rows)
        scores.append(compared(tmp_path, "item,annotator,speaker\n" + "".join(rows)).agreement().rows())
    assert scores[0] == scores[1]
