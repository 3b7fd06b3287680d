"""Giving each use of a name to a person, and each person a name that a reader would know."""

from bisect import bisect_left
from collections import Counter, defaultdict

from inquit.english.names import FEMALE, GIVEN, MALE, MARRIED, TITLES, UNMARRIED
from inquit.pipeline.cast.forms import Form
from inquit.pipeline.cast.people import NEARBY, Cast, Person, is_wife
from inquit.pipeline.cast.uses import Use, episodes

PLAIN_TITLES = ("mr", "miss", "master")
ABSENT = 15_000  # characters after which somebody is out of the reader's mind


def assign(cast: Cast) -> dict[Person, list[Use]]:
    """Each person's uses. A name that several could bear goes, scene by scene and use by use, to whoever is there."""
    assigned = defaultdict(list)
    repliers = _repliers(cast)
    for form, uses in cast.clues.uses.items():
        if (owner := cast.owner.get(form)) is None:
            continue
        rivals = _rivals(cast, form, owner)
        seen = {person: _other_offsets(cast, person, form) for person in (owner, *rivals)} if rivals else {}
        # A bearer's absence tells only if their other names usually go with this one.
        alone, rest = Person({form}), Person(owner.forms - {form})
        tells = rivals and rest.forms and (len(uses) < 25 or cast.nearness(alone, rest) > 0.5)
        heirs = {p: at for p, at in seen.items() if p is owner or cast.distinctness(alone, p) < 2} if tells else {}
        for episode in episodes(uses, ABSENT):
            usual = _episode_bearer(episode, owner, heirs) if tells else owner
            for use in episode:
                assigned[_addressed(use, usual, seen, repliers.get(use.start))].append(use)
    return assigned


def _episode_bearer(episode: list[Use], owner: Person, seen: dict[Person, list[int]]) -> Person:
    """Somebody else, if their other names are close by and the usual bearer's are nowhere near."""
    distances = {person: [_distance(offsets, use.start) for use in episode] for person, offsets in seen.items()}
    if min(distances[owner]) < NEARBY * (1 if len(episode) > 3 else 1 / 2):
        return owner
    nearest = max(distances, key=lambda person: sum(d < NEARBY for d in distances[person]))
    close = sum(d < NEARBY for d in distances[nearest]) >= len(episode) / 2 and min(distances[nearest]) < NEARBY / 4
    return nearest if close else owner


def _rivals(cast: Cast, form: Form, owner: Person) -> list[Person]:
    if form.is_full or form.described:
        return []
    word, surname = form.words[0], cast.is_surname(form)
    gender = form.title_gender if form.title_gender in (FEMALE, MALE) else cast.gender(owner)

    def fits(person: Person) -> bool:
        if person is owner or word not in (person.surnames if surname else person.givens):
            return False
        if person.listed and form in person.forms:
            return True
        married = bool(person.titles & MARRIED) and not person.titles & UNMARRIED
        if form.title in MARRIED | UNMARRIED and married != (form.title in MARRIED):
            return False
        plain = form.title in ("", "mr", "miss") or form.title in person.titles
        return plain and cast.gender(person) == gender

    return list(filter(fits, cast.bearers(word)))


def _other_offsets(cast: Cast, person: Person, form: Form) -> list[int]:
    return sorted(use.start for other in person.forms - {form} for use in cast.clues.uses.get(other, ()))


def _repliers(cast: Cast) -> dict[int, list[Person | None]]:
    """For each name used in address, who speaks just before and just after."""
    found = {}
    for at, turn in enumerate(cast.clues.turns):
        people = [cast.owner.get(t.speaker) for t in cast.clues.beside(at) if t.speaker and t.speaker != turn.speaker]
        found.update({use.start: people for use in turn.called})
    return found


def _distance(offsets: list[int], at: int) -> float:
    row = bisect_left(offsets, at)
    return min((abs(offset - at) for offset in offsets[max(row - 1, 0) : row + 1]), default=float("inf"))


def _addressed(use: Use, usual: Person, seen: dict[Person, list[int]], repliers: list[Person | None] | None) -> Person:
    """A name used in address means one who is in the conversation."""
    if not seen or repliers is None or usual in repliers or _distance(seen[usual], use.start) < NEARBY / 8:
        return usual
    if replier := next((person for person in repliers if person in seen), None):
        return replier
    nearest = min(seen, key=lambda person: _distance(seen[person], use.start))
    away = _distance(seen[usual], use.start) > NEARBY and len(seen[usual]) > 20
    return nearest if away and _distance(seen[nearest], use.start) < NEARBY / 4 else usual


def aliases_of(uses: list[Use]) -> list[str]:
    """The ways in which somebody is called, commonest first."""
    return [alias for alias, _ in Counter(use.alias for use in uses).most_common()]


def choose_name(person: Person, uses: list[Use]) -> str:
    """The full name where the book has one, unless it nearly always uses a title: Emma Vane, but Mr. Orme."""
    if person.listed:
        return person.listed["name"]
    own = [use for use in uses if use.form in person.forms] or uses
    named = [use for use in own if not use.form.described and use.form.words[-1] not in TITLES]
    named = named if len(named) > len(own) / 12 else own
    counts = Counter(use.form for use in named)
    commonest = counts.most_common(1)[0][0]

    def spelling(form: Form) -> str:
        return aliases_of([use for use in named if use.form == form])[0]

    full = _full_names(counts)
    by_pet_name = not commonest.title and not commonest.is_full and commonest.words[0] in person.givens
    if full and by_pet_name and all(form.words[0] != commonest.words[0] for form in full):
        return f"{spelling(commonest)} {spelling(full[0]).split()[-1]}"  # Tom, who is once Thomas Vane
    full = [form for form in full if set(commonest.words) & set(form.words)]
    if commonest.title and not commonest.is_full:
        titled = [form for form in full if form.title == commonest.title and form.words[0] == commonest.words[0]]
        by_given = sum(count for form, count in counts.items() if form.words[0] in person.givens)
        if titled and commonest.title not in PLAIN_TITLES:
            return spelling(titled[0])
        if by_given < len(named) / 4:
            return spelling(commonest)
    if not full:
        return spelling(commonest)
    usual = max(full, key=lambda form: sum(counts[f] for f in full if f.words == form.words)).words
    best = min((form for form in full if form.words == usual), key=lambda form: bool(form.title))
    if commonest.is_full and commonest.title not in PLAIN_TITLES:
        best = commonest
    return spelling(best).split(maxsplit=1)[1] if best.title in PLAIN_TITLES else spelling(best)


def _full_names(counts: Counter[Form]) -> list[Form]:
    """The full names that could stand for a person, commonest first: no initial, no husband's name, no stray."""
    commonest = counts.most_common(1)[0][0]
    used = Counter(word for form in counts.elements() for word in set(form.words))

    def is_usual(form: Form) -> bool:
        given, surname = form.words[0], form.words[-1]
        if form == commonest or counts.total() < 20:
            return True
        return used[surname] > 1 and (given in GIVEN or used[given] > 2 + counts.total() / 40)

    full = (form for form, _ in counts.most_common() if form.is_full and len(form.words[0]) > 1 and not is_wife(form))
    return list(filter(is_usual, full))
