"""The `.book` file: each character's mentions, and what they do, undergo, are and have."""

from typing import Any

import polars as pl

from inquit.core.tables import Tables
from inquit.measures.characterisation import traits

PRONOUNS = {"male": "he/him/his", "female": "she/her"}
OTHER_PRONOUNS = ("they/them/their", "xe/xem/xyr/xir", "ze/zem/zir/hir")
FORMS = {"proper": "PROP", "common": "NOM", "pronoun": "PRON"}
ROLES = {"attribute": "mod", "possession": "poss", "body": "poss"}  # those that BookNLP calls otherwise


def characters(tables: Tables, tokens: pl.DataFrame, entities: pl.DataFrame, ids: dict[str, int]) -> list[dict]:
    """Everyone in the cast, most mentioned first."""
    people = entities.filter(pl.col("id").is_in(list(ids.values())))
    words = _words_by_role(tables, tokens)
    counted = people.group_by("id", "prop", "text").len().sort("len", "text", descending=[True, False])
    forms = {
        (id_, prop): rows for id_, prop, rows in counted.group_by("id", "prop").agg(pl.struct(c="len", n="text")).rows()
    }
    counts = dict(people.group_by("id").len().iter_rows())
    cast = [
        {role: found.get(name, []) for role, found in words.items()}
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


def _words_by_role(tables: Tables, tokens: pl.DataFrame) -> dict[str, dict[str, list]]:
    """For each of BookNLP's roles, each character's words. A word with hyphens is given by its last token."""
    found = tables.derived(traits)
    rows = tokens["start"].search_sorted(found["end"]).cast(pl.Int32) - 1
    found = found.with_columns(pl.col("role").replace(ROLES), w=tokens["word"].gather(rows), i=rows)
    return {
        role: dict(found.filter(role=role).group_by("character").agg(pl.struct("w", "i")).iter_rows())
        for role in ("agent", "patient", "mod", "poss")
    }
