"""Which names are those of places, of what kind, and which of them mean one place."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from inquit.core.schemas import PLACE_KINDS
from inquit.english import places as english
from inquit.pipeline.places.linear import Linear
from inquit.pipeline.places.words import SUBJECTS

OUTCOMES = (*PLACE_KINDS, "none")
NAME = ["story", "key"]
ENTITIES = ("PER", "FAC", "GPE", "LOC", "VEH", "ORG")
LEADS = ("at", "in", "on", "of", "for")
DOUBT = 0.5  # the chance of being no place at which a name is left out


def features(uses: pl.DataFrame) -> pl.DataFrame:
    """A row for each `NAME`. The other columns are features, mostly shares of its uses."""
    lead, word, dep = pl.col("lead"), pl.col("word"), pl.col("dep")
    direction = lead.replace_strict(english.DIRECTIONS, default="")
    tests = {
        **{f"tagged_{entity}": pl.col("entity").str.contains(entity) for entity in ENTITIES},
        **{f"after_{each}": lead == each for each in LEADS},
        **{f"going_{each}": direction == each for each in ("to", "from", "through", "near")},
        "after_the": pl.col("before") == "the",
        "modifies": (pl.col("upos") == "ADJ") | (pl.col("upos_after") == "NOUN"),
        "owns": pl.col("after") == "'s",
        "acts": dep.is_in(SUBJECTS),
        "is_called": dep.is_in(["vocative", "root", "appos"]),
        "is_plural": pl.col("xpos") == "NNPS",
    }
    names = uses.group_by(NAME, maintain_order=True).agg(
        *((test.fill_null(False).sum() / (pl.len() + 0.5)).sqrt().alias(name) for name, test in tests.items()),
        homely=pl.col("homely").sum() / (pl.len() + 2),
        rarity=1 / pl.len().sqrt(),
        ending=word.first(),
        is_one_word=(pl.col("first") == pl.col("row")).first(),
    )
    key, ending = pl.col("key"), pl.col("ending")
    is_public = key.str.split(" ").list.get(-2, null_on_oob=True).is_in(list(english.PUBLIC))
    special = pl.when(is_public).then(pl.lit("public")).when(ending.is_in(list(english.SEATS))).then(pl.lit("seat"))
    noun = special.otherwise(ending.replace_strict(english.KIND_OF_NAME_ENDING, default=""))
    stems = names.filter(ending.is_in(list(english.DROPPED_FROM_NAMES)))["key"].str.replace(r" \S+$", "")
    return names.with_columns(
        noun=noun,
        suffix=pl.when(noun == "").then(key.str.slice(-3)),
        seat_at=(noun == "seat") * (pl.col("after_at") - pl.col("after_in")),
        stands_for_house=key.is_in(stems.implode()) & (noun == ""),
        like_a_region=key.str.contains(english.REGION_NAME) & (noun == ""),
    )


@dataclass(frozen=True)
class Name:
    """One name in one story, whatever its hyphens."""

    words: tuple[str, ...]
    spelling: str
    kind: str
    uses: int
    takes_in: bool  # people are "in" a town, and "at" a house

    @property
    def is_bare_noun(self) -> bool:
        return len(self.words) == 1 and self.words[0] in english.KIND_OF_NOUN


def of_places(uses: pl.DataFrame, model: Linear) -> pl.DataFrame:
    """The uses of those names that are of places, each with the `place` that it means and its `kind`."""
    found = features(uses)
    shares = model.shares(found.drop(NAME))
    likeliest = pl.Series(PLACE_KINDS).gather(shares[:, :-1].argmax(axis=1))
    kinds = found.select(*NAME, kind=pl.when(pl.col("noun").is_in(PLACE_KINDS)).then("noun").otherwise(likeliest))
    names = uses.join(kinds.filter(shares[:, -1] < DOUBT), on=NAME, maintain_order="left")
    names = names.group_by(NAME, maintain_order=True).agg(
        spelling=pl.col("alias").mode().min(),
        kind=pl.col("kind").first(),
        uses=pl.len(),
        takes_in=(pl.col("lead") == "in").sum() > (pl.col("lead") == "at").sum(),
    )
    stories: dict[int, dict[str, Name]] = {}
    for story, key, *facts in names.iter_rows():
        stories.setdefault(story, {})[key] = Name(tuple(key.split()), *facts)
    rows = [
        (story, key, f"the {full.spelling}" if full.is_bare_noun else full.spelling, full.kind)
        for story, named in stories.items()
        for key, full in _full_names(named).items()
    ]
    schema = {"story": pl.Int32, "key": pl.String, "place": pl.String, "kind": pl.String}
    return uses.join(pl.DataFrame(rows, schema, orient="row"), on=NAME, maintain_order="left")


def _full_names(names: dict[str, Name]) -> dict[str, Name]:
    """ "The Hall" and "Orme" both mean "Orme Hall". Of two full names that would do, the commoner is meant."""
    by_ending: dict[str, Name] = {}
    by_stem: dict[tuple[str, ...], Name] = {}
    rivals: Counter[tuple[str, ...]] = Counter()  # uses of "Orme Cottage" and "Orme Church", which make Orme a village
    for name in sorted(names.values(), key=lambda name: name.uses):
        stem, ending = name.words[:-1], name.words[-1]
        if not stem or name.kind == "street":
            continue
        by_ending[ending] = name
        if ending in english.DROPPED_FROM_NAMES:
            by_stem[stem] = name
        else:
            rivals[stem] += name.uses

    def full_name(name: Name) -> Name:
        if name.is_bare_noun:
            return by_ending.get(name.words[0], name)
        longer = by_stem.get(name.words, name)
        is_a_town = name.takes_in and longer.kind == "dwelling"
        return name if is_a_town or rivals[name.words] >= longer.uses else longer

    return {key: full_name(name) for key, name in names.items()}
