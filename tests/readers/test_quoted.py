import pytest
from readers.books import stretches, turns

MARKS = ['""', "“”", "''", "‘’", "«»", "‹›", "„“", ("« ", " »"), ('" ', ' "'), ("``", "''")]
LETTER = ["Dear Giles,", "I have sold the mill.", "Yours ever,", "Ruth Vane"]


@pytest.mark.parametrize("marks", MARKS)
def test_an_interrupted_speech_in_any_marks(marks):
    text = "{0}Sit,{1} said Giles, {0}and eat.{1}".format(*marks)
    assert turns(text) == [["Sit,", "and eat."]]
    outer = [text[start:end] for start, end in stretches(text).select("outer_start", "outer_end").rows()]
    assert " said Giles, ".join(outer) == text


def test_the_style_may_change():
    lines = ["{}Who is there?{} asked Hester.".format(*marks) for marks in MARKS] + ["—Who is there? asked Hester."] * 2
    assert turns("\n\n".join(lines)) == [["Who is there?"]] * len(lines)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            '"The mill is sold," said Hester. "I signed on Monday.\n\n"We leave at Easter."\n\n'
            'Nobody stirred. "Where to?" asked Giles.',
            [["The mill is sold,", "I signed on Monday.", "We leave at Easter."], ["Where to?"]],
        ),
        ('"Is it late?"\n\n"Very late."', [["Is it late?"], ["Very late."]]),
        ('"Is it late?" "Very late."', [["Is it late?"], ["Very late."]]),
        ('"Is it late?" asked Hester. "Very," said Giles.', [["Is it late?"], ["Very,"]]),
        ('Hester said, "Go," and Giles said, "No."', [["Go,"], ["No."]]),
        ('"Sit," Mrs. Orme said, "And eat."', [["Sit,", "And eat."]]),
        ('"Well," said Giles, when Ruth had read it, "we must go."', [["Well,", "we must go."]]),
        ('"Is it sold?" he asked; and she answered with a smile: "It is."', [["Is it sold?"], ["It is."]]),
        ('"Go," said Giles, while Ruth, who was tired, added: "Do."', [["Go,"], ["Do."]]),
        ('"I came," he said slowly—" and you left."', [["I came,", "and you left."]]),
        ("—Sit down, said uncle Giles. It is late.\n\n—Why? said Ruth.", [["Sit down,", "It is late."], ["Why?"]]),
        ('"Gone?--Giles!--and _Hester_ too?"', [["Gone?--Giles!--and _Hester_ too?"]]),
        ('"My father"--he looked up--"says so."', [["My father", "says so."]]),
        ("'Come in', said Hester.", [["Come in"]]),
        (
            '"It goes like this:\n\nThe wheel goes round,\n\nand so on."',
            [["It goes like this:", "The wheel goes round,", "and so on."]],
        ),
        # Apostrophes
        ("‘The girls’ bonnets are wet,’ said Hester.", [["The girls’ bonnets are wet,"]]),
        ("'Tis late, and Giles isn't comin' home.", []),
        ("He told 'em the boys' boots were in the 'ouse in '45.", []),
        ("'Tis late,' said Giles, 'an' I'm goin' to fetch 'em.'", [["Tis late,", "an' I'm goin' to fetch 'em."]]),
        ("''Tis late,' said Giles.", [["'Tis late,"]]),
        ("'Ask 'Arry, he knows,' said Giles.", [["Ask 'Arry, he knows,"]]),
        ("\"I see 'em comin',\" said Giles.", [["I see 'em comin',"]]),
        # Dashes
        ("—Bolt the door, said Hester.\n\n—It is bolted, Giles said.", [["Bolt the door,"], ["It is bolted,"]]),
        ("--Sit, said Giles, smiling, and eat.\n\n--Why?", [["Sit,", "and eat."], ["Why?"]]),
        ("—Sit, said Giles. He turned away.", [["Sit,"]]),
        ("—Sit, said Giles. He turned away. You look tired.", [["Sit,", "You look tired."]]),
        ("—It was a bad day, said Giles, when you sold it.", [["It was a bad day,", "when you sold it."]]),
        ("—Sit, said Giles, when the door had shut.", [["Sit,"]]),
        ("—Sit, said Giles.\n\nHe coughed. As for you, he said, be off.", [["Sit,"], ["As for you,", "be off."]]),
        ("—Sit, said Giles.\n\nIt was, he said, a pity.", [["Sit,"]]),
        ("—Sit, said Giles.\n\nRuth murmured: Must I?", [["Sit,"], ["Must I?"]]),
        ("—Who? asked Giles.\n\n—The smith. Ruth added:\n\n—Why?", [["Who?"], ["The smith."], ["Why?"]]),
        ("—Who? asked Giles.\n\n—... the smith.", [["Who?"], ["... the smith."]]),
        ('"Sit," said Giles.\n\n--And so the day ended.\n\n"No," said Hester.', [["Sit,"], ["No,"]]),
        # Lost marks
        ('"Come in, said Hester.\n\nRain fell.\n\n"No," said Giles.', [["Come in,"], ["No,"]]),
        ('"Come in, said Hester.\n\n"No," said Giles.', [["Come in,"], ["No,"]]),
        ('"Where is he?\n\n"Gone."\n\nRain fell.', [["Where is he?"], ["Gone."]]),
        ('"Come in, said Hester. "It is late."', [["Come in,", "It is late."]]),
        ('COME in," said Hester, "and sit."', [["COME in,", "and sit."]]),
        ('"Come in, "said Hester, "and sit."', [["Come in,", "and sit."]]),
        ('The plank was 6" wide. "Good," said Giles.', [["Good,"]]),
    ],
)
def test_speech(text, expected):
    assert turns(text) == expected


@pytest.mark.parametrize("marks", ['""', "''", "‘’"])
def test_quoted_terms_are_not_speech(marks):
    text = "Giles sailed in the {0}Petrel{1}, a so-called {0}clipper{1}.".format(*marks)
    assert turns(text) == []
    assert turns(text, "term") == [["Petrel"], ["clipper"]]


@pytest.mark.parametrize("marks", ["\"\"''", "''\"\"", "“”‘’", '""""', "“”“”", "‘’‘’"])
def test_nested_speech(marks):
    text = "{0}He said, {2}Go home,{3} and I went,{1} said Hester.".format(*marks)
    assert len(turns(text)) == 1
    assert turns(text, depth=1) == [["Go home,"]]


def test_a_tale_over_fifty_paragraphs():
    middle = ["\"'Who is there?' asked Ruth.", "\"'Only me,' said Giles, 'and the dog.'"] * 24
    text = "\n\n".join(['"I will tell you," said Hester. "It was late.', *middle, '"That is all."'])
    assert [len(parts) for parts in turns(text)] == [51]
    assert turns(text, depth=1) == [["Who is there?"], ["Only me,", "and the dog."]] * 24


@pytest.mark.parametrize(
    "letter",
    [
        LETTER,
        LETTER[1:],
        LETTER[:2],
        [LETTER[1], LETTER[3]],
        [*LETTER, "P.S. Bring the key."],
        ["Dear Giles,\nI have sold the mill.\nRuth Vane"],
        ["Dear Giles, I have sold the mill. Yours ever, Ruth Vane"],
        ["My dear Giles,--I have sold the mill.", "RUTH VANE."],
    ],
)
def test_a_letter_without_marks(letter):
    assert turns("\n\n".join(["Giles broke the seal.", *letter, "Giles sat down."]), "letter") == [letter]


@pytest.mark.parametrize("closing", ["", '"'])
def test_a_letter_in_marks(closing):
    text = "Giles broke the seal.\n\n" + f"{closing}\n\n".join(f'"{line}' for line in LETTER) + '"\n\n"Well!" said he.'
    assert turns(text, "letter") == [LETTER]
    assert turns(text) == [["Well!"]]


def test_a_letter_known_by_its_introduction():
    assert turns('The note ran as follows:\n\n"Come at once."', "letter") == [["Come at once."]]
    assert turns('"My dear Giles," said Ruth, "come at once."', "letter") == []


def test_a_chapter_that_is_a_letter_is_narration():
    text = "\n\n".join(["Letter 1", LETTER[0], '"Sell," said Hester, and so I did.', *LETTER[1:]])
    assert turns(text, "letter") == []
    assert turns(text) == [["Sell,"]]


def test_a_long_speech_with_a_dash_at_each_paragraph_is_one_turn():
    talk = ["—Who is there? asked Hester.", "—It is I, said Giles."] * 25
    sermon = ["—" + "The river rose and the mill fell. " * 20 + "Amen."] * 24
    found = turns("\n\n".join([*talk, *sermon, "—Is that all?"]))
    assert [len(parts) for parts in found] == [1] * 50 + [24, 1]
