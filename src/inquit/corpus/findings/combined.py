"""All the findings of a corpus in one class: what its report and its exports are made from."""

from inquit.book import Book
from inquit.book.catalogue import offered
from inquit.corpus.findings.characterisation import CharacterisationFindings
from inquit.corpus.findings.significance import SignificanceFindings
from inquit.corpus.findings.space import SpaceFindings
from inquit.corpus.findings.voices import VoiceFindings


class Findings(SpaceFindings, SignificanceFindings, VoiceFindings, CharacterisationFindings):
    @property
    def table_names(self) -> list[str]:
        """The names that `table` takes: the corpus's own, and then a book's."""
        return [*offered(Findings, "table"), *sorted(offered(Book, "table"))]

    @property
    def chart_names(self) -> list[str]:
        """The names that `chart` takes."""
        return list(offered(Findings, "chart"))
