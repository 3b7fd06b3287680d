"""Invented books, in each format."""

import io
import zipfile

from inquit.core.sections import section_starts
from inquit.core.spans import texts
from inquit.pipeline import quoted, sentences
from inquit.pipeline.stage import Context
from inquit.readers import read_string

START = "*** START OF THIS PROJECT GUTENBERG EBOOK THE WEIR ***"
END = "*** END OF THIS PROJECT GUTENBERG EBOOK THE WEIR ***"
PROSE = "The water ran high that night, and the wheel was still turning when she came to the door of the mill."
LONG = "\n\n".join([" ".join([PROSE] * 5)] * 8)
SCENES = [
    [
        "Hester lit the lamp and set it in the window. The lane was empty, and the dog would not settle.",
        "“Is he late?” asked Ruth.",
        "“He is always late,” said Hester. She turned the wick down a little.",
    ],
    [
        "Giles came over the bridge at midnight, leading the mare. One of her shoes was in his pocket.",
        "“Who is there?” called the miller.",
        "“Only me,” said Giles.",
    ],
    [
        "In the morning the water had dropped. Ruth found the eel trap hanging in a willow.",
        "“Will it mend?” she asked.",
        "“Most things do,” said Hester, and carried it indoors.",
    ],
]
STORY = [paragraph for scene in SCENES for paragraph in scene]
TITLES = ["The Lamp", "Midnight", "Low Water"]


def headed(headings, paragraph=lambda words: f"{words}\n\n"):
    """The three scenes, each under its heading, which is written as it is given."""
    return "".join(heading + "".join(map(paragraph, scene)) for heading, scene in zip(headings, SCENES, strict=True))


def tagged(words):
    return f"<p>{words}</p>"


def flat(document):
    return [" ".join(paragraph.split()) for paragraph in body(document)]


def section_openings(document):
    return [document.tables.text[start:].split()[0] for start in section_starts(document.tables)]


def body(document):
    return texts(document.tables.text, document.tables["paragraphs"]).to_list()


def labelled(document, kind):
    rows = document.tables["structure"].filter(kind=kind)
    return texts(document.tables.text, rows).to_list()


def chapters(document, column="title"):
    return document.tables["chapters"][column].to_list()


def split(text):
    return texts(text, sentences.STAGE.run(read_string(text).tables, Context())["sentences"]).to_list()


def stretches(source):
    tables = (read_string(source) if isinstance(source, str) else source).tables
    found = quoted.STAGE.run(tables, Context())["quoted"]
    return found.with_columns(texts(tables.text, found))


def turns(source, medium="speech", depth=0):
    """The parts of each turn."""
    found = stretches(source).filter(medium=medium, depth=depth)
    return found.group_by("turn", maintain_order=True).agg("text")["text"].to_list()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def epub(pages, spine=None, metadata="", extra=None, guide="", head=""):
    """`pages` maps each id to the content of its body, in the manifest's order."""
    items = "".join(
        f'<item id="{key}" href="text/{key}%20.xhtml" media-type="application/xhtml+xml" properties="{key}"/>'
        for key in pages
    )
    order = "".join(f'<itemref idref="{key}"/>' for key in spine or pages)
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <metadata>{metadata}</metadata><manifest>{items}</manifest><spine>{order}</spine><guide>{guide}</guide></package>"""
    members = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="book/content.opf"/></container>',
        "book/content.opf": package,
    }
    for key, content in pages.items():
        members[f"book/text/{key} .xhtml"] = f"<html><head><title/>{head}</head><body>{content}</body></html>"
    return zipped(members | (extra or {}))


def word_xml(root, content):
    return f'<w:{root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{content}</w:{root}>'


def word_paragraph(words, style=None, look="", font=""):
    look = (f'<w:pStyle w:val="{style}"/>' if style else "") + look
    return f"<w:p><w:pPr>{look}</w:pPr><w:r><w:rPr>{font}</w:rPr><w:t>{words}</w:t></w:r></w:p>"


def docx(content, extra=None):
    return zipped({"word/document.xml": word_xml("document", f"<w:body>{content}</w:body>")} | (extra or {}))


def tei(content, header="", prolog=""):
    return (
        f'{prolog}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>{header}</fileDesc></teiHeader>'
        f"<text>{content}</text></TEI>"
    )


def pdf(pages):
    """Each page is a list of lines. A leading space indents a line, and an empty line leaves a gap.

    A bar parts the line of a left column from that of a right one.
    """
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"",
        b"<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        stream = b"".join(
            b"BT /F 10 Tf %d %d Td <%s> Tj ET\n"
            % (50 + 250 * column + 15 * (half[0] == " "), 750 - 12 * row, half.strip().encode("cp1252").hex().encode())
            for row, line in enumerate(lines)
            for column, half in enumerate(line.split("|"))
            if half
        )
        objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream))
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
            % len(objects)
        )
    kids = b" ".join(b"%d 0 R" % (5 + 2 * page) for page in range(len(pages)))
    objects[1] = b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids)
    data, table = bytearray(b"%PDF-1.4\n"), b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    return bytes(data) + b"xref\n0 %d\n%strailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (
        size,
        table,
        size,
        len(data),
    )
