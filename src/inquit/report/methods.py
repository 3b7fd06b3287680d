"""A paragraph that says how a book's results were made, for an article that uses them."""

from collections.abc import Sequence

import polars as pl

from inquit.core.stories import is_collection
from inquit.core.wording import byline, counted, in_words
from inquit.corrections.listing import in_words_for_methods
from inquit.measures.space.passages import SIZE, THRESHOLD
from inquit.report import accuracy
from inquit.report.protocols import BookLike
from inquit.version import __version__

MEASURES = (
    "Each character's significance was counted in six components (name, communication in turns, interiority, action, "
    "discussion by others, which includes direct address, and description by the narrator), after Mian, Subbiah, "
    "Marcus, Shaalan and McKeown (2026, “Computational Representations of Character Significance in Novels”, "
    f"arXiv:2601.15508). Passages of {SIZE} sentences were counted as domestic above a probability of {THRESHOLD}, "
    "after Guhr, Monaco, Sherman, Warner and Algee-Hewitt (2025, “Making BERT Feel at Home”, Journal of Computational "
    "Literary Studies 4(1), doi:10.48694/jcls.4164). Emotion arcs were drawn from a model-estimated lexicon of "
    "valence, arousal and dominance, with names and the verbs of speech tags left out and negation taken into account."
)


def paragraph(book: BookLike) -> str:
    sentences = [_analysis(book), _findings(book), MEASURES, *_labelled(book), *accuracy.sentences(book)]
    return " ".join([*sentences, _corrections(book)])


def _analysis(book: BookLike) -> str:
    metadata, settings, version = book.analysis.metadata, book.analysis.settings, book.analysis.version
    edition = byline(metadata)
    choices = {
        "cast": "the cast listed in {}",
        "chapters": "chapter headings that match “{}”",
        "from": "annotations read in the {} format",
    }
    chosen = [words.format(settings[key]) for key, words in choices.items() if settings.get(key)]
    clauses = [
        book.title,
        edition and f" ({edition})",
        " was analysed",
        settings.get("source") and f" from the file {settings['source']}",
        f" with Inquit {version}",
        settings.get("recipe") and f" (models and stages {settings['recipe']})",
        settings.get("onnxruntime") and f" on ONNX Runtime {in_words(settings['onnxruntime'])}",
        f", using {in_words(chosen, 'the default settings')}",
        version != __version__ and f"; the measures are those of Inquit {__version__}",
    ]
    return _sentence(clauses)


def _findings(book: BookLike) -> str:
    chapters, quotations = book.table("chapters"), book.tables["quotations"]
    aside = int(book.table("structure").filter(pl.col("kind") != "heading")["words"].sum())
    from_llm = (quotations["source"] == "llm").sum()
    text = [
        f"The text has {counted(int(chapters['words'].sum()), 'word')} in {counted(chapters.height, 'chapter')}",
        aside and f", with {counted(aside, 'word')} of other matter set aside",
    ]
    found = [
        f"It has {counted(book.tables['characters'].height, 'character')}",
        f" and {counted(quotations.height, 'quotation')}, {quotations['speaker'].count():,} of them with a speaker",
        from_llm and f" ({from_llm:,} from a language model)",
    ]
    if is_collection(book.tables):
        text.append(f", and was read as {book.tables['stories'].height} separate stories")
    return f"{_sentence(text)} {_sentence(found)}"


def _sentence(clauses: Sequence[object]) -> str:
    """A clause that is not text does not apply."""
    return "".join(clause for clause in clauses if isinstance(clause, str)) + "."


def _labelled(book: BookLike) -> list[str]:
    return [
        f"The components' spans in {counted(len(chapters), 'chapter')} were labelled by the language model {model}."
        for model, chapters in book.table("llm_runs").filter(task="spans")["model", "chapters"].iter_rows()
        if "llm_labelled" in book.tables
    ]


def _corrections(book: BookLike) -> str:
    applied = book.table("corrections").filter(status="applied")
    made = in_words_for_methods(applied)
    layer = applied.filter(operation="use_layer")["summary"].tail(1)
    used = [summary.replace("Used the layer", "The results use the annotation layer") for summary in layer]
    return " ".join([made, *used])
