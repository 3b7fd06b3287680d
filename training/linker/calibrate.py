"""Fitting the decoder, the clues' weights and the mentions' confidence, on books that the linker has not seen."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from inquit.core.roles import bind_roles
from inquit.core.tables import Tables
from inquit.evaluate.pdnc_matching import match_mentions
from inquit.pipeline.speakers import choices, conversation, quotations_of, referents
from inquit.pipeline.speakers.choices import FLOOR, Choices, Clues, Floats, softmax
from inquit.pipeline.speakers.conversation import TurnEvidence, Weights, decode
from inquit.pipeline.speakers.profiles import person_numbers
from inquit.pipeline.speakers.pronoun_clues import pronoun_clues
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.talk import Talk, follow_talk
from inquit.pipeline.speakers.turns import gather
from inquit.runtime import bundle
from inquit.runtime.linker import Links
from inquit.store.files import write_file
from training.linker.examples import UNLABELLED
from training.linker.sampling import right_columns

# Towards the default weights, since a few novels hold little evidence on the rarer clues.
DECODER_PULL, CLUE_PULL = 0.002, 4.0
MARGIN = 4  # turns that are decoded on each side of those with labels


@dataclass(frozen=True)
class Case:
    """A book as the linker has read it, with the answers for its items, as in an `Example`.

    `who` and `chief` are [items, k]. `marked` has the `start` and `end` of the gold mentions of one person, `who`.
    """

    tables: Tables
    level: Level
    links: Links
    identity: NDArray[np.int64]
    who: NDArray[np.int64]
    chief: NDArray[np.int64]
    weight: Floats
    marked: pl.DataFrame | None = None

    def talk(self) -> Talk:
        return follow_talk(self.tables, self.level, self.links)

    def right(self, answers: NDArray[np.int64], people: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Which of each row's choices are among its answers. A row with no label has none."""
        offered = np.append(self.identity, UNLABELLED)[people[:, None, 1:]]
        return right_columns(answers, offered) & (answers[:, :1] != UNLABELLED)


@dataclass(frozen=True)
class Questions:
    """Rows to choose in: their `choices` and `clues`, which choices are `right`, and each row's `weight`."""

    choices: Choices
    clues: Clues
    right: NDArray[np.bool_]
    weight: Floats


def refit(cases: Sequence[Case], seen: Sequence[Case]) -> None:
    """Write the decoder's and the clues' files in the bundle. Each step reads what the one before has written.

    The `seen` books, which the linker was trained on, only add to the few unseen ones with marked pronouns.
    """
    _write(conversation.FILE, asdict(fit_decoder(cases)))
    refit_clues(cases, seen)


def refit_clues(cases: Sequence[Case], seen: Sequence[Case]) -> None:
    weights = bundle.read_json(choices.FILE)
    talks = [case.talk() for case in cases]
    for role, decoded in (("speaker", "decoder_speaks"), ("addressee", "decoder_hears")):
        weights[role] = fit_weights([turn_questions(*pair, role) for pair in zip(cases, talks, strict=True)], decoded)
    _write(choices.FILE, weights)

    marked = [(case, case.talk()) for case in cases if case.marked is not None]
    with_seen = marked + [(case, case.talk()) for case in seen]
    weights["pronoun"] = fit_weights([pronoun_questions(*pair) for pair in with_seen], "linker")
    _write(choices.FILE, weights)

    judged = pl.concat(_judged_mentions(*pair) for pair in marked)
    weights |= {f"{group} confidence": fit_confidence(judged.filter(group=group)) for group in referents.CALIBRATED}
    _write(choices.FILE, weights)


def _write(filename: str, weights: dict) -> None:
    write_file(bundle.FOLDER / filename, json.dumps(weights, indent=2) + "\n")
    conversation.fitted.cache_clear()


def fit_decoder(cases: Sequence[Case]) -> Weights:
    """The weights with the least log loss of speakers, with that of addressees counting half."""
    labelled, start = [_labelled_turns(case) for case in cases], np.array(astuple(Weights()))
    count = sum(speaker.any(axis=1).sum() for _, speaker, _ in labelled)

    def objective(values: Floats) -> float:
        surprise = 0.0
        for turns, speaker, addressee in labelled:
            pairs = decode(turns, Weights(*values))
            for share, right, believed in ((1, speaker, pairs.sum(2)), (0.5, addressee, pairs.sum(1))):
                surprise -= share * np.log((believed * right).sum(1)[right.any(1)] + FLOOR).sum()
        return surprise / count + DECODER_PULL * ((values - start) ** 2).sum()

    best = minimize(objective, astuple(conversation.fitted()), method="L-BFGS-B", options={"maxiter": 8, "eps": 1e-5})
    return Weights(*best.x.round(3).tolist())


def _labelled_turns(case: Case) -> tuple[TurnEvidence, NDArray[np.bool_], NDArray[np.bool_]]:
    """The turns in and round the labelled scenes, and which of their choices are right for each role."""
    frame, turns = gather(case.tables, case.level, case.links)
    speaker, addressee = (case.right(answers[frame["item"]], turns.people) for answers in (case.who, case.chief))
    kept = np.convolve(speaker.any(axis=1), np.ones(2 * MARGIN + 1), "same") > 0
    return TurnEvidence(**{name: array[kept] for name, array in asdict(turns).items()}), speaker[kept], addressee[kept]


def turn_questions(case: Case, talk: Talk, role: str) -> Questions:
    answers = (case.who if role == "speaker" else case.chief)[talk.turns["item"]]
    return Questions(talk.choices, talk.clues, case.right(answers, talk.choices.people), np.ones(len(answers)))


def pronoun_questions(case: Case, talk: Talk) -> Questions:
    pronouns, offered, clues = pronoun_clues(case.level, case.links, talk)
    items = pronouns["item"]
    return Questions(offered, clues, case.right(case.who[items], offered.people), case.weight[items])


def fit_weights(books: Sequence[Questions], chief_clue: str) -> dict[str, float]:
    """The weights with the least log loss. They are pulled towards 1 for the `chief_clue`, and 0 for the rest."""
    names = list(books[0].clues)
    kept = [(book, book.right.any(axis=1)) for book in books]
    clues = np.concatenate([np.stack([book.clues[name][rows] for name in names], axis=-1) for book, rows in kept])
    barred = np.concatenate([np.where(book.choices.offered[rows], 0, -np.inf) for book, rows in kept])
    right = np.concatenate([book.right[rows] for book, rows in kept])
    weight = np.concatenate([book.weight[rows] for book, rows in kept])[:, None]
    start = np.array([name == chief_clue for name in names], float)

    def objective(weights: Floats) -> tuple[float, Floats]:
        chances = softmax(clues @ weights + barred)  # [rows, choices]
        hit = (chances * right).sum(axis=1, keepdims=True)
        loss = -(weight * np.log(hit + FLOOR)).sum() + CLUE_PULL * ((weights - start) ** 2).sum()
        by_score = weight * chances * (hit - right) / (hit + FLOOR)
        return loss, np.tensordot(by_score, clues, 2) + 2 * CLUE_PULL * (weights - start)

    best = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 80})
    return dict(zip(names, best.x.round(3).tolist(), strict=True))


def _judged_mentions(case: Case, talk: Talk) -> pl.DataFrame:
    """The `group` and raw `confidence` of each marked mention that is given to somebody, and if they are `right`."""
    assert case.marked is not None
    quotations = quotations_of(case.tables, case.level, talk, 0).with_row_index("id", 1).cast({"id": pl.Int32})
    mentions = referents.resolve_mentions(case.tables, case.level, case.links, talk, quotations)
    mentions = bind_roles(mentions, quotations, case.tables["narrators"])
    mentions = mentions.with_columns(referents.calibration_group(mentions, quotations))
    answers = mentions.select(pl.all().gather(match_mentions(case.marked, mentions)))
    found = answers.with_columns(case.marked["who"]).drop_nulls("character")
    people = found["character"].replace_strict(person_numbers(case.tables))
    return found.select("group", "confidence", right=found["who"] == case.identity[people])


def fit_confidence(judged: pl.DataFrame) -> dict[str, float]:
    """The line, in log odds, from the mentions' `confidence` to how often they are `right`."""
    odds = judged.select(referents.logit(pl.col("confidence"))).to_numpy()
    model = LogisticRegression().fit(odds, judged["right"])
    return {"slope": round(model.coef_.item(), 3), "bias": round(model.intercept_.item(), 3)}
