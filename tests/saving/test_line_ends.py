"""A book opens after Git, or a transfer, has changed its line ends."""

import shutil
import subprocess
from pathlib import Path

import pytest
from builder import build
from saving.tales import contents

import inquit
from inquit.errors import StoreError

RELEASED = Path(__file__).parent.parent / "fixtures" / "format-1.inquit"


def through_git(folder, clone):
    if not shutil.which("git"):
        pytest.skip("Git is not installed")
    git = ["git", "-c", "core.autocrlf=true", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Add"], ["clone", ".", clone]):
        subprocess.run([*git, *words], cwd=folder, check=True, capture_output=True)
    return clone


def test_a_released_book_opens_with_its_logs_and_can_be_corrected(tmp_path):
    shutil.copytree(RELEASED, tmp_path / "project" / "weir.inquit")
    folder = through_git(tmp_path / "project", tmp_path / "clone") / "weir.inquit"
    assert all(b"\r\n" in path.read_bytes() for path in (folder / "text.txt", *folder.glob("*/*.jsonl")))
    original, book = inquit.load(RELEASED), inquit.load(folder)
    assert (book.text, book.log, book.misfits) == (original.text, original.log, [])
    book.update(folder, lambda current: current.rename("Ruth Vane", "Ruthie"))
    again = inquit.analyze(folder, folder)
    assert (again.text, again.person("Ruth Vane"), len(again.log)) == (original.text, "Ruthie", len(original.log) + 1)


def test_a_new_book_tells_git_to_leave_it_alone(tmp_path):
    build("[Hester] woke.\r\n\r\n[Giles] slept.\n").save(tmp_path / "project" / "mixed.inquit")
    clone = through_git(tmp_path / "project", tmp_path / "clone")
    assert contents(clone / "mixed.inquit") == contents(tmp_path / "project" / "mixed.inquit")


def test_a_text_that_lost_its_windows_line_ends_opens_but_an_edited_one_does_not(out):
    book = build("[Hester] woke.\r\n\r\n[Giles] slept.\r\n").save(out)
    (out / "text.txt").write_bytes(b"Hester woke.\n\nGiles slept.\n")
    assert inquit.load(out).text == book.text
    (out / "text.txt").write_bytes(b"Hester woke.\nGiles slept.\n")
    with pytest.raises(StoreError, match="changed or damaged"):
        inquit.load(out)
