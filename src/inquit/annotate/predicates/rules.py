"""Which component a word of the parse counts towards, and whose."""

from collections.abc import Iterator

from inquit.annotate.cues import SPEECH_VERBS
from inquit.annotate.predicates import words
from inquit.annotate.predicates.syntax import SUBJECTS, Parse

Claim = tuple[str | None, list[int]]
MENTAL_SENSES = ("verb.cognition", "verb.emotion", "verb.perception")
TAG_VERBS = SPEECH_VERBS | {"saying", "adding", "exclaiming"}
OUTWARD_SENSES = ("noun.body", "noun.attribute")


def claims(parse: Parse, row: int) -> list[Claim]:
    """Each component that the word gives, with the rows of the mentions that it is given to."""
    found = _in_speech(parse, row) if parse.quoted[row] else _in_narration(parse, row)
    return [(component, people) for component, people in found if component and people]


def _in_narration(parse: Parse, row: int) -> Iterator[Claim]:
    if parse.upos[row] == "NOUN" and parse.dep[row] not in SUBJECTS:
        yield from _of_noun(parse, row)
    if not parse.is_predicate(row):
        return
    subjects = parse.subjects(row)
    if people := parse.people(subjects):
        yield _of_subject(parse, row), people
    elif parse.dep[row] != "xcomp":
        yield from _of_thing(parse, row, subjects)
    if parse.is_passive(row) and parse.is_asserted(row):
        yield _of_verb(parse, row), parse.people(parse.joined(parse.children(row, "obl:agent")))


def _in_speech(parse: Parse, row: int) -> Iterator[Claim]:
    """Speech gives the speaker's own feelings, and anybody's deeds that it tells of. It is never the narrator's word."""
    if not parse.is_predicate(row) or not (people := parse.people(parse.subjects(row))):
        return
    component = _of_subject(parse, row)
    if component == "I" and parse.word[row] not in words.HEDGES:
        yield component, [who for who in people if parse.role[who] == "speaker"]
    elif component == "A" and parse.event[row] and parse.sense[row] != "verb.communication":
        yield component, people


def _of_noun(parse: Parse, row: int) -> Iterator[Claim]:
    """Her astonishment; his handsome features; Giles, a tall man."""
    if _is_of_mind(parse, row):
        yield "I", parse.owners([row])
    elif parse.children(row, "amod"):
        if parse.word[row] in words.LOOKS:
            yield "DN", parse.owners([row])
        elif parse.dep[row] == "appos" and parse.is_indefinite(row):
            yield "DN", parse.people([parse.head[row]])


def _of_thing(parse: Parse, row: int, subjects: list[int]) -> Iterator[Claim]:
    """Her heart sank; his face was pale; the news vexed her; it seemed to him."""
    for subject in subjects:
        if _is_of_mind(parse, subject):
            yield "I", parse.owners([subject])
        elif _is_outward(parse, subject) and (parse.is_attribute(row) or parse.word[row] in words.LINKING_VERBS):
            yield "DN", parse.owners([subject])
    if parse.word[row] in words.MOVING_VERBS:
        yield "I", parse.people(parse.children(row, "obj"))
    elif parse.word[row] in words.DAWNING_VERBS:
        yield "I", parse.people([noun for noun in parse.children(row, "obl") if parse.has(noun, "case", "to", "upon")])


def _of_subject(parse: Parse, row: int) -> str | None:
    """A verb phrase counts once: "began to run" as running, "wished to run" as wishing."""
    if parse.is_attribute(row):
        return _of_attribute(parse, row)
    if parse.is_infinitive(row):
        return None
    verb = row
    while (complements := parse.children(verb, "xcomp")) and complements[0] > verb:
        if parse.word[verb] in words.LINKING_VERBS and parse.upos[complements[0]] != "VERB":
            return _of_attribute(parse, complements[0])
        if parse.word[verb] not in words.LEADING_VERBS or parse.children(verb, "obj"):
            break
        verb = complements[0]
    if parse.is_passive(verb):
        return "I" if _is_feeling(parse, verb) else "DN" if parse.word[verb] in words.WEARING_VERBS else None
    component = _of_verb(parse, verb)
    return None if component == "A" and (_is_speech_tag(parse, row) or not parse.is_asserted(row)) else component


def _of_verb(parse: Parse, verb: int) -> str | None:
    word, objects = parse.word[verb], parse.children(verb, "obj")
    if word in words.MENTAL_VERBS:
        return "I"
    if word in words.WEARING_VERBS:
        return "DN"
    if word in words.HAVING_VERBS:
        if any(_is_of_mind(parse, noun) for noun in objects):
            return "I"
        return "DN" if any(_is_outward(parse, noun) for noun in objects) else None
    if word in words.STATIVE_VERBS:
        return None
    is_mental = parse.sense[verb] in MENTAL_SENSES and word not in words.OUTWARD_VERBS
    return "I" if is_mental and word not in words.MOVING_VERBS else "A"


def _of_attribute(parse: Parse, row: int) -> str | None:
    """What follows "was": a feeling, a quality, or only a circumstance."""
    if _is_feeling(parse, row) or _is_of_mind(parse, row):
        return None if parse.is_infinitive(row) else "I"
    if parse.is_supposed(row) or parse.word[row] in words.CIRCUMSTANCES or parse.children(row, "case"):
        return None
    if parse.upos[row] == "NOUN":
        return "DN" if parse.children(row, "amod", "nmod") else None
    return None if parse.children(row, "xcomp", "ccomp") else "DN"


def _is_speech_tag(parse: Parse, row: int) -> bool:
    """The saying of a quotation is counted as communication, and not again as an action."""
    return parse.word[row] in TAG_VERBS and (parse.in_cue[row] or parse.is_beside_speech(row))


def _is_feeling(parse: Parse, row: int) -> bool:
    word = parse.word[row]
    return word in words.FEELINGS or (word in words.MOVING_VERBS and word.endswith("ed"))


def _is_of_mind(parse: Parse, noun: int) -> bool:
    return parse.upos[noun] == "NOUN" and (parse.word[noun] in words.MIND or parse.sense[noun] == "noun.feeling")


def _is_outward(parse: Parse, noun: int) -> bool:
    return parse.word[noun] in words.LOOKS or parse.sense[noun] in OUTWARD_SENSES
