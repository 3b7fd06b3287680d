"""Where words take hyphens, and the commonest words of English and of the languages that it must be told from."""

# What commonly stands on one side of a hyphen that belongs to its word.
_FIRST = """self half well ill good old new twenty thirty forty fifty sixty seventy eighty ninety
two three four five great non semi"""
_LAST = """room rooms house houses door doors looking natured hearted minded headed haired eyed faced fashioned
tempered humoured chair window box book post glass pot street"""
BEFORE_HYPHEN, AFTER_HYPHEN = frozenset(_FIRST.split()), frozenset(_LAST.split())
ENDINGS = frozenset({"ing", "ed", "er", "est", "ly", "ness", "ish", "less", "ful", "ment", "able", "ty", "ties", "eth"})

_ENGLISH = """the and of to that it with you for had not but be she his her they this have at from were which my
would there what said been we are who when them him if is was he i your will could out up by"""
_OTHERS = {
    "German": "der die das und nicht ich sie ist ein eine zu den mit sich auf dem von es aber auch wie er",
    "French": "le la les et des une que qui pas je il elle est dans pour vous du au ne ce avec un de",
    "Spanish": "el los las y que en un una por con del se su para es al lo como pero de la",
    "Italian": "il che di non e un una per con del della si gli è le ma più come la",
    "Portuguese": "que não um uma para com os do da em se ao mas ele ela de e",
    "Dutch": "het een en van ik niet dat zijn hij zij met op voor maar ze te de",
    "Latin": "et est non ad cum ut sed quod qui quae esse enim atque",
    "a Scandinavian language": "og och att det ikke inte jeg jag han hun hon som på til till med den en",
}
COMMON_ENGLISH = frozenset(_ENGLISH.split())
COMMON_ELSEWHERE = {language: frozenset(words.split()) for language, words in _OTHERS.items()}
