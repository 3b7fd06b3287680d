"""Fit the models of whereabouts and of scenes, write them into the package's model folder, and score them."""

from pathlib import Path

import click
import polars as pl

from inquit.cli.output import print_table
from inquit.core.tables import Tables
from inquit.corrections.resolve import resolve
from inquit.evaluate.recording import record
from inquit.pipeline import places
from inquit.pipeline.places.linear import RELATIONS_FILE, SCENES_FILE
from inquit.pipeline.places.reading import Reading
from inquit.pipeline.stage import Context
from inquit.store import folder
from training.places import books, names, relations, scenes, scoring
from training.places.examples import Example
from training.places.labels import read_labels, runs_of, scenes_of
from training.places.linear import write_models

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("fit")
@click.argument("data", type=FOLDER)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
def fit(data: Path, work: Path) -> None:
    """Fit every model. DATA holds the folders places, british, unlabelled and shelf. WORK keeps the analyses."""
    scene_labels, lead_ins, run_labels = (read_labels(split) for split in ("train", "lead-ins", "runs-train"))
    analyses = books.for_training(data, work)
    name_model = names.fit(analyses)
    examples = {
        name: Example(
            Reading(tables, name_model),
            scenes_of(lead_ins.get(name, []) + scene_labels.get(name, []), resolve(tables)),
            runs_of(run_labels.get(name, []), tables.text),
        )
        for name, tables in analyses.items()
    }
    write_models(SCENES_FILE, {"name": name_model, **scenes.fit(list(examples.values()))})
    write_models(RELATIONS_FILE, {"relation": relations.fit(data / "places", examples)})


@main.command("score")
@click.argument("analyses", metavar="BOOKS", type=FOLDER)
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", help="Read the errors only of dev.")
def score(analyses: Path, split: str) -> None:
    """Score the shipped models, and record the figures of the test. BOOKS holds the labelled novels, analysed."""
    judged = []
    for name, labels in read_labels(split).items():
        tables = _with_new_places(analyses / f"{name}.inquit")
        judged.append(scoring.judge(tables, scenes_of(labels, tables)))
    figures = scoring.figures(pl.concat(judged))
    print_table(figures)
    runs = []
    for name, labels in read_labels(f"runs-{split}").items():
        tables = _with_new_places(analyses / f"{name}.inquit")
        runs.append({"book": name, **scoring.run_figures(tables, runs_of(labels, tables.text))})
    print_table(pl.DataFrame(runs))
    if split == "test":
        record("scenes", figures, "python -m training.places score BOOKS")
        record("named_places", pl.DataFrame(runs), "python -m training.places score BOOKS")


def _with_new_places(path: Path) -> Tables:
    if not path.exists():
        raise click.ClickException(f"{path.parent} has no {path.name}.")
    tables = folder.read(path).tables
    return resolve(tables.replace(**places.find_places(tables, Context())))


if __name__ == "__main__":
    main()
