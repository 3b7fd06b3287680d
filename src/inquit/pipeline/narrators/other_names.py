"""Changes to the cast that follow from who tells: a narrator's other names, and narrators whom the cast lacks."""

from collections import Counter
from itertools import product, starmap

import polars as pl

from inquit.core.people import UNNAMED_NARRATOR, name_key
from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.english.given_names import GIVEN
from inquit.english.name_forms import Form, parse, same_given
from inquit.english.names import FEMALE, UNKNOWN
from inquit.pipeline.narrators.evidence import Evidence
from inquit.pipeline.narrators.uses import ANSWERED, CALLS, CLAIMS, IN_NARRATION

LEAST_ANSWERS, BARE_CALL = 3, 0.25  # a call that the "I" is not seen to answer counts for this much of one
LEAST_ANSWERED = 1 / 6  # of the uses of the other name, in the chapters where the "I" answers to it
MOST_NARRATED = 1 / 5  # the same
MOST_AS_ANOTHER = 1 / 3  # chapters in which they act or the "I" calls them, for each in which they are called
LEAST_INTERLEAVED = 0.5  # of its calls, in or beside chapters where the narrator is called
MUCH_NAMED = 20  # uses
_IS_ANSWERED = pl.col("kind").is_in([*CLAIMS, *ANSWERED])
_IS_CALL = pl.col("kind").is_in([*CLAIMS, *CALLS])


def other_names(evidence: Evidence, tellers: list[str | None]) -> dict[str, str]:
    """The people who are only a narrator under another name, each with that narrator. `tellers` is by segment.

    The "I" answers to their name in the same chapters as to the narrator's, and the narration hardly uses it.
    """
    uses = pl.concat([evidence.uses.filter(pl.col("segment") >= 0), _in_paratext(evidence)], how="diagonal_relaxed")
    chapters = evidence.tables["chapters"]["start"].search_sorted(uses["start"], "right").cast(pl.Int64)
    uses = uses.with_columns(teller=pl.Series(tellers, dtype=pl.String).gather(uses["segment"]), chapter=chapters)
    listed = set(evidence.tables["given_cast"]["name"])
    joined: dict[str, str] = {}
    for narrator, _ in Counter(filter(None, tellers)).most_common():
        told = uses.filter(teller=narrator)
        if narrator in joined or narrator not in evidence.bearers.forms:
            continue
        own_chapters = told.filter(_IS_CALL, character=narrator)["chapter"]
        others = _answering(told, own_chapters)
        others = others.filter(
            pl.col("answers") >= LEAST_ANSWERS,
            pl.col("answered") >= LEAST_ANSWERED,
            pl.col("narrated") <= MOST_NARRATED,
            pl.col("as_another") <= MOST_AS_ANOTHER,
            pl.col("interleaved") >= LEAST_INTERLEAVED,
        )
        same = [narrator]
        for other in others.sort("answers", "character", descending=True)["character"]:
            is_free = other not in (*same, *joined, *joined.values()) and not {other, narrator} <= listed
            if is_free and all(_may_be_one(evidence, one, other) for one in same):
                joined[other] = narrator
                same.append(other)
    return joined


def _answering(told: pl.DataFrame, own_chapters: pl.Series) -> pl.DataFrame:
    """For each person whose name the "I" answers to among some uses, the measures that the limits above are for."""
    beside_own = pl.concat([own_chapters + step for step in (-1, 0, 1)])
    calls = (
        told.filter(_IS_CALL)
        .group_by("character")
        .agg(
            answers=pl.when(_IS_ANSWERED).then(1.0).otherwise(BARE_CALL).sum(),
            interleaved=pl.col("chapter").is_in(beside_own.implode()).mean(),
        )
    )
    where_answered = told.filter(_IS_ANSWERED.any().over("character", "chapter")).group_by("character")
    shares = where_answered.agg(answered=_IS_ANSWERED.mean(), narrated=pl.col("kind").is_in(IN_NARRATION).mean())
    chapter, is_another = pl.col("chapter"), pl.col("kind").is_in(["acts", "called_by_me"])
    as_another = told.group_by("character").agg(
        as_another=chapter.filter(is_another).n_unique() / chapter.filter(_IS_CALL).n_unique()
    )
    return calls.join(shares, on="character").join(as_another, on="character")


def _in_paratext(evidence: Evidence) -> pl.DataFrame:
    """The names in which segments are headed or signed, as uses by which the "I" claims them."""
    rows = [
        (segment.start, names[0], CLAIMS[0], at)
        for at, (segment, heading) in enumerate(zip(evidence.segments, evidence.headings, strict=True))
        for names in (evidence.signers[at], [] if heading.bare else heading.writers)
        if len(names) == 1
    ]
    schema = {"start": pl.Int32, "character": pl.String, "kind": pl.String, "segment": pl.Int64}
    return pl.DataFrame(rows, schema, orient="row")


def _may_be_one(evidence: Evidence, one: str, other: str) -> bool:
    """Not if they differ in gender or in a common given name, or have two full names, unless a woman has married."""
    bearers = evidence.bearers
    if other not in bearers.forms:
        return False
    genders = {bearers.genders[one], bearers.genders[other]} - {UNKNOWN}
    both = [_without_strays(evidence, name) for name in (one, other)]
    ones, others = ([form.words for form in forms if form.is_full] for forms in both)
    givens = [{form.words[0] for form in forms} & GIVEN.keys() for forms in both]
    if len(genders) > 1 or (all(givens) and not any(starmap(same_given, product(*givens)))):
        return False
    if not ones or not others:
        return True
    return any(same_given(a[0], b[0]) and (a[-1] == b[-1] or genders == {FEMALE}) for a in ones for b in others)


def _without_strays(evidence: Evidence, name: str) -> list[Form]:
    """A much named person's forms, but for those used once: the father's full name may have been joined to "Orme"."""
    counts = Counter(map(parse, evidence.tables["names"].filter(character=name)["alias"]))
    return [form for form in evidence.bearers.forms[name] if counts[form] != 1 or counts.total() < MUCH_NAMED]


def with_joined(tables: Tables, joined: dict[str, str]) -> Tables:
    """The cast with each of the keys joined to their value. A listed name stays, or else the fullest."""
    rows = {row["name"]: row for row in tables["characters"].to_dicts()}
    listed = set(tables["given_cast"]["name"])
    renamed: dict[str, str] = {}
    for narrator in dict.fromkeys(joined.values()):
        same = [narrator, *(other for other, one in joined.items() if one == narrator)]
        name = max(same, key=lambda name: (name in listed, rows[name]["named"], parse(name).is_full))
        parts = [rows.pop(one) if one != name else rows[one] for one in same]
        rows[name] |= {
            "aliases": list(dict.fromkeys(alias for part in parts for alias in part["aliases"] or ())),
            "gender": next((part["gender"] for part in parts if part["gender"] != UNKNOWN), UNKNOWN),
        }
        renamed |= dict.fromkeys(same, name)
    names = tables["names"].with_columns(pl.col("character").replace(renamed))
    return tables.replace(characters=make("characters", rows.values()), names=names)


def with_tellers(tables: Tables, narrators: pl.DataFrame) -> Tables:
    """The book with these narrators, of whom the nameless, and any whom only a heading names, join the cast."""
    tellers = narrators["character"].unique(maintain_order=True)
    rows = [
        {"name": name, "aliases": [], "gender": parse(name).title_gender, "kind": "person"}
        | {"named": not name.startswith(UNNAMED_NARRATOR)}
        for name in tellers.filter(~tellers.is_in(tables["characters"]["name"].implode()))
    ]
    return tables.replace(characters=pl.concat([tables["characters"], make("characters", rows)]), narrators=narrators)


def with_full_names(tables: Tables, evidence: Evidence) -> Tables:
    """The book with the narrators under the fuller names that headings give them: Ruth as "Ruth Vane"."""
    taken = {name_key(name) for name in tables["characters"]["name"]}
    unlisted = set(tables["narrators"]["character"]) - set(tables["given_cast"]["name"])
    fuller: dict[str, str] = {}
    for named in (*evidence.headings, *evidence.divisions):
        if named.full_name and named.writers[0] in unlisted and name_key(named.full_name) not in taken:
            fuller.setdefault(named.writers[0], named.full_name)
            taken.add(name_key(named.full_name))
    if not fuller:
        return tables
    name = pl.col("name")
    aliases = pl.when(name.is_in(list(fuller))).then(pl.concat_list("aliases", name.replace(fuller)))
    return tables.replace(
        characters=tables["characters"].with_columns(name.replace(fuller), aliases.otherwise("aliases")),
        names=tables["names"].with_columns(pl.col("character").replace(fuller)),
        narrators=tables["narrators"].with_columns(pl.col("character", "addressee").replace(fuller)),
    )
