import csv
import json
from html.parser import HTMLParser

import pandas as pd
import polars as pl
import pytest

import inquit
from inquit.english.lemmas import lemma
from inquit.export.booknlp.dependencies import to_spacy

HEADERS = {
    "tokens": "paragraph_ID sentence_ID token_ID_within_sentence token_ID_within_document word lemma byte_onset"
    " byte_offset POS_tag fine_POS_tag dependency_relation syntactic_head_ID event",
    "entities": "COREF start_token end_token prop cat text",
    "quotes": "quote_start quote_end mention_start mention_end mention_phrase char_id quote",
    "supersense": "start_token end_token supersense_category text",
}


@pytest.fixture(scope="module")
def folder(story, tmp_path_factory):
    return story.export("booknlp", tmp_path_factory.mktemp("booknlp"))


def table(folder, suffix):
    return pd.read_csv(next(folder.glob(f"*.{suffix}")), sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)


@pytest.mark.parametrize("suffix", HEADERS)
def test_the_tables_have_booknlps_columns(folder, suffix):
    assert list(table(folder, suffix)) == HEADERS[suffix].split()


def test_tokens_point_into_the_text_and_form_trees(story, folder):
    tokens = table(folder, "tokens")
    assert [story.text[a:b] for a, b in zip(tokens.byte_onset, tokens.byte_offset, strict=True)] == list(tokens.word)
    assert list(tokens.token_ID_within_document) == list(range(len(tokens)))
    assert tokens.paragraph_ID.max() + 1 == story.paragraphs.height + story.structure.filter(kind="heading").height
    above = tokens.syntactic_head_ID.to_numpy()
    for _ in range(10):
        above = above[above]
    assert set(tokens.dependency_relation[above]) == {"ROOT"}
    assert {"prep", "pobj", "dobj", "poss"} <= set(tokens.dependency_relation)
    assert not {"obj", "obl", "cop", "flat", "nmod:poss"} & set(tokens.dependency_relation)


def test_ranges_are_inclusive_and_quotes_point_at_their_speakers(folder):
    words, entities, quotes = list(table(folder, "tokens").word), table(folder, "entities"), table(folder, "quotes")
    for ranges in (entities, table(folder, "supersense")):
        assert [" ".join(words[r.start_token : r.end_token + 1]) for r in ranges.itertuples()] == list(ranges.text)
    assert {quote[0] for quote in quotes.quote} <= set('“"')
    owners = {(row.start_token, row.end_token): row.COREF for row in entities.itertuples()}
    known = [row for row in quotes.itertuples() if row.char_id != "None"]
    assert [owners[int(row.mention_start), int(row.mention_end)] for row in known] == [int(r.char_id) for r in known]
    assert len(known) > 20


def test_the_book_file_has_each_characters_words(story, folder):
    words = list(table(folder, "tokens").word)
    cast = json.loads(next(folder.glob("*.book")).read_bytes())["characters"]
    lead = story.characters.row(0, named=True)
    assert list(cast[0]) == ["agent", "patient", "mod", "poss", "id", "g", "count", "mentions"]
    assert cast[0]["count"] == lead["mentions"] == sum(m["c"] for forms in cast[0]["mentions"].values() for m in forms)
    assert cast[0]["g"]["argmax"] == {"female": "she/her", "male": "he/him/his"}[lead["gender"]]
    assert "said" in [use["w"] for use in cast[0]["agent"]]
    assert all(words[use["i"]] == use["w"] for one in cast for role in list(one)[:4] for use in one[role])


def test_a_name_in_the_page_stays_text(story, tmp_path):
    folder = story.rename(story.characters["name"][0], "<script>x</script>").export("booknlp", tmp_path)
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed(next(folder.glob("*.book.html")).read_text("utf-8"))
    assert {"h2", "p", "sub"} <= tags and "script" not in tags


def test_our_own_files_are_read_back_with_the_same_speakers(story, folder):
    back = inquit.analyze(folder, annotated_by="booknlp")
    speakers = [
        {start: row[1] for row in b.quotations["parts", "speaker"].rows() for start, _ in row[0]} for b in (story, back)
    ]
    pairs = {(speaker, speakers[1][start]) for start, speaker in speakers[0].items()}
    assert len(pairs) == len({ours for ours, _ in pairs}) == len({theirs for _, theirs in pairs})
    assert back.chapters.height == story.chapters.height


@pytest.mark.parametrize(
    ("universal", "expected"),
    [
        (
            "She/PRON/PRP/nsubj/2 was/AUX/VBD/cop/2 pale/ADJ/JJ/root/2 and/CCONJ/CC/cc/4 cold/ADJ/JJ/conj/2",
            "nsubj/was ROOT/was acomp/was cc/pale conj/pale",
        ),
        (
            "He/PRON/PRP/nsubj/4 is/AUX/VBZ/cop/4 not/PART/RB/advmod/4 at/ADP/IN/case/4 home/NOUN/NN/root/4",
            "nsubj/is ROOT/is neg/is prep/is pobj/at",
        ),
        (
            "Giles/PROPN/NNP/nsubj:pass/3 Orme/PROPN/NNP/flat/0 was/AUX/VBD/aux:pass/3 seen/VERB/VBN/root/3"
            " by/ADP/IN/case/7 Ruth/PROPN/NNP/nmod:poss/7 's/PART/POS/case/5 aunt/NOUN/NN/obl:agent/3",
            "compound/Orme nsubjpass/seen auxpass/seen ROOT/seen agent/seen poss/aunt case/Ruth pobj/by",
        ),
        (
            "Bring/VERB/VB/root/0 me/PRON/PRP/iobj/0 tea/NOUN/NN/obj/0 milk/NOUN/NN/conj/2 or/CCONJ/CC/cc/5"
            " ale/NOUN/NN/conj/2 to/PART/TO/mark/7 drink/VERB/VB/advcl/0",
            "ROOT/Bring dative/Bring dobj/Bring conj/tea cc/milk conj/milk aux/drink advcl/Bring",
        ),
        (
            "Go/VERB/VB/root/0 without/SCONJ/IN/mark/2 speaking/VERB/VBG/advcl/0",
            "ROOT/Go prep/Go pcomp/without",
        ),
    ],
)
def test_trees_take_spacys_shape(universal, expected):
    rows = [token.split("/") for token in universal.split()]
    tokens = pl.DataFrame(rows, ["word", "upos", "xpos", "dep", "head"], orient="row").cast({"head": pl.Int32})
    assert [f"{dep}/{rows[head][0]}" for dep, head in to_spacy(tokens)["dep", "head"].rows()] == expected.split()


@pytest.mark.parametrize(
    "case",
    "thought/VBD/think thought/NN/thought left/VBN/leave left/JJ/left found/VBP/found liked/VBP/like"
    " Wives/NNS/wife Giles/NNP/Giles"
    " n’t/RB/not 's/VBZ/be ’s/POS/’s her/PRP/she her/PRP$/her wo/MD/will am/VBP/be better/JJR/good".split(),
)
def test_a_lemma_depends_on_the_part_of_speech(case):
    word, tag, expected = case.split("/")
    assert lemma(word, tag) == expected


def test_someone_who_is_not_a_person_is_no_entity(story, folder, tmp_path):
    corrected = story.not_a_person(story.person("Giles")).export("booknlp", tmp_path)
    assert ["Giles" in set(table(files, "entities").text) for files in (folder, corrected)] == [True, False]


def test_a_person_noun_comes_with_its_phrase(tmp_path):
    text = "Hester kissed her father. The old miller watched Ruth's brother."
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    entities = table(inquit.analyze(tmp_path / "a.txt").export("booknlp", tmp_path / "out"), "entities")
    assert list(entities.text) == ["Hester", "her", "her father", "The old miller", "Ruth", "Ruth 's brother"]
