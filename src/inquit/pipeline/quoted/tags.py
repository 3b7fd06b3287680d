"""Speech tags, as far as they can be told without a parse."""

import re

from inquit.pipeline.cues import SPEECH_VERBS

VERB = rf"(?:{'|'.join(sorted(SPEECH_VERBS))})\b"
_WORD = r"[A-Z][\w'’-]{0,30}"
_NOT_A_NAME = r"(?!(?:He|She|It|They|We|You|The|Then|And|But|So|This|That|Who|What|Nobody)\b)"
NAME = rf"{_NOT_A_NAME}(?:(?:Mrs?|Dr|St|M)\.\s+)?{_WORD}(?:\s+{_WORD}){{0,2}}"
SUBJECT = rf"(?:(?:he|she|they|we)\b|{NAME}|(?:the|his|her|my|an?|old|little)\s+(?:[a-z]+\s+)??[\w-]+)"

# A tag that begins with a capital, so that it looks like a new sentence: `"Who is it?" Hester asked.`
NAMED_TAG = re.compile(rf"{NAME}\s+(?:\w+ly\s+)?{VERB}")
TAG = re.compile(rf"{VERB}\s+{SUBJECT}|{SUBJECT}\s+(?:\w+ly\s+)?{VERB}")
# The same with no mark before it: after a leading dash, or where the closing mark is lost.
BARE_TAG = re.compile(rf"(?<=[,!?…])\s+(?!(?:I|we|they)\s+(?!said|asked|answered|replied|cried))(?:{TAG.pattern})")
FULL_STOP = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)(?<!\b[A-HJ-Z])[.!?](?=[\s_)]|--|—|\Z)")
