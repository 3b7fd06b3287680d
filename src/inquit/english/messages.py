"""The words around text messages, and those of a play's script."""

import re

from inquit.english.speech import SUBJECT

_WORD = r"[^\W\d_][\w'’.-]{0,24}"
_TIME = r"(?:[\[(]?\d{1,2}[:.]\d\d(?::\d\d)? ?(?i:[ap]\.?m\.?)?[\])]?)"
_NOT_A_SENDER = (
    r"(?!(?i:note|notes|n\.?b\.?|p\.?s\.?|p\.?p\.?s\.?|from|to|cc|re|subject|date|time|sent|item|moral|question|answer"
    r"|chapter|part|scene|act|first|second|third|then|and|but|so|now|yes|no|query|result|warning|translation)\b)"
)
# The start of a line such as "Ruth: on my way", "[21:04] Ruth Vane: ..." or "Me (9:04 pm): ...".
SENDER = re.compile(
    rf"^[ \t]*[_*>]*(?:{_TIME}[ -]+)?{_NOT_A_SENDER}(?P<name>{_WORD}(?: (?=[A-Z]){_WORD}){{0,2}})(?: ?{_TIME})?"
    r"[_*]*:[_*]*[ \t]+(?=[^\s\"“‘'])",
    re.MULTILINE,
)
# What shows that people nearby are writing to each other on a screen.
DEVICE = re.compile(
    r"\b(?:(?<!['’])(?:cell|smart)?phone|text(?:ed|ing)|(?:a|the|his|her|my|another|new) texts?"
    r"|text\s+messages?|messaged|(?:group|the)\s+chat|chat\s?(?:room|window|log)|DMs?|laptop|inbox|notification|(?:his|her|my)\s+mobile)\b"
)
# A tag that only a written or an unspoken message has.
SENDING_VERBS = frozenset(
    "texted texts messaged messages emailed emails typed types sent sends signed signs writes".split()
)
SENDING_TAG = re.compile(rf"(?:{SUBJECT}|I)\s+(?:\w+ly\s+)?(?:{'|'.join(sorted(SENDING_VERBS))})\b")
# What makes words in italics a thought, whatever their verb.
THINKING = re.compile(
    r"\b(?:th(?:ought|inks?)|wonder(?:ed|s)|mus(?:ed|es)|reflect(?:ed|s)|ponder(?:ed|s)|reason(?:ed|s)|pray(?:ed|s)|read"
    r"|(?:her|him|my|them)sel(?:f|ves)|inwardly|mentally)\b"
)

# The start of a speech in a script: "HESTER. You are late", "Hester: ...", or the name on its own line.
SCRIPT_SPEAKER = re.compile(
    r"[_*]*((?:M[Rr][Ss]?\. )?[A-Z][\w'’-]+(?: [A-Z][\w'’-]+){0,2})[_*]*(?: ?[\[(][^\])]{1,80}[\])])?(?:[.:][_*]*\s|\n)"
)
