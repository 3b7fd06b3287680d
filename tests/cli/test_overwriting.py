"""Wherever Inquit writes a file, it replaces only what it wrote itself and nobody has changed."""

import shutil

import pytest

import inquit
from inquit.charts import theme
from inquit.errors import StoreError

MINE = b"passage,label\nMy own notes.,mine\n"
COMMANDS = {
    "notes.xlsx": "export {book} --to xlsx --table chapters",
    "meta.csv": "export {book} --to script",
    "notes.json": "export {book} --to json --table chapters",
    "edition.xml": "export {book} --to tei",
    "table.csv": "show {book} characters",
    "figure.svg": "chart {book} dialogue_space",
    "labels.csv": "score {book}",
    "sample.xlsx": "sample {book} -n 2",
    "gold.csv": "annotate {book} gold --layer ann",
}


@pytest.fixture(scope="module")
def annotated(story, tmp_path_factory):
    path = tmp_path_factory.mktemp("overwriting") / "story.inquit"
    story.annotator("ann").set_speaker(1, "Hester").save(path, report=False)
    return path


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_replaces_only_its_own_unchanged_file(run, annotated, tmp_path, name):
    path = tmp_path / name
    words = [*(word.format(book=annotated) for word in COMMANDS[name].split()), "-o", path]
    path.write_bytes(MINE)
    refused = run(*words)
    assert (refused.exit_code, "--overwrite" in refused.stderr, path.read_bytes()) == (1, True, MINE)
    assert run(*words, "--overwrite").exit_code == 0
    assert path.read_bytes() != MINE
    assert run(*words).exit_code == 0
    edited = path.read_bytes() + b"\nMy note."
    path.write_bytes(edited)
    assert (run(*words).exit_code, path.read_bytes()) == (1, edited)
    assert list(tmp_path.iterdir()) == [path]


def test_a_model_is_not_trained_only_to_be_refused(run, tmp_path):
    (tmp_path / "labels.csv").write_bytes(MINE)
    (tmp_path / "labels.json").write_bytes(MINE)
    refused = run("train", "space", tmp_path / "labels.csv")
    assert (refused.exit_code, "--overwrite" in refused.stderr) == (1, True)
    assert (tmp_path / "labels.json").read_bytes() == MINE


def test_python_spares_a_users_page_and_figure(story, tmp_path, monkeypatch):
    monkeypatch.setattr("inquit.report.book.report", lambda book: "<p>A report.</p>")
    writers = {
        "report.html": lambda **options: story.report(tmp_path, **options),
        "figure.svg": lambda **options: theme.save(story.chart("dialogue_space"), tmp_path / "figure.svg", **options),
    }
    for name, write in writers.items():
        (tmp_path / name).write_bytes(MINE)
        with pytest.raises(StoreError, match="overwrite=True"):
            write()
        assert (tmp_path / name).read_bytes() == MINE
        write(overwrite=True)
        assert write().read_bytes() != MINE


def test_a_corpus_spares_a_users_page(annotated, tmp_path, monkeypatch):
    monkeypatch.setattr("inquit.corpus.site.report", lambda corpus, target: "<p>The findings.</p>")
    shutil.copytree(annotated, tmp_path / "all" / "books" / "story.inquit")
    (tmp_path / "index.html").write_bytes(MINE)
    with pytest.raises(StoreError, match="overwrite=True"):
        inquit.load(tmp_path / "all").report(tmp_path / "index.html")


def test_an_output_is_still_known_in_a_moved_folder(run, annotated, tmp_path):
    assert run("show", annotated, "chapters", "-o", tmp_path / "one" / "table.csv").exit_code == 0
    moved = (tmp_path / "one").rename(tmp_path / "two")
    assert run("show", annotated, "characters", "-o", moved / "table.csv").exit_code == 0


def test_a_cache_that_cannot_be_written_stops_no_output(run, annotated, tmp_path, monkeypatch):
    (tmp_path / "cache").write_bytes(b"not a folder")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert run("show", annotated, "chapters", "-o", tmp_path / "table.csv").exit_code == 0
