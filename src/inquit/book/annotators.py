"""Annotation by several people: their layers, and the samples that they work on."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

import polars as pl

from inquit.agreement import samples
from inquit.agreement.layers import Layer
from inquit.book.base import table
from inquit.book.logged import Logged, operation
from inquit.core import views
from inquit.core.options import one_of, several, whole_number
from inquit.core.types import Location
from inquit.corrections import history
from inquit.corrections.draft import Ids, Pair
from inquit.corrections.history import CONSENSUS, MODEL, tidy_name
from inquit.corrections.resolve import Resolution
from inquit.corrections.turns import FIELDS
from inquit.errors import InputError, UsageError
from inquit.measures.selection import Chapters, select
from inquit.measures.space.passages import windows

KINDS = ("quotation", "passage", "span")
PLURALS = {f"{kind}s": kind for kind in KINDS} | {"components": "span"}
ANNOTATORS = {"annotator": pl.String, "hide_model": pl.Boolean} | {f"{kind}s": pl.Int32 for kind in KINDS}


class AnnotatorViews(Logged):
    def annotator(self, name: str, hide_model: bool | None = None) -> Self:
        """The book as one annotator sees it, blind to the others. Every correction of it goes to their layer.

        The model's answers are hidden unless `hide_model` is false. The choice is remembered.
        """
        name = tidy_name(name)
        if name.casefold() == MODEL:
            raise UsageError(f"An annotator cannot be called {name}.", "Choose another name.")
        if hide_model not in (None, True, False):
            raise UsageError(f"`hide_model` cannot be {hide_model!r}.", "Give true or false.")
        name = next((n for n in (CONSENSUS, *history.layers(self.log)) if n.casefold() == name.casefold()), name)
        view = self._in_layer(name)
        begun = any(record["operation"] == "begin" for record in history.of_layer(self.log, name))
        if hide_model is None or (begun and hide_model == history.hides_model(self.log, name)):
            return view
        summary = f"Began with the model's answers {'hidden' if hide_model else 'shown'}."
        return view._add({"operation": "begin", "summary": summary, "hide_model": bool(hide_model)})

    @property
    @table("annotators")
    def annotators(self) -> pl.DataFrame:
        """Each annotator, and how many quotations, passages and spans they have annotated."""
        rows = []
        for name in history.layers(self.log):
            done = self._layer(name).answers().unique(["kind", "start", "end"])["kind"].to_list()
            rows.append((name, history.hides_model(self.log, name), *map(done.count, KINDS)))
        return pl.DataFrame(rows, ANNOTATORS, orient="row")

    def answers(self) -> pl.DataFrame:
        """What this view's annotator has answered: a row for each field of each item."""
        return self._own_layer().answers()

    def to_annotate(self, kind: str = "quotation", sample: str | None = None) -> pl.DataFrame:
        """The quotations or passages of a sample, or else of the whole book, and which of them are `done`."""
        kind = one_of(
            "kind of item", kind, KINDS[:2], {plural: one for plural, one in PLURALS.items() if one != "span"}
        )
        if sample is not None:
            if not self.resolution.state.samples:
                raise UsageError("The book has no samples.", "Draw one first.")
            items = self.samples.filter(sample=one_of("sample", sample, [*self.resolution.state.samples]), kind=kind)
        elif kind == "quotation":
            items = views.with_text(self.tables, self.tables["quotations"].select("start", "end", quotation="id"))
        else:
            spans = windows(self.tables).select("start", "end", quotation=pl.lit(None, pl.Int32))
            items = views.with_text(self.tables, spans)
        done = self.answers().filter(pl.col("field").is_in(["speaker", "label"]), kind=kind)
        done = done.select("start", "end", done=True).unique()
        return items.join(done, on=["start", "end"], how="left", maintain_order="left").select(
            "chapter", "start", "end", "quotation", "text", pl.col("done").fill_null(False)
        )

    def gold(self, kind: str = "quotation", annotator: str = CONSENSUS) -> pl.DataFrame:
        """The quotations, passages or spans of the consensus, or of one annotator. No answer is the model's."""
        kind, layer = one_of("kind of item", kind, KINDS, PLURALS), self._layer(self._known(annotator))
        given = layer.answers().filter(kind=kind).with_columns(single=pl.col("value").list.first())
        if kind == "span":
            spans = given.filter(pl.col("field") != "rejected")
            return views.with_text(self.tables, spans.select("start", "end", character="single", component="field"))
        fields = FIELDS if kind == "quotation" else ("label", "ended_at", "ground_truth")
        answered = given.group_by("start", "end", maintain_order=True).agg(
            pl.col("value" if name in ("addressees", "mentions") else "single")
            .filter(pl.col("field") == name)
            .first()
            .alias(name)
            for name in fields
        )
        if kind == "passage":
            return views.with_text(self.tables, answered).select("chapter", "start", "end", "text", *fields)
        quotations = layer.own.tables.derived(views.quotations).select("id", "chapter", "start", "end", "parts", "text")
        return quotations.join(answered, on=["start", "end"], maintain_order="left")

    def as_gold(self, annotator: str = CONSENSUS) -> Self:
        """A view to export: only the quotations that this layer has answered, with none of the model's answers."""
        view = self._in_layer(self._known(annotator))
        view.resolution = Resolution(self.analysis.tables, history.in_force(self.log, view.layer, blind=True), True)
        answered = pl.col("id").is_in(list(view.resolution.state.turns.answers))
        view.tables = view.tables.replace(quotations=view.tables["quotations"].filter(answered))
        return view

    @property
    @table("samples")
    def samples(self) -> pl.DataFrame:
        """The passages and quotations that have been chosen for annotation."""
        return samples.items(self.resolution)

    @operation
    def add_sample(self, name: str, passages: Iterable[Pair] = (), quotations: Ids = ()) -> Self:
        """Choose passages, as [start, end], and quotations, by id, for every annotator to work on."""
        draft, name, ids = self._draft(), tidy_name(name), several(quotations)
        if name.casefold() in map(str.casefold, self.resolution.state.samples):
            raise UsageError(f"There is already a sample called {name}.", "Choose another name.")
        places = [draft.place(span) for span in dict.fromkeys(map(draft.span, several(passages)))]
        spoken = draft.quotations(ids) if ids else []
        if not places and not spoken:
            raise UsageError("The sample is empty.", "Ask for some passages or quotations.")
        summary = f"Made the sample {name}, of {len(places)} passages and {len(spoken)} quotations."
        entry = draft.entry("add_sample", summary, name=name, passages=places, quotations=spoken)
        return self._with(self.main._add(entry).log)

    @operation
    def draw_sample(
        self, name: str, passages: int = 0, quotations: int = 0, seed: int = 0, chapters: Chapters = None
    ) -> Self:
        """Make a sample of so many passages and quotations, drawn at random. `chapters` alone takes all of theirs."""
        seed = whole_number("seed", seed) % 2**63
        chosen = select(self.tables, chapters)
        runs, spoken = chosen.keep(windows(self.tables)), chosen.keep(views.quotations(self.tables))
        if chapters is not None and not passages and not quotations:
            return self.add_sample(name, runs.select("start", "end").rows(), spoken["id"].to_list())
        runs = runs.sample(min(whole_number("passages", passages), runs.height), shuffle=True, seed=seed)
        spoken = spoken.sample(min(whole_number("quotations", quotations), spoken.height), seed=seed)
        return self.add_sample(name, runs.select("start", "end").rows(), spoken["id"].to_list())

    def read_sample(self, path: Location, name: str | None = None) -> Self:
        """Make a sample of the passages in a sheet, such as `inquit sample` writes, that are from this book."""
        sheet = samples.read_sample_sheet(Path(path))
        if not (found := samples.found_in(self.tables, sheet)):
            raise InputError(f"No passage of {sheet.name} is in {self.title}.", "Name a new folder for the sample.")
        return self.add_sample(name or Path(path).stem, found)

    def _layer(self, name: str) -> Layer:
        return Layer(self.analysis.tables, self.log, name)

    def _own_layer(self) -> Layer:
        if self.layer is None:
            raise UsageError("This is the book itself, not an annotator's view.", "Call `annotator(name)` first.")
        return self._layer(self.layer)

    def _known(self, name: str) -> str:
        known = history.layers(self.log)
        found = [layer for layer in known if layer.casefold() == tidy_name(name).casefold()]
        if not found:
            remedy = f"The layers are: {', '.join(known)}." if known else "Nobody has annotated this book."
            raise UsageError(f"There is no layer called {name}.", remedy)
        return found[0]
