"""Examples for the model that chooses among the bearers of a name.

The sheets say little of such names as Miss Lorne, which mean now one sister and now the other in a single scene. So
most examples are made by rule: two people's lesser names are taken for one name.
"""

from collections import Counter
from itertools import permutations

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inquit.pipeline.cast import bearers
from training.cast.labels import Labelled
from training.classifier.examples import Examples

LEADING, CONTESTS = 12, 20  # of a book's people, and of their pairs
LEAST_USES = 6
RIVALS_SHARES = (0, 0.2, 0.5, 1)  # of the rival's lesser name, that join the contested one


def bearer_examples(book: Labelled, groups: NDArray, contests: list[bearers.Contest], meant: NDArray) -> Examples:
    """`groups` has the group of each use, and `meant` the person of each group. A much used name counts little more."""
    is_rivals = [book.people[contest.uses] == meant[contest.rival] for contest in contests]
    weights = [(book.people[contest.uses] >= 0) / len(contest.uses) ** 0.3 for contest in contests]
    features = bearers.features(book.clues, groups, contests)
    return Examples.of(features, np.concatenate(is_rivals), np.concatenate(weights))


def made_up_examples(book: Labelled, random: Generator) -> list[Examples]:
    contests = _made_up_contests(book, random)
    return [bearer_examples(book, book.people, contests, np.arange(book.people.max() + 1))] if contests else []


def _made_up_contests(book: Labelled, random: Generator) -> list[bearers.Contest]:
    """Their groups are the book's people."""
    lesser = _lesser_names(book)
    genders = book.clues.places["gender"].to_numpy()
    pairs = [pair for pair in permutations(lesser, 2) if genders[lesser[pair[0]][0]] == genders[lesser[pair[1]][0]]]
    contests = []
    for number in random.permutation(len(pairs))[:CONTESTS]:
        usual, rival = pairs[number]
        is_taken = random.random(len(lesser[rival])) < random.choice(RIVALS_SHARES)
        taken = lesser[rival][is_taken][: 2 * len(lesser[usual])]
        contests.append(bearers.Contest(np.union1d(lesser[usual], taken), usual, rival))
    return contests


def _lesser_names(book: Labelled) -> dict[int, NDArray[np.int64]]:
    """For each leading person who has two short names, the uses of the second commonest."""
    found = {}
    for person, _ in Counter(book.people[book.people >= 0].tolist()).most_common(LEADING):
        uses = np.flatnonzero(book.people == person)
        forms = [book.clues.uses[use].form for use in uses]
        short = Counter(form for form in forms if not form.is_full and not form.described).most_common(2)
        if len(short) == 2 and short[1][1] >= LEAST_USES:
            found[person] = uses[[form == short[1][0] for form in forms]]
    return found
