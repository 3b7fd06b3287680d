"""The words that the parse gives to a person: what they do, undergo, are and have. Many are mistakes of the parse."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import polars as pl

from inquit.english import characterisation as words
from inquit.english.grammar import BE, BEARING_PREPOSITIONS
from inquit.pipeline.predicates.syntax import SUBJECTS, Parse

# Each way in which a word is tied to a person, and the role that this gives.
ROLE_OF_TIE = {
    "subject": "agent",  # she ran
    "completion": "agent",  # she began to run
    "by": "agent",  # was carried by her
    "object": "patient",  # carried her
    "passive": "patient",  # she was carried
    "copula": "attribute",  # she was pale
    "linking": "attribute",  # she looked pale
    "epithet": "attribute",  # poor Ann
    "apposition": "attribute",  # Ann, a nurse
    "owner": "possession",  # her hat
    "having": "possession",  # she had red hair
    "with": "possession",  # a girl with red hair; she came in a grey cloak
    "of": "possession",  # the face of the miller; the miller, whose face
}
NOT_QUALITIES = words.POINTING | words.FORMULAS
Subjects = Mapping[int, list[int]]


class Candidate(NamedTuple):
    """The token `word` is said of the token `person`, in the phrase around the token `head`."""

    word: int
    person: int
    head: int
    tie: str
    negated: bool = False


def candidates(parse: Parse, subjects: Subjects) -> pl.DataFrame:
    """A row for each word and person, with its `role`. `subjects` has the nouns that are each predicate's subject."""
    found = [*_of_subjects(parse, subjects), *_of_mentions(parse, subjects), *_of_looks(parse, subjects)]
    found += _without_possessive(parse, subjects)
    schema = dict(zip(Candidate._fields, (pl.Int32, pl.Int32, pl.Int32, pl.String, pl.Boolean), strict=True))
    rows = pl.DataFrame(dict(zip(schema, zip(*found, strict=True), strict=False)) or None, schema)
    role = pl.col("tie").replace_strict(ROLE_OF_TIE, return_dtype=pl.String)
    of_body = pl.lit(parse.frame["word"].gather(rows["word"]).is_in(sorted(words.BODY))) & (role == "possession")
    rows = rows.with_columns(role=pl.when(of_body).then(pl.lit("body")).otherwise(role))
    return rows.unique(["word", "person", "role"], keep="first", maintain_order=True).sort("word", "person", "role")


def _of_subjects(parse: Parse, subjects: Subjects) -> Iterator[Candidate]:
    for row, nouns in subjects.items():
        people = parse.people(nouns)
        if people and not parse.is_infinitive(row):
            negated = parse.is_negated(row)
            for word, head, tie in _said_by_predicate(parse, row):
                for person in people:
                    yield Candidate(word, person, head, tie, negated)


def _said_by_predicate(parse: Parse, row: int) -> Iterator[tuple[int, int, str]]:
    """Each word that a predicate says of its subject, with the head of its phrase and its tie."""
    verb = _main_verb(parse, row)
    if parse.is_attribute(verb):
        if not parse.is_supposed(row) and not parse.is_asked(row):
            yield from ((word, verb, "copula") for word in _qualities(parse, verb))
    elif (quality := _linked_quality(parse, verb)) is not None:
        if not parse.is_supposed(row):
            joined = [other for other in parse.children(quality, "conj") if parse.upos[other] == "ADJ"]
            yield from ((word, verb, "linking") for each in (quality, *joined) for word in _qualities(parse, each))
    elif parse.is_passive(verb):
        yield verb, verb, "passive"
    elif parse.word[verb] not in BE:
        yield verb, verb, "subject" if verb == row else "completion"
        if parse.word[verb] in words.SHOWING_VERBS:
            yield from ((noun, verb, "having") for noun in _features_had(parse, verb))


def _main_verb(parse: Parse, verb: int) -> int:
    """What is done in "began to run" is running."""
    while parse.word[verb] in words.LEADING_VERBS and not parse.children(verb, "obj"):
        complement = parse.complement(verb)
        if complement is None or not parse.is_predicate(complement):
            break
        verb = complement
    return verb


def _linked_quality(parse: Parse, verb: int) -> int | None:
    """The adjective of "looked very pale", or the noun of "became a nurse"."""
    complement = parse.complement(verb) if parse.word[verb] in words.LINKING_VERBS else None
    return complement if complement is not None and parse.upos[complement] in ("ADJ", "NOUN") else None


def _qualities(parse: Parse, row: int) -> list[int]:
    """An adjective, or a noun with its adjectives. "Was in the garden" names no quality."""
    if parse.children(row, "case") or parse.word[row] in NOT_QUALITIES:
        return []
    return [row, *adjectives(parse, row)] if parse.upos[row] == "NOUN" else [row]


def adjectives(parse: Parse, noun: int) -> list[int]:
    """Those that say what a noun is like."""
    own = parse.children(noun, "amod")
    joined = [other for row in own for other in parse.children(row, "conj") if parse.upos[other] == "ADJ"]
    return [row for row in (*own, *joined) if parse.word[row] not in words.POINTING]


def _features_had(parse: Parse, verb: int) -> list[int]:
    objects = parse.children(verb, "obj")
    joined = [other for noun in objects for other in parse.children(noun, "conj")]
    return [noun for noun in (*objects, *joined) if _is_feature(parse, noun)]


def _is_feature(parse: Parse, noun: int) -> bool:
    """Whether a noun is part of the looks or the nature of somebody, and does not say whose."""
    word = parse.word[noun]
    if word not in words.LOOKS or parse.children(noun, "nmod:poss") or parse.has(noun, "det", "the"):
        return False
    return word in words.DRESS or bool(adjectives(parse, noun) or parse.children(noun, "nmod"))


def _of_looks(parse: Parse, subjects: Subjects) -> Iterator[Candidate]:
    """Features that a preposition hangs on a person, or on what the person does or is."""
    looks = parse.frame.filter(pl.col("word").is_in(sorted(words.LOOKS)), pl.col("dep").is_in(["obl", "nmod"]))
    for noun, head in looks.select("row", "head").iter_rows():
        if parse.has(noun, "case", *BEARING_PREPOSITIONS):
            bearers = [head] if parse.upos[head] == "NOUN" and parse.mention[head] >= 0 else subjects.get(head, [])
            people = [person for person in parse.people(bearers) if not _is_interrupted(parse, person, noun)]
            features = [each for each in (noun, *parse.children(noun, "conj")) if _is_feature(parse, each)]
            yield from (Candidate(each, person, each, "with") for each in features for person in people)


def _is_interrupted(parse: Parse, person: int, noun: int) -> bool:
    """Whether somebody else is named between a person and a feature, and so may be the one who has it."""
    between = range(min(person, noun) + 1, max(person, noun))
    return any(parse.mention[row] not in (-1, parse.mention[person]) and parse.upos[row] != "PRON" for row in between)


def _without_possessive(parse: Parse, subjects: Subjects) -> Iterator[Candidate]:
    """Features whose owner is given by "of" or "whose"."""
    predicate_of = _first_predicates(subjects)
    looks = parse.frame.filter(pl.col("word").is_in(sorted(words.LOOKS)), pl.col("upos") == "NOUN")
    for noun in looks["row"]:
        owners = [row for row in parse.children(noun, "nmod") if parse.has(row, "case", "of")]
        for whose in parse.children(noun, "nmod:poss", "det"):
            if parse.word[whose] == "whose" and whose > 1:
                owners = [whose - 1 - (parse.word[whose - 1] == ",")]
        for person in parse.people(owners[:1]):
            yield Candidate(noun, person, _phrase_of_thing(parse, noun, predicate_of.get(noun)), "of")


def _first_predicates(subjects: Subjects) -> dict[int, int]:
    """The first predicate of each noun that is a subject."""
    return {noun: row for row, nouns in reversed(list(subjects.items())) for noun in nouns}


def _of_mentions(parse: Parse, subjects: Subjects) -> Iterator[Candidate]:
    """What hangs on a mention, and what a mention hangs on other than as its subject."""
    predicate_of = _first_predicates(subjects)
    is_bare_subject = (pl.col("upos") == "PRON") & pl.col("dep").is_in(SUBJECTS)
    mentions = parse.frame.filter(pl.col("mention") >= 0, pl.col("dep") != "flat", ~is_bare_subject)
    for person, head, dep, upos in mentions.select("row", "head", "dep", "upos").iter_rows():
        if dep == "nmod:poss" and parse.upos[head] == "NOUN":
            yield Candidate(head, person, _phrase_of_thing(parse, head, predicate_of.get(head)), "owner")
        elif dep in ("obj", "iobj") and parse.upos[head] == "VERB" and not parse.children(person, "case"):
            yield Candidate(head, person, head, "object", parse.is_negated(head))
        elif dep == "obl:agent" and parse.upos[head] == "VERB" and parse.has(person, "case", "by"):
            yield Candidate(head, person, head, "by", parse.is_negated(head))
        if upos != "PRON":
            yield from _beside_name(parse, person)


def _phrase_of_thing(parse: Parse, noun: int, predicate: int | None) -> int:
    """The phrase of "her face" takes in "was pale" or "glowed"."""
    return noun if predicate is None or predicate < noun or parse.is_supposed(predicate) else predicate


def _beside_name(parse: Parse, person: int) -> Iterator[Candidate]:
    trailing = [row for row in parse.children(person, "acl", "appos") if parse.upos[row] == "ADJ"]  # "Ann, pale"
    for word in (*adjectives(parse, person), *trailing):
        if parse.mention[word] != parse.mention[person]:
            yield Candidate(word, person, person, "epithet")
    for noun in parse.children(person, "appos"):
        if parse.upos[noun] == "NOUN":
            yield from (Candidate(word, person, noun, "apposition") for word in _qualities(parse, noun))
