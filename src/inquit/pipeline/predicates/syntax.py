"""A dependency parse, mended where the mentions know better, and the questions of grammar that it answers."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from inquit.core.spans import containing, lookup, merged, parts
from inquit.core.tables import Tables
from inquit.core.tokens import token_texts
from inquit.english.grammar import ARRIVED, BE, CONDITIONS, DENIALS, NEGATIONS, NOT_DENIED, UNDONE

SUBJECTS = ("nsubj", "nsubj:pass")
UNATTACHED = "dep"
INSIDE = ("not", "n't", "_")
NOT_PREDICATES = ("amod", "case", "fixed", "compound", "flat")
PASSAGE = pl.col("sentence") * 2 + pl.col("quoted")
POSSESSED_WITHIN = 5  # tokens from "her" to the noun that is hers
Children = dict[int, Sequence[int]]  # by head


class Parse:
    """The tokens as plain lists, which are quicker than a frame to walk by row.

    `mention` is the row of the mention that a token is in, or -1. Tokens share a `passage` if they are in one
    sentence, and are all speech or all narration. `frame` has the same as columns.
    """

    def __init__(self, tables: Tables) -> None:
        mentions, quotations, starts = tables["mentions"], tables["quotations"], tables["tokens"]["start"]
        speech = merged(parts(quotations.select("depth", "parts")))
        cues = merged(quotations.select(start="cue_start", end="cue_end").drop_nulls())
        tokens = tables["tokens"].with_columns(
            word=token_texts(tables).str.to_lowercase().str.replace_all("’", "'", literal=True),
            row=pl.int_range(pl.len(), dtype=pl.Int32),
            mention=containing(mentions, starts),
            quoted=containing(speech, starts) >= 0,
            sentence=containing(tables["sentences"], starts),
        )
        self.frame = tokens = _with_possessives(_with_whole_names(tokens))
        self.word, self.upos, self.xpos, self.dep = (_shared(tokens[name]) for name in ("word", "upos", "xpos", "dep"))
        self.sense = _shared(tokens["sense"].str.slice(2))
        self.size = tokens.height
        self.head: list[int] = tokens["head"].to_list()
        self.event: list[bool] = tokens["event"].to_list()
        self.quoted: list[bool] = tokens["quoted"].to_list()
        self.mention: list[int] = tokens["mention"].to_list()
        self.passage: list[int] = tokens.select(PASSAGE).to_series().to_list()
        self.in_cue: list[bool] = (containing(cues, starts) >= 0).tolist()
        self.means_speaker: list[bool] = (lookup(mentions, "role", starts) == "speaker").to_list()
        self._attached = tokens.filter(pl.col("head") != pl.col("row")).select("dep", "head", "row")
        self._children: dict[tuple[str, ...], Children] = {}  # by relations, as they are asked for
        self._grammar = _grammar(tokens, self._attached)
        self._leads: list[int] = self._grammar["lead"].to_list()
        self._verbs: list[int] = self._grammar["verb"].to_list()
        self._attributes: list[bool] = self._grammar["is_attribute"].to_list()
        self._denying = {self.passage[row] for row in tokens.filter(pl.col("word").is_in(sorted(DENIALS)))["row"]}
        self._asking = {self.passage[row] for row in tokens.filter(word="?")["row"]}

    def children(self, row: int, *deps: str) -> Sequence[int]:
        """The tokens that hang on one by any of these relations, in order."""
        if deps not in self._children:
            self._children[deps] = _by_head(self._attached.filter(pl.col("dep").is_in(deps)))
        return self._children[deps].get(row, ())

    def has(self, row: int, dep: str, *words: str) -> bool:
        children = self.children(row, dep)
        return bool(children) and any(self.word[child] in words for child in children)

    def together(self, row: int, other: int) -> bool:
        return 0 <= other < self.size and self.passage[other] == self.passage[row]

    def predicates(self) -> list[int]:
        """Every verb, adjective and noun that is a predicate, in order. A sentence that mentions nobody has none."""
        is_peopled = (pl.col("mention") >= 0).any().over("sentence")
        can_be_said = pl.col("upos").is_in(["VERB", "ADJ", "NOUN"])
        return self.frame.filter(self._grammar["is_predicate"], can_be_said, is_peopled)["row"].to_list()

    def is_predicate(self, row: int) -> bool:
        return self._grammar["is_predicate"][row]

    def is_attribute(self, row: int) -> bool:
        """Whether the word is what somebody is said to be: "was pale and thin", "was good-looking"."""
        return self._attributes[row]

    def verb_group(self, row: int) -> range:
        """A verb or a copula with the auxiliaries and adverbs that come just before it."""
        return range(self._leads[row], self._verbs[row] + 1)

    def is_passive(self, verb: int) -> bool:
        if self.xpos[verb] not in ("VBN", "VBD") or self.word[verb] in ARRIVED:
            return False
        if any(self.word[row] in BE for row in self.verb_group(verb)):
            return True
        if self.xpos[verb] == "VBD" or self.event[verb] or self.children(verb, "obj", "aux", "nsubj"):
            return False
        return self.dep[verb] in ("acl", "advcl") or bool(self.children(self._first_conjunct(verb), "aux:pass"))

    def is_infinitive(self, row: int) -> bool:
        """Whether the word only completes another, or gives a purpose: "wished to go", "went to see"."""
        if self.has(row, "mark", "to") or self.word[self.verb_group(row).start - 1] == "to":
            return True
        if self.children(row, *SUBJECTS) or self.xpos[row] == "VBD":
            return False
        first = self._first_conjunct(row)
        return self.dep[first] == "xcomp" or self.has(first, "mark", "to")

    def is_supposed(self, row: int) -> bool:
        """Whether the clause says what might, would or will be."""
        lead = row if self.children(row, "aux", *SUBJECTS) or self.xpos[row] == "VBD" else self._first_conjunct(row)
        group = self.verb_group(lead)
        if any(self.xpos[aux] == "MD" for aux in (*group, *self.children(lead, "aux"))):
            return True
        return self.has(lead, "mark", *CONDITIONS) or self.word[group.start - 1] in UNDONE

    def is_asserted(self, row: int) -> bool:
        return not self.is_supposed(row) and not self.has(row, "advmod", *NEGATIONS)

    def is_asked(self, row: int) -> bool:
        """Whether the word is in a question whose copula comes before its subject: "Is he mad?"."""
        copulas, subjects = self.children(row, "cop"), self.children(row, *SUBJECTS)
        return self.passage[row] in self._asking and bool(copulas and subjects) and copulas[0] < subjects[0]

    def is_negated(self, row: int) -> bool:
        """Whether the word is denied: "did not go", "was no fool", "never spoke or smiled"."""
        if self.passage[row] not in self._denying:
            return False
        group = self.verb_group(row)
        near = {*group, *range(group.stop, row), *self.children(row, "advmod", "det", "cc")}
        if any(self.word[other] in DENIALS and self.word[other + 1] not in NOT_DENIED for other in near if other < row):
            return True
        follows = self.together(row, row + 1) and self.word[row + 1] in ("not", "n't") and self.upos[row] == "VERB"
        if follows and self.head[row + 1] == row:  # "knew not"
            return True
        first = self._first_conjunct(row)
        return first < row and self.has(row, "cc", "or") and self.is_negated(first)

    def complement(self, verb: int) -> int | None:
        """What completes a verb: "began to run", "looked very pale"."""
        row = verb + 1
        while self.together(verb, row) and self.upos[row] == "ADV":
            row += 1
        if self.together(verb, row) and self.upos[row] == "ADJ" and self.dep[row] != "amod":
            return row
        return next((row for row in self.children(verb, "xcomp") if row > verb), None)

    def people(self, nouns: Sequence[int]) -> list[int]:
        """Those of the nouns that are mentions, or the names that stand in apposition to them."""
        found = []
        for noun in nouns:
            beside = self.children(noun, "appos") if self.upos[noun] == "NOUN" else ()
            for row in (*beside, noun):
                if self.mention[row] >= 0 and (row == noun or self.upos[row] == "PROPN"):
                    found.append(row)
                    break
        return found

    def owners(self, noun: int) -> list[int]:
        """Whoever has this: "her face", "the miller's face"."""
        return self.people(self.children(noun, "nmod:poss"))

    def _first_conjunct(self, row: int) -> int:
        return self.head[row] if self.dep[row] == "conj" else row


def _grammar(tokens: pl.DataFrame, attached: pl.DataFrame) -> pl.DataFrame:
    """Whether each token is an attribute or a predicate, and the first (`lead`) and last `verb` of its group."""
    row, word, upos, dep = (pl.col(name) for name in ("row", "word", "upos", "dep"))
    copulas = attached.filter(dep="cop").group_by("head").agg(copula=row.min())
    tokens = tokens.join(copulas, left_on="row", right_on="head", how="left", maintain_order="left")

    has_copula = pl.col("copula").is_not_null()
    has_auxiliary = row.is_in(attached.filter(dep.is_in(["cop", "aux", "aux:pass"]))["head"].implode())
    shares_copula = (upos == "ADJ") & (dep == "conj") & has_copula.gather("head")
    is_compound = (word.shift() == "-") & has_auxiliary
    is_attribute = pl.when(upos == "VERB").then(is_compound).otherwise(has_copula | shares_copula).fill_null(False)

    is_verb = (upos == "VERB") & pl.col("xpos").str.starts_with("V") & ~dep.is_in(NOT_PREDICATES)
    is_verb &= ~word.shift(fill_value="").is_in(["-", "'s"])

    leads_on = (upos.is_in(["AUX", "ADV"]) | word.is_in(INSIDE)) & (PASSAGE.shift(-1) == PASSAGE)
    lead = pl.when(~leads_on.shift().fill_null(False)).then(row).forward_fill()
    verb = pl.min_horizontal(row, "copula")
    return tokens.select(
        is_attribute=is_attribute,
        is_predicate=is_verb.fill_null(False) | is_attribute,
        lead=lead.gather(verb),
        verb=verb,
    )


def _by_head(rows: pl.DataFrame) -> Children:
    """Most heads have one child of a kind, and tuples of one are far quicker to make than lists from a frame."""
    children: Children = dict(zip(rows["head"].to_list(), zip(rows["row"].to_list(), strict=True), strict=True))
    children.update(rows.filter(pl.col("head").is_duplicated()).group_by("head").agg("row").iter_rows())
    return children


def _with_whole_names(tokens: pl.DataFrame) -> pl.DataFrame:
    """A mention of several words hangs from its last, which takes whatever role the parser gave any of them."""
    row, inside = pl.col("row"), pl.col("mention") >= 0
    last = pl.when(inside).then(row.max().over("mention")).otherwise(row)
    tokens = tokens.with_columns(last=last).with_columns(head=pl.col("last").gather("head"))
    attached = (pl.col("head") != pl.col("last")) & ~pl.col("dep").is_in(["flat", "compound"])
    several = inside & (pl.len().over("mention") > 1)
    leads = pl.when(inside).then(pl.when(attached).then(row).max().over("mention"))
    ends = row == pl.col("last")
    return tokens.with_columns(
        dep=pl.when(~several).then("dep").when(ends).then(pl.col("dep").gather(leads)).otherwise(pl.lit("flat")),
        head=pl.when(several & ends).then(pl.col("head").gather(leads)).when(several).then("last").otherwise("head"),
    ).with_columns(pl.col("dep").fill_null(UNATTACHED), pl.col("head").fill_null(row))


def _with_possessives(tokens: pl.DataFrame) -> pl.DataFrame:
    """A possessive belongs to the next noun."""
    row, word = pl.col("row"), pl.col("word")
    marked = (word.shift(-1) == "'s") & ~pl.col("upos").shift(-1).is_in(["AUX", "VERB"])
    noun = pl.when(pl.col("upos") == "NOUN", pl.col("dep") != "compound").then(row).shift(-1).backward_fill()
    owns = (pl.col("mention") >= 0) & (marked | (pl.col("xpos") == "PRP$")) & (noun - row <= POSSESSED_WITHIN)
    return tokens.with_columns(
        dep=pl.when(owns).then(pl.lit("nmod:poss")).otherwise("dep"), head=pl.when(owns).then(noun).otherwise("head")
    )


def _shared(labels: pl.Series) -> list[str]:
    """A list in which each label is one object, however often it comes."""
    labels = labels.fill_null("")
    names = labels.unique()
    return np.array(names.to_list(), object)[labels.cast(pl.Enum(names)).to_physical().to_numpy()].tolist()
