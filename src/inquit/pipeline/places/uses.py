"""How each mention of a person or a place is used, which tells whether it shows the scene or only speaks of it."""

import polars as pl

from inquit.english import places as english
from inquit.pipeline.places.linear import both
from inquit.pipeline.places.words import SUBJECTS, phrase_starts

NEARBY = 3_000  # characters within which a place is mentioned again


def of_people(words: pl.DataFrame, people: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """A row of features for each of these mentions. `counts` is that of a `Reading`."""
    person = words[people["row"]]
    head = words[person["head"]]
    uses = pl.DataFrame(
        {
            "kind": people["kind"],
            "is_narrator": people["role"] == "narrator",
            "doubt": 1 - people["confidence"].fill_null(1),
            "dep": person["dep"],
            "preposition": person["preposition"],
            "head": head["word"],
            "head_sense": head["sense"],
            **_clause(words, person),
            **_telling(counts, person["sentence"]),
        }
    )
    return uses.with_columns(
        tense_dep=both("tense", "dep"),
        kind_dep=both("kind", "dep"),
        kind_tense=both("kind", "tense"),
        sense_dep=both("sense", "dep"),
        sense_preposition=both("sense", "preposition"),
    )


def of_places(words: pl.DataFrame, places: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """A row of features for each mention."""
    place = words[places["row"]]
    first = pl.Series(phrase_starts(words, places["row"].to_numpy()))
    opening, lead = words[first], words["word"].gather((first - 1).clip(0))
    gaps = places.select(before=pl.col("start").diff().over("key"), after=-pl.col("start").diff(-1).over("key"))
    uses = pl.DataFrame(
        {
            "quoted": place["quoted"],
            "word": place["word"],
            "kind": places["kind"],
            "named": places["named"],
            "owned": places["owned_by"].is_not_null(),
            "listed": place["word"].is_in(list(english.KIND_OF_NOUN)),
            "tag": place["xpos"],
            "dep": place["dep"],
            "determiner": opening.select(pl.when(pl.col("xpos") == "DT").then("word").otherwise("xpos")).to_series(),
            "lead": lead,
            "direction": lead.replace_strict(english.DIRECTIONS, default="", return_dtype=pl.String),
            "before_lead": words["word"].gather((first - 2).clip(0)),
            "after": words["word"].gather((places["row"] + 1).clip(upper_bound=words.height - 1)),
            "subject": _subjects(words).gather(place["clause"]),
            "depth": (place["row"] - words["sentence"].search_sorted(place["sentence"])).clip(0).log1p(),
            "again_before": gaps["before"] < NEARBY,
            "again_after": gaps["after"] < NEARBY,
            **_clause(words, place),
            **_telling(counts, place["sentence"]),
        }
    )
    return uses.with_columns(
        quoted_kind=both("quoted", "kind"),
        quoted_lead=both("quoted", "lead"),
        quoted_determiner=both("quoted", "determiner"),
        quoted_tense=both("quoted", "tense"),
        quoted_verb=pl.when("named").then(both("quoted", "verb")),
        named_lead=pl.when("named").then(both("quoted", "lead")),
        named_tense=pl.when("named").then(both("direction", "tense")),
        named_kind=pl.when("named").then(both("quoted", "kind")),
        named_sense=pl.when("named").then(both("direction", "sense")),
        named_direction=both("named", "direction"),
        tense_direction=both("tense", "direction"),
        sense_direction=both("sense", "direction"),
        lead_determiner=both("lead", "determiner"),
    )


def _subjects(words: pl.DataFrame) -> pl.Series:
    """For each word, whether it is a verb whose subject is a person or a thing."""
    subjects = words.select("head", "mention", "dep").filter(pl.col("dep").is_in(SUBJECTS)).unique("head", keep="last")
    kinds = subjects.select(pl.when(pl.col("mention") >= 0).then(pl.lit("person")).otherwise(pl.lit("thing")))
    return pl.repeat("", words.height, eager=True).scatter(subjects["head"], kinds.to_series())


def _clause(words: pl.DataFrame, chosen: pl.DataFrame) -> dict[str, pl.Series]:
    verb = words[chosen["verb"]]
    tests = (pl.when(name).then(pl.lit(name)) for name in ("negated", "supposed", "perfect", "event"))
    return {
        "verb": verb["word"],
        "sense": verb["sense"],
        "tense": verb.select(pl.coalesce(*tests, "xpos")).to_series(),
        "clause_dep": words["dep"].gather(chosen["clause"]),
    }


def _telling(counts: pl.DataFrame, sentences: pl.Series) -> dict[str, pl.Series]:
    """How the narration runs in each of these sentences, and in its paragraph."""
    told = pl.col("events", "perfects", "supposings", "habits", "contacts", "motions")
    narrated = pl.col("narrated")
    shares = counts.select(
        (told / (narrated + 10)).name.prefix("sentence_"),
        (told.sum().over("paragraph") / (narrated.sum().over("paragraph") + 20)).name.prefix("paragraph_"),
        paragraph_narration=narrated.sum().over("paragraph").log1p(),
    )
    return shares[sentences.clip(0)].to_dict()
