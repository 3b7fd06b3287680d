import pytest
from readers.books import split

from inquit.pipeline.sentences import MAX_LENGTH


@pytest.mark.parametrize(
    "sentences",
    [
        ["The clock struck.", "“Who is there?” asked Hester.", "“Only me.”"],
        ['"Giles is gone.', "He took the mare.", 'I am glad," said Hester.'],
        ['"Who is there?" Hester asked.', '"Is it you?"', "Giles came in."],
        ['"Go!" I cried.', '"No," said I.', "He went."],
        ["Mr. J. R. Orme met Dr. Vane at St. Anne's.", "They went to No. 4."],
        ["It was 4 p.m. and dark.", "He came at 5 p.m.", "She had gone."],
        ['"Oh! Miss Vane, how late! how very late!"'],
        ['"But--"', "He stopped."],
        ["She was gone.--", "He followed."],
        ["He waited . . . and waited...", "Nobody came."],
        ["(It was late.)", "_She_ knew.", "'Tis true."],
        ["Zoë left.", "Émile stayed."],
        ["“He said, ‘Go.’ ”", "She went."],
    ],
)
def test_boundaries(sentences):
    assert split(" ".join(sentences)) == sentences


def test_no_sentence_crosses_a_paragraph():
    assert split("She read the words:\n\nand then\nno more") == ["She read the words:", "and then\nno more"]


@pytest.mark.parametrize("words", ["and so she went on ", "and so, she went on; ", "a"])
def test_a_run_on_is_cut(words):
    found = split(words * 3000)
    assert max(map(len, found)) <= MAX_LENGTH
    assert "".join(found).replace(" ", "") == words.replace(" ", "") * 3000
