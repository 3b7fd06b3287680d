"""What a book itself calls each chapter, and finding chapters by those labels.

The `chapter` key counts every unit from 1, so after a prologue it is one ahead of the number on the page.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from inquit.core.ranges import HOW, parse_ranges, runs
from inquit.core.tables import Tables
from inquit.core.wording import first_few
from inquit.english.headings import DIVISION_LABELS, FULL_LABELS, MINOR_WORDS
from inquit.english.numbers import NUMBER
from inquit.errors import UsageError
from inquit.readers.draft import CHAPTER, DIVISION, EPILOGUE, INTERLUDE, LETTER, PROLOGUE, SECTION
from inquit.readers.structure.headings import DECIMAL, LAST, NUMERAL, Heading, parse_heading

LONGEST_TITLE = 32  # characters, where a title serves as a label

CHAPTER_COLUMNS = ("chapter", "first_chapter", "last_chapter")

_TOKEN = re.compile(rf"\d+\.\w+|{NUMBER}|[^\W_]+", re.IGNORECASE)
_ROMAN = re.compile(r"C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
_RANGE_SIGN = re.compile(r"\s*(?:[-–]|\sto\s)\s*")

Key = tuple[str, ...]


class ChapterLabel(NamedTuple):
    """`Book II: Chapter IV` has the `division` "Book II", the `word` "Chapter" and the `name` "IV".

    `division` is empty unless the book counts its chapters afresh in each, and `word` where `name` is a title.
    """

    division: str
    word: str
    name: str

    def __str__(self) -> str:
        own = f"{self.word} {self.name}".strip()
        return f"{self.division}: {own}" if self.division else own

    @property
    def short(self) -> str:
        """For the axis of a chart: `IV`, or `II.IV`."""
        name_is_enough = self.word in ("", "Chapter", "Section") or "." in self.name
        own = self.name if name_is_enough else f"{self.word} {self.name}"
        words = self.division.split()
        numbers = words[1::2] if words and words[0].lower() in DIVISION_LABELS else words[-1:]
        return ".".join([*numbers, own])


def chapter_labels(tables: Tables) -> dict[int, ChapterLabel]:
    """The label of each chapter, by its key. No two are alike."""
    rows = tables["chapters"].select("chapter", "kind", "title", "division").rows()
    own = list(_own_labels([(kind or CHAPTER, title) for _, kind, title, _ in rows]))
    if not any(division for *_, division in rows):
        own = list(_with_rounds(own))
    counted_afresh = len(set(zip(own, (row[3] for row in rows), strict=True))) > len(set(own))
    seen = Counter[ChapterLabel]()
    labels = {}
    for (number, _, _, division), label in zip(rows, own, strict=True):
        if counted_afresh and division:
            # A part that has no chapters in it is its own division.
            label = label._replace(division=_division_label(division).removesuffix(str(label)).strip())
        seen[label] += 1
        if seen[label] > 1:
            label = label._replace(name=f"{label.name} ({seen[label]})")
        labels[number] = label
    return labels


def _own_labels(units: Sequence[tuple[str, str | None]]) -> Iterator[ChapterLabel]:
    """An untitled unit is counted with those of its kind, or else goes on from the numbered chapter before it."""
    kinds, counted = Counter(kind for kind, _ in units), Counter[str]()
    last_numbered = None
    for kind, title in units:
        counted[kind] += 1
        if title:
            label = _from_title(title)
            last_numbered = label if label.word and kind == CHAPTER else None
        elif kind == CHAPTER and last_numbered:
            label = last_numbered
        elif kind == CHAPTER or kinds[kind] > 1:
            label = ChapterLabel("", kind.capitalize(), str(counted[kind]))
        else:
            label = ChapterLabel("", "", kind.capitalize())
        yield label


def _with_rounds(labels: list[ChapterLabel]) -> Iterator[ChapterLabel]:
    """Where the count starts again with no heading to say why, all of its second round are marked "(2)"."""
    first = next((label for label in labels if label.word == "Chapter"), None)
    rounds = 0
    for above, label in zip([None, *labels], labels, strict=False):
        rounds += label == first and above != first
        is_marked = rounds > 1 and label.word == "Chapter"
        yield label._replace(name=f"{label.name} ({rounds})") if is_marked else label


def _from_title(title: str) -> ChapterLabel:
    heading = parse_heading(title.partition(". ")[0]) or parse_heading(title)
    if heading and heading.numeral and heading.role in (CHAPTER, LETTER, DIVISION, NUMERAL, DECIMAL):
        word = CHAPTER if heading.role == NUMERAL or not heading.style else heading.style
        return ChapterLabel("", as_title(word), _numeral(heading))
    if heading and heading.role in (PROLOGUE, EPILOGUE, INTERLUDE):
        return ChapterLabel("", "", as_title(title[: len(heading.style)]))
    return ChapterLabel("", "", _shortened(as_title(title)))


def _numeral(heading: Heading) -> str:
    """As it is printed, but that "the Fourth" is 4."""
    printed = heading.numeral
    if heading.number != LAST and printed.lower().endswith(("st", "nd", "rd", "th")):
        return str(heading.number)
    return as_title(printed.upper()) if printed[0].isalpha() else printed


def _division_label(division: str) -> str:
    """`Volume II Book 3`, from the whole headings of a volume and a book."""
    headings = (parse_heading(part.partition(". ")[0]) or parse_heading(part) for part in division.split(", "))
    numbered = [heading for heading in headings if heading and heading.role == DIVISION]
    label = " ".join(f"{heading.style.capitalize()} {_numeral(heading)}" for heading in numbered)
    return label or _shortened(as_title(division))


def as_title(words: str) -> str:
    """Words that are all in one case, in the case of a title. Roman numerals stay in capitals."""
    if not (words.isupper() or words.islower()):
        return words

    def cased(word: re.Match[str]) -> str:
        if _ROMAN.fullmatch(word[0]):
            return word[0]
        return word[0].lower() if word.start() and word[0].lower() in MINOR_WORDS else word[0].capitalize()

    return re.sub(r"[^\W\d_]+(?:['’]\w+)?", cased, words)


def _shortened(title: str) -> str:
    title = title.rstrip(".")
    return title if len(title) <= LONGEST_TITLE else title[:LONGEST_TITLE].rsplit(" ", 1)[0].rstrip(",;:.") + "…"


def with_chapter_labels(rows: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """A table for people to read, with the book's own labels in place of the keys of chapters."""
    labels = {number: str(label) for number, label in tables.derived(chapter_labels).items()}
    keys = [name for name in CHAPTER_COLUMNS if name in rows.columns and rows[name].dtype.is_integer()]
    return rows.with_columns(pl.col(keys).replace_strict(labels, default=None, return_dtype=pl.String))


def chapters_by_label(tables: Tables, numbers: Sequence[int]) -> str:
    """Some chapters as a caption names them: `chapters 1–3, 7`, `chapters I–III` or `Prologue to Chapter II`."""
    labels = tables.derived(chapter_labels)
    ends = [(labels[first], labels[last]) for first, last in runs(numbers)]
    if all(label.word == "Chapter" and not label.division for pair in ends for label in pair):
        listed = ", ".join(first.name if first == last else f"{first.name}–{last.name}" for first, last in ends)
        return f"chapter {listed}" if len(numbers) == 1 else f"chapters {listed}"
    return ", ".join(str(first) if first == last else f"{first} to {last}" for first, last in ends)


def parse_chapters(tables: Tables, typed: str) -> list[range]:
    """The keys that a user means. A bare number is a key; anything else is a label, a title or a division."""
    try:
        return parse_ranges(typed)
    except ValueError:
        known = tables.derived(_ways_of_naming)
    pieces = [typed] if _key(typed) in known else [piece.strip() for piece in re.split(r"[,;]", typed)]
    return [_parse_piece(tables, piece) for piece in pieces if piece]


def _parse_piece(tables: Tables, piece: str) -> range:
    if found := _named(tables, piece):
        return found
    for sign in _RANGE_SIGN.finditer(piece):
        before, after = piece[: sign.start()], piece[sign.end() :]
        first = _named(tables, before)
        shared_words = "" if before.isdecimal() else " ".join(before.split()[:-1])  # "Chapter 3-5"
        last = (shared_words and _named(tables, f"{shared_words} {after}")) or (first and _named(tables, after))
        if first and last and first.start < last.stop:
            return range(first.start, last.stop)
    raise UsageError(f"{piece!r} does not name any chapters of this book.", HOW)


def _named(tables: Tables, name: str) -> range | None:
    if name.isdecimal() and len(name) < 10:
        return range(int(name), int(name) + 1)
    found = tables.derived(_ways_of_naming).get(_key(name), [])
    if len(found) > 1:
        labels = tables.derived(chapter_labels)
        choices = first_few(f"'{labels[numbers.start]}'" for numbers in found)
        raise UsageError(f"Several chapters are called {name!r}.", f"Say which: {choices}.")
    return found[0] if found else None


def _ways_of_naming(tables: Tables) -> dict[Key, list[range]]:
    """The chapters that each name may mean. A whole label means its own chapter alone."""
    labels = tables.derived(chapter_labels)
    ways: dict[Key, list[range]] = defaultdict(list)
    divisions: dict[Key, list[int]] = defaultdict(list)
    for number, kind, title, division in tables["chapters"].select("chapter", "kind", "title", "division").rows():
        label = labels[number]
        names = [f"{label.word} {label.name}", title or ""]
        if title and (heading := parse_heading(title)):
            names.append(heading.rest)
        if kind in (CHAPTER, SECTION):
            names += [label.name, f"{label.division} {label.name}", f"{CHAPTER} {label.name}"]
        for key in dict.fromkeys(map(_key, names)):
            ways[key].append(range(number, number + 1))
        if division:
            divisions[_key(_division_label(division))].append(number)
    for key, numbers in divisions.items():
        ways[key] = [range(first, last + 1) for first, last in runs(numbers)]
    whole = {_key(str(label)): [range(number, number + 1)] for number, label in labels.items()}
    return {key: found for key, found in (ways | whole).items() if key}


def _key(name: str) -> Key:
    """Letter case, punctuation and the way of writing a number make no difference: `ch. 4` is `Chapter IV`."""
    tokens = []
    for token in (found.group().casefold() for found in _TOKEN.finditer(name)):
        heading = parse_heading(token.upper())
        if heading and heading.role == NUMERAL and not heading.rest:
            token = str(heading.number)
        tokens.append(FULL_LABELS.get(token, token))
    return tuple(tokens)
