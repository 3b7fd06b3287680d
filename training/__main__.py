"""Rebuild the tagger and the linker from the public data, and write them into the package's model folder.

DATA holds the folders pdnc, litbank, ewt, semcor, domestic and british. WORK keeps the checkpoints and the prepared
examples: the same command goes on from where it stopped.
"""

import json
import logging
import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click
import torch
from safetensors.torch import load_file, save_file

from inquit import readers
from inquit.annotate import pipeline, speakers
from inquit.annotate.speakers import conversation
from inquit.annotate.stage import Context
from inquit.cli.output import print_table
from inquit.core.tables import Tables
from inquit.evaluate import litbank, pdnc
from inquit.readers.decoding import read_text
from inquit.readers.pdnc import Novel, read_novel
from inquit.runtime import bundle, engine, linker
from inquit.store.files import write_file
from training import parity, splits
from training.linker import calibrate, examples, teacher
from training.linker import export as linker_export
from training.linker import fit as linker_fit
from training.linker.examples import Example
from training.linker.network import Linker
from training.tagger import corpora, score
from training.tagger import export as tagger_export
from training.tagger import fit as tagger_fit
from training.tagger.network import Tagger

STORY = Path(__file__).parent.parent / "examples" / "the-weir.txt"
TEACHER_SHARE = 0.25  # of the linker's steps
log = logging.getLogger("training")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--tagger-steps", type=click.IntRange(0), default=3000, show_default=True, help="0 keeps the package's tagger."
)
@click.option(
    "--tagger-from", type=click.Path(exists=True, dir_okay=False), help="Safetensors to start from, in place of MiniLM."
)
@click.option(
    "--linker-steps", type=click.IntRange(0), default=4900, show_default=True, help="0 keeps the package's linker."
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the models here, and leave the package's alone.",
)
@click.option(
    "--device", default="cuda" if torch.cuda.is_available() else "cpu", show_default=True, help="A torch device."
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def main(
    data: Path,
    work: Path,
    tagger_steps: int,
    tagger_from: str | None,
    linker_steps: int,
    out: Path | None,
    device: str,
    seed: int,
) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    log.setLevel(logging.INFO)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    work.mkdir(parents=True, exist_ok=True)
    if out:
        bundle.FOLDER = shutil.copytree(bundle.FOLDER, out, dirs_exist_ok=True)
    tagger = Tagger(pretrained=not tagger_from)
    if tagger_from:
        tagger.load_state_dict(load_file(tagger_from))
    if tagger_steps:
        tagger = tagger_fit.fit(
            tagger, tagger_fit.read_sources(data), tagger_steps, work / "tagger.pt", seed, device
        ).cpu()
        save_file(tagger.state_dict(), work / "tagger.safetensors")
        ship_tagger(tagger)
    if tagger_steps or tagger_from:
        graphs = {name: score.in_onnx(bundle.path(name)) for name in parity.LEAST_AGREEMENT}
        print_table(score.compare(data, {"torch": score.in_torch(tagger)} | graphs))
    if linker_steps:
        make_linker(data, work, tagger.enc.get_input_embeddings().weight.detach(), linker_steps, device, seed)


def ship_tagger(network: Tagger) -> None:
    blocks = [block for _, block in score.blocks(corpora.labelled(re.sub(r"(?<=\S)\n(?=\S)", " ", read_text(STORY))))]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        tagger_export.export(network, blocks, Path(scratch))
        for name, least in parity.LEAST_AGREEMENT.items():
            agreement = parity.tagger_agreement(network, Path(scratch) / name, blocks)
            _require(agreement >= least, f"{name} agrees with torch on {agreement:.1%} of the labels.")
        shutil.copytree(scratch, bundle.FOLDER, dirs_exist_ok=True)


def make_linker(data: Path, work: Path, embeddings: torch.Tensor, steps: int, device: str, seed: int) -> None:
    """Train on the gold sets; let that linker label some more novels; and train on them all."""
    sources = prepare_examples(data, work / "examples")
    held_out = [next(_prepared(folder)) for folder in splits.held_out_novels(data)]
    windows = [example.script.window(linker.WINDOW, 2 * linker.WINDOW) for example in sources["pdnc"]]
    torch.manual_seed(seed)
    network = linker_fit.fresh(embeddings, [example for found in sources.values() for example in found])

    def trained(start: Linker, name: str, count: int) -> tuple[Linker, Path, conversation.Weights]:
        result, graph = linker_fit.fit(start, sources, count, work / f"{name}.pt", seed, device), work / f"{name}.onnx"
        linker_export.export(result, windows[0], graph)
        gap = parity.linker_gap(result, graph, windows)
        _require(gap <= parity.GREATEST_GAP, f"The {name}'s probabilities differ from torch's by {gap:.4f} on average.")
        cases = [calibrate.case(engine.session(graph), *novel) for novel in held_out]
        return result.requires_grad_(), graph, calibrate.calibrate(cases)

    first = max(round(steps * TEACHER_SHARE), 1)
    network, graph, weights = trained(network, "teacher", first)
    sources["unlabelled"] = [
        _taught(novel, graph, weights, work / "examples") for novel in splits.unlabelled_novels(data)
    ]
    _, graph, weights = trained(network, "linker", max(steps - first, 1))
    shutil.copy(graph, bundle.FOLDER)
    write_file(bundle.FOLDER / conversation.FILE, json.dumps(asdict(weights), indent=2) + "\n")


def _taught(novel: Path, graph: Path, weights: conversation.Weights, folder: Path) -> Example:
    if not (file := folder / f"unlabelled-{novel.stem}.npz").exists():
        log.info("labelling %s", novel.stem)
        tables = readers.read(novel).tables
        for stage in pipeline.STAGES[: pipeline.STAGES.index(speakers.STAGE)]:
            tables = tables.replace(**stage.run(tables, Context(torch.get_num_threads())))
        teacher.from_unlabelled(engine.session(graph), weights, tables).save(file)
    return Example.load(file)


def prepare_examples(data: Path, folder: Path) -> dict[str, list[Example]]:
    """Each PDNC novel twice, with the cast that the product finds and with the gold cast given; and LitBank."""
    folder.mkdir(exist_ok=True)
    for source in splits.training_novels(data):
        files = [folder / f"pdnc-{source.name}-{given}.npz" for given in ("text", "cast")]
        if not files[-1].exists():
            log.info("preparing %s", source.name)
            for file, prepared in zip(files, _prepared(source), strict=True):
                examples.from_pdnc(*prepared).save(file)
    for source in splits.training_excerpts(data):
        if not (file := folder / f"litbank-{source.stem}.npz").exists():
            excerpt = litbank.read_excerpt(source)
            examples.from_litbank(excerpt, litbank.prepare(excerpt, Context(torch.get_num_threads()))).save(file)
    return {name: list(map(Example.load, sorted(folder.glob(f"{name}-*.npz")))) for name in ("pdnc", "litbank")}


def _prepared(folder: Path) -> Iterator[tuple[Novel, Tables]]:
    novel, tables = read_novel(folder), None
    for given in ("text", "cast"):
        yield novel, (tables := pdnc.prepare(novel, given, Context(torch.get_num_threads()), tables))


def _require(holds: bool, finding: str) -> None:
    log.info(finding)
    if not holds:
        raise click.ClickException("The export is too far from torch, so the models are left as they were.")


if __name__ == "__main__":
    main()
