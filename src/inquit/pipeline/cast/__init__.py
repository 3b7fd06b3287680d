"""The cast: who is in the book, and under which names.

`candidates` finds the uses of names and descriptions, `clues` reads the text around them, and `encounters` judges each
place where one follows another. A `survey` sums the clues for each form of name.

In `people`, fitted models then do the `joining` of forms into `groups`, judging them in `pairs`;
the `sifting` of characters from the rest; and the choice among the `bearers` of a shared name. What they were unsure of
is kept as `doubts`.
"""

from collections import Counter

import polars as pl

from inquit.core.people import name_key
from inquit.core.schemas import make
from inquit.core.stories import is_collection
from inquit.core.tables import Tables
from inquit.english.names import ANIMALS, FEMALE, MALE, UNKNOWN
from inquit.pipeline.cast.candidates import find_uses, plurals
from inquit.pipeline.cast.clues import read_clues
from inquit.pipeline.cast.doubts import cast_doubts
from inquit.pipeline.cast.genders import elected
from inquit.pipeline.cast.naming import aliases_of, choose_name
from inquit.pipeline.cast.people import FILES, CastMember, Models, decide, listed_forms
from inquit.pipeline.cast.recurring import join_recurring
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use, by_form
from inquit.pipeline.cast.wording import Naming
from inquit.pipeline.stage import Context, Stage


def find_cast(tables: Tables, context: Context, models: Models | None = None) -> dict[str, pl.DataFrame]:
    """`models` take the place of the shipped ones while new ones are being fitted."""
    book, listed = TaggedBook(tables), tables["given_cast"].to_dicts()
    given = {form for row in listed for form in listed_forms(row)}
    uses = find_uses(book, given)
    plural = plurals(book, uses) - given
    singular = [use for use in uses if use.form not in plural]
    people, doubts = [], make("cast_doubts")
    if singular:
        decision = decide(read_clues(book, singular), listed, models or Models.shipped())
        people, doubts = list(decision.people.values()), cast_doubts(decision)
    naming = Naming(Counter(use.form for use in singular))
    if is_collection(tables):
        people = join_recurring(people, naming)
    people += [CastMember({form}, same, is_group=True) for form, same in by_form(uses).items() if form in plural]
    people = _with_listed(people, listed)
    rows = _unique({person: _row(tables.text, person, naming) for person in people})
    names = [_name_row(use, rows[person]["name"]) for person in people for use in person.uses]
    return {
        "characters": make("characters", rows.values()),
        "names": make("names", names).sort("start"),
        "cast_doubts": doubts,
    }


def _with_listed(people: list[CastMember], listed: list[dict]) -> list[CastMember]:
    """Everybody who is named in the text or listed by the user, the most named first."""
    placed = {person.listed["name"] for person in people if person.listed}
    absent = [CastMember(set(), listed=row) for row in listed if row["name"] not in placed]
    kept = [person for person in people + absent if person.uses or person.listed]
    return sorted(kept, key=lambda person: -len(person.uses))


def _row(text: str, person: CastMember, naming: Naming) -> dict:
    listed = person.listed or {}
    aliases = [*aliases_of(person.uses), *(listed.get("aliases") or ())]
    forms = person.forms or listed_forms(listed)
    is_named = not person.uses[0].alias.islower() if person.is_group else not all(form.described for form in forms)
    gender = UNKNOWN if person.is_group else elected(*person.gender_votes)
    return {
        "name": choose_name(text, person, naming),
        "aliases": list(dict.fromkeys(aliases)),
        "gender": listed["gender"] if listed.get("gender") in (FEMALE, MALE) else gender,
        "kind": listed.get("kind") or _kind(person),
        "named": is_named,
    }


def _kind(person: CastMember) -> str:
    if person.is_group:
        return "group"
    is_called_animal = bool(person.forms) and all(f.described and f.words[-1] in ANIMALS for f in person.forms)
    is_dumb = not person.speeches and not any(form.title for form in person.forms)
    acts_as_animal = is_dumb and person.signs_of_animal > len(person.uses) / 25
    return "animal" if is_called_animal or acts_as_animal else "person"


def _unique(rows: dict[CastMember, dict]) -> dict[CastMember, dict]:
    """Number the namesakes. Listed people keep their names."""
    taken = Counter[str]()
    for person in sorted(rows, key=lambda person: not person.listed):
        row = rows[person]
        taken[key := name_key(row["name"])] += 1
        if taken[key] > 1:
            row["name"] = f"{row['name']} ({taken[key]})"
    return rows


def _name_row(use: Use, character: str) -> dict:
    is_description = use.form.described and (use.alias.islower() or bool(use.owner))
    kind = "description" if is_description else "name"
    return {"start": use.start, "end": use.end, "kind": kind, "alias": use.alias, "character": character}


STAGE = Stage(
    name="cast",
    label="Finding the cast",
    version=30,
    needs=("paragraphs", "stories", "sentences", "quoted", "tokens", "given_cast"),
    makes=("characters", "names", "cast_doubts"),
    run=find_cast,
    models=FILES,
    cost=3,
    load=Models.shipped,
    libraries=("scipy.sparse", "scipy.special"),
)
