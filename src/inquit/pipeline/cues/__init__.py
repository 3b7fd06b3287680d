"""Speech tags ("said Hester", "she answered")."""

import numpy as np
import polars as pl

from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.english.messages import SENDER
from inquit.pipeline.cues.tags import Surroundings, find_tag
from inquit.pipeline.cues.words import Words

CUES = dict.fromkeys(("turn", "start", "end", "subject_start", "subject_end", "subject_head"), pl.Int32)


def find_cues(tables: Tables) -> pl.DataFrame:
    """For each turn that has a speech tag, the span of the tag and of its subject, and where the subject's head is."""
    words = Words.of(tables)
    starts, ends = tables["tokens"]["start"].to_numpy(), tables["tokens"]["end"].to_numpy()
    found = _senders(tables, starts)
    for level in tables["quoted"].filter(pl.col("medium").is_in(["speech", "message"])).partition_by("depth"):
        for turn, around in zip(level["turn"], _surroundings(tables, level, starts), strict=True):
            if turn not in found and (tag := find_tag(words, around)):
                verb, (first, head) = tag
                cue = starts[min(verb, first)], ends[max(verb, head)]
                found[turn] = (turn, *map(int, (*cue, starts[first], ends[head], starts[head])))
    return pl.DataFrame(list(found.values()), CUES, orient="row").sort("start")


def _senders(tables: Tables, starts: np.ndarray) -> dict[int, tuple[int, ...]]:
    """The cue of each message that follows its sender's name, which is both its tag and the tag's subject."""
    found: dict[int, tuple[int, ...]] = {}
    for turn, start in tables["quoted"].filter(medium="message").select("turn", "start").iter_rows():
        line = tables.text.rfind("\n", 0, start) + 1
        label = SENDER.match(tables.text, line, start + 1)
        if label and label.end() == start:
            name = label.span("name")
            head = int(starts[np.searchsorted(starts, name[1]) - 1])
            found[turn] = (turn, *name, *name, head)
    return found


def _surroundings(tables: Tables, level: pl.DataFrame, starts: np.ndarray) -> list[Surroundings]:
    """For each stretch, the narration that could hold its tag: as far as a sentence's end, or another stretch."""
    sentences = tables["sentences"]
    opening, closing = level["outer_start"].to_numpy(), level["outer_end"].to_numpy()
    begins, ends = sentences["start"].to_numpy(), sentences["end"].to_numpy()
    paragraphs = tables["paragraphs"][containing(tables["paragraphs"], level["start"]).clip(0)]
    previous = begins[(np.searchsorted(begins, opening) - 1).clip(0)]
    following = ends[np.searchsorted(ends, closing, "right").clip(max=len(ends) - 1)]
    last_closing = np.r_[0, closing[:-1]]
    before = np.maximum(previous, last_closing)  # a lead-in may end the paragraph before
    after = np.minimum.reduce([following, paragraphs["end"].to_numpy(), np.r_[opening[1:], len(tables.text)]])
    rows = np.searchsorted(starts, [before, opening, closing, after])
    runs_on = ~np.isin(closing, ends)
    after_speech = before < paragraphs["end"].shift(fill_value=0).to_numpy()
    return list(map(Surroundings, *rows.tolist(), runs_on.tolist(), after_speech.tolist()))
