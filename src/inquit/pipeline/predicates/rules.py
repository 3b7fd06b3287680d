"""Whether a predicate is an action or interiority, and whose."""

from collections.abc import Iterator

from inquit.english import characterisation as words
from inquit.english.speech import SPEECH_VERBS, TAG_VERBS
from inquit.pipeline.predicates.syntax import Parse

Claim = tuple[str | None, list[int]]
MENTAL_SENSES = ("verb.cognition", "verb.emotion", "verb.perception")
OUTWARD = words.OUTWARD_VERBS | words.MOVING_VERBS | SPEECH_VERBS
TAG_REACH = 7  # tokens between a quotation and the verb that says it


def claims(parse: Parse, row: int, subjects: list[int]) -> list[Claim]:
    """Each component that the predicate gives, with the tokens of the people that it is given to."""
    found = _in_speech(parse, row, subjects) if parse.quoted[row] else _in_narration(parse, row, subjects)
    return [(component, people) for component, people in found if component and people]


def _in_narration(parse: Parse, row: int, subjects: list[int]) -> Iterator[Claim]:
    if people := parse.people(subjects):
        yield _of_subject(parse, row), people
    elif parse.dep[row] != "acl" and not parse.is_infinitive(row):
        yield from _of_thing(parse, row, subjects)
    if parse.is_passive(row) and parse.is_asserted(row):
        yield _of_verb(parse, row), parse.people(parse.children(row, "obl:agent"))


def _in_speech(parse: Parse, row: int, subjects: list[int]) -> Iterator[Claim]:
    """Speech gives the speaker's own feelings, and anybody's deeds that it tells of, but never a narrator's word."""
    people = parse.people(subjects)
    component = people and _of_subject(parse, row)
    if component == "I" and parse.word[row] not in words.HEDGES:
        yield "I", [who for who in people if parse.means_speaker[who]]
    elif component == "A" and parse.event[row] and parse.sense[row] != "verb.communication":
        yield "A", people


def _of_thing(parse: Parse, row: int, subjects: list[int]) -> Iterator[Claim]:
    """Her heart sank; the news vexed her; it seemed to him."""
    for subject in subjects:
        if _is_of_mind(parse, subject):
            yield "I", parse.owners(subject)
    if parse.word[row] in words.MOVING_VERBS:
        yield "I", parse.people(parse.children(row, "obj"))
    elif parse.word[row] in words.DAWNING_VERBS:
        yield "I", parse.people([noun for noun in parse.children(row, "obl") if parse.has(noun, "case", "to", "upon")])


def _of_subject(parse: Parse, row: int) -> str | None:
    """A verb phrase counts once: "began to run" as running, "wished to run" as wishing."""
    if parse.is_infinitive(row):
        return None
    verb = row
    while (complement := parse.complement(verb)) is not None:
        if parse.word[verb] in words.LINKING_VERBS and parse.upos[complement] != "VERB":
            return _of_attribute(parse, complement)
        if parse.word[verb] not in words.LEADING_VERBS or parse.children(verb, "obj"):
            break
        verb = complement
    if parse.is_attribute(verb):
        return _of_attribute(parse, verb)
    if parse.is_passive(verb):
        return "I" if _is_feeling(parse, verb) else None
    component = _of_verb(parse, verb)
    return None if component == "A" and (_is_speech_tag(parse, row) or not parse.is_asserted(row)) else component


def _of_verb(parse: Parse, verb: int) -> str | None:
    word, objects = parse.word[verb], parse.children(verb, "obj")
    if word in words.MENTAL_VERBS:
        return "I"
    if word in words.HAVING_VERBS:
        return "I" if any(_is_of_mind(parse, noun) for noun in objects) else None
    if word in words.STATIVE_VERBS or word in words.SAYING or word in words.WEARING_VERBS:
        return None
    return "I" if parse.sense[verb] in MENTAL_SENSES and word not in OUTWARD else "A"


def _of_attribute(parse: Parse, row: int) -> str | None:
    """What follows "was" counts only if it is a feeling."""
    return "I" if _is_feeling(parse, row) or _is_of_mind(parse, row) else None


def _is_speech_tag(parse: Parse, row: int) -> bool:
    """The saying of a quotation is counted as communication, and not again as an action."""
    return parse.word[row] in TAG_VERBS and (parse.in_cue[row] or _is_beside_speech(parse, row))


def _is_beside_speech(parse: Parse, row: int) -> bool:
    nearby = range(max(row - TAG_REACH, 0), min(row + TAG_REACH + 1, len(parse.word)))
    return any(parse.passage[other] == parse.passage[row] + 1 for other in nearby if not parse.quoted[row])


def _is_feeling(parse: Parse, row: int) -> bool:
    word = parse.word[row]
    return word in words.FEELINGS or (word in words.MOVING_VERBS and word.endswith("ed"))


def _is_of_mind(parse: Parse, noun: int) -> bool:
    return parse.upos[noun] == "NOUN" and (parse.word[noun] in words.MIND or parse.sense[noun] == "noun.feeling")
