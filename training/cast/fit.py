"""Fitting the cast's models on labelled books."""

import logging
from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from inquit.english.name_forms import Form
from inquit.pipeline.cast.joining import Model, judged_by
from training.cast import variations
from training.cast.examples import Lessons, encounter_examples, joining_examples, later_examples
from training.cast.labels import Labelled
from training.cast.sharing import made_up_examples
from training.classifier import Fitted
from training.classifier.examples import Examples
from training.classifier.network import fit_network
from training.classifier.trees import fit_trees

log = logging.getLogger("training")
VARIATIONS = (
    *[variations.unbridged] * 3,
    *[variations.thinned] * 3,
    *[variations.by_stretches] * 2,
    *[variations.unnamed_at_first] * 3,
    variations.renamed,
    variations.related,
    *[variations.told_apart] * 3,
    variations.with_namesake,
)
# The shortest and longest length, in characters, of each excerpt that is taken from a book.
EXCERPTS = ((20_000, 200_000), (5000, 20_000), (2000, 8000), (1000, 4000), (500, 2000))
VARIED, MADE_UP = 2, 0.3  # copies of a book whose names are changed by rule, and what their examples count for
LISTED = 0.2  # the share of books and excerpts that come with a cast
# What can only count for a pair's being one person, and what only against.
FOR = """tie_answered_by tie_answers_to tie_likely_answered_by share_answered_by share_answers_to answers
share_likely_answered_by tie_renamed tie_apposed tie_equated tie_introduces tie_called_again
answers_over_all answers_over_rivals in_scene in_episode in_part lift_in_scene lift_in_episode lift_in_part
in_scene_over_rivals in_episode_over_rivals called_when_on_stage same_gender alike_against_apart
same_periods same_owners same_initial both_the_teller there_when_called there_when_called_over_all
least_plain_agreement most_plain_agreement like_plain_agreement least_against_rivals least_agreement
most_agreement agreement agreeing_uses uses_against_rivals opinion lead_in_opinion share_of_opinion
most_names_matched names_matched given_matched same_titles mean_encounter all_encounters share_blending
blending blending_over_all blending_over_rivals kinsmans_wife kinsmans_wife_most kinsmans_wife_over_all
like_respelt like_pet_form like_initial covered chief_covered share_of_cover most_covered
most_share_of_cover support tie_styled couple couple_of_all couple_over_all named_couple named_couple_of_all
as_wife as_child lacked_name opinion_of_chief_names opinion_of_names kindred_of_all""".split()
AGAINST = """tie_conjoined tie_calls tie_speaks_of tie_called_back rate_likely_names apart_in_meetings
conjoined_in_meetings evidence_apart rate_apart rivals given_clashing surname_clashing share_clashing
clashing like_other_husband conflict rival_given rival_surname kin two_wives daughter""".split()
DIRECTIONS = {
    f"{side}{name}": direction
    for names, direction in ((FOR, 1), (AGAINST, -1))
    for name in names
    for side in ("", "rarer_", "commoner_")
}


def fit(books: list[Labelled], seed: int = 0) -> list[Fitted]:
    """The models in the order of `people.FILES`. Each learns from the groups that those before it make."""
    random = np.random.default_rng(seed)
    local = fit_encounters(books, random)
    read = [book.with_encounters(local) for book in books]
    first = fit_first_opinion(read, random)
    final = fit_joining(*(examples_of_joining(books, local, first, random) for _ in range(2)))
    return [local, first, final, *fit_later(books, local, first, final, random)]


def fit_encounters(books: list[Labelled], random: Generator) -> Fitted:
    examples = Examples.joined([encounter_examples(book, random) for book in books])
    return Fitted(examples.names, [fit_trees(examples, 120, learning_rate=0.12, num_leaves=24, min_data_in_leaf=300)])


def fit_first_opinion(books: list[Labelled], random: Generator) -> Fitted:
    """It is kept small, so that it is hardly better on the books that it learns from than on others."""
    examples = Examples.joined([part for book in books for part in joining_examples(book, None, {}, random)])
    settings = {"learning_rate": 0.15, "num_leaves": 12, "min_data_in_leaf": 200, "feature_fraction": 0.2}
    return Fitted(examples.names, [fit_trees(examples, 100, DIRECTIONS, **settings)])


def examples_of_joining(books: list[Labelled], local: Model, first: Model, random: Generator) -> Examples:
    examples = []
    for book in books:
        log.info("Joining the names of %s", book.title)
        drawn = random.choice(len(VARIATIONS), VARIED, replace=False)
        varied = [(VARIATIONS[number](book, random), MADE_UP) for number in drawn]
        excerpts = [(variations.excerpt(book, random, *lengths), 1.0) for lengths in EXCERPTS]
        for each, weight in ((book, 1.0), *varied, *excerpts):
            listed = _full_names(book, set(each.people.tolist())) if random.random() < LISTED else {}
            found = joining_examples(each.with_encounters(local), first, listed, random)
            examples += [_weighed(part, weight) for part in found]
    return Examples.joined(examples)


def fit_joining(for_trees: Examples, for_network: Examples) -> Fitted:
    """Each member has its own draw of excerpts, variations and rounds, so that they make other mistakes."""
    log.info("%d pairs, %d of them true", len(for_trees.answers), for_trees.answers.sum())
    settings = {"learning_rate": 0.08, "min_data_in_leaf": 40, "feature_fraction": 0.15, "lambda_l2": 5.0}
    members = [fit_trees(for_trees, 400, DIRECTIONS, **settings), fit_network(for_network)]
    return Fitted(for_trees.names, members)


def fit_later(
    books: list[Labelled], local: Model, first: Model, final: Model, random: Generator
) -> tuple[Fitted, Fitted]:
    lessons = Lessons()
    for book in books:
        excerpts = [variations.excerpt(book, random, *lengths) for lengths in EXCERPTS[1::2]]
        for each in (variations.related(book, random), *excerpts):
            later_examples(each.with_encounters(local), judged_by(first, final), lessons)
        lessons.bearers += [_weighed(part, MADE_UP) for part in made_up_examples(book, random)]
    sifting, bearers = Examples.joined(lessons.sifting), Examples.joined(lessons.bearers)
    return (
        Fitted(sifting.names, [fit_trees(sifting, 200, num_leaves=15)]),
        Fitted(bearers.names, [fit_trees(bearers, 250, num_leaves=15, min_data_in_leaf=100)]),
    )


def _weighed(examples: Examples, weight: float) -> Examples:
    return replace(examples, weights=examples.weights * weight)


def _full_names(book: Labelled, wanted: set[int]) -> dict[Form, int]:
    """A cast as a user would list it: each of these people by their commonest full name."""
    borne = Counter(zip((use.form for use in book.clues.uses), book.people.tolist(), strict=True))
    names: dict[int, Form] = {}
    for (form, person), _ in borne.most_common():
        if person >= 0 and person in wanted and form.is_full and not form.story and form not in names.values():
            names.setdefault(person, form)
    return {form: person for person, form in names.items()}
