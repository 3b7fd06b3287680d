"""Mending the tagger's trees, in which each word has picked its head alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inquit.runtime import bundle
from inquit.runtime.tagger import COLUMNS, LONGEST

_NEGATION = {"entity": "O", "event": "O", "upos": "PART", "dep": "advmod", "xpos": "RB", "sense": "O"}
_SUBJECT_I = {"entity": "B-PER-PRON", "event": "O", "upos": "PRON", "dep": "nsubj", "xpos": "PRP", "sense": "O"}
_HELPERS = ("aux", "aux:pass", "cop")


@dataclass(frozen=True)
class Trees:
    """`labels` is [words, COLUMNS] of label numbers, and `heads` a row for each word: its own, for a root."""

    labels: NDArray[np.uint8]
    heads: NDArray[np.int64]

    def has(self, column: str, *labels: str) -> NDArray[np.bool_]:
        return np.isin(self.labels[:, COLUMNS.index(column)], [_number(column, label) for label in labels])


def _number(column: str, label: str) -> int:
    return bundle.labels()[column].index(label)


def with_titled_names(parse: Trees, sentence: NDArray[np.int64]) -> Trees:
    """Give "Mr. Orme" its part in the sentence, by word order.

    The treebank hangs a title on its name but a surname on the word before, so the tagger often does both, and
    neither word is left to be the subject or object.
    """
    count, inside = len(sentence), parse.has("entity", "I-PER-PROP") & parse.has("dep", "flat")
    title = np.flatnonzero((parse.has("entity", "B-PER-PROP") & parse.has("dep", "nmod"))[:-1] & inside[1:])
    outside = np.append(np.flatnonzero(~inside), count - 1)
    after = outside[np.searchsorted(outside[:-1], title, "right")]
    verb, before = (after + parse.has("upos", "ADV")[after]).clip(max=count - 1), (title - 1).clip(0)
    owned = (after + 1 + parse.has("upos", "ADJ")[(after + 1).clip(max=count - 1)]).clip(max=count - 1)
    governed = parse.has("upos", "ADP")[before] & ~parse.has("dep", "mark")[before]
    finite = parse.has("xpos", "VBD", "VBZ", "MD") & parse.has("upos", "VERB", "AUX")
    predicate = np.where(parse.has("dep", *_HELPERS)[verb], parse.heads[verb], verb)
    follows_verb = parse.has("upos", "VERB")[before]
    follows_quotation = parse.has("xpos", "''", "``")[(before - 1).clip(0)]
    rules = [
        (parse.has("xpos", "POS")[after], "nmod:poss", owned),
        (governed & parse.has("upos", "VERB", "ADJ")[parse.heads[title]], "obl", parse.heads[title]),
        (~governed & parse.has("dep", "aux:pass")[verb], "nsubj:pass", predicate),
        (~governed & finite[verb], "nsubj", predicate),
        (follows_verb & follows_quotation, "nsubj", before),
        (follows_verb, "obj", before),
    ]
    fits = [
        holds & (sentence[head] == sentence[title]) & ((head < title) | (head >= after)) for holds, _, head in rules
    ]
    mended = np.any(fits, axis=0)
    labels, heads = parse.labels.copy(), parse.heads.copy()
    labels[title[mended], COLUMNS.index("dep")] = np.select(fits, [_number("dep", dep) for _, dep, _ in rules])[mended]
    heads[title[mended]] = np.select(fits, [head for _, _, head in rules])[mended]
    name_start = np.maximum.accumulate(np.where(inside, 0, np.arange(count)))
    rest = inside & np.isin(name_start, title[mended]) & (sentence[name_start] == sentence)
    return Trees(labels, np.where(rest, name_start, heads))


def with_opening_i(parse: Trees, sentence: NDArray[np.int64], is_i: NDArray[np.bool_]) -> Trees:
    """An "I" that opens a sentence before a verb is its subject. After a letter's greeting it passes for a numeral."""
    opens = np.diff(sentence, prepend=-1) != 0
    before_verb = np.roll(parse.has("upos", "VERB", "AUX") & ~opens, -1)
    mistaken = np.flatnonzero(is_i & opens & before_verb & ~parse.has("upos", "PRON"))
    verb = mistaken + 1
    labels, heads = parse.labels.copy(), parse.heads.copy()
    labels[mistaken] = [_number(column, _SUBJECT_I[column]) for column in COLUMNS]
    heads[mistaken] = np.where(parse.has("dep", *_HELPERS)[verb], parse.heads[verb], verb)
    return Trees(labels, heads)


def without_cycles(parse: Trees) -> Trees:
    """One word of each ring of heads becomes a root: one that is labelled so, or else the first."""
    rows = np.arange(len(parse.heads))
    rank = rows + len(rows) * ~parse.has("dep", "root")
    best, ahead = rank, parse.heads
    for _ in range(LONGEST.bit_length() + 2):
        best, ahead = np.minimum(best, best[ahead]), ahead[ahead]
    ring = np.unique(ahead)
    return Trees(parse.labels, np.where(np.isin(rows, ring[best[ring] == rank[ring]]), rows, parse.heads))


def with_negations(parse: Trees, negation: NDArray[np.bool_]) -> Trees:
    """Add the rows of "n't", which the network reads as part of its verb. It modifies the clause's predicate."""
    host = (~negation).cumsum() - 1
    hangs_on_host = negation & ~parse.has("dep", *_HELPERS)[host]
    labels = parse.labels[host]
    labels[negation] = [_number(column, _NEGATION[column]) for column in COLUMNS]
    return Trees(labels, np.flatnonzero(~negation)[np.where(hangs_on_host, host, parse.heads[host])])
