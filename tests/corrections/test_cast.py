import pytest
from builder import build
from corrections.mill import cast, meant, span, speakers, with_tables

from inquit.core.schemas import make
from inquit.errors import UsageError


def person(book, name):
    return book.characters.filter(name=name).row(0, named=True)


def test_a_merge_takes_along_speech_pronouns_and_aliases(book):
    merged = book.merge("miss vane", into="Hester")
    assert cast(merged) == cast(book) - {"Miss Vane"}
    assert speakers(merged).count("Hester") == 3
    assert meant(merged, "you", "Good day") == "Hester"
    assert person(merged, "Hester")["aliases"] == ["Hester", "Miss Vane"]
    assert "Miss Vane" in cast(book)


def test_nobody_addresses_themselves_after_a_merge(book):
    assert book.merge("Giles", into="Hester").quotations["addressees"][0].to_list() == []


def test_a_merge_adds_up_the_two_candidates(book):
    rows = book.tables["quotations"].to_dicts()
    odds = {"Hester": 0.5, "Giles": 0.25, "Miss Vane": 0.125}
    rows[0] |= {"confidence": 0.5, "alternatives": [{"character": c, "probability": p} for c, p in odds.items()]}
    first = with_tables(book, quotations=make("quotations", rows)).merge("Miss Vane", "Hester").quotations[0]
    assert first["confidence"].item() == 0.625
    assert [tuple(each.values()) for each in first["alternatives"].item()] == [("Hester", 0.625), ("Giles", 0.25)]


def test_a_split_takes_what_hangs_on_the_name(book):
    split = book.split("Giles", "mrs orme")
    assert person(split, "Mrs. Orme")["gender"] == "female"
    assert person(split, "Giles")["aliases"] == ["Giles"]
    assert [speakers(split)[row] for row in (1, 2, 6)] == ["Giles", "Mrs. Orme", "Giles"]
    assert (meant(split, "She", "She was pale"), meant(split, "you", "Will you")) == ("Mrs. Orme", "Mrs. Orme")
    assert meant(split, "He", "He had gone") == "Giles"
    assert split.evidence("Mrs. Orme", "DN").height == 1


def test_a_split_reverses_a_merge(book):
    again = book.merge("Miss Vane", into="Hester").split("Hester", "Miss Vane")
    assert again.quotations.equals(book.quotations)
    assert again.mentions.equals(book.mentions)


def test_splitting_off_the_main_name_renames_the_rest(book):
    split = book.split("Giles", "Giles")
    assert (meant(split, "Giles"), meant(split, "Mrs. Orme")) == ("Giles", "Mrs. Orme")


def test_a_namesake_in_some_chapters(book):
    split = book.split("Giles", "Giles", "Young Giles", chapters=3)
    assert (speakers(split)[1], speakers(split)[6], meant(split, "he", "he sold")) == ("Giles", *["Young Giles"] * 2)
    assert "Giles" in person(split, "Giles")["aliases"]


def test_an_alias_moves_in_some_chapters_or_in_all(book):
    some = book.move_alias("Miss Vane", "Hester", chapters="3")
    assert (meant(some, "Miss Vane"), meant(some, "Miss Vane", "Tell")) == ("Miss Vane", "Hester")
    assert speakers(some) == speakers(book)
    everywhere = some.move_alias("Miss Vane", "Hester")
    assert "Miss Vane" not in cast(everywhere)
    assert speakers(everywhere)[3] == "Hester"


def test_two_people_can_swap_names(book):
    swapped = book.rename("Hester", "X").rename("Giles", "Hester").rename("X", "Giles")
    assert speakers(swapped)[:2] == ["Giles", "Hester"]


def test_a_chosen_speaker_follows_later_changes(book):
    changed = book.set_speaker(1, "Miss Vane").merge("Miss Vane", "Ruth").rename("Ruth", "Ruth Vane")
    assert speakers(changed)[0] == "Ruth Vane"
    assert changed.person("Ruth") == "Ruth Vane"


def test_gender_and_labels(book):
    labelled = book.set_gender("Ruth", "F").label_character("Miss Vane", "class", "gentry").merge("Miss Vane", "Hester")
    assert (person(labelled, "Ruth")["gender"], person(labelled, "Hester")["class"]) == ("female", "gentry")
    assert "class" not in labelled.label_character("Hester", "Class", None).characters.columns


def test_labels_that_came_with_the_book_are_kept(book):
    given = make("character_labels", [{"character": "Ruth", "key": "category", "value": "minor"}])
    changed = with_tables(book, character_labels=given).rename("Ruth", "Ruth Vane")
    assert person(changed, "Ruth Vane")["category"] == "minor"
    assert person(changed.label_character("Giles", "age", 40), "Ruth Vane")["category"] == "minor"


def test_not_a_person(book):
    without = book.not_a_person("Millbrook").not_a_person("Hester")
    assert not {"Millbrook", "Hester"} & (cast(without) | set(without.significance()["character"]))
    assert (speakers(without)[0], without.quotations["confidence"][0]) == (None, 0)


@pytest.mark.parametrize("name", ["Ruth", "Ruth Vane"])
def test_naming_the_narrator(book, name):
    named = book.set_narrator(name)
    assert "Narrator" not in cast(named)
    assert person(named, name)["narrator"]
    assert (meant(named, "I", "I watched"), speakers(named)[4], meant(named, "you", "Thank")) == (name,) * 3


def test_a_narrator_for_a_stretch(book):
    named = book.set_narrator("Ruth", chapters=[2, 3])
    assert named.narrators.select("character", "first_chapter").rows() == [("Narrator", 1), ("Ruth", 2)]
    assert (meant(named, "I", "I watched"), speakers(named)[4]) == ("Narrator", "Ruth")
    assert named.quotations["addressees"][6].to_list() == ["Ruth"]


def test_a_narrator_where_the_model_found_none(book):
    rows = book.tables["quotations"].to_dicts()
    rows[4]["speaker"] = None
    untold = with_tables(book, narrators=make("narrators"), quotations=make("quotations", rows))
    assert speakers(untold.set_narrator("Ruth"))[4] == "Ruth"


def test_no_narrator(book):
    assert book.set_narrator(None).narrators.is_empty()


def test_a_name_in_a_speech_tag_takes_its_quotation(book):
    moved = book.reassign_mention(span(book, "Giles", "said Giles")[0], "Ruth")
    assert (speakers(moved)[1], speakers(moved)[6]) == ("Ruth", "Giles")


def test_a_pronoun_in_a_speech_tag_takes_its_quotation(book):
    moved = book.reassign_mention(span(book, "she said")[0], "Ruth")
    assert (speakers(moved)[0], meant(moved, "I", "I am cold"), meant(moved, "She")) == ("Ruth", "Ruth", "Hester")


def test_a_role_can_be_overruled_and_a_mention_added(book):
    start, end = span(book, "Nobody")
    changed = book.reassign_mention(span(book, "you")[0], "Ruth").reassign_mention(start, "Giles", end)
    assert (meant(changed, "you"), meant(changed, "Nobody")) == ("Ruth", "Giles")
    assert meant(changed.reassign_mention(start, "Ruth"), "Nobody") == "Ruth"


@pytest.mark.parametrize(
    ("operation", "arguments", "message"),
    [
        ("merge", {"name": "Hestr", "into": "Giles"}, "Did you mean Hester"),
        ("merge", {"name": "Mrs. Orme", "into": "Giles"}, "already one person"),
        ("merge", {"name": "Giles"}, "into"),
        ("merge", {"name": 3, "into": "Giles"}, "cannot be a name"),
        ("split", {"name": "Giles", "aliases": "Ruth"}, "never called"),
        ("split", {"name": "Giles", "aliases": []}, "No alias"),
        ("split", {"name": "Hester", "aliases": "Hester"}, "leave nothing"),
        ("split", {"name": "Giles", "aliases": "Mrs. Orme", "chapters": 1}, "in those chapters"),
        ("split", {"name": "Giles", "aliases": "Giles", "chapters": 1}, "already a character"),
        ("move_alias", {"alias": "Zed", "to": "Ruth"}, "Nobody apart from Ruth"),
        ("rename", {"name": "Giles", "to": "hester"}, "already a character"),
        ("rename", {"name": "Giles", "to": "a\x1b[2J"}, "cannot be a name"),
        ("rename", {"name": "Giles", "to": "\ud800"}, "cannot be a name"),
        ("set_gender", {"name": "Giles", "gender": "x"}, "female, male"),
        ("label_character", {"name": "Giles", "key": "Gender", "value": "x"}, "already has a column"),
        ("set_narrator", {"name": "Ruth", "chapters": 9}, "no chapter"),
        ("reassign_mention", {"start": 1, "to": "Ruth"}, "no mention"),
        ("save", {"path": "x"}, "no correction called"),
    ],
)
def test_refusals(book, operation, arguments, message):
    with pytest.raises(UsageError, match=message):
        book.correct(operation, **arguments)


def test_a_stretch_that_is_no_chapter_is_described_by_its_words():
    book = build("[Hester] rose.\n\nI shut the gate.\n\n[Giles] slept.")
    start = book.text.index("I shut")
    told = book.set_narrator("Giles", start=start, end=start + len("I shut the gate."))
    assert told.corrections["summary"].item() == "Named Giles as the narrator in the passage “I shut the gate.”."
