"""Inquit finds the cast of a novel, who speaks to whom, and how much space each character takes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from inquit.errors import InquitError
from inquit.version import __version__

if TYPE_CHECKING:
    from inquit.book import Book
    from inquit.book.analysis import analyze
    from inquit.corpus.analysis import analyze_corpus
    from inquit.corpus.corpus import Corpus
    from inquit.corpus.opening import load
    from inquit.llm.endpoint import Endpoint

__all__ = ["Book", "Corpus", "Endpoint", "InquitError", "__version__", "analyze", "analyze_corpus", "load"]

# Imported on first use, so that the command line starts at once.
_HOMES = {
    "Book": "book:Book",
    "Corpus": "corpus.corpus:Corpus",
    "Endpoint": "llm.endpoint:Endpoint",
    "analyze": "book.analysis:analyze",
    "analyze_corpus": "corpus.analysis:analyze_corpus",
    "load": "corpus.opening:load",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'inquit' has no attribute {name!r}")
    module, attribute = _HOMES[name].split(":")
    return getattr(import_module(f"inquit.{module}"), attribute)


def __dir__() -> list[str]:
    return __all__
