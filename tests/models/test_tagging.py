import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inquit.core.spans import containing, texts
from inquit.errors import UsageError
from inquit.pipeline.stage import Context
from inquit.pipeline.tagging import encode_passages, tables_for_text, tag
from inquit.runtime import engine, pieces, tagger
from inquit.runtime.plain import plain


def paragraphs(text):
    return tables_for_text(text, [match.span() for match in re.finditer(r"\S(?:.*\S)?", text)])


def tokens(text, **context):
    found = tag(paragraphs(text), Context(**context))["tokens"]
    return found.with_columns(texts(text, found))


def presented(text):
    tables = paragraphs(text)
    return pieces.split(plain(text, tables["sentences"], tables["quoted"]), tables["paragraphs"], tables["quoted"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I don’t know Mr. Orme's mare.", "I do n’t know Mr. Orme 's mare ."),
        ("She cannot go at 3.30, nor at ten o'clock.", "She can not go at 3.30 , nor at ten o'clock ."),
        ('"Gone?--Giles!--and _Hester_ too?"', '" Gone ? -- Giles ! -- and Hester too ? "'),
        ("𝔄 note for Zoë... in the drawing-room.", "𝔄 note for Zoë ... in the drawing - room ."),
    ],
)
def test_words_are_cut_as_universal_dependencies_cuts_them(text, words):
    assert tokens(text)["text"].to_list() == words.split()


@pytest.mark.parametrize("word", ["gate", "Hester", "GATE", "I", "7", "?", "unbolted", "Zoë"])
def test_a_word_is_cut_into_the_tokenisers_own_pieces(word):
    assert presented(word).ids.tolist() == pieces.tokenizer().encode(word, add_special_tokens=False).ids


def test_a_plain_sentence_is_parsed():
    found = tokens("Hester didn't shut the gate.")
    assert found["upos"].to_list() == ["PROPN", "AUX", "PART", "VERB", "DET", "NOUN", "PUNCT"]
    assert found["head"].to_list() == [3, 3, 3, 3, 5, 3, 3]
    assert found["entity"][0] == "B-PER-PROP"


def test_the_i_that_opens_a_letter_is_its_subject():
    found = tokens("Giles found a letter under the door.\n\nDear Giles,\n\nI have sold the mill.\n\nYours truly,")
    upos, dep, head = found.filter(text="I").select("upos", "dep", "head").row(0)
    assert (upos, dep, found["text"][head]) == ("PRON", "nsubj", "sold")


def test_a_titled_name_has_its_part_in_the_sentence():
    found = tokens("Mr. Orme opened the door. Nobody had seen Mrs. Vane since the spring.")
    assert {"nsubj"} <= set(found.filter(found["text"].is_in(["Mr.", "Orme"]))["dep"])
    assert {"obj"} <= set(found.filter(found["text"].is_in(["Mrs.", "Vane"]))["dep"])


@pytest.mark.parametrize("marks", ["“”", "‘’", "«»", ("—", "")])
def test_every_style_of_quotation_is_presented_alike(marks):
    def speech(opening, closing):
        return presented(
            f"{opening}Bolt the door,{closing} said Hester.\n\n{opening}It is bolted,{closing} Giles said."
        )

    assert speech(*marks).ids.tolist() == speech('"', '"').ids.tolist()
    assert speech(*marks).shapes.tolist() == speech('"', '"').shapes.tolist()


@given(
    st.lists(
        st.sampled_from([*"\"'“”_—.,!? \n\u200b\u0301\x07", "\n\n", "Mr. ", "Orme ", "n't", "said ", "𝔄", "漢", "1"]),
        max_size=40,
    )
)
def test_any_text_gives_ordered_tokens_and_trees_within_sentences(fragments):
    tables = paragraphs("".join(fragments))
    made = tag(tables, Context())
    starts, ends, heads = (made["tokens"][name].to_numpy() for name in ("start", "end", "head"))
    sentence = containing(tables["sentences"], starts)
    assert (starts < ends).all() and (ends[:-1] <= starts[1:]).all()
    assert (sentence >= 0).all() and (sentence[heads] == sentence).all()
    reached = np.arange(len(heads))
    for _ in heads:
        reached = heads[reached]
    assert (heads[reached] == reached).all()
    assert made["encodings"]["start"].equals(tables["sentences"]["start"])


@given(st.lists(st.integers(1, 700), min_size=1, max_size=12))
def test_blocks_cover_the_pieces_and_cut_only_long_sentences(lengths):
    sentence = np.repeat(np.arange(len(lengths)), lengths)
    cuts = np.array(tagger.pack(sentence, np.zeros(len(sentence), bool), np.arange(0, len(sentence), 3)))
    assert cuts[0] == 0 and cuts[-1] == len(sentence)
    assert 0 < np.diff(cuts).min() <= np.diff(cuts).max() <= tagger.LONGEST
    inside = [cut for cut in cuts[1:-1] if sentence[cut - 1] == sentence[cut]]
    assert all(lengths[sentence[cut]] > tagger.LONGEST for cut in inside)


def test_a_text_without_breaks_is_read_in_stretches(monkeypatch):
    monkeypatch.setattr(pieces, "STRETCH", 100)
    found = tokens("Hester shut the gate. " * 30)
    assert found["text"].to_list() == ["Hester", "shut", "the", "gate", "."] * 30
    assert (found["head"] // 5).to_list() == np.repeat(range(30), 5).tolist()


def test_the_number_of_threads_changes_nothing(story_file):
    text = story_file.read_text(encoding="utf-8")[:3000]
    assert tokens(text, threads=3).equals(tokens(text, threads=1))


def test_a_passage_is_encoded_alone():
    alone, among = (
        encode_passages(["Hester lit the fire. She sat."]),
        encode_passages(["Rain.", "Hester lit the fire. She sat.", " "]),
    )
    assert [len(frame) for frame in among] == [1, 2, 0]
    assert among[1].equals(alone[0])


def test_a_gpu_is_used_when_there_is_one_and_refused_when_there_is_none(monkeypatch):
    monkeypatch.setattr(engine.onnxruntime(), "get_available_providers", lambda: ["CUDAExecutionProvider", engine.CPU])
    assert (engine.provider("auto"), engine.provider("cpu")) == ("CUDAExecutionProvider", engine.CPU)
    monkeypatch.setattr(engine.onnxruntime(), "get_available_providers", lambda: [engine.CPU])
    assert engine.provider("auto") == engine.CPU
    with pytest.raises(UsageError, match="onnxruntime-gpu"):
        tokens("Hester woke.", device="gpu")
