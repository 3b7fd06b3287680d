"""The numbers that Word prints by itself, such as "Chapter 3", which are nowhere in the text."""

import re
from collections import defaultdict

from inquit.english.numbers import in_roman, in_words
from inquit.readers.docx.styles import Properties
from inquit.readers.docx.xml import attribute, whole_number
from inquit.readers.markup import Element

LEVELS = 9
LONGEST_PATTERN = 100  # characters


class Numbering:
    """Counts the numbered paragraphs, which must be given in order."""

    def __init__(self, root: Element | None) -> None:
        definitions = () if root is None else root.iterfind("{*}abstractNum")
        lists = () if root is None else root.iterfind("{*}num")
        self._definitions = {attribute(node, "abstractNumId"): _by_level(node, "{*}lvl") for node in definitions}
        self._lists = {attribute(node, "numId"): node for node in lists}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)  # Lists of one definition share their count.
        self._restarted: set[tuple[str, int]] = set()

    def next_number(self, paragraph: Properties) -> str:
        """What is printed before a paragraph, if anything."""
        reference = paragraph.get("numPr")
        list_id = "" if reference is None else attribute(reference.find("{*}numId"))
        if reference is None or list_id not in self._lists:
            return ""
        definition = attribute(self._lists[list_id].find("{*}abstractNumId"))
        levels = self._definitions.get(definition, {}) | _by_level(self._lists[list_id], "{*}lvlOverride/{*}lvl")
        depth = whole_number(reference.find("{*}ilvl"), _level_of_style(levels, attribute(paragraph.get("pStyle"))))
        if depth not in levels:
            return ""
        counts = self._counts[definition]
        self._advance(counts, list_id, depth, _start(levels[depth]))
        return _printed(levels, depth, counts)

    def _advance(self, counts: dict[int, int], list_id: str, depth: int, start: int) -> None:
        counts[depth] = counts.get(depth, start - 1) + 1
        override = _by_level(self._lists[list_id], "{*}lvlOverride").get(depth)
        if override is not None and (list_id, depth) not in self._restarted:
            self._restarted.add((list_id, depth))
            counts[depth] = whole_number(override.find("{*}startOverride"), counts[depth])
        levels = self._definitions.get(attribute(self._lists[list_id].find("{*}abstractNumId")), {})
        for deeper in range(depth + 1, LEVELS):
            runs_on = deeper in levels and attribute(levels[deeper].find("{*}lvlRestart")) == "0"
            if not runs_on:
                counts.pop(deeper, None)


def _by_level(node: Element, path: str) -> dict[int, Element]:
    depths = {str(depth): depth for depth in range(LEVELS)}
    return {depths[key]: level for level in node.iterfind(path) if (key := attribute(level, "ilvl")) in depths}


def _level_of_style(levels: dict[int, Element], style: str) -> int:
    return next((depth for depth, level in levels.items() if style and attribute(level.find("{*}pStyle")) == style), 0)


def _start(level: Element) -> int:
    return whole_number(level.find("{*}start"), 0)


def _printed(levels: dict[int, Element], depth: int, counts: dict[int, int]) -> str:
    """A level's pattern, with the count of the first level for `%1`, and so on."""

    def count_of(placeholder: re.Match[str]) -> str:
        at = int(placeholder[1]) - 1
        if at not in levels:
            return ""
        return _written(counts.get(at, _start(levels[at])), attribute(levels[at].find("{*}numFmt")))

    pattern = attribute(levels[depth].find("{*}lvlText"))[:LONGEST_PATTERN]
    return re.sub(r"%([1-9])", count_of, pattern).strip() if "%" in pattern else ""


def _written(number: int, style: str) -> str:
    if style in ("upperRoman", "lowerRoman"):
        return in_roman(number) if style == "upperRoman" else in_roman(number).lower()
    if style in ("cardinalText", "ordinalText"):
        return in_words(number, ordinal=style == "ordinalText").capitalize()
    return "" if style == "none" else str(number)
