"""A book's title, author and year, from the fields of a file or from its opening pages."""

import re
from typing import Any

from inquit.english.imprints import BYLINE, FIRST_PUBLISHED, NO_TITLE, YEAR
from inquit.english.paratext import MANUSCRIPT_DETAILS
from inquit.readers.structure.headings import is_title, parse_heading, plain_words

OPENING = 6000  # characters after the licence in which the title page is looked for
LONGEST_FIELD = 1000  # characters; the rest of a title or an author is not read

_FIELD = r"(?im)^[ \t#]*{}:[ \t]*(\S.*(?:\n[ \t]+\S.*)*)"
_OLD_HEADER = re.compile(r"Project Gutenberg(?:'s)?(?: E-?(?:text|book))?(?: of|,)? ([^*\n]+?),? by ([^*\n#]+)", re.I)
_DATED = re.compile(rf"\({YEAR}\)\Z")


def known(**fields: object) -> dict[str, Any]:
    """The fields that hold something, tidied. A `year` may be any text with a year in it."""
    found: dict[str, Any] = {name: " ".join(str(value or "").split()) for name, value in fields.items()}
    if "year" in found:
        year = re.search(rf"(?<!\d){YEAR}(?!\d)", found["year"])
        found["year"] = int(year.group()) if year else ""
    return {name: value for name, value in found.items() if str(value).lower() not in NO_TITLE}


def natural_order(author: str) -> str:
    """ "Vane, Ruth (1801-1870)" as "Ruth Vane"."""
    parts = [part.strip() for part in re.sub(r"\(.*?\)|\[.*?\]", "", author[:LONGEST_FIELD]).split(",")]
    parts = [part for part in parts if part and not re.search(r"\d", part)]
    is_inverted = len(parts) > 1 and not re.match(r"(?:Jr|Sr|Esq|Bart)\b", parts[1])
    return f"{parts[1]} {parts[0]}" if is_inverted else ", ".join(parts)


def from_title(title: str) -> dict[str, Any]:
    """What a file's title field says, as in "The Weir, by Ruth Vane", unless it is only the name of a file."""
    title = title[:LONGEST_FIELD]
    if re.search(r"\.(?:docx?|pdf|txt|html?|odt|rtf|indd|tex)\b|^Microsoft Word|^(?:Untitled|Document)\b", title):
        return {}
    title = re.sub(r"(?i)^(?:The )?Project Gutenberg(?:'s)?(?: E-?(?:text|book))?(?: of|,)? |\s*\|.*", "", title)
    title, _, author = title.partition(", by ")
    return known(title=title, author=author.rstrip("."))


def from_header(text: str) -> dict[str, Any]:
    """What a Gutenberg header, or labelled lines like its own, say. Its release date is no year of publication."""
    head = text[: 3 * OPENING]
    labels = {"title": "Title", "author": "Author", "year": "(?:Year|Original publication|First published)"}
    fields = {name: re.search(_FIELD.format(label), head) for name, label in labels.items()}
    old = _OLD_HEADER.search(head[:300])
    found = known(title=old[1], author=old[2]) if old else {}
    return found | known(
        **{name: re.sub(r"\n\s*(?=[Aa]n? )", ": ", field[1][:LONGEST_FIELD]) for name, field in fields.items() if field}
    )


def from_title_page(lines: list[str]) -> dict[str, Any]:
    """What the blocks of front matter say. A year under a publisher's name is only that edition's."""
    lines = [words for line in lines[:20] if (words := plain_words(line))]
    details = [at for at, line in enumerate(lines) if MANUSCRIPT_DETAILS.search(line)]
    if details and details[-1] + 1 < len(lines):  # A manuscript has its writer's address above its title.
        lines = lines[details[-1] + 1 :]
        return known(title=lines[0] if is_title(lines[0]) else "") | from_title_page(lines)
    published = FIRST_PUBLISHED.search(" ".join(lines)[:OPENING])
    found = known(year=published[1]) if published else {}
    short = [
        line
        for line in lines
        if len(line) < 100 and not re.match(r"(?i)\w+ed (?:by|from)|(?:title|author|year|note):", line)
    ]
    short = re.sub(r"(?im)^by\n", "by ", "\n".join(short)).split("\n")
    for at, line in enumerate(short[:6]):
        if byline := BYLINE.match(line):
            years = [dated[1] for near in short[: at + 2] if (dated := _DATED.search(near))]
            years += [near for near in short[at + 1 : at + 2] if re.fullmatch(YEAR, near)]
            title = short[0] if at else byline[1]
            return known(title=title, author=byline[2], year=years[0] if years else "") | found
    is_headed = len(short) == 1 and short[0] and is_title(short[0]) and not parse_heading(short[0])
    return known(title=short[0] if is_headed else "") | found
