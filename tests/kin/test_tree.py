from itertools import combinations, pairwise

from inquit.charts.family_layout import GAP, arrange
from inquit.core.relations import Tie

# Two houses that marry twice, and a woman who marries both her cousins.
COUPLES = ["A B", "C D", "E F", "G H", "I J", "K L", "L M"]
CHILDREN = {"A B": "F G", "C D": "H I", "E F": "K", "G H": "L", "I J": "M"}
ROWS = [list("ACBD"), list("JGEIFH"), list("KML")]


def test_couples_stand_together_and_no_lines_of_descent_cross():
    ties = [Tie(one, "spouse", other) for one, other in map(str.split, COUPLES)]
    ties += [Tie(p, "parent", c) for parents, young in CHILDREN.items() for p in parents.split() for c in young.split()]
    x = arrange(ROWS, ties, dict.fromkeys("ABCDEFGHIJKLM", 50))
    assert all(round(abs(x[one] - x[other])) == 50 + GAP for one, other in map(str.split, COUPLES))
    assert all(round(b - a) >= 50 + GAP for row in ROWS for a, b in pairwise(sorted(map(x.get, row))))
    for row in ROWS[1:]:
        lines = [(x[parents[0]], x[c]) for parents, young in CHILDREN.items() for c in young.split() if c in row]
        assert all((a[0] - b[0]) * (a[1] - b[1]) >= 0 for a, b in combinations(lines, 2))
