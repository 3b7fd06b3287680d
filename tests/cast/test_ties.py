"""What the words between two names say of them."""

import pytest

from inquit.english.name_forms import parse
from inquit.pipeline.cast.clues.ties import _joined_by
from inquit.pipeline.cast.uses import Use


def tie(text):
    starts = {name: text.index(name) for name in ("Hester", "Hetty")}
    return _joined_by(text, *(Use(start, start + len(name), name, parse(name)) for name, start in starts.items()))


@pytest.mark.parametrize(
    "text",
    [
        "Hester, or Hetty, as she was called, came in.",
        "Hester (Hetty) came in.",
        "Hester, who was called Hetty, came in.",
        "Hester, better known as Hetty, came in.",
        "Hester, now Hetty, came in.",
    ],
)
def test_another_name_is_given(text):
    assert tie(text) == "renamed"


@pytest.mark.parametrize(
    "text",
    [
        "Ask Hester, or Hetty, and they will tell you.",
        "First it was Hester and now Hetty.",
        "Hester called Hetty.",
        "Hester (Hetty had left by then) came in.",
        "He asked Hester, Hetty, and Ruth.",
    ],
)
def test_two_people_are_named(text):
    assert tie(text) not in ("renamed", "apposed")
