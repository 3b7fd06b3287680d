"""A sheet that says who is who in some novels, and where in a text each of its names stands.

# The Weir = the-weir.txt            a novel, and its file
Hester | Miss Lorne | Hetty          one person's names
Mr. Orme@0-0.5 | Giles               a name that is theirs only in the first half of the text
I 0.1 0.9 = Hester                   who narrates at these shares of the text, or `nobody`
not people = Aldwick | Christmas
several = the girl                   what means now one person and now another
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from inquit.english.names import TITLES
from inquit.english.patterns import any_of
from inquit.errors import InputError
from inquit.readers.decoding import read_text, tidy

NO_NARRATOR = "nobody"
_STRETCH = re.compile(r"(.+?)\s*(?:@\s*([\d.]+)\s*-\s*([\d.]+))?")
_NARRATOR = re.compile(r"I((?:\s+[01](?:\.\d+)?)+)\s*=\s*(.+)")
_TITLE = any_of(title.capitalize() for title in [*TITLES, "young"])
_IN_LONGER_NAME = re.compile(rf"\b{_TITLE}\.? \Z|[a-z,] [A-Z][a-z]+ \Z")


@dataclass(frozen=True)
class Name:
    """A name, and the shares of the text between which it is meant."""

    spelling: str
    first: float = 0.0
    last: float = 1.0

    def __str__(self) -> str:
        return self.spelling + ("" if (self.first, self.last) == (0, 1) else f"@{self.first:g}-{self.last:g}")

    def holds_at(self, share: float) -> bool:
        return self.first <= share <= self.last


@dataclass
class SheetNovel:
    title: str
    file: str
    people: list[list[Name]] = field(default_factory=list)
    narrators: list[tuple[float, str]] = field(default_factory=list)
    not_people: list[Name] = field(default_factory=list)
    several: list[Name] = field(default_factory=list)


def read_novels(path: Path) -> list[SheetNovel]:
    novels: list[SheetNovel] = []
    for number, typed in enumerate(tidy(read_text(path)).splitlines(), 1):
        line = " ".join(typed.split())
        try:
            if line.startswith("#"):
                title, file = line.removeprefix("#").split("=")
                novels.append(SheetNovel(title.strip(), file.strip()))
            elif line:
                _add(novels[-1], line)
        except (ValueError, IndexError):
            remedy = "Begin each novel with `# Title = file`, and give a line of names between bars for each person."
            raise InputError(f"Line {number} of {path.name} cannot be read: {line[:80]}", remedy) from None
    if not novels:
        raise InputError(f"{path.name} lists no novel.", "Begin each novel with `# Title = file`.")
    return novels


def _add(novel: SheetNovel, line: str) -> None:
    key, _, rest = line.partition("=")
    if told := _NARRATOR.fullmatch(line):
        novel.narrators += [(float(share), told[2]) for share in told[1].split()]
    elif key.strip().lower() == "not people":
        novel.not_people += _names(rest)
    elif key.strip().lower() == "several":
        novel.several += _names(rest)
    elif rest:
        raise ValueError(line)
    else:
        novel.people.append(_names(line))


def _names(line: str) -> list[Name]:
    found = (_STRETCH.fullmatch(part.strip()) for part in line.split("|"))
    return [Name(name[1].replace("’", "'"), float(name[2] or 0), float(name[3] or 1)) for name in found if name]


def find_names(text: str, names: list[Name]) -> dict[Name, list[int]]:
    """For each name, an offset near the end of each place where it stands whole. The longest name wins."""
    plain = text.replace("’", "'").replace("\n", " ")
    spelt = defaultdict(list)
    for name in names:
        spelt[name.spelling.lower()].append(name)
    spellings = {name.spelling for name in names}
    spellings |= {spelling[0].upper() + spelling[1:] for spelling in spellings}
    found: dict[Name, list[int]] = {name: [] for name in names}
    for match in re.finditer(rf"(?<![\w-]){any_of(spellings)}(?![\w-]| [A-Z][a-z])", plain if names else ""):
        if not _IN_LONGER_NAME.search(plain, max(match.start() - 20, 0), match.start()):
            for name in spelt[match[0].lower()]:
                if name.holds_at(match.start() / len(text)):
                    found[name].append(max(match.end() - 2, match.start()))
    return found
