"""From a text to its places and scenes, with the shipped models."""

import json
from dataclasses import replace

import pytest

import inquit
from inquit.book import Book
from inquit.pipeline.places import MAKES

TEXT = """CHAPTER I

Mrs. Orme lived at Fenby Hall. That evening she sat in the drawing-room, on the sofa by the fire. Hester shut the door,
and drew a chair to the hearth. She had been thinking of Admiral Nelson, who had died long before.

"Was the market full?" said Mrs. Orme.

"The whole town was there," said Hester. "They say that Giles has gone to London."

"He will be back at Fenby before the harvest," said Mrs. Orme.

CHAPTER II

Hester left the Hall at dawn, and walked to the river. The wind blew over the fields, and rain fell on the road. She
climbed the hill, and stood among the trees. Giles rode up the lane and jumped from his horse.

"You are early," said Giles.

"I shall never go to Paris," said Hester.
"""

SEQUEL = """CHAPTER I

Ruth had a friend at Thorley Hall, and another at Thorley Cottage. She had often stayed at Thorley. Her uncle spent his
days in a coffee-house. "I wish Giles lived at Marsh Cottage," she would say. Her aunt worked in the
wash-house.

CHAPTER II

That night Ruth went into the kitchen, and sat down by the fire. Giles came into the kitchen, and put the kettle on the
hob. He took two cups from the dresser, and set them on the table.

"I have had a letter," said Giles.

"Read it to me," said Ruth.

CHAPTER III

"It is from my brother," said Giles.

"What does he want?" said Ruth.

"Money, as usual," said Giles.

"Then you must refuse," said Ruth.
"""


def analysed(text, tmp_path_factory):
    path = tmp_path_factory.mktemp("places") / "hall.txt"
    path.write_text(text)
    return inquit.analyze(path, threads=1)


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return analysed(TEXT, tmp_path_factory)


@pytest.fixture(scope="module")
def sequel(tmp_path_factory):
    return analysed(SEQUEL, tmp_path_factory)


def test_names_are_joined_and_a_home_has_its_resident(found):
    hall = found.places.filter(name="Fenby Hall").row(0, named=True)
    assert (sorted(hall["aliases"]), hall["kind"]) == (["Fenby", "Fenby Hall", "Hall"], "dwelling")
    assert hall["home_of"] == ["Mrs. Orme"]


def test_bare_talk_takes_the_setting_of_its_scene(found):
    indoors, outdoors = found.scenes().iter_rows(named=True)
    assert (indoors["setting"], sorted(indoors["characters"])) == ("domestic", ["Hester", "Mrs. Orme"])
    assert "Fenby Hall" in (indoors["place"], indoors["named_place"])
    assert (outdoors["setting"], sorted(outdoors["characters"])) == ("other", ["Giles", "Hester"])
    assert found.at_home().filter(character="Mrs. Orme")["speech_at_home"].item() == 1


def test_whereabouts_are_what_is_said_to_happen(found):
    rows = found.whereabouts().select("character", "relation", "place").rows()
    assert {("Mrs. Orme", "in", "Fenby Hall"), ("Hester", "to", "the river")} <= set(rows)
    assert found.whereabouts(place="Paris").is_empty()


def test_a_book_that_was_stored_without_places_gets_them(found):
    stored = found.analysis.tables
    older = Book(replace(found.analysis, tables=stored.only(*(name for name in stored if name not in MAKES))))
    assert older.scenes().equals(found.scenes()) and older.places.equals(found.places)


def test_evaluation_scores_each_pair_of_files(run, tmp_path):
    header, context = "ID\tcontext_50\n", "Then <char> she </char> sat in <place> the kitchen </place> ."
    for split, relation in (("a", "IN"), ("b", "FROM")):
        (tmp_path / f"{split}.tsv").write_text(f"{header}1\t{context}\n2\t{context}\n")
        labels = f"ID\tvalid_relation\tspatial_relation\n1\tVALID\t{relation}\n2\tINVALID\t\n"
        (tmp_path / f"{split}.labels.tsv").write_text(labels)
    (tmp_path / "unlabelled.tsv").write_text(header)

    def evaluate(*options):
        return run("evaluate", "places", tmp_path, "--format", "json", *options)

    rows = json.loads(evaluate().stdout)
    assert [(row["split"], row["pairs"], row["accuracy"]) for row in rows] == [("a", 1, 100), ("b", 1, 0)]
    assert [row["split"] for row in json.loads(evaluate("--split", "b").stdout)] == ["b"]
    assert "It has: a, b" in evaluate("--split", "unlabelled").stderr


def test_a_room_carries_on_over_the_end_of_a_chapter(sequel):
    scene = sequel.scenes().row(-1, named=True)
    assert (scene["chapter"], scene["setting"], scene["place"]) == (3, "domestic", "the kitchen")


def test_not_every_house_is_a_dwelling(sequel):
    kinds = dict(sequel.places.select("name", "kind").iter_rows())
    assert (kinds["the coffee house"], kinds["the wash house"]) == ("building", "room")


def test_a_wish_makes_nobody_a_resident(sequel):
    assert sequel.places.filter(name="Marsh Cottage")["home_of"].to_list() == [[]]


def test_a_village_is_not_the_house_that_is_named_after_it(sequel):
    assert {"Thorley", "Thorley Hall", "Thorley Cottage"} <= set(sequel.places["name"])
