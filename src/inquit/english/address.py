"""Calling somebody by a name or a noun while speaking to them."""

import re

FORMS_OF_ADDRESS = frozenset(
    "sir madam ma'am madame mademoiselle monsieur dear dearie darling dearest mamma mama papa ladyship lordship".split()
)
ENDEARMENTS = frozenset({"love", "pet", "angel", "sweet", "precious", "own"})  # after "my"

_BEFORE_ADDRESS = re.compile(
    r"(?:^|[,;:!?.\"“「『‘'—–(-]|\b(?:oh|o|ah|well|yes|no|now|but|and|why|please))[\s_]*"
    r"(?:(?:my|dear|dearest|good|poor|little|old|own|sweet|darling|you)\s+)*\Z",
    re.IGNORECASE,
)
_AFTER_ADDRESS = re.compile(r"_?(?:\s+(?:dear|darling|my dear))?\s*(?:[,;:!?.—–\"”」』]|--|['’](?!s)|$)")
_ASKS_NAME = re.compile(
    r"\b(?:your\s+(?:\w+\s+)?name|who\s+(?:the\s+\w+\s+)?are\s+you|are\s+you\s+called|call\s+yourself)\b"
    r"[^.!?]{0,25}\?\W*\Z",
    re.IGNORECASE,
)


def asks_name(text: str, end: int) -> bool:
    """Whether the speech that ends here asks the listener's name."""
    return bool(_ASKS_NAME.search(text, max(end - 60, 0), end))


def is_vocative(text: str, start: int, end: int) -> bool:
    """Whether a name or noun inside speech is set off as an address: "Sit down, Giles."."""
    return bool(_AFTER_ADDRESS.match(text, end) and _BEFORE_ADDRESS.search(text, max(start - 32, 0), start))
