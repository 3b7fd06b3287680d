"""How people speak of their relatives, and of weddings. The nouns that can stand as a name are `names.KIN`."""

import re

from inquit.english.names import FEMALE, MALE, UNKNOWN
from inquit.english.patterns import any_of

PET_NAMES = {
    **dict.fromkeys(("mamma", "mama", "mam", "ma", "mum", "mummy", "mom", "mommy", "momma"), "mother"),
    **dict.fromkeys(("papa", "pa", "pap", "pop", "poppa", "dad", "daddy"), "father"),
    **dict.fromkeys(("grandmamma", "grandma", "granny"), "grandmother"),
    **dict.fromkeys(("grandpapa", "grandpa"), "grandfather"),
    **dict.fromkeys(("auntie", "aunty"), "aunt"),
}
ONE_ONLY = ("father", "mother", "husband", "wife")
NEXT_OF_KIN = ("father", "mother", "papa", "mamma", "son", "daughter", "brother", "sister")

# For each relation, what a woman and a man are called.
TERMS = {
    "spouse": ("wife", "husband"),
    "parent": ("mother", "father"),
    "child": ("daughter", "son"),
    "sibling": ("sister", "brother"),
    "grandparent": ("grandmother", "grandfather"),
    "grandchild": ("granddaughter", "grandson"),
    "aunt or uncle": ("aunt", "uncle"),
    "niece or nephew": ("niece", "nephew"),
    "cousin": ("cousin", "cousin"),
    "parent-in-law": ("mother-in-law", "father-in-law"),
    "child-in-law": ("daughter-in-law", "son-in-law"),
    "sibling-in-law": ("sister-in-law", "brother-in-law"),
    "step-parent": ("stepmother", "stepfather"),
    "stepchild": ("stepdaughter", "stepson"),
}
# Each term's relation and gender.
MEANINGS = {
    term: (relation, gender)
    for relation, terms in TERMS.items()
    for term, gender in zip(terms, (FEMALE, MALE), strict=True)
} | {relation: (relation, UNKNOWN) for relation in TERMS}
SAME_TERM = PET_NAMES | {
    **{"widow": "wife", "bride": "wife", "bridegroom": "husband", "grandmama": "grandmother"},
    **{"half-sister": "sister", "half-brother": "brother"},
    **{f"grand-{word}": f"grand{word}" for word in ("mother", "father", "daughter", "son", "child")},
    **{f"step-{word}": f"step{word}" for word in ("mother", "father", "daughter", "son", "child")},
}
# Said of one's own children and of anybody young, or for "mother" and for "ma'am".
LOOSE_TERMS = {"child": "child", "baby": "child", "boy": "son", "girl": "daughter", "mum": "mother", "mam": "mother"}
PLURALS = {f"{term}s": term for term in MEANINGS} | {"children": "child", "grandchildren": "grandchild"}


def term_for(relation: str, gender: str) -> str:
    """A male parent is a father."""
    female, male = TERMS[relation]
    return {FEMALE: female, MALE: male}.get(gender, relation)


_EPITHET = any_of(
    """own dear darling poor good kind old young little small elder older younger first second third fourth fifth twin
    late dead maiden favourite favorite two three four five sole true fair sweet sick""".split()
)
_ADJECTIVE = r"(?:[a-z]+-)?[a-z]{2,}(?:able|ful|ous|less|ate|ant|ent|est|ish|ed|ly|ty)"
_NOT_YET = any_of("intended supposed pretended adopted expected destined promised affianced betrothed".split())
_EPITHETS = rf"(?:(?!{_NOT_YET})(?:{_EPITHET}|{_ADJECTIVE})\s+){{0,3}}"
_ARTICLE = r"(?:(?:the|an?)\s+)?"

# The rest of a word such as "step-mother" or "son-in-law", around its noun.
PREFIX = re.compile(r"[^\W\d_]+-\Z")
SUFFIX = re.compile(r"(?:-[^\W\d_]+)*")
# What stands between an owner and their relative, and what shows that "papa" is not the speaker's own.
OWNING = re.compile(rf"(?:['’]s?)?_?\s+{_EPITHETS}")
OWNED_BY = re.compile(rf"\s+(?:of|to)\s+(?:the\s+)?{_EPITHETS}")
POSSESSING = re.compile(r"['’]s\b|(?<=s)['’]\s+[a-z]")
DETERMINED = re.compile(r"\b(?:an?|the|our|their|no|whose|my|your|his|her)\s+(?:\w+\s+)?\Z", re.IGNORECASE)
OURS = re.compile(rf"\b[Oo]ur\s+{_EPITHETS}\Z")

# What stands between a relative and their name: "her son, Giles," and "Giles was her son".
APPOSING = re.compile(rf"(?:,\s+|\s*(?:—|--|\()\s*){_ARTICLE}{_EPITHETS}")
CLOSING = re.compile(r"\s*[,.;:!?)—-]")
STATING = re.compile(
    r"(?:['’](?:s|m|re)|(?:,?\s+who|,\s+that)?\s+(?:is|was|am|are|were|became|being|had\s+been|ha[sd]\s+become))\s+"
    rf"(?:(?:now|also|still|indeed|always)\s+)?{_ARTICLE}{_EPITHETS}"
)
IS_NAMED = re.compile(r"['’]s\s+name\s+(?:is|was)\s+")
HAVING = re.compile(rf"\s+(?:had|has|have)\s+(?:an?|one)\s+{_EPITHETS}")
LISTING = re.compile(rf"(?:{OWNING.pattern}|\s+(?:had|has)\s+{_EPITHETS})({any_of(PLURALS)})\s*(?:[,:—]|--)?\s*")
OWNED_PLURAL = re.compile(rf"{OWNING.pattern}({any_of(PLURALS)})\b(?!-)")
AND = re.compile(r",?\s+and\s+|,\s+")

# What stands between two people who marry, or who only might. `WERE_WED` follows "Ruth and Giles".
_ASIDE = r"(?:,?\s+who|,[\w\s-]{1,40},)?"
_HAS_JUST = r"(?:\s+(?:had|has|have|was|is|am|been|having|\w+ly|afterwards|then|just|since|gone\s+and)){0,4}"
WEDDING = re.compile(rf"{_ASIDE}{_HAS_JUST}\s+(?:married|wedded)(?:\s+to)?\s+(?:the\s+)?{_EPITHETS}")
MATCH = re.compile(rf"(?:['’]s?)?\s+(?:marriage|wedding|union)\s+(?:with|to)\s+(?:the\s+)?{_EPITHETS}")
WERE_WED = re.compile(r"\s+(?:were|are|had\s+been|have\s+been|got)\s+(?!not)(?:\w+\s+)?(?:married|wedded)")
COURTING = re.compile(r"[\w\s'’]{0,40}\b(?:marry|marrying|be\s+married\s+to|engaged\s+to|engagement\s+(?:to|with))\s+")
SUPPOSING = re.compile(r"\b(?:if|whether|unless|suppose|wish|until|till|had|against|prevent)\s+(?:\w+\s+){0,2}\Z", re.I)
PRETENDING = re.compile(r"\b(?:if|though|suppose|imagine|wish|whether|pretend)\s+(?:\w+\s+){0,2}\Z", re.IGNORECASE)
OF_MARRIAGE = "marr|wedd|union|engage"  # one of these is in any passage that those patterns fit
OF_A_WEDDING = r"\b(?:married|marriage|wedding|wedded|bride|bridegroom|honeymoon)\b"
HUSBAND_AND = re.compile(r"\b(?:Mr\.?|Dr\.?|M\.|Monsieur|Lord|Captain|Colonel|Major|General)\s+and\s+\Z")

# A name that begins with a term, in lower case. "Father Brown" and "Mother Carey" are seldom anybody's parents.
TITLED = r"^(?:aunt|auntie|aunty|uncle|cousin|sister|brother|grandmother|grandfather|grandma|grandpa)\s"

# What a speaker's way of calling somebody shows of their footing.
MANNERS = {
    **dict.fromkeys(("sir", "madam", "ma'am", "ma’am", "miss"), "humbly"),
    **dict.fromkeys(("child", "boy", "girl", "lad", "lass"), "as a child"),
}
ENDEARMENT = r"(?:^|,)\s+(?:dear|dearest|darling|love)[,.!?;]"
# The age that a noun gives somebody, unless one of the adjectives is before it.
AGE_OF_NOUN = {
    **dict.fromkeys(("child", "boy", "baby", "lad"), "a child"),
    **dict.fromkeys(("girl", "youth"), "young"),
    **dict.fromkeys(("man", "woman", "lady", "gentleman", "fellow"), "grown"),
}
AGE_OF_ADJECTIVE = {"old": "old", "elderly": "old", "aged": "old", "young": "young", "little": "young"}
AGED = re.compile(rf"\b({any_of(AGE_OF_ADJECTIVE)})\s+\Z")
