"""Feed each parser damaged files, and report whatever is neither read nor refused in one line.

python -m benchmarks.fuzz_readers [--seconds 30] [--seed 0] [FORMAT...]
"""

import argparse
import io
import random
import re
import sys
import tempfile
import time
import traceback
import zipfile
from pathlib import Path

import xlsxwriter

from benchmarks.reading import forms
from inquit.annotate import quoted, sentences
from inquit.annotate.stage import Context
from inquit.errors import InquitError
from inquit.readers import read
from inquit.readers.sheets import SHEET_SUFFIXES, read_sheet
from tests.readers import books

STORY = Path(__file__).parent.parent / "examples" / "the-weir.txt"
SLOW = 2.0  # seconds of CPU
_WORDS = """" ' “ ” ‘ ’ « » — -- _ * [ ] < > & &amp; &#0; ¬ . , ; CHAPTER II BOOK CONTENTS PREFACE [Illustration
<q> </q> <p> </p> <br/> <note> <div> </div> <pre> <h2> <w>a</w> <l> <said> </said> <head> <hgroup> <nav> # ---
Dear Yours, 42"""
PIECES = [piece.encode() for piece in (*_WORDS.split(), "\n", "\n\n", "\f", "\t", " ", books.START, books.END)]


def samples() -> dict[str, bytes]:
    story = STORY.read_text(encoding="utf-8")
    workbook = io.BytesIO()
    with xlsxwriter.Workbook(workbook) as book:
        book.add_worksheet().write_column(0, 0, ["name", "Hester", 1853])
    sheets = {
        "sheet.csv": b'Cast\n\nname;aliases\nHester;"Hetty; Miss Vane"\nGiles;\n',
        "sheet.xlsx": workbook.getvalue(),
    }
    return forms(story[:2500] + story[-2500:]) | sheets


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


def use(path: Path) -> None:
    if path.suffix in SHEET_SUFFIXES:
        read_sheet(path, {"name": []}, {"aliases": []}, headerless=("name",))
        return
    tables = read(path).tables
    for stage in (sentences.STAGE, quoted.STAGE):
        stage.run(tables, Context())


def fault(path: Path) -> str | None:
    began = time.process_time()
    try:
        use(path)
    except InquitError:
        pass
    except BaseException as error:  # A panic in a compiled library is no Exception.
        if isinstance(error, KeyboardInterrupt):
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    return "slow" if time.process_time() - began > SLOW else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    folder, faults = Path(tempfile.mkdtemp(prefix="fuzz-")), set()
    for name, sample in samples().items():
        if options.formats and Path(name).suffix[1:] not in options.formats:
            continue
        chance, runs, until = random.Random(options.seed), 0, time.monotonic() + options.seconds
        while time.monotonic() < until:
            runs += 1
            (folder / name).write_bytes(damage(sample, chance))
            if (found := fault(folder / name)) and found not in faults:
                faults.add(found)
                print(f"{found}: {(folder / name).rename(folder / f'{runs}-{name}')}")
        print(f"{name}: {runs} files")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
