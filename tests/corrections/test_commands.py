import json

import pytest
from corrections.mill import cast, contents, span, speakers

import inquit
from inquit.book import Book


@pytest.fixture
def correct(run, folder):
    """Runs a command that must succeed."""

    def command(*words, group="correct"):
        result = run(group, folder, *words)
        assert result.exit_code == 0, result.output
        return result

    return command


def test_each_command_makes_its_correction(correct, book, folder):
    def at(words):
        return "{}-{}".format(*span(book, words))

    loft, stirred, rose = span(book, "the loft")[0], span(book, "Nobody stirred."), span(book, "rose")
    steps = [
        (["merge", "Miss Vane", "hester"], lambda b: b.merge("Miss Vane", "Hester")),
        (["split", "Giles", "Mrs. Orme", "--name", "Ann"], lambda b: b.split("Giles", "Mrs. Orme", "Ann")),
        (["move", "Ruth", "Ann", "--chapters", "3"], lambda b: b.move_alias("Ruth", "Ann", chapters=3)),
        (["add-character", "Tom"], lambda b: b.add_character("Tom")),
        (["gender", "Tom", "male"], lambda b: b.set_gender("Tom", "male")),
        (["label", "Tom", "type", "flat"], lambda b: b.label_character("Tom", "type", "flat")),
        (["not-a-person", "Millbrook"], lambda b: b.not_a_person("Millbrook")),
        (["narrator", "Ruth Vane"], lambda b: b.set_narrator("Ruth Vane")),
        (["mention", span(book, "He had")[0], "Tom"], lambda b: b.reassign_mention(span(book, "He had")[0], "Tom")),
        (["speaker", "1,3-4", "Tom"], lambda b: b.set_speaker([1, 3, 4], "Tom")),
        (["speaker", "2", "unknown"], lambda b: b.set_speaker(2, None)),
        (
            ["quotation", "1", "--addressee", "nobody", "--no-cue"],
            lambda b: b.set_quotation(1, addressees=[], cue=None),
        ),
        (["confirm", "7"], lambda b: b.confirm_quotation(7)),
        (["add-quotation", at("Nobody"), "--speaker", "Tom"], lambda b: b.add_quotation(span(book, "Nobody"), "Tom")),
        (["resize-quotation", "8", at("Nobody stirred.")], lambda b: b.resize_quotation(8, stirred)),
        (["remove-quotation", "6"], lambda b: b.remove_quotation(6)),
        (["evidence", at("rose"), "Hester", "A", "--to", "I"], lambda b: b.relabel_evidence(*rose, "Hester", "A", "I")),
        (["passage", at("Nobody stirred."), "--answers", "yes,no"], lambda b: b.label_passage(*stirred, "other")),
        (["add-chapter", loft], lambda b: b.add_chapter(loft)),
        (["move-chapter", "2", 60], lambda b: b.move_chapter(2, 60)),
        (["remove-chapter", "4"], lambda b: b.remove_chapter(4)),
        (["undo", "5"], lambda b: b.undo(5)),
    ]
    expected = book
    for words, change in steps:
        correct(*words)
        expected = change(expected)
    assert contents(inquit.load(folder)) == contents(expected)
    assert "Set the gender of Tom to male. [undone]" in correct("list").stdout
    assert len(json.loads(correct("list", "--format", "json").stdout)) == len(steps) - 1


def test_a_log_goes_to_a_colleague(correct, run, book, tmp_path):
    correct("merge", "Miss Vane", "Hester", "--by", "Ann")
    correct("export", tmp_path / "ann.jsonl")
    book.save(tmp_path / "copy", report=False)
    assert run("correct", tmp_path / "copy", "import", tmp_path / "ann.jsonl").exit_code == 0
    assert "Miss Vane" not in cast(inquit.load(tmp_path / "copy"))


def test_a_doubt_can_be_dismissed(correct):
    first = json.loads(correct("doubts", "--format", "json").stdout)[0]
    correct("dismiss", first["doubt"])
    assert first["question"] not in correct("doubts").stdout


@pytest.mark.parametrize(
    ("words", "code"),
    [(["merge", "Zed", "Giles"], 2), (["speaker", "99", "Giles"], 2), (["undo"], 2), (["import", __file__], 1)],
)
def test_a_mistake_is_one_line_and_changes_nothing(run, folder, words, code):
    result = run("correct", folder, *words)
    assert (result.exit_code, len(result.stderr.splitlines())) == (code, 1)
    assert not inquit.load(folder).log


def test_a_missing_book_is_not_created(run, tmp_path):
    assert run("correct", tmp_path / "none", "undo").exit_code == 1
    assert not list(tmp_path.iterdir())


def test_from_two_annotators_to_gold(correct, run, folder, tmp_path):
    correct("start", "Ann", "--show-model", group="annotate")
    correct("sample", "--quotations", "7", group="annotate")
    correct("speaker", "1-2", "Ruth", "--as", "Ann")
    correct("speaker", "1", "Ruth", "--as", "Ben")
    correct("speaker", "2", "Hester", "--as", "Ben")
    assert (
        len(json.loads(correct("todo", "Ben", "--sample", "sample", "--format", "json", group="annotate").stdout)) == 5
    )
    assert "Ann: Ruth | Ben: Hester" in run("agree", folder).stdout
    (dispute,) = json.loads(run("agree", folder, "--disagreements", "--format", "json").stdout)
    correct("accept", group="annotate")
    correct("settle", dispute["item"], dispute["field"], "Ben", group="annotate")
    correct("use", group="annotate")
    assert speakers(inquit.load(folder))[:3] == ["Ruth", "Hester", "Giles"]
    correct("gold", "-o", tmp_path / "gold.csv", group="annotate")
    correct("gold", "--pdnc", "-o", tmp_path / "pdnc", group="annotate")
    for path in (tmp_path / "gold.csv", next((tmp_path / "pdnc").rglob("quotation_info.csv"))):
        assert len(path.read_bytes().splitlines()) == 3


def test_a_sample_from_many_books_becomes_a_book(run, tmp_path, monkeypatch):
    monkeypatch.setattr(Book, "report", lambda book, path: None)
    (tmp_path / "pilot.csv").write_text("text\nHester sat by the parlour fire.\nThe ship rolled.\n", encoding="utf-8")
    assert run("annotate", tmp_path / "pilot", "sample", tmp_path / "pilot.csv").exit_code == 0
    ann = inquit.load(tmp_path / "pilot").annotator("Ann")
    for start, end in ann.to_annotate("passage", "pilot").select("start", "end").iter_rows():
        ann = ann.label_passage(start, end, "other")
    assert ann.agreement().select("between", "items").rows() == [("Ann and model", 2)]


@pytest.mark.parametrize("words", [("correct", "list"), ("correct", "undo"), ("annotate", "status"), ("agree",)])
def test_a_command_for_one_book_refuses_a_corpus(run, book, tmp_path, words):
    book.save(tmp_path / "books" / "mill.inquit", report=False)
    result = run(words[0], tmp_path, *words[1:])
    assert (result.exit_code, "is a corpus" in result.stderr) == (2, True)
