"""Characterisation across a corpus: women's share of it, its gendered words, a series, and any two sides."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

import polars as pl

from inquit.book import Book, sides
from inquit.book.catalogue import chart, table
from inquit.book.conditions import condition
from inquit.book.contrast import LEADER, chosen_aspects, uses
from inquit.core.options import Names, one_of, whole_number
from inquit.core.schemas import COMPONENTS, TRAIT_ROLES, Schema
from inquit.core.wording import counted, first_few
from inquit.corpus.base import ABOUT, CorpusBase
from inquit.corpus.cast_sheet import PERSON
from inquit.corpus.findings.books import groups_of
from inquit.corpus.findings.voices import BY_AUTHOR
from inquit.english.names import NOUN_GENDER
from inquit.errors import UsageError
from inquit.export.tables import with_slug
from inquit.measures import bootstrap, characterisation
from inquit.measures import contrast as contrast_measures
from inquit.measures.contrast import ASPECTS, SIDES, Material
from inquit.measures.gender import KNOWN
from inquit.measures.voices import Part
from inquit.readers.sheets import header_key

if TYPE_CHECKING:
    import altair as alt

ALL = "(all)"
SHARE = "female_characterisation"
SERIES_WORDS = 6
Found = Iterator[tuple[str, Book, Material]]


class CharacterisationFindings(CorpusBase):
    @table("gender_characterisation")
    def gender_characterisation(self) -> pl.DataFrame:
        """Women's share of the characterisation of women and men, by the author's gender and by decade."""
        books = self._books().sort("year", nulls_last=True, maintain_order=True)
        decade = groups_of(books["year"]).fill_null(bootstrap.UNKNOWN)
        rows = books.select("book", "writer", BY_AUTHOR, decade=decade, value=SHARE)
        rows = pl.concat([rows.with_columns(decade=pl.lit(ALL)), rows])
        rows = pl.concat(
            [rows.with_columns(author_gender=pl.lit(ALL)), rows.sort("author_gender", maintain_order=True)]
        )
        return bootstrap.means(rows, ["author_gender", "decade"]).drop("n")

    @table("gender_traits")
    def gender_traits(self, role: str | None = None, top: int = 15) -> pl.DataFrame:
        """What is said of women more than of men, and the reverse. Words such as wife and man are left out.

        Args:
            role: Only agent, patient, attribute, possession or body.
            top: How many words to give for each gender.
        """
        roles = TRAIT_ROLES if role is None else [one_of("role", role, TRAIT_ROLES)]
        counts = self._word_counts(self._books()["book"], [" ".join(pair) for pair in product(KNOWN, roles)])
        gender, own_role = (pl.col("group").str.split(" ").list.get(at) for at in (0, 1))
        counts = counts.select(gender.alias("gender"), own_role.alias("role"), "word", "count")
        counts = counts.filter(~pl.col("word").str.strip_prefix("not ").is_in(list(NOUN_GENDER)))
        marked = characterisation.with_keyness(counts, "gender").filter(pl.col("z") > 0)
        best = marked.group_by("gender", maintain_order=True).head(whole_number("top", top, 1))
        return best.sort("gender", maintain_order=True)

    @table("series")
    def series(self, person: str | None = None) -> pl.DataFrame:
        """Each person of the cast sheet in each of their books: their significance, and what marks them there.

        Args:
            person: Only this person.
        """
        members = self._part("labels", *ABOUT).filter(pl.col("key").str.to_lowercase() == PERSON)
        members = members.with_columns(person=groups_of(members["value"])).sort(
            "person", "year", "book", nulls_last=True
        )
        if person is not None:
            members = members.filter(person=one_of("person", person, members["person"].unique().sort().to_list()))
        scores, drawn = self._of_members(members)
        rows = members.group_by("person", *ABOUT, maintain_order=True).agg(characters="character")
        rows = rows.join(scores, on=["person", "book"], how="left", maintain_order="left")
        rows = rows.join(_marks_of_each_book(drawn), on=["person", "book"], how="left", maintain_order="left")
        counts = pl.col(*COMPONENTS, "total", "share")
        rows = rows.with_columns(counts.fill_null(0), pl.col("distinctive").fill_null([]))
        if not self.has_names:
            rows = rows.drop("characters").with_columns(person=pl.format("Person {}", pl.col("person").rle_id() + 1))
        return rows if self.has_text else rows.drop("distinctive")

    @table("corpus_contrast")
    def contrast(
        self,
        first: str = LEADER,
        second: str | None = None,
        *,
        of: Names = ASPECTS,
        part: Part | None = None,
        top: int = 10,
    ) -> pl.DataFrame:
        """Two sides over all their books, by their characterisation, style and distinctive words.

        The arguments are those of `Book.contrast`. A side may also choose books, by `book=` or a column of the sheet.
        """
        aspects, top = chosen_aspects(of), whole_number("top", top, 1)
        materials = [(material for _, _, material in found) for found in self._both(first, second, part)]
        return contrast_measures.contrast(materials, aspects, top)

    @table("corpus_contrast_passages")
    def contrast_passages(
        self,
        first: str = LEADER,
        second: str | None = None,
        item: str | None = None,
        role: str | None = None,
        *,
        part: Part | None = None,
    ) -> pl.DataFrame:
        """The uses behind a row of the corpus's contrast. The arguments are those of `Book.contrast_passages`."""
        return pl.concat(
            with_slug(uses(book, side, material, item, role), slug)
            for side, found in zip(SIDES, self._both(first, second, part), strict=True)
            for slug, book, material in found
        )

    @chart("gender_characterisation")
    def gender_characterisation_chart(self) -> "alt.TopLevelMixin":
        """Women's share of each book's characterisation by its year, with the gender of its author."""
        from inquit.charts import corpus as charts

        rows = self._books().select(
            *ABOUT, "writer", x="year", value=SHARE, marked=pl.format("{} author", "author_gender")
        )
        return charts.along(rows, bootstrap.trend(rows), "Women’s share of characterisation", "year")

    def _of_members(self, members: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The significance and the traits of each `person` in each `book`."""
        keys = {"person": pl.String, "book": pl.String}
        counts = dict.fromkeys((*COMPONENTS, "total"), pl.Int32) | {"share": pl.Float64}
        scores = [pl.DataFrame(schema=keys | counts)]
        drawn = [pl.DataFrame(schema=keys | {"role": pl.String, "word": pl.String, "negated": pl.Boolean})]
        for (slug,), own in members.select(*keys, "character").partition_by("book", as_dict=True).items():
            book = self[str(slug)]
            scores.append(own.join(book.significance("book"), on="character").select(scores[0].columns))
            drawn.append(
                own.join(book.tables.derived(characterisation.traits), on="character").select(drawn[0].columns)
            )
        return pl.concat(scores, how="vertical_relaxed").group_by(*keys).sum(), pl.concat(drawn)

    def _both(self, first: str, second: str | None, part: Part | None) -> list[Found]:
        self._check_has_text()
        corpus = self.pinned()
        chosen = [corpus._books_and_terms(side) for side in (first, second) if side is not None]
        part = part or sides.usual_part(*(terms for _, terms in chosen))
        found = [corpus._materials(slugs, terms, part) for slugs, terms in chosen]
        return found if second is not None else [*found, corpus._rest(*chosen[0], part)]

    def _books_and_terms(self, side: str) -> tuple[list[str], list[sides.Term]]:
        """The books that a side chooses, and its terms about what is in them."""
        columns = set(map(header_key, [*self.snapshot().described.columns, "first_person"]))
        columns -= {*sides.OF_TEXT, "character", "top"}
        books, labels, inner = self._books(), self._part("labels"), []
        for term in sides.terms_of(side):
            if term.key == "book" and term.sign in ("=", "=="):
                slugs = [self.folder(name.strip()).stem for name in term.value.split("|")]
                books = books.filter(pl.col("book").is_in(slugs))
            elif term.key in columns:
                books = books.filter(condition(books, term.typed))
            else:
                inner.append(term)
                books = _with_label(books, labels, term)
        if books.is_empty():
            raise UsageError(f"No book fits {side!r}.", "The `books` table shows their columns.")
        return books["book"].to_list(), inner

    def _materials(self, slugs: list[str], terms: list[sides.Term], part: Part) -> Found:
        """A book in which the terms find nothing, as when it lacks the character, is passed over."""
        refusals = {}
        for done, slug in enumerate(slugs):
            self.progress(slug, done / len(slugs))
            book = self[slug]
            try:
                yield slug, book, sides.material(book, terms, part)
            except UsageError as error:
                refusals[slug] = error
        if len(refusals) == len(slugs):
            raise refusals[slugs[0]]
        if refusals:
            cause = next(iter(refusals.values())).cause
            self.warn(f"Nothing from {counted(len(refusals), 'book')} ({first_few(refusals)}): {cause}")

    def _rest(self, slugs: list[str], terms: list[sides.Term], part: Part) -> Found:
        """All that the side with these books and terms leaves."""
        for slug, book in self.items():
            try:
                material = sides.material(book, terms if slug in slugs else [], part, rest=slug in slugs)
            except UsageError:
                material = sides.material(book, [], part)
            yield slug, book, material


def _with_label(books: pl.DataFrame, labels: pl.DataFrame, term: sides.Term) -> pl.DataFrame:
    """If the term is about a label, the books in which somebody meets it. The others then need not be opened."""
    keys = [key for key in labels["key"].unique() if header_key(key) == term.key]
    if not keys or term.sign == "!=" or not term.value:
        return books
    given = labels.filter(pl.col("key").is_in(keys)).select("book", pl.col("value").alias(keys[0]))
    return books.join(given.filter(condition(given, term.typed)), on="book", how="semi", maintain_order="left")


def _marks_of_each_book(drawn: pl.DataFrame) -> pl.DataFrame:
    """The `distinctive` traits of each `person` in each `book`, against the same person in their other books."""
    schema: Schema = {"person": pl.String, "book": pl.String, "distinctive": pl.List(pl.String)}
    found = [pl.DataFrame(schema=schema)]
    for (person,), own in drawn.partition_by("person", as_dict=True).items():
        marked = characterisation.distinctive_traits(own.rename({"book": "group"}), SERIES_WORDS)
        listed = marked.group_by(book="group").agg(distinctive=pl.format("{} ({})", characterisation.WORDED, "role"))
        found.append(listed.with_columns(person=pl.lit(person)).select(*schema))
    return pl.concat(found)
