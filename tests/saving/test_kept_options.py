"""A book and a corpus keep their options until the user changes or forgets them."""

import json

import pytest
from saving.tales import FERRY, PATTERN, QUARRY, contents, write

import inquit
from inquit.errors import StoreError, UsageError

ALL = {"cast": True, "chapters": True, "metadata": True}


def in_force(book):
    return {
        "cast": "The Ferryman" in book.characters["name"],
        "chapters": book.analysis.settings["chapters"] == PATTERN and book.chapters.height == 2,
        "metadata": (book.metadata.get("author"), book.metadata.get("year")) == ("Ann Lee", 1871),
    }


@pytest.fixture
def options(cast, sheet):
    return {"cast": cast, "metadata": sheet, "chapters": PATTERN}


def test_a_plain_command_keeps_the_options_and_names_them(run, ferry, out, cast, sheet):
    run("analyze", ferry, "-o", out, "--cast", cast, "--metadata", sheet, "--chapters", PATTERN)
    again = run("analyze", ferry, "-o", out)
    assert in_force(inquit.load(out)) == ALL
    assert f"--cast cast.csv, --metadata meta.csv, --chapters {PATTERN}" in again.stderr
    assert run("analyze", ferry, "-o", out, "--forget", "all").exit_code == 0
    assert not any(in_force(inquit.load(out)).values())


def test_the_options_outlive_their_sheets_and_a_moved_and_mended_source(ferry, out, options, tmp_path):
    inquit.analyze(ferry, out, **options)
    for path in (ferry, options["cast"], options["metadata"]):
        path.unlink()
    mended = write(tmp_path / "elsewhere" / "renamed.txt", FERRY.replace("old oar", "older oar"))
    assert in_force(inquit.analyze(mended, out)) == ALL
    assert in_force(inquit.analyze(out, out)) == ALL


def test_an_edit_to_a_kept_sheet_counts(ferry, out, options):
    inquit.analyze(ferry, out, **options)
    write(options["cast"], "name,aliases\nThe Boatman,the stranger\n")
    write(options["metadata"], "file,year\nferry.txt,1872\n")
    book = inquit.analyze(ferry, out)
    assert "The Boatman" in book.characters["name"]
    assert book.metadata == {"title": "ferry", "year": 1872}


@pytest.mark.parametrize("name", ALL)
def test_one_option_is_forgotten_for_good_and_the_others_stay(ferry, out, options, name):
    inquit.analyze(ferry, out, **options)
    inquit.analyze(ferry, out, forget=name)
    assert in_force(inquit.analyze(ferry, out)) == ALL | {name: False}


def test_a_stored_book_forgets_all_but_how_it_was_read(ferry, out, options):
    inquit.analyze(ferry, out, **options)
    book = inquit.analyze(out, out, forget=["cast", "metadata"])
    assert in_force(book) == {"cast": False, "chapters": True, "metadata": False}
    with pytest.raises(UsageError, match="own file"):
        inquit.analyze(out, out, forget="chapters")


def test_forgetting_is_checked(ferry, out, cast):
    with pytest.raises(UsageError, match="cast, metadata, chapters"):
        inquit.analyze(ferry, out, forget="colour")
    with pytest.raises(UsageError, match="both given and"):
        inquit.analyze(ferry, out, cast=cast, forget="cast")


def test_new_values_add_to_the_kept_metadata(ferry, out, sheet):
    inquit.analyze(ferry, out, metadata=sheet)
    inquit.analyze(ferry, out, metadata={"year": 1872})
    assert inquit.analyze(ferry, out).metadata == {"title": "The Ferry", "author": "Ann Lee", "year": 1872}


def test_a_book_that_recorded_no_files_keeps_its_options(ferry, out, options):
    inquit.analyze(ferry, out, **options)
    manifest = json.loads((out / "manifest.json").read_bytes())
    del manifest["files"], manifest["settings"]["file_metadata"]
    write(out / "manifest.json", json.dumps(manifest))
    inquit.analyze(out, out)
    assert in_force(inquit.analyze(ferry, out)) == ALL


def test_another_work_in_the_same_file_inherits_nothing(ferry, out, options):
    inquit.analyze(ferry, out, **options)
    book = inquit.analyze(write(ferry, QUARRY), out)
    assert (book.metadata, book.chapters.height) == ({"title": "ferry"}, 2)
    assert not any(in_force(book).values())


def test_another_tools_folder_is_read_as_before(run, ferry, out, tmp_path):
    given = inquit.analyze(ferry).export("pdnc", tmp_path / "given")
    run("analyze", given, "--from", "pdnc", "-o", out)
    assert run("analyze", given, "-o", out).exit_code == 0
    assert inquit.load(out).analysis.settings["from"] == "pdnc"
    assert inquit.analyze(ferry, out).analysis.settings["from"] is None


def test_saving_a_plain_analysis_undoes_no_option(ferry, out, cast, sheet):
    inquit.analyze(ferry, out, metadata=sheet)
    inquit.analyze(ferry, metadata={"year": 1872}).save(out)
    assert inquit.load(out).metadata == {"title": "The Ferry", "author": "Ann Lee", "year": 1872}
    inquit.analyze(ferry, out, cast=cast)
    before, plain = contents(out), inquit.analyze(ferry)
    with pytest.raises(StoreError, match="--cast"):
        plain.save(out)
    assert contents(out) == before
    plain.save(out, overwrite=True)
    assert not any(in_force(inquit.load(out)).values())


@pytest.mark.parametrize("named", ["folder", "file", "corpus", "moved folder"])
def test_a_corpus_keeps_its_options_however_it_is_run_again(ferry, out, options, named):
    inquit.analyze_corpus(ferry.parent, out, **options)
    write(ferry, FERRY + "\nThey went home.\n")
    again = {"folder": ferry.parent, "file": ferry, "corpus": out}.get(named)
    book = inquit.analyze_corpus(again or ferry.parent.rename(out.parent / "moved"), out)["ferry"]
    assert (in_force(book), book.text.endswith("home.\n")) == (ALL, True)


@pytest.mark.filterwarnings("ignore:1 file with no row")
def test_a_corpus_keeps_a_cast_that_has_gone_and_one_given_to_one_file(ferry, out, options):
    inquit.analyze_corpus([ferry], out, **options)
    options["cast"].unlink()
    write(ferry.with_name("quarry.txt"), QUARRY)
    corpus = inquit.analyze_corpus(ferry.parent, out)
    assert in_force(corpus["ferry"]) == ALL
    assert not any(in_force(corpus["quarry"]).values())
    assert set(corpus.status()["status"]) == {"done"}


@pytest.mark.parametrize("name", ALL)
def test_a_corpus_forgets_one_option_for_good(ferry, out, options, name):
    inquit.analyze_corpus(ferry.parent, out, **options)
    inquit.analyze_corpus(out, forget=name)
    assert in_force(inquit.analyze_corpus(ferry.parent, out)["ferry"]) == ALL | {name: False}


def test_each_of_two_sheets_goes_on_describing_its_own_files(out):
    top = out.parent
    for author, text in (("Lee", FERRY), ("Dunn", QUARRY)):
        write(top / author / "vol1.txt", text)
        sheet = write(top / f"{author}.csv", f"file,author\nvol1.txt,{author}\n")
        inquit.analyze_corpus(top / author, out, metadata=sheet)
    assert inquit.analyze_corpus(out).books["book", "author"].sort("book").rows() == [
        ("vol1", "Lee"),
        ("vol1-2", "Dunn"),
    ]


def test_a_namesake_does_not_take_a_files_row(out):
    top = out.parent
    sheet = write(top / "meta.csv", "file,author\nvol1.txt,Lee\n")
    inquit.analyze_corpus([write(top / "lee" / "vol1.txt", FERRY)], out, metadata=sheet)
    with pytest.warns(UserWarning):
        corpus = inquit.analyze_corpus([write(top / "dunn" / "vol1.txt", QUARRY)], out)
    assert corpus.books["book", "author"].sort("book").rows() == [("vol1", "Lee"), ("vol1-2", None)]
