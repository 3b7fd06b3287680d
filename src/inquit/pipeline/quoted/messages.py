"""Messages: lines that open with their sender's name, and words in italics that somebody sends or says."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from inquit.core.marks import trimmed
from inquit.core.types import Span
from inquit.english.messages import DEVICE, SENDER, SENDING_TAG, THINKING
from inquit.english.speech import LEAD_IN, TAG
from inquit.pipeline.quoted.stretch import Stretch

MESSAGE = "message"
NAMED, ITALIC = "name:", "italics"  # in place of a family of marks
REACH = 3  # paragraphs, between the messages of one exchange, or between them and the mention of a phone
TAG_LENGTH = 60  # characters

_STOPS = (",", ".", "!", "?", "…", "—")


def named_messages(text: str, paragraphs: list[Span], quoted: list[Stretch]) -> list[Stretch]:
    """Lines such as "Ruth: on my way", except in the paragraphs that one of the `quoted` stretches opens."""
    spoken = {stretch.paragraph for stretch in quoted if stretch.outer_start == paragraphs[stretch.paragraph][0]}
    return [message for message in _named(text, paragraphs) if message.paragraph not in spoken]


def italic_messages(text: str, paragraphs: list[Span], italics: Sequence[Span], quoted: list[Stretch]) -> list[Stretch]:
    """The italics outside the `quoted` stretches that somebody sends or says."""
    taken = [(stretch.outer_start, stretch.outer_end) for stretch in quoted if not stretch.depth]
    free = [span for span in italics if not _overlaps(taken, span)]
    has_marks = len(taken) > len(free) / 10
    return list(_italic(text, paragraphs, free, has_marks))


def _overlaps(spans: list[Span], span: Span) -> bool:
    at = bisect_right(spans, (span[1], 0))
    return at > 0 and spans[at - 1][1] > span[0]


def _named(text: str, paragraphs: list[Span]) -> Iterator[Stretch]:
    """A script is set in the same way, so an exchange counts only beside a phone, or if it is typed carelessly."""
    for exchange in _exchanges(text, paragraphs):
        messages = [message for _, message in exchange]
        senders = Counter(name for name, _ in exchange)
        take_turns = len(senders) > 1 and max(senders.values()) > 1
        is_careless = take_turns and sum(text[message.start].islower() for message in messages) > len(messages) / 4
        has_names = take_turns or all(name[0].isupper() for name in senders)
        if is_careless or (has_names and _is_near_device(text, paragraphs, messages[0].paragraph)):
            yield from messages


def _exchanges(text: str, paragraphs: list[Span]) -> list[list[tuple[str, Stretch]]]:
    """Runs of lines that open with a name and a colon, each with that name."""
    exchanges: list[list[tuple[str, Stretch]]] = []
    for number, (start, end) in enumerate(paragraphs):
        if text.find(":", start, start + TAG_LENGTH) < 0 or not SENDER.match(words := text[start:end]):
            continue
        labels = list(SENDER.finditer(words))
        if not exchanges or number - exchanges[-1][-1][1].paragraph > REACH:
            exchanges.append([])
        for label, stop in zip(labels, [*(later.start() for later in labels[1:]), len(words)], strict=True):
            first, last = trimmed(text, start + label.end(), start + stop)
            message = Stretch(number, NAMED, first, first, last, last, closed=True, medium=MESSAGE)
            exchanges[-1].append((label["name"], message))
    return exchanges


def _is_near_device(text: str, paragraphs: list[Span], number: int, reach: int = REACH) -> bool:
    start, _ = paragraphs[max(number - reach, 0)]
    _, end = paragraphs[min(number + 1, len(paragraphs) - 1)]
    return bool(DEVICE.search(text, start, end))


def _italic(text: str, paragraphs: list[Span], italics: list[Span], has_marks: bool) -> Iterator[Stretch]:
    """Italics that have a tag, that go on after one, or that are a line of an exchange by phone.

    In a book that `has_marks` for its speech, they are messages. In any other, they are how it sets speech.
    """
    starts = [start for start, _ in paragraphs]
    last: Stretch | None = None
    for start, end in italics:
        number = bisect_right(starts, start) - 1
        opens, closes = paragraphs[number]
        outer_start = start - (start > opens and text[start - 1] in "_*")
        outer_end = end + (end < closes and text[end] in "_*")
        before = text[max(opens, outer_start - TAG_LENGTH) : outer_start].rstrip()
        after = text[outer_end : min(closes, outer_end + TAG_LENGTH)]
        words = text[start:end]
        if (before and not before.endswith((*_STOPS, ":"))) or not any(map(str.isalnum, words)):
            continue
        is_sent = _is_sent(words, before, after)
        is_whole = not after.strip() or words.endswith(_STOPS)
        resumes = last is not None and last.paragraph == number and start - last.end < 2 * TAG_LENGTH and is_whole
        is_texted = not after.strip() and _is_texted(text, paragraphs, number, before, last)
        if is_sent or is_texted or resumes or _is_said(words, before, after):
            medium = MESSAGE if has_marks or is_sent or is_texted else "speech"
            medium = last.medium if last and resumes else medium
            last = Stretch(number, ITALIC, outer_start, start, end, outer_end, closed=True, medium=medium)
            yield last


def _tag_after(words: str, after: str) -> str:
    """What follows words that end as speech does, up to the end of the sentence."""
    if not (words.endswith((",", "!", "?", "…", "—")) or after.startswith(",")):
        return ""
    return after.lstrip(", \n").partition(".")[0]


def _is_sent(words: str, before: str, after: str) -> bool:
    leads_in = before.endswith((",", ":")) and SENDING_TAG.search(before.rpartition(".")[2])
    return bool(leads_in or SENDING_TAG.match(_tag_after(words, after)))


def _is_said(words: str, before: str, after: str) -> bool:
    tag = _tag_after(words, after)
    if TAG.match(tag) or tag.startswith(("I said", "I say", "I replied", "I reply")):
        return not THINKING.search(tag)
    lead_in = before.rpartition(".")[2]
    is_sentence = words[0].isupper() and words.endswith(_STOPS)
    leads_in = lead_in.endswith((",", ":")) and LEAD_IN.search(lead_in[:-1])
    return is_sentence and bool(leads_in) and not THINKING.search(lead_in)


def _is_texted(text: str, paragraphs: list[Span], number: int, before: str, last: Stretch | None) -> bool:
    """Whether italics that end their paragraph follow the mention of a phone, or answer the last message."""
    if THINKING.search(before):
        return False
    answers = last is not None and last.medium == MESSAGE and last.paragraph == number - 1 and not before
    return answers or _is_near_device(text, paragraphs, number, reach=0 if before else 1)
