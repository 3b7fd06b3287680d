"""The nouns for places, and the words by which people are put in them."""

NOUNS_BY_KIND = {
    "room": """
        room chamber apartment bedroom bedchamber parlour parlor boudoir nursery kitchen scullery pantry larder garret
        attic loft cellar library study schoolroom conservatory closet hall hallway passage corridor landing lobby
        vestibule anteroom storeroom sickroom staircase stairway gallery saloon salon ballroom bathroom cell dungeon
        dormitory cubicle
    """,
    "dwelling": """
        house home residence dwelling abode lodging lodgings flat cottage mansion manor villa bungalow farmhouse farm
        schloss homestead ranch hut hovel shanty shack cabin lodge grange hall castle chateau château palace parsonage
        vicarage rectory deanery manse priory abbey towers heights
    """,
    "building": """
        inn hotel tavern alehouse restaurant café cafe bar club shop store market bank office factory mill forge
        warehouse workshop studio laboratory school college university seminary academy church chapel cathedral temple
        convent monastery vestry hospital asylum workhouse prison jail gaol courthouse theatre theater opera museum
        station platform airport barracks fort fortress tower barn stable stables shed dairy tent building buildings
        schoolhouse pavilion pub
    """,
    "street": """
        street streets road highway lane avenue alley square crescent row pavement sidewalk boulevard thoroughfare
        bridge quay wharf pier dock docks circus place
    """,
    "outdoors": """
        garden gardens orchard lawn shrubbery arbour arbor grounds park yard court courtyard porch veranda verandah
        piazza terrace balcony roof gate churchyard graveyard cemetery field fields meadow meadows pasture paddock heath
        moor moors marsh marshes swamp downs plain prairie desert wood woods forest jungle grove copse thicket
        plantation hill hills hillside hilltop mountain mountains cliff cliffs ridge valley ravine cave cavern tunnel
        pit path trail river stream brook creek lake pond pool moat sea ocean bay harbour harbor shore beach coast
        island camp sands glen dale canyon
    """,
    "town": "town city village hamlet suburb",
    "region": "county province kingdom isle islands states",
    "vehicle": """
        carriage coach chaise cab hansom brougham gig cart wagon waggon buggy sleigh sledge omnibus bus tram train
        compartment car taxi motor automobile ship boat steamer schooner yacht vessel canoe raft deck plane
    """,
}
# A noun that is in two lists has the first kind, unless it ends a name: "the hall", but "Orme Hall".
KIND_OF_NOUN = {noun: kind for kind, nouns in reversed(NOUNS_BY_KIND.items()) for noun in nouns.split()}
KIND_OF_NAME_ENDING = {noun: kind for kind, nouns in NOUNS_BY_KIND.items() for noun in nouns.split()}
KIND_OF_NAME_ENDING |= dict.fromkeys(("terrace", "walk", "buildings"), "street")
KIND_OF_NAME_ENDING |= dict.fromkeys(("gallery", "library"), "building")
# With one of these before it, a house, a hall or a room is nobody's home: "coffee-house", "Town Hall", "waiting-room".
PUBLIC = frozenset(
    """
    public coffee eating ale ware custom customs counting court market meeting opera play school station summer boat
    coach carriage hen green hot light power toll town city guild music concert dance lecture assembly waiting
    tap bar class mess club engine
    """.split()
)
# With one of these before it, a house is a room in which a household's work is done.
HOUSEWORK = ("wash", "brew", "bake")
# These end the names of country houses, and of much else. One is "at" a house, and "in" a park or a street.
SEATS = frozenset({"park", "court", "place", "grove"})
# The name of such a house is often shortened to its first word: "Orme" for "Orme Hall".
DROPPED_FROM_NAMES = SEATS | {
    "hall",
    "house",
    "abbey",
    "grange",
    "manor",
    "castle",
    "lodge",
    "priory",
    "towers",
    "farm",
    "heath",
    "moor",
}
ONLY_IN_NAMES = frozenset({"place", "row", "circus", "heights", "towers", "states", "buildings"})
# Nouns that the tagger takes for places, and that are nowhere in particular.
NOWHERE = frozenset(
    """
    place places world earth country land ground spot side part end corner way air sky heaven hell sun moon water
    door doors doorway window windows wall walls floor table bed fire seat stairs steps neighbourhood neighborhood
    """.split()
)
# Without an owner, these do not say which place is meant.
UNSPECIFIC = frozenset({"room", "rooms", "chamber", "apartment", "house", "houses", "home", "building"})
INNS = ("inn", "hotel", "tavern", "alehouse")
HOME, HOUSE = "home", "house"
SAME_NOUN = dict.fromkeys(("residence", "dwelling", "abode"), HOUSE) | {"lodging": "lodgings", "parlor": "parlour"}
# "The parlour door" speaks of the parlour, and "a kitchen knife" of no kitchen.
PARTS = ("door", "doors", "window", "windows", "fire", "floor", "table", "wall", "gate", "stairs", "steps", "path")
REGION_NAME = (
    r"(?:shire|lands?|ia|ica|indies|europe|france|spain|italy|germany|britain|wales|china|japan|egypt|canada|mexico"
    r"|greece|turkey|norway|sweden|denmark|belgium|portugal|brazil|\b(?:north|south|east|west|continent))$"
)
NOT_IN_A_NAME = frozenset("the i heaven hell god paradise providence christmas easter michaelmas".split())

INSIDE = ("in", "at", "on", "upon", "within", "inside", "aboard")
DWELLS = ("live", "lives", "lived", "living", "reside", "resides", "resided", "dwelt", "lodged", "inhabited")
WISHES = ("wish", "wished", "wishes", "hope", "hoped", "suppose", "supposed", "fancied", "imagined")
ABODES = ("home", "abode", "residence")
HOUSEHOLDERS = ("master", "mistress", "owner", "tenant", "proprietor", "occupant", "squire")

# What the opening of a scene says of the time.
TIMES = ("morning", "afternoon", "evening", "night", "day", "days", "week", "weeks", "months", "hour", "o'clock")
LATER = ("next", "following", "later", "after", "afterwards", "meanwhile", "meantime", "one", "when")
ARRIVING = ("entered", "reached", "arrived", "returned", "found", "came", "met", "appeared")
LEAVING = ("left", "departed", "withdrew", "retired", "parted", "away", "off", "out")
HABITUAL = ("would", "used", "always", "never", "often", "sometimes", "every", "seldom", "generally", "years")
PERFECT = ("had", "'d", "has", "have", "having")

# The relation to a place that each preposition suggests, or each verb that takes the place as its object.
DIRECTIONS = {
    word: relation
    for relation, words in {
        "in": "in at on upon within inside",
        "to": "to into toward towards for enter entered entering reach reached reaching approached",
        "from": "from out off leave leaves left leaving quit quitted escaped",
        "through": "through across along down up over past round around cross crossed crossing passed passing climbed",
        "near": "near by beside before behind outside beyond opposite",
    }.items()
    for word in words.split()
}
# Pronouns with the same value may mean the same person.
PRONOUN_PERSONS = {
    word: words.split()[0]
    for words in ("i me my myself we us our", "you your", "he him his", "she her", "they them their")
    for word in words.split()
}
