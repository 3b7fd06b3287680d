"""Whom a heading names as the writer of what follows, and as its addressee."""

from dataclasses import dataclass, field

from inquit.english.given_names import GIVEN
from inquit.english.letters import is_signature
from inquit.english.name_forms import parse
from inquit.english.names import TITLES
from inquit.english.telling import CHAPTER_NUMBER, EDITORS_NOTE, NAMES_A_PAPER, WRITER_HEADINGS
from inquit.pipeline.bearers import Bearers


@dataclass(frozen=True)
class Named:
    """`writers` are those whom the writer's name may mean. `full_name` is that name, if it tells more than the cast.

    With `bare` the heading is only a name, which may as well be that of a chapter's subject.
    """

    writers: list[str] = field(default_factory=list)
    addressees: list[str] = field(default_factory=list)
    full_name: str = ""
    bare: bool = False


def named_in(headings: list[str], bearers: Bearers) -> Named:
    """What the last of the headings that names anybody says. A writer who is not in the cast has their own name."""
    for heading in reversed(headings):
        words = CHAPTER_NUMBER.sub("", EDITORS_NOTE.sub("", heading), count=1).strip()
        for found in filter(None, (pattern.search(words) for pattern in WRITER_HEADINGS)):
            addressee = found.groupdict().get("addressee") or ""
            if named := _named(found["writer"].strip(), addressee, bearers, bool(NAMES_A_PAPER.search(heading))):
                return named
        if is_signature(words) and (writers := bearers.of(words)):
            return Named(writers, bare=True)
    return Named()


def _named(writer: str, addressee: str, bearers: Bearers, names_a_paper: bool) -> Named | None:
    writers, addressees = bearers.of(writer), bearers.beginning(addressee)
    name = " ".join(word.title() if word.isupper() else word for word in writer.rstrip(".").split())
    if addressee and not addressees and not _is_a_name(addressee) and not names_a_paper:
        return None  # "Ruth Goes to Town"
    if not _is_a_name(name):
        return Named(writers, addressees) if writers else None
    if not writers:
        return Named([name], addressees, name)
    tells_more = parse(name).is_full and len(writers) == 1 and not bearers.has_full_name(writers[0])
    return Named(writers, addressees, name if tells_more else "")


def _is_a_name(words: str) -> bool:
    """Whether words that the cast may not know begin with a title or a given name, as a person's name does."""
    form = parse(words)
    if not is_signature(words) or form.described or not form.words or form.words[-1] in TITLES:
        return False
    return bool(form.title) or form.words[0] in GIVEN
