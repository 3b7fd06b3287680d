"""Speech tags, as far as they can be told without a parse."""

import re

from inquit.annotate.cues import SPEECH_VERBS

VERB = rf"(?:{'|'.join(sorted(SPEECH_VERBS))})\b"
_NAME = r"(?:(?:Mrs?|Dr|St|M)\.\s+)?[A-Z][\w'’-]*(?:\s+[A-Z][\w'’-]*){0,2}"
_NOT_A_NAME = r"(?!(?:He|She|It|They|We|You|The|Then|And|But|So|This|That|Who|What|Nobody)\b)"
_SUBJECT = rf"(?:he|she|they|we|{_NOT_A_NAME}{_NAME}|(?:the|his|her|my)\s+(?:[a-z]+\s+)?[\w-]+)"

# A tag that begins with a capital, so that it looks like a new sentence: `"Who is it?" Hester asked.`
NAMED_TAG = re.compile(rf"{_NOT_A_NAME}{_NAME}\s+(?:\w+ly\s+)?{VERB}")
TAG = re.compile(rf"(?:{VERB}\s+(?:he|she|the|his|her|my|an?|old|[A-Z]\w*)\b|{_SUBJECT}\s+(?:\w+ly\s+)?{VERB})")
