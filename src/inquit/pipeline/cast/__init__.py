"""The cast: who is in the book, and under which names.

`spotting`, `sifting` and `descriptions` find the uses, and `clues` reads the text around them. `placing`, `joining`
and `unnamed` then gather their forms into people, and `naming` gives each use to one of them.
"""

from collections import Counter

import polars as pl

from inquit.core.people import name_key
from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.english.names import ANIMALS, GIVEN, UNKNOWN
from inquit.pipeline.cast.clues import gather
from inquit.pipeline.cast.descriptions import find_descriptions, plurals
from inquit.pipeline.cast.naming import aliases_of, assign, choose_name
from inquit.pipeline.cast.people import Cast, Person
from inquit.pipeline.cast.placing import assemble, listed_forms
from inquit.pipeline.cast.spotting import find_families, find_names
from inquit.pipeline.cast.unnamed import place_descriptions
from inquit.pipeline.cast.uses import INTRODUCED as INTRODUCED
from inquit.pipeline.cast.uses import Use
from inquit.pipeline.cast.uses import episodes as episodes
from inquit.pipeline.cues import find_cues
from inquit.pipeline.stage import Context, Stage


def find_cast(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    cues = find_cues(tables)
    listed = {form for row in tables["given_cast"].to_dicts() for form in listed_forms(row)}
    names = find_names(tables, cues["subject_end"].to_list(), listed)
    families = find_families(tables, names)
    described = find_descriptions(tables, cues, listed, names)
    uses = _without_overlaps(families, described, names)
    groups = {use.form for use in families} | plurals(tables, described)
    cast = assemble(gather(tables, uses, cues), tables["given_cast"])
    place_descriptions(cast, groups)
    assigned = assign(cast)
    people = [p for p in cast.people if p.listed or _is_character(cast, p, assigned[p], len(uses))]
    people.sort(key=lambda person: -len(assigned[person]))
    rows = _unique({person: _row(cast, person, assigned[person], bool(person.forms & groups)) for person in people})
    found = [_name_row(use, rows[person]["name"]) for person in people for use in assigned[person]]
    characters = list(rows.values())
    return {
        "characters": make("characters", characters),
        "names": make("names", found).sort("start"),
    }


def _without_overlaps(*found: list[Use]) -> list[Use]:
    """Where uses overlap, the one that reaches furthest stays, and then the longest: "the Invisible Man", not "Man"."""
    kept: list[Use] = []
    for use in sorted((use for uses in found for use in uses), key=lambda use: (-use.end, use.start)):
        if not kept or use.end <= kept[-1].start:
            kept.append(use)
    return kept[::-1]


def _is_character(cast: Cast, person: Person, uses: list[Use], all_uses: int) -> bool:
    """In a long book, an odd name that comes once or twice and never speaks is seldom anybody in the story."""
    if not uses:
        return False
    speaks = any(cast.clues.speeches[form] for form in person.forms)
    formal = any(form.title or form.is_full for form in person.forms)
    homely = bool(person.titles & {"mr", "mrs", "miss"}) or (not formal and bool(person.givens & GIVEN.keys()))
    return speaks or homely or all_uses < 300 or len(uses) >= (2 if formal else 3)


def _row(cast: Cast, person: Person, uses: list[Use], is_family: bool) -> dict:
    listed, clues = person.listed or {}, cast.clues
    as_animal = sum(clues.animal[form] for form in person.forms)
    silent = not any(clues.speeches[form] for form in person.forms)
    is_animal = all(form.described and form.words[-1] in ANIMALS for form in person.forms) or (
        silent and not person.titles and as_animal > len(uses) / 25
    )
    return {
        "name": choose_name(person, uses),
        "aliases": list(dict.fromkeys([*aliases_of(uses), *(listed.get("aliases") or ())])),
        "gender": UNKNOWN if is_family else cast.gender(person),
        "kind": listed.get("kind") or ("group" if is_family else "animal" if is_animal else "person"),
        "named": person.named or is_family,
    }


def _unique(rows: dict[Person, dict]) -> dict[Person, dict]:
    """Number the namesakes. Listed people keep their names."""
    taken = Counter[str]()
    for person in sorted(rows, key=lambda person: not person.listed):
        row = rows[person]
        taken[key := name_key(row["name"])] += 1
        if taken[key] > 1:
            row["name"] = f"{row['name']} ({taken[key]})"
    return rows


def _name_row(use: Use, character: str) -> dict:
    kind = "description" if use.form.described and use.alias.islower() else "name"
    return {"start": use.start, "end": use.end, "kind": kind, "alias": use.alias, "character": character}


STAGE = Stage(
    name="cast",
    label="Finding the cast",
    version=11,
    needs=("structure", "paragraphs", "chapters", "sentences", "quoted", "tokens", "given_cast"),
    makes=("characters", "names"),
    run=find_cast,
    cost=3,
)
