"""What the round before says of each tie that might hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log1p

from inquit.core.relations import PARENT, SPOUSE, Tie
from inquit.measures.kin.family import Family, Route
from inquit.measures.kin.features import Features


@dataclass(frozen=True)
class Round:
    """The chance of each tie that was weighed, and the family that the likely ones make.

    `direct` are the ties that the first round accepted, on their own clues.
    """

    chances: dict[Tie, float]
    family: Family
    direct: frozenset[Tie]

    def features(self, tie: Tie, routes: Sequence[Route]) -> Features:
        """`routes` are the ways in which the accepted ties imply this one."""
        family = self.family
        found = {route.rule: route.chance for route in sorted(routes)}  # the surest of each rule
        found["implied"] = max(found.values(), default=0)
        found["routes"] = log1p(sum(route.chance for route in routes))
        found["has one already"] = max(self._rivals(tie), default=0)
        others = [family.ties[held] for held in family.between(tie.pair) if held != tie]
        found["otherwise related"] = max(others, default=0)
        found["wrong generation"] = tie not in family.ties and family.generations.agree(tie) is False
        return found

    def _rivals(self, tie: Tie) -> Iterator[float]:
        """The confidence of each other father, mother, husband or wife."""
        genders = self.family.genders
        for character, relation, other in (tie, tie.converse):
            if relation not in (SPOUSE, PARENT):
                continue
            for rival, confidence in self.family.relatives(other, relation).items():
                if rival != character and genders[rival] == genders[character]:
                    yield confidence
