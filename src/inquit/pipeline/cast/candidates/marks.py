"""Descriptions that go on with a mark by which somebody is known: "the man with the scar", "the lady in grey"."""

import re
from collections import Counter
from dataclasses import replace

from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

MARK = re.compile(r"\s+(?:with\s+(?:the|an?)|in(?:\s+(?:the|an?))?)\s+(?!(?:the|an?)\s)(?=[a-z])")
REPEATED = 3  # times that the book must use the whole phrase
LONGEST = 4  # words, after the article


def with_marks(book: TaggedBook, uses: list[Use]) -> list[Use]:
    """Each repeated phrase gets a form of its own. Its span stays as it is, and its noun stays the last word."""
    marks = [_mark_after(book, use.end) if use.alias.islower() else "" for use in uses]
    counts = Counter((use.form, mark) for use, mark in zip(uses, marks, strict=True))
    marked = []
    for use, mark in zip(uses, marks, strict=True):
        if mark and counts[use.form, mark] >= REPEATED:
            form = replace(use.form, words=(mark.split()[-1], *use.form.words))
            use = replace(use, alias=f"{use.alias} {mark}", form=form)
        marked.append(use)
    return marked


def _mark_after(book: TaggedBook, end: int) -> str:
    """The phrase that begins here, always with "the" for its article, or nothing."""
    if not (opening := MARK.match(book.text, end)):
        return ""
    first = int(book.token_rows([opening.end()])[0])
    words = book.tokens.slice(first, LONGEST)
    heads = [at for at, head in enumerate(words["head"]) if not first <= head < first + LONGEST]
    if not heads or words["upos"][heads[0]] not in ("NOUN", "ADJ"):
        return ""
    phrase = " ".join(book.text[end : words["end"][heads[0]]].split())
    return re.sub(r"^(\w+) an? ", r"\1 the ", phrase)
