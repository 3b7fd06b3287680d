"""`inquit correct`. Most of its commands are made by `requests`. Those with a syntax of their own are here."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.changing import changing, layer_option, opened, out_argument, somebody
from inquit.cli.output import format_option, note, print_table, warn
from inquit.cli.types import ChapterList, NumberList, SpanType
from inquit.core.types import Span
from inquit.core.wording import printable

if TYPE_CHECKING:
    from inquit.book import Book

SPAN = SpanType()


class Corrections(click.Group):
    """Adds a command for each request once one is asked for, since the operations are slow to import."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *self._requested})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands.get(cmd_name) or self._requested.get(cmd_name)

    @cached_property
    def _requested(self) -> dict[str, click.Command]:
        from inquit.cli import requests

        return requests.commands()


@click.group("correct", cls=Corrections, short_help="Correct the cast, the speakers or anything else in a book.")
@out_argument
@click.pass_context
def command(context: click.Context, out: Path) -> None:
    """Correct the book in OUT. Every table and the report follow, and a new analysis keeps the corrections.

    \b
    inquit correct emma.inquit merge "Miss Taylor" "Mrs. Weston"
    inquit correct emma.inquit speaker 112 Emma
    inquit correct emma.inquit undo

    Any alias names a character. Ids and offsets are those that `inquit show` prints. Several ids or chapters
    are written as 12,14-16.
    """
    context.obj = out


def correction(name: str) -> Callable[[Callable[..., "Book"]], click.Command]:
    return lambda change: command.command(name)(layer_option(changing(change)))


def _with_warnings(before: "Book", after: "Book") -> "Book":
    known = set(before.misfits)
    for line in after.misfits:
        if line not in known:
            warn(line)
    return after


@correction("label")
@click.argument("name")
@click.argument("key")
@click.argument("value")
def label(book: "Book", name: str, key: str, value: str) -> "Book":
    """Label a character, to group by. A VALUE of - removes the label."""
    return book.label_character(name, key, None if value.strip() in ("", "-") else value)


@correction("narrator")
@click.argument("name")
@click.option("--chapters", type=ChapterList(), help="Only in these chapters, such as 1-18,25 or I-IV.")
@click.option("--span", type=SPAN, help="Only between these offsets.")
@click.option("--level", type=int, help="How many frames stand around the stretch: 0 for the outermost.")
def narrator(book: "Book", name: str, chapters: list[int] | str | None, span: Span | None, level: int | None) -> "Book":
    """Say who "I" is. NAME may be new to the cast, or `nobody`."""
    return book.set_narrator(somebody(book, name), chapters, *(span or ()), level=level)


@correction("quotation")
@click.argument("ids", type=NumberList())
@click.option("--speaker", metavar="NAME")
@click.option("--addressee", "addressees", metavar="NAME", multiple=True, help="May be repeated, or be `nobody`.")
@click.option("--mention", "mentions", metavar="NAME", multiple=True, help="May be repeated, or be `nobody`.")
@click.option("--type", metavar="TYPE", help="explicit, pronominal or implicit.")
@click.option("--cue", type=SPAN, help="The words that attribute the quotation.")
@click.option("--no-cue", is_flag=True, help="The quotation has no cue.")
def quotation(book: "Book", ids: list[int], no_cue: bool, **given: Any) -> "Book":
    """Set the speaker, addressees, mentions, type or cue."""
    answers = {field: value for field, value in given.items() if value not in (None, ())}
    if "speaker" in answers:
        answers["speaker"] = somebody(book, answers["speaker"])
    for field in answers.keys() & {"addressees", "mentions"}:
        answers[field] = [name for name in answers[field] if somebody(book, name)]
    return book.set_quotation(ids, **({"cue": None} if no_cue else {}) | answers)


@correction("evidence")
@click.argument("span", metavar="START-END", type=SPAN)
@click.argument("name")
@click.argument("component")
@click.option("--to", metavar="COMPONENT", help="Count it towards this component instead.")
@click.option("--reject", is_flag=True, help="Stop counting it.")
@click.option("--add", is_flag=True, help="Count it, though the analysis did not.")
def evidence(book: "Book", span: Span, name: str, component: str, to: str | None, reject: bool, add: bool) -> "Book":
    """Relabel, reject or add a piece of evidence."""
    if (to is not None) + reject + add != 1:
        raise click.UsageError("Give one of --to, --reject and --add.")
    if to is not None:
        return book.relabel_evidence(*span, name, component, to)
    return (book.add_evidence if add else book.reject_evidence)(*span, name, component)


@correction("passage")
@click.argument("span", metavar="START-END", type=SPAN)
@click.argument("label", required=False)
@click.option("--answers", metavar="yes,yes,no", help="The answers down the decision tree, in place of LABEL.")
@click.option("--ground-truth", metavar="LABEL", help="The label after reading the context.")
def passage(book: "Book", span: Span, answers: str | None, **labels: Any) -> "Book":
    """Label a passage domestic, other, trash or unsure."""
    return book.label_passage(*span, answers=None if answers is None else answers.split(","), **labels)


@correction("undo")
@click.argument("number", type=int, required=False)
def undo(book: "Book", number: int | None) -> "Book":
    """Take back the last correction, or the one with this NUMBER."""
    return _with_warnings(book, book.undo(number))


@correction("redo")
@click.argument("number", type=int, required=False)
def redo(book: "Book", number: int | None) -> "Book":
    """Bring back a correction that was undone."""
    return book.redo(number)


@command.command("import")
@changing
@click.argument("source", metavar="FILE", type=click.Path(exists=True, path_type=Path))
def take_in(book: "Book", source: Path) -> "Book":
    """Take in a colleague's log, or the logs in their copy of the book."""
    return _with_warnings(book, book.read_log(source))


@command.command("export")
@click.argument("target", metavar="FILE.jsonl", type=click.Path(dir_okay=False, path_type=Path))
@layer_option
def hand_over(target: Path, layer: str | None) -> None:
    """Write the log to one file, for a colleague."""
    note(f"Wrote {opened(layer).write_log(target)}.")


@command.command("report")
def report() -> None:
    """Bring the report up to date now, and wait for it."""
    note(f"Wrote {opened().report(click.get_current_context().obj)}.")


@command.command("list")
@layer_option
@format_option
def list_corrections(layer: str | None, form: str) -> None:
    """List the corrections, and any that no longer fit."""
    rows = opened(layer).corrections
    if form != "table":
        print_table(rows, form)
        return
    for row in rows.iter_rows(named=True):
        to_the_minute = row["time"][:16]
        line = f"{row['number']:>3}  {to_the_minute}  {row['by']}  {row['summary']}"
        if row["status"] != "applied":
            problem = f": {row['problem']}" if row["problem"] else ""
            line += f" [{row['status']}{problem}]"
        click.echo(printable(line))
    if rows.is_empty():
        note("There are no corrections.")


@command.command("doubts")
@click.option("--kind", help="speaker, merge, split, person or narrator; or cast, for all but speakers.")
@click.option("--limit", type=int, default=20, show_default=True)
@format_option
def doubts(kind: str | None, limit: int, form: str) -> None:
    """List the questions whose answers would change most."""
    rows = opened().doubts(kind, limit)
    print_table(rows.select("impact", "question", "quotation", "text", "doubt") if form == "table" else rows, form)
