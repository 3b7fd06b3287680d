"""The chance that two characters are one person: a logistic regression on how they are named and where they appear.

Two names of one person come close together but seldom in one sentence, never hold a conversation, and each is
answered by the other. `training/doubts.py` fits the weights.
"""

import re
from collections.abc import Callable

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


def _presence(units: NDArray, people: NDArray, count: int) -> NDArray[np.float32]:
    """Whether each person is in each unit."""
    kept = (units >= 0) & (people >= 0)
    present = np.zeros((units.max(initial=0) + 1, count), np.float32)
    present[units[kept], people[kept]] = 1
    return present


def _share(both: NDArray, own: NDArray) -> Matrix:
    """The root of the share of each row's person's occasions, drawn towards 0 where these are few."""
    return np.sqrt(both / (own[:, None] + 2))


def _appearances(tables: Tables, codes: dict[str, int]) -> dict[str, Matrix]:
    names = tables["names"]
    people = numbered(names["character"], codes)
    used = np.unique(containing(tables["sentences"], names["start"]), return_inverse=True)[1]
    sentences = _presence(used, people, len(codes))
    paragraphs = _presence(containing(tables["paragraphs"], names["start"]), people, len(codes))
    running = np.cumsum(np.pad(paragraphs, ((NEAR + 1, NEAR), (0, 0))), axis=0)
    around = (running[2 * NEAR + 1 :] > running[: -2 * NEAR - 1]).astype(np.float32)
    return {
        "near": _share(paragraphs.T @ around, paragraphs.sum(axis=0)),
        "one_paragraph": _share(paragraphs.T @ paragraphs, paragraphs.sum(axis=0)),
        "one_sentence": np.log1p(sentences.T @ sentences),
    }


def _conversations(tables: Tables, codes: dict[str, int]) -> dict[str, Matrix]:
    """Only speech tags are trusted here, since the other speakers were guessed with this cast."""
    turns, names, text = tables["quotations"].filter(depth=0), tables["names"], tables.text
    tagged = np.where((turns["type"] == "explicit").fill_null(False), numbered(turns["speaker"], codes), -1)
    rows = np.arange(turns.height + 1)
    speaks = _presence(rows, np.append(tagged, -1), len(codes))
    spans = names.select("start", "end").iter_rows()
    is_vocative = np.array(
        [bool(VOCATIVE.search(f"{text[max(s - 10, 0) : s]}\0{text[e : e + 1]}")) for s, e in spans], bool
    )
    turn = np.where(is_vocative, containing(turns, names["start"]), -1)
    called = _presence(np.append(turn, turns.height), np.append(numbered(names["character"], codes), -1), len(codes))
    first = np.flatnonzero((turns["start"].shift(-1) - turns["end"] < REPLY).fill_null(False))
    replies = speaks[first].T @ speaks[first + 1]
    answered = speaks[first].T @ called[first + 1] + speaks[first + 1].T @ called[first]
    calls = speaks.T @ called
    return {
        "converse": np.log1p(replies + replies.T + calls + calls.T),
        "answered_as": _share(answered + answered.T, (speaks + called).sum(axis=0)),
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
