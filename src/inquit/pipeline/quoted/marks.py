"""What each quotation mark can do, judged by the characters around it."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from inquit.english.dialect import CLIPPED_BACK, CLIPPED_FRONT

DOUBLE, SINGLE, ANGLE, SMALL_ANGLE = '"', "'", "«", "‹"
CORNER, HOLLOW_CORNER = "「", "『"
FAMILIES = (
    dict.fromkeys(('"', "“", "”", "„", "‟", "``", "''"), DOUBLE)
    | dict.fromkeys("'‘’‚`", SINGLE)
    | dict.fromkeys("«»", ANGLE)
    | dict.fromkeys("‹›", SMALL_ANGLE)
    | dict.fromkeys("「」｢｣", CORNER)
    | dict.fromkeys("『』", HOLLOW_CORNER)
)
_DIRECTED = {"“": True, "„": True, "‘": True, "«": True, "‹": True, "”": False, "’": False, "»": False, "›": False}

_MARK = re.compile(r"""["“”„‟«»‹›「」｢｣『』]|``|''(?!\w)(?<![a-z]'')|['‘’‚`](?:(?<![^\W_].)|(?![^\W_]))""")
_WORD = re.compile(r"[^\W_]*")
_LAST_LETTERS = re.compile(r"[^\W_]*\Z")
_DASHES = "-—–―"


class Role(Enum):
    OPEN = auto()
    CLOSE = auto()
    EITHER = auto()
    ELISION = auto()  # 'tis: it opens only if a closing mark needs it
    WEAK = auto()  # Petrel': it closes unless a surer mark follows
    POSSESSIVE = auto()  # girls', comin': it closes only a quoted word or two


@dataclass(slots=True)
class Mark:
    """`ahead` is the role of the next mark of the family that surely opens or closes; `weak_ahead` is the best
    doubtful closing mark before that one."""

    start: int
    end: int
    family: str
    role: Role
    ahead: Role | None = None
    weak_ahead: Role | None = None


def find_marks(text: str, start: int, end: int) -> list[Mark]:
    """The marks of one paragraph, without the apostrophes inside words."""
    marks = []
    for found in _MARK.finditer(text, start, end):
        family = FAMILIES[found.group()]
        before = text[max(start, found.start() - 3) : found.start()].rstrip("_*")[-1:]
        after = text[found.end() : min(end, found.end() + 3)].lstrip("_*")[:1]
        role = _single_role(text, found, before, after) if family == SINGLE else _role(found.group(), before, after)
        if role:
            marks.append(Mark(*found.span(), family, role))
    _look_ahead(marks)
    return marks


def _role(mark: str, before: str, after: str) -> Role:
    if FAMILIES[mark] in (CORNER, HOLLOW_CORNER):  # These are often set with no space beside them.
        return Role.OPEN if mark in "「｢『" else Role.CLOSE
    if not before or not after:
        return Role.CLOSE if before else Role.OPEN
    free_left, free_right = before.isspace() or before in "([", after.isspace() or after in ".,;:!?)]"
    if free_left and (free_right or after in _DASHES):
        return Role.EITHER if mark not in _DIRECTED else Role.OPEN if _DIRECTED[mark] else Role.CLOSE
    if free_left != free_right:
        return Role.OPEN if free_left else Role.CLOSE
    return Role.OPEN if before in _DASHES and after.isalpha() and _DIRECTED.get(mark) else Role.EITHER


def _single_role(text: str, found: re.Match[str], before: str, after: str) -> Role | None:
    if before.isalnum():
        if text[found.start() - 1] in "_*" and after.isalnum():  # _Petrel_'s
            return None
        word = _LAST_LETTERS.search(text, max(found.start() - 6, 0), found.start())
        ending = word.group().lower() if word else ""
        return Role.POSSESSIVE if ending.endswith(("s", "in", "sel")) or ending in CLIPPED_BACK else Role.WEAK
    if not after.isalnum():
        role = _role(found.group(), before, after)
        return Role.CLOSE if role is Role.EITHER and before in ".,;:!?" else role
    if found.group() == "’" and text[found.start() - 1 : found.start()] not in ("-", "—"):
        return Role.CLOSE if before and before in ",!?" else None
    word = _WORD.match(text, found.end())
    opening = word.group() if word else ""
    if opening == "s" or (before == "." and opening.islower()):  # Mr. B.'s
        return None
    clipped = opening.lower() in CLIPPED_FRONT and (opening.islower() or opening.lower().startswith(("tis", "tw")))
    return Role.ELISION if clipped or found.group() == "’" or (opening.isdigit() and len(opening) == 2) else Role.OPEN


def _look_ahead(marks: list[Mark]) -> None:
    sure: dict[str, Role] = {}
    weak = None
    for mark in reversed(marks):
        mark.ahead, mark.weak_ahead = sure.get(mark.family), weak
        if mark.role in (Role.OPEN, Role.CLOSE, Role.EITHER):
            sure[mark.family] = mark.role
            weak = None if mark.family == SINGLE else weak
        elif mark.role is Role.WEAK or (mark.role is Role.POSSESSIVE and weak is None):
            weak = mark.role
