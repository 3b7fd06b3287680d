"""TEI that says who speaks: `<said who toWhom>`, `<rs ref>` and a `<listPerson>`, from Inquit or from elsewhere."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import polars as pl
from lxml import etree

from inquit.core.document import Document
from inquit.core.marks import without_marks
from inquit.core.schemas import CHARACTER_KINDS, FORMS, MEDIA, QUOTATION_TYPES, make
from inquit.core.spans import cut_to
from inquit.core.stories import stories_table
from inquit.core.tables import Tables
from inquit.readers.annotated.people import distinct, mention_tables
from inquit.readers.annotated.speech import speech_tables
from inquit.readers.cast import gender_of
from inquit.readers.markup import local_name

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
SPEECH = ("said", "q")
PARATEXT = ("head", "ab")


class Placed(NamedTuple):
    """An element with the span of its content."""

    name: str
    node: etree._Element
    start: int
    end: int

    @property
    def span(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end}


def has_speakers(root: etree._Element) -> bool:
    return is_export(root) or any(node.get("who") for node in root.iter(*(f"{{*}}{name}" for name in SPEECH)))


def is_export(root: etree._Element) -> bool:
    return root.find("{*}teiHeader//{*}application[@ident='inquit']") is not None


def read_export(root: etree._Element) -> Document:
    """What Inquit wrote: the content of `<text>` is the text, and the markup holds the tables."""
    text, placed = _flattened(root)
    tables = Tables(text, _layout(text, placed))
    people = People(root, placed)
    tables = tables.replace(**people.tables(), **_quotations(tables, placed, people, marks_inside=False))
    narrators = make("narrators", _narrators(placed, people, len(text)))
    return Document(
        tables.replace(narrators=narrators, **mention_tables(text, _mentions(placed, people))), _facts(root)
    )


def _facts(root: etree._Element) -> dict[str, Any]:
    names = {"title": "title", "author": "author", "date": "year"}
    found = {key: root.findtext(f"{{*}}teiHeader//{{*}}bibl/{{*}}{name}") for name, key in names.items()}
    return {key: int(text) if key == "year" and text.isdecimal() else text for key, text in found.items() if text}


def with_speakers(tables: Tables, root: etree._Element, placed: Sequence[Placed]) -> Tables:
    """An edition's own speakers on top of its text. Its people start the cast, and the model finds the mentions."""
    people = People(root, placed)
    named = [one.span | {"character": people.one(one.node, "ref")} for one in placed if one.name in ("rs", "persName")]
    listed = people.tables()
    return tables.replace(
        given_cast=make("given_cast", listed["characters"]),
        given_mentions=make("given_mentions", named).drop_nulls().sort("start"),
        **_quotations(tables, placed, people, marks_inside=True),
    )


def _flattened(root: etree._Element) -> tuple[str, list[Placed]]:
    pieces: list[str] = []
    placed: list[Placed] = []
    opened: list[int] = []
    at = 0
    for top in root.iterfind("{*}text"):
        for event, node in etree.iterwalk(top, ("start", "end")):
            if event == "start":
                opened.append(len(placed))
                placed.append(Placed(local_name(node), node, at, at))
            else:
                row = opened.pop()
                placed[row] = Placed(*placed[row][:3], at)
            pieces.append((node.text if event == "start" else node.tail if opened else None) or "")
            at += len(pieces[-1])
    return "".join(pieces), placed


def _layout(text: str, placed: Sequence[Placed]) -> dict[str, pl.DataFrame]:
    divisions = [one for one in placed if one.name == "div" and one.node.get("type") != "paratext"]
    stories = [_division(one) for one in divisions if one.node.get("type") == "story"]
    units = [one for one in divisions if one.node.get("type") != "story"]
    chapters = [
        _division(one) | {"chapter": number, "kind": one.node.get("type", "chapter")}
        for number, one in enumerate(units, 1)
    ]
    titles = {story["start"]: story.get("title") for story in stories}
    return {
        **({"stories": stories_table(titles, stories[-1]["end"])} if stories else {}),
        "structure": make(
            "structure",
            (
                one.span | {"kind": one.node.get("type", "heading").replace("_", " ")}
                for one in placed
                if one.name in PARATEXT
            ),
        ),
        "paragraphs": make(
            "paragraphs", (one.span for one in placed if one.name == "p" and text[one.start : one.end].strip())
        ),
        "chapters": make("chapters", chapters or [{"chapter": 1, "kind": "chapter", "start": 0, "end": len(text)}]),
    }


def _division(div: Placed) -> dict[str, Any]:
    return div.span | {term.get("type", ""): term.get("n") for term in div.node.iterfind("{*}index/{*}term")}


class People:
    """The people of the `<listPerson>`, and any others that a `who` or `toWhom` points at, by their ids."""

    def __init__(self, root: etree._Element, placed: Sequence[Placed]) -> None:
        listed = {key: node for node in root.iter("{*}person", "{*}personGrp") if (key := node.get(XML_ID))}
        speech = [one.node for one in placed if one.name in SPEECH]
        pointed = [key for node in speech for attribute in ("who", "toWhom") for key in _pointers(node, attribute)]
        self.rows = {key: _person(key, listed.get(key)) for key in dict.fromkeys([*listed, *pointed])}
        self.names = dict(zip(self.rows, distinct(row["name"] for row in self.rows.values()), strict=True))

    def all(self, node: etree._Element, attribute: str) -> list[str]:
        return [self.names[key] for key in _pointers(node, attribute) if key in self.names]

    def one(self, node: etree._Element, attribute: str) -> str | None:
        return next(iter(self.all(node, attribute)), None)

    def tables(self) -> dict[str, pl.DataFrame]:
        rows: list[dict[str, Any]] = [row | {"name": self.names[key]} for key, row in self.rows.items()]
        labels = [{"character": row["name"], **label} for row in rows for label in row["labels"]]
        return {"characters": make("characters", rows), "character_labels": make("character_labels", labels)}


def _pointers(node: etree._Element, attribute: str) -> list[str]:
    """The ids in a list of pointers. A plain name, as in `who="Hester Vane"`, is taken whole."""
    value = node.get(attribute, "").strip()
    return [pointer.rpartition("#")[2] for pointer in value.split()] if "#" in value else [value] * bool(value)


def _person(key: str, node: etree._Element | None) -> dict[str, Any]:
    node = etree.Element("person") if node is None else node
    forms = [form for form in node.iterchildren("{*}persName", "{*}name") if _words(form)]
    kind = "group" if local_name(node) == "personGrp" else node.get("role")
    sex = node.get("gender") or node.get("sex") or next((e.get("value") for e in node.iterfind("{*}sex")), None)
    return {
        "name": _words(forms[0]) if forms else key.replace("_", " "),
        "aliases": [_words(form) for form in forms if form.get("type") not in ("main", "description")],
        "gender": gender_of(sex) or "unknown",
        "kind": kind if kind in CHARACTER_KINDS else "person",
        "named": not forms or forms[0].get("type") != "description",
        "labels": [{"key": e.get("n"), "value": e.text} for e in node.iterfind("{*}note[@type='label'][@n]")],
    }


def _words(node: etree._Element) -> str:
    return " ".join(" ".join(map(str, node.itertext())).split())


def _categories(node: etree._Element) -> dict[str, str]:
    """`ana="#type.explicit"` is {"type": "explicit"}."""
    return dict(pointer.partition(".")[::2] for pointer in _pointers(node, "ana"))


def _quotations(
    tables: Tables, placed: Sequence[Placed], people: People, marks_inside: bool
) -> dict[str, pl.DataFrame]:
    cues = {key: one for one in placed if one.node.get("type") == "cue" for key in _pointers(one.node, "corresp")}
    rows = []
    for chain in _chains([one for one in placed if _is_speech(one.node)]):
        first = chain[0].node
        spans = [span for one in chain for span in (_spoken(tables, one) if marks_inside else [one[2:]])]
        facts, cue = _categories(first), cues.get(first.get(XML_ID, ""))
        rows.append(
            {
                "parts": [[start, end] for start, end in spans if start < end],
                "depth": sum(map(_is_speech, first.iterancestors())),
                "medium": _medium(first),
                "speaker": next(filter(None, (people.one(one.node, "who") for one in chain)), None),
                "addressees": list(dict.fromkeys(name for one in chain for name in people.all(one.node, "toWhom"))),
                "mentions": people.all(first, "corresp") or None,
                "type": facts["type"] if facts.get("type") in QUOTATION_TYPES else None,
                "cue_start": cue and cue.start,
                "cue_end": cue and cue.end,
                "confidence": _certainty(first),
                "source": facts.get("source"),
            }
        )
    return speech_tables(tables.text, tables["paragraphs"], rows) | _reported(tables, placed, people)


def _medium(node: etree._Element) -> str:
    """An edition that does not say more marks thought as not spoken aloud."""
    medium = _categories(node).get("medium")
    return medium if medium in MEDIA else "thought" if _is_false(node, "aloud") else "speech"


def _reported(tables: Tables, placed: Sequence[Placed], people: People) -> dict[str, pl.DataFrame]:
    """The outermost `<said direct="false">`. If the file has none, the model is left to find them."""
    rows = []
    for one in placed:
        if _is_reported(one.node) and not any(map(_is_reported, one.node.iterancestors())):
            facts = _categories(one.node)
            row = {
                "character": people.one(one.node, "who"),
                "mode": "thought" if _is_false(one.node, "aloud") else "speech",
                "form": facts["form"] if facts.get("form") in FORMS else "indirect",
                "confidence": _certainty(one.node),
                "source": facts.get("source", "gold"),
            }
            rows.append(one.span | row)
    found = cut_to(make("reported", rows).filter(pl.col("start") < pl.col("end")).sort("start"), tables["paragraphs"])
    return {"reported": found} if rows else {}


def _is_reported(node: etree._Element) -> bool:
    return local_name(node) == "said" and _is_false(node, "direct")


def _is_false(node: etree._Element, attribute: str) -> bool:
    return node.get(attribute, "").strip() in ("false", "0")


def _is_speech(node: etree._Element) -> bool:
    """`<q>` also marks terms and titles, so it counts only with a speaker."""
    if _is_reported(node):
        return False
    return local_name(node) == "said" or (local_name(node) == "q" and bool(node.get("who")))


def _spoken(tables: Tables, speech: Placed) -> Iterator[tuple[int, int]]:
    """The element's words in each paragraph of the body, without their marks."""
    starts, ends = tables["paragraphs"]["start"].to_numpy(), tables["paragraphs"]["end"].to_numpy()
    for row in range(ends.searchsorted(speech.start, "right"), starts.searchsorted(speech.end)):
        yield without_marks(tables.text, max(speech.start, int(starts[row])), min(speech.end, int(ends[row])))


def _chains(speech: Sequence[Placed]) -> list[list[Placed]]:
    """The parts of each quotation, which `prev`, `next` or `part` joins."""
    chains: list[list[Placed]] = []
    by_id: dict[str, list[Placed]] = {}
    for one in speech:
        own = [key for key in [one.node.get(XML_ID)] if key]
        chain = next((by_id[key] for key in (*own, *_pointers(one.node, "prev")) if key in by_id), None)
        if chain is None and chains and one.node.get("part") in ("M", "F"):
            chain = chains[-1]
        if chain is None:
            chains.append(chain := [])
        chain.append(one)
        by_id |= dict.fromkeys((*own, *_pointers(one.node, "next")), chain)
    return chains


def _certainty(node: etree._Element) -> float | None:
    try:
        value = float(node.get("cert", ""))
    except ValueError:  # high, medium or low
        return None
    return value if 0 <= value <= 1 else None


def _mentions(placed: Sequence[Placed], people: People) -> Iterator[dict[str, Any]]:
    for one in placed:
        if one.name == "rs":
            facts = {"kind": one.node.get("subtype", "noun"), "alias": one.node.get("n")}
            yield (
                one.span | facts | {"character": people.one(one.node, "ref"), "role": _categories(one.node).get("role")}
            )


def _narrators(placed: Sequence[Placed], people: People, length: int) -> Iterator[dict[str, Any]]:
    changes = [one for one in placed if one.name == "milestone" and one.node.get("unit") == "narrator"]
    for one, end in zip(changes, [*(later.start for later in changes[1:]), length], strict=False):
        if name := people.one(one.node, "corresp"):
            level = one.node.get("n", "")
            yield {
                "start": one.start,
                "end": end,
                "character": name,
                "level": int(level) if level.isdecimal() and len(level) <= 2 else None,
                "confidence": _certainty(one.node),
                "addressee": people.one(one.node, "ana"),
            }
