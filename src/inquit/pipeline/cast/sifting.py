"""The features by which the fitted model tells a character from a place, an oath, or a mere "the girl"."""

import numpy as np

from inquit.pipeline.cast.clues.ties import ANSWERS
from inquit.pipeline.cast.groups import Features
from inquit.pipeline.cast.joining import JudgedPairs


def features(judged: JudgedPairs) -> Features:
    """For each group: its traits, how it takes part in talk, and how near it came to being somebody else."""
    groups = judged.groups
    best = np.zeros(groups.size)
    np.maximum.at(best, judged.rarer, judged.chances)
    is_named = groups.traits["described"] < 1
    to_named = np.zeros(groups.size)
    np.add.at(to_named, judged.rarer, judged.chances * is_named[judged.commoner])
    totals = groups.ties.totals
    return groups.traits | {
        "best_chance": best,
        "chance_of_a_name": to_named,
        "answered": np.sum([totals[kind] for kind in ANSWERS], axis=0),
        "replied_to": totals["replied_to_by"] / groups.counts.clip(1),
        "resumed": totals["resumed_by"] / groups.counts.clip(1),
        "family": (groups.likenesses.matrix("same_surname") > 0).sum(axis=1),
        "cells": groups.cell_counts["scene"],
        "length": np.full(groups.size, groups.survey.story_length),
    }
