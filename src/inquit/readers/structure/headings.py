"""Reading one line as a heading."""

import re
from dataclasses import dataclass

from inquit.readers.draft import BACK, CHAPTER, CONTENTS, DIVISION, EPILOGUE, FRONT, LETTER, NOTE, PROLOGUE

NUMERAL, END = "numeral", "end"
LAST = -1  # the number of "Chapter the Last"
MAX_HEADING = 400  # characters

_CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth"""
_TENS = ("twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet")
_VALUES = {word: value for words in (_CARDINALS, _ORDINALS) for value, word in enumerate(words.split(), 1)} | {
    stem + ending: 10 * tens for tens, stem in enumerate(_TENS, 2) for ending in ("y", "ieth")
}
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_ONE_WORD = "|".join(sorted(_VALUES, key=len, reverse=True))
_TENS_WORD = "|".join(f"{stem}y" for stem in _TENS)
_IN_WORDS = rf"(?:(?:one|a)[ -]hundred(?:[ -]and)?[ -]?)?(?:(?:{_TENS_WORD})[ -])?(?:{_ONE_WORD})|one[ -]hundred"
_NUMBER = rf"(?P<number>\d{{1,3}}(?:st|nd|rd|th)?|[IVXLC]{{1,9}}|{_IN_WORDS}|last)(?![^\W_]|['’]\w)"

_LABELS = (
    dict.fromkeys(("chapter", "chap", "ch", "chapitre", "stave", "canto", "adventure", "episode"), CHAPTER)
    | dict.fromkeys(("book", "part", "volume", "vol", "phase", "period", "epoch", "act", "section"), DIVISION)
    | dict.fromkeys(("narrative", "story", "tale", "scene"), DIVISION)
    | {"letter": LETTER}
)
_LABEL = rf"(?P<label>{'|'.join(_LABELS)})"
_LABEL_FIRST = re.compile(rf"{_LABEL}(?:\.\s*|\s+|(?=\d))(?:the\s+|no\.\s*)?{_NUMBER}", re.IGNORECASE)
_NUMBER_FIRST = re.compile(rf"(?:the\s+)?{_NUMBER}\s+{_LABEL}\b", re.IGNORECASE)
_NUMERAL = re.compile(rf"(?:§\s*)?{_NUMBER}", re.IGNORECASE)
_MISPRINTED = re.compile(r"[CO][HIL]{1,2}A[PF]T[EF][REKB]\.? (?!PAGE|HEAD|TITLE)\S{1,16}\Z")
_PUNCTUATED = re.compile(r"\s*(?:[.:)\[\]—–-]|\n|\Z)")

_WHOSE = r"(?:(?:the|an?)\s+)?(?:(?:author|editor|publisher|translator|general|original|biographical)['’]?s?['’]?\s+)?"
_NAMED = {
    PROLOGUE: r"(?:the\s+|a\s+)?(?:prologue|prelude|proem|induction|introductory(?:\s+chapter)?|preliminary\s+chapter)",
    EPILOGUE: r"(?:the\s+|an\s+)?(?:epilogue|finale|conclusion|postscript|l['’]envoi|envoi|afterwards)",
    CONTENTS: r"(?:(?:table|list)\s+of\s+(?:the\s+)?)?(?:contents|illustrations|plates)(?:\s+(?:of|to|in)\s.{0,40})?",
    NOTE: r"(?:(?:foot|end|author['’]s\s+|editor['’]s\s+|explanatory\s+)-?)?notes(?:\s+(?:to|on)\s.{0,60})?"
    r"|(?:transcriber|preparer|editor|editorial)['’]?s?['’]?\s+notes?|footnote",
    FRONT: rf"{_WHOSE}(?:preface|introduction|foreword|dedication|advertisement|prefatory\s+note|introductory\s+note"
    r"|memoir|to\s+the\s+reader|epistle\s+dedicatory|acknowledge?ments?|note(?=\s+(?:to|on)\s+the\s))"
    r"(?:,?\s+(?:to|by|of|on|for)\s.{0,70})?|(?:the\s+)?(?:publisher|author|translator)['’]?s?['’]?\s+note",
    BACK: r"appendix(?:\s.{0,60})?|appendices|glossary(?:\s+of\s.{0,60})?|index|errata|colophon|afterword"
    r"|(?:\w+\s+)?bibliography|(?:other\s+)?(?:works|books|novels)\s+by\s.{0,40}"
    r"|advertisements|about\s+the\s+author|(?:\w+\s+){0,2}by\s+the\s+same\s+author|also\s+by\s.{0,40}",
    END: r"finis|the\s+end"
    r"|(?:the\s+)?end\s+of\s+(?:the\s+)?(?:\w+\s+)?(?:vol|volume|book|part|period)\b\.?(?:\s+\w+){0,2}",
}
_NAMED_HEADING = re.compile(
    "(?:" + "|".join(f"({pattern})" for pattern in _NAMED.values()) + r")(?=\s*(?:[.:,—–]|--| - |\n|\Z))", re.IGNORECASE
)
_ORNAMENT = re.compile(r"[_*=#~\u2060\ufeff]+")
_WORD = re.compile(r"(?<![\w'’-])[^\W\d_]+")
_MINOR_WORDS = """a about an and as at between but by continued de for from her his in into its not of on or over that
the their to under upon van von which with without"""
_MINOR = frozenset(_MINOR_WORDS.split())


@dataclass(frozen=True)
class Heading:
    """`role` is what it opens, or NUMERAL for a bare number, or END. `style` is its label, or how a numeral is
    written. `rest` is whatever follows the label and the number."""

    role: str
    style: str = ""
    number: int = 0
    rest: str = ""


def plain_words(words: str) -> str:
    """Without marks of emphasis, on one line."""
    return " ".join(_ORNAMENT.sub("", words).split())


def is_title(words: str) -> bool:
    """Whether words are in capitals, or capitalised as a title is and not as a sentence is."""
    words = plain_words(words)
    if words.isupper():
        return True
    found = _WORD.findall(words)
    if not found or found[0].islower():
        return not found and any(map(str.isdigit, words))
    lower = [word for word in found if word[0].islower() and word not in _MINOR]
    if words.rstrip("\"'”’").endswith((".", "!", "?", ",")):
        return not lower and not found[-1].islower()
    return sum(len(word) > 3 for word in lower) <= len(found) / 6


def parse_heading(words: str) -> Heading | None:
    """What the words would be as a heading, judged by themselves alone."""
    if len(words) > MAX_HEADING:
        return None
    words = _ORNAMENT.sub("", words).lstrip("[(—–- \t").rstrip("])—–- \t")
    if not words or (words[0].islower() and len(words) > 14):
        return None
    if found := _NAMED_HEADING.match(words):
        role, rest = list(_NAMED)[(found.lastindex or 1) - 1], _rest(words, found)
        is_sentence = words.endswith(".") and found.group().count(" ") > 2 and not is_title(found.group())
        if not is_sentence and (not rest or role in (CONTENTS, NOTE) or is_title(rest) or found.group().isupper()):
            return Heading(role, found.group().lower(), rest=rest)
    if found := _LABEL_FIRST.match(words) or _NUMBER_FIRST.match(words):
        return _labelled(words, found)
    if _MISPRINTED.match(words):
        return Heading(CHAPTER, "chapter")
    return _numeral(words, found) if (found := _NUMERAL.match(words)) else None


def _rest(words: str, found: re.Match[str]) -> str:
    return words[found.end() :].lstrip(".:,)]—–- \t\n")


def _labelled(words: str, found: re.Match[str]) -> Heading | None:
    label, rest = found["label"].lower(), _rest(words, found)
    role = _LABELS[label]
    if role == DIVISION and (inner := _LABEL_FIRST.match(rest)) and _LABELS[inner["label"].lower()] == CHAPTER:
        return _labelled(rest, inner)
    punctuated = _PUNCTUATED.match(words, found.end())
    may_be_sentence = punctuated or (role == CHAPTER and found.re is _LABEL_FIRST)
    if rest and not is_title(rest) and (rest[0].islower() or not may_be_sentence):
        return None
    if found.re is _NUMBER_FIRST and not (is_title(found.group()) and (punctuated or is_title(rest))):
        return None
    label = {"chap": "chapter", "ch": "chapter", "vol": "volume"}.get(label, label)
    return Heading(role, label, _value(found["number"]), rest)


def _numeral(words: str, found: re.Match[str]) -> Heading | None:
    number, rest = found["number"], _rest(words, found)
    style = "arabic" if number.isdigit() else "roman" if set(number.upper()) <= _ROMAN_VALUES.keys() else "words"
    punctuated = _PUNCTUATED.match(words, found.end())
    if len(rest) > 200 or rest[:1].islower() or number.lower() == "last" or (rest and number.islower()):
        return None
    if rest and (not punctuated or style == "words") and not (is_title(rest) and (punctuated or style != "words")):
        return None
    return Heading(NUMERAL, style, _value(number), rest)


def _value(number: str) -> int:
    if number[0].isdigit():
        return int(number.rstrip("stndrhSTNDRH"))
    if set(number.upper()) <= _ROMAN_VALUES.keys():
        digits = [_ROMAN_VALUES[letter] for letter in number.upper()]
        return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True))
    hundreds, _, rest = number.lower().rpartition("hundred")
    return 100 * bool(hundreds) + sum(_VALUES.get(word, 0) for word in re.split(r"[ -]", rest)) or LAST
