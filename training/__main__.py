"""Rebuild the tagger and the linker from the public data, and write them into the package's model folder.

DATA holds the folders pdnc, litbank, ewt, semcor, domestic, british, unlabelled and shelf. WORK keeps the checkpoints
and the prepared examples: the same command goes on from where it stopped.
"""

import logging
import re
import shutil
import tempfile
from pathlib import Path

import click
import torch
from safetensors.torch import save_file

from inquit.cli.output import print_table
from inquit.readers.decoding import read_text
from inquit.runtime import bundle
from training import parity, splits
from training.linker.making import make_linker
from training.tagger import corpora, fiction, score
from training.tagger import export as tagger_export
from training.tagger import fit as tagger_fit
from training.tagger.corpora import Labelled
from training.tagger.distil import distil
from training.tagger.network import TEACHER, Tagger, load

STORY = Path(__file__).parent.parent / "examples" / "the-weir.txt"
COMPARED_EVERY = 20  # blocks of the fiction that is kept out


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--teacher-steps", type=click.IntRange(1), default=3000, show_default=True, help="For the tagger's teacher."
)
@click.option(
    "--teacher",
    "teacher_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The safetensors of a teacher that is already trained.",
)
@click.option(
    "--tagger-steps", type=click.IntRange(0), default=1500, show_default=True, help="0 keeps the package's tagger."
)
@click.option(
    "--linker-steps", type=click.IntRange(0), default=33000, show_default=True, help="0 keeps the package's linker."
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
    teacher_steps: int,
    teacher_file: Path | None,
    tagger_steps: int,
    linker_steps: int,
    out: Path | None,
    device: str,
    seed: int,
) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("training").setLevel(logging.INFO)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    work.mkdir(parents=True, exist_ok=True)
    if out:
        bundle.FOLDER = shutil.copytree(bundle.FOLDER, out, dirs_exist_ok=True)
    teacher = load(teacher_file, TEACHER) if teacher_file else Tagger(pretrained=True)
    embeddings = teacher.enc.get_input_embeddings().weight.detach().clone()  # MiniLM's: the teacher leaves them alone
    if tagger_steps:
        gold = tagger_fit.read_sources(data)
        if not teacher_file:
            teacher = tagger_fit.fit(teacher, gold, teacher_steps, work / "teacher.pt", seed, device).cpu()
            save_file(teacher.state_dict(), work / "teacher.safetensors")
        make_tagger(data, work, teacher.requires_grad_(), gold, tagger_steps, device, seed)
    if linker_steps:
        make_linker(data, work, embeddings, linker_steps, device, seed)


def make_tagger(
    data: Path, work: Path, teacher: Tagger, gold: dict[str, list[Labelled]], steps: int, device: str, seed: int
) -> None:
    """Distil the teacher into the smaller tagger that ships, and print the scores of both."""
    blocks = fiction.blocks(splits.fiction(data), work / "fiction.pickle")
    student = distil(teacher, blocks, gold, steps, work / "student.pt", seed, device).cpu()
    save_file(student.state_dict(), work / "student.safetensors")
    ship_tagger(student)
    graphs = {name: score.in_onnx(bundle.path(name)) for name in parity.LEAST_AGREEMENT}
    print_table(score.compare(data, {"teacher": score.in_torch(teacher), "student": score.in_torch(student)} | graphs))
    unseen = fiction.blocks(splits.fiction(data, dev=True), work / "fiction-dev.pickle")
    print_table(score.likeness(teacher, bundle.path("tagger.onnx"), unseen[::COMPARED_EVERY]))


def ship_tagger(network: Tagger) -> None:
    blocks = [block for _, block in score.blocks(corpora.labelled(re.sub(r"(?<=\S)\n(?=\S)", " ", read_text(STORY))))]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        tagger_export.export(network, blocks, Path(scratch))
        for name, least in parity.LEAST_AGREEMENT.items():
            agreement = parity.tagger_agreement(network, Path(scratch) / name, blocks)
            parity.require(agreement >= least, f"{name} agrees with torch on {agreement:.1%} of the labels.")
        shutil.copytree(scratch, bundle.FOLDER, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
