"""Telling a file's format, by its content before its name, and handing it to that format's reader."""

import re
from dataclasses import replace
from pathlib import Path

from inquit.core.document import Document
from inquit.errors import InputError
from inquit.readers import ocr
from inquit.readers.decoding import decode, read_bytes
from inquit.readers.draft import TextDraft
from inquit.readers.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, check_bytes, check_length
from inquit.readers.reflow import reflowed
from inquit.readers.repair import repaired, without_entities
from inquit.readers.structure.arrange import arrange

HTML, XML, MARKDOWN = (".html", ".htm", ".xhtml"), (".xml", ".tei"), (".md", ".markdown")
PACKED = {".epub": "an EPUB", ".docx": "a Word document", ".pdf": "a PDF"}
_WORD_PROCESSOR = "Open it in a word processor, and save it as .docx or plain text."
UNREAD = {
    rb"\xd0\xcf\x11\xe0": ("an old Word file, or one with a password", _WORD_PROCESSOR),
    rb"\{\\rtf": ("in Rich Text Format", _WORD_PROCESSOR),
    rb"PK.{28}mimetypeapplication/vnd\.oasis": ("an OpenDocument file", _WORD_PROCESSOR),
    rb".{60}BOOKMOBI|\xeaDRMION": ("a Kindle book", "Use an EPUB edition without DRM."),
    rb"\x89PNG|\xff\xd8\xff|II\*\x00|MM\x00\*|AT&TFORM": ("a picture", "Run it through OCR software first."),
    rb"\x1f\x8b|\xfd7zXZ|Rar!\x1a|7z\xbc\xaf": ("compressed", "Unpack it first."),
}
_TEI = re.compile(r"<(?:\w+:)?TEI(?:\.2|Corpus)?[\s>]", re.IGNORECASE)
_PAGE = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:html|head|body|p|div|h[1-6])[\s>]", re.IGNORECASE)


def read_file(path: Path, chapter_pattern: str | None) -> Document:
    data, name, suffix = read_bytes(path, MAX_FILE_BYTES), path.name, path.suffix.lower()
    for signature, (what, remedy) in UNREAD.items():
        if re.match(signature, data[:100], re.DOTALL):
            raise InputError(f"{name} is {what}, which Inquit cannot read.", remedy)
    if data.startswith(b"PK\x03\x04"):
        return arrange(_unzip(data, name), name, chapter_pattern)
    if b"%PDF-" in data[: 1024 if suffix == ".pdf" else 5]:
        from inquit.readers import pdf

        return arrange(pdf.read(data, name), name, chapter_pattern)
    if suffix in PACKED:
        raise InputError(f"{name} is damaged, or is not {PACKED[suffix]}.", "Download or save it again.")
    check_bytes(len(data), MAX_TEXT_BYTES, name)
    text = repaired(decode(data, name))
    is_markup = text[:100].lstrip().startswith("<")
    if (is_markup and _TEI.search(text, 0, 20_000)) or (suffix in XML and not _PAGE.match(text)):
        return _read_tei(text, name, chapter_pattern)
    return arrange(_read_text(text, name, suffix), name, chapter_pattern)


def _read_text(text: str, name: str, suffix: str) -> TextDraft:
    if suffix not in MARKDOWN and (_PAGE.match(text) or (suffix in HTML and "<" in text)):
        from inquit.readers import html

        return reflowed(html.read(text, name))
    check_length(text, name)
    if suffix in MARKDOWN:
        from inquit.readers import markdown

        return markdown.read(text, name)
    return ocr.read(without_entities(text))


def _unzip(data: bytes, name: str) -> TextDraft:
    from inquit.readers import docx, epub
    from inquit.readers.archive import Archive

    archive = Archive(data, name)
    if epub.CONTAINER in archive:
        return reflowed(epub.read(archive))
    if member := docx.main_part(archive):
        return reflowed(docx.read(archive, member))
    raise InputError(f"{name} is a zip archive, but no EPUB or Word document.", "Unzip it, and name the book inside.")


def _read_tei(text: str, name: str, chapter_pattern: str | None) -> Document:
    from inquit.readers import tei
    from inquit.readers.annotated import tei as annotated
    from inquit.readers.markup import local_name, parse_xml

    root = parse_xml(text, name)
    if not tei.is_tei(root):
        raise InputError(f"{name} is XML, but not TEI (its root is <{local_name(root)}>).", "Save it as plain text.")
    if annotated.is_export(root):
        return annotated.read_export(root)
    draft, located = tei.read(root)
    document = arrange(draft, name, chapter_pattern)
    if not annotated.has_speakers(root):
        return document
    placed = [annotated.Placed(*element) for element in located]
    return replace(document, tables=annotated.with_speakers(document.tables, root, placed))
