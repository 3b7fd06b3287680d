"""All that is read from a book before anything is weighed: its segments, their headings, and the uses of names."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

import numpy as np
import polars as pl

from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.pipeline.bearers import Bearers
from inquit.pipeline.narrators.headings import Named, named_in
from inquit.pipeline.narrators.segments import cut
from inquit.pipeline.narrators.uses import name_uses

NEAR = 1500  # characters from a tale or a hand-over


class Evidence:
    """A book's `segments` with their `extents`, and a row in `tales` for each turn of a tale."""

    def __init__(self, tables: Tables) -> None:
        self.tables, self.segments = tables, cut(tables)
        self.extents = pl.DataFrame(
            [(segment.start, segment.end) for segment in self.segments], ["start", "end"], orient="row"
        )
        turns = tables["tales"].group_by("turn", maintain_order=True)
        self.tales = turns.agg(pl.col("tale", "written").first(), pl.col("start").min(), pl.col("end").max())
        self.bearers = Bearers(tables["characters"])
        for signature in dict.fromkeys(segment.signature for segment in self.segments):
            self.bearers.learn(signature)

    @cached_property
    def headings(self) -> list[Named]:
        """By segment. Where bare names head chapters again and again, they are the tellers' and not the subjects'."""
        found = [named_in(segment.headings, self.bearers) for segment in self.segments]
        times = Counter(name for named in found if named.bare for name in named.writers)
        return [replace(named, bare=False) if named.bare and times[named.writers[0]] > 1 else named for named in found]

    @cached_property
    def divisions(self) -> list[Named]:
        named = {title: named_in([title], self.bearers) for title in {segment.division for segment in self.segments}}
        return [named[segment.division] for segment in self.segments]

    @cached_property
    def signers(self) -> list[list[str]]:
        """By segment, who may have signed it."""
        return [self.bearers.of(segment.signature) for segment in self.segments]

    @cached_property
    def addressees(self) -> list[list[str]]:
        """By segment, whom its salutation or its heading may address."""
        pairs = zip(self.segments, self.headings, strict=True)
        return [self.bearers.ending(segment.salutation) or heading.addressees for segment, heading in pairs]

    @cached_property
    def uses(self) -> pl.DataFrame:
        """The `start`, `character` and `kind` of each name of a person, as `placed`."""
        paratext = [span for segment in self.segments for span in segment.paratext]
        found = name_uses(self.tables, paratext)
        return self.placed(found.filter(pl.col("character").is_in(list(self.bearers.forms))))

    def opens_a_paper(self, at: int) -> bool:
        """Whether a heading, a salutation or the signature before it shows that this segment begins a new paper."""
        segment = self.segments[at]
        return bool(self.headings[at].writers or segment.names_a_paper or segment.greets or segment.after_signature)

    def placed(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The rows with the number of their turn of a `tale`, or else of their `segment`. The other is -1."""
        row_of_turn = dict(zip(self.tales["turn"], range(len(self.tales)), strict=True))
        turn = lookup(self.tables["tales"], "turn", rows["start"])
        tale = turn.replace_strict(row_of_turn, default=-1, return_dtype=pl.Int64).to_numpy()
        return rows.with_columns(tale=tale, segment=np.where(tale < 0, containing(self.extents, rows["start"]), -1))

    def nearest_actor(self, offsets: pl.Series, before: bool) -> list[list[str]]:
        """For each offset, whoever acts or speaks last before it, or first after it, outside the tales."""
        acts = self.uses.filter(pl.col("tale") < 0, kind="acts").select("start", "character")
        places = offsets.cast(acts["start"].dtype).alias("start").to_frame()
        nearest = places.join_asof(
            acts, on="start", strategy="backward" if before else "forward", tolerance=NEAR, allow_exact_matches=False
        )
        return [[name] if name else [] for name in nearest["character"]]
