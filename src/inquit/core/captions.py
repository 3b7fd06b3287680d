"""What a figure or a table is of, in words: its book, its range and its filters."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from inquit.core.options import several
from inquit.core.ranges import runs
from inquit.core.wording import first_few

LONGEST_TITLE, LONGEST_FILE_NAME = 40, 160
TALK = {"all": "direct address included", "address": "direct address only", "third-party": "without direct address"}
KIN = {"mark": "ties of kin marked", "omit": "without ties of kin"}
KINDS = {"cooccurrence": "co-occurrence"}
PHRASES = {
    "by": "by {}",
    "character": "{}",
    "characters": "{}",
    "dimension": "{}",
    "kind": "{}",
    "limit": "first {} rows",
    "other_book": "relatives of {}",
    "part": "{} only",
    "speaker": "spoken by {}",
}
FILES = ("lexicon", "other", "words")


@dataclass(frozen=True)
class Caption:
    """Of the table or chart `name`, from the book or corpus `title`. `note` is a sentence, or empty."""

    title: str
    name: str
    phrases: tuple[str, ...]
    note: str

    @property
    def source(self) -> str:
        """`Persuasion; chapters 1–12; without direct address.`"""
        return "; ".join([self.title, *self.phrases]) + "."

    @property
    def file_stem(self) -> str:
        """`persuasion-edges-chapters-1-12`. A long title is cut short, so that the range is not."""
        words = " ".join([self.title[:LONGEST_TITLE], self.name, *self.phrases]).lower()
        words = words.replace("<", " below ").replace(">", " above ").replace("!=", " not ")
        return "-".join(re.findall(r"[^\W_]+", words))[:LONGEST_FILE_NAME]


def chapters_in_words(chapters: Any) -> str:
    """`chapter 3`, or `chapters 1–12, 20`."""
    if isinstance(chapters, str):
        listed = chapters.strip().replace("-", "–")
    else:
        spans = runs(sorted(set(several(chapters))))
        listed = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in spans)
    return f"chapter {listed}" if listed.isdecimal() else f"chapters {listed}"


def scope(options: Mapping[str, Any], in_words: Callable[[Any], str] = chapters_in_words) -> list[str]:
    """A phrase for the range of chapters, which `in_words` gives, and one for each other option that has a value."""
    given = {name: value for name, value in options.items() if value is not None}
    chapters, against = given.pop("chapters", None), given.pop("against", None)
    phrases = [_phrase(name, value) for name, value in given.items()]
    if against is not None:
        first = "all chapters" if chapters is None else in_words(chapters)
        return [f"{first} against {in_words(against)}", *phrases]
    return phrases if chapters is None else [in_words(chapters), *phrases]


def _phrase(name: str, value: Any) -> str:
    words = name.replace("_", " ")
    if name == "talk":
        return TALK.get(value, value)
    if name == "kin":
        return KIN.get(value, value)
    if (name, value) == ("part", "both"):
        return "speech and thought"
    if name == "within":
        return "chosen passages only"
    if isinstance(value, bool):
        return f"with {words}" if value else f"without {words}"
    if name in FILES and isinstance(value, str | PurePath):
        value = PurePath(value).name  # a figure is passed on, and says nothing of where files lie
    elif name == "kind":
        value = KINDS.get(value, value)
    elif isinstance(value, Iterable) and not isinstance(value, str):
        value = first_few(map(str, value))
    elif not isinstance(value, str | int | float):
        value = getattr(value, "name", "of your own")
    return PHRASES.get(name, words + " {}").format(value)
