"""Whether a text is in English, judged by its commonest words."""

import re
from collections import Counter

from inquit.english.spelling import COMMON_ELSEWHERE, COMMON_ENGLISH

_WORD = re.compile(r"[^\W\d_]+")
_BEYOND_LATIN = re.compile(r"[^\x00-\u024f\u1e00-\u1eff\ufb00-\ufb06]")


def other_language(sample: str) -> str | None:
    """The language that the sample seems to be in, or None for English. A line or two gets the benefit of doubt."""
    words = Counter(_WORD.findall(sample.lower()))
    letters = "".join(words.elements())
    if len(_BEYOND_LATIN.findall(letters)) > len(letters) / 2:
        return "another script"
    english = sum(words[word] for word in COMMON_ENGLISH)
    hits, language = max((sum(words[word] for word in common), name) for name, common in COMMON_ELSEWHERE.items())
    if hits > 1.5 * english + 3 and hits > words.total() / 8:
        return language
    return "another language" if len(words) > 40 and english < words.total() / 14 else None
