"""The book in TEI P5. The content of `<text>` is the book's text, character for character."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from inquit.core import views
from inquit.core.marks import trimmed
from inquit.core.schemas import make
from inquit.core.spans import containing, cut_to, merged, parts, texts
from inquit.core.stories import is_collection
from inquit.core.tables import Tables
from inquit.export.markup import Element, element, escape, lines, marked_up, wrap, xml_file
from inquit.export.subject import Exportable, slug
from inquit.measures.kin.model import find_family
from inquit.version import __version__

NAMESPACE = "http://www.tei-c.org/ns/1.0"
Ids = dict[str | None, str]

# What `ana` points at. Each id has a full stop, so none can be a character's.
CATEGORIES = {
    "type.explicit": "The speech tag names the speaker.",
    "type.pronominal": "The speech tag has a pronoun or a noun for the speaker.",
    "type.implicit": "There is no speech tag.",
    "medium.speech": "Spoken.",
    "medium.letter": "Written.",
    "medium.message": "Sent by phone or computer, or passed on without a voice.",
    "medium.thought": "Thought, and not uttered.",
    "form.indirect": "Reported after a verb of saying or thinking.",
    "form.free": "Given in the character's own idiom, without quotation marks.",
    "source.model": "Predicted by Inquit.",
    "source.llm": "Answered by a language model.",
    "source.gold": "Came with the imported files.",
    "source.person": "Set by a person.",
    "role.speaker": "Means whoever speaks the quotation.",
    "role.addressee": "Means whoever the quotation is spoken to.",
    "role.narrator": "Means whoever narrates here.",
}


def document(book: Exportable, suffix: str = ".xml") -> bytes:
    tables = book.tables
    ids = _ids(tables["characters"]["name"])
    elements = [
        *_divisions(tables),
        *_narrators(tables, ids),
        *_sections(tables),
        *_blocks(tables),
        *_speech(tables, ids),
        *_reported(tables, ids),
        *_cues(tables),
        *_mentions(tables, ids),
    ]
    text = wrap("text", marked_up(tables.text, elements), xml_lang="en", xml_space="preserve")
    root = wrap("TEI", f"\n{_header(book, ids)}\n{text}\n", xmlns=NAMESPACE)
    return xml_file(root)


def _ids(names: pl.Series) -> Ids:
    ids: Ids = {}
    taken = set()
    for number, name in enumerate(names, 1):
        wanted = slug(name)
        ids[name] = wanted if wanted[:1].isalpha() and wanted not in taken else f"person_{number}"
        taken.add(ids[name])
    return ids


def _pointers(ids: Ids, *names: str | None) -> str:
    return " ".join(f"#{ids[name]}" for name in names if name in ids)


def _categories(row: dict[str, Any], *keys: str) -> str:
    categories = [f"{key}.{row[key]}" for key in keys]
    return " ".join(f"#{category}" for category in categories if category in CATEGORIES)


def _header(book: Exportable, ids: Ids) -> str:
    known = {key: escape(str(value)) for key, value in book.metadata.items() if value}
    title = wrap("title", escape(book.title)) + (wrap("author", known["author"]) if "author" in known else "")
    date = wrap("date", known["year"], type="firstEdition") if "year" in known else ""
    file = [
        wrap("titleStmt", title),
        wrap("publicationStmt", wrap("p", "Exported from Inquit.")),
        wrap("sourceDesc", wrap("bibl", title + date)),
    ]
    categories = [wrap("category", wrap("catDesc", meaning), xml_id=key) for key, meaning in CATEGORIES.items()]
    release = ".".join(__version__.split(".")[:2])
    encoding = [
        wrap("appInfo", wrap("application", wrap("label", "Inquit"), ident="inquit", version=release)),
        wrap("classDecl", _group("taxonomy", categories)),
    ]
    people = list(_people(book.tables, ids))
    relations = list(_relations(book.tables, ids))
    kin = [_group("listRelation", relations)] if relations else []
    profile = [wrap("profileDesc", wrap("particDesc", _group("listPerson", [*people, *kin])))] if people else []
    return _group("teiHeader", [_group("fileDesc", file), _group("encodingDesc", encoding), *profile])


def _group(name: str, children: list[str]) -> str:
    return wrap(name, lines(children))


def _people(tables: Tables, ids: Ids) -> Iterator[str]:
    labels = tables["character_labels"].rows_by_key("character")
    for name, aliases, gender, kind, named in tables["characters"].iter_rows():
        content = [wrap("persName", escape(name), type="main" if named else "description")]
        content += [wrap("persName", escape(alias), type="alias") for alias in aliases or ()]
        content += [wrap("note", escape(value or ""), type="label", n=key) for key, value in labels.get(name, ())]
        yield wrap("person", "".join(content), xml_id=ids[name], gender=gender, role=kind)


def _relations(tables: Tables, ids: Ids) -> Iterator[str]:
    """A parent is `active`, and the child `passive`. Between spouses or sisters the relation is `mutual`."""
    family = tables.derived(find_family)
    for tie, confidence in family.ties.items():
        ends = {"active": _pointers(ids, tie.character), "passive": _pointers(ids, tie.other)}
        if tie.converse.relation == tie.relation:
            ends = {"mutual": _pointers(ids, tie.character, tie.other)}
        source = _categories({"source": family.source(tie)}, "source")
        yield wrap("relation", name=slug(tie.relation), cert=f"{confidence:.2f}", ana=source, **ends)


def _divisions(tables: Tables) -> Iterator[Element]:
    """Whatever lies between two chapters goes with the first."""
    chapters, length = tables["chapters"], len(tables.text)
    first, last = (chapters["start"][0], chapters["end"][-1]) if chapters.height else (0, length)
    if first > 0:
        yield element(0, first, "front")
        yield element(0, first, "div", type="paratext")
    yield element(first, last, "body")
    for row in tables["stories"].iter_rows(named=True) if is_collection(tables) else ():
        yield _division(row, "story", row["story"])
    for row in chapters.with_columns(end=pl.col("start").shift(-1, fill_value=last)).iter_rows(named=True):
        yield _division(row, slug(row["kind"] or "chapter"), row["chapter"])
    if last < length:
        yield element(last, length, "back")
        yield element(last, length, "div", type="paratext")


def _division(row: dict[str, Any], kind: str, number: int) -> Element:
    div = element(row["start"], row["end"], "div", type=kind, n=number)
    facts = [wrap("term", type=key, n=row[key]) for key in ("title", "division") if row.get(key)]
    return div._replace(opening=div.opening + "".join(wrap("index", fact, indexName="contents") for fact in facts))


def _narrators(tables: Tables, ids: Ids) -> Iterator[Element]:
    """A milestone says who narrates from there on, at what level and to whom. An empty one ends the first person."""
    stretches = make("narrators", tables["narrators"])
    changes: dict[int, dict[str, Any]] = {end: {} for end in stretches["end"]}
    changes |= {row["start"]: row for row in stretches.iter_rows(named=True)}
    for at, row in changes.items():
        if at < len(tables.text):
            milestone = wrap(
                "milestone",
                unit="narrator",
                corresp=_pointers(ids, row.get("character")),
                n=None if row.get("level") is None else str(row["level"]),
                cert=None if row.get("confidence") is None else round(row["confidence"], 3),
                ana=_pointers(ids, row.get("addressee")),
            )
            yield Element(at, at, milestone, "")


def _sections(tables: Tables) -> Iterator[Element]:
    """A milestone begins each section of a chapter but the first."""
    later = tables.derived(views.sections).filter(pl.col("section") > 1)
    for start, number in later.select("start", "section").iter_rows():
        yield Element(start, start, wrap("milestone", unit="section", n=number), "")


def _blocks(tables: Tables) -> Iterator[Element]:
    """Paragraphs, and all else that is printed. TEI allows `<head>` only before a division's first block."""
    blocks = pl.concat([tables["paragraphs"], tables["structure"], _unlabelled(tables)], how="diagonal").sort("start")
    chapter = pl.lit(containing(tables["chapters"], blocks["start"]))
    leads = (pl.col("kind") == "heading").fill_null(False).cum_min().over(chapter)
    for start, end, kind, is_head in blocks.with_columns(pl.col("kind").str.replace_all(" ", "_"), head=leads).rows():
        yield element(start, end, "head") if is_head else element(start, end, "ab" if kind else "p", type=kind)


def _unlabelled(tables: Tables) -> pl.DataFrame:
    covered = merged(pl.concat([tables["paragraphs"], tables["structure"].select("start", "end")]))
    gaps = zip([0, *covered["end"]], [*covered["start"], len(tables.text)], strict=True)
    spans = [trimmed(tables.text, *gap) for gap in gaps]
    rows = [(start, end, "paratext") for start, end in spans if start < end]
    return pl.DataFrame(rows, schema=tables["structure"].schema, orient="row")


def _speech(tables: Tables, ids: Ids) -> Iterator[Element]:
    """A `<said>` for each part in each paragraph, inside its marks, chained by `prev` and `next`."""
    pieces = cut_to(parts(tables["quotations"].drop("alternatives")), tables["paragraphs"])
    own = pl.format("q{}.{}", "id", pl.int_range(1, pl.len() + 1).over("id"))
    pieces = pieces.sort("start", "depth").with_columns(own=own)
    link = "#" + pl.col("own")
    pieces = pieces.with_columns(prev=link.shift(1).over("id"), next=link.shift(-1).over("id"))
    for row in pieces.iter_rows(named=True):
        yield element(
            row["start"],
            row["end"],
            "said",
            xml_id=row["own"],
            who=_pointers(ids, row["speaker"]),
            toWhom=_pointers(ids, *row["addressees"] or ()),
            prev=row["prev"],
            next=row["next"],
            direct="true",
            aloud="false" if row["medium"] in ("letter", "message", "thought") else "true",
            cert=None if row["confidence"] is None else round(row["confidence"], 3),
            ana=_categories(row, "type", "medium", "source"),
            corresp=_pointers(ids, *row["mentions"] or ()),
        )


def _reported(tables: Tables, ids: Ids) -> Iterator[Element]:
    """A `<said direct="false">` for each stretch, in pieces where it crosses the edge of a quotation or of its tag."""
    quotations = tables["quotations"]
    crossed = [*parts(quotations.select("depth", "parts")).select("start", "end"), *quotations["cue_start", "cue_end"]]
    edges = sorted({0, len(tables.text), *pl.concat(crossed).drop_nulls()})
    between = pl.DataFrame({"start": edges[:-1], "end": edges[1:]})
    for row in cut_to(tables["reported"], between).iter_rows(named=True):
        yield element(
            row["start"],
            row["end"],
            "said",
            who=_pointers(ids, row["character"]),
            direct="false",
            aloud="true" if row["mode"] == "speech" else "false",
            cert=None if row["confidence"] is None else round(row["confidence"], 3),
            ana=_categories(row, "form", "source"),
        )


def _nesting(spans: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """The spans that cross the edge of no paragraph and no quotation, which XML could not show."""
    edges = (
        pl.concat([tables["paragraphs"], parts(tables["quotations"]).select("start", "end")]).unpivot()["value"].sort()
    )
    inside = edges.search_sorted(spans["end"], "left") > edges.search_sorted(spans["start"], "right")
    return spans.filter(~inside, containing(tables["paragraphs"], spans["start"]) >= 0)


def _cues(tables: Tables) -> Iterator[Element]:
    cues = tables["quotations"].select("id", start="cue_start", end="cue_end").drop_nulls()
    for number, start, end in _nesting(cues, tables).iter_rows():
        yield element(start, end, "seg", type="cue", corresp=f"#q{number}.1")


def _mentions(tables: Tables, ids: Ids) -> Iterator[Element]:
    """Most mentions share their tag with many others, so each tag is built once."""
    mentions = tables["mentions"].filter(pl.col("character").is_not_null() | pl.col("role").is_not_null())
    mentions = _nesting(mentions, tables)
    regular = pl.when(pl.col("alias") != pl.lit(texts(tables.text, mentions))).then("alias")
    for row in mentions.group_by("kind", "character", "role", n=regular).agg("start", "end").iter_rows(named=True):
        pointer, role = _pointers(ids, row["character"]), _categories(row, "role")
        _, _, *tags = element(0, 0, "rs", type="person", subtype=row["kind"], ref=pointer, ana=role, n=row["n"])
        yield from (Element(start, end, *tags) for start, end in zip(row["start"], row["end"], strict=True))
