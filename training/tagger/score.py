"""A tagger's scores on the dev sets, and how closely it follows its teacher on fiction that neither has seen."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray

from inquit.evaluate import litbank
from inquit.runtime import bundle, engine, tagger
from inquit.runtime.shapes import opens_paragraph
from inquit.runtime.tagger import COLUMNS, PieceBlock
from training.tagger import corpora
from training.tagger.corpora import IGNORED, Labelled
from training.tagger.fit import semcor_files
from training.tagger.network import Tagger

Labeller = Callable[[PieceBlock], NDArray[np.int64]]  # [words, COLUMNS and then the head]
Columns = dict[str, NDArray[np.int64]]


def in_torch(network: Tagger) -> Labeller:
    @torch.no_grad()
    def label(block: PieceBlock) -> NDArray[np.int64]:
        logits = {
            name: value.numpy()[block.words]
            for name, value in network(torch.tensor(block.ids), torch.tensor(block.shapes)).items()
        }
        sentence = block.sentence[block.words]
        arcs = np.where(sentence == sentence[:, None], logits["head"][:, block.words], -np.inf)
        return np.stack([scores.argmax(1) for scores in (*(logits[name] for name in COLUMNS), arcs)], axis=1)

    network.cpu().eval()
    return label


def in_onnx(graph: Path) -> Labeller:
    def label(block: PieceBlock) -> NDArray[np.int64]:
        tagged = tagger.tag_block(engine.session(graph), block)
        return np.c_[tagged.labels, tagged.heads].astype(np.int64)

    return label


def blocks(text: Labelled) -> list[tuple[int, PieceBlock]]:
    """The product's blocks, each with its first piece. The words are the labelled ones, or else all runs of letters."""
    words = _words(text)
    sentence = np.cumsum(text.labels["sent"] == 1) if "sent" in text.labels else text.sentence
    cuts = tagger.pack(sentence, opens_paragraph(text.pieces.shapes), words)
    found = [
        (
            a,
            PieceBlock(
                text.pieces.ids[a:b],
                text.pieces.shapes[a:b],
                sentence[a:b] - sentence[a],
                words[(words >= a) & (words < b)] - a,
            ),
        )
        for a, b in pairwise(cuts)
    ]
    return [(start, block) for start, block in found if len(block.words)]


def _words(text: Labelled) -> NDArray[np.int64]:
    if text.labels:
        return np.flatnonzero(next(iter(text.labels.values())) != IGNORED)
    return np.unique(text.pieces.at, return_index=True)[1]


def compare(data: Path, labellers: dict[str, Labeller]) -> pl.DataFrame:
    """Percentages: spans and events by F1, and the rest by accuracy."""
    ewt = [corpora.ewt(data / "ewt" / "dev.conllu")]
    excerpts = [corpora.litbank(file) for file in litbank.find_excerpts(data / "litbank")]
    senses = [corpora.semcor(file) for file in semcor_files(data, dev=True)]
    rows = []
    for name, labeller in labellers.items():
        (found, gold), mentions, sensed = (_run(labeller, texts) for texts in (ewt, excerpts, senses))
        attached = (found["head"] == gold["head"]) & (found["dep"] == gold["dep"])
        events = [columns["event"][mentions[1]["event"] != IGNORED] == 1 for columns in mentions]
        scores = {
            "mentions": _span_f1(*(columns["entity"] for columns in mentions)),
            "events": 2 * (events[0] & events[1]).sum() / (events[0].sum() + events[1].sum()),
            "upos": (found["upos"] == gold["upos"]).mean(),
            "las": attached.mean(),
            "subjects": attached[gold["dep"] == bundle.labels()["dep"].index("nsubj")].mean(),
            "supersenses": _span_f1(*(columns["sense"] for columns in sensed)),
        }
        rows.append({"tagger": name} | {measure: round(100 * float(score), 1) for measure, score in scores.items()})
    return pl.DataFrame(rows)


@torch.no_grad()
def likeness(teacher: Tagger, graph: Path, fiction: Sequence[PieceBlock]) -> pl.DataFrame:
    """Percentages: the words on which each label agrees, and the variance of the sentence vectors that is kept."""
    ours, theirs = (np.concatenate(list(map(label, fiction))) for label in (in_onnx(graph), in_torch(teacher)))
    shares = dict(zip((*COLUMNS, "head"), (ours == theirs).mean(axis=0), strict=True))
    errors, wanted = [], []
    for block in fiction:
        states = teacher.encode([torch.tensor(block.ids)], [torch.tensor(block.shapes)])[0].numpy()
        sums = tagger.tag_block(engine.session(graph), block).states
        for sentence in np.unique(block.sentence):
            members = states[block.sentence == sentence]
            wanted.append(members.mean(axis=0))
            errors.append(sums[sentence] / len(members) - wanted[-1])
    shares["vectors"] = 1 - np.square(errors).mean() / np.var(wanted, axis=0).mean()
    return pl.DataFrame([{name: round(100 * float(share), 1) for name, share in shares.items()}])


def _run(labeller: Labeller, texts: Sequence[Labelled]) -> tuple[Columns, Columns]:
    """What was found and what is gold, for every labelled word."""
    names, found, gold = (*COLUMNS, "head"), [], []
    for text in texts:
        answers = np.stack([text.labels.get(name, np.full(len(text.pieces.ids), IGNORED)) for name in names], axis=1)
        for start, block in blocks(text):
            labels = labeller(block)
            found.append(np.c_[labels[:, :-1], start + block.words[labels[:, -1]]])
            gold.append(answers[start + block.words])
    return dict(zip(names, np.concatenate(found).T, strict=True)), dict(zip(names, np.concatenate(gold).T, strict=True))


def _span_f1(found: NDArray[np.int64], gold: NDArray[np.int64]) -> float:
    """Odd labels begin a span, and the next even one continues it."""

    def spans(labels: NDArray[np.int64]) -> set[tuple[int, int, int]]:
        starts, stops = np.flatnonzero(labels % 2), np.flatnonzero(np.diff(labels, prepend=0, append=0) != 0)
        continued = np.append(labels, 0)[starts + 1] == labels[starts] + 1
        ends = np.where(
            continued, stops[np.searchsorted(stops, starts + 1, "right").clip(max=len(stops) - 1)], starts + 1
        )
        return set(zip(starts.tolist(), ends.tolist(), labels[starts].tolist(), strict=True))

    ours, theirs = spans(found), spans(gold)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))
