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
    able about absent accustomed acquainted afloat alive alone asleep assured awake away better busy capable christian
    clear close concerned dazed dead dependent destined destitute different doomed due early eldest employed
    endangered engaged english enough entitled equal evident familiar far filled first fortunate free full gone guilty
    hurt ill impossible incapable indebted intent invisible justified last late liable likely lost lucky married
    missing mistaken near necessary next obliged occupied opposite possessed possible prepared present punctual
    related responsible rich rid right safe silent single situated subject successful sufficient suitable sure there
    true unable unacquainted unaware unfamiliar unfit unknown unmindful unseen untouched unwell useful visible welcome
    worse worth wrong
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
    abundant aged aglow alert ample angular aquiline ashen athletic attired attractive bald bandy bare barefoot
    bareheaded beady beaked bearded beardless beautiful bent big bigger black blanched blank blazing bleared blind
    blond blonde bloodless bloodshot blooming blue bluish bodied boned bonny bony bosomed boyish brawny bright broad
    broken bronzed brown bruised built bulky burly bushy buxom cadaverous capacious chiselled chubby clad clean clear
    coarse colorless colossal coloured colourless comely compressed corpulent crimson crooked curled curly dainty
    dapper dark darker dazzling deaf decrepit deep deepest deformed delicate diminutive dimpled dimpling dingy dirty
    dishevelled distinguished distorted dowdy drawn dressed dumpy dusky dwarfish elderly elegant emaciated enormous
    erect expressionless expressive eyed faced faded fair fashionable fat fatter featured feeble fine firm flabby flat
    flaxen fleshy florid fluffy flushed formed fragile frail freckled fresh furrowed gaudy gaunt ghastly gigantic
    girlish glistening glittering glossy gloved glowing golden gorgeous graceful gray greasy green greenish grey
    grizzled grotesque grown haggard haired hairy hale handsome handsomer harmonious hatless hazel headed healthy
    heated heavier heavy hideous high hoarse hollow homely hooked huge husky imposing inflamed lame lank lanky large
    larger lean leathery limbed limp lithe livid long looking loud louder lovelier loveliest lovely low lumpy lustrous
    majestic manly masculine massive meagre mellow moist mouthed muscled muscular musical naked narrow neat nimble
    pale paler pallid picturesque piercing pinched pink pitted plain plump pointed ponderous portly pouting powerful
    prettier prettiest pretty projecting prominent puffy puny purple quavering radiant ragged red redder reddish
    regular ringing robust rosy rough round ruddy rugged rumpled sallow sandy scant scarlet seedy shabbier shabby
    shaggy shaped sharp shaven shining shiny short shouldered showy shrill shrivelled sickly silvery sinewy skinned
    skinny sleek slender slight slim slimmer slouching small smaller smart smooth snub soft softer sonorous spare
    sparkling splendid square squeaky stained stalwart stately stooped stooping stout straight strident striking
    strong stronger stunted sturdy sunburnt sunken supple swarthy swollen tall taller tallest tangled tanned tattered
    thick thickset thin thinner tidy tilted tiny toothless tremulous twisted ugly undersized ungainly unkempt unshaved
    unshaven untidy upright veined venerable vigorous waisted wan wasted wavy weak whiskered white wiry withered
    woolly worn wrinkled yellow youthful
""")
# Adjectives of the way that somebody behaves.
HABITUAL = _words("""
    abrupt absurd accomplished active adroit adventurous affable affectionate agreeable ambitious amiable amusing
    animated apologetic ardent arrogant artful artless assertive attentive austere authoritative avaricious awkward
    bashful benevolent benignant bland blase blunt boisterous bold brave brazen brilliant brisk brutal callous calm
    candid capricious careful careless cautious ceremonious changeable charitable charming chatty cheerful cheery
    childish childlike chilly civil clever clumsy cold communicative compassionate conceited condescending
    conscientious contemptuous cool coquettish cordial courageous courteous courtly cowardly crafty credulous cruel
    cunning cynical daring dauntless decorous deferential defiant deliberate demure devout dexterous dignified
    diligent disagreeable discreet disobedient docile domineering dreamy dry dull dutiful earnest easy eccentric
    eloquent emphatic energetic engaging entertaining enthusiastic evasive excitable extravagant facetious faithful
    fanciful fastidious fatherly ferocious fickle fierce fiery flighty flirtatious foolish forbidding formal
    formidable frank fretful friendly frisky frivolous frugal fussy gallant gay generous genial genteel gentle
    gentlemanlike gentlemanly giddy gifted gloomy gracious grave greedy grim gruff grumpy hard hardy harsh hasty
    haughty headstrong hearted hearty heroic honest hospitable humane humble humored humorous humoured idle impassive
    imperious impertinent imperturbable impetuous impish impressionable imprudent impudent impulsive inattentive
    inconsiderate indefatigable independent indiscreet indolent indomitable indulgent industrious inflexible ingenious
    innocent inquisitive inscrutable insolent intelligent irascible irritable jolly jovial joyous keen kind kindly
    ladylike languid lazy listless lively lofty loquacious loyal malicious mannered masterful mean meek merry
    methodical mild minded mischievous modest moody morose motherly natured naughty negligent noble obliging observant
    obstinate odd orderly overbearing passionate patient peaceable peevish pensive peremptory pert perverse petulant
    phlegmatic pious placid plaintive playful pleasant polite pompous practical prim proud prudent punctilious quaint
    queer querulous quick quiet quizzical rash rational reckless refined regal reserved resolute resourceful
    respectable respectful romantic rude rueful sanguine sarcastic saturnine saucy savage scornful scrupulous sedate
    selfish sensitive serene serious severe shallow sheepish shiftless shrewd shy silly simple sincere slow sly
    smiling sober sociable solemn sour spirited spiteful spoilt staid steadfast steady stern stiff stolid
    straightforward strict stubborn studious stupid sulky sullen supercilious superstitious surly sweet sympathetic
    taciturn tactful talented talkative temperate tempered tender testy thoughtful thoughtless thrifty timid tolerant
    touchy tranquil treacherous truthful tyrannical unaffected unamiable unfeeling ungenerous unmannerly unreasonable
    unselfish vain vigorous vindictive violent virtuous vivacious volatile vulgar warm wayward wicked wild wilful
    willed winsome wise wistful witted witty womanly zealous
""")
# Adjectives that flatter, pity or place somebody in passing, and tell little of them.
PASSING = _words("bad best dear dearest excellent good great little new old poor unfortunate worthy young")
FACE = nouns("beard brow cheek chin complexion countenance face feature forehead hair moustache nose skin visage")
INWARD = nouns("blood brain breast head heart nerve sense tongue")  # mostly figures of speech
LIMBS = nouns("arm back finger foot hand knee leg shoulder")
SHINING_VERBS = _verbs("beam blaze brighten burn curl darken flash gleam glitter glow shine soften sparkle twinkle")
