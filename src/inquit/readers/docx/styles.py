"""The formatting of a paragraph or a run: its own, then its style's, then that of the styles it is based on."""

import re
from collections.abc import Iterator

from inquit.readers.docx.xml import attribute, is_on, whole_number
from inquit.readers.draft import BODY, CAPTION, CONTENTS, EPIGRAPH, FRONT, Block
from inquit.readers.markup import Element, local_name

# By a style's built-in name, which is English whatever the language of its id.
KINDS = {"subtitle": FRONT, "author": FRONT, "date": FRONT, "toc": CONTENTS, "caption": CAPTION, "epigraph": EPIGRAPH}
BODY_LEVEL = 9  # the outline level of text that is no heading
LONGEST_CHAIN = 20  # of styles based on each other, which in a damaged file may be a circle

Properties = dict[str, Element]


class Styles:
    def __init__(self, root: Element | None) -> None:
        found = () if root is None else root.iter("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in found}
        self._inherited: dict[tuple[str, str], Properties] = {}

    def of_paragraph(self, paragraph: Element) -> Properties:
        own = _properties(paragraph, "pPr")
        return self._of_style(attribute(own.get("pStyle")), "pPr") | own

    def of_run(self, run: Element, paragraph: Properties) -> Properties:
        own = _properties(run, "rPr")
        from_paragraph = self._of_style(attribute(paragraph.get("pStyle")), "rPr")
        return from_paragraph | self._of_style(attribute(own.get("rStyle")), "rPr") | own

    def block(self, paragraph: Properties) -> Block:
        """An empty block with the paragraph's kind, level and alignment."""
        names = [self._name(key) for key in self._chain(attribute(paragraph.get("pStyle")))]
        name = names[0] if names else ""
        kind = KINDS.get(name.rstrip("0123456789"), BODY)
        return Block(
            0,
            0,
            kind,
            level=_level(names, paragraph) if kind == BODY else 0,
            indented="quot" in name,
            centred=attribute(paragraph.get("jc")) == "center",
        )

    def _chain(self, key: str) -> Iterator[str]:
        """The id of a style, and those of the styles that it is based on, nearest first."""
        for _ in range(LONGEST_CHAIN):
            if not key:
                return
            yield key
            key = attribute(self._styles[key].find("{*}basedOn")) if key in self._styles else ""

    def _name(self, key: str) -> str:
        name = attribute(self._styles[key].find("{*}name")) if key in self._styles else key
        return name.lower().replace(" ", "")

    def _of_style(self, key: str, group: str) -> Properties:
        if (key, group) not in self._inherited:
            merged: Properties = {}
            for style in (self._styles[base] for base in self._chain(key) if base in self._styles):
                merged = _properties(style, group) | merged
            self._inherited[key, group] = merged
        return self._inherited[key, group]


def has(properties: Properties, switch: str) -> bool:
    return is_on(properties.get(switch))


def _properties(node: Element, group: str) -> Properties:
    return {local_name(child): child for child in node.iterfind(f"{{*}}{group}/*")}


def _level(names: list[str], paragraph: Properties) -> int:
    """The title's level is 1, and that of Heading 1 is 2. `names` are those of the paragraph's chain of styles."""
    if names[:1] == ["title"]:
        return 1
    if "outlineLvl" in paragraph:
        outline = whole_number(paragraph["outlineLvl"], BODY_LEVEL)
        return outline + 2 if outline < BODY_LEVEL else 0
    headings = (re.fullmatch(r"heading([1-9])|title", name) for name in names)
    return next((int(heading[1] or 0) + 1 for heading in headings if heading), 0)
