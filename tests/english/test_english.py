import subprocess
import sys

import pytest

from inquit.english import inflection
from inquit.english.address import is_vocative
from inquit.english.lemmas import lemma
from inquit.english.patterns import compiled_later
from inquit.english.speech import SPEAKING, SPEECH_VERBS
from training.inflections import current


def test_verbs_of_speech_have_their_real_forms():
    assert {"confesses", "hisses", "begs", "sobbed", "demurred", "replies"} <= SPEECH_VERBS
    assert {"agreeing", "admitting"} <= SPEAKING
    assert not {"confesss", "hisss", "admited"} & SPEECH_VERBS


def test_the_stored_forms_are_current():
    assert inflection.STORE.read_text(encoding="utf-8") == current()


@pytest.mark.parametrize(
    ("word", "tag", "expected"),
    [
        *[("went", "VBD", "go"), ("Hoping", "VBG", "hope"), ("saw", "VBD", "see"), ("saw", "VB", "saw")],
        *[("feet", "NNS", "foot"), ("people", "NNS", "people"), ("paler", "JJR", "pale"), ("frobbed", "VBD", "frob")],
    ],
)
def test_lemmas(word, tag, expected):
    assert lemma(word, tag) == expected


def test_the_stages_start_without_their_slow_libraries():
    """SciPy imports a part of itself on first use: write `scipy.special.softmax`, after a plain `import scipy`."""
    slow = {"lemminflect", "scipy.sparse", "scipy.special"}
    check = f"import sys, inquit.book.analysis; sys.exit(', '.join({slow} & sys.modules.keys()) or 0)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize(
    ("speech", "expected"),
    [("Oh Giles, come", True), ("Sit down, my dear Giles.", True), ("I saw Giles.", False), ("Giles is here", False)],
)
def test_a_name_is_a_vocative_where_it_is_set_off(speech, expected):
    start = speech.index("Giles")
    assert is_vocative(speech, start, start + len("Giles")) is expected


def test_a_pattern_compiled_later_matches_as_any_other():
    pattern = compiled_later(r"(?P<verb>said|asked) Ruth")
    assert pattern.search("“No,” said Ruth.")["verb"] == "said"
    assert pattern.match("“No,” said Ruth.") is None
    assert pattern.groupindex == {"verb": 1}
