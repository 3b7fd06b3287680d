"""People who may be known only as somebody's relative: "my father", "Papa", "said her aunt".

Each is held apart by whose father or aunt they are, as far as the words around show it. The uses in narration count
as names. In speech they are only evidence: whoever answers when Ruth says "Papa" is Ruth's father.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

import polars as pl

from inquit.core.spans import lookup
from inquit.english.address import is_vocative
from inquit.english.kin import DETERMINED, PET_NAMES
from inquit.english.name_forms import TELLER, Form, parse
from inquit.english.names import ELDER, KIN, PRONOUN_GENDER, UNKNOWN
from inquit.pipeline.cast.candidates.descriptions import RECURS
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

LOOK_BACK = 2500  # characters within which the owner of "her father" is sought


def relation(form: Form) -> str:
    """What a relative is to their owner: Papa is a father."""
    return PET_NAMES.get(form.words[-1], form.words[-1])


def find_relatives(
    book: TaggedBook, names: list[Use], genders: Mapping[Form, str], listed: Collection[Form]
) -> list[Use]:
    """The uses of each relative who speaks, or who keeps coming up in narration. `genders` are those of the names."""
    owners = _Owners(book, names, genders)
    found = [use for noun in _kin_nouns(book).iter_rows(named=True) if (use := owners.use_of(noun))]
    speakers = set(book.cues["subject_end"])
    narrated = Counter(use.form for use in found if not use.only_evidence)
    wanted = {use.form for use in found if use.end in speakers and not use.only_evidence}
    wanted |= {form for form, count in narrated.items() if count >= RECURS or form in listed}
    # Ruth's "Papa" is evidence about Ruth's father, and "my father" in her speech too.
    kept = {(form.owner, relation(form)): form for form in sorted(wanted, key=lambda form: (narrated[form], form))}
    uses = [use for use in found if use.form in wanted]
    for use in found:
        if use.only_evidence and use.form not in wanted and (form := kept.get((use.form.owner, relation(use.form)))):
            uses.append(replace(use, form=form))
    return uses


def _kin_nouns(book: TaggedBook) -> pl.DataFrame:
    """Each noun of kinship that heads its phrase, with the word that may own it and the turn that it is in."""
    word = pl.col("word")
    step = pl.when(pl.col("upos").shift() == "ADJ").then(2).otherwise(1)
    owning_row = (pl.col("row").cast(pl.Int64) - step).clip(0)
    is_title = pl.col("upos").shift(-1) == "PROPN"
    nouns = book.tokens.with_columns(
        owning=word.gather(owning_row),
        owning_start=pl.col("start").gather(owning_row),
        goes_on=(word.shift(-1) == "-") | is_title | (pl.col("dep") == "compound"),
    ).filter(word.is_in(list(KIN)), ~pl.col("goes_on").fill_null(False))
    is_subject = pl.col("end").is_in(book.cues["subject_end"].implode())
    return nouns.with_columns(lookup(book.speech, "turn", nouns["start"]), speaks=is_subject)


class _Owners:
    """Finds whose relative a noun is."""

    def __init__(self, book: TaggedBook, names: list[Use], genders: Mapping[Form, str]) -> None:
        self.text = book.text
        self.genders = genders
        self.ending = {use.end: use for use in names}
        subjects = book.cues.select("turn", "subject_start", "subject_end")
        self.tags = {turn: (start, end) for turn, start, end in subjects.iter_rows()}
        spoken = book.in_speech([use.start for use in names])
        self.present = [
            use
            for use, is_spoken in zip(names, spoken, strict=True)
            if not is_spoken or is_vocative(book.text, use.start, use.end)
        ]
        self.starts = [use.start for use in self.present]

    def use_of(self, noun: dict) -> Use | None:
        is_spoken = noun["turn"] is not None
        if noun["owning"] in ("'s", "'"):
            owner = self.ending.get(noun["owning_start"])
        elif noun["owning"] in ("his", "her"):
            owner = self._last_named(noun["start"], PRONOUN_GENDER[noun["owning"]]) if noun["speaks"] else None
        elif noun["owning"] != "my" and not self._is_bare(noun):
            return None
        elif not is_spoken:
            return self._tellers(noun)
        else:
            start, end = self.tags.get(noun["turn"], (0, 0))
            if self.text[start:end] == "I":
                return replace(self._tellers(noun), only_evidence=True)
            owner = self.ending.get(end)
        if owner is None:
            return None
        alias = f"{owner.alias}'s {PET_NAMES.get(noun['word'], noun['word'])}"
        return Use(noun["start"], noun["end"], alias, parse(alias), owner, only_evidence=is_spoken)

    def _tellers(self, noun: dict) -> Use:
        alias = f"my {noun['word']}" if noun["owning"] == "my" else noun["word"].title()
        return Use(noun["start"], noun["end"], alias, Form("", (noun["word"],), described=True, owner=TELLER))

    def _is_bare(self, noun: dict) -> bool:
        """Whether the noun stands as a name does: "said pap", or "Come in, Mother"."""
        if noun["word"] not in PET_NAMES and noun["word"] not in ELDER:
            return False
        if DETERMINED.search(self.text, max(noun["start"] - 24, 0), noun["start"]):
            return False
        stands_alone = noun["dep"] in ("nsubj", "obj", "nmod:poss", "vocative") and noun["owning"] not in ("and", "or")
        return noun["speaks"] or stands_alone or noun["word"] in PET_NAMES or noun["written"].istitle()

    def _last_named(self, at: int, gender: str) -> Use | None:
        """The last person of this gender who was named in narration or called by name."""
        first, stop = bisect_left(self.starts, at - LOOK_BACK), bisect_left(self.starts, at)
        recent = [use for use in reversed(self.present[first:stop]) if self.genders[use.form] in (gender, UNKNOWN)]
        return min(recent, key=lambda use: self.genders[use.form] == UNKNOWN, default=None)
