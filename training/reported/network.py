"""The recurrent network that classes clauses, and its export."""

import json
import warnings
from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from inquit.pipeline.reported.network import CLASSES, Reading, Vocabulary

WORD_WIDTH, CLAUSE_WIDTH, CLAUSE_MEMORY = 48, 96, 32
OWN_VECTORS = 400  # the commonest terms, which learn a vector besides the tagger's
FUNCTION_WORDS = 150  # the very commonest, which are seldom hidden
HIDDEN_FUNCTION_WORDS, HIDDEN_WORDS = 0.03, 0.2
DROPOUT, FEATURE_DROPOUT, STATE_DROPOUT = 0.25, 0.3, 0.5
FEATURE_SCALE, STATE_SCALE = 0.5, 0.3


class Terms(nn.Module):
    """A vector for each term, from the tagger's `vectors` [terms, width]."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.vectors = nn.Embedding.from_pretrained(vectors)
        self.narrowed = nn.Linear(vectors.shape[1], WORD_WIDTH, bias=False)
        self.own = nn.Embedding(OWN_VECTORS, WORD_WIDTH)
        nn.init.normal_(self.own.weight, std=0.2)

    def forward(self, terms: Tensor) -> Tensor:
        if self.training:
            hidden = torch.where(terms < FUNCTION_WORDS, HIDDEN_FUNCTION_WORDS, HIDDEN_WORDS)
            terms = terms * (torch.rand(terms.shape) > hidden)
        return self.narrowed(self.vectors(terms)) + self.own(terms * (terms < OWN_VECTORS))


class Standardised(nn.Module):
    """A linear layer over columns that first get the mean 0 and the spread `scale` on the `sample` [rows, columns]."""

    def __init__(self, sample: np.ndarray, scale: float, dropout: float) -> None:
        super().__init__()
        self.register_buffer("mean", torch.from_numpy(sample.mean(axis=0)))
        self.register_buffer("factor", torch.from_numpy(scale / (sample.std(axis=0) + 0.05)))
        self.layers = nn.Sequential(nn.Dropout(dropout), nn.Linear(sample.shape[1], CLAUSE_WIDTH))

    def forward(self, rows: Tensor) -> Tensor:
        return self.layers((rows - self.mean) * self.factor)


class ClauseNetwork(nn.Module):
    """One LSTM reads the words both ways, and another the clauses."""

    def __init__(self, vectors: Tensor, sample: Reading) -> None:
        super().__init__()
        self.terms: nn.Module = Terms(vectors)
        self.tags = nn.Embedding(int(sample.tags.max()) + 1, WORD_WIDTH, padding_idx=0)
        self.tags.weight.data *= 0.2
        self.signs = nn.Linear(sample.signs.shape[1], WORD_WIDTH)
        self.over_words = nn.LSTM(WORD_WIDTH, WORD_WIDTH, batch_first=True, bidirectional=True)
        self.word_classes = nn.Linear(2 * WORD_WIDTH, 1 + len(CLASSES))  # only for training
        self.pooled = nn.Linear(4 * WORD_WIDTH, CLAUSE_WIDTH)
        self.features = Standardised(sample.features, FEATURE_SCALE, FEATURE_DROPOUT)
        self.states = Standardised(sample.states, STATE_SCALE, STATE_DROPOUT)
        self.over_clauses = nn.LSTM(CLAUSE_WIDTH, CLAUSE_MEMORY, batch_first=True, bidirectional=True)
        self.clause_classes = nn.Linear(2 * CLAUSE_MEMORY + CLAUSE_WIDTH, 1 + len(CLASSES))
        self.dropout = nn.Dropout(DROPOUT)

    def forward(
        self, terms: Tensor, tags: Tensor, signs: Tensor, features: Tensor, states: Tensor, edges: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The log odds of each class, [batch, clauses, classes] and [batch, words, classes], for a batch of inputs."""
        words = self.terms(terms) + self.tags(tags).sum(dim=2) + self.signs(signs)
        words = words * self.dropout(torch.ones_like(words[:, :1]))  # the same columns of every word
        read, _ = self.over_words(words)  # [batch, words, 2 * WORD_WIDTH]
        clauses = self.pooled(self.dropout(_pooled(read, edges))) + self.features(features) + self.states(states)
        clauses = self.dropout(clauses.relu())
        context, _ = self.over_clauses(clauses)
        return self.clause_classes(torch.cat([self.dropout(context), clauses], dim=2)), self.word_classes(read)


def _pooled(read: Tensor, edges: Tensor) -> Tensor:
    """For each clause, the mean of its words' states, the forward state at its end, and the backward at its start."""
    starts, ends = edges[:, :-1], edges[:, 1:]
    sums = functional.pad(read.cumsum(dim=1), (0, 0, 1, 0))
    means = (_rows(sums, ends) - _rows(sums, starts)) / (ends - starts).clamp(min=1).unsqueeze(2)
    forward, backward = read.chunk(2, dim=2)
    last = (ends - 1).clamp(min=0)  # padding has no words
    return torch.cat([means, _rows(forward, last), _rows(backward, torch.minimum(starts, last))], dim=2)


def _rows(states: Tensor, places: Tensor) -> Tensor:
    """[batch, places, width] from `states` [batch, words, width]."""
    firsts = torch.arange(states.shape[0]).unsqueeze(1) * states.shape[1]
    return functional.embedding(firsts + places, states.flatten(end_dim=1))


class HalfTable(nn.Module):
    """Each term's vector, worked out once and kept in half precision."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.register_buffer("rows", vectors.half())

    def forward(self, terms: Tensor) -> Tensor:
        return functional.embedding(terms, self.rows).float()


class Chances(nn.Module):
    """The network's chances, [batch, clauses, classes]."""

    def __init__(self, network: ClauseNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> Tensor:
        of_clauses, _ = self.network(*inputs)
        return of_clauses.softmax(dim=2)


@torch.no_grad()
def export(network: ClauseNetwork, vocabulary: Vocabulary, sample: dict[str, np.ndarray], file: Path) -> None:
    """The graph has its vocabulary in its metadata."""
    network.terms = HalfTable(network.terms.eval()(torch.arange(len(vocabulary.terms) + 1)))
    axes = {name: {0: "batch", 1: f"{name}_rows"} for name in (*sample, "chances")}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            Chances(network).eval(),
            tuple(map(torch.tensor, sample.values())),
            file,
            input_names=list(sample),
            output_names=["chances"],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load(file)
    for node in model.graph.node:
        node.doc_string = ""
    onnx.helper.set_model_props(model, {"vocabulary": json.dumps(asdict(vocabulary))})
    onnx.save(model, file)
