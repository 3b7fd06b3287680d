"""Record which texts the models were made with, so that a methods paragraph can say if its book is among them.

python -m training.fingerprints DATA
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from inquit.core import training_texts
from inquit.core.training_texts import sentence_hashes
from inquit.evaluate import litbank, pdnc
from inquit.evaluate.space import gold
from inquit.readers.decoding import read_text
from training import splits
from training.cast.labels import labelled_novels
from training.linker import scenes
from training.places import books as places
from training.reported import labels as reported

KEPT, NEEDED = 24, 4  # sentences of a text, and how many of them a book must have
PER_PASSAGE = 2
BOILERPLATE = 3  # a sentence in so many texts is from a licence


def texts(data: Path) -> Iterator[tuple[str, Path]]:
    """Each text's file, after its use."""
    novels = {
        "trained": splits.training_novels(data),
        "decoder": splits.held_out_novels(data),
        "development": pdnc.find_novels(data / "pdnc", "dev"),
    }
    for use, folders in novels.items():
        yield from ((use, folder / "novel_text.txt") for folder in folders)
    yield from (("decoder", file) for file in scenes.labelled_books(data, scenes.SCENES))
    taught = [*splits.unlabelled_novels(data), *scenes.labelled_books(data, scenes.LESSONS)]
    yield from (("model-labelled", file) for file in taught)
    yield from (("cast", data / novel.file) for novel in labelled_novels())
    yield from (("excerpt", file.with_suffix(".txt")) for file in litbank.find_excerpts(data / "litbank", "all"))


def excerpted(data: Path) -> Iterator[tuple[str, Path]]:
    """More files, which take no part in finding the licence: many are among the `texts` too."""
    yield from (("tagger", file) for file in splits.fiction(data))
    yield from (("reported", data / file) for file in reported.runs_by_file(reported.NARRATION))
    yield from (("places", places.file_of(name, data)) for name in places.training_reaches())


def passages(data: Path) -> set[str]:
    """A few sentences of each labelled passage that the model of domestic space may have been fitted on."""
    sheets = [gold.read(data / "domestic", name) for name in ("training", "training trash", "by tagger")]
    found = (sorted(sentence_hashes(text))[:PER_PASSAGE] for sheet in sheets for text in sheet["text"])
    return {each for hashes in found for each in hashes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds pdnc/, litbank/, domestic/ and the novels")
    data = parser.parse_args().data
    hashed = [(use, sentence_hashes(read_text(file))) for use, file in texts(data)]
    counts = Counter(each for _, hashes in hashed for each in hashes)
    hashed += [(use, sentence_hashes(read_text(file))) for use, file in excerpted(data)]
    common = {each for each, count in counts.items() if count >= BOILERPLATE}
    entries = [(use, NEEDED, sorted(hashes - common)[:KEPT]) for use, hashes in hashed]
    entries.append(("passages", 1, sorted(passages(data) - common)))
    lines = [json.dumps({"use": use, "needed": needed, "hashes": " ".join(kept)}) for use, needed, kept in entries]
    training_texts.FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
