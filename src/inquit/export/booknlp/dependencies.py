"""From Universal Dependencies to the trees of spaCy's English models, which BookNLP writes.

The two differ in shape as well as in labels. In spaCy's, a preposition heads its noun, "be" heads its predicate,
the last word heads a name, and each conjunct hangs from the one before it.
"""

import polars as pl

LABELS = {
    "root": "ROOT",
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "aux:pass": "auxpass",
    "nmod:poss": "poss",
    "acl:relcl": "relcl",
    "compound:prt": "prt",
    "discourse": "intj",
    "vocative": "npadvmod",
    "obl": "npadvmod",
    "obl:agent": "npadvmod",
    "flat": "compound",
    "fixed": "pcomp",
    "cop": "aux",
}
NOMINAL = ["NOUN", "PROPN", "PRON", "NUM"]
NEGATIONS = ["not", "n't", "n’t", "never"]
OF_THE_CLAUSE = [
    *("nsubj", "nsubj:pass", "csubj", "expl", "aux", "mark", "cc", "punct"),
    *("advcl", "parataxis", "discourse", "vocative"),
]

row, head, dep, upos, xpos = (pl.col(name) for name in ("row", "head", "dep", "upos", "xpos"))


def to_spacy(tokens: pl.DataFrame) -> pl.DataFrame:
    """`tokens`, which has `word`, with its `head` and `dep` as spaCy would give them."""
    tree = tokens.with_columns(row=pl.int_range(pl.len(), dtype=pl.Int32))
    for step in (_names, _copulas, _prepositions, _conjuncts, _labels):
        tree = step(tree)
    return tree.drop("row")


def _above(value: pl.Expr) -> pl.Expr:
    return value.gather(head)


def _has_child(tree: pl.DataFrame, test: pl.Expr) -> pl.Expr:
    return row.is_in(tree.filter(test)["head"].implode())


def _promote(
    tree: pl.DataFrame, chosen: pl.Expr, *, which: pl.Expr, follows: pl.Expr, upper: pl.Expr, lower: pl.Expr
) -> pl.DataFrame:
    """Put a `chosen` child (`which`, of several) in its parent's place, with the siblings that `follows`.

    `upper` and `lower` give the new labels of the child and the parent. Both are read on the parent's row.
    """
    heirs = tree.filter(chosen & ~_above(chosen)).group_by("head").agg(which).sort("head")
    heir = pl.repeat(None, tree.height, dtype=pl.Int32, eager=True).scatter(heirs["head"], heirs["row"])
    tree = tree.with_columns(heir=heir, upper=upper, lower=lower)
    heir_of_head, demoted = _above(pl.col("heir")), pl.col("heir").is_not_null()
    promoted = (heir_of_head == row).fill_null(False)
    moved = pl.when(follows | (head == row)).then(heir_of_head).fill_null(head)
    return tree.with_columns(
        head=pl.when(demoted).then("heir").when(promoted).then(_above(moved)).otherwise(moved),
        dep=pl.when(demoted).then("lower").when(promoted).then(_above(pl.col("upper"))).otherwise(dep),
    ).drop("heir", "upper", "lower")


def _names(tree: pl.DataFrame) -> pl.DataFrame:
    later = (dep == "flat") & (head < row)
    return _promote(tree, later, which=row.max(), follows=pl.lit(True), upper=dep, lower=pl.lit("compound"))


def _copulas(tree: pl.DataFrame) -> pl.DataFrame:
    is_clause = (upos == "VERB") | _has_child(tree, dep.is_in(["cop", "nsubj"]))
    negates = pl.col("word").str.to_lowercase().is_in(NEGATIONS)
    fronted = dep.is_in(["obl", "advmod"]) & (row < head - 1)
    predicate = (
        pl.when(_has_child(tree, _is_preposition()))
        .then(pl.lit("obl"))
        .when(upos.is_in(NOMINAL))
        .then(pl.lit("attr"))
        .otherwise(upos.replace_strict({"ADV": "advmod", "VERB": "xcomp"}, default="acomp"))
    )
    follows = dep.is_in(OF_THE_CLAUSE) | negates | fronted | (dep == "conj") & is_clause
    return _promote(tree, dep == "cop", which=row.max(), follows=follows, upper=dep, lower=predicate)


def _is_preposition() -> pl.Expr:
    return (dep == "case") & (xpos != "POS") & (upos != "PART")


def _prepositions(tree: pl.DataFrame) -> pl.DataFrame:
    gerund = (xpos == "VBG") & ~_has_child(tree, dep.is_in(["nsubj", "nsubj:pass"]))
    chosen = _is_preposition() | (dep == "mark") & (xpos == "IN") & _above(gerund)
    upper = dep.replace_strict({"obl:agent": "agent", "conj": "conj", "root": "root"}, default="prep")
    lower = pl.when(upos == "VERB").then(pl.lit("pcomp")).otherwise(pl.lit("pobj"))
    follows = dep.is_in(["cc", "case"]) & (xpos != "POS") | (dep == "conj") & _has_child(tree, _is_preposition())
    tree = _promote(tree, chosen, which=row.min(), follows=follows, upper=upper, lower=lower)
    return tree.with_columns(dep=pl.when(_is_preposition()).then(pl.lit("prep")).otherwise(dep))


def _conjuncts(tree: pl.DataFrame) -> pl.DataFrame:
    before = pl.when(dep == "conj").then(row).forward_fill().shift().over("head")
    tree = tree.with_columns(head=pl.when(dep == "conj").then(before).fill_null(head))
    joins_a_conjunct = (dep == "cc") & (_above(dep) == "conj")
    return tree.with_columns(head=pl.when(joins_a_conjunct).then(_above(head)).otherwise(head))


def _labels(tree: pl.DataFrame) -> pl.DataFrame:
    described = (dep == "xcomp") & upos.is_in(["ADJ", *NOMINAL])
    special = {
        "ROOT": head == row,
        "dep": dep == "root",
        "neg": (dep == "advmod") & pl.col("word").str.to_lowercase().is_in(NEGATIONS),
        "aux": (dep == "mark") & (xpos == "TO"),
        "predet": (dep == "det") & (xpos == "PDT"),
        "compound": (dep == "nmod") & (upos == "PROPN") & (row < head),
        "oprd": described & _above(_has_child(tree, dep.is_in(["obj", "nsubj:pass"]))),
        "acomp": described & (upos == "ADJ"),
        "attr": described,
    }
    special_labels = [pl.when(test).then(pl.lit(label)) for label, test in special.items()]
    return tree.with_columns(dep=pl.coalesce(*special_labels, dep.replace(LABELS)))
