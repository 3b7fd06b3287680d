"""Files in, text and structure out."""

import re
from pathlib import Path

from inquit.core.document import Document
from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.readers.decoding import read_text

SUFFIXES = (".txt",)


def read(path: Path | str, chapters: str | None = None) -> Document:
    return Document(read_string(read_text(path), chapters).tables, {"title": Path(path).stem})


def read_string(text: str, chapters: str | None = None) -> Document:
    heading = re.compile(chapters or r"(?i)chapter \w+|[IVX]+\.?$")
    blocks = [m.span() for m in re.finditer(r"\S(?:.*\S)?(?:[^\S\n]*\n[^\S\n]*\S(?:.*\S)?)*", text)]
    heads = [span for span in blocks if heading.match(text[span[0] : span[1]])]
    starts = [start for start, _ in heads] or [0]
    rows = [
        {"chapter": number, "kind": "chapter", "start": start, "end": end}
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(text)], strict=True), 1)
    ]
    body = [{"start": start, "end": end} for start, end in blocks if start >= starts[0] and (start, end) not in heads]
    structure = [{"start": start, "end": end, "kind": "heading"} for start, end in heads]
    tables = {"structure": structure, "paragraphs": body, "chapters": rows}
    return Document(Tables(text, {name: make(name, found) for name, found in tables.items()}))
