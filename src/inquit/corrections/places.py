"""Places as people see them: named after their owners in the corrected cast, and with their own corrections."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing, lookup, texts
from inquit.core.stretches import cover
from inquit.core.tables import Source, Tables
from inquit.corrections.place_edits import Added, Described, Moved, Place
from inquit.corrections.state import State
from inquit.english.places import HOME, HOUSE


class Places:
    """The tables of places and scenes, from `tables` in which the cast and the mentions have been resolved."""

    def __init__(self, tables: Tables, state: Callable[[], State]) -> None:
        self._tables, self._state = tables, state

    def sources(self) -> dict[str, Source]:
        return {
            "place_mentions": lambda: self._list.mentions,
            "places": self._places,
            "whereabouts": self._whereabouts,
            "settings": self._settings,
            "scene_breaks": self._scene_breaks,
            "scene_edits": self._scene_edits,
            "scene_holders": self._scene_holders,
        }

    @cached_property
    def _list(self) -> "PlaceList":
        places = PlaceList(_named_mentions(self._tables), self._tables.text)
        for change in self._state().places.changes:
            places.apply(change)
        return places

    def _names(self, people: list[int] | None) -> list[str] | None:
        return None if people is None else list(dict.fromkeys(filter(None, map(self._state().cast.name, people))))

    def _places(self) -> pl.DataFrame:
        mentioned = set(self._list.mentions["place"].unique())
        rows = [
            facts | {"name": name, "mentioned": name in mentioned, "home_of": self._names(facts.get("home_of"))}
            for name, facts in self._list.facts.items()
        ]
        return make("places", rows)

    def _mentioned_at(self, starts: pl.Series) -> pl.Series:
        return lookup(self._list.mentions, "place", starts.fill_null(-1))

    def _whereabouts(self) -> pl.DataFrame:
        found, edits = self._tables["whereabouts"], self._state().places.whereabouts
        found = found.with_columns(
            lookup(self._tables["mentions"], "character", found["mention"]), self._mentioned_at(found["place_mention"])
        )
        if edits:
            rows = [
                {"start": start, "end": end, "earlier": False, "confidence": 1.0}
                | ({} if edit is None else self._stated(edit.person, edit.place) | {"relation": edit.relation})
                for (start, end), edit in edits.items()
            ]
            given = make("whereabouts", rows)
            found = pl.concat([found.join(given, on=["start", "end"], how="anti"), given]).sort("start", "end")
        return found.drop_nulls(["character", "place"])

    def _stated(self, person: int, place: Place) -> dict[str, str | None]:
        return {"character": self._state().cast.name(person), "place": self._list.current(place)}

    def _settings(self) -> pl.DataFrame:
        """A place that has a name is its own named place."""
        found = self._tables["settings"]
        is_named = lookup(self._list.mentions, "named", found["place_mention"].fill_null(-1))
        around = self._mentioned_at(found["named_mention"])
        found = found.with_columns(self._mentioned_at(found["place_mention"]))
        return found.with_columns(named_place=pl.when(is_named).then("place").otherwise(around))

    def _scene_breaks(self) -> pl.DataFrame:
        breaks = sorted(self._state().places.scene_breaks.items())
        return make("scene_breaks", [{"start": start, "end": start, "begins": begins} for start, begins in breaks])

    def _scene_edits(self) -> pl.DataFrame:
        rows = []
        for start, end, edit in self._state().places.scenes:
            row = {"start": start, "end": end, "setting": edit.setting, "characters": self._names(edit.people)}
            if edit.place is not None:
                name = self._list.current(edit.place[0]) if edit.place else None
                row["place"] = name or ""
            rows.append(row)
        return make("scene_edits", rows)

    def _scene_holders(self) -> pl.DataFrame:
        """A scene that is put in a place without a name, such as a room, stays in the named place that it had."""
        stretches: list[tuple[int, int, str]] = []
        for start, end, place in self._state().places.holders:
            name = None if place is None else self._list.current(place)
            if name is None or self._list.facts[name]["named"]:
                cover(stretches, start, end, name or "")
        rows = [{"start": start, "end": end, "named_place": name} for start, end, name in stretches]
        return make("scene_holders", rows)


def _named_mentions(tables: Tables) -> pl.DataFrame:
    """The mentions of places that are not somebody's name, with "kitchen" made "the kitchen", or "Ruth's kitchen"."""
    found, people = tables["place_mentions"], tables["mentions"]
    is_a_person = lookup(tables["names"], "character", found["end"] - 1).is_not_null()
    found = found.filter(~(pl.col("named") & is_a_person))
    owner, resident = (lookup(people, "character", found[name].fill_null(-1)) for name in ("owner", "resident"))
    noun = pl.col("place")
    name = (
        pl.when(pl.col("named") | (noun == HOME) & owner.is_null())
        .then(noun)
        .when(owner.is_null())
        .then("the " + noun)
        .otherwise(pl.lit(owner) + "’s " + noun.replace(HOME, HOUSE))
    )
    return found.with_columns(place=name, home_of=resident)


class PlaceList:
    """The places while their corrections are applied. `facts` has each one's `kind`, `named` and any `home_of`."""

    def __init__(self, mentions: pl.DataFrame, text: str) -> None:
        self._mentions, self._text = mentions, text
        firsts = mentions.unique("place", keep="first", maintain_order=True).select("place", "kind", "named")
        self.facts: dict[str, dict[str, Any]] = {
            name: {"kind": kind, "named": named} for name, kind, named in firsts.rows()
        }
        self._successors: dict[str, str | None] = {}

    @cached_property
    def mentions(self) -> pl.DataFrame:
        """Once every change has been applied, the mentions, each with the kind of its place."""
        facts = make(
            "places", [{"name": name, "kind": of["kind"], "named": of["named"]} for name, of in self.facts.items()]
        )
        rows = self._mentions.drop("kind", "named")
        return make(
            "place_mentions", rows.join(facts.drop("home_of"), left_on="place", right_on="name", maintain_order="left")
        )

    def current(self, place: Place) -> str | None:
        """What the place is called now, or None if it is no longer a place."""
        name = self._successors.get(place.name, place.name)
        if name is None or name in self.facts:
            return name
        return None if place.at is None else lookup(self._mentions, "place", [place.at]).item()

    def apply(self, change: Added | Moved | Described) -> None:
        if isinstance(change, Added):
            self._add(change)
        elif (name := self.current(change.place)) is None:
            return
        elif isinstance(change, Moved):
            self._move(name, change.into)
        else:
            given = {"kind": change.kind, "home_of": change.home_of}
            self.facts[name] |= {key: value for key, value in given.items() if value is not None}

    def _add(self, added: Added) -> None:
        """Its mentions take the place of any that lie inside them. A longer name stays another place's."""
        spans = make("place_mentions", [{"start": start, "end": end} for start, end in added.spans])
        kept = self._mentions.filter(
            (containing(spans, self._mentions["start"]) < 0) | (containing(spans, self._mentions["end"] - 1) < 0)
        )
        spans = spans.filter(containing(kept, spans["start"]) < 0, containing(kept, spans["end"] - 1) < 0)
        own = spans.with_columns(
            alias=texts(self._text, spans).str.replace_all(r"\s+", " "),
            place=pl.lit(added.name),
            home_of=lookup(self._mentions, "home_of", spans["start"]),
        )
        emptied = set(self._mentions["place"].unique()) - set(kept["place"].unique()) - {added.name}
        self._mentions = pl.concat([kept, own]).sort("start")
        self.facts[added.name] = {"kind": added.kind, "named": True}
        self._successors.pop(added.name, None)
        for name in sorted(emptied):
            self._move(name, Place(added.name))

    def _move(self, name: str, into: Place | None) -> None:
        """A place that has no mention is a new name."""
        is_new_name = into is not None and into.at is None and into.name not in self.facts
        target = None if into is None else into.name if is_new_name else self.current(into) or into.name
        if target == name:
            return
        facts = self.facts.pop(name)
        if target is not None:
            self.facts.setdefault(target, facts | {"named": True})
            self._successors.pop(target, None)
        self._successors = {old: target if new == name else new for old, new in self._successors.items()} | {
            name: target
        }
        renamed = pl.when(pl.col("place") == name).then(pl.lit(target, pl.String)).otherwise("place")
        self._mentions = self._mentions.with_columns(place=renamed).drop_nulls("place")
