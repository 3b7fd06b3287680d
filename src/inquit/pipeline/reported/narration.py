"""The words of the narration, cut into clauses, with the reporting word that governs each."""

import polars as pl

from inquit.core.marks import CLOSING_MARKS, OPENING_MARKS
from inquit.core.roles import bind_roles
from inquit.core.spans import containing, innermost, texts
from inquit.core.tables import Tables
from inquit.english import reporting
from inquit.english.grammar import BE, COORDINATORS

KINDS = [*reporting.REPORTING, "unlisted"]  # the last is for any other word that stands before "that"
KIND_OF_WORD = {word: KINDS.index(kind) for kind, words in reporting.REPORTING.items() for word in words}
# How a report opens: "said that", "asked whether", "begged to", or with no such word.
THAT, QUESTION, INFINITIVE, BARE = range(4)
REACH = {THAT: 12, QUESTION: 4, INFINITIVE: 3}  # tokens after the reporting word
TENSE_WINDOW = 300  # tokens, whose events show the tense of the story
LONGEST_TAG = 8  # tokens
FINITE = ("VBD", "VBZ", "VBP", "MD")
TAG_FORMS = ("VBD", "VBZ", "VBP", "VBN", "VB")  # the tagger often mistakes the form of the verb in "thought Clara"
IGNORED_MARKS = [*OPENING_MARKS, *CLOSING_MARKS, "_", "*"]

word, upos, xpos, dep, row = (pl.col(name) for name in ("word", "upos", "xpos", "dep", "row"))
is_spoken = pl.col("kind").is_in([KINDS.index(kind) for kind in reporting.SPOKEN_KINDS]).fill_null(False)
is_passive = (xpos == "VBN") & pl.any_horizontal(word.shift(step).is_in(BE) for step in (1, 2))


def narrated_words(tables: Tables) -> pl.DataFrame:
    """The tokens outside quotations, with these columns besides their own.

    `row` is the token's row in `tokens`. `sentence`, `paragraph` and `mention` are rows of those tables.
    Tokens share a `passage` if they are in one sentence with no quotation between them, and `clause` numbers its parts.
    `kind` is set on a reporting word. `opening` is set on the first word of what that reports, and `cue` is then the
    row of the reporting word. `in_tag` marks a clause such as "she thought", and `tag_verb` is the row of its verb.
    """
    tokens = placed_tokens(tables)
    is_quoted = pl.col("quotation").is_not_null()
    tokens = tokens.with_columns(beside_speech=pl.col("sentence").is_in(pl.col("sentence").filter(is_quoted).implode()))
    return in_clauses(_in_past_tense(as_words(tables, tokens.filter(~is_quoted))))


def placed_tokens(tables: Tables) -> pl.DataFrame:
    """Each token with its `row`, its `sentence`, its innermost `quotation` and its `passage`."""
    tokens = tables["tokens"].drop("entity")
    tokens = tokens.with_columns(
        innermost(tables["quotations"], tokens["start"]),
        row=pl.int_range(pl.len(), dtype=pl.Int32),
        sentence=containing(tables["sentences"], tokens["start"]),
    )
    passage = pl.col("sentence").rle_id() + pl.col("quotation").rle_id()
    return tokens.with_columns(passage=passage).filter(pl.col("sentence") >= 0)


def as_words(tables: Tables, tokens: pl.DataFrame) -> pl.DataFrame:
    """Some of the `placed_tokens`, each with its `word` in lower case and the `character` whom it means."""
    starts = tokens["start"]
    mentions = bind_roles(tables["mentions"], tables["quotations"], tables["narrators"])
    mention = pl.Series(containing(mentions, starts)).replace(-1, None)
    words = tokens.with_columns(
        pl.col("sense").str.slice(2),
        word=texts(tables.text, tokens).str.to_lowercase().str.replace("’", "'", literal=True),
        paragraph=containing(tables["paragraphs"], starts),
        italic=containing(tables["italics"], starts) >= 0,
        mention=mention,
        character=mentions["character"].gather(mention),
    )
    return words.filter(~word.is_in(IGNORED_MARKS))


def in_clauses(words: pl.DataFrame) -> pl.DataFrame:
    """The words with their reporting words, openings, clauses and tags."""
    return _with_tags(_with_clauses(_with_openings(_with_kinds(words))))


def _in_past_tense(words: pl.DataFrame) -> pl.DataFrame:
    """Where the story itself is told in the present, its verbs are tagged as past.

    Elsewhere the present tense is a sign of the narrator's own comment, or of direct thought.
    """
    is_present = xpos.is_in(["VBZ", "VBP"])
    tells_event = pl.col("event") & (is_present | (xpos == "VBD"))
    lead = (is_present.cast(pl.Int32) * 2 - 1) * tells_event
    is_told_in_present = lead.rolling_sum(TENSE_WINDOW, min_samples=1, center=True) > 0
    return words.with_columns(xpos=pl.when(is_present & is_told_in_present).then(pl.lit("VBD")).otherwise(xpos))


def _with_kinds(words: pl.DataFrame) -> pl.DataFrame:
    can_report = upos.is_in(["VERB", "NOUN", "ADJ"]) & (dep != "amod")
    listed = word.replace_strict(KIND_OF_WORD, default=None, return_dtype=pl.Int8)
    is_pronoun = (upos == "PRON") & dep.is_in(["nsubj", "nsubj:pass", "obj", "obl", "nmod"])  # "felt like that"
    is_that = (word == "that") & (upos != "DET") & (xpos != "WDT") & ~is_pronoun
    words = words.with_columns(kind=pl.when(can_report).then(listed), is_that=is_that)
    before_that = pl.col("is_that").shift(-1) | ((word.shift(-1) == ",") & pl.col("is_that").shift(-2))
    since_listed = row - pl.when(pl.col("kind").is_not_null()).then(row).forward_fill()
    is_out_of_reach = (since_listed >= REACH[THAT] - 2).fill_null(True)
    is_unlisted = before_that & (can_report | (upos == "AUX")) & is_out_of_reach
    return words.with_columns(kind=pl.when(is_unlisted).then(KINDS.index("unlisted")).otherwise("kind"))


def _with_openings(words: pl.DataFrame) -> pl.DataFrame:
    """A reporting word is opened by the first word after it that can begin a report."""
    is_cue = pl.col("kind").is_not_null()
    words = words.with_columns(
        cue=pl.when(is_cue).then(row).shift().forward_fill(),
        cue_passage=pl.when(is_cue).then("passage").shift().forward_fill(),
        cue_addresses=pl.when(is_cue).then(word.is_in(reporting.ADDRESSING)).shift().forward_fill(),
    )
    distance = row - pl.col("cue")
    is_subject = dep.is_in(["nsubj", "nsubj:pass", "expl"])
    leads_to_subject = dep.is_in(["det", "amod", "compound", "nmod:poss", "flat"]) | (upos == "PROPN")
    # "Told her he would", "told Miss Lane he would".
    after_full_name = (distance == 3) & (upos.shift(2) == "PROPN") & (upos.shift() == "PROPN")
    follows_hearer = ((distance == 2) & upos.shift().is_in(["PRON", "PROPN"])) | after_full_name
    follows_cue = (distance == 1) & (is_subject | leads_to_subject) & ~pl.col("cue_addresses")
    # In ", thought Clara", the name is the subject of the reporting word itself.
    after_mark = (upos.shift(2) == "PUNCT") | (pl.col("passage").shift(2) != pl.col("passage"))
    is_inverted = after_mark & xpos.shift().is_in(TAG_FORMS) & is_cue.shift()
    opening = (
        pl.when("is_that", distance <= REACH[THAT])
        .then(THAT)
        .when(word.is_in(reporting.QUESTION_WORDS), distance <= REACH[QUESTION])
        .then(QUESTION)
        .when((xpos == "TO") | ((word == "not") & (xpos.shift(-1) == "TO")), distance <= REACH[INFINITIVE])
        .then(INFINITIVE)
        .when((follows_cue & ~is_inverted) | (follows_hearer & is_subject))
        .then(BARE)
    )
    words = words.with_columns(opening=pl.when(pl.col("cue_passage") == pl.col("passage")).then(opening))

    # In "promised the maid that", "the" only seemed to open a report.
    found = words.filter(pl.col("opening").is_not_null()).select(
        row, "cue", "opening", is_bare=pl.col("opening") == BARE
    )
    that_is_near = ((pl.col("opening") == THAT) & (distance <= REACH[QUESTION])).any().over("cue")
    kept = found.filter(~(pl.col("is_bare") & that_is_near)).unique(["cue", "is_bare"], keep="first")
    return words.with_columns(opening=pl.when(row.is_in(kept["row"].implode())).then("opening"))


def _with_clauses(words: pl.DataFrame) -> pl.DataFrame:
    is_mark = word.str.contains(reporting.CLAUSE_MARKS)
    after_mark = is_mark.shift() & (upos != "PUNCT")
    joins_verbs = word.is_in(COORDINATORS) & (dep == "cc") & upos.shift(-1).is_in(["VERB", "PRON", "PROPN", "ADV"])
    begins = (pl.col("passage") != pl.col("passage").shift()) | after_mark | pl.col("opening").is_not_null()
    return words.with_columns(clause=(begins | joins_verbs).fill_null(True).cum_sum() - 1)


def _with_tags(words: pl.DataFrame) -> pl.DataFrame:
    """A tag is a short clause that holds a reporting verb and its subject, and leads to nothing but a mark."""
    kinds = [KINDS.index(kind) for kind in reporting.TAG_KINDS]
    is_tag_verb = pl.col("kind").is_in(kinds) & (upos == "VERB") & xpos.is_in(TAG_FORMS)
    is_person = upos.is_in(["PRON", "PROPN"]) | pl.col("mention").is_not_null()
    is_object = dep.is_in(["obj", "obl", "xcomp"]) & ~word.is_in(reporting.REFLEXIVES) & (upos != "PROPN")
    is_extra = is_object | upos.is_in(["SCONJ", "CCONJ", "PART"]) | (dep == "aux:pass") | word.is_in(["as", "so"])
    marked = words.select(
        *("clause", "passage", "opening"),
        verbs=upos == "VERB",
        verb=pl.when(is_tag_verb).then(row),
        has_person=is_person,
        has_more=is_extra,
        closed=upos == "PUNCT",
    )
    clauses = marked.group_by("clause", maintain_order=True).agg(
        pl.len(),
        pl.col("passage", "opening").first(),
        pl.col("verbs").sum(),
        pl.col("verb", "has_person", "has_more").max(),
        pl.col("closed").last(),
    )
    is_tag = (pl.col("len") <= LONGEST_TAG) & (pl.col("verbs") == 1) & pl.col("has_person") & ~pl.col("has_more")
    is_alone = pl.col("passage").is_unique()
    leads_to_that = pl.col("opening").shift(-1).eq_missing(THAT)  # "He assured her, that"
    tags = clauses.filter(is_tag, "closed", ~is_alone, ~leads_to_that, pl.col("opening").is_null()).drop_nulls("verb")
    tag_verb = pl.col("clause").replace_strict(tags["clause"], tags["verb"], default=None, return_dtype=pl.Int32)
    return words.with_columns(tag_verb=tag_verb).with_columns(in_tag=pl.col("tag_verb").is_not_null())
