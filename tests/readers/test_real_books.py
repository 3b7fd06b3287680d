import csv
from functools import cache

import pytest
from readers.books import chapters, turns

from inquit.readers import read

document = cache(read)


def expected_counts(path):
    with path.open(encoding="utf-8") as file:
        return {row["file"]: int(row["chapters"]) or 1 for row in csv.DictReader(file)}


@pytest.mark.parametrize(("name", "index"), [("british", "chapters.csv"), ("formats", "index.csv")])
def test_chapter_counts(shared, name, index):
    expected = expected_counts(shared(name) / index)
    assert {file: chapters(document(shared(name) / file), "kind").count("chapter") for file in expected} == expected


def test_six_forms_of_one_novel_have_the_same_quotations(shared):
    counts = [len(turns(document(path))) for path in shared("formats").glob("hard_times.*")]
    assert len(counts) == 6
    assert max(counts) <= 1.02 * min(counts)
