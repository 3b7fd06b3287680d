"""Each export, from Python and from the command line, and reading the annotated ones back."""

from functools import partial
from pathlib import Path

import inquit
from benchmarks.harness import Cases, command
from inquit import readers
from inquit.export.formats import FORMATS
from inquit.readers.annotated import read_annotated


def cases(source: Path, folder: Path, scratch: Path) -> Cases:
    for name, form in FORMATS.items():
        path = scratch / f"{name}{form.suffix}"
        yield "python", f"export {name}", partial(inquit.load(folder).export, name, path)
        yield "cli", f"export {name}", command("export", folder, "--to", name, "-o", path)
    yield "python", "read tei", partial(readers.read, scratch / "tei.xml")
    for kind in ("pdnc", "booknlp"):
        yield "python", f"read {kind}", partial(read_annotated, scratch / kind, kind)
    yield "python", "notebook card", inquit.load(folder)._repr_html_
