import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inquit.pipeline.speakers.scripting import write_script
from inquit.runtime.associations import KNOWN, VIEWS, Associations
from inquit.runtime.script import inputs


@given(st.integers(0, 1000))
def test_a_window_is_scored_by_the_rest_of_the_book_alone(seed):
    rng, people = np.random.default_rng(seed), 4
    words = {"term": rng.integers(0, 5, 60)} | {view: rng.integers(-1, people, 60) for view in VIEWS}
    inside = (np.arange(60) >= 20) & (np.arange(60) < 35)
    rest, rows = Associations.of(words, people).without({name: column[inside] for name, column in words.items()})
    scores = rest.scores(rows, np.arange(people))
    for at, view in enumerate(VIEWS):
        counted = ~inside & (words[view] >= 0) & (words["term"] > 0)
        its, theirs = counted & (words["term"] == words["term"][20]), counted & (words[view] == 2)
        expected = its.sum() * theirs.sum() / (counted.sum() + 1)
        assert scores[0, 2, at] == pytest.approx(math.log(((its & theirs).sum() + 1) / (expected + 1)), abs=1e-5)


def test_people_who_share_a_column_get_no_score():
    uses = np.repeat(np.arange(KNOWN + 2), np.arange(KNOWN + 2, 0, -1))
    found = Associations.of({"term": uses + 1} | dict.fromkeys(VIEWS, uses), KNOWN + 2)
    scores = found.scores(np.array([1, KNOWN + 1]), np.array([0, KNOWN]))
    assert (scores[0, 0] > 0).all() and not scores[:, 1].any()


def test_a_habit_of_speech_points_to_its_speaker(analysed):
    talk = '"I reckon it will rain," said Giles.\n\n"Indeed it may," said Ruth.\n\n' * 8
    tables = analysed(talk + '"I reckon so."')
    script = write_script(tables).script
    arrays, offered = inputs(script.window(len(script) - 4, len(script)))
    hints = dict(zip(tables["characters"]["name"].gather(offered), arrays["hints"][1], strict=True))
    assert hints["Giles"][VIEWS.index("speaker")] > 0 > hints["Ruth"][VIEWS.index("speaker")]


def test_people_with_one_surname_are_related(story):
    script, names = write_script(story.tables).script, story.tables["characters"]["name"]
    arrays, offered = inputs(script.window(0, len(script)))
    pairs = {frozenset(names.gather(offered[pair])) for pair in np.argwhere(arrays["related"])}
    assert pairs >= {frozenset({"Hester Lorne", "Giles Lorne"}), frozenset({"Mr. Orme", "Mrs. Orme"})}
    assert frozenset({"Hester Lorne", "Mr. Orme"}) not in pairs
