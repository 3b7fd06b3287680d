"""The student's first weights: the teacher's, without the attention heads and feed-forward units that matter least."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from inquit.runtime.tagger import PieceBlock
from training.tagger.network import HEAD_WIDTH, LAYERS, STUDENT, Tagger

RIDGE = 1e-3


def pruned(teacher: Tagger, sample: Sequence[PieceBlock]) -> Tagger:
    """`sample` is text on which to measure what matters."""
    weights = {name: value.clone() for name, value in teacher.state_dict().items()}
    usage = _measure(teacher, sample)
    for layer in (f"enc.encoder.layer.{number}" for number in range(LAYERS)):
        projections = [f"{layer}.attention.self.{name}" for name in ("query", "key", "value")]
        for makers, reader, count in (
            (projections, f"{layer}.attention.output.dense", STUDENT.heads),
            ([f"{layer}.intermediate.dense"], f"{layer}.output.dense", STUDENT.units),
        ):
            kept = usage[reader].most_important(count)
            for name in (f"{maker}.{part}" for maker in makers for part in ("weight", "bias")):
                weights[name] = weights[name][kept]
            whole = torch.column_stack([weights[f"{reader}.weight"], weights[f"{reader}.bias"]])
            narrow = whole @ usage[reader].estimates_from(kept)
            weights[f"{reader}.weight"], weights[f"{reader}.bias"] = narrow[:, :-1], narrow[:, -1]
    student = Tagger(STUDENT)
    student.load_state_dict(weights)
    return student


class _Usage:
    """How the inputs of a linear layer vary together, and how much each group of them sways the labels."""

    def __init__(self, layer: nn.Linear, group: int) -> None:
        self.group = group
        self.moments = torch.zeros(layer.in_features + 1, layer.in_features + 1)  # the last input is the bias's 1
        self.importance = torch.zeros(layer.in_features // group)
        self.hook = layer.register_forward_pre_hook(self._watch)

    def _watch(self, _: nn.Module, inputs: tuple[Tensor]) -> None:
        values = inputs[0].detach()
        with_one = nn.functional.pad(values, (0, 1), value=1)
        self.moments += with_one.T @ with_one

        def weigh(gradient: Tensor) -> None:
            sway = (gradient * (values - values.mean(0))).unflatten(1, (-1, self.group)).sum(2)
            self.importance += sway.square().sum(0)

        inputs[0].register_hook(weigh)

    def most_important(self, count: int) -> Tensor:
        """The inputs in the `count` groups that matter most."""
        groups = self.importance.topk(count).indices.sort().values
        return (groups[:, None] * self.group + torch.arange(self.group)).flatten()

    def estimates_from(self, kept: Tensor) -> Tensor:
        """Every input as a least-squares sum of those kept, [inputs + 1, kept + 1]."""
        kept = torch.cat([kept, torch.tensor([len(self.moments) - 1])])
        moments = self.moments.double()
        moments = moments + RIDGE * moments.diag().mean() * torch.eye(len(moments))
        return torch.linalg.solve(moments[kept][:, kept], moments[kept]).T.float()


def _measure(teacher: Tagger, sample: Sequence[PieceBlock]) -> dict[str, _Usage]:
    """Importance is Fisher information: the loss's squared gradient, on labels drawn from the teacher's odds."""
    usage = {
        name: _Usage(module, HEAD_WIDTH if "attention" in name else 1)
        for name, module in teacher.named_modules()
        if name.endswith("output.dense")
    }
    for block in sample:
        logits = teacher(torch.tensor(block.ids), torch.tensor(block.shapes))
        odds = [torch.distributions.Categorical(logits=scores[block.words]) for scores in logits.values()]
        loss = torch.stack([-each.log_prob(each.sample()).sum() for each in odds]).sum()
        torch.autograd.grad(loss, teacher.feat.weight)
    for each in usage.values():
        each.hook.remove()
    return usage
