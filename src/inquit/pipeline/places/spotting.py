"""Finding the mentions of places: names, and nouns such as "the kitchen" and "Ruth's cottage"."""

import polars as pl

from inquit.core.spans import containing, texts
from inquit.core.tables import Tables
from inquit.english import places as english
from inquit.pipeline.places.naming import with_joined_names

KIND_OF_ENTITY = {"FAC": "building", "GPE": "town", "LOC": "outdoors", "VEH": "vehicle"}
SENSES = ("noun.artifact", "noun.object", "noun.location")
OWNED = ("dwelling", "room")
REMEMBERED = 3_000  # characters
COLUMNS = ("start", "end", "first", "row", "alias", "place", "kind", "named", "owner")

WORD, UPOS, XPOS = pl.col("word"), pl.col("upos"), pl.col("xpos")
ENTITY_KIND = pl.col("entity").str.slice(2, 3).replace_strict(KIND_OF_ENTITY, default=None)


def place_mentions(tables: Tables, words: pl.DataFrame) -> pl.DataFrame:
    """The mentions in order. `first` is the row of the first word, and `row` that of the last."""
    names = _names(tables, words)
    nouns = _nouns(tables, words)
    nouns = nouns.filter(containing(names, nouns["end"] - 1) < 0, containing(names, nouns["start"]) < 0)
    parts = [names, nouns, _somebodys(tables, words)]
    found = pl.concat([part.select(COLUMNS) for part in parts], how="vertical_relaxed").sort("start", "end")
    return found.unique("start", keep="last", maintain_order=True)


def _names(tables: Tables, words: pl.DataFrame) -> pl.DataFrame:
    """Runs of capitalised words that end in a noun of place, or that the tagger mostly takes for a place.

    Some may be in the cast. They count as places once a correction has taken them out of it.
    """
    has_capital = pl.col("text").str.contains(r"^\p{Lu}") & ~WORD.is_in(english.NOT_IN_A_NAME)
    opens = (pl.col("sentence") != pl.col("sentence").shift(fill_value=-1)) | (UPOS.shift() == "PUNCT")
    is_noun_of_place = WORD.is_in(list(english.KIND_OF_NOUN))
    is_proper = has_capital & ((UPOS == "PROPN") | (~opens & UPOS.is_in(["NOUN", "ADJ"])))
    marked = words.with_columns(proper=is_proper, of_place=is_noun_of_place, entity_kind=ENTITY_KIND)

    proper, of_place = pl.col("proper"), pl.col("of_place")
    continues_place = of_place | pl.col("entity_kind").is_not_null()
    hyphen = (WORD == "-") & proper.shift() & (proper | of_place).shift(-1)
    possessive = (WORD == "'s") & proper.shift() & (proper & continues_place).shift(-1)
    inside = (proper | hyphen | hyphen.shift() | possessive).fill_null(False)
    begins = ~inside.shift(fill_value=False) | (pl.col("sentence") != pl.col("sentence").shift(fill_value=-1))
    members = marked.with_columns(run=begins.cum_sum(), before=WORD.shift()).filter(inside)
    runs = members.group_by("run", maintain_order=True).agg(
        pl.col("start", "before").first(),
        pl.col("end", "row", "of_place", "entity", "entity_kind").last(),
        first=pl.col("row").first(),
    )
    runs = runs.with_columns(alias=_spelling(tables, runs), in_cast=containing(tables["names"], runs["end"] - 1) >= 0)
    mostly_place = pl.col("entity_kind").is_not_null().mean().over("alias") >= 0.5
    is_gone_to = pl.col("before").is_in(["at", "in", "the"]).mean().over("alias") >= 0.5
    is_personal = pl.col("in_cast") | pl.col("entity").str.contains("PER")
    is_whole = (pl.col("row") > pl.col("first")) | (pl.col("before") == "the")
    has_noun = is_whole & (mostly_place | is_gone_to | ~is_personal)
    runs = runs.filter(pl.when("of_place").then(has_noun).otherwise(mostly_place))
    return with_joined_names(tables, runs).with_columns(named=True, owner=None)


def _nouns(tables: Tables, words: pl.DataFrame) -> pl.DataFrame:
    """A noun takes in the word that it is compounded with, as in "drawing-room", and a dwelling has its owner."""
    listed_kind = WORD.replace_strict(english.KIND_OF_NOUN, default=None)
    has_sense = pl.col("sense").str.slice(2).is_in(SENSES)
    is_tagged = ENTITY_KIND.is_not_null()
    modifies = (UPOS.shift(-1) == "NOUN") | (WORD.shift(-1) == "-")
    is_listed = listed_kind.is_not_null() & (is_tagged | has_sense) & ~WORD.is_in(english.ONLY_IN_NAMES)
    ends_entity = is_tagged & ~pl.col("entity").shift(-1).str.starts_with("I-")
    is_unlisted = ends_entity & has_sense & (XPOS == "NN") & ~WORD.is_in(english.NOWHERE)
    is_noun = (UPOS == "NOUN") | ((WORD == "home") & is_tagged)
    is_place = is_noun & (is_listed | is_unlisted) & (~modifies | WORD.shift(-1).is_in(english.PARTS))

    is_compound = (pl.col("dep").shift() == "compound") | ((XPOS.shift() == "VBG") & (WORD == "room"))
    reach = (
        pl.when(WORD.shift() == "-").then(2).when(is_compound & (pl.col("mention").shift() < 0)).then(1).otherwise(0)
    )
    found = words.with_columns(first=pl.col("row") - reach, kind=pl.coalesce(listed_kind, ENTITY_KIND)).filter(is_place)
    found = found.filter(pl.col("first") >= 0)
    found = found.with_columns(words["start"].gather(found["first"]))
    found = found.with_columns(alias=_spelling(tables, found).str.to_lowercase(), owner=_owners(tables, words, found))
    noun = pl.col("alias").str.replace_all("-", " ").replace(english.SAME_NOUN)
    is_owned = pl.col("kind").is_in(OWNED)
    found = found.with_columns(place=noun, named=False, owner=pl.when(is_owned).then("owner"))
    return found.with_columns(owner=_carried_owners(words, found))


def _carried_owners(words: pl.DataFrame, nouns: pl.DataFrame) -> pl.Series:
    """Soon after "her parlour", "the parlour" is hers too."""
    owner = pl.col("owner").forward_fill().over("place")
    is_definite = words["word"].gather((nouns["first"] - 1).clip(0)) == "the"
    is_the_same = (pl.col("start") - owner < REMEMBERED) & is_definite & ~pl.col("place").is_in(english.UNSPECIFIC)
    return nouns.select(pl.when(is_the_same).then(owner).otherwise("owner")).to_series()


def _owners(tables: Tables, words: pl.DataFrame, nouns: pl.DataFrame) -> pl.Series:
    """The start of the mention in "her own room", "Ruth's old house" and "the house of Mr. Orme", or null."""
    mention = pl.when(pl.col("mention") >= 0).then("mention")
    possessor = pl.when(XPOS == "PRP$").then(mention).when(WORD == "'s").then(mention.shift())
    last_before = pl.when(UPOS != "ADJ").then(pl.col("row")).forward_fill().shift()
    is_named_after = (WORD.shift(-1) == "of") & (UPOS.shift(-2) == "PROPN")
    around = words.select(before=possessor.gather(last_before), after=pl.when(is_named_after).then(mention.shift(-2)))
    rows = around["before"].gather(nouns["first"]).fill_null(around["after"].gather(nouns["row"]))
    return tables["mentions"]["start"].gather(rows)


def _somebodys(tables: Tables, words: pl.DataFrame) -> pl.DataFrame:
    """ "At Mr. Orme's", which leaves the house unsaid."""
    stands_alone = (XPOS == "POS") & UPOS.shift(-1).is_in(["PUNCT", "ADP", "CCONJ", "SCONJ"])
    marked = words.with_columns(pl.col("mention").shift()).filter(stands_alone, UPOS.shift() == "PROPN")
    marked = marked.filter(pl.col("mention") >= 0)
    marked = marked.filter(tables["mentions"]["kind"].gather(marked["mention"]) == "name")
    starts = tables["mentions"]["start"].gather(marked["mention"])
    first = words["start"].search_sorted(starts).cast(pl.Int64)
    found = marked.with_columns(start=starts, owner=starts, first=first, row=pl.col("row") - 1)
    found = found.filter(words["word"].gather((first - 1).clip(0)).is_in(["at", "to"]))
    return found.with_columns(
        alias=_spelling(tables, found), place=pl.lit(english.HOUSE), kind=pl.lit("dwelling"), named=False
    )


def _spelling(tables: Tables, spans: pl.DataFrame) -> pl.Series:
    spelt = texts(tables.text, spans).str.replace_all(r"[\s_]+", " ")
    is_shouted = spelt.str.contains(r"\p{Lu}{4}")
    return spelt.str.to_titlecase().zip_with(is_shouted, spelt)
