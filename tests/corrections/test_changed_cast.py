"""Under a cast that has changed, a correction reaches the same people or is listed as unapplied."""

from pathlib import Path

import pytest
from corrections.forge import FIRST_CAST, WORDS, bearer, forge
from corrections.mill import cast, contents, speakers
from hypothesis import given, settings
from hypothesis import strategies as st

from inquit.book import Book
from inquit.book.corrections import correct_from_page
from inquit.errors import UsageError
from inquit.store import log

# Written by release 0.1.0, with the same calls as `corrected`.
RELEASED_LOG = log.read_file(Path(__file__).parents[1] / "fixtures" / "format-1-corrections.jsonl")
BOOK = forge()


def corrected(book):
    for number, speaker in {2: "the smith", 3: "Ann", 9: "Ann", 7: "Mr. Holt"}.items():
        book = book.set_speaker(number, speaker)
    book = book.set_gender("Mr. Holt", "male").label_character("the smith", "class", "artisan")
    book = book.merge("Miss Reed", "Kitty").rename("Kitty", "Katherine Reed").set_speaker(5, "Katherine Reed")
    book = book.not_a_person("Petrel").split("Ann", "Ann", "Young Ann", chapters=9).set_gender("Young Ann", "female")
    return book.label_character("Ann", "role", "mother")


@pytest.fixture(scope="module", params=["released", "today's"])
def under(request):
    """Gives the corrected book under another cast."""
    records = RELEASED_LOG if request.param == "released" else corrected(BOOK).log
    return lambda **changes: Book(forge(**changes).analysis, records)


def unapplied(book):
    return book.corrections.filter(status="does not fit")["number"].to_list()


def labels(book):
    return {value: name for name, _, value in book.tables["character_labels"].rows()}


def test_the_released_log_has_the_keys_and_the_effect_of_todays():
    assert [record.keys() for record in RELEASED_LOG] == [record.keys() for record in corrected(BOOK).log]
    assert contents(Book(BOOK.analysis, RELEASED_LOG)) == contents(corrected(BOOK))


def test_everybody_has_another_name(under):
    book = under(**{group: f"{name} II" for group, name in FIRST_CAST.items()})
    assert unapplied(book) == []
    assert labels(book) == {"artisan": "the smith II", "mother": "Ann II"}
    assert (speakers(book)[4], bearer(book, "miss"), bearer(book, "ship")) == ("Katherine Reed", "Katherine Reed", None)


def test_nothing_said_of_somebody_falls_on_whoever_they_have_been_joined_to(under):
    book = under(smith="John Reed")
    assert (speakers(book)[1], unapplied(book)) == (None, [1, 6])


def test_somebody_who_has_gained_aliases_and_a_fuller_name_is_the_same_person():
    records = BOOK.set_speaker(4, "Kitty").label_character("Kitty", "role", "sister").log
    book = Book(forge(kitty="Kitty Reed", miss="Kitty Reed").analysis, records)
    assert (speakers(book)[3], labels(book)) == ("Kitty Reed", {"sister": "Kitty Reed"})


def test_a_colleagues_answer_follows_a_merge_that_was_made_here():
    ours, theirs = BOOK.merge("the smith", into="John Reed"), BOOK.set_speaker(2, "the smith")
    assert speakers(Book(BOOK.analysis, [*ours.log, *theirs.log]))[1] == "John Reed"


@pytest.mark.parametrize("changes", [{"daughter": "Ann Lee"}, {"mother": "Ann Reed"}])
def test_namesakes_whom_the_analysis_has_parted_each_get_their_own(under, changes):
    book = under(**changes)
    mother = bearer(book, "mother")
    assert unapplied(book) == []
    assert (speakers(book)[2], speakers(book)[8], bearer(book, "daughter")) == (mother, "Young Ann", "Young Ann")
    assert labels(book)["mother"] == mother
    assert len(cast(book)) == len(cast(corrected(BOOK)))


@pytest.mark.parametrize("changes", [{"peter": "Peter Holt"}, {"peter": "Peter Holt", "holt": "Edward Holt"}])
def test_a_name_that_could_now_be_either_of_two_is_applied_to_neither(under, changes):
    book = under(**changes)
    assert (unapplied(book), speakers(book)[6]) == ([4, 5], None)
    assert "could now be any of" in book.misfits[0]


@pytest.mark.parametrize(
    ("changes", "numbers"), [({"miss": "Ann"}, [7]), ({"kitty": "John Reed"}, [7, 8, 9]), ({"ship": "John Reed"}, [10])]
)
def test_a_major_character_is_not_merged_renamed_or_removed_for_a_name_that_has_joined_them(under, changes, numbers):
    book = under(**changes)
    assert unapplied(book) == numbers
    assert (bearer(book, "john"), bearer(book, "mother")) == ("John Reed", "Ann")


def test_a_description_that_now_means_another_is_not_followed_by_name(under):
    book = under(smith=None, ship="the smith")
    assert {1, 6} <= set(unapplied(book))


@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from(list(WORDS)), st.sampled_from([*FIRST_CAST.values(), "Zed", None]), max_size=4))
def test_under_any_cast_an_answer_goes_to_somebody_with_that_persons_names_or_to_nobody(changes):
    book = Book(forge(**changes).analysis, RELEASED_LOG[:4])
    for place, (number, name) in enumerate({2: "the smith", 3: "Ann", 9: "Ann", 7: "Mr. Holt"}.items(), 1):
        heirs = {bearer(book, group) for group, first in FIRST_CAST.items() if first == name} - {None}
        speaker = speakers(book)[number - 1]
        assert speaker is None if place in unapplied(book) else speaker in heirs


@pytest.mark.parametrize(
    "split",
    [
        lambda book: book.split("Mr. Holt", "Peter", "New"),
        lambda book: book.split("Ann", "Ann", "New", chapters=3),
        lambda book: book.add_character("New").move_alias("Peter", "New"),
    ],
)
@pytest.mark.parametrize(
    "later",
    [
        lambda book: book.rename("New", "Newer").set_gender("Newer", "male"),
        lambda book: book.merge("New", into="Kitty"),
        lambda book: book.merge("Kitty", into="New"),
        lambda book: book.not_a_person("New"),
        lambda book: book.set_speaker(1, "New"),
        lambda book: book.set_narrator("New"),
    ],
)
def test_what_was_said_of_a_new_character_goes_when_they_do_and_comes_back_with_them(split, later):
    both = later(split(BOOK))
    undone = both.undo(1)
    assert contents(undone) == contents(BOOK)
    assert set(undone.corrections["status"][1:]) == {"does not fit"}
    assert contents(undone.redo()) == contents(both)


def without_introductions(record):
    """The line as release 0.1.0 wrote it."""
    people = record.get("people", {})
    older = {name: {key: people[name][key] for key in people[name].keys() - {"introduced_as"}} for name in people}
    return record | {"people": older}


def test_a_released_log_too_loses_what_was_said_of_a_character_whose_split_is_undone():
    later = BOOK.split("Mr. Holt", "Mr. Holt").set_speaker(1, "Mr. Holt").rename("Mr. Holt", "Old Holt")
    later = (
        later.set_speaker(2, "Old Holt").undo(1).redo().set_speaker(3, "Old Holt").undo(1).set_speaker(4, "Mr. Holt")
    )
    book = Book(BOOK.analysis, list(map(without_introductions, later.log)))
    assert unapplied(book) == unapplied(later) == [2, 3, 4, 5]
    assert speakers(book)[:4] == [None, None, None, "Mr. Holt"]


def test_undoing_a_split_that_took_the_name_spares_its_first_bearer():
    undone = BOOK.split("Mr. Holt", "Mr. Holt").not_a_person("Mr. Holt").undo(1)
    assert (cast(undone), unapplied(undone)) == (cast(BOOK), [2])


def test_undoing_a_merge_leaves_later_corrections_with_the_name_that_was_kept():
    undone = BOOK.merge("John Reed", into="the smith").rename("the smith", "Jack").undo(1)
    assert (bearer(undone, "smith"), bearer(undone, "john"), unapplied(undone)) == ("Jack", "John Reed", [])


@pytest.mark.parametrize("typed", ["Miss Reed", "miss"])
def test_a_name_that_has_been_merged_does_not_take_the_major_character_out(typed):
    with pytest.raises(UsageError, match="has been merged into Kitty"):
        BOOK.merge("Miss Reed", into="Kitty").not_a_person(typed)


def test_a_page_that_shows_a_merged_name_changes_nobody_else():
    merged = BOOK.merge("Miss Reed", into="Kitty").rename("Ann", "Ann Reed")
    for operation, arguments in {
        "rename": {"to": "X"},
        "set_gender": {"gender": "male"},
        "merge": {"into": "Petrel"},
    }.items():
        with pytest.raises(UsageError, match="has been merged into Kitty"):
            correct_from_page(merged, operation, {"name": "Miss Reed", **arguments})
    assert "X" in cast(correct_from_page(merged, "rename", {"name": "Ann", "to": "X"}))


def test_a_colleagues_correction_to_somebody_merged_here_is_unapplied():
    ours, theirs = BOOK.merge("Petrel", into="the smith"), BOOK.not_a_person("Petrel")
    book = Book(BOOK.analysis, [*ours.log, *theirs.log])
    assert ("the smith" in cast(book), unapplied(book)) == (True, [2])
