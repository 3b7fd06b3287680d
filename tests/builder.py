"""Books made from marked-up text, with no model.

# The Mill                               a chapter heading; blank lines part the paragraphs
[Hester]  [she=Hester]  [Miss Vane=Ruth] mentions; [I] and [you] are roles
{Hester>Giles,Ruth: Sit down.}           a quotation; `?` for an unknown speaker; `{+: more}` is a further part
<shut:A>  <feared:I>  <was pale:DN>      a predicate of the last mention outside speech
<Was he gone?:free thought Ruth>         a reported stretch; `?` for an unknown owner
"""

import re

from inquit.book import Book
from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.store.folder import Analysis

MARKUP = re.compile(
    r"\{(?P<open>[^:{}]+): |(?P<close>\})|\[(?P<mention>[^\]]+)\]|<(?P<verb>[^<>]+):(?P<of>A|I|DN)>"
    r"|<(?P<report>[^<>]+):(?P<form>free|indirect) (?P<mode>speech|thought) (?P<owner>[^<>]+)>"
)
FIRST, SECOND = {"i", "me", "my"}, {"you", "your"}
PRONOUNS = FIRST | SECOND | {"he", "him", "his", "she", "her"}
SENTENCE = re.compile(r"\S.*?(?:(?<!Mr)(?<!Mrs)[.?!]”?(?= [A-Z“])|$)", re.S)


def mention_row(markup, start, in_speech):
    word, _, character = markup.partition("=")
    row = {"start": start, "end": start + len(word), "confidence": 1.0, "character": character or word}
    if word.lower() in FIRST | SECOND and not character:
        role = "addressee" if word.lower() in SECOND else "speaker" if in_speech else "narrator"
        return word, row | {"kind": "pronoun", "role": role, "character": None}
    if word.lower() in PRONOUNS or (character and word.islower()):
        return word, row | {"kind": "pronoun" if word.lower() in PRONOUNS else "noun"}
    return word, row | {"kind": "name", "alias": word}


def quotation_row(markup, number):
    speaker, _, addressees = markup.partition(">")
    speaker = None if speaker == "?" else speaker
    return {
        "id": number,
        "parts": [],
        "depth": 0,
        "medium": "speech",
        "speaker": speaker,
        "addressees": addressees.split(",") if addressees else [],
        "type": "implicit",
        "confidence": 0.9 if speaker else 0.0,
        "alternatives": [{"character": speaker, "probability": 0.9}] if speaker else [],
        "source": "model",
    }


def parse(markup):
    text, at, opened, subject = "", 0, None, None
    mentions, quotations, predicates, reported = [], [], [], []
    for match in MARKUP.finditer(markup):
        text, at = text + markup[at : match.start()], match.end()
        if match["open"]:
            text += "“"
            opened = len(text)
            if match["open"] != "+":
                quotations.append(quotation_row(match["open"], len(quotations) + 1) | {"start": opened})
        elif match["close"]:
            quotations[-1]["parts"].append([opened, len(text)])
            quotations[-1]["end"] = len(text)
            text, opened = text + "”", None
        elif match["mention"]:
            word, row = mention_row(match["mention"], len(text), opened is not None)
            subject = len(text) if opened is None else subject
            mentions.append(row)
            text += word
        elif match["report"]:
            span = {"start": len(text), "end": len(text) + len(match["report"])}
            sure = {"confidence": 0.8, "character_confidence": 0.9, "source": "model"}
            owner = None if match["owner"] == "?" else match["owner"]
            reported.append(span | sure | {"character": owner, "mode": match["mode"], "form": match["form"]})
            text += match["report"]
        else:
            span = {"start": len(text), "end": len(text) + len(match["verb"])}
            predicates.append(span | {"mention": subject, "component": match["of"]})
            text += match["verb"]
    return text + markup[at:], {
        "mentions": mentions,
        "quotations": quotations,
        "predicates": predicates,
        "reported": reported,
    }


def layout(text):
    rows = {"structure": [], "paragraphs": [], "chapters": [], "sentences": []}
    for block in re.finditer(r"\S.*?(?=\s*\n\n|\s*$)", text, re.S):
        span = {"start": block.start(), "end": block.end()}
        heading = block[0].startswith("# ")
        if heading or not rows["chapters"]:
            title = block[0][2:] if heading else None
            rows["chapters"].append(span | {"chapter": len(rows["chapters"]) + 1, "kind": "chapter", "title": title})
        rows["chapters"][-1]["end"] = block.end()
        if heading:
            rows["structure"].append(span | {"kind": "heading"})
        else:
            rows["paragraphs"].append(span)
            rows["sentences"] += [{"start": s.start(), "end": s.end()} for s in SENTENCE.finditer(text, *block.span())]
    return rows


def build(markup, female=(), male=(), narrator=None, **metadata):
    """A Book. `female` and `male` list names; `narrator` tells the whole text."""
    text, rows = parse(markup)
    rows |= layout(text)
    people = [m["character"] for m in (*rows["mentions"], *rows["reported"])] + [narrator]
    people += [name for q in rows["quotations"] for name in (q["speaker"], *q["addressees"])]
    rows["names"] = [m for m in rows["mentions"] if m["kind"] == "name"]
    rows["characters"] = [
        {
            "name": name,
            "aliases": list(dict.fromkeys([name] + [m["alias"] for m in rows["names"] if m["character"] == name])),
            "gender": "female" if name in female else "male" if name in male else "unknown",
            "kind": "person",
            "named": True,
        }
        for name in dict.fromkeys(filter(None, people))
    ]
    rows["stories"] = (
        [{"story": 1, "start": rows["chapters"][0]["start"], "end": len(text)}] if rows["chapters"] else []
    )
    rows["narrators"] = [{"start": 0, "end": len(text), "character": narrator}] if narrator else []
    tables = Tables(text, {name: make(name, found) for name, found in rows.items()})
    return Book(Analysis(tables, {"title": "The Old Mill"} | metadata))
