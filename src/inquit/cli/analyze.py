"""`inquit analyze`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.llm_options import LlmOptions, llm_options
from inquit.cli.output import note, open_page, progress_bar, warn
from inquit.cli.types import paths_argument
from inquit.core.reading import KEPT_OPTIONS, ReadingOptions
from inquit.core.wording import counted

if TYPE_CHECKING:
    from inquit.book import Book

LEAST_TOLD = 0.01  # of the text
LEADING = 6


@click.command("analyze", short_help="Analyse a novel, or a folder of novels.")
@paths_argument("PATH...")
@click.option("-o", "--out", type=click.Path(path_type=Path), help="Folder for the results.  [default: NAME.inquit]")
@click.option("--cast", type=click.Path(path_type=Path), help="A table of names and aliases to start the cast from.")
@click.option("--metadata", type=click.Path(path_type=Path), help="A sheet of files with titles, authors and years.")
@click.option("--chapters", metavar="REGEX", help="What the chapter headings look like, if they are not found.")
@click.option(
    "--from",
    "annotated_by",
    type=click.Choice(["pdnc", "booknlp"], case_sensitive=False),
    help="Read that tool's folder, with its annotations.",
)
@click.option(
    "--stories/--no-stories",
    default=None,
    help="Whether the book is a collection of separate stories.  [default: guessed]",
)
@click.option(
    "--forget",
    metavar="OPTION",
    multiple=True,
    help=f"Drop an option that is kept from an earlier run: {', '.join(KEPT_OPTIONS)} or all.",
)
@click.option("--overwrite", is_flag=True, help="Replace a different, uncorrected book in the output folder.")
@click.option("--workers", type=click.IntRange(min=1), help="How many cores to use.  [default: all]")
@click.option("--dask", metavar="ADDRESS", help="Analyse a corpus on the cluster of this Dask scheduler.")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    metavar="SECONDS",
    help="Give up on a book of a corpus after this long without progress.  [default: 900]",
)
@click.option("--device", default="auto", show_default=True, help="Where the networks run: auto, cpu or gpu.")
@click.option("--open", "open_report", is_flag=True, help="Open the report in the browser when it is ready.")
@llm_options
def command(
    paths: tuple[Path, ...],
    out: Path | None,
    cast: Path | None,
    metadata: Path | None,
    chapters: str | None,
    annotated_by: str | None,
    stories: bool | None,
    forget: tuple[str, ...],
    overwrite: bool,
    workers: int | None,
    dask: str | None,
    timeout: float | None,
    device: str,
    open_report: bool,
    llm: LlmOptions | None,
) -> None:
    """Find the cast, the speakers and the settings of a novel.

    PATH is a text, EPUB, HTML, TEI, Markdown, DOCX or PDF file. Several files, or a folder, make a corpus.
    A second run with the same output redoes only what is out of date, and keeps your corrections and options.
    """
    from inquit.batch.request import CorpusRequest, makes_corpus
    from inquit.store.folder import REPORT

    if dask or makes_corpus(paths, out, annotated_by):
        from inquit.batch.executors import RunOptions
        from inquit.cli.analyze_corpus import analyze_many

        reading = ReadingOptions.of(chapters, annotated_by, stories)
        request = CorpusRequest.of(paths, out, metadata=metadata, cast=cast, reading=reading, forget=forget)
        analyze_many(request, RunOptions(workers, dask, device, timeout or RunOptions.timeout), llm, open_report)
        return
    options = {"cast": cast, "metadata": metadata, "chapters": chapters, "annotated_by": annotated_by, "forget": forget}
    out = analyze_one(paths[0], out, **options, stories=stories, overwrite=overwrite, threads=workers, device=device)
    if llm:
        llm.run([out])
    if open_report:
        open_page(out / REPORT)


def analyze_one(path: Path, out: Path | None, **options: Any) -> Path:
    from inquit.book.analysis import analyze
    from inquit.store.folder import SUFFIX, is_book

    began = time.perf_counter()
    out = out or (path if is_book(path) else Path(path.resolve().stem + SUFFIX))
    with progress_bar() as progress:
        book = analyze(path, out, progress=progress, warn=warn, **options)
    summarise(book, out, time.perf_counter() - began)
    return out


def summarise(book: "Book", out: Path, seconds: float) -> None:
    import polars as pl

    from inquit.measures import doubt
    from inquit.store.folder import REPORT

    for message in (*book.warnings, *book.misfits, *doubt.warnings(book.tables)):
        warn(message)
    cast, quotations = book.characters, book.tables["quotations"]
    counts = {
        "word": int(book.chapters["words"].sum()),
        "chapter": book.chapters.height,
        "character": cast.height,
        "quotation": quotations.height,
    }
    note(f"{book.title}: " + ", ".join(counted(n, thing) for thing, n in counts.items()))
    unread = book.structure.filter(pl.col("kind") != "heading", pl.col("words") > 0)
    words_aside = unread.group_by("kind", maintain_order=True).agg(pl.sum("words")).rows()
    lines = {
        "Stories": _stories(book),
        "Leading": cast["name"].head(LEADING).to_list(),
        "Told by": _tellers(book),
        "Set aside": [f"{kind.replace('_', ' ')} ({words:,} words)" for kind, words in words_aside],
        "Options": _options_in_force(book),
    }
    for label, items in lines.items():
        if items:
            note(f"  {label + ':':<11}{', '.join(items)}")
    if questions := doubt.weighty(book.tables, book.doubts("cast", None))["question"].to_list():
        note(f"  {'Unsure:':<11}{counted(len(questions), 'weighty doubt')} about the cast. {questions[0]}")
        note(f"  {'':<11}To see them: inquit correct {out} doubts --kind cast")
    note(f"Done in {seconds:.1f} s. Open {out / REPORT}, or run `inquit serve` on {out} to correct it.")


def _tellers(book: "Book") -> list[str]:
    """Whoever tells most comes first, so that one short tale does not pass for the book's narration."""
    from inquit.core.tellings import shares_told

    if not (shares := shares_told(book.tables)):
        return []
    shares["no character"] = 1 - sum(shares.values())
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)
    chief = {name: shares[name] for name in ranked[:LEADING] if shares[name] >= LEAST_TOLD}
    return [f"{name} ({share:.0%})" for name, share in chief.items()] if len(chief) > 1 else list(chief)


def _stories(book: "Book") -> list[str]:
    from inquit.core.stories import is_collection

    if not is_collection(book.tables):
        return []
    return [f"{book.stories.height}, each with its own cast. If this is one story, add --no-stories."]


def _options_in_force(book: "Book") -> list[str]:
    """As they would be typed, whether they were given now or are kept from an earlier run."""
    sheet = book.analysis.files.get("metadata")
    values = book.analysis.settings | {"metadata": sheet and sheet.name}
    flags = {"--stories yes": "--stories", "--stories no": "--no-stories"}
    typed = (f"--{name} {values[name]}" for name in KEPT_OPTIONS if values.get(name))
    return [flags.get(option, option) for option in typed]
