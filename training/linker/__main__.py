"""Fit the decoder and the scorers again, as a new tagger or cast calls for, or go on training a linker.

DATA holds the folders pdnc, litbank, british, unlabelled and shelf. WORK keeps the checkpoints and the prepared books.
"""

import logging
from pathlib import Path

import click
import torch

from inquit.runtime import bundle
from training.linker.making import GRAPH, make_linker, on_trial, refit


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--linker-from",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An exported linker to train further. Without it, the package's linker stays as it is.",
)
@click.option("--steps", type=click.IntRange(1), default=2000, show_default=True, help="Of further training.")
@click.option("--device", default="cpu", show_default=True, help="A torch device.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def main(data: Path, work: Path, linker_from: Path | None, steps: int, device: str, seed: int) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X", level=logging.INFO)
    torch.set_flush_denormal(True)
    work.mkdir(parents=True, exist_ok=True)
    if linker_from:
        make_linker(data, work, linker_from, steps, device, seed)
    else:
        with on_trial(work / "models"):
            refit(data, work, bundle.path(GRAPH))


if __name__ == "__main__":
    main()
