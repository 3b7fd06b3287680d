"""The dictionary form of a word."""

import polars as pl

from inquit.english.grammar import LEMMA_BY_WORD, LEMMA_BY_WORD_AND_TAG

INFLECTED = {
    **dict.fromkeys(("VBD", "VBG", "VBN", "VBZ", "VBP", "VB"), "VERB"),
    **dict.fromkeys(("JJR", "JJS"), "ADJ"),
    **dict.fromkeys(("RBR", "RBS"), "ADV"),
    "NNS": "NOUN",
}


def with_lemmas(words: pl.DataFrame) -> pl.DataFrame:
    """`words`, which has `word` and `xpos`, with the `lemma` of each."""
    forms = words.select("word", "xpos").unique()
    lemmas = pl.Series("lemma", [lemma(word, tag) for word, tag in forms.iter_rows()], pl.String)
    return words.join(forms.with_columns(lemmas), on=["word", "xpos"], how="left", maintain_order="left")


def lemma(word: str, tag: str) -> str:
    """The lemma of a word with this Penn Treebank tag. A name keeps its capitals."""
    from lemminflect import getLemma

    plain = word.lower().replace("’", "'")
    if tag.startswith("NNP") or tag == "XX":
        return word
    if known := LEMMA_BY_WORD_AND_TAG.get((plain, tag)) or LEMMA_BY_WORD.get(plain):
        return known
    if tag not in INFLECTED:
        return word.lower()
    is_base = tag in ("VB", "VBP")
    lemmas = getLemma(plain, INFLECTED[tag], lemmatize_oov=not is_base)
    return plain if is_base and plain in lemmas else next(filter(None, lemmas), plain)


def load_dictionary() -> None:
    """lemminflect reads its dictionary, and its model of other words, when each is first needed."""
    lemma("frobbed", "VBD")
