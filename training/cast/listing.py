"""Prints the names of an analysed book with a passage for each, from which a sheet of its cast can be written.

python -m training.cast.listing BOOK.inquit
"""

import sys
from pathlib import Path

import numpy as np

from inquit.english.given_names import GIVEN
from inquit.english.name_forms import Form, same_given
from inquit.pipeline.cast.candidates import find_uses, plurals
from inquit.pipeline.cast.naming import aliases_of
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use, by_form
from inquit.store import folder

LEADING, RELATED, RARE, DESCRIBED = 65, 55, 14, 40  # how many forms of each kind are listed


def listing(book: TaggedBook) -> str:
    found = find_uses(book)
    plural = plurals(book, found)
    uses = by_form([use for use in found if not use.only_evidence and use.form not in plural])
    speakers = set(book.cues["subject_end"])
    speeches = {form: sum(use.end in speakers for use in same) for form, same in uses.items()}
    forms = sorted(uses, key=lambda form: -len(uses[form]) - 2 * speeches[form])
    described = [form for form in forms if form.part or form.owner]
    names = _chosen([form for form in forms if not form.part and not form.owner])
    drawn = described[: DESCRIBED - 12] + _spread(described[DESCRIBED - 12 :], 12)
    drawn.sort(key=lambda form: (form.words[-1], form.words, form.part))
    lines = {form: _line(book, uses[form], speeches[form]) for form in [*names, *drawn]}
    return "\n".join(["NAMES", *map(lines.__getitem__, names), "DESCRIPTIONS", *map(lines.__getitem__, drawn)])


def _chosen(forms: list[Form]) -> list[Form]:
    """The leading names, each followed by those that share a word with it, and a sample of the rare ones."""
    leading, rest = forms[:LEADING], forms[LEADING:]
    related = list(dict.fromkeys(other for form in leading for other in rest if _are_related(form, other)))[:RELATED]
    shown = leading + related + _spread([form for form in rest if form not in related], RARE)
    return list(dict.fromkeys(other for form in shown for other in [form, *shown] if _are_related(form, other)))


def _are_related(one: Form, other: Form) -> bool:
    is_short = one.words[0] in GIVEN and same_given(one.words[0], other.words[0])
    return is_short or bool(set(one.words) & set(other.words))


def _spread(forms: list[Form], count: int) -> list[Form]:
    return forms[:: max(1, -(-len(forms) // count))]


def _line(book: TaggedBook, uses: list[Use], speeches: int) -> str:
    """The alias, its uses and speech tags, its uses in each tenth of the book, and passages."""
    places = np.array([use.start for use in uses]) / len(book.text)
    tenths = np.histogram(places, 10, (0, 1))[0]
    profile = "".join("." if not count else "+" if count > 9 else str(count) for count in tenths)
    first, last = np.floor(places[0] * 1000) / 1000, np.ceil(places[-1] * 1000) / 1000
    where = f"@{first:g}-{last:g}" if uses[0].form.part else f" {profile}"
    return f"{aliases_of(uses)[0]}{where} x{len(uses)} s{speeches} ¶ {' ¶ '.join(_passages(book.text, uses))}"


def _passages(text: str, uses: list[Use]) -> list[str]:
    """The words around the first use, and around a later one if the name could be several people's."""
    form, shown = uses[0].form, uses[:1]
    if len(uses) > 3 and not form.is_full:
        shown.append(uses[len(uses) * 2 // 3])
    reach = 70 if form.described else 45
    around = [text[max(use.start - reach, 0) : use.end + reach] for use in shown]
    return [" ".join(passage.split()) for passage in around]


if __name__ == "__main__":
    print(listing(TaggedBook(folder.read(Path(sys.argv[1])).tables)))
