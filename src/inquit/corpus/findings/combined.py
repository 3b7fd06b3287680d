"""All the findings of a corpus in one class: what its report and its exports are made from."""

from inquit.book.base import TABLES as BOOK_TABLES
from inquit.corpus.base import CHARTS, TABLES
from inquit.corpus.findings.significance import SignificanceFindings
from inquit.corpus.findings.space import SpaceFindings
from inquit.corpus.findings.voices import VoiceFindings


class Findings(SpaceFindings, SignificanceFindings, VoiceFindings):
    @property
    def table_names(self) -> list[str]:
        """The names that `table` takes: the corpus's own, and then a book's."""
        return [*TABLES, *sorted(BOOK_TABLES)]

    @property
    def chart_names(self) -> list[str]:
        """The names that `chart` takes."""
        return list(CHARTS)
