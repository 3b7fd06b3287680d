"""What stands in a modern book or a serial but is not its story: authors' notes, links, teasers and ornaments."""

import re

_WRITER = r"(?:author|writer|translator|beta)['’]?s?['’]?"
_NOTE = (
    r"(?:(?-i:[AT]\s?/\s?N|A\.N\.|AN(?=\s?:))|a/n"
    rf"|{_WRITER}\s+(?:end\s*)?(?:notes?|comments?)|note\s+from\s+the\s+author)"
)
# A paragraph that opens with the label of a note, and goes on with the note itself.
AUTHORS_NOTE = re.compile(
    rf"[\[(_*\s]{{0,4}}(?:{_NOTE}|disclaimer)(?:\s?#?\d)?[_*]*\s*[:–—-]+[_*]*\s*\S", re.IGNORECASE
)
# The label alone, above a note or below one.
NOTE_LABEL = re.compile(
    rf"\W{{0,4}}(?:{_NOTE}|chapter\s+(?:end\s+)?(?:notes|summary)|(?:end\s+)?notes(?=:)|summary(?=:))\W{{0,4}}",
    re.IGNORECASE,
)
NOTE_END = re.compile(rf"\W{{0,4}}end\s+(?:of\s+)?(?:the\s+)?(?:{_NOTE}|note)\W{{0,4}}", re.IGNORECASE)
SEE_NOTES = re.compile(r"\(?See the end of the (?:chapter|work) for (?:more )?notes\s?\.?\)?|Chapter Text")
# The opening of a note in brackets, inside a paragraph of the story.
INLINE_NOTE = re.compile(
    rf"\(\s?(?i:{_NOTE})\s?[:–—-][^()\n]{{0,600}}\)|\[\s?(?i:{_NOTE})\s?[:–—-][^\[\]\n]{{0,600}}\]"
)
# What authors say to their readers.
TO_READERS = re.compile(
    r"\b(?:reviews?|reviewers?|kudos|comments?|chapters?|updates?|fic|beta|readers?|enjoy|thanks|thank you)\b",
    re.IGNORECASE,
)

_PLACE = r"(?:prev(?:ious)?|next|first|last|latest)(?:\s+(?:chapter|part|page|episode))"
_LINK = rf"(?:{_PLACE}|prev(?:ious)?|next|back|home|top|start|end|index|(?:table\s+of\s+)?contents|toc|chapter\s+\w+)"
_ARROW = r"[\s<>«»←→|·•/\[\]()~-]"
# "Previous Chapter | Contents | Next Chapter", as it is left when a web page is saved as text.
NAVIGATION = re.compile(
    rf"{_ARROW}*+(?:(?=.*\b(?:prev|next|contents|index|toc\b)){_LINK}(?:{_ARROW}++{_LINK}){{1,5}}"
    rf"|(?:prev(?:ious)?|next)\s+chapter){_ARROW}*+",
    re.IGNORECASE,
)

_SAMPLE = r"(?:sneak\s+(?:peek|peak|preview)|preview|excerpt|extract|teaser|sample|taste|first\s+look)"
# The heading or the first line of a sample of another book.
TEASER = re.compile(
    rf"(?:read\s+on|keep\s+reading|continue\s+reading|(?:please\s+)?turn\s+the\s+page)\s+(?:for|to\s+read)\b.{{0,60}}"
    rf"\b(?:{_SAMPLE}|book|novel|chapter)\b"
    rf"|(?:an?\s+)?(?:(?:exclusive|special|bonus|free)\s+)*(?:sneak\s+(?:peek|peak|preview)|teaser|preview)\b"
    r"|(?:an?\s+)?(?:exclusive|special|bonus|free)\s+(?:excerpt|extract|sample)\b"
    r"|coming\s+(?:soon|next)\s*(?:[:–—]|from\b)|next\s+in\s+the\s+.{0,40}series\b",
    re.IGNORECASE,
)
# The headings after which a modern book's own story is over.
AFTER_THE_STORY = re.compile(r"acknowledge?ments?|about\s+the\s+author|also\s+by\s", re.IGNORECASE)

# What the first page of a manuscript has: a count of words, and how to reach the writer.
MANUSCRIPT_DETAILS = re.compile(
    r"\b\d[\d,.]{2,8}k?\s+words\b|\bword\s+count\b|\b[\w.+-]{1,40}@[\w-]{1,40}\.\w|\A(?:tel|phone|e-?mail|agent)\b[.:]",
    re.IGNORECASE,
)

# A break that is spelt with letters, and the description of a picture that is one.
_DASH = r"[-–—~=*+_.:#^<>\[\]() ]"
SPELT_BREAK = re.compile(
    rf"(?!x{{8}}|[oO][-–—]+[oO]){_DASH}*+(?:[xXoO0]{_DASH}*+){{3,}}"
    rf"|[-~=*+]++ ?[xXoO0](?:{_DASH}*+[xXoO0])?+ ?[-~=*+]++"
    rf"|{_DASH}++(?i:(?:line|scene|page) ?break){_DASH}++"
)
ORNAMENT_PICTURE = re.compile(
    r"[*\s]+|.{0,20}\b(?:(?:scene|section|space|text)\s?break|divider|separator|dinkus|asterism|fleuron|ornament)\b.{0,20}",
    re.IGNORECASE,
)
