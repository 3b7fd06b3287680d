import pytest
from hypothesis import given
from hypothesis import strategies as st

from inquit.core.ranges import parse_ranges, runs


@given(st.sets(st.integers(0, 40)))
def test_runs_are_read_back_as_the_same_numbers(numbers):
    typed = ", ".join(f"{first}-{last}" for first, last in runs(sorted(numbers)))
    assert [number for found in parse_ranges(typed) for number in found] == sorted(numbers)


def test_ranges_as_people_type_them():
    assert parse_ranges(" 1 – 3; 7,") == [range(1, 4), range(7, 8)]


@pytest.mark.parametrize("typed", ["1, 5-3", "one", "1-", "1.5"])
def test_no_piece_is_passed_over(typed):
    with pytest.raises(ValueError):
        parse_ranges(typed)
