"""Verbs of speech, and the patterns of speech tags ("said Hester") as far as they can be told without a parse."""

import re

from inquit.english.inflection import PARTICIPLE, PAST, PRESENT, verbs
from inquit.english.patterns import any_of, compiled_later

_SAYING = """acknowledge add admit admonish advise affirm agree announce answer apologise apologize argue ask assent
assert assure aver babble bark bawl beg begin bellow bleat blurt bluster boom breathe call chant chime chirp chuckle
coax command comment complain conclude concur confess confide continue correct counter croak cry declare demand
demur direct drawl echo ejaculate enquire entreat exclaim explain expostulate falter flash gasp giggle groan growl
grumble grunt hazard hint hiss howl implore inquire insist interject interpose interrupt intone jeer lament laugh
lisp moan mumble murmur muse mutter object observe offer order pant persist pipe plead ponder pray proceed proclaim
promise prompt pronounce propose protest purr pursue query question rave reason reassure recommence reflect
reiterate rejoin remark remind remonstrate repeat reply report request respond resume retort return roar say scoff
scold scream screech shout shriek sigh simper smile snap snarl sneer sniff snort sob soliloquise soliloquize
splutter squeak squeal stammer state stutter suggest taunt tease thunder urge utter venture vociferate volunteer
wail warn wheeze whimper whine whisper wonder yawn yell"""
# These stand in tags ("went on", "put in"), but their other forms mostly mean something else.
_IN_TAGS_ONLY = "say sez quoth went goes put puts broke burst cut told tells thought thinks spoke sang read wrote"

SPEECH_VERBS = verbs(_SAYING, (PAST, PRESENT)) | frozenset(_IN_TAGS_ONLY.split())
# Forms that lead into speech: "saying, ...", "heard him cry ...".
SPEAKING = verbs(_SAYING, (PARTICIPLE,)) | frozenset("say cry exclaim whisper call ask mutter murmur reply add".split())
TAG_VERBS = SPEECH_VERBS | {"saying", "adding", "exclaiming"}
HEARING = frozenset({"hear", "hears", "heard", "hearing", "overheard"})
ONE_OF_SEVERAL = frozenset({"one", "another"})  # as the subject of a tag
UTTERANCES = frozenset("reply answer response retort rejoinder remark comment question inquiry words".split())
VOICES = frozenset({"voice", "tones"})
# The end of a sentence after which its subject speaks.
TAKES_THE_WORD = re.compile(
    r"(?:thus |first )?(?:began|continued|proceeded|resumed|interposed|interrupted|intervened|replied|answered|spoke|"
    r"went on|broke in|burst (?:out|forth))(?: again| thus|(?<=interrupted) (?:him|her|me))?"
)

VERB = rf"{any_of(SPEECH_VERBS)}\b"
_WORD = r"[A-Z][\w'’-]{0,30}"
_NOT_A_NAME = r"(?!(?:He|She|It|They|We|You|The|Then|And|But|So|This|That|Who|What|Nobody)\b)"
NAME = rf"{_NOT_A_NAME}(?:(?:Mrs?|Dr|St|M)\.\s+)?{_WORD}(?:\s+{_WORD}){{0,2}}"
_DESCRIBED = r"(?:the|his|her|my|an?|old|little)\s+(?:[a-z]+\s+)??[\w-]+"
SUBJECT = rf"(?:(?:he|she|they|we)\b|(?:(?:uncle|aunt|cousin)\s+)?{NAME}|{_DESCRIBED})"

# A tag that begins with a capital, so that it looks like a new sentence: `"Who is it?" Hester asked.`
NAMED_TAG = compiled_later(rf"{NAME}\s+(?:\w+ly\s+)?{VERB}")
TAG = compiled_later(rf"{VERB}\s+{SUBJECT}|{SUBJECT}\s+(?:\w+ly\s+)?{VERB}")
# The same with no mark before it: after a leading dash, or where the closing mark is lost.
BARE_TAG = compiled_later(rf"(?<=[,!?…])\s+(?!(?:I|we|they)\s+(?!said|asked|answered|replied|cried))(?:{TAG.pattern})")
FULL_STOP = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)(?<!\b[A-HJ-Z])[.!?](?=[\s_)]|--|—|\Z)")

_SPEAKING = rf"(?:{VERB}|(?:say|cry|add|ask|repeat|answer|whisper|mutter|murmur|exclaim|reply|shout|observ|remark)\w*)"
# What comes just before speech, and just before a quoted word or title.
LEAD_IN = compiled_later(rf"\b{_SPEAKING}(?:\s+(?:\w+ly|out|again|aloud|to\s+\w+))?\Z")
NAMING = re.compile(r"\b(?:call(?:s|ed|ing)?|named|termed|entitled|words?|phrase|name|marked|labelled)\W{0,2}\Z")
HAS_PERSON = re.compile(r"\b(?:I|[Yy]ou|[Ww]e|me|[Mm]y|[Yy]our)\b")
# Narration that ends by giving the word to somebody else: `; and Ruth, smiling, said` or `, who replied:`.
_NEW_CLAUSE = rf"(?:{FULL_STOP.pattern}|;|\b(?:and|but|while|when|which|whereupon|then))\s+"
_OWN_CLAUSE = r"(?:(?!\b(?:s?he|I)\b)[^.;])"
_REPLIES = r"(?:answered|replied|rejoined|returned|retorted|responded)\b"
NEW_SPEAKER = compiled_later(
    rf"{_NEW_CLAUSE}(?!s?he\b){SUBJECT}(?:\s+(?:[^\s.]+\s+){{0,4}}?|,[^.;]{{1,100}},\s+){VERB}[^.]{{0,80}}\Z|"
    rf"{_NEW_CLAUSE}{NAME}\s{_OWN_CLAUSE}{{0,60}}\band\s+{VERB}[^.;]{{0,40}}\Z|"
    rf"(?:;|\b(?:and|but|who|when))\s[^.]{{0,80}}(?<!\bbe\s)\b{_REPLIES}[^.;]{{0,40}}\Z"
)
GOES_ON = re.compile(r"\b(?:continued|went\s+on|added|resumed|pursued|proceeded|concluded)\b")

_ASIDE = (
    r"(?:\w+(?:ing|ly)|with|without|in|as|at|to|when|while|after|who|whose|his|her|half|almost|and\s+\w+(?:ing|ed))\b"
)
# Where speech with no closing mark goes on after its tag, unless what follows is NARRATION.
AFTER_TAG = re.compile(rf",\s+(?!{_ASIDE})|:\s+|{FULL_STOP.pattern}\s+")
NARRATION = re.compile(rf"(?:He|She|They|(?!I\b){NAME})\s+(?:\w+ed|sat|stood|took|rose|drew|shook|held|went)\b")
CLAUSE_BREAK = re.compile(r",\s+")
# What speech has, and narration in the past tense and the third person lacks.
SPOKEN_WORD = re.compile(rf"{HAS_PERSON.pattern}|\b(?:is|are|am|has|does|shall)\b|[?!]\Z")
SAYING_TAG = re.compile(r"\b(?:said|asked|cried|answered|replied)\b")
# Narration that leads into speech with a colon: `Ruth said in a low voice:`.
GIVES_THE_WORD = compiled_later(rf"\b(?!thought|think)(?:{_SPEAKING}|sing(?:ing)?\b)[^.:;!?]{{0,60}}:\s*(?![a-z\s])")

# The end of a speech and its tag, by the commonest verbs alone: enough to tell a story from a preface.
DIALOGUE = re.compile(r"[,!?][\"'”’]\s+(?:\w+\s+)?(?:said|asked|cried|replied|answered)\b")
COMMON_SAYING = re.compile(
    r"\b(?:(?:said|says|asked|asks|replied|cried|answered) (?:s?he|I|the|[A-Z])|(?:s?he|I|[A-Z]\w+) "
    r"(?:said|says|asked|asks|replied|cried|answered)[,.:])"
)
# What stands between a tag and the person whom it says is spoken to: `said softly to Ruth`, `told Ruth`.
SAID_TO = re.compile(r"(?:\s+(?:\w+ly|out|back|again|aside|up|down|over))*\s+to\s+(?:(?:old|young|little|poor)\s+)?")
TELLING = verbs(
    "admonish advise answer ask assure beg coax command correct entreat implore inform interrupt order promise "
    "reassure remind scold taunt tease urge warn",
    (PAST, PRESENT),
) | {"told", "tells", "tell", "ask", "texted", "messaged"}
# The subjects of tags that mostly mean nobody in the cast: one who is new, and several at once.
STRANGER = r"(?i)^(?:an?|one|another|some\w*)\b"
CHORUS = r"(?i)^(?:they|we|all|both|every\w+)\b|\b(?:others|voices|crowd|people|men|women|children|boys|girls)$"
THING = r"(?i)^it$"
DESCRIPTION = r"^(?:[Tt]he|[Aa]n?)\s+[a-z]"  # "the lad", which the cast may have given to the wrong one
# The words that open a reply to a question.
ANSWER = r"(?i)^\W*(?:(?:oh|why|well)\W+)?(?:yes|no|yeah|yep|nope|aye?|nay|certainly|sure|of course)\b"
