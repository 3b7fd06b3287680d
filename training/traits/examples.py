"""Finding the labelled rows again among an analysis's candidates.

A label has the `book`, the `word` for whoever reads the file, a `key` and the `answer`. The key is a hash of the
letters that end with the word and of those that end with the person, so it outlives a change of tokens or cast.
The labels are model-labelled.
"""

from collections.abc import Mapping
from pathlib import Path

import polars as pl

from inquit.core.tables import Tables
from inquit.pipeline.predicates.descriptions import PHRASE, description_cues, possible_descriptions
from inquit.pipeline.predicates.features import role_features
from inquit.pipeline.predicates.roles import candidates
from inquit.pipeline.predicates.subjects import all_subjects
from inquit.pipeline.predicates.syntax import Parse
from inquit.store.folder import digest

LETTERS, KEY_LENGTH = 20, 8
ROLES, DESCRIPTIONS = "roles", "descriptions"


def read_labels(name: str) -> pl.DataFrame:
    return pl.read_csv(Path(__file__).with_name(f"{name}.tsv"), separator="\t", schema_overrides={"key": pl.String})


def labelled_books(data: Path) -> dict[str, Path]:
    """The file of each book that has labels."""
    books = {book for name in (ROLES, DESCRIPTIONS) for book in read_labels(name)["book"]}
    return {book: next(data.glob(f"{book}.*")) for book in sorted(books)}


def key(text: str, word_end: int, person_end: int) -> str:
    before = (text[max(end - 4 * LETTERS, 0) : end] for end in (word_end, person_end))
    letters = ("".join(filter(str.isalpha, words)).lower()[-LETTERS:] for words in before)
    return digest(" ".join(letters).encode())[:KEY_LENGTH]


def keyed_features(tables: Tables) -> dict[str, pl.DataFrame]:
    """What each model is told of every row that it judges, with the row's `key`."""
    parse = Parse(tables)
    found = candidates(parse, all_subjects(parse))
    cues = description_cues(parse, found.filter(possible_descriptions(parse, found))).sort(*PHRASE, "cue")
    phrases = cues.group_by(PHRASE, maintain_order=True).agg("cue", "value")

    def keys(words: pl.Series, people: pl.Series) -> pl.Series:
        ends = zip(parse.frame["end"].gather(words), parse.frame["end"].gather(people), strict=True)
        return pl.Series("key", [key(tables.text, *pair) for pair in ends], pl.String)

    return {
        ROLES: role_features(parse, found).with_columns(keys(found["word"], found["person"])),
        DESCRIPTIONS: phrases.drop(PHRASE).with_columns(keys(phrases["head"], phrases["person"])),
    }


def labelled(name: str, features: Mapping[str, Mapping[str, pl.DataFrame]]) -> pl.DataFrame:
    """The labels of one model that are still candidates, with their features. `features` is by book."""
    rows = pl.concat(found[name].with_columns(book=pl.lit(book)) for book, found in features.items())
    labels = read_labels(name).select("book", "key", "answer")
    return labels.join(rows.unique(["book", "key"], keep="first"), on=["book", "key"], maintain_order="left")
