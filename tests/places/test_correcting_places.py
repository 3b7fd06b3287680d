from dataclasses import replace

import polars as pl
import pytest

import inquit
from inquit.book import Book
from inquit.errors import UsageError


def places_of(book):
    return book.scenes()["place"].to_list()


def analysed_again(book, **tables):
    return Book(replace(book.analysis, tables=book.analysis.tables.replace(**tables)), book.log)


def test_a_name_that_leaves_the_cast_is_a_place_with_its_whereabouts(book):
    assert "Fenby" not in book.places["name"]
    mended = book.not_a_person("Fenby")
    assert mended.whereabouts(place="Fenby").select("character", "relation").rows() == [("Giles", "to")]
    assert mended.scenes()["named_place"][1] == "Fenby"


@pytest.mark.parametrize("was_removed", [False, True])
def test_any_person_can_become_a_place(book, was_removed):
    before = book.not_a_person("Byron") if was_removed else book
    mended = before.add_place("byron", "vehicle")
    assert "Byron" not in mended.characters["name"]
    assert mended.places.filter(name="Byron").select("kind", "mentions").row(0) == ("vehicle", 1)
    assert mended.undo().places.equals(before.places)


def test_a_place_follows_its_owner(book):
    assert places_of(book.rename("Ruth", "Miss Vane"))[3] == "Miss Vane’s room"
    described = book.set_place("Ruth's room", kind="dwelling").merge("Ruth", "Hester")
    assert described.places.filter(name="Hester’s room").select("kind", "home_of").row(0) == ("dwelling", ["Hester"])


def test_merging_and_renaming_reach_every_table(book):
    mended = book.set_scene(book.text.index("Ruth wept"), place="kitchen").merge_places("kitchen", "Orme Hall")
    mended = mended.rename_place("Hall", "The Old House").set_place("Old House", home_of=["Hester", "Giles"])
    assert places_of(mended) == ["The Old House", "the street", None, "The Old House"]
    assert mended.whereabouts("Hester")["place"].to_list() == ["The Old House"]
    assert mended.places.select("mentions", "scenes", "home_of").row(0) == (3, 2, ["Hester", "Giles"])
    assert places_of(mended.not_a_place("The Old House")) == [None, "the street", None, None]


def test_a_place_that_the_text_never_names(book):
    mended = book.add_place("The Vicarage").set_scene(book.text.index("Ruth wept"), place="vicarage")
    assert mended.places.filter(name="The Vicarage").select("mentions", "scenes").row(0) == (0, 1)
    assert not mended.misfits


def test_a_scene_is_corrected_cut_and_joined(book):
    start = book.text.index("Giles came")
    cut = book.add_scene(start).set_scene(start, "other", "-", ["Giles", "Byron"])
    assert cut.scenes().select("setting", "place", "characters").rows()[:2] == [
        ("domestic", "the kitchen", ["Hester"]),
        ("other", None, ["Giles", "Byron"]),
    ]
    assert cut.set_scene(start, place="street").scenes().select("setting", "place").row(1) == ("other", "the street")
    assert cut.at_home().filter(character="Hester")["speech_at_home"].item() == 0
    joined = book.remove_scene(book.text.index("Next morning"))
    assert joined.scenes().select("setting", "characters").row(0) == ("domestic", ["Giles", "Hester", "Ruth"])


def test_a_run_of_scenes_is_put_in_a_named_place_and_keeps_its_rooms(book):
    def where(mended):
        return mended.scenes().select("place", "named_place").rows()

    town, ride = book.not_a_person("Fenby"), book.text.index("Next morning")
    moved = town.locate_scenes("Fenby", chapters="1-2")
    assert where(moved) == [("the kitchen", "Fenby"), ("the street", "Fenby"), (None, None), ("Ruth’s room", "Fenby")]
    assert [name for _, name in where(moved.locate_scenes("Hall", start=8, end=ride))[:2]] == ["Orme Hall"] * 2
    assert [name for _, name in where(moved.locate_scenes("-", start=ride))[:2]] == ["Fenby", None]
    assert where(moved.set_scene(8, place="street"))[0] == ("the street", "Fenby")
    assert where(moved.set_scene(8, place="Hall"))[0] == ("Orme Hall", "Orme Hall")
    assert where(town.set_scene(8, place="Hall").locate_scenes("Fenby", start=8))[0] == ("Fenby", "Fenby")
    assert where(moved.rename_place("Fenby", "Fenton"))[0] == ("the kitchen", "Fenton")
    assert moved.undo().scenes().equals(town.scenes())


def test_a_corrected_scene_keeps_its_extent_in_a_new_analysis(book):
    mended = book.set_scene(book.text.index("Next morning"), "domestic")
    stored = book.analysis.tables["scene_cuts"]
    again = analysed_again(mended, scene_cuts=stored.clear())
    assert again.scenes().row(1) == mended.scenes().row(1)


def test_a_place_that_a_new_analysis_lacks_is_reported(book):
    mentions = book.analysis.tables["place_mentions"].filter(pl.col("place") != "kitchen")
    (misfit,) = analysed_again(book.rename_place("kitchen", "Scullery"), place_mentions=mentions).misfits
    assert "no longer has the place the kitchen" in misfit


def test_whereabouts_are_mended_added_and_removed(book):
    first, second = book.whereabouts().select("start", "end").rows()
    wept = book.text.index("Ruth wept")
    mended = book.set_whereabouts(*first, relation="near").remove_whereabouts(*second)
    mended = mended.set_whereabouts(wept, wept + 9, "Ruth", "Orme Hall", "in")
    rows = mended.whereabouts().select("character", "relation", "place").rows()
    assert rows == [("Hester", "near", "the kitchen"), ("Ruth", "in", "Orme Hall")]


@pytest.mark.parametrize(
    ("operation", "arguments", "message"),
    [
        ("rename_place", ("kitchen", "orme hall"), "already a place"),
        ("merge_places", ("Hall", "Orme Hall"), "already"),
        ("set_place", ("kitchen", "planet"), "no kind of place"),
        ("remove_scene", (8,), "begins its chapter"),
        ("set_scene", (8, "summary", "kitchen"), "has no place"),
        ("locate_scenes", ("Hall",), "Which scenes"),
        ("locate_scenes", ("kitchen", 1), "not a named place"),
        ("locate_scenes", ("Hall", None, 150, 8), "comes before"),
        ("set_whereabouts", (8, 12, "Hester"), "No row"),
    ],
)
def test_a_mistaken_request_is_refused(book, operation, arguments, message):
    with pytest.raises(UsageError, match=message):
        getattr(book, operation)(*arguments)


def test_the_command_line_lists_who_is_there(book, run, tmp_path):
    out = tmp_path / "mill.inquit"
    book.save(out, report=False)
    for names in (["Ruth", "Giles"], ["nobody"]):
        options = [part for name in names for part in ("--character", name)]
        assert run("correct", out, "scene", "8", *options).exit_code == 0
        assert inquit.load(out).scenes()["characters"][0].to_list() == [name for name in names if name != "nobody"]
