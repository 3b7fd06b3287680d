"""What English says about names: titles, kinship, common given names and their short forms."""

from inquit.english.pronouns import PRONOUNS

FEMALE, MALE, UNKNOWN = "female", "male", "unknown"


def _gendered(female: str, male: str, either: str = "") -> dict[str, str]:
    lists = ((female, FEMALE), (male, MALE), (either, UNKNOWN))
    return {word: gender for words, gender in lists for word in words.split()}


TITLES = _gendered(
    """mrs miss ms lady madam madame mme mademoiselle mlle mistress dame signora signorina senora señora senorita
    señorita donna dona doña frau fraulein fräulein aunt auntie aunty mother sister granny grandmother grandma widow
    goody queen princess duchess countess baroness marchioness viscountess empress missis missus misses contessa
    mis' miz mam'zelle mamzelle""",
    """mr sir lord master monsieur m signor signore senor señor don herr uncle father brother grandfather grandpa
    king prince duke count earl baron marquis marquess viscount emperor squire captain capt colonel col major general
    gen admiral lieutenant lieut sergeant serjeant corporal commodore ensign cornet reverend rev parson bishop
    archbishop archdeacon dean canon cardinal abbot friar fra mister mas'r massa messer maister farmer alderman
    tuan sahib segnor signior lawyer chevalier abbé comte vicomte baronet deacon mistah mester marse mars
    cap'n monsignor grandfer mon mons dairyman tranter gaffer bosun boatswain rabbi""",
    """hon dr doctor professor prof judge justice inspector superintendent constable detective cousin friend
    neighbour nurse senator governor chief comrade president mayor sheriff commander commissioner ambassador""",
)
SAME_TITLE = {
    "capt": "captain", "col": "colonel", "gen": "general", "lieut": "lieutenant", "serjeant": "sergeant",
    "rev": "reverend", "dr": "doctor", "prof": "professor", "m": "monsieur", "mme": "madame", "madam": "madame",
    "mlle": "mademoiselle", "mister": "mr", "missis": "mrs", "missus": "mrs", "auntie": "aunt", "aunty": "aunt",
    "maister": "master", "mas'r": "master", "massa": "master", "signore": "signor", "mistah": "mr", "mester": "mr",
    "marse": "master", "mars": "master", "cap'n": "captain", "miz": "mis'", "mam'zelle": "mademoiselle",
    "mamzelle": "mademoiselle", "grandfer": "grandfather", "mon": "monsieur", "mons": "monsieur",
}  # fmt: skip
MISTER = frozenset({"mr", "monsieur", "signor", "senor", "señor", "herr"})
MARRIED = frozenset({"mrs", "madame", "signora", "senora", "señora", "frau", "widow", "goody"})
UNMARRIED = frozenset({"miss", "mademoiselle", "signorina", "senorita", "señorita", "fraulein", "fräulein"})
RANKED_WIFE = frozenset({"lady", "countess", "duchess", "baroness", "marchioness", "viscountess", "contessa"})
WEDDED = MARRIED | RANKED_WIFE
ELDER = frozenset({"aunt", "uncle", "granny", "grandmother", "grandma", "grandfather", "grandpa", "mother", "father"})
NOBLE = frozenset({"sir", "lord", "lady", "king", "queen", "prince", "princess", "duke", "duchess", "earl"})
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
KIN = _gendered(
    """mother mamma mama mam ma mum mummy mom mommy momma grandmother grandmamma grandma granny aunt auntie aunty sister
    daughter wife niece stepmother""",
    "father papa pa pap pop poppa dad daddy grandfather grandpapa grandpa uncle brother son husband nephew stepfather",
    "cousin parent",
)
GENERIC = KIN | _gendered(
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
OCCUPATIONS = _gendered(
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
DEITIES = frozenset(
    "god gods heaven heavens providence christ jesus almighty jove gad lor lawk lawd dieu gott dios".split()
)
DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday christmas easter".split())
# Capitalised, and often tagged as people, but not members of a cast.
NOT_PEOPLE = (DEITIES | DAYS).union(
    """creator saviour savior redeemer maker deity satan devil gosh
    nature fate fortune destiny death love time truth hope reason mercy goodness
    bible michaelmas sabbath english
    french german italian spanish irish scotch scottish welsh dutch latin greek roman british american indian
    russian turk christian catholic protestant englishman englishwoman frenchman frenchwoman irishman scotchman
    scotsman tory whig i o oh ah majesty highness excellency ladyship lordship honour worship reverence esq esquire
    jr junior senior ma'am sir madam chapter""".split()
)

GIVEN = _gendered(
    """abigail ada adela adelaide adele agatha agnes alice alicia amanda amelia amy angela ann anna anne annie
    arabella augusta barbara beatrice belinda bella bertha bessie bessy beth betsy betty blanche bridget camilla
    carol caroline carrie catherine cecilia celia charlotte christina christine clara clarissa constance cynthia
    daisy deborah diana dinah dolly dora doris dorothea dorothy edith edna eleanor elinor eliza elizabeth ella ellen
    elsie emily emma esther ethel eva evelina fanny flora florence frances georgiana gertrude gladys grace gwendolen
    hannah harriet helen helena henrietta hester hetty hilda ida irene isabel isabella jane janet jean jemima
    jennifer jenny jessica jessie joan joanna josephine judith julia juliet kate katharine katherine kathleen kitty
    laura letitia lilian lily linda lisa lizzie lizzy louisa louise lucy lydia mabel madeline maggie margaret maria
    marian marianne marie marion martha mary matilda maud maude may meg mildred miriam molly nancy nell nellie nelly
    nora olive olivia patience patricia patty peggy penelope phoebe phyllis polly priscilla rachel rebecca rhoda
    rosa rosamond rose ruth sally sara sarah selina sophia sophie sophy stella susan susanna sybil sylvia theresa
    ursula victoria violet virginia winifred zoe zoë""",
    """abel abraham adam adrian alan albert alec alexander alfred algernon andrew anthony archibald arnold arthur
    augustus barnaby basil ben benjamin bernard bert bill billy bob bobby brian caleb cecil charles charley charlie
    christopher clement colin cyril dan daniel david dennis dick donald edgar edmund edward edwin eric ernest eugene
    felix francis frank fred frederic frederick gabriel geoffrey george gerald gilbert giles godfrey gregory guy
    harold harry hector henry herbert horace hubert hugh humphrey isaac jack jacob jake james jasper jem jeremiah
    jeremy jerry jim jimmy joe john johnny jonathan joseph joshua josiah julian julius laurence lawrence leonard
    lewis lionel louis luke mark martin matthew maurice michael mike ned nat nathan nathaniel nicholas nick noah
    oliver oscar owen patrick paul percy peter philip pierre ralph raymond reginald richard robert robin roderick
    roger roland rupert sam samuel sidney silas simon solomon stephen ted teddy theodore thomas tim timothy toby tom
    tommy tony victor vincent walter will william willie""",
)

NO_PET_FORMS = ("mary", "lucy", "emily", "henry")  # though they end as pet forms do
# Short forms that are not simply a name's first letters, with or without -y or -ie.
_SHORT_FORMS = """elizabeth: bess bessy bessie beth betsy betsey betty lizzy lizzie liz lisa liza libby elsie
margaret: maggie meg peggy peg madge margery daisy; mary: molly polly mamie
sarah: sally sal; susan: sukey sue susy susie
catherine katherine katharine kathleen: kate kitty katie katy cathy kit; ann anne anna: nan nancy annie
eleanor elinor ellen helen helena: nell nelly nellie ellie; frances: fanny; dorothy dorothea: dolly dot dodo
martha: patty matty; matilda: tilly tilda matty; harriet henrietta hester esther: hetty hatty etta
jane: jenny janet
isabella isabel arabella: bella belle bell; rebecca: becky; caroline: carry carrie; charlotte: lottie lotty
amelia emily emma: emmy milly; theresa: tess; bridget: biddy; louisa: loo; letitia: letty; wilhelmina: mina
john: jack johnny jock; james: jim jimmy jem jemmy jamie; william: bill billy; robert: bob bobby robin
richard: dick dicky rick; edward edmund edwin: ned neddy ted teddy; henry harold: harry hal; thomas: tom tommy
charles: charley charlie; joseph: joe joey; francis: frank; michael: mike mick; jacob: jake; anthony: tony
nicholas: nick; christopher: kit; andrew: andy; alexander: alec alick sandy; albert herbert: bert bertie
stephen: steve; david: davy dave; jeremiah jeremy: jerry; laurence lawrence: larry laurie; theodore: teddy
leonard: len lennie; nancy: nance; augustus: gus gussie; dunstan: dunsey; frederick friedrich: fritz
josephine: jo josie; lydia: liddy; virginia: ginny jinny; victoria: vicky; barbara: babs; winifred: winnie
henrietta: etty; cecilia: cissy sissy; philip: pip phil; walter: wat wally; charles: chuck; patrick: paddy pat
ebenezer: eben; bartholomew: bart; eugene: gene; ronald: ron; geoffrey: jeff; lewis louis: lou; jonathan: jon
alexander alexandr alexandra: sasha shura; alexey alexei aleksey: alyosha; dmitri dmitry: mitya mitka mitri
ivan: vanya vanka; nikolay nikolai: kolya nikolka; pavel: pasha pavlusha; pyotr peter: petya petrusha
mikhail mihail: misha mishka; vladimir: volodya; sergey sergei: seryozha; konstantin: kostya; grigory grigori: grisha
fyodor: fedya; vassily vasily vasili: vasya; stepan: styopa stiva; andrey andrei: andryusha; boris: borya
gavril gavrila: ganya gania; rodion: rodya; yevgeny evgeny yevgenia: zhenya; yakov: yasha; semyon: senya
sofya sofia sophia: sonya sonia; maria marya: masha manya; natalya natalia: natasha; tatyana tatiana: tanya
avdotya evdokia: dunya dounia dunyasha; ekaterina katerina yekaterina: katya katia; anastasia nastasya: nastya nastenka
anna: anya anyuta; olga: olya olenka; varvara: varya varenka; darya: dasha; nadezhda nadyezhda: nadya
lizaveta elizaveta: liza; lyubov: lyuba; zinaida: zina; agrafena: grusha grushenka; elena yelena: lena
dolores: lola; francisco: paco pancho; jose: pepe; giuseppe: beppo; johann johannes: hans; margarete: gretchen"""
SHORT_FOR = frozenset(
    (short, full)
    for entry in _SHORT_FORMS.replace("\n", ";").split(";")
    for full in entry.split(":")[0].split()
    for short in entry.split(":")[1].split()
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
ANIMAL_SOUNDS = ("barked", "wagged", "neighed", "purred", "mewed", "whinnied")
