"""Turning a book's tables into the script that the linker reads, one depth of quotation at a time.

At depth 0 the whole book is read. Deeper, only the quotations that have speech inside them are read, as if they were
narration and their speaker its narrator.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.core.people import name_key
from inquit.core.sections import section_starts
from inquit.core.spans import containing, in_marks, lookup
from inquit.core.tables import Tables
from inquit.english.names import TITLES
from inquit.pipeline.speakers.mentions import find_mentions, with_words
from inquit.pipeline.speakers.profiles import GENDER_CODES, person_numbers, surnames, traits, unnamed
from inquit.pipeline.speakers.word_context import word_context
from inquit.runtime import bundle, shapes
from inquit.runtime.pieces import first_pieces
from inquit.runtime.script import (
    AFTER_A_PART,
    BEFORE_A_PART,
    BLANK,
    I_PIECE,
    ITEM_PLACES,
    ITEM_TRAITS,
    NAME,
    NOUN,
    PRONOUN,
    QUOTATION,
    Script,
)
from inquit.runtime.shapes import CAPITAL, LOWER, NEW_PARAGRAPH, UNCASED, UPPER

UNTAGGED, NAMED_TAG, PRONOUN_TAG, NOUN_TAG = range(4)
MOST_OPTIONS = 6
SECTION_BREAK = 9  # the start of a chapter or a section counts as this many paragraphs
_KINDS = {"name": NAME, "description": NAME, "pronoun": PRONOUN, "noun": NOUN}


@dataclass(frozen=True)
class Level:
    """A script, and a frame with a row for each of its items, which adds their `start` and `end` in the book."""

    script: Script
    items: pl.DataFrame


def spoken(tables: Tables, depth: int) -> pl.DataFrame:
    """The stretches of speech and writing at one depth. Quoted terms are neither."""
    return tables["quoted"].filter(pl.col("depth") == depth, pl.col("medium") != "term")


def write_script(tables: Tables, depth: int = 0, tellers: pl.DataFrame | None = None) -> Level:
    """`tellers` has the spans to read, and the `character` who says "I" in each. By default it is the whole book."""
    tokens, mentions, stretches = tables.derived(with_words), tables.derived(find_mentions), spoken(tables, depth)
    if tellers is None:
        tellers = tables["narrators"]
    else:
        tokens, mentions, stretches = (
            f.filter(containing(tellers, f["start"]) >= 0) for f in (tokens, mentions, stretches)
        )
    words = _words(tables, tokens, stretches)
    told = _mention_items(tables, mentions, stretches, tellers)
    items = pl.concat([_quotation_items(stretches, told), told], how="diagonal_relaxed")
    items = _placed(tables, items.sort("start", "kind"), words)
    columns = {
        name: items[name].fill_null(0).cast(pl.Int32).to_numpy() for name in (*ITEM_TRAITS, *ITEM_PLACES, "person")
    }
    columns["options"] = _options(tables, items)
    script = Script(_word_columns(words, items), columns, tables.derived(traits), tables.derived(surnames))
    return Level(script, items)


def _words(tables: Tables, tokens: pl.DataFrame, stretches: pl.DataFrame) -> pl.DataFrame:
    """The tokens without the quotation marks, so that every style of marking speech reads the same."""
    turn = lookup(stretches, "turn", tokens["start"])
    marked = in_marks(stretches, tokens["start"]) | in_marks(tables["tales"], tokens["start"])
    words = tokens.with_columns(
        turn, inside=turn.is_not_null(), paragraph=containing(tables["paragraphs"], tokens["start"])
    )
    return words.filter(~marked)


def _word_columns(words: pl.DataFrame, items: pl.DataFrame) -> dict[str, np.ndarray]:
    written, word, labels = pl.col("written"), pl.col("word"), bundle.labels()
    case = (
        pl.when(written.str.contains(r"^\p{Lu}\p{Lu}")).then(UPPER)
        .when(written.str.contains(r"^\p{Lu}")).then(CAPITAL)
        .when(written.str.contains(r"^\p{Ll}")).then(LOWER)
        .otherwise(UNCASED)
    )  # fmt: skip
    opens_paragraph = pl.col("paragraph").diff().fill_null(1) != 0
    gap = pl.when(opens_paragraph).then(NEW_PARAGRAPH).otherwise(pl.col("start") > pl.col("end").shift())
    in_name = containing(items.filter(pl.col("kind") == NAME, pl.col("grammar") == 0), words["start"]) >= 0
    telling = word.str.strip_suffix(".").is_in([*TITLES, "the", "old", "young", "little"])
    blanked = (
        (pl.lit(pl.Series(in_name)) | (pl.col("upos") == "PROPN")) & ~telling & ~word.is_in(["papa", "mamma", "god"])
    )
    distinct = words["word"].unique()
    piece = word.replace_strict(distinct, first_pieces(distinct.to_list()), return_dtype=pl.Int32)
    columns = words.select(
        *(pl.col(name).cast(pl.Enum(labels[name])).to_physical() for name in ("dep", "xpos", "sense")),
        piece=pl.when(blanked).then(BLANK).otherwise(piece).cast(pl.Int32),
        shape=shapes.pack(case, gap, pl.col("inside")).cast(pl.UInt8),
    )
    columns = columns.hstack(word_context(words, items, pl.Series(in_name) & (columns["piece"] == BLANK)))
    arrays = {column.name: column.to_numpy(writable=True) for column in columns}
    arrays["piece"][items.filter(pl.col("grammar") == 1)["first"]] = I_PIECE
    return arrays


def _mention_items(
    tables: Tables, mentions: pl.DataFrame, stretches: pl.DataFrame, tellers: pl.DataFrame
) -> pl.DataFrame:
    """Roles settle "I" and "you", so they are left out. The teller's "I" and a singular "they" count as names."""
    found = mentions.with_columns(
        turn=lookup(stretches, "turn", mentions["start"]), teller=lookup(tellers, "character", mentions["start"])
    )
    is_spoken = pl.col("turn").is_not_null()
    tells = (pl.col("grammar") == 1) & ~is_spoken & pl.col("teller").is_not_null()
    tags = pl.col("tags").is_in(stretches["turn"].implode()).fill_null(False) & ~is_spoken
    character = pl.when(tells).then("teller").otherwise("character")
    kind = pl.col("kind").replace_strict(_KINDS, return_dtype=pl.Int32)
    return found.filter((pl.col("grammar") == 0) | tells | tags).select(
        *("start", "end", "token", "turn", "alias", "grammar", "own_name"),
        kind=pl.when(character.is_null()).then(kind).otherwise(NAME),
        person=character.replace_strict(person_numbers(tables), default=None, return_dtype=pl.Int32),
        gender=pl.col("gender").replace_strict(GENDER_CODES, default=0, return_dtype=pl.Int32),
        described=character.is_in(unnamed(tables).implode()),
        spoken=is_spoken,
        vocative=pl.col("vocative") & is_spoken,
        tag=tags,
        tags=pl.when(tags).then("tags"),
    )


def _quotation_items(stretches: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    cues = {NAME: NAMED_TAG, PRONOUN: PRONOUN_TAG, NOUN: NOUN_TAG}
    tagged = mentions.filter("tag").select(turn="tags", cue=pl.col("kind").replace_strict(cues, return_dtype=pl.Int32))
    turn = pl.col("turn")
    return stretches.select(
        *("start", "end", "turn", "outer_start", "outer_end"),
        kind=pl.lit(QUOTATION),
        spoken=True,
        letter=pl.col("medium") == "letter",
        part=AFTER_A_PART * ~turn.is_first_distinct() + BEFORE_A_PART * ~turn.is_last_distinct(),
    ).join(tagged, on="turn", how="left", maintain_order="left")


def _placed(tables: Tables, items: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """The items with their rows in `words`, and their running numbers."""
    tokens, starts = tables["tokens"], words["start"].to_numpy()
    first = np.searchsorted(starts, items["outer_start"].fill_null(items["start"]).to_numpy()).clip(max=len(words) - 1)
    last = np.maximum(np.searchsorted(starts, items["outer_end"].fill_null(items["end"]).to_numpy()) - 1, first)
    phrase_head = pl.when(pl.col("dep").is_in(["flat", "compound"])).then("head").otherwise(pl.int_range(pl.len()))
    own = tokens.select(phrase_head).to_series().gather(items["token"])
    governor = (
        words["token"].search_sorted(tokens["head"].gather(own).fill_null(0).cast(pl.UInt32)).clip(0, len(words) - 1)
    )
    is_quotation = pl.col("kind") == QUOTATION
    placed = items.with_columns(
        pl.col("turn", "tags", "person").fill_null(-1),
        first=first,
        last=last,
        governor=pl.when(is_quotation).then(pl.Series(first)).otherwise(governor),
        subject=tokens["dep"].gather(own).str.starts_with("nsubj") | pl.col("tag"),
        sentence=containing(tables["sentences"], items["start"]),
        paragraph=containing(tables["paragraphs"], items["start"])
        + SECTION_BREAK * section_starts(tables).search_sorted(items["start"], "right").to_numpy(),
        altered=0,
    )
    opens_round = pl.col("paragraph").is_first_distinct() & is_quotation.any().over("paragraph")
    return placed.with_columns(round=opens_round.cum_sum())


def _options(tables: Tables, items: pl.DataFrame) -> np.ndarray:
    """For each name that the cast stage left open, the people who go by it."""
    open_names = items.with_row_index().filter(pl.col("kind") == NAME, pl.col("person") < 0)
    options = np.full((len(items), MOST_OPTIONS if len(open_names) else 1), -1, np.int32)
    bearers: dict[str, list[int]] = {}
    for number, (name, aliases) in enumerate(tables["characters"].select("name", "aliases").iter_rows()):
        for key in {name_key(alias) for alias in (name, *(aliases or ()))}:
            bearers.setdefault(key, []).append(number)
    for row, alias in open_names.select("index", "alias").iter_rows():
        found = bearers.get(name_key(alias or ""), [])[:MOST_OPTIONS]
        options[row, : len(found)] = found
    return options
