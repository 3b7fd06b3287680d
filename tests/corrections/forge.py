"""An invented book that can be given any cast, as one analysis or another might make it."""

from builder import build

# Each group of names, and the character that the first analysis makes of it.
FIRST_CAST = {
    "john": "John Reed",
    "smith": "the smith",
    "mother": "Ann",
    "daughter": "Ann",
    "kitty": "Kitty",
    "miss": "Miss Reed",
    "holt": "Mr. Holt",
    "peter": "Mr. Holt",
    "ship": "Petrel",
}
WORDS = {
    "john": ["John"] * 12,
    "smith": ["The smith"] * 2,
    "mother": ["Ann"] * 8,
    "kitty": ["Kitty"] * 6,
    "miss": ["Miss Reed"] * 3,
    "holt": ["Mr. Holt"] * 4,
    "peter": ["Peter"] * 7,
    "ship": ["Petrel"] * 2,
    "daughter": ["Ann"] * 7,
}
DEEDS = ("rose early", "lit the fire", "crossed the yard", "fed the hens", "sat down", "sang", "slept late")


def forge(**changes):
    """The book, with these groups of names given to other characters. Each group has a chapter and a quotation."""
    cast, chapters, day = FIRST_CAST | changes, [], 0
    for group, names in WORDS.items():
        sentences = []
        for name in names:
            day += 1
            mention = f"[{name}={cast[group]}]" if cast[group] else name
            sentences.append(f"On day {day} {mention} {DEEDS[day % len(DEEDS)]}.")
        chapters.append(f"# Part {len(chapters) + 1}\n\n{' '.join(sentences)}\n\n{{?: It is day {day}, and cold.}}")
    return build("\n\n".join(chapters))


def bearer(book, group):
    """Who has the first name of a group."""
    chapter = list(WORDS).index(group) + 1
    return next(iter(book.mentions.filter(chapter=chapter)["character"]), None)
