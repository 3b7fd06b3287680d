"""The `inquit` command: finds the subcommand, and turns errors into one line and an exit code."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from inquit.errors import InquitError, UsageError, explaining_imports
from inquit.version import __version__

COMMANDS = (
    "analyze",
    "status",
    "show",
    "chart",
    "compare",
    "serve",
    "correct",
    "cast",
    "annotate",
    "agree",
    "export",
    "score",
    "sample",
    "train",
    "llm",
    "evaluate",
)


class Commands(click.Group):
    """A group whose commands are the modules of a package, imported when they are asked for."""

    def __init__(self, package: str, names: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self.package, self.names = package, list(names)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return self.names

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{self.package}.{cmd_name}").command if cmd_name in self.names else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with explaining_imports():
                return super().invoke(ctx)
        except InquitError as error:
            message, code = f"Error: {error}", 2 if isinstance(error, UsageError) else 1
        except KeyboardInterrupt:
            message, code = "\nStopped. What was already stored is kept; run the command again to finish.", 1
        except MemoryError:
            message, code = "Error: There is not enough memory. Close other programs, or use fewer --workers.", 1
        except OSError as error:
            if error.errno == errno.EPIPE or (
                sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
            ):
                _discard_output()  # its reader has seen enough, as `head` does
                ctx.exit(0)
            where = f"{error.filename}: " if error.filename else ""
            message, code = f"Error: {where}{error.strerror or error}. Check the name, your access and the disk.", 1
        click.echo(message, err=True)
        ctx.exit(code)


def _discard_output() -> None:
    """Keep Python from complaining at exit of output that it could not write."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


cli = click.version_option(__version__, prog_name="inquit")(
    Commands(
        "inquit.cli",
        COMMANDS,
        name="inquit",
        help="Find the cast of a novel, who speaks to whom, and how much space each character takes.\n\n"
        "Start with `inquit analyze novel.txt --open`, or with `inquit serve` to work in the browser.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
)


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and not "".join(sys.argv).isascii():  # the C locale has garbled "Zoë"
        os.execve(
            sys.executable, [sys.executable, "-P", "-m", "inquit", *sys.argv[1:]], os.environ | {"PYTHONUTF8": "1"}
        )
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and slow every start
    os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,muzzy_decay_ms:0")  # Polars reuses or returns what it frees
    gc.set_threshold(50_000, 50)  # the libraries make many lasting objects, which the collector would keep scanning
    atexit.register(gc.freeze)  # nor need it go through them as the process ends
    sys.setswitchinterval(0.0002)  # a thread that comes back from Polars or a network need not wait 5 ms to go on
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # On Windows click would expand even the word "water*" as a file pattern. See `types.paths_argument`.
    arguments = [os.path.expanduser(each) if each.startswith(("~/", "~\\")) else each for each in sys.argv[1:]]  # noqa: PTH111
    cli(arguments, prog_name="inquit", windows_expand_args=False)
