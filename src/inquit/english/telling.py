"""How a book says who tells it: in headings, and where one teller hands over to another."""

import re

from inquit.english.inflection import nouns
from inquit.english.patterns import any_of

_STORY = any_of(nouns("story tale narrative narration history recital yarn"))
_PAPER = any_of(
    nouns("journal diary letter telegram memorandum note notebook log manuscript cutting extract statement confession")
    | nouns("account testimony memoir postscript reply answer")
)
_WRITING = f"(?:{_STORY}|{_PAPER})"
_POINT_OF_VIEW = r"(?:P\.?O\.?V\b\.?|point\s+of\s+view|perspective)"
_TOLD = r"(?:told|related|contributed|continued|resumed|written|begun|narrated|concluded)"
_TO = r"(?:,?\s+to\s+(?P<addressee>[^,;(]+))"

# Each finds the `writer` in a heading, and perhaps an `addressee`. The first that finds somebody counts.
WRITER_HEADINGS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<writer>[^:—\[(]+?)(?:['’]s?)?\s+{_POINT_OF_VIEW}",  # Ruth's POV
        rf"{_POINT_OF_VIEW}\s*(?:[:—–-]|of)\s*(?P<writer>[^,;)\]]+)",  # POV: Ruth
        rf"\b{_TOLD}\s+by\s+(?P<writer>[^,;:(]+)",  # Narrative continued by Ruth Vane
        rf"(?P<writer>[^:—\[(]+?)['’]s?\s+(?:\w+\s+){{0,2}}{_WRITING}\b{_TO}?",  # Ruth Vane's Journal
        rf"\b{_WRITING}\b.{{0,30}}?(?:\b(?:from|by|of)\b|,)\s+(?P<writer>[^,;(]+?)(?:(?:,.*?)?{_TO}|[,;(]|$)",
        rf"^(?:from\s+)?(?P<writer>[^,]+?)(?:,\s*esq\.?)?{_TO}",  # Ruth Vane to Giles Orme
        r"^(?P<writer>[^,]+?),?\s+(?:in\s+continuation|continues|resumes|speaks|writes|takes\s+up)\b",
    )
)
EDITORS_NOTE = re.compile(r"\[[^\]]*\]")  # as in "[Inclosed in the preceding letter.] Ruth to Giles"
CHAPTER_NUMBER = re.compile(r"^(?:(?i:chapter|part|book|volume)\s+[\w-]+|(?i:letter\s+)?(?:\d+|[IVXLC]+\b))[\W_]*")
NAMES_A_PAPER = re.compile(rf"\b(?:{_PAPER}|narrative|{_POINT_OF_VIEW})", re.IGNORECASE)

_TELLS = (
    r"(?:beg[aiu]n|commenc|continu|resum|proceed|pursu|relat|recount|narrat|went\s+on|go\s+on|took\s+up|told|spoke"
    r"|ran|runs|read|wrote)\w*"
)
_AS_FOLLOWS = (
    rf"(?:as\s+follows|in\s+these\s+words|the\s+following\s+(?:\w+\s+)?(?:{_WRITING}|words|lines|pages|manner|terms)"
    r"|(?:his|her|their)\s+own\s+words|what\s+follows)"
)
# Near the end of a paragraph: somebody else is about to tell.
_HANDS_OVER = re.compile(
    rf"\b(?=[a-z])(?:{_AS_FOLLOWS}\b|thus\s+(?:\w+\s+)?{_TELLS}|{_TELLS}\s+(?:\w+\s+){{0,2}}thus\s*[.:—-]"
    rf"|{_TELLS}\s+(?:with\s+|me\s+|us\s+)?(?:his|her|this)\s+(?:\w+\s+)?{_STORY}\b"
    rf"|(?:here|this)\s+(?:is|was|follows)\s+(?:his|her|the|what)\s+(?:{_WRITING}|s?he\s+(?:told|wrote))\b)"
)
# At the start of a paragraph with no quotation marks: "I was born, she began, in the north."
_GOES_ON = r"(?:said|began|commenced|continued|resumed|went\s+on)"
OPENS_TALE = re.compile(
    rf"[^\"“‘.?!]{{5,150}}(?:[,(—]|--)\s*(?:s?he\s+{_GOES_ON}|{_GOES_ON}\s+(?:s?he|[A-Z][\w. ]{{1,25}}))\s*(?:[,)—]|--)"
)
_ENDS = r"(?:end(?:ed|s)|conclud\w+|finish\w+|ceas\w+|interrupt\w+|broke\s+off|breaks\s+off|paused|closed)"
# Near the start of a paragraph: the teller has stopped.
_TAKES_BACK = re.compile(
    rf"\b(?=[a-z])(?:{_ENDS}\s+(?:[\w'’.]+\s+){{0,4}}{_WRITING}\b|{_WRITING}\s+(?:\w+\s+){{0,2}}{_ENDS}"
    rf"|{_ENDS}\s+(?:speaking|reading|himself|herself)\b|(?:point|part)\s+(?:of|in)\s+[^.]{{0,30}}{_STORY}\b"
    rf"|(?:such|this|that)\s+(?:was|is)\s+[^.]{{0,30}}{_STORY}\b|(?:have|had)\s+(?:now\s+)?(?:read|heard)\s+"
    rf"[^.]{{0,40}}{_STORY}\b)"
)
# The plainest of those: "she began her story thus.", "So ended her story".
BEGINS_STORY = re.compile(
    r"\b(?:thus\s+beg[au]n|(?:beg[au]n|commenced|continued|resumed|took\s+up)\s+"
    rf"(?:thus|as\s+follows|(?:his|her)\s+{_STORY})"
    rf"|own\s+words|in\s+these\s+words|what\s+s?he\s+told\s+(?:me|us))\b[^.?!]{{0,40}}\W*\Z"
)
STORY_ENDED = re.compile(
    rf"(?:So|Thus|Here|There)\s+{_ENDS}\b[^,;]{{0,40}}{_WRITING}|[^,;]{{0,60}}\b{_ENDS}\s+(?:his|her)\s+{_STORY}"
)
SPEAKS_OF_A_STORY = re.compile(rf"\b{_STORY}\b")
READS_ALOUD = re.compile(r"\b(?:read|reads|reading|manuscript|ran\s+(?:thus|as))\b")

# Just before a name by which somebody means themselves.
MY_NAME_IS = re.compile(r"(?:\b[Mm]y\s+(?:own\s+)?name(?:\s+is|\s+was|['’]s)|\b[Cc]all(?:s|ed)?\s+me|\bI,)\W+\Z")
I_AM = re.compile(r"\bI(?:\s+am|['’]m)\s+\Z")

# Signs of a past told at length, for where there is no tagger to ask.
PAST_TENSE = re.compile(r"\b(?:was|were|had|did|said|says|came|went|saw|took|told|made|found|[a-z]{2,}ed)\b")


def hands_over(words: str) -> bool:
    """Whether the words say that somebody else is about to tell."""
    return bool(_HANDS_OVER.search(words.casefold()))  # many times quicker than a pattern that ignores case


def takes_back(words: str) -> bool:
    """Whether the words say that a teller has stopped."""
    return bool(_TAKES_BACK.search(words.casefold()))
