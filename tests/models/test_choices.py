import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inquit.pipeline.speakers.choices import Choices, scaled
from inquit.pipeline.speakers.trails import FAR, NEAR, Trail, against_nearest

MENTIONS = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 30), st.sampled_from([0.5, 1.0])), max_size=12)


@given(MENTIONS, st.integers(0, 30), st.integers(1, 10))
def test_a_trail_counts_and_measures_each_person_s_own_mentions(mentions, at, reach):
    table = pl.DataFrame(mentions, {"person": pl.Int32, "first": pl.Int32, "who": pl.Float64}, orient="row")
    trail = Trail(table, Choices(np.array([[-1, 2, 0, -1]])), np.array([at]))
    for column, person in ((1, 2), (2, 0)):
        own = [(first - at, who) for whose, first, who in mentions if whose == person]
        behind = min((-step for step, _ in own if step < 0), default=FAR)
        ahead = min((step for step, _ in own if step > 0), default=FAR)
        assert trail.since()[0, column] == scaled(behind + NEAR)
        assert trail.until()[0, column] == scaled(ahead + NEAR)
        assert trail.before(reach)[0, column] == sum(who for step, who in own if -reach <= step < 0)
        assert trail.after(reach)[0, column] == sum(who for step, who in own if 0 < step <= reach)
        assert trail.last("first")[0, column] == (at - behind if behind < FAR else -1)
    assert trail.since()[0, 3] == trail.around(reach)[0, 3] == 0


def test_a_person_s_value_is_found_in_whichever_column_the_next_row_has_them():
    choices = Choices(np.array([[-1, 4, 7], [-1, 7, 5]]))
    values = np.array([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]])
    assert choices.beside(values, 1).tolist() == [[0, 0, 0.5], [0, 0, 0]]
    assert choices.beside(values, -1).tolist() == [[0, 0, 0], [0, 0.3, 0]]


def test_the_nearest_is_the_nearest_who_is_free():
    clues = against_nearest({"last": np.array([[0, 1.0, 1.5, 2.5]])}, np.array([[False, False, True, True]]))
    assert clues["last_nearest"].tolist() == [[False, False, True, False]]
    assert clues["last_behind"][0] == pytest.approx([0, -0.5, 0, 1])
