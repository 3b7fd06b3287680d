import pytest
from builder import build

MILL = """# The Mill

[Hester] <shut:A> the gate, and [Zoë] <was pale:DN>.

{Hester>Zoë: Sit,} said [Hester], {+: and eat. [I] saw [Orme & Son] with [your] [brother=Giles].}

{Zoë>Hester: =SUM(A1) is all [Giles] wrote.}

# The Weir

{Giles>Hester,Zoë: The mill is <sold>, [Miss Vane=Hester].}

{+: We leave at Easter.}

Nobody stirred. {?: -- Where to?}

[Giles] <feared:I> the water, and [he=Giles] looked at [Hester]."""


@pytest.fixture
def book():
    return build(MILL, female=["Hester", "Zoë"], male=["Giles"], author="Ann Example", year=1853)


@pytest.fixture
def other_book():
    text = "# One\n\n[I] met [Ruth].\n\n{Ruth>Nan: Good day to [you].}\n\n{Nan>Ruth: Good day.}"
    return build(text, female=["Ruth"], narrator="Nan", title="Ruth", year="c. 1860").label_character(
        "Ruth", "rank", "low"
    )


@pytest.fixture
def corpus_folder(book, other_book, tmp_path):
    book.save(tmp_path / "run.inquit" / "books" / "mill.inquit", report=False)
    other_book.save(tmp_path / "run.inquit" / "books" / "ruth.inquit", report=False)
    return tmp_path / "run.inquit"
