"""The words of the narration, cut into clauses, with the reporting word that governs each."""

import polars as pl

from inquit.core.marks import CLOSING_MARKS, OPENING_MARKS
from inquit.core.roles import bind_roles
from inquit.core.spans import containing, merged, parts, texts
from inquit.core.tables import Tables
from inquit.english import reporting
from inquit.english.grammar import COORDINATORS

KINDS = list(reporting.REPORTING)
KIND_OF_WORD = {word: number for number, kind in enumerate(KINDS) for word in reporting.REPORTING[kind]}
# How a report opens: "said that", "asked whether", "begged to", or with no such word.
THAT, QUESTION, INFINITIVE, BARE = range(4)
REACH = {THAT: 12, QUESTION: 4, INFINITIVE: 3}  # tokens after the reporting word
LONGEST_TAG = 8  # tokens
FINITE = ("VBD", "VBZ", "VBP", "MD")
IGNORED_MARKS = [*OPENING_MARKS, *CLOSING_MARKS, "_", "*"]

word, upos, xpos, dep, row = (pl.col(name) for name in ("word", "upos", "xpos", "dep", "row"))


def narrated_words(tables: Tables) -> pl.DataFrame:
    """The tokens outside quotations, with these columns besides their own.

    `row` is the token's row in `tokens`. `sentence`, `paragraph` and `mention` are rows of those tables.
    Tokens share a `passage` if they are in one sentence with no quotation between them, and `clause` numbers its parts.
    `kind` is set on a reporting word. `opening` is set on the first word of what that reports, and `cue` is then the
    row of the reporting word. `in_tag` marks a clause such as "she thought".
    """
    words = _with_openings(_outside_quotations(tables))
    return _with_tags(_with_clauses(words))


def _outside_quotations(tables: Tables) -> pl.DataFrame:
    tokens = tables["tokens"].with_columns(row=pl.int_range(pl.len(), dtype=pl.Int32))
    speech = merged(parts(tables["quotations"].select("depth", "parts")))
    is_quoted = pl.Series(containing(speech, tokens["start"]) >= 0)
    tokens = tokens.with_columns(sentence=containing(tables["sentences"], tokens["start"]), quoted=is_quoted)
    tokens = tokens.with_columns(passage=pl.col("sentence").rle_id() + pl.col("quoted").rle_id())
    sentences_with_speech = tokens.filter("quoted")["sentence"].unique().implode()
    words = tokens.filter(~is_quoted, pl.col("sentence") >= 0).drop("quoted", "entity")
    starts = words["start"]
    mentions = bind_roles(tables["mentions"], tables["quotations"], tables["narrators"])
    mention = pl.Series(containing(mentions, starts)).replace(-1, None)
    words = words.with_columns(
        pl.col("sense").str.slice(2),
        word=texts(tables.text, words).str.to_lowercase().str.replace("’", "'", literal=True),
        paragraph=containing(tables["paragraphs"], starts),
        italic=containing(tables["italics"], starts) >= 0,
        beside_speech=pl.col("sentence").is_in(sentences_with_speech),
        mention=mention,
        character=mentions["character"].gather(mention),
    )
    return words.filter(~word.is_in(IGNORED_MARKS))


def _with_openings(words: pl.DataFrame) -> pl.DataFrame:
    """A reporting word is opened by the first word after it that can begin a report."""
    can_report = upos.is_in(["VERB", "NOUN", "ADJ"]) & (dep != "amod")
    words = words.with_columns(
        kind=pl.when(can_report).then(word.replace_strict(KIND_OF_WORD, default=None, return_dtype=pl.Int8))
    )
    is_cue = pl.col("kind").is_not_null()
    words = words.with_columns(
        cue=pl.when(is_cue).then(row).shift().forward_fill(),
        cue_passage=pl.when(is_cue).then("passage").shift().forward_fill(),
    )
    distance = row - pl.col("cue")
    is_subject = dep.is_in(["nsubj", "nsubj:pass", "expl"])
    leads_to_subject = dep.is_in(["det", "amod", "compound", "nmod:poss", "flat"]) | (upos == "PROPN")
    follows_cue = (distance == 1) | ((distance == 2) & (upos.shift().is_in(["PRON", "PROPN"])) & is_subject)
    opening = (
        pl.when(word == "that", upos != "DET", xpos != "WDT", distance <= REACH[THAT])
        .then(THAT)
        .when(word.is_in(reporting.QUESTION_WORDS), distance <= REACH[QUESTION])
        .then(QUESTION)
        .when((xpos == "TO") | ((word == "not") & (xpos.shift(-1) == "TO")), distance <= REACH[INFINITIVE])
        .then(INFINITIVE)
        .when(follows_cue, is_subject | ((distance == 1) & leads_to_subject))
        .then(BARE)
    )
    words = words.with_columns(opening=pl.when(pl.col("cue_passage") == pl.col("passage")).then(opening))
    # In "told her mother that", "her" only seemed to open a report.
    marked = pl.when(pl.col("opening") < BARE).then("cue")
    is_first_marked = marked.is_not_null() & marked.is_first_distinct()
    is_only_bare = (pl.col("opening") == BARE) & pl.when(pl.col("opening") == BARE).then("cue").is_first_distinct()
    is_inverted = _is_inverted_tag(words)
    return words.with_columns(opening=pl.when(is_first_marked | (is_only_bare & ~is_inverted)).then("opening"))


def _is_inverted_tag(words: pl.DataFrame) -> pl.Expr:
    """Whether a word is the subject in ", thought Clara"."""
    return (upos.shift(2) == "PUNCT") & xpos.shift(1).is_in(FINITE) & pl.col("kind").shift().is_not_null()


def _with_clauses(words: pl.DataFrame) -> pl.DataFrame:
    is_mark = word.str.contains(reporting.CLAUSE_MARKS)
    after_mark = is_mark.shift() & (upos != "PUNCT")
    joins_verbs = word.is_in(COORDINATORS) & (dep == "cc") & upos.shift(-1).is_in(["VERB", "PRON", "PROPN", "ADV"])
    begins = (pl.col("passage") != pl.col("passage").shift()) | after_mark | pl.col("opening").is_not_null()
    return words.with_columns(clause=(begins | joins_verbs).fill_null(True).cum_sum() - 1)


def _with_tags(words: pl.DataFrame) -> pl.DataFrame:
    """A tag is a short clause that holds a reporting verb and its subject, and leads to nothing but a mark."""
    kinds = [KINDS.index(kind) for kind in reporting.TAG_KINDS]
    is_tag_verb = pl.col("kind").is_in(kinds) & (upos == "VERB") & xpos.is_in([*FINITE, "VBN"])
    is_person = upos.is_in(["PRON", "PROPN"]) | pl.col("mention").is_not_null()
    is_object = dep.is_in(["obj", "obl", "xcomp"]) & ~word.is_in(reporting.REFLEXIVES) & (upos != "PROPN")
    is_extra = is_object | upos.is_in(["SCONJ", "CCONJ", "PART"]) | (dep == "aux:pass") | word.is_in(["as", "so"])
    clauses = words.group_by("clause").agg(
        pl.len(),
        pl.col("passage", "beside_speech", "opening").first(),
        verbs=(upos == "VERB").sum(),
        has_verb=is_tag_verb.any(),
        has_person=is_person.any(),
        has_more=is_extra.any(),
        closed=upos.last() == "PUNCT",
    )
    is_tag = (pl.col("len") <= LONGEST_TAG) & (pl.col("verbs") == 1) & pl.col("has_verb") & pl.col("has_person")
    is_alone = pl.col("passage").is_unique()
    tags = clauses.filter(is_tag, "closed", ~is_alone, ~pl.col("has_more"), pl.col("opening").is_null())
    return words.with_columns(in_tag=pl.col("clause").is_in(tags["clause"].implode()))
