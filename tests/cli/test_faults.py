"""Whatever goes wrong around a command gives one line, and loses nothing."""

import errno
import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

import inquit
from inquit.core.tables import Tables
from inquit.pipeline import runner, tagging
from inquit.pipeline.stage import Context
from inquit.runtime import engine, tagger

COMMANDS = [
    "show OUT characters",
    "status OUT",
    "correct OUT merge Giles Ruth",
    "correct OUT list",
    "annotate OUT status",
    "agree OUT",
    "export OUT --to json -o out.json",
    "sample OUT",
    "llm remove OUT",
]


def is_refusal(result):
    return result.exit_code in (1, 2) and not result.stdout and result.stderr.strip().count("\n") == 0


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


@pytest.fixture
def corrected(story, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    story.rename("Ruth", "Ruth Orme").save("book.inquit", report=False)
    return Path("book.inquit")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("out", ["missing", "empty", "notes.txt", "notes.txt/inside", "long" * 99])
def test_an_argument_that_is_no_book(run, tmp_path, monkeypatch, command, out):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    Path("notes.txt").write_bytes(b"Mine.")
    assert is_refusal(run(*command.replace("OUT", out).split()))
    assert sorted(map(str, Path().rglob("*"))) == ["empty", "notes.txt"]


@pytest.mark.parametrize("command", [command for command in COMMANDS if not command.startswith("status")])
@pytest.mark.parametrize("part", ["tables/mentions*", "corrections/*", "manifest.json"])
def test_a_damaged_book_is_named_and_left_alone(run, corrected, command, part):
    damaged = next(corrected.glob(part))
    damaged.write_bytes(b"?" + damaged.read_bytes())
    before = contents(corrected)
    result = run(*command.replace("OUT", str(corrected)).split())
    assert is_refusal(result) and damaged.name in result.stderr
    assert contents(corrected) == before


@pytest.mark.parametrize("part", ["tables/mentions*", "manifest.json", "text.txt"])
def test_analysing_again_mends_a_book_and_keeps_its_corrections(run, corrected, story_file, part):
    next(corrected.glob(part)).unlink()
    assert run("analyze", story_file, "-o", corrected).exit_code == 0
    assert inquit.load(corrected).person("Ruth") == "Ruth Orme"


@pytest.mark.parametrize("out", ["notes.txt", "notes.txt/book.inquit", "read-only/book.inquit"])
def test_an_output_that_cannot_be_written_is_refused_before_the_work(run, story_file, tmp_path, monkeypatch, out):
    (tmp_path / "notes.txt").write_bytes(b"Mine.")
    (tmp_path / "read-only").mkdir()

    def refuse(path, *arguments, **options):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)
    monkeypatch.setattr(runner, "run", lambda *arguments: pytest.fail("the work began"))
    result = run("analyze", story_file, "-o", tmp_path / out)
    assert is_refusal(result) and str(Path(out).parts[0]) in result.stderr and "partial" not in result.stderr
    assert (tmp_path / "notes.txt").read_bytes() == b"Mine."


@pytest.mark.parametrize("stage", [stage.name for stage in runner.STAGES if stage.is_needed(Tables(""))])
@pytest.mark.parametrize(("fault", "said"), [(KeyboardInterrupt, "Stopped"), (MemoryError, "memory")])
def test_a_run_that_stops_at_any_stage(run, corrected, story_file, monkeypatch, stage, fault, said):
    def stop(tables, context):
        raise fault

    stages = [replace(each, run=stop, version=-1) if each.name == stage else each for each in runner.STAGES]
    monkeypatch.setattr(runner, "STAGES", tuple(stages))
    before = contents(corrected)
    result = run("analyze", story_file, "-o", corrected)
    assert is_refusal(result) and said in result.stderr
    assert contents(corrected) == before


def test_ctrl_c_does_not_wait_for_the_taggers_queue(story, monkeypatch):
    done, tag_block = [], tagger.tag_block

    def counted(network, block):
        done.append(block)
        return tag_block(network, block)

    def interrupt(share):
        raise KeyboardInterrupt

    monkeypatch.setattr(tagger, "tag_block", counted)
    monkeypatch.setattr(tagger, "PACKED", 1)
    with pytest.raises(KeyboardInterrupt) as held:  # the traceback keeps every frame alive, as a notebook's does
        tagging.tag(story.tables, Context(threads=2, progress=interrupt))
    time.sleep(0.5)
    assert held and len(done) <= 2 * engine.QUEUED + 1 < story.sentences.height


def test_a_reader_that_closes_the_pipe_is_no_error(corrected):
    words = [sys.executable, "-m", "inquit", "show", corrected, "evidence"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_redirected_to_a_full_disk(corrected):
    with Path("/dev/full").open("wb") as full:
        words = [sys.executable, "-m", "inquit", "show", corrected, "chapters"]
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1) and b"No space left" in done.stderr


@pytest.mark.parametrize(
    "command",
    [
        "correct OUT merge Giles Hester",
        "correct OUT export log.jsonl",
        "export OUT --to csv -o tables",
        "sample OUT -n 2 --seeded 0 -o sample.csv",
    ],
)
def test_a_full_disk(run, corrected, monkeypatch, command):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(Path())
    monkeypatch.setattr(os, "fsync", full)
    result = run(*command.replace("OUT", str(corrected)).split())
    assert is_refusal(result) and "No space left" in result.stderr and "partial" not in result.stderr
    assert contents(Path()) == before


def test_a_book_can_be_moved_and_renamed(run, corrected):
    moved = shutil.move(corrected, "Romans é [2]")
    assert run("correct", moved, "undo").exit_code == 0
    assert inquit.load(moved).person("Ruth") == "Ruth Vane"
