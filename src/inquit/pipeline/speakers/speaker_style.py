"""What the rest of the book says of a turn: whose words it uses, and who is called by the names in it.

Each score is a naive Bayes log-ratio learnt from the linker's own answers elsewhere in the same book.
"""

import polars as pl

from inquit.core.spans import lookup, texts
from inquit.core.tables import Tables
from inquit.pipeline.speakers.mentions import find_mentions, with_words
from inquit.pipeline.speakers.scripting import Level
from inquit.runtime.script import NOBODY, QUOTATION

SCENE = 16  # turns; a turn is never judged by those of its own scene, whose errors it shares
WORD_PRIOR, ADDRESS_PRIOR = 4.0, 1.0
LIKELY = 0.02


def style_scores(tables: Tables, level: Level, believed: pl.DataFrame) -> list[pl.DataFrame]:
    """Three frames by `turn` and `person`: `style`, `calls_so` and `called_so`. `believed` has the linker's votes."""
    parts = level.items.filter(pl.col("kind") == QUOTATION).select("start", "end", "turn")
    tokens = tables.derived(with_words).filter(pl.col("upos") != "PROPN")
    called = tables.derived(find_mentions).filter("vocative")
    words = tokens.select("word", turn=lookup(parts, "turn", tokens["start"])).drop_nulls().unique(maintain_order=True)
    names = called.select(
        word=texts(tables.text, called).str.to_lowercase(), turn=lookup(parts, "turn", called["start"])
    )
    names = names.drop_nulls().unique(maintain_order=True)
    scenes = parts.select(pl.col("turn").unique(maintain_order=True)).with_columns(
        scene=pl.int_range(pl.len()) // SCENE
    )
    people = believed.filter(pl.col("person") != NOBODY).join(scenes, on="turn", maintain_order="left")
    return [
        _affinity(words, people, "speaker", WORD_PRIOR).rename({"score": "style"}),
        _affinity(names, people, "speaker", ADDRESS_PRIOR).rename({"score": "calls_so"}),
        _affinity(names, people, "addressee", ADDRESS_PRIOR).rename({"score": "called_so"}),
    ]


def _affinity(words: pl.DataFrame, people: pl.DataFrame, role: str, prior: float) -> pl.DataFrame:
    """How much more often than chance each likely person has this role, in other scenes, in turns with these words."""
    weight = pl.col(role).cast(pl.Float64)
    uses = words.join(
        people.filter(weight > LIKELY).select("turn", "person", "scene", role), on="turn", maintain_order="left_right"
    )

    def elsewhere(*keys: str) -> pl.Expr:
        return ((weight.sum().over(keys) if keys else weight.sum()) - weight.sum().over(*keys, "scene")).clip(0)

    expected = elsewhere("word") * elsewhere("person") / (elsewhere() + 1)
    ratios = uses.select("turn", "person", ratio=((elsewhere("word", "person") + prior) / (expected + prior)).log())
    return ratios.group_by("turn", "person").agg(score=pl.col("ratio").sum() / pl.len() ** 0.25)
