import polars as pl
import pytest
from corrections.mill import cast, contents, meant, span, speakers

import inquit
from inquit.agreement import samples
from inquit.agreement.comparison import with_plain_answers
from inquit.agreement.guidelines import TASKS, guidelines
from inquit.corrections import tree
from inquit.errors import UsageError


def both(book, ann, ben):
    return ben(ann(book.annotator("Ann")).annotator("Ben")).main


def disputes(book):
    return with_plain_answers(book.disagreements()).select("field", "answers").rows()


def scores(book, field):
    return {row["between"]: row for row in book.agreement().filter(field=field).iter_rows(named=True)}


def test_annotators_are_blind_to_each_other_and_to_the_model(book):
    corrected = book.merge("Miss Vane", "Hester").set_speaker(2, "Ruth").add_quotation(span(book, "Nobody"), "Ruth")
    ann = corrected.annotator("Ann").set_speaker(1, "Giles").rename("Ruth", "Ruth Vane")
    ben = ann.use_layer("Ann").annotator("Ben")
    assert cast(ben) == cast(corrected)
    assert set(speakers(ben)) == {None} and ben.quotations.height == 8
    assert ben.quotations["alternatives"].list.len().max() == 0
    assert meant(ben, "she said") is None and set(ben.evidence()["component"]) == {"N"}
    assert speakers(ann)[:2] == ["Giles", None]
    assert contents(ann.main) == contents(corrected)


def test_the_model_can_be_shown_and_the_choice_is_stored(book, folder):
    book.update(folder, lambda current: current.annotator("Ann", hide_model=False).confirm_quotation(1))
    ann = inquit.load(folder).annotator("ANN")
    assert speakers(ann) == speakers(book)
    assert ann.annotators.rows() == [("Ann", False, 1, 0, 0)]
    assert ann.to_annotate()["done"].to_list() == [True] + [False] * 6
    assert [path.name for path in folder.rglob("*.jsonl")] == ["ann.jsonl"]


def test_undo_stays_in_its_layer(book):
    annotated = both(book, lambda ann: ann.set_speaker(1, "Ruth"), lambda ben: ben.set_speaker(1, "Giles"))
    undone = annotated.annotator("Ann").undo()
    assert (speakers(undone)[0], speakers(undone.annotator("Ben"))[0]) == (None, "Giles")
    with pytest.raises(UsageError, match="nothing to undo"):
        annotated.undo()


@pytest.mark.parametrize(
    "ben",
    [
        lambda ben: ben.set_speaker(range(1, 6), "Miss Vane"),
        lambda ben: ben.rename("Hester", "H. Vane").set_speaker(range(1, 6), "H. Vane"),
        lambda ben: ben.add_character("The girl").set_speaker(range(1, 6), "The girl"),
    ],
)
def test_casts_are_aligned_first(book, ben):
    annotated = both(book, lambda ann: ann.set_speaker(range(1, 6), "Hester"), ben)
    assert disputes(annotated) == []
    assert [aligned[::2] for aligned in annotated.comparison().aligned] == [("Ben", "Hester")]


def test_people_who_talk_to_each_other_are_never_aligned(book):
    annotated = both(
        book, lambda a: a.set_speaker(range(1, 6), "Miss Vane"), lambda b: b.set_speaker(range(1, 6), "Giles")
    )
    assert len(disputes(annotated)) == 5


def test_sets_agree_in_any_order_and_partly(book):
    def ann(view):
        return view.set_quotation([1, 2], addressees=["Giles", "Ruth"]).set_quotation(3, addressees="Hester")

    def ben(second):
        return lambda view: ann(view).set_quotation(1, addressees=["Ruth", "Giles"]).set_quotation(2, addressees=second)

    partly, not_at_all = (both(book, ann, ben(second)) for second in ("Giles", "Miss Vane"))
    assert disputes(partly) == [("addressees", "Ann: Giles, Ruth | Ben: Giles")]
    assert (
        1
        > scores(partly, "addressees")["Ann and Ben"]["alpha"]
        > scores(not_at_all, "addressees")["Ann and Ben"]["alpha"]
    )


def test_each_pair_and_the_model_itself(book):
    corrected = book.set_speaker(2, "Ruth")
    annotated = both(
        corrected,
        lambda ann: ann.set_speaker(1, "Hester").set_speaker(2, "Giles"),
        lambda ben: ben.set_speaker([1, 2], "Hester"),
    )
    agreed = {between: row["agreed"] for between, row in scores(annotated, "speaker").items()}
    assert agreed == {"all annotators": 0.5, "Ann and Ben": 0.5, "Ann and model": 1, "Ben and model": 0.5}


def test_passages_keep_the_walk_and_the_ground_truth_apart(book):
    passage = book.annotator("Ann").to_annotate("passage").select("start", "end").row(0)
    annotated = both(
        book,
        lambda ann: ann.label_passage(*passage, answers=["yes", "no"]).label_passage(*passage, ground_truth="domestic"),
        lambda ben: ben.label_passage(*passage, answers=["yes", "yes", "no"], ground_truth="domestic"),
    )
    assert disputes(annotated) == [("ended_at", "Ann: set | Ben: one_place")]
    gold = annotated.gold("passages")
    assert gold.select("label", "ended_at", "ground_truth").rows() == [("other", None, "domestic")]


def test_spans_agree_by_sentence_and_replace_the_models(book):
    shut, feared = span(book, "shut the gate"), span(book, "feared")
    annotated = (
        both(
            book,
            lambda ann: ann.add_evidence(*shut, "Hester", "A").add_evidence(*feared, "Hester", "I"),
            lambda ben: ben.add_evidence(*span(book, "shut"), "Hester", "A"),
        )
        .annotator("Ann")
        .add_evidence(*span(book, "sold"), "Giles", "A")
        .main
    )
    assert disputes(annotated) == [("components", "Ann: Hester I “feared” | Ben: (none)")]
    item = annotated.disagreements()["item"].item()
    driven = annotated.settle(item, "components", "Ben").use_layer()
    assert driven.gold("span").select("text", "character", "component").rows() == [("shut the gate", "Hester", "A")]
    assert driven.evidence("Hester").filter(pl.col("component").is_in(["A", "I"]))["text"].to_list() == [
        "shut the gate"
    ]


def test_consensus_is_a_layer_of_its_own(book):
    annotated = both(
        book,
        lambda ann: ann.set_speaker([1, 2], "Ruth"),
        lambda ben: ben.set_speaker(1, "Ruth").add_character("A boy", "male").set_speaker(2, "A boy"),
    )
    assert annotated.accept_agreed().log == annotated.log
    item = annotated.disagreements().filter(settled=False)["item"].item()
    settled = annotated.settle(item, "speaker", take="ben")
    assert settled.disagreements()["settled"].all() and disputes(settled) == disputes(annotated)
    assert settled.gold().select("id", "speaker", "addressees").rows() == [(1, "Ruth", None), (2, "A boy", None)]
    assert speakers(settled.as_gold()) == ["Ruth", "A boy"]
    assert speakers(settled) == speakers(book)
    driven = settled.use_layer()
    assert speakers(driven) == ["Ruth", "A boy", *speakers(book)[2:]]
    assert speakers(driven.use_layer(None)) == speakers(book)


def test_casts_and_extents_are_compared_and_settled(book):
    added = span(book, "Nobody stirred.")
    annotated = both(
        book,
        lambda ann: ann.merge("Miss Vane", "Hester").add_quotation(added, "Giles").remove_quotation(1),
        lambda ben: ben.merge("Hester", "Miss Vane").add_quotation(added, "Giles").set_speaker(1, "Ruth"),
    )
    assert disputes(annotated) == [("parts", "Ann: (none) | Ben: I am cold, Giles.")]
    settled = annotated.settle(annotated.disagreements()["item"].item(), "parts", "Ann").use_layer()
    assert cast(settled) == cast(book) - {"Miss Vane"}
    assert settled.quotations.select("id", "speaker").rows()[:2] == [(2, "Giles"), (8, "Giles")]


def test_a_sample_is_the_same_for_everyone(book):
    sampled = book.annotator("Ann").draw_sample("pilot", passages=2, quotations=3, seed=4)
    assert sampled.samples.equals(book.draw_sample("pilot", 2, 3, 4).samples)
    for kind, count in (("passage", 2), ("quotation", 3)):
        assert sampled.annotator("Ben").to_annotate(kind, "Pilot").height == count


def test_a_sheets_passages_are_found_in_their_book(book, tmp_path):
    sheet = tmp_path / "pilot.csv"
    sheet.write_text('text,start\n"Giles walked to Millbrook,",0\nFrom another novel.,12\n', encoding="utf-8")
    assert book.read_sample(sheet).samples.select("sample", "text").rows() == [("pilot", "Giles walked to Millbrook,")]


def test_a_sheet_of_many_books_becomes_a_text_with_context(tmp_path):
    sheet = tmp_path / "pilot.csv"
    sheet.write_text('book,text,before\nmill,"One.\n\nTwo.",Zero.\nweir,Three.,\n', encoding="utf-8")
    document, passages = samples.as_document(samples.read_sample_sheet(sheet))
    assert [document.tables.text[start:end] for start, end in passages] == ["One.\n\nTwo.", "Three."]
    assert document.tables["chapters"].select("title", "start").rows() == [("mill", 0), ("weir", 19)]


def test_an_unannotated_book_has_empty_tables(book):
    assert all(
        book.table(name).is_empty() for name in ("annotators", "samples", "agreement", "disagreements", "corrections")
    )


def test_the_guidelines_ship_and_follow_the_tree():
    assert all(guidelines(task).startswith("# Annotating") for task in TASKS)
    assert all(question in guidelines("passages") for _, question in tree.QUESTIONS)


@pytest.mark.parametrize("name", ["", "  ", "Model", "a\0b", "x" * 201, None])
def test_names_that_an_annotator_cannot_have(book, name):
    with pytest.raises(UsageError):
        book.annotator(name)


def test_to_use_no_layer_is_not_to_use_one_called_none(book):
    annotated = book.annotator("None").rename("Giles", "Mr. Orme of the Weir").main
    assert annotated.use_layer(None).characters["name"].equals(book.characters["name"])


def test_a_sample_can_be_a_whole_chapter_or_be_drawn_from_one(book):
    spoken = book.quotations.filter(chapter=2)["id"].to_list()
    ann = book.annotator("Ann")
    whole, some = (ann.draw_sample("two", quotations=n, chapters="2").to_annotate(sample="two") for n in (0, 1))
    assert whole["quotation"].to_list() == spoken != []
    assert some["quotation"].item() in spoken
