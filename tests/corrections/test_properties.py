import tempfile
from contextlib import suppress
from pathlib import Path

import polars as pl
from corrections.mill import RESOLVED, cast, contents, mill, rerun
from hypothesis import given, settings
from hypothesis import strategies as st

import inquit
from inquit.book import Book
from inquit.book.catalogue import offered, options_of
from inquit.core.schemas import COMPONENTS, SCHEMAS
from inquit.errors import UsageError

BOOK = mill()
NAMES = st.sampled_from([*sorted(cast(BOOK)), "Mrs. Orme", "Ann"])
IDS = st.integers(1, 8)
CHAPTERS = st.none() | st.lists(st.integers(1, 3), min_size=1, max_size=2)
OFFSETS = st.integers(0, len(BOOK.text))
SPANS = st.sampled_from(BOOK.sentences.select("start", "end").rows() + BOOK.mentions.select("start", "end").rows())
EVIDENCE = st.sampled_from(BOOK.evidence().select("start", "end", "character", "component").rows())


def call(operation, *arguments):
    return st.tuples(st.just(operation), st.tuples(*arguments))


RECASTS = st.one_of(
    call("merge", NAMES, NAMES),
    call("split", NAMES, NAMES, st.none() | st.just("Ann"), CHAPTERS),
    call("move_alias", NAMES, NAMES, st.none(), CHAPTERS),
    call("rename", NAMES, NAMES),
    call("add_character", NAMES),
    call("set_gender", NAMES, st.sampled_from(["female", "male"])),
    call("not_a_person", NAMES),
    call("set_narrator", NAMES, CHAPTERS),
    call("reassign_mention", st.sampled_from(BOOK.mentions["start"].to_list()), st.none() | NAMES),
)
CORRECTIONS = RECASTS | st.one_of(
    call("label_character", NAMES, st.just("type"), st.sampled_from(["flat", None])),
    call("set_speaker", IDS, st.none() | NAMES),
    call("confirm_quotation", IDS),
    call("add_quotation", SPANS, NAMES),
    call("remove_quotation", IDS),
    call("resize_quotation", IDS, SPANS),
    st.tuples(st.just("reject_evidence"), EVIDENCE),
    st.tuples(
        st.just("relabel_evidence"), st.builds(lambda row, to: (*row, to), EVIDENCE, st.sampled_from(COMPONENTS))
    ),
    st.tuples(st.just("label_passage"), SPANS.map(lambda span: (*span, "domestic"))),
    call("add_chapter", OFFSETS),
    call("move_chapter", st.integers(2, 3), OFFSETS),
    call("remove_chapter", st.integers(2, 3)),
)
LOGS = st.lists(CORRECTIONS | call("undo", st.integers(1, 4)), min_size=2, max_size=10)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 400) | st.just(10**30) | st.floats() | st.text(max_size=3) | NAMES,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("a"), inner),
    max_leaves=3,
)


def corrected(steps, book=BOOK):
    for operation, arguments in steps:
        with suppress(UsageError):
            book = getattr(book, operation)(*arguments)
    return book


def test_an_empty_log_changes_nothing():
    predictions, roles = BOOK.analysis.tables, pl.col("role").is_not_null()
    assert all(BOOK.tables[name].equals(predictions[name]) for name in RESOLVED if name != "mentions")
    assert BOOK.tables["mentions"].filter(~roles).equals(predictions["mentions"].filter(~roles))


@settings(max_examples=20)
@given(LOGS)
def test_the_tables_stay_well_formed(steps):
    book = corrected(steps)
    tables, quotations = book.tables, book.quotations
    assert all(tables[name].schema == pl.Schema(SCHEMAS[name]) for name in RESOLVED)
    people = {*tables["mentions"]["character"], *tables["narrators"]["character"], *quotations["speaker"]}
    people |= {name for column in ("addressees", "mentions") for names in quotations[column] for name in names}
    assert people | set(book.evidence()["character"]) <= cast(book) | {None}
    assert tables["characters"]["name"].is_unique().all() and quotations["id"].is_unique().all()
    for name in ("mentions", "narrators", "chapters", "passage_labels"):
        assert (tables[name]["start"][1:] >= tables[name]["end"][:-1]).all()
    assert book.chapters["words"].sum() == BOOK.chapters["words"].sum()


@settings(max_examples=20)
@given(LOGS, CORRECTIONS)
def test_undo_restores_and_redo_repeats(steps, last):
    before = corrected(steps)
    after = corrected([last], before)
    if after is not before:
        assert contents(after.undo()) == contents(before)
        assert contents(after.undo().redo()) == contents(after)


@settings(max_examples=15)
@given(st.lists(RECASTS, max_size=4), st.data())
def test_a_merge_conserves_names(steps, data):
    before = corrected(steps)
    one, other = data.draw(st.permutations(sorted(cast(before))))[:2]
    counts, merged = (
        book.evidence(component="N")["character"].to_list() for book in (before, before.merge(one, other))
    )
    assert merged == [other if name == one else name for name in counts]


@settings(max_examples=15)
@given(st.lists(RECASTS, min_size=1, max_size=5))
def test_a_new_run_with_the_corrected_cast_keeps_the_cast(steps):
    book = corrected(steps)
    again = rerun(book)
    assert all(again.tables[name].equals(book.tables[name]) for name in ("characters", "names", "narrators"))
    assert again.evidence(component="N").equals(book.evidence(component="N"))
    assert set(again.quotations["speaker"]) <= cast(book) | {None}


@settings(max_examples=8)
@given(LOGS, st.data())
def test_any_order_of_reloads_gives_the_same_book(steps, data):
    with tempfile.TemporaryDirectory() as scratch:
        first, second = Path(scratch, "first"), Path(scratch, "second")
        book = BOOK.save(first, report=False)
        stages = [book]
        for step in steps:
            book = inquit.load(first) if data.draw(st.booleans()) else book
            book = book.signed(data.draw(NAMES)).update(first, lambda current, step=step: corrected([step], current))
            stages.append(book)
        for stage in data.draw(st.permutations([book, *stages[1::4]])):
            stage.save(second, report=False)
        assert contents(inquit.load(first)) == contents(inquit.load(second)) == contents(corrected(steps))


@settings(max_examples=200)
@given(st.sampled_from(sorted(offered(Book, "correction"))), st.data())
def test_any_arguments_give_a_book_or_a_usage_error(operation, data):
    names = options_of(offered(Book, "correction")[operation])
    names = (
        ["ids", data.draw(st.sampled_from(["speaker", "addressees", "type", "cue"]))]
        if "answers" in names[1:2]
        else names
    )
    try:
        book = BOOK.correct(operation, **{name: data.draw(JSON) for name in names})
    except UsageError as error:
        assert "\n" not in str(error)
    else:
        assert not book.misfits
