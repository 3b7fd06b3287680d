"""Random work by three annotators, done in any order and settled in any way."""

import random
from itertools import permutations

import pytest
from corrections.mill import span

ANNOTATORS = ("Ann", "Ben", "Cy")
PEOPLE = ("Hester", "Giles", "Ruth")
WORDS = ("shut", "shut the gate", "the gate", "feared", "watched", "came", "was pale")
WALKS = (["no"], ["yes", "no"], ["yes", "unsure"], ["yes"] * 6)
SEEDS = range(5)


def random_answer(book, chance):
    """The name and the arguments of an operation."""
    ids = chance.randint(1, 2)
    start, end = span(book, chance.choice(["Nobody stirred.", "He had gone out."]))
    marked = dict(zip(("start", "end"), span(book, chance.choice(WORDS)), strict=True))
    return chance.choice(
        [
            ("set_quotation", {"ids": ids, "speaker": chance.choice([*PEOPLE, None])}),
            ("set_quotation", {"ids": ids, "addressees": sorted(chance.sample(PEOPLE, chance.randint(0, 2)))}),
            ("label_passage", {"start": start, "end": end, "answers": chance.choice(WALKS)}),
            ("add_evidence", marked | {"character": chance.choice(PEOPLE[:2]), "component": chance.choice("AI")}),
        ]
    )


def random_work(book, chance):
    """Some answers that everyone gives, and then some of each annotator's own."""
    shared = [random_answer(book, chance) for _ in range(4)]
    return {name: shared + [random_answer(book, chance) for _ in range(3)] for name in ANNOTATORS}


def annotated(book, work, order):
    for name in order:
        book = book.annotator(name)
        for operation, arguments in work[name]:
            book = book.correct(operation, **arguments)
    return book.main


def gold(book):
    """Each answer in the gold tables, in the form in which a comparison shows it."""
    found = {}
    for row in book.gold().iter_rows(named=True):
        item = f"quotation:{row['start']}"
        found[item, "speaker"] = [row["speaker"]] if row["speaker"] else []
        found[item, "addressees"] = row["addressees"]
    for row in book.gold("passage").iter_rows(named=True):
        for field in ("label", "ended_at"):
            found[f"passage:{row['start']}-{row['end']}", field] = [row[field]]
    spans = book.gold("span").to_dicts()
    for start, end in book.sentences.select("start", "end").iter_rows():
        found[f"span:{start}-{end}", "components"] = [
            f"{row['character']} {row['component']} “{row['text']}”" for row in spans if start <= row["start"] < end
        ]
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_depends_on_the_order_of_the_annotators(book, seed):
    chance = random.Random(seed)
    work = random_work(book, chance)
    results = []
    for order in chance.sample(list(permutations(ANNOTATORS)), 2):
        done = annotated(book, work, order)
        tables = [done.agreement(order), done.disagreements(order), done.use_layer().evidence()]
        tables += [done.gold(kind) for kind in ("quotation", "passage", "span")]
        results.append([table.rows() for table in tables])
    assert results[0] == results[1]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_gold_is_what_was_agreed_and_what_was_settled(book, seed):
    chance = random.Random(seed)
    taken = {}
    for _ in range(2):  # the second round of work changes some answers that were settled in the first
        book = annotated(book, random_work(book, chance), ANNOTATORS)
        while rows := book.disagreements().filter(settled=False).select("item", "field", "answers").rows():
            item, field, answers = rows[0]
            choice = chance.choice(answers)
            book = book.settle(item, field, choice["annotator"])
            taken[item, field] = choice["annotator"]
            if field == "label":
                taken[item, "ended_at"] = choice["annotator"]
        comparison, found = book.comparison(), gold(book)
        for question in comparison.questions(agreed=False):
            assert sorted(found[question]) == sorted(comparison.shown[question][taken[question]])
        for question in comparison.questions(agreed=True):
            given = [sorted(value) for name, value in comparison.shown[question].items() if name != "model"]
            assert sorted(found[question]) in given
