"""A network of one hidden layer, over features whose sizes are first squashed by a logarithm."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import NodeProto, helper, numpy_helper

from training.classifier.examples import Examples

HIDDEN, DROPOUT, BATCH, EPOCHS = 128, 0.15, 512, 8
LEARNING_RATE, WEIGHT_DECAY = 5e-3, 0.1


@dataclass(frozen=True)
class Network:
    first: NDArray[np.float32]  # [features, HIDDEN]
    first_bias: NDArray[np.float32]
    second: NDArray[np.float32]  # [HIDDEN, 1]
    second_bias: NDArray[np.float32]

    def log_odds(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        hidden = (_squashed(rows) @ self.first + self.first_bias).clip(min=0)
        return (hidden @ self.second + self.second_bias)[:, 0].astype(np.float64)

    def nodes(self, source: str, result: str) -> list[NodeProto]:
        """The same steps in ONNX."""
        constants = vars(self) | {"zero": np.float32(0), "one": np.float32(1)}
        steps = [
            ("IsNaN", [source], "missing"),
            ("Where", ["missing", "zero", source], "filled"),
            ("Abs", ["filled"], "size"),
            ("Add", ["size", "one"], "shifted"),
            ("Log", ["shifted"], "logarithm"),
            ("Sign", ["filled"], "sign"),
            ("Mul", ["sign", "logarithm"], "squashed"),
            ("Gemm", ["squashed", "first", "first_bias"], "summed"),
            ("Relu", ["summed"], "hidden"),
            ("Gemm", ["hidden", "second", "second_bias"], result),
        ]
        found = [
            helper.make_node("Constant", [], [f"{result}.{name}"], value=numpy_helper.from_array(np.asarray(value)))
            for name, value in constants.items()
        ]
        for operator, inputs, output in steps:
            *inputs, output = (name if name in (source, result) else f"{result}.{name}" for name in (*inputs, output))
            found.append(helper.make_node(operator, inputs, [output]))
        return found


def _squashed(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    filled = np.nan_to_num(rows)
    return np.sign(filled) * np.log1p(np.abs(filled))


def fit_network(examples: Examples, seed: int = 0) -> Network:
    torch.manual_seed(seed)
    squashed = _squashed(examples.rows)
    mean, spread = squashed.mean(axis=0), squashed.std(axis=0) + 0.05
    rows = torch.from_numpy((squashed - mean) / spread)
    answers = torch.from_numpy(examples.answers).float()
    weights = torch.from_numpy(examples.weights / examples.weights.mean()).float()
    first, second = torch.nn.Linear(rows.shape[1], HIDDEN), torch.nn.Linear(HIDDEN, 1)
    network = torch.nn.Sequential(torch.nn.Dropout(DROPOUT), first, torch.nn.ReLU(), torch.nn.Dropout(DROPOUT), second)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(rows)).split(BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=len(batches))
    for batch in batches:
        log_odds = network(rows[batch])[:, 0]
        loss = torch.nn.functional.binary_cross_entropy_with_logits(log_odds, answers[batch], weights[batch])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    # The standardising is folded into the first layer.
    scaled = first.weight.detach().numpy().T / spread[:, None]
    bias = first.bias.detach().numpy() - mean @ scaled
    return Network(scaled, bias, second.weight.detach().numpy().T, second.bias.detach().numpy())
