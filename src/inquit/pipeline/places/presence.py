"""Whether a mention in the narration puts its person in the scene, or only speaks of them."""

import polars as pl


def narrated(words: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    """The mentions that are outside quotation marks."""
    return people.filter(~words["quoted"].gather(people["row"]))


def sign_features(words: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    """A row for each of these mentions."""
    person = words[people["row"]]
    head, verb, clause = words[person["head"]], words[person["verb"]], words[person["clause"]]
    signs = pl.DataFrame(
        {
            "kind": people["kind"],
            "is_narrator": people["role"] == "narrator",
            "doubt": 1 - people["confidence"].fill_null(1),
            "dep": person["dep"],
            "preposition": person["preposition"],
            "head_sense": head["sense"].str.slice(2),
            "head_tag": head["upos"],
            "sense": verb["sense"].str.slice(2),
            "verb_tag": verb["xpos"],
            "clause_dep": clause["dep"],
            "event": verb["event"],
            "perfect": verb["perfect"],
            "supposed": verb["supposed"],
            "negated": verb["negated"],
            "sentence_events": _share(words, pl.col("event"), "sentence", person) * 10,
            "paragraph_events": _share(words, pl.col("event"), "paragraph", person) * 10,
            "paragraph_perfects": _share(words, pl.col("perfect"), "paragraph", person) * 10,
            "paragraph_speech": _share(words, pl.col("quoted"), "paragraph", person),
        }
    )
    is_event = pl.col("event") & ~pl.col("perfect") & ~pl.col("supposed")
    return signs.with_columns(
        event_dep=pl.when(is_event).then("dep"), named_event=is_event & (pl.col("kind") == "name")
    )


def _share(words: pl.DataFrame, test: pl.Expr, unit: str, chosen: pl.DataFrame) -> pl.Series:
    """For each of the chosen words, the share of the words in its sentence or paragraph that pass the test."""
    shares = words.group_by(unit).agg(share=test.mean())
    return chosen.select(unit).join(shares, on=unit, how="left", maintain_order="left")["share"]
