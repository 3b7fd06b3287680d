"""A short book whose places, scenes and whereabouts are given, with no model."""

from dataclasses import replace

import polars as pl
from builder import build

from inquit.book import Book
from inquit.core.schemas import make

MARKUP = """# One

[Hester] sat in the kitchen of Orme Hall. [She=Hester] thought of [Byron]. [Giles] came in.

{Hester>Giles: Is [Ruth] at [Fenby]?}

Next morning [Giles] rode to [Fenby]. [Ruth] met [him=Giles] in the street.

# Two

The years passed, and [Hester] grew old at the Hall.

[Ruth] wept in [her=Ruth] room."""

# The words, the place, its kind, and whether that is a name.
MENTIONS = [
    ("kitchen", "kitchen", "room", False),
    ("Orme Hall", "Orme Hall", "dwelling", True),
    ("Fenby?", "Fenby", "town", True),
    ("Fenby.", "Fenby", "town", True),
    ("street", "street", "street", False),
    ("Hall.\n\nRuth", "Orme Hall", "dwelling", True),
    ("room", "room", "room", False),
]


def sample_book():
    """The cast takes the town of Fenby for a person."""
    built = build(MARKUP, female=["Hester", "Ruth"], male=["Giles"])
    at, paragraphs = built.text.index, built.tables["paragraphs"]

    mentions = []
    for words, place, kind, named in MENTIONS:
        alias = words.split(".")[0].rstrip("?")
        row = {"start": at(words), "end": at(words) + len(alias), "alias": alias}
        mentions.append(row | {"place": place, "kind": kind, "named": named})
    mentions[-1] |= {"owner": at("her room"), "resident": at("her room")}

    def statement(words, place, relation):
        span = {"start": at(words), "end": at(words) + len(words)}
        return span | {"mention": at(words), "place_mention": at(place), "relation": relation, "earlier": False}

    def scene(first, last, setting, **places):
        return {"start": paragraphs["start"][first], "end": paragraphs["end"][last], "setting": setting, **places}

    tables = {
        "place_mentions": mentions,
        "whereabouts": [
            statement("Hester sat in the kitchen", "kitchen", "in"),
            statement("Giles rode to Fenby", "Fenby.", "to"),
            statement("Ruth met him in the street", "street", "in"),
        ],
        "presence": built.tables["mentions"].with_columns(chance=~pl.col("character").is_in(["Byron", "Fenby"]) * 0.8),
        "scene_cuts": paragraphs[[1, 2, 4]].with_columns(score=pl.Series([0.6, 0.9, 0.95])),
        "settings": [
            scene(0, 1, "domestic", place_mention=at("kitchen"), named_mention=at("Orme Hall")),
            scene(2, 2, "other", place_mention=at("street"), named_mention=at("Fenby.")),
            scene(3, 3, "summary"),
            scene(4, 4, "domestic", place_mention=at("room")),
        ],
        "space": built.tables["sentences"].with_columns(length=10, trash=0, cues=0, states=0),
    }
    made = {name: make(name, rows) for name, rows in tables.items()}
    return Book(replace(built.analysis, tables=built.analysis.tables.replace(**made)))
