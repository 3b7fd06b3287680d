"""The words that mark thought and feeling, and those that mark looks, manner and dress."""

from inquit.english.grammar import BE
from inquit.english.inflection import nouns
from inquit.english.inflection import verbs as standard_forms

# Forms that are British, clipped or dialect, and that lemminflect does not give.
_OTHER_FORMS = {
    "appall": "appal",
    "feel": "feeled",
    "grow": "growed",
    "have": "'d",
    "hear": "heared",
    "know": "knowed",
    "marvel": "marvelling",
    "see": "seed",
}


def _verbs(lemmas: str) -> frozenset[str]:
    return standard_forms(lemmas) | {_OTHER_FORMS[lemma] for lemma in lemmas.split() if lemma in _OTHER_FORMS}


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


MENTAL_VERBS = _verbs("""
    abhor admire adore anticipate appreciate apprehend approve ascertain assume behold believe care choose comprehend
    conceive conclude conjecture consider contemplate covet crave decide deem delight desire despair despise detect
    determine detest disapprove discern discover disdain dislike distrust divine dote doubt dread dream enjoy envy
    esteem expect fancy fear feel find foresee forget forgive fret grieve guess hate hear hesitate hope imagine infer
    intend judge know learn like loathe long love marvel mean meditate mind mistrust misunderstand mourn muse notice
    overhear perceive pine pity plan ponder prefer presume purpose realise realize recall reckon recognise recognize
    recollect reflect regret rejoice relish remember repent resent resolve respect scorn see sense smell suffer
    suppose surmise suspect sympathise sympathize think trust understand value want wish wonder worry yearn
""")
# Verbs of the eye and the mind that are something done, which an onlooker could see.
OUTWARD_VERBS = _verbs("""
    agree attend examine eye gaze glance inspect listen look meet peep peer praise read relate scan search show stare
    survey turn visit wait watch
""")
# In speech these only frame a statement, and tell nothing of the speaker's feelings.
HEDGES = _verbs("believe find hear imagine know mean remember see suppose think understand") | {"sure"}
# The one who feels is the object: "the news astonished her".
MOVING_VERBS = _verbs("""
    affect afflict agitate alarm amaze amuse anger annoy appall astonish astound awe bewilder bore charm comfort
    confound console convince delight depress disappoint discompose disconcert discourage disgust dismay displease
    distress disturb embarrass enchant enrage exasperate excite fascinate frighten gratify grieve haunt horrify
    humiliate impress interest irritate mortify offend oppress overpower overwhelm pain perplex please provoke puzzle
    reassure relieve sadden satisfy scare shock soothe startle surprise tempt terrify thrill torment trouble upset vex
    worry
""")
SAYING = _verbs("say")
DAWNING_VERBS = _verbs("appear dawn occur seem")
# These add nothing to the verb that follows them: "began to run" is running.
LEADING_VERBS = _verbs("appear begin cease chance commence continue happen have keep proceed seem use")
LINKING_VERBS = _verbs("appear become get grow look remain seem turn")
HAVING_VERBS = _verbs("have possess")
WEARING_VERBS = _verbs("resemble wear") | _words("dressed clad attired arrayed clothed wrapped muffled")
_STATES = "belong chance deserve happen lack need owe own possess seem appear become have"
STATIVE_VERBS = _verbs(_STATES) | BE | {"ought"}

FEELINGS = _words("""
    absorbed afraid aghast amazed angry anxious ashamed averse aware certain comfortable confident confused conscious
    content contented convinced cross curious decided delighted desirous desperate determined disposed doubtful eager
    fearful fond frantic furious glad grateful happier happy hopeful hungry ignorant impatient inclined indifferent
    indignant insensible jealous loath lonely melancholy mindful miserable nervous persuaded ready rejoiced reluctant
    resigned resolved restless sad sensible sick solicitous sorry struck sure suspicious thankful thirsty tired
    uncertain uncomfortable unconscious uneasy unhappy unwilling weary willing wretched
""")
# Adjectives that place somebody, and do not describe them.
CIRCUMSTANCES = _words("""
    able about absent acquainted alone asleep awake away better busy close dead due early engaged enough equal evident
    far first fortunate free full gone incapable last late likely lost lucky married mistaken near next obliged
    prepared present punctual rid right safe silent successful sure there unable visible welcome worse wrong
""")

# Adjectives that say which manner or look is meant, and not what it is like.
POINTING = _words("first former general last late next other own past present same usual very whole")

MIND = nouns("""
    admiration affection agitation alarm amazement anger anxiety apprehension astonishment attention belief confusion
    conscience conviction courage curiosity delight desire despair disappointment dislike distress doubt dread
    embarrassment emotion expectation fancy fear feeling gratitude grief happiness heart hope idea imagination
    impatience impulse inclination indignation intention joy meditation memory mind misery mortification opinion pity
    pleasure rage recollection reflection regret relief remorse resentment resolution satisfaction sensation shame
    sorrow soul spirit surprise suspicion terror thought uneasiness vexation wish wonder
""")
LOOKS = nouns("""
    accent address age air appearance apron aspect attire beard bearing beauty behavior behaviour bonnet brow cap
    carriage character cheek chin cloak clothes clothing coat complexion costume countenance curl demeanor demeanour
    deportment disposition dress expression eye eyebrow face feature figure forehead form frame frock gait garb
    garment gown habit hair hat height jacket lip look manner mien moustache mouth nature neck nose person shawl skin
    stature teeth temper temperament tone visage voice waistcoat whisker
""")
