"""Training the linker in generations, and fitting what is weighed after it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch

from inquit.evaluate import pdnc
from inquit.pipeline import speakers
from inquit.pipeline.speakers import conversation, weighing
from inquit.pipeline.stage import Context
from inquit.runtime import bundle, linker
from training import parity, splits
from training.linker import calibrate, cases, export, fit, loading, scenes, sources
from training.linker.cases import Case
from training.prepared import kept_before

GRAPH = "linker.onnx"
GENERATIONS = (0.03, 0.1, 0.2, 0.12, 0.55)  # the share of the steps that each takes


def make_linker(data: Path, work: Path, start: torch.Tensor | Path, steps: int, device: str, seed: int) -> None:
    """Train on the gold sets. Then, again and again, let the linker label more novels, and train it on them all.

    `start` is the word vectors for a new linker, or the file of an exported one, which gets one more generation, on the
    gold sets and the books that have lessons.
    """
    context, examples = Context(torch.get_num_threads()), work / "examples"
    books = sources.gold(data, examples, context)
    windows = [example.script.window(linker.WINDOW, 2 * linker.WINDOW) for example in books["pdnc"]]
    torch.manual_seed(seed)
    with on_trial(work / "models"):
        if isinstance(start, Path):
            network, plan = loading.load(start), [(1.0, fit.FURTHER)]
            books |= sources.taught(data, [], examples, start, context)
        else:
            network = fit.fresh(start, [example for found in books.values() for example in found])
            plan = [(share, fit.USUAL) for share in GENERATIONS[:-1]] + [(GENERATIONS[-1], fit.LAST)]
        for generation, (share, data_mix) in enumerate(plan, 1):
            graph, count = work / f"linker{generation}.onnx", max(round(steps * share), 1)
            network = fit.fit(network, books, count, graph.with_suffix(".pt"), seed + generation, device, data_mix)
            export.export(network.requires_grad_(), windows[0], graph)
            gap = parity.linker_gap(network, graph, windows)
            parity.require(gap <= parity.GREATEST_GAP, f"The linker's probabilities differ from torch's by {gap:.4f}.")
            refit(data, work, graph)
            if generation < len(plan):
                books |= sources.taught(data, splits.unlabelled_novels(data), examples, graph, context)
        shutil.copy(graph, bundle.path(GRAPH))


def refit(data: Path, work: Path, graph: Path) -> None:
    """Fit the decoder and the scorers to the linker in `graph`."""
    calibrate.refit(*labelled_cases(data, work / "examples", graph))


def labelled_cases(data: Path, folder: Path, graph: Path) -> tuple[list[Case], list[Case]]:
    """The books that the linker has seen, and those that it has not. Their analyses are kept in the folder."""
    context = Context(torch.get_num_threads())

    def of_pdnc(novels: list[Path]) -> list[Case]:
        return [cases.of_pdnc(*sources.kept_novel(novel, folder, context), graph, folder) for novel in novels]

    def of_scenes(labels: Path) -> list[Case]:
        return [
            cases.of_scenes(file, kept_before(speakers.STAGE, book, folder, context), graph, folder)
            for book, file in scenes.labelled_books(data, labels).items()
        ]

    seen = of_pdnc(pdnc.find_novels(data / "pdnc", names=splits.FOR_THE_CLUES)) + of_scenes(scenes.LESSONS)
    return seen, of_pdnc(splits.held_out_novels(data)) + of_scenes(scenes.SCENES)


@contextmanager
def on_trial(folder: Path) -> Iterator[None]:
    """Work on a copy of the models, and keep what is written there only if all goes well."""
    models, bundle.FOLDER = bundle.FOLDER, shutil.copytree(bundle.FOLDER, folder, dirs_exist_ok=True)
    try:
        yield
        for filename in (GRAPH, conversation.FILE, weighing.FILE):
            shutil.copy(folder / filename, models)
    finally:
        bundle.FOLDER = models
