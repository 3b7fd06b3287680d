"""The places where somebody may be called by a name or a description."""

from dataclasses import dataclass

from inquit.english.name_forms import Form


@dataclass(eq=False)
class Use:
    """One place in the text where a name or a description is used.

    `owner` is the use that names whose father or aunt this is. A use that is `only_evidence`, such as "Papa" in
    somebody's speech, helps to tell who is who, but is left to the linker.
    """

    start: int
    end: int
    alias: str
    form: Form
    owner: "Use | None" = None
    only_evidence: bool = False


def episodes(uses: list[Use], gap: int) -> list[list[Use]]:
    """Uses in order, parted wherever more than `gap` characters lie between two."""
    found: list[list[Use]] = []
    for use in uses:
        if not found or use.start - found[-1][-1].start > gap:
            found.append([])
        found[-1].append(use)
    return found


def by_form(uses: list[Use]) -> dict[Form, list[Use]]:
    found: dict[Form, list[Use]] = {}
    for use in uses:
        found.setdefault(use.form, []).append(use)
    return found
