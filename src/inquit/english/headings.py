"""The words of headings: of chapters, of the matter around a story, and of documents inside it."""

import re

CHAPTER_LABELS = ("chapter", "chap", "ch", "chapitre", "stave", "canto", "adventure", "episode")
DIVISION_LABELS = tuple("book part volume vol phase period epoch act section narrative story tale scene".split())
FULL_LABELS = {"chap": "chapter", "ch": "chapter", "vol": "volume"}
MISPRINTED_CHAPTER = re.compile(r"[CO][HIL]{1,2}A[PF]T[EF][REKB]\.? (?!PAGE|HEAD|TITLE)\S{1,16}\Z")

_WHOSE = r"(?:(?:the|an?)\s+)?(?:(?:author|editor|publisher|translator|general|original|biographical)['’]?s?['’]?\s+)?"
PROLOGUE_TITLE = (
    r"(?:the\s+|a\s+)?(?:prologue|prelude|proem|induction|introductory(?:\s+chapter)?|preliminary\s+chapter)"
)
EPILOGUE_TITLE = r"(?:the\s+|an\s+)?(?:epilogue|finale|conclusion|postscript|l['’]envoi|envoi|afterwards)"
INTERLUDE_TITLE = (
    r"(?:an?\s+|the\s+)?(?:(?:first|second|third|fourth|fifth|last|final)\s+)?"
    r"(?:interlude|intermission|intermezzo|interlogue|entr['’]acte|omake|side[\s-]?story|extras?(?:\s+(?:chapter|story))?"
    r"|(?:bonus|special|deleted)\s+(?:chapter|story|scene|epilogue)|bonus)"
    r"(?:\s+#?(?:\d{1,3}(?:\.\w{1,2})?|[IVX]{1,5}|one|two|three|four|five|six|seven|eight|nine|ten)\b)?"
)
CONTENTS_TITLE = r"(?:(?:table|list)\s+of\s+(?:the\s+)?)?(?:contents|illustrations|plates)(?:\s+(?:of|to|in)\s.{0,40})?"
NOTES_TITLE = (
    r"(?:(?:foot|end|author['’]s\s+|editor['’]s\s+|explanatory\s+)-?)?notes(?:\s+(?:to|on)\s.{0,60})?"
    r"|(?:transcriber|preparer|editor|editorial)['’]?s?['’]?\s+notes?|footnote"
)
FRONT_TITLE = (
    rf"{_WHOSE}(?:preface|introduction|foreword|dedication|advertisement|prefatory\s+note|introductory\s+note"
    r"|memoir|to\s+the\s+reader|epistle\s+dedicatory|acknowledge?ments?|note(?=\s+(?:to|on)\s+the\s))"
    r"(?:,?\s+(?:to|by|of|on|for)\s.{0,70})?|(?:the\s+)?(?:publisher|author|translator)['’]?s?['’]?\s+note"
)
BACK_TITLE = (
    r"appendix(?:\s.{0,60})?|appendices|glossary(?:\s+of\s.{0,60})?|index|errata|colophon|afterword"
    r"|(?:\w+\s+)?bibliography|(?:other\s+)?(?:works|books|novels)\s+by\s.{0,40}"
    r"|advertisements|about\s+the\s+author|(?:\w+\s+){0,2}by\s+the\s+same\s+author|also\s+by\s.{0,40}"
)
THE_END = (
    r"finis|the\s+end"
    r"|(?:the\s+)?end\s+of\s+(?:the\s+)?(?:\w+\s+)?(?:vol|volume|book|part|period)\b\.?(?:\s+\w+){0,2}"
)

# Words that stay in lower case in a title.
_MINOR_WORDS = """a about an and as at between but by continued de for from her his in into its not of on or over that
the their to under upon van von which with without"""
MINOR_WORDS = frozenset(_MINOR_WORDS.split())

# A label that says through whose eyes the story is told: "Ruth's POV", "POV: Ruth", "(Ruth, P.O.V.)".
POINT_OF_VIEW = re.compile(r"\b(?:POV|PoV|pov|Pov|P\.O\.V\b|[Pp]oint\s+of\s+[Vv]iew|POINT\s+OF\s+VIEW)\b")

# Headings of documents.
NAMES_WRITER = re.compile(
    r"\b(?:journal|diary|narrative|letters?|memorandum|log|telegram|statement|account|story|tale|confession|testimony"
    r"|notebook|manuscript)\b",
    re.IGNORECASE,
)
FROM_TO = re.compile(r"(?:FROM\s)?[A-Z][A-Z.'’ ]+\sTO\s[A-Z][A-Z.,'’ ]+\Z|From\s[A-Z].{2,40}\sto\s[A-Z]")
WRITING = re.compile(r"_?(?:Letter|Telegram|Memorandum|Extract|Note|Report)s?(?:,|\s+(?:from|by|left))\s|_[^_]+_\.?\Z")

# Books of stories.
STORY_LABELS = ("adventure", "story", "tale")
CONTINUED = re.compile(r"\bcont(?:inued|d)?\b|[-—–,:.]\s*(?:part\s+)?(?:[2-9]|I[IVX]I?|[VX]I{0,3})\Z", re.IGNORECASE)
OF_STORIES = re.compile(r"\b(?:stories|tales|sketches|fables|legends)\b", re.IGNORECASE)
