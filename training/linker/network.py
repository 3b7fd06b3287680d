"""The linker in torch: a small convolution over the words, then rounds of belief passing over the items.

People have no parameters of their own, so the order of a cast cannot matter. One call reads one window, of W
words, N items and P people; `inquit.runtime.script.inputs` makes its arguments.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from inquit.runtime.associations import VIEWS
from inquit.runtime.linker import MOVES
from inquit.runtime.script import ITEM_TRAITS, PERSON_FEATURES, QUOTATION, UNNAMED, WORD_TRAITS
from training.linker.layout import CLUES, OFFSETS, SPACING, Layout

WORD_WIDTH, WIDTH, CHANNELS, HEADS, ROUNDS = 96, 128, 32, 4, 5
KNOWN = 5  # of each person, an item knows its two beliefs, the same of their kin, and if it names them
CONTEXT = 16  # words on each side of a mention
DROPOUT = 0.1
FAR = -1e4


@dataclass
class Output:
    """`beliefs` has a [N, 1 + P, 2] of log-probabilities for each round: who, then addressee. Column 0 is nobody.

    The rest are logits: `hears` [N, P], `speech` [N] and `moves` [N, MOVES].
    """

    beliefs: list[Tensor]
    hears: Tensor
    speech: Tensor
    moves: Tensor


class Round(nn.Module):
    """Items choose where to look, and the same attention carries beliefs about each person."""

    def __init__(self) -> None:
        super().__init__()
        self.n1, self.n2, self.nz = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH), nn.LayerNorm(CHANNELS)
        self.qkv, self.o = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.rel = nn.Linear(WIDTH, HEADS * OFFSETS)
        nearby = -(torch.arange(21.0) - 10).abs() * torch.linspace(1, 0.1, HEADS)[:, None]
        self.rel.weight.data *= 0.2
        self.rel.bias.data = F.pad(nearby, (0, OFFSETS - 21)).flatten() / 3
        self.zv, self.zo = nn.Linear(CHANNELS + KNOWN, CHANNELS), nn.Linear(CHANNELS, CHANNELS)
        self.send, self.film = nn.Linear(WIDTH, CHANNELS), nn.Linear(WIDTH, 2 * CHANNELS)
        self.zff = nn.Sequential(
            nn.Linear(CHANNELS + KNOWN, 2 * CHANNELS), nn.GELU(), nn.Linear(2 * CHANNELS, CHANNELS)
        )
        self.out, self.null = nn.Linear(CHANNELS, 2), nn.Linear(WIDTH, 2)
        self.back = nn.Linear(2 * CHANNELS + 2, WIDTH)
        self.ff = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.GELU(), nn.Linear(2 * WIDTH, WIDTH)
        )
        self.drop = nn.Dropout(DROPOUT)

    def forward(
        self,
        items: Tensor,
        state: Tensor,
        belief: Tensor,
        named: Tensor,
        related: Tensor,
        certain: Tensor,
        offsets: Tensor,
        barred: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """items is [N, WIDTH]; state [N, P, CHANNELS]; belief and barred [N, P, 2]; named and certain [N, P, 1]."""
        count, people = state.shape[:2]
        normed = self.n1(items)
        query, key, value = self.qkv(normed).reshape(count, 3, HEADS, -1).permute(1, 2, 0, 3).unbind()
        by_offset = 3 * self.rel(normed).reshape(count, HEADS, OFFSETS).transpose(0, 1)
        scores = (query * (WIDTH // HEADS) ** -0.5) @ key.transpose(1, 2)
        for offset in offsets.unbind():
            scores = scores + by_offset.gather(2, offset.expand(HEADS, -1, -1))
        attention = scores.softmax(-1)

        known = 3 * torch.cat([belief, related @ belief, named], -1)
        sent = self.zv(torch.cat([state, known], -1)) * (1 + self.send(normed))[:, None]
        heard = attention @ sent.reshape(count, people, HEADS, -1).permute(2, 0, 1, 3).flatten(2)
        state = state + self.zo(heard.reshape(HEADS, count, people, CHANNELS // HEADS).permute(1, 2, 0, 3).flatten(2))
        items = items + self.drop(self.o((attention @ value).transpose(0, 1).flatten(1)))

        normed = self.n2(items)
        scale, shift = self.film(normed)[:, None].chunk(2, -1)
        state = self.nz(state + self.zff(torch.cat([state * (1 + scale) + shift, known], -1)))
        log_belief = torch.cat([self.null(normed)[:, None], 2 * self.out(state) + barred], 1).log_softmax(1)
        who, addressee = log_belief[:, 1:].exp().chunk(2, -1)
        belief = torch.cat([who * (1 - certain.sum(1, keepdim=True)) + certain, addressee], -1)
        items = items + self.back(torch.cat([(belief.transpose(1, 2) @ state).flatten(1), belief.amax(1)], -1))
        return items + self.drop(self.ff(items)), state, belief, log_belief


class PieceEmbedding(nn.Module):
    """A frozen vector for every word piece, and a trained one for each common piece."""

    def __init__(self, vectors: Tensor, common: Tensor) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors)
        self.register_buffer("common", common)
        self.project = nn.Linear(vectors.shape[1], WORD_WIDTH)
        self.own = nn.Embedding(int(common.max()) + 1, WORD_WIDTH)
        self.own.weight.data *= 0.2

    def forward(self, pieces: Tensor) -> Tensor:
        return self.project(self.vectors[pieces]) + self.own(self.common[pieces])


class Linker(nn.Module):
    def __init__(self, vectors: Tensor, common: Tensor) -> None:
        super().__init__()
        self.pieces: nn.Module = PieceEmbedding(vectors, common)
        self.word_traits = nn.Embedding(sum(WORD_TRAITS.values()), WORD_WIDTH)
        self.traits = nn.Embedding(sum(ITEM_TRAITS.values()), WIDTH)
        self.word_traits.weight.data *= 0.25
        self.traits.weight.data *= 0.25
        self.convs = nn.ModuleList(nn.Conv1d(WORD_WIDTH, WORD_WIDTH, 3, padding=d, dilation=d) for d in (1, 2, 4))
        self.item = nn.Sequential(nn.LayerNorm(7 * WORD_WIDTH), nn.Dropout(DROPOUT), nn.Linear(7 * WORD_WIDTH, WIDTH))
        self.heed = nn.Linear(WORD_WIDTH, len(VIEWS))
        self.spacing, self.own_person = nn.Linear(SPACING, WIDTH), nn.Linear(PERSON_FEATURES, WIDTH)
        self.person = nn.Sequential(nn.Linear(PERSON_FEATURES, WIDTH), nn.GELU(), nn.Linear(WIDTH, CHANNELS))
        self.clues, self.seed = nn.Linear(CLUES + 2 * len(VIEWS), CHANNELS), nn.Linear(WIDTH, CHANNELS)
        self.rounds = nn.ModuleList(Round() for _ in range(ROUNDS))
        self.hears = nn.Linear(CHANNELS, 1)
        self.kinds = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 1 + len(MOVES)))

    def forward(
        self,
        pieces: Tensor,
        words: Tensor,
        traits: Tensor,
        places: Tensor,
        named: Tensor,
        options: Tensor,
        people: Tensor,
        related: Tensor,
        hints: Tensor,
    ) -> Output:
        layout = Layout(traits, places)
        words = self._read(pieces, words)
        items = self.item(_gathered(words, layout)) + self.traits(traits).sum(1)
        items = items + self.spacing(layout.spacing(named)) + self.own_person(named @ people)
        clues = [layout.clues(named, options, people, related), self._hinted(words, hints, layout)]
        state = self.person(people) + self.clues(torch.cat(clues, -1))
        state = state + named[..., None] * self.seed(items)[:, None]
        absent = (1 - people[:, -1]).expand_as(named)
        barred = FAR * torch.stack([absent + options.amax(1, keepdim=True) - options, absent], -1)
        certain = (named * (1 - people[:, UNNAMED]))[..., None]  # "the girl" may be somebody with a name
        belief, offsets, beliefs = torch.stack([named, named * 0], -1), layout.offsets(), []
        for layer in self.rounds:
            items, state, belief, log_belief = layer(
                items, state, belief, named[..., None], related, certain, offsets, barred
            )
            beliefs.append(log_belief)
        kinds = self.kinds(items)
        return Output(beliefs, self.hears(state)[..., 0] + FAR * absent, kinds[:, 0], kinds[:, 1:])

    def _read(self, pieces: Tensor, traits: Tensor) -> Tensor:
        """[W, WORD_WIDTH]: each word in the light of the seven on each side."""
        words = (self.pieces(pieces) + self.word_traits(traits).sum(1)).T[None]
        for conv in self.convs:
            words = words + F.gelu(conv(words))
        return words[0].T.contiguous()

    def _hinted(self, words: Tensor, hints: Tensor, layout: Layout) -> Tensor:
        """[N, P, 2 * VIEWS]: whom the book links with an item's last word, and with the words in or round it."""
        heeded = (hints * self.heed(words).sigmoid()[:, None]).flatten(1)
        margin = CONTEXT * ~layout.is_quotation
        sums, lengths = _sums(_running(heeded), layout.first - margin, layout.last + margin)
        own = hints.index_select(0, layout.last)
        return torch.cat([own, 2 * (sums / (lengths + 3) ** 0.4).tanh().reshape_as(own)], -1)


def _gathered(words: Tensor, layout: Layout) -> Tensor:
    """For each item: its first and last words, its governor, and the means of its words and of those on each side."""
    first, last, running = layout.first, layout.last, _running(words)
    ends = [words.index_select(0, at) for at in (first, last, layout.governor)]
    spans = ((first, last), (last, last + 8), (first - 6, first), (first - 24, first))
    return torch.cat([*ends, *(torch.div(*_sums(running, *span)) for span in spans)], -1)


def _running(values: Tensor) -> Tensor:
    return F.pad(values.cumsum(0), (0, 0, 1, 0))


def _sums(running: Tensor, first: Tensor, last: Tensor) -> tuple[Tensor, Tensor]:
    """The sums over spans, cut to the window, and their lengths."""
    start, end = first.clamp(min=0), (last + 1).clamp(max=running.shape[0] - 1)
    return running.index_select(0, end) - running.index_select(0, start), (end - start)[:, None].float()


class Answers(nn.Module):
    """The linker as it is shipped: probabilities from the last round, in the arrays that the runtime reads."""

    def __init__(self, linker: Linker) -> None:
        super().__init__()
        self.linker = linker

    def forward(self, pieces: Tensor, words: Tensor, traits: Tensor, *others: Tensor) -> tuple[Tensor, Tensor]:
        output = self.linker(pieces, words, traits, *others)
        who, addressee = output.beliefs[-1].exp().unbind(-1)
        spoken = (traits[:, :1] == QUOTATION).float()
        beliefs = torch.stack([who, addressee * spoken, F.pad(output.hears.sigmoid(), (1, 0)) * spoken], -1)
        return beliefs, torch.cat([output.speech.sigmoid()[:, None], output.moves.softmax(-1)], -1)
