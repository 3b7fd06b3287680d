"""How a person stands to a place that is mentioned near them: the task of Soni et al. (2023)."""

import numpy as np
import polars as pl

from inquit.core.schemas import PLACE_RELATIONS
from inquit.english import places as english
from inquit.english.grammar import CONDITIONS
from inquit.pipeline.places.linear import Linear, both
from inquit.pipeline.places.words import SUBJECTS, Rows, phrase_starts

OUTCOMES = (*PLACE_RELATIONS, "none")
PARTS_OF_PHRASES = ("nmod", "compound", "conj", "appos", "nmod:poss")
DOUBT_REACH = 8  # words from "if" or "would" to a place that it makes unreal
DISTANCES = [2, 4, 7, 11]  # words; the edges of the bands


def pair_features(words: pl.DataFrame, person_rows: Rows, place_rows: Rows) -> pl.DataFrame:
    """A row for each pair of a person's head word and a place's."""
    person, place = words[person_rows], words[place_rows]
    verb, own_verb = words[place["verb"]], words[person["verb"]]
    low, high = np.minimum(person_rows, place_rows), np.maximum(person_rows, place_rows)
    whole = words[_whole_phrases(words, place_rows)]
    governing = whole["preposition"].fill_null(verb["word"])
    is_subject = (words["dep"].is_in(SUBJECTS) & words["entity"].str.contains("PER")).cum_sum().to_numpy()
    pairs = pl.DataFrame(
        {
            "preposition": place["preposition"].fill_null(place["dep"]),
            "outer_preposition": whole["preposition"].fill_null(whole["dep"]),
            "direction": governing.replace_strict(english.DIRECTIONS, default=whole["dep"], return_dtype=pl.String),
            "subject": _subjects(words, person, place),
            "moves": verb["sense"] == "B-verb.motion",
            "person": person["word"].replace_strict(english.PRONOUN_PERSONS, default="", return_dtype=pl.String),
            **_by_order(words, place_rows),
            **{f"sense_{back}": words["sense"].gather((place_rows - back).clip(0)) for back in (0, 2, 3, 4)},
            "place_dep": place["dep"],
            "place_word": place["word"],
            "place_kind": place["word"].replace_strict(english.KIND_OF_NOUN, default="", return_dtype=pl.String),
            "place_entity": place["entity"].str.slice(2),
            "place_tag": place["xpos"],
            "governor": words["word"].gather(place["head"]),
            "verb": verb["word"],
            "verb_tag": verb["xpos"],
            "sense": verb["sense"].str.slice(2),
            "person_dep": person["dep"],
            "person_word": person["word"],
            "person_entity": person["entity"].str.slice(2),
            "person_preposition": person["preposition"],
            "person_sense": own_verb["sense"].str.slice(2),
            "distance": pl.Series(np.digitize(high - low, DISTANCES) * np.sign(place_rows - person_rows)).cast(str),
            "owns": person["head"] == place["row"],
            "same_verb": person["verb"] == place["verb"],
            "same_clause": person["clause"] == place["clause"],
            "same_sentence": person["sentence"] == place["sentence"],
            "subject_between": is_subject[np.maximum(high - 1, low)] > is_subject[low],
            "person_quoted": person["quoted"],
            "place_quoted": place["quoted"],
            "event": verb["event"],
            "person_event": own_verb["event"],
            "perfect": verb["perfect"],
            "supposed": verb["supposed"],
            "negated": verb["negated"],
        }
    )
    is_linked = pl.col("same_verb") | pl.col("subject").is_in(["same", "alike", "theirs"])
    pairs = pairs.with_columns(linked=is_linked, unreal=pl.col("supposed") | pl.col("negated"))
    return pairs.with_columns(
        lead_mood=both("lead_direction", "mood"),
        lead_linked=both("lead_direction", "linked"),
        lead_moving=both("lead_direction", "lead_sense"),
        lead_kind=both("lead_direction", "place_tag"),
        linked_mood=both("linked", "mood"),
        quoted_mood=both("place_quoted", "mood"),
        quoted_kind=both("place_quoted", "place_kind"),
        linked_direction=both("linked", "direction"),
        moving_direction=both("moves", "direction"),
        unreal_direction=both("unreal", "direction"),
        event_direction=both("event", "direction"),
        linked_unreal=both("linked", "unreal"),
        linked_entity=both("linked", "place_entity"),
        quoted_subject=both("place_quoted", "subject"),
        quoted_entity=both("place_quoted", "place_entity"),
        quoted_person=both("person_quoted", "person"),
        verb_preposition=both("verb", "preposition"),
        sense_preposition=both("sense", "preposition"),
        kind_preposition=both("place_kind", "preposition"),
        clause_preposition=both("same_clause", "preposition"),
        clause_dep=both("same_clause", "person_dep"),
        clause_sense=both("same_clause", "sense"),
        voices=both("person_quoted", "place_quoted"),
    )


def _by_order(words: pl.DataFrame, rows: Rows) -> dict[str, pl.Series]:
    """What comes before each place's phrase. It needs no parse, and so survives a wrong one."""
    first = phrase_starts(words, rows)
    lead = words["word"].gather((first - 1).clip(0))
    verb = words[_last_before(words, pl.col("upos").is_in(["VERB", "AUX"]), first)]
    doubt = _last_before(words, (pl.col("xpos") == "MD") | pl.col("word").is_in(CONDITIONS), first)
    is_doubted = (doubt > 0) & (first - doubt < DOUBT_REACH)
    mood = (
        pl.when(pl.Series(is_doubted) | (verb["xpos"] == "VB"))
        .then(pl.lit("unreal"))
        .otherwise(pl.col("event").cast(str))
    )
    return {
        "determiner": words["word"].gather(first),
        "lead": lead,
        "before_lead": words["word"].gather((first - 2).clip(0)),
        "lead_direction": lead.replace_strict(english.DIRECTIONS, default="", return_dtype=pl.String),
        "lead_verb": verb["word"],
        "lead_sense": verb["sense"],
        "lead_tag": verb["xpos"],
        "mood": verb.select(mood).to_series(),
        "after": words["word"].gather((rows + 1).clip(max=words.height - 1)),
    }


def _last_before(words: pl.DataFrame, test: pl.Expr, rows: Rows) -> Rows:
    """For each row, the last before it of a word that passes the test, or 0."""
    passing = np.r_[0, np.flatnonzero(words.select(test).to_series().to_numpy())]
    return passing[(passing.searchsorted(rows) - 1).clip(0)]


def _whole_phrases(words: pl.DataFrame, rows: Rows) -> Rows:
    """The head of the phrase that each word is part of: "door" for "the door of the inn", and for "the inn door"."""
    for _ in range(2):
        word = words.select("dep", "preposition", "head")[rows]
        is_part = word["dep"].is_in(PARTS_OF_PHRASES) & (word["preposition"].fill_null("of") == "of")
        rows = np.where(is_part.to_numpy(), word["head"].to_numpy(), rows)
    return rows


def _subjects(words: pl.DataFrame, person: pl.DataFrame, place: pl.DataFrame) -> pl.Series:
    """What the subject of the place's clause is to the person."""
    subjects = words.filter(pl.col("dep").is_in(SUBJECTS)).select("row", "word", "entity", clause="head")
    subject = place.select("clause").join(
        subjects.unique("clause", keep="last"), on="clause", how="left", maintain_order="left"
    )
    tests = {
        "none": pl.col("row").is_null(),
        "same": pl.col("row") == person["row"],
        "alike": pl.col("word").replace(english.PRONOUN_PERSONS) == person["word"].replace(english.PRONOUN_PERSONS),
        "theirs": pl.col("row") == person["head"],
        "another": pl.col("entity").str.contains("PER"),
    }
    named = (pl.when(test).then(pl.lit(name)) for name, test in tests.items())
    return subject.select(pl.coalesce(*named, pl.lit("thing"))).to_series()


def judged(words: pl.DataFrame, person_rows: Rows, place_rows: Rows, model: Linear) -> pl.DataFrame:
    """Each pair's likeliest `relation` and its `confidence`, and whether it is `borne_out` by the clause's own words.

    The annotators judged a whole excerpt, so the model also relates people to places that a clause only touches on.
    """
    features = pair_features(words, person_rows, place_rows)
    shares = model.shares(features)
    found = features.with_columns(
        relation=pl.Series(OUTCOMES).gather(shares.argmax(axis=1)), confidence=shares.max(axis=1)
    )
    relation, direction = pl.col("relation"), pl.col("direction")
    has_direction = direction.is_in(PLACE_RELATIONS) | pl.col("moves")
    contradicts = (direction == "from") & (relation != "from")
    return found.select("relation", "confidence", borne_out=(relation != "none") & has_direction & ~contradicts)


def pairs_in_clauses(words: pl.DataFrame, people: pl.DataFrame, places: pl.DataFrame) -> pl.DataFrame:
    """Each place with each subject and object of its clause, if that says what is or was."""
    person = words[people["row"]].select("row", "verb", "dep", people["start"], people["end"])
    place = words[places["row"]].select(
        "verb", "clause", "dep", "preposition", place_row="row", place_mention=places["start"], place_end=places["end"]
    )
    is_stated = ~words["supposed"].gather(place["verb"]) & ~words["negated"].gather(place["verb"])
    is_governed = (pl.col("dep") == "obj") | pl.col("preposition").is_not_null() | (pl.col("dep") == "advmod")
    place = place.filter(is_stated, is_governed).drop("dep")
    subjects = person.filter(pl.col("dep").is_in(SUBJECTS)).rename({"verb": "clause"}).join(place, on="clause")
    objects = person.filter(dep="obj").join(place, on="verb")
    return pl.concat([subjects, objects], how="diagonal").sort("place_mention", "start")


def statements(words: pl.DataFrame, people: pl.DataFrame, places: pl.DataFrame, model: Linear) -> pl.DataFrame:
    """Rows of `whereabouts`."""
    pairs = pairs_in_clauses(words, people, places)
    pairs = pairs.hstack(judged(words, pairs["row"].to_numpy(), pairs["place_row"].to_numpy(), model))
    pairs = pairs.with_columns(words[pairs["verb"]].select("quoted", earlier="perfect", verb_start="start"))
    return pairs.filter("borne_out").select(
        "place_mention",
        "relation",
        "confidence",
        "earlier",
        "quoted",
        mention="start",
        start=pl.min_horizontal("start", "place_mention", "verb_start"),
        end=pl.max_horizontal("end", "place_end"),
    )
