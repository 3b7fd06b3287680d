"""Which word forms the lexicon lists, and how they are related."""

import re
from collections.abc import Container
from pathlib import Path

import polars as pl

from inquit.measures.vocabulary import FUNCTION_WORDS
from inquit.readers.wordlists import term_form

FORM = r"\p{L}+(?:['’-]\p{L}+)*"
LEAST_BOOKS = 5
LEAST_LOWER_CASE = 0.05
# Titles, the commonest verbs of speech tags, and the pieces of contractions: frequent, and no sign of feeling.
EMPTY = """mr mrs miss ms sir madam ma'am dr said says say saying asked replied answered ll ve re th st
    to-day to-morrow to-night today tomorrow tonight"""
INFLECTIONS = ("s", "es", "ed", "ing", "er", "est", "eth", "ly", "ness")
DERIVATIONS = re.compile(r"(?:ness|less|ful|ly|ment|able|ion|ity|ous|ive|ing|est|al|ed|er|[seiy])+$")


def carries_meaning(form: str) -> bool:
    """Not a function word, a contraction, a possessive or a letter."""
    grammatical = form in FUNCTION_WORDS or re.search(r"'(s|t|ll|ve|re|m)$|^(i|you|he|she|we|they|it|who)'", form)
    return len(form) > 2 and not grammatical and form not in EMPTY.split()


def common_forms(data: Path) -> list[str]:
    """The forms that several unlabelled novels have in lower case, and that are not nearly always names."""
    novels = sorted([*(data / "british").glob("*.txt"), *(data / "unlabelled").glob("*.txt")])
    texts = (pl.Series("word", [path.read_bytes().decode(errors="replace")]) for path in novels)
    counts = pl.concat(text.str.extract_all(FORM).explode().value_counts() for text in texts)
    lower = ~pl.col("word").str.contains(r"\p{Lu}")
    forms = counts.group_by(form=term_form(pl.col("word"))).agg(
        books=lower.sum(), lower=pl.col("count").filter(lower).sum() / pl.col("count").sum()
    )
    return forms.filter(pl.col("books") >= LEAST_BOOKS, pl.col("lower") >= LEAST_LOWER_CASE)["form"].to_list()


def possible_lemmas(form: str, known: Container[str]) -> list[str]:
    """The known words of which the form could be a regular inflection, going by spelling alone."""
    stems = [form.removesuffix(ending) for ending in INFLECTIONS if form.endswith(ending)]
    spellings = (
        word for stem in stems for word in (stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem))
    )
    return [word for word in dict.fromkeys(spellings) if word != form and word in known]


def family(form: str) -> str:
    """A key that a lemma shares with its inflections and derivatives. It errs towards joining words."""
    stem = DERIVATIONS.sub("", re.sub(r"^(un|dis|mis)(?=....)", "", form))
    return re.sub(r"(.)\1$", r"\1", stem)[:5] if len(stem) > 2 else form[:3].rstrip("eiy")
