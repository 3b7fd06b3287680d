"""Whether a description is somebody's other name, a person of its own, or only a way of pointing back."""

from bisect import bisect_left
from collections import defaultdict

import numpy as np

from inquit.english.names import GENERIC, SAME_TITLE, TITLES, UNKNOWN
from inquit.pipeline.cast.clues import between
from inquit.pipeline.cast.descriptions import is_generic
from inquit.pipeline.cast.forms import Form
from inquit.pipeline.cast.people import NEARBY, Cast, Person

STRANGERS = frozenset("stranger newcomer new-comer intruder unknown".split())
PASSING = STRANGERS | {"traveller", "traveler", "man", "gentleman", "woman", "lady"}
PEERS = ("earl", "viscount", "marquis", "marquess")  # who are called Lord Orme
RECENT = 2000  # characters within which "the girl" can point back to a name


def place_descriptions(cast: Cast, groups: set[Form]) -> None:
    clues = cast.clues
    forms = sorted(clues.uses.keys() - cast.owner.keys(), key=lambda form: (clues.count([form]), form))
    narrated = sorted((at, form) for form, found in clues.narrated.items() if not form.described for at in found)
    for person in [p for p in cast.people if len(p.forms) == 1 and not p.listed and min(p.forms).words[-1] in TITLES]:
        if host := _titled(cast, person, min(person.forms)):  # "said my Lady"
            cast.join(host, person)
    people = {form: cast.add([form]) for form in forms}
    for form, person in people.items():
        if form in groups or person not in cast.people:
            continue
        if is_generic(clues.uses[form][0].alias) and _points_back(cast, person, narrated):
            cast.drop(person)
        elif host := _titled(cast, person, form) or _stand_in(cast, person, form, groups):
            cast.join(host, person)
    _join_episodes(
        cast, [form for form in forms if form in cast.owner and form.words[-1] not in PASSING | GENERIC.keys()]
    )
    for form, person in people.items():
        if form.words[-1] in PASSING and person in cast.people and (later := _revealed(cast, person)):
            cast.join(later, person)


def _join_episodes(cast: Cast, forms: list[Form]) -> None:
    """The doctor of one episode is the doctor of the next, unless the text has named him as somebody else."""
    alike = defaultdict(list)
    for form in reversed(forms):
        alike[form.words].append(form)
    for commonest, *others in alike.values():
        for form in others:
            main, person = cast.owner[commonest], cast.owner[form]
            if (
                not person.named
                and cast.may_be_one(main, person)
                and (not main.named or cast.nearness(person, main) > 0.5)
            ):
                cast.join(main, person)


def _revealed(cast: Cast, person: Person) -> Person | None:
    """Whoever comes into the story as a stranger goes out of it, and takes the stranger's place."""
    strange = any(form.words[-1] in STRANGERS for form in person.forms)
    late, last = np.quantile(cast.offsets(person), [0.7, 1])
    linked = {cast.owner.get(f) for form in person.forms for f in cast.clues.alike.get(form, ())}
    begins = {p: cast.offsets(p)[cast.count(p) // 20] for p in cast.people if p is not person and cast.count(p)}
    later = [
        p
        for p, at in begins.items()
        if at > late and (p in linked or (strange and at < last + NEARBY and cast.count(p) > 20))
    ]
    fitting = (p for p in later if cast.may_be_one(person, p, 0.5 if p in linked else -0.3))
    return cast.likeliest(person, fitting, lambda p: 2.0 * (p in linked))


def _points_back(cast: Cast, person: Person, narrated: list[tuple[int, Form]]) -> bool:
    """Whether most uses follow the name of somebody whom they could mean."""
    fits: dict[Person, bool] = {}
    offsets, hosted = cast.offsets(person).tolist(), 0
    for at in offsets:
        recent = {
            cast.owner[form]
            for _, form in narrated[bisect_left(narrated, (at - RECENT,)) : bisect_left(narrated, (at,))]
        }
        for other in recent - fits.keys():
            fits[other] = cast.gender(other) != UNKNOWN and cast.may_be_one(person, other, 3)
        hosted += any(fits[other] for other in recent)
    return hosted > 0.4 * len(offsets)


def _has_capitals(cast: Cast, form: Form) -> bool:
    return not cast.clues.uses[form][0].alias.islower()


def _titled(cast: Cast, person: Person, form: Form) -> Person | None:
    """The colonel is Colonel Orme, and the Fox is the Red Fox."""
    head = form.words[-1]
    title = SAME_TITLE.get(head, head)
    titles = {title, "lord"} if title in PEERS else {title}
    holders = [p for p in cast.people if titles & p.titles or set(form.words) <= p.givens | p.surnames]
    if form.described and len(form.words) == 1 and _has_capitals(cast, form):  # the Fox
        holders += [p for p in cast.people if any(f.described and f.words[1:] == form.words for f in p.forms)]
    if form.described and title in ("lady", "master", "friend", "neighbour", "cousin"):
        return None
    least = 0.1 if len(holders) == 1 and title in holders[0].titles - GENERIC.keys() else 0.5  # the only general
    close = (p for p in holders if cast.together(person, p) >= least)
    return cast.likeliest(person, close, lambda other: 6 * cast.nearness(person, other))


def _answers_for(cast: Cast, person: Person, named: Person) -> bool:
    """Whether the description answers to a name more often than anybody else but its bearer does."""
    count, share = cast.answered(named, person)
    return count >= 3 and share > (1 - cast.answered(named, named)[1]) / 2


def _named_meanwhile(cast: Cast, stranger: Person, other: Person) -> bool:
    """Narration that already uses somebody's name does not go on calling them a stranger."""
    first, late = np.quantile(cast.offsets(stranger), [0, 0.7])
    return sum(first < at < late for form in other.forms for at in cast.clues.narrated.get(form, ())) > 1


def _stand_in(cast: Cast, person: Person, form: Form, groups: set[Form]) -> Person | None:
    """Whoever keeps taking the description's place in a conversation, and is never set apart from it."""
    alike = cast.clues.alike
    linked = {cast.owner.get(f) for own in person.forms for f in alike.get(own, ()) if f not in groups}
    candidates = [p for p in cast.people if p in linked and between(alike, person.forms, p.forms) >= 3 - p.named]
    called = {cast.owner.get(f) for f, repliers in cast.clues.answers.items() if not person.forms.isdisjoint(repliers)}
    candidates += [p for p in cast.people if p in called and p.named and _answers_for(cast, person, p)]
    if form.words[-1] in STRANGERS:
        candidates = [other for other in candidates if not _named_meanwhile(cast, person, other)]
    is_name = _has_capitals(cast, form)  # "the Professor" is likelier to be somebody's only name
    prior = -0.8 - min(cast.count(person) / (30 if is_name else 60), 1.2)
    fitting = (other for other in candidates if cast.may_be_one(person, other, prior))
    return min(fitting, key=lambda other: cast.distinctness(person, other), default=None)
