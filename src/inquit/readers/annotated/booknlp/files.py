"""BookNLP's files as tables, checked, and the text that they were made from."""

import json
from pathlib import Path

import polars as pl

from inquit.core.spans import texts
from inquit.errors import InputError
from inquit.readers.decoding import read_text
from inquit.readers.limits import MAX_CHARACTERS

GENDERS = {"he": "male", "she": "female"}
AGAIN = "Run BookNLP again with the pipeline entity,quote,coref, and leave its files as it wrote them."


def tokens_file(path: Path) -> Path:
    if not path.is_dir():
        return path.with_name(path.name.removesuffix(".html")).with_suffix(".tokens")
    found = sorted(path.glob("*.tokens"))
    if not found:
        raise InputError(f"{path} has no .tokens file.", "Give the folder that BookNLP wrote.")
    if len(found) > 1:
        raise InputError(f"{path} holds BookNLP's files for {len(found)} books.", f"Name one, such as {found[0]}.")
    return found[0]


def read_table(path: Path, numbers: dict[str, str], *words: str) -> pl.DataFrame:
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


def check_tokens(tokens: pl.DataFrame, path: Path) -> None:
    start, end = pl.col("start"), pl.col("end")
    fits = (end - start == pl.col("word").str.len_chars()) & (start >= end.shift(fill_value=0))
    sound = (fits & (end <= MAX_CHARACTERS) & pl.col("paragraph").is_not_null()).fill_null(False)
    if tokens.is_empty():
        raise InputError(f"{path.name} has no tokens.", AGAIN)
    if (broken := tokens.select(sound.not_().arg_true()).to_series()).len():
        raise InputError(f"{path.name}, line {broken[0] + 2}: the word does not fit its offsets.", AGAIN)


def read_ranges(path: Path, numbers: dict[str, str], tokens: pl.DataFrame, *words: str) -> pl.DataFrame:
    """A table of token ranges, with their offsets and paragraphs."""
    frame = read_table(path, numbers, *words)
    first, last = pl.col("first"), pl.col("last")
    if not frame.select(((first >= 0) & (first <= last) & (last < len(tokens))).fill_null(False).all()).item():
        raise InputError(f"{path.name} points at tokens that {path.stem}.tokens does not have.", AGAIN)
    return frame.hstack(tokens["start", "paragraph"][frame["first"]]).with_columns(tokens["end"][frame["last"]])


def original_text(file: Path, tokens: pl.DataFrame) -> str | None:
    """The text that BookNLP read, if it lies beside the files under their name."""
    path = file.with_suffix(".txt")
    text = read_text(path) if path.is_file() else ""
    return text if (texts(text, tokens) == tokens["word"]).all() else None


def rebuilt_text(tokens: pl.DataFrame) -> str:
    """Each word at its offset, with line breaks between the paragraphs and spaces elsewhere."""
    width = pl.col("start") - pl.col("end").shift(fill_value=0)
    filler = pl.when(pl.col("paragraph") == pl.col("paragraph").shift()).then(pl.lit(" ")).otherwise(pl.lit("\n"))
    return "".join(gap * count + word for gap, count, word in tokens.select(filler, width, "word").iter_rows())


def read_genders(path: Path) -> dict[int, str]:
    if not path.exists():
        return {}
    try:
        pronouns = {
            one["id"]: (one["g"] or {}).get("argmax") or "" for one in json.loads(read_text(path))["characters"]
        }
        return {number: GENDERS.get(usual.split("/")[0], "unknown") for number, usual in pronouns.items()}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path.name} is not the JSON that BookNLP writes.", AGAIN) from None
