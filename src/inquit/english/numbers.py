"""Numbers as headings write them."""

_CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth"""
_TENS = ("twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet")
NUMBER_WORDS = {word: value for words in (_CARDINALS, _ORDINALS) for value, word in enumerate(words.split(), 1)} | {
    stem + ending: 10 * tens for tens, stem in enumerate(_TENS, 2) for ending in ("y", "ieth")
}
_ONE_WORD = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_TENS_WORD = "|".join(f"{stem}y" for stem in _TENS)
_IN_WORDS = rf"(?:(?:one|a)[ -]hundred(?:[ -]and)?[ -]?)?(?:(?:{_TENS_WORD})[ -])?(?:{_ONE_WORD})|one[ -]hundred"
NUMBER = rf"(?P<number>\d{{1,3}}(?:st|nd|rd|th)?|[IVXLC]{{1,9}}|{_IN_WORDS}|last)(?![^\W_]|['’]\w)"
