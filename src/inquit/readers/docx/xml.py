"""WordprocessingML's way of giving values, and its tracked changes."""

from lxml import etree

from inquit.readers.markup import Element

# Deleted and moved text, superseded formatting, and the glosses above a word.
_REJECTED = ("del", "moveFrom", "pPrChange", "rPrChange", "sectPrChange", "rt")
JOINS_NEXT = "joinsNext"  # an attribute of ours, for a paragraph whose mark has been deleted


def attribute(node: Element | None, name: str = "val") -> str:
    """An attribute in any namespace: strict and transitional files have different ones."""
    values = () if node is None else node.items()
    return next((str(value) for key, value in values if str(key).endswith("}" + name)), "")


def is_on(switch: Element | None) -> bool:
    """A switch such as `<w:b/>` is on unless its value says that it is off."""
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def whole_number(node: Element | None, otherwise: int) -> int:
    value = attribute(node)
    return int(value) if value.isdecimal() and len(value) < 7 else otherwise


def accept_changes(root: Element) -> Element:
    """The part as it reads with all changes accepted, and with one copy of whatever it holds twice."""
    for mark in list(root.iter("{*}del", "{*}moveFrom")):
        holder = next(mark.iterancestors("{*}pPr", "{*}trPr"), None)
        owner = None if holder is None else holder.getparent()
        if owner is None:
            continue
        if owner.find("{*}trPr") is None:
            owner.set(JOINS_NEXT, "true")
        else:
            owner.clear()
    etree.strip_elements(root, *(f"{{*}}{name}" for name in _REJECTED), with_tail=False)
    for alternatives in list(root.iter("{*}AlternateContent")):
        del alternatives[:-1]
    return root
