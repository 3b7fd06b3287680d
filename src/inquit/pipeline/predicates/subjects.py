"""Whose verb is this? The parser loses its way in long sentences, so the order of the words is trusted first."""

from collections import defaultdict

from inquit.english.grammar import SUBORDINATORS
from inquit.english.pronouns import NOMINATIVE, OBJECTIVE
from inquit.pipeline.predicates.syntax import SUBJECTS, UNATTACHED, Parse

FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
NOMINAL = frozenset({"NOUN", "PROPN", "PRON"})
MODIFIER = frozenset({"DET", "ADJ", "NUM"})
SUBORDINATE = frozenset({"acl:relcl", "advcl", "ccomp", "acl", "csubj"})
WAIT = 40  # tokens between a subject and its verb


def all_subjects(parse: Parse) -> dict[int, list[int]]:
    """The nouns that are the subject of each predicate of the book."""
    passages = defaultdict(list)
    for row in parse.predicates():
        passages[parse.passage[row]].append(row)
    return {row: nouns for rows in passages.values() for row, nouns in find_subjects(parse, rows).items()}


def find_subjects(parse: Parse, predicates: list[int]) -> dict[int, list[int]]:
    """The nouns that are the subject of each predicate. The predicates are those of one passage, in order."""
    found: dict[int, list[int]] = {}
    taken: set[int] = set()
    finite: list[int] = []
    for row in predicates:
        lead, is_finite = parse.verb_group(row).start, _is_finite(parse, row)
        own = [noun for noun in _own(parse, row, lead, is_finite) if noun not in taken]
        if not own and not parse.is_infinitive(row) and parse.upos[lead - 1] != "CCONJ":
            own = _stranded(parse, lead, taken)
        if not own and parse.together(row, lead - 1) and parse.upos[lead - 1] in (NOMINAL if is_finite else ["NOUN"]):
            own = [lead - 1] * (parse.mention[lead - 1] < 0)
        nouns = [noun for subject in own for noun in _meant(parse, subject, row)]
        found[row] = nouns if own else _shared(parse, row, found, finite, is_finite)
        if is_finite:
            taken.update(own)
            finite.append(row)
    for row in set(predicates).difference(finite):
        if not found[row] and parse.dep[row] == "advcl":  # "Turning, he saw her."
            later = (verb for verb in finite if verb > row)
            found[row] = found.get(parse.head[row] if parse.head[row] in finite else next(later, -1), [])
    return found


def _is_finite(parse: Parse, row: int) -> bool:
    group = parse.verb_group(row)
    follows_pronoun = parse.together(row, group.start - 1) and parse.word[group.start - 1] in NOMINATIVE
    return follows_pronoun or any(parse.xpos[verb] in FINITE for verb in (*group, *parse.children(row, "aux")))


def _own(parse: Parse, row: int, lead: int, is_finite: bool) -> list[int]:
    before, after = lead - 1, _phrase_end(parse, row + 1)
    if is_finite and parse.together(row, before) and _could_be_subject(parse, before, adjacent=True):
        return [before]
    if is_finite and parse.together(row, before) and parse.xpos[before] in ("WP", "WDT"):
        return [before]
    if parse.in_cue[row] and after is not None and parse.in_cue[after]:  # "said Hester"
        return [after]
    parsed = [noun for noun in parse.children(row, *SUBJECTS) if parse.together(row, noun)]
    return [noun for noun in parsed if noun < row][-1:] or parsed[:1]


def _stranded(parse: Parse, lead: int, taken: set[int]) -> list[int]:
    """A subject that still waits for its verb: "Giles, after a moment, bowed"."""
    row = lead - 1
    while lead - row < WAIT and parse.together(lead, row) and parse.word[row] not in (";", ":"):
        if row not in taken and _could_be_subject(parse, row, adjacent=False):
            return [row]
        row -= 1
    return []


def _could_be_subject(parse: Parse, row: int, adjacent: bool) -> bool:
    word, dep = parse.word[row], parse.dep[row]
    if word in NOMINATIVE or dep in SUBJECTS:
        return word not in OBJECTIVE
    if parse.mention[row] < 0 or word in OBJECTIVE or dep in ("flat", "nmod:poss"):
        return False
    before = _phrase_start(parse, row) - 1
    if not parse.together(row, before):
        return adjacent or not (dep == "vocative" and parse.quoted[row])
    if parse.upos[before] in ("ADP", "VERB", "AUX"):
        return adjacent and (parse.word[before] in SUBORDINATORS or dep == UNATTACHED) and parse.word[before] != "of"
    return adjacent or (dep in (UNATTACHED, "vocative", "root") and not _follows_noun(parse, before))


def _follows_noun(parse: Parse, before: int) -> bool:
    return parse.word[before] in ("and", "or") and parse.upos[before - 1] in NOMINAL


def _meant(parse: Parse, subject: int, verb: int) -> list[int]:
    """The noun behind a relative pronoun, or all of those that "and" joins."""
    word = parse.word[subject]
    if word == "who" or (word == "that" and parse.dep[verb] == "acl:relcl"):
        before = subject - 1 - (parse.word[subject - 1] == ",")
        if parse.together(subject, before) and parse.upos[before] in NOMINAL:
            return [before]
        return [parse.head[verb]] if parse.dep[verb] == "acl:relcl" else [subject]
    nouns = [subject, *(row for row in parse.children(subject, "conj") if subject < row < verb)]
    if parse.word[subject + 1 : subject + 2] == ["and"] and (other := _phrase_end(parse, subject + 2)):
        nouns += [other] * (other < verb)
    before = _phrase_start(parse, subject) - 2
    if parse.together(subject, before) and parse.word[before + 1] == "and":
        nouns += [before] * _could_be_subject(parse, before, adjacent=False)
    return sorted(set(nouns))


def _shared(parse: Parse, row: int, found: dict[int, list[int]], finite: list[int], is_finite: bool) -> list[int]:
    """A verb with no subject of its own has that of the verb that it is joined to."""
    head, dep = parse.head[row], parse.dep[row]
    if dep == "xcomp" and (objects := parse.children(head, "obj", "iobj")):
        return [objects[0]]
    if dep == "acl" and not is_finite and head not in found:
        return [head]
    if head in found and (not is_finite or (head in finite and _is_subordinate(parse, head))):
        return found[head]
    if not finite or (not is_finite and head > row):
        return []
    return found[next((verb for verb in reversed(finite) if not _is_subordinate(parse, verb)), finite[-1])]


def _is_subordinate(parse: Parse, verb: int) -> bool:
    return parse.dep[verb] in SUBORDINATE and parse.head[verb] != verb


def _phrase_start(parse: Parse, noun: int) -> int:
    row = noun
    while parse.together(noun, row - 1) and parse.upos[noun] != "PRON" and _modifies(parse, row - 1):
        row -= 1
    return row


def _phrase_end(parse: Parse, start: int) -> int | None:
    """The noun of the phrase that begins here, if one does."""
    row = start
    while parse.together(start - 1, row) and _modifies(parse, row):
        row += 1
    return row if parse.together(start - 1, row) and parse.upos[row] in NOMINAL else None


def _modifies(parse: Parse, row: int) -> bool:
    return (
        parse.dep[row] in ("flat", "compound", "nmod:poss") or parse.upos[row] in MODIFIER or parse.xpos[row] == "POS"
    )
