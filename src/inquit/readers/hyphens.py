"""Words broken at the end of a line."""

import re
from collections import Counter
from itertools import pairwise

from inquit.english.spelling import AFTER_HYPHEN, BEFORE_HYPHEN, ENDINGS

_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]++)([-¬\xad‐])[ \t]*\n[ \t]*(?=([^\W\d_]+))")
_BOTH_HALVES = re.compile(_BROKEN.pattern + r"[^\W\d_]+")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


class Mender:
    """Closes up broken words, and keeps a hyphen where the rest of the book, or usual spelling, has one."""

    def __init__(self, text: str) -> None:
        unbroken = _BOTH_HALVES.sub(" ", text)
        self._counts = Counter(_WORD.findall(unbroken.lower()))
        for word, count in list(self._counts.items()):
            if word.count("-") > 1:
                self._counts.update({f"{a}-{b}": count for a, b in pairwise(word.split("-"))})

    def __call__(self, paragraph: str) -> str:
        return _BROKEN.sub(lambda found: found[1] + "-" * self._keeps_hyphen(found[1], found[3]), paragraph)

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        if tail[0].isupper() and not head.isupper():
            return self._counts[(head + tail).lower()] == 0
        head, tail = head.lower(), tail.lower()
        closed, hyphenated = self._counts[head + tail], self._counts[f"{head}-{tail}"]
        if closed or hyphenated:
            return hyphenated > closed
        if tail in ENDINGS:
            return False
        both_words = min(len(head), len(tail)) > 3 and min(self._counts[head], self._counts[tail]) > 1
        return both_words or (head in BEFORE_HYPHEN and len(tail) > 2) or (tail in AFTER_HYPHEN and len(head) > 3)
