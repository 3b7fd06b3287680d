"""Timings of reading a book of 200,000 words in each format, and of finding its sentences and quotations."""

import re
import textwrap
from html import escape
from pathlib import Path

from benchmarks.harness import Cases
from inquit.core.spans import texts
from inquit.pipeline import quoted, sentences
from inquit.pipeline.stage import Context
from inquit.readers import read
from tests.readers import books

WORDS = 200_000
CHAPTER_PARAGRAPHS, PAGE_LINES = 40, 50


def forms(story: str) -> dict[str, bytes]:
    """The same paragraphs, in chapters, as a file of each format."""
    paragraphs = [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", story)]
    starts = range(0, len(paragraphs), CHAPTER_PARAGRAPHS)
    chapters = {f"CHAPTER {n}": paragraphs[at : at + CHAPTER_PARAGRAPHS] for n, at in enumerate(starts, 1)}

    def marked_up(heading: str, paragraph: str, after: str = "") -> list[str]:
        return [
            heading.format(title) + "".join(paragraph.format(escape(words, quote=False)) for words in body) + after
            for title, body in chapters.items()
        ]

    blocks = [block for title, body in chapters.items() for block in (title, *body)]
    wrapped = "\n\n".join(textwrap.fill(block, 72) for block in blocks)
    lines = wrapped.encode("cp1252", "ignore").decode("cp1252").split("\n")
    pages = [
        [f"{n} THE BOOK", "", *lines[at : at + PAGE_LINES]] for n, at in enumerate(range(0, len(lines), PAGE_LINES))
    ]
    html = marked_up("<h2>{}</h2>", "<p>{}</p>")
    tei = marked_up('<div type="chapter"><head>{}</head>', "<p>{}</p>", "</div>")
    return {
        "text.txt": f"{books.START}\n\n{wrapped}\n\n{books.END}".encode(),
        "ocr.txt": "\n\n".join("\n".join(page) for page in pages).encode(),
        "book.epub": books.epub({f"page{n}": page for n, page in enumerate(html)}),
        "book.html": "".join(html).encode(),
        "book.xml": books.tei(f"<body>{''.join(tei)}</body>").encode(),
        "book.md": "".join(marked_up("## {}\n\n", "{}\n\n")).encode(),
        "book.docx": books.docx("".join(marked_up(books.word_paragraph("{}", "Heading1"), books.word_paragraph("{}")))),
        "book.pdf": books.pdf(pages),
    }


def cases(source: Path, folder: Path, scratch: Path) -> Cases:
    tables = read(source).tables
    story = "\n\n".join(texts(tables.text, tables["paragraphs"])) + "\n\n"
    share = WORDS / len(story.split())
    for name, content in forms((story * (int(share) + 1))[: int(len(story) * share)]).items():
        (scratch / name).write_bytes(content)
        yield "Python", f"read {WORDS:,} words from {name}", lambda name=name: read(scratch / name)
    for stage in (sentences.STAGE, quoted.STAGE):
        yield "Python", f"the {stage.name} stage", lambda stage=stage: stage.run(tables, Context())
