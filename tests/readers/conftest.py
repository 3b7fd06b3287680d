import pytest

from inquit.readers import read


@pytest.fixture
def saved(tmp_path):
    """`saved("a.txt", content)` is the path of a new file."""

    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def opened(saved):
    """`opened("a.txt", content)` is the document that such a file gives."""
    return lambda name, content, **options: read(saved(name, content), **options)
