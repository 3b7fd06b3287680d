"""A folder of BookNLP's output: its text, cast, mentions and speakers."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from inquit import readers
from inquit.core.document import Document
from inquit.core.marks import CLOSING_MARKS, without_marks
from inquit.core.people import UNNAMED_NARRATOR
from inquit.core.schemas import make
from inquit.core.spans import containing, texts
from inquit.core.tables import Tables
from inquit.english.pronouns import FIRST_PERSON, SECOND_PERSON
from inquit.errors import InputError
from inquit.readers.annotated.people import distinct, mention_tables
from inquit.readers.annotated.speech import speech_tables
from inquit.readers.decoding import read_text
from inquit.readers.limits import MAX_CHARACTERS

NARRATOR = 0  # BookNLP's id for the "I" of the narration
KINDS = {"PROP": "name", "NOM": "noun", "PRON": "pronoun"}
GENDERS = {"he": "male", "she": "female"}
CUE_REACH = 6  # tokens between a quotation and the mention in its tag
AGAIN = "Run BookNLP again with the pipeline entity,quote,coref, and leave its files as it wrote them."

TOKENS = {"paragraph_ID": "paragraph", "byte_onset": "start", "byte_offset": "end", "syntactic_head_ID": "head"}
ENTITIES = {"COREF": "id", "start_token": "first", "end_token": "last"}
QUOTES = {"quote_start": "first", "quote_end": "last", "mention_start": "mention", "char_id": "id"}


def read(path: Path, chapter_pattern: str | None = None) -> Document:
    """`path` is a folder with one book's files, or one of those files."""
    file = _tokens_file(path)
    tokens = _table(file, TOKENS, "word", "dependency_relation")
    _check_tokens(tokens, file)
    text = _original(file, tokens) or _rebuilt(tokens)
    document = readers.read_string(text, chapter_pattern)
    entities = _placed(file.with_suffix(".entities"), ENTITIES, tokens, "prop", "cat").filter(pl.col("cat") == "PER")
    entities = entities.with_columns(texts(text, entities).str.replace_all(r"\s+", " "))
    quotes = _placed(file.with_suffix(".quotes"), QUOTES, tokens).sort("first")
    cast = _cast(entities, quotes, _genders(file.with_suffix(".book")))
    names = dict(cast["id", "name"].iter_rows())
    mentions = _mentions(entities, quotes, tokens, names)
    paragraphs = document.tables["paragraphs"]
    mentions = mentions.filter(containing(paragraphs, mentions["start"]) >= 0)
    quotes = quotes.filter(containing(paragraphs, quotes["start"]) >= 0)
    rows = _quotations(text, quotes, _Tags(tokens, entities, quotes), mentions, names)
    tables = document.tables.replace(
        characters=make("characters", cast),
        narrators=_narrators(document.tables, names),
        **mention_tables(text, mentions.to_dicts()),
        **speech_tables(text, paragraphs, rows),
    )
    return Document(tables, {"title": file.stem} | document.metadata, document.warnings)


def _tokens_file(path: Path) -> Path:
    if not path.is_dir():
        return path.with_name(path.name.removesuffix(".html")).with_suffix(".tokens")
    found = sorted(path.glob("*.tokens"))
    if not found:
        raise InputError(f"{path} has no .tokens file.", "Give the folder that BookNLP wrote.")
    if len(found) > 1:
        raise InputError(f"{path} holds BookNLP's files for {len(found)} books.", f"Name one, such as {found[0]}.")
    return found[0]


def _table(path: Path, numbers: dict[str, str], *words: str) -> pl.DataFrame:
    """The columns that hold numbers, under new names, and those that hold words. BookNLP quotes nothing."""
    if not path.exists():
        raise InputError(f"There is no file {path}.", AGAIN)
    try:
        frame = pl.read_csv(read_text(path).rstrip("\n").encode(), separator="\t", quote_char=None, infer_schema=False)
        if missing := [column for column in (*numbers, *words) if column not in frame.columns]:
            raise InputError(f"{path.name} has no column {missing[0]}.", AGAIN)
        counted = (pl.col(old).replace("None", None).cast(pl.Int32).alias(new) for old, new in numbers.items())
        return frame.select(*counted, *words)
    except pl.exceptions.PolarsError:
        raise InputError(f"{path.name} is not a table as BookNLP writes them.", AGAIN) from None


def _check_tokens(tokens: pl.DataFrame, path: Path) -> None:
    start, end = pl.col("start"), pl.col("end")
    fits = (end - start == pl.col("word").str.len_chars()) & (start >= end.shift(fill_value=0))
    sound = (fits & (end <= MAX_CHARACTERS) & pl.col("paragraph").is_not_null()).fill_null(False)
    if tokens.is_empty():
        raise InputError(f"{path.name} has no tokens.", AGAIN)
    if (broken := tokens.select(sound.not_().arg_true()).to_series()).len():
        raise InputError(f"{path.name}, line {broken[0] + 2}: the word does not fit its offsets.", AGAIN)


def _placed(path: Path, numbers: dict[str, str], tokens: pl.DataFrame, *words: str) -> pl.DataFrame:
    """A table of token ranges, with their offsets and paragraphs."""
    frame = _table(path, numbers, *words)
    first, last = pl.col("first"), pl.col("last")
    if not frame.select(((first >= 0) & (first <= last) & (last < len(tokens))).fill_null(False).all()).item():
        raise InputError(f"{path.name} points at tokens that {path.stem}.tokens does not have.", AGAIN)
    return frame.hstack(tokens["start", "paragraph"][frame["first"]]).with_columns(tokens["end"][frame["last"]])


def _original(file: Path, tokens: pl.DataFrame) -> str | None:
    """The text that BookNLP read, if it lies beside the files under their name."""
    path = file.with_suffix(".txt")
    text = read_text(path) if path.is_file() else ""
    return text if (texts(text, tokens) == tokens["word"]).all() else None


def _rebuilt(tokens: pl.DataFrame) -> str:
    """Each word at its offset, with line breaks between the paragraphs and spaces elsewhere."""
    width = pl.col("start") - pl.col("end").shift(fill_value=0)
    filler = pl.when(pl.col("paragraph") == pl.col("paragraph").shift()).then(pl.lit(" ")).otherwise(pl.lit("\n"))
    return "".join(gap * count + word for gap, count, word in tokens.select(filler, width, "word").iter_rows())


def _genders(path: Path) -> dict[int, str]:
    if not path.exists():
        return {}
    try:
        pronouns = {
            one["id"]: (one["g"] or {}).get("argmax") or "" for one in json.loads(read_text(path))["characters"]
        }
        return {number: GENDERS.get(usual.split("/")[0], "unknown") for number, usual in pronouns.items()}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path.name} is not the JSON that BookNLP writes.", AGAIN) from None


def _cast(entities: pl.DataFrame, quotes: pl.DataFrame, genders: dict[int, str]) -> pl.DataFrame:
    """The narrator, everyone with a name, and the unnamed who speak, each called what they are called most."""
    forms = (
        entities.group_by("id", "prop", "text", maintain_order=True)
        .len()
        .sort("len", descending=True, maintain_order=True)
    )
    proper, common = (pl.col("text").filter(pl.col("prop") == prop) for prop in ("PROP", "NOM"))
    people = forms.group_by("id").agg(pl.col("len").sum(), aliases=proper, description=common.first())
    named, narrates = pl.col("aliases").list.len() > 0, pl.col("id") == NARRATOR
    speaks = pl.col("id").is_in(quotes["id"].implode()) & pl.col("description").is_not_null()
    name = pl.coalesce(pl.col("aliases").list.first(), pl.when(narrates).then(pl.lit(UNNAMED_NARRATOR)), "description")
    cast = people.filter(named | narrates | speaks).sort("len", "id", descending=[True, False])
    return cast.with_columns(
        name=pl.Series(distinct(cast.select(name).to_series()), dtype=pl.String),
        gender=pl.Series([genders.get(number, "unknown") for number in cast["id"]], dtype=pl.String),
        kind=pl.lit("person"),
        named=named,
    )


def _narrators(tables: Tables, names: dict[int, str]) -> pl.DataFrame:
    whole = {"start": 0, "end": len(tables.text), "character": names.get(NARRATOR)}
    return make("narrators", [whole] if NARRATOR in names else [])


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
        .when(says_i & pl.col("quote").is_null() & (pl.col("id") == NARRATOR))
        .then(pl.lit("narrator"))
    )
    return entities.with_columns(quote=quotes["first"].gather(quote)).with_columns(
        *(pl.when(noun).then(words[end]).otherwise(end).alias(end) for end in ("start", "end")),
        kind=pl.col("prop").replace_strict(KINDS, default="noun"),
        character=pl.col("id").replace_strict(names, default=None, return_dtype=pl.String),
        role=role,
    )


class _Tags:
    """Tells whether the mention that BookNLP gave a quotation to is the subject of a speech tag."""

    def __init__(self, tokens: pl.DataFrame, entities: pl.DataFrame, quotes: pl.DataFrame) -> None:
        narrated = entities.filter(containing(quotes, entities["start"]) < 0)
        self.mentions = {(row["first"], row["id"]): row for row in narrated.iter_rows(named=True)}
        self.tokens, self.heads = tokens, tokens["head"].to_list()
        self.is_subject = (tokens["dependency_relation"] == "nsubj").to_list()

    def of(self, quote: dict[str, Any]) -> dict[str, Any]:
        mention = self.mentions.get((quote["mention"], quote["id"]))
        if not mention or mention["paragraph"] != quote["paragraph"]:
            return {}
        if max(mention["first"] - quote["last"], quote["first"] - mention["last"]) > CUE_REACH:
            return {}
        span = range(mention["first"], mention["last"] + 1)
        near = range(max(span.start - CUE_REACH, 0), min(span.stop + CUE_REACH, len(self.heads)))
        verb = next((self.heads[at] for at in span if self.is_subject[at] and self.heads[at] not in span), -1)
        if verb not in near:
            return {}
        return {
            "type": "explicit" if mention["prop"] == "PROP" else "pronominal",
            "cue_start": min(mention["start"], self.tokens["start"][verb]),
            "cue_end": max(mention["end"], self.tokens["end"][verb]),
        }


def _quotations(
    text: str, quotes: pl.DataFrame, tags: _Tags, mentions: pl.DataFrame, names: dict[int, str]
) -> Iterator[dict[str, Any]]:
    """One speaker's quotes in a paragraph, or left open into the next, are one quotation. Its "you" is addressed."""
    you = mentions.filter(pl.col("text").str.to_lowercase().is_in(SECOND_PERSON)).drop_nulls("character")
    heard = dict(you.group_by("quote").agg("character").iter_rows())
    left_open = pl.lit(pl.Series([text[end - 1] not in CLOSING_MARKS for end in quotes["end"]], dtype=pl.Boolean))
    near = pl.col("paragraph").diff() <= left_open.shift().cast(pl.Int32)
    goes_on = (near & (pl.col("id") == pl.col("id").shift())).fill_null(False)
    for turn in quotes.with_columns(turn=goes_on.not_().cum_sum()).rows_by_key("turn", named=True).values():
        spans = [without_marks(text, quote["start"], quote["end"]) for quote in turn]
        speaker = names.get(turn[0]["id"])
        addressed = [name for quote in turn for name in heard.get(quote["first"], ()) if name != speaker]
        yield next(filter(None, map(tags.of, turn)), {}) | {
            "parts": [[start, end] for start, end in spans if start < end],
            "speaker": speaker,
            "addressees": list(dict.fromkeys(addressed)),
        }
