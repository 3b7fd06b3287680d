import polars as pl
from builder import build

from inquit.core.spans import texts
from inquit.pipeline.kinship import with_relatives

WOMEN, MEN = ["Miss Vane", "Mrs. Vane", "Hester", "Ruth"], ["Mr. Vane", "Giles"]


def meanings(markup):
    """Whom each noun marked `=?` is found to mean. One marked `=!` is a vocative."""
    tables = build(markup, female=WOMEN, male=MEN).analysis.tables
    marked = tables["mentions"]["character"]
    mentions = tables["mentions"].with_columns(
        role=pl.when(marked == "!").then(pl.lit("addressee")).otherwise("role"),
        character=marked.replace(["?", "!"], [None, None]),
    )
    found = with_relatives(tables, mentions, tables["quotations"]).filter(marked == "?")
    return list(zip(texts(tables.text, found), found["character"], strict=True))


def test_a_couple_are_the_parents_of_the_daughter_who_bears_their_name():
    markup = (
        "[Mr. Vane] and [Mrs. Vane] slept. {Miss Vane>Giles: [My] dear [father=?] is with [his=Mr. Vane] [wife=?].}"
    )
    assert meanings(markup + " [Miss Vane]’s [mother=?] woke.") == [
        ("father", "Mr. Vane"),
        ("wife", "Mrs. Vane"),
        ("mother", "Mrs. Vane"),
    ]


def test_a_surname_alone_makes_nobody_a_father():
    assert meanings("[Mr. Vane] slept. [Miss Vane]’s [father=?] was dead.") == [("father", None)]


def test_whoever_is_called_papa_is_the_speakers_father_and_nobody_elses():
    markup = (
        "{Hester>Giles: Yes, [papa=!].} " * 2 + "{Hester>Ruth: Where is [papa=?]? And [your] [father=?]? A [papa=?]!}"
    )
    assert meanings(markup) == [("papa", "Giles"), ("father", None), ("papa", None)]


def test_a_name_in_apposition_tells_who_is_meant_elsewhere():
    assert meanings("[Hester]’s [mother=Ruth], [Ruth], left. {Giles>Hester: [Your] [mother=?] left.}") == [
        ("mother", "Ruth")
    ]


def test_one_of_two_sisters_is_not_guessed():
    markup = (
        "[Giles]’s [sister=Ruth] [Ruth] met [his=Giles] [sister=Hester] [Hester]. " * 2 + "[His=Giles] [sister=?] left."
    )
    assert meanings(markup) == [("sister", None)]


def test_a_man_is_nobodys_mother():
    assert meanings("{Hester>Giles: Yes, [mamma=!].} " * 3 + "{Hester: [My] [mother=?] left.}") == [("mother", None)]
