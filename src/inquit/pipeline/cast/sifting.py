"""Telling the names of people from those of places, peoples and things."""

import re
from collections import Counter, defaultdict

from inquit.english.names import GIVEN, KIN, NOT_PEOPLE, TITLES
from inquit.pipeline.cast.forms import Form
from inquit.pipeline.cast.uses import Use

PLACE_NOUNS = frozenset(
    """street st road lane square place park hall house court lodge castle abbey church farm hill bridge inn arms
    college school hospital gardens manor grange cottage terrace row island river bay valley wood green heath common
    day hotel parsonage rectory vicarage""".split()
)
_AFTER_PLACE_WORD = re.compile(r"\b(?:at|in|into|near|from|through|round|leaving|reached)\s+\Z")
_AFTER_OF_OR_TO = re.compile(r"\b(?:of|to)\s+\Z")
_AFTER_ARTICLE = re.compile(r"\b(?:the|a|an)\s+\Z", re.IGNORECASE)


def of_people(text: str, uses: list[Use], speakers: set[int], listed: set[Form]) -> list[Use]:
    """Drop the places, peoples and things. A word that names both a person and a place is judged use by use."""
    by_form = defaultdict(list)
    for use in uses:
        if use.form.words and not use.form.described:
            by_form[use.form].append(use)
    sure = {form for form, found in by_form.items() if form in listed or _is_person(text, form, found, speakers)}
    formal = (use.form for form in sure if form.title or form.is_full for use in by_form[form])
    borne = Counter(word for form in formal for word in form.words if len(word) > 1)
    kept = []
    for form, found in by_form.items():
        if form not in sure and not _is_borne(text, form, found, borne):
            continue
        if form.title or form in listed:
            kept += found
        elif _used_as_place(text, found):
            kept += [use for use in found if use.end in speakers or (use.entity == "PER" and not _at_place(text, use))]
        else:
            kept += [use for use in found if use.entity in ("PER", "") or not _at_place(text, use)]
    return sorted(kept, key=lambda use: use.start)


def _is_person(text: str, form: Form, found: list[Use], speakers: set[int]) -> bool:
    if form.words[0] in ("messrs", "saint") or (form.words[0].startswith("st ") and len(found) < 12):
        return False
    last, speeches = form.words[-1], sum(use.end in speakers for use in found)
    as_person = sum(use.entity == "PER" for use in found)
    if form.title:
        if last in NOT_PEOPLE and form.title not in ("mr", "mrs", "miss", "doctor"):
            return False
        is_place = form.is_full and last in PLACE_NOUNS and as_person < len(found) / 2
        is_office = last in TITLES.keys() - {"king", "dean", "bishop", "major"} and form.title not in ("mrs", "miss")
        return not is_office and not is_place
    if not _seldom_after_article(text, found) or all(len(word) == 1 for word in form.words):
        return False
    if speeches >= max(2, len(found) / 12):
        return True
    if form.words[0] in NOT_PEOPLE or last in NOT_PEOPLE or (not form.is_full and (last in KIN or last in TITLES)):
        return False
    if speeches and speeches >= len(found) / 4:
        return True
    if form.words[0] not in GIVEN and ((form.is_full and last in PLACE_NOUNS) or _used_as_place(text, found)):
        return False
    known = form.words[0] in GIVEN and not any(use.entity not in ("PER", "") for use in found)
    return as_person > len(found) / 2 or (known and (form.is_full or as_person > 0))


def _is_borne(text: str, form: Form, found: list[Use], borne: Counter[str]) -> bool:
    """Whether the words are part of people's longer names. One "Miss Yorkshire" does not make a person of a county."""
    if form.title or any(word in NOT_PEOPLE or word in TITLES for word in form.words):
        return False
    doubted = len(found) >= 10 and sum(use.entity == "PER" for use in found) <= len(found) / 4
    return min(borne[word] for word in form.words) >= (4 if doubted else 1) and _seldom_after_article(text, found)


def _used_as_place(text: str, found: list[Use]) -> bool:
    """People are looked at and heard from, but not nearly as often as places are stayed at and come from."""
    governed = sum(_follows(text, use, _AFTER_PLACE_WORD) or _follows(text, use, _AFTER_OF_OR_TO) for use in found)
    if len(found) >= 10 and governed >= 0.65 * len(found):  # "at St. Anne's", which seems to own something
        return True
    owning = sum(_owns(text, use) for use in found)
    return sum(_at_place(text, use) for use in found) > 0.6 + len(found) / 5 + owning / 2


def _at_place(text: str, use: Use) -> bool:
    return _follows(text, use, _AFTER_PLACE_WORD) and not _owns(text, use)


def _follows(text: str, use: Use, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(text, max(use.start - 12, 0), use.start))


def _owns(text: str, use: Use) -> bool:
    return text[use.end : use.end + 2] in ("'s", "’s")


def _seldom_after_article(text: str, found: list[Use]) -> bool:
    return sum(_follows(text, use, _AFTER_ARTICLE) for use in found) <= len(found) / 2
