"""Clues to whom a pronoun or a noun means inside speech, taken from the text and from who is talking.

None rests on the linker's opinion of these mentions. They can therefore be weighed on the novels that it learnt from,
and give a second opinion beside its own.
"""

import numpy as np
import polars as pl

from inquit.english.names import GENERIC, TITLES
from inquit.english.pronouns import DETERMINERS
from inquit.pipeline.speakers.choices import Choices, Clues, Floats, for_every_choice, scaled, shares
from inquit.pipeline.speakers.mention_candidates import Asked
from inquit.pipeline.speakers.phrases import OTHERS
from inquit.pipeline.speakers.profiles import gender_clash, trait_clues
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.talk import Talk
from inquit.pipeline.speakers.trails import FAR, Trail, against_nearest
from inquit.runtime.script import NAME, NOBODY, NOUN, SURNAMES

CHAIN = 60  # words; mentions of one gender that follow so closely mostly mean one person
RELATIONS = ("parent", "child", "sibling", "spouse")
PREDICATES = ("root", "ccomp", "xcomp", "conj", "advcl", "parataxis")  # what the parser makes of "he is a fool"


def mention_clues(level: Level, talk: Talk, asked: Asked) -> Clues:
    choices = asked.choices
    clues = {
        "nobody": choices.nobody,
        "clashes": gender_clash(choices, level.script.people, asked.mentions["gender"].to_numpy()),
        **trait_clues(choices, level.script.people),
        **_parties(talk, asked),
        **_wording(asked.mentions),
        **_habits(talk, asked),
    }
    return clues | _naming(talk.turns.meant, asked, free_choices(choices, clues)) | _kinship(level, asked, clues)


def free_choices(choices: Choices, clues: Clues) -> np.ndarray:
    """Those whose gender fits, and who neither speak nor listen."""
    return choices.somebody & (clues["speaks"] + clues["hears"] + clues["clashes"] < 0.5)


def _parties(talk: Talk, asked: Asked) -> Clues:
    """Whether the person speaks or hears this turn, or speaks those round it."""
    choices, place = asked.choices, asked.mentions["place"].to_numpy()
    people = talk.turns.choices.people[place]
    speakers = Trail(talk.turns.choices.votes(talk.speaks), choices, place, by="row")
    return {
        "speaks": choices.matched(people, talk.speaks[place]),
        "hears": choices.matched(people, talk.hears[place]),
        "also_hears": choices.matched(people, talk.turns.evidence.hears[place]),
        "spoke_last": speakers.before(1),
        "speaks_next": speakers.after(1),
        "in_the_talk": scaled(speakers.around(8)),
        "talked_earlier": scaled(speakers.before(60)),
    }


def _wording(mentions: pl.DataFrame) -> Clues:
    """What kind of mention it is, and what other mentions of its gender have just come."""
    first, term, relation, determiner = (pl.col(name) for name in ("first", "term", "relation", "determiner"))
    is_noun, is_indefinite = pl.col("kind") == NOUN, determiner.eq_missing("indefinite")
    describes = is_noun & ~pl.col("vocative")

    def since(wanted: pl.Expr) -> pl.Expr:
        last = pl.when(wanted).then(first).shift().forward_fill().over("gender")
        return scaled((first - last).fill_null(FAR).clip(0, FAR))

    columns = mentions.select(
        "vocative",
        "subject",
        *((determiner == kind).alias(kind) for kind in (*DETERMINERS, OTHERS)),
        *((relation == kind).alias(kind) for kind in RELATIONS),
        relative=relation.is_not_null(),
        generic=term.is_in(list(GENERIC)),
        title=term.is_in(list(TITLES)),
        no_gender=pl.col("gender") == 0,
        possessive=pl.col("dep") == "nmod:poss",
        predicate=pl.col("dep").is_in(PREDICATES),
        apposed=pl.col("dep") == "appos",
        since_pronoun=since(~is_noun),
        since_noun=since(describes & ~is_indefinite),
        since_relative=since(describes & relation.is_not_null()),
        since_indefinite=since(describes & is_indefinite),
    )
    return for_every_choice(columns)


def _naming(meant: pl.DataFrame, asked: Asked, is_free: np.ndarray) -> Clues:
    """How near and how often each person is named in speech, and meant in narration."""
    choices, mentions, at = asked.choices, asked.mentions, asked.mentions["first"].to_numpy()
    likely = meant.filter(pl.col("who") > 0.5, pl.col("person") != NOBODY)
    names = likely.filter("spoken", ~pl.col("vocative"), kind=NAME)
    spoken_of = Trail(names, choices, at)
    narrated = Trail(likely.filter(~pl.col("spoken"), ~pl.col("tag")), choices, at)
    opens_chain = pl.col("first").diff().fill_null(FAR) > CHAIN
    chain_start = mentions.select(pl.when(opens_chain).then("first").forward_fill().over("gender"))["first"]
    distances = {
        "last_spoken_of": spoken_of.since(),
        "next_spoken_of": spoken_of.until(),
        "last_spoken_subject": Trail(names.filter("subject"), choices, at).since(),
        "spoken_of_before_chain": Trail(names, choices, chain_start.to_numpy()).since(),
        "last_narrated": narrated.since(),
        "next_narrated": narrated.until(),
        "last_named": Trail(likely.filter(kind=NAME), choices, at).since(),
    }
    shared = ("sentence", "turn", "governor")
    return {
        **against_nearest(distances, is_free),
        **{f"spoken_of_{reach}": shares(spoken_of.before(reach) * is_free) for reach in (40, 250, 1500)},
        **{f"narrated_{reach}": shares(narrated.before(reach) * is_free) for reach in (100, 1000)},
        **{f"same_{column}": spoken_of.last(column) == mentions[column].to_numpy()[:, None] for column in shared},
        "name_follows": spoken_of.after(2),
        "spoken_of_soon": shares(spoken_of.after(400) * is_free),
        "narrated_soon": shares(narrated.after(400) * is_free),
        "fame_in_speech": spoken_of.fame(),
        "fame": narrated.fame(),
    }


def _habits(talk: Talk, asked: Asked) -> Clues:
    """Whom this speaker names elsewhere, whom the narration means by the same noun, and whose name it is part of."""
    meant = talk.turns.meant
    names = meant.filter("spoken", ~pl.col("vocative"), kind=NAME).join(talk.parties, on="turn", maintain_order="left")
    told = asked.narrated.filter(kind=NOUN).select("item", "term", "owner")
    told = told.join(meant.select("item", "person", "who"), on="item", maintain_order="left")
    return {
        "speaker_names": _habit(asked, names, "speaker"),
        "pair_names": _habit(asked, names, "speaker", "addressee"),
        "told_so": _habit(asked, told, "term"),
        "told_so_of_owner": _habit(asked, told, "term", "owner"),
        "bears_title": asked.choices.total(asked.titled),
    }


def _habit(asked: Asked, votes: pl.DataFrame, *keys: str) -> Floats:
    """Each choice's share of the `votes` that are alike with its mention in these keys."""
    totals = votes.group_by(*keys, "person").agg(pl.col("who").cast(pl.Float64).sum())
    return shares(asked.choices.total(asked.mentions.select("row", *keys).join(totals, on=keys)), 1) ** 0.5


def _kinship(level: Level, asked: Asked, clues: Clues) -> Clues:
    """How each person stands to the noun's owner, in the family that the book shows and by surname."""
    choices, owner = asked.choices, asked.mentions["owner"].to_numpy()
    surnames = np.vstack([level.script.surnames, np.full(SURNAMES, -1)])  # the last row is nobody's
    own, owners = surnames[choices.people][..., None], surnames[owner][:, None, None]
    is_owner = (choices.people == owner[:, None]) & choices.somebody
    is_namesake = ((own == owners) & (own >= 0)).any(axis=(2, 3)) & ~is_owner
    relatives = asked.mentions.select("row", "owner", said="relation").drop_nulls().join(asked.ties, on="owner")
    is_meant = pl.col("said") == pl.col("relation")
    so_related = choices.total(relatives.filter(is_meant)) * (1 - clues["clashes"])
    return {
        "owns": is_owner,
        "owners_surname": is_namesake,
        "so_related": so_related,
        "only_one_so_related": shares(so_related, 0.1) ** 2,
        "another_so_related": so_related.any(axis=1, keepdims=True) & (so_related == 0),
        "otherwise_related": choices.total(relatives.filter(~is_meant)),
        **{f"{relation}_by_surname": clues[relation] * is_namesake for relation in RELATIONS},
        **{f"{relation}_with_given_name": clues[relation] * clues["given_name"] for relation in RELATIONS},
    }
