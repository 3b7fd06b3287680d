import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories.tales import CASTS, TITLES, as_markdown, found, scene, titled, titles_in

from inquit import readers
from inquit.core.schemas import make
from inquit.core.stories import chapters_with_stories
from inquit.readers import read_string

ONE_STORY = [None]


def test_titled_parts_with_their_own_people_are_stories():
    assert titles_in(titled(scene(*cast) for cast in CASTS)) == TITLES


def test_a_detective_and_his_friend_do_not_make_a_novel():
    assert titles_in(titled(scene(*cast) + "\n\n" + scene("Blayne", "Wick", times=2) for cast in CASTS)) == TITLES


def test_titled_chapters_with_the_same_people_are_a_novel():
    assert titles_in(titled(scene(*CASTS[0], cast[0]) for cast in CASTS)) == ONE_STORY


def test_a_traveller_who_takes_people_from_chapter_to_chapter_is_in_a_novel():
    parts = [scene("Blayne", *cast, earlier[0]) for earlier, cast in zip([CASTS[0], *CASTS], CASTS, strict=False)]
    headings = [f"CHAPTER {number}. {title}" for number, title in enumerate(TITLES, 1)]
    assert titles_in(titled(parts, headings)) == ONE_STORY


def test_a_frame_that_comes_back_is_one_story():
    parts = [scene(*CASTS[0]), scene(*CASTS[1], CASTS[0][0], times=20), scene(*CASTS[0], CASTS[1][0])]
    assert titles_in(titled(parts)) == ONE_STORY


def test_tellers_who_take_turns_are_in_one_story():
    parts = [scene(*CASTS[number % 2]) for number in range(6)]
    assert titles_in(titled(parts, ["NOELLE", "ANDERS"] * 3)) == ONE_STORY


def test_parts_with_no_names_are_one_story():
    assert titles_in(titled(["The rain fell, and the river rose in the night."] * 3)) == ONE_STORY


def test_a_story_takes_in_its_sections_and_begins_a_chapter(tmp_path):
    sectioned = "\n\n".join(f"### {number}\n\n{scene(*CASTS[1])}" for number in ("I", "II. The Search", "III", "IV"))
    file = tmp_path / "tales.md"
    file.write_text(as_markdown([scene(*CASTS[0]), sectioned, *(scene(*cast) for cast in CASTS[2:])]), encoding="utf-8")
    tables = readers.read(file).tables
    stories = found(tables)
    assert stories["title"].to_list() == TITLES
    chapters = chapters_with_stories(tables.replace(stories=stories))
    assert set(stories["start"]) <= set(chapters["start"])
    assert chapters["start"][1:].to_list() == chapters["end"][:-1].to_list()


@pytest.mark.parametrize(
    ("text", "is_collection", "count"),
    [
        (titled(scene(*cast) for cast in CASTS), False, 1),
        (titled(scene(*CASTS[0], cast[0]) for cast in CASTS), True, 6),
        (titled((scene(*cast) for cast in CASTS), ["CHAPTER I", "CHAPTER II", "CHAPTER III"]), True, 3),
    ],
    ids=["a collection is one", "titled chapters", "chapters with no titles"],
)
def test_the_user_overrules_the_guess(text, is_collection, count):
    tables = read_string(text).tables.replace(given_stories=make("given_stories", {"collection": [is_collection]}))
    assert found(tables).height == count


@given(st.lists(st.sampled_from([*TITLES, "I", "II", "PART TWO", *(scene(*cast, times=1) for cast in CASTS)])))
def test_the_stories_cover_the_body_and_each_has_text(blocks):
    tables = read_string("\n\n".join([*blocks, "Then the rain stopped."])).tables
    stories, paragraphs = found(tables), tables["paragraphs"]
    assert stories["start"][0] <= paragraphs["start"][0]
    assert stories["end"].to_list() == [*stories["start"][1:], tables["chapters"]["end"][-1]]
    assert paragraphs["start"].search_sorted(stories["start"]).is_unique().all()
