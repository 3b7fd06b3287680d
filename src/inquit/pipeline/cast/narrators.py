"""Which stretches of a book are told by an "I", and who that is."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from inquit.core.people import name_key
from inquit.core.spans import containing, texts
from inquit.core.tables import Tables
from inquit.english.names import GIVEN
from inquit.pipeline.cast.clues import NARRATOR
from inquit.pipeline.cast.forms import parse
from inquit.pipeline.cast.people import Cast, Person
from inquit.pipeline.cast.spotting import RUN, regular

_KINDS = r"(?:journal|diary|narrative|story|tale|account|statement|memorandum|memoirs?|letters?|notes?|log|confession)"
_DOCUMENT = re.compile(r"\b(?:journal|diary|letter|telegram|memorandum|cutting|extract|log)\b[,_]?\s+\w", re.IGNORECASE)
_OWNER = re.compile(rf"(?P<name>[^:—\[(]+?)['’]s?\s+(?:\w+\s+)?{_KINDS}\b", re.IGNORECASE)
_NUMBERING = re.compile(r"^.*(?:\d|\b[IVXLC]+\b|\b(?i:chapter|part|book)\s+[\w-]+)\W*")
_TOLD = r"(?:told|related|contributed|continued|resumed|written|begun|narrated)"
_WRITER = (
    re.compile(rf"\b{_TOLD}\s+by\s+(?P<name>[^,;]+)", re.IGNORECASE),
    _OWNER,
    re.compile(rf"\b{_KINDS}\b.{{0,30}}?(?:\b(?:from|by|of)\b|,)\s+(?P<name>.+?)(?:[,;]|\s+to\s|$)", re.IGNORECASE),
    re.compile(r"^(?:from\s+)?(?P<name>[^,]+?)(?:,\s*esq\.?,?)?\s+to\s+\w", re.IGNORECASE),
)


@dataclass
class Stretch:
    start: int
    end: int
    headings: list[str]
    first_person: bool = False
    speaks: bool = False
    signed: bool = False  # a heading names the narrator
    votes: Counter[Person] = field(default_factory=Counter)
    narrated: Counter[Person] = field(default_factory=Counter)
    narrator: Person | None = None

    @property
    def is_document(self) -> bool:
        """Whether the heading announces a new paper, whose writer may be somebody new."""
        return bool(self.headings and _DOCUMENT.search(self.headings[-1]))

    def admits(self, person: Person, leeway: float = 1) -> bool:
        """A narrator is hardly ever named in their own narration."""
        return self.narrated[person] <= leeway * (1 + max(self.votes[person], 0) / 3 + (self.end - self.start) / 15_000)


def find_narrators(tables: Tables, cast: Cast) -> list[Stretch]:
    """The first-person stretches. Other names that the narrator answers to are joined to theirs in `cast`."""
    stretches = _stretches(tables)
    _mark_first_person(tables, cast, stretches)
    if not any(stretch.first_person for stretch in stretches):
        return []
    _count_votes(cast, stretches)
    told = [stretch for stretch in stretches if stretch.first_person]
    _choose(cast, told)
    if _join_other_names(cast, told):
        _count_votes(cast, stretches)
        _choose(cast, told)
    return [stretch for stretch in told if stretch.narrator or _is_own_voice(stretch, told, tables)]


def _is_own_voice(stretch: Stretch, told: list[Stretch], tables: Tables) -> bool:
    """A silent, nameless "I" in one corner of a book told by nobody is a letter that was not recognised."""
    return stretch.speaks or sum(s.end - s.start for s in told) > len(tables.text) / 12


def _stretches(tables: Tables) -> list[Stretch]:
    """The chapters, cut again at each heading inside them."""
    marks = tables["structure"].filter(kind="heading")
    headings = dict(zip(marks["start"], texts(tables.text, marks), strict=True))
    body, stretches = tables["paragraphs"]["start"].to_numpy(), []
    for start, end, title, division in tables["chapters"].select("start", "end", "title", "division").iter_rows():
        stretches.append(Stretch(start, end, [division or "", title or ""]))
        for at in (at for at in headings if start < at < end):
            if np.searchsorted(body, at) > np.searchsorted(body, stretches[-1].start):
                stretches[-1].end = at
                stretches.append(Stretch(at, end, []))
            stretches[-1].headings.append(" ".join(headings[at].split()))
    return stretches


def _extents(stretches: list[Stretch]) -> pl.DataFrame:
    return pl.DataFrame({"start": [s.start for s in stretches], "end": [s.end for s in stretches]})


def _mark_first_person(tables: Tables, cast: Cast, stretches: list[Stretch]) -> None:
    """An "I" who speaks or acts is in the story. One who only comments, as an author does, is not."""
    tokens = tables["tokens"].with_columns(acts=pl.col("xpos").gather(pl.col("head")).is_in(["VBD", "VBN"]))
    tokens = tokens.filter(containing(tables["quoted"].filter(depth=0), tokens["start"]) < 0)
    pronouns = tokens.filter(pl.col("upos") == "PRON")
    own = pronouns.with_columns(word=texts(tables.text, pronouns).str.to_lowercase())
    own = own.filter(pl.col("word").is_in(["i", "me", "my", "we"]))
    extents = _extents(stretches)

    def tally(offsets: pl.Series | list[int]) -> np.ndarray:
        return np.bincount(containing(extents, offsets) + 1, minlength=len(stretches) + 1)[1:]

    words, singular = tally(tokens["start"]), tally(own.filter(pl.col("word") != "we")["start"])
    acts = tally(own.filter(pl.col("word") == "i", "acts")["start"])
    speaks = tally([turn.start for turn in cast.clues.turns if turn.speaker == NARRATOR])
    rate = singular / (words + 1)
    clear = ((rate > 0.012) & (acts > words / 400)) | ((speaks > 0) & (rate > 0.006)) | (rate > 0.03)
    mostly = words[clear].sum() > 0.6 * words.sum()
    for stretch, is_clear, share, size, speeches in zip(stretches, clear, rate, words, speaks, strict=True):
        stretch.speaks = bool(speeches)
        stretch.first_person = bool(is_clear or (mostly and (share > 0.002 or size < 150)))


def _count_votes(cast: Cast, stretches: list[Stretch]) -> None:
    """A vote for each name that the "I" answers to or claims, and a count of the names in the narration."""
    clues, extents, votes = cast.clues, _extents(stretches), []
    turns = clues.turns
    for at, turn in enumerate(turns):
        answered = any(other.speaker == NARRATOR for other in clues.beside(at))
        weight = -2.0 if turn.speaker == NARRATOR else 1.0 if answered else 0.3
        votes += [(use, weight) for use in turn.called]
    spoken = pl.DataFrame({"start": [t.start for t in turns], "end": [t.end for t in turns]})
    claimed = containing(spoken, [use.start for use in clues.introduced]).tolist()
    votes += [
        (use, 3.0) for use, at in zip(clues.introduced, claimed, strict=True) if at < 0 or turns[at].speaker == NARRATOR
    ]
    # Other people's names are called out too. They count only for somebody whose name the "I" does answer to.
    answered_to = {cast.owner.get(use.form) for use, weight in votes if weight >= 1}
    votes = [(use, weight) for use, weight in votes if cast.owner.get(use.form) in answered_to]
    for stretch in stretches:
        stretch.votes, stretch.narrated = Counter(), Counter()
    for (use, weight), row in zip(votes, containing(extents, [use.start for use, _ in votes]), strict=True):
        if row >= 0 and use.form in cast.owner:
            stretches[row].votes[cast.owner[use.form]] += weight
    for form, offsets in clues.narrated.items():
        for row in containing(extents, offsets):
            if row >= 0 and form in cast.owner:
                stretches[row].narrated[cast.owner[form]] += 1


def _choose(cast: Cast, told: list[Stretch]) -> None:
    """Trust a heading, or else the votes in and around a stretch for somebody whom its narration does not name."""
    candidates = [person for person, count in _totals(told)[0].items() if count >= 1 and person.named]
    writer = None
    for at, stretch in enumerate(told):
        carried = writer if writer and stretch.admits(writer) and not stretch.is_document else None
        stretch.narrator = writer = _writer(cast, stretch) or carried
        stretch.signed = writer is not None
        if writer is None and not stretch.is_document:
            scores = {person: _support(person, told, at) for person in candidates if stretch.admits(person)}
            stretch.narrator = _winner(scores, len(told) <= 3)
    if sole := _sole_narrator(told):
        for stretch in told:
            if not stretch.signed and (not stretch.narrator or stretch.votes[stretch.narrator] < 8):
                stretch.narrator = sole if stretch.admits(sole, leeway=3) else None


def _sole_narrator(told: list[Stretch]) -> Person | None:
    """Whoever tells nearly all that has a known teller, and could have told the rest."""
    lengths = Counter[Person]()
    for stretch in told:
        if stretch.narrator:
            lengths[stretch.narrator] += stretch.end - stretch.start
    for person, length in lengths.most_common(1):
        admitted = sum(stretch.admits(person) for stretch in told)
        if length > 0.75 * lengths.total() and admitted > 0.8 * len(told):
            return person
    return None


def _totals(told: list[Stretch]) -> tuple[Counter[Person], Counter[Person]]:
    votes, narrated = Counter[Person](), Counter[Person]()
    for stretch in told:
        votes.update(stretch.votes)
        narrated.update(stretch.narrated)
    return votes, narrated


def _support(person: Person, told: list[Stretch], at: int) -> float:
    """The person's votes in the unbroken run of stretches around this one that they could have told."""
    total = float(told[at].votes[person] - told[at].narrated[person])
    for side in (told[at + 1 : at + 9], told[max(at - 8, 0) : at][::-1]):
        for distance, stretch in enumerate(side, 1):
            if not stretch.admits(person):
                break
            total += (stretch.votes[person] - stretch.narrated[person]) * 0.8**distance
    return total


def _winner(scores: dict[Person, float], short: bool) -> Person | None:
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= (1 if short else 2.5) else None


def _writer(cast: Cast, stretch: Stretch) -> Person | None:
    """The person whom a heading such as "Ruth Vane's Journal" names."""
    for heading in reversed(stretch.headings):
        for match in filter(None, (pattern.search(heading.replace("_", "")) for pattern in _WRITER)):
            for run in RUN.finditer(regular(match["name"])):
                person = _bearer(cast, run[0])
                if person and stretch.admits(person, leeway=2):
                    if parse(run[0]).is_full and not person.listed and not person.surnames:
                        person.listed = _as_listed(run[0])
                    return person
        if owner := _OWNER.search(heading):  # somebody whom only the heading names
            name = regular(_NUMBERING.sub("", owner["name"]))
            form = parse(name)
            is_name = RUN.fullmatch(name) and (form.is_full or form.title or name_key(name) in GIVEN)
            if is_name and not form.described and form not in cast.owner:
                return cast.add([form], _as_listed(name))
    return None


def _as_listed(name: str) -> dict:
    return {"name": name, "aliases": [name], "gender": None, "kind": None}


def _bearer(cast: Cast, name: str) -> Person | None:
    words = name.split()
    for form in (parse(" ".join(words[skip:])) for skip in range(len(words))):
        if form in cast.owner:
            return cast.owner[form]
        if form.is_full:
            found = [
                p for p in cast.bearers(form.words[0]) if p.surnames <= {form.words[-1]} or form.words[-1] in p.surnames
            ]
            return max(found, key=cast.count, default=None)
    return None


def _join_other_names(cast: Cast, told: list[Stretch]) -> bool:
    """Join the names that only the "I" answers to, where one narrator could have told the whole book."""
    votes, narrated = _totals(told)
    own = [
        p
        for p, count in votes.most_common()
        if count >= 3 and narrated[p] <= cast.count(p) / 5 and count >= cast.count(p) / 6
    ]
    own = [person for person in own if sum(stretch.admits(person) for stretch in told) > 0.85 * len(told)]
    joined = False
    for other in own[1:]:
        if cast.may_be_one(own[0], other, 5):
            cast.join(own[0], other)
            joined = True
    return joined
