"""Letters, with quotation marks or without."""

from itertools import groupby

from inquit.core.types import Span
from inquit.english.letters import (
    ANNOUNCED,
    CLOSE,
    DASHED_GREETING,
    POSTSCRIPT,
    SAYS_I,
    SAYS_I_OR_YOU,
    SHOUTED_SALUTATION,
    VALEDICTION,
    WROTE,
    announces,
    greets,
    is_signature,
)
from inquit.pipeline.quoted.dashes import DASH
from inquit.pipeline.quoted.stretch import Stretch

UNMARKED = ""
REACH = 80  # paragraphs from a salutation to its signature


def mark_letters(text: str, level: list[Stretch], spans: list[Span]) -> None:
    """Set the medium of each turn between marks that is introduced, greeted or signed as a letter."""
    _join_lines(text, level, spans)
    for _, turn in groupby((stretch for stretch in level if stretch.medium == "speech"), lambda s: s.turn):
        parts = list(turn)
        if _is_letter(text, parts):
            for part in parts:
                part.medium = "letter"


def _join_lines(text: str, level: list[Stretch], spans: list[Span]) -> None:
    """Make one turn of a letter whose every paragraph, from salutation to signature, has its own closing mark."""
    whole = [s for s in level if (s.outer_start, s.outer_end) == spans[s.paragraph] and s.medium == "speech"]
    for _, run in groupby(enumerate(whole), lambda pair: pair[1].paragraph - pair[0]):
        parts, first = [part for _, part in run], None
        for at, part in enumerate(parts):
            words = text[part.start : part.end]
            if first is None and len(words) < 60 and words[-1] in ",:" and greets(words):
                first = at
            elif first is not None and is_signature(words):
                for line in parts[first : at + 1]:
                    line.turn = parts[first].turn
                first = None


def _is_letter(text: str, parts: list[Stretch]) -> bool:
    first, last = parts[0], parts[-1]
    if first.mark == DASH:
        return False
    if last.paragraph > first.paragraph:
        words = [text[part.start : part.end] for part in parts]
        if any(map(greets, words[:3])) or any(VALEDICTION.search(part[-100:]) for part in words[-4:]):
            return True
        if is_signature(words[-1]) and (words[-1].isupper() or " " in words[-1]):
            return True
    opening = text[first.start : min(first.end, first.start + 80)]
    return bool(
        SHOUTED_SALUTATION.match(opening)
        or DASHED_GREETING.match(opening)
        or CLOSE.search(text, max(last.start, last.end - 120), last.end)
        or WROTE.match(text, first.outer_end)
        or (
            text[max(first.outer_start - 12, 0) : first.outer_start].rstrip(" \n-—")[-1:] in (":", ".")
            and announces(text[max(first.outer_start - 220, 0) : first.outer_start].rstrip())
        )
    )


def unmarked_letters(text: str, spans: list[Span], section: range, stretches: list[Stretch]) -> list[range]:
    """The runs of paragraphs that are letters without marks, in a section of narration.

    A section that is itself a letter, or a diary, is left to its narrator.
    """
    paragraphs = [text[slice(*spans[number])] for number in section]
    quoted = {s.paragraph - section.start for s in stretches if s.outer_start == spans[s.paragraph][0]}
    ends = [at for at in range(len(section)) if at not in quoted and _signs_off(paragraphs, at)]
    starts = [at for at, words in enumerate(paragraphs) if at not in quoted and greets(words[:80])]
    if not starts and not ends:
        return []
    narration = _narration(text, spans, section, stretches)
    letters = _letters(paragraphs, narration, starts, ends)
    inside = {at for letter, _ in letters for at in letter}
    rest = [words for at, words in enumerate(narration) if at not in inside and len(words) > 10]
    third_person = bool(rest) and sum(bool(SAYS_I.search(words)) for words in rest) <= len(rest) / 5
    return [
        section[letter.start : letter.stop]
        for letter, whole in letters
        if third_person or (whole and sum(map(len, paragraphs[: min(letter.start, 20)])) > 120)
    ]


def _signs_off(paragraphs: list[str], at: int) -> bool:
    words = paragraphs[at]
    last_line = words[-60:].rpartition("\n")[2].strip()
    if at and is_signature(words):
        return " " in words or words.isupper() or not words.endswith(".") or paragraphs[at - 1].endswith(",")
    signed_below = "\n" in words and is_signature(last_line) and not last_line.endswith(".")
    return signed_below or ("our" in words[-120:] and bool(CLOSE.search(words[-120:])))


def _narration(text: str, spans: list[Span], section: range, stretches: list[Stretch]) -> list[str]:
    """Each paragraph of the section without what is quoted in it."""
    pieces: dict[int, list[str]] = {number: [] for number in section}
    reached = {number: spans[number][0] for number in section}
    for stretch in stretches:
        if not stretch.depth:
            pieces[stretch.paragraph].append(text[reached[stretch.paragraph] : stretch.outer_start])
            reached[stretch.paragraph] = stretch.outer_end
    return ["".join(pieces[number]) + text[reached[number] : spans[number][1]] for number in section]


def _letters(
    paragraphs: list[str], narration: list[str], starts: list[int], ends: list[int]
) -> list[tuple[range, bool]]:
    """Each letter's paragraphs, and whether it has both a salutation and a signature."""
    events = sorted([(at, False) for at in starts] + [(at, True) for at in ends])
    letters: list[tuple[range, bool]] = []
    for (at, signs), (following, then_signs) in zip(events, [*events[1:], (0, False)], strict=True):
        free = letters[-1][0].stop if letters else 0
        if at < free:
            continue
        whole = not signs and then_signs and following - at <= REACH
        first, last = at, following if whole else at
        if signs:
            first = _opening(paragraphs, narration, at, max(free, at - REACH))
        while not signs and not whole and last + 1 < len(paragraphs) and SAYS_I_OR_YOU.search(narration[last + 1]):
            last += 1
        while last + 1 < len(paragraphs) and POSTSCRIPT.match(paragraphs[last + 1]):
            last += 1
        if signs and " " not in paragraphs[at] and not paragraphs[at].isupper() and paragraphs[at - 1][-1] != ",":
            continue  # One word on a line is too little to go by.
        if whole or any(SAYS_I.search(words) for words in narration[first : last + 1]):
            letters.append((range(first, last + 1), whole))
    return letters


def _opening(paragraphs: list[str], narration: list[str], signature: int, limit: int) -> int:
    """Where a letter with no salutation begins: as far back as it says "I" or "you"."""
    at = signature
    while at > limit and not ANNOUNCED.search(paragraphs[at - 1][-220:]):
        if not (SAYS_I_OR_YOU.search(narration[at - 1]) or VALEDICTION.search(paragraphs[at - 1][-100:])):
            break
        at -= 1
    return at
