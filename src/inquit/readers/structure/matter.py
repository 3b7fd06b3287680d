"""Front matter, back matter and notes: what stands outside the story. When in doubt, text is kept as story."""

from itertools import pairwise

from inquit.english.imprints import AFTERWORDS, DEDICATION, IMPRINT, ONLY_IN_FRONT
from inquit.readers.draft import BACK, BODY, CONTENTS, DIVISION, EPIGRAPH, FRONT, HEADING, NOTE, PROLOGUE, SECTION
from inquit.readers.structure.headings import END, is_title, plain_words
from inquit.readers.structure.items import Item, has_dialogue, prose_length

STORY_LENGTH = 2000  # characters of prose, outside any chapter, that are more than a dedication or a motto
MOTTO_LENGTH = 1000  # the same, under the heading of a volume or book
MAX_SHARE = 0.35  # of the book, that one preface or appendix may take


def mark_matter(items: list[Item], title: str, signposted: bool) -> None:
    """Label what is not story, and open a unit for any story that stands outside the chapters.

    `signposted` says that the file shows other signs of having front matter, such as a Gutenberg header.
    """
    total = sum(len(item.words) for item in items)
    units = [at for at, item in enumerate(items) if item.opens and item.opens != DIVISION]
    if not units:
        units = [_story_start(items, total)]
    _mark_front(items[: units[0]], title, total, signposted)
    for start, stop in pairwise([*units, len(items)]):
        _mark_tail(items[start:stop], total, is_last=stop == len(items))


def _label(items: list[Item], kind: str) -> None:
    for item in items:
        if item.block.kind in (BODY, HEADING) and item.opens != DIVISION and not (item.title and not item.opens):
            item.block.kind = kind


def _story_start(items: list[Item], total: int) -> int:
    """Where an undivided text begins: after its title page, and after a preface that visibly ends."""
    at = 0
    while True:
        at = next((n for n in range(at, len(items)) if _reads_as_story(items[n]) or items[n].role == FRONT), len(items))
        if at == len(items):
            return next((n for n, item in enumerate(items) if item.block.kind == BODY), 0)
        if items[at].role != FRONT:
            return at
        ends = (n for n in range(at + 2, len(items)) if items[n].block.level or _is_display(items[n]))
        end = next(ends, len(items))
        at = end if prose_length(items[at:end]) < MAX_SHARE * total and prose_length(items[end:]) else at + 1


def _is_display(item: Item) -> bool:
    return item.block.gap > 1 and len(item.words) < 80 and is_title(item.words)


def _reads_as_story(item: Item) -> bool:
    words = item.words
    is_imprint = len(words) < 100 and IMPRINT.match(words) and is_title(words[3:] or "A")
    if item.block.kind != BODY or item.block.level or is_imprint:
        return False
    return item.is_prose or words[0] in "\"“‘'—«" or words[-1] in "!?,"


def _mark_front(items: list[Item], title: str, total: int, signposted: bool) -> None:
    cuts = [at for at, item in enumerate(items) if at == 0 or _starts_part(item, items[at - 1], title)]
    signposted = signposted or any(item.role in (FRONT, CONTENTS) or IMPRINT.match(item.words) for item in items)
    for start, stop in pairwise([*cuts, len(items)]):
        part = items[start:stop]
        prose = [item for item in part if item.is_prose and not item.block.indented] or part
        length = prose_length(prose)
        if part[0].role in (FRONT, NOTE, BACK) or DEDICATION.match(part[0].words):
            is_story = length > max(MAX_SHARE * total, STORY_LENGTH) or _is_frame(part)
        else:
            is_story = length > (STORY_LENGTH if signposted or total > 20 * STORY_LENGTH else 0)
        opening = next((at for at, item in enumerate(part) if is_story and _opens_story(item)), len(part))
        if opening < len(part):
            opening -= opening > 0 and part[opening - 1].block.kind == BODY and not part[opening - 1].is_prose
            _open(part[opening], PROLOGUE)
        _label(part[:opening], FRONT)


def _opens_story(item: Item) -> bool:
    return _reads_as_story(item) and not item.block.indented


def _is_frame(part: list[Item]) -> bool:
    """An introduction that is a scene, and no editor's essay."""
    return "editor" not in part[0].words.lower() and part[0].role == FRONT and has_dialogue(part)


def _starts_part(item: Item, above: Item, title: str) -> bool:
    if item.block.kind == CONTENTS or above.block.kind == CONTENTS:
        return item.block.kind != above.block.kind
    if item.role in (FRONT, NOTE, BACK) or item.opens or (len(item.words) < 200 and DEDICATION.match(item.words)):
        return True
    return len(item.words) < 100 and plain_words(item.words).rstrip(".").casefold() == title.casefold()


def _open(item: Item, kind: str) -> None:
    item.opens = kind
    if not item.is_prose and not item.title:
        item.block.kind, item.title = HEADING, plain_words(item.words)


def _mark_tail(items: list[Item], total: int, is_last: bool) -> None:
    """What follows a unit's story before the next unit: an end mark, notes, the next volume's opening pages."""
    cuts = [at for at, item in enumerate(items) if at and _ends_story(item, is_last)]
    ended = False
    for start, stop in pairwise([*cuts, len(items)]):
        head, part = items[start], items[start:stop]
        if head.opens == DIVISION:
            flush = prose_length([item for item in part if not item.block.indented])
            if flush > min(MOTTO_LENGTH, total / 20) or (is_last and stop == len(items) and not ended):
                head.opens, ended = SECTION, False
            else:
                _label(part, FRONT if ended else EPIGRAPH)
        elif _is_more_story(part, total):
            _label(part[:1], BACK if head.role == END else HEADING)
            if head.role == END:
                _open(part[1], SECTION)
        elif head.role != CONTENTS or ended:
            _label(part, NOTE if head.role == NOTE else BACK if is_last or head.role == END else FRONT)
            ended = True


def _is_more_story(part: list[Item], total: int) -> bool:
    """Whether what stands under an end mark, or a heading such as NOTES, is too lively or too long to set aside."""
    length = prose_length(part[1:])
    if length > STORY_LENGTH:
        return has_dialogue(part) or length > MAX_SHARE * total
    return part[0].role != END and length > total / 2


def _ends_story(item: Item, is_last: bool) -> bool:
    if item.opens == DIVISION or (is_last and len(item.words) < 400 and AFTERWORDS.search(item.words)):
        return True
    if item.title or item.role not in (END, NOTE, BACK, FRONT, CONTENTS):
        return False
    if item.style in ONLY_IN_FRONT or (item.role == BACK and not is_last):
        return False
    if item.role == END:
        return not item.rest and (item.words.isupper() or is_title(item.words) or is_last)
    return item.role == NOTE or is_title(item.words.partition("\n")[0])
