"""Reading one line as a heading."""

import re
from dataclasses import dataclass

from inquit.english.headings import (
    BACK_TITLE,
    CHAPTER_LABELS,
    CONTENTS_TITLE,
    DIVISION_LABELS,
    EPILOGUE_TITLE,
    FRONT_TITLE,
    FULL_LABELS,
    INTERLUDE_TITLE,
    MINOR_WORDS,
    MISPRINTED_CHAPTER,
    NOTES_TITLE,
    PROLOGUE_TITLE,
    THE_END,
)
from inquit.english.numbers import NUMBER, NUMBER_WORDS
from inquit.readers.draft import BACK, CHAPTER, CONTENTS, DIVISION, EPILOGUE, FRONT, INTERLUDE, LETTER, NOTE, PROLOGUE

NUMERAL, DECIMAL, END = "numeral", "decimal", "end"
LAST = -1  # the number of "Chapter the Last"
MAX_HEADING = 400  # characters

_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}

_LABELS = dict.fromkeys(CHAPTER_LABELS, CHAPTER) | dict.fromkeys(DIVISION_LABELS, DIVISION) | {"letter": LETTER}
_LABEL = rf"(?P<label>{'|'.join(_LABELS)})"
_LABEL_FIRST = re.compile(rf"{_LABEL}(?:\.\s*|\s+|(?=\d))(?:the\s+|no\.\s*)?{NUMBER}", re.IGNORECASE)
_NUMBER_FIRST = re.compile(rf"(?:the\s+)?{NUMBER}\s+{_LABEL}\b", re.IGNORECASE)
_NUMERAL = re.compile(rf"(?:§\s*)?{NUMBER}", re.IGNORECASE)
_DECIMAL = re.compile(r"(?P<name>(?:[^\W\d][\w'’-]*:? ){0,4})(?P<number>\d{1,3})\.(?:\d{1,2}|[a-z])\b(?![.,]\d)")
_PUNCTUATED = re.compile(r"\s*(?:[.:)\[\]—–-]|\n|\Z)")

_NAMED = {
    PROLOGUE: PROLOGUE_TITLE,
    EPILOGUE: EPILOGUE_TITLE,
    INTERLUDE: INTERLUDE_TITLE,
    CONTENTS: CONTENTS_TITLE,
    NOTE: NOTES_TITLE,
    FRONT: FRONT_TITLE,
    BACK: BACK_TITLE,
    END: THE_END,
}
_NAMED_HEADING = re.compile(
    "(?:" + "|".join(f"({pattern})" for pattern in _NAMED.values()) + r")(?=\s*(?:[.:,—–]|--| - |\n|\Z))", re.IGNORECASE
)
_ORNAMENT = re.compile(r"[_*=#~\u2060\ufeff]+")
_WORD = re.compile(r"(?<![\w'’-])[^\W\d_]+")


@dataclass(frozen=True)
class Heading:
    """`role` is what it opens, or NUMERAL for a bare number, DECIMAL for one like 2.1, or END. `style` is its label,
    or how a numeral is written. `rest` is whatever follows the label and the number, and `numeral` the number as it
    is printed."""

    role: str
    style: str = ""
    number: int = 0
    rest: str = ""
    numeral: str = ""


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
    lower = [word for word in found if word[0].islower() and word not in MINOR_WORDS]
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
    if (found := _DECIMAL.match(words)) and (heading := _decimal(words, found)):
        return heading
    if found := _LABEL_FIRST.match(words) or _NUMBER_FIRST.match(words):
        return _labelled(words, found)
    if MISPRINTED_CHAPTER.match(words):
        return Heading(CHAPTER, "chapter")
    return _numeral(words, found) if (found := _NUMERAL.match(words)) else None


def _rest(words: str, found: re.Match[str]) -> str:
    return words[found.end() :].lstrip(".:,)]—–- \t\n")


def _decimal(words: str, found: re.Match[str]) -> Heading | None:
    """ "2.1", "Salt 2.1" or "Chapter 2.1". Its `number` is the part before the point."""
    name, rest = found["name"].strip(": "), _rest(words, found)
    if (name and not is_title(name)) or (rest and not is_title(rest)):
        return None
    label = FULL_LABELS.get(name.lower(), name.lower())
    role = CHAPTER if _LABELS.get(label) == CHAPTER else DECIMAL
    return Heading(role, label, int(found["number"]), rest, words[found.start("number") : found.end()])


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
    label = FULL_LABELS.get(label, label)
    return Heading(role, label, _value(found["number"]), rest, found["number"])


def _numeral(words: str, found: re.Match[str]) -> Heading | None:
    number, rest = found["number"], _rest(words, found)
    style = "arabic" if number.isdigit() else "roman" if set(number.upper()) <= _ROMAN_VALUES.keys() else "words"
    punctuated = _PUNCTUATED.match(words, found.end())
    if len(rest) > 200 or rest[:1].islower() or number.lower() == "last" or (rest and number.islower()):
        return None
    if rest and (not punctuated or style == "words") and not (is_title(rest) and (punctuated or style != "words")):
        return None
    return Heading(NUMERAL, style, _value(number), rest, number)


def _value(number: str) -> int:
    if number[0].isdigit():
        return int(number.rstrip("stndrhSTNDRH"))
    if set(number.upper()) <= _ROMAN_VALUES.keys():
        digits = [_ROMAN_VALUES[letter] for letter in number.upper()]
        return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True))
    hundreds, _, rest = number.lower().rpartition("hundred")
    return 100 * bool(hundreds) + sum(NUMBER_WORDS.get(word, 0) for word in re.split(r"[ -]", rest)) or LAST
