import warnings
from xml.etree import ElementTree

import networkx as nx
import polars as pl
import pytest

import inquit
from inquit.book.narrowing import NOT_BY_CHAPTER
from inquit.errors import UsageError

TEXT = """THE RACE

Mr. Ormsby drove into the town with Mr. Tarrant. He was rich, and he lost his money at cards before the dawn.

"I am ruined, Tarrant," said Mr. Ormsby.

"You are," said Mr. Tarrant.

THE WINDOW

She sat at the window and thought of Mr. Pennick. He had stood at the gate, and he had walked her home.

She went down to the quay. He took her hand.

"Come with me!"

She would not go. He called to her again.

THE LAST TRAIN

That night Mrs. Garrow waited on the platform with Miss Fenwick. She was cold.

"It is late," said Mrs. Garrow.

"It is always late," said Miss Fenwick.
"""


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("tales") / "tales.txt"
    path.write_text(TEXT, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def book(file):
    return inquit.analyze(file, threads=1)


@pytest.fixture
def stored(book, tmp_path):
    book.save(tmp_path / "tales.inquit", report=False)
    return tmp_path / "tales.inquit"


def titles(book):
    return book.stories["title"].to_list()


def test_a_novel_is_one_story_that_has_everybody(story):
    assert story.stories.select("story", "title", "first_chapter", "last_chapter").rows() == [(1, story.title, 1, 3)]
    assert set(story.characters["story"]) == {1}
    assert story.table("quotations", story=1).equals(story.quotations)


def test_pronouns_speakers_and_networks_keep_to_their_story(book):
    assert titles(book) == ["THE RACE", "THE WINDOW", "THE LAST TRAIN"]
    home = dict(book.characters.select("name", "story").rows())
    for number in (1, 2, 3):
        said = book.table("quotations", story=number)
        people = pl.concat([book.table("mentions", story=number)["character"], said["speaker"]])
        assert {home[name] for name in [*people, *said["addressees"].explode()] if name} == {number}
    assert set(book.story(2).mentions.filter(text="He")["character"]) == {"Mr. Pennick"}
    assert all(home[one] == home[other] for one, other in book.network().edges)
    assert book.quotations["id"].to_list() == list(range(1, book.quotations.height + 1))


def test_somebody_in_two_stories_has_none(book):
    merged = book.merge("Mr. Pennick", "Mr. Ormsby")
    assert merged.characters.filter(name="Mr. Ormsby")["story"].item() is None


def test_every_table_and_chart_takes_a_story(book):
    start, end = book.stories.select("start", "end").row(2)
    for name in set(book.table_names) - set(NOT_BY_CHAPTER):
        rows = book.table(name, story="last train")
        assert "Ormsby" not in rows.write_json(), name
        assert "start" not in rows.columns or rows["start"].is_between(start, end).all(), name
    for name in book.chart_names:
        drawn = book.chart(name, story=3).to_json(validate=False)
        assert "THE LAST TRAIN" in drawn and "Ormsby" not in drawn, name


@pytest.mark.parametrize(("story", "message"), [(4, "no story 4"), ("the", "could be story 1 or 2"), ("", "no story")])
def test_a_story_that_is_not_there(book, story, message):
    with pytest.raises(UsageError, match=message):
        book.table("characters", story=story)


def test_the_command_line_takes_a_story(run, stored):
    shown = run("show", stored, "characters", "--story", "the race", "--format", "csv").stdout
    assert "Ormsby" in shown and "Garrow" not in shown


def test_corrections_join_part_and_retitle_stories(book):
    assert titles(book.remove_story(2)) == ["THE RACE", "THE LAST TRAIN"]
    assert titles(book.remove_story(2).add_story(TEXT.index("She sat"))) == titles(book)
    assert titles(book.set_stories("3")) == ["THE RACE", "THE LAST TRAIN"]
    assert titles(book.set_stories(1)) == [book.title]
    assert titles(book.add_story(TEXT.index("She sat"), "Nora"))[1] == "Nora"
    parted = book.add_story(TEXT.index("She went"), "The Quay")
    assert parted.chapters["title"].to_list() == titles(parted) == [*titles(book)[:2], "The Quay", "THE LAST TRAIN"]
    assert titles(parted.undo()) == titles(book)
    with pytest.raises(UsageError, match="A separate story begins"):
        book.remove_chapter(2)


def test_a_storys_view_corrects_and_saves_the_whole_book(book, tmp_path):
    book.story(3).rename("Mrs. Garrow", "Ann Garrow").save(tmp_path / "out.inquit")
    saved = inquit.load(tmp_path / "out.inquit")
    assert {"Ann Garrow", "Mr. Ormsby"} <= set(saved.characters["name"])
    assert saved.methods() != book.methods()


def test_the_option_is_kept_until_it_is_changed_or_forgotten(run, file, stored):
    assert run("analyze", stored, "--no-stories", "--workers", 1).exit_code == 0
    assert inquit.analyze(file, stored, threads=1).stories.height == 1
    assert inquit.analyze(stored, forget="stories", threads=1).stories.height == 3


def test_a_new_analysis_uses_the_corrected_stories(book, stored):
    joined = book.set_stories(1)
    assert "Analyse the book again" in joined.warnings[-1]
    joined.save(stored, report=False)
    again = inquit.analyze(stored, threads=1)
    assert again.stories.height == 1
    assert not again.warnings
    assert again.analysis.stages["speakers"] != book.analysis.stages["speakers"]
    assert again.undo().stories.height == 3


def test_tei_has_the_stories_and_gives_them_back(book, tmp_path):
    retitled = book.add_story(TEXT.index("She sat"), "Nora <& Co>")
    exported = retitled.export("tei", tmp_path / "tales.xml")
    divisions = ElementTree.parse(exported).findall(".//{*}body/{*}div")
    assert [(div.get("type"), div.get("n")) for div in divisions] == [("story", "1"), ("story", "2"), ("story", "3")]
    assert inquit.analyze(exported, threads=1).stories.equals(retitled.stories)


def test_one_story_is_exported(run, stored, tmp_path):
    assert run("export", stored, "--to", "graphml", "--story", 1, "-o", tmp_path / "race").exit_code == 0
    assert set(nx.read_graphml(tmp_path / "race" / "dialogue.graphml")) == {"Mr. Ormsby", "Mr. Tarrant"}
    refused = run("export", stored, "--to", "tei", "--story", 1, "-o", tmp_path / "race.xml")
    assert "holds the whole book" in refused.stderr


def test_a_story_may_have_no_people_and_no_speech(tmp_path):
    file = tmp_path / "sketches.txt"
    weather = "The pond froze in the night, and the reeds stood white along the bank. " * 3
    text = f'{TEXT}\nFROST\n\n{weather}\n\nA VOICE\n\n{weather}\n\n"Who is there?" he said.\n'
    file.write_text(text, encoding="utf-8")
    book = inquit.analyze(file, stories=True, threads=1)
    assert titles(book)[3:] == ["FROST", "A VOICE"]
    assert book.story("frost").characters.is_empty()
    assert book.table("quotations", story=5)["speaker"].to_list() == [None]
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        book.report(tmp_path / "sketches.html")
