"""A book as users meet it.

A `Book` holds one `BookState`. Each view is a module of functions that take the book, and `Book` lists them as its
methods.
"""

import copy
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import polars as pl

from inquit.book import annotation, emotion, history, kin, llm, networks, saving, space, voices
from inquit.book import annotators as annotator_views
from inquit.book import characterisation as characterisation_views
from inquit.book import contrast as contrast_views
from inquit.book import corrections as correction_views
from inquit.book import doubts as doubt_views
from inquit.book import export as export_views
from inquit.book import places as place_views
from inquit.book import report as report_views
from inquit.book import significance as significance_views
from inquit.book import stories as story_views
from inquit.book import text as text_views
from inquit.book import viewpoint as viewpoint_views
from inquit.book.catalogue import offered
from inquit.book.narrowing import chart_of, table_of
from inquit.book.state import BookState
from inquit.core.people import find_by_part
from inquit.core.tables import Tables
from inquit.core.types import Location
from inquit.corrections.resolve import Resolution
from inquit.pipeline.quoted.warnings import speech_warnings
from inquit.store import folder, log
from inquit.store.folder import Analysis
from inquit.store.log import Record

if TYPE_CHECKING:
    import altair as alt

T = TypeVar("T")
Correcting = Callable[..., "Book"]


class TypedProperty(property, Generic[T]):
    """`property(function)`, but type checkers see what the function returns."""

    if TYPE_CHECKING:

        def __init__(self, function: Callable[["Book"], T]) -> None: ...

        def __get__(self, book: Any, owner: type | None = None) -> T: ...  # type: ignore[override]


@correction_views.with_correcting_methods
class Book:
    """An analysed novel. Get one from `inquit.analyze` or `inquit.load`.

    Nothing changes a book: a correction returns a new one.
    """

    def __init__(self, analysis: Analysis, log: Sequence[Record] = ()) -> None:
        self.state = BookState(analysis, tuple(log))

    def __repr__(self) -> str:
        counts = (f"{self.tables[name].height:,} {name}" for name in ("chapters", "characters", "quotations"))
        return f"<Book {self.title!r}: {', '.join(counts)}>"

    @property
    def analysis(self) -> Analysis:
        """The predictions, before any correction."""
        return self.state.analysis

    @property
    def log(self) -> tuple[Record, ...]:
        """Every correction and annotation, oldest first."""
        return self.state.log

    @property
    def layer(self) -> str | None:
        """The annotator whose view this is, and to whose layer every change goes. `None` is the book itself."""
        return self.state.layer

    @property
    def signer(self) -> str:
        """Whose name the next corrections are recorded under."""
        return self.state.signer

    @property
    def resolution(self) -> Resolution:
        """The predictions under the corrections that are in force."""
        return self.state.resolution

    @property
    def tables(self) -> Tables:
        """The predictions with the corrections applied."""
        return self.state.tables

    @property
    def text(self) -> str:
        """The whole text, which every `start` and `end` points into."""
        return self.analysis.tables.text

    @property
    def metadata(self) -> dict[str, Any]:
        """Title, author and year where they are known, and whatever else the user gave."""
        return copy.deepcopy(self.analysis.metadata)

    @property
    def title(self) -> str:
        """The book's title, followed by the story's if this is one story of it."""
        title = str(self.analysis.metadata.get("title") or "Untitled")
        if self.state.story is None:
            return title
        own_title = self.tables["stories"]["title"].item() or f"story {self.state.story}"
        return f"{title}: {own_title}"

    @property
    def warnings(self) -> tuple[str, ...]:
        """What may be wrong with the analysis."""
        return (*self.analysis.warnings, *self.tables.derived(speech_warnings), *story_views.boundary_warnings(self))

    @property
    def table_names(self) -> list[str]:
        """The names that `table` takes."""
        return sorted(offered(Book, "table"))

    @property
    def chart_names(self) -> list[str]:
        """The names that `chart` takes."""
        return sorted(offered(Book, "chart"))

    def person(self, name: str) -> str:
        """The name of the character who goes by this name or alias, or by a name that has these words in it."""
        return find_by_part(self.tables["characters"], name, self.tables["mentions"])

    def table(self, name: str, **options: Any) -> pl.DataFrame:
        """Any table that `inquit show` prints. Besides its own options, each takes `story`, `chapters` and `limit`."""
        return table_of(self, name, options)

    def chart(self, name: str, **options: Any) -> "alt.TopLevelMixin":
        """Any chart of the report, as an Altair chart. Besides its own options, each takes `story`."""
        return chart_of(self, name, options)

    save = saving.save

    # The text, the cast and the quotations
    chapters = TypedProperty(text_views.chapters)
    sections = TypedProperty(text_views.sections)
    structure = TypedProperty(text_views.structure)
    paragraphs = TypedProperty(text_views.paragraphs)
    sentences = TypedProperty(text_views.sentences)
    characters = TypedProperty(text_views.characters)
    narrators = TypedProperty(text_views.narrators)
    quotations = TypedProperty(text_views.quotations)
    mentions = TypedProperty(text_views.mentions)
    plurals = TypedProperty(text_views.plurals)

    # The stories of a collection
    stories = TypedProperty(story_views.stories)
    story = story_views.story

    # Significance
    significance = significance_views.significance
    evidence = significance_views.evidence
    prominence = significance_views.prominence
    concentration = significance_views.concentration
    significance_chart = significance_views.significance_chart
    character_chart = significance_views.character_chart
    prominence_chart = significance_views.prominence_chart

    # Reported speech and thought, and point of view
    reported = viewpoint_views.reported
    point_of_view = viewpoint_views.point_of_view
    viewpoint_passages = viewpoint_views.viewpoint_passages
    point_of_view_chart = viewpoint_views.point_of_view_chart

    # Networks
    network = networks.network
    edges = networks.edges
    edge_passages = networks.edge_passages
    centrality = networks.centrality
    network_measures = networks.network_measures
    gender_representation = networks.gender_representation
    gender_attention = networks.gender_attention
    layout = networks.layout
    poincare = networks.poincare
    network_chart = networks.network_chart
    cooccurrence_chart = networks.cooccurrence_chart
    scene_chart = networks.scene_chart
    dialogue_chart = networks.dialogue_chart
    discussion_chart = networks.discussion_chart
    address_chart = networks.address_chart
    poincare_chart = networks.poincare_chart

    # Kin and marriage
    relations = kin.relations
    relation_passages = kin.relation_passages
    family_tree = kin.family_tree

    # Domestic space
    passages = space.passages
    domesticity = space.domesticity
    scenes = space.scenes
    dialogue_space = space.dialogue_space
    dialogue_ratios = space.dialogue_ratios
    domestic_words = space.domestic_words
    at_home = space.at_home
    domestic_spans = space.domestic_spans
    domestic_network = space.domestic_network
    sample = space.sample
    classify = space.classify
    domesticity_chart = space.domesticity_chart
    dialogue_space_chart = space.dialogue_space_chart
    at_home_chart = space.at_home_chart

    # Places
    place = place_views.place
    places = TypedProperty(place_views.places)
    place_mentions = place_views.place_mentions
    whereabouts = place_views.whereabouts
    occupants = place_views.occupants
    moves = place_views.moves
    mobility = place_views.mobility
    moves_chart = place_views.moves_chart

    # Emotion
    emotion_arc = emotion.emotion_arc
    emotion_extremes = emotion.emotion_extremes
    emotion_dynamics = emotion.emotion_dynamics
    emotion_displacements = emotion.emotion_displacements
    home_bases = emotion.home_bases
    emotion_words = emotion.emotion_words
    emotion_pairs = emotion.emotion_pairs
    emotion_chart = emotion.emotion_chart
    emotion_words_chart = emotion.emotion_words_chart
    home_bases_chart = emotion.home_bases_chart

    # Style and themes
    style = voices.style
    distinctive_words = voices.distinctive_words
    themes = voices.themes
    distinctness = voices.distinctness
    gender_voices = voices.gender_voices
    concordance = voices.concordance
    distinctive_words_chart = voices.distinctive_words_chart
    themes_chart = voices.themes_chart

    # Characterisation, and any two sides compared
    characterisation = characterisation_views.characterisation
    traits = characterisation_views.traits
    distinctive_traits = characterisation_views.distinctive_traits
    contrast = contrast_views.contrast
    contrast_passages = contrast_views.contrast_passages

    # The log
    main = TypedProperty(history.main)
    signed = history.signed
    update = history.update
    refreshed = history.refreshed
    corrections = TypedProperty(history.corrections)
    misfits = TypedProperty(history.misfits)
    undo = history.undo
    redo = history.redo
    write_log = history.write_log
    read_log = history.read_log

    # Correcting. All but the first are made from the classes in `corrections.operations`, and are only declared here.
    correct = correction_views.correct
    merge: Correcting
    split: Correcting
    rename: Correcting
    add_character: Correcting
    set_gender: Correcting
    label_character: Correcting
    set_relation: Correcting
    not_a_person: Correcting
    move_alias: Correcting
    reassign_mention: Correcting
    set_speaker: Correcting
    set_quotation: Correcting
    confirm_quotation: Correcting
    add_quotation: Correcting
    remove_quotation: Correcting
    resize_quotation: Correcting
    set_medium: Correcting
    set_reported: Correcting
    not_reported: Correcting
    set_narrator: Correcting
    make_tale: Correcting
    not_a_tale: Correcting
    relabel_evidence: Correcting
    reject_evidence: Correcting
    add_evidence: Correcting
    add_trait: Correcting
    reject_trait: Correcting
    change_trait: Correcting
    label_passage: Correcting
    add_place: Correcting
    merge_places: Correcting
    rename_place: Correcting
    set_place: Correcting
    not_a_place: Correcting
    add_scene: Correcting
    remove_scene: Correcting
    set_scene: Correcting
    locate_scenes: Correcting
    set_whereabouts: Correcting
    remove_whereabouts: Correcting
    add_chapter: Correcting
    move_chapter: Correcting
    remove_chapter: Correcting
    add_section: Correcting
    remove_section: Correcting
    set_stories: Correcting
    add_story: Correcting
    remove_story: Correcting
    dismiss: Correcting

    # Doubts
    doubts = doubt_views.doubts

    # Annotators and samples
    annotator = annotator_views.annotator
    annotators = TypedProperty(annotator_views.annotators)
    answers = annotator_views.answers
    to_annotate = annotator_views.to_annotate
    gold = annotator_views.gold
    as_gold = annotator_views.as_gold
    samples = TypedProperty(annotator_views.samples)
    add_sample = annotator_views.add_sample
    draw_sample = annotator_views.draw_sample
    read_sample = annotator_views.read_sample

    # Agreement and consensus
    agreement = annotation.agreement
    disagreements = annotation.disagreements
    comparison = annotation.comparison
    accept_agreed = annotation.accept_agreed
    settle = annotation.settle
    use_layer = annotation.use_layer

    # Language models
    llm_estimate = llm.llm_estimate
    ask_llm = llm.ask_llm
    without_llm = llm.without_llm
    llm_counts = llm.llm_counts
    llm_runs = llm.llm_runs

    # Exports
    export = export_views.export
    _repr_html_ = export_views._repr_html_

    # The report
    report = report_views.report
    methods = report_views.methods


def load_book(path: Location) -> Book:
    """Open a stored book, with its corrections. No model is loaded."""
    return Book(folder.read(Path(path)), log.read(Path(path)))
