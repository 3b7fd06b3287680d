"""`inquit correct`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.changing import changing, layer_option, opened, out_argument
from inquit.cli.output import format_option, note, print_table, warn
from inquit.cli.types import NumberList, SpanType
from inquit.core.types import Span
from inquit.core.wording import printable

if TYPE_CHECKING:
    from inquit.book import Book

NOBODY = ("", "-", "?", "none", "nobody", "unknown")


SPAN = SpanType()
ids_argument = click.argument("ids", metavar="ID", type=NumberList())
chapters_option = click.option("--chapters", type=NumberList(), help="Only in these chapters, such as 1-18,25.")


@click.group("correct", short_help="Correct the cast, the speakers or anything else in a book.")
@out_argument
@click.pass_context
def command(context: click.Context, out: Path) -> None:
    """Correct the book in OUT. Every table and the report follow, and a new analysis keeps the corrections.

    \b
    inquit correct emma.inquit merge "Miss Taylor" "Mrs. Weston"
    inquit correct emma.inquit speaker 112 Emma
    inquit correct emma.inquit undo

    Any alias names a character. Ids and offsets are those that `inquit show` prints.
    """
    context.obj = out


def correction(name: str) -> Callable[[Callable[..., "Book"]], click.Command]:
    return lambda change: command.command(name)(layer_option(changing(change)))


def _somebody(book: "Book", name: str) -> str | None:
    return None if name.strip().casefold() in NOBODY and name not in book.tables["characters"]["name"] else name


def _with_warnings(before: "Book", after: "Book") -> "Book":
    known = set(before.misfits)
    for line in after.misfits:
        if line not in known:
            warn(line)
    return after


@correction("merge")
@click.argument("names", metavar="A...", nargs=-1, required=True)
@click.argument("into", metavar="B")
def merge(book: "Book", names: tuple[str, ...], into: str) -> "Book":
    """Make A the same person as B, whose name is kept."""
    return book.merge(names, into)


@correction("split")
@click.argument("name")
@click.argument("aliases", metavar="ALIAS...", nargs=-1, required=True)
@click.option("--name", "new_name", help="The new character's name.  [default: the first ALIAS]")
@chapters_option
def split(book: "Book", **arguments: Any) -> "Book":
    """Make a new character of some of NAME's aliases."""
    return book.split(**arguments)


@correction("move")
@click.argument("alias")
@click.argument("to", metavar="NAME")
@click.option("--from", "owner", metavar="NAME", help="Who has the alias now, if several do.")
@chapters_option
def move(book: "Book", **arguments: Any) -> "Book":
    """Give an alias to another character."""
    return book.move_alias(**arguments)


@correction("rename")
@click.argument("name")
@click.argument("to", metavar="NEW_NAME")
def rename(book: "Book", name: str, to: str) -> "Book":
    """Change the name that a character goes by."""
    return book.rename(name, to)


@correction("add-character")
@click.argument("name")
@click.option("--gender", default="unknown", help="female, male or unknown.")
def add_character(book: "Book", name: str, gender: str) -> "Book":
    """Add somebody whom the analysis missed."""
    return book.add_character(name, gender)


@correction("gender")
@click.argument("name")
@click.argument("gender")
def set_gender(book: "Book", name: str, gender: str) -> "Book":
    """Set a gender: female, male or unknown."""
    return book.set_gender(name, gender)


@correction("label")
@click.argument("name")
@click.argument("key")
@click.argument("value")
def label(book: "Book", name: str, key: str, value: str) -> "Book":
    """Label a character, to group by. A VALUE of - removes the label."""
    return book.label_character(name, key, None if value.strip() in ("", "-") else value)


@correction("not-a-person")
@click.argument("name")
def not_a_person(book: "Book", name: str) -> "Book":
    """Take a place, a ship or a stray word out of the cast."""
    return book.not_a_person(name)


@correction("narrator")
@click.argument("name")
@chapters_option
@click.option("--span", type=SPAN, help="Only between these offsets.")
def narrator(book: "Book", name: str, chapters: list[int] | None, span: Span | None) -> "Book":
    """Say who "I" is. NAME may be new to the cast, or `nobody`."""
    return book.set_narrator(_somebody(book, name), chapters, *(span or ()))


@correction("mention")
@click.argument("start", type=int)
@click.argument("name")
@click.option("--end", type=int, help="Where the words end, if they are not a mention yet.")
def mention(book: "Book", start: int, name: str, end: int | None) -> "Book":
    """Say whom the name or pronoun at START means."""
    return book.reassign_mention(start, _somebody(book, name), end)


@correction("speaker")
@ids_argument
@click.argument("name")
def speaker(book: "Book", ids: list[int], name: str) -> "Book":
    """Say who speaks. ID may be a list, such as 12,14-16; NAME may be `unknown`."""
    return book.set_speaker(ids, _somebody(book, name))


@correction("quotation")
@ids_argument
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
        answers["speaker"] = _somebody(book, answers["speaker"])
    for field in answers.keys() & {"addressees", "mentions"}:
        answers[field] = [name for name in answers[field] if _somebody(book, name)]
    return book.set_quotation(ids, **({"cue": None} if no_cue else {}) | answers)


@correction("confirm")
@ids_argument
def confirm(book: "Book", ids: list[int]) -> "Book":
    """Accept a quotation's answers as they stand."""
    return book.confirm_quotation(ids)


@correction("add-quotation")
@click.argument("parts", metavar="START-END...", type=SPAN, nargs=-1, required=True)
@click.option("--speaker", metavar="NAME")
def add_quotation(book: "Book", **arguments: Any) -> "Book":
    """Mark words as a quotation, with a span for each part."""
    return book.add_quotation(**arguments)


@correction("remove-quotation")
@ids_argument
def remove_quotation(book: "Book", ids: list[int]) -> "Book":
    """Say that a quotation is not speech."""
    return book.remove_quotation(ids)


@correction("resize-quotation")
@click.argument("id", type=int)
@click.argument("parts", metavar="START-END...", type=SPAN, nargs=-1, required=True)
def resize_quotation(book: "Book", **arguments: Any) -> "Book":
    """Give a quotation new parts."""
    return book.resize_quotation(**arguments)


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


@correction("add-chapter")
@click.argument("start", type=int)
@click.option("--title")
def add_chapter(book: "Book", start: int, title: str | None) -> "Book":
    """Begin a chapter at the paragraph that holds the offset START."""
    return book.add_chapter(start, title)


@correction("move-chapter")
@click.argument("chapter", type=int)
@click.argument("start", type=int)
def move_chapter(book: "Book", chapter: int, start: int) -> "Book":
    """Make CHAPTER begin at the paragraph that holds the offset START."""
    return book.move_chapter(chapter, start)


@correction("remove-chapter")
@click.argument("chapter", type=int)
def remove_chapter(book: "Book", chapter: int) -> "Book":
    """Join CHAPTER to the one before it."""
    return book.remove_chapter(chapter)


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


@correction("dismiss")
@click.argument("doubt")
def dismiss(book: "Book", doubt: str) -> "Book":
    """Answer no to a row of `doubts`."""
    return book.dismiss(doubt)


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
        state = "" if row["status"] == "applied" else f" [{': '.join(filter(None, [row['status'], row['problem']]))}]"
        line = f"{row['number']:>3}  {row['time'][:16]}  {row['by']}  {row['summary']}{state}"
        click.echo(printable(line))
    if rows.is_empty():
        note("There are no corrections.")


@command.command("doubts")
@click.option("--kind", help="speaker, merge, split or narrator.")
@click.option("--limit", type=int, default=20, show_default=True)
@format_option
def doubts(kind: str | None, limit: int, form: str) -> None:
    """List the questions whose answers would change most."""
    rows = opened().doubts(kind, limit)
    print_table(rows.select("impact", "question", "quotation", "text", "doubt") if form == "table" else rows, form)
