"""The places where somebody is called by a name or a description."""

import re
from dataclasses import dataclass

from inquit.pipeline.cast.forms import Form

INTRODUCED = re.compile(r"(?:\bname(?:\s+is|\s+was|['’]s)|\bI\s+am|\bI['’]m|\bcall(?:s|ed)?\s+me|\bIt['’]s\s+me,)\s+\Z")


@dataclass
class Use:
    """One place in the text where a name or a description is used."""

    start: int
    end: int
    alias: str
    form: Form
    entity: str = ""  # the tagger's opinion: PER, a kind of place, or nothing


def episodes(uses: list[Use], gap: int) -> list[list[Use]]:
    """Uses in order, parted wherever more than `gap` characters lie between two."""
    found: list[list[Use]] = []
    for use in uses:
        if not found or use.start - found[-1][-1].start > gap:
            found.append([])
        found[-1].append(use)
    return found
