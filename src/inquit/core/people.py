"""What people are called, and finding a character by any of their names."""

import difflib
import re
import unicodedata
from functools import lru_cache

import polars as pl

from inquit.core.wording import first_few
from inquit.errors import UsageError

UNNAMED_NARRATOR = "Narrator"
UNSURE_NARRATOR = 0.8  # a stretch with less confidence than this is a doubt


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """A name without the case, accents, full stops and spacing that people type in different ways."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(re.sub(r"[._]", " ", plain.replace("’", "'")).casefold().split())


def find_by_part(characters: pl.DataFrame, typed: str, mentions: pl.DataFrame | None = None) -> str:
    """The character whom a user means: by a name or an alias, or else by any words of one that nobody else has."""
    found = answering_to(characters, typed)
    key = name_key(typed)
    is_whole = any(key == name_key(name) for names in found.values() for name in names)
    if is_whole or not found:
        return find_person(characters, typed, mentions)
    if len(found) > 1:
        raise _ambiguous(typed, list(found))
    return next(iter(found))


def answering_to(characters: pl.DataFrame, typed: str) -> dict[str, list[str]]:
    """Each character who has names or aliases with all the typed words in them, and those names."""
    words = name_words(typed)
    found = {}
    for character, aliases in characters.select("name", "aliases").iter_rows():
        matching = [name for name in (character, *(aliases or ())) if words and words <= name_words(name)]
        if matching:
            found[character] = matching
    return found


def find_person(characters: pl.DataFrame, name: str, mentions: pl.DataFrame | None = None) -> str:
    """The character with this name or alias. A shared alias goes to whoever bears it most in `mentions`."""
    names = characters["name"].to_list()
    if name in names:
        return name
    key = name_key(name)
    cast = list(characters.select("name", "aliases").iter_rows())
    found = [main for main in names if name_key(main) == key]
    found = found or [main for main, aliases in cast if key in map(name_key, aliases or ())]
    if len(found) > 1 and mentions is not None:
        uses = mentions.filter(pl.col("character").is_in(found)).group_by("character", "alias").len()
        ranked = uses.sort("len", "character", descending=True).iter_rows()
        found = [main for main, alias, _ in ranked if alias and name_key(alias) == key][:1] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise _ambiguous(name, found)
    owners = {name_key(alias): main for main, aliases in reversed(cast) for alias in (*(aliases or ()), main)}
    near = dict.fromkeys(owners[match] for match in difflib.get_close_matches(key, owners))
    remedy = f"Did you mean {' or '.join(near)}?" if near else "The `characters` table lists the cast."
    raise UsageError(f"Nobody in the cast is called {name!r}.", remedy)


def name_words(name: str) -> set[str]:
    return set(name_key(name).replace("-", " ").split())


def _ambiguous(typed: str, characters: list[str]) -> UsageError:
    return UsageError(f"{typed!r} could be any of: {first_few(characters)}.", "Give more of the name.")
