import io
import subprocess
import sys

import pytest

from inquit.cli.output import progress_bar


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "steps", "is_shown"), [(Terminal, 2, True), (Terminal, 0, False), (io.StringIO, 2, False)]
)
def test_a_bar_shows_only_in_a_terminal_and_once_there_is_progress(stream, steps, is_shown, monkeypatch):
    errors = stream()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", errors)
    with progress_bar() as progress:
        for step in range(steps):
            progress("Reading", step / steps)
    assert ("Reading" in errors.getvalue()) is bool(errors.getvalue()) is is_shown
    assert sys.stderr is errors


def test_a_command_without_a_bar_does_not_load_its_library():
    check = (
        "import sys; from inquit.cli.output import progress_bar\n"
        "with progress_bar() as progress: progress('Reading', 0)\n"
        "sys.exit('rich' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, check=False).returncode == 0
