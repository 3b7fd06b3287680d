"""A user's table of characters and their aliases."""

import ast
import re
from pathlib import Path

import polars as pl

from inquit.core.people import name_key
from inquit.core.schemas import CHARACTER_KINDS, make
from inquit.errors import InputError
from inquit.readers.sheets import label_key, read_sheet

NAME_HEADERS = ("main name", "character", "character name", "full name", "person", "names", "characters")
ALIAS_HEADERS = ("alias", "other names", "also known as", "aka", "also called", "nicknames", "variants")
GENDERS = {
    **dict.fromkeys(("f", "female", "w", "woman", "girl", "she", "she/her", "fem", "feminine"), "female"),
    **dict.fromkeys(("m", "male", "man", "boy", "he", "he/him", "masc", "masculine"), "male"),
}
_NUMBERED_ALIAS = re.compile(r"alias\W*\d+\W*", re.IGNORECASE)


def read_cast(path: Path) -> pl.DataFrame:
    """The `given_cast` table. Rows with the same name are one person, so a row for each alias will do too."""
    sheet = read_sheet(
        path,
        {"name": NAME_HEADERS},
        {"aliases": ALIAS_HEADERS, "gender": ("sex",), "kind": ()},
        headerless=("name", "aliases", "gender"),
    )
    alias_columns = ["aliases", *filter(_NUMBERED_ALIAS.fullmatch, sheet.frame.columns)]
    if not sheet.headers:
        alias_columns += sheet.frame.columns[4:]
    people: dict[str, dict] = {}
    for at, row in enumerate(sheet.frame.iter_rows(named=True)):
        aliases = [alias for column in alias_columns for alias in split_aliases(row[column], sheet.where(at))]
        if not row["name"] and aliases:
            raise InputError(f"{sheet.where(at)} has aliases but no name.", "Give every row a name.")
        if not row["name"] or row["name"].startswith("_"):  # PDNC's _group, _narr and _unknowable are not people
            continue
        name, kind = " ".join(row["name"].split()), (row["kind"] or "").lower()
        person = people.setdefault(name_key(name), {"name": name, "aliases": [name], "gender": None, "kind": None})
        person["aliases"] = list(dict.fromkeys(person["aliases"] + aliases))
        person["gender"] = person["gender"] or gender_of(row["gender"])
        person["kind"] = person["kind"] or (kind if kind in CHARACTER_KINDS else None)
    if not people:
        raise InputError(f"{sheet.name} lists nobody.", "Give a row for each character, under the header 'name'.")
    return make("given_cast", people.values())


def gender_of(cell: str | None) -> str | None:
    """Female or male, however it is typed, or None."""
    return GENDERS.get(label_key(cell or "").strip(" ."))


def split_aliases(cell: str | None, where: str) -> list[str]:
    """Names parted by semicolons, bars, line breaks or commas, or written as a Python or JSON list."""
    if not cell or cell == "set()":
        return []
    if cell[0] + cell[-1] in ("[]", "{}") and re.search("['\"]", cell):
        try:
            listed = ast.literal_eval(cell)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            raise InputError(f"{where}: cannot read the aliases.", "Part them with semicolons.") from None
        names = sorted(map(str, listed)) if isinstance(listed, set) else list(map(str, listed))
    else:
        names = re.split(r"[;|\n]" if re.search(r"[;|\n]", cell) else ",", cell.strip("[]{}"))
    return [" ".join(name.split()) for name in names if name.strip()]
