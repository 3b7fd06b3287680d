"""The rules, on parses written out as `word/XPOS/dep/steps to the head`, with the builder's marks around them."""

import re

import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st

from inquit.book import Book
from inquit.core.schemas import make
from inquit.pipeline.predicates import STAGE
from inquit.pipeline.stage import Context
from inquit.store.folder import Analysis

TOKEN = re.compile(
    r"(?P<word>[^\s/\[]+?)(?P<rest>=[^\]]+\]|\]|)/(?P<xpos>[^/\s]+)/(?P<dep>[\w:]+)/(?P<head>-?\d+)(?P<event>!?)"
)
UPOS = {"NNP": "PROPN", "NN": "NOUN", "PR": "PRON", "W": "PRON", "V": "VERB", "J": "ADJ", "RB": "ADV", "CC": "CCONJ"}
UPOS |= {"IN": "ADP", "DT": "DET", "TO": "PART", "POS": "PART", "": "PUNCT"}


def analysed(annotated, narrator=None):
    tables = build(TOKEN.sub(r"\g<word>\g<rest>", annotated), narrator=narrator).analysis.tables
    rows, at = [], 0
    for row, token in enumerate(TOKEN.finditer(annotated)):
        start = tables.text.index(token["word"], at)
        at = start + len(token["word"])
        upos = next(upos for prefix, upos in UPOS.items() if token["xpos"].startswith(prefix))
        rows.append(
            {"start": start, "end": at, "xpos": token["xpos"], "dep": token["dep"], "head": row + int(token["head"])}
            | {"upos": "AUX" if token["dep"].startswith(("aux", "cop")) else upos, "event": bool(token["event"])}
        )
    tables = tables.replace(tokens=make("tokens", rows))
    return Book(Analysis(tables.replace(**STAGE.run(tables, Context()))))


def found(annotated, narrator=None):
    evidence = analysed(annotated, narrator).evidence()
    return [row for row in evidence["character", "component", "text"].rows() if row[1] in ("A", "I", "DN")]


CASES = {
    "conjoined verbs share a subject": (
        "[Ann]/NNP/nsubj/1 shut/VBD/root/0 the/DT/det/1 gate/NN/obj/-2 and/CC/cc/1 wondered/VBD/conj/-4",
        [("Ann", "A", "shut the gate"), ("Ann", "I", "wondered")],
    ),
    "conjoined subjects share a verb": (
        "[Ann]/NNP/nsubj/3 and/CC/cc/1 [Bob]/NNP/conj/-2 left/VBD/root/0",
        [("Ann", "A", "left"), ("Bob", "A", "left")],
    ),
    "a titled name that the parser left loose": (
        "[Mr./NNP/nmod/1 Vane]/NNP/flat/0 bowed/VBD/root/0",
        [("Mr. Vane", "A", "bowed")],
    ),
    "a subject waits through a parenthesis": (
        "[Mr./NNP/nmod/1 Vane]/NNP/flat/0 ,/,/punct/2 after/IN/case/1 tea/NN/obl/2 ,/,/punct/1 left/VBD/root/0",
        [("Mr. Vane", "A", "left")],
    ),
    "the object of a preposition does not act": (
        "The/DT/det/1 dog/NN/nsubj/3 of/IN/case/1 [Ann]/NNP/nmod/-2 barked/VBD/root/0",
        [],
    ),
    "a relative clause": (
        "It/PRP/nsubj/1 hit/VBD/root/0 [Bob]/NNP/obj/-1 ,/,/punct/2 who/WP/nsubj/1 fell/VBD/acl:relcl/-3",
        [("Bob", "A", "fell")],
    ),
    "a participle before its subject": (
        "Turning/VBG/advcl/3 ,/,/punct/2 [Bob]/NNP/nsubj/1 saw/VBD/root/0 it/PRP/obj/-1",
        [("Bob", "A", "Turning"), ("Bob", "I", "saw it")],
    ),
    "beginning to run is one action": (
        "[Ann]/NNP/nsubj/1 began/VBD/root/0 to/TO/mark/1 run/VB/xcomp/-2",
        [("Ann", "A", "began to run")],
    ),
    "wishing to run is no action": (
        "[Ann]/NNP/nsubj/1 wished/VBD/root/0 to/TO/mark/1 run/VB/xcomp/-2",
        [("Ann", "I", "wished to run")],
    ),
    "what is not done": ("[Ann]/NNP/nsubj/3 did/VBD/aux/2 not/RB/advmod/1 go/VB/root/0", []),
    "what might be done": ("[Ann]/NNP/nsubj/2 might/MD/aux/1 go/VB/root/0", []),
    "what is not known is still interior": (
        "[Ann]/NNP/nsubj/3 did/VBD/aux/2 not/RB/advmod/1 know/VB/root/0",
        [("Ann", "I", "did not know")],
    ),
    "a passive is the agent's action": (
        "[Ann]/NNP/nsubj:pass/2 was/VBD/aux:pass/1 carried/VBN/root/0 by/IN/case/1 [Bob]/NNP/obl:agent/-2",
        [("Bob", "A", "was carried by Bob")],
    ),
    "looks are description": (
        "[Ann]/NNP/nsubj/2 was/VBD/cop/1 pale/JJ/root/0 and/CC/cc/1 thin/JJ/conj/-2",
        [("Ann", "DN", "was pale and thin")],
    ),
    "a feeling is not": ("[Ann]/NNP/nsubj/2 was/VBD/cop/1 glad/JJ/root/0", [("Ann", "I", "was glad")]),
    "nor is a circumstance": ("[Ann]/NNP/nsubj/2 was/VBD/cop/1 late/JJ/root/0", []),
    "a face": (
        "[Her=Ann]/PRP$/nmod:poss/1 face/NN/nsubj/2 was/VBD/cop/1 brown/JJ/root/0",
        [("Ann", "DN", "Her face was brown")],
    ),
    "seeming": (
        "[Ann]/NNP/nsubj/1 looked/VBD/root/0 very/RB/advmod/1 pale/JJ/obj/-2",
        [("Ann", "DN", "looked very pale")],
    ),
    "a joined verb takes the latest subject": (
        "[Ann]/NNP/nsubj/1 sat/VBD/root/0 but/CC/cc/2 [Bob]/NNP/nsubj/1 rose/VBD/conj/-3 and/CC/cc/1 left/VBD/conj/-5",
        [("Ann", "A", "sat"), ("Bob", "A", "rose"), ("Bob", "A", "left")],
    ),
    "dress": ("[Ann]/NNP/nsubj/1 wore/VBD/root/0 silk/NN/obj/-1", [("Ann", "DN", "wore silk")]),
    "adjectives after a feature": (
        "[Her=Ann]/PRP$/nmod:poss/1 face/NN/root/0 ,/,/punct/1 pale/JJ/acl/-2",
        [("Ann", "DN", "Her face")],
    ),
    "a feature that is only named": ("[Her=Ann]/PRP$/nmod:poss/1 usual/JJ/amod/1 walk/NN/root/0", []),
    "an apposition": (
        "[Bob]/NNP/root/0 ,/,/punct/3 a/DT/det/2 tall/JJ/amod/1 man/NN/appos/-4",
        [("Bob", "DN", "a tall man")],
    ),
    "a heart": ("[Her=Ann]/PRP$/nmod:poss/1 heart/NN/nsubj/1 sank/VBD/root/0", [("Ann", "I", "Her heart sank")]),
    "the one who feels is the object": (
        "It/PRP/nsubj/1 vexed/VBD/root/0 [Ann]/NNP/obj/-1",
        [("Ann", "I", "vexed Ann")],
    ),
    "a speech tag is no action": (
        "{Ann: No/UH/ccomp/2,} [Ann]/NNP/nsubj/1 cried/VBD/root/0 ,/,/punct/1 rising/VBG/advcl/-2",
        [("Ann", "A", "rising")],
    ),
    "voiced feeling counts once in a paragraph, and a hedge not at all": (
        "{Ann: [I]/PRP/nsubj/1 think/VBP/root/0 ;/,/punct/-1 [I]/PRP/nsubj/1 hope/VBP/parataxis/-3 ;/,/punct/-1 "
        "[I]/PRP/nsubj/1 fear/VBP/parataxis/-6}",
        [("Ann", "I", "hope")],
    ),
    "speech tells of deeds, but neither describes nor reads minds": (
        "{Ann: [Bob]/NNP/nsubj/1 ran/VBD/root/0! ;/,/punct/-1 [he=Bob]/PRP/nsubj/2 is/VBZ/cop/1 tall/JJ/parataxis/-4 "
        "and/CC/cc/1 hopes/VBZ/conj/-2}",
        [("Bob", "A", "ran")],
    ),
}


@pytest.mark.parametrize(("annotated", "expected"), CASES.values(), ids=CASES)
def test_rules(annotated, expected):
    assert found(annotated) == expected


TRAITS = {
    "[Ann]/NNP/nsubj/1 began/VBD/root/0 to/TO/mark/1 run/VB/xcomp/-2": ["Ann agent run"],
    "[Ann]/NNP/nsubj/3 did/VBD/aux/2 not/RB/advmod/1 strike/VB/root/0 [Bob]/NNP/obj/-1": [
        "Ann agent not strike",
        "Bob patient not strike",
    ],
    "[Ann]/NNP/nsubj:pass/2 was/VBD/aux:pass/1 carried/VBN/root/0": ["Ann patient carry"],
    "[Ann]/NNP/nsubj/4 was/VBD/cop/3 a/DT/det/2 tall/JJ/amod/1 nurse/NN/root/0": [
        "Ann attribute tall",
        "Ann attribute nurse",
    ],
    "[Ann]/NNP/nsubj/3 might/MD/aux/2 be/VB/cop/1 rich/JJ/root/0": [],
    "Is/VBZ/cop/2 [Ann]/NNP/nsubj/1 rich/JJ/root/0 ?/./punct/-1": [],
    "[Her=Ann]/PRP$/nmod:poss/1 eyes/NNS/nsubj/1 met/VBD/root/0 [his=Bob]/PRP$/nmod:poss/1 hat/NN/obj/-2": [
        "Ann body eye",
        "Bob possession hat",
    ],
}


@pytest.mark.parametrize(("annotated", "expected"), TRAITS.items())
def test_roles(annotated, expected):
    rows = analysed(annotated).traits().select("character", "role", "negated", "word").rows()
    assert [f"{name} {role} {'not ' * negated}{word}" for name, role, negated, word in rows] == expected


def test_a_narrator_acts_and_feels():
    annotated = "[I]/PRP/nsubj/1 knelt/VBD/root/0 and/CC/cc/1 hoped/VBD/conj/-2"
    assert found(annotated, narrator="Ruth") == [("Ruth", "A", "knelt"), ("Ruth", "I", "hoped")]


WORDS = "[Ann]/NNP [her=Ann]/PRP$ who/WP and/CC to/TO was/VBD ran/VBD began/VBN pale/JJ heart/NN -/HYPH 's/POS".split()
DEPS = "nsubj conj xcomp cop aux advcl acl acl:relcl amod obj appos flat".split()


@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(DEPS), st.integers(0, 9)), max_size=10))
def test_any_parse_however_wrong_gives_sound_spans(tokens):
    annotated = " ".join(f"{word}/{dep}/{head % len(tokens) - row}" for row, (word, dep, head) in enumerate(tokens))
    assert all(character == "Ann" and text == text.strip() != "" for character, _, text in found(annotated or "Hush"))


def test_the_example_story_has_all_six_components(story):
    totals = story.significance("book").select("N", "C", "I", "A", "DC", "DN").sum().row(0)
    assert min(totals) > 0
