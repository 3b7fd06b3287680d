"""Finding the capitalised words that may be people's names."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.core.people import name_key
from inquit.english import name_patterns as patterns
from inquit.english.address import is_vocative
from inquit.english.given_names import GIVEN
from inquit.english.grammar import BE
from inquit.english.name_forms import Form, parse, regular
from inquit.english.names import (
    AGES,
    DAYS,
    DEITIES,
    EPITHETS,
    HONORIFICS,
    KIN,
    NOT_PEOPLE,
    OUTCRIES,
    PET_WORDS,
    PLURAL_TITLES,
    POINTERS,
    TITLES,
)
from inquit.pipeline.cast.candidates.extents import with_true_extents
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

NEVER_NAMES = frozenset({"DET", "PRON", "ADP", "CCONJ", "SCONJ", "ADV", "PART"})
SELDOM_NAMES = frozenset({"AUX", "NUM", "INTJ"})  # as the tagger labels Will, Six and Oh
FUNCTION_TAGS = NEVER_NAMES | SELDOM_NAMES
NOUN_ROLES = ("nsubj", "nsubj:pass", "obj", "iobj", "vocative", "nmod:poss")
USUAL = 3  # times that "K-12" must come, or a nickname be called, to be a name


@dataclass(frozen=True)
class Word:
    """A capitalised word, and what the tagger made of it."""

    start: int
    end: int
    key: str
    upos: str
    entity: str  # PER, a kind of place, or nothing
    acts_as_noun: bool
    modifies_noun: bool  # as in "the Orme estate"
    speaks: bool  # it lies in the subject of a speech tag
    opens: bool  # it begins a sentence or a speech, where any word has a capital


def find_names(book: TaggedBook, listed: Collection[Form]) -> list[Use]:
    """The uses of every name that could be a person's. `listed` holds the names that the user has given."""
    runs = _capitalised_runs(book)
    vocabulary = Vocabulary(book, runs, listed)
    names = _without_openers([piece for run in runs for piece in vocabulary.names_in(run)], listed)
    found = [(use, words) for words in names if (use := _use(book.text, words))]
    return with_true_extents(book, _possible_people(book.text, found, listed))


def _capitalised_runs(book: TaggedBook) -> list[list[Word]]:
    text = book.text
    paragraphs = book.tables["paragraphs"].select("start", "end").iter_rows()
    spans = [_words_of(run) for start, end in paragraphs for run in patterns.RUN.finditer(text, start, end)]
    starts = np.array([start for run in spans for start, _ in run], int)
    subjects = book.cues.select(start="subject_start", end="subject_end")
    speaking = {at for start, end in subjects.iter_rows() for at in range(start, end)}
    is_common_noun = (pl.col("upos") == "NOUN") & pl.col("written").str.contains(r"^\p{Ll}")
    before_common_noun = is_common_noun.shift(-1)
    counts_a_verb = (pl.col("dep") == "nummod") & (pl.col("upos").gather(pl.col("head")) == "VERB")  # "Six drove"
    tagged = book.tokens.select(
        "upos",
        pl.col("entity"),
        acts_as_noun=pl.col("dep").is_in(NOUN_ROLES) | counts_a_verb,
        modifies_noun=pl.col("dep").is_in(["compound", "amod"]) & before_common_noun.fill_null(False),
    )[book.token_rows(starts)]
    labels = tagged.with_columns(pl.col("entity").str.extract(r"-(\w+)-PROP").fill_null("")).iter_rows()

    def word(start: int, end: int) -> Word:
        key = name_key(text[start:end])
        upos, entity, acts_as_noun, modifies_noun = next(labels)
        return Word(start, end, key, upos, entity, acts_as_noun, modifies_noun, start in speaking, _opens(text, start))

    return [[word(*span) for span in run] for run in spans if run]


def _words_of(run: re.Match[str]) -> list[tuple[int, int]]:
    """The span of each word. Some patterns must see the character after the run."""
    words = patterns.WORD.finditer(run.string, run.start(), run.end() + 1)
    return [word.span() for word in words if word.start() < run.end()]


def _opens(text: str, at: int) -> bool:
    before = text[max(at - 12, 0) : at].rstrip()
    return not before or not (before[-1].isalpha() or before[-1] in ",;" or before.endswith(patterns.STOPPED_TITLES))


class Vocabulary:
    """The words that this book uses as names, judged over all their uses."""

    def __init__(self, book: TaggedBook, runs: list[list[Word]], listed: Collection[Form]) -> None:
        plain = book.tokens.filter(pl.col("written") == pl.col("word"))
        self.lower = Counter(dict(plain["word"].value_counts().iter_rows()))
        inside, tagged, total = Counter[str](), Counter[str](), Counter[str]()
        # Words that name somebody for certain, even where the tagger takes them for a number or a verb: Six, Will.
        self.sure = {word for form in listed if not form.described for word in form.words}
        speakers = set(book.cues["subject_end"])
        for run in runs:
            subject = [word for word in run if word.speaks and word.upos not in NEVER_NAMES]
            if subject and subject[-1].end in speakers and subject[-1].key not in NOT_PEOPLE | POINTERS | BE:
                self.sure.update(word.key for word in subject)
            for word in run:
                total[word.key] += 1
                if word.upos not in FUNCTION_TAGS and not book.text[word.start : word.end].isupper():
                    inside[word.key] += not word.opens
                    tagged[word.key] += bool(word.entity) or word.upos == "PROPN" or self._is_given_name(word)
        mid_sentence = {key for key in +inside if tagged[key] >= inside[key] / 2 or inside[key] > self.lower[key]}
        never_common = {key for key in total if tagged[key] > total[key] / 2 and not self.lower[key]}
        self.proper = mid_sentence | never_common | self.sure
        # Two words that the book has as one name in a speech tag, though the first is a common word.
        self.pairs = {form.words[:2] for form in listed}
        for first, *rest in runs:
            if rest and self._starts_name(first):
                self.pairs.add((first.key, rest[0].key))

    def _starts_name(self, word: Word) -> bool:
        return word.upos in SELDOM_NAMES and word.key in self.sure and word.speaks

    def _is_given_name(self, word: Word) -> bool:
        """The tagger can miss a name that has little around it, as in "Hester woke."."""
        return word.key in GIVEN and word.acts_as_noun and not self.lower[word.key]

    def names_in(self, run: list[Word]) -> Iterator[list[Word]]:
        """The names in a run of capitalised words: `Poor Hester` holds one, and `Giles Mr. Orme` two."""
        name: list[Word] = []
        for word, following in zip(run, [*run[1:], None], strict=True):
            after_title = bool(name) and name[-1].key in TITLES
            after_saint = bool(name) and name[-1].key == "st"
            if word.key in TITLES and following:
                if name and not after_title and name[-1].key not in AGES:
                    yield name
                    name = []
                name.append(word)
            elif after_saint or self._is_name(word, following, after_title):
                name.append(word)
            elif name:
                yield name
                name = []
        if name:
            yield name

    def _is_name(self, word: Word, following: Word | None, after_title: bool) -> bool:
        if len(word.key) == 1 or word.key == "st" or patterns.CODE_NAME.fullmatch(word.key):
            return True
        if following and word.key in DAYS and not word.speaks and not after_title:
            return False  # "On Friday Giles came"
        if following and (word.key in PLURAL_TITLES or word.key.removesuffix("s") in TITLES):
            return False  # "Captains Orme and Vane"
        if following and word.key in EPITHETS and not after_title:
            return word.key in AGES and not word.opens
        if following and (word.key, following.key) in self.pairs:
            return True
        if word.key in self.sure and (word.speaks or word.acts_as_noun or not word.opens):
            return True
        if not word.entity and word.upos in FUNCTION_TAGS and (word.opens or word.key not in GIVEN):
            return False
        if not word.entity and word.opens and word.upos in ("VERB", "ADJ") and self.lower[word.key]:
            return False  # "Mark my words"
        return after_title or word.key in self.proper


def _without_openers(names: list[list[Word]], listed: Collection[Form]) -> Iterator[list[Word]]:
    """In "Hitherto Giles had been silent", the first word is no name: it is in none that stands inside a sentence."""
    known = {word.key for name in names for word in name if not word.opens}
    known |= {word for form in listed for word in form.words} | GIVEN.keys() | TITLES.keys()
    alone = Counter(name[0].key for name in names if len(name) == 1)
    for name in names:
        first = name[0].key
        is_doubtful = len(name) == 2 and len(first) > 1 and first not in known
        if is_doubtful and alone[name[1].key] >= 10 > 3 * alone[first]:
            yield name[1:]
        else:
            yield name


def _use(text: str, words: list[Word]) -> Use | None:
    """A name, with the "the" of "the Mole" or the "aunt" that tells aunt Orme from uncle Orme."""
    first, last = words[0], words[-1]
    alias = regular(text[first.start : last.end])
    form = parse(alias)
    start = first.start
    reach = max(start - 14, 0)
    if last.key in HONORIFICS and not form.title and patterns.AFTER_HIS_OR_YOUR.search(text, reach, start):
        return None  # "his Grace" is left to the linker, as "he" is
    if article := patterns.AFTER_THE.search(text, reach, start):
        if last.modifies_noun and not form.title:
            return None
        if parse(f"the {alias}").described:
            start, alias = article.start(), f"the {alias}"
    elif len(words) == 1 and first.key in KIN:
        return None  # `relatives` finds these
    elif len(words) == 1 and first.key not in GIVEN and (kin := patterns.AFTER_KIN_TITLE.search(text, reach, start)):
        start, alias = kin.start(), f"{kin[0].strip().title()} {alias}"
    return Use(start, last.end, alias, parse(alias)) if form.words else None


def _possible_people(text: str, found: list[tuple[Use, list[Word]]], listed: Collection[Form]) -> list[Use]:
    """Leave out what nothing suggests to be a person. The fitted model judges the rest."""
    total, as_person, speaks, owns, called = (Counter[Form]() for _ in range(5))
    for use, words in found:
        total[use.form] += 1
        as_person[use.form] += words[-1].entity == "PER" or words[0].entity == "PER"
        speaks[use.form] += words[-1].speaks
        owns[use.form] += text[use.end : use.end + 1] in ("'", "’")
        called[use.form] += not words[-1].entity and not words[0].opens and is_vocative(text, use.start, use.end)

    def is_likely(form: Form) -> bool:
        is_no_name = not form.title and form.words[-1] in NOT_PEOPLE  # "God said" is seldom a speech tag
        if form in listed or speaks[form] >= (max(2, total[form] / 12) if is_no_name else 1):
            return True
        if form.title in ("", "monsieur") and (OUTCRIES.issuperset(form.words) or form.words[-1] in DEITIES):
            return False  # "Mon Dieu" reads as a name with a title
        if not form.title and PET_WORDS.issuperset(form.words):
            return False
        if form.words[0].startswith("st ") and owns[form] == total[form]:
            return False  # St. Anne's is a church or a town
        if patterns.CODE_NAME.fullmatch(form.words[0]):
            return total[form] >= USUAL
        if not form.title and not form.described and all(len(word) == 1 or word in TITLES for word in form.words):
            return False  # an initial, or "Doctor" as an address
        if called[form] >= max(USUAL, total[form] / 3):
            return True  # a nickname, which the tagger may take for a common word
        return bool(form.title) or form.words[0] in GIVEN or as_person[form] > total[form] / 10

    likely = set(filter(is_likely, total))
    borne = {word for form in likely for word in form.words if len(word) > 1} - TITLES.keys() - DEITIES
    kept = likely | {form for form in total if borne.issuperset(form.words)}
    families = {f"{form.words[-1]}s" for form in likely if form.title}
    kept |= {form for form in total if form.described and families.issuperset(form.words)}
    return [use for use, _ in found if use.form in kept]
