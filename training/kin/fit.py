"""Fitting each round's weights, on the ties that the product would weigh in that round."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from inquit.core.relations import GENERATIONS, Tie
from inquit.measures.kin.features import Features
from inquit.measures.kin.model import Weights, candidates, weigh
from inquit.measures.kin.rounds import Round
from training.kin.labels import Labelled
from training.logistic import fit_logistic

ROUNDS = 3
FOLDS = 4
# A feature's weight for a relation is one that all relations share, plus one of its own, which is held closer to 0.
SHARED_PENALTY, OWN_PENALTY = 2.0, 6.0

Candidates = Mapping[Tie, Features]


def fit(books: Sequence[Labelled]) -> tuple[list[Weights], list[Round]]:
    """The weights of each round, and each book's last round under weights that were fitted without it.

    Each round learns from such held-out answers of the round before, which are as often wrong as a new book's.
    """
    fitted: list[Weights] = []
    held_out: dict[int, Round] = {}
    for _ in range(ROUNDS):
        ties = [candidates(book.tables, held_out.get(number)) for number, book in enumerate(books)]
        examples = _Examples(books, ties)
        fitted.append(examples.weights(without=None))
        for fold in range(FOLDS):
            weights = examples.weights(without=fold)
            for number in range(fold, len(books), FOLDS):
                held_out[number] = weigh(books[number].tables, ties[number], weights, held_out.get(number))
    return fitted, [held_out[number] for number in range(len(books))]


class _Examples:
    """The labelled ties as a matrix. A column is a feature with its relation, or with `None` for all."""

    def __init__(self, books: Sequence[Labelled], ties: Sequence[Candidates]) -> None:
        self.columns: dict[tuple[str | None, str], int] = {}
        answers: list[bool] = []
        folds, cells = [], []
        for number, (book, own) in enumerate(zip(books, ties, strict=True)):
            for tie, features in own.items():
                if (holds := book.holds(tie)) is not None:
                    cells += [
                        (value, len(answers), self.columns.setdefault((relation, name), len(self.columns)))
                        for name, value in features.items()
                        for relation in (None, tie.relation)
                        if value
                    ]
                    answers.append(holds)
                    folds.append(number % FOLDS)
        values, rows, columns = zip(*cells, strict=True)
        self.values = sparse.csr_array((np.array(values, float), (rows, columns)))  # [ties, columns]
        self.answers, self.folds = np.array(answers, float), np.array(folds)

    def weights(self, without: int | None) -> Weights:
        penalty = np.array([OWN_PENALTY if relation else SHARED_PENALTY for relation, _ in self.columns])
        kept = self.folds != without
        found = dict(zip(self.columns, fit_logistic(self.values[kept], self.answers[kept], 1, penalty), strict=True))
        names = sorted({name for _, name in found})
        return {
            relation: {name: round(found[None, name] + found.get((relation, name), 0), 2) for name in names}
            for relation in GENERATIONS
        }
