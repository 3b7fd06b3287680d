"""The chance that two characters are one person: a logistic regression on how they are named and where they appear.

Two names of one person come close together but seldom in one sentence, never hold a conversation, and each is
answered by the other. `training/doubts.py` fits the weights.
"""

import re
from collections.abc import Callable, Iterable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core import views
from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.corrections.cast import numbered

# From a name to its title, its other words, and the gender that it suggests.
NameReader = Callable[[str], tuple[str | None, tuple[str, ...], str | None]]
Matrix = NDArray[np.float64]

WEIGHTS = {
    "near": 3.6,
    "one_paragraph": 0.1,
    "one_sentence": -0.7,
    "converse": -1.1,
    "answered_as": 3.6,
    "name_within": 3.1,
    "titles_clash": -0.1,
    "one_described": 1.1,
    "both_described": 1.3,
    "single_names": 0.9,
    "other_weight": -0.1,
    "same_gender": 0.5,
    "bias": -5.5,
}
MENTION = 0.2
MOST_PEOPLE = 200
NEAR = 3  # paragraphs
REPLY = 400  # characters between two turns of one conversation
VOCATIVE = re.compile(r"(?:[,“\"‘'!?.]\s*(?:(?:my )?dear\s+)?)\0[,.!?;]")


def weighed(tables: Tables) -> pl.DataFrame:
    """The cast, with how much of the results hangs on each: a quotation counts 1, and a mention `MENTION`."""
    cast = tables.derived(views.characters).select(
        "name", "aliases", "gender", "kind", "named", "narrator", "quotations", "mentions"
    )
    return cast.with_columns(weight=pl.col("quotations") + MENTION * pl.col("mentions"))


def likely_pairs(tables: Tables, read_name: NameReader) -> pl.DataFrame:
    """Each `name` and a weightier `other`, with the `chance` that they are one. A name's chances add up to under 1."""
    found = pairs(tables, read_name)
    odds = sum((weight * pl.col(feature) for feature, weight in WEIGHTS.items()), pl.lit(0.0)).exp()
    return found.select("name", "other", chance=odds / (1 + odds.sum().over("name")))


def pairs(tables: Tables, read_name: NameReader) -> pl.DataFrame:
    """The pairs whom gender and kind do not keep apart, with a column for each feature."""
    cast = weighed(tables).filter(pl.col("named") | ~pl.col("narrator"))
    cast = cast.sort("weight", "name", descending=True).head(MOST_PEOPLE)
    codes = {name: code for code, name in enumerate(cast["name"])}
    features = _appearances(tables, codes) | _conversations(tables, codes) | _naming(cast, read_name)
    gender, kind = (cast[column].to_numpy() for column in ("gender", "kind"))
    known = gender != "unknown"
    features["other_weight"] = np.tile(np.log1p(cast["weight"].to_numpy()), (cast.height, 1))
    features["same_gender"] = (gender[:, None] == gender) & known
    possible = (features["same_gender"] | ~known | ~known[:, None]) & (kind[:, None] == kind)
    rows, columns = np.nonzero(np.tril(possible, -1))
    values = {feature: matrix[rows, columns].astype(float) for feature, matrix in features.items()}
    names = {"name": cast["name"].gather(rows), "other": cast["name"].gather(columns)}
    return pl.DataFrame(names | values).with_columns(bias=1.0)


class _Presence:
    """Who is in which unit: a sentence, a paragraph or a turn. Units and people are numbers, and -1 is none."""

    def __init__(self, units: NDArray, people: NDArray, count: int) -> None:
        rows = pl.DataFrame({"unit": units, "person": people}, dict.fromkeys(("unit", "person"), pl.Int64))
        self.rows, self.count = rows.filter(pl.col("unit") >= 0, pl.col("person") >= 0).unique(), count
        self.totals = np.bincount(self.rows["person"].to_numpy(), minlength=count)

    def beside(self, other: "_Presence", steps: Iterable[int] = (0,)) -> Matrix:
        """For each pair, how many of the first's units have the second so many units later."""
        shifted = pl.concat(other.rows.with_columns(pl.col("unit") - step) for step in steps).unique()
        met = self.rows.join(shifted, on="unit").select(pl.col("person") * self.count + pl.col("person_right"))
        counts = np.bincount(met.to_series().to_numpy(), minlength=self.count**2)
        return counts.reshape(self.count, self.count).astype(np.float64)


def _share(both: Matrix, own: NDArray) -> Matrix:
    """The root of the share of each row's person's occasions, drawn towards 0 where these are few."""
    return np.sqrt(both / (own[:, None] + 2))


def _appearances(tables: Tables, codes: dict[str, int]) -> dict[str, Matrix]:
    names = tables["names"]
    sentences, paragraphs = (
        _Presence(containing(tables[unit], names["start"]), numbered(names["character"], codes), len(codes))
        for unit in ("sentences", "paragraphs")
    )
    return {
        "near": _share(paragraphs.beside(paragraphs, range(-NEAR, NEAR + 1)), paragraphs.totals),
        "one_paragraph": _share(paragraphs.beside(paragraphs), paragraphs.totals),
        "one_sentence": np.log1p(sentences.beside(sentences)),
    }


def _conversations(tables: Tables, codes: dict[str, int]) -> dict[str, Matrix]:
    """Only speech tags are trusted here, since the other speakers were guessed with this cast."""
    turns, names, text = tables["quotations"].filter(depth=0), tables["names"], tables.text
    # Turns are numbered with a gap between conversations, so that only a reply is one step on.
    units = (1 + (turns["start"] - turns["end"].shift() >= REPLY).fill_null(False).to_numpy()).cumsum()
    tagged = np.where((turns["type"] == "explicit").fill_null(False), numbered(turns["speaker"], codes), -1)
    spans = names.select("start", "end").iter_rows()
    vocative = [bool(VOCATIVE.search(f"{text[max(s - 10, 0) : s]}\0{text[e : e + 1]}")) for s, e in spans]
    within = np.append(units, -1)[np.where(vocative, containing(turns, names["start"]), -1)]
    speaks = _Presence(units, tagged, len(codes))
    called = _Presence(within, numbered(names["character"], codes), len(codes))
    talks = speaks.beside(speaks, [1]) + speaks.beside(called)
    answered = speaks.beside(called, [1]) + speaks.beside(called, [-1])
    return {
        "converse": np.log1p(talks + talks.T),
        "answered_as": _share(answered + answered.T, speaks.totals + called.totals),
    }


def _naming(cast: pl.DataFrame, read_name: NameReader) -> dict[str, NDArray]:
    forms = [
        [read_name(alias) for alias in (name, *(aliases or ()))] for name, aliases in cast["name", "aliases"].rows()
    ]
    words = [{word for _, own, _ in person for word in own} for person in forms]
    titles = [{title for title, _, _ in person if title} for person in forms]
    named = cast["named"].fill_null(True).to_numpy()
    single = named & np.array([all(len(own) < 2 for _, own, _ in person) for person in forms], bool)

    def each(test: Callable[[int, int], object]) -> NDArray[np.bool_]:
        people = range(cast.height)
        return np.array([bool(test(a, b)) for a in people for b in people], bool).reshape(cast.height, cast.height)

    within = each(lambda a, b: words[a] <= words[b] | titles[b] or words[b] <= words[a] | titles[a])
    clash = each(lambda a, b: titles[a] and titles[b] and not titles[a] & titles[b])
    return {
        "name_within": within & ~clash,
        "titles_clash": clash,
        "one_described": named[:, None] != named,
        "both_described": ~named[:, None] & ~named,
        "single_names": single[:, None] & single,
    }
