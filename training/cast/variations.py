"""More examples from each labelled book, made by rule: excerpts, a person under two names, two under one."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from string import ascii_lowercase

import numpy as np
import polars as pl
from numpy.random import Generator

from inquit.english.given_names import GIVEN
from inquit.english.name_forms import Form
from inquit.english.names import AGES
from inquit.pipeline.cast.genders import stated_gender
from inquit.pipeline.cast.wording import Naming
from training.cast.labels import Labelled

SURE = 30  # uses of a name whose bearer is varied
LEADING = 5  # people
THIN = (3, 20)  # the fewest and the most uses that are left of a name
INVENTED = ("quillon", "xerrand", "zabret", "ylvane", "ulthor", "ozmer")


def excerpt(book: Labelled, random: Generator, shortest: int, longest: int) -> Labelled:
    """A stretch of the book, of a length in characters between these, in which names have had less time to show."""
    starts = np.array([use.start for use in book.clues.uses])
    length = np.exp(random.uniform(np.log(shortest), np.log(longest)))
    # A story brings in its people by their full names, so most excerpts begin at one.
    full = starts[[use.form.is_full for use in book.clues.uses]]
    first = random.choice(full if len(full) and random.random() < 0.7 else starts)
    first = min(first, max(starts[-1] - length, starts[0]))
    return book.only((first <= starts) & (starts <= first + length))


def renamed(book: Labelled, random: Generator) -> Labelled:
    """Some uses of a sure name become another name: those in speech, or those after some point."""
    sure = _sure_forms(book)
    if not sure:
        return book
    form = list(sure)[random.integers(len(sure))]
    is_spoken = book.clues.traits["spoken"].to_numpy()
    uses = np.flatnonzero([use.form == form for use in book.clues.uses])
    if random.random() < 0.6:
        chosen = uses[is_spoken[uses] & (random.random(len(uses)) < random.uniform(0.4, 1))]
    else:
        is_later = np.arange(len(uses)) > len(uses) * random.uniform(0.3, 0.8)
        chosen = uses[is_later & (random.random(len(uses)) < 0.9)]
    other = replace(form, words=(INVENTED[random.integers(len(INVENTED))],))
    numbers = set(chosen.tolist())
    return _with_forms(book, lambda number, old: other if number in numbers else old)


def unbridged(book: Labelled, random: Generator) -> Labelled:
    """Half of the people lose the full names that link their other names, and pet names lose their likeness."""
    people = np.unique(book.people[book.people >= 0])
    is_chosen = np.isin(book.people, people[random.random(len(people)) < 0.5])
    counts = Counter(use.form for use in book.clues.uses)
    givens: dict[int, str] = {}
    disguises: dict[tuple[int, str], str] = {}
    naming = Naming(counts)
    borne = Counter(zip((use.form for use in book.clues.uses), book.people.tolist(), strict=True))
    for (form, person), _ in borne.most_common():
        if (given := naming.given(form)) and not form.is_full and givens.setdefault(person, given) != given:
            disguises.setdefault((person, given), "".join(random.choice(list(ascii_lowercase), 6)))

    def disguised(number: int, form: Form) -> Form:
        word = disguises.get((book.people[number], form.words[0])) if is_chosen[number] else None
        return replace(form, words=(word,)) if word else form

    is_full = np.array([use.form.is_full and counts[use.form] < SURE for use in book.clues.uses], bool)
    return _with_forms(book, disguised).only(~(is_chosen & is_full))


def thinned(book: Labelled, random: Generator) -> Labelled:
    """Unbridged, and each leading person's lesser names are left only in a short stretch, as a bride's new name is."""
    book = unbridged(book, random)
    kept = np.ones(len(book.people), bool)
    words = np.array([use.form.words[-1] for use in book.clues.uses])
    for person, _ in Counter(book.people[book.people >= 0].tolist()).most_common(2 * LEADING):
        is_theirs = book.people == person
        for word, count in Counter(words[is_theirs]).most_common()[1:]:
            uses, length = np.flatnonzero(is_theirs & (words == word)), random.integers(*THIN)
            first = random.integers(max(count - length, 0) + 1)
            kept[uses[:first]] = kept[uses[first + length :]] = False
    return book.only(kept)


def by_stretches(book: Labelled, random: Generator) -> Labelled:
    """Half of the people go by one short name before some point and by another after it, as under two narrators."""
    starts = np.array([use.start for use in book.clues.uses])
    borne = Counter(zip((use.form for use in book.clues.uses), book.people.tolist(), strict=True))
    names: dict[int, list[Form]] = {}
    for (form, person), _ in borne.most_common():
        if person >= 0 and not form.is_full and not form.described and not form.story:
            names.setdefault(person, []).append(form)
    changed: dict[int, Form] = {}
    for person, (usual, *others) in names.items():
        unlike = [form for form in others if form.words != usual.words]
        if unlike and borne[usual, person] >= SURE and random.random() < 0.5:
            pair = [usual, unlike[0]] if random.random() < 0.5 else [unlike[0], usual]
            uses = [at for at in np.flatnonzero(book.people == person) if book.clues.uses[at].form in pair]
            cut = np.quantile(starts[uses], random.uniform(0.15, 0.85))
            changed |= {at: pair[int(starts[at] > cut)] for at in uses if random.random() < 0.95}
    return _with_forms(book, changed.get)


def unnamed_at_first(book: Labelled, random: Generator) -> Labelled:
    """One of the leading people is "the stranger" up to some point, and is not called by name until then."""
    people = np.where([use.form.story == 0 for use in book.clues.uses], book.people, -1)  # of the first story
    leading = Counter(people[people >= 0].tolist()).most_common(LEADING)
    if not leading:
        return book
    uses = np.flatnonzero(people == leading[random.integers(len(leading))][0])
    is_early = np.isin(np.arange(len(book.people)), uses[: int(len(uses) * random.uniform(0.03, 0.4))])
    stranger = Form("", ("stranger",), described=True, part=len(is_early))
    varied = _with_forms(book, lambda number, form: stranger if is_early[number] else form)
    traits = varied.clues.traits.with_columns(pl.col("lower_case") | pl.Series(is_early))
    varied = replace(varied, clues=replace(varied.clues, traits=traits))
    return varied.only(~(is_early & traits["spoken"].to_numpy()))


def related(book: Labelled, random: Generator) -> Labelled:
    """One person takes another's surname or given name. Of the uses that then look alike, some or none stay."""
    if not (pair := _alike_pair(book, random)):
        return book
    (taken, _), (lost, person) = pair
    others = {use.form for use, meant in zip(book.clues.uses, book.people, strict=True) if meant != person}

    def changed(number: int, form: Form) -> Form:
        words = tuple(taken.words[0] if word == lost.words[0] else word for word in form.words)
        return replace(form, words=words) if book.people[number] == person else form

    varied = _with_forms(book, changed)
    clashes = [use.form in others for use in varied.clues.uses] & (book.people == person)
    return varied.only(~clashes | (random.random(len(clashes)) < random.choice([0, 0, 0.3, 1])))


def told_apart(book: Labelled, random: Generator) -> Labelled:
    """One person takes another's name, but for a mark: young Orme, Captain Orme or Mrs. Giles Orme."""
    if not (pair := _alike_pair(book, random)):
        return book
    (taken, _), (lost, person) = pair
    if taken.title == lost.title == "mrs":
        marked = replace(taken, words=("giles", *taken.words))
    elif taken.title == "mr" and random.random() < 0.5:
        marked = replace(taken, title=random.choice(["captain", "doctor", "master", "uncle"]).item())
    else:
        marked = replace(taken, age=random.choice(sorted(AGES)).item())
    varied = _with_forms(book, lambda number, form: marked if form == lost else form)
    is_stale = [lost.words[0] in use.form.words and use.form != lost for use in book.clues.uses]
    return varied.only(~(np.array(is_stale) & (book.people == person)))


def with_namesake(book: Labelled, random: Generator) -> Labelled:
    """A name is marked as a child's from some point on. Half of the time it then is another person's."""
    if not (pair := _alike_pair(book, random)):
        return book
    (name, _), (other, _) = pair
    forms = [use.form for use in book.clues.uses]
    uses = np.flatnonzero([form == name for form in forms])
    cut = uses[int(len(uses) * random.uniform(0.2, 0.7))]
    source = other if random.random() < 0.5 else name
    varied = _with_forms(book, lambda number, form: replace(name, part=1) if number >= cut and form == source else form)
    stale = (name, other) if source == other else ()
    return varied.only(
        np.array([number < cut or use.form not in stale for number, use in enumerate(varied.clues.uses)])
    )


def _sure_forms(book: Labelled) -> dict[Form, int]:
    """The frequent one-word names that have one bearer, and that bearer."""
    counts = Counter(use.form for use in book.clues.uses)
    borne = Counter(zip((use.form for use in book.clues.uses), book.people.tolist(), strict=True))
    return {
        form: person
        for (form, person), count in borne.items()
        if person >= 0 and count == counts[form] >= SURE and not form.is_full and not form.described
    }


def _alike_pair(book: Labelled, random: Generator) -> tuple[tuple[Form, int], tuple[Form, int]] | None:
    """Two people's sure names of one shape, such as Mr. Orme and Mr. Vane. The commoner comes first."""
    counts = Counter(use.form for use in book.clues.uses)
    naming = Naming(counts)

    def shape(form: Form) -> tuple:
        return naming.is_surname(form), stated_gender(form), GIVEN.get(form.words[0]), form.story

    sure = sorted(_sure_forms(book).items(), key=lambda entry: -counts[entry[0]])
    pairs = [
        ((form, person), (other_form, other))
        for (form, person), (other_form, other) in combinations(sure, 2)
        if person != other and shape(form) == shape(other_form)
    ]
    return pairs[random.integers(len(pairs))] if pairs else None


def _with_forms(book: Labelled, form_of: Callable[[int, Form], Form]) -> Labelled:
    """`form_of` gives each use's new form, from its number and its old one."""
    uses = [replace(use, form=form_of(number, use.form)) for number, use in enumerate(book.clues.uses)]
    return Labelled(book.title, replace(book.clues, uses=uses), book.people)
