import polars as pl
from kin.vanes import TEXT, marked

from inquit.core.spans import texts
from inquit.measures.kin.clues import clues
from inquit.pipeline.kinship import as_read, with_relatives


def settled(markup):
    tables = marked(markup).analysis.tables
    return tables, with_relatives(as_read(tables, tables["mentions"], tables["quotations"]), tables["mentions"])


def meanings(markup):
    """Whom each noun marked `=?` is found to mean."""
    tables, mentions = settled(markup)
    found = mentions.filter(tables["mentions"]["confidence"] == 0)
    return list(zip(texts(tables.text, found), found["character"], strict=True))


def test_the_book_as_a_whole_says_whom_my_father_means():
    more = "\n\n{Ruth Vane: Where is [papa=?]? And [your] [father=?]? A [papa=?]!} [Mr. Vane]’s [wife=?] woke."
    expected = [("papa", "Mr. Vane"), ("father", None), ("papa", None), ("wife", "Mrs. Vane")]
    assert meanings(TEXT + more)[-4:] == expected


def test_a_mother_in_law_is_not_the_mother_nor_a_father_to_somebody_the_father():
    more = "\n\n[Ruth Vane]’s [mother=?]-in-law left. [Hugh] is like a [father=?] to [Ruth Vane]."
    assert meanings(TEXT + more)[-2:] == [("mother", None), ("father", None)]


def test_a_name_in_apposition_tells_who_is_meant_elsewhere():
    markup = (
        "[Hester]’s [mother=Nan], [Nan], left. {Hester>Nan: Yes, [mamma=!].} {Giles>Hester: [Your] [mother=?] left.}"
    )
    assert meanings(markup) == [("mother", "Nan")]


def test_one_of_two_sisters_is_not_guessed():
    markup = "[Giles]’s [sister=Nan] [Nan] met [his=Giles] [sister=Hester] [Hester]. " * 2
    assert meanings(markup + "[His=Giles] [sister=?] left.") == [("sister", None)]


def test_a_man_is_nobodys_mother():
    assert meanings("{Hester>Giles: Yes, [mamma=!].} " * 3 + "{Hester: [My] [mother=?] left.}") == [("mother", None)]


def test_a_settled_noun_is_no_clue_to_the_relation_that_settled_it():
    tables, mentions = settled(TEXT + "\n\n[Ruth Vane]’s [father=?] left.")
    assert mentions.filter(pl.col("kind") == "noun")["character"][-1] == "Mr. Vane"
    assert clues(tables.replace(mentions=mentions)) == clues(tables)
