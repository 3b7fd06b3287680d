"""Scoring the relations against Massey, Xia, Bamman and Smith's judgements of pairs of characters.

Their rows disagree, and do not say reliably who is the parent. So a pair is unordered, and an answer agrees if any
judgement of the pair names it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

from inquit.core import relations as kin
from inquit.core.schemas import Schema
from inquit.core.tables import Tables
from inquit.evaluate.gold_names import match_names
from inquit.measures.kin.model import find_family
from inquit.readers.sheets import read_sheet
from inquit.store.folder import SUFFIX

FILE = "relations.tsv"
COLUMNS = ("title", "character_1", "character_2", "fine_category")
NOVELS = (SUFFIX, ".md", ".txt", ".epub")  # where a novel is there in two forms, the earlier is taken
AGREEING = {
    "husband/wife": {kin.SPOUSE},
    **{category: {kin.PARENT} for category in ("parent", "child")},
    "brother/sister": {kin.SIBLING},
    "half relation": {kin.SIBLING},
    "cousin": {kin.COUSIN},
    **{category: {kin.AUNT} for category in ("uncle/aunt", "niece/nephew")},
    **{category: {kin.GRANDPARENT} for category in ("grandparent", "grandchild")},
    **{category: {kin.STEP_PARENT} for category in ("step-parent", "step-child")},
    "in-law relation": {kin.PARENT_IN_LAW, kin.SIBLING_IN_LAW},
}
CLOSE = frozenset({"husband/wife", "parent", "child", "brother/sister"})
PAIRS: Schema = dict.fromkeys(("novel", "one", "other", "gold", "matched", "ours"), pl.String)
PAIRS |= dict.fromkeys(("close", "agrees", "lovers"), pl.Boolean)

Judgements = dict[tuple[str, str], set[str]]  # the categories that were given to each pair


def read_gold(path: Path) -> dict[str, Judgements]:
    """Each title's judgements."""
    sheet = read_sheet(path, {column: [column] for column in COLUMNS}).frame
    gold: dict[str, Judgements] = defaultdict(lambda: defaultdict(set))
    for title, one, other, category in sheet.select(COLUMNS).drop_nulls().iter_rows():
        if one != other:
            gold[title][min(one, other), max(one, other)].add(category.lower())
    return gold


def find_novels(titles: Iterable[str], folders: Sequence[Path]) -> dict[str, Path]:
    """The file or stored book that is named after each title, perhaps with a number before it or a subtitle after.

    It is in one of the folders or just below. Deeper down, data sets keep excerpts under the same names.
    """
    named: dict[str, Path] = {}
    for folder in folders:
        patterns = [f"{depth}*{suffix}" for suffix in NOVELS for depth in ("", "*/")]
        for path in (path for pattern in patterns for path in sorted(folder.glob(pattern))):
            named.setdefault(_letters(path.stem), path)
            named.setdefault(_letters(re.split(r"(?<=.)[_ -](?:a|or)[_ -]", path.stem)[0]), path)
    return {title: named[_letters(title)] for title in sorted(titles) if _letters(title) in named}


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


def judge(title: str, judgements: Judgements, tables: Tables) -> pl.DataFrame:
    """A row of `PAIRS` for each pair. `matched` names its two characters, if both are in the cast."""
    names = sorted({name for pair in judgements for name in pair})
    characters = {gold: ours for ours, gold in match_names(names, tables, tables["chapters"]["chapter"]).items()}
    family, rows = tables.derived(find_family), []
    for (one, other), categories in judgements.items():
        people = [characters[name] for name in (one, other) if name in characters]
        ours = {tie.relation for tie in family.between(frozenset(people))}
        is_close = bool(categories & CLOSE)
        agreeing = [AGREEING.get(category, set()) for category in (categories & CLOSE if is_close else categories)]
        row = {"novel": title, "one": one, "other": other, "gold": ", ".join(sorted(categories)), "close": is_close}
        row["matched"] = " and ".join(people) if len(people) == 2 else None
        row["ours"] = ", ".join(sorted(ours)) or None
        row["agrees"] = any(ours & relations for relations in agreeing)
        row["lovers"] = kin.SPOUSE in ours and "lovers" in categories and not row["agrees"]
        rows.append(row)
    return pl.DataFrame(rows, PAIRS)


def scores(pairs: pl.DataFrame) -> pl.DataFrame:
    """A row for each novel and one for all.

    `pairs` counts those of spouses, parents and siblings, and `found` is the percentage of the matched ones that we
    have. Of our answers on those pairs, `agree` is the percentage that are right. `asserted` and `agree_all` take in
    every pair of the gold, such as friends. `lovers` counts our marriages that it calls that, and they count as wrong.
    """
    close, agrees = pl.col("close"), pl.col("agrees")
    is_matched, is_asserted = pl.col("matched").is_not_null(), pl.col("ours").is_not_null()

    def percent(among: pl.Expr) -> pl.Expr:
        return (agrees.filter(among).mean() * 100).round(1)

    with_whole = pl.concat([pairs, pairs.with_columns(novel=pl.lit("All"))])
    return with_whole.group_by("novel", maintain_order=True).agg(
        pairs=close.sum(),
        unmatched=(close & ~is_matched).sum(),
        found=percent(close & is_matched),
        agree=percent(close & is_asserted),
        asserted=is_asserted.sum(),
        agree_all=percent(is_asserted),
        lovers=pl.col("lovers").sum(),
    )
