"""The places where a story could begin: the headings that give a title."""

import re
from dataclasses import dataclass, replace

import polars as pl

from inquit.core.people import name_key
from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.english.headings import CONTINUED, STORY_LABELS
from inquit.readers.draft import CHAPTER, DIVISION, FRONT, HEADING
from inquit.readers.structure.headings import NUMERAL, Heading, is_title, parse_heading, plain_words

LONGEST_TITLE = 120  # characters
STRAY_LINES = 1000  # characters above the first title that are no story of their own


@dataclass(frozen=True)
class Opening:
    """A title, or the start of the book."""

    start: int
    title: str | None
    labelled: bool = False  # "Chapter IV. The Weir"
    restarts: bool = False  # a section 1 begins under the title
    inside_count: bool = False  # a count of sections that began under an earlier title goes on


@dataclass(frozen=True)
class _Gap:
    """The headings between two paragraphs: their new titles, and the numbers before and after the first of those."""

    start: int
    paragraph: int
    titles: list[str]
    own_number: Heading | None
    section_number: Heading | None


def find_openings(tables: Tables) -> list[Opening]:
    """The start of the book, and each later heading with a title that has not been used before."""
    first = Opening(tables["chapters"]["start"][0], _title_in_front_matter(tables))
    gaps = _read_gaps(tables, used={_key(first.title or "")})
    openings = [first]
    for gap, inside_count in zip(gaps, _inside_counts(gaps), strict=True):
        if not gap.titles or gap.paragraph == tables["paragraphs"].height:
            continue
        opening = _opening(gap, inside_count)
        untitled_so_far = openings == [first] and first.title is None
        if gap.paragraph == 0 or (untitled_so_far and gap.start - first.start < STRAY_LINES):
            openings[0] = replace(opening, start=min(first.start, gap.start))
        elif not _introduces(tables, gap.paragraph - 1):
            openings.append(opening)
    return openings


def _opening(gap: _Gap, inside_count: bool) -> Opening:
    number = gap.own_number
    return Opening(
        gap.start,
        title=". ".join(gap.titles[-2:]),
        labelled=number is not None and number.role != NUMERAL and number.style not in STORY_LABELS,
        restarts=gap.section_number is not None and gap.section_number.number == 1,
        inside_count=inside_count,
    )


def _read_gaps(tables: Tables, used: set[str]) -> list[_Gap]:
    headings = tables["structure"].filter(kind=HEADING)
    following = tables["paragraphs"]["start"].search_sorted(headings["start"])
    headings = headings.with_columns(texts(tables.text, headings), paragraph=following)
    groups = headings.group_by("paragraph", maintain_order=True).agg(pl.col("start").first(), "text")
    return [_read_gap(start, paragraph, lines, used) for paragraph, start, lines in groups.iter_rows()]


def _read_gap(start: int, paragraph: int, lines: list[str], used: set[str]) -> _Gap:
    """`used` gains the titles. One that comes again is a running head, or the name of whose turn it is to tell."""
    titles: list[str] = []
    number = None
    for line in lines:
        heading = parse_heading(line)
        if heading and heading.role not in (CHAPTER, DIVISION, NUMERAL):
            continue
        if heading and titles:
            return _Gap(start, paragraph, titles, number, heading)
        number = heading or number
        title = plain_words(heading.rest if heading else line).rstrip(".,")
        if _could_be_title(title) and _key(title) not in used:
            used.add(_key(title))
            titles.append(title)
    if titles:
        return _Gap(start, paragraph, titles, number, None)
    return _Gap(start, paragraph, [], None, number)


def _key(title: str) -> str:
    """To a reader, "Ruth, 1914" and "Ruth, 1919" are one title."""
    return " ".join(re.findall(r"[^\W\d]+", name_key(title)))


def _could_be_title(words: str) -> bool:
    is_aside = words.startswith("[") or words.endswith(":")
    return any(map(str.isalpha, words)) and not is_aside and not CONTINUED.search(words)


def _inside_counts(gaps: list[_Gap]) -> list[bool]:
    """For each gap, whether its title is that of a story's next section, or stands between two sections."""
    inside = []
    last_section, last_title = None, None
    for at, gap in enumerate(gaps):
        if gap.own_number:
            is_inside = _follows(gap.own_number, last_section) and not _follows(gap.own_number, last_title)
            if is_inside:
                last_section = gap.own_number
            else:
                last_title = gap.own_number
        else:
            later = (gaps[other].own_number or gaps[other].section_number for other in range(at, len(gaps)))
            next_number = next(filter(None, later), None)
            is_inside = _follows(next_number, last_section) or _follows(next_number, last_title)
        last_section = gap.section_number or last_section
        inside.append(is_inside)
    return inside


def _follows(heading: Heading | None, earlier: Heading | None) -> bool:
    if heading is None or earlier is None:
        return False
    return heading.role == earlier.role and heading.number == earlier.number + 1


def _introduces(tables: Tables, paragraph: int) -> bool:
    """Whether a paragraph leads into what follows, as one does into a notice or a headline."""
    end = tables["paragraphs"]["end"][paragraph]
    return tables.text[max(end - 4, 0) : end].rstrip("—–-").endswith((":", ","))


def _title_in_front_matter(tables: Tables) -> str | None:
    """A first story's title is easily taken for the last line of the title page."""
    above = tables["structure"].filter(pl.col("end") <= tables["chapters"]["start"][0]).tail(1).filter(kind=FRONT)
    lines = "".join(texts(tables.text, above)).strip().splitlines()
    last = plain_words(lines[-1]).rstrip(".") if len(lines) > 1 else ""
    is_credit = ":" in last or last.lower().startswith("by ")
    return last if len(last) <= LONGEST_TITLE and is_title(last) and _could_be_title(last) and not is_credit else None
