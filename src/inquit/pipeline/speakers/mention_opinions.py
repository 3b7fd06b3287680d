"""Whom each pronoun and noun means inside speech, by the linker's opinion and that of the text together.

Talk keeps to its subject, and a speaker means the same by "my aunt" throughout a book, so the opinions held of the
mentions round about count too.
"""

import numpy as np
import polars as pl

from inquit.pipeline.speakers.choices import FLOOR, Choices, Clues, Floats, shares
from inquit.pipeline.speakers.mention_candidates import Asked
from inquit.pipeline.speakers.mention_clues import free_choices
from inquit.pipeline.speakers.trails import Trail, against_nearest
from inquit.pipeline.speakers.weighing import scorer
from inquit.runtime.script import NOBODY, NOUN, PRONOUN

KINDS = {"pronoun": PRONOUN, "noun": NOUN}
LIKELY = 0.02
JUST_SAID = 25  # words
DESCRIBED = 0.2  # the chance from which a noun counts as a mention of somebody
# The clues of the text that the last scorer sees again.
WARNINGS = (
    *("nobody", "speaks", "hears", "clashes", "fame", "last_spoken_of", "same_turn", "vocative", "relative"),
    *("so_related", "only_one_so_related", "otherwise_related", "since_pronoun", "since_noun", "since_relative"),
    *("fame_in_speech", "described_12", "described_40", "described_150", "last_meant_nearest"),
)


def decide(asked: Asked, clues: Clues) -> Floats:
    """The probability of each choice, given the `mention_clues`."""
    opinions = opinion_clues(asked, clues)
    return _chances(asked, opinions, "noun", "noun") + _chances(asked, opinions, "pronoun", "pronoun")


def with_nouns(asked: Asked, clues: Clues) -> tuple[Floats, Clues]:
    """The text's opinion of the nouns; and the clues, with whom the nouns before each mention mean."""
    chances, at = _chances(asked, clues, "noun", "noun by the text"), asked.mentions["first"].to_numpy()
    nouns = _votes(asked, np.maximum(chances, clues["only_one_so_related"])).filter(~pl.col("vocative"))
    lately = Trail(nouns, asked.choices, at)
    described = Trail(nouns.filter(pl.col("who") > DESCRIBED, pl.col("person") != NOBODY), asked.choices, at).since()
    distances = {"last_described": described, "last_meant": np.minimum(described, clues["last_spoken_of"])}
    added = against_nearest(distances, free_choices(asked.choices, clues))
    added |= {f"described_{reach}": lately.before(reach).clip(max=1) for reach in (12, 40, 150)}
    relatives = Trail(_votes(asked, clues["only_one_so_related"]).filter(~pl.col("vocative")), asked.choices, at)
    added["follows_relative"] = relatives.before(JUST_SAID).clip(max=1) * added["last_meant_nearest"]
    return chances, clues | added


def opinion_clues(asked: Asked, clues: Clues) -> Clues:
    """What the linker and the text say of each mention, and the two together of the other mentions."""
    choices, at = asked.choices, asked.mentions["first"].to_numpy()
    nouns, clues = with_nouns(asked, clues)
    linker, text = choices.total(asked.votes), nouns + _chances(asked, clues, "pronoun", "pronoun by the text")
    # The linker does not know the family, so it cannot judge a pronoun that follows "my father".
    relative = clues["follows_relative"] * (asked.mentions["kind"] == PRONOUN).to_numpy()[:, None]
    linker = linker * (1 - relative.max(axis=1, keepdims=True)) + relative
    pooled = (linker + text) / 2
    votes = _votes(asked, pooled)
    pronouns = votes.filter(kind=PRONOUN)
    found = {
        "pooled": np.log(pooled + FLOOR),
        "linker": np.log(linker + FLOOR),
        "linker_sure": linker,
        "text": np.log(text + FLOOR),
        "text_sure": text,
        "said_so_of_owner": _elsewhere(choices, votes.filter(kind=NOUN), "term", "owner"),
        "book_means": _elsewhere(choices, pronouns, "gender"),
        "speaker_means": _elsewhere(choices, pronouns, "gender", "speaker"),
        "pair_means": _elsewhere(choices, pronouns, "gender", "speaker", "addressee"),
    }
    trail, is_free = Trail(pronouns, choices, at), free_choices(choices, clues) | (choices.nobody > 0)
    found |= {f"meant_before_{reach}": shares(trail.before(reach) * is_free) for reach in (15, 60, 300)}
    found |= {f"meant_after_{reach}": shares(trail.after(reach) * is_free) for reach in (30, 200)}
    return found | {name: clues[name] for name in WARNINGS}


def _chances(asked: Asked, clues: Clues, kind: str, question: str) -> Floats:
    """What a scorer says of the mentions of one kind. The other rows are 0."""
    rows = (asked.mentions["kind"] == KINDS[kind]).to_numpy()
    chances, own = np.zeros(asked.choices.people.shape), {name: values[rows] for name, values in clues.items()}
    chances[rows] = scorer(question).chances(Choices(asked.choices.people[rows]), own)
    return chances


def _votes(asked: Asked, chances: Floats) -> pl.DataFrame:
    """Each `row` and likely `person`, with their chance as `who`, and the mention's columns."""
    votes = asked.choices.votes(chances).filter(pl.col("who") > LIKELY)
    columns = ("first", "place", "kind", "gender", "vocative", "term", "owner", "speaker", "addressee")
    return votes.hstack(asked.mentions.select(columns)[votes["row"]])


def _elsewhere(choices: Choices, votes: pl.DataFrame, *keys: str) -> Floats:
    """How often the mentions of other turns that are alike in these keys mean each person."""

    def total(*alike: str) -> pl.Expr:
        return (pl.col("who").sum().over(*alike) - pl.col("who").sum().over(*alike, "place")).clip(0)

    return choices.total(votes.with_columns(who=total(*keys, "person") / (total(*keys) + 1))) ** 0.5
