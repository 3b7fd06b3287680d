"""What manuscripts, serials and modern editions add to a story: the writer's address, notes, a teaser."""

from itertools import takewhile

from inquit.english.imprints import BYLINE
from inquit.english.paratext import (
    AFTER_THE_STORY,
    AUTHORS_NOTE,
    MANUSCRIPT_DETAILS,
    NOTE_END,
    NOTE_LABEL,
    SEE_NOTES,
    TEASER,
    TO_READERS,
)
from inquit.readers.draft import BACK, BODY, CHAPTER, DIVISION, FRONT, NOTE, PROLOGUE
from inquit.readers.plain import ends_sentence
from inquit.readers.structure.headings import NUMERAL, is_title, plain_words
from inquit.readers.structure.items import Item, has_speech

TITLE_PAGE = 15  # blocks
LONGEST_NOTE = 8  # paragraphs
LONGEST_LABEL = 60  # characters
LONGEST_LINE = 250


def without_paratext(items: list[Item]) -> list[Item]:
    """Label a manuscript's heading, the authors' notes and any teaser, and return the other items."""
    for item in items[: _manuscript_heading(items)]:
        item.block.kind = FRONT
    for item in items[_teaser_start(items) :]:
        item.block.kind = BACK
    for at, item in enumerate(items):
        if item.block.kind == BODY:
            for part in items[at : at + _note_length(items, at)]:
                part.block.kind = NOTE
    return [item for item in items if item.block.kind not in (FRONT, BACK, NOTE)]


def _manuscript_heading(items: list[Item]) -> int:
    """How many items hold the writer's address and the count of words, and then the title if a byline follows it."""
    lines = list(takewhile(_is_no_sentence, items[:TITLE_PAGE]))
    details = [count for count, item in enumerate(lines, 1) if MANUSCRIPT_DETAILS.search(item.words)]
    if not details:
        return 0
    bylines = [count for count, item in enumerate(lines, 1) if BYLINE.match(item.words)]
    return max(details + bylines)


def _is_no_sentence(item: Item) -> bool:
    is_sentence = item.is_prose and ends_sentence(item.words) and len(item.words.split()) > 6
    return len(item.words) < LONGEST_LINE and not (is_sentence or has_speech(item) or item.role == CHAPTER)


def _note_length(items: list[Item], at: int) -> int:
    """How many items make the author's note that begins here, if one does."""
    words = items[at].words
    is_label = len(words) < LONGEST_LABEL and NOTE_LABEL.fullmatch(words)
    if len(words) < LONGEST_LABEL and SEE_NOTES.fullmatch(words):
        return 1
    if not (is_label or AUTHORS_NOTE.match(words)):
        return 0
    if is_label and _heads_a_section(items, at):
        return 0
    following = items[at + 1 : at + LONGEST_NOTE + 2]
    # Where markup has already set the note aside, its label is all that is left.
    own = 1 + bool(is_label and following and following[0].adjoins and following[0].is_prose)
    return max(
        own, _to_visible_end(following, ends_book=at + 1 + len(following) == len(items)), _while_chatting(following)
    )


def _heads_a_section(items: list[Item], at: int) -> bool:
    """Whether a label is a heading in the manner of a printed book, over a preface or over notes at the end."""
    item = items[at]
    return item.heading is not None and not item.words.rstrip("_*").endswith(":") and not _is_in_serial(items, at)


def _is_in_serial(items: list[Item], at: int) -> bool:
    return at > 0 and items[at - 1].role == CHAPTER


def _to_visible_end(following: list[Item], ends_book: bool) -> int:
    """A note runs to a break or to the next heading, if that comes soon and no speech comes first."""
    for count, item in enumerate(following, 1):
        if NOTE_END.fullmatch(item.words[:LONGEST_LABEL]):
            return count + 1
        if item.block.ruled or not item.adjoins:
            return count if _are_chat(following[: count - 1]) else 0
        if item.block.level or item.heading:
            return count if _are_chat(following[: count - 1]) else 0
    return len(following) + 1 if ends_book and _are_chat(following) else 0


def _are_chat(items: list[Item]) -> bool:
    return not any(has_speech(item) for item in items) and (len(items) < 3 or any(map(_is_chat, items)))


def _is_chat(item: Item) -> bool:
    return item.adjoins and not item.heading and not has_speech(item) and len(TO_READERS.findall(item.words)) > 0


def _while_chatting(following: list[Item]) -> int:
    """With no visible end, a note goes on while its paragraphs speak to the readers."""
    return 1 + next((count for count, item in enumerate(following) if not _is_chat(item)), len(following))


def _teaser_start(items: list[Item]) -> int:
    """Where another book begins: at its announcement, or at a first chapter after this book's acknowledgments."""
    middle = items[-1].block.end / 2 if items else 0
    ended_at = None
    for at, item in enumerate(items):
        if item.block.start < middle or len(item.words) > LONGEST_LINE:
            continue
        words = plain_words(item.words)
        if _announces_teaser(item, words) and not _story_goes_on(items, at):
            return at
        if item.heading and AFTER_THE_STORY.match(words):
            ended_at = ended_at or at
        elif item.role == DIVISION:
            ended_at = None
        elif ended_at and _is_first_chapter(item) and item.block.start > 1.5 * middle:
            return ended_at
    return len(items)


def _announces_teaser(item: Item, words: str) -> bool:
    is_invitation = words.lower().startswith(("read", "keep", "continue", "turn", "please"))
    return bool(TEASER.match(words)) and (is_invitation or item.block.level > 0 or is_title(words))


def _is_first_chapter(item: Item) -> bool:
    return item.role == PROLOGUE or (item.role in (CHAPTER, NUMERAL) and item.number == 1)


def _story_goes_on(items: list[Item], at: int) -> bool:
    """Whether a line is only the title of a chapter, or is followed by the book's next chapter."""
    above = items[at - 1]
    if above.role in (CHAPTER, NUMERAL) and not above.rest:
        return True
    numbers = (item.number for item in items[at:] if item.role == CHAPTER)
    return next(numbers, 1) > 1
