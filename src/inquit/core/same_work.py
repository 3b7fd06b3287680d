"""Whether two texts are the same work, though one has been mended, extended or read from another edition."""

import re

from inquit.core.tables import Tables

PHRASE_WORDS = 5
PHRASES = 100
ENOUGH = 0.5  # the share of the phrases that must be found
_WORD = re.compile(r"[^\W_]+")


def is_found_in(work: Tables, text: str) -> bool:
    """Whether most of a work's body is in a text. Its licence and front matter, which others share, do not count."""
    if work.text == text:
        return True
    words = _words(_body(work))
    last_start = max(0, len(words) - PHRASE_WORDS)
    starts = range(0, last_start + 1, max(1, last_start // PHRASES))
    phrases = [" ".join(words[start : start + PHRASE_WORDS]) for start in starts]
    searched = " ".join(_words(text))
    found = sum(phrase in searched for phrase in phrases)
    return found >= ENOUGH * len(phrases)


def _body(work: Tables) -> str:
    spans = work["paragraphs"].select("start", "end").iter_rows()
    return " ".join(work.text[start:end] for start, end in spans) or work.text


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
