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
WEAR = _verbs("wear")
WEARING_VERBS = WEAR | _verbs("resemble") | _words("dressed clad attired arrayed clothed wrapped muffled")
SHOWING_VERBS = _verbs("assume have maintain possess retain wear")
COLOURING_VERBS = _verbs("blanch blush color colour crimson flush pale redden")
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
    able about absent accustomed acquainted afloat alive alone asleep awake away better busy capable christian clear
    close concerned dazed dead dependent different due early employed engaged english enough entitled equal evident
    far filled first fortunate free full gone hurt ill impossible incapable indebted intent last late liable likely
    lost lucky married mistaken near necessary next obliged occupied possessed possible prepared present punctual
    related responsible rich rid right safe silent single situated subject successful sure there unable unfamiliar
    unwell useful visible welcome worse worth wrong
""")

# Adjectives that say which one is meant, and not what it is like.
POINTING = _words("""
    first former general last late latter left many more most much next only other own past present right same second
    such third usual very whole
""")
# These follow "is" in set phrases, such as "I am sure" and "was about to".
FORMULAS = _words("able about bound certain due likely rid sure unable used wont")

MIND = nouns("""
    admiration affection agitation alarm amazement anger anxiety apprehension astonishment attention belief confusion
    conscience conviction courage curiosity delight desire despair disappointment dislike distress doubt dread
    embarrassment emotion expectation fancy fear feeling gratitude grief happiness heart hope idea imagination
    impatience impulse inclination indignation intention joy meditation memory mind misery mortification opinion pity
    pleasure rage recollection reflection regret relief remorse resentment resolution satisfaction sensation shame
    sorrow soul spirit surprise suspicion terror thought uneasiness vexation wish wonder
""")
BODY = nouns("""
    ankle arm back beard belly blood body bone bosom brain breast brow cheek chest chin complexion countenance curl
    ear elbow eye eyeball eyebrow eyelash eyelid face feature finger fingertip fist flesh foot forefinger forehead
    gum hair hand head heart heel hip jaw knee knuckle lap lash leg lid limb lip lung moustache mouth muscle mustache
    nail neck nerve nose nostril palm paw rib ringlet scalp shin shoulder skin skull spine stomach tail temple thigh
    throat thumb toe tongue tooth tress vein visage waist whisker wrist
""")
DRESS = nouns("""
    apparel apron attire blouse bodice bonnet boot breeches cap cloak clothes clothing coat collar costume cravat
    dress frock gaiter garb garment glove gown hat jacket mantle necktie overcoat petticoat ribbon robe shawl shirt
    shoe skirt sleeve slipper spectacles stocking suit trousers uniform veil waistcoat wig
""")
# What is seen or heard of somebody, other than a part of the body or a piece of dress.
BEARING = nouns("""
    accent address age air appearance aspect attitude bearing beauty behavior behaviour bloom blush build carriage
    color colour demeanor demeanour deportment expression figure flush form frame frown gait gaze gesture glance grin
    height laugh lock look manner mien movement person physiognomy profile scowl smile stature step tone voice walk
""")
TEMPERAMENT = nouns("character disposition habit nature temper temperament")
QUALITIES = nouns("""
    ability amiability awkwardness benevolence charm cheerfulness civility cleverness coldness composure
    cordiality courtesy dignity ease elegance energy firmness folly frankness generosity gentleness goodness grace
    gravity haughtiness humility humor humour ignorance indolence insolence intelligence kindness liveliness
    loveliness modesty obstinacy paleness pallor plainness politeness prettiness pride prudence reserve selfishness
    sense serenity shyness simplicity strength sweetness talent taste timidity ugliness understanding vanity
    vigor vigour virtue vivacity wit
""")
LOOKS = BODY | DRESS | BEARING | TEMPERAMENT | QUALITIES

# Adjectives of the way that somebody looks.
VISIBLE = _words("""
    aged alert angular aquiline ashen athletic attired attractive bald bare barefoot bearded beautiful bent big black
    blanched blind blond blonde bloodless bloodshot blooming blue bonny bony brawny bright broad broken bronzed brown
    bulky burly bushy buxom cadaverous chiselled chubby clad clean clear coarse colorless colourless comely corpulent
    crimson crooked curly dainty dapper dark deaf deep deformed delicate dimpled dirty dishevelled distinguished dowdy
    drawn dressed dusky elderly elegant emaciated erect eyed faced faded fair fat featured feeble fine firm flat
    flaxen fleshy florid flushed formed fragile frail freckled fresh gaunt ghastly gigantic girlish glossy golden
    graceful gray green grey grizzled grown haggard haired hairy hale handsome headed healthy heated heavy high hoarse
    hollow homely hooked huge husky imposing lame lank lanky large lean limbed lithe livid long looking loud lovely
    low manly masculine massive meagre moist muscular musical naked narrow neat pale pallid pink plain plump ponderous
    portly powerful pretty prominent puny purple radiant ragged red ringing robust rosy rough round ruddy rugged
    sallow sandy scarlet shabby shaggy shaped sharp shaven shining short shouldered shrill shrivelled sickly sinewy
    skinned skinny sleek slender slight slim small smart smooth soft spare sparkling splendid square stalwart stately
    stooping stout straight striking strong stunted sturdy sunburnt sunken supple swarthy tall tangled tanned thick
    thin tidy tiny ugly undersized unkempt unshaven untidy upright venerable vigorous waisted wan wasted weak white
    wiry withered worn wrinkled yellow youthful
""")
# Adjectives of the way that somebody behaves.
HABITUAL = _words("""
    abrupt absurd accomplished active adroit affable affectionate agreeable ambitious amiable amusing animated
    arrogant artless attentive austere awkward bashful benevolent benignant bland blunt boisterous bold brave
    brilliant brisk brutal calm candid capricious careful careless cautious charitable charming chatty cheerful cheery
    childish chilly civil clever clumsy cold conceited conscientious cool coquettish cordial courageous courteous
    cowardly crafty cruel cunning cynical dauntless deferential demure devout dignified discreet docile dreamy dry
    dull dutiful earnest easy eccentric eloquent energetic engaging excitable extravagant faithful fanciful fastidious
    fickle fierce foolish forbidding formal frank fretful friendly frivolous fussy gallant gay generous genial gentle
    gentlemanlike gentlemanly gloomy gracious grave greedy grim gruff grumpy hard harsh hasty haughty headstrong
    hearted hearty heroic honest hospitable humble humored humorous humoured idle imperious impertinent impetuous
    impudent impulsive inattentive independent indolent indulgent industrious innocent inquisitive insolent
    intelligent irritable jolly jovial kind kindly languid lazy listless lively loquacious loyal malicious mannered
    mean meek merry methodical mild minded mischievous modest morose natured naughty negligent noble obstinate odd
    orderly passionate patient peevish pensive pert petulant pious placid playful pleasant polite pompous practical
    prim proud prudent quaint queer quick quiet rash rational reckless refined reserved resolute resourceful
    respectable romantic rude sanguine sarcastic saucy scornful scrupulous sedate selfish sensitive serene serious
    severe shallow shiftless shrewd shy silly simple sincere slow sly smiling sober sociable solemn spirited spiteful
    spoilt staid steady stern stiff stolid strict stubborn stupid sulky sullen supercilious surly sweet sympathetic
    taciturn talkative tempered tender thoughtful thoughtless thrifty timid touchy tranquil truthful tyrannical
    unaffected unfeeling unreasonable vain vigorous violent virtuous vivacious vulgar warm wayward wicked wild wilful
    willed wise witty zealous
""")
# Adjectives that flatter, pity or place somebody in passing, and tell little of them.
PASSING = _words("bad best dear dearest excellent good great little new old poor unfortunate worthy young")
FACE = nouns("beard brow cheek chin complexion countenance face feature forehead hair moustache nose skin visage")
INWARD = nouns("blood brain breast head heart nerve sense tongue")  # mostly figures of speech
LIMBS = nouns("arm back finger foot hand knee leg shoulder")
SHINING_VERBS = _verbs("beam blaze brighten burn curl darken flash gleam glitter glow shine soften sparkle twinkle")
