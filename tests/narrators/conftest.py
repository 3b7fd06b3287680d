import pytest

import inquit


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """`read(text)` is the book, analysed by the real networks. Each text is analysed once."""
    books = {}

    def analysed(text):
        if text not in books:
            file = tmp_path_factory.mktemp("told") / "book.txt"
            file.write_text(text, encoding="utf-8")
            books[text] = inquit.analyze(file, threads=1)
        return books[text]

    return analysed
