"""What differs on Windows, where shells expand no patterns and the C++ runtime may be missing."""

import builtins
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from inquit.cli import main
from inquit.cli.types import paths_argument
from inquit.errors import InquitError
from inquit.runtime import engine


def test_a_word_with_a_star_is_not_taken_for_a_file_pattern(monkeypatch, tmp_path, stored_story, capsys):
    (tmp_path / "water-notes.txt").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["inquit", "show", str(stored_story), "concordance", "--words", "water*"])
    with pytest.raises(SystemExit) as stopped:
        main.main()
    assert stopped.value.code == 0
    assert "water" in capsys.readouterr().out


def test_patterns_of_files_are_expanded_but_a_real_name_stands(monkeypatch, tmp_path):
    for name in ("a.txt", "b.txt", "[ab].txt"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    command = click.command()(paths_argument("PATH...")(lambda paths: paths))
    found = command.main(["?.txt", "[ab].txt", "none*"], standalone_mode=False)
    assert found == tuple(map(Path, ("a.txt", "b.txt", "[ab].txt", "none*")))


def without_runtime(monkeypatch, package):
    real = builtins.__import__

    def failing(name, *arguments, **options):
        if name.startswith(package):
            raise ImportError("DLL load failed while importing it: The specified module could not be found.", name=name)
        return real(name, *arguments, **options)

    monkeypatch.setattr(builtins, "__import__", failing)


def test_a_missing_cpp_runtime_is_named_in_python(monkeypatch):
    without_runtime(monkeypatch, "onnxruntime")
    with pytest.raises(InquitError, match=r"onnxruntime.*Visual C\+\+ Redistributable"):
        engine.onnxruntime()


def test_a_missing_cpp_runtime_is_one_line_whatever_needs_it(monkeypatch, run, stored_story, tmp_path):
    without_runtime(monkeypatch, "vl_convert")
    result = run("chart", stored_story, "significance", "-o", tmp_path / "chart.svg")
    assert result.exit_code == 1
    assert "Visual C++ Redistributable" in result.stderr
