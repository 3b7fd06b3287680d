from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kin.vanes import MEN, TEXT, WOMEN, marked, ties
from lxml import etree

import inquit
from inquit.book import Book
from inquit.core.relations import CONVERSE, Tie
from inquit.errors import UsageError
from inquit.evaluate import relations as evaluation
from inquit.measures.kin import marriages
from inquit.measures.kin.clues import clues
from inquit.measures.kin.family import Family
from inquit.measures.kin.hints import hints
from inquit.measures.kin.manners import Manners
from inquit.measures.kin.model import weigh

BOOK = marked(TEXT)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("[Giles] was [her=Nan] only [son=?].", [("Giles", "son", "Nan", "statement")]),
        ("[Giles] was not [her=Nan] [son=?].", []),
        ("[Giles], the [nephew=?] of old [Hugh], came.", [("Giles", "nephew", "Hugh", "aside")]),
        ("[Nan] had a [brother=?], [Hugh].", [("Hugh", "brother", "Nan", "aside")]),
        ("[Her=Nan] [son=?]-in-law [Hugh] came.", [("Hugh", "son-in-law", "Nan", "apposition")]),
        ("[Her=Nan] step-[son=?] [Hugh] came.", [("Hugh", "stepson", "Nan", "apposition")]),
        ("[Her=Nan] god-[father=Hugh] came.", []),
        ("{Nan>Hugh: It is [my] [brother=?], [Hugh].}", []),
        ("[Her=Nan] sons, [Giles] and [Hugh], came.", [(son, "son", "Nan", "list") for son in ("Giles", "Hugh")]),
        ("[Nan] had married [Hugh].", [("Nan", "spouse", "Hugh", "wedding")]),
        ("[Nan] and [Hugh] were married.", [("Nan", "spouse", "Hugh", "wedding")]),
        ("If [Nan] married [Hugh], well.", [("Nan", "spouse", "Hugh", "courtship")]),
        ("[Her=Nan] [father=?]’s name was [Hugh].", [("Hugh", "father", "Nan", "statement")]),
        ("[Her=Nan] intended [husband=Hugh] came.", []),
        ("[Nan] would marry [Hugh].", [("Nan", "spouse", "Hugh", "courtship")]),
        ("[Nan] married [his=Hugh] [friend=Giles].", [("Nan", "spouse", "Giles", "wedding")]),
        ("[Mr. Vane] ate. Mr. and [Mrs. Vane] left.", [("Mr. Vane", "husband", "Mrs. Vane", "couple")]),
        ("{Giles>Hugh: Ask [Aunt Nan=Nan].}", [("Nan", "aunt", "Giles", "title")]),
        ("[His=Hugh] married [daughter=Nan] came.", [("Nan", "daughter", "Hugh", "reference")]),
        ("[Her=Nan] marriage with [Hugh] was put off.", [("Nan", "spouse", "Hugh", "match")]),
        ("It was as if [Giles] were [her=Nan] [son=?].", [("Giles", "son", "Nan", "fondness")]),
        ("[Nan], [Hugh]’s ill-tempered [sister=?], came.", [("Nan", "sister", "Hugh", "aside")]),
    ],
)
def test_what_the_words_show(markup, expected):
    assert [clue[:4] for clue in clues(marked(markup).tables)] == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("{Giles>Hugh: Our [father=?] is out.}", [("Hugh", "sibling", "Giles", "our parent")]),
        ("[His=Hugh] [wife=?] was out. [Giles] asked for [Nan].", [("Nan", "wife", "Hugh", "introduction")]),
        ("[Her=Nan] brothers were out. [Hugh] was fishing.", [("Hugh", "brother", "Nan", "introduction")]),
        ("[His=Hugh] [wife=Nan] [Nan] met [Hester].", []),
    ],
)
def test_what_the_words_hint(markup, expected):
    assert [clue[:4] for clue in hints(marked(markup).tables)] == expected


def test_what_people_call_each_other_is_weighed():
    manners = Manners(marked("{Giles>Mr. Vane: Yes, [Mr. Vane].} {Mr. Vane>Giles: Go, [Giles].}").tables)
    assert "calls the other by title" in manners.features("Giles", "Mr. Vane")
    assert "calls the other by given name" in manners.features("Mr. Vane", "Giles")


def test_a_family_is_found_from_both_sides_and_nobody_else_is_in_it():
    found = ties(BOOK)
    assert {("Mr. Vane", "spouse", "Mrs. Vane"), ("Mr. Vane", "parent", "Ruth Vane")} <= found
    assert {("Giles", "sibling", "Ruth Vane"), ("Mrs. Vane", "parent", "Ruth Vane")} <= found
    assert found == {(other, CONVERSE[relation], character) for character, relation, other in found}
    assert {character for character, _, _ in found} == {"Mr. Vane", "Mrs. Vane", "Ruth Vane", "Giles"}


GENDERS = dict.fromkeys(WOMEN, "female") | dict.fromkeys(MEN, "male")


def family_of(*held):
    family = Family(GENDERS)
    for tie in held:
        assert family.admits(tie)
        family.add(tie, 0.9)
    return family


def test_siblings_share_a_parent():
    fathers, sisters = (
        (Tie("Hugh", "parent", "Ruth Vane"), Tie("Orme", "parent", "Nan")),
        Tie("Nan", "sibling", "Ruth Vane"),
    )
    assert not family_of(*fathers).admits(sisters)
    assert not family_of(fathers[0], sisters).admits(fathers[1])
    mother = [Tie("Hester", "parent", child) for child in ("Nan", "Ruth Vane")]
    assert family_of(*fathers, *mother).admits(sisters)


def test_a_second_marriage_must_be_sure_or_told():
    first, second = Tie("Hugh", "spouse", "Nan"), Tie("Nan", "spouse", "Orme")
    clued = {"any clue": 1, "clues": 1}
    weighed = {first: clued, second: clued}
    assert not marriages.is_unfounded(family_of(), second, 0.7, weighed)
    assert marriages.is_unfounded(family_of(first), second, 0.7, weighed)
    assert not marriages.is_unfounded(family_of(first), second, 0.95, weighed)
    assert not marriages.is_unfounded(family_of(first), second, 0.7, weighed | {second: clued | {"wedding": 1}})


def test_the_parents_of_a_child_are_presumed_married_unless_one_has_a_spouse():
    parents = Tie("Hugh", "parent", "Giles"), Tie("Nan", "parent", "Giles")
    assert list(marriages.presumed(family_of(*parents), {})) == [Tie("Hugh", "spouse", "Nan")]
    assert list(marriages.presumed(family_of(*parents, Tie("Nan", "spouse", "Orme")), {})) == []


def test_each_row_has_as_many_passages_as_it_says():
    counts = BOOK.relation_passages().group_by("character", "relation", "other").len()
    assert sorted(counts.rows()) == sorted(BOOK.relations().select("character", "relation", "other", "passages").rows())
    first = BOOK.relation_passages("Mr. Vane", "Ruth").row(0, named=True)
    assert (first["clue"], first["text"]) == ("statement", "Ruth Vane was the daughter of Mr. Vane")


def test_the_rows_follow_the_cast():
    changed = BOOK.set_relation("Orme", "father", "Hester").rename("Giles", "Jem").merge("Orme", "Hugh")
    assert {("Jem", "sibling", "Ruth Vane"), ("Hugh", "parent", "Hester")} <= ties(changed)
    assert ties(changed.merge("Hester", "Hugh"), other="Hugh") == set()
    assert ties(changed.not_a_person("Hugh"), other="Hester") == set()


def fathers(book):
    return book.mentions.filter(text="father")["character"].to_list()


def test_a_corrected_relation_settles_her_father_for_the_counts():
    corrected = BOOK.set_relation("Hester", "daughter", "Orme")
    assert fathers(corrected) == ["Mr. Vane", "Orme", "Orme"]
    assert corrected.evidence("Orme", "A")["text"].to_list() == ["sighed"]
    assert corrected.relations("Orme").select("term", "confidence", "source").rows() == [("father", 1, "person")]
    assert corrected.corrections["summary"].to_list() == ["Made Hester the daughter of Orme."]
    assert fathers(corrected.undo()) == fathers(BOOK) == ["Mr. Vane", None, None]


def test_a_new_father_replaces_the_old_and_a_denied_one_loses_his_mentions():
    assert fathers(BOOK.set_relation("Hugh", "father", "Ruth"))[0] == "Hugh"
    twice = BOOK.set_relation("Hugh", "father", "Hester").set_relation("Orme", "father", "Hester")
    assert ties(twice, other="Hester") == {("Orme", "parent", "Hester")}
    denied = BOOK.set_relation("Ruth", None, "Mr. Vane")
    assert (ties(denied, character="Mr. Vane", other="Ruth"), fathers(denied)[0]) == (set(), None)


def test_cousins_whom_a_person_marries_stay_cousins_unless_that_was_denied():
    book = marked("[Giles] was [her=Nan] [cousin=?]. [Her=Nan] [cousin=Giles] [Giles] came in.")
    married = book.set_relation("Giles", "husband", "Nan")
    assert set(married.relations("Giles").select("relation", "source").rows()) == {
        ("spouse", "person"),
        ("cousin", "model"),
    }
    afresh = book.set_relation("Giles", None, "Nan").set_relation("Giles", "husband", "Nan")
    assert ties(afresh, character="Giles") == {("Giles", "spouse", "Nan")}


def test_a_name_of_no_gender_needs_a_clue_to_be_anybodys_kin():
    tables = marked("[Giles] met [Nan] and [Vane].").tables
    weighed = {Tie(parent, "parent", "Giles"): {"bias": 1} for parent in ("Nan", "Vane")}
    assert list(weigh(tables, weighed, {"parent": {"bias": 3}}, None).family.ties) == [Tie("Nan", "parent", "Giles")]


def test_the_speech_of_her_father_goes_with_him_unless_its_speaker_was_corrected():
    analysis = marked("[Hester] met [Orme]. {Hugh: Sit down,} said [her=Hester] [father=Hugh].").analysis
    tables = analysis.tables
    cue = {"cue_start": tables.text.index("said"), "cue_end": len(tables.text) - 1}
    quotations = tables["quotations"].with_columns(**{name: pl.lit(at, pl.Int32) for name, at in cue.items()})
    book = Book(replace(analysis, tables=tables.replace(quotations=quotations)))
    assert book.set_relation("Orme", "father", "Hester").quotations["speaker"].item() == "Orme"
    confirmed = book.confirm_quotation(1).set_relation("Orme", "father", "Hester")
    assert (confirmed.quotations["speaker"].item(), fathers(confirmed)) == ("Hugh", ["Hugh"])


def test_a_corrected_mention_outranks_a_corrected_relation():
    start = BOOK.mentions.filter(text="father")["start"][1]
    assert fathers(BOOK.reassign_mention(start, "Hugh").set_relation("Orme", "father", "Hester"))[1:] == [
        "Hugh",
        "Orme",
    ]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (("Nan", "lodger", "Hugh"), "no relation called"),
        (("Nan", "father", "Hugh"), "Nan is female"),
        (("Nan", "sister", "Nan"), "named twice"),
        (("Hugh", "father", "Orme"), "Hugh descends from Orme"),
    ],
)
def test_what_cannot_be_is_refused(given, cause):
    with pytest.raises(UsageError, match=cause):
        BOOK.set_relation("Orme", "father", "Giles").set_relation("Giles", "father", "Hugh").set_relation(*given)


PEOPLE = st.sampled_from(WOMEN + MEN)


@settings(max_examples=6)
@given(st.lists(st.tuples(PEOPLE, st.sampled_from([None, *CONVERSE]), PEOPLE), min_size=3, max_size=6))
def test_whatever_is_corrected_the_family_is_consistent_and_can_be_drawn(corrections):
    book = BOOK
    for name, relation, other in corrections:
        if name != other:
            book = book.set_relation(name, relation, other)
    rows = book.relations()
    assert rows.filter(rows["relation"] != "cousin").select("character", "other").is_unique().all()
    assert rows.filter(relation="parent").select("term", "other").is_unique().all()
    assert book.family_tree().title.text == "Family tree"


def test_networks_mark_or_omit_ties_of_kin():
    marks = {frozenset(row[:2]): row[2] for row in BOOK.edges("dialogue", kin="mark")["source", "target", "kin"].rows()}
    assert (marks[frozenset(("Giles", "Ruth Vane"))], marks[frozenset(("Hester", "Orme"))]) == ("sibling", None)
    others = BOOK.network("dialogue", kin="omit")
    assert set(map(frozenset, others.edges)) == {pair for pair, relation in marks.items() if relation is None}
    assert "ties of kin marked" in BOOK.dialogue_chart(kin="mark").title.subtitle[-1]


def test_the_command_line_corrects_and_exports(run, tmp_path, monkeypatch):
    monkeypatch.setattr("inquit.cli.report_writer.start", lambda out: None)
    folder = tmp_path / "vanes.inquit"
    BOOK.save(folder, report=False)
    assert run("correct", folder, "relation", "Nan", "Great Aunt", "Hester").exit_code != 0
    assert run("correct", folder, "relation", "Nan", "Auntie", "Hester").exit_code == 0
    assert run("correct", folder, "relation", "Giles", "none", "Ruth").exit_code == 0
    assert "Nan,aunt or uncle,Hester" in run("show", folder, "relations", "--other", "Hester", "--format", "csv").stdout
    tei = etree.parse(inquit.load(folder).export("tei", tmp_path / "vanes.xml"))
    aunt = tei.find(".//{*}relation[@name='aunt-or-uncle']")
    assert (aunt.get("active"), aunt.get("passive"), aunt.get("ana")) == ("#nan", "#hester", "#source.person")


def test_the_gold_is_scored_in_unordered_pairs(tmp_path):
    rows = ["title|character_1|character_2|fine_category", "The Weir|Ruth Vane|Mr. Vane|parent"]
    rows += ["The Weir|Hester|Orme|husband/wife", "The Weir|Hester|Zilla|brother/sister"]
    rows += ["The Weir|Mr. Vane|Mrs. Vane|lovers", "Ghosts|A|B|friend"]
    (tmp_path / "relations.tsv").write_text("\n".join(rows).replace("|", "\t"), encoding="utf-8")
    for name in ("12_the_weir_a_tale.txt", "ghosts_of_the_weir.txt"):
        (tmp_path / name).touch()
    gold = evaluation.read_gold(tmp_path / "relations.tsv")
    assert evaluation.find_novels(gold, [tmp_path]) == {"The Weir": tmp_path / "12_the_weir_a_tale.txt"}
    scores = evaluation.scores(evaluation.judge("The Weir", gold["The Weir"], BOOK.tables))
    assert scores.row(-1) == ("All", 3, 1, 50, 100, 2, 50, 1)
