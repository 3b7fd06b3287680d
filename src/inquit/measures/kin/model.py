"""From the clues to a consistent family, with fitted weights.

A first round weighs each tie alone. The later ones also weigh the ties that the round before accepted, so that the
wife of Ruth's father can become her mother.
"""

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

from inquit.core.relations import Tie
from inquit.core.tables import Tables
from inquit.english.names import UNKNOWN
from inquit.measures.kin import marriages
from inquit.measures.kin.family import Family, decided_family, implied
from inquit.measures.kin.features import Evidence, Features
from inquit.measures.kin.rounds import Round

FILE = Path(__file__).parent / "weights.json"
LIKELY = 0.5  # the confidence from which a tie is asserted
HOPELESS = 0.01  # a tie with less is not weighed again, unless others imply it
Weights = Mapping[str, Mapping[str, float]]  # for each relation, the weight of each feature


@cache
def fitted() -> list[Weights]:
    """The weights of each round."""
    return json.loads(FILE.read_bytes())


def find_family(tables: Tables) -> Family:
    """A book's ties: those that people have set, and the model's where they fit in."""
    last = None
    for weights in fitted():
        last = weigh(tables, candidates(tables, last), weights, last)
    assert last is not None
    return last.family


def candidates(tables: Tables, earlier: Round | None) -> dict[Tie, Features]:
    """The ties that the next round weighs."""
    evidence = tables.derived(Evidence)
    if earlier is None:
        return {tie: evidence.features(tie) for tie in evidence.candidates}
    routes = implied(earlier.family.ties)
    for tie in earlier.direct.intersection(routes):
        # A tie is not borne out by one that it may itself have implied.
        routes[tie] = [route for route in routes[tie] if earlier.direct.issuperset(route.links)]
    still_open = [tie for tie, chance in earlier.chances.items() if chance > HOPELESS]
    return {
        tie: evidence.features(tie) | earlier.features(tie, routes.get(tie, ()))
        for tie in dict.fromkeys([*still_open, *routes])
    }


def weigh(tables: Tables, ties: Mapping[Tie, Features], weights: Weights, earlier: Round | None) -> Round:
    """The likeliest ties are accepted first, and any that they rule out are not."""
    chances = {tie: _chance(features, weights[tie.relation]) for tie, features in ties.items()}
    family = decided_family(tables, tables.derived(Evidence).people.genders)
    for tie in sorted(chances, key=lambda tie: (-chances[tie], tie)):
        if chances[tie] < LIKELY:
            break
        is_doubtful = _is_stray(family, tie, ties[tie]) or marriages.is_unfounded(family, tie, chances[tie], ties)
        if family.admits(tie) and not is_doubtful:
            family.add(tie, chances[tie])
    for tie in filter(family.admits, marriages.presumed(family, ties)):
        family.add(tie, LIKELY)
    return Round(chances, family, earlier.direct if earlier else frozenset(family.ties))


def _is_stray(family: Family, tie: Tie, features: Features) -> bool:
    """Whether a tie has no clue, and one of its people no gender. That is mostly a stray name for somebody else."""
    return not features.get("any clue") and any(family.genders[person] == UNKNOWN for person in tie.pair)


def _chance(features: Features, weights: Mapping[str, float]) -> float:
    odds = sum(value * weights.get(name, 0) for name, value in features.items())
    return 1 / (1 + exp(-odds))
