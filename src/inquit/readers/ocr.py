"""Text that keeps the pages of print, as raw OCR and PDF do: running heads, page numbers and broken words."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches

from inquit.readers import plain
from inquit.readers.compose import Composer
from inquit.readers.decoding import tidy
from inquit.readers.draft import CHAPTER, DIVISION, LETTER, NOTE, PAGE_NUMBER, RUNNING_HEAD, TextDraft
from inquit.readers.hyphens import Mender
from inquit.readers.structure.headings import is_title, parse_heading

MAX_HEAD = 70  # characters in a running head
MAX_NOTE_LINES = 8
PAGE_LENGTH = 6000  # characters; whatever recurs at least this often may be on every page

_BROKEN_WORD = re.compile(r"[-¬\xad](?<=[a-z].) *\n[ \n]*[a-z]")
_PAGE_TURN = re.compile(r"\n *\n *(?:\d{1,4}\b.{0,60}|[A-Z].{3,60} \d{1,4}) *\n\s*\n(?:[^a-z\n]{1,60}\n\s*\n)? *[a-z]")
_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:[Pp]age )?(\d{1,4})(?: of \d+)?[-–—\]) ]*")
_WITH_NUMBER = re.compile(r"\d{1,4} \D.*|.*\D \d{1,4}")
_PUNCTUATED_NUMBER = re.compile(r"\w+(?:[.:—–-]|\Z)")
_SIGNATURE = re.compile(r"VOL[.,] ?[IVXil1]+[.,] \w{1,2}(?: \d)?|[A-Z] ?\d")
_REPEATED_MARK = re.compile(r"(?<=[^\n.,:;!?\"”—])\n[\"“] ?(?=.*\n[\"“])|(?<=[a-z-])\n[\"“] ?(?=[a-z])")


@dataclass(slots=True)
class _Line:
    """`blanks` counts the blank lines above, and `edge` says that it may be a page's first or last."""

    words: str
    indent: str
    page: int
    blanks: int
    edge: bool = False
    kind: str = ""

    @property
    def apart(self) -> bool:
        return self.blanks > 0


def read(text: str) -> TextDraft:
    """A plain text, whether or not it keeps its pages."""
    return restore(text) if is_paged(text) else plain.draft(tidy(text))


def is_paged(text: str) -> bool:
    lines = text.count("\n") + 1
    if "¬\n" in text or text.count("\f") > 2 or len(_BROKEN_WORD.findall(text)) > lines / 50:
        return True
    return len(_PAGE_TURN.findall(text)) > len(text) / (3 * PAGE_LENGTH) + 3


def restore(text: str) -> TextDraft:
    """The running text, with each page's furniture moved below the paragraph that it interrupts."""
    lines = _lines(text)
    fewest_pages = len(text) // PAGE_LENGTH + 3
    _find_page_numbers(lines, fewest_pages, "\f" in text)
    _find_running_heads(lines, fewest_pages, "\f" in text)
    _find_footnotes(lines)
    running, furniture = _join(lines, keeps_gaps="\f" in text)
    composer, mend = Composer(), Mender(running)
    for block in plain.draft(running).blocks:
        composer.style = block
        composer.new_block()
        for line in mend(_REPEATED_MARK.sub("\n", running[block.start : block.end])).split("\n"):
            composer.write(line)
            composer.new_line()
        while furniture and furniture[-1][0] <= block.end:
            _, line_aside = furniture.pop()
            composer.aside(line_aside.kind, line_aside.words)
    return composer.draft()


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    has_pages = "\f" in text
    for number, page in enumerate(text.split("\f")):
        found, blanks = [], 0
        for row in page.split("\n"):
            if words := " ".join(row.split()):
                found.append(_Line(words, row[: len(row) - len(row.lstrip())], number, blanks))
            blanks = 0 if words else blanks + 1
        for at, line in enumerate(found):
            at_break = line.apart or at + 1 == len(found) or found[at + 1].apart
            line.edge = len(line.words) <= MAX_HEAD and (min(at, len(found) - 1 - at) < 2 if has_pages else at_break)
        lines += found
    return lines


def _key(words: str) -> str:
    return re.sub(r"[\W\d_]+", "", words.lower())


def _find_page_numbers(lines: list[_Line], pages: int, has_pages: bool) -> None:
    """Unlike a chapter's number, a page's keeps step with the pages, or often falls within a sentence."""
    found = ((at, _PAGE_NUMBER.fullmatch(line.words)) for at, line in enumerate(lines) if line.edge)
    offsets = {at: int(number[1]) - lines[at].page for at, number in found if number}
    usual = Counter(offsets.values())
    in_sentences = {at for at in offsets if _interrupts(lines, at)}
    frequent = len(offsets) > pages and len(in_sentences) > len(offsets) / 5
    for at, offset in offsets.items():
        if at in in_sentences or (usual[offset] > 1 if has_pages else frequent):
            lines[at].kind = PAGE_NUMBER


def _find_running_heads(lines: list[_Line], pages: int, has_pages: bool) -> None:
    """They recur, carry the page's number or stand beside it, or break into a sentence."""
    heads = [at for at, line in enumerate(lines) if line.edge and not line.kind and _may_be_head(line.words)]
    numbered = {at for at in heads if _WITH_NUMBER.fullmatch(lines[at].words) and (lines[at].apart or has_pages)}
    recurring = Counter(_key(lines[at].words) for at in heads)
    commonest = [key for key, count in recurring.most_common(3) if count > pages / 2 and len(key) > 3]
    last_heading = ""
    for at in heads:
        words, key = lines[at].words, _key(lines[at].words)
        if _is_heading(words):
            is_head = has_pages and words == last_heading and _on_top(lines, at)
            last_heading = words
        else:
            beside_number = any(other.kind == PAGE_NUMBER for other in lines[max(at - 1, 0) : at + 2])
            is_head = bool(
                _SIGNATURE.fullmatch(words)
                or (
                    recurring[key] > 2 and (at in numbered or beside_number or (has_pages and _is_outermost(lines, at)))
                )
                or (at in numbered and len(numbered) > pages and words.isupper())
                or (at > 0 and lines[at].apart and len(numbered) > pages and get_close_matches(key, commonest, 1, 0.7))
                or (lines[at].apart and _interrupts(lines, at))
            )
        lines[at].kind = RUNNING_HEAD if is_head else ""


def _find_footnotes(lines: list[_Line]) -> None:
    """A note begins with its sign, and runs to the foot of the page."""
    for at, line in enumerate(lines):
        if line.apart and line.words[0] in "*†‡" and line.words[1:].lstrip()[:1].isupper():
            below = enumerate(lines[at + 1 : at + MAX_NOTE_LINES], at + 1)
            stop = next((n for n, other in below if other.apart or other.kind or other.page > line.page), at)
            is_called = any(line.words[0] in above.words[1:] for above in lines[max(at - 5 * MAX_NOTE_LINES, 0) : at])
            if (lines[stop].kind or lines[stop].page > line.page) and is_called:
                for part in lines[at:stop]:
                    part.kind = NOTE


def _is_outermost(lines: list[_Line], at: int) -> bool:
    return _on_top(lines, at) or at + 1 == len(lines) or lines[at + 1].page > lines[at].page


def _on_top(lines: list[_Line], at: int) -> bool:
    return all(above.kind or above.page < lines[at].page for above in lines[max(at - 1, 0) : at])


def _may_be_head(words: str) -> bool:
    if words[0] in "\"“‘'—*" or words[-1] in '"”’,':
        return False
    return bool(_SIGNATURE.fullmatch(words)) or is_title(words) or sum(map(str.isupper, words)) > len(words) / 3


def _is_heading(words: str) -> bool:
    heading = parse_heading(words)
    if heading is None or _SIGNATURE.fullmatch(words):
        return False
    return heading.role in (CHAPTER, DIVISION, LETTER) or (
        bool(heading.number) and _PUNCTUATED_NUMBER.match(words) is not None
    )


def _interrupts(lines: list[_Line], at: int) -> bool:
    """Whether a line stands apart in the middle of a sentence."""
    below = next((line for line in lines[at + 1 : at + 4] if not (line.edge and is_title(line.words))), None)
    alone = at + 1 < len(lines) and (lines[at + 1].apart or bool(_WITH_NUMBER.fullmatch(lines[at].words)))
    return (
        at > 0
        and alone
        and below is not None
        and below.words[0].islower()
        and not plain.ends_sentence(lines[at - 1].words)
    )


def _join(lines: list[_Line], keeps_gaps: bool) -> tuple[str, list[tuple[int, _Line]]]:
    """The text without its furniture, and where each piece of that stood, last first.

    Wide gaps are kept only with `keeps_gaps`: where the pages are not marked, a gap may be the turn of one.
    """
    lengths = sorted(len(line.words) for line in lines)
    width = lengths[len(lengths) * 3 // 4] if lengths else 0
    pieces, furniture, length = [], [], 0
    above, turned = None, False
    for line in lines:
        if line.kind:
            furniture.append((length, line))
            turned = True
            continue
        turned = turned or (above is not None and above.page < line.page)
        space = "\n"
        if _begins_paragraph(above, line, turned, width):
            is_wide = keeps_gaps and not turned and line.blanks > 1
            space = "\n\n\n" if is_wide else "\n\n"
        pieces.append(space + line.indent + line.words)
        length += len(pieces[-1])
        above, turned = line, False
    return "".join(pieces), furniture[::-1]


def _begins_paragraph(above: _Line | None, line: _Line, turned: bool, width: int) -> bool:
    """Across the turn of a page, a blank line means nothing."""
    if above is None or line.words[0].islower():
        return above is not None and line.apart and _is_heading(above.words)
    if not turned:
        return line.apart
    if _is_heading(line.words) or len(above.words) < 0.8 * width:
        return True
    return plain.ends_sentence(above.words) and (len(line.indent) > len(above.indent) or line.words[0] in "\"“‘'—")
