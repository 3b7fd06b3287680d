"""What the linker is told of each person in place of their name."""

import numpy as np
import polars as pl

from inquit.core.tables import Tables
from inquit.english.given_names import GIVEN
from inquit.english.name_forms import parse
from inquit.english.names import ELDER, FEMALE, MALE, MARRIED, NOBLE, RANKED_WIFE, UNMARRIED
from inquit.pipeline.speakers.choices import Choices, Clues, Floats
from inquit.runtime.script import STYLES, SURNAMES

GENDER_CODES = {FEMALE: 1, MALE: 2}  # 0 is unknown
# Titles by what they say of age and rank. Any other is an office, and two more styles have no title.
_TITLED = (
    MARRIED | {"mr", "monsieur", "signor", "herr"},
    UNMARRIED | {"master"},
    NOBLE | RANKED_WIFE | {"count", "baron", "marquis", "viscount"},
    ELDER,
)
OFFICE, GIVEN_NAME, OTHER_NAME = range(len(_TITLED), STYLES)
_TRAITS = "female male described group mr_or_mrs miss noble elder office given_name other_name".split()


def person_numbers(tables: Tables) -> dict[str, int]:
    return {name: number for number, name in enumerate(tables["characters"]["name"])}


def unnamed(tables: Tables) -> pl.Series:
    """The people known only by a description, which may at any point stand for somebody who has a name."""
    narrates = pl.col("name").is_in(tables["narrators"]["character"].drop_nulls().implode())
    return tables["characters"].filter(~pl.col("named"), ~narrates)["name"]


def traits(tables: Tables) -> np.ndarray:
    """[people, script.TRAITS]."""
    gender = pl.col("gender")
    plain = tables["characters"].select(
        female=gender == FEMALE,
        male=gender == MALE,
        unnamed=pl.col("name").is_in(unnamed(tables).implode()),
        other=pl.col("kind") == "group",
    )
    styles = np.zeros((len(plain), STYLES))
    for person, alias, uses in tables.derived(_aliases):
        styles[person, _style(alias)] += uses
    shares = np.sqrt(styles / styles.sum(axis=1, keepdims=True).clip(1))
    return np.hstack([plain.fill_null(False).to_numpy(), shares]).astype(np.float32)


def trait_clues(choices: Choices, people: np.ndarray) -> Clues:
    """The `traits` of each choice, by name."""
    return {name: choices.trait(values) for name, values in zip(_TRAITS, people.T, strict=True)}


def gender_clash(choices: Choices, people: np.ndarray, genders: np.ndarray) -> Floats:
    """Whether each choice has the other gender than its row. `people` has the traits, and `genders` GENDER_CODES."""
    is_female, is_male = (genders[:, None] == code for code in (GENDER_CODES[FEMALE], GENDER_CODES[MALE]))
    return is_female * choices.trait(people[:, 1]) + is_male * choices.trait(people[:, 0])


def surnames(tables: Tables) -> np.ndarray:
    """[people, SURNAMES]: a number for each of a person's commonest surnames, or -1."""
    numbers: dict[str, int] = {}
    found = np.full((len(tables["characters"]), SURNAMES), -1, np.int32)
    for person, alias, _ in tables.derived(_aliases):
        form = parse(alias)
        if form.words and not form.described and (form.is_full or (form.title and form.words[0] not in GIVEN)):
            number, free = numbers.setdefault(form.words[-1], len(numbers)), np.flatnonzero(found[person] < 0)
            if number not in found[person]:
                found[person, free[:1]] = number
    return found


def _aliases(tables: Tables) -> list[tuple[int, str, int]]:
    """Each person's number, a name for them and its uses, commonest first."""
    number = pl.col("character").replace_strict(person_numbers(tables), default=None, return_dtype=pl.Int32)
    uses = tables["names"].select(number, "alias").drop_nulls().group_by(pl.all()).len()
    return uses.sort("len", "character", "alias", descending=[True, False, False]).rows()


def _style(alias: str) -> int:
    form = parse(alias)
    title = form.words[-1] if form.described and form.words else form.title
    untitled = GIVEN_NAME if form.words and form.words[0] in GIVEN else OTHER_NAME
    return next((at for at, titles in enumerate(_TITLED) if title in titles), OFFICE if title else untitled)
