import pytest
from builder import build

from inquit.charts import theme

CHARTS = ("emotion", "emotion_words", "home_bases", "distinctive_words", "themes")


@pytest.fixture(scope="module")
def book():
    glad = "{Hester: My dear mother is happy and kind.}\n\n{Giles: The money came from the mill.}\n\n"
    return build(glad * 40 + "{Hester: Grief, grief and misery, not joy.}\n\n" * 15 + glad * 20)


def rows(chart):
    return [row for values in theme.spec(chart)["datasets"].values() for row in values]


def test_the_arc_chart_shades_the_home_base_of_the_chosen_voice(book):
    drawn = rows(book.chart("emotion", character="Giles"))
    assert {row["voice"] for row in drawn if "chapter" in row} == {"Giles"}
    assert {row["voice"] for row in drawn if "start" in row} == {"Giles", "Hester"}
    (band,) = (row for row in drawn if "high" in row)
    home = book.emotion_arc("Giles", "valence")["home_low", "home_high"].row(0)
    assert (band["value"], band["high"]) == pytest.approx(home, abs=1e-4)


def test_the_trough_chart_shows_the_words_that_lower_it(book):
    drawn = rows(book.chart("emotion_words"))
    assert [row["label"] for row in drawn] == ["grief", "misery", "not … joy"]
    assert book.text[drawn[1]["start"] : drawn[1]["end"]].count("misery") == drawn[1]["count"]


@pytest.mark.parametrize("name", CHARTS[2:])
def test_the_other_charts_show_each_speaker(book, name):
    assert {row["character"] for row in rows(book.chart(name)) if "character" in row} == {"Giles", "Hester"}


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_with_nothing_to_draw_gives_the_reason(name):
    (row,) = rows(build("Rain fell.").chart(name))
    assert row["reason"].endswith(".")
