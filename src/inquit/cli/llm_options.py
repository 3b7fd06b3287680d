"""The `--llm` options, for every command that can ask a language model."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.output import note, progress_bar, warn

if TYPE_CHECKING:
    from inquit.book import Book
    from inquit.llm.endpoint import Endpoint

POSITIVE = click.IntRange(min=1)
OPTIONS: dict[str, dict[str, Any]] = {
    "--llm": {
        "metavar": "URL",
        "help": "Send the text to this OpenAI-compatible endpoint. "
        "Its key is INQUIT_LLM_KEY, or OPENAI_API_KEY for OpenAI itself.",
    },
    "--llm-model": {"metavar": "NAME", "help": "The model to ask there."},
    "--llm-task": {
        "metavar": "TASK",
        "multiple": True,
        "help": "spans, speakers, counts[-chunk][-character][-component] or all-counts.  [default: spans]",
    },
    "--llm-chapters": {"metavar": "LIST", "help": "Ask about these chapters only, such as 1-3,7."},
    "--llm-components": {"metavar": "LIST", "help": "Label the spans of these components only, such as DC,DN."},
    "--llm-quotations": {"type": POSITIVE, "metavar": "N", "help": "The most second opinions a book.  [default: 100]"},
    "--llm-budget": {"type": POSITIVE, "metavar": "TOKENS", "help": "The most tokens to spend on a book."},
    "--llm-estimate": {"is_flag": True, "help": "Print the expected tokens, and send nothing."},
    "--llm-partial": {"is_flag": True, "help": "If some answers are unusable, store the chapters that have none such."},
    "--llm-workers": {"type": click.IntRange(1, 256), "metavar": "N", "help": "Requests at a time.  [default: 4]"},
    "--llm-rpm": {"type": POSITIVE, "metavar": "N", "help": "The most requests a minute."},
    "--llm-timeout": {
        "type": POSITIVE,
        "metavar": "SECONDS",
        "help": "How long to wait for an answer.  [default: 300]",
    },
}


@dataclass(frozen=True)
class LlmOptions:
    """What the options ask for. `scope` holds the keyword arguments of `Book.ask_llm`."""

    endpoint: "Endpoint"
    tasks: Sequence[str]
    scope: dict[str, Any]
    estimate_only: bool
    partial: bool

    def announce(self, books: Iterable[tuple["Book", Path | None]]) -> None:
        """Print one estimate for all the books, each of which comes with its folder if it has one."""
        import polars as pl

        from inquit.pipeline.llm.estimate import describe

        each = [book.llm_estimate(self.endpoint, self.tasks, cache=_cache(at), **self.scope) for book, at in books]
        if each:
            note(describe(pl.concat(each), self.endpoint))

    def ask(self, book: "Book", folder: Path | None) -> "Book":
        """The book with its answers. It is not stored."""
        with progress_bar() as progress:
            return book.ask_llm(
                self.endpoint,
                self.tasks,
                cache=_cache(folder),
                announce=lambda message: None,
                progress=progress,
                **self.scope,
            )

    def run(self, folders: Sequence[Path]) -> None:
        """Ask about each stored book, and store the answers in it."""
        from inquit.book import load_book
        from inquit.book.llm import UnusableAnswersError

        self.announce((load_book(folder), folder) for folder in folders)
        for folder in () if self.estimate_only else folders:
            try:
                book = self.ask(load_book(folder), folder)
            except UnusableAnswersError as error:
                if self.partial:
                    _store(error.book, folder)
                else:
                    error.remedy = (
                        f"{folder.name} is unchanged. {error.remedy} --llm-partial stores the whole chapters."
                    )
                raise
            _store(book, folder)


def _cache(folder: Path | None) -> Path | None:
    from inquit.store.replies import FOLDER

    return folder and folder / FOLDER


def _store(book: "Book", folder: Path) -> None:
    book.save(folder)
    for run in book.llm_runs().iter_rows(named=True):
        dropped = f"{run['not_in_text']:,} not in the text, {run['not_in_cast']:,} not in the cast"
        dropped += f" and {run['dropped_otherwise']:,} others"
        tokens = f"{run['input_tokens']:,} tokens in, {run['output_tokens']:,} out"
        heading = f"{folder.name}, {run['task']} by {run['model']}"
        note(f"{heading}: kept {run['kept']:,}; dropped {dropped}; {tokens}.")
        if run["kept"] < run["not_in_text"] + run["not_in_cast"]:
            warn(f"Most of what {run['model']} answered was dropped. `inquit llm remove` takes out the rest.")


def llm_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options, and hand it `llm`: an `LlmOptions`, or None without `--llm`."""

    @functools.wraps(command)
    def with_llm(**arguments: Any) -> None:
        given = {}
        for flag in OPTIONS:
            value = arguments.pop(flag.removeprefix("--").replace("-", "_"))
            if value not in (None, (), False):
                given[flag] = value
        command(llm=_checked(given), **arguments)

    for flag, settings in reversed(OPTIONS.items()):
        click.option(flag, **settings)(with_llm)
    return with_llm


def _checked(given: dict[str, Any]) -> LlmOptions | None:
    """Refuse what cannot work before a book is analysed for it."""
    if not given:
        return None
    if missing := [flag for flag in ("--llm", "--llm-model") if flag not in given]:
        raise click.UsageError(f"{next(iter(given))} needs {' and '.join(missing)}.")
    import inquit.llm.transport  # noqa: F401 (a missing extra is reported now)
    from inquit.book.llm import task_names
    from inquit.llm.endpoint import Endpoint

    pace = {"workers": "--llm-workers", "requests_per_minute": "--llm-rpm", "timeout": "--llm-timeout"}
    endpoint = Endpoint(
        given["--llm"], given["--llm-model"], **{k: given[flag] for k, flag in pace.items() if flag in given}
    )
    scope = {name: given.get(f"--llm-{name}") for name in ("chapters", "components", "quotations", "budget")}
    tasks = task_names(given.get("--llm-task", "spans"))
    return LlmOptions(endpoint, tasks, scope, "--llm-estimate" in given, "--llm-partial" in given)
