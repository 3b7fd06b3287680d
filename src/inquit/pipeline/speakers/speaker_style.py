"""What the rest of the book says of a turn: whose words and names it uses, and whose tag it has.

Each score is a naive Bayes log-ratio learnt from the linker's own answers elsewhere in the same book.
"""

import polars as pl

from inquit.core.spans import lookup, texts
from inquit.core.tables import Tables
from inquit.english.pronouns import DETERMINERS
from inquit.pipeline.cues import find_cues
from inquit.pipeline.speakers.choices import Choices, Clues, Floats
from inquit.pipeline.speakers.conversation import TurnEvidence
from inquit.pipeline.speakers.mentions import find_mentions, with_words

SCENE = 16  # turns; a turn is never judged by those of its own scene, whose errors it shares
WORD_PRIOR, NAME_PRIOR = 4.0, 1.0
LIKELY = 0.02


def style_clues(tables: Tables, parts: pl.DataFrame, turns: TurnEvidence) -> Clues:
    """`parts` has the span of each part of a turn, and the turn's `row` among the `turns`."""
    choices, tokens, mentions = Choices(turns.people), tables.derived(with_words), tables.derived(find_mentions)
    common = tokens.filter(pl.col("upos") != "PROPN")
    named = mentions.select("start", "vocative", "alias", word=texts(tables.text, mentions).str.to_lowercase())
    is_owned = pl.col("word").shift().is_in([*DETERMINERS["mine"], *DETERMINERS["yours"]]) & (pl.col("upos") == "NOUN")
    owned = tokens.select("start", word=pl.when(is_owned).then(pl.col("word").shift() + " " + pl.col("word")))
    spoken_of = pl.concat([named.filter(~pl.col("vocative")).select("start", word="alias"), owned])
    cues = tables.derived(find_cues).join(parts.select("turn", "row").unique(), on="turn").sort("start")
    has_tag = parts.select("row", word=pl.col("turn").is_in(cues["turn"].implode())).unique(maintain_order=True)
    called = _by_row(named.filter("vocative"), parts)
    return {
        "style": _affinity(_by_row(common, parts), choices, turns.speaker, WORD_PRIOR),
        "names_so": _affinity(_by_row(spoken_of.drop_nulls(), parts), choices, turns.speaker, NAME_PRIOR),
        "tagged_so": _affinity(_by_row(common, cues), choices, turns.speaker, NAME_PRIOR),
        "tagged_as_often": _affinity(has_tag, choices, turns.speaker, WORD_PRIOR),
        "calls_so": _affinity(called, choices, turns.speaker, NAME_PRIOR),
        "called_so": _affinity(called, choices, turns.addressee, NAME_PRIOR),
    }


def _by_row(words: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    """Each `word` that starts in one of the spans, once for each `row`."""
    return words.select("word", lookup(spans, "row", words["start"])).drop_nulls().unique(maintain_order=True)


def _affinity(words: pl.DataFrame, choices: Choices, role: Floats, prior: float) -> Floats:
    """How much more often than chance each likely person has this role, in other scenes, in turns with these words."""
    weight = pl.col("who")
    people = choices.votes(role * choices.somebody).filter(weight > LIKELY).with_columns(scene=pl.col("row") // SCENE)
    uses = words.cast({"row": pl.Int64}).join(people, on="row", maintain_order="left_right")

    def elsewhere(*keys: str) -> pl.Expr:
        return ((weight.sum().over(keys) if keys else weight.sum()) - weight.sum().over(*keys, "scene")).clip(0)

    expected = elsewhere("word") * elsewhere("person") / (elsewhere() + 1)
    ratios = uses.select("row", "person", ratio=((elsewhere("word", "person") + prior) / (expected + prior)).log())
    return choices.total(ratios.group_by("row", "person").agg(who=pl.col("ratio").sum() / pl.len() ** 0.25))
