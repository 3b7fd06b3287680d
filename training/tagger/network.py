"""The tagger in torch: all-MiniLM-L6-v2, whole or narrowed, with a head for each kind of label."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

from inquit.core.schemas import ENCODING_WIDTH as WIDTH
from inquit.runtime import bundle
from inquit.runtime.shapes import SHAPES

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
CLS, SEP = 101, 102
LAYERS = 6
HEAD_WIDTH = 32
BAND = 64  # distances to a syntactic head share one bias beyond this
SIZES = {name: len(labels) for name, labels in bundle.labels().items()}


@dataclass(frozen=True)
class Size:
    """How many attention heads and feed-forward units each layer has."""

    heads: int
    units: int


TEACHER = Size(heads=12, units=1536)
STUDENT = Size(heads=6, units=640)


class Tagger(nn.Module):
    def __init__(self, size: Size = TEACHER, pretrained: bool = False) -> None:
        from transformers import BertConfig, BertModel

        super().__init__()
        self.size = size
        config = BertConfig(
            hidden_size=WIDTH,
            num_hidden_layers=LAYERS,
            num_attention_heads=TEACHER.heads,
            intermediate_size=size.units,
        )
        if pretrained:
            self.enc = BertModel.from_pretrained(BASE_MODEL, config=config, add_pooling_layer=False)
        else:
            self.enc = BertModel(config, add_pooling_layer=False)
        if size.heads != TEACHER.heads:
            for layer in self.enc.encoder.layer:
                _narrow(layer.attention, size.heads * HEAD_WIDTH)
        self.feat = nn.Embedding(SHAPES, WIDTH)
        nn.init.normal_(self.feat.weight, std=0.002)
        self.tag = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, sum(SIZES.values())))
        self.arc = nn.Linear(WIDTH, 256)
        self.arc_bias = nn.Parameter(-torch.arange(-BAND, BAND + 1.0).abs().log1p())
        self.setting = nn.Linear(WIDTH, 3)

    def forward(self, ids: Tensor, shapes: Tensor) -> dict[str, Tensor]:
        """The logits of one block; both inputs are [pieces]."""
        return self.logits(self.encode([ids], [shapes])[0])

    def encode(self, ids: Sequence[Tensor], shapes: Sequence[Tensor]) -> list[Tensor]:
        """The states of each block, [pieces, WIDTH]. The blocks go through end to end, which needs no padding."""
        tables = self.enc.embeddings
        framed = [F.pad(F.pad(block, (1, 0), value=CLS), (0, 1), value=SEP) for block in ids]
        lengths = [len(block) for block in framed]
        places = torch.cat([torch.arange(length, device=ids[0].device) for length in lengths])
        x = tables.word_embeddings(torch.cat(framed)) + tables.position_embeddings(places)
        x = x + torch.cat([F.pad(self.feat(block), (0, 0, 1, 1)) for block in shapes])
        x = tables.LayerNorm(x + tables.token_type_embeddings.weight[0])
        for layer in self.enc.encoder.layer:
            heard = _attend(layer.attention.self, x, lengths)
            x = layer.attention.output.LayerNorm(x + layer.attention.output.dense(heard))
            x = layer.output.LayerNorm(x + layer.output.dense(F.gelu(layer.intermediate.dense(x))))
        return [states[1:-1] for states in x.split(lengths)]

    def logits(self, states: Tensor) -> dict[str, Tensor]:
        """Logits for each piece of one block. `head` is [pieces, pieces], and a root points at itself."""
        logits = dict(zip(SIZES, self.tag(states).split(list(SIZES.values()), -1), strict=True))
        dependent, head = self.arc(states).chunk(2, -1)
        at = torch.arange(len(states), device=states.device)
        arcs = dependent @ head.T / 8 + self.arc_bias[(at - at[:, None]).clamp(-BAND, BAND) + BAND]
        return logits | {"head": arcs, "setting": self.setting(states)}


def load(file: Path, size: Size) -> Tagger:
    network = Tagger(size)
    network.load_state_dict(load_file(file))
    return network.eval()


def _narrow(attention: Any, width: int) -> None:
    for name in ("query", "key", "value"):
        setattr(attention.self, name, nn.Linear(WIDTH, width))
    attention.output.dense = nn.Linear(width, WIDTH)


def _attend(attention: Any, x: Tensor, lengths: list[int]) -> Tensor:
    """What each piece hears from the others of its block."""
    parts = (project(x).split(lengths) for project in (attention.query, attention.key, attention.value))
    heard = []
    for block in zip(*parts, strict=True):
        query, key, value = (part.unflatten(1, (-1, HEAD_WIDTH)).transpose(0, 1)[None] for part in block)
        heard.append(F.scaled_dot_product_attention(query, key, value)[0].transpose(0, 1).flatten(1))
    return torch.cat(heard)
