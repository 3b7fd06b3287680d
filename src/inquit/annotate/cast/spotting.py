"""Finding the names of people in the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.annotate.cast.forms import Form, parse
from inquit.annotate.cast.words import GIVEN, KIN, NOT_PEOPLE, PARTICLES, TITLES
from inquit.core.people import name_key
from inquit.core.spans import containing
from inquit.core.tables import Tables

_UPPER = "A-ZÀ-ÖØ-ÞĀĆČĐĒŁŒŚŠŻŽ"
_ABBREVIATED = r"(?:Mrs|Messrs|Mr|Ms|Dr|Mme|Mlle|St|Capt|Col|Gen|Lieut|Rev|Prof|MRS|MR|DR|[A-HJ-Z])\."
_CAPITALISED = rf"(?:d['’]|[ODM]['’‘](?=[A-Z]))?[{_UPPER}][^\W\d_]+(?:-[{_UPPER}][^\W\d_]+)*"
WORD = re.compile(rf"{_ABBREVIATED}|Mas['’]r|{_CAPITALISED}")
_PARTICLE = f"(?:{'|'.join(sorted(PARTICLES))})"
RUN = re.compile(
    rf"(?<![^\W_])(?<![^\W_]['’])(?:{WORD.pattern})"
    rf"(?:(?:\s+(?:{_PARTICLE}\s+){{0,2}}|(?<=\.))(?:{WORD.pattern})){{0,7}}"
)
FUNCTION_TAGS = frozenset({"DET", "PRON", "ADP", "CCONJ", "SCONJ", "AUX", "ADV", "PART", "NUM", "INTJ"})
PLACE_NOUNS = frozenset(
    """street st road lane square place park hall house court lodge castle abbey church farm hill bridge inn arms
    college school hospital gardens manor grange cottage terrace row island river bay valley wood green heath common
    day hotel parsonage rectory vicarage""".split()
)
EPITHETS = frozenset("poor dear dearest old young little good sweet".split())
_AFTER_PLACE_WORD = re.compile(r"\b(?:at|in|into|near|from|through|round|leaving|reached)\s+\Z")
INTRODUCED = re.compile(r"(?:\bname(?:\s+is|\s+was|['’]s)|\bI\s+am|\bI['’]m|\bcall(?:s|ed)?\s+me|\bIt['’]s\s+me,)\s+\Z")
_KIN_TITLE = re.compile(r"\b(?:aunt|uncle|grandmother|grandfather)\s\Z")
_AFTER_ARTICLE = re.compile(r"\b(?:the|a|an)\s+\Z", re.IGNORECASE)


@dataclass
class Use:
    """One place in the text where a name or a description is used."""

    start: int
    end: int
    alias: str
    form: Form
    entity: str = ""  # the tagger's opinion: PER, a kind of place, or nothing


@dataclass(frozen=True)
class _Word:
    start: int
    end: int
    key: str
    upos: str
    entity: str
    opens: bool  # at the start of a sentence or a speech, where any word has a capital


def episodes(uses: list[Use], gap: int) -> list[list[Use]]:
    """Uses in order, parted wherever more than `gap` characters lie between two."""
    found: list[list[Use]] = []
    for use in uses:
        if not found or use.start - found[-1][-1].start > gap:
            found.append([])
        found[-1].append(use)
    return found


def regular(name: str) -> str:
    """A name as it would be typed: on one line, and not in capitals."""
    words = re.sub(r"\.(?=\w)", ". ", name.replace("_", "")).split()
    return " ".join(word.title() if word.isupper() else word for word in words)


def find_names(tables: Tables, speakers: Collection[int], listed: Collection[Form]) -> list[Use]:
    """The uses of people's names. `speakers` holds the offsets where a speech tag's subject ends."""
    text, runs = tables.text, _capitalised_runs(tables)
    proper = _proper_words(text, runs) | {word for form in listed if not form.described for word in form.words}
    uses = []
    for words in (piece for run in runs for piece in _pieces(run, proper)):
        start = _with_kin_title(text, words)
        alias = regular(text[start : words[-1].end])
        alias = alias[0].upper() + alias[1:] if start < words[0].start else alias
        entity = next((word.entity for word in reversed(words) if word.entity), "")
        uses.append(Use(start, words[-1].end, alias, parse(alias), entity))
    return _people(text, uses, set(speakers), set(listed))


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
        "upos", pl.col("entity").str.extract(r"-(\w+)-PROP").fill_null("")
    )
    labels = iter(tagged.iter_rows())
    return [
        [_Word(*span, name_key(text[slice(*span)]), *next(labels), _opens(text, span[0])) for span in run]
        for run in spans
    ]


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


def _people(text: str, uses: list[Use], speakers: set[int], listed: set[Form]) -> list[Use]:
    """Drop the places, peoples and things. A word that names both a person and a place is judged use by use."""
    by_form = defaultdict(list)
    for use in uses:
        if use.form.words and not use.form.described:
            by_form[use.form].append(use)
    sure = {form for form, found in by_form.items() if form in listed or _is_person(text, form, found, speakers)}
    borne = {word for form in sure if form.title or form.is_full for word in form.words if len(word) > 1}
    borne -= NOT_PEOPLE | TITLES.keys()
    kept = []
    for form, found in by_form.items():
        if form not in sure and (
            form.title or not borne.issuperset(form.words) or not _seldom_after_article(text, found)
        ):
            continue
        if form.title or form in listed:
            kept += found
        elif _used_as_place(text, found):
            kept += [use for use in found if use.end in speakers or (use.entity == "PER" and not _at_place(text, use))]
        else:
            kept += [use for use in found if use.entity in ("PER", "") or not _at_place(text, use)]
    return sorted(kept, key=lambda use: use.start)


def _is_person(text: str, form: Form, found: list[Use], speakers: set[int]) -> bool:
    if form.words[0] in ("messrs", "saint") or (form.words[0].startswith("st ") and len(found) < 12):
        return False
    last, speeches = form.words[-1], sum(use.end in speakers for use in found)
    as_person = sum(use.entity == "PER" for use in found)
    if form.title:
        if last in NOT_PEOPLE and form.title not in ("mr", "mrs", "miss", "doctor"):
            return False
        is_place = form.is_full and last in PLACE_NOUNS and as_person < len(found) / 2
        return last not in TITLES.keys() - {"king", "dean", "bishop", "major"} and not is_place
    if not _seldom_after_article(text, found) or all(len(word) == 1 for word in form.words):
        return False
    if speeches >= max(2, len(found) / 12):
        return True
    if form.words[0] in NOT_PEOPLE or last in NOT_PEOPLE or (not form.is_full and (last in KIN or last in TITLES)):
        return False
    if speeches and speeches >= len(found) / 4:
        return True
    if form.words[0] not in GIVEN and ((form.is_full and last in PLACE_NOUNS) or _used_as_place(text, found)):
        return False
    known = form.words[0] in GIVEN and not any(use.entity not in ("PER", "") for use in found)
    return as_person > len(found) / 2 or (known and (form.is_full or as_person > 0))


def _used_as_place(text: str, found: list[Use]) -> bool:
    """People are looked at and heard from, but not nearly as often as places are stayed at and come from."""
    owning = sum(_owns(text, use) for use in found)
    return sum(_at_place(text, use) for use in found) > 0.6 + len(found) / 5 + owning / 2


def _at_place(text: str, use: Use) -> bool:
    return bool(_AFTER_PLACE_WORD.search(text, max(use.start - 12, 0), use.start)) and not _owns(text, use)


def _owns(text: str, use: Use) -> bool:
    return text[use.end : use.end + 2] in ("'s", "’s")


def _seldom_after_article(text: str, found: list[Use]) -> bool:
    return sum(bool(_AFTER_ARTICLE.search(text, max(use.start - 6, 0), use.start)) for use in found) <= len(found) / 2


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
