"""Which names mean one place, and what kind of place it is."""

from collections import Counter
from dataclasses import dataclass, field

import polars as pl

from inquit.core.stories import story_at
from inquit.core.tables import Tables
from inquit.english import places as english


@dataclass
class Name:
    """One name in one story, whatever its hyphens: how it is spelt and tagged, and what leads to it, past any "the"."""

    words: tuple[str, ...]
    spellings: Counter[str] = field(default_factory=Counter)
    words_before: Counter[str] = field(default_factory=Counter)
    tagged_kinds: Counter[str] = field(default_factory=Counter)

    @property
    def is_bare_noun(self) -> bool:
        return len(self.words) == 1 and self.words[0] in english.KIND_OF_NOUN

    @property
    def takes_at(self) -> bool:
        """People are "at" a house, and "in" a city or a street."""
        return self.words_before["at"] > self.words_before["in"]

    @property
    def spelling(self) -> str:
        commonest = self.spellings.most_common(1)[0][0]
        return f"the {commonest}" if self.is_bare_noun else commonest

    @property
    def kind(self) -> str:
        ending = self.words[-1]
        if len(self.words) > 1 and self.words[-2] in english.PUBLIC and ending in ("house", "hall"):
            return "building"
        if ending in english.SEATS and self.takes_at:
            return "dwelling"
        if ending in english.KIND_OF_NAME_ENDING:
            return english.KIND_OF_NAME_ENDING[ending]
        tagged = self.tagged_kinds.most_common(1)[0][0] if self.tagged_kinds else "town"
        if tagged in ("town", "outdoors") and english.REGION_NAME.search(" ".join(self.words)) and not self.takes_at:
            return "region"
        return "dwelling" if tagged == "building" and self.takes_at else tagged


def with_joined_names(tables: Tables, uses: pl.DataFrame) -> pl.DataFrame:
    """Each use of a name, with the `place` that it means and its `kind`."""
    keys = uses["alias"].str.to_lowercase().str.replace_all("-", " ")
    uses = uses.with_columns(story_at(tables, uses["start"]), key=keys)
    stories: dict[int, dict[str, Name]] = {}
    for story, key, alias, before, kind in uses.select("story", "key", "alias", "lead", "entity_kind").iter_rows():
        name = stories.setdefault(story, {}).setdefault(key, Name(tuple(key.split())))
        name.spellings[alias] += 1
        name.words_before[before] += 1
        if kind:
            name.tagged_kinds[kind] += 1
    rows = [
        (story, key, full.spelling, full.kind)
        for story, names in stories.items()
        for key, full in _full_names(names).items()
    ]
    schema = {"story": pl.Int32, "key": pl.String, "place": pl.String, "kind": pl.String}
    return uses.join(pl.DataFrame(rows, schema, orient="row"), on=["story", "key"], maintain_order="left")


def _full_names(names: dict[str, Name]) -> dict[str, Name]:
    """ "The Hall" and "Orme" both mean "Orme Hall". Of two full names that would do, the commoner is meant."""
    by_ending: dict[str, Name] = {}
    by_stem: dict[tuple[str, ...], Name] = {}
    with_stem: Counter[tuple[str, ...]] = Counter()
    for name in sorted(names.values(), key=lambda name: name.spellings.total()):
        if len(name.words) > 1 and name.kind != "street":
            by_ending[name.words[-1]] = name
            with_stem[name.words[:-1]] += name.spellings.total()
        if len(name.words) > 1 and name.words[-1] in english.DROPPED_FROM_NAMES:
            by_stem[name.words[:-1]] = name

    def full_name(name: Name) -> Name:
        if name.is_bare_noun:
            return by_ending.get(name.words[0], name)
        longer = by_stem.get(name.words, name)
        is_a_town = name.words_before["in"] > name.words_before["at"]
        has_rivals = 2 * longer.spellings.total() <= with_stem[name.words]  # "Orme Cottage" and "Orme Church"
        return name if is_a_town or has_rivals else longer

    return {key: full_name(name) for key, name in names.items()}
