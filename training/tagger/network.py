"""The tagger in torch: all-MiniLM-L6-v2 with a head for each kind of label."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from inquit.core.schemas import ENCODING_WIDTH as WIDTH
from inquit.runtime import bundle
from inquit.runtime.shapes import SHAPES

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
CLS, SEP = 101, 102
LAYERS, HEADS = 6, 12
BAND = 64  # distances to a syntactic head share one bias beyond this
SIZES = {name: len(labels) for name, labels in bundle.labels().items()}


class Tagger(nn.Module):
    def __init__(self, pretrained: bool = False) -> None:
        from transformers import BertConfig, BertModel

        super().__init__()
        config = BertConfig(
            hidden_size=WIDTH,
            num_hidden_layers=LAYERS,
            num_attention_heads=HEADS,
            intermediate_size=4 * WIDTH,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        if pretrained:
            self.enc = BertModel.from_pretrained(BASE_MODEL, config=config, add_pooling_layer=False)
        else:
            self.enc = BertModel(config, add_pooling_layer=False)
        self.feat = nn.Embedding(SHAPES, WIDTH)
        nn.init.normal_(self.feat.weight, std=0.002)
        self.tag = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, sum(SIZES.values())))
        self.arc = nn.Linear(WIDTH, 256)
        self.arc_bias = nn.Parameter(-torch.arange(-BAND, BAND + 1.0).abs().log1p())
        self.setting = nn.Linear(WIDTH, 3)

    def forward(self, ids: Tensor, shapes: Tensor) -> dict[str, Tensor]:
        """Logits for each piece of one block; both inputs are [pieces].

        `head` is [pieces, pieces], and a root points at itself. `states` is the encoder's output.
        """
        framed = torch.cat([ids.new_tensor([CLS]), ids, ids.new_tensor([SEP])])
        embedded = self.enc.get_input_embeddings()(framed) + F.pad(self.feat(shapes), (0, 0, 1, 1))
        states = self.enc(inputs_embeds=embedded[None]).last_hidden_state[0, 1:-1]
        hidden = F.dropout(states, 0.1, self.training)
        logits = dict(zip(SIZES, self.tag(hidden).split(list(SIZES.values()), -1), strict=True))
        dependent, head = self.arc(hidden).chunk(2, -1)
        at = torch.arange(len(ids), device=ids.device)
        arcs = dependent @ head.T / 8 + self.arc_bias[(at - at[:, None]).clamp(-BAND, BAND) + BAND]
        return logits | {"head": arcs, "setting": self.setting(hidden), "states": states}
