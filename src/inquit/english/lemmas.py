"""The dictionary form of a word, as lemminflect gives it.

Its dictionary is slow to load, so `lemmas.json` has those of its words whose endings mislead. `python -m
training.inflections` writes that file.
"""

import json
from functools import cache
from pathlib import Path

import polars as pl

from inquit.english.grammar import LEMMA_BY_WORD, LEMMA_BY_WORD_AND_TAG

IRREGULAR = Path(__file__).with_name("lemmas.json")
BASE = "BASE"  # its list of verbs that are also a form of another, such as "found"
INFLECTED = {
    **dict.fromkeys(("VBD", "VBG", "VBN", "VBZ", "VBP", "VB"), "VERB"),
    **dict.fromkeys(("JJR", "JJS"), "ADJ"),
    **dict.fromkeys(("RBR", "RBS"), "ADV"),
    "NNS": "NOUN",
}
ENDINGS = {"VERB": ("s", "ed", "ing"), "NOUN": ("s", "men"), "ADJ": ("er", "est"), "ADV": ("er", "est")}


def with_lemmas(words: pl.DataFrame) -> pl.DataFrame:
    """`words`, which has `word` and `xpos`, with the `lemma` of each."""
    forms = words.select("word", "xpos").unique()
    lemmas = pl.Series("lemma", [lemma(word, tag) for word, tag in forms.iter_rows()], pl.String)
    return words.join(forms.with_columns(lemmas), on=["word", "xpos"], how="left", maintain_order="left")


def lemma(word: str, tag: str) -> str:
    """The lemma of a word with this Penn Treebank tag. A name keeps its capitals."""
    plain = word.lower().replace("’", "'")
    if tag.startswith("NNP") or tag == "XX":
        return word
    if known := LEMMA_BY_WORD_AND_TAG.get((plain, tag)) or LEMMA_BY_WORD.get(plain):
        return known
    if tag not in INFLECTED:
        return word.lower()
    if tag in ("VB", "VBP") and plain in _irregular()[BASE]:
        return plain
    kind = INFLECTED[tag]
    return _irregular()[kind].get(plain) or by_ending(plain, kind)


def by_ending(word: str, kind: str) -> str:
    """The lemma that a word's ending suggests. `kind` is one of the values of `INFLECTED`."""
    from lemminflect import getAllLemmasOOV

    guesses = getAllLemmasOOV(word, kind).get(kind, ()) if word.endswith(ENDINGS[kind]) else ()
    return next(filter(None, guesses), word)


@cache
def _irregular() -> dict[str, dict[str, str]]:
    return json.loads(IRREGULAR.read_bytes())
