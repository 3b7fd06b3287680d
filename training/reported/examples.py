"""A book's narration with its labels."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.pipeline.reported.features import clause_features
from inquit.pipeline.reported.narration import narrated_words
from inquit.pipeline.reported.network import CLASSES
from inquit.pipeline.reported.wording import Wording, with_wording
from training.reported.labels import Labels

UNREAD = -1  # the class of a word that lies outside the labelled runs


@dataclass(frozen=True)
class LabelledBook:
    """`words` are its `narrated_words`, and `clauses` their `clause_features`. Each label counts as `weight`."""

    tables: Tables
    words: pl.DataFrame
    clauses: pl.DataFrame
    labels: Labels
    weight: float

    @classmethod
    def of(cls, tables: Tables, labels: Labels, wording: Wording, weight: float = 1.0) -> "LabelledBook":
        words = with_wording(narrated_words(tables), wording)
        return cls(tables, words, clause_features(words), labels, weight)

    def word_classes(self) -> NDArray[np.int64]:
        """[words] 0 for the narrator's own, and then each of the `CLASSES`."""
        name = pl.concat_str("form", "mode", separator=" ")
        stretches = self.labels.stretches.with_columns(number=name.replace_strict(CLASSES, range(1, len(CLASSES) + 1)))
        starts = self.words["start"]
        numbers = lookup(stretches, "number", starts).fill_null(0).cast(pl.Int64).to_numpy()
        return np.where(containing(self.labels.runs, starts) >= 0, numbers, UNREAD)

    def class_counts(self) -> NDArray[np.float64]:
        """[clauses, classes] How many words of each clause, marks aside, have each class."""
        classes = self.word_classes()
        is_counted = (classes != UNREAD) & (self.words["upos"] != "PUNCT").to_numpy()
        counts = np.zeros((self.clauses.height, 1 + len(CLASSES)))
        np.add.at(counts, (self.words["clause"].to_numpy()[is_counted], classes[is_counted]), 1)
        return counts
