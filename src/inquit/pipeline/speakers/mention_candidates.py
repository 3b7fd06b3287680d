"""The pronouns and nouns inside speech, and the people whom each may mean."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.core.people import name_key
from inquit.core.tables import Tables
from inquit.english.names import SAME_TITLE
from inquit.pipeline.speakers.choices import Choices
from inquit.pipeline.speakers.phrases import phrases
from inquit.pipeline.speakers.profiles import gender_clash, person_numbers
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.talk import Talk
from inquit.runtime.script import NAME, NOBODY, NOUN, PRONOUN

CHOICES = 9  # people considered for each mention, of whom the first is nobody
LOOK_BACK, LOOK_AHEAD = 14, 4  # names on each side whose bearers are candidates
AFTER_NOUN = 400  # words over which a pronoun may look back to a noun
LEADING = 6  # so many of the most named people always are
# What each reason adds to a candidate's standing. It only decides who is considered.
VOTED, DESCRIBED, CALLED, SPOKEN_OF, NARRATED, NAMESAKE, FAMOUS = 10.0, 2.0, 2.0, 1.0, 0.5, 0.3, 0.1


@dataclass(frozen=True)
class Asked:
    """`mentions` has the `phrases` in speech, each with its `row` among the `choices`, and `narrated` the others.

    `votes` are the linker's, by `row`. `ties` has each `person` who is the `relation` of an `owner`, and `who` is the
    confidence in that. `titled` has, by `row`, each `person` in whose name the noun stands: "the count".
    """

    mentions: pl.DataFrame
    narrated: pl.DataFrame
    votes: pl.DataFrame
    ties: pl.DataFrame
    titled: pl.DataFrame
    choices: Choices


def ask(tables: Tables, level: Level, talk: Talk, ties: pl.DataFrame, with_votes: bool = True) -> Asked:
    """Without the linker's votes, the choices owe nothing to it, as training on the novels that it knows requires."""
    found, meant = phrases(tables, level, talk), talk.turns.meant
    mentions = found.drop_nulls("place").with_row_index("row")
    votes = mentions.select("item", "row").join(meant.select("item", "person", "who"), on="item", maintain_order="left")
    votes = votes if with_votes else votes.clear()
    names = meant.filter(pl.col("who") > 0.5, pl.col("person") != NOBODY, kind=NAME).sort("first")
    leading = names["person"].value_counts().sort("count", "person", descending=True).head(LEADING)
    titled = mentions.select("row", title=pl.col("term").replace(SAME_TITLE)).join(_titles(tables), on="title")
    related = mentions.join(ties, on=["owner", "relation"])
    described = pl.concat(each.select("row", "person", standing=DESCRIBED) for each in (related, titled))
    reasons = [
        votes.select("row", "person", standing=VOTED * pl.col("who").sqrt()),
        described,
        _after_nouns(mentions).join(described, left_on="noun", right_on="row").drop("noun"),
        mentions.filter("vocative").select("row", person="addressee", standing=CALLED),
        _named_around(names.filter("spoken", ~pl.col("vocative")), mentions, SPOKEN_OF),
        _named_around(names.filter(~pl.col("spoken")), mentions, NARRATED),
        _namesakes(level, mentions).with_columns(standing=NAMESAKE),
        mentions.select("row").join(leading.select("person", standing=FAMOUS), how="cross"),
    ]
    choices = _best(pl.concat(reasons, how="vertical_relaxed"), level, mentions)
    return Asked(mentions, found.filter(~pl.col("spoken")), votes, ties, titled, choices)


def _after_nouns(mentions: pl.DataFrame) -> pl.DataFrame:
    """The `row` of each pronoun, and that of the last `noun` of its gender."""
    nouns = mentions.filter(~pl.col("vocative"), kind=NOUN).select("first", "gender", noun="row")
    pronouns = mentions.filter(kind=PRONOUN).select("row", "first", "gender")
    found = pronouns.join_asof(nouns, on="first", by="gender", tolerance=AFTER_NOUN, check_sortedness=False)
    return found.select("row", "noun").drop_nulls()


def _best(reasons: pl.DataFrame, level: Level, mentions: pl.DataFrame) -> Choices:
    """Somebody of the other gender needs the linker's firm vote, since the cast's gender is only seldom wrong."""
    standing = pl.col("standing")
    candidates = reasons.group_by("row", "person").agg(standing.sum().round(4))
    genders = mentions["gender"].gather(candidates["row"]).to_numpy()
    clashes = gender_clash(Choices(candidates["person"].to_numpy()[:, None]), level.script.people, genders)
    kept = candidates.filter(pl.Series(clashes[:, 0] == 0) | (standing > VOTED / 2))
    return Choices.best(kept, len(mentions), CHOICES)


def _named_around(names: pl.DataFrame, mentions: pl.DataFrame, standing: float) -> pl.DataFrame:
    """For each `row`, each `person` of the names on both sides. Their `standing` falls with the distance."""
    changes = names.filter(pl.col("person").ne_missing(pl.col("person").shift(-1)))
    places, at = changes["first"].to_numpy(), mentions["first"].to_numpy()
    around = np.searchsorted(places, at)[:, None] + np.arange(-LOOK_BACK, LOOK_AHEAD)
    row, step = np.nonzero((around >= 0) & (around < len(places)))
    name = around[row, step]
    nearness = 4 / np.sqrt(np.abs(places[name] - at[row]) + 16)
    return pl.DataFrame({"row": row, "person": changes["person"].to_numpy()[name], "standing": standing * nearness})


def _namesakes(level: Level, mentions: pl.DataFrame) -> pl.DataFrame:
    """For each `row` that is somebody's relative, each `person` who shares a surname with them."""
    people, columns = np.nonzero(level.script.surnames >= 0)
    bearers = pl.DataFrame({"person": people, "surname": level.script.surnames[people, columns]})
    owners = mentions.drop_nulls("relation").join(bearers, left_on="owner", right_on="person")
    return owners.select("row", "surname").join(bearers, on="surname").drop("surname")


def _titles(tables: Tables) -> pl.DataFrame:
    """Each word of each `person`'s names, as a `title`."""
    numbers = person_numbers(tables)
    aliases = tables["names"].select("character", "alias").drop_nulls().unique().iter_rows()
    pairs = {(numbers[name], SAME_TITLE.get(word, word)) for name, alias in aliases for word in name_key(alias).split()}
    return pl.DataFrame(list(pairs), {"person": pl.Int64, "title": pl.String}, orient="row").with_columns(who=1.0)
