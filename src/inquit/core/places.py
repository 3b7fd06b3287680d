"""Finding the place that a user means."""

import difflib

from inquit.core.people import name_key, name_words
from inquit.core.tables import Tables
from inquit.core.wording import first_few
from inquit.errors import UsageError


def place_key(name: str) -> str:
    """The same for "the Drawing-room" and "drawing room"."""
    return name_key(name.replace("-", " ")).removeprefix("the ")


def find_place(tables: Tables, typed: str) -> str:
    """The place with this name, or else with this alias, or else with these words in its name."""
    names, key = tables["places"]["name"].to_list(), place_key(str(typed))
    if typed in names:
        return typed
    aliases = tables["place_mentions"].filter("named").select("place", "alias").unique(maintain_order=True)
    by_name = [name for name in names if place_key(name) == key]
    by_alias = [name for name, alias in aliases.iter_rows() if place_key(alias) == key]
    by_part = [name for name in names if key and name_words(key) <= name_words(name)]
    found = list(dict.fromkeys(by_name or by_alias or by_part))
    if len(found) > 1:
        raise UsageError(f"{typed!r} could be any of: {first_few(found)}.", "Give the whole name.")
    if not found:
        near = difflib.get_close_matches(str(typed), names)
        remedy = f"Did you mean {' or '.join(near)}?" if near else "See the `places` table, or add it with add-place."
        raise UsageError(f"No place is called {typed!r}.", remedy)
    return found[0]
