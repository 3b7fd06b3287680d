"""The `.book` file: each character's mentions, and what they do, undergo, are and have."""

from typing import Any

import polars as pl

from inquit.core.tables import Tables

PRONOUNS = {"male": "he/him/his", "female": "she/her"}
OTHER_PRONOUNS = ("they/them/their", "xe/xem/xyr/xir", "ze/zem/zir/hir")
FORMS = {"proper": "PROP", "common": "NOM", "pronoun": "PRON"}

dep, upos = pl.col("dep"), pl.col("upos")


def characters(tables: Tables, tokens: pl.DataFrame, entities: pl.DataFrame, ids: dict[str, int]) -> list[dict]:
    """Everyone in the cast, most mentioned first."""
    people = entities.filter(pl.col("id").is_in(list(ids.values())))
    word = pl.struct(w="word", i="row")
    words = {
        role: dict(rows.sort("row").group_by("id").agg(word).iter_rows())
        for role, rows in _roles(tokens, people).items()
    }
    counted = people.group_by("id", "prop", "text").len().sort("len", "text", descending=[True, False])
    forms = {
        (id_, prop): rows for id_, prop, rows in counted.group_by("id", "prop").agg(pl.struct(c="len", n="text")).rows()
    }
    counts = dict(people.group_by("id").len().iter_rows())
    cast = [
        {role: found.get(ids[name], []) for role, found in words.items()}
        | {"id": ids[name], "g": _gender(gender), "count": counts.get(ids[name], 0)}
        | {"mentions": {form: forms.get((ids[name], prop), []) for form, prop in FORMS.items()}}
        for name, gender in tables["characters"]["name", "gender"].iter_rows()
    ]
    return sorted(cast, key=lambda one: -counts.get(one["id"], 0))


def _gender(gender: str) -> dict[str, Any] | None:
    if gender not in PRONOUNS:
        return None
    shares = {pronouns: float(pronouns == PRONOUNS[gender]) for pronouns in (*PRONOUNS.values(), *OTHER_PRONOUNS)}
    return {"inference": shares, "argmax": PRONOUNS[gender], "max": 1.0, "total": 1.0}


def _roles(tokens: pl.DataFrame, people: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """For each role, the tokens (`row`, `word`) that each character's `id` has in it, by BookNLP's own rules."""
    tree = tokens.select("word", "lemma", "upos", "dep", "head").with_columns(
        row=pl.int_range(pl.len(), dtype=pl.Int32)
    )

    def parents(found: pl.DataFrame) -> pl.DataFrame:
        return found.select("id", row="head").join(tree, on="row")

    def children(found: pl.DataFrame, test: pl.Expr) -> pl.DataFrame:
        heads = found.select("id", head="row")
        return heads.join(tree.filter(test), on="head").select(found.columns)

    def with_conjuncts(found: pl.DataFrame, test: pl.Expr) -> pl.DataFrame:
        return pl.concat([found, children(found, (dep == "conj") & test)])

    heads = _heads(tree, people)
    heads = pl.concat([heads.filter(dep != "conj"), parents(heads.filter(dep == "conj"))])
    governors = parents(heads.filter(dep == "nsubj"))
    is_verb, describes = upos == "VERB", upos.is_in(["NOUN", "ADJ"])
    active = with_conjuncts(governors.filter(is_verb & (pl.col("lemma") != "be")), is_verb)
    passive = parents(parents(heads.filter(dep == "pobj")).filter(dep == "agent")).filter(is_verb)
    predicates = children(governors.filter(pl.col("lemma") == "be"), dep.is_in(["attr", "acomp"]) & describes)
    return {
        "agent": pl.concat([active, passive]),
        "patient": parents(heads.filter(dep.is_in(["dobj", "nsubjpass"]))).filter(is_verb),
        "mod": with_conjuncts(predicates, describes),
        "poss": with_conjuncts(parents(heads.filter(dep == "poss")), pl.lit(True)),
    }


def _heads(tree: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    """For each mention, the first token whose head is outside it."""
    inside = people.select("id", "first", "last", row=pl.int_ranges("first", pl.col("last") + 1, dtype=pl.Int32))
    rows = inside.explode("row").join(tree, on="row").filter(~pl.col("head").is_between("first", "last"))
    return rows.sort("row").unique(["first", "last"], keep="first").select("id", "row", *tree.drop("row").columns)
