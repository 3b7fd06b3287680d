"""TEI, P4 and P5: ELTeC at every level, TCP, Project Gutenberg's, and others like them."""

import re
from dataclasses import replace
from typing import Any

from lxml import etree

from inquit.readers import draft as kinds
from inquit.readers import metadata
from inquit.readers.compose import Composer, Font
from inquit.readers.draft import Block, TextDraft
from inquit.readers.markup import Element, first_words, local_name, words_of
from inquit.readers.structure.headings import parse_heading

_BLOCK_NAMES = """ab argument back body byline closer dateline div docImprint docTitle epigraph figure floatingText
front head item label lg list opener p postscript row salute signed sp speaker table titlePage titlePart trailer"""
BLOCKS = frozenset(_BLOCK_NAMES.split())
UNSEEN = frozenset(
    {"del", "figDesc", "index", "divGen", "interpGrp", "spanGrp", "teiHeader", "certainty", "wit", "witDetail"}
)
ALTERNATIVES = frozenset({"choice", "app", "rdgGrp", "pgIf"})
REJECTED = frozenset({"sic", "orig", "abbr"})  # of the readings in a <choice>
ASIDES = {"note": kinds.NOTE, "fw": kinds.RUNNING_HEAD, "figure": kinds.CAPTION}
KINDS = {
    "front": kinds.FRONT,
    "titlePage": kinds.FRONT,
    "back": kinds.BACK,
    "trailer": kinds.BACK,
    "epigraph": kinds.EPIGRAPH,
    "argument": kinds.EPIGRAPH,
}
DIVISION_KINDS = (
    dict.fromkeys(("titlepage", "title_page", "dedication", "preface"), kinds.FRONT)
    | dict.fromkeys(("contents", "table_of_contents", "toc"), kinds.CONTENTS)
    | {"notes": kinds.NOTE}
)
UNITS = dict.fromkeys(("group", "volume", "book", "part"), kinds.DIVISION) | {
    unit: unit for unit in (kinds.CHAPTER, kinds.LETTER, kinds.PROLOGUE, kinds.EPILOGUE)
}
SECTIONS = frozenset({"section", "subsection", "subchapter", "scene", "tb", "break", "separator"})
POINTING = frozenset({"said", "q", "rs", "persName"})  # may say who is speaking, or who is meant

_NUMBERED_DIVISION = re.compile(r"div\d")
_JOINS_LEFT = re.compile(r"[,.;:!?)\]”’»—–-]+\Z|(?:['’](?:s|d|ll|re|ve|m|t)|n['’]t)\Z", re.IGNORECASE)
_JOINS_RIGHT = frozenset({"(", "[", "“", "‘", "«", "—", "–", "--", "-"})
_PAGE_PREFIX = re.compile(r"\A\s*p\. ?\d+(?=[A-Z])")

Located = tuple[str, Element, int, int]


def is_tei(root: Element) -> bool:
    return local_name(root).lower() in ("tei", "tei.2", "teicorpus")


def read(root: Element) -> tuple[TextDraft, list[Located]]:
    """The draft, and where each element that may point at a person lies in it."""
    writer = _Writer()
    for text in root.iter("{*}text"):
        if next(text.iterancestors("{*}text", "{*}teiHeader"), None) is None:
            writer.walk(text)
    draft = writer.composer.draft(_metadata(root))
    located = [
        (name, node, end - len(draft.text[start:end].lstrip()), end) for name, node, start, end in writer.located
    ]
    return draft, sorted(located, key=lambda found: (found[2], -found[3]))


class _Writer:
    def __init__(self) -> None:
        self.composer = Composer()
        self.located: list[Located] = []
        self._units: list[str] = []  # for each open division, what it is
        self._passed_over: set[Element] = set()
        self._in_quotation = False  # between straight marks that are tokens

    def walk(self, text: Element) -> None:
        composer = self.composer
        outer: list[tuple[str, Block, Font, int]] = []
        walk = etree.iterwalk(text, ("start", "end"))
        for event, node in walk:
            if event == "start":
                name = _NUMBERED_DIVISION.sub("div", local_name(node))
                outer.append((name, composer.style, composer.font, composer.length))
                if self._enter(name, node):
                    composer.write(_PAGE_PREFIX.sub("", node.text or "") if name == "head" else node.text)
                else:
                    walk.skip_subtree()
                continue
            name, composer.style, composer.font, start = outer.pop()
            self._leave(name, node)
            if name in POINTING:
                self.located.append((name, node, start, composer.length))
            composer.write(node.tail)

    def _enter(self, name: str, node: Element) -> bool:
        """Take an element's opening into account, and say whether its content is part of the running text."""
        composer = self.composer
        if name in ("w", "pc"):
            self._token(words_of(node), node.get("join"))
            return False
        if name in ASIDES:
            composer.aside(ASIDES[name], words_of(node))
        if name in ASIDES or name in UNSEEN or node in self._passed_over:
            return False
        if name in ALTERNATIVES:
            self._passed_over.update(_other_readings(name, node))
            _drop_space(node)
        if _is_italic(name, node):
            composer.font = Font(italic=True)
        if _is_section_break(name, node):
            composer.upcoming["ruled"] = True
        if name in BLOCKS:
            composer.new_block()
            self._restyle(name, node)
        elif name in ("q", "said"):
            composer.open_quotation(first_words(node) if node.get("direct") != "false" else "")
        elif node.get("break") == "no" or node.get("ref") in ("char:EOLhyphen", "char:EOLunhyphen"):
            composer.glue()
            return False
        elif name in ("lb", "l"):
            composer.new_line()
        elif name == "cell":
            composer.space()
        elif name == "gap":
            composer.write("•" if "letter" in node.get("extent", "") else " … ")
        if name in ("quote", "lg"):
            composer.style = replace(composer.style, indented=True)
        return name != "gap"

    def _leave(self, name: str, node: Element) -> None:
        if name in ("q", "said"):
            self.composer.close_quotation(with_mark=not re.search(r"post:\s*none", node.get("rend", "")))
        elif name == "l":
            self.composer.new_line()
        elif name in BLOCKS and name not in ASIDES:
            self.composer.new_block()
            self._in_quotation = False
        if name == "div":
            self._units.pop()

    def _restyle(self, name: str, node: Element) -> None:
        style = self.composer.style
        kind, parent = KINDS.get(name), node.getparent()
        if name == "div":
            kind = self._enter_division(node)
        is_head = name == "head" and parent is not None and local_name(parent).startswith(("div", "body"))
        self.composer.style = replace(style, kind=kind or style.kind, level=(len(self._units) + 1) * is_head)

    def _enter_division(self, node: Element) -> str | None:
        """Note what the division opens, and return the kind of its text if that changes."""
        sort = node.get("type", "").lower()
        heading = parse_heading(words_of(node.find("{*}head")))
        unit = UNITS.get(sort, "")
        if heading and heading.role in (kinds.PROLOGUE, kinds.EPILOGUE) and (unit != kinds.CHAPTER or not heading.rest):
            unit = heading.role if unit != kinds.CHAPTER or heading.style in ("prologue", "epilogue") else unit
        inset = kinds.CHAPTER in self._units or next(node.iterancestors("{*}floatingText", "{*}q"), None) is not None
        self._units.append("" if inset else unit)
        if self._units[-1]:
            self.composer.upcoming["opens"] = self._units[-1]
        if not inset:
            self.composer.upcoming["listed"] = True
        elif sort in SECTIONS:
            self.composer.upcoming["ruled"] = True
        return kinds.BODY if unit in (kinds.PROLOGUE, kinds.EPILOGUE) else DIVISION_KINDS.get(sort)

    def _token(self, token: str, join: str | None) -> None:
        """A word or a mark of a tokenised text, whose spacing has to be rebuilt."""
        left, right = bool(_JOINS_LEFT.match(token)), token in _JOINS_RIGHT
        if token == '"':
            left, right = self._in_quotation, not self._in_quotation
            self._in_quotation = right
        if left or join in ("left", "both"):
            self.composer.glue()
        self.composer.space()
        self.composer.write(token)
        if right or join in ("right", "both"):
            self.composer.glue()


def _other_readings(name: str, node: Element) -> list[Element]:
    """Of the alternatives that an element holds, all but the one that is read.

    That is an editor's correction or lemma, or else the first. In Gutenberg's `<pgIf>`, it is the one for markup.
    """
    if name == "choice":
        readings = list(node)
        preferred = [child for child in readings if local_name(child) not in REJECTED]
    elif name in ("app", "rdgGrp"):
        readings = [child for child in node if local_name(child) in ("lem", "rdg", "rdgGrp")]
        preferred = [child for child in readings if local_name(child) == "lem" or child.find("{*}lem") is not None]
    else:
        readings, preferred = list(node), node.findall("{*}else")
    chosen = (preferred or readings)[:1]
    return [child for child in readings if child not in chosen]


def _drop_space(node: Element) -> None:
    """The space between alternatives only lays out the file."""
    node.text = (node.text or "").strip()
    for child in node:
        child.tail = (child.tail or "").strip()


def _is_italic(name: str, node: Element) -> bool:
    rendition = node.get("rend") or node.get("rendition") or node.get("style")
    return "ital" in rendition.lower() if rendition else name in ("hi", "emph")


def _is_section_break(name: str, node: Element) -> bool:
    if name == "milestone":
        return not SECTIONS.isdisjoint(node.get(key, "").lower() for key in ("unit", "type"))
    return name == "ornament" or (name == "space" and node.get("dim") == "vertical")


def _metadata(root: Element) -> dict[str, Any]:
    """The header's own date is the file's. The book's is its first edition's, or else its source's."""
    statement = "{*}teiHeader/{*}fileDesc/{*}titleStmt/"
    title = re.split(r"\s*: ELTeC| / ", words_of(root.find(statement + "{*}title")))[0].replace(" :", ":")
    author = metadata.natural_order(words_of(root.find(statement + "{*}author")))
    source = "{*}teiHeader//{*}sourceDesc//"
    years = [
        year
        for path in (source + "{*}bibl[@type='firstEdition']//{*}date", ".//{*}creation//{*}date", source + "{*}date")
        if (dates := [metadata.known(year=words_of(date) or date.get("when")) for date in root.iterfind(path)])
        for year in sorted(date["year"] for date in dates if date)[:1]
    ]
    return metadata.known(title=title, author=author, year=years[0] if years else None)
