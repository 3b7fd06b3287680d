"""Speaking of several people at once."""

import re

from inquit.english.patterns import any_of
from inquit.english.pronouns import FIRST_PERSON_PLURAL, THIRD_PERSON_PLURAL

WE, THEY = frozenset(FIRST_PERSON_PLURAL), frozenset(THIRD_PERSON_PLURAL)
_COUNTED = r"(?=\s+(?:both|two|three|all)\b(?!\s+(?:the|this|that|about|my|our|day|night|\w+s)\b))"  # not "all day"
# The group `word` is a plural pronoun. "You" is one only where the words beside it say so.
PLURAL_PRONOUN = re.compile(
    rf"\b(?:(?:both|all|two|three|either|neither|each) of (?=you\b)(?P<counted>))?"
    rf"(?P<word>{any_of(WE | THEY)}|yourselves|you(?(counted)|{_COUNTED}))\b",
    re.IGNORECASE,
)
# What stands between people who are named together: "Ruth, Giles and the old miller".
AND = re.compile(r"(?P<comma>,)?\s+and\s+(?:(?:the|poor|old|young|little|dear)\s+)*")
COMMA = re.compile(r",\s+")
# What shows that "we" takes in whoever is spoken to.
INVITES = re.compile(
    r"\b(?:let\s+us|(?:shall|should|can|may|must)\s+we|both\s+of\s+us"
    r"|we(?:\s+(?:both|two|must|shall|will|can|ought|had\s+better)|['’](?:ll|d\s+better)))\b",
    re.IGNORECASE,
)
