"""The names of a book, found by their capitals alone. That is enough to see whether people recur."""

import polars as pl

from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.english.given_names import GIVEN
from inquit.english.grammar import BEFORE_A_PLACE
from inquit.english.names import NOT_PEOPLE, TITLES

_WORD_OR_STOP = r"(?:Mrs?|Dr|St)\.|\p{L}+(?:['’]\p{L}+)*|[.!?:\"“‘'(—]|--"
MOST_AS_PLACE = 0.15  # of a name's uses after "in" or "near"


def find_names(tables: Tables) -> pl.DataFrame:
    """A row for each use of a name: the `start` of its paragraph, the `name`, and whether it is a `common` one."""
    paragraphs = tables["paragraphs"].select("start", texts(tables.text, tables["paragraphs"]))
    tokens = paragraphs.select("start", word=pl.col("text").str.extract_all(_WORD_OR_STOP)).explode("word")
    word = pl.col("word").str.replace(r"['’]s$|\.$", "")
    in_same_paragraph = pl.col("start") == pl.col("start").shift()
    tokens = tokens.with_columns(word=word, before=pl.when(in_same_paragraph).then(word.shift()))
    uses = tokens.filter(pl.col("word").str.contains(r"^(?:[OD]['’]|Ma?c)?\p{Lu}\p{Ll}+$"))
    uses = uses.with_columns(name=pl.col("word").str.to_lowercase())
    words = uses.group_by("name").agg(
        inside_sentence=pl.col("before").str.contains(r"^\p{L}").sum(),
        as_place=pl.col("before").is_in(list(BEFORE_A_PLACE)).sum() / pl.len(),
    )
    as_written = tokens.group_by(name="word").len("in_lower_case")
    words = words.join(as_written, on="name", how="left").fill_null(0)
    common = pl.col("name").is_in(list(GIVEN))
    names = words.filter(
        (pl.col("inside_sentence") > pl.col("in_lower_case")) | (common & (pl.col("in_lower_case") == 0)),
        pl.col("as_place") <= MOST_AS_PLACE,
        ~pl.col("name").is_in([*NOT_PEOPLE, *TITLES]),
    )
    return uses.join(names, on="name", how="semi", maintain_order="left").select("start", "name", common=common)
