"""A stored book gives way to a mended text of itself, and not to another work."""

import pytest
from saving.tales import FERRY, QUARRY, contents, write

import inquit
from inquit.errors import StoreError
from inquit.web.library import Library

pytestmark = pytest.mark.filterwarnings("ignore:Kept 1 book")
LICENCE = "\n\n".join(f"Section {n}. You may copy part {n} of this electronic work under term {n}." for n in range(80))


def with_licence(text):
    marker = "*** {} OF THE PROJECT GUTENBERG EBOOK A TALE ***"
    return f"{marker.format('START')}\n\n{text}\n{marker.format('END')}\n\n{LICENCE}\n"


def test_a_namesake_is_refused_until_it_is_asked_for(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("analyze", write(tmp_path / "lee" / "vol1.txt", FERRY))
    before, other = contents(tmp_path / "vol1.inquit"), write(tmp_path / "dunn" / "vol1.txt", QUARRY)
    refused = run("analyze", other)
    assert (refused.exit_code, "a different book" in refused.stderr) == (1, True)
    with pytest.raises(StoreError, match="a different book"):
        inquit.analyze(other).save("vol1.inquit")
    assert contents(tmp_path / "vol1.inquit") == before
    assert run("analyze", other, "--overwrite").exit_code == 0
    assert inquit.load("vol1.inquit").text == QUARRY


def test_a_shared_licence_does_not_make_two_works_one(ferry, out):
    inquit.analyze(write(ferry, with_licence(FERRY))).rename("Hester", "Hetty").save(out)
    with pytest.raises(StoreError, match="corrections to a different text"):
        inquit.analyze(write(ferry, with_licence(QUARRY)), out, overwrite=True)
    assert inquit.load(out).person("Hester") == "Hetty"


@pytest.mark.parametrize("edition", [FERRY, FERRY.replace('"', "'").replace(",", ""), FERRY + QUARRY * 3])
def test_another_edition_of_the_work_takes_its_place(ferry, out, edition):
    inquit.analyze(write(ferry, with_licence(FERRY))).rename("Hester", "Hetty").save(out)
    book = inquit.analyze(write(ferry.with_name("edition.txt"), edition), out)
    assert (book.text, book.person("Hester")) == (edition, "Hetty")


@pytest.mark.parametrize("first", ["stays", "has gone", "was put in by hand"])
def test_a_namesake_is_added_to_a_corpus(out, first):
    source = write(out.parent / "lee" / "vol1.txt", FERRY)
    if first == "was put in by hand":
        inquit.analyze(source, out / "books" / "vol1.inquit")
    else:
        inquit.analyze_corpus([source], out)
    if first == "has gone":
        source.unlink()
    corpus = inquit.analyze_corpus([write(out.parent / "dunn" / "vol1.txt", QUARRY)], out)
    assert {slug: book.text for slug, book in corpus.items()} == {"vol1": FERRY, "vol1-2": QUARRY}


def test_a_removed_book_stays_out_of_its_corpus_until_it_is_put_back(ferry, out):
    write(ferry.with_name("quarry.txt"), QUARRY)
    inquit.analyze_corpus(ferry.parent, out)
    Library(out).remove("ferry")
    with pytest.warns(UserWarning, match="Left out 1 removed book: ferry"):
        assert inquit.analyze_corpus(out).slugs == ["quarry"]
    Library(out).put_back("ferry", ())
    assert inquit.analyze_corpus(out).slugs == ["ferry", "quarry"]
