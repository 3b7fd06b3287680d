import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inquit.core import views
from inquit.core.schemas import make
from inquit.pipeline.speakers import conversation
from inquit.runtime.linker import MOVES
from inquit.runtime.script import NOBODY

LETTER = """Giles found a letter under the door, and he read it by the window.

Dear Giles,

I have sold the mill, and I leave at Easter. You must not follow me.

Yours truly,

Ruth Vane

Giles put it in the fire."""


def said(tables, *columns):
    return views.quotations(tables).select(columns or ("speaker", "addressees")).rows()


def meant(tables, word):
    return views.mentions(tables).filter(text=word)["character"].to_list()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Come in, Zoë,” said Hester.", [("Hester", ["Zoë"])]),
        ('Ruth sat sewing beside them. "Giles, fetch the lamp," said Hester.', [("Hester", ["Giles"])]),
        ("—Bolt the door, said Hester.\n\n—It is bolted, Giles said.", [("Hester", ["Giles"]), ("Giles", ["Hester"])]),
        ('"Who is there?"\n\n"Only me."', [(None, []), (None, [])]),
        ('Giles sailed in the "Petrel", a so-called "clipper".', []),
        ("Rain fell.", []),
    ],
)
def test_speakers_and_addressees(analysed, text, expected):
    assert said(analysed(text)) == expected


def test_a_pronoun_tag_is_resolved(analysed):
    tables = analysed('Hester came in. "It is late," she said.')
    assert said(tables, "speaker", "type", "cue") == [("Hester", "pronominal", "she said")]
    assert meant(tables, "she") == ["Hester"]


def test_an_interrupted_speech_is_one_quotation(analysed):
    assert said(analysed('"Sit," said Giles, "and eat."'), "id", "parts", "speaker", "type") == [
        (1, [[1, 5], [20, 28]], "Giles", "explicit")
    ]


def test_a_speech_over_two_paragraphs_keeps_its_speaker(analysed):
    text = (
        '"The mill is sold," said Hester. "I signed on Monday.\n\n"We leave at Easter."\n\n'
        'Nobody stirred. "Where to?" asked Giles.'
    )
    assert [(len(parts), who) for parts, who in said(analysed(text), "parts", "speaker")] == [
        (3, "Hester"),
        (1, "Giles"),
    ]


def test_somebody_spoken_of_does_not_speak(analysed):
    tables = analysed('"Papa is out," said Hester.\n\n"Where has Papa gone?" asked Giles.\n\n"To the mill, Giles."')
    assert said(tables, "speaker", "addressees", "type")[2] == ("Hester", ["Giles"], "implicit")
    assert not {"Hester", "Giles"} & set(meant(tables, "Papa"))


def test_pronouns_in_speech(analysed):
    tables = analysed('"Giles is gone, Ruth. He took your mare. I am glad," said Hester.')
    assert [meant(tables, word) for word in ("He", "your", "I")] == [["Giles"], ["Ruth"], ["Hester"]]


def test_two_people_take_turns(analysed):
    lines = [
        "Is the mare shod?",
        "Not yet.",
        "Why not?",
        "The smith is ill.",
        "Since when?",
        "Since Monday.",
        "Will he mend?",
        "They say so.",
    ]
    tags = [" asked Hester.", "", "", " said Giles.", "", "", "", ""]
    text = "\n\n".join(
        f'"{line.rstrip(".") + "," if tag and line[-1] == "." else line}"{tag}'
        for line, tag in zip(lines, tags, strict=True)
    )
    assert said(analysed(text)) == [("Hester", ["Giles"]), ("Giles", ["Hester"])] * 4


def test_the_narrator_speaks_and_the_reader_is_nobody(analysed):
    tables = analysed(
        'My name is Ruth Vane, as you know. Mr. Giles Orme called with Mrs. Orme.\n\n"Sit, Giles," I said.\n\n'
        '"Thank you, Miss Vane," said Mr. Orme.'
    )
    narrator, caller = meant(tables, "Ruth Vane") + meant(tables, "Giles")
    assert said(tables) == [(narrator, [caller]), (caller, [narrator])]
    assert meant(tables, "you") == [None, narrator]
    assert views.mentions(tables).filter(text="I").select("role", "character").rows() == [("narrator", narrator)]


def test_a_letter_is_its_signer_s(analysed):
    tables = analysed(LETTER)
    assert said(tables, "medium", "speaker", "addressees") == [("letter", "Ruth Vane", ["Giles"])]
    assert meant(tables, "I") == ["Ruth Vane"] * 2


def test_nested_speech_has_its_own_speakers(analysed):
    tale = "\n\n".join(
        ["\"We walked on. 'Is it far?' asked Ruth.", "\"'Only a mile,' I said, and we went down to the weir."] * 25
    )
    tables = analysed(f'Giles sat down by Hester.\n\n"Listen, Hester," said Giles. "I met Ruth at the ford.\n\n{tale}"')
    assert said(tables, "depth", "speaker") == [(0, "Giles"), *[(1, "Ruth"), (1, "Giles")] * 25]


def test_an_ambiguous_name_goes_to_one_of_its_bearers(analysed):
    text = 'Giles was in the yard. Ruth came to the door, and the dog ran to Miss Vane.\n\n"Down!" said Miss Vane.'
    people = {"Ruth": ["Miss Vane"], "Hester": ["Miss Vane"], "Giles": []}
    cast = [
        {"name": name, "aliases": aliases, "gender": "female" if aliases else "male", "named": True}
        for name, aliases in people.items()
    ]
    found = [
        (at, alias) for alias in ("Giles", "Ruth", "Miss Vane") for at in range(len(text)) if text.startswith(alias, at)
    ]
    names = [
        {
            "start": at,
            "end": at + len(alias),
            "kind": "name",
            "alias": alias,
            "character": alias if alias in people else None,
        }
        for at, alias in found
    ]
    tables = analysed(text, characters=make("characters", cast), names=make("names", names))
    assert meant(tables, "Miss Vane") == ["Ruth", "Ruth"]
    assert said(tables, "speaker", "type") == [("Ruth", "explicit")]


def test_the_story_s_tables_are_consistent(story):
    quotations, mentions = story.tables["quotations"], story.tables["mentions"]
    assert quotations["id"].to_list() == list(range(1, len(quotations) + 1))
    assert (mentions["start"][1:] >= mentions["end"][:-1]).all()
    for row in quotations.drop_nulls("speaker").iter_rows(named=True):
        chances = [choice["probability"] for choice in row["alternatives"]]
        assert row["alternatives"][0] == {"character": row["speaker"], "probability": row["confidence"]}
        assert chances == sorted(chances, reverse=True) and sum(chances) < 1.001
        assert row["speaker"] not in row["addressees"]


def test_a_long_text_is_the_same_on_any_number_of_threads(analysed, story_file):
    text = story_file.read_text(encoding="utf-8")
    assert analysed(text, threads=3)["quotations"].equals(analysed(text)["quotations"])


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        (
            'Ruth came in. Giles turned from the window and said:\n\n"You are late."',
            "Giles turned from the window and said",
        ),
        ('"Where is it?" asked Ruth.\n\n"In the barn," was Giles\'s reply.', "Giles's reply"),
        ('Ruth looked up. Giles opened the door, saying: "Come and see."', "Giles opened the door, saying"),
        (
            'Ruth was told to hold her tongue; but Giles, much vexed, shut his book, and said, "Go on."',
            "Giles, much vexed, shut his book, and said",
        ),
        ('Ruth turned away, but she heard Giles say, "Let her go."', "Giles say"),
        ('"Let her go," Ruth heard Giles say.', "Giles say"),
        (
            'Giles, who thought that she was asleep, softly replied, "Not yet."',
            "Giles, who thought that she was asleep, softly replied",
        ),
        ('Ruth waited. At last Giles went on.\n\n"The mill is sold."', "Giles went"),
        ('Giles said, "The mill is sold." Ruth asked him the price.', "Giles said"),
        ('Ruth knocked.\n\n"Come in," said Giles\'s voice.', "said Giles"),
    ],
)
def test_tags_that_do_not_simply_follow(analysed, text, cue):
    assert said(analysed(text), "speaker", "type", "cue")[-1] == ("Giles", "explicit", cue)


@given(
    st.lists(
        st.sampled_from([*'"“”‘’—.,?', "\n\n", "Giles ", "Ruth ", "said ", "she ", "I ", "you ", "the man "]),
        max_size=30,
    )
)
def test_any_jumble_gives_consistent_tables(analysed, fragments):
    tables = analysed("".join(fragments) + " Go.")
    cast, quotations = {*tables["characters"]["name"], None}, tables["quotations"]
    assert {*quotations["speaker"], *quotations["addressees"].explode(), *tables["mentions"]["character"]} <= cast
    assert quotations["confidence"].is_between(0, 1).all()
    assert tables["mentions"]["start"].is_unique().all()


@given(st.integers(0, 1000))
def test_decoding_sums_over_every_way_the_talk_could_go(seed):
    rng, count, choices = np.random.default_rng(seed), 3, conversation.CHOICES
    people = np.full((count, choices), NOBODY)
    people[:, 1:3] = [rng.permutation(3)[:2] for _ in range(count)]
    evidence = {name: np.zeros((count, choices)) for name in ("hears", "tagged", "called")}
    speaker, addressee, moves = (
        rng.random((count, choices)),
        rng.random((count, choices)),
        rng.random((count, len(MOVES))),
    )
    turns = conversation.TurnEvidence(people, moves, np.full(count, 2), speaker, addressee, **evidence)
    weights = conversation.Weights(speaker=1, addressee=1, text_speaker=0, text_addressee=0, move=1, to_oneself=0)

    paths = np.array(list(itertools.product(range(3), repeat=2 * count))).reshape(-1, count, 2)
    rows, floor = np.arange(count), conversation.FLOOR
    says, hears = people[rows, paths[..., 0]], people[rows, paths[..., 1]]
    steps = moves[rows[1:], conversation.move(says[:, :-1], hears[:, :-1], says[:, 1:], hears[:, 1:])]
    chances = ((speaker[rows, paths[..., 0]] + floor) * (addressee[rows, paths[..., 1]] + floor)).prod(1) * (
        steps + floor
    ).prod(1)
    expected = np.bincount(paths[:, 1, 0], chances, choices) / chances.sum()
    assert conversation.decode(turns, np.ones((2, count, choices)), weights)[1].sum(1) == pytest.approx(expected)


def test_pronouns_in_dialect(analysed):
    tables = analysed(
        'Ruth watched Tom go by.\n\n"Did yuh see \'im, Giles? He hurt hisself," said Ruth.\n\n"No," said Giles.'
    )
    assert [meant(tables, word) for word in ("yuh", "im", "hisself")] == [["Giles"], ["Tom"], ["Tom"]]


@pytest.mark.parametrize(
    ("text", "word"),
    [("'The mill,' said Ruth, 'is sold.'", "is"), ('"Yo-heave-ho!" sang Giles.', "Yo"), ('"I, er, forget."', "er")],
)
def test_what_only_looks_like_a_pronoun_in_dialect(analysed, text, word):
    assert meant(analysed(text), word) == []


def test_a_pronoun_in_speech_is_less_sure_when_two_could_be_meant(analysed):
    def confidence(words):
        tables = analysed(f'Tom and Giles were out.\n\n"{words}," said Ruth.')
        return views.mentions(tables).filter(text="he")["confidence"][0]

    of_one, of_two = confidence("Tom is late, and he is wet"), confidence("Tom met Giles, and he is wet")
    assert of_one > 0.8
    assert of_one - 0.1 > of_two > 0.4


def test_a_pronoun_follows_a_relative_whom_the_book_has_named(analysed):
    tables = analysed(
        "Mr. Vane was Ruth's father. Mr. Vane had gone to town, and Tom had gone fishing.\n\nRuth found Giles.\n\n"
        '"Tom is a fool," said Giles.\n\n"My father will be angry," said Ruth. "He hates waste."'
    )
    assert [meant(tables, word)[-1] for word in ("father", "He")] == ["Mr. Vane"] * 2


def test_one_of_a_crowd_is_nobody_in_the_cast(analysed):
    tables = analysed(
        'Ruth and Giles pushed through the crowd.\n\n"Mind your feet!" said one.\n\n"Make way!" cried another.\n\n'
        '"Sorry," said Ruth.\n\n"Come on," said Giles.'
    )
    assert said(tables, "speaker") == [(None,), (None,), ("Ruth",), ("Giles",)]
    assert meant(tables, "one") == [None]


def test_a_dead_man_who_is_talked_of_neither_speaks_nor_listens(analysed):
    tables = analysed(
        'Old Silas had been dead for twenty years.\n\n"Silas would have hated this," said Ruth.\n\n'
        '"Silas hated everything," said Giles.\n\n"He built the mill."\n\n"He built it badly."'
    )
    assert said(tables) == [("Ruth", ["Giles"]), ("Giles", ["Ruth"])] * 2
    assert meant(tables, "He") == ["Silas"] * 2


def test_the_answer_to_what_is_your_name_is_its_bearer_s(analysed):
    text = 'Ruth found Giles at the gate.\n\n"It is cold."\n\n"What are you called?"\n\n"Giles. And you?"'
    assert said(analysed(text))[1:] == [("Ruth", ["Giles"]), ("Giles", ["Ruth"])]


def test_a_singular_they_speaks_and_is_meant(analysed):
    tables = analysed(
        'Zeph came in late. They shook the rain from their coat.\n\n"You are wet, Zeph," said Hester.\n\n'
        'Zeph sat down. Their boots dripped.\n\n"Where is Giles?" asked Hester.\n\n"At the mill," they said.\n\n'
        "Hester and Zeph rose. Together they went out."
    )
    assert said(tables, "speaker", "type")[-1] == ("Zeph", "pronominal")
    assert [meant(tables, word) for word in ("They", "Their", "they")] == [["Zeph"]] * 3


def test_a_plural_they_is_nobody_s(analysed):
    text = "Hester called the boys. They came slowly.\n\nHester fed the hens. They had been laying well."
    assert meant(analysed(text), "They") == []


def test_you_follows_a_speaker_who_turns_to_another(analysed):
    tables = analysed(
        'Ruth and Giles stood by the door.\n\n"Giles, you shall fetch the lamp. And you, Ruth, bolt it," said Hester.'
    )
    assert meant(tables, "you") == ["Giles", "Ruth"]


def test_i_and_you_are_as_sure_as_their_turn(analysed):
    tables = analysed('Ruth, Giles and Hester sat by the fire.\n\n"I do not believe you."')
    sure = dict(views.mentions(tables).select("text", "confidence").rows())
    assert sure["I"] == tables["quotations"]["confidence"][0] < 0.9
    assert 0 < sure["you"] < 0.9
