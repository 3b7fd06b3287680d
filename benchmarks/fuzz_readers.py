"""Feed each parser damaged files, and report whatever is neither read nor refused in one line.

python -m benchmarks.fuzz_readers [--seconds 30] [--seed 0] [PARSER...]

The seconds are of CPU, for each parser. Each file that shows a fault is kept, and the exit status is then 1.
"""

import argparse
import io
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import xlsxwriter

import inquit
from benchmarks.reading import forms
from inquit.errors import InquitError
from inquit.pipeline import quoted, sentences
from inquit.pipeline.stage import Context
from inquit.readers import read
from inquit.readers.annotated import read_annotated
from inquit.readers.cast import read_cast
from inquit.readers.lexicon import read_lexicon
from inquit.readers.metadata_sheet import read_metadata
from inquit.readers.passages import read_labelled
from inquit.readers.wordlists import read_themes
from tests.readers import books

STORY = Path(__file__).parent.parent / "examples" / "the-weir.txt"
SLOW = 2.0  # seconds of CPU
_WORDS = """" ' “ ” ‘ ’ « » — -- _ * [ ] < > & &amp; &#0; ¬ . , ; CHAPTER II BOOK CONTENTS PREFACE [Illustration
<q> </q> <p> </p> <br/> <note> <div> </div> <pre> <h2> <w>a</w> <l> <said> </said> <head> <hgroup> <nav> # ---
Dear Yours, 42"""
PIECES = [piece.encode() for piece in (*_WORDS.split(), "\n", "\n\n", "\f", "\t", " ", books.START, books.END)]


SHEETS = {
    read_cast: [["name", "aliases", "gender"], ["Hester", "Hetty; Miss Vane", "F"], ["Giles", "", "male"]],
    read_lexicon: [["word", "valence", "arousal", "dominance"], ["weir", 0.4, 0.5, 0.6], ["mill", 0.7, 0.1, 0.3]],
    read_metadata: [["file", "title", "author", "year", "volume"], ["weir.txt", "The Weir", "Vane, Ruth", 1853, "II"]],
    read_labelled: [["passage", "label"], ["She lit the fire.", "home"], ["The road was wet.", "other"]],
    read_themes: [["theme", "word"], ["water", "weir"], ["work", "mill*"]],
}
BOOKS = {
    "text": ("text.txt",),
    "ocr": ("ocr.txt", "book.pdf"),
    "html": ("book.html", "book.epub", "book.md"),
    "tei": ("book.xml", "spoken.xml"),
    "docx": ("book.docx",),
}
PARSERS = (*BOOKS, "sheets", "annotated")


@dataclass(frozen=True)
class Sample:
    """A sound file, and what reads it once it is damaged."""

    path: Path
    content: bytes
    use: Callable[[], object]


def samples(parser: str, folder: Path) -> list[Sample]:
    if parser == "sheets":
        return [sample for reader, rows in SHEETS.items() for sample in _sheets(folder / reader.__name__, reader, rows)]
    book, story = inquit.analyze(STORY), STORY.read_text(encoding="utf-8")
    if parser == "annotated":
        exported = {kind: book.export(kind, folder / kind) for kind in ("pdnc", "booknlp")}
        return [
            Sample(file, file.read_bytes(), partial(read_annotated, path, kind))
            for kind, path in exported.items()
            for file in sorted(path.glob("[!.]*"))
        ]
    files = forms(story[:2500] + story[-2500:]) | {"spoken.xml": book.export("tei", folder / "whole.xml").read_bytes()}
    return [Sample(folder / name, files[name], partial(use_book, folder / name)) for name in BOOKS[parser]]


def _sheets(stem: Path, reader: Callable[[Path], object], rows: list[list]) -> list[Sample]:
    workbook = io.BytesIO()
    with xlsxwriter.Workbook(workbook) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    text = "A title\n\n" + "".join(";".join(f'"{cell}"' for cell in row) + "\n" for row in rows)
    files = {stem.with_suffix(".csv"): text.encode(), stem.with_suffix(".xlsx"): workbook.getvalue()}
    return [Sample(path, content, partial(reader, path)) for path, content in files.items()]


def damage(data: bytes, chance: random.Random) -> bytes:
    if data.startswith(b"PK") and chance.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice(list(members))
        return books.zipped(members | {name: damage(members[name], chance)})
    edited = bytearray(data)
    edges = [found.end() for found in re.finditer(rb"[>\n ]", data)] or [0]
    for _ in range(chance.choice((1, 2, 5, 30))):
        at = chance.choice(edges) if chance.random() < 0.7 else chance.randrange(len(edited) + 1)
        other = chance.randrange(len(edited) + 1)
        new = chance.choice(
            (chance.choice(PIECES), chance.choice(PIECES), b"", edited[other : other + 80], chance.randbytes(1))
        )
        edited[at : at + chance.choice((0, 0, 1, 10, 300))] = new * chance.choice((1, 1, 1, 3, 500))
    return bytes(edited)


def use_book(path: Path) -> None:
    tables = read(path).tables
    for stage in (sentences.STAGE, quoted.STAGE):
        stage.run(tables, Context())


def fault(use: Callable[[], object]) -> str | None:
    began = time.process_time()
    try:
        use()
    except InquitError:
        pass
    except BaseException as error:  # A panic in a compiled library is no Exception.
        if isinstance(error, KeyboardInterrupt):
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    return "slow" if time.process_time() - began > SLOW else None


def fuzz(parser: str, folder: Path, seconds: float, chance: random.Random) -> set[str]:
    sound, faults, runs = samples(parser, folder), set(), 0
    until = time.process_time() + seconds
    while time.process_time() < until:
        sample, runs = chance.choice(sound), runs + 1
        sample.path.write_bytes(damage(sample.content, chance))
        if (found := fault(sample.use)) and found not in faults:
            faults.add(found)
            print(f"{found}: {shutil.copy(sample.path, folder / f'{runs}-{sample.path.name}')}", flush=True)
        sample.path.write_bytes(sample.content)
    print(f"{parser}: {runs:,} files, {len(faults)} faults", flush=True)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parsers", nargs="*", help=", ".join(PARSERS))
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    faults = [
        fuzz(name, Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-")), options.seconds, random.Random(options.seed))
        for name in options.parsers or PARSERS
    ]
    return any(faults)


if __name__ == "__main__":
    sys.exit(main())
