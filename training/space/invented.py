"""Invented trash, and the lesser damage that leaves a passage legible."""

import random
import re
import tomllib
from pathlib import Path

LANGUAGES = Path(__file__).with_name("languages.toml")
DEBRIS = "^^^*~|\\/<>{}[]%$&■•»«'.,;:-1054jJfiIlrtvVwUMH"
MISREADINGS = {
    **{"e": "co", "c": "e", "h": "b", "n": "uii", "u": "n", "m": ("rn", "in", "ni"), "s": "f8", "l": "1Ii", "i": "l1"},
    **{
        "t": "l^",
        "a": "su",
        "o": "0ce",
        "r": "i'",
        "w": ("vv", "Av"),
        "y": "j^v",
        "d": ("cl", "J"),
        "f": "ft",
        "b": "h",
    },
}
UNITS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
NUMERALS = ["X" * tens + unit for tens in range(4) for unit in UNITS]
FORMATS = ("Crown 8vo, cloth", "Post 8vo", "In Three Volumes", "2 vols", "Second Edition", "With Illustrations")
PRAISE = (
    "A novel which we can heartily recommend to our readers",
    "The author has written a story of unusual interest",
    "One of the best books of the season",
    "This volume deserves a place in every library",
    "The characters are well drawn, and the style is excellent",
)
NOTICES = (
    "Copyright {year} by {name} and Company. All rights reserved.",
    "This electronic edition may be copied and distributed under the terms of the license included with this work.",
    "No part of this publication may be reproduced in any form without the written permission of the publisher.",
    "The foundation makes no warranty, and disclaims all liability for damages, costs and expenses, including fees.",
    "If you do not agree to the terms of this agreement, you must destroy all copies of these electronic works.",
    "Information about donations to the project, and other ebooks, can be found online at the web site of the archive.",
    "Most works in the collection are in the public domain in the United States; check the copyright laws elsewhere.",
    "Produced by {name} and the volunteers of a proofreading team, from scanned images of the edition of {year}.",
    "Transcriber's note: obvious errors of spelling and punctuation have been corrected, and hyphenation retained.",
    "London: printed by {name} and Sons for the publishers, {year}. End of the first volume.",
    "This book must be returned to the library on or before the latest date stamped below.",
    "See the note on p. {page}, and {name}'s History, vol. ii. chap. {page}; ibid., pp. {page} ff.",
)
JOURNALS = ("Morning Gazette", "Weekly Review", "Evening Post", "Literary Journal", "Monthly Magazine")


class Inventor:
    """`prose` is clean text, from which titles and names are taken."""

    def __init__(self, prose: list[str], seed: int = 0) -> None:
        self.random, self.prose = random.Random(seed), prose
        self.languages = [text.split() for text in tomllib.loads(LANGUAGES.read_text(encoding="utf-8")).values()]
        self.names = re.findall(r"(?<=[a-z] )[A-Z][a-z]{3,}", " ".join(prose[:5000]))

    def foreign(self, words: int) -> str:
        """Many words are new coinages, since a real page has words that no list holds."""
        language = self.random.choice([*self.languages, *self.languages[:3], self.languages[0]])
        long = [word for word in language if len(word) > 4]
        chosen = self.random.choices(language, k=words)
        coined = [
            self.random.choice(long)[:3] + word[2:] if len(word) > 4 and self._chance(0.7) else word for word in chosen
        ]
        return " ".join(self.random.choice(self.names) if self._chance(0.03) else word for word in coined)

    def misread(self, text: str, share: float) -> str:
        """The text with this share of its words damaged, each more badly the greater the share."""
        debris = self.random.uniform(0, 0.6)
        return " ".join(self._damaged(word, share, debris) if self._chance(share) else word for word in text.split())

    def contents(self, entries: int) -> str:
        first, page = self.random.randrange(20), self.random.randrange(1, 90)
        case, dots = self.random.choice((str.upper, str.title)), self.random.choice((" ", " ... ", " . . . . "))
        prefix, paged = self.random.choice(("", "", "CHAPTER ", "Chapter ")), self._chance(0.7)
        lines = [self.random.choice(("CONTENTS.", "CHAPTER PAGE", "LIST OF ILLUSTRATIONS", ""))]
        for number in range(first, first + entries):
            page += self.random.randrange(5, 30)
            lines.append(f"{prefix}{NUMERALS[number]}. {case(self._title())}{dots + str(page) if paged else ''}")
        return " ".join(lines)

    def advert(self, books: int) -> str:
        pick = self.random.choice
        notices = [
            f"{pick((str.upper, str.title))(self._title())}. By {pick(self.names)} {pick(self.names)}, Author of "
            f'"{self._title().title()}," etc. {pick(FORMATS)}, {pick(("price ", ""))}{pick(range(1, 22))}s. 6d. '
            + " ".join(f'"{pick(PRAISE)}."—{pick(JOURNALS)}.' for _ in range(pick((0, 1, 2, 3))))
            for _ in range(books)
        ]
        return " ".join(notices)

    def notice(self, sentences: int) -> str:
        blanks = {"year": self.random.randrange(1780, 2020), "page": self.random.randrange(300)}
        chosen = self.random.sample(NOTICES, sentences)
        return " ".join(line.format(name=self.random.choice(self.names), **blanks) for line in chosen)

    def _title(self) -> str:
        words = re.findall(r"[a-z]+", self.random.choice(self.prose)) or ["end"]
        first = self.random.randrange(len(words))
        return " ".join(words[first : first + self.random.randint(2, 5)])

    def _damaged(self, word: str, share: float, debris: float) -> str:
        letters = list(word)
        for at in self.random.choices(range(len(word)), k=1 + int(share * len(word) * self.random.random())):
            likely = DEBRIS if self._chance(debris) else MISREADINGS.get(word[at].lower(), DEBRIS)
            letters[at] = self.random.choice(likely)
        return "".join(letters)

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability
