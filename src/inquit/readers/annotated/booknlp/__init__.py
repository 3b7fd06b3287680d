"""A folder of BookNLP's output: its text, cast, mentions and speakers."""

from pathlib import Path

import numpy as np
import polars as pl

from inquit import readers
from inquit.core.document import Document
from inquit.core.marks import CLOSING_MARKS as CLOSING_MARKS
from inquit.core.marks import without_marks as without_marks
from inquit.core.people import UNNAMED_NARRATOR
from inquit.core.schemas import make
from inquit.core.spans import containing, merged
from inquit.core.spans import texts as texts
from inquit.core.spans import with_chapter as with_chapter
from inquit.core.stretches import cover as cover
from inquit.core.tables import Tables
from inquit.english.pronouns import FIRST_PERSON, NOBODY_IN_PARTICULAR
from inquit.english.pronouns import SECOND_PERSON as SECOND_PERSON
from inquit.errors import InputError as InputError
from inquit.readers.annotated.booknlp import files
from inquit.readers.annotated.booknlp.names import stray_clusters, with_clean_names
from inquit.readers.annotated.booknlp.quotations import SpeechTags, quotation_rows
from inquit.readers.annotated.people import distinct, mention_tables
from inquit.readers.annotated.speech import speech_tables
from inquit.readers.decoding import read_text as read_text
from inquit.readers.limits import MAX_CHARACTERS as MAX_CHARACTERS

NARRATOR = 0  # BookNLP's id for each "I" outside quotation marks, even in a riddle or after a lost mark
KINDS = {"PROP": "name", "NOM": "noun", "PRON": "pronoun"}
# How much of the narration's tokens such an "I" must make up, for a whole book to have a narrator, or one chapter.
BOOK_SHARE, CHAPTER_SHARE = 0.004, 0.015
FEWEST_IN_A_CHAPTER = 20

TOKENS = {"paragraph_ID": "paragraph", "byte_onset": "start", "byte_offset": "end", "syntactic_head_ID": "head"}
ENTITIES = {"COREF": "id", "start_token": "first", "end_token": "last"}
QUOTES = {"quote_start": "first", "quote_end": "last", "mention_start": "mention", "char_id": "id"}


def read(path: Path, chapter_pattern: str | None = None) -> Document:
    """`path` is a folder with one book's files, or one of those files."""
    file = files.tokens_file(path)
    tokens = files.read_table(file, TOKENS, "word", "dependency_relation")
    files.check_tokens(tokens, file)
    text = files.original_text(file, tokens) or files.rebuilt_text(tokens)
    document = readers.read_string(text, chapter_pattern)
    paragraphs = document.tables["paragraphs"]

    entities = with_clean_names(text, files.read_ranges(file.with_suffix(".entities"), ENTITIES, tokens, "prop", "cat"))
    quotes = files.read_ranges(file.with_suffix(".quotes"), QUOTES, tokens).sort("first")
    strays = stray_clusters(entities)
    entities, quotes = (
        rows.filter(containing(paragraphs, rows["start"]) >= 0).with_columns(pl.col("id").replace(strays))
        for rows in (entities, quotes)
    )

    told = _told_stretches(document.tables, tokens, entities, quotes)
    cast = _cast(entities, quotes, files.read_genders(file.with_suffix(".book")), has_narrator=not told.is_empty())
    names = dict(cast["id", "name"].iter_rows())
    mentions = _mentions(entities, quotes, tokens, names)
    rows = quotation_rows(text, quotes, SpeechTags(tokens, entities, quotes), mentions, names)
    tables = document.tables.replace(
        characters=make("characters", cast),
        narrators=make("narrators", told.with_columns(character=pl.lit(names.get(NARRATOR)), level=0)),
        **mention_tables(text, mentions.to_dicts()),
        **speech_tables(text, paragraphs, rows),
    )
    return Document(tables, {"title": file.stem} | document.metadata, document.warnings)


def _told_stretches(tables: Tables, tokens: pl.DataFrame, entities: pl.DataFrame, quotes: pl.DataFrame) -> pl.DataFrame:
    """Where the narration says "I" often enough to have a narrator: the whole book, some chapters, or nowhere."""
    own = entities.filter(pl.col("id") == NARRATOR, pl.col("prop") == "PRON")
    own, narration = (rows.filter(containing(quotes, rows["start"]) < 0) for rows in (own, tokens))
    chapters = tables["chapters"]
    uses, lengths = (
        np.bincount(containing(chapters, rows["start"]).clip(0), minlength=chapters.height) for rows in (own, narration)
    )
    is_told = uses > BOOK_SHARE * lengths
    if lengths[is_told].sum() > lengths.sum() / 2:
        return pl.DataFrame({"start": [0], "end": [len(tables.text)]})
    is_told = (uses > CHAPTER_SHARE * lengths) & (uses >= FEWEST_IN_A_CHAPTER)
    return merged(chapters.filter(is_told).select("start", "end"))


def _cast(entities: pl.DataFrame, quotes: pl.DataFrame, genders: dict[int, str], has_narrator: bool) -> pl.DataFrame:
    """The narrator, everyone with a name, and the unnamed who speak, each called what they are called most."""
    is_spoken = pl.Series(containing(quotes, entities["start"]) >= 0)
    # "My dear" and "somebody" do not say who a person is.
    run_together = pl.col("text").str.to_lowercase().str.replace_all(" ", "")
    is_vague = pl.lit(is_spoken) | run_together.str.contains(f'{NOBODY_IN_PARTICULAR}|^mydear|[“”"]')
    forms = entities.with_columns(prop=pl.when((pl.col("prop") == "NOM") & is_vague).then(None).otherwise("prop"))
    forms = forms.group_by("id", "prop", "text", maintain_order=True).len()
    forms = forms.sort("len", descending=True, maintain_order=True)
    proper, common = (pl.col("text").filter(pl.col("prop") == prop) for prop in ("PROP", "NOM"))
    people = forms.group_by("id").agg(pl.col("len").sum(), aliases=proper, description=common.first())
    named = pl.col("aliases").list.len() > 0
    narrates = (pl.col("id") == NARRATOR) & has_narrator
    speaks = pl.col("id").is_in(quotes["id"].implode()) & pl.col("description").is_not_null()
    name = pl.coalesce(pl.col("aliases").list.first(), pl.when(narrates).then(pl.lit(UNNAMED_NARRATOR)), "description")
    cast = people.filter(named | narrates | speaks).sort("len", "id", descending=[True, False])
    is_family = pl.col("aliases").list.first().str.contains(r"^(?i:the) .*s$")
    return cast.with_columns(
        name=pl.Series(distinct(cast.select(name).to_series()), dtype=pl.String),
        gender=pl.Series([genders.get(number, "unknown") for number in cast["id"]], dtype=pl.String),
        kind=pl.when(named & is_family).then(pl.lit("group")).otherwise(pl.lit("person")),
        named=named,
    )


def _mentions(
    entities: pl.DataFrame, quotes: pl.DataFrame, tokens: pl.DataFrame, names: dict[int, str]
) -> pl.DataFrame:
    """A noun phrase is cut down to its head, since it may hold other mentions. An "I" is tied to its speaker."""
    heads = tokens["head"].to_list()
    ranges = entities["first", "last"].iter_rows()
    head = [
        next((t for t in range(a, b + 1) if heads[t] == t or heads[t] not in range(a, b + 1)), b) for a, b in ranges
    ]
    words, noun = tokens[pl.Series(head, dtype=pl.Int32)], pl.col("prop") == "NOM"
    quote = pl.Series(containing(quotes, entities["start"])).replace(-1, None)
    says_i = pl.col("text").str.to_lowercase().is_in(FIRST_PERSON)
    role = (
        pl.when(says_i & (pl.col("id") == pl.lit(quotes["id"].gather(quote))))
        .then(pl.lit("speaker"))
        .when(says_i & pl.col("quote").is_null() & (pl.col("id") == NARRATOR) & (NARRATOR in names))
        .then(pl.lit("narrator"))
    )
    return entities.with_columns(quote=quotes["first"].gather(quote)).with_columns(
        *(pl.when(noun).then(words[end]).otherwise(end).alias(end) for end in ("start", "end")),
        kind=pl.col("prop").replace_strict(KINDS, default="noun"),
        character=pl.col("id").replace_strict(names, default=None, return_dtype=pl.String),
        role=role,
    )
