"""The books that the linker learns from, prepared by the product's own stages and kept in a folder."""

import logging
import pickle
from collections.abc import Iterator
from pathlib import Path

from inquit.core.tables import Tables
from inquit.evaluate import litbank, pdnc
from inquit.pipeline import speakers
from inquit.pipeline.stage import Context
from inquit.readers.pdnc import Novel, read_novel
from inquit.runtime import engine
from inquit.store.files import write_file
from training import splits
from training.linker import examples, scenes, teacher
from training.linker.examples import Example
from training.linker.lesson import from_lesson
from training.prepared import kept_before

log = logging.getLogger("training")


def gold(data: Path, folder: Path, context: Context) -> dict[str, list[Example]]:
    """Each PDNC novel twice, with the cast that the product finds and with the gold cast given; and LitBank."""
    folder.mkdir(exist_ok=True)
    for source in splits.training_novels(data):
        files = [folder / f"pdnc-{source.name}-{given}.npz" for given in ("text", "cast")]
        if not files[-1].exists():
            log.info("preparing %s", source.name)
            for file, novel in zip(files, prepared(source, context), strict=True):
                examples.from_pdnc(*novel).save(file)
    for source in splits.training_excerpts(data):
        if not (file := folder / f"litbank-{source.stem}.npz").exists():
            excerpt = litbank.read_excerpt(source)
            examples.from_litbank(excerpt, litbank.prepare(excerpt, context)).save(file)
    return {name: list(map(Example.load, sorted(folder.glob(f"{name}-*.npz")))) for name in ("pdnc", "litbank")}


def taught(data: Path, novels: list[Path], folder: Path, graph: Path, context: Context) -> dict[str, list[Example]]:
    """The novels and the lessons' books, as the linker in `graph` labels them; and the lessons, whose gaps it fills."""

    def by_the_linker(novel: Path) -> Example:
        if not (file := folder / f"{graph.stem}-{novel.stem}.npz").exists():
            log.info("labelling %s", novel.stem)
            tables = kept_before(speakers.STAGE, novel, folder, context)
            teacher.from_unlabelled(engine.session(graph), tables).save(file)
        return Example.load(file)

    labelled = scenes.labelled_books(data, scenes.LESSONS)
    unlabelled = {novel: by_the_linker(novel) for novel in [*novels, *labelled]}
    lessons = [
        from_lesson(file, kept_before(speakers.STAGE, novel, folder, context), unlabelled[novel])
        for novel, file in labelled.items()
    ]
    return {"unlabelled": list(unlabelled.values()), "lessons": lessons}


def kept_novel(source: Path, folder: Path, context: Context) -> tuple[Novel, Tables]:
    """A PDNC novel as far as the speakers stage, from its text alone."""
    novel, kept = read_novel(source), folder / f"{source.name}-before-{speakers.STAGE.name}.pickle"
    if not kept.exists():
        log.info("preparing %s", source.name)
        folder.mkdir(parents=True, exist_ok=True)
        write_file(kept, pickle.dumps(pdnc.prepare(novel, "text", context)))
    return novel, pickle.loads(kept.read_bytes())


def prepared(folder: Path, context: Context) -> Iterator[tuple[Novel, Tables]]:
    """A PDNC novel as far as the cast stage: from its text alone, and then with its cast given."""
    novel, tables = read_novel(folder), None
    for given in ("text", "cast"):
        yield novel, (tables := pdnc.prepare(novel, given, context, tables))
