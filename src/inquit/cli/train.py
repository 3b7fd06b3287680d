"""`inquit train`."""

from pathlib import Path

import click

from inquit.cli.output import format_option, note, overwrite_option, print_table, warn
from inquit.cli.passages import check_distinct, column_option, running, workers_option


@click.group("train", short_help="Fit a model on your own labels.")
def command() -> None:
    """Fit a model on your own labels."""


@command.command("space", short_help="Fit your own classes of space.")
@click.argument("labels", type=click.Path(path_type=Path))
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The model.  [default: LABELS.json]"
)
@overwrite_option
@column_option
@click.option("--label", help="The header of the labels, if it is not `label`, `tag` or `class`.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Deals the folds.")
@workers_option
@format_option
def space(
    labels: Path,
    output: Path | None,
    overwrite: bool,
    column: str | None,
    label: str | None,
    seed: int,
    workers: int | None,
    form: str,
) -> None:
    """Fit classes such as garden, street and ship on a sheet of LABELS, and print five-fold cross-validated scores.

    The sheet has a passage and its label on each row. Score with the model by `inquit score --model`.
    """
    from inquit.pipeline.space.classes import train
    from inquit.readers.passages import read_labelled
    from inquit.store.outputs import check_output_file

    rows, warnings = read_labelled(labels, column, label)
    output = output or labels.with_suffix(".json")
    check_distinct(output, labels)
    check_output_file(output, overwrite)
    for warning in warnings:
        warn(warning)
    with running("Reading the passages", workers) as context:
        classes, scores = train(rows["passage"].to_list(), rows["label"].to_list(), context, seed)
    classes.save(output, overwrite)
    print_table(scores, form)
    note(f"Wrote {output}. Use it with: inquit score PASSAGES --model {output}")
