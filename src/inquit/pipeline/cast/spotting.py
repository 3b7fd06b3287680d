"""Finding the names of people in the text."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.core.people import name_key
from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.english.names import GIVEN, PARTICLES, TITLES
from inquit.pipeline.cast.forms import Form, parse
from inquit.pipeline.cast.sifting import of_people
from inquit.pipeline.cast.uses import Use

_UPPER = "A-ZÀ-ÖØ-ÞĀĆČĐĒŁŒŚŠŻŽ"
_ABBREVIATED = r"(?:Mrs|Messrs|Mr|Ms|Dr|Mme|Mlle|St|Capt|Col|Gen|Lieut|Rev|Prof|MRS|MR|DR|[A-HJ-Z])\."
_CAPITALISED = rf"(?:d['’]|[ODM]['’‘](?=[A-Z]))?[{_UPPER}][^\W\d_]+(?:-[{_UPPER}][^\W\d_]+)*"
WORD = re.compile(rf"{_ABBREVIATED}|(?:Mas['’]r|Cap['’]n|Mis['’](?=\s)|Mam['’]zelle)|{_CAPITALISED}")
_PARTICLE = f"(?:{'|'.join(sorted(PARTICLES))})"
RUN = re.compile(
    rf"(?<![^\W_])(?<![^\W_]['’])(?:{WORD.pattern})"
    rf"(?:(?:\s+(?:{_PARTICLE}\s+){{0,2}}|(?<=\.))(?:{WORD.pattern})){{0,7}}"
)
FUNCTION_TAGS = frozenset({"DET", "PRON", "ADP", "CCONJ", "SCONJ", "AUX", "ADV", "PART", "NUM", "INTJ"})
_ONLY_NAMES = GIVEN.keys() - {"grace", "patience", "will", "may", "bill", "mark"}
EPITHETS = frozenset("poor dear dearest old young little good sweet".split())
_KIN_TITLE = re.compile(r"\b(?:aunt|uncle|grandmother|grandfather)\s\Z")


@dataclass(frozen=True)
class _Word:
    start: int
    end: int
    key: str
    upos: str
    entity: str
    opens: bool  # at the start of a sentence or a speech, where any word has a capital


def regular(name: str) -> str:
    """A name as it would be typed: on one line, and not in capitals."""
    words = re.sub(r"\.(?=\w)", ". ", name.replace("_", "")).split()
    return " ".join(word.title() if word.isupper() else word for word in words)


def find_names(tables: Tables, speakers: Collection[int], listed: Collection[Form]) -> list[Use]:
    """The uses of people's names. `speakers` holds the offsets where a speech tag's subject ends."""
    text, runs = tables.text, _capitalised_runs(tables)
    proper = _proper_words(text, runs) | {word for form in listed if not form.described for word in form.words}
    uses = []
    for words in _without_openers([piece for run in runs for piece in _pieces(run, proper)]):
        start = _with_kin_title(text, words)
        alias = regular(text[start : words[-1].end])
        alias = alias[0].upper() + alias[1:] if start < words[0].start else alias
        entity = next((word.entity for word in reversed(words) if word.entity), "")
        uses.append(Use(start, words[-1].end, alias, parse(alias), entity))
    return of_people(text, uses, set(speakers), set(listed))


def _without_openers(names: list[list[_Word]]) -> Iterator[list[_Word]]:
    """In "Hitherto Giles had been silent", the first word is no name: it is in none that stands inside a sentence."""
    inside = {word.key for name in names for word in name if not word.opens}
    alone = Counter(name[0].key for name in names if len(name) == 1)
    for name in names:
        first = name[0].key
        is_opener = len(name) == 2 and len(first) > 1 and not (first in inside or first in GIVEN or first in TITLES)
        yield name[is_opener and alone[name[1].key] >= 10 > 3 * alone[first] :]


def _with_kin_title(text: str, words: list[_Word]) -> int:
    """Where a name starts, if "aunt Orme" is to be told from "uncle Orme"."""
    first = words[0]
    kin = _KIN_TITLE.search(text, max(first.start - 14, 0), first.start)
    return kin.start() if kin and len(words) == 1 and first.key not in GIVEN else first.start


def _capitalised_runs(tables: Tables) -> list[list[_Word]]:
    text, tokens = tables.text, tables["tokens"]
    spans = [
        [word.span() for word in WORD.finditer(text, run.start(), run.end() + 1) if word.start() < run.end()]
        for start, end in tables["paragraphs"].iter_rows()
        for run in RUN.finditer(text, start, end)
    ]
    starts = np.array([start for run in spans for start, _ in run], int)
    tagged = tokens[containing(tokens, starts).clip(0)].select(
        "upos", pl.col("entity").str.extract(r"-(\w+)-PROP").fill_null(""), is_subject=pl.col("dep") == "nsubj"
    )
    labels = iter(tagged.iter_rows())

    def word(start: int, end: int) -> _Word:
        (upos, entity, is_subject), key = next(labels), name_key(text[start:end])
        if not entity and is_subject and upos in ("PROPN", "NOUN") and key in _ONLY_NAMES:
            entity = "PER"  # the tagger can miss a name that has little around it, as in "Hester woke."
        return _Word(start, end, key, upos, entity, _opens(text, start))

    return [[word(*span) for span in run] for run in spans]


def _opens(text: str, at: int) -> bool:
    before = text[max(at - 12, 0) : at].rstrip()
    return not before or not (before[-1].isalpha() or before[-1] in ",;" or before.endswith(("Mr.", "Mrs.", "Dr.")))


def _proper_words(text: str, runs: list[list[_Word]]) -> set[str]:
    """Words that this book uses as names, judged over all their uses."""
    lower = Counter(re.findall(r"\b[a-z]+\b", text))
    inside, tagged, total = Counter[str](), Counter[str](), Counter[str]()
    for word in (word for run in runs for word in run):
        total[word.key] += 1
        if word.upos not in FUNCTION_TAGS and not text[word.start : word.end].isupper():
            inside[word.key] += not word.opens
            tagged[word.key] += bool(word.entity) or word.upos == "PROPN"
    return {
        key
        for key in total
        if (inside[key] and (tagged[key] >= inside[key] / 2 or inside[key] > lower[key]))
        or (tagged[key] > total[key] / 2 and not lower[key])
    }


def _pieces(run: list[_Word], proper: set[str]) -> Iterator[list[_Word]]:
    """The names in a run of capitalised words: `Poor Hester` holds one, and `Giles Mr. Orme` two."""
    piece: list[_Word] = []
    for word in run:
        after_title = bool(piece) and piece[-1].key in TITLES
        if word.key in TITLES and word is not run[-1]:
            if piece and not after_title:
                yield piece
                piece = []
            piece.append(word)
        elif _is_name_word(word, proper, after_title):
            piece.append(word)
        elif piece:
            yield piece
            piece = []
    if piece:
        yield piece


def _is_name_word(word: _Word, proper: set[str], after_title: bool) -> bool:
    if len(word.key) == 1 or word.key == "st":
        return True
    if word.upos in FUNCTION_TAGS and not word.entity and (word.opens or word.key not in GIVEN):
        return False
    return after_title or (word.key in proper and not (word.opens and word.key in EPITHETS))


def find_families(tables: Tables, names: list[Use]) -> list[Use]:
    """Plural surnames, such as "the Ormes" and "the Miss Vanes"."""
    surnames = {use.form.words[-1] for use in names if use.form.title or use.form.is_full}
    plural = re.compile(rf"\b[Tt]he\s+((?:Miss\s+)?(?:{_PARTICLE}\s+){{0,2}}([{_UPPER}][^\W\d_]+?)e?s)\b")
    found = []
    for start, end in tables["paragraphs"].iter_rows():
        for match in plural.finditer(tables.text, start, end):
            key = name_key(match[1].split()[-1])
            if key not in surnames and {key[:-1], name_key(match[2])} & surnames:
                alias = f"the {regular(match[1])}"
                found.append(Use(*match.span(), alias, Form("", tuple(name_key(match[1]).split()), described=True)))
    return found
