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

_ROMAN_DIGITS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def in_roman(number: int) -> str:
    """Up to 399, which is as far as headings go. Any other number is left in digits."""
    if not 0 < number < 400:
        return str(number)
    written = ""
    for letters, value in _ROMAN_DIGITS.items():
        count, number = divmod(number, value)
        written += letters * count
    return written


def in_words(number: int, ordinal: bool = False) -> str:
    """Up to "ninety-nine" or "ninety-ninth". Any other number is left in digits."""
    if not 0 < number < 100:
        return str(number)
    if number < 20:
        return (_ORDINALS if ordinal else _CARDINALS).split()[number - 1]
    tens, units = divmod(number, 10)
    if units:
        return f"{_TENS[tens - 2]}y-{in_words(units, ordinal)}"
    return _TENS[tens - 2] + ("ieth" if ordinal else "y")
