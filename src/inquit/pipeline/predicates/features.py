"""What the two models are told: one judges whether the parse tied a word to the right person, one what describes."""

from collections.abc import Iterable

import polars as pl

from inquit.english import characterisation as words
from inquit.english.grammar import COMPLETED
from inquit.english.pronouns import FIRST_PERSON, NOMINATIVE
from inquit.pipeline.predicates.roles import ROLE_OF_TIE
from inquit.pipeline.predicates.subjects import FINITE, SUBORDINATE
from inquit.pipeline.predicates.syntax import SUBJECTS, Parse

OWNED = ("owner", "of")  # the ties whose phrase may be that of the thing's own predicate
WORD, UPOS, XPOS, DEP = (pl.col(name) for name in ("word", "upos", "xpos", "dep"))


def _among(column: pl.Expr, values: Iterable[str]) -> pl.Expr:
    return column.is_in(sorted(values))


# Tokens that are counted between a word and its person. Each makes it likelier that the word is somebody else's.
BETWEEN = {
    "subjects": _among(DEP, SUBJECTS) | _among(WORD, NOMINATIVE),
    "finite_verbs": _among(XPOS, FINITE),
    "nouns": _among(UPOS, ("NOUN", "PROPN", "PRON")),
    "prepositions": UPOS == "ADP",
    "marks": UPOS == "PUNCT",
    "stops": _among(WORD, (";", ":", "--", "—")),
    "conjunctions": UPOS == "CCONJ",
}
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
}


def _at(parse: Parse, rows: pl.Series, **columns: pl.Expr) -> pl.DataFrame:
    """Expressions of single tokens, for the tokens in these rows."""
    return parse.frame[rows.clip(0, parse.frame.height - 1)].select(**columns)


def role_features(parse: Parse, found: pl.DataFrame) -> pl.DataFrame:
    """A row of features for each of the `candidates`."""
    word, person, head = found["word"], found["person"], found["head"]
    anchor = found.select(pl.when(_among(pl.col("tie"), OWNED)).then("word").otherwise("head")).to_series()
    first, last = anchor.clip(upper_bound=person), anchor.clip(lower_bound=person)
    so_far = parse.frame.select(**{name: test.cast(pl.Int32).cum_sum() for name, test in BETWEEN.items()})
    between = so_far[(last - 1).clip(lower_bound=first)] - so_far[first]
    of_word = _at(
        parse,
        word,
        is_noun=UPOS == "NOUN",
        is_gerund=XPOS == "VBG",
        is_participle=XPOS == "VBN",
        is_past=XPOS == "VBD",
        is_event=pl.col("event"),
        is_of_time=pl.col("sense").str.ends_with("noun.time"),
        is_of_person=pl.col("sense").str.ends_with("noun.person"),
        is_of_speech=pl.col("sense").str.ends_with("verb.communication"),
    )
    of_head = _at(parse, head, is_joined=DEP == "conj", is_adverbial=DEP == "advcl", is_relative=DEP == "acl:relcl")
    of_person = _at(parse, person, is_subject=BETWEEN["subjects"], is_reflexive=WORD.str.ends_with("self"))
    ties = found.select(
        *((pl.col("tie") == tie).alias(f"tie_{tie}") for tie in ROLE_OF_TIE),
        distance=(anchor - person).abs(),
        is_before=anchor < person,
        is_attached=parse.frame["head"].gather(person) == anchor,
    )
    return pl.concat([ties, between, of_word, of_head, of_person], how="horizontal").fill_null(False).cast(pl.Float32)


def possible_descriptions(parse: Parse, found: pl.DataFrame) -> pl.Series:
    """Whether each of the `candidates` is the narration's word on what somebody is like, how they look or dress."""
    role, word = pl.col("role"), pl.col("text")
    rows = found.hstack(_at(parse, found["word"], text=WORD, quoted=pl.col("quoted")))
    # "Her face was pale" and "her eyes shone" describe, but "her fingers found the latch" does not.
    is_followed = (UPOS.shift(-1) == "ADJ") | (UPOS.shift(-2) == "ADJ") & (UPOS.shift(-1) == "ADV")
    tells_of_looks = (UPOS != "VERB") | is_followed | _among(WORD, words.COLOURING_VERBS | words.SHINING_VERBS)
    has_quality = parse.frame.select(tells_of_looks.fill_null(False)).to_series().gather(found["head"])
    is_qualified = pl.col("word").is_in(_adjectives(parse)["head"].implode())
    is_qualified |= (pl.col("head") != pl.col("word")) & (has_quality | _among(word, words.FACE))
    is_qualified |= ~_among(pl.col("tie"), OWNED) | _among(word, words.QUALITIES | words.TEMPERAMENT)
    is_shown = (pl.col("tie") == "linking") | ~_among(word, words.FEELINGS | words.MOVING_VERBS)  # "looked sad"
    is_quality = (role == "attribute") & is_shown & ~_among(word, words.CIRCUMSTANCES)
    is_feature = _among(role, ("body", "possession")) & _among(word, words.LOOKS) & is_qualified
    is_worn = _among(role, ("agent", "patient")) & _among(word, words.WEARING_VERBS | words.COLOURING_VERBS)
    return rows.select(~pl.col("quoted") & (is_quality | is_feature | is_worn)).to_series()


def description_features(parse: Parse, found: pl.DataFrame) -> pl.DataFrame:
    """A row for each `person` and `head` among some possible descriptions, with the features of that phrase."""
    classes = {name: _among(WORD, members) for name, members in WORD_CLASSES.items()}
    of_head = _at(
        parse,
        found["head"],
        passage=pl.col("sentence"),
        is_subordinate=_among(DEP, SUBORDINATE),
        is_verb=UPOS == "VERB",
        is_object=DEP == "obj",
        is_oblique=DEP == "obl",
    )
    phrases = found.select(
        "person",
        "head",
        "negated",
        *((pl.col("tie") == tie).alias(f"tie_{tie}") for tie in ROLE_OF_TIE),
        is_said_of_thing=_among(pl.col("tie"), OWNED) & (pl.col("head") != pl.col("word")),
    ).hstack(
        [
            *of_head,
            *_at(parse, found["head"] + 1, is_completed=_among(WORD, (*COMPLETED, "of", "in", "enough"))),
            *_at(parse, found["person"], is_first_person=_among(WORD, FIRST_PERSON), is_pronoun=UPOS == "PRON"),
        ]
    )
    counts = _phrase_words(parse, found).group_by("person", "head").agg(**_word_counts(classes))
    sentences = parse.frame.filter(pl.col("sentence").is_in(phrases["passage"].implode())).group_by(passage="sentence")
    around = sentences.agg(
        *(test.sum().alias(f"{name}_in_sentence") for name, test in classes.items()),
        adjective_share=(UPOS == "ADJ").mean(),
        events=pl.col("event").sum(),
        has_speech=pl.col("quoted").any(),
    )
    rows = phrases.unique(["person", "head"], keep="first", maintain_order=True)
    rows = rows.join(counts, on=["person", "head"], maintain_order="left")
    rows = rows.join(around, on="passage", maintain_order="left").drop("passage")
    return rows.with_columns(pl.exclude("person", "head").cast(pl.Float32).fill_null(0))


def _adjectives(parse: Parse) -> pl.DataFrame:
    return parse.frame.filter(DEP == "amod", ~_among(WORD, words.POINTING)).select("head", "row")


def _phrase_words(parse: Parse, found: pl.DataFrame) -> pl.DataFrame:
    """The tokens of each phrase that carry its meaning: the words, their head and their adjectives."""
    keys = ["person", "head"]
    adjectives = found.join(_adjectives(parse), left_on="word", right_on="head").select(*keys, "row")
    rows = pl.concat([found.select(*keys, row="word"), found.select(*keys, row="head"), adjectives]).unique()
    rows = rows.filter(pl.col("row") != pl.col("person"))
    return rows.hstack(parse.frame.select("word", "upos", "xpos", "sense")[rows["row"]])


def _word_counts(classes: dict[str, pl.Expr]) -> dict[str, pl.Expr]:
    sense = pl.col("sense")
    tests = classes | {
        "adjectives": UPOS == "ADJ",
        "nouns": UPOS == "NOUN",
        "participles": _among(XPOS, ("VBN", "VBG")) | WORD.str.ends_with("ed"),
        "person_nouns": sense.str.ends_with("noun.person"),
        "inward": _among(WORD, words.INWARD),
        "limbs": _among(WORD, words.LIMBS),
        "telling": _among(WORD, words.VISIBLE | words.HABITUAL),
        "other_adjectives": (UPOS == "ADJ") & ~_among(WORD, words.PASSING | words.CIRCUMSTANCES),
        "other_nouns": (UPOS == "NOUN") & ~_among(WORD, words.LOOKS) & ~sense.str.ends_with("noun.person"),
        "of_face": _among(WORD, words.FACE),
    }
    return {name: test.sum() for name, test in tests.items()}
