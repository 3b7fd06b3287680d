"""Unlabelled fiction, cut into the blocks that the tagger reads."""

import pickle
from collections.abc import Iterable
from pathlib import Path

from inquit import readers
from inquit.core.spans import containing, texts
from inquit.runtime.tagger import PieceBlock
from inquit.store.files import write_file
from training.tagger import corpora, score

EXCERPT = 90_000  # characters from the middle of each work: many styles teach more than a few whole books


def excerpt(file: Path) -> str:
    """The paragraphs in the middle of a work, one to a line."""
    tables = readers.read(file).tables
    paragraphs, middle = tables["paragraphs"], len(tables.text) // 2
    in_body = containing(tables["chapters"], paragraphs["start"]) >= 0
    is_near = ((paragraphs["start"] - middle).abs() < EXCERPT // 2).to_numpy()
    return "\n\n".join(texts(tables.text, paragraphs.filter(in_body & is_near)).str.replace_all(r"\s+", " "))


def blocks(files: Iterable[Path], kept: Path) -> list[PieceBlock]:
    """The blocks of each work's excerpt. They are kept in the file `kept`."""
    if not kept.exists():
        found = [block for file in files for _, block in score.blocks(corpora.labelled(excerpt(file)))]
        write_file(kept, pickle.dumps(found))
    return pickle.loads(kept.read_bytes())
