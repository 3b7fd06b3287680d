import numpy as np
import pytest

from inquit.pipeline.narrators.candidates import NOBODY, UNNAMED, Candidates
from inquit.pipeline.narrators.continuity import carried_on
from inquit.pipeline.narrators.evidence import Evidence
from inquit.pipeline.narrators.stretches import chosen

AT_THE_MILL = "I walked to the mill, and I waited. Hester opened the door. Hester laughed, and I went in."
AT_SEA = "I sailed in May, and I was sick. Abel brought me tea. Abel smiled, and I slept."
CALLED = '"Come in, Giles," said Hester.\n\n"I will," I said.\n\n"Sit, Giles," said Hester.\n\n"Thank you," I said.'
PEOPLE = Candidates([["Giles", "Ruth"]])
GILES, RUTH = PEOPLE.state_of.values()


def tellers(read, first, guessed, heading="CHAPTER II"):
    """Who tells the two chapters, if the chain gives the first to `guessed` and the second to Giles."""
    book = read(f"CHAPTER I\n\n{first}\n\n{heading}\n\n{AT_THE_MILL}\n\n{CALLED}\n")
    probabilities = np.eye(len(PEOPLE.states))[[guessed, GILES]]
    found = carried_on(Evidence(book.tables), PEOPLE, probabilities)
    assert found.sum(axis=1) == pytest.approx(1)
    return chosen(found)


@pytest.mark.parametrize("guessed", [UNNAMED, RUTH])
def test_one_i_goes_on_over_a_plain_heading(read, guessed):
    assert tellers(read, AT_THE_MILL, guessed) == [GILES, GILES]


def test_the_third_person_stays(read):
    assert tellers(read, AT_THE_MILL, NOBODY) == [NOBODY, GILES]


@pytest.mark.parametrize(
    "first",
    [f"{AT_THE_MILL} Giles sat by the stove. Giles nodded.", AT_SEA, f"{AT_THE_MILL} Then he began his story thus."],
    ids=["tells of him", "tells of other people", "hands over"],
)
def test_another_teller_stays(read, first):
    assert tellers(read, first, UNNAMED) == [UNNAMED, GILES]


def test_a_heading_that_names_a_paper_may_change_the_teller(read):
    assert tellers(read, AT_THE_MILL, UNNAMED, "CHAPTER II. THE DIARY") == [UNNAMED, GILES]
