import polars as pl
import pytest
from builder import build

from inquit.pipeline.reported.minds import with_minds

BROODING = "Would the mill never be his own again? " * 30


def owners(opening, brooding=BROODING):
    """Of the last chapter's thought, which names Giles and was given to him."""
    last = f"# Two\n\n{opening} <{brooding}Giles knew.:free thought Giles>"
    tables = build(f"# One\n\n[Edgar] sat. <It was late.:free thought Edgar>\n\n{last}", male=("Edgar", "Giles")).tables
    pieces = pl.Series([tables.text]).str.extract_all(r"\S+\s*").explode()
    words = pl.DataFrame({"word": pieces.str.strip_chars(" .\n"), "end": pieces.str.len_chars().cum_sum()})
    is_name = pl.col("word").is_in(["Edgar", "Giles"])
    words = words.with_columns(
        start=pl.col("end").shift(fill_value=0),
        upos=pl.when(is_name).then(pl.lit("PROPN")),
        character=pl.when(is_name).then("word"),
        clause=pieces.str.contains(r"\.").shift(fill_value=False).cum_sum(),
    )
    return with_minds(tables, words, tables["reported"])["character"].to_list()


@pytest.mark.parametrize(
    ("opening", "expected"),
    [("He walked home.", "Edgar"), ("Giles had been unkind.", "Edgar"), ("Giles walked home.", "Giles")],
)
def test_whoever_is_only_thought_about_or_remembered_loses_the_thought(opening, expected):
    assert owners(opening) == ["Edgar", expected]


def test_a_short_thought_stays_with_its_pronouns():
    assert owners("He walked home.", brooding="") == ["Edgar", "Giles"]
