from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from readers.books import END, START, stretches, turns

from inquit.core.spans import containing
from inquit.errors import InputError
from inquit.pipeline import sentences
from inquit.pipeline.stage import Context
from inquit.readers import read_string

PIECES = [
    *("Hester woke", "said Giles", "Dear Giles,", "Ruth Vane", "I", "the", "Mr.", "'em", "girls'", "Yours ever,"),
    *("CHAPTER I", "Chapter 2", "BOOK ONE", "II", "CONTENTS", "PREFACE", "THE END", "[Illustration", "]", START, END),
    *"\"\"''“”‘’«»—_*.,?!:",
    *[" "] * 8,
    *["\n", "\n\n"] * 4,
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=5, max_size=60).map("".join)
WORDS = st.lists(st.sampled_from(["the", "mill", "isn't", "girls'", "comin'", "'em"]), max_size=6).map(" ".join)


def readable(text):
    try:
        return read_string(text)
    except InputError:
        return None


def is_ordered(rows):
    return all(start < end for start, end in rows) and all(a[1] <= b[0] for a, b in pairwise(rows))


def check_document(tables):
    """Paragraphs and structure share out the text, and every paragraph is in a chapter."""
    rows = sorted(tables["paragraphs"].rows() + tables["structure"].select("start", "end").rows())
    assert is_ordered(rows)
    assert "".join("".join(tables.text[start:end] for start, end in rows).split()) == "".join(tables.text.split())
    assert is_ordered(tables["chapters"].select("start", "end").rows())
    assert (containing(tables["chapters"], tables["paragraphs"]["start"]) >= 0).all()


@settings(max_examples=300)
@given(TEXTS)
def test_every_span_is_in_its_place(text):
    if (document := readable(text)) is None:
        return
    tables = document.tables
    check_document(tables)
    found = sentences.STAGE.run(tables, Context())["sentences"]
    assert is_ordered(found.rows())
    visible = ["".join("".join(text[a:b] for a, b in spans.rows()).split()) for spans in (found, tables["paragraphs"])]
    assert visible[0] == visible[1]
    quoted = stretches(document)
    for level in quoted.partition_by("depth"):
        assert is_ordered(level.select("outer_start", "outer_end").rows())
        assert is_ordered(level.select("start", "end").rows())
    first, last = (containing(tables["paragraphs"], at) for at in (quoted["outer_start"], quoted["outer_end"] - 1))
    assert (first == last).all() and (first >= 0).all()
    inner, outer = quoted.filter(depth=1), quoted.filter(depth=0)
    assert (containing(outer, inner["start"]) >= 0).all()
    assert (containing(outer, inner["start"]) == containing(outer, inner["end"] - 1)).all()


@given(st.lists(st.tuples(st.sampled_from(['""', "''", "“”", "‘’", "«»"]), WORDS), min_size=1, max_size=6))
def test_apostrophes_never_end_a_speech(lines):
    speeches = [f"Well {words} now," for _, words in lines]
    text = "\n\n".join(
        f"{marks[0]}{speech}{marks[1]} said Giles." for (marks, _), speech in zip(lines, speeches, strict=True)
    )
    assert turns(text) == [[speech] for speech in speeches]
