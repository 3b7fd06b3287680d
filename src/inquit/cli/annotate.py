"""`inquit annotate`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from inquit.cli.changing import changing, opened, out_argument, store
from inquit.cli.output import format_option, note, overwrite_option, print_table, progress_bar, warn
from inquit.cli.types import ChapterList

if TYPE_CHECKING:
    from inquit.book import Book

CONSENSUS = "consensus"
annotators_option = click.option(
    "--annotator", "annotators", multiple=True, metavar="NAME", help="Compare only these. May be repeated."
)


@click.group("annotate", short_help="Set up annotation by several people, and reach a consensus.")
@out_argument
@click.pass_context
def command(context: click.Context, out: Path) -> None:
    """Manage the annotation of the book in OUT.

    Annotators give their answers in `inquit serve`, or with `inquit correct OUT ... --as NAME`.
    `inquit agree OUT` compares them.
    """
    context.obj = out


@command.command()
@click.argument("name")
@click.option("--show-model", is_flag=True, help="Let the annotator see the model's answers.")
def start(name: str, show_model: bool) -> None:
    """Begin an annotator's layer."""
    store(opened(), lambda book: book.annotator(name, hide_model=not show_model))


@command.command()
@click.argument("sheet", required=False, type=click.Path(path_type=Path))
@click.option("--passages", type=int, default=0, help="Without SHEET, draw this many passages.")
@click.option("--quotations", type=int, default=0, help="Without SHEET, draw this many quotations.")
@click.option("--chapters", type=ChapterList(), help="Draw from these chapters. With no numbers, take all of them.")
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--name", help="What to call the sample.")
@click.pass_obj
def sample(
    out: Path,
    sheet: Path | None,
    passages: int,
    quotations: int,
    chapters: list[int] | str | None,
    seed: int,
    name: str | None,
) -> None:
    """Choose what to annotate: the passages of a SHEET, whole chapters, or a random draw.

    If OUT is a new folder, the SHEET's passages may come from any books, and are analysed and stored there.
    """
    if sheet is None:
        store(opened(), lambda book: book.draw_sample(name or "sample", passages, quotations, seed, chapters))
    elif passages or quotations or chapters:
        raise click.UsageError("Give a SHEET or what to draw, not both.")
    elif out.exists():
        store(opened(), lambda book: book.read_sample(sheet, name))
    else:
        _store_sample(sheet, name or sheet.stem, out)


def _store_sample(sheet: Path, name: str, out: Path) -> None:
    from inquit.agreement.samples import as_document, read_sample_sheet
    from inquit.book.analysis import analyze_document

    document, passages = as_document(read_sample_sheet(sheet))
    with progress_bar() as progress:
        analyze_document(document, None, {"source": sheet.name}, progress=progress).add_sample(name, passages).save(out)
    note(f"Stored {len(passages):,} passages in {out}.")


@command.command()
@click.argument("name")
@click.option("--kind", default="quotation", show_default=True, help="quotation or passage.")
@click.option("--sample", help="Only this sample's items.")
@format_option
def todo(name: str, kind: str, sample: str | None, form: str) -> None:
    """List what an annotator has still to answer."""
    print_table(opened(name).to_annotate(kind, sample).filter(done=False).drop("done"), form)


@command.command()
@format_option
def status(form: str) -> None:
    """List the annotators, and how much each has done."""
    print_table(opened().annotators, form)


@command.command()
@click.argument("task", type=click.Choice(["quotations", "passages", "components"], case_sensitive=False))
def guidelines(task: str) -> None:
    """Print the guidelines for a task."""
    from inquit.agreement import guidelines

    click.echo(guidelines.guidelines(task), nl=False)


@command.command()
@changing
@annotators_option
def accept(book: "Book", annotators: tuple[str, ...]) -> "Book":
    """Settle the differences on which some of the annotators agree, whatever the others say.

    Name them with --annotator. What all the annotators agree on is in the consensus already.
    """
    return book.accept_agreed(annotators or None)


@command.command()
@changing
@click.argument("item")
@click.argument("field")
@click.argument("take", metavar="ANNOTATOR")
def settle(book: "Book", item: str, field: str, take: str) -> "Book":
    """Give the consensus one annotator's answer to a disagreement.

    `inquit agree OUT --disagreements` gives each ITEM and FIELD.
    """
    return book.settle(item, field, take)


@command.command()
@changing
@click.argument("layer_name", metavar="[LAYER]", default=CONSENSUS)
@click.option("--stop", is_flag=True, help="Go back to the analysis without it.")
def use(book: "Book", layer_name: str, stop: bool) -> "Book":
    """Let the consensus, or another LAYER, drive the analysis."""
    return book.use_layer(None if stop else layer_name)


@command.command()
@click.option("-o", "--out", "target", type=click.Path(path_type=Path), help="A .csv or .xlsx file to write.")
@click.option("--kind", default="quotation", show_default=True, help="quotation, passage or span.")
@click.option("--layer", default=CONSENSUS, show_default=True)
@click.option("--pdnc", is_flag=True, help="Write the quotations to a folder, as PDNC does.")
@overwrite_option
@format_option
def gold(target: Path | None, overwrite: bool, kind: str, layer: str, pdnc: bool, form: str) -> None:
    """Print or write the consensus as gold: people's answers, and none of the model's."""
    from inquit.export.sheets import write_table

    book = opened()
    if target is None and pdnc:
        raise click.UsageError("--pdnc needs a folder. Give it with -o.")
    if target is None:
        print_table(book.gold(kind, layer), form)
    else:
        if pdnc:
            book.as_gold(layer).export("pdnc", target, overwrite=overwrite)
        else:
            write_table(book.gold(kind, layer), target, "gold", overwrite)
        note(f"Wrote {target}.")
    if layer.casefold() == CONSENSUS:
        for line in book.state.consensus.left_out():
            warn(line)
