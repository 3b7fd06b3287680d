"""What English says about names: titles, kinship, and the capitalised words that name nobody."""

from inquit.english.pronouns import PRONOUNS

FEMALE, MALE, UNKNOWN = "female", "male", "unknown"


def gendered(female: str, male: str, either: str = "") -> dict[str, str]:
    lists = ((female, FEMALE), (male, MALE), (either, UNKNOWN))
    return {word: gender for words, gender in lists for word in words.split()}


TITLES = gendered(
    """mrs miss ms lady madam madame mme mademoiselle mlle mistress dame signora signorina senora señora senorita
    señorita donna dona doña frau fraulein fräulein aunt auntie aunty mother sister granny grandmother grandma widow
    goody queen princess duchess countess baroness marchioness viscountess empress missis missus misses contessa
    mis' miz mam'zelle mamzelle ma'amselle mam'selle mis'ess missee mere mamma mama mammy ma grandmamma grandmama tante
    tant goodwife citoyenne citizeness senhora comtesse vicomtesse baronne marquise duchesse ranee""",
    """mr sir lord master monsieur m signor signore senor señor don herr uncle father brother grandfather grandpa
    king prince duke count earl baron marquis marquess viscount emperor squire captain capt colonel col major general
    gen admiral lieutenant lieut sergeant serjeant corporal commodore ensign cornet reverend rev parson bishop
    archbishop archdeacon dean canon cardinal abbot friar fra mister mas'r massa messer maister farmer alderman
    tuan sahib segnor signior lawyer chevalier abbé comte vicomte baronet deacon mistah mester marse mars
    cap'n monsignor grandfer mon mons dairyman tranter gaffer bosun boatswain rabbi m'sieu monseer misto pere papa
    daddy pa grandpapa goodman citoyen senhor mynheer maitre duc marshal rajah sultan sheikh padre pastor dominie sergt
    sgt""",
    """hon dr doctor professor prof judge justice inspector superintendent constable detective cousin friend
    neighbour nurse senator governor chief comrade president mayor sheriff commander commissioner ambassador doc
    citizen counsellor""",
)
SAME_TITLE = {
    "capt": "captain", "col": "colonel", "gen": "general", "lieut": "lieutenant", "serjeant": "sergeant",
    "rev": "reverend", "dr": "doctor", "prof": "professor", "m": "monsieur", "mme": "madame", "madam": "madame",
    "mlle": "mademoiselle", "mister": "mr", "missis": "mrs", "missus": "mrs", "auntie": "aunt", "aunty": "aunt",
    "maister": "master", "mas'r": "master", "massa": "master", "signore": "signor", "mistah": "mr", "mester": "mr",
    "marse": "master", "mars": "master", "cap'n": "captain", "miz": "mis'", "mam'zelle": "mademoiselle",
    "mamzelle": "mademoiselle", "grandfer": "grandfather", "mon": "monsieur", "mons": "monsieur",
    "ma'amselle": "mademoiselle", "mam'selle": "mademoiselle", "mis'ess": "mrs", "missee": "miss", "misto": "mr",
    "m'sieu": "monsieur", "monseer": "monsieur", "doc": "doctor", "sergt": "sergeant", "sgt": "sergeant",
    "mere": "mother", "mamma": "mother", "mama": "mother", "mammy": "mother", "ma": "mother", "pere": "father",
    "papa": "father", "daddy": "father", "pa": "father", "padre": "father", "tante": "aunt", "tant": "aunt",
    "grandmamma": "grandmother", "grandmama": "grandmother", "grandpapa": "grandfather", "goodwife": "goody",
    "comte": "count", "comtesse": "countess", "contessa": "countess", "vicomte": "viscount", "duc": "duke",
    "vicomtesse": "viscountess", "duchesse": "duchess", "baronne": "baroness", "marquise": "marchioness",
    "marquess": "marquis", "citoyen": "citizen", "citoyenne": "citizeness", "signior": "signor", "segnor": "signor",
}  # fmt: skip
MISTER = frozenset({"mr", "monsieur", "signor", "senor", "señor", "senhor", "herr", "mynheer"})
MARRIED = frozenset({"mrs", "madame", "signora", "senora", "señora", "senhora", "frau", "widow", "goody"})
UNMARRIED = frozenset({"miss", "mademoiselle", "signorina", "senorita", "señorita", "fraulein", "fräulein"})
RANKED_WIFE = frozenset({"lady", "countess", "duchess", "baroness", "marchioness", "viscountess"})
WEDDED = MARRIED | RANKED_WIFE
ELDER = frozenset({"aunt", "uncle", "granny", "grandmother", "grandma", "grandfather", "grandpa", "mother", "father"})
NOBLE = frozenset({"sir", "lord", "lady", "king", "queen", "prince", "princess", "duke", "duchess", "earl"})
# Titles that go with a place: the Earl of Aldwick.
SEATED = frozenset(
    """king queen emperor empress prince princess duke duchess marquis marquess marchioness earl count countess viscount
    viscountess baron baroness bishop archbishop abbot""".split()
)
HONORIFICS = frozenset("grace highness excellency majesty eminence holiness honour honor worship reverence".split())
BEFORE_GIVEN = frozenset({"sir", "don", "donna", "king", "queen", "fra"})  # Sir Giles, never Sir Orme
BEFORE_EITHER = frozenset(
    """miss mis' lady lord aunt uncle cousin master sister brother father mother prince princess mademoiselle mistress
    dame friar granny nurse friend comrade""".split()
)
# Words that may have a capital before a name, and are no part of it.
BEFORE_A_NAME = frozenset(
    "a an the that this my our your his her dear dearest poor little good charming oh and but in not".split()
)
PLURAL_TITLES = frozenset({"messrs", "messieurs", "mesdames", "ladies"})
AGES = frozenset({"old", "young", "little"})  # which may tell a father from his son
EPITHETS = AGES | {"poor", "dear", "dearest", "good", "sweet"}
PARTICLES = frozenset({"de", "du", "van", "von", "der", "den", "la", "le", "di", "da", "del", "della", "des"})

# Nouns that say what a person is to somebody else, or no more than their age and sex. Used as "the girl" or
# "the old man", they nearly always stand for somebody who has a name.
KIN = gendered(
    """mother mamma mama mam ma mum mummy mom mommy momma grandmother grandmamma grandma granny aunt auntie aunty sister
    daughter wife niece stepmother""",
    "father papa pa pap pop poppa dad daddy grandfather grandpapa grandpa uncle brother son husband nephew stepfather",
    "cousin parent",
)
GENERIC = KIN | gendered(
    "woman girl lady lass damsel maiden dame female mistress bride widow matron beauty",
    "man boy gentleman lad youth fellow chap master bridegroom",
    """other latter former first second third last elder younger eldest youngest one child voice person speaker friend
    companion creature figure lover individual personage rest host hostess visitor guest reader author writer people
    same two whole next baby infant victim sufferer listener""",
)
BEINGS = frozenset({"creature", "figure"})  # those of them that are used alone of somebody who has no name
# Nouns that only point at somebody who has just been mentioned.
POINTERS = frozenset(
    """other latter former first second third last elder younger eldest youngest one voice rest same two whole next
    people speaker""".split()
)
OCCUPATIONS = gendered(
    """landlady housekeeper maid housemaid parlourmaid chambermaid governess waitress hostess actress nun abbess
    prioress seamstress dressmaker milliner barmaid witch heiress spinster stewardess schoolmistress""",
    """landlord butler footman coachman waiter porter groom valet ostler hostler clergyman vicar rector curate priest
    monk policeman soldier sailor blacksmith boatman postman host steward shepherd baronet knight nobleman""",
)
NOUN_GENDER = {word: gender for word, gender in (TITLES | GENERIC | OCCUPATIONS).items() if gender != UNKNOWN}
PRONOUN_GENDER = {word: gender for gender in (FEMALE, MALE) for word in PRONOUNS[gender]}
ANIMALS = frozenset(
    """dog puppy pup hound terrier spaniel mastiff poodle retriever bulldog collie pointer greyhound cat kitten
    horse mare pony stallion colt gelding steed donkey mule parrot raven canary monkey cow pig goat""".split()
)

OUTCRIES = frozenset(
    """hallo halloa hello hullo hollo holla hey hi ho hurrah hurray bravo pshaw bah humph hum hm hush tut ugh aye ay
    nay yea yes eh ha alas amen golly gosh gee zounds egad begad parbleu""".split()
)
PET_WORDS = frozenset("honey dear dearie dearest darling sweetheart sonny".split())  # by which anybody may be called
DEITIES = frozenset(
    "god gods heaven heavens providence christ jesus almighty jove gad lor lawk lawd dieu gott dios".split()
)
DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday christmas easter".split())
# Capitalised, and often tagged as people, but not members of a cast.
NOT_PEOPLE = (DEITIES | DAYS).union(
    """gawd allah a'mighty january february september october november december christianity christians
    americans germans italians romans yankees russians indians frenchmen englishmen company co ltd sirs lemme gimme
    creator saviour savior redeemer maker deity satan devil gosh
    nature fate fortune destiny death love time truth hope reason mercy goodness
    bible michaelmas sabbath english
    french german italian spanish irish scotch scottish welsh dutch latin greek roman british american indian
    russian turk christian catholic protestant englishman englishwoman frenchman frenchwoman irishman scotchman
    scotsman tory whig i o oh ah majesty highness excellency ladyship lordship honour worship reverence esq esquire
    jr junior senior ma'am sir madam chapter""".split()
)

# Whom a novel quotes or alludes to, though one of its own people may have the same name.
FAMOUS = frozenset(
    """shakespeare shakspeare milton dante homer virgil horace ovid cicero plato aristotle socrates chaucer spenser
    dryden pope swift addison johnson goldsmith cowper burns byron shelley keats wordsworth coleridge scott
    tennyson browning carlyle ruskin dickens thackeray kipling poe whitman emerson longfellow goethe schiller
    heine voltaire rousseau moliere racine rabelais balzac hugo pushkin gogol tolstoy ibsen kant hegel nietzsche
    darwin huxley newton euclid beethoven mozart bach handel chopin wagner schubert schumann mendelssohn raphael
    rubens rembrandt titian vandyke napoleon bonaparte buonaparte caesar nero cleopatra hannibal charlemagne
    cromwell luther calvin wellington nelson washington lincoln columbus gladstone bismarck mahomet adam eve
    cain noah moses solomon job jonah herod pharaoh judas pilate lazarus goliath samson lucifer beelzebub
    jupiter juno venus mars mercury apollo diana minerva neptune bacchus cupid pan hercules achilles
    adonis croesus zeus""".split()
)
PATRONYMIC_ENDINGS = ("ovna", "evna", "ichna", "itchna", "ovich", "evich", "ovitch", "evitch", "yich", "itch")
PET_ENDINGS = ("ie", "y", "ya", "ka", "sha", "ette", "kins", "o")
STRANGERS = frozenset("stranger newcomer new-comer intruder unknown visitor traveller traveler".split())
PEERS = ("earl", "viscount", "marquis", "marquess", "baron")  # who are called Lord Orme
# A noun for an office, and the title of whoever holds it.
TITLE_OF_OFFICE = {
    **dict.fromkeys(PEERS, "lord"),
    **dict.fromkeys(("baronet", "knight"), "sir"),
    **dict.fromkeys(("physician", "surgeon"), "doctor"),
    **dict.fromkeys(("clergyman", "minister", "vicar", "rector", "curate", "pastor", "parson"), "reverend"),
    **dict.fromkeys(("countess", "marchioness", "viscountess", "baroness"), "lady"),
    "skipper": "captain",
    "priest": "father",
    "detective": "inspector",
}
PLACE_NOUNS = frozenset(
    """street st road lane square place park hall house court lodge castle abbey church farm hill bridge inn arms
    college school hospital gardens manor grange cottage terrace row island river bay valley wood green heath common
    day hotel parsonage rectory vicarage avenue station theatre club bank company market quay city county creek lake
    mountain mountains gate tower chapel cathedral""".split()
)
BEFORE_PLACES = ("at", "in", "into", "near", "from", "through", "round", "leaving", "reached", "down", "along")
BEFORE_OATHS = ("by", "thank", "good", "oh", "o", "great", "bless", "holy", "blessed", "my", "mon")
MARRIAGE = frozenset(
    "marry married marries marrying marriage wed wedded wedding wife husband bride bridegroom engaged betrothed".split()
)
# Words of a sentence about a couple, whose two people are often only "he" and "she".
COURTSHIP = frozenset(
    "marry married marrying wedding engaged engagement betrothed kiss kissed kissing loved loves lover".split()
)
ANIMAL_SOUNDS = ("barked", "wagged", "neighed", "purred", "mewed", "whinnied")
