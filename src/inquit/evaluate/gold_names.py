"""Matching a cast to a gold list that gives nothing but one name for each person."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

import numpy as np
import polars as pl
from scipy.optimize import linear_sum_assignment

from inquit.core.people import name_key
from inquit.core.spans import with_chapter
from inquit.core.tables import Tables

ARTICLES = ("a", "an", "the", "one")
DESCRIBED = 0.6  # `Platt (housekeeper)` is Platt rather than "the housekeeper", if the cast has both
MISSPELT = 0.85  # the likeness from which two words are one


def match_names(gold: Sequence[str], tables: Tables, chapters: Collection[int]) -> dict[str, str]:
    """The gold name of each character who has one, one to one. No count of the gold is looked at.

    A name goes to whoever bears it most in these chapters; failing that, to somebody with nearly that name.
    """
    people = tables["characters"]
    uses = with_chapter(tables["mentions"].drop_nulls(["alias", "character"]), tables["chapters"])
    uses = uses.filter(pl.col("chapter").is_in(list(chapters)))
    borne: dict[str, Counter[tuple[str, ...]]] = {}
    for name, aliases in people.select("name", "aliases").iter_rows():
        borne[name] = Counter(dict.fromkeys(map(_words, [name, *(aliases or ())]), 0))
    for name, alias in uses.select("character", "alias").iter_rows():
        borne[name][_words(alias)] += 1
    forms = [_forms(name) for name in gold]
    fit = np.array([[_fit(each, aliases) for each in forms] for aliases in borne.values()]).reshape(-1, len(gold) or 1)
    fit *= np.where(people["named"].fill_null(True), 1, DESCRIBED)[:, None]
    rows, columns = linear_sum_assignment(fit, maximize=True)
    return {
        people["name"][int(row)]: gold[column] for row, column in zip(rows, columns, strict=True) if fit[row, column]
    }


def _words(name: str) -> tuple[str, ...]:
    words = re.findall(r"[\w'-]+", name_key(name))
    return tuple(words[1:] if len(words) > 1 and words[0] in ARTICLES else words)


def _forms(name: str) -> list[tuple[str, ...]]:
    """`Housekeeper (Mrs. Vane)` may be known by either half."""
    return [words for piece in re.split(r"[()]", name) if (words := _words(piece))]


def _fit(forms: list[tuple[str, ...]], aliases: Counter[tuple[str, ...]]) -> float:
    """Likeness counts for most, and then how much the name is used."""
    fits = [(_likeness(form, alias), count) for form in forms for alias, count in aliases.items()]
    return max((likeness * np.log(3 + count + aliases.total() / 4) for likeness, count in fits), default=0.0)


def _likeness(gold: tuple[str, ...], alias: tuple[str, ...]) -> float:
    if gold == alias:
        return 1.0
    if not alias or any(word.endswith("'s") for word in gold):
        return 0.0
    if len(gold) == len(alias):
        differing = [(ours, theirs) for ours, theirs in zip(alias, gold, strict=True) if ours != theirs]
        return 0.5 * (len(differing) == 1 and _is_misspelt(*differing[0]))
    shorter, longer = sorted((gold, alias), key=len)
    begins, ends = longer[: len(shorter)] == shorter, longer[-len(shorter) :] == shorter
    return 0.25 * (begins or (ends and longer[0] != "mrs"))  # a bare surname is seldom the wife's


def _is_misspelt(ours: str, theirs: str) -> bool:
    return len(ours) > 4 and ours[0] == theirs[0] and SequenceMatcher(None, ours, theirs).ratio() >= MISSPELT
