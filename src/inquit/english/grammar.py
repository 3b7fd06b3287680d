"""Small closed classes of words."""

import re

from inquit.english.inflection import verbs

ARTICLES = ("the", "a", "an")
BE = verbs("be")
ARRIVED = frozenset({"come", "gone", "arrived", "returned", "risen", "seated"})  # "was gone" is not passive
COORDINATORS = frozenset({"and", "but", "while", "yet"})
SUBORDINATORS = frozenset({"as", "before", "after", "till", "until", "since", "for", "that", "than", "while", "though"})
CLAUSE_OPENERS = COORDINATORS | {";", ",", "when", "whereupon", "which", "till", "until", "so", "moment"}
POSSESSIVE_ENDINGS = frozenset({"'s", "’s", "'", "’", "s"})  # the last has lost its apostrophe
CONDITIONS = ("if", "unless", "lest", "whether")
NEGATIONS = ("not", "n't", "never", "neither")
DENIALS = frozenset({*NEGATIONS, "no", "nor", "without"})
NOT_DENIED = frozenset({"only", "merely", "sooner", "doubt", "help"})  # as in "not only went" and "no sooner went"
UNDONE = ("without", "of", "from", "for", "than")  # as in "without going" and "thought of going"
COMPLETED = ("to", "by", "that", "with", "for", "at")  # as in "was ready to" and "was struck by"
BEARING_PREPOSITIONS = ("with", "in", "of")  # as in "a man of grave aspect"
VERB_PARTICLES = frozenset({"on", "in", "out", "up", "back", "forth"})  # as in "went on" and "put in"
INTERJECTIONS = frozenset({"o", "oh", "ah", "ha", "alas", "eh", "lo"})

# Where Universal Dependencies cuts a word in two: "do" + "n't", "Hester" + "'s", "can" + "not".
CLITIC = re.compile(r"(?=[n'])(?<=\w)(?:n't|'(?:s|d|ll|m|re|ve)|(?<=\bcan)not)\b", re.IGNORECASE)
# A word that has a capital only because it opens a sentence.
OPENING_WORD = re.compile(
    r"[\"'“‘]|(?:The|He|She|It|They|We|You|But|And|This|That|There|Then|What|When|If|In|I|My|His|Her|So|As|How)\s"
)

# The lemmas that lemminflect does not know.
LEMMA_BY_WORD = {
    "n't": "not",
    "i": "I",
    "me": "I",
    "him": "he",
    "us": "we",
    "them": "they",
    "hath": "have",
    "doth": "do",
}
LEMMA_BY_WORD_AND_TAG = {
    ("her", "PRP"): "she",
    ("'s", "PRP"): "us",
    **{(short, "MD"): whole for short, whole in {"'ll": "will", "wo": "will", "'d": "would", "ca": "can"}.items()},
    ("sha", "MD"): "shall",
    ("'d", "VBD"): "have",
}

BEFORE_A_PLACE = frozenset({"in", "into", "near"})
