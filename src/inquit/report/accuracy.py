"""How far one book's results can be trusted: whose they are, how sure the models are, and what has been measured."""

from collections.abc import Iterator

import polars as pl

from inquit.core import figures
from inquit.core.training_texts import uses_of
from inquit.measures import doubt
from inquit.measures.space.passages import THRESHOLD, legible
from inquit.report.protocols import BookLike

PDNC = (
    "the Project Dialogism Novel Corpus (arXiv:2204.05836; see Hammond, Vishnubhotla, Mohammad and Hirst, “Voices "
    "Speaking To and About One Another”)"
)
IMPORTED = {
    "booknlp": "BookNLP's predictions, read from its files",
    "pdnc": "the annotations in its Project Dialogism files",
}
SPEAKER_USES = {
    "trained": "The speaker model was trained on this novel's labels, so its results here are likely to be better than "
    "on other books, and are no independent test.",
    "decoder": "Part of the speaker model was fitted on this novel's labels, so it is no independent test.",
    "development": "This novel is one of those four, so its results are no independent test.",
    "model-labelled": "The speaker model was trained on this novel, as an earlier version had labelled it.",
    "excerpt": "An excerpt of this novel, with its labels, was used to train or check the models.",
}


def sentences(book: BookLike) -> Iterator[str]:
    """A figure is given only for what Inquit's own models did in this book."""
    uses = uses_of(book.tables.text)
    settings = book.analysis.settings
    given = settings.get("given", ())
    if "quotations" in given:
        origin = IMPORTED.get(settings.get("from") or "", "the file's own annotations")
        yield f"The quotations and their speakers are {origin}, so Inquit's measured accuracy does not apply to them."
        if settings.get("from") == "booknlp" and (filled := book.tables["quotations"].filter(source="model").height):
            yield f"For {filled:,} of them BookNLP named no speaker, and Inquit's own model chose one."
    else:
        yield from _speakers(book, uses)
    if "cast" in uses and "characters" not in given and not doubt.has_older_cast(book.analysis):
        yield "The models that find the cast were fitted on this novel's names, model-labelled."
    if "tagger" in uses:
        yield "The tagger was trained on an excerpt of this work, as a larger model had labelled it."
    if not {"quotations", "mentions"} & set(given):
        yield _pronouns()
    if "reported" in book.tables and "reported" not in given:
        yield _reported()
        if "reported" in uses:
            yield "Some of those sentences are from this book."
    yield from _space(book, uses)
    if "places" in uses:
        yield "The models of scenes and places were fitted on part of this novel, model-labelled."
    yield _lexicon()


def _reported() -> str:
    measured = figures.row("reported", novel="mean")
    return (
        "Speech and thought without quotation marks were found by a model fitted on model-labelled sentences; on four "
        f"novels by Austen its F1 is {measured['f1']:.2f}, and {measured['character']:.0%} of what it rightly finds "
        "goes to the right character."
    )


def _speakers(book: BookLike, uses: set[str]) -> Iterator[str]:
    quotations, doubtful, _ = doubt.speaker_counts(book.tables)
    if not quotations:
        return
    yield (
        f"The speakers are Inquit's predictions; for {doubtful:,} of the quotations ({doubtful / quotations:.0%}) it "
        "thinks its answer less likely than not, and that speech was left out of each character's voice."
    )
    unseen = figures.row("pdnc-unseen", books="five novels")
    development = figures.row("pdnc-dev-scores", given="text", novel="mean")
    yield (
        f"On five novels of {PDNC} whose labels had no part in its making, Inquit at commit {unseen['commit']} named "
        f"the right speaker for {unseen['speaker']:.0f}% of the quotations, from the raw text. On four others, which "
        f"it was not trained on but whose errors guided its rules, it finds {development['found']}% of the quotations, "
        f"and names the speaker of {development['speaker']:.0f}% and an addressee of {development['addressee']:.0f}% "
        "correctly."
    )
    said = (sentence for use, sentence in SPEAKER_USES.items() if use in uses)
    yield next(said, "This text was not found among those that the speaker model was trained on.")


def _pronouns() -> str:
    right = figures.row("litbank", pronouns="all")["right"]
    return (
        f"On ten excerpts of LitBank (Bamman and colleagues, github.com/dbamman/litbank), with the names given, Inquit "
        f"links {right:.0f}% of the singular pronouns for named people to the right person."
    )


def _space(book: BookLike, uses: set[str]) -> Iterator[str]:
    scored = legible(book.table("passages"))
    if scored.is_empty():
        return
    checked = figures.row("space", classifier="domestic", data="validation", measure="accuracy")
    undecided = scored.filter(pl.col("setting") == "ambiguous").height / scored.height
    yield (
        f"The model of domestic space is right for {checked['value']:.0%} of {checked['cases']:,} labelled passages "
        f"that it was not fitted on; it leaves {undecided:.0%} of this book's passages undecided, between "
        f"{1 - THRESHOLD:.1f} and {THRESHOLD}."
    )
    if "passages" in uses:
        yield "Some of the passages that it was fitted on are from this book."


def _lexicon() -> str:
    valence = figures.row("lexicon", data="Glasgow words, held out")["valence"]
    return (
        f"The lexicon's valence correlates at {valence:.2f} with held-out ratings of the Glasgow Norms (Scott, Keitel, "
        "Becirspahic, Yao and Sereno 2019, doi:10.3758/s13428-018-1099-3)."
    )
