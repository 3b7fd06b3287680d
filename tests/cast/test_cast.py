"""The cast of invented passages, found with the real tagger."""

import pytest

import inquit
from inquit.english.name_forms import Form, parse, same_given

WALK = "The road ran on between wet hedges, and nothing moved in the fields. "


@pytest.fixture
def read(tmp_path):
    def analysed(text, cast=None):
        (tmp_path / "book.txt").write_text(text, encoding="utf-8")
        if cast:
            (tmp_path / "cast.csv").write_text(cast, encoding="utf-8")
        return inquit.analyze(tmp_path / "book.txt", cast=cast and tmp_path / "cast.csv")

    return analysed


def aliases(book):
    return {name: set(found) for name, found in book.characters.select("name", "aliases").iter_rows()}


def who(book, word):
    return book.mentions.filter(text=word)["character"].to_list()


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("Mr. Giles Orme", Form("mr", ("giles", "orme"))),
        ("MRS ORME", Form("mrs", ("orme",))),
        ("Rev. Mr. J. de Vane", Form("mr", ("j", "vane"))),
        ("Capt. St. Leger", Form("captain", ("st leger",))),
        ("Mary-Ann Vane", Form("", ("mary", "ann", "vane"))),
        ("Cap’n Orme", Form("captain", ("orme",))),
        ("Mons. Orme", Form("monsieur", ("orme",))),
        ("Ma’amselle Vane", Form("mademoiselle", ("vane",))),
        ("the Earl of Aldwick", Form("earl", ("aldwick",), seat=True)),
        ("Zoë", Form("", ("zoe",))),
        ("the old carrier", Form("", ("old", "carrier"), described=True)),
    ],
)
def test_names_are_taken_apart(name, form):
    assert parse(name) == form


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("tom", "thomas", True),
        ("freddy", "frederick", True),
        ("ann", "andrea", False),
        ("lucy", "luca", False),
        ("kit", "kitty", True),
        ("nell", "nellie", True),
        ("mary", "martha", False),
        ("mary", "maria", False),
    ],
)
def test_short_forms(one, other, same):
    assert same_given(one, other) is same


def test_the_example_story(story):
    assert aliases(story)["Hester Lorne"] == {"Hester", "Hester Lorne", "Miss Lorne"}
    genders = dict(story.characters.select("name", "gender").iter_rows())
    assert (
        genders.items()
        >= {
            "Hester Lorne": "female",
            "Giles Lorne": "male",
            "Ruth Vane": "female",
            "Mr. Orme": "male",
            "Mrs. Orme": "female",
            "the stranger": "male",
        }.items()
    )
    assert not {"Aldwick", "Christmas", "Father"} & genders.keys()
    assert not story.characters["narrator"].any()


def test_a_narrator_and_a_married_couple(read):
    book = read(
        'My name is Ruth Vane. Mr. Giles Orme called with Mrs. Orme.\n\n"Sit, Giles," I said.\n\n'
        '"Thank you, Miss Vane," said Mr. Orme.'
    )
    assert sorted(aliases(book).values(), key=sorted) == [
        {"Giles", "Mr. Giles Orme", "Mr. Orme"},
        {"Miss Vane", "Ruth Vane"},
        {"Mrs. Orme"},
    ]
    assert book.characters.filter("narrator")["name"].to_list() == ["Ruth Vane"]
    assert book.person("Giles") == "Giles Orme"


def test_each_journal_has_its_own_writer(read):
    book = read(
        "CHAPTER I\n\nRuth Vane's Journal\n\nI walked to the mill, and I found Giles asleep. My feet were wet.\n\n"
        "CHAPTER II\n\nGiles Orme's Narrative\n\nI woke late, and I saw Ruth at my door. I let her in."
    )
    assert who(book, "I") == ["Ruth Vane"] * 2 + ["Giles Orme"] * 3


def test_a_narrator_who_is_never_named_is_nobody_else(read):
    book = read(
        'I found Hester at the gate, and I gave her my basket.\n\n"Where is Giles?" I asked.\n\n"Out," said Hester.'
    )
    assert book.characters.filter("narrator").select("name", "named").rows() == [("Narrator", False)]


def test_names_take_in_no_punctuation(read):
    book = read('Giles and Hester had left early.\n\n"Gone?--Giles!--and _Hester_ too?"')
    assert book.mentions.filter(kind="name")["text"].to_list() == ["Giles", "Hester", "Giles", "Hester"]


def test_a_father_and_son_who_talk_are_two(read):
    talk = '"Shut the door, Tom," said Mr. Vane.\n\n"It is shut," said Tom.\n\n'
    book = read("Tom Vane came home with Mr. Vane.\n\n" + talk * 4)
    assert book.person("Tom") != book.person("Mr. Vane")


def test_a_wife_is_not_her_husband(read):
    book = read("Mr. Giles Orme drove to town. Mrs. Giles Orme stayed at home, and she wrote letters.")
    assert book.characters["gender"].sort().to_list() == ["female", "male"]


def test_families_and_animals_are_marked(read):
    book = read(
        "Mr. Orme whistled to his dog Rufus. Rufus barked, and Rufus ran to the gate. "
        "The Ormes were fond of him, and Mrs. Orme fed him."
    )
    kinds = dict(book.characters.select("name", "kind").iter_rows())
    assert (kinds["Rufus"], kinds["the Ormes"], kinds["Mr. Orme"]) == ("animal", "group", "person")


def test_a_given_cast_keeps_its_names_and_takes_in_unlisted_aliases(read):
    book = read(
        'Hetty Lorne met the pedlar.\n\n"Good day, Miss Lorne," said the pedlar.\n\n"Good day," said Hetty.',
        cast="name,aliases,gender\nHester Lorne,Hetty,F\nOld Moses,the pedlar,M\nNobody Here,,\n",
    )
    assert aliases(book) == {
        "Hester Lorne": {"Hester Lorne", "Hetty", "Hetty Lorne", "Miss Lorne"},
        "Old Moses": {"Old Moses", "the pedlar"},
        "Nobody Here": {"Nobody Here"},
    }


def test_a_text_with_nobody_in_it(read):
    book = read("The rain fell all night on the roofs of the town, and the river rose.")
    assert book.characters.is_empty()


def test_the_first_word_of_a_sentence_is_no_part_of_a_name(read):
    book = read("The mare was lame, and Jory led her home. " * 12 + "Hitherto Jory had ridden.")
    assert aliases(book) == {"Jory": {"Jory"}}


def test_a_surname_that_is_also_a_given_name(read):
    book = read('Mr. Giles came in from the yard. "Is the mare shod?" asked Giles. Then Mr. Giles sat down to his tea.')
    assert list(aliases(book).values()) == [{"Mr. Giles", "Giles"}]


def test_the_only_general_is_the_general(read):
    walk = WALK * 90
    talk = '\n\n"Bring the map," said the general.\n\n'
    book = read(
        f"General Orme rode first.{talk}" + f"{walk}{talk * 2}" * 2 + walk * 6 + f"General Orme slept. {walk}" * 4
    )
    assert set(book.quotations["speaker"]) == {"General Orme"}


def test_old_mr_orme_is_not_the_son_whom_narration_calls_by_his_given_name(read):
    scene = "Giles mended the gate. Giles was tired. Old Mr. Orme slept by the fire.\n\n"
    book = read("Giles Orme came home.\n\n" + scene * 14)
    assert book.person("Giles") != book.person("Mr. Orme")


def test_a_given_name_and_patronymic_belong_to_the_full_name(read):
    talk = '"Sit down, Pavel Ilyitch," said Ruth.\n\n"Thank you," said Zorin, and he sat.\n\n'
    book = read("Pavel Ilyitch Zorin came up the stairs. Zorin was out of breath.\n\n" + talk * 3)
    assert book.person("Pavel Ilyitch") == book.person("Zorin")


def test_a_subject_has_the_gender_of_the_next_he_though_her_hand_comes_first(read):
    unclear = "Thorold saw her hand move. He drew a breath.\n\n"
    book = read(unclear * 2 + "Thorold yawned, for he had seen it before.\n\n" * 3)
    assert book.characters["gender"].to_list() == ["male"]


def test_a_short_name_that_only_friends_use(read):
    talk = '"I saw Gil at the mill," said Ruth.\n\n'
    book = read("Gilbert Orme rode by on his mare. Gilbert was late.\n\n" * 4 + talk * 2 + f"{WALK * 70}\n\n{talk * 2}")
    assert book.person("Gil") == "Gilbert Orme"


def test_a_thing_that_once_seems_to_speak_is_nobody(read):
    book = read('"Who is there?" called the door.\n\n' + "Giles shut the door, and the door stuck fast. " * 12)
    assert aliases(book) == {"Giles": {"Giles"}}


def test_titles_in_dialect(read):
    book = read("Captain Orme came in with Mrs. Vane.\n\n\"Sit down, Cap'n Orme. Sit down, Mis' Vane,\" said Giles.")
    assert (book.person("Cap'n Orme"), book.person("Mis' Vane")) == ("Captain Orme", "Mrs. Vane")


def test_a_surname_that_is_also_a_title(read):
    book = read("Miss Abbot brought the tray, and Mrs. Farmer poured the tea.")
    assert aliases(book).keys() == {"Miss Abbot", "Mrs. Farmer"}


def test_the_earl_is_the_lord_at_hand(read):
    book = read('Lord Orme rang the bell for Giles.\n\n"Bring the map," said the earl.\n\n' * 3)
    assert set(book.quotations["speaker"]) == {"Lord Orme"}


def speakers(book):
    return book.quotations["speaker"].to_list()


def test_names_with_apostrophes_hyphens_and_prefixes(read):
    book = read(
        "Sha’lim watered the camels while N’dara slept. Yusuf al-Harith kept watch with Min-su.\n\n"
        "“Wake her,” al-Harith said.\n\n“Let her be,” Sha’lim said.\n\n"
        "“I am awake,” N’dara said.\n\n“Good,” said Min-su."
    )
    assert speakers(book) == ["Yusuf al-Harith", "Sha’lim", "N’dara", "Min-su"]


def test_names_that_are_also_words(read):
    book = read(
        "Nine loaded the van while Rook counted the crates. Nine was quick.\n\n“Ten more,” Rook said.\n\n"
        "“Will you help?” Nine said.\n\n“Nine crates are enough,” said Rook.\n\n“Then drive,” said Nine."
    )
    assert speakers(book) == ["Rook", "Nine", "Rook", "Nine"]
    assert who(book, "Nine") == ["Nine"] * 4


def test_an_initial_as_a_name(read):
    book = read('The clerk sent for J. at noon.\n\n"What is the charge?" asked J.\n\n"Sit down," said Orme.\n\n' * 3)
    assert speakers(book) == ["J.", "Orme"] * 3


def test_a_creature_with_and_without_the_article(read):
    book = read('"Is that you, Heron?" said the Vole.\n\n"It is, Vole," said the Heron. Then Heron flew.\n\n' * 3)
    assert sorted(map(sorted, aliases(book).values())) == [["Heron", "the Heron"], ["Vole", "the Vole"]]


def test_a_street_is_nobody(read):
    book = read('Hester went along Abbot Street.\n\n"By Jove, it rains," said Hester. She ran down Abbot Street again.')
    assert aliases(book) == {"Hester": {"Hester"}}


def test_the_narrators_father_is_somebody(read):
    book = read(
        'I took the eggs to Squire Orme.\n\n"Thank you, Ned," said Squire Orme.\n\n"Good day," I said.\n\n'
        f"{WALK * 7}At home my father was waiting.\n\n"
        '"Where is the money?" said my father.\n\n"Here," I said.\n\n"Put it down," said my father.'
    )
    assert speakers(book)[2::2] == ["my father"] * 2


def test_somebody_who_speaks_once_is_not_the_nearest_character(read):
    book = read('Giles and Mr. Orme waited at the halt.\n\n"The train is late," said a porter.\n\n"Again," said Giles.')
    assert speakers(book) == ["a porter", "Giles"]


def test_a_child_who_is_named_after_her_dead_mother(read):
    book = read(
        'Maud Hale kept the inn.\n\n"Shut the door," said Maud.\n\n"It is shut," said Giles.\n\n'
        "That winter Maud died. The baby was christened Maud, and grew up at the inn.\n\n"
        '"Where is my slate?" said Maud.\n\n"On the stair," said Giles.'
    )
    assert speakers(book) == ["Maud Hale", "Giles", "Maud", "Giles"]


def test_somebody_whose_own_christening_is_told_stays_one(read):
    book = read(
        '"Shut the door," said Maud.\n\nShe had been born at the inn, and was christened Maud in the snow.\n\n'
        + '"Where is my slate?" said Maud.\n\n"On the stair," said Giles.\n\n' * 5
    )
    assert set(speakers(book)) == {"Maud", "Giles"}


def test_a_characters_name_is_one_that_the_book_uses(read):
    book = read("Thomas Vane signed the lease. Tom was proud of it. Tom showed it to Ruth, and Tom locked it away.")
    assert all(name in book.text for name in book.characters["name"])


def test_listing_the_people_that_were_found_changes_nothing(story, story_file, tmp_path):
    (tmp_path / "cast.csv").write_text("\n".join(["name", *story.characters["name"]]), encoding="utf-8")
    listed = inquit.analyze(story_file, cast=tmp_path / "cast.csv")
    assert listed.tables["names"].equals(story.tables["names"])
    assert speakers(listed) == speakers(story)


def test_a_town_that_seems_to_be_somebodys_is_nobody(read):
    book = read("Giles drove to St. Aldith's. He lodged at St. Aldith's, and he was proud of St. Aldith's. " * 5)
    assert aliases(book) == {"Giles": {"Giles"}}


def test_an_oath_is_nobodys_name(read):
    book = read('"Mon Dieu!" cried Giles.\n\n"Hullo!" said Ruth.\n\n"Mon Dieu, the mare!" said Giles.\n\n' * 4)
    assert aliases(book) == {"Giles": {"Giles"}, "Ruth": {"Ruth"}}


def test_a_number_as_a_name(read):
    book = read('At noon K-12 came to the gate.\n\n"Open it," said K-12.\n\n"It is open," said Ruth.\n\n' * 3)
    assert speakers(book) == ["K-12", "Ruth"] * 3


def test_an_occupation_that_speaks_is_not_a_bystander(read):
    book = read('Hester and Giles came to the inn.\n\n"We are full," said the landlady.\n\n"Quite full?" said Hester.')
    assert speakers(book) == ["the landlady", "Hester"]


def test_the_man_of_a_story_that_names_nobody(read):
    book = read(f"The man crossed the creek. He was cold, and he stamped his feet. {WALK}\n\n" * 12)
    assert set(who(book, "He")) == {"the man"}


def test_a_daughter_is_not_the_mrs_of_her_own_surname(read):
    scene = f"Mrs. Orme poured the tea. {WALK * 8}Miss Ruth came down late. Ruth yawned. {WALK * 8}\n\n"
    book = read(f"Ruth Orme was sixteen.\n\n{scene * 8}")
    assert book.person("Ruth") != book.person("Mrs. Orme")


def test_a_husband_with_an_uncommon_name_is_not_his_wife(read):
    scene = "Mrs. Orme looked at her son. Wilfrid knew her ways. Mr. Orme lit his pipe.\n\n"
    book = read(f"Wilfrid Orme came home.\n\n{scene * 4}")
    assert book.person("Wilfrid") != book.person("Mrs. Orme")


def test_two_dukes_are_told_apart_by_their_seats(read):
    meeting = '"Good day," said the Duke of Aldwick.\n\n"Go home," said the Duke of Selby.\n\n'
    assert read(meeting * 3).quotations["speaker"].to_list() == ["the Duke of Aldwick", "the Duke of Selby"] * 3


def test_his_grace_is_not_a_woman_called_grace(read):
    book = read('Lord Orme came in, and his Grace sat down.\n\n"Bring the map," said his Grace.\n\n' * 3)
    assert aliases(book).keys() == {"Lord Orme"}


def test_a_name_keeps_its_bearer_after_a_stray_article(read):
    book = read("Hester Lorne shut the gate. " * 6 + "She was not the Hester Lorne whom the town had known.")
    assert aliases(book) == {"Hester Lorne": {"Hester Lorne"}}


def test_a_family_stays_a_group_though_its_daughters_have_a_title(read):
    book = read("Mr. Ross and Mrs. Ross came with two Miss Rosses. Giles liked the Rosses, and called on them.")
    assert book.characters.filter(kind="group")["name"].to_list() == ["the Rosses"]


def test_an_endearment_is_nobody(read):
    talk = '"Sit down, Honey," said Giles.\n\n"I will stand," said Hester.\n\n'
    assert "Honey" not in aliases(read(talk * 6))


def test_the_speech_of_a_voice_goes_to_no_bystander(read):
    talk = '"Stand still," said the Voice.\n\n"Where are you?" said Giles.\n\n'
    book = read(f"Hugh had gone home.\n\n{talk * 4}")
    assert book.quotations["speaker"].to_list() == ["the Voice", "Giles"] * 4


def test_two_men_are_told_apart_by_their_marks(read):
    talk = (
        '"The ferry is late," said the man with the scar.\n\n"It is always late," said the man in the cloak.\n\n'
        '"We might walk," said the man with the scar.\n\n"Not in this rain," said the man in the cloak.\n\n'
    )
    book = read("Ruth Vane sat down by the stove, and Ruth listened.\n\n" + talk * 2)
    assert book.quotations["speaker"].to_list() == ["the man with the scar", "the man in the cloak"] * 4
