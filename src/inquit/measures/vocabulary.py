"""The word lists that the measures of voices rest on."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# With every word that ends in n't.
NEGATORS = _words("not no never nor neither without hardly scarcely cannot nothing nobody none nowhere")
# A negation reaches no further than one of these: "nothing but joy", "not only kind", "never so happy".
NEGATION_ENDS = _words("and but yet though although because until till unless if when while only merely help than")
NEGATION_ENDS_AFTER_NEVER = _words("so such more")

FUNCTION_WORDS = NEGATORS | _words(
    """
    a an the this that these those some any each every either both all another other others such same own
    few fewer many much more most less least several enough half
    i me my mine myself we us our ours ourselves you your yours yourself yourselves thou thee thy thine thyself ye
    he him his himself she her hers herself it its itself they them their theirs themselves em one ones oneself
    anybody anyone anything everybody everyone everything somebody someone something thing things
    who whom whose which what whoever whatever whichever when whenever where wherever why how however whether
    here there hence thence whence hither thither whither anywhere everywhere somewhere elsewhere
    thereby therefore therein thereof thereupon whereas whereby wherefore wherein whereupon herein
    be am is are was were been being wast wert tis twas have has had having hast hath do does did doing done dost doth
    can could may might must shall should will would ought canst couldst shalt wilt wouldst let
    get gets got getting going
    about above across after against along amid amidst among amongst around at before behind below beneath beside
    besides between beyond by down during ere except for from in inside into like near of off on onto out outside
    over per round since through throughout till to toward towards under unto up upon with within
    and but or so yet as because if lest than though although unless until while whilst
    again ago almost already also always away back else even ever indeed just merely nearly now often once only
    perhaps quite rather really somewhat sometimes soon still then thus too very well yes ay aye nay oh o ah eh ha
    two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand
    first second third last next
    """
)

# Where a list ends in *, any ending counts.
THEMES = {
    "body and health": _words(
        "ache* blood cough* cure* disease* doctor* faint fainted fever* headache* health* illness* invalid* "
        "medicine* nerves nurse* pain pains physician* sick sickness surgeon* unwell wound wounded wounds"
    ),
    "dress": _words(
        "apron* bonnet* boots cloak* clothes coat coats dress dressed dresses frock* glove gloves gown* hat hats "
        "jewel jewels lace muslin* necklace* petticoat* ribbon* satin shawl* shoes silk sleeve* velvet waistcoat*"
    ),
    "family": _words(
        "aunt aunts babies baby brother brothers child children cousin* daughter* families family father fathers "
        "grandfather* grandmother* mama mamma mother mothers nephew* niece* papa parent parents sister sisters "
        "son sons uncle uncles"
    ),
    "feeling": _words(
        "afraid anger angry anxiety anxious ashamed delight delighted despair emotion* fear feared feeling feelings "
        "glad grief happiness happy joy miserable misery pity sad shame sorrow* tears unhappy weep* wept wretched"
    ),
    "fighting": _words(
        "armies army battle* cannon* duel* enemies enemy fight* fought gun guns kill killed killing officer* "
        "pistol* regiment* rifle rifles shoot shooting shot soldier* sword* troops war wars weapon*"
    ),
    "home": _words(
        "bed bedroom* breakfast chair chairs cottage* cupboard* curtain* dining-room dinner downstairs drawing-room "
        "fireside furniture hearth* home house household* housekeep* kitchen* nursery parlor* parlour* servant* "
        "sofa* supper tea upstairs"
    ),
    "law and politics": _words(
        "attorney* constable* crime* criminal* election* government* jury justice law laws lawyer* legal magistrate* "
        "nation nations parliament* police* politic* prison* reform* solicitor* tory trial vote votes whig*"
    ),
    "love and marriage": _words(
        "affection* beloved betroth* bride bridegroom courtship darling husband* kiss* love loved lover lovers loves "
        "marriage* married marries marry marrying matrimon* suitor* sweetheart* wedding* wife wives"
    ),
    "money": _words(
        "afford bank banker* bankrupt* business buy bought cash cost debt* dollar* expense* guinea* income* inherit* "
        "money mortgage* paid pay pence penny pounds price* profit* property rent rich shilling* sold wages wealth*"
    ),
    "religion": _words(
        "almighty bible bishop* chapel* christ christian* church* clergy* curate* divine god heaven holy pious "
        "prayed prayer* preach* priest* providence religio* sermon* sin sinful sinner* sins soul souls vicar* worship*"
    ),
}
