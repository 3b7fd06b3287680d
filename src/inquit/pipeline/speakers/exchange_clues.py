"""What the other turns of a conversation say of each one."""

import numpy as np
import polars as pl

from inquit.pipeline.speakers.choices import Choices, Clues, Floats

RUN, FADING = 6, 0.8  # turns on each side whose clues are summed, and what each step leaves of them
SCENE = 10  # turns on each side
NEXT = 2  # of those, so many are near enough to have clues of their own
LENGTH_PRIOR = 2.0  # turns of the scene's usual length that everybody is taken to have spoken


def exchange_clues(choices: Choices, places: pl.DataFrame, clues: Clues, speaks: Floats) -> Clues:
    """`clues` are each turn's own, and `speaks` has the linker's probabilities for the speaker."""
    opens, closes = places["opens"].to_numpy(), places["closes"].to_numpy()
    exchange = np.cumsum(opens - np.roll(closes, 1) > 1)  # a paragraph of narration ends one
    unbroken = {step: (_shifted(exchange, step) == exchange)[:, None] for step in _steps(RUN)}
    return (
        _neighbours(choices, clues, unbroken) | _alternation(choices, clues, unbroken) | _scene(choices, places, speaks)
    )


def _neighbours(choices: Choices, clues: Clues, unbroken: dict[int, np.ndarray]) -> Clues:
    """The clues of the turns beside this one. A name such as `tagged-2` has the step."""
    near = {
        "tagged": (clues["tagged"], 4),
        "called": (clues["called"], 2),
        "clashes": (clues["tag_clashes"] + clues["actor_clashes"], 2),
        "acts": (clues["acts_before"] + clues["acts_after"], 2),
        "spoken_of": (clues["spoken_of"], 1),
        "style": (clues["style"], 1),
        "calls_so": (clues["calls_so"], 1),
    }
    found = {
        f"{name}{step:+}": choices.beside(values, step) * unbroken[step]
        for name, (values, reach) in near.items()
        for step in _steps(reach)
    }
    for step in _steps(NEXT):
        found[f"tagged_beyond_narration{step:+}"] = choices.beside(clues["tagged"], step) * ~unbroken[step]
    return found


def _alternation(choices: Choices, clues: Clues, unbroken: dict[int, np.ndarray]) -> Clues:
    """Each clue, summed as if two people took turns. A swap of the two shows only in such a sum."""
    is_open = ~clues["tagged"].any(axis=1, keepdims=True)
    summed = {
        "style": (clues["style"] + clues["names_so"]) * is_open,
        "calls_so": clues["calls_so"] * is_open,
        "tagged": clues["tagged"],
        "called": clues["called"],
        "acts": clues["acts_before"] + clues["acts_after"],
    }
    weights = {step: is_unbroken * (-FADING) ** abs(step) for step, is_unbroken in unbroken.items()}
    return {
        f"{name}_by_turns": np.sum([weight * choices.beside(values, step) for step, weight in weights.items()], axis=0)
        for name, values in summed.items()
    }


def _scene(choices: Choices, places: pl.DataFrame, speaks: Floats) -> Clues:
    """Who speaks the turns further off, and whether this one is as long as theirs."""
    length = np.log((places["last"] - places["first"]).to_numpy() + 2.0)[:, None]
    steps = _steps(SCENE)
    spoke = np.array([choices.beside(speaks, step) for step in steps])  # [steps, turns, choices]
    lengths = np.array([_shifted(length, step) for step in steps])  # [steps, turns, 1]
    usual = lengths.mean(axis=0)
    wordiness = (spoke * (lengths - usual)).sum(axis=0) / (spoke.sum(axis=0) + LENGTH_PRIOR)
    further_off = spoke[np.abs(steps) > NEXT].sum(axis=0)
    return {
        "in_the_talk": np.log(further_off + 0.1) / 2 * choices.somebody,
        "length_fits": wordiness * (length - usual) - wordiness**2 / 2,
    }


def _steps(reach: int) -> list[int]:
    return [step for step in range(-reach, reach + 1) if step]


def _shifted(values: np.ndarray, step: int) -> np.ndarray:
    return values.take(np.arange(len(values)) + step, axis=0, mode="clip")
