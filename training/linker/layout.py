"""How a window's items stand to one another. None of this is learnt, and all of it is exported with the network."""

import torch
from torch import Tensor

from inquit.runtime.script import ITEM_TRAITS, QUOTATION

OFFSETS = 21 + 34 + 30 + 8  # distances in items, in paragraphs and in rounds; then kinds of tie
SPACING = 7
CLUES = 29
LONG_AGO = 2000.0  # words; more than a window holds


class Layout:
    """In an [N, N] result, the row is the item that looks and the column the item that is seen."""

    def __init__(self, traits: Tensor, places: Tensor) -> None:
        self.first, self.last, self.governor, self.sentence, self.paragraph, self.round, self.turn, self.tags = (
            places.unbind()
        )
        starts = torch.tensor([0, *ITEM_TRAITS.values()]).cumsum(0)[:-1].to(traits.device)
        self.trait = dict(zip(ITEM_TRAITS, (traits - starts).unbind(1), strict=True))
        self.is_quotation = self.trait["kind"] == QUOTATION
        self.same_turn = (_apart(self.turn) == 0) & (self.turn >= 0)
        self.its_tag = (self.turn[:, None] == self.tags) & (self.tags >= 0)

    def spacing(self, named: Tensor) -> Tensor:
        """[N, SPACING]: each item's length, and the gaps on each side of it."""

        def gaps(position: Tensor) -> list[Tensor]:
            padded = torch.cat([position[:1], position, position[-1:]])
            steps = (padded[1:] - padded[:-1]).clamp(min=0).float()
            return [steps[:-1], steps[1:]]

        words = [(gap + 1).log() / 2 for gap in (*gaps(self.first), (self.last - self.first).float())]
        paragraphs = [(gap.clamp(max=10) + 1).log() for gap in gaps(self.paragraph)]
        mentions_in_paragraph = ((_apart(self.paragraph) == 0) & (self.trait["spoken"] == 0)).float().sum(1)
        return torch.stack([*words, *paragraphs, named.sum(1), (mentions_in_paragraph + 1).log()], -1)

    def offsets(self) -> Tensor:
        """[4, N, N] of numbers below OFFSETS, each of which picks a bias for attention."""
        gap = _apart(torch.arange(self.first.shape[0], device=self.first.device)).float()
        near = (gap.sign() * (gap.abs() + 1).log2().mul(1.25).round().clamp(max=10)).long() + 10
        seen = self.is_quotation.long()
        paragraphs = 21 + (_apart(self.paragraph).clamp(-8, 8) + 8) * 2 + seen
        rounds = 55 + (_apart(self.round).clamp(-7, 7) + 7) * 2 + seen
        tie = (_apart(self.sentence) == 0).long()
        ties = (
            self.same_turn,
            self.same_turn & self.is_quotation,
            self.same_turn & (self.trait["vocative"] > 0),
            (_apart(self.governor) == 0) & ~self.is_quotation,
            self.its_tag,
            self.its_tag.T,
        )
        for number, holds in enumerate(ties, 2):
            tie = torch.where(holds, number, tie)
        return torch.stack([near, paragraphs, rounds, 85 + tie])

    def clues(self, named: Tensor, options: Tensor, people: Tensor, related: Tensor) -> Tensor:
        """[N, P, CLUES]: what the names round each item say of each person."""
        tag, vocative, spoken, subject = (self.trait[name] > 0 for name in ("tag", "vocative", "spoken", "subject"))
        rounds, paragraphs, words = _apart(self.round), _apart(self.paragraph), _apart(self.first).float()
        kernels = [self.its_tag, self.same_turn & vocative, self.same_turn & ~vocative]
        kernels += [(rounds == step) & tag for step in (-2, -1, 1, 2)]
        kernels += [(rounds == step) & vocative for step in (-2, -1, 1, 2)]
        kernels += [(rounds == step) & spoken & ~vocative for step in (-1, 1)]
        kernels += [(paragraphs == step) & subject & ~spoken for step in (-1, 0)]
        close, wide = (-words.abs() / 30).exp(), (-words.abs() / 250).exp()
        before, after = words < 0, words > 0
        kernels += [close * (before & subject), close * before, close * after]
        kernels += [
            wide * (before & ~spoken),
            wide * (before & spoken),
            wide * (after & ~spoken),
            wide * (tag | vocative),
        ]
        shares = named + options / options.sum(1, keepdim=True).clamp(min=1)
        counts = (torch.stack([kernel.float() for kernel in kernels]) @ shares + 1).log().permute(1, 2, 0)
        female, male = ((self.trait["gender"] == code).float()[:, None] for code in (1, 2))
        agrees, clashes = female * people[:, 0] + male * people[:, 1], female * people[:, 1] + male * people[:, 0]
        # A product along the items is many times quicker in ONNX Runtime than a choice along the people.
        lately = (before & ~spoken).float() * (words + LONG_AGO)
        latest = (named.T[:, None] * lately).amax(2).T - LONG_AGO
        recency = 1 - (-latest).log() / 7.6
        kin = [(nearness @ related).clamp(max=1) for nearness in (recency, named)]
        return 2 * torch.cat([counts, torch.stack([agrees, clashes, options, recency, named, *kin], -1)], -1)


def _apart(position: Tensor) -> Tensor:
    return position - position[:, None]
