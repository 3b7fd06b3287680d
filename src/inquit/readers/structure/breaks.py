"""Breaks that have no text: rules and blank gaps. Rows of asterisks are found with the boilerplate."""

from collections import Counter
from itertools import pairwise

from inquit.readers.draft import BODY, PAGE_NUMBER, RUNNING_HEAD, SEPARATOR, Block
from inquit.readers.plain import ends_sentence
from inquit.readers.structure.headings import is_title
from inquit.readers.structure.series import SHORT_TEXT

MOST_GAPS = 0.1  # of the paragraphs; wide gaps that are commoner than this are careless typing
FEW_GAPS = 5
VERSE_WIDTH = 55  # characters
SHORTEST_SECTION = 700  # characters, in a text that is not short


def with_breaks(text: str, blocks: list[Block], chapter_starts: set[int]) -> list[Block]:
    """The blocks, with a separator in the white space above each paragraph that follows a rule or a wide gap."""
    running = [block for block in blocks if block.kind not in (PAGE_NUMBER, RUNNING_HEAD)]
    pairs = [(above, below) for above, below in pairwise(running) if above.kind == below.kind == BODY]
    pairs = [(above, below) for above, below in pairs if below.start not in chapter_starts]
    after_break = {below.start for _, below in pairs if below.ruled} | _after_gaps(text, pairs)
    parted = blocks[:1]
    for above, below in pairwise(blocks):
        if below.start in after_break and above.end < below.start:
            parted.append(Block(above.end, below.start, SEPARATOR))
        parted.append(below)
    return parted


def _after_gaps(text: str, pairs: list[tuple[Block, Block]]) -> set[int]:
    """The starts of the paragraphs that have more blank lines above them than is usual in this book."""
    if not pairs:
        return set()
    gaps = Counter(below.gap for _, below in pairs)
    usual = max(sorted(gaps), key=gaps.__getitem__)
    wide = [(above, below) for above, below in pairs if below.gap > usual]
    if len(wide) > max(MOST_GAPS * len(pairs), FEW_GAPS):
        return set()
    found = {below.start for above, below in wide if _parts_prose(text, above, below)}
    if len(text) < SHORT_TEXT:
        return found
    found -= _around_insets([below.start for _, below in wide])
    return found if len(found) > 1 else set()  # One gap in a whole book is a slip.


def _around_insets(gaps: list[int]) -> set[int]:
    """The gaps that are too close together to have a section between them."""
    return {gap for pair in pairwise(gaps) if pair[1] - pair[0] < SHORTEST_SECTION for gap in pair}


def _parts_prose(text: str, above: Block, below: Block) -> bool:
    """Printers also leave a gap around verse, letters and inscriptions."""
    last, following = text[above.start : above.end], text[below.start : below.end]
    if above.indented or below.indented or _is_display(last) or _is_display(following):
        return False
    leads_on = last.rstrip("\"'”’_").endswith((":", ":—", ":--"))
    return ends_sentence(last) and not leads_on and not following[0].islower()


def _is_display(words: str) -> bool:
    """Whether a block is verse, or a line such as a date or a signature."""
    lines = [line.lstrip(" \t\"'“‘_") for line in words.split("\n")]
    is_narrow = max(map(len, lines)) < VERSE_WIDTH and not any(line[:1].islower() for line in lines)
    is_speech = words.rstrip("\"'”’").endswith(("?", "!"))
    return is_narrow and (len(lines) > 1 or (is_title(words) and not is_speech))
