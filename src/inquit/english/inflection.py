"""The forms of verbs and nouns, as lemminflect gives them.

Its dictionary takes a quarter of a second to load, so its answers for the words of this package are stored in
`inflections.json`. After adding a word to a list, run `python -m training.inflections`.
"""

import json
from collections.abc import Iterable
from pathlib import Path

PAST, PRESENT, PARTICIPLE = "VBD", "VBZ", "VBG"  # Penn Treebank tags: "asked", "asks", "asking"
TAGS = {"verb": ("VB", "VBP", PRESENT, PAST, "VBN", PARTICIPLE), "noun": ("NN", "NNS")}
STORE = Path(__file__).with_name("inflections.json")

Forms = dict[str, list[str]]  # by tag

_stored: dict[str, Forms] = json.loads(STORE.read_bytes())
in_use: dict[str, Forms] = {}  # under keys such as "verb ask"


def verbs(lemmas: str, tags: Iterable[str] = TAGS["verb"]) -> frozenset[str]:
    """The forms, with these `tags`, of each verb in a list that is parted by spaces."""
    return frozenset(form for lemma in lemmas.split() for tag in tags for form in _forms("verb", lemma)[tag])


def nouns(lemmas: str) -> frozenset[str]:
    """The singular and the plural of each noun in a list that is parted by spaces."""
    return frozenset(form for lemma in lemmas.split() for tag in TAGS["noun"] for form in _forms("noun", lemma)[tag])


def look_up(part_of_speech: str, lemma: str) -> Forms:
    """Ask lemminflect."""
    from lemminflect import getInflection

    return {tag: list(getInflection(lemma, tag)) for tag in TAGS[part_of_speech]}


def _forms(part_of_speech: str, lemma: str) -> Forms:
    key = f"{part_of_speech} {lemma}"
    in_use[key] = _stored.get(key) or look_up(part_of_speech, lemma)
    return in_use[key]
