"""What a page's CSS says of its elements: which are hidden, bold, italic or centred, or have a break above."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import cssselect2
import tinycss2

from inquit.readers.markup import Element

Declarations = dict[str, str]

# What browsers do where the page says nothing.
BY_TAG: dict[str, Declarations] = {
    "b": {"font-weight": "bold"},
    "strong": {"font-weight": "bold"},
    "i": {"font-style": "italic"},
    "em": {"font-style": "italic"},
    "center": {"text-align": "center"},
}
PROPERTIES = frozenset(
    "display visibility font-weight font-style text-align page-break-before break-before page-break-after "
    "break-after margin-top margin-left".split()
)
EMS = {"em": 1.0, "rem": 1.0, "pt": 1 / 12, "px": 1 / 16, "%": 1 / 30, "in": 6.0, "cm": 2.4, "mm": 0.24}
PAGE_BREAKS = frozenset({"always", "page", "left", "right", "recto"})

_LENGTH = re.compile(r"(\d*\.?\d+)([a-z%]*)")
_ON_SCREEN = re.compile(r"\s*(?:only\s+)?(?:all|screen)\s*", re.IGNORECASE)


class Look(NamedTuple):
    """None stands for whatever the element's parent has. `space_above` is in whole lines."""

    hidden: bool = False
    bold: bool | None = None
    italic: bool | None = None
    centred: bool | None = None
    page_before: bool = False
    page_after: bool = False
    space_above: int = 0


def looks(root: Element, sheets: Iterable[str] = ()) -> dict[Element, Look]:
    """The look of each element that has one of its own. `sheets` holds the style sheets that the page links to."""
    own_sheets = [node.text or "" for node in root.iter("style")]
    from_sheets = dict(_matched(root, _matcher((*sheets, *own_sheets))))
    found = {}
    for node in root.iter():
        declared = _from_markup(node) | from_sheets.get(node, {})
        if inline := node.get("style"):
            declared |= _inline(inline)
        if declared:
            found[node] = _look(declared)
    return found


def _from_markup(node: Element) -> Declarations:
    declared = dict(BY_TAG.get(str(node.tag), {}))
    if node.get("hidden") is not None:
        declared["display"] = "none"
    if align := node.get("align"):
        declared["text-align"] = align.lower()
    return declared


def _matched(root: Element, matcher: cssselect2.Matcher | None) -> Iterator[tuple[Element, Declarations]]:
    if matcher is None:
        return
    for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree():
        # The library finds these by recursion, and remembers them: asked for in order, they never recurse deeply.
        _ = wrapper.ancestors
        declared: Declarations = {}
        for _specificity, _order, pseudo_element, declarations in matcher.match(wrapper):
            if pseudo_element is None:
                declared |= declarations
        yield wrapper.etree_element, declared


@lru_cache(maxsize=8)
def _matcher(sheets: tuple[str, ...]) -> cssselect2.Matcher | None:
    """None if no rule bears on the text. As in a browser, a rule that cannot be understood is passed over."""
    matcher, is_used = cssselect2.Matcher(), False
    for rule in (rule for sheet in sheets for rule in _rules(sheet)):
        if declarations := _declarations(rule.content):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except (cssselect2.SelectorError, RecursionError, SyntaxError):
                continue
            for selector in selectors:
                matcher.add_selector(selector, declarations)
            is_used = True
    return matcher if is_used else None


def _rules(sheet: str) -> Iterator[Any]:
    """The rules that hold on every screen."""
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and _ON_SCREEN.fullmatch(_text(rule.prelude)):
            inner = tinycss2.parse_rule_list(rule.content or [])
            yield from (rule for rule in inner if rule.type == "qualified-rule")


def _text(tokens: list[Any]) -> str:
    """The plain words and numbers among the tokens."""
    plain = (token.serialize() for token in tokens if token.type in ("ident", "number", "dimension", "percentage"))
    is_conditional = any(token.type.endswith("block") for token in tokens)
    return "" if is_conditional else " ".join(plain).lower()


@lru_cache(maxsize=1024)
def _inline(style: str) -> Declarations:
    return _declarations(style)


def _declarations(source: str | list[Any]) -> Declarations:
    found: Declarations = {}
    for declaration in tinycss2.parse_blocks_contents(source):
        if declaration.type != "declaration" or not (value := _text(declaration.value)):
            continue
        if declaration.lower_name == "margin":
            top, *others = value.split()
            found |= {"margin-top": top, "margin-left": others[2] if len(others) > 2 else [*others, top][0]}
        elif declaration.lower_name in PROPERTIES:
            found[declaration.lower_name] = value
    return found


def _look(declared: Declarations) -> Look:
    weight, slant, align = (declared.get(name) for name in ("font-weight", "font-style", "text-align"))
    is_invisible = declared.get("visibility") in ("hidden", "collapse")
    is_extract = _ems(declared.get("margin-left", "")) >= 1
    return Look(
        hidden=declared.get("display") == "none" or is_invisible,
        bold=None if weight is None else weight in ("bold", "bolder", "600", "700", "800", "900"),
        italic=None if slant is None else slant in ("italic", "oblique"),
        centred=None if align is None else align == "center",
        page_before=declared.get("break-before", declared.get("page-break-before")) in PAGE_BREAKS,
        page_after=declared.get("break-after", declared.get("page-break-after")) in PAGE_BREAKS,
        space_above=0 if is_extract else int(min(_ems(declared.get("margin-top", "")), 9)),
    )


def _ems(length: str) -> float:
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * EMS.get(found[2], 0) if found else 0
