"""The evidence for who tells each turn of a tale in quotation marks."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from inquit.core.spans import containing, cut_to, lookup, merged, texts
from inquit.core.tables import Tables
from inquit.english.letters import is_signature, signature_of
from inquit.english.telling import hands_over
from inquit.pipeline.narrators import uses
from inquit.pipeline.narrators.candidates import FIRST_NAMED, NOBODY, Candidates, from_counts
from inquit.pipeline.narrators.chain import Chain
from inquit.pipeline.narrators.evidence import Evidence
from inquit.pipeline.narrators.segments import CUE_REACH
from inquit.pipeline.speakers import likely_speakers

BEFORE, AFTER = 3000, 800  # characters that the linker reads on each side of where a turn of a tale starts and ends
ABOUT = 10_000  # characters
FAINT = 0.02  # a probability


def tale_chain(evidence: Evidence, framed: Tables) -> tuple[Candidates, Chain]:
    """`framed` is the book with the narrators of the segments, and with those of them who were not in the cast."""
    tales = evidence.tales
    tags = tales.join(evidence.tables.derived(uses.speech_tags), on="turn", how="left", maintain_order="left")
    says_i = tags["subject"].eq_missing("i").to_numpy()[:, None]
    outer = _as_lists(lookup(framed["narrators"], "character", tales["start"]))
    tagged, signers = _as_lists(tags["speaker"]), _signers(evidence)
    before, after = evidence.nearest_actor(tales["start"], True), evidence.nearest_actor(tales["end"], False)
    speakers = _speakers(evidence, framed)
    called = evidence.uses.filter(pl.col("tale") >= 0, pl.col("kind").is_in([*uses.CLAIMS, *uses.ANSWERED]))
    people = Candidates(
        outer, tagged, signers, before, after, [speakers["character"].to_list()], [called["character"].to_list()]
    )

    linked = np.zeros((len(tales), len(people.states)))
    for row, name, probability in speakers.iter_rows():
        linked[row, people.state_of[name]] = np.log1p(probability / FAINT)
    text = evidence.tables.text
    handed_over = np.array([[hands_over(text[max(at - CUE_REACH, 0) : at])] for at in tales["start"]])
    speaks = {
        "tale_linker": linked,
        "tale_tag_names": people.marked(tagged),
        "tale_tag_says_i": people.marked(outer) * says_i,
        "tale_acts_before": people.marked(before),
        "handed_to": people.marked(before) * handed_over,
        "tale_acts_after": people.marked(after),
    }
    spoken = ~tales["written"].to_numpy()[:, None]  # whoever reads a paper out is not its writer
    telling = from_counts(people.counts(evidence.uses, "tale", len(tales)))
    telling |= {name: values * spoken for name, values in speaks.items()}
    telling |= {
        "tale_named": (people.states >= FIRST_NAMED).astype(np.float64),
        "tale_of_outer_narrator": people.marked(outer) * ~says_i,
        "tale_teller_is_away": (people.states >= FIRST_NAMED) * (1 - people.marked(_about(evidence, outer))),
        "signs": people.marked(signers),
    }
    goes_on = (tales["tale"] == tales["tale"].shift()).fill_null(False).to_numpy()[:, None]
    allowed = np.broadcast_to(people.states != NOBODY, linked.shape)
    return people, Chain(telling, {"tale_goes_on": goes_on.astype(np.float64)}, allowed)


def _as_lists(names: pl.Series) -> list[list[str]]:
    return [[name] if name else [] for name in names]


def _about(evidence: Evidence, outer: list[list[str]]) -> Iterator[list[str]]:
    """For each turn, its outer narrator and whoever is named in the frame shortly before or after its whole tale."""
    whole = evidence.tales.select(pl.col("start").min().over("tale"), pl.col("end").max().over("tale"))
    in_frame = evidence.uses.filter(pl.col("tale") < 0)
    for (start, end), narrator in zip(whole.iter_rows(), outer, strict=True):
        yield [*narrator, *in_frame.filter(pl.col("start").is_between(start - ABOUT, end + ABOUT))["character"]]


def _signers(evidence: Evidence) -> list[list[str]]:
    last_parts = evidence.tables["tales"].unique("turn", keep="last", maintain_order=True)
    endings = texts(evidence.tables.text, last_parts)
    return [evidence.bearers.of(words if is_signature(words) else signature_of(words)) for words in endings]


def _speakers(evidence: Evidence, framed: Tables) -> pl.DataFrame:
    """Each turn's `row`, with the `character` and `probability` of whoever would say it if it were a quotation."""
    parts, quoted = framed["tales"], framed["quoted"]
    around = quoted.filter(containing(parts, quoted["start"]) < 0)
    as_speech = framed.replace(quoted=pl.concat([around, uses.as_quoted(parts, depth=0)]).sort("start", "depth"))
    edges = pl.concat([evidence.tales["start"], evidence.tales["end"]])
    windows = merged(pl.DataFrame({"start": edges - BEFORE, "end": edges + AFTER}))
    touched = cut_to(framed["paragraphs"].with_row_index("paragraph"), windows)["paragraph"].unique().sort()
    read = framed["paragraphs"][touched]
    found = likely_speakers(as_speech, read.with_columns(lookup(framed["narrators"], "character", read["start"])))
    rows = evidence.tales.select("turn", row=pl.int_range(pl.len()))
    return rows.join(found, on="turn", maintain_order="left_right").select("row", "character", "probability")
