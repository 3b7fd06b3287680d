"""Whether a text is in English, judged by its commonest words."""

import re
from collections import Counter

_ENGLISH = """the and of to that it with you for had not but be she his her they this have at from were which my
would there what said been we are who when them him if is was he i your will could out up by"""
_OTHERS = {
    "German": "der die das und nicht ich sie ist ein eine zu den mit sich auf dem von es aber auch wie er",
    "French": "le la les et des une que qui pas je il elle est dans pour vous du au ne ce avec un de",
    "Spanish": "el los las y que en un una por con del se su para es al lo como pero de la",
    "Italian": "il che di non e un una per con del della si gli è le ma più come la",
    "Portuguese": "que não um uma para com os do da em se ao mas ele ela de e",
    "Dutch": "het een en van ik niet dat zijn hij zij met op voor maar ze te de",
    "Latin": "et est non ad cum ut sed quod qui quae esse enim atque",
    "a Scandinavian language": "og och att det ikke inte jeg jag han hun hon som på til till med den en",
}
ENGLISH = frozenset(_ENGLISH.split())
OTHERS = {language: frozenset(words.split()) for language, words in _OTHERS.items()}
_WORD = re.compile(r"[^\W\d_]+")
_BEYOND_LATIN = re.compile(r"[^\x00-\u024f\u1e00-\u1eff\ufb00-\ufb06]")


def other_language(sample: str) -> str | None:
    """The language that the sample seems to be in, or None for English. A line or two gets the benefit of doubt."""
    words = Counter(_WORD.findall(sample.lower()))
    letters = "".join(words.elements())
    if len(_BEYOND_LATIN.findall(letters)) > len(letters) / 2:
        return "another script"
    english = sum(words[word] for word in ENGLISH)
    hits, language = max((sum(words[word] for word in common), name) for name, common in OTHERS.items())
    if hits > 1.5 * english + 3 and hits > words.total() / 8:
        return language
    return "another language" if len(words) > 40 and english < words.total() / 14 else None
