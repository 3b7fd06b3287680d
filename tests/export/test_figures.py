from xml.etree import ElementTree

import pypdfium2


def test_every_chart_is_drawn(story, tmp_path):
    files = sorted(story.export("figures", tmp_path).glob("*.svg"))
    assert sorted(file.stem for file in files) == story.chart_names
    assert all("".join(ElementTree.parse(file).getroot().itertext()).strip() for file in files)


def test_a_chart_as_pdf_and_png(book, tmp_path):
    book.export("figures", tmp_path, charts="significance", image=["pdf", "png"])
    page = pypdfium2.PdfDocument((tmp_path / "significance.pdf").read_bytes())[0]
    assert "Hester" in page.get_textpage().get_text_range()
    assert (tmp_path / "significance.png").read_bytes().startswith(b"\x89PNG\r\n")
