"""Finding the mentions of places: names, and nouns such as "the kitchen" and "Ruth's cottage"."""

import polars as pl

from inquit.core.spans import containing, lookup, texts
from inquit.core.stories import story_at
from inquit.core.tables import Tables
from inquit.english import places as english
from inquit.pipeline.places import naming
from inquit.pipeline.places.linear import Linear

KIND_OF_ENTITY = {"FAC": "building", "GPE": "town", "LOC": "outdoors", "VEH": "vehicle"}
SENSES = ("noun.artifact", "noun.object", "noun.location")
OWNED = ("dwelling", "room")
SUGGESTIVE = 0.15  # the least share of a name's uses that must suggest a place
REMEMBERED = 3_000  # characters
SURE = 0.7  # the least confidence in whom "her" means, for the room to be hers
COLUMNS = ("start", "end", "first", "row", "alias", "place", "kind", "named", "owner")

WORD, UPOS, XPOS = pl.col("word"), pl.col("upos"), pl.col("xpos")
ENTITY_KIND = pl.col("entity").str.slice(2, 3).replace_strict(KIND_OF_ENTITY, default=None)


def place_mentions(tables: Tables, words: pl.DataFrame, name_model: Linear) -> pl.DataFrame:
    """The mentions in order. `first` is the row of the first word, and `row` that of the last.

    Some names may be in the cast. They count as places once a correction has taken them out of it.
    """
    names = naming.of_places(name_uses(tables, words), name_model).with_columns(named=True, owner=None)
    nouns = _nouns(tables, words)
    nouns = nouns.filter(containing(names, nouns["end"] - 1) < 0, containing(names, nouns["start"]) < 0)
    parts = [names, nouns, _somebodys(tables, words)]
    found = pl.concat([part.select(COLUMNS) for part in parts], how="vertical_relaxed").sort("start", "end")
    return found.unique("start", keep="last", maintain_order=True)


def name_uses(tables: Tables, words: pl.DataFrame) -> pl.DataFrame:
    """Each use of a name that could be a place's, with the tags of its last word and the words on each side."""
    runs = _capitalised_runs(words)
    before, earlier = (words["word"].gather((runs["first"] - back).clip(0)) for back in (1, 2))
    after = words.select(after="word", upos_after="upos")[(runs["row"] + 1).clip(upper_bound=words.height - 1)]
    alias = _spelling(tables, runs)
    space = tables["space"].with_columns(homely=pl.col("states") / pl.col("length").clip(1))
    uses = runs.hstack(after).with_columns(
        story_at(tables, runs["start"]),
        alias=alias,
        key=alias.str.to_lowercase().str.replace_all("-", " "),
        homely=lookup(space, "homely", runs["start"]),
        before=before,
        lead=earlier.zip_with(before == "the", before),
    )
    is_noun = WORD.is_in(list(english.KIND_OF_NOUN))
    is_whole = ~is_noun | (pl.col("row") > pl.col("first")) | (pl.col("before") == "the")
    suggests_place = is_noun | ENTITY_KIND.is_not_null() | pl.col("before").is_in(["at", "in"])
    return uses.filter(is_whole, suggests_place.mean().over(naming.NAME) >= SUGGESTIVE)


def _capitalised_runs(words: pl.DataFrame) -> pl.DataFrame:
    """The last word of each, with the run's `start` and the row of its `first` word."""
    has_capital = pl.col("text").str.contains(r"^\p{Lu}") & ~WORD.is_in(english.NOT_IN_A_NAME)
    opens_sentence = pl.col("sentence") != pl.col("sentence").shift(fill_value=-1)
    opens = opens_sentence | (UPOS.shift() == "PUNCT")
    is_proper = has_capital & ((UPOS == "PROPN") | (~opens & UPOS.is_in(["NOUN", "ADJ"])))
    marked = words.with_columns(proper=is_proper, of_place=WORD.is_in(list(english.KIND_OF_NOUN)))

    proper, of_place = pl.col("proper"), pl.col("of_place")
    continues_place = of_place | pl.col("entity").str.contains("|".join(KIND_OF_ENTITY))
    hyphen = (WORD == "-") & proper.shift() & (proper | of_place).shift(-1)
    possessive = (WORD == "'s") & proper.shift() & (proper & continues_place).shift(-1)
    inside = (proper | hyphen | hyphen.shift() | possessive).fill_null(False)
    begins = ~inside.shift(fill_value=False) | opens_sentence
    members = marked.with_columns(run=begins.cum_sum()).filter(inside)
    return members.group_by("run", maintain_order=True).agg(
        pl.col("start").first(),
        pl.col("end", "row", "word", "upos", "xpos", "dep", "entity").last(),
        first=pl.col("row").first(),
    )


def _nouns(tables: Tables, words: pl.DataFrame) -> pl.DataFrame:
    """A noun takes in the word that it is compounded with, as in "drawing-room", and a dwelling has its owner."""
    is_tagged = ENTITY_KIND.is_not_null()
    listed_kind = WORD.replace_strict(english.KIND_OF_NOUN, default=None)
    nouns = words.filter((UPOS == "NOUN") | (WORD == english.HOME))
    nouns = nouns.with_columns(kind=pl.coalesce(listed_kind, ENTITY_KIND)).drop_nulls("kind")

    def beside(step: int) -> pl.DataFrame:
        return words[(nouns["row"] + step).clip(0, words.height - 1)]

    before, after, is_hyphened = beside(-1), beside(1), beside(-2)["word"] == "-"
    has_sense = pl.col("sense").str.slice(2).is_in(SENSES)
    is_listed = listed_kind.is_not_null() & (is_tagged | has_sense) & ~WORD.is_in(english.ONLY_IN_NAMES)
    ends_entity = is_tagged & ~after["entity"].str.starts_with("I-")
    is_unlisted = ends_entity & has_sense & (XPOS == "NN") & ~WORD.is_in(english.NOWHERE)
    modifies = ((after["upos"] == "NOUN") | (after["word"] == "-")) & ~after["word"].is_in(english.PARTS)
    is_place = ((UPOS == "NOUN") | is_tagged) & (is_listed | is_unlisted) & ~modifies

    follows_noun = (before["dep"] == "compound") & (before["upos"] == "NOUN") & (before["mention"] < 0)
    is_compound = ((WORD == "room") & (before["xpos"] == "VBG")) | follows_noun | (before["word"] == "public")
    reach = pl.when(before["word"] == "-").then(2).when(is_compound & ~is_hyphened).then(1).otherwise(0)
    found = nouns.with_columns(first=pl.col("row") - reach).filter(is_place, pl.col("first") >= 0)
    found = found.with_columns(words["start"].gather(found["first"]), kind=_kinds_of_compounds(words, found))
    found = found.with_columns(alias=_spelling(tables, found).str.to_lowercase(), owner=_owners(tables, words, found))
    noun = pl.col("alias").str.replace_all(r"[- ]+", " ").replace(english.SAME_NOUN)
    is_owned = pl.col("kind").is_in(OWNED)
    found = found.with_columns(place=noun, named=False, owner=pl.when(is_owned).then("owner"))
    return found.with_columns(owner=_carried_owners(words, found))


def _kinds_of_compounds(words: pl.DataFrame, nouns: pl.DataFrame) -> pl.Series:
    """A coffee-house is no dwelling, and a wash-house is only a room of one."""
    opening = words["word"].gather(nouns["first"])
    kind = (
        pl.when(~pl.col("kind").is_in(OWNED) | (pl.col("first") == pl.col("row")))
        .then("kind")
        .when(opening.is_in(list(english.PUBLIC)))
        .then(pl.lit("building"))
        .when(opening.is_in(english.HOUSEWORK))
        .then(pl.lit("room"))
        .otherwise("kind")
    )
    return nouns.select(kind).to_series()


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
    is_sure = pl.col("confidence").fill_null(1) >= SURE
    return tables["mentions"].select(pl.when(is_sure).then("start")).to_series().gather(rows)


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
