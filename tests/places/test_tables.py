import pytest

from inquit.charts import theme
from inquit.corpus.measuring import measure
from inquit.errors import UsageError


def test_a_scene_has_a_setting_a_place_and_only_those_who_are_there(book):
    assert book.scenes().select("chapter", "setting", "place", "named_place", "characters").rows() == [
        (1, "domestic", "the kitchen", "Orme Hall", ["Hester", "Giles"]),
        (1, "other", "the street", None, ["Giles", "Ruth"]),
        (2, "summary", None, None, []),
        (2, "domestic", "Ruth’s room", None, ["Ruth"]),
    ]


def test_persistence_sets_the_length_of_scenes(book):
    assert book.scenes(0.5)["setting"].to_list() == ["domestic", "domestic", "other", "summary", "domestic"]
    assert book.scenes(0.99).select("chapter", "setting").rows()[0] == (1, "domestic")
    assert book.scenes(0.99).height == 2


def test_a_section_break_begins_a_scene(book):
    start = book.text.index("“Is Ruth")
    assert start in book.add_section(start).scenes()["start"]


def test_shares_at_home_come_from_scenes_though_every_passage_is_undecided(book):
    shares = book.at_home().select("character", "presence_at_home", "speech_at_home").rows()
    assert shares == [("Giles", 0.5, None), ("Ruth", 0.5, None), ("Hester", 1, 1)]
    chapters = book.domesticity(by="chapter")
    assert chapters.select("share", "undecided").rows() == [(0, 1), (0, 1)]
    assert chapters["at_home"].to_list() == pytest.approx([19 / 31, 1])
    assert chapters["summary"].to_list() == pytest.approx([0, 10 / 15])
    assert set(book.at_home(threshold=0.7).select("presence_at_home", "undecided").rows()) == {(0, 1)}


def test_the_network_of_scenes_has_nobody_who_is_only_thought_of(book):
    assert book.edges("scene").rows() == [("Giles", "Hester", 1), ("Giles", "Ruth", 1)]
    assert "Byron" in book.network("cooccurrence")
    assert book.edge_passages("scene", "Ruth", "Giles")["text"].item().startswith("Next morning")
    assert book.passages(1, character="Byron").is_empty()


def test_places_have_their_names_their_scenes_and_their_residents(book):
    rows = book.places.select("name", "aliases", "kind", "mentions", "home_of", "scenes").rows()
    assert rows[0] == ("Orme Hall", ["Orme Hall", "Hall"], "dwelling", 2, [], 1)
    assert ("Ruth’s room", ["room"], "room", 1, ["Ruth"], 1) in rows
    assert book.scenes(place="the hall")["scene"].to_list() == [1]
    assert book.scenes(character="Ruth")["scene"].to_list() == [2, 4]
    with pytest.raises(UsageError, match="No place is called"):
        book.whereabouts(place="Bath")


def test_occupants_have_their_share_of_a_place_and_it_of_them(book):
    mended = book.locate_scenes("Orme Hall", chapters=2)
    kitchen, street, _, room = mended.scenes()["words"]
    assert mended.occupants("Hall").drop("place").rows() == [
        ("Giles", 1, kitchen, kitchen / (kitchen + room), kitchen / (kitchen + street)),
        ("Hester", 1, kitchen, kitchen / (kitchen + room), 1),
        ("Ruth", 1, room, room / (kitchen + room), room / (room + street)),
    ]


def test_moves_and_mobility(book):
    mended = book.not_a_person("Fenby")
    assert mended.moves("Giles").select("place", "scenes").rows() == [("Orme Hall", 1), ("Fenby", 1)]
    assert mended.mobility("gender").select("gender", "journeys", "mentions").rows()[:2] == [
        ("female", 0, 6),
        ("male", 1, 3),
    ]
    measures = measure(mended)
    assert (measures["male_mobility"], measures["female_time_at_home"]) == pytest.approx((1000 / 3, 2 / 3))


def test_each_bar_of_the_chart_is_a_stay(book):
    (rows,) = theme.spec(book.chart("moves", character="Ruth"))["datasets"].values()
    assert [(row["place"], book.text[row["start"] : row["end"]][:9]) for row in rows] == [
        ("the street", "Next morn"),
        ("Ruth’s room", "Ruth wept"),
    ]
    assert "in no place" in str(theme.spec(book.chart("moves", character="Byron")))


def test_only_an_arrival_is_a_move_by_itself(book):
    start = book.text.index("Hester grew old")
    words = (start, book.text.index("Hall.", start) + len("Hall"))

    def stays(relation):
        stated = book.set_whereabouts(*words, character="Ruth", place="Orme Hall", relation=relation)
        return stated.moves("Ruth")["place"].to_list()

    assert "Orme Hall" in stays("to")
    assert "Orme Hall" not in stays("in")
