"""A written name taken apart, and when two given names are one."""

import re
from dataclasses import dataclass
from functools import cache

from inquit.core.people import name_key
from inquit.english.names import GIVEN, PARTICLES, SAME_TITLE, SHORT_FOR, TITLES, UNKNOWN

_WHOLE = ("mary", "lucy", "emily", "henry")  # they end as pet forms do, and are none


@dataclass(frozen=True, order=True)
class Form:
    """One way of calling somebody, in lower case.

    A description has `described` set. "The stranger" of one `episode` need not be the stranger of another.
    """

    title: str
    words: tuple[str, ...]
    described: bool = False
    episode: int = 0

    @property
    def is_full(self) -> bool:
        return len(self.words) > 1 and not self.described

    @property
    def title_gender(self) -> str:
        return TITLES.get(self.title, UNKNOWN)


@cache
def parse(name: str) -> Form:
    """`Rev. Mr. J. de Vane` has the title `mr` and the words `j` and `vane`."""
    words = [part for word in name_key(name).split() for part in _given_names(word)]
    if words and words[0] == "the" and not (len(words) > 2 and words[1] in TITLES):
        return Form("", tuple(words[1:]), described=True)
    words = words[1:] if words[:1] == ["the"] else words
    title = ""
    while len(words) > 1 and words[0] in TITLES:
        latest = SAME_TITLE.get(words[0], words[0])
        title = title if TITLES[latest] == UNKNOWN and TITLES.get(title, UNKNOWN) != UNKNOWN else latest
        words = words[1:]
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] == "st":
            joined[-1] += f" {word}"
        elif word not in PARTICLES or word is words[-1]:
            joined.append(word)
    return Form(title, tuple(joined))


def _given_names(word: str) -> list[str]:
    """Mary-Ann is Mary Ann."""
    parts = word.split("-")
    return parts if GIVEN.keys() >= set(parts) else [word]


def is_short_for(short: str, full: str) -> bool:
    """Whether `short` is a usual shortening or pet form of `full`: Tom of Thomas, Fred or Freddy of Frederick."""
    if (short, full) in SHORT_FOR:
        return True
    if short[:2] != full[:2] or short in _WHOLE or (short in GIVEN and full not in GIVEN):
        return False
    stem = _stem(short)
    if stem == short:
        return len(short) >= 3 and len(full) >= len(short) + 3 and full.startswith(short)
    return len(stem) >= 3 - short.endswith("ie") and short != full and full.startswith(stem)


@cache
def _stem(name: str) -> str:
    """Without a pet ending: Kit for Kitty, and Nel for both Nell and Nellie."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?:ey|ie|y)$", "", name))


def same_given(one: str, other: str) -> bool:
    return _stem(one) == _stem(other) or is_short_for(one, other) or is_short_for(other, one)
