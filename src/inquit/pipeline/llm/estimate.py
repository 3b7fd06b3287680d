"""What a run should cost, worked out before anything is sent."""

from collections.abc import Sequence

import polars as pl

from inquit.core.wording import counted
from inquit.llm.batch import Cache, remembered
from inquit.llm.endpoint import Endpoint
from inquit.llm.request import LlmError
from inquit.pipeline.llm.plan import Plan

SCHEMA = {"task": pl.String} | dict.fromkeys(("requests", "cached", "input_tokens", "output_tokens"), pl.Int64)


def estimate(plans: Sequence[Plan], endpoint: Endpoint, cache: Cache) -> pl.DataFrame:
    """A row for each task. `requests` and the tokens are of what is not `cached`."""
    rows = []
    for plan in plans:
        new = [q.request for q in plan.questions if remembered(cache, endpoint, q.request) is None]
        tokens = sum(request.tokens for request in new), sum(request.expected for request in new)
        rows.append((plan.task, len(new), len(plan.questions) - len(new), *tokens))
    return pl.DataFrame(rows, SCHEMA, orient="row")


def describe(expected: pl.DataFrame, endpoint: Endpoint) -> str:
    requests, cached, sent, received = expected.drop("task").sum().row(0)
    tokens = f"about {sent:,} input tokens and {received:,} output tokens"
    known = f"; {cached:,} more already answered" if cached else ""
    return f"Estimate for {endpoint.model} at {endpoint.url}: {counted(requests, 'request')}, {tokens}{known}."


def check_budget(expected: pl.DataFrame, budget: int | None) -> None:
    tokens = int((expected["input_tokens"] + expected["output_tokens"]).sum())
    if budget is not None and tokens > budget:
        raise LlmError(
            f"The run needs about {tokens:,} tokens, and the budget is {budget:,}; nothing was sent.",
            "Raise the budget, or choose fewer chapters.",
        )
