"""The tagger's gold sets as word pieces with labels: EWT, SemCor, LitBank and the domestic passages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing
from inquit.evaluate.litbank import Excerpt, read_excerpt
from inquit.pipeline.tagging import tables_for_text
from inquit.readers.decoding import read_text
from inquit.runtime import bundle
from inquit.runtime.pieces import Pieces, split
from inquit.runtime.plain import plain

IGNORED = -100
SETTINGS = ("other", "domestic", "trash")
_SEMCOR = re.compile(r"<p |<wf ([^>]*)>(.*?)</wf>|<punc>(.*?)</punc>")


@dataclass(frozen=True)
class Labelled:
    """A word's labels sit on its first piece, and the rest are IGNORED. A `head` is the row of a piece."""

    pieces: Pieces
    sentence: NDArray[np.int64]
    labels: dict[str, NDArray[np.int64]]


def labelled(text: str, words: pl.DataFrame | None = None) -> Labelled:
    """`words` has a `start` and a column for each kind of label; its `head` is the head's `start`."""
    tables = tables_for_text(text, [match.span() for match in re.finditer(r"\S(?:.*\S)?", text)])
    pieces = split(plain(text, tables["sentences"], tables["quoted"]), tables["paragraphs"], tables["quoted"])
    sentence = containing(tables["sentences"], pieces.offset)
    if words is None:
        return Labelled(pieces, sentence, {})

    def piece(offsets: pl.Series) -> NDArray[np.int64]:
        return np.searchsorted(
            pieces.offset, pieces.offset[(np.searchsorted(pieces.offset, offsets, "right") - 1).clip(0)]
        )

    rows, first = np.unique(piece(words["start"]), return_index=True)
    labels = {}
    for column in words.drop("start"):
        labels[column.name] = np.full(len(pieces.ids), IGNORED)
        labels[column.name][rows] = (piece(column) if column.name == "head" else _numbers(column))[first]
    return Labelled(pieces, sentence, labels)


def _numbers(column: pl.Series) -> NDArray[np.int64]:
    numbers = {label: number for number, label in enumerate(bundle.labels()[column.name])}
    return column.replace_strict(numbers, default=IGNORED, return_dtype=pl.Int64).to_numpy()


def ewt(file: Path) -> Labelled:
    text, rows, relations = "", [], bundle.labels()["dep"]
    for block in read_text(file).strip().split("\n\n"):
        if "# newpar" in block or "# newdoc" in block:
            text += "\n\n"
        words = []
        for word, spaced in _conllu_words(block):
            words.append((len(text), word))
            text += word[1].replace("_", "-") + " " * spaced
        for start, (number, _, _, upos, xpos, _, head, relation, *_) in words:
            dep = next(name for name in (relation, relation.split(":")[0], "dep") if name in relations)
            rows.append(
                (
                    start,
                    upos,
                    xpos,
                    dep,
                    words[(int(head) or int(number)) - 1][0],
                    "start" if number == "1" else "inside",
                )
            )
    return labelled(text, pl.DataFrame(rows, ["start", "upos", "xpos", "dep", "head", "sent"], orient="row"))


def _conllu_words(block: str) -> Iterator[tuple[list[str], bool]]:
    """Each word's fields, and whether a space follows it. The words of a contraction share its spacing."""
    contraction_ends, spacing = 0, ""
    for fields in (line.split("\t") for line in block.split("\n") if not line.startswith("#")):
        if "-" in fields[0]:
            contraction_ends, spacing = int(fields[0].split("-")[1]), fields[9]
        elif "." not in fields[0]:
            number = int(fields[0])
            notes = spacing if number == contraction_ends else fields[9]
            yield fields, number >= contraction_ends and "SpaceAfter=No" not in notes


def semcor(file: Path) -> Labelled:
    text, rows, tight = "", [], True
    for match in _SEMCOR.finditer(read_text(file)):
        if match[0] == "<p ":
            text, tight = text + "\n\n", True
            continue
        sense = _supersense(match[1] or "")
        for at, word in enumerate((match[2] or match[3]).split("_")):
            text += "" if tight or re.match(r"[,.;:!?)]|n't$|'", word) else " "
            rows.append((len(text), f"{'I' if at else 'B'}-{sense}" if sense else "O"))
            text, tight = text + ('"' if word in ("``", "''") else word), word in ("``", "(")
    return labelled(text, pl.DataFrame(rows, ["start", "sense"], orient="row"))


def _supersense(attributes: str) -> str | None:
    """WordNet numbers its files of nouns and verbs from 3, in the order of the tagger's labels."""
    if name := re.search(r" pn=(person|group|location)", attributes):
        return f"noun.{name[1]}"
    file = re.search(r"lexsn=[12]:(\d\d)", attributes)
    return file and bundle.labels()["sense"][2 * (int(file[1]) - 3) + 1].removeprefix("B-")


def litbank(file: Path) -> Labelled:
    excerpt = read_excerpt(file)
    words = excerpt.tokens.select("start", entity=_entities(excerpt))
    events = read_text(file.parents[2] / "events" / "tsv" / f"{file.stem}.tsv").split("\n")
    marks = [line.split("\t")[1] for line in events if line.strip()]
    return labelled(excerpt.text, words.with_columns(event=pl.Series(marks)) if len(marks) == len(words) else words)


def _entities(excerpt: Excerpt) -> pl.Series:
    """Flat BIO labels, in which the innermost mention wins."""
    labels = np.full(len(excerpt.tokens), "O", object)
    mentions = excerpt.mentions.sort(pl.col("start") - pl.col("end"))
    first, last = containing(excerpt.tokens, mentions["start"]), containing(excerpt.tokens, mentions["end"] - 1)
    for start, end, category, form in zip(first, last, mentions["category"], mentions["form"], strict=True):
        labels[start : end + 1] = f"I-{category}-{form}"
        labels[start] = f"B-{category}-{form}"
    return pl.Series(labels.tolist())


def passages(rows: Iterable[tuple[str, str]]) -> list[Labelled]:
    """Passages with their setting, which is one label for all their pieces."""
    return [
        replace(labelled(" ".join(text.split())), labels={"setting": np.array([SETTINGS.index(label)])})
        for text, label in rows
        if re.search(r"[^\W_]", text)
    ]
