"""`inquit sample`."""

from pathlib import Path

import click

from inquit.cli.opening import each_book
from inquit.cli.output import overwrite_option, warn
from inquit.cli.passages import check_output, deliver, output_option


@click.command("sample", short_help="Draw passages to annotate.", context_settings={"show_default": True})
@click.argument("out", type=click.Path(path_type=Path))
@output_option
@overwrite_option
@click.option("-n", "--count", type=click.IntRange(min=1), default=100, help="How many passages.")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="The same seed draws the same passages.")
@click.option("--words", metavar="FILE|WORDS", help="Seed words: a file, or words with commas between them.")
@click.option("--seeded", type=click.FloatRange(0, 1), default=0.5, help="The share to draw by seed word.")
@click.option("--size", type=click.IntRange(min=1), default=6, help="Sentences in a passage.")
def command(
    out: Path, output: Path | None, overwrite: bool, count: int, seed: int, words: str | None, seeded: float, size: int
) -> None:
    """Draw passages from the book or corpus in OUT: some because they hold a seed word, the rest at random.

    The sheet has an empty `label` column and none of the model's scores. Fill it in and give it to `inquit train
    space`. The default seed words name rooms and public places.

    \b
    inquit sample emma.inquit -n 200 --words garden,lawn,shrubbery -o sample.xlsx
    """
    from inquit.measures.space.sample import draw

    check_output(output, overwrite)
    sample = draw(((name, book.tables) for name, book in each_book(out)), count, seed, words, seeded, size)
    by_word = sample["seed_word"].count()
    if sample.height < count:
        warn(f"There are only {sample.height:,} passages, and all are drawn.")
    elif by_word < round(count * seeded):
        warn(f"Only {by_word:,} passages hold a seed word, so more are drawn at random.")
    deliver(sample, output, overwrite)
