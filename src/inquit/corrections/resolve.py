"""Predictions and corrections in, the book as people see it out."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import polars as pl

from inquit.core.llm_tables import LLM_TABLES
from inquit.core.roles import bind_roles
from inquit.core.schemas import make
from inquit.core.sections import with_breaks_set
from inquit.core.stories import chapters_with_stories, stories_table
from inquit.core.stretches import cover
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections import history, mentions, quotations, reported
from inquit.corrections.cast import NOBODY
from inquit.corrections.links import CastLinks, was_rerun
from inquit.corrections.opinions import with_opinions
from inquit.corrections.places import Places
from inquit.corrections.replay import changes, replay
from inquit.corrections.state import State
from inquit.measures.kin import settling
from inquit.store.log import Record

# These are hidden with the model's answers.
MODEL_ONLY = ("predicates", "traits", "unstored_traits", "space", "settings", "whereabouts", *LLM_TABLES)
CAST_TABLES = ("characters", "names", "narrators")


def resolve(predictions: Tables, corrections: Sequence[Record] = ()) -> Tables:
    """Each table is worked out when it is first read."""
    return Resolution(predictions, history.in_force(corrections)).tables


def corrected_cast(predictions: Tables, corrections: Sequence[Record]) -> dict[str, pl.DataFrame]:
    """The cast stage's tables as corrected, for the later stages to use.

    Empty unless who is who has changed, so that a new name alone cannot sway the speakers.
    """
    records = [record for record in history.in_force(corrections) if changes(record) == "cast"]
    resolution = Resolution(predictions.only(*CAST_TABLES, "tales"), records)
    if not records or not resolution.state.cast.differs_in_more_than_names():
        return {}
    tables = {name: resolution.tables[name] for name in CAST_TABLES}
    return tables | {"names": tables["names"].drop_nulls("character")}


def corrected_stories(predictions: Tables, corrections: Sequence[Record]) -> pl.DataFrame:
    """The stories as corrected, for the later stages to use."""
    records = [record for record in history.in_force(corrections) if changes(record) == "stories"]
    return Resolution(predictions, records).tables["stories"]


class Resolution:
    """The predictions under some records. With `hide_model`, only people's answers show.

    Unless it `settles`, a relation that people have set leaves "her father" as the model had it.
    """

    def __init__(
        self, predictions: Tables, records: Sequence[Record], hide_model: bool = False, settles: bool = True
    ) -> None:
        self.predictions, self.records, self.hide_model = predictions, records, hide_model
        self.touched = set(filter(None, map(changes, records)))
        self.settles = settles and "relations" in self.touched and not hide_model
        self.relinks = "cast" in self.touched or self.settles or was_rerun(predictions)
        self._relinked: pl.DataFrame | None = None

    @cached_property
    def state(self) -> State:
        return replay(self.predictions, self.records)

    @cached_property
    def tables(self) -> Tables:
        labels = {"character_labels": lambda: self.state.cast.labels_table()}
        corrected = {
            "cast": {
                **labels,
                "characters": lambda: self.state.cast.characters_table(),
                "names": lambda: self.state.cast.names_table(),
                "narrators": lambda: self._narrators,
                "moved_names": lambda: self.state.cast.moved_names_table(),
            },
            "labels": labels,
            "quotations": {"quoted": self._quoted},
            "evidence": {"evidence_edits": self._evidence_edits},
            "relations": {"set_relations": self._set_relations},
            "traits": {"trait_edits": self._trait_edits},
            "passages": {"passage_labels": self._passage_labels},
            "chapters": {"chapters": self._chapters},
            "sections": {"structure": self._structure, "chapters": self._chapters},
            "stories": {"stories": self._stories},
        }
        changed = {name: table for part in sorted(self.touched) for name, table in corrected.get(part, {}).items()}
        if "reported" in self.predictions:
            changed["reported"] = self._reported
        tables = self.predictions
        if self.hide_model:
            tables = tables.only(*(name for name in tables if name not in MODEL_ONLY))
        tables = tables.replace(mentions=self._mentions, quotations=lambda: self._quotations, **changed)
        tables = tables.replace(**Places(tables, lambda: self.state).sources())
        return tables.replace(chapters=lambda: chapters_with_stories(tables))

    @cached_property
    def _narrators(self) -> pl.DataFrame:
        return self.state.cast.narrators_table() if "cast" in self.touched else self.predictions["narrators"]

    @cached_property
    def _links(self) -> CastLinks:
        return CastLinks(self.predictions, self.state.cast)

    @property
    def _linked_mentions(self) -> pl.DataFrame:
        """Not a `cached_property`: in Python 3.11 its lock and that of `_quotations` could stop two threads."""
        if not self.relinks:
            return self.predictions["mentions"]
        if self._relinked is None:
            answers = self._settled_nouns() | self.state.mentions
            self._relinked = mentions.relinked(self.predictions, self._links, answers)
        return self._relinked

    def _settled_nouns(self) -> dict[Span, int]:
        """Whom "her father" means by the relations that people have set, unless they have said who speaks there."""
        if not self.settles:
            return {}
        unsettled = Resolution(self.predictions, self.records, settles=False)
        unsettled.state = self.state
        answered = self._tags.join(unsettled.tables["quotations"].filter(source="person"), on="id", how="semi")
        tags = set(self.predictions["mentions"]["start"].gather(answered["row"]))
        people = self.state.cast.present
        found = settling.by_people(unsettled.tables).items()
        return {span: NOBODY if name is None else people[name] for span, name in found if span[0] not in tags}

    @cached_property
    def _tags(self) -> pl.DataFrame:
        return quotations.tag_mentions(self.predictions["quotations"], self.predictions["mentions"])

    @cached_property
    def _quotations(self) -> pl.DataFrame:
        found = self.predictions["quotations"]
        if self.relinks and not self.hide_model:
            found = quotations.relinked(found, self._links, self._tagged_speakers())
        if "llm_quotations" in self.predictions and not self.hide_model:
            found = with_opinions(found, self.predictions["llm_quotations"], self.tables)
        turns = self.state.turns if "quotations" in self.touched else None
        if turns and turns.shapes:
            found = quotations.reshaped(found, turns)
        if self.hide_model:
            found = quotations.unanswered(found)
        return quotations.answered(found, turns, self.state.cast) if turns else found

    def _tagged_speakers(self) -> pl.DataFrame:
        """The `id` and `speaker` of each quotation with a tag. "I said" counts only where the narrator is new."""
        tags = self._linked_mentions[self._tags["row"]]
        narrator = self.state.cast.called(self._links.new_narrators(tags["start"]))
        speaker = pl.when(pl.col("role") == "narrator").then(narrator).otherwise("character")
        return tags.select(self._tags["id"], speaker=speaker)

    def _quoted(self) -> pl.DataFrame:
        quoted, turns = self.predictions["quoted"], self.state.turns
        return quotations.requoted(quoted, self._quotations, turns, self.predictions.text) if turns.shapes else quoted

    def _mentions(self) -> pl.DataFrame:
        found = self._linked_mentions
        if self.hide_model:
            given = pl.col("alias").is_not_null() | (pl.col("fixed") if self.relinks else False)
            found = found.with_columns(character=pl.when(given).then("character"))
        if "quotations" in self.touched or "llm_quotations" in self.predictions:
            found = mentions.with_tags(found, self._tags, self._quotations)
        if "quotations" in self.touched and self.state.turns.shapes:
            found = mentions.with_roles_moved(found, self._quotations, self.state.turns)
        if self.relinks:
            found = mentions.with_additions(
                found.drop("fixed"), self._links, self.state.mentions, self.predictions.text
            )
        return bind_roles(found, self._quotations, self._narrators)

    def _reported(self) -> pl.DataFrame:
        text = self.predictions.text
        found = make("reported") if self.hide_model else self.predictions["reported"]
        if self.touched or self.relinks:
            found = reported.with_owners(found, self.tables["mentions"], self._links if self.relinks else None)
        if self._quotations is not self.predictions["quotations"]:
            is_reshaped = "quotations" in self.touched and bool(self.state.turns.shapes)
            found = reported.with_quotations(found, self.predictions, self._quotations, is_reshaped)
        if "reported" in self.touched:
            found = reported.with_marks(found, self.state.reports, self.state.cast, text)
        return found

    def _evidence_edits(self) -> pl.DataFrame:
        rows = [
            {**edit, "start": start, "end": end, "character": self.state.cast.name(edit["person"])}
            for (start, end), edits in sorted(self.state.evidence.items())
            for edit in edits
            if edit["component"] != edit["relabel"]
        ]
        return make("evidence_edits", rows).drop_nulls("character").unique(maintain_order=True)

    def _set_relations(self) -> pl.DataFrame:
        name = self.state.cast.name
        rows = [
            {"character": name(person), "relation": relation, "other": name(other)}
            for person, relation, other in self.state.relations
        ]
        return make("set_relations", rows).drop_nulls(["character", "other"])

    def _trait_edits(self) -> pl.DataFrame:
        """Of two edits to one trait, the later stands."""
        rows = [{**edit, "character": self.state.cast.name(edit["person"])} for edit in self.state.traits]
        edits = make("trait_edits", rows).drop_nulls("character")
        return edits.unique(["start", "end", "character", "role"], keep="last", maintain_order=True)

    def _passage_labels(self) -> pl.DataFrame:
        """What was learnt from the context outranks what the passage alone suggested."""
        stretches: list[tuple[int, int, str]] = []
        for span, answers in self.state.passages.items():
            if labels := [answers[key] for key in ("ground_truth", "label") if answers.get(key, "unsure") != "unsure"]:
                cover(stretches, *span, labels[0])
        return make("passage_labels", [{"start": s, "end": e, "label": label} for s, e, label in stretches])

    def _stories(self) -> pl.DataFrame:
        return stories_table(self.state.stories, self.predictions["chapters"]["end"][-1])

    def _structure(self) -> pl.DataFrame:
        return with_breaks_set(self.predictions, self.state.section_breaks)

    def _chapters(self) -> pl.DataFrame:
        """A chapter ends where a new boundary is, or else where the chapter before the next one used to."""
        predicted, text_end = self.predictions["chapters"], len(self.predictions.text)
        end_before = dict(zip([*predicted["start"][1:], text_end], predicted["end"], strict=False))
        rows = []
        for number, (start, following) in enumerate(pairwise([*sorted(self.state.chapters), text_end]), 1):
            end = end_before.get(following, following)
            rows.append({"chapter": number, "start": start, "end": end, **self.state.chapters[start]})
        return make("chapters", rows)
