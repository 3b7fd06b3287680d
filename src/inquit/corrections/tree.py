"""The decision tree for a passage's setting, after Guhr et al. (2025)."""

from collections.abc import Sequence

from inquit.errors import UsageError

QUESTIONS = (
    ("usable", "Is the passage readable English, and part of the story?"),
    ("set", "Is it set anywhere?"),
    ("one_place", "Is most of it set in one place?"),
    ("indoors", "Is that place indoors?"),
    ("private", "Is it closed to the public?"),
    ("home", "Is it somebody's home?"),
)
STEPS = tuple(key for key, _ in QUESTIONS)
REPLIES = ("yes", "no", "unsure")
LABELS = ("domestic", "other", "trash", "unsure")


def walk(replies: Sequence[str]) -> tuple[str, str]:
    """The label that these replies lead to, and the question that ended the walk."""
    count, last = len(replies), replies[-1] if replies else None
    if not 0 < count <= len(STEPS) or set(replies[:-1]) - {"yes"} or (last == "yes" and count < len(STEPS)):
        remedy = f"Answer in order ({', '.join(STEPS)}), and stop at the first that is not yes."
        raise UsageError("Those answers do not reach the end of the decision tree.", remedy)
    labels = {"yes": "domestic", "unsure": "unsure", "no": "trash" if count == 1 else "other"}
    return labels[replies[-1]], STEPS[count - 1]
