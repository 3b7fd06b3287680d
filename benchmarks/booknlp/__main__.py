"""Time `inquit analyze` beside BookNLP small, in one run and on one text (Linux or macOS).

Inquit is timed as a whole process, from start-up to the saved report. BookNLP is timed by `timer.py`, which runs its
pipeline with random weights, and leaves out its start-up. docs/methods/speed.md says how to set that up.
"""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import click
import polars as pl

from benchmarks.harness import usage_of
from inquit.book.analysis import usable_cores
from inquit.cli.output import print_table
from inquit.cli.recording import record_option
from inquit.evaluate import recording
from inquit.readers.decoding import read_text
from inquit.runtime.pieces import tokenizer

PATH = click.Path(exists=True, path_type=Path)
TIMER = Path(__file__).with_name("timer.py")


def write_vocabulary(file: Path) -> None:
    """BookNLP's networks read the word pieces of uncased BERT, as ours do."""
    numbers = tokenizer().get_vocab()
    file.write_text("".join(f"{piece}\n" for piece in sorted(numbers, key=numbers.get)), encoding="utf-8")


def time_booknlp(text: Path, python: Path, spacy_model: str) -> dict[str, float]:
    vocab = text.with_name("vocab.txt")
    write_vocabulary(vocab)
    options = ["--model", "small", "--threads", str(usable_cores()), "--vocab", vocab, "--spacy-model", spacy_model]
    environment = os.environ | {"OMP_WAIT_POLICY": "PASSIVE"}
    report = json.loads(
        subprocess.run([python, TIMER, text, *options], env=environment, check=True, stdout=subprocess.PIPE).stdout
    )
    return {
        "seconds": report["wall_seconds"]["total"],
        "cpu_seconds": report["cpu_seconds"]["total"],
        "peak_mib": report["peak_rss_mib"],
    }


@click.command(help=__doc__)
@click.argument("novel", type=PATH)
@click.option("--venv", type=PATH, required=True, help="The virtual environment that has BookNLP.")
@click.option(
    "--spacy-model", default="en_core_web_sm", show_default=True, help="Its name in that environment, or a folder."
)
@click.option("--words", type=click.IntRange(1), help="Give both tools only the first so many words.")
@record_option
def main(novel: Path, venv: Path, spacy_model: str, words: int | None, record: str | None) -> None:
    kept = re.findall(r"\S+\s*", read_text(novel))[:words]
    with tempfile.TemporaryDirectory() as scratch:
        text = Path(scratch) / "novel.txt"
        text.write_text("".join(kept), encoding="utf-8")
        ours = usage_of("analyze", text, "-o", Path(scratch) / "novel.inquit")._asdict()
        theirs = time_booknlp(text, venv / "bin" / "python", spacy_model)
    table = pl.DataFrame([{"tool": "Inquit"} | ours, {"tool": "BookNLP small"} | theirs])
    seconds = pl.col("seconds")
    table = table.with_columns(words=len(kept), words_per_second=len(kept) / seconds, speed=theirs["seconds"] / seconds)
    print_table(table)
    if record:
        recording.record(record, table, source="python -m benchmarks.booknlp")


if __name__ == "__main__":
    main()
