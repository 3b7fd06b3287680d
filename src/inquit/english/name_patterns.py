"""How names and descriptions of people are written."""

import re

from inquit.english.abbreviations import BEFORE_NAMES
from inquit.english.names import AGES, PARTICLES, SEATED, TITLES
from inquit.english.patterns import any_of

_CAPITAL = r"[A-ZÀ-ÖØ-ÞĀĂĄĆČĎĐĒĘĞĪİŁŃŇŌŐŒŘŚŞŠŢŤŪŮŰŹŻŽȘȚ]"
_LETTER = r"[^\W\d_]"
_STOPPED = BEFORE_NAMES - {"Mt"} | {"MR", "MRS", "DR", "Mon", "Mons"}
_ABBREVIATED = rf"(?:{any_of(_STOPPED)}|[A-HJ-Z])\."
_DIALECT_TITLE = any_of(title.capitalize() for title in TITLES if "'" in title).replace("'", "['’]") + r"(?!\w)"
_PREFIX = r"(?:[dl]['’]|(?:al|el|ad|ar|as)-|[ODM]['’‘](?=[A-Z]))"  # d'Orme, al-Amin, O'Vane
_APOSTROPHE = rf"['’](?!(?:ll|ve|re|am|em|st|er|you|know|was|were|ere|clock|other)\b){_LETTER}{{2,}}"  # Ka'len
_ORDINARY = rf"{_PREFIX}?{_CAPITAL}(?:{_LETTER}*{_APOSTROPHE}|{_LETTER}+)(?:-(?:(?:de|la|le)-)?{_CAPITAL}{_LETTER}+)*"
_CODE = r"[A-Z]{1,3}-?\d{1,4}\b"  # K-12
CODE_NAME = re.compile(r"[a-z]{1,3}-\d{1,4}")  # the same in lower case, where it could be little else
_LONE_INITIAL = r"[B-HJ-NP-Z](?![\w'’-])"
WORD = re.compile(rf"{_ABBREVIATED}|{_DIALECT_TITLE}|{_CODE}|{_ORDINARY}|{_LONE_INITIAL}")
_BETWEEN = rf"(?:\s+(?:{any_of(PARTICLES)}\s+){{0,2}}|(?<=\.))"
RUN = re.compile(
    rf"(?=[adel]|{_CAPITAL})(?<![^\W_])(?<![^\W_]['’])(?:{WORD.pattern})(?:{_BETWEEN}(?:{WORD.pattern})){{0,7}}"
)
_SEATED = any_of(title.capitalize() for title in SEATED)
_FIRST_OF_PLACE = r"(?:St\.?|Mount|New|Great|Little|North|South|East|West)"
SEAT = re.compile(rf"\b(?:[Tt]he\s+)?{_SEATED}\s+of\s+(?:{_FIRST_OF_PLACE}\s+)?{_ORDINARY}")  # the Earl of Aldwick
STOPPED_TITLES = tuple(f"{title}." for title in sorted(_STOPPED))
HYPHENATED_ENDING = re.compile(r"-[a-z]{2,}\b")

# These are searched for just before a name.
AFTER_THE = re.compile(r"\b[Tt]he\s+\Z")
AFTER_AGE = re.compile(rf"\b({any_of(AGES)})\s+\Z", re.IGNORECASE)
AFTER_HIS_OR_YOUR = re.compile(r"\b(?:his|her|your|their|thy)\s+(?:(?:royal|serene|imperial)\s+)?\Z", re.IGNORECASE)
AFTER_KIN_TITLE = re.compile(r"\b(?:aunt|uncle|grandmother|grandfather)\s\Z")
INTRODUCED = re.compile(r"(?:\bname(?:\s+is|\s+was|['’]s)|\bI\s+am|\bI['’]m|\bcall(?:s|ed)?\s+me|\bIt['’]s\s+me,)\s+\Z")

ARTICLE = "(?:the|an?|another)"
INDEFINITE = re.compile(r"(?:an?|another)\s", re.IGNORECASE)
DESCRIPTION = re.compile(rf"{ARTICLE}\s+((?:{_LETTER}+[\s-]+){{0,3}}{_LETTER}+)", re.IGNORECASE)
AGENT_ENDING = r"(?:er|or|ist|man)$"
NO_AGENT = r"(?:letter|paper|answer|chapter|poster|whisper|murmur|list|rumor|mirror)$"

# What stands between two names, in full.
CONJOINING = re.compile(r",?\s+(?:and|or|nor|to|with|than)\s+")
RENAMING = re.compile(
    r"""[\s,(—–_-]*(?:(?:or|but|and|who|whose|his|her|real|was|is|had|been|as|he|she|they|we|better|
    commonly|usually|always|generally|now)\s+){0,4}
    (?:alias|otherwise|n[ée]e|(?<!and\s)now|formerly|rather|really|(?<=.{2})called|named|nicknamed|christened|
    known\s+as|became|become|the\s+name\s+of|name\s+(?:is|was)|that\s+is|I\s+mean|,\s+late|\(or|
    (?<=.{2})calls?\s+(?:him|her|me|you)(?:self)?|called\s+(?:him|her)self)[\s,_"“‘']*""",
    re.VERBOSE,
)
# These give another name only if `CLOSES_RENAMING` follows it: "Hester, or Hetty, as she was called".
MAY_RENAME = re.compile(r"(?:,\s+or\s|\s*\()[\s_\"“‘']*")
CLOSES_RENAMING = re.compile(r"[,_\"”’']*\s+as\b|\)|,?\s+(?:I\s+mean|\w+\s+called)")
LIST_GOES_ON = re.compile(rf",\s+(?:(?:and|or)\s+(?:the\s|{_CAPITAL})|{_CAPITAL})")
EQUATING = re.compile(r"(?:,\s+who)?\s+(?:is|was|were|being|to\s+be)\s+(?:(?:really|no(?:ne)?\s+other\s+than)\s+)?")
# What stands just before a name that is being given or taken.
AFTER_NAMING = re.compile(
    r"""\b(?:(?:sur|nick)?name\s+(?:of|is|was)|(?:call|nam|christen|dubb|styl|nicknam)(?:e|s|es|ed|ing)?
    (?:\s+(?:him|her|me|you)(?:self)?)?|known\s+as|alias|n[ée]e)[\s,:_"“‘']+\Z""",
    re.VERBOSE,
)

# A child who is given a name: the words just before the name, and a word that shows it to be a child.
AFTER_CHRISTENING = re.compile(
    r"""\b(?:(?:christened|bapti[sz]ed|named|(?:was|be)\s+called)(?:\s+(?:him|her|it|the\s+(?:child|baby|boy|girl|infant)))?
    |was\s+born(?:\s+the)?|(?:Christian|given|first)\s+name\s+(?:was|is))[\s,_"“‘']+\Z""",
    re.VERBOSE,
)
OF_BIRTH = re.compile(r"\b(?:born|birth|bab[ey]|infant|daughter|son|christen\w+|bapti[sz]ed|Christian name|cradle)\b")
DIED_IN_CHILDBIRTH = re.compile(r"\bthe\s+mother\s+(?:died|was\s+dead)\b|\bdied\s+in\s+(?:child|giving\s+birth)")
# What follows the name of somebody who is dead.
DIED = re.compile(
    r"\s+(?:had\s+)?(?:died|expired)\b|\s+(?:was|is)\s+(?:dead|buried)\b|['’]s\s+(?:death|funeral|grave|burial|corpse|coffin|interment)\b"
)
