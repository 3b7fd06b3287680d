"""A written name taken apart, and when two given names are one."""

import re
from dataclasses import dataclass
from functools import lru_cache

from inquit.core.people import name_key
from inquit.english.given_names import GIVEN, NO_PET_FORMS, SHORT_FOR
from inquit.english.names import AGES, KIN, PARTICLES, SAME_TITLE, SEATED, TITLES, UNKNOWN

TELLER = "i"  # the owner of "my father" and of "Papa"


@dataclass(frozen=True, order=True)
class Form:
    """One way of calling somebody, in lower case.

    `described` is set for "the stranger" and "my father". `age` is the "young" of "young Mr. Orme", and `owner` is
    the name of whoever has this father or aunt. The same words are another form in another `story`, and in another
    `part` of the book: the stranger of one episode, or the child who is named after her mother. `succeeds` is set
    where that mother is dead. `seat` is set for "the Earl of Aldwick".
    """

    title: str
    words: tuple[str, ...]
    described: bool = False
    age: str = ""
    owner: str = ""
    part: int = 0
    succeeds: bool = False
    story: int = 0
    seat: bool = False

    @property
    def is_full(self) -> bool:
        return len(self.words) > 1 and not self.described

    @property
    def is_bare_title(self) -> bool:
        """As "Madame" and "Captain" are."""
        return len(self.words) == 1 and self.words[0] in TITLES and not self.title and not self.described

    @property
    def title_gender(self) -> str:
        return TITLES.get(self.title, UNKNOWN)


def regular(name: str) -> str:
    """A name as it would be typed: on one line, and not in capitals."""
    words = re.sub(r"\.(?=\w)", ". ", name.replace("_", "")).split()
    return " ".join(word.title() if word.isupper() else word for word in words)


@lru_cache(maxsize=50_000)
def parse(name: str) -> Form:
    """`Rev. Mr. J. de Vane` has the title `mr` and the words `j` and `vane`."""
    words = [part for word in name_key(name).split() for part in _given_names(word)]
    if relative := _relative(words):
        return relative
    match words[1:] if words[:1] == ["the"] else words:
        case [title, "of", *place] if place and title in SEATED:
            return Form(SAME_TITLE.get(title, title), _without_particles(place), seat=True)
    if words[:1] == ["the"]:
        words = words[1:]
        is_titled_name = len(words) > 1 and words[0] in TITLES and words[-1] not in TITLES
        are_sisters = is_titled_name and words[0] in ("miss", "misses") and words[-1].endswith("s")
        if are_sisters or not is_titled_name:
            return Form("", tuple(words), described=True)
    age = ""
    if len(words) > 1 and words[0] in AGES:
        age, *words = words
    title = ""
    while len(words) > 1 and words[0] in TITLES:
        title = _more_telling(title, SAME_TITLE.get(words[0], words[0]))
        words = words[1:]
    return Form(title, _without_particles(words), age=age)


def _relative(words: list[str]) -> Form | None:
    """The form of "Papa", "my father" or "Ruth's father"."""
    if not words or words[-1] not in KIN:
        return None
    owner = " ".join(words[:-1])
    if owner in ("", "my"):
        return Form("", (words[-1],), described=True, owner=TELLER)
    if owner.endswith("'s"):
        return Form("", (words[-1],), described=True, owner=owner.removesuffix("'s"))
    return None


def _more_telling(earlier: str, later: str) -> str:
    """Of two titles in a row the later counts, unless only the earlier shows a gender."""
    if TITLES[later] == UNKNOWN and TITLES.get(earlier, UNKNOWN) != UNKNOWN:
        return earlier
    return later


def _without_particles(words: list[str]) -> tuple[str, ...]:
    """ "De" and "van" are left out, and "St." is part of the word after it."""
    kept: list[str] = []
    for at, word in enumerate(words, 1):
        if kept[-1:] == ["st"]:
            kept[-1] = f"st {word}"
        elif word not in PARTICLES or at == len(words):
            kept.append(word)
    return tuple(kept)


def _given_names(word: str) -> list[str]:
    """Mary-Ann is Mary Ann."""
    parts = word.split("-")
    return parts if all(part in GIVEN for part in parts) else [word]


def is_short_for(short: str, full: str) -> bool:
    """Whether `short` is a usual shortening or pet form of `full`: Tom of Thomas, Fred or Freddy of Frederick."""
    if (short, full) in SHORT_FOR or (re.sub("y$", "ie", short), full) in SHORT_FOR:
        return True
    if short[:2] != full[:2] or short in NO_PET_FORMS or (short in GIVEN and full not in GIVEN):
        return False
    root = stem(short)
    if root == short:
        return len(short) >= 3 and len(full) >= len(short) + 3 and full.startswith(short)
    shortest = 2 if short.endswith("ie") else 3
    return len(root) >= shortest and short != full and full.startswith(root)


@lru_cache(maxsize=50_000)
def stem(name: str) -> str:
    """Without a pet ending: Kit for Kitty, and Nel for both Nell and Nellie."""
    without_ending = re.sub(r"(?:ey|ie|y)$", "", name)
    return re.sub(r"(.)\1$", r"\1", without_ending)


def same_given(one: str, other: str) -> bool:
    return stem(one) == stem(other) or is_short_for(one, other) or is_short_for(other, one)
