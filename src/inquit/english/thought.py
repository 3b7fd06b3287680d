"""The tags that mark words as thought and not spoken: "thought Hester", "she said to herself"."""

import re

_SELF = r"(?:him|her|my|it)self\b"
_SAYING = (
    r"(?:said|says|saying|kept\s+(?:saying|repeating)|added|repeated|cried|exclaimed|observed|remarked|argued|reasoned"
    r"|wondered|mused|reflected)"
)
_SILENTLY = r"(?:inwardly|mentally|internally|silently|in\s+(?:his|her|my)\s+(?:own\s+)?(?:heart|mind|head|thoughts))"
_FEW_WORDS = r"(?:\s+(?:Mrs?\.|Dr\.|[\w'’-]+,?)){0,4}?"
# "She thought for a moment" and "he thought it odd" may stand beside speech, but are no tags.
_NO_OBJECT = r"(?!\s+(?:for|of|about|over|it|that|this|again|hard|he\s+\w+ed|she\s+\w+ed|they|there)\b)"

THOUGHT_TAG = re.compile(
    rf"\b(?:thought|thinks|(?:kept\s+)?thinking)\b{_NO_OBJECT}"
    rf"|\b{_SAYING}{_FEW_WORDS}\s+(?:(?:to|within)\s+{_SELF}|{_SILENTLY})"
    rf"|\b{_SILENTLY}\s+{_SAYING}"
    rf"|\b(?:told|tells|asked|asks|assured|reminded|promised)\s+{_SELF}",
    re.IGNORECASE,
)
# These are as often spoken as not, so they mark thought only where nobody is being talked to.
MUSING_TAG = re.compile(r"\b(?:wondered|wonders|mused|muses|reflected|reflects|meditated|pondered|ruminated)\b")
ALOUD = re.compile(r"\b(?:aloud|out\s+loud|audibly|softly|voice|tone|whisper|breath|(?:half|more|if|though)\s+to)\b")
