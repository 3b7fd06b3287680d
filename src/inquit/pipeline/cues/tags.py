"""The speech tag of one quotation, in the narration on either side of it."""

from typing import NamedTuple

from inquit.english.grammar import POSSESSIVE_ENDINGS, VERB_PARTICLES
from inquit.english.messages import SENDING_VERBS
from inquit.english.pronouns import POSSESSIVES
from inquit.english.speech import HEARING, SPEAKING, SPEECH_VERBS, TAKES_THE_WORD, UTTERANCES, VOICES
from inquit.pipeline.cues.words import LONGEST_NAME, Phrase, Words

LEAD_INS = frozenset({",", ":", ";", "-", "--", "—", "–"})
REACH = 14  # tokens between a quotation and the verb of its tag
LEADING_VERBS = SPEAKING | SENDING_VERBS


class Surroundings(NamedTuple):
    """The narration round a quotation runs from token `before` to `opening`, and from `closing` to `after`."""

    before: int
    opening: int
    closing: int
    after: int
    runs_on: bool  # whether its sentence goes on after it
    after_speech: bool  # whether the narration before it follows another quotation in one paragraph


class Tag(NamedTuple):
    verb: int
    subject: Phrase


def find_tag(words: Words, around: Surroundings) -> Tag | None:
    """What follows the quotation is the tag, unless `Ruth said, "..."` leads into it and a new clause follows."""
    following = _following(words, around)
    if following and _is_attached(words, around, following):
        return _by_owner(words, following)
    found = _leading(words, around) or following
    return found and _by_owner(words, found)


def _is_attached(words: Words, around: Surroundings, tag: Tag) -> bool:
    is_inverted = tag.verb < tag.subject.first
    is_led_into = around.before < around.opening and words.word[around.opening - 1] in (",", ":")
    return is_inverted or not is_led_into


def _by_owner(words: Words, tag: Tag) -> Tag:
    """The subject of `said Ruth's voice` is Ruth."""
    first, head = tag.subject
    owner = _owner(words, first, head) if words.word[head] in VOICES else None
    return Tag(tag.verb, owner or tag.subject)


def _owner(words: Words, first: int, noun: int) -> Phrase | None:
    for row in range(noun - 1, first - 1, -1):
        if words.word[row] in POSSESSIVE_ENDINGS and row > first:
            return Phrase(first, row - 1)
        if words.word[row].lower() in POSSESSIVES:
            return Phrase(row, row)
    return None


def _following(words: Words, around: Surroundings) -> Tag | None:
    stop = around.after
    first = next((row for row in range(around.closing, stop) if words.upos[row] != "PUNCT"), stop)
    if owned := _owned_utterance(words, first, stop):
        return owned
    for verb in range(first, min(stop, first + REACH)):
        word = words.word[verb].lower()
        if word in HEARING and (overheard := _overheard(words, verb, stop)):
            return overheard
        is_known = word in SPEECH_VERBS
        if not is_known and not (around.runs_on and words.upos[verb] == "VERB" and words.dep[verb] != "amod"):
            continue
        if all(words.upos[row] == "ADV" for row in range(first, verb)):
            subject = words.phrase(_after_particles(words, verb, stop), stop)
        elif (subject := words.phrase(first, verb)) is None and is_known:
            subject = words.subject(verb, first, stop)
        if subject is None or not (around.runs_on or _stands_as_tag(words, verb, subject, stop)):
            return None
        return Tag(verb, subject)
    return None


def _stands_as_tag(words: Words, verb: int, subject: Phrase, stop: int) -> bool:
    """Whether a sentence of its own is a tag, as `Ruth said softly.` is and `Ruth said that it was.` is not."""
    if verb < subject.first:
        return True
    rest = _after_particles(words, verb, stop)
    is_complete = rest == stop or words.upos[rest] in ("PUNCT", "ADP", "CCONJ") or words.xpos[rest] == "VBG"
    return verb <= subject.head + 2 and is_complete


def _after_particles(words: Words, verb: int, stop: int) -> int:
    rows = range(verb + 1, stop)
    return next((row for row in rows if words.word[row] not in VERB_PARTICLES and words.upos[row] != "ADV"), stop)


def _owned_utterance(words: Words, first: int, stop: int) -> Tag | None:
    """A tag such as `was Hester's reply`."""
    if first >= stop or words.word[first] not in ("was", "came"):
        return None
    rows = range(first, min(stop, first + LONGEST_NAME + 2))
    noun = next((row for row in rows if words.word[row] in UTTERANCES), first)
    owner = _owner(words, first + 1, noun)
    return owner and Tag(noun, owner)


def _overheard(words: Words, hears: int, stop: int) -> Tag | None:
    """A tag such as `she heard Giles say`."""
    rows = range(hears + 2, min(stop, hears + LONGEST_NAME + 2))
    verb = next((row for row in rows if words.word[row] in SPEAKING), None)
    subject = words.overheard(hears, verb) if verb else None
    return Tag(verb, subject) if verb and subject else None


def _leading(words: Words, around: Surroundings) -> Tag | None:
    """A tag that leads into a quotation: `Giles turned and said, "..."`."""
    first, stop = around.before, around.opening
    if first >= stop:
        return None
    last = words.word[stop - 1]
    if last == ".":
        return None if around.after_speech else _takes_the_word(words, first, stop - 1)
    if last not in LEAD_INS and words.upos[stop - 1] == "PUNCT":
        return None
    reach = 2 * REACH if last in LEAD_INS else REACH // 2
    for verb in range(stop - 1, max(first, stop - reach) - 1, -1):
        word = words.word[verb].lower()
        if word in SPEECH_VERBS or (word in LEADING_VERBS and words.upos[verb] == "VERB"):
            is_inverted = verb == first and word in SPEECH_VERBS
            subject = words.phrase(verb + 1, stop) if is_inverted else words.subject(verb, first, stop)
            if subject or word in SPEECH_VERBS:
                return subject and Tag(verb, subject)
    return None


def _takes_the_word(words: Words, first: int, stop: int) -> Tag | None:
    """A sentence such as `At last Giles went on.`, which ends at `stop`."""
    for verb in range(stop - 1, max(first, stop - 4), -1):
        if TAKES_THE_WORD.fullmatch(" ".join(words.word[verb:stop])):
            subject = words.subject(verb, first, stop)
            return subject and Tag(verb, subject)
    return None
