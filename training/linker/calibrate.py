"""Fitting all that comes after the linker: the scorers, the decoder and the confidence of "you".

The scorers of the text owe nothing to the linker's opinion, so they learn from the gold novels that it has `seen`. All
that weighs its opinion is fitted on `unseen` books.
"""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, astuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from inquit.core.roles import bind_roles
from inquit.evaluate.pdnc_matching import match_mentions
from inquit.pipeline import kinship
from inquit.pipeline.speakers import conversation, mention_opinions, quotations_of, referents, talk, weighing
from inquit.pipeline.speakers.choices import FLOOR, Clues, Floats
from inquit.pipeline.speakers.conversation import TurnEvidence, Weights, decode
from inquit.pipeline.speakers.mention_candidates import Asked, ask
from inquit.pipeline.speakers.mention_clues import mention_clues
from inquit.pipeline.speakers.profiles import person_numbers
from inquit.pipeline.speakers.weighing import Scorer
from inquit.runtime import bundle
from inquit.store.files import write_file
from training.linker.cases import Case
from training.linker.scorers import Questions, Recipe, fit_scorer

log = logging.getLogger("training")

BY_THE_TEXT = Recipe(members=2, units=24, epochs=9, decay=0.3, dropout=0.1)
DECODER_PULL = 0.002  # towards the default weights
MARGIN = 4  # turns that are decoded on each side of those with labels
DIGITS = 3


def refit(seen: Sequence[Case], unseen: Sequence[Case]) -> None:
    """Write the decoder's and the scorers' files in the bundle. Each step reads what those before it have written."""
    refit_turns(seen, unseen)
    refit_mentions(seen, unseen)


def refit_turns(seen: Sequence[Case], unseen: Sequence[Case]) -> None:
    for role in talk.ROLES:
        questions = [turn_questions(case, case.turns.clues, role) for case in seen]
        store(f"{role} by the text", fit_scorer(questions, BY_THE_TEXT))
    log.info("fitting the decoder")
    write_file(bundle.FOLDER / conversation.FILE, json.dumps(asdict(fit_decoder(unseen)), indent=2) + "\n")
    conversation.fitted.cache_clear()
    opinions = [(case, talk.opinion_clues(case.turns)) for case in unseen]
    for role in talk.ROLES:
        questions = [turn_questions(case, clues, role) for case, clues in opinions]
        store(role, fit_scorer(questions, Recipe(chief=f"decoder_{role}")))


def refit_mentions(seen: Sequence[Case], unseen: Sequence[Case]) -> None:
    by_text = [(case, *asked_in(case, with_votes=False)) for case in seen]
    store("noun by the text", fit_scorer([mention_questions(*each, "noun") for each in by_text], BY_THE_TEXT))
    by_text = [(case, asked, mention_opinions.with_nouns(asked, clues)[1]) for case, asked, clues in by_text]
    store("pronoun by the text", fit_scorer([mention_questions(*each, "pronoun") for each in by_text], BY_THE_TEXT))
    opinions = []
    for case in unseen:
        asked, clues = asked_in(case, with_votes=True)
        opinions.append((case, asked, mention_opinions.opinion_clues(asked, clues)))
    for kind in mention_opinions.KINDS:
        store(kind, fit_scorer([mention_questions(*each, kind) for each in opinions], Recipe(chief="pooled")))
    _write(referents.YOU, fit_confidence(pl.concat(_judged_you(case) for case in unseen if case.marked is not None)))


def store(question: str, scorer: Scorer) -> None:
    log.info("fitted the scorer of the %s", question)
    arrays = {name: values for name, values in asdict(scorer).items() if name != "clues"}
    rounded = {name: values.astype(float).round(DIGITS).tolist() for name, values in arrays.items()}
    _write(question, {"clues": scorer.clues} | rounded)


def _write(key: str, value: dict) -> None:
    """One entry of the scorers' file, which has a line for each."""
    entries = weighing.fitted() | {key: value}
    lines = [f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in sorted(entries.items())]
    write_file(bundle.FOLDER / weighing.FILE, "{\n" + ",\n".join(lines) + "\n}\n")
    weighing.fitted.cache_clear()


def turn_questions(case: Case, clues: Clues, role: str) -> Questions:
    return Questions(case.turns.choices, clues, case.right_for(role), np.ones(len(case.turns.table)))


def mention_questions(case: Case, asked: Asked, clues: Clues, kind: str) -> Questions:
    items = asked.mentions["item"]
    questions = Questions(asked.choices, clues, case.right(case.who[items], asked.choices.people), case.weight[items])
    return questions.only((asked.mentions["kind"] == mention_opinions.KINDS[kind]).to_numpy())


def asked_in(case: Case, with_votes: bool) -> tuple[Asked, Clues]:
    """The mentions in speech, and the clues of the text to them."""
    decided, quotations, linked = _linked(case)
    ties = referents.numbered_ties(kinship.as_read(case.tables, linked.drop("open"), quotations))
    asked = ask(case.tables, case.level, decided, ties, with_votes)
    return asked, mention_clues(case.level, decided, asked)


def _linked(case: Case) -> tuple[talk.Talk, pl.DataFrame, pl.DataFrame]:
    """The talk, its quotations, and the mentions as the linker has them."""
    decided = talk.decide(case.turns)
    quotations = quotations_of(case.tables, case.level, decided, 0).with_row_index("id", 1).cast({"id": pl.Int32})
    return decided, quotations, referents.by_the_linker(case.tables, case.level, decided, quotations)


def fit_decoder(cases: Sequence[Case]) -> Weights:
    """The weights with the least log loss of speakers, with that of addressees counting half."""
    labelled, start = [_labelled_turns(case) for case in cases], np.array(astuple(Weights()))
    count = sum(right[0].any(axis=1).sum() for _, _, right in labelled)

    def objective(values: Floats) -> float:
        surprise = 0.0
        for turns, text, (speaker, addressee) in labelled:
            pairs = decode(turns, text, Weights(*values))
            for share, right, believed in ((1, speaker, pairs.sum(2)), (0.5, addressee, pairs.sum(1))):
                surprise -= share * np.log((believed * right).sum(1)[right.any(1)] + FLOOR).sum()
        return surprise / count + DECODER_PULL * ((values - start) ** 2).sum()

    best = minimize(objective, start, method="L-BFGS-B", options={"maxiter": 6, "eps": 1e-5})
    return Weights(*best.x.round(DIGITS).tolist())


def _labelled_turns(case: Case) -> tuple[TurnEvidence, Floats, NDArray[np.bool_]]:
    """The turns in and round the labelled scenes, the text's opinion, and which choices are right for each role."""
    right = np.array([case.right_for(role) for role in talk.ROLES])
    kept = np.convolve(right[0].any(axis=1), np.ones(2 * MARGIN + 1), "same") > 0
    turns = TurnEvidence(**{name: array[kept] for name, array in asdict(case.turns.evidence).items()})
    return turns, talk.text_opinion(case.turns)[:, kept], right[:, kept]


def _judged_you(case: Case) -> pl.DataFrame:
    """The raw `confidence` of each marked mention that is given to the addressee, and whether that is `right`."""
    assert case.marked is not None
    _, quotations, linked = _linked(case)
    mentions = bind_roles(linked, quotations, case.tables["narrators"])
    answers = mentions.select(pl.all().gather(match_mentions(case.marked, mentions)))
    found = answers.with_columns(case.marked["who"]).filter(role="addressee").drop_nulls("character")
    people = found["character"].replace_strict(person_numbers(case.tables))
    return found.select("confidence", right=found["who"] == case.identity[people])


def fit_confidence(judged: pl.DataFrame) -> dict[str, float]:
    """The line, in log odds, from the mentions' `confidence` to how often they are `right`."""
    odds = judged.select(referents.logit(pl.col("confidence"))).to_numpy()
    model = LogisticRegression().fit(odds, judged["right"])
    return {"slope": round(model.coef_.item(), DIGITS), "bias": round(model.intercept_.item(), DIGITS)}
