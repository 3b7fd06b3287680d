"""How letters are announced, opened and signed."""

import re

_NAME = r"[A-Z][\w'’.-]{0,30}(?:[ ](?:[A-Z][\w'’.-]{0,30}|de|van|von)){0,3}"
_GREETING = (
    r"[_*]?(?i:(?:my\s+)?(?:(?:very|own|most)\s+)?(?:dear(?:est)?|darling|honou?red|beloved)(?:\s+[\w'’.-]+){0,4}?"
    r"|sir|madam|gentlemen|my\s+lord)[_*]?"
)
_SALUTATION = re.compile(rf"{_GREETING}(?:[,:]?[_*]?[ ]?(?:--|[—–])?\Z|[,:][_*]?[ ]?(?:--|[—–])|:\s|,\n(?=\s*[A-Z]))")
SHOUTED_SALUTATION = re.compile(r"(?:MY )?DEAR(?:EST)? (?!ME\b)[A-Z][A-Z. ]+[,.!]")
_FORMULA = (
    r"\b(?:[Yy]ours(?:\s+(?:ever|always|very|most|in\s+haste|[a-z]+ly))*|(?i:ever|\w+ly)\s+yours"
    r"|[Yy]our\s+(?:(?:most|very|ever|own)\s+)?(?:affectionate|loving|obedient|humble|faithful|devoted|dutiful|sincere"
    r"|attached|grateful|true|unhappy|friend)(?:\s+[a-z-]+){0,4}|With\s+(?:\w+\s+)?love|Sincerely|Affectionately)"
)
CLOSE = re.compile(rf"{_FORMULA}(?:,?\s*(?:&c|etc)\.?)*(?:,|--|—|\n)\s*[\"“'‘_]?(?P<name>{_NAME})[_.]*\Z")
VALEDICTION = re.compile(rf"{_FORMULA}(?:,?\s*(?:&c|etc)\.?)*,?\Z")
_SIGNATURE = re.compile(rf"(?:--|—)?[_*]?{_NAME}[_*.]*\Z")
INITIALS = re.compile(r"(?<![\w.])(?:[A-Z]\.\s?){1,2}[A-Z]\b\.?(?=[\W_]*\Z)")  # at the end of a paragraph
POSTSCRIPT = re.compile(r"[_*]?(?:P\.\s?){1,2}S\b|PS\b|Postscript")
ANNOUNCED = re.compile(
    r"\b(?:letter|note|telegram|epistle|billet|postscript|wrote|written)\b(?:[^\"“”.]{0,120}\.)?[^\"“”.]{0,100}(?::[-—\s]*|follows\.)\Z"
)
WROTE = re.compile(r" (?:(?:s?he|[A-Z][\w.]*(?: [A-Z]\w*)?) wrote(?=[,.;]| to)|wrote\s|ran\s+the\s+(?:letter|note))")
_SALUTATION_END = re.compile(r"[,:!\n—–]|--|(?<=\w{4})\.")
SAYS_I = re.compile(r"\b(?:I|[Mm]y|me)\b")
SAYS_YOU = re.compile(r"\b[Yy]our?\b")
SAYS_I_OR_YOU = re.compile(r"\b(?:I|[Mm]y|me|[Yy]our?|[Ww]e)\b")
DASHED_GREETING = re.compile(r"(?:Dear|My dear)[^,]*,(?:--|—)[A-Z]")
BEFORE_SIGNATURE = re.compile(
    r"(?:\n\s*\n|\n[ \t]{2,}|\n(?=\W*\Z)|\b(?:yours|truly|sincerely|faithfully|affectionately|ever|servant|friend|"
    r"(?:affectionate|loving|dutiful|devoted) \w+|signed|etc|&c)\b)[\W_]*\Z",
    re.IGNORECASE,
)


def greets(words: str) -> bool:
    return bool(_SALUTATION.match(words) or SHOUTED_SALUTATION.match(words))


def is_signature(words: str) -> bool:
    return len(words) < 50 and bool(_SIGNATURE.match(words))


def addressee_of(paragraph: str) -> str:
    """The salutation that opens a letter's first paragraph, without its punctuation: "My dear Ruth"."""
    return _SALUTATION_END.split(paragraph[:80], maxsplit=1)[0].strip("_* ")


def signature_of(paragraph: str) -> str:
    """The name that ends a paragraph after a leave-taking ("Yours ever, R. V.") or on a line of its own, or nothing."""
    ending = paragraph[-120:]
    last_line = ending.rpartition("\n")[2].strip()
    if "\n" in ending and is_signature(last_line) and (last_line.isupper() or not last_line.endswith(".")):
        return last_line
    closes = "our" in ending and CLOSE.search(ending)
    return closes["name"] if closes else ""


def announces(before: str) -> bool:
    return bool(ANNOUNCED.search(before)) and not re.search(
        r"\b(?:said|cried|asked|repeated|replied|saying|exclaim\w+)\b[^.]*\Z", before[-80:]
    )
