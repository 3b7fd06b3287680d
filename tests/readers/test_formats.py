import pytest
from readers.books import (
    LONG,
    PROSE,
    body,
    chapters,
    docx,
    epub,
    labelled,
    pdf,
    tei,
    turns,
    word_paragraph,
    word_xml,
)


def test_epub_follows_the_spine_without_nav(opened):
    pages = {"nav": "<ol><li>Go to one.</li></ol>", "c10": "<p>Rain fell.</p>", "c1": "<p>Hester woke.</p>"}
    document = opened("a.epub", epub(pages | {"c2": "<p>Giles left.</p>"}, ["c1", "c2", "c10"]))
    assert document.tables.text == "Hester woke.\n\nGiles left.\n\nRain fell."
    assert len(chapters(document)) == 3


def test_epub_semantics(opened):
    pages = {
        "a": '<section epub:type="preface"><h2>A Word</h2><p>I thank my readers.</p></section>',
        "b": '<section epub:type="chapter"><hgroup><h2>I</h2><p>The Mill</p></hgroup>'
        '<p>Hester<a epub:type="noteref" href="#n">1</a> wo\u2060ke.</p>'
        '<aside epub:type="footnote"><p>At six.</p></aside></section>',
        "c": '<section role="doc-chapter"><p>Giles left.</p></section>',
    }
    document = opened("a.epub", epub(pages))
    assert body(document) == ["Hester woke.", "Giles left."]
    assert chapters(document) == ["I. The Mill", None]
    assert labelled(document, "note") == ["At six."]


def test_epub_chapters_from_its_table_of_contents(opened):
    nav = '<nav><a href="a%20.xhtml#x">One</a><a href="a%20.xhtml#y">Two</a></nav>'
    page = '<p id="x">The Mill</p><p>Hester woke.</p><p id="y">The Weir</p><p>Giles left.</p>'
    document = opened("a.epub", epub({"nav": nav, "a": page, "b": "<p>Rain fell.</p>"}))
    assert chapters(document) == ["The Mill", "The Weir"]


@pytest.mark.parametrize(("date", "year"), [("2004-03-01", {}), ("1853", {"year": 1853})])
def test_epub_metadata(opened, date, year):
    fields = f"<dc:title>The Weir</dc:title><dc:creator>Example, Ann</dc:creator><dc:date>{date}</dc:date>"
    document = opened("a.epub", epub({"a": "<p>Hester woke.</p>"}, metadata=fields))
    assert document.metadata == {"title": "The Weir", "author": "Ann Example"} | year


@pytest.mark.parametrize(
    "page",
    [
        '<p><span class="dc">H</span>ester woke.</p><p>Giles left.</p>',
        '<p><img src="h.png" alt="H">ester woke.<P>Giles left.',
        "<html><body>Hester\n   woke.<br><br>Giles&nbsp;left.</body></html>",
        "<body><p>Hester woke.</p></body></html><p>Giles left.</p>",
        '<p>Hester <span class="pagenum">[Pg 4]</span>woke.<a href="#n">[1]</a></p><div><p>Giles left.</p></div>',
        "<script>let a;</script><nav>Home</nav><p>Hes<!-- x -->ter woke.</p><pre>Giles left.</pre>",
        '<p><a id="x"/>Hester woke.</p><figure><figcaption>Ann.</figcaption></figure><p>Giles left.</p>',
    ],
)
def test_html_paragraphs(opened, page):
    assert body(opened("a.html", page)) == ["Hester woke.", "Giles left."]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_html_is_the_same_whatever_it_declares(opened, encoding):
    page = '<html><meta charset="iso-8859-1"><title>The Weir, by Ann Example</title><p>“Zoë&#151;come,” said Hester.'
    document = opened("a.txt", page.encode(encoding))
    assert body(document) == ["“Zoë—come,” said Hester."]
    assert document.metadata == {"title": "The Weir", "author": "Ann Example"}


def test_html_headings_need_no_numbers(opened):
    page = "<h1>Weir</h1><h2>A beginning</h2><p>Hester woke.<h3>Later</h3><p>She rose.<h2>An end</h2><p>It fell."
    document = opened("a.html", page)
    assert chapters(document) == ["A beginning", "An end"]
    assert body(document) == ["Hester woke.", "She rose.", "It fell."]


def test_an_unclosed_element_does_not_take_the_story(opened):
    assert len(body(opened("a.html", '<div class="toc">' + f"<p>{PROSE}</p>" * 60))) == 60


def test_markdown(opened):
    text = "---\ntitle: The Weir\nauthor: 'Ann Example'\nyear: 1853\n---\n"
    text += "# The Mill\n\n*Hester* woke.[^1]\n\n[^1]: At six.\n"
    document = opened("a.md", text + "\nThe Weir\n========\n\nGiles\nleft.")
    assert chapters(document) == ["The Mill", "The Weir"]
    assert body(document) == ["Hester woke.", "Giles left."]
    assert document.metadata == {"title": "The Weir", "author": "Ann Example", "year": 1853}


def test_docx(opened):
    changed = "<w:p><w:r><w:t>Gi</w:t></w:r><w:del><w:r><w:delText>x</w:delText></w:r></w:del>"
    changed += "<w:ins><w:r><w:t>les left.</w:t></w:r></w:ins></w:p>"
    content = (
        word_paragraph("Mill", "Titre1") + word_paragraph("Hester woke.") + word_paragraph("Weir", "Titre1") + changed
    )
    extra = {
        "word/styles.xml": word_xml("styles", '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'),
        "word/footnotes.xml": word_xml("footnotes", word_paragraph("At six.")),
    }
    document = opened("a.docx", docx(content, extra))
    assert chapters(document) == ["Mill", "Weir"]
    assert body(document) == ["Hester woke.", "Giles left."]
    assert labelled(document, "note") == ["At six."]


def test_tei(opened):
    header = """<titleStmt><title>The Weir : ELTeC edition</title><author>Example, Ann (1801-1870)</author></titleStmt>
        <publicationStmt><date>2021</date></publicationStmt><sourceDesc><bibl><date>1840</date></bibl>
        <bibl type="firstEdition"><date>1853</date></bibl></sourceDesc>"""
    content = """<front><div><p>I thank my readers.</p></div><div><head>Prologue</head><p>Rain fell.</p></div></front>
        <body><div type="group"><head>Book One</head><div type="chapter"><head>The Mill</head>
        <p>Hes<g ref="char:EOLhyphen"/>ter<note>A miller.</note> <choice><sic>wok</sic><corr>woke</corr></choice>.</p>
        </div><div type="chapter"><p>Gi
        <lb break="no"/>les left.</p></div></div></body>"""
    document = opened("a.xml", tei(content, header))
    assert body(document) == ["Rain fell.", "Hester woke.", "Giles left."]
    assert chapters(document, "kind") == ["prologue", "chapter", "chapter"]
    assert chapters(document, "division") == [None, "Book One", "Book One"]
    assert labelled(document, "note") == ["A miller."]
    assert document.metadata == {"title": "The Weir", "author": "Ann Example", "year": 1853}


@pytest.mark.parametrize(
    "speech",
    [
        "<q>Sit,</q> said Giles, <q>and eat.</q>",
        "<said>Sit,</said> said Giles, <said> and eat. </said>",
        "<said>“Sit,”</said> said Giles, “<said>and eat.</said>”",
        "<pc>“</pc><w>Sit</w>\n<pc>,</pc> <pc>”</pc><w>said</w><w>Giles</w>"
        "<pc>,</pc><pc>“</pc><w>and</w><w>eat</w><pc>.</pc><pc>”</pc>",
    ],
)
def test_tei_speech(opened, speech):
    document = opened("a.tei", tei(f"<body><p>{speech}</p></body>"))
    assert body(document) == ["“Sit,” said Giles, “and eat.”"]
    assert turns(document) == [["Sit,", "and eat."]]


def test_tei_speech_over_paragraphs(opened):
    document = opened("a.xml", tei("<body><q><p>It is sold.</p><p>He said, <q>Go.</q></p></q></body>"))
    assert body(document) == ["“It is sold.", "“He said, ‘Go.’”"]


def test_tei_that_names_its_speakers(opened):
    document = opened("a.xml", tei('<body><p>Rain fell. <said who="#Giles">Sit,</said> he said.</p></body>'))
    [(speaker, [(start, end)])] = document.tables["quotations"].select("speaker", "parts").rows()
    assert (speaker, document.tables.text[start:end]) == ("Giles", "Sit,")


def test_pdf(opened):
    pytest.importorskip("pypdfium2")
    line = LONG[:60].strip()
    first = [
        "THE WEIR",
        "",
        "CHAPTER {}",
        "",
        f" {line}",
        line.lower(),
        "and then she went to the door of the old kit-",
    ]
    second = ["THE WEIR", "", "chen.", " “Come in,” said Hester.", " Giles came in."]
    pages = [[row.format(n // 2 + 1) for row in (first, second)[n % 2]] + ["", str(n + 1)] for n in range(6)]
    document = opened("a.pdf", pdf(pages))
    assert chapters(document) == ["CHAPTER 1", "CHAPTER 2", "CHAPTER 3"]
    assert [paragraph[-23:] for paragraph in body(document)] == [
        "oor of the old kitchen.",
        "“Come in,” said Hester.",
        "Giles came in.",
    ] * 3
