"""What title pages, dedications and publishers say."""

import re

DEDICATION = re.compile(r"(?:TO|To)(?:\s+[A-Z][^\n]{0,70})?(?:\n|\Z)|.{0,60}\b(?:DEDICATED|INSCRIBED|[Dd]edicated)\b")
IMPRINT = re.compile(
    r"by\b|author\s+of|copyright|©|all\s+rights\s+reserved|(?:first\s+)?(?:published|printed)\s|isbn", re.IGNORECASE
)
AFTERWORDS = re.compile(
    r"(?is)\A(?=.*\b(?:4to|8vo|1[26]mo)\b).*\b(?:cloth|price|vols)\b"  # a publisher's list
    r"|transcriber['’]?s['’]?\s+note|typographical\s+errors\s+(?:have|were)|\A[_*]?printed\s+(?:by|in)\s(?-i:[A-Z])"
)
ONLY_IN_FRONT = ("advertisement", "dedication", "memoir", "to the reader", "introduction", "index")

YEAR = r"(1[4-9]\d\d|20\d\d)"
FIRST_PUBLISHED = re.compile(rf"(?i)(?:first|originally)\s+published\b[^.]{{0,100}}?\b{YEAR}\b")
BYLINE = re.compile(r"(?:(.{2,90}?),? )?(?:by|By|BY) ([A-Z][^\d(]{2,50}?)[.,]?(?: ?\(.*\))?\Z")
NO_TITLE = frozenset({"", "unknown", "untitled", "anonymous", "none", "unknown author"})
