"""Which phrases of the narration tell of somebody's looks, voice, manner, dress or nature.

Rules find the phrases that might, and a logistic model adds up a weight for each of a phrase's cues.
"""

from collections.abc import Mapping

import polars as pl

from inquit.english import characterisation as words
from inquit.pipeline.predicates.features import DEP, OWNED, UPOS, WORD, XPOS, among, at
from inquit.pipeline.predicates.syntax import Parse

PHRASE = ["person", "head"]
SENSE = pl.col("sense").str.slice(2)
WORD_CLASSES = {
    "visible": words.VISIBLE,
    "habitual": words.HABITUAL,
    "body": words.BODY,
    "dress": words.DRESS,
    "bearing": words.BEARING,
    "temperament": words.TEMPERAMENT,
    "quality": words.QUALITIES,
    "colouring": words.COLOURING_VERBS | words.SHINING_VERBS,
    "wearing": words.WEARING_VERBS,
    "feeling": words.FEELINGS,
    "passing": words.PASSING,
    "inward": words.INWARD,
    "limb": words.LIMBS,
    "face": words.FACE,
}
IN_SENTENCE = ("visible", "habitual", "body", "dress", "bearing", "feeling")  # the classes that count anywhere in it
SMALL_WORDS = ("case", "det", "advmod", "cop")


def possible_descriptions(parse: Parse, found: pl.DataFrame) -> pl.Series:
    """Whether each of the `candidates` is the narration's word on what somebody is like, how they look or dress."""
    role, word = pl.col("role"), pl.col("text")
    rows = found.hstack(at(parse, found["word"], text=WORD, quoted=pl.col("quoted")))
    # "Her face was pale" and "her eyes shone" describe, but "her fingers found the latch" does not.
    is_followed = (UPOS.shift(-1) == "ADJ") | (UPOS.shift(-2) == "ADJ") & (UPOS.shift(-1) == "ADV")
    tells_of_looks = (UPOS != "VERB") | is_followed | among(WORD, words.COLOURING_VERBS | words.SHINING_VERBS)
    has_quality = parse.frame.select(tells_of_looks.fill_null(False)).to_series().gather(found["head"])
    is_qualified = pl.col("word").is_in(_adjectives(parse)["head"].implode())
    is_qualified |= (pl.col("head") != pl.col("word")) & (has_quality | among(word, words.FACE))
    is_qualified |= ~among(pl.col("tie"), OWNED) | among(word, words.QUALITIES | words.TEMPERAMENT)
    is_shown = (pl.col("tie") == "linking") | ~among(word, words.FEELINGS | words.MOVING_VERBS)  # "looked sad"
    is_quality = (role == "attribute") & is_shown & ~among(word, words.CIRCUMSTANCES)
    is_feature = among(role, ("body", "possession")) & among(word, words.LOOKS) & is_qualified
    is_worn = among(role, ("agent", "patient")) & among(word, words.WEARING_VERBS | words.COLOURING_VERBS)
    return rows.select(~pl.col("quoted") & (is_quality | is_feature | is_worn)).to_series()


def description_chances(cues: pl.DataFrame, weights: Mapping[str, float]) -> pl.DataFrame:
    """The `chance` that each phrase describes, from its `description_cues`."""
    weight = pl.col("cue").replace_strict(weights, default=0.0, return_dtype=pl.Float64)
    odds = cues.group_by(PHRASE).agg(odds=(weight * pl.col("value")).sum())
    return odds.select(*PHRASE, chance=1 / (1 + (-pl.col("odds")).exp()))


def description_cues(parse: Parse, found: pl.DataFrame) -> pl.DataFrame:
    """For each `person` and `head` among some possible descriptions, a row for each `cue`, with its `value`."""
    phrases = found.unique(PHRASE, keep="first", maintain_order=True)
    parts = [_of_words(parse, found), _of_grammar(parse, phrases), _of_small_words(parse, phrases)]
    counts = pl.concat([*parts, _of_sentence(parse, phrases)]).group_by(*PHRASE, "cue").len()
    return counts.select(*PHRASE, "cue", value=pl.col("len").log1p())


def _of_words(parse: Parse, found: pl.DataFrame) -> pl.DataFrame:
    """The tokens that carry a phrase's meaning: the words, their adjectives, their head and its object."""
    adjectives = found.join(_adjectives(parse), left_on="word", right_on="head").select(*PHRASE, "row")
    objects = found.join(parse.frame.filter(DEP == "obj").select("head", "row"), on="head").select(*PHRASE, "row")
    own = [found.select(*PHRASE, row=column) for column in ("word", "head")]
    rows = pl.concat([*own, adjectives, objects]).unique()
    rows = rows.filter(pl.col("row") != pl.col("person"))
    is_adjective = UPOS == "ADJ"
    cues = at(
        parse,
        rows["row"],
        word=WORD,
        sense=SENSE,
        tag=XPOS,
        ending=pl.when(is_adjective).then(WORD.str.tail(3)),
        telling=_flag(among(WORD, words.VISIBLE | words.HABITUAL)),
        adjective=_flag(is_adjective & ~among(WORD, words.PASSING | words.CIRCUMSTANCES)),
        thing=_flag((UPOS == "NOUN") & ~among(WORD, words.LOOKS) & SENSE.ne_missing("noun.person")),
        **{name: _flag(among(WORD, members)) for name, members in WORD_CLASSES.items()},
    )
    return _listed(rows, cues)


def _of_grammar(parse: Parse, phrases: pl.DataFrame) -> pl.DataFrame:
    """How a phrase is tied to its person, what follows it, and what it hangs on."""
    head, tie = phrases["head"], pl.lit(phrases["tie"])
    of_noun = pl.lit(parse.frame["upos"].gather(head) == "NOUN")
    is_said_of_thing = among(pl.col("tie"), OWNED) & (pl.col("head") != pl.col("word"))
    cues = [
        phrases.select("tie", bias=pl.lit("yes"), negated=_flag(pl.col("negated")), said=_flag(is_said_of_thing)),
        at(parse, head, top=pl.format("{} {}", tie, WORD), shape=pl.format("{} {} {}", tie, XPOS, DEP), relation=DEP),
        at(parse, head - 1, previous=WORD),
        at(parse, head + 1, next=WORD, next_tag=pl.format("{} {}", tie, UPOS)),
        at(
            parse,
            parse.frame["head"].gather(head),
            governor=pl.when(of_noun).then(WORD),
            governor_sense=pl.when(of_noun).then(SENSE),
        ),
        at(parse, phrases["person"], person_tag=UPOS),
    ]
    return _listed(phrases, pl.concat(cues, how="horizontal"))


def _of_small_words(parse: Parse, phrases: pl.DataFrame) -> pl.DataFrame:
    small = parse.frame.filter(among(DEP, SMALL_WORDS)).select("head", "word")
    rows = phrases.select(PHRASE).join(small, on="head")
    return _listed(rows, rows.select(beside="word"))


def _of_sentence(parse: Parse, phrases: pl.DataFrame) -> pl.DataFrame:
    sentences = phrases.select(*PHRASE, sentence=parse.frame["sentence"].gather(phrases["head"]))
    rows = sentences.join(parse.frame.select("sentence", "word", "upos", "event"), on="sentence")
    classes = {f"{name}_in_sentence": _flag(among(WORD, WORD_CLASSES[name])) for name in IN_SENTENCE}
    tags = pl.when(among(UPOS, ("ADJ", "VERB", "PRON"))).then(UPOS)
    return _listed(rows, rows.select(**classes, tag_in_sentence=tags, event_in_sentence=_flag(pl.col("event"))))


def _adjectives(parse: Parse) -> pl.DataFrame:
    """Each adjective with its noun, which may come first: "her face, pale and wasted"."""
    row, is_of_looks = pl.col("row"), among(WORD, words.LOOKS)
    after_comma = (WORD.shift() == ",") & is_of_looks.shift(2)
    noun_before = pl.when(is_of_looks.shift()).then(row - 1).when(after_comma).then(row - 2)
    noun = pl.when(DEP == "amod").then("head").when(UPOS == "ADJ").then(noun_before)
    return parse.frame.select("row", "word", head=noun).drop_nulls().filter(~among(WORD, words.POINTING)).drop("word")


def _flag(test: pl.Expr) -> pl.Expr:
    return pl.when(test).then(pl.lit("yes"))


def _listed(rows: pl.DataFrame, cues: pl.DataFrame) -> pl.DataFrame:
    """A row for each cell of `cues` that is filled, such as "word=pale", with the phrase of its row."""
    cells = rows.select(PHRASE).hstack(cues).unpivot(index=PHRASE).drop_nulls("value")
    return cells.select(*PHRASE, cue=pl.format("{}={}", "variable", "value"))
