"""The words of a book with what this stage asks of each: its clause, its preposition, and whether it is spoken."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing, merged
from inquit.core.tables import Tables
from inquit.core.tokens import token_texts
from inquit.english.grammar import CONDITIONS, NEGATIONS
from inquit.english.places import PERFECT

Rows = NDArray[np.int64]

SUBJECTS = ("nsubj", "nsubj:pass")
SHARES_SUBJECT = ("conj", "xcomp", "advcl")
IN_A_PHRASE = ("DET", "ADJ", "NOUN", "PROPN", "NUM")
CLIMB = 4  # steps up the tree, from a word to its verb


def word_table(tables: Tables) -> pl.DataFrame:
    """The tokens, with these columns besides. A number is a row of this table, or of the table that it is named after.

    `text`, and `word` in lower case; `row`, `sentence`, `paragraph` and `mention`, or -1; `quoted`; the `verb` of the
    word's clause, and that of the `clause` whose subject it shares; its `preposition`, or null; and for a verb, whether
    it is `perfect`, `supposed` or `negated`.
    """
    tokens = tables["tokens"]
    starts = tokens["start"].to_numpy()
    words = tokens.with_columns(
        token_texts(tables),
        row=np.arange(tokens.height),
        sentence=_holding(tables["sentences"], starts),
        paragraph=_holding(tables["paragraphs"], starts),
        mention=_holding(tables["mentions"], starts),
        quoted=_holding(merged(tables["quoted"].filter(pl.col("medium") != "term")), starts) >= 0,
    )
    words = words.with_columns(
        pl.col("head").fill_null(pl.col("row")),
        pl.col("upos", "xpos", "dep", "entity", "sense").fill_null(""),
        pl.col("event").fill_null(False),
        word=pl.col("text").str.to_lowercase().str.replace_all("’", "'", literal=True),
    )
    return _with_clauses(words)


def _holding(spans: pl.DataFrame, starts: Rows) -> Rows:
    """As `containing`, but quicker for many offsets that are in order."""
    edges = starts.searchsorted(spans.select("start", "end").to_numpy().ravel())
    rows = np.full(len(edges) + 1, -1)  # a gap, a span, a gap, and so on
    rows[1::2] = np.arange(spans.height)
    return rows.repeat(np.diff(np.maximum.accumulate(edges), prepend=0, append=len(starts)))


def _with_clauses(words: pl.DataFrame) -> pl.DataFrame:
    word, dep = pl.col("word"), pl.col("dep")
    heads = words["head"].to_numpy().astype(np.int64)

    def holds(test: pl.Expr) -> NDArray[np.bool_]:
        return words.select(test).to_series().to_numpy()

    def has_child(test: pl.Expr) -> NDArray[np.bool_]:
        return np.bincount(heads[holds(test)], minlength=words.height) > 0

    is_predicate = holds(pl.col("upos") == "VERB") | has_child(dep == "cop")
    verbs = _climb(heads, stops=is_predicate)
    borrows_subject = holds(dep.is_in(SHARES_SUBJECT)) & ~has_child(dep.is_in(SUBJECTS))
    clauses = _climb(heads, stops=~borrows_subject)
    prepositions = np.full(words.height, -1)
    cases = np.flatnonzero(holds((dep == "case") & (pl.col("xpos") != "POS")))[::-1]  # so "out of" gives "out"
    prepositions[heads[cases]] = cases
    is_modal = has_child((pl.col("xpos") == "MD") | ((dep == "mark") & word.is_in(CONDITIONS)))
    is_perfect = has_child((dep == "aux") & word.is_in(PERFECT))
    is_negated = has_child(word.is_in(NEGATIONS))
    is_infinitive = has_child((dep == "mark") & (word == "to"))
    return words.with_columns(
        verb=verbs,
        clause=clauses[verbs],
        preposition=words["word"].gather(pl.Series(prepositions).replace(-1, None)),
        perfect=is_perfect | is_perfect[clauses],
        supposed=is_modal | is_modal[clauses] | is_infinitive,
        negated=is_negated,
    )


def _climb(heads: Rows, stops: NDArray[np.bool_]) -> Rows:
    """For each word, the first at or above it in the tree that `stops` the climb."""
    reached = np.arange(len(heads))
    for _ in range(CLIMB):
        reached = np.where(stops[reached], reached, heads[reached])
    return reached


def phrase_heads(words: pl.DataFrame, first: Rows, last: Rows) -> Rows:
    """For each run of words from row `first` to row `last`, the first noun or pronoun that hangs outside the run."""
    runs = pl.DataFrame({"first": first, "last": last}).with_row_index("run")
    inside = runs.with_columns(row=pl.int_ranges("first", pl.col("last") + 1)).explode("row").drop_nulls()
    inside = inside.hstack(words.select("head", "upos")[inside["row"]])
    leads_out = ~pl.col("head").is_between("first", "last") | (pl.col("head") == pl.col("row"))
    is_head = leads_out & pl.col("upos").is_in(["NOUN", "PROPN", "PRON"])
    found = inside.filter(is_head).unique("run", keep="first", maintain_order=True)
    heads = last.copy()
    heads[found["run"].to_numpy()] = found["row"].to_numpy()
    return heads


def phrase_starts(words: pl.DataFrame, heads: Rows) -> Rows:
    """The first word of each noun's phrase, by the order of the words alone: "the" in "into the old barn"."""
    is_inside = pl.col("upos").is_in(IN_A_PHRASE) | pl.col("xpos").is_in(["PRP$", "POS", "HYPH"])
    continues = is_inside.shift() & (pl.col("sentence").diff() == 0) & ~pl.col("xpos").is_in(["DT", "PRP$"])
    starts = words.select(pl.when(~continues.fill_null(False)).then("row").forward_fill()).to_series()
    return starts.to_numpy()[heads]


def rows_of(words: pl.DataFrame, spans: pl.DataFrame) -> tuple[Rows, Rows]:
    """The first and the last word of each span."""
    starts = words["start"].to_numpy()
    first = np.searchsorted(words["end"].to_numpy(), spans["start"].to_numpy(), "right").clip(max=len(starts) - 1)
    last = np.searchsorted(starts, spans["end"].to_numpy()) - 1
    return first, np.maximum(first, last)


def people_in(words: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """The mentions, each with the `row` of its head word. In "Ruth and Giles left", Giles has Ruth's."""
    mentions = tables["mentions"] if words.height else tables["mentions"].clear()
    rows = phrase_heads(words, *rows_of(words, mentions))
    heads = words["head"].to_numpy()[rows]
    is_paired = (words["dep"].gather(rows) == "conj") & words["upos"].gather(heads).is_in(["NOUN", "PROPN", "PRON"])
    told = tables["narrators"]
    narrator = told["character"].gather(pl.Series(containing(told, mentions["start"])).replace(-1, None))
    return mentions.with_columns(
        row=np.where(is_paired.to_numpy(), heads, rows),
        quoted=words["quoted"].gather(rows),
        character=pl.when(pl.col("role") == "narrator").then(narrator).otherwise("character"),
    )
