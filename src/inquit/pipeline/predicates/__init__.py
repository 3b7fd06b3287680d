"""What the text says that somebody does, thinks or feels, or is like."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.pipeline.predicates.phrases import phrase
from inquit.pipeline.predicates.rules import claims
from inquit.pipeline.predicates.subjects import find_subjects
from inquit.pipeline.predicates.syntax import SUBJECTS, Parse
from inquit.pipeline.stage import Context, Stage

FOUND = {"first": pl.Int32, "last": pl.Int32, "component": pl.String, "who": pl.Int32, "quoted": pl.Boolean}


def find_predicates(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    """Mentions that mean nobody keep their predicates, which count as soon as a correction says who is meant."""
    parse, tokens, mentions = Parse(tables), tables["tokens"], tables["mentions"]
    rows = [
        (*phrase(parse, row, who), component, parse.mention[who], parse.quoted[row])
        for row, subjects in _heads(parse)
        for component, people in claims(parse, row, subjects)
        for who in people
    ]
    found = pl.DataFrame(rows, FOUND, orient="row")
    found = found.with_columns(
        start=tokens["start"].gather(found["first"]),
        end=tokens["end"].gather(found["last"]),
        mention=mentions["start"].gather(found["who"]),
    )
    found = found.unique(["start", "mention", "component"], keep="first", maintain_order=True).sort("start", "mention")
    return {"predicates": make("predicates", _voiced_once(found, tables["paragraphs"]))}


def _heads(parse: Parse) -> Iterator[tuple[int, list[int] | None]]:
    """Each predicate with its subjects, and each other noun of the narration that is not a subject."""
    passages = defaultdict(list)
    for row, upos in enumerate(parse.upos):
        if upos not in ("VERB", "ADJ", "NOUN"):
            continue
        if parse.is_predicate(row):
            passages[parse.passage[row]].append(row)
        elif upos == "NOUN" and not parse.quoted[row] and parse.dep[row] not in SUBJECTS:
            yield row, None
    for predicates in passages.values():
        yield from find_subjects(parse, predicates).items()


def _voiced_once(found: pl.DataFrame, paragraphs: pl.DataFrame) -> pl.DataFrame:
    """Speakers say how they feel at length, so a paragraph of speech counts once."""
    voiced = pl.col("quoted") & (pl.col("component") == "I")
    placed = found.with_columns(paragraph=containing(paragraphs, found["start"]))
    return placed.filter(~voiced | pl.when(voiced).then("paragraph").is_first_distinct())


STAGE = Stage(
    name="predicates",
    label="Finding actions, thoughts and descriptions",
    version=4,
    needs=("paragraphs", "sentences", "tokens", "mentions", "quotations"),
    makes=("predicates",),
    run=find_predicates,
    cost=2,
)
