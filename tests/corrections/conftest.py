import pytest
from corrections.mill import mill


@pytest.fixture(scope="session")
def book():
    return mill()


@pytest.fixture
def folder(book, tmp_path):
    book.save(tmp_path / "mill.inquit", report=False)
    return tmp_path / "mill.inquit"
